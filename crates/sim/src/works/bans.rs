//! What the challenge that is running, or the night, does not allow.

use glam::Vec3;
use physics::BodyId;
use serde::{Deserialize, Serialize};

use super::{Edit, Tag};
use crate::site::Site;
use crate::{PlayerId, Refusal};

/// Within this many metres of its start, a tool may carry a cargo onto something.
const LOADING_BAY: f32 = 8.0;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Bans {
    pub(crate) grabber: bool,
    pub(crate) flight: bool,
    /// It keeps its mass, and has to travel from this start by honest means.
    pub(crate) cargo: Option<(BodyId, Vec3)>,
}

/// What the night means for players and doors.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Curfew {
    /// Nobody flies.
    pub(crate) is_dark: bool,
    /// They can only look.
    pub(crate) down: Crowd,
    /// They face the way that they look.
    pub(crate) torches: Crowd,
    /// A bit for each of the map's keys that has been found.
    pub(crate) keys: u32,
}

/// Some of the first 64 players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Crowd(u64);

impl Crowd {
    pub(crate) fn has(self, player: PlayerId) -> bool {
        self.0.unbounded_shr(player.0.into()) & 1 != 0
    }
}

impl FromIterator<PlayerId> for Crowd {
    fn from_iter<T: IntoIterator<Item = PlayerId>>(players: T) -> Self {
        Self(players.into_iter().fold(0, |bits, it| bits | 1u64.unbounded_shl(it.0.into())))
    }
}

impl Site {
    pub(super) fn check_bans(&self, edit: &Edit) -> Result<(), Refusal> {
        let Some((cargo, start)) = self.works.bans.cargo else { return Ok(()) };
        let is_cargo = |tag: &Tag| self.works.parts.get(tag).is_some_and(|part| part.body == cargo);
        let is_banned = match edit {
            Edit::Weigh(tag, _) => is_cargo(tag),
            Edit::Move(poses) => poses
                .iter()
                .any(|(tag, pose)| is_cargo(tag) && pose.position.distance(start) > LOADING_BAY),
            _ => false,
        };
        if is_banned { Err(Refusal::NotInThisChallenge) } else { Ok(()) }
    }
}
