//! The workers' turn, and what comes of it: the settings, new media and a stored seed.

use alloc::boxed::Box;

use asset::Pack;
use net::Micros;
use ui::Skin;

use super::{App, Phase};
use crate::files::News;
use crate::identity::{self, SEED_FILE};
use crate::menus::Menus;
use crate::session::{Services, Session};

/// Changes of input whose times are gathered before the seed is stored again.
const INPUTS_FOR_A_SEED: u32 = 256;

/// A console's worker gets an eighth of a frame in each turn.
const TURNS_WHILE_LOADING: usize = 2;
const TURNS_WITH_NO_WORLD: usize = 6;

impl App {
    /// Gives the workers their turn, and takes what they have finished. Call it before each frame.
    /// If the media change, `upload` gets the pack that all later draw lists refer to; on a
    /// GameCube an empty one comes first, to make room.
    pub fn run_storage(&mut self, now: Micros, mut upload: impl FnMut(&mut Pack)) {
        let turns = match (self.services.supplier.busy_with(), self.world()) {
            (None, _) => 1,
            (Some(_), Some(_)) => TURNS_WHILE_LOADING,
            (Some(_), None) => TURNS_WITH_NO_WORLD,
        };
        let services = &mut self.services;
        (0..turns).for_each(|_| services.worker.run());
        services.media_worker.run();
        services.files.poll(&mut services.notices);
        match &mut self.phase {
            Phase::Starting(startup, replay) => {
                let Some(started) = startup.poll(now, services) else { return };
                let keeps_seed = started.keeps_seed;
                let session = Session::new(now, started, replay.take(), services);
                self.menus = Menus::at_the_start(&session);
                self.phase = Phase::Playing(Box::new(session));
                if keeps_seed {
                    self.inputs_until_seed = Some(INPUTS_FOR_A_SEED);
                    self.save_seed();
                }
            }
            Phase::Playing(session) => {
                let mut has_new_media = false;
                let outcome = services.supplier.poll(now, |pack| {
                    upload(pack);
                    has_new_media = true;
                });
                if has_new_media {
                    let pack = &services.supplier.stock().pack;
                    self.play.forget_media();
                    services.sound.forget_media();
                    self.skin = Skin::new(pack).expect("the built-in media lie beneath all others");
                }
                if let Some(outcome) = outcome {
                    if outcome.result.is_ok() {
                        Menus::stop_asking_for_root(&mut self.menus);
                    }
                    session.take_outcome(now, outcome, services);
                }
                if let Some(trouble) = session.take_missing_root() {
                    Menus::ask_for_root(&mut self.menus, trouble, services);
                }
            }
        }
    }

    /// The timing of input is a console's best randomness, so some is kept for the next start.
    pub(super) fn gather_entropy(&mut self, now: Micros) {
        self.services.entropy.stir(&now.to_le_bytes());
        if let Some(left) = &mut self.inputs_until_seed {
            *left -= 1;
        }
        if self.inputs_until_seed.take_if(|left| *left == 0).is_some() {
            self.save_seed();
        }
    }

    fn save_seed(&mut self) {
        let Services { files, worker, entropy, .. } = &mut self.services;
        files.write(&mut **worker, SEED_FILE, identity::write_seed(entropy.draw()), |_| News::None);
    }
}
