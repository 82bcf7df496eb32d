//! Doors, triggers, waypoints, challenges and any other controller become markers.

use std::collections::BTreeSet;

use asset::{Map, Marker, Pose, limits::VENTS};
use config::quote;
use glam::Vec3;
use physics::limits::{MAX_DAMPING, MAX_DENSITY};

use super::{Plan, challenges, statement::Statement, things::short_name};
use crate::{Error, dish::inner_name, fields::needed};

const SIZE: Vec3 = Vec3::splat(2.0);
const OWN_STATEMENTS: [&str; 5] = ["door", "trigger", "waypoint", "challenge", "water"];

/// A controller that a statement has named, which must turn out to exist.
pub(super) struct Reference {
    name: String,
    is_to_door: bool,
    origin: String,
    /// The index of the marker that names it.
    from: usize,
}

pub(super) fn check_references(references: &[Reference], map: &Map) -> Result<(), Error> {
    let kinds =
        map.markers.iter().flat_map(|it| [(&it.name, false), (&it.name, it.kind == "door")]);
    let known: BTreeSet<_> = kinds.collect();
    let lost = references.iter().find(|it| !known.contains(&(&it.name, it.is_to_door)));
    if let Some(Reference { name, is_to_door, origin, .. }) = lost {
        let kind = if *is_to_door { "door" } else { "controller" };
        return Err(Error::new(origin, format!("no {kind} is named {}", quote(name))));
    }
    let mut routes = references.iter().filter(|it| map.markers[it.from].kind == "challenge");
    routes.try_for_each(|Reference { from, origin, .. }| {
        challenges::check_route(&map.markers[*from], map).map_err(|cause| Error::new(origin, cause))
    })
}

/// For the prop that has just been added.
pub(super) fn add_door(
    plan: &mut Plan,
    statement: &mut Statement,
    name: String,
    size: Vec3,
) -> Result<(), String> {
    let (prop, fields) = (plan.map.props.len() - 1, &mut statement.fields);
    let travel =
        fields.point("travel")?.map(|by| ("travel".into(), format!("{} {} {}", by.x, by.y, by.z)));
    let seconds =
        fields.number("seconds", 0.05..=600.0)?.map(|it| ("seconds".into(), it.to_string()));
    let (pose, parameters) =
        (plan.map.props[prop].pose, travel.into_iter().chain(seconds).collect());
    plan.map.markers.push(Marker {
        kind: "door".into(),
        name,
        pose,
        size,
        prop: Some(prop as u16),
        parameters,
    });
    Ok(())
}

/// For the water that is about to be added, if it is other than fresh.
pub(super) fn add_water(
    plan: &mut Plan,
    Statement { fields, .. }: &mut Statement,
) -> Result<(), String> {
    let mut parameters = Vec::new();
    for (key, range) in [("density", 1.0..=MAX_DENSITY), ("drag", 0.0..=MAX_DAMPING)] {
        parameters.extend(fields.number(key, range)?.map(|it| (key.into(), it.to_string())));
    }
    if !parameters.is_empty() {
        parameters.push(("number".into(), plan.map.waters.len().to_string()));
        let (kind, name, pose) = ("water".into(), String::new(), Pose::IDENTITY);
        plan.map.markers.push(Marker { kind, name, pose, size: SIZE, prop: None, parameters });
    }
    Ok(())
}

/// `trigger`, `waypoint`, `challenge` or `controller KIND`. Its other fields are its parameters.
pub(super) fn add(plan: &mut Plan, statement: &mut Statement) -> Result<(), String> {
    let kind = match statement.keyword.as_str() {
        "controller" if OWN_STATEMENTS.contains(&statement.subject.as_str()) => {
            return Err(format!("a {} has a statement of its own", statement.subject));
        }
        "controller" => short_name("kind", std::mem::take(&mut statement.subject))?,
        keyword => keyword.into(),
    };
    let of_challenge =
        (kind == "challenge").then(|| challenges::parameters(statement)).transpose()?;
    let is_trigger = kind == "trigger";
    let has_place =
        is_trigger || kind == "waypoint" || statement.fields.has("at") || statement.node.is_some();
    let pose = if has_place { statement.pose()? } else { Pose::IDENTITY };
    let (name, size) = (statement.name(), statement.size()?.unwrap_or(SIZE));
    let prop = statement.fields.text("prop").map(|name| plan.names.prop(&name)).transpose()?;
    let mut parameters = if is_trigger {
        vec![("target".into(), needed("target", statement.fields.text("target"))?)]
    } else {
        of_challenge.unwrap_or_else(|| statement.fields.drain())
    };
    for (key, value) in &mut parameters {
        let numbers = value.replace('−', "-");
        let words = || numbers.split([' ', ',']).filter(|word| !word.is_empty());
        if ["target", "next"].contains(&key.as_str()) {
            *value = value.to_lowercase();
            let (origin, from) = (statement.origin.clone(), plan.map.markers.len());
            plan.references.push(Reference {
                name: value.clone(),
                is_to_door: is_trigger || kind == "key",
                origin,
                from,
            });
        } else if words().all(|word| word.parse::<f32>().is_ok()) {
            *value = words().collect::<Vec<_>>().join(" ");
        }
    }
    let marker = Marker { kind, name, pose, size, prop, parameters };
    sim::check_controller(&marker)?;
    match (marker.kind.as_str(), marker.text("dawn")) {
        ("switch", _) => check_switch(plan, &marker)?,
        ("night", Some(lamp)) => check_lamp(plan, lamp)?,
        ("bubbles", _)
            if plan.map.markers.iter().filter(|it| it.kind == "bubbles").count() == VENTS =>
        {
            return Err(format!("a map has at most {VENTS} streams of bubbles"));
        }
        _ => {}
    }
    plan.map.markers.push(marker);
    Ok(())
}

fn check_lamp(plan: &Plan, lamp: &str) -> Result<(), String> {
    let layer = inner_name(&plan.map.name, lamp);
    let daylight = plan.lighting.daylight.iter().map(|(_, name)| name);
    let is_known = plan.lighting.switchable.values().chain(daylight).any(|name| *name == layer);
    is_known.then_some(()).ok_or_else(|| format!("no switchable lamp is named {}", quote(lamp)))
}

fn check_switch(plan: &Plan, marker: &Marker) -> Result<(), String> {
    check_lamp(plan, needed("lamp", marker.text("lamp"))?)?;
    let wrong = || "\"colors\" takes red, green and blue from 0 to 255, up to 16 times".into();
    marker
        .text("colors")
        .is_none_or(|_| marker.colors("colors").is_some())
        .then_some(())
        .ok_or_else(wrong)
}
