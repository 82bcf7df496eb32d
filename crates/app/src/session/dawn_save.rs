//! A night that is won in the player's own world is saved, but never over the save of another game.

use alloc::{string::String, vec};

use sim::Watch;
use ui::Tone;
use vfs::{Error, Task};

use super::{Services, Session};
use crate::files::Saves;

#[derive(Default)]
pub(super) struct DawnSave {
    claim: Claim,
    /// The setting `saves` that the claim was made under.
    place: Option<String>,
    last_watch: Option<Watch>,
}

/// Whose the map's one save is.
#[derive(Default)]
enum Claim {
    #[default]
    Unknown,
    Looking(Task<Result<Saves, Error>>),
    /// Or there is none yet.
    Ours,
    NotOurs,
}

impl DawnSave {
    /// For a world that has been saved, or has come from its save.
    pub(super) fn claim(&mut self, place: &Option<String>) {
        (self.claim, self.place) = (Claim::Ours, place.clone());
    }
}

impl Session {
    pub(super) fn save_at_dawn(&mut self, services: &mut Services) {
        let world = self.home.as_ref().and_then(|home| home.world());
        // Just after a change of map, the client still shows the old world.
        let world = world.filter(|world| **world.map() == *services.supplier.stock().recipe.map());
        let Some((world, vigil)) = world.and_then(|it| Some((it, it.scene().vigil()?))) else {
            return;
        };
        let DawnSave { claim, place, last_watch } = &mut self.dawn_save;
        if *place != self.settings.saves {
            (*claim, *place) = (Claim::Unknown, self.settings.saves.clone());
        }
        if let Claim::Unknown = claim {
            let (place, maps) = (place.clone(), vec![(**world.map()).into()]);
            *claim = Claim::Looking(services.files.find_saves(&mut *services.worker, place, maps));
        } else if let Claim::Looking(task) = claim
            && let Some(found) = task.poll()
        {
            let has_save = found.ok().map(|saves| !saves.maps.is_empty());
            *claim = if has_save == Some(false) { Claim::Ours } else { Claim::NotOurs };
            if has_save == Some(true) {
                services
                    .notices
                    .tell(Tone::Info, "To go on with your saved game, choose Save or load");
            }
        }
        match (last_watch.replace(vigil.watch), vigil.watch, claim) {
            (Some(Watch::Dark), Watch::Dawn, Claim::Ours) => self.save_world(services),
            (Some(Watch::Dark), Watch::Dawn, _) => {
                services
                    .notices
                    .tell(Tone::Info, "Not saved. To keep this game, choose Save or load");
            }
            _ => {}
        }
    }
}
