//! What people built: a sunken temple, and the hoops of the race.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use super::floor::ground;
use super::{ARCH, TEMPLE};
use crate::kit::{Model, Surface, Vertex, around, at};
use crate::materials::PLASTIC;
use crate::palette::{CREAM, ORANGE, TEAL, WHITE, YELLOW, hex};

const MARBLE: Surface =
    Surface::textured("reef-marble", "reef-marble").tiled(5.0).color(hex(0xfff0d8));
pub(super) const PODIUM: f32 = 0.7;
pub(super) const HOOP_RADIUS: f32 = 3.2;
/// The race's gates, in order. The first is the arch, and the rest have hoops.
pub(super) const GATES: [Vec2; 7] = [
    ARCH,
    vec2(-2.0, -24.0),
    vec2(-35.0, -22.0),
    vec2(-38.0, 10.0),
    vec2(-19.0, 25.0),
    vec2(21.0, 23.0),
    vec2(30.0, -4.0),
];

pub(super) fn build(model: &mut Model) {
    podium(model);
    for (number, &gate) in GATES.iter().enumerate().skip(1) {
        let way = (gate - GATES[number - 1]).normalize()
            + (GATES[(number + 1) % GATES.len()] - gate).normalize();
        let turn = Quat::from_rotation_arc(Vec3::Y, vec3(way.x, 0.0, way.y).normalize());
        model.placed(Affine3A::from_rotation_translation(turn, ground(gate) + Vec3::Y * 1.9), hoop);
    }
}

/// About Y. It stands sunk in the sand, so that a car can drive through.
fn hoop(model: &mut Model) {
    let section: Vec<_> =
        around(5).cycle().take(6).map(|it| [HOOP_RADIUS + it.x * 0.3, it.y * 0.3]).collect();
    model.banded(
        PLASTIC,
        &section,
        20,
        |_, segment| if segment / 2 % 2 == 0 { ORANGE } else { CREAM },
    );
}

/// With a mosaic of the sun, and a slope that a car can climb.
fn podium(model: &mut Model) {
    let rings = [8.4, 6.8, 4.3, 3.9, 1.4, 0.0];
    let corner = |radius: f32, way: Vec2| {
        let floor = ground(TEMPLE + way * radius);
        // Its rim lies on the sand, since a buried one would be baked dark.
        floor.with_y(if radius == rings[0] { floor.y + 0.03 } else { ground(TEMPLE).y + PODIUM })
    };
    for (ray, (way, next)) in around(16).zip(around(16).cycle().skip(1)).enumerate() {
        let colors = [CREAM * 0.8, CREAM, ORANGE, [TEAL, CREAM][ray % 2], YELLOW];
        for (ring, color) in rings.windows(2).zip(colors) {
            let corners =
                [(0, way), (0, next), (1, next), (1, way)].map(|(at, way)| corner(ring[at], way));
            let vertex = |it: Vec3| Vertex::new(it, Vec3::Y, vec2(it.x, it.z) / 5.0);
            model.polygon(MARBLE.color(color), corners.map(vertex));
        }
    }
}

pub(super) fn colonnade() -> Model {
    Model::build(|model| model.placed(Affine3A::from_translation(ground(TEMPLE)), columns))
}

fn columns(model: &mut Model) {
    let heights = [6.0, 6.0, 6.0, 2.2, 3.8, 1.2, 6.0, 6.0];
    let feet: Vec<_> = around(8).map(|it| it.rotate(Vec2::from_angle(TAU * 0.56)) * 5.4).collect();
    for (at_foot, height) in feet.iter().zip(heights) {
        model.placed(at(at_foot.x, PODIUM, at_foot.y), |model| column(model, height));
    }
    for (from, to) in [(0, 1), (1, 2), (6, 7)] {
        let (middle, way) = (feet[from].midpoint(feet[to]), feet[to] - feet[from]);
        let lift = 6.35 + PODIUM + 0.02 * from as f32;
        model.placed(
            at(middle.x, lift, middle.y) * Affine3A::from_rotation_y(-way.to_angle()),
            |model| {
                model.cuboid(
                    MARBLE.color(TEAL.lerp(WHITE, 0.45)),
                    Vec3::ZERO,
                    vec3(way.length() + 0.9, 0.7, 1.2),
                );
            },
        );
    }
    model.drum(MARBLE, vec3(10.4, 0.4, 3.0), vec3(1.2, 0.1, 1.4), 0.55, 10);
}

/// One of under six metres is broken off.
fn column(model: &mut Model, height: f32) {
    let top: &[[f32; 2]] = if height < 6.0 {
        &[[0.52, height], [0.52, height], [0.0, height + 0.2]]
    } else {
        &[[0.46, 5.4], [0.46, 5.4], [0.8, 5.75], [0.8, 6.0]]
    };
    let profile = [&[[0.8, 0.0], [0.78, 0.3], [0.56, 0.45], [0.56, 0.45]], top].concat();
    model.banded(MARBLE.repeated(1.0, 2.0), &profile, 10, |ring, flute| {
        WHITE * if ring == 3 && flute % 2 == 0 { 0.8 } else { 1.0 }
    });
}
