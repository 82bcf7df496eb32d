//! What can be chosen before night falls. The build menu and the menu of games both offer it.

use alloc::format;

use protocol::{Line, ToServer};
use sim::{Deed, Difficulty, PlayerId, Tactic, Vigil, Watch};

#[derive(Clone, Copy)]
pub(crate) enum DuskChoice {
    Begin,
    /// Changes it from this one to the next.
    Difficulty(Difficulty),
}

impl DuskChoice {
    pub(crate) fn all(vigil: Vigil) -> impl Iterator<Item = Self> {
        let choices = [Self::Begin, Self::Difficulty(vigil.difficulty)];
        choices.into_iter().filter(move |_| vigil.watch == Watch::Dusk)
    }

    /// Its icon, its title and its hint.
    pub(crate) fn describe(self) -> [&'static str; 3] {
        use Difficulty::{Easy, Hard, Normal};
        match self {
            Self::Begin => ["moon", "Let night fall", "Without waiting, for everyone"],
            Self::Difficulty(Easy) => ["gloom", "Difficulty: easy", "The host can make it normal"],
            Self::Difficulty(Normal) => {
                ["gloom", "Difficulty: normal", "The host can make it hard"]
            }
            Self::Difficulty(Hard) => ["gloom", "Difficulty: hard", "The host can make it easy"],
        }
    }

    pub(crate) fn closes_menu(self) -> bool {
        matches!(self, Self::Begin)
    }

    pub(crate) fn message(self, by: PlayerId) -> ToServer {
        match self {
            Self::Begin => ToServer::Deed(by, Deed::Night(Tactic::Begin)),
            // A console command, since only an admin may set it.
            Self::Difficulty(old) => {
                ToServer::Command(Line::new(&format!("difficulty {}", old.next().name())))
            }
        }
    }
}
