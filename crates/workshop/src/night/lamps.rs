//! The lamps that creatures fear, and strings of bulbs that are only for show.

use glam::{Affine3A, Vec2, Vec3, vec3};

use super::farm::BARN;
use super::houses::TOWER;
use super::materials::{FLAME, HALO, IRON};
use super::shapes::{bough, skin, spoke, storeys};
use crate::junk::BULB;
use crate::kit::{Model, Vertex, turned};
use crate::materials::GLOW;
use crate::palette::{INK, WHITE, bright};

const BULB_HEIGHT: f32 = 4.0;
/// From a post to its bulb.
const ARM: f32 = 1.2;
const TOP: f32 = 5.2;

pub(super) fn build(model: &mut Model) {
    let posts = [
        (-8.6, -6.6, -35.0),
        (10.0, -3.6, 195.0),
        (-22.6, -5.2, -20.0),
        (19.0, -8.6, 75.0),
        (4.8, 25.6, 180.0),
        (16.4, 9.8, 120.0),
    ];
    for (x, z, facing) in posts {
        model.placed(turned(x, z, facing), post);
    }
    for place in [TOWER + Vec3::Y * 3.3, BARN + Vec3::Y * 3.0] {
        lantern(model, place, 14.0);
    }
    let [west, east] = [posts[0], posts[1]].map(|(x, z, _)| vec3(x, TOP - 0.6, z));
    let [left, right] = [-3.8, 3.8].map(|x| TOWER + vec3(x, 5.1, 3.2));
    for ends in [[west, left], [east, right]] {
        string_of_bulbs(model, ends);
    }
}

/// Its lantern hangs towards +X.
fn post(model: &mut Model) {
    let crook = [
        [0.0, 0.0, 0.0, 0.3],
        [0.0, 0.9, 0.0, 0.13],
        [-0.12, TOP - 0.9, 0.0, 0.1],
        [0.15, TOP - 0.15, 0.0, 0.09],
        [0.75, TOP, 0.0, 0.08],
        [ARM, TOP - 0.35, 0.0, 0.06],
    ];
    bough(model, IRON, &crook, 5);
    model.solid_box(Vec3::Y * TOP / 2.0, vec3(0.3, TOP, 0.3));
    lantern(model, vec3(ARM, BULB_HEIGHT, 0.0), 18.0);
}

/// Its light is a spot, since a point's would never end and leave no dark way round.
fn lantern(model: &mut Model, foot: Vec3, range: f32) {
    model.placed(Affine3A::from_translation(foot), |model| {
        let level = |y: f32, side: f32| (Vec3::Y * y, Vec2::splat(side));
        model.card(BULB, Vec3::ZERO, Vec3::NEG_Y, Vec2::splat(0.3));
        storeys(model, BULB, &[level(0.0, 0.3), level(0.5, 0.52)]);
        storeys(model, IRON, &[level(0.5, 0.52), level(0.5, 0.8), level(0.95, 0.0)]);
        model.state(format!("spot cone 32 50 color 255 170 56 range {range}"), Vec3::Y * -0.1);
        // Its light, on the mist.
        let rings = [(0.2, 0.1, 0.16), (0.95, -0.9, 0.05), (2.2, -2.6, 0.0)];
        skin(model, HALO, [rings.len(), 10], |ring, segment| {
            let ((radius, y, strength), way) = (rings[ring], spoke(segment, 10));
            let out = vec3(way.x, 0.0, way.y);
            Vertex {
                color: FLAME * strength,
                ..Vertex::new(out * radius + Vec3::Y * y, out, Vec2::ZERO)
            }
        });
    });
}

fn string_of_bulbs(model: &mut Model, [from, to]: [Vec3; 2]) {
    let count = from.distance(to) as u8;
    let point = |index: u8| {
        let share = f32::from(index) / f32::from(count);
        from.lerp(to, share) - Vec3::Y * 4.0 * share * (1.0 - share)
    };
    let wire = Vec::from_iter((0..=count).map(|it| point(it).extend(0.03).to_array()));
    bough(model, GLOW.color(INK * 0.6), &wire, 3);
    for index in 1..count {
        let glass = GLOW.color(bright(index.into()).lerp(WHITE, 0.35));
        model.placed(Affine3A::from_translation(point(index)), |model| {
            model.lathe(glass, &[[0.0, -0.34], [0.13, -0.2], [0.0, 0.0]], 4)
        });
    }
}
