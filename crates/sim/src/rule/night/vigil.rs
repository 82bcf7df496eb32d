//! What clients are told of the night, and what they can do in it.
//!
//! Variants are sent as their positions, so new ones go last.

use serde::{Deserialize, Serialize};

use super::Difficulty;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Watch {
    /// A time to build and to search.
    Dusk,
    Dark,
    /// It is won.
    Dawn,
    Lost,
}

/// How the night stands for everyone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vigil {
    /// From one. At dawn it is the next already.
    pub night: u16,
    pub difficulty: Difficulty,
    pub watch: Watch,
    /// Left of the watch, and in all of it.
    pub seconds: [u16; 2],
    pub creatures: u8,
    /// A bit for each of the map's markers of the kind `key` that has been found.
    pub keys: u32,
}

/// How one player is faring.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Survivor {
    /// Both up to [`Survivor::FULL`]. One with no health is down.
    pub health: u8,
    pub charge: u8,
    pub batteries: u8,
    pub flares: u8,
    pub is_torch_on: bool,
    pub has_drone: bool,
}

impl Survivor {
    pub const FULL: u8 = 20;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tactic {
    /// Switches it on or off.
    Torch,
    /// Throws one.
    Flare,
    /// Ends the dusk early.
    Begin,
}
