//! What any night needs: lights, loot and keys. They are in every map's memory, so they have
//! few triangles and no textures. Loot is unlit, to be seen in the dark.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::Piece;
use super::shapes::spoke;
use crate::junk::BULB;
use crate::kit::gltf::{self, Bone, Cycle, Posture};
use crate::kit::{Model, at};
use crate::materials::{GLOW, PAINTED_GLOW};
use crate::palette::{CREAM, GLASS, INK, RED, STEEL, WHITE, YELLOW, hex};

pub(super) const DRONE_SETTINGS: &str =
    "solid box\nspot at 0 -0.2 0 direction 0 -1 0 cone 35 55 color 255 235 190 range 10";

pub(super) const STILL: [Piece; 5] = [
    (
        "torch",
        torch,
        "solid box\nspot at 0 0 -0.17 direction 0 0 -1 cone 14 26 color 255 220 150 range 18",
    ),
    ("flare", flare, "solid box\nlamp at 0 0.15 -0.25 color 255 70 40 range 10"),
    ("flares", flares, "solid box"),
    ("battery", battery, "solid box"),
    ("key", key, "solid box"),
];

/// Turns what is built up Y to point along -Z.
fn forwards() -> Affine3A {
    Affine3A::from_rotation_x(-FRAC_PI_2)
}

/// Turns what is built up Y to lie along X.
fn sideways() -> Affine3A {
    Affine3A::from_rotation_z(-FRAC_PI_2)
}

/// Unlit things get their form from stripes of shade.
fn facet(segment: usize) -> f32 {
    [0.9, 0.7, 0.7, 0.9, 1.0, 1.0][segment % 6]
}

fn torch(model: &mut Model) {
    let case = [[0.0, -0.18], [0.075, -0.16], [0.075, 0.0], [0.135, 0.08], [0.135, 0.15]];
    let color = |ring: usize| [YELLOW * 0.6, YELLOW * 0.75, YELLOW, CREAM][ring];
    model.placed(forwards(), |model| {
        model.banded(GLOW, &case, 6, |ring, segment| color(ring) * facet(segment));
        model.lathe(BULB, &[[0.135, 0.15], [0.0, 0.17]], 6);
    });
}

fn flare(model: &mut Model) {
    let stick = [[0.0, -0.21], [0.04, -0.2], [0.04, 0.12], [0.09, 0.2], [0.0, 0.38]];
    model.placed(forwards(), |model| {
        model.banded(GLOW, &stick, 5, |ring, _| [RED, RED, hex(0xfff8d0), hex(0xffa070)][ring])
    });
}

/// Three, tied together.
fn flares(model: &mut Model) {
    let stick =
        [[0.0, -0.22], [0.06, -0.21], [0.06, -0.05], [0.06, 0.05], [0.06, 0.18], [0.0, 0.26]];
    for way in [0, 1, 2].map(|it| spoke(it, 3) * 0.068) {
        model.placed(at(0.0, way.x, way.y) * sideways(), |model| {
            let color = |ring: usize| [RED, RED, CREAM, RED, YELLOW][ring];
            model.banded(GLOW, &stick, 4, |ring, segment| color(ring) * facet(segment))
        });
    }
}

/// On its side, so that they stack.
fn battery(model: &mut Model) {
    let cell = [
        [0.0, -0.2],
        [0.125, -0.2],
        [0.125, 0.05],
        [0.125, 0.17],
        [0.05, 0.17],
        [0.05, 0.22],
        [0.0, 0.22],
    ];
    let colors = [STEEL, hex(0x58f068), CREAM, STEEL, YELLOW, YELLOW];
    model.placed(sideways(), |model| {
        model.banded(GLOW, &cell, 6, |ring, segment| colors[ring] * facet(segment))
    });
}

/// Upright, with its ring on top.
fn key(model: &mut Model) {
    let ring = [[0.08, 0.0], [0.12, -0.04], [0.17, 0.0], [0.12, 0.04], [0.08, 0.0]];
    model.placed(at(0.0, 0.14, 0.0) * forwards(), |model| {
        model.banded(PAINTED_GLOW, &ring, 6, |ring, _| WHITE * [0.7, 1.0, 1.0, 0.7][ring])
    });
    let sides = [0.7, 1.0, 0.7, 1.0, 0.85, 0.6].map(|it| PAINTED_GLOW.color(WHITE * it));
    model.sides(&sides, Vec3::Y * -0.14, vec3(0.07, 0.32, 0.06));
    for y in [-0.26, -0.15] {
        model.sides(&sides, vec3(0.09, y, 0.0), vec3(0.11, 0.065, 0.05));
    }
}

/// A lamp under a propeller, with a face.
pub(super) fn drone() -> Vec<u8> {
    let shell = [[0.2, -0.1], [0.25, -0.05], [0.2, 0.09], [0.03, 0.16], [0.02, 0.26]];
    let model = Model::build(|model| {
        model.banded(GLOW, &shell, 8, |ring, _| YELLOW * [0.95, 0.7, 0.5, 0.3][ring]);
        model.lathe(BULB, &[[0.0, -0.2], [0.14, -0.17], [0.2, -0.1]], 8);
        model.card(GLOW.color(INK), vec3(0.0, 0.02, -0.25), Vec3::NEG_Z, vec2(0.24, 0.11));
        model.mirrored(|model| {
            model.card(GLOW.color(GLASS), vec3(0.06, 0.02, -0.256), Vec3::NEG_Z, Vec2::splat(0.06))
        });
        model.bind(|_| [0; 2]);
        model.cuboid(GLOW.color(STEEL * 0.7), Vec3::Y * 0.26, vec3(0.7, 0.02, 0.08));
        model.bind(|_| [1; 2]);
    });
    let bones = [("body", None), ("rotor", Some(0))];
    let bones = bones.map(|(name, parent)| Bone { name, parent, pivot: Vec3::ZERO });
    gltf::glb(&model, &bones, &[Cycle { name: "idle", seconds: 1.0, posture: whirr }])
}

fn whirr(angle: f32) -> Posture {
    (vec![Vec3::Z * 3.0 * angle.sin(), Vec3::Y * 4.0 * angle.to_degrees()], Vec3::ZERO)
}
