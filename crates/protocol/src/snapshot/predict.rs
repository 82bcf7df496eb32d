//! Where a body is expected to be. Both ends must get the same integers, so this uses only float
//! operations that IEEE 754 defines exactly.

use glam::Quat;
use wire::{Precision, Rotation};

use super::errors::Motion;
use super::{Quantised, Sample};
use crate::Step;

/// Motion from further back than this says little about the present.
const LONGEST_EXTRAPOLATION: Step = 100;

/// The acknowledged poses that a pose is coded against.
#[derive(Clone, Copy, Debug)]
pub(super) struct Baseline {
    newer: Quantised,
    /// A pose from shortly before, and how many times the span between the two has passed since.
    older: Option<(Quantised, f32)>,
}

impl Baseline {
    /// For the pose at `step`. `older` is before `newer`, which is not after `step`.
    pub(super) fn new(step: Step, newer: Sample, older: Option<Sample>) -> Self {
        let older = older.filter(|older| step - older.step <= LONGEST_EXTRAPOLATION);
        let reach = |older: Sample| (step - newer.step) as f32 / (newer.step - older.step) as f32;
        Self { newer: newer.pose, older: older.map(|older| (older.pose, reach(older))) }
    }

    fn position(&self) -> [i32; 3] {
        let newer = self.newer.position;
        let Some((older, reach)) = self.older else { return newer };
        core::array::from_fn(|i| {
            let moved = newer[i].wrapping_sub(older.position[i]) as f32;
            newer[i].wrapping_add((moved * reach) as i32)
        })
    }
}

/// A baseline's rotations as quaternions.
#[derive(Clone, Copy)]
pub(super) struct Turning {
    newer: Quat,
    /// As in a [`Baseline`], if the two differ.
    older: Option<(Quat, f32)>,
}

impl Turning {
    #[inline(always)]
    pub(super) fn new(precision: Precision, baseline: Option<&Baseline>) -> Self {
        let Some(&Baseline { newer, older }) = baseline else {
            return Self { newer: Quat::IDENTITY, older: None };
        };
        let older = match older {
            Some((older, reach)) if older.rotation() != newer.rotation() => {
                Some((precision.rotation(older.rotation()), reach))
            }
            _ => None,
        };
        Self { newer: precision.rotation(newer.rotation()), older }
    }

    /// Where it has got to, if it has gone on turning so.
    #[inline(always)]
    pub(super) fn continued(&self) -> Quat {
        let Some((older, reach)) = self.older else { return self.newer };
        repeated(self.newer * older.conjugate(), reach) * self.newer
    }
}

pub(super) struct Prediction {
    /// The newest pose that it is made from, and how many there are.
    pub(super) from: Quantised,
    samples: u8,
    pub(super) position: [i32; 3],
    pub(super) rotation: Quat,
    pub(super) quantised_rotation: Rotation,
}

impl Prediction {
    /// `rotation` is the baseline's, [continued](Turning::continued).
    #[inline(always)]
    pub(super) fn new(precision: Precision, baseline: Option<&Baseline>, rotation: Quat) -> Self {
        Self {
            from: baseline.map(|baseline| baseline.newer).unwrap_or_default(),
            samples: baseline.map_or(0, |baseline| 1 + u8::from(baseline.older.is_some())),
            position: baseline.map_or([0; 3], Baseline::position),
            rotation,
            quantised_rotation: precision.quantise_rotation(rotation),
        }
    }

    /// Of a component that it takes `from` one value `to` another.
    pub(super) fn motion(&self, from: i32, to: i32) -> Motion {
        match self.samples {
            0 => Motion::Absent,
            1 => Motion::Unknown,
            _ => Motion::Steps(from.abs_diff(to)),
        }
    }
}

/// `turn`, `times` over. In modified Rodrigues parameters, v / (1 + w) = axis * tan(angle / 4), a
/// rotation scales nearly linearly and comes back as a unit quaternion without a square root.
#[inline(always)]
fn repeated(turn: Quat, times: f32) -> Quat {
    let turn = if turn.w < 0.0 { -turn } else { turn };
    let scaled = turn.xyz() * (times / (1.0 + turn.w));
    let corrected = scaled * (1.0 + scaled.length_squared() / 3.0);
    let square = corrected.length_squared();
    Quat::from_vec4((corrected * 2.0).extend(1.0 - square) / (1.0 + square))
}

impl Quantised {
    /// How far the position is from `other`'s along the three axes together.
    pub(super) fn steps_from(&self, other: &Self) -> u32 {
        (0..3).fold(0, |sum, i| sum.saturating_add(self.position[i].abs_diff(other.position[i])))
    }
}
