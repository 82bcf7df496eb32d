//! The sounds that the game asks for by name.

use asset::Pack;
use audio::Clip;

macro_rules! effects {
    ($($effect:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Effect { $($effect,)* }

        const NAMES: &[&str] = &[$($name,)*];
    };
}

effects! {
    Move "menu-move",
    Accept "menu-accept",
    Back "menu-back",
    Refused "menu-refused",
    Shutter "shutter",
    Step "step",
    Jump "jump",
    Splash "splash",
    Engine "engine",
    Rolling "rolling",
    Motor "motor",
    Thruster "thruster",
    Hover "hover",
    Grabber "grabber",
    Place "place",
    Join "join",
    Remove "remove",
    Paint "paint",
    Undo "undo",
    Freeze "freeze",
    Thaw "thaw",
    Grab "grab",
    Throw "throw",
    Soft "soft",
    Blast "blast",
    Pop "pop",
    Count "count",
    Checkpoint "checkpoint",
    Won "won",
    Lost "lost",
    Howl "howl",
    Banish "banish",
    Bite "bite",
    Pickup "pickup",
    Unlock "unlock",
    Ignite "ignite",
}

pub(super) struct Effects([Clip; NAMES.len()]);

impl Effects {
    pub(super) fn new(pack: &Pack) -> Self {
        Self(core::array::from_fn(|index| Clip::find(pack, NAMES[index]).unwrap_or_default()))
    }
}

impl core::ops::Index<Effect> for Effects {
    type Output = Clip;

    fn index(&self, effect: Effect) -> &Clip {
        &self.0[effect as usize]
    }
}
