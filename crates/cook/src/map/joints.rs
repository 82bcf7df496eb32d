//! `joint KIND`: holds a prop to another, or to the ground.

use asset::{Joint, JointKind, Motor, limits::ENTRIES, limits::EXTENT};
use config::quote;
use glam::Vec3;
use physics::limits::{MAX_FORCE, MAX_SPEED};

use super::{Plan, statement::Statement};
use crate::fields::needed;

/// Of a spring, for each kilogram of its prop: it hangs a quarter of a metre lower.
const STIFFNESS: f32 = 40.0;

pub(super) fn add(plan: &mut Plan, statement: &mut Statement) -> Result<(), String> {
    let pose = statement.pose()?;
    let Statement { fields, subject, node, .. } = statement;
    let kind = match subject.split([' ', '_']).next().unwrap_or_default() {
        "hinge" | "" => JointKind::Hinge,
        "ball" => JointKind::Ball,
        "slider" => JointKind::Slider,
        "weld" => JointKind::Weld,
        "rope" => JointKind::Rope,
        "spring" => JointKind::Spring,
        other => {
            return Err(format!(
                "a joint is a hinge, ball, slider, weld, rope or spring, not {}",
                quote(other)
            ));
        }
    };
    let named = fields.text("prop").map(|name| plan.names.prop(&name)).transpose()?;
    let prop = named.or(node.as_ref().and_then(|node| node.parent));
    let prop = prop.ok_or("it holds nothing: make a prop its parent, or add prop=NAME")?;
    let other = fields.text("to").map(|name| plan.names.prop(&name)).transpose()?;
    let is_door =
        |prop| plan.map.markers.iter().any(|it| it.kind == "door" && it.prop == Some(prop));
    if other == Some(prop) || other.into_iter().chain([prop]).any(is_door) {
        return Err("a joint holds two different props, and no door".into());
    } else if plan.map.joints.len() == ENTRIES {
        return Err(format!("a map has at most {ENTRIES} joints"));
    }

    let held = &plan.map.props[usize::from(prop)];
    let is_line = matches!(kind, JointKind::Rope | JointKind::Spring);
    let end =
        if is_line { fields.point("end")?.unwrap_or(held.pose.position) } else { pose.position };
    // Makers write degrees.
    let turns = matches!(kind, JointKind::Hinge | JointKind::Ball);
    let (unit, furthest, fastest) =
        if turns { (1f32.to_radians(), 180.0, 10_000.0) } else { (1.0, EXTENT, MAX_SPEED) };
    let limits =
        fields.numbers("limits", -furthest..=furthest)?.map(|ends| ends.map(|end| end * unit));
    if limits.is_some_and(|[low, high]| low > high) {
        return Err("\"limits\" takes the lower one first".into());
    }
    if kind == JointKind::Weld && (limits.is_some() || fields.has("speed") || fields.has("force")) {
        return Err("a weld does not move, so it has no limits, speed or force".into());
    } else if pose.position.distance(end) > EXTENT {
        return Err(format!("it is over {EXTENT} m long"));
    }
    let speed = fields.number("speed", -fastest..=fastest)?;
    let force = fields.number("force", 0.0..=MAX_FORCE)?;
    let motor = Motor {
        speed: speed.unwrap_or(0.0) * unit,
        max_force: if speed.is_some() { needed("force", force)? } else { force.unwrap_or(0.0) },
    };
    plan.map.joints.push(Joint {
        kind,
        prop,
        other,
        anchors: [pose.position, end],
        axis: fields.direction("axis")?.unwrap_or((pose.rotation * Vec3::Y).normalize()),
        limits: limits.or((kind == JointKind::Rope).then(|| [0.0, pose.position.distance(end)])),
        motor,
        stiffness: fields.number("stiffness", 0.0..=MAX_FORCE)?.unwrap_or(held.mass * STIFFNESS),
        strength: fields.number("strength", 0.001..=MAX_FORCE)?,
    });
    Ok(())
}
