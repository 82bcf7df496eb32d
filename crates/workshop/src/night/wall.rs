//! The wall around the compound, and its gate.

use glam::{Vec2, Vec3, vec2, vec3};

use super::HALF;
use super::materials::{IRON, MASONRY, NEON, STONE};
use super::plants::jack_o_lantern;
use super::shapes::{bough, storeys};
use crate::kit::{Model, at, turned};
use crate::materials::PLASTIC;
use crate::palette::hex;

const HEIGHT: f32 = 3.4;
const THICKNESS: f32 = 0.5;
const BAYS: u8 = 7;
const BAY: f32 = 2.0 * HALF / BAYS as f32;

pub(super) fn build(model: &mut Model) {
    for facing in [0.0, 90.0, 180.0, 270.0] {
        model.placed(turned(0.0, 0.0, facing) * at(0.0, 0.0, -HALF), |model| {
            // Far higher than it looks, so that nothing gets out.
            model.solid_box(vec3(0.0, 45.0, -5.0), vec3(HALF * 2.0 + 20.0, 100.0, 10.0));
            for index in 0..BAYS {
                let left = f32::from(index) * BAY - HALF;
                pier(model, vec3(left, 0.0, -0.35), vec2(1.1, HEIGHT + 0.7));
                let is_gate = facing == 180.0 && index == BAYS / 2;
                model.placed(at(left + BAY / 2.0, 0.0, 0.0), if is_gate { gate } else { bay });
            }
        });
    }
}

/// `size` is its width and height, without its pointed cap.
pub(super) fn pier(model: &mut Model, foot: Vec3, size: Vec2) {
    let level = |y: f32, width: f32| (foot + Vec3::Y * y, Vec2::splat(width * size.x));
    storeys(model, MASONRY.color(STONE), &[level(-0.05, 1.0), level(size.y, 1.0)]);
    let cap = [level(size.y, 1.0), level(size.y + 0.15, 1.35), level(size.y + size.x * 0.8, 0.0)];
    storeys(model, PLASTIC.color(STONE), &cap);
}

/// Its top sags between the piers.
fn bay(model: &mut Model) {
    let top = [(-0.5, 0.0), (-0.25, -0.5), (0.25, -0.5), (0.5, 0.0)];
    for pair in top.map(|(along, sag)| vec3(along * BAY, HEIGHT + sag, 0.0)).windows(2) {
        let (left, right, back) = (pair[0], pair[1], Vec3::NEG_Z * THICKNESS);
        let face = [left.with_y(-0.05), right.with_y(-0.05), right, left];
        model.flat(MASONRY.color(hex(0xb890b0)), &face);
        model.flat(PLASTIC.color(STONE), &[left, right, right + back, left + back]);
    }
}

/// Shut for the night.
fn gate(model: &mut Model) {
    let reach = BAY / 2.0 - 0.5;
    model.mirrored(|model| {
        for bar in (0..7u8).map(|it| (f32::from(it) + 0.3) / 7.0) {
            let (x, top) = (bar * reach, 4.2 - 1.4 * bar * bar);
            let path = [[x, 0.0, -0.1, 0.07], [x, top, -0.1, 0.07], [x, top + 0.5, -0.1, 0.0]];
            bough(model, IRON, &path, 3);
        }
        model.beam(IRON, vec3(BAY / 2.0, 4.3, -0.3), vec3(2.6, 5.8, -0.3), 0.2);
        model.placed(at(BAY / 2.0, 4.55, -0.35) * turned(0.0, 0.0, 180.0), |model| {
            jack_o_lantern(model, 0.65)
        });
    });
    for y in [0.5, 2.5] {
        model.beam(IRON, vec3(-reach, y, -0.1), vec3(reach, y, -0.1), 0.16);
    }
    model.cuboid(IRON, vec3(0.0, 5.8, -0.3), vec3(5.8, 1.6, 0.2));
    model.card(NEON.cell(3, [1, 4]), vec3(0.0, 5.8, -0.18), Vec3::Z, vec2(5.6, 1.4));
}
