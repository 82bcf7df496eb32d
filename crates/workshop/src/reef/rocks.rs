//! Boulders, stacks of ledges for coral to stand on, and the arch.

use std::f32::consts::PI;

use fastrand::Rng;
use glam::{Vec2, Vec3, vec2, vec3};

use super::floor::{BANKS, ground};
use super::{ARCH, garden};
use crate::kit::{Model, Surface, Vertex, around, between, lumps, point, shares};
use crate::palette::{Rgb, hex};

const STONE: Surface = Surface::textured("reef-stone", "reef-stone");
const FOOT: Rgb = hex(0xa894d8);
const FLANK: Rgb = hex(0xf0c4dc);
const CROWNS: [Rgb; 3] = [hex(0xffc4b4), hex(0xc8e89c), hex(0xffe0b0)];
pub(super) const ARCH_SPAN: f32 = 8.0;

/// Each stack's place, radius, height and number of ledges.
pub(super) const STACKS: [(Vec2, f32, f32, u8); 15] = [
    (vec2(-13.5, 9.0), 3.4, 3.6, 2),
    (vec2(-19.0, 14.5), 2.6, 5.6, 3),
    (vec2(14.0, 9.5), 3.0, 2.2, 1),
    (vec2(19.0, 5.0), 3.4, 6.4, 3),
    (vec2(-10.0, -11.0), 3.2, 3.0, 1),
    (vec2(17.0, -12.0), 3.4, 4.6, 2),
    (vec2(-32.0, 30.0), 4.6, 3.0, 1),
    (vec2(-25.0, 37.0), 2.8, 5.4, 2),
    (vec2(22.0, 38.0), 3.8, 4.8, 2),
    (vec2(-6.0, 44.0), 3.2, 3.2, 2),
    (vec2(-21.0, -36.0), 4.4, 5.2, 2),
    (vec2(-12.0, -42.0), 2.6, 8.5, 3),
    (vec2(41.0, -23.0), 4.4, 3.0, 1),
    (vec2(33.0, -33.0), 2.8, 9.0, 3),
    (vec2(-46.0, 10.0), 3.0, 7.5, 3),
];

pub(super) fn build(model: &mut Model) {
    for (index, (place, radius, height, ledges)) in STACKS.into_iter().enumerate() {
        stack(model, ground(place), radius, height, ledges, CROWNS[index % CROWNS.len()]);
    }
    arch(model);
    let mut random = Rng::with_seed(5);
    for (middle, radius, _) in BANKS {
        for way in around(4) {
            let way = way.rotate(Vec2::from_angle(between(&mut random, 0.0, 1.3)));
            let (place, size) = (middle + way * radius * 0.8, between(&mut random, 0.9, 1.9));
            if garden::is_free(place) {
                boulder(model, ground(place), size);
            }
        }
    }
}

/// The picture lies aslant, so that it has no seam and no side is in streaks.
fn stone(position: Vec3, color: Rgb) -> Vertex {
    point(position, color, vec2(position.x + 0.7 * position.y, position.z - 0.7 * position.y) / 6.0)
}

/// Turns a profile of radius, height and colour about `foot`, and dents it.
fn turned(model: &mut Model, foot: Vec3, profile: &[(f32, f32, Rgb)], sides: usize) {
    let ring = |&(radius, height, color): &(f32, f32, Rgb)| {
        let corner = |way: Vec2| {
            let out = vec3(way.x, 0.0, way.y);
            let dent = lumps(foot + out * 1.3 + Vec3::Y * height * 0.35);
            let tilt = Vec3::Y * 0.07 * radius * lumps(foot * 2.0 + out);
            stone(foot + out * radius * (1.0 + 0.2 * dent) + Vec3::Y * height + tilt, color)
        };
        around(sides).map(corner).collect()
    };
    model.skin(STONE, profile.iter().map(ring).collect());
}

fn boulder(model: &mut Model, foot: Vec3, size: f32) {
    let profile =
        [(0.85, -0.5, FOOT), (1.0, 0.25, FLANK), (0.68, 0.75, FLANK), (0.0, 0.92, CROWNS[2])];
    turned(model, foot, &profile.map(|(radius, up, color)| (radius * size, up * size, color)), 8);
}

fn stack(model: &mut Model, foot: Vec3, radius: f32, height: f32, ledges: u8, crown: Rgb) {
    let (mut profile, step) = (vec![(radius * 1.1, -1.8, FOOT)], height / f32::from(ledges));
    for ledge in (0..ledges).map(f32::from) {
        let (wide, low) = (radius * (1.0 - 0.14 * ledge), ledge * step);
        profile.extend([
            (wide * 0.7, low + step * 0.2, FOOT),
            (wide * 1.0, low + step * 0.68, FLANK),
            (wide * 0.94, low + step * 0.94, crown),
        ]);
    }
    profile.extend([(radius * 0.45, height + 0.15, crown), (0.0, height + 0.2, crown)]);
    turned(model, foot, &profile, 12);
}

fn arch(model: &mut Model) {
    let foot = ground(ARCH) - Vec3::Y;
    let ring = |share: f32| {
        let along = Vec2::from_angle(share * PI);
        let girth = 1.6 + 1.5 * (1.0 - along.y).powi(2) + 0.22 * (share * 26.0).sin();
        let centre = foot + vec3(along.x * ARCH_SPAN, along.y.max(0.0).powf(0.8) * 10.5, 0.0);
        let corner = |way: Vec2| {
            let out = (along * way.x).extend(way.y * 1.25);
            let position = centre + out * girth * (1.0 + 0.2 * lumps((centre + out * 2.0) * 0.6));
            let side = FOOT.lerp(FLANK, (along.y + way.x * 0.4 + 0.2).clamp(0.0, 1.0));
            stone(position, side.lerp(CROWNS[0], (out.y * 1.6 - 0.4).clamp(0.0, 1.0)))
        };
        around(10).map(corner).collect()
    };
    model.skin(STONE, shares(20).map(ring).collect());
}
