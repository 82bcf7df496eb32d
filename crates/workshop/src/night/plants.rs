//! Pumpkins, bare trees and toadstools.

use glam::{Affine3A, Vec2, Vec3, vec3};

use super::materials::FLAME;
use super::shapes::{bough, features, pool, skin, spoke};
use crate::kit::{Model, Surface, Vertex, at, turned};
use crate::materials::{GLOW, PLASTIC};
use crate::palette::{CREAM, LEAF, ORANGE, WHITE, hex};

/// Its height over its width.
pub(super) const SQUAT: f32 = 0.8;

/// Centred on the origin.
pub(super) fn pumpkin(model: &mut Model, rind: Surface, radius: f32) {
    // Each is a radius, a height, and a shade.
    let rings = [(0.45, -0.9, 0.5), (0.95, -0.35, 0.9), (0.94, 0.35, 1.0), (0.55, 0.88, 0.75)];
    let rings = [&rings[..], &[(0.0, 0.74, 0.4)]].concat();
    let segments = if radius > 1.0 { 18 } else { 10 };
    skin(model, rind, [rings.len(), segments.into()], |ring, segment| {
        let ((out, up, shade), is_groove) = (rings[ring], segment % 2 == 1);
        let way = spoke(segment, segments) * out * if is_groove { 0.94 } else { 1.0 };
        let position = vec3(way.x, up * SQUAT, way.y);
        let color = WHITE * shade * if is_groove { 0.72 } else { 1.0 };
        Vertex { color, ..Vertex::new(position * radius, position, Vec2::ZERO) }
    });
    let stalk = [[0.0, 0.55, 0.0, 0.17], [0.03, 0.9, 0.0, 0.1], [0.22, 1.08, 0.0, 0.0]];
    bough(model, PLASTIC.color(LEAF), &stalk.map(|it| it.map(|length| length * radius)), 3);
}

/// It stands on the origin, and grins along -Z.
pub(super) fn jack_o_lantern(model: &mut Model, radius: f32) {
    let face: [&[[f32; 2]]; 5] = [
        &[[0.14, 0.12], [0.54, 0.14], [0.38, 0.5]],
        &[[0.0, -0.08], [0.09, -0.08], [0.0, 0.09]],
        &[[0.0, -0.2], [0.0, -0.56], [0.18, -0.44], [0.16, -0.3]],
        &[[0.16, -0.3], [0.18, -0.44], [0.34, -0.5], [0.32, -0.18]],
        &[[0.32, -0.18], [0.34, -0.5], [0.54, -0.32], [0.64, -0.08]],
    ];
    model.placed(at(0.0, radius * SQUAT * 0.88, 0.0), |model| {
        pumpkin(model, GLOW.color(hex(0xd85c14)), radius);
        features(model, GLOW.color(hex(0xfff090)), vec3(1.0, SQUAT, 1.0) * radius, &face);
    });
}

/// A jack-o'-lantern on the ground, with its glow.
pub(super) fn grinning(model: &mut Model, place: Affine3A, radius: f32) {
    model.placed(place, |model| {
        jack_o_lantern(model, radius);
        model.solid_sphere(Vec3::Y * radius * 0.6, radius * 0.9);
        pool(model, vec3(0.0, 0.04, -radius * 0.6), radius * 3.6, FLAME * ORANGE * 0.5);
    });
}

/// It stands on the origin, and is about seven metres high at a `scale` of one.
pub(super) fn bare_tree(model: &mut Model, scale: f32) {
    let trunk = [
        [0.0, -0.1, 0.0, 0.75],
        [0.05, 0.7, 0.0, 0.42],
        [0.3, 2.4, 0.1, 0.33],
        [-0.2, 4.0, 0.0, 0.27],
        [0.3, 5.6, -0.1, 0.16],
        [1.1, 6.6, 0.0, 0.08],
        [0.8, 7.5, 0.0, 0.0],
    ];
    let limb =
        [[0.0, 0.0, 0.0, 0.22], [1.4, 0.4, 0.2, 0.15], [2.4, 1.5, 0.0, 0.09], [2.0, 2.4, 0.1, 0.0]];
    let twig = [[1.4, 0.4, 0.2, 0.1], [2.5, 0.2, 0.7, 0.07], [3.1, 0.7, 0.8, 0.0]];
    let bark = PLASTIC.color(hex(0x8c6c80));
    model.solid_box(vec3(0.1, 2.0, 0.0) * scale, vec3(0.75, 4.0, 0.75) * scale);
    model.placed(Affine3A::from_scale(Vec3::splat(scale)), |model| {
        bough(model, bark, &trunk, 5);
        for (x, y, facing, size) in
            [(0.15, 2.9, 10.0, 1.0), (-0.1, 3.7, 150.0, 1.1), (0.0, 4.6, 255.0, 0.8)]
        {
            let place = at(x, y, 0.0) * turned(0.0, 0.0, facing);
            model.placed(place * Affine3A::from_scale(Vec3::splat(size)), |model| {
                bough(model, bark, &limb, 3);
                bough(model, bark, &twig, 3);
            });
        }
    });
}

/// A glowing clump, which marks a dark way without making it safe.
pub(super) fn toadstools(model: &mut Model, x: f32, z: f32) {
    let color = hex(0x48e8d8);
    pool(model, vec3(x, 0.04, z), 1.7, color * 0.26);
    model.placed(turned(x, z, x * 40.0), |model| {
        for (x, z, size) in [(0.0, 0.0, 0.5), (0.42, 0.15, 0.32), (-0.15, 0.4, 0.24)] {
            model.placed(at(x, 0.0, z) * Affine3A::from_scale(Vec3::splat(size)), |model| {
                model.lathe(GLOW.color(color * CREAM * 0.5), &[[0.2, 0.0], [0.0, 1.0]], 3);
                let cap = [[0.6, 0.62], [0.4, 0.95], [0.0, 1.08]];
                model.banded(GLOW.color(color), &cap, 5, |ring, _| WHITE * [0.75, 1.0][ring]);
            });
        }
    });
}
