//! The map's text file.

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::animals::{DOLPHIN_LENGTH, SHARK_LENGTH, TURTLE_LENGTH};
use super::floor::{SIDE, ground};
use super::landmarks::{GATES, HOOP_RADIUS};
use super::{ARCH, DEEP, KELP, LAGOON, SLENDER, SUNLIGHT, SURFACE, TEMPLE, WRECK, fish, gear};
use crate::kit::export::numbers;
use crate::yard::{color, pose};

/// `carried` are the names and extensions of its own models.
pub(super) fn text(carried: &[(&str, &str)], garden: Vec<String>) -> String {
    let files = [
        "version 1",
        "terrain reef/floor.terrain",
        "scenery reef/scenery.obj",
        "sky reef/sky.obj",
        "music reef/lagoon.score",
    ];
    let models = carried.iter().map(|(name, extension)| format!("model reef/{name}.{extension}"));
    let sea = vec![
        "ambient color 60 84 102".into(),
        format!("sun direction {} color 68 54 28", numbers(SUNLIGHT.as_ref())),
        // Light that the sand throws back, so that bellies and overhangs keep their colour.
        "sun direction -0.5 0.25 -0.8 color 24 26 18".into(),
        format!("fog color {} start 2 end 60", color(DEEP)),
        "lightmap texels 131072 probes 24 4 24".into(),
        format!(
            "water {} color 140 240 255 density {} drag 2",
            boxed(Vec3::Y * (SURFACE / 2.0 - 1.0), vec3(3.0 * SIDE, SURFACE + 2.0, 3.0 * SIDE)),
            gear::DENSITY
        ),
    ];
    let spawns = [-0.5, 0.5, -1.5, 1.5, -2.5, 2.5, -3.5, 3.5].map(|bay| {
        format!("spawn {}", pose(Affine3A::from_translation(ground(LAGOON + vec2(bay * 2.6, 1.5)))))
    });
    let vents = [
        vec2(-7.5, 8.0),
        ARCH + vec2(3.5, 3.5),
        WRECK + vec2(3.0, -6.0),
        TEMPLE + vec2(-8.5, 2.0),
        KELP,
        vec2(-14.0, 34.0),
    ]
    .map(|vent| format!("controller bubbles at {}", numbers(ground(vent).as_ref())));
    let sections = [
        files.map(String::from).to_vec(),
        models.collect(),
        SLENDER
            .map(|(name, _)| format!("collider reef/{name}.obj\nornament {name} at 0 0 0"))
            .into(),
        sea,
        spawns.to_vec(),
        animals(),
        vents.to_vec(),
        gear::statements(),
        challenges(),
        garden,
    ];
    sections.map(|lines| lines.join("\n") + "\n").join("\n")
}

fn boxed(centre: Vec3, size: Vec3) -> String {
    format!("box {} at {}", numbers(size.as_ref()), numbers(centre.as_ref()))
}

fn animals() -> Vec<String> {
    // Each roams this wide a square, between two heights.
    let range = |middle: Vec2, side: f32, [low, high]: [f32; 2]| {
        boxed(vec3(middle.x, low.midpoint(high), middle.y), vec3(side, high - low, side))
    };
    let small = |model, count, habits, range| (model, count, fish::LENGTH, habits, range);
    let schools = [
        ("dolphin", 3, DOLPHIN_LENGTH, "speed=4", range(vec2(0.0, 8.0), 50.0, [11.0, 20.0])),
        ("shark", 2, SHARK_LENGTH, "speed=3 hunts=1", range(vec2(-6.0, -16.0), 56.0, [8.0, 17.0])),
        ("turtle", 3, TURTLE_LENGTH, "speed=1.2", range(vec2(0.0, 12.0), 32.0, [9.5, 15.0])),
        small("clownfish", 7, "speed=1.3", range(vec2(-4.0, 14.0), 12.0, [9.0, 12.0])),
        small("tang", 12, "speed=1.8", range(vec2(4.0, 13.0), 18.0, [9.5, 14.0])),
        small("butterflyfish", 12, "speed=1.6", range(vec2(-8.0, 6.0), 26.0, [10.0, 15.0])),
        small("sardine", 20, "speed=2.4", range(vec2(0.0, -4.0), 44.0, [10.0, 18.0])),
        small("butterflyfish", 6, "speed=1.6", range(TEMPLE, 22.0, [4.0, 11.0])),
        small("clownfish", 5, "speed=1.3", range(KELP, 24.0, [8.0, 14.0])),
    ];
    let line = |(model, count, length, habits, range)| {
        format!("controller animals model={model} count={count} length={length} {habits} {range}")
    };
    schools.map(line).into()
}

fn challenges() -> Vec<String> {
    let gate = |(at, &gate): (usize, &Vec2)| {
        let next =
            if at + 1 < GATES.len() { format!(" next hoop-{}", at + 1) } else { String::new() };
        format!(
            "waypoint name hoop-{at} {}{next}",
            boxed(ground(gate) + Vec3::Y * 2.5, Vec3::splat(HOOP_RADIUS * 1.8))
        )
    };
    let others = [
        "challenge goal race title \"Hoop run\" hint \"Get a ride, then take the arch and every hoop\" seconds 180 next hoop-0".into(),
        format!("challenge goal deliver title \"Sunken treasure\" hint \"Tie on floats to raise the chest to the surface\" seconds 240 {} next surface", gear::treasure()),
        format!("waypoint name surface {}", boxed(vec3(LAGOON.x, SURFACE, LAGOON.y), vec3(30.0, 9.0, 30.0))),
    ];
    others.into_iter().chain(GATES.iter().enumerate().map(gate)).collect()
}
