//! How loud a place is, on each side, for those who listen.

use asset::Pose;
use glam::Vec3;

/// Metres within which a sound is no louder. It is about the distance of a camera from its player.
const NEAR: f32 = 7.0;
/// How far to one side a sound can seem. Never all the way, which is unpleasant in headphones.
const WIDTH: f32 = 0.85;
/// Players who share a screen face different ways, so for them the sides matter less.
const SHARED_WIDTH: f32 = 0.4;

/// For the left and the right, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gains(pub [f32; 2]);

impl Gains {
    /// `pan` runs from -1 on the left to 1 on the right, with the same power all the way.
    pub(crate) fn panned(volume: f32, pan: f32) -> Self {
        Self([1.0 - pan, 1.0 + pan].map(|share| volume * libm::sqrtf(share / 2.0)))
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self(self.0.map(|gain| gain * factor))
    }

    pub fn loudest(self) -> f32 {
        if self.0[0] > self.0[1] { self.0[0] } else { self.0[1] }
    }
}

/// The cameras of everyone on this machine, each facing its -Z.
#[derive(Clone, Copy)]
pub struct Ears<'a>(pub &'a [Pose]);

impl Ears<'_> {
    /// Nothing is heard from further away, in metres.
    pub const RANGE: f32 = 70.0;

    /// The square of the distance to the nearest listener.
    pub fn distance_squared(self, point: Vec3) -> f32 {
        let distances = self.0.iter().map(|ear| ear.position.distance_squared(point));
        distances.fold(f32::INFINITY, |least, next| if next < least { next } else { least })
    }

    /// A sound is as loud as it is for the nearest listener, and pans mostly as they hear it.
    pub fn hear(self, point: Vec3) -> Gains {
        let (mut loudest, mut pan, mut weights) = (0.0, 0.0, 0.0);
        for ear in self.0 {
            let offset = point - ear.position;
            let distance = offset.length();
            if distance < Self::RANGE {
                let beyond = if distance > NEAR { distance } else { NEAR };
                let volume = NEAR / beyond * (Self::RANGE - beyond) / (Self::RANGE - NEAR);
                // The extra metre keeps what passes through a listener from jumping sides.
                let side = offset.dot(ear.rotation * Vec3::X) / (distance + 1.0);
                (pan, weights) = (pan + side * volume * volume, weights + volume * volume);
                loudest = if volume > loudest { volume } else { loudest };
            }
        }
        let width = if self.0.len() > 1 { SHARED_WIDTH } else { WIDTH };
        if weights > 0.0 { Gains::panned(loudest, width * pan / weights) } else { Gains::default() }
    }
}
