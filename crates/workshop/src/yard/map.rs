//! The map's text file: its light, spawns and props, and the scenery's solids.

use glam::{Affine3A, EulerRot, Quat};

use super::{LAMPS, SPAWN_SPACING, SPAWN_Z, SUNLIGHT, backdrop::HORIZON, challenges, props};
use crate::kit::{Model, Solid, at, export::numbers};
use crate::palette::{HAZE, Rgb, hex};

pub(crate) fn map(scenery: &Model) -> String {
    let files = [
        "version 1",
        "decor yard/scenery.obj",
        "collider yard/solids.obj",
        "backdrop yard/backdrop.obj",
        "sky yard/sky.obj",
    ];
    let mut light = vec![
        format!("ambient color {}", color(hex(0x50586e))),
        format!("sun direction {} color {}", numbers(SUNLIGHT.as_ref()), color(hex(0x605630))),
        // A level fill light, so that walls in the shade keep their colour.
        format!("sun direction -0.8 0 0.6 color {}", color(hex(0x201a10))),
        format!("fog color {} start 45 end {HORIZON}", color(HAZE)),
        // A probe every two metres or so lets a crate notice a container's shade.
        "lightmap probes 36 4 52".into(),
    ];
    light.extend(
        LAMPS.map(|bulb| format!("lamp at {} color 110 80 30 range 12", numbers(bulb.as_ref()))),
    );
    let spawns = [-0.5, 0.5, -1.5, 1.5, -2.5, 2.5, -3.5, 3.5]
        .map(|bay| format!("spawn {}", pose(at(bay * SPAWN_SPACING, 0.0, SPAWN_Z))));
    let colliders = scenery
        .solids
        .iter()
        .map(|(solid, place)| format!("collider {} {}", shape(solid), pose(*place)));

    let places =
        scenery.statements.iter().map(|(start, place)| format!("{start} {}", pose(*place)));
    let sections = [
        files.map(String::from).to_vec(),
        light,
        spawns.to_vec(),
        places.collect(),
        props::statements(),
        challenges::statements(),
        colliders.collect(),
    ];
    sections.map(|lines| lines.join("\n") + "\n").join("\n")
}

pub(crate) fn color(color: Rgb) -> String {
    numbers((color * 255.0).round().as_ref())
}

pub(crate) fn shape(solid: &Solid) -> String {
    match solid {
        Solid::Box(size) => format!("box {}", numbers(size.as_ref())),
        Solid::Sphere(radius) => format!("sphere {}", numbers(&[*radius])),
    }
}

pub(crate) fn pose(place: Affine3A) -> String {
    let angles: [f32; 3] = Quat::from_affine3a(&place).to_euler(EulerRot::YXZ).into();
    let (position, turn) =
        (numbers(place.translation.as_ref()), numbers(&angles.map(f32::to_degrees)));
    if turn == "0 0 0" { format!("at {position}") } else { format!("at {position} turn {turn}") }
}
