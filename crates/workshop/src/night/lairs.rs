//! The holes that creatures come out of. All look alike, so that a player learns them once.

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::ground::PAINT_LEVEL;
use super::materials::{GHOSTLY, MIST, NEON, STONE};
use super::shapes::{pool, skin, spoke, storeys};
use crate::kit::{Model, Vertex, at, turned};
use crate::materials::{GLOW, PLASTIC};
use crate::palette::{BARK, WHITE};

const RADIUS: f32 = 1.4;

pub(super) fn build(model: &mut Model) {
    // Each is turned so that its sign stands by the wall.
    for (x, z, facing) in [
        (-27.0, -26.8, 45.0),
        (26.8, -27.0, -75.0),
        (26.6, 26.6, -135.0),
        (-26.6, 26.6, 135.0),
        (3.0, -27.0, 0.0),
    ] {
        model.placed(turned(x, z, facing), lair);
    }
}

fn lair(model: &mut Model) {
    model.state("controller lair".into(), Vec3::ZERO);
    model.state("waypoint".into(), Vec3::ZERO);
    let throat = [(0.0, 0.0), (0.6, 0.08), (1.0, 0.9)];
    skin(model, GLOW, [throat.len(), 10], |ring, segment| {
        let (reach, strength) = throat[ring];
        let way = spoke(segment, 10) * RADIUS * reach;
        let position = vec3(way.x, PAINT_LEVEL, way.y);
        Vertex { color: GHOSTLY * strength, ..Vertex::new(position, Vec3::Y, Vec2::ZERO) }
    });
    for tooth in 0..7u8 {
        let (way, height) = (spoke(tooth, 7), 0.3 + 0.14 * f32::from(tooth % 3));
        let out = vec3(way.x, 0.0, way.y);
        let levels = [
            (out * (RADIUS + 0.2), Vec2::splat(0.55)),
            (out * RADIUS + Vec3::Y * height, Vec2::ZERO),
        ];
        storeys(model, PLASTIC.color(STONE), &levels);
    }
    pool(model, Vec3::Y * (PAINT_LEVEL / 2.0), 3.6, GHOSTLY * 0.7);
    // Vapour, which shows over the roofs of the containers.
    let plume = [(1.0, 0.0, 0.5), (0.7, 1.6, 0.26), (1.1, 6.0, 0.0)];
    skin(model, MIST, [plume.len(), 10], |ring, segment| {
        let ((reach, y, strength), way) = (plume[ring], spoke(segment, 10));
        let (out, uv) = (vec3(way.x, 0.0, way.y), vec2(f32::from(segment) / 5.0, y / 3.0));
        Vertex {
            color: GHOSTLY * strength,
            ..Vertex::new(out * RADIUS * reach + Vec3::Y * y, out, uv)
        }
    });
    model.placed(at(1.2, 0.0, -2.2) * Affine3A::from_rotation_z(-0.14), |model| {
        model.beam(PLASTIC.color(BARK), Vec3::Y * -0.1, Vec3::Y * 1.3, 0.14);
        model.cuboid(PLASTIC.color(BARK), Vec3::Y * 1.7, vec3(1.7, 0.9, 0.1));
        model.card(
            NEON.color(WHITE * 0.7).cell(1, [2, 4]),
            vec3(0.0, 1.7, 0.07),
            Vec3::Z,
            vec2(1.6, 0.8),
        );
    });
}
