//! Everything that reaches a world from outside.

use alloc::vec::Vec;
use core::f32::consts::PI;

use asset::Color;
use glam::{EulerRot, Quat, Vec2};
use serde::{Deserialize, Serialize};

use crate::{Deed, Difficulty, Maker, Player, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(pub u8);

impl PlayerId {
    /// One of eight that tell players apart and stand out against the yard.
    pub fn color(self) -> Color {
        const COLORS: [Color; 8] = [
            Color::rgb(240, 68, 60),
            Color::rgb(52, 140, 250),
            Color::rgb(255, 200, 40),
            Color::rgb(70, 204, 96),
            Color::rgb(176, 104, 244),
            Color::rgb(255, 136, 40),
            Color::rgb(48, 212, 212),
            Color::rgb(255, 124, 184),
        ];
        COLORS[usize::from(self.0) % COLORS.len()]
    }
}

const FULL_STICK: f32 = i8::MAX as f32;
const RADIANS_PER_UNIT: f32 = PI / 32768.0;
/// Only a multiple of this is sent: a twentieth of a degree steers well enough.
const COARSEST_UNITS: i32 = 8;
const METRES_PER_UNIT: f32 = 0.125;
/// What is held is turned to a multiple of a 24th of a turn about each axis.
const NOTCHES: u16 = 24;
const NOTCH: f32 = 2.0 * PI / NOTCHES as f32;

/// What one player is doing. They are integers, so no value can be out of range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Controls {
    /// The stick: 127 is fully right, or fully forward.
    pub side: i8,
    pub forward: i8,
    /// Where the player looks, 65,536 to the turn: left from -Z, and up from level.
    pub yaw: i16,
    pub pitch: i16,
    pub buttons: u8,
    /// How far from the eye what is held should be, in eighths of a metre.
    pub reach: u8,
    /// Its rotation in the world. Zero leaves it to follow the player's heading.
    pub turn: u16,
}

impl Controls {
    pub const IDLE: Self =
        Self { side: 0, forward: 0, yaw: 0, pitch: 0, buttons: 0, reach: 0, turn: 0 };
    pub const JUMP: u8 = 1 << 0;
    /// Changes to the [next](crate::Form::next) form.
    pub const SWITCH: u8 = 1 << 1;
    /// Rights a vehicle that has tipped over; otherwise goes back to the start.
    pub const RESET: u8 = 1 << 2;
    /// Takes off or lands.
    pub const FLY: u8 = 1 << 3;
    /// For a seat's pistons, winches and balloons.
    pub const RAISE: u8 = 1 << 4;
    pub const LOWER: u8 = 1 << 5;
    /// The nearest that anything is held, in metres.
    pub const NEAREST: f32 = 1.5;

    /// With the stick at right and forward, each from -1 to 1.
    pub fn moving(stick: Vec2) -> Self {
        Self {
            side: (stick.x * FULL_STICK) as i8,
            forward: (stick.y * FULL_STICK) as i8,
            ..Self::IDLE
        }
    }

    /// The same, looking this way in radians.
    pub fn looking(self, yaw: f32, pitch: f32) -> Self {
        let units = |angle: f32| {
            ((angle / RADIANS_PER_UNIT) as i32 / COARSEST_UNITS * COARSEST_UNITS) as i16
        };
        Self { yaw: units(yaw), pitch: units(pitch), ..self }
    }

    /// The same, holding something this many metres off, and at about this rotation.
    pub fn holding(self, distance: f32, rotation: Option<Quat>) -> Self {
        let notch =
            |angle: f32| (libm::roundf(angle / NOTCH) as i16).rem_euclid(NOTCHES as i16) as u16;
        let turn = rotation.map_or(0, |rotation| {
            let (yaw, pitch, roll) = rotation.to_euler(EulerRot::YXZ);
            1 + notch(yaw) + NOTCHES * (notch(pitch) + NOTCHES * notch(roll))
        });
        Self { reach: libm::roundf(distance / METRES_PER_UNIT) as u8, turn, ..self }
    }

    /// With the hands off, and the view and what is held where they were. Buttons that act only as
    /// they go down stay down, or they would act again when the player is back.
    pub fn released(self) -> Self {
        let buttons = self.buttons & (Self::SWITCH | Self::RESET | Self::FLY);
        Self { side: 0, forward: 0, buttons, ..self }
    }

    /// With nothing left but the view.
    pub(crate) fn limp(self) -> Self {
        Self { yaw: self.yaw, pitch: self.pitch, ..Self::IDLE }
    }

    pub(crate) fn distance(self) -> f32 {
        (f32::from(self.reach) * METRES_PER_UNIT).clamp(Self::NEAREST, crate::REACH)
    }

    /// What [`holding`](Self::holding) made of its rotation.
    pub fn rotation(self) -> Option<Quat> {
        let notches = self.turn.checked_sub(1)?;
        let [yaw, pitch, roll] =
            [1, NOTCHES, NOTCHES * NOTCHES].map(|unit| f32::from(notches / unit % NOTCHES) * NOTCH);
        Some(Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll))
    }

    pub(crate) fn stick(self) -> Vec2 {
        let axis = |value: i8| f32::from(value.max(-i8::MAX)) / FULL_STICK;
        Vec2::new(axis(self.side), axis(self.forward))
    }

    pub(crate) fn heading(self) -> Quat {
        Quat::from_rotation_y(f32::from(self.yaw) * RADIANS_PER_UNIT)
    }

    pub(crate) fn view(self) -> Quat {
        let [yaw, pitch] = [self.yaw, self.pitch].map(|units| f32::from(units) * RADIANS_PER_UNIT);
        Quat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0)
    }
}

/// One that makes no sense, such as a player leaving twice, does nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Join(PlayerId),
    Leave(PlayerId),
    /// Removes all that is built, and puts the map's props back as they began.
    Cleanup,
    /// Fixes things where they are, until they are unfrozen or their player resets.
    Freeze(Vec<Slot>),
    /// Says who a player is, so that what they made before is theirs again.
    Identify(PlayerId, Maker),
    /// An admin may also handle the things of those who have left.
    Deed {
        by: PlayerId,
        is_admin: bool,
        deed: Deed,
    },
    /// Removes what one player has built, or with none, what those who have left have.
    Tidy(Option<PlayerId>),
    /// How many things each player may have. `None` leaves it to the size of the world.
    Limit(Option<u16>),
    /// Of the map's night, if it has one.
    Difficulty(Difficulty),
}

/// What is new in one step. A player's controls hold until they are set again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inputs {
    /// Carried out in order, before the controls.
    pub commands: Vec<Command>,
    pub controls: Vec<(PlayerId, Controls)>,
}

impl Inputs {
    /// Notes a player's controls if they differ from those that the player has.
    pub fn set(&mut self, player: &Player, controls: Controls) {
        if player.controls() != controls {
            self.controls.push((player.id(), controls));
        }
    }

    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.commands.clear();
        self.controls.clear();
    }
}
