//! Lifts what it is tied to. A pilot can raise it, lower it or hold its height, and it weakens with height.

use asset::Pose;
use glam::Vec3;
use physics::Error;

use super::dial::COLOR;
use super::power::Channel;
use super::{Action, CordStyle, Dial, Power, Powered, Tool, rope::rope};
use crate::Tie;

/// In kilograms.
const LIFT: Dial =
    Dial::new("Lift", &[("5 kg", 5.0), ("15 kg", 15.0), ("30 kg", 30.0), ("60 kg", 60.0)], 1);
const STRING: Dial = Dial::new("String", &[("Short", 1.2), ("Medium", 2.5), ("Long", 5.0)], 1);
const RADIUS: f32 = 0.6;
const GRAVITY: f32 = 9.81;
/// Its lift falls to nothing between these heights.
const THINNING: [f32; 2] = [12.0, 60.0];
/// The share of its lift that a driver adds or takes away.
const TRIM: f32 = 0.5;
/// The share of its load that it sheds for each metre a second that it rises unasked.
const STEADYING: f32 = 0.2;

pub(super) const TOOL: Tool = Tool {
    name: "balloon",
    title: "Balloon",
    hints: &["Tie a balloon to something"],
    dials: &[LIFT, COLOR, STRING],
    action: Action::Fit("Balloon"),
    cord: Some(CordStyle::String),
    mount: |touch, fitting| {
        let way = (touch.normal * 0.4 + Vec3::Y).normalize();
        let knot = touch.point + way * fitting.value(&STRING);
        (Pose::at(knot + Vec3::Y * RADIUS), knot)
    },
    prepare: |body| {
        (body.gravity_scale, body.linear_damping, body.angular_damping) = (0.0, 4.0, 4.0)
    },
    joint: |plain, tie| rope(plain, tie, tie.length()),
    slack: Tie::length,
    power: Some(Powered::Part(float)),
    ..Tool::PLAIN
};

/// By its own gravity instead of a force, so that a tethered one can sleep.
fn float(power: &mut Power) -> Result<bool, Error> {
    let (order, is_piloted, load) =
        (power.read(Channel::Lift), power.drive.is_some(), power.duty.load);
    let (lift, body, physics) = (power.dial(&LIFT), power.duty.body, &mut power.things.physics);
    if physics.is_asleep(body)? && !is_piloted {
        return Ok(false);
    }
    let [low, high] = THINNING;
    let air = ((high - physics.pose(body)?.position.y) / (high - low)).clamp(0.0, 1.0);
    let scale = (lift / physics.mass(body)?).clamp(0.0, physics::limits::MAX_GRAVITY_SCALE);
    physics.set_gravity_scale(body, -scale)?;
    let share = if is_piloted && order == 0.0 {
        let borne = (load - physics.mass(body)?) * (1.0 - STEADYING * physics.velocity(body)?.y);
        (borne / lift).clamp(air * (1.0 - TRIM), air * (1.0 + TRIM))
    } else {
        air * (1.0 + TRIM * order)
    };
    let extra = (share - 1.0) * scale * physics.mass(body)? * GRAVITY;
    physics.apply_force(body, Vec3::Y * extra)?;
    // Strings that all pull alike give a deck nothing to right it.
    power.keep_level(lift).map(|()| false)
}
