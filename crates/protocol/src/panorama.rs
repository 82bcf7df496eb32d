//! One view across several screens. Each machine makes a [`Claim`], and the server answers with
//! its [`Ties`]. The centre sends a [`Frame`] for each that it draws, which the server passes on.

use alloc::vec::Vec;

use asset::Pose;
use asset::limits::EXTENT;
use bounded::at_most;
use net::Micros;
use serde::{Deserialize, Serialize};
use sim::Slot;

use crate::{Name, STEP_TIME, Step};

/// In one list of [`Ties`].
pub const MAX_CENTRES: usize = 16;
/// Further from zero than any clock gets, and near enough for sums not to overflow.
const LATEST: Micros = 1 << 56;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn name(self) -> &'static str {
        ["left", "right"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Claim {
    Centre,
    Side {
        side: Side,
        /// The centre's name, or empty for the first that there is.
        of: Name,
        /// Milliseconds by which the centre must show the world later, for this side to have it too.
        lag: u8,
    },
}

impl Claim {
    /// Whether a side that wants the centre `of` takes one of this name.
    pub fn takes(of: &Name, centre: &Name) -> bool {
        // A list of centres in an answer to a query has commas only between names.
        let plain = |name: &Name| Name::new(&name.replace(',', " ")).to_lowercase();
        of.is_empty() || plain(of) == plain(centre)
    }
}

/// How a screen stands to the others.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ties {
    /// All that a side could choose.
    #[serde(deserialize_with = "at_most::<_, _, MAX_CENTRES>")]
    pub centres: Vec<Name>,
    /// How many screens claim each [`Side`] of the receiver's panorama.
    pub screens: [u8; 2],
    /// Milliseconds that a frame takes to this side; for a centre, to its furthest.
    pub transit: u8,
    /// For a centre, the most that any of its sides has claimed.
    pub lag: u8,
}

impl Ties {
    pub fn has_sides(&self) -> bool {
        self.screens != [0; 2]
    }

    pub fn contested(&self) -> impl Iterator<Item = Side> {
        Side::BOTH.into_iter().filter(|&side| self.screens[side as usize] > 1)
    }
}

/// What a centre looks at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// The thing that the camera goes with. Its position is then from that thing's, so the two
    /// stay together on every screen whatever is late or lost.
    pub anchor: Option<Slot>,
    pub pose: Pose,
    /// Radians from the bottom of the screen to its top.
    pub field_of_view: f32,
    pub aspect: f32,
    /// The share of the screen's height that is between black bars.
    pub height: f32,
    /// What is hidden between two screens, as a share of the centre's width.
    pub bezel: f32,
    /// The key of the body that the camera is in.
    pub hidden: Option<u16>,
    /// By a menu.
    pub is_dimmed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// On the centre's own clock.
    pub time: Micros,
    /// What it shows then, on the server's.
    pub moment: Micros,
    /// How much later that is than it would be without sides.
    pub lag: Micros,
    /// How long after `time` every screen is to show the view.
    pub hold: Micros,
    pub view: View,
}

impl Frame {
    pub const MAX_BYTES: usize = 96;

    pub fn write<'a>(&self, buffer: &'a mut [u8; Self::MAX_BYTES]) -> &'a [u8] {
        postcard::to_slice(self, buffer).expect("the longest frame fits")
    }

    /// `None` unless it is one that can be drawn.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let mut frame: Self = postcard::from_bytes(bytes).ok()?;
        let Self { time, moment, lag, hold, view } = frame;
        let is_sound = bytes.len() <= Self::MAX_BYTES
            && (-LATEST..LATEST).contains(&time)
            && (0..=Micros::from(Step::MAX) * STEP_TIME).contains(&moment)
            && [lag, hold].iter().all(|span| (0..=net::SECOND).contains(span))
            && view.pose.position.to_array().iter().all(|it| it.abs() <= 2.0 * EXTENT)
            && (0.9..1.1).contains(&view.pose.rotation.length_squared())
            && (0.02..3.0).contains(&view.field_of_view)
            && (0.02..50.0).contains(&view.aspect)
            && (0.01..=1.0).contains(&view.height)
            && (-0.5..=0.5).contains(&view.bezel);
        frame.view.pose.rotation = is_sound.then(|| view.pose.rotation.normalize())?;
        Some(frame)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_frame_fits_and_a_damaged_one_is_refused_or_sound() {
        let view = View {
            anchor: Some(Slot(u16::MAX)),
            pose: Pose::IDENTITY,
            field_of_view: 1.0,
            aspect: 1.5,
            height: 1.0,
            bezel: 0.1,
            hidden: Some(u16::MAX),
            is_dimmed: true,
        };
        let (moment, lag) = (Micros::from(Step::MAX) * STEP_TIME, net::SECOND);
        let frame = Frame { time: -LATEST, moment, lag, hold: lag, view };
        let whole = frame.write(&mut [0; _]).to_vec();
        assert_eq!(Frame::read(&whole), Some(frame));

        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let mut bytes = whole.clone();
            for _ in 0..3 {
                bytes[random.usize(..whole.len())] = random.u8(..);
            }
            if let Some(Frame { view, .. }) = Frame::read(&bytes) {
                assert!(view.pose.position.is_finite() && view.pose.rotation.is_normalized());
                assert!((view.field_of_view * view.aspect * view.height).is_normal());
            }
        }
    }
}
