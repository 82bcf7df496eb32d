//! What a step has to tell, beside the new state.

use alloc::vec::Vec;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Blueprint, PlayerId, Refusal};

/// More in one step are dropped.
const MAX_CUES: usize = 8;

/// A variant is sent as its position, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CueKind {
    Placed,
    Joined,
    Removed,
    Painted,
    Undone,
    Frozen,
    Thawed,
    Grabbed,
    Thrown,
    Sat,
    Blast,
    Popped,
    Count,
    Checkpoint,
    Won,
    Lost,
    /// A wave of creatures is coming from here.
    Howl,
    Banished,
    Bitten,
    PickedUp,
    Unlocked,
    Ignited,
}

/// Something for everyone to see and hear.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cue {
    pub kind: CueKind,
    pub position: Vec3,
}

/// For the player who did a deed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Refused(Refusal),
    Copied(Blueprint),
}

#[derive(Debug, Default)]
pub struct News {
    pub cues: Vec<Cue>,
    pub replies: Vec<(PlayerId, Reply)>,
}

impl News {
    pub(crate) fn cue(&mut self, kind: CueKind, position: Vec3) {
        self.cues.extend((self.cues.len() < MAX_CUES).then_some(Cue { kind, position }));
    }

    pub(crate) fn refuse(&mut self, player: PlayerId, refusal: Refusal) {
        self.replies.push((player, Reply::Refused(refusal)));
    }

    pub(crate) fn clear(&mut self) {
        self.cues.clear();
        self.replies.clear();
    }
}
