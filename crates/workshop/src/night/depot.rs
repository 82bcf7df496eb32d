//! A maze of containers, and the pad where a drone is hired.

use glam::{Vec3, vec2, vec3};

use super::ground::PAINT_LEVEL;
use super::materials::{IRON, NEON};
use super::plants::{jack_o_lantern, toadstools};
use super::shapes::pool;
use crate::kit::{Model, at, turned};
use crate::materials::{GLOW, PLASTIC};
use crate::palette::{BLUE, GREEN, INK, ORANGE, PINK, PURPLE, RED, Rgb, TEAL, YELLOW};
use crate::yard::scrap::{containers, wrecks};

pub(super) fn build(model: &mut Model) {
    let stacks: [(f32, f32, f32, &[&[Rgb]]); 7] = [
        (17.0, -6.6, 0.0, &[&[TEAL]]),
        (26.9, -9.9, 0.0, &[&[RED], &[YELLOW]]),
        (15.0, -14.8, 90.0, &[&[ORANGE], &[BLUE]]),
        (23.0, -16.8, 0.0, &[&[GREEN], &[PINK]]),
        (17.2, -23.4, 0.0, &[&[PURPLE]]),
        (26.9, -22.9, 0.0, &[&[BLUE]]),
        (7.9, 23.0, 90.0, &[&[RED]]),
    ];
    for (x, z, facing, rows) in stacks {
        model.placed(turned(x, z, facing), |model| containers(model, rows));
    }
    model.placed(at(16.2, 2.7, -6.6) * turned(0.0, 0.0, 145.0), |model| {
        jack_o_lantern(model, 1.7);
        model.solid_sphere(Vec3::Y, 1.5);
    });
    model.placed(turned(27.4, -4.6, 12.0), |model| wrecks(model, 3, 2));
    for (x, z) in [(28.0, -19.7), (25.0, -19.7), (28.0, -16.6), (22.0, -23.0), (22.0, -8.4)] {
        model.state("waypoint".into(), vec3(x, 0.0, z));
    }
    for (x, z) in [(29.2, -12.0), (19.4, -18.6), (25.8, 7.6), (13.6, -25.2)] {
        toadstools(model, x, z);
    }
    model.placed(turned(-13.2, 3.4, 70.0), drone_pad);
}

/// Its sign faces +Z.
fn drone_pad(model: &mut Model) {
    let paint = GLOW.color(YELLOW * 0.85);
    model.state("controller drone price=3".into(), Vec3::ZERO);
    model.placed(at(0.0, PAINT_LEVEL, 0.0), |model| {
        model.lathe(paint, &[[1.6, 0.0], [1.4, 0.0]], 16);
        model.lathe(PLASTIC.color(INK * 2.0), &[[1.4, 0.0], [0.0, 0.0]], 16);
    });
    for (x, size) in [(-0.45, vec2(0.22, 1.4)), (0.0, vec2(0.68, 0.22)), (0.45, vec2(0.22, 1.4))] {
        model.patch(paint, vec3(x, 2.0 * PAINT_LEVEL, 0.0), size);
    }
    pool(model, Vec3::Y * 0.05, 3.0, YELLOW * 0.2);
    let board = vec3(0.0, 2.7, -2.0);
    model.cuboid(IRON, board, vec3(3.2, 1.7, 0.16));
    for side in [-1.0, 1.0] {
        model.card(
            NEON.cell(0, [2, 4]),
            board + Vec3::Z * side * 0.1,
            Vec3::Z * side,
            vec2(3.0, 1.5),
        );
        model.pillar(IRON, vec3(side * 1.3, 0.0, board.z), vec3(0.16, 1.85, 0.16));
    }
}
