//! What a powered part knows in each step, and which of its driver's controls it answers to.

use glam::Vec3;
use physics::{BodyId, Error, JointId};

use super::Dial;
use crate::things::Things;
use crate::works::Duty;
use crate::{Controls, Tie};

/// Newton metres for each kilogram that it bears: for each radian of tilt, and each radian a second.
const LEVELLING: f32 = 25.0;
const LEVELLING_DAMPING: f32 = 4.0;

/// Runs once a step for each part or joint of its tool, and says whether that is at work.
/// One that asks for nothing new lets its contraption sleep.
#[derive(Clone, Copy)]
pub(crate) enum Powered {
    Part(fn(&mut Power) -> Result<bool, Error>),
    Joint(fn(&mut Power) -> Result<bool, Error>),
}

#[derive(Clone, Copy)]
pub(crate) struct Drive {
    pub(crate) controls: Controls,
    pub(crate) seat: BodyId,
}

pub(crate) struct Power<'a> {
    pub(crate) things: &'a mut Things,
    pub(crate) duty: &'a Duty,
    pub(crate) drive: Option<Drive>,
    pub(crate) steps: u64,
}

pub(super) const CONTROL: Dial = Dial::new(
    "Control",
    &[
        ("Jump button", 0.0),
        ("Throttle", 1.0),
        ("Steering", 2.0),
        ("Raise, lower", 3.0),
        ("While seated", 4.0),
        ("Always on", 5.0),
    ],
    0,
);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Channel {
    Jump,
    Throttle,
    Steering,
    Lift,
    Seated,
    Always,
}

impl Channel {
    const ALL: [Self; CONTROL.options.len()] =
        [Self::Jump, Self::Throttle, Self::Steering, Self::Lift, Self::Seated, Self::Always];

    /// [`CONTROL`], set to this unless the player changes it.
    pub(super) const fn dial(self) -> Dial {
        CONTROL.usually(self as u8)
    }
}

impl Power<'_> {
    pub(super) fn dial(&self, dial: &Dial) -> f32 {
        self.duty.fitting.value(dial)
    }

    pub(super) fn joint(&self) -> Result<(JointId, Tie), Error> {
        self.duty.joint.ok_or(Error::NoSuchJoint)
    }

    /// The one that its [`CONTROL`] dial names.
    pub(super) fn channel(&self) -> Channel {
        Channel::ALL[self.dial(&CONTROL) as usize]
    }

    /// From -1 to 1.
    pub(super) fn read(&self, channel: Channel) -> f32 {
        let controls = self.drive.map_or(Controls::IDLE, |drive| drive.controls);
        let held = |button: u8| f32::from(u8::from(controls.buttons & button != 0));
        match channel {
            Channel::Jump => held(Controls::JUMP),
            Channel::Throttle => controls.stick().y,
            Channel::Steering => controls.stick().x,
            Channel::Lift => held(Controls::RAISE) - held(Controls::LOWER),
            Channel::Seated => f32::from(u8::from(self.drive.is_some())),
            Channel::Always => 1.0,
        }
    }

    pub(super) fn signal(&self) -> f32 {
        self.read(self.channel())
    }

    /// Lets a pilot right a contraption, of which this part bears up to `lift` kilograms.
    pub(super) fn keep_level(&mut self, lift: f32) -> Result<(), Error> {
        let Some(Drive { seat, .. }) = self.drive else { return Ok(()) };
        let physics = &mut self.things.physics;
        let borne = lift.clamp(0.0, self.duty.load).clamp(0.0, physics.group_mass(seat)?);
        let tilt = (physics.pose(seat)?.rotation * Vec3::Y).cross(Vec3::Y);
        let rocking = physics.spin(seat)?.with_y(0.0);
        physics.apply_torque(seat, (tilt * LEVELLING - rocking * LEVELLING_DAMPING) * borne)
    }

    /// For what goes out and back: a button's release is the way back, and so is every other two
    /// seconds of one that is always on.
    pub(super) fn stroke(&self) -> f32 {
        let half_turns = self.steps / (2 * u64::from(crate::STEPS_PER_SECOND));
        match self.channel() {
            Channel::Jump | Channel::Seated => self.signal() * 2.0 - 1.0,
            Channel::Always if half_turns % 2 == 1 => -1.0,
            _ => self.signal(),
        }
    }
}
