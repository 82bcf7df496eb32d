//! A galleon that lies heeled over in the sand.

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use super::WRECK;
use super::floor::ground;
use crate::kit::{Model, Surface, Vertex, at, shares};
use crate::materials::{PLANKS, PLASTIC};
use crate::palette::{BARK, CREAM, INK, RED, RUBBER, Rgb, TEAL, WHITE, YELLOW, hex};

const HULL: Rgb = hex(0xb87848);
const DECK: Rgb = hex(0xf0c890);
const BOW: f32 = -10.0;
const STERN: f32 = 8.0;
const DECK_HEIGHT: f32 = 3.6;

pub(super) fn wreck() -> Model {
    Model::build(build)
}

fn build(model: &mut Model) {
    let turn =
        Quat::from_rotation_y(-2.5) * Quat::from_rotation_z(0.2) * Quat::from_rotation_x(0.09);
    model.placed(
        Affine3A::from_rotation_translation(turn, ground(WRECK) - Vec3::Y * 0.9),
        |model| {
            model.mirrored(side);
            cabin(model);
            mast(model, -2.5, 10.5);
            let stump = [
                (vec3(0.0, DECK_HEIGHT, 1.8), 0.3, BARK),
                (vec3(0.0, 5.6, 1.8), 0.28, BARK),
                (vec3(0.2, 6.3, 1.8), 0.0, DECK),
            ];
            model.tube(PLASTIC, &stump, 7);
            model.tube(
                PLASTIC,
                &[
                    (vec3(0.0, 4.9, -7.2), 0.26, BARK),
                    (vec3(0.0, 8.2, -13.2), 0.14, BARK),
                    (vec3(0.0, 8.3, -13.4), 0.0, BARK),
                ],
                6,
            );
        },
    );
}

/// A point of the right side, from bow to stern, and from keel to rail.
fn plank(along: f32, up: f32) -> Vec3 {
    let fullness = (along / 0.42).min(1.0);
    let beam =
        3.2 * (fullness * (2.0 - fullness)).powf(0.75) * (1.0 - 0.5 * (along - 0.55).max(0.0));
    let rail = 4.3 + 5.0 * (along - 0.55).powi(2);
    let rake = (1.0 - fullness) * (1.0 - up).powi(2) * 3.5;
    vec3(beam * (up * 1.9).sin().powf(0.7), rail * up, BOW + (STERN - BOW) * along + rake)
}

fn side(model: &mut Model) {
    let vertex = |along: f32, up: f32| {
        let (on, rise) = (
            plank(along + 0.02, up + 0.02) - plank(along, up + 0.02),
            plank(along, up + 0.02) - plank(along, up),
        );
        Vertex::new(
            plank(along, up),
            rise.cross(on).normalize_or(Vec3::X),
            vec2(up * 1.3, along * 4.0),
        )
    };
    let strakes = [
        (0.0, 0.25, HULL * 0.7),
        (0.25, 0.5, HULL * 0.85),
        (0.5, 0.72, HULL),
        (0.72, 0.9, TEAL),
        (0.9, 1.0, HULL),
    ];
    let frames: Vec<f32> = shares(10).map(|it| it.powf(1.3)).collect();
    for pair in frames.windows(2) {
        let (fore, aft) = (pair[0], pair[1]);
        for (low, high, color) in strakes {
            let corners =
                [vertex(fore, low), vertex(aft, low), vertex(aft, high), vertex(fore, high)];
            model.polygon(PLANKS.color(color), corners);
        }
        let [front, back] = [fore, aft].map(|it| plank(it, 1.0));
        let [front_foot, back_foot] =
            [front, back].map(|it| (it * vec3(0.92, 1.0, 1.0)) - Vec3::Y * 0.75);
        model.flat(PLANKS.color(HULL), &[back_foot, back, front, front_foot]);
        model.flat(
            PLANKS.color(DECK),
            &[back_foot.with_x(0.0), back_foot, front_foot, front_foot.with_x(0.0)],
        );
    }
    let rail: Vec<_> = frames.iter().map(|&it| (plank(it, 1.0), 0.17, YELLOW)).collect();
    model.tube(PLASTIC, &rail, 4);
    let transom = [0.0, 0.25, 0.5, 0.72, 0.9, 1.0].map(|up| plank(1.0, up));
    model.flat(PLANKS.color(HULL), &[&transom[..], &[transom[5].with_x(0.0)]].concat());
    for along in [0.3, 0.45, 0.6, 0.75] {
        let Vertex { position, normal, .. } = vertex(along, 0.8);
        let port = [(-0.1, 0.42, YELLOW), (0.14, 0.4, YELLOW), (0.17, 0.3, INK), (0.2, 0.0, INK)];
        model.tube(
            PLASTIC,
            &port.map(|(out, radius, color)| (position + normal * out, radius, color)),
            8,
        );
    }
}

fn cabin(model: &mut Model) {
    let (centre, size) = (vec3(0.0, 5.2, 5.7), vec3(4.5, 3.2, 4.4));
    model.sides(&[PLANKS.color(RED); 4], centre, size);
    model.cuboid(PLANKS.color(DECK), centre + Vec3::Y * 1.75, vec3(5.1, 0.3, 5.0));
    for way in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        for across in [-1.2, 0.0, 1.2] {
            let pane =
                centre + way * (size / 2.0 + 0.03) + way.cross(Vec3::Y) * across + Vec3::Y * 0.65;
            model.card(PLASTIC.color(YELLOW), pane, way, vec2(0.9, 1.1));
            model.card(PLASTIC.color(INK), pane + way * 0.03, way, vec2(0.66, 0.86));
        }
    }
}

fn mast(model: &mut Model, z: f32, height: f32) {
    const SAIL: Surface = Surface::plain("reef-sail.twosided");
    model.placed(at(0.0, DECK_HEIGHT - 0.2, z), |model| {
        model.tube(
            PLASTIC,
            &[
                (Vec3::ZERO, 0.34, BARK),
                (Vec3::Y * height, 0.18, BARK),
                (Vec3::Y * (height + 0.2), 0.0, BARK),
            ],
            7,
        );
        let nest = height - 2.0;
        model.lathe(
            PLANKS.color(HULL),
            &[
                [0.2, nest - 0.3],
                [0.8, nest],
                [0.95, nest + 0.8],
                [0.95, nest + 0.8],
                [0.0, nest + 0.5],
            ],
            8,
        );
        let yard = nest - 0.9;
        model.drum(
            PLASTIC.color(RUBBER.lerp(BARK, 0.8)),
            vec3(0.0, yard, -0.35),
            Vec3::X * 3.7,
            0.14,
            6,
        );
        // Each cloth has torn at its own length.
        for (cloth, drop) in (0..7u8).zip([3.0, 4.3, 3.6, 4.6, 2.4, 3.3, 1.7]) {
            let corner = |side: f32, down: f32| {
                let x = f32::from(cloth) - 3.5 + side;
                let belly = (down * 0.6).sin() * (1.2 - 0.05 * x * x);
                Vertex::new(vec3(x, yard - down, -0.45 - belly), vec3(0.0, 0.2, -1.0), Vec2::ZERO)
            };
            let sail = SAIL.color(if cloth % 2 == 0 { CREAM } else { RED.lerp(WHITE, 0.1) });
            model.polygon(
                sail,
                [corner(0.0, 0.0), corner(1.0, 0.0), corner(1.0, 1.3), corner(0.0, 1.3)],
            );
            model.polygon(
                sail,
                [corner(0.0, 1.3), corner(1.0, 1.3), corner(1.0, drop * 0.85), corner(0.0, drop)],
            );
        }
    });
}
