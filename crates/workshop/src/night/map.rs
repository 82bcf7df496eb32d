//! The map's text file: its light, rules, spawns, loot and props, and the scenery's solids.

use glam::{Vec3, vec3};

use super::{
    backdrop::HORIZON,
    materials::DUSK,
    props,
    sky::{MOON_BEARING, SUN_BEARING},
    waypoints,
};
use crate::kit::{Model, export::numbers};
use crate::yard::map::{color, pose, shape};
use crate::yard::sky::towards;

const FILES: &str = "\
version 1
decor night/scenery.obj
collider night/solids.obj
backdrop night/backdrop.obj
sky night/sky.obj
music night/tiptoe.score
model night/lurker.glb
model night/pumpkin.obj
model night/shutter.obj";

const RULES: &str = "\
controller night seconds=180 dawn=daylight
controller creature model=gloom health=100 speed=3.2 radius=0.45 bite=12 from=1
controller creature model=lurker health=260 speed=2.2 radius=0.7 bite=25 from=2";

/// Those outside the stores, as X and Z.
const LOOT: [(f32, f32); 10] = [
    (0.0, -4.0),
    (-6.0, -25.6),
    (-15.4, -12.2),
    (-27.8, 5.0),
    (-19.0, 19.0),
    (-1.6, 27.0),
    (22.0, 20.0),
    (27.8, 5.0),
    (18.4, -13.4),
    (17.0, -27.4),
];

/// What must have a waypoint near it, beyond what the scenery states.
pub(super) fn places() -> impl Iterator<Item = (&'static str, Vec3)> {
    let spawns = [-0.5, 0.5, -1.5, 1.5].into_iter().flat_map(|bay| [(bay, 7.5), (bay * 1.2, 11.5)]);
    let mut spawns = Vec::from_iter(spawns.map(|(bay, z)| ("spawn", vec3(bay * 2.6, 0.0, z))));
    spawns.sort_by(|a, b| a.1.z.total_cmp(&b.1.z));
    spawns.into_iter().chain(LOOT.map(|(x, z)| ("controller loot", vec3(x, 0.0, z))))
}

pub(super) fn map(scenery: &Model) -> String {
    let moonlight = -towards(MOON_BEARING, 46.0);
    let daylight = -towards(SUN_BEARING, 34.0);
    let light = vec![
        "ambient color 15 17 36".into(),
        format!("sun direction {} color 17 27 42", numbers(moonlight.as_ref())),
        format!("daylight direction {} color 170 118 58", numbers(daylight.as_ref())),
        // A level fill light, since players start by looking at the side that the moon leaves dark.
        "sun direction -0.4 -0.1 -0.9 color 11 10 20".into(),
        format!("fog color {} start 0 end {HORIZON}", color(DUSK)),
        "lightmap texels 196608 probes 24 3 24".into(),
    ];
    let line = |(start, place): (&str, Vec3)| format!("{start} at {}", numbers(place.as_ref()));
    let stated = scenery.statements.iter().filter(|(start, _)| start != "waypoint");
    let solids = scenery.solids.iter();
    let sections = [
        vec![FILES.into()],
        light,
        vec![RULES.into()],
        places().map(line).collect(),
        stated.map(|(start, place)| format!("{start} {}", pose(*place))).collect(),
        props::statements(),
        waypoints::all(scenery).into_iter().map(|place| line(("waypoint", place))).collect(),
        solids
            .map(|(solid, place)| format!("collider {} {}", shape(solid), pose(*place)))
            .collect(),
    ];
    sections.map(|lines| lines.join("\n") + "\n").join("\n")
}
