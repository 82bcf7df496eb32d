//! A tank that makes its contraption as heavy as the water, so that a pilot can dive, rise or stay.

use glam::Vec3;
use physics::Error;

use super::dial::COLOR;
use super::power::Channel;
use super::{Action, Dial, Power, Powered, Tool, standing};

/// The most that it takes on or throws off, in kilograms.
const SIZE: Dial = Dial::new("Size", &[("50 kg", 50.0), ("200 kg", 200.0), ("1 tonne", 1000.0)], 1);
const GRAVITY: f32 = 9.81;
/// Metres a second, and the rate each second at which it closes the gap to that.
const CLIMB_SPEED: f32 = 3.0;
const EAGERNESS: f32 = 16.0;

pub(super) const TOOL: Tool = Tool {
    name: "ballast",
    title: "Ballast",
    hints: &["Under water, it holds a depth and lets a pilot dive"],
    dials: &[SIZE, COLOR],
    action: Action::Fit("Ballast tank"),
    mount: |touch, _| standing(touch, 0.3),
    power: Some(Powered::Part(trim)),
    ..Tool::PLAIN
};

fn trim(power: &mut Power) -> Result<bool, Error> {
    let (order, size, duty) = (power.read(Channel::Lift), power.dial(&SIZE), power.duty);
    let (body, things) = (duty.body, &mut *power.things);
    let Some(water) = things.water_at(things.physics.pose(body)?.position) else {
        return Ok(false);
    };
    if things.physics.is_asleep(body)? && power.drive.is_none() {
        return Ok(false);
    }
    let displaced = water.density * duty.bulk;
    let lag = order * CLIMB_SPEED - things.physics.velocity(body)?.y;
    let lift = (duty.load - displaced) * GRAVITY + lag * EAGERNESS * duty.load;
    let lift = Vec3::Y * lift.clamp(-size * GRAVITY, size * GRAVITY);
    // Through the middle of all that is welded to it, so that one tank is enough.
    things.physics.apply_force_at(body, lift, things.physics.centre_of_mass(body)?)?;
    power.keep_level(size).map(|()| order != 0.0)
}
