//! One player's view across two or three machines.
//!
//! | where | job |
//! | --- | --- |
//! | here | the settings |
//! | `signs` | what a screen says when it has no picture, or a rival |
//! | `session::screens` | finding the centre's game, and claiming a part in it |
//! | `play::take` | the centre's camera, and a side's from it |

mod signs;

use alloc::{format, string::String};
use core::ops::RangeInclusive;

use config::{number, quote};
use protocol::Name;
use protocol::panorama::{Claim, Side};

pub(crate) use signs::draw_signs;

/// In degrees.
pub(crate) const ANGLES: RangeInclusive<i32> = 30..=110;
/// In per cent of the centre's width. Less than none is for pictures that overlap.
pub(crate) const BEZELS: RangeInclusive<i32> = -10..=25;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Part {
    #[default]
    Off,
    Centre,
    Side(Side),
}

impl Part {
    pub(crate) const ALL: [Self; 4] =
        [Self::Off, Self::Side(Side::Left), Self::Centre, Self::Side(Side::Right)];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::Centre => "centre",
            Self::Side(side) => side.name(),
        }
    }

    pub(crate) fn side(self) -> Option<Side> {
        if let Self::Side(side) = self { Some(side) } else { None }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Panorama {
    pub(crate) part: Part,
    /// A side's centre. Empty takes the first.
    pub(crate) of: Name,
    /// From one screen to the next. `None` leaves the centre's field of view as it is.
    pub(crate) angle: Option<i32>,
    pub(crate) bezel: i32,
}

impl Panorama {
    pub(crate) const KEYS: [&str; 4] =
        ["panorama", "panorama_of", "panorama_angle", "panorama_bezel"];

    /// Changes nothing on an error.
    pub(crate) fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let is = |word: &str| value.eq_ignore_ascii_case(word);
        match key {
            "panorama_of" => self.of = Name::new(value),
            _ if value.is_empty() => {}
            "panorama_angle" if is("auto") => self.angle = None,
            "panorama_angle" => self.angle = Some(number(key, value, ANGLES)?),
            "panorama_bezel" => {
                self.bezel = number(key, value.trim_end_matches(['%', ' ']), BEZELS)?
            }
            _ if is("center") => self.part = Part::Centre,
            _ if is("no") => self.part = Part::Off,
            _ => {
                let wrong =
                    || format!("panorama is off, left, centre or right, not {}", quote(value));
                self.part = Part::ALL.into_iter().find(|it| is(it.name())).ok_or_else(wrong)?;
            }
        }
        Ok(())
    }

    pub(crate) fn is_a_side(&self) -> bool {
        self.part.side().is_some()
    }

    pub(crate) fn claim(&self) -> Option<Claim> {
        match self.part {
            Part::Off => None,
            Part::Centre => Some(Claim::Centre),
            Part::Side(side) => Some(Claim::Side { side, of: self.of.clone(), lag: 0 }),
        }
    }
}
