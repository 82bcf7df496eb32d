use fastrand::Rng;
use glam::{Vec2, Vec3, vec2, vec3};

use super::SUNLIGHT;
use crate::kit::{Model, Vertex, between};
use crate::materials::{AIR, CLOUDS, SUN};
use crate::palette::{HAZE, Rgb, WHITE, hex};

/// Beyond all scenery, and inside the camera's far plane.
pub(crate) const RADIUS: f32 = 900.0;
const BANDS: [(f32, Rgb); 7] = [
    (-90.0, HAZE),
    (-30.0, HAZE),
    (1.0, HAZE),
    (7.0, hex(0x92d2fc)),
    (17.0, hex(0x54acf8)),
    (50.0, hex(0x3888ec)),
    (90.0, hex(0x3078e0)),
];

pub(crate) fn towards(bearing: f32, elevation: f32) -> Vec3 {
    let [around, up] = [bearing, elevation].map(|degrees| Vec2::from_angle(degrees.to_radians()));
    vec3(around.y * up.x, up.y, -around.x * up.x)
}

pub(crate) fn sky() -> Model {
    Model::build(|model| {
        dome(model, &BANDS);
        let sun = -SUNLIGHT.normalize();
        model.card(SUN.color(hex(0xfffad8)), sun * RADIUS * 0.86, -sun, Vec2::splat(480.0));
        clouds(model);
    })
}

/// Each band is an elevation in degrees and its colour, from the bottom up.
pub(crate) fn dome(model: &mut Model, bands: &[(f32, Rgb)]) {
    for (band, slice) in bands.windows(2).flat_map(|band| (0..12u8).map(move |slice| (band, slice)))
    {
        model.polygon(
            AIR,
            [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(up, on)| {
                let (elevation, color) = band[up];
                let way = towards(f32::from(slice + on) * 30.0, elevation);
                Vertex { color, ..Vertex::new(way * RADIUS, -way, Vec2::ZERO) }
            }),
        );
    }
}

fn clouds(model: &mut Model) {
    let mut random = Rng::with_seed(8);
    // The low ones are small and hazy, as if further away.
    for (count, elevation, width, color) in [
        (13u8, 9.5, 120.0, WHITE.lerp(HAZE, 0.3)),
        (8, 22.0, 210.0, WHITE),
        (4, 38.0, 240.0, WHITE),
    ] {
        for index in 0..count {
            let bearing =
                (f32::from(index) + between(&mut random, 0.25, 0.75)) * 360.0 / f32::from(count);
            let way = towards(bearing, elevation * between(&mut random, 0.85, 1.15));
            let size = vec2(1.0, 0.46) * width * between(&mut random, 0.8, 1.25);
            model.card(
                CLOUDS.color(color).cell(index.into(), [1, 2]),
                way * RADIUS * 0.85,
                -way,
                size,
            );
        }
    }
}
