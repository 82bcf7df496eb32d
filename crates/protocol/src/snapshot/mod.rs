//! Snapshots: where bodies are at one step, in up to four packets that each decode alone.
//!
//! ```text
//! header, 9 bytes | range-coded:
//!     steps back to the horizon, the newest snapshot that the client has acknowledged
//!     each body, in the order of their slots: more? | slot | reference | pose
//! ```
//!
//! A pose is coded as its difference from a prediction, which is made from earlier poses of that
//! body that the client has acknowledged. A body is left out once the client is known to have its
//! present pose, so a sleeping world costs only headers.
//!
//! The server keeps one [`Poses`] and a [`Feed`] for each client; the client keeps a [`History`].
//! `docs/snapshots.md` is the specification.

mod errors;
mod feed;
mod header;
mod history;
mod link;
mod model;
mod poses;
mod predict;
mod queue;

use asset::Pose;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use wire::{Precision, Rotation};

pub use feed::Feed;
pub use header::{Header, Pace};
pub use history::History;
pub use poses::Poses;

use crate::Step;

/// A millimetre, and about a twentieth of a degree: fine enough for the end of a long plank.
pub const PRECISION: Precision = Precision { steps_per_metre: 1024, rotation_bits: 12 };
pub const MAX_PARTS: usize = 4;
/// How many of each body's latest poses a client must keep.
const KEPT_SAMPLES: usize = 32;

/// A pose as it is sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quantised {
    position: [i32; 3],
    largest: u8,
    others: [i16; 3],
}

impl Quantised {
    pub fn new(precision: Precision, pose: Pose) -> Self {
        let Rotation { largest, others } = precision.quantise_rotation(pose.rotation);
        Self { position: precision.quantise_position(pose.position), largest, others }
    }

    #[inline(always)]
    pub fn pose(self, precision: Precision) -> Pose {
        Pose {
            position: precision.position(self.position),
            rotation: precision.rotation(self.rotation()),
        }
    }

    pub fn position(self, precision: Precision) -> Vec3 {
        precision.position(self.position)
    }

    /// Adds its integers to a checksum, by which two machines can compare what they decoded.
    pub fn add_to(self, checksum: u32) -> u32 {
        const FNV_PRIME: u32 = 0x0100_0193;
        let rotation = self.others.map(i32::from).into_iter().chain([self.largest.into()]);
        let integers = self.position.into_iter().chain(rotation).map(i32::cast_unsigned);
        integers
            .fold(checksum, |sum, integer| (sum.rotate_left(5) ^ integer).wrapping_mul(FNV_PRIME))
    }

    fn rotation(self) -> Rotation {
        Rotation { largest: self.largest, others: self.others }
    }
}

/// Where a body was at one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    pub step: Step,
    pub pose: Quantised,
}
