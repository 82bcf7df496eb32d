//! Stars, a sleeping moon, clouds and bats; and over them all, the sunrise.

use fastrand::Rng;
use glam::{Affine3A, Mat3, Vec2, Vec3, vec2};

use super::materials::{CORONA, DUSK, MOON, SUNRISE, SUNRISE_CLOUDS};
use super::shapes::{plate, skin, spoke};
use crate::kit::{Model, Vertex, between};
use crate::materials::{AIR, CLOUDS};
use crate::palette::{CREAM, GLASS, INK, WHITE, hex};
use crate::yard::sky::{RADIUS, dome, towards};

/// Degrees to the right of north.
pub(super) const MOON_BEARING: f32 = -19.0;
pub(super) const SUN_BEARING: f32 = 115.0;
/// Lower than its light comes from, so that a player who looks ahead sees it.
const MOON_ELEVATION: f32 = 12.5;

pub(super) fn sky() -> Model {
    let bands = [
        (-90.0, DUSK),
        (-30.0, DUSK),
        (2.0, hex(0x4a5294)),
        (8.0, hex(0x343a7c)),
        (18.0, hex(0x1c2458)),
        (42.0, hex(0x10163c)),
        (90.0, hex(0x0a0e2a)),
    ];
    Model::build(|model| {
        dome(model, &bands);
        stars(model);
        sunrise(model);
        model.placed(facing(MOON_BEARING, MOON_ELEVATION, 0.88), moon);
        for (index, bearing) in
            [-33.0, 24.0, 70.0, 118.0, 165.0, 215.0, 270.0].into_iter().enumerate()
        {
            let way = towards(bearing, [11.0, 17.0, 12.0][index % 3]);
            let cloud = CLOUDS.color(hex(0x46508c)).cell(index, [1, 2]);
            model.card(cloud, way * RADIUS * 0.8, -way, vec2(230.0, 64.0));
            let cloud = SUNRISE_CLOUDS.color(hex(0xffd8c8)).cell(index, [1, 2]);
            model.card(cloud, way * RADIUS * 0.6, -way, vec2(230.0, 64.0) * 0.75);
        }
        for (right, up, size) in [(4.5, 2.5, 0.9), (7.5, 0.0, 0.6), (-6.5, 3.0, 0.6)] {
            let place = facing(MOON_BEARING + right, MOON_ELEVATION + up, 0.75);
            let tilt = Affine3A::from_rotation_z(right * 0.04);
            model.placed(place * tilt * Affine3A::from_scale(Vec3::splat(size)), bat);
        }
    })
}

/// Gold towards the sun, and rose away from it.
fn sunrise(model: &mut Model) {
    const SLICES: u8 = 16;
    let bands = [
        (-8.0, 0xffc070, 0xd8a0a0),
        (4.0, 0xffe090, 0xffb090),
        (12.0, 0xffb868, 0xf898a0),
        (24.0, 0xe8a8b0, 0xa898d8),
        (45.0, 0x78a0e8, 0x6888e0),
        (90.0, 0x5080e0, 0x5080e0),
    ];
    skin(model, SUNRISE, [bands.len(), SLICES.into()], |band, slice| {
        let (elevation, near, far) = bands[band];
        let turn = spoke(slice, SLICES);
        let way = towards(SUN_BEARING + turn.to_angle().to_degrees(), elevation);
        let color = hex(far).lerp(hex(near), turn.x * 0.5 + 0.5);
        Vertex { color, ..Vertex::new(way * RADIUS * 0.68, -way, Vec2::ZERO) }
    });
}

/// A frame whose +Z is towards the viewer, at a share of the sky's radius.
fn facing(bearing: f32, elevation: f32, share: f32) -> Affine3A {
    let way = towards(bearing, elevation);
    let right = way.cross(Vec3::Y).normalize();
    let axes = Mat3::from_cols(right, right.cross(way), -way);
    Affine3A::from_mat3_translation(axes, way * RADIUS * share)
}

/// None is under two lines of a television, where it would flicker.
fn stars(model: &mut Model) {
    let mut random = Rng::with_seed(71);
    for index in 0..260 {
        let elevation = between(&mut random, 0.12, 0.99).powf(1.3).asin().to_degrees();
        let place = facing(between(&mut random, 0.0, 360.0), elevation, 0.92);
        let color = CREAM.lerp(GLASS, random.f32());
        model.placed(place, |model| {
            let mut diamond = |color, size: Vec2| {
                plate(
                    model,
                    AIR.color(color),
                    Vec3::ZERO,
                    &[0, 1, 2, 3].map(|it| spoke(it, 4) * size),
                )
            };
            if index % 9 == 0 {
                diamond(color, vec2(9.0, 2.6));
                diamond(color, vec2(2.6, 9.0));
            } else {
                diamond(color * between(&mut random, 0.55, 0.95), Vec2::splat(2.6));
            }
        });
    }
}

fn moon(model: &mut Model) {
    const SIZE: f32 = 62.0;
    let rim = (0..32).map(|it| spoke(it, 32));
    model.polygon(
        MOON,
        rim.map(|it| Vertex::new((it * SIZE).extend(0.0), Vec3::Z, it * 0.49 + 0.5)),
    );
    model.card(
        CORONA.color(GLASS.lerp(WHITE, 0.4)),
        Vec3::Z * 4.0,
        Vec3::Z,
        Vec2::splat(6.0 * SIZE),
    );
}

fn bat(model: &mut Model) {
    let half = [
        [[0.0, 2.0], [0.0, -6.0], [3.5, 0.0]],
        [[0.0, 2.0], [3.0, -1.0], [2.5, 6.0]],
        [[1.0, 0.0], [8.0, -3.5], [11.0, 8.0]],
        [[8.0, 0.0], [14.0, -1.5], [11.0, 8.0]],
        [[12.0, 3.0], [22.0, 0.5], [11.0, 8.0]],
    ];
    model.mirrored(|model| {
        for part in half {
            plate(model, AIR.color(INK * 0.4), Vec3::ZERO, &part.map(Vec2::from));
        }
    });
}
