//! Chance that is part of the world's state, so that it falls alike on every machine.

use glam::{Vec3, vec3};
use serde::{Deserialize, Serialize};

/// SplitMix64.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Dice(u64);

impl Dice {
    fn roll(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        ((mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB) >> 32) as u32
    }

    /// Makes what follows depend on `number`.
    pub(crate) fn shake(&mut self, number: u64) {
        self.0 ^= number.rotate_left(self.roll());
    }

    /// Zero if `count` is.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.roll()) * count as u64) >> 32) as usize
    }

    pub(crate) fn pick<'a, T>(&mut self, from: &'a [T]) -> Option<&'a T> {
        from.get(self.below(from.len()))
    }

    /// From -1 to 1 on each axis.
    pub(crate) fn scatter(&mut self) -> Vec3 {
        let mut axis = || (self.roll() >> 8) as f32 / (1 << 23) as f32 - 1.0;
        vec3(axis(), axis(), axis())
    }
}
