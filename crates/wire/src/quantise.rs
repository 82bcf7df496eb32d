//! Positions and rotations as integers.

use core::f32::consts::SQRT_2;
use core::hint::select_unpredictable;

use glam::{Quat, Vec3};

/// How finely poses are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Precision {
    pub steps_per_metre: u16,
    /// Bits for each of a rotation's three components, sign included; at most 16.
    pub rotation_bits: u8,
}

/// A unit quaternion as its three smallest components. The largest follows from them, and is
/// made positive since `q` and `-q` are the same rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rotation {
    /// Which of x, y, z and w is left out.
    pub largest: u8,
    pub others: [i16; 3],
}

/// Rounds half away from zero; `as` saturates and turns NaN into zero on every machine.
#[inline]
fn round(value: f32) -> i32 {
    (value + 0.5f32.copysign(value)) as i32
}

impl Precision {
    #[inline]
    pub fn quantise_position(self, position: Vec3) -> [i32; 3] {
        (position * f32::from(self.steps_per_metre)).to_array().map(round)
    }

    #[inline]
    pub fn position(self, steps: [i32; 3]) -> Vec3 {
        Vec3::from_array(steps.map(|steps| steps as f32)) * (1.0 / f32::from(self.steps_per_metre))
    }

    #[inline]
    pub fn quantise_rotation(self, rotation: Quat) -> Rotation {
        // Magnitudes order as their bits do, and integers can be compared without a branch.
        let size = |i: u8| (rotation.to_array()[usize::from(i)].abs().to_bits(), i);
        let larger = |a: (u32, u8), b: (u32, u8)| select_unpredictable(b.0 > a.0, b, a);
        let (_, largest) = larger(larger(size(0), size(1)), larger(size(2), size(3)));
        self.quantise_rotation_without(rotation, largest)
    }

    /// Leaves out component `largest`, whether or not it is the largest.
    #[inline]
    pub fn quantise_rotation_without(self, rotation: Quat, largest: u8) -> Rotation {
        let (all, left_out) = (rotation.to_array(), usize::from(largest & 3));
        let scale = [1.0, -1.0][usize::from(all[left_out] < 0.0)] * self.rotation_scale();
        let limit = self.rotation_limit();
        let others = core::array::from_fn(|i| {
            round(all[i + usize::from(i >= left_out)] * scale).clamp(-limit, limit) as i16
        });
        Rotation { largest, others }
    }

    /// A unit quaternion, whatever the integers are.
    #[inline(always)]
    pub fn rotation(self, rotation: Rotation) -> Quat {
        let step = 1.0 / self.rotation_scale();
        let [a, b, c] = rotation.others.map(|steps| f32::from(steps) * step);
        let rest = 1.0 - (a * a + b * b + c * c);
        if rest < LEAST_SQUARE {
            return unusual([a, b, c], rest, rotation.largest);
        }
        arranged([a, b, c, square_root(rest)], rotation.largest)
    }

    #[inline]
    fn rotation_limit(self) -> i32 {
        (1 << (self.rotation_bits - 1)) - 1
    }

    /// No component but the largest exceeds 1/√2.
    #[inline]
    fn rotation_scale(self) -> f32 {
        self.rotation_limit() as f32 * SQRT_2
    }
}

/// The largest component's square is at least 1/4, less what rounding takes.
const LEAST_SQUARE: f32 = 0.24;

/// Puts the last of `parts` in place `largest`.
#[inline(always)]
fn arranged(parts: [f32; 4], largest: u8) -> Quat {
    // Any may be the largest, so a `match` is guessed wrongly.
    const ORDERS: [[u8; 4]; 4] = [[3, 0, 1, 2], [0, 3, 1, 2], [0, 1, 3, 2], [0, 1, 2, 3]];
    Quat::from_array(ORDERS[usize::from(largest & 3)].map(|place| parts[usize::from(place & 3)]))
}

/// A rotation whose left-out component, with the square `rest`, is not its largest.
#[cold]
fn unusual([a, b, c]: [f32; 3], rest: f32, largest: u8) -> Quat {
    match rest > 0.0 {
        true => arranged([a, b, c, libm::sqrtf(rest)], largest),
        false => arranged([a, b, c, 0.0], largest).normalize(),
    }
}

/// Of a value from 1/4 to 1, to a few parts in a million. The consoles have no square root
/// instruction, and this runs for every body in every frame.
#[inline]
fn square_root(value: f32) -> f32 {
    // A line through 1/√x, then Newton's method, which needs no division.
    let mut inverse = 2.13 - 1.21 * value;
    for _ in 0..3 {
        inverse *= 1.5 - 0.5 * value * inverse * inverse;
    }
    value * inverse
}
