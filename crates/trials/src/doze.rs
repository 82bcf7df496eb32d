//! Builds in the player's own world, and then leaves the main menu alone until its tour has played
//! for a while, again and again.

use app::App;
use app::input::{Button, Input, Pad};
use protocol::ToServer;
use sim::Keeper;

use crate::heap;

const PROPS: usize = 40;

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Building,
    Dozing,
    /// With the frames that have been shown.
    Touring(usize),
    /// Until all that was built is back.
    Waking,
}

pub struct Doze {
    phase: Phase,
    frames_a_tour: usize,
    rounds: usize,
}

impl Doze {
    /// The game must be started with these.
    pub const SETTINGS: [&str; 2] = ["main_menu=on", "tour_after=2"];

    pub fn new(frames_a_tour: usize) -> Self {
        Self { phase: Phase::default(), frames_a_tour, rounds: 0 }
    }

    pub fn rounds(&self) -> usize {
        self.rounds
    }

    pub fn is_touring(&self) -> bool {
        matches!(self.phase, Phase::Touring(_))
    }

    pub fn is_waking(&self) -> bool {
        self.phase == Phase::Waking
    }

    /// For the next frame.
    pub fn input(&mut self, app: &mut App) -> Input {
        let (world, mut pad) = (app.world(), Pad::default());
        let me = world.and_then(|world| Some(world.scene().player(*world.seats().first()?)?.id));
        let things = world.into_iter().flat_map(|world| world.scene().things());
        let built = things.filter(|(_, thing)| thing.look.keeper != Keeper::Nobody).count();
        self.phase = match (self.phase, me) {
            (Phase::Building, Some(me)) => {
                app.send(&ToServer::Deed(me, heap::paste(PROPS)));
                Phase::Dozing
            }
            (Phase::Dozing, None) if world.is_some() && app.subject().is_some() => {
                Phase::Touring(0)
            }
            (Phase::Touring(frames), _) if frames < self.frames_a_tour => {
                Phase::Touring(frames + 1)
            }
            (Phase::Touring(_), _) => {
                pad.buttons.set(Button::A, true);
                Phase::Waking
            }
            (Phase::Waking, Some(_)) if built >= PROPS => {
                self.rounds += 1;
                Phase::Dozing
            }
            (unchanged, _) => unchanged,
        };
        Input { pads: [Some(pad), None, None, None], ..Input::default() }
    }
}
