//! Saves the player's own world, when they ask and at each dawn, and knows what is not saved.
//! A dawn never replaces the save of another game.

use alloc::{string::String, vec, vec::Vec};

use server::SaveMark;
use sim::Watch;
use ui::Tone;
use vfs::{Error, Task};

use super::{Services, Session};
use crate::files::{Replaces, Save, Saves, Written};

/// A value of the setting `saves`.
type Place = Option<String>;

#[derive(Default)]
pub(super) struct Saving {
    /// Counts deeds and dawns.
    changes: u64,
    /// That count in the last save that is known to have been written.
    saved_at: Option<u64>,
    writes: Vec<Write>,
    game: Game,
}

/// What ends when another world takes the place of the player's own.
#[derive(Default)]
struct Game {
    /// Where the map's save is this game's.
    kept_in: Option<Place>,
    /// Of the save that this game last read or wrote.
    mark: Option<SaveMark>,
    /// Where another game's was last looked for.
    looked_in: Option<Place>,
    look: Option<Task<Result<Saves, Error>>>,
    last_watch: Option<Watch>,
    /// The count of changes at the last dawn.
    won_at: Option<u64>,
    /// A dawn waits for any save that is under way, since that changes the mark.
    is_dawn_unsaved: bool,
}

struct Write {
    task: Task<Result<Option<Written>, Error>>,
    /// With the count of changes, unless its game has ended since.
    of: Option<(Place, u64)>,
}

impl Saving {
    pub(super) fn count_change(&mut self) {
        self.changes += 1;
    }

    /// Whether nothing has been done since a save.
    pub(super) fn is_up_to_date(&self) -> bool {
        self.saved_at == Some(self.changes)
    }

    pub(super) fn has_unsaved_win(&self) -> bool {
        self.game.won_at > self.saved_at
    }

    pub(super) fn begin_another_game(&mut self) {
        self.game = Game::default();
        self.writes.iter_mut().for_each(|write| write.of = None);
    }

    /// For a game that has come from its save.
    pub(super) fn claim(&mut self, place: &Place, mark: Option<SaveMark>) {
        (self.game.kept_in, self.game.mark) = (Some(place.clone()), mark);
    }

    fn poll_writes(&mut self, services: &mut Services) {
        self.writes.retain_mut(|write| {
            match write.task.poll() {
                None => return true,
                Some(Ok(Some(Written { place: folder, mark }))) => {
                    services.notices.tell(Tone::Good, format_args!("Saved the world in {folder}"));
                    if let Some((place, changes)) = write.of.take() {
                        (self.game.kept_in, self.game.mark) = (Some(place), Some(mark));
                        self.saved_at = Some(changes);
                    }
                }
                Some(Ok(None)) => services
                    .notices
                    .tell(Tone::Info, "Not saved. To keep this game, choose Save or load"),
                Some(Err(error)) => {
                    services.notices.problem(format_args!("Cannot save the world: {error}."));
                }
            }
            false
        });
    }
}

impl Game {
    fn is_kept_in(&self, place: &Place) -> bool {
        self.kept_in.as_ref() == Some(place)
    }

    /// Once for each place.
    fn mention_other_save(&mut self, map: &str, place: &Place, services: &mut Services) {
        if !self.is_kept_in(place) && self.looked_in.as_ref() != Some(place) {
            let Services { files, worker, .. } = services;
            self.look = Some(files.find_saves(&mut **worker, place.clone(), vec![map.into()]));
            self.looked_in = Some(place.clone());
        }
        let Some(found) = self.look.as_mut().and_then(Task::poll) else { return };
        self.look = None;
        if found.is_ok_and(|saves| !saves.maps.is_empty()) {
            services.notices.tell(Tone::Info, "To go on with your saved game, choose Save or load");
        }
    }
}

impl Session {
    /// Over any save that its map has.
    pub(crate) fn save_world(&mut self, services: &mut Services) {
        self.start_saving(Replaces::Any, services);
    }

    fn start_saving(&mut self, replaces: Replaces, services: &mut Services) {
        let mut save = None;
        services.host.visit(&mut |server| {
            let (map, whole) = (server.world().map().into(), server.save());
            save = Some(Save { map, whole, brief: server.save_briefly(), replaces });
        });
        let Some(save) = save else {
            return services.notices.problem("Cannot save the world: it has not started yet.");
        };
        services.supplier.make_way();
        let place = self.settings.saves.clone();
        let task = services.files.save_world(&mut *services.worker, place.clone(), save);
        self.saving.writes.push(Write { task, of: Some((place, self.saving.changes)) });
    }

    pub(super) fn run_saving(&mut self, services: &mut Services) {
        self.saving.poll_writes(services);
        let home = self.home.as_ref().filter(|_| self.interlude.is_none());
        // Just after a change of map, the client still shows the old world.
        let map = services.supplier.stock().recipe.map();
        let world = home.and_then(|home| home.world()).filter(|world| **world.map() == *map);
        let Some((world, vigil)) = world.and_then(|it| Some((it, it.scene().vigil()?))) else {
            return;
        };
        let (Saving { game, changes, writes, .. }, place) =
            (&mut self.saving, &self.settings.saves);
        game.mention_other_save(world.map(), place, services);
        if (game.last_watch.replace(vigil.watch), vigil.watch) == (Some(Watch::Dark), Watch::Dawn) {
            *changes += 1;
            (game.won_at, game.is_dawn_unsaved) = (Some(*changes), true);
        }
        if writes.is_empty() && core::mem::take(&mut game.is_dawn_unsaved) {
            let replaces = Replaces::Only(game.mark);
            self.start_saving(replaces, services);
        }
    }
}
