//! What lies behind the water: the fog's blue all round, and the light of day overhead.

use glam::{Vec2, Vec3, vec3};

use super::{DEEP, SUNLIGHT};
use crate::kit::{Model, around, point};
use crate::materials::{AIR, SUN};
use crate::palette::{Rgb, hex};

const RADIUS: f32 = 900.0;

pub(super) fn sky() -> Model {
    // Whatever the fog has swallowed is below the second band, so none of it shows as a shape.
    let bands = [
        (-90.0, DEEP),
        (9.0, DEEP),
        (22.0, hex(0x38b8e8)),
        (45.0, hex(0x90ecf8)),
        (90.0, hex(0xe0ffff)),
    ];
    let corner = |(degrees, color): (f32, Rgb), way: Vec2| {
        let rise = Vec2::from_angle(degrees.to_radians());
        let out = vec3(way.x * rise.x, rise.y, way.y * rise.x);
        crate::kit::Vertex { normal: -out, ..point(out * RADIUS, color, Vec2::ZERO) }
    };
    Model::build(|model| {
        for band in bands.windows(2) {
            for (way, next) in around(12).zip(around(12).cycle().skip(1)) {
                model.polygon(
                    AIR,
                    [(0, way), (0, next), (1, next), (1, way)]
                        .map(|(up, way)| corner(band[up], way)),
                );
            }
        }
        let sun: Vec3 = -SUNLIGHT.normalize();
        model.card(SUN, sun * RADIUS * 0.8, -sun, Vec2::splat(620.0));
    })
}
