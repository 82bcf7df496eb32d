//! The map's text file.

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::animals::{DOLPHIN_LENGTH, SHARK_LENGTH, TURTLE_LENGTH};
use super::floor::{SIDE, ground};
use super::landmarks::{GATES, HOOP_RADIUS};
use super::{ARCH, DEEP, KELP, LAGOON, SUNLIGHT, SURFACE, TEMPLE, WRECK, fish, gear};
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
        "ambient color 70 88 108".into(),
        format!("sun direction {} color 66 50 22", numbers(SUNLIGHT.as_ref())),
        // Light that the sand throws back, so that bellies and overhangs keep their colour.
        "sun direction -0.5 0.25 -0.8 color 26 24 16".into(),
        format!("fog color {} start 5 end 68", color(DEEP)),
        "lightmap texels 131072 probes 24 4 24".into(),
        format!(
            "water {} color 120 226 250 density {} drag 2",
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
    let schools = [
        ("dolphin", 3, DOLPHIN_LENGTH, "speed=4", range(Vec2::ZERO, 76.0, [11.0, 22.0])),
        ("shark", 2, SHARK_LENGTH, "speed=3 hunts=1", range(vec2(0.0, -14.0), 70.0, [7.0, 18.0])),
        ("turtle", 3, TURTLE_LENGTH, "speed=1.2", range(vec2(0.0, 10.0), 56.0, [9.0, 16.0])),
        ("clownfish", 7, fish::LENGTH, "speed=1.3", range(vec2(-6.0, 12.0), 20.0, [9.0, 13.0])),
        ("tang", 12, fish::LENGTH, "speed=1.8", range(vec2(8.0, 6.0), 34.0, [9.0, 15.0])),
        (
            "butterflyfish",
            12,
            fish::LENGTH,
            "speed=1.6",
            range(vec2(-12.0, 4.0), 40.0, [9.0, 15.0]),
        ),
        ("sardine", 20, fish::LENGTH, "speed=2.4", range(vec2(0.0, -6.0), 56.0, [10.0, 19.0])),
        ("butterflyfish", 6, fish::LENGTH, "speed=1.6", range(TEMPLE, 28.0, [4.0, 11.0])),
        ("clownfish", 5, fish::LENGTH, "speed=1.3", range(KELP, 24.0, [8.0, 14.0])),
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
