//! `sun`, `daylight`, `lamp`, `spot`, `ambient` and `fog`; and the light of a map that has none.

use std::f32::consts::PI;

use asset::{Color, Lamp, limits::EXTENT};
use glam::{Vec3, vec3};
use import::{Light, LightKind};

use super::{Plan, statement::Statement};
use crate::dish::inner_name;
use crate::fields::{Fields, needed};

const DAY_AMBIENT: Color = Color::rgb(66, 72, 90);
const DAY_FOG: Color = Color::rgb(205, 232, 250);
const SUN_COLOR: Color = Color::rgb(76, 68, 48);
const SUN_DIRECTION: Vec3 = vec3(0.48, -0.8, -0.36);
const LAMP_COLOR: Color = Color::rgb(150, 136, 110);
const LAMP_RANGE: f32 = 16.0;
/// Degrees from a spot's axis to where it starts to fade, and to where it ends.
const CONE: [f32; 2] = [20.0, 35.0];
/// Blender's watt, in glTF's lumens.
const LUMENS_A_WATT: f32 = 683.0;

pub(super) fn add(plan: &mut Plan, statement: &mut Statement) -> Result<(), String> {
    let color = statement.fields.color("color")?;
    let map = &mut plan.map;
    match statement.keyword.as_str() {
        "ambient" => map.ambient = needed("color", color)?,
        "fog" => {
            let mut distance = |key| needed(key, statement.fields.number(key, 0.0..=EXTENT)?);
            (map.fog_start, map.fog_end) = (distance("start")?, distance("end")?);
            map.fog_color = color.unwrap_or(DAY_FOG);
            if map.fog_start >= map.fog_end {
                return Err("the fog's \"end\" must be beyond its \"start\"".into());
            }
        }
        // One place is kept for the default sun.
        _ if map.lamps.len() + 1 == sim::MAX_LAMPS => {
            return Err(format!("a map has at most {} lamps", map.lamps.len()));
        }
        "daylight" => {
            map.lamps.push(lamp(statement, color, plan.scale)?);
            plan.lighting.daylight = Some((map.lamps.len() - 1, inner_name(&map.name, "daylight")));
        }
        _ => {
            map.lamps.push(lamp(statement, color, plan.scale)?);
            let name = statement.name();
            if statement.fields.flag("switchable")? {
                let name = if name.is_empty() { map.lamps.len().to_string() } else { name };
                plan.lighting.switchable.insert(map.lamps.len() - 1, inner_name(&map.name, &name));
            }
        }
    }
    Ok(())
}

/// A `lamp` or `spot` among a model's settings.
pub(crate) fn carried(keyword: &str, fields: Fields) -> Result<Lamp, String> {
    let mut statement = Statement { keyword: keyword.into(), fields, ..Statement::default() };
    let color = statement.fields.color("color")?;
    let lamp = lamp(&mut statement, color, 1.0)?;
    statement.fields.finish().map(|()| lamp)
}

fn lamp(statement: &mut Statement, color: Option<Color>, scale: f32) -> Result<Lamp, String> {
    let light = statement.node.as_ref().and_then(|node| node.light);
    // An empty node shines down Blender's -Z as a light there does, and that is our -Y.
    let axis = if light.is_some() { Vec3::NEG_Z } else { Vec3::NEG_Y };
    let aim = statement.node.as_ref().map(|node| (node.pose.rotation * axis).normalize());
    if ["sun", "daylight"].contains(&statement.keyword.as_str()) {
        let direction = needed("direction", statement.fields.direction("direction")?.or(aim))?;
        return Ok(Lamp::Sun {
            direction,
            color: color.or(light.map(sun_color)).unwrap_or(SUN_COLOR),
        });
    }
    let position = statement.pose()?.position;
    let color = color.or(light.map(|light| tinted(light, 0.7))).unwrap_or(LAMP_COLOR);
    let range = statement
        .fields
        .length("range")?
        .or(light.and_then(|it| range(it, scale)))
        .unwrap_or(LAMP_RANGE);
    if statement.keyword == "lamp" {
        return Ok(Lamp::Point { position, color, range });
    }
    let direction = statement.fields.direction("direction")?.or(aim).unwrap_or(Vec3::NEG_Y);
    let [inner, outer] =
        match (statement.fields.numbers("cone", 0.0..=90.0)?, light.map(|it| it.kind)) {
            (Some([inner, outer]), _) if inner > outer => {
                return Err("\"cone\" takes the inner angle first".into());
            }
            (None, Some(LightKind::Spot { inner, outer })) => [inner, outer],
            (degrees, _) => degrees.unwrap_or(CONE).map(f32::to_radians),
        };
    let outer = libm::cosf(outer).min(0.998);
    Ok(Lamp::Spot {
        position,
        direction,
        color,
        range,
        inner: libm::cosf(inner).max(outer + 0.001),
        outer,
    })
}

/// A light's colour in display space, at a level.
fn tinted(light: Light, level: f32) -> Color {
    let [red, green, blue] =
        light.color.to_array().map(|it| (libm::powf(it, 1.0 / 2.2) * level * 255.0) as u8);
    Color::rgb(red, green, blue)
}

/// A sun of three watts, which looks like daylight in Blender, is as strong as the default.
fn sun_color(light: Light) -> Color {
    // Many exporters write a strength near one, with no unit.
    let watts =
        light.intensity.map_or(3.0, |lux| if lux > 50.0 { lux / LUMENS_A_WATT } else { lux });
    tinted(light, (0.3 * libm::powf(watts / 3.0, 1.0 / 2.2)).min(0.6))
}

/// Four times as far as where it would show a surface in its own colour. There ours is half as
/// bright as at its centre.
fn range(light: Light, scale: f32) -> Option<f32> {
    let reach = |candela: f32| (4.0 * (candela / LUMENS_A_WATT / PI).sqrt()).clamp(4.0, 200.0);
    light.range.map(|range| (range * scale).clamp(0.01, EXTENT)).or(light.intensity.map(reach))
}

/// Whoever sets the ambient light has taken charge, and may want a night.
pub(super) fn complete(Plan { map, given, terrain, .. }: &mut Plan) -> Result<(), String> {
    if given.contains("daylight") && !given.contains("sun") {
        return Err(
            "its \"daylight\" casts no shadows, so it also needs a \"sun\" as its moon".into()
        );
    }
    if !given.contains("ambient") {
        map.ambient = DAY_AMBIENT;
        if !given.contains("sun") {
            map.lamps.push(Lamp::Sun { direction: SUN_DIRECTION.normalize(), color: SUN_COLOR });
        }
    }
    if !given.contains("fog") {
        // Ground that wraps must fade out before its copies end.
        let period = terrain.as_ref().and_then(|terrain| terrain.period());
        map.fog_end = period.map_or(900.0, |period| period.clamp(100.0, 900.0).min(3.0 * period));
        (map.fog_color, map.fog_start) = (at_this_hour(DAY_FOG, map.ambient), map.fog_end / 8.0);
    }
    Ok(())
}

/// A colour of the day, as dark as the ambient light is.
pub(super) fn at_this_hour(color: Color, ambient: Color) -> Color {
    let share = (ambient.to_vec3() / DAY_AMBIENT.to_vec3()).min(Vec3::ONE);
    Color::from_vec3(color.to_vec3() * share)
}
