//! What makes it a scrapyard: containers, wrecks, tyres, old toys and the crane.

use glam::{Affine3A, Vec3, vec3};

use crate::kit::{Model, at, turned};
use crate::materials::{CONTAINER, HAZARD, LETTERS, PLASTIC, TREAD};
use crate::palette::{
    BLUE, CREAM, GLASS, GREEN, ORANGE, PINK, PURPLE, RED, RUBBER, Rgb, STEEL, TEAL, WHITE, YELLOW,
    bright,
};
use crate::toys::lettered;

const CONTAINER_SIZE: Vec3 = vec3(6.0, 2.7, 2.6);

pub(super) fn build(model: &mut Model) {
    model.placed(turned(-23.4, -9.0, 8.0), |model| {
        containers(model, &[&[BLUE, GREEN], &[RED, YELLOW], &[TEAL]])
    });
    model.placed(turned(-21.0, -23.5, -12.0), |model| containers(model, &[&[ORANGE], &[PURPLE]]));
    model.placed(turned(23.5, -7.0, -48.0), |model| containers(model, &[&[YELLOW, RED], &[BLUE]]));
    model.placed(turned(-40.0, 40.0, -45.0), |model| containers(model, &[&[TEAL], &[PINK]]));
    model.placed(turned(22.5, -24.5, 0.0), crane);

    for (index, (x, z, facing)) in
        [(25.5, 3.0, 30.0), (-40.0, -40.0, -50.0), (25.0, 21.0, 10.0)].into_iter().enumerate()
    {
        model.placed(turned(x, z, facing), |model| {
            wrecks(model, index * 3, if index == 0 { 3 } else { 2 })
        });
    }
    for (index, (x, z, facing)) in [(-25.5, 22.0, 70.0), (40.5, 40.5, 40.0)].into_iter().enumerate()
    {
        model.placed(turned(x, z, facing), |model| blocks(model, index * 2, 2.4));
    }
    let stacks = [(-16.4, -3.5, 3), (8.0, -12.4, 2), (18.0, -5.5, 2), (-26.5, 13.0, 3)];
    for (index, (x, z, count)) in stacks.into_iter().enumerate() {
        model.placed(at(x, 0.0, z), |model| tyres(model, index, count));
    }
}

fn container(model: &mut Model, color: Rgb, livery: usize) {
    let sheet = CONTAINER.color(color.lerp(WHITE, 0.1) * 1.1);
    let (side, plain, doors) =
        (sheet.cell(livery % 3, [1, 4]), sheet.cell(2, [1, 4]), sheet.cell(6, [2, 4]));
    model.sides(&[doors, side, doors, side, plain, plain], Vec3::ZERO, CONTAINER_SIZE);
    model.solid_box(Vec3::ZERO, CONTAINER_SIZE);
}

/// A stack, given as rows from the ground up.
pub(crate) fn containers(model: &mut Model, rows: &[&[Rgb]]) {
    for (level, row) in (0u8..).zip(rows) {
        for (index, &color) in (0u8..).zip(*row) {
            let x = (f32::from(index) - (row.len() - 1) as f32 / 2.0) * (CONTAINER_SIZE.x + 0.3);
            let askew = [0.0, 5.0, -7.0][usize::from(level) % 3];
            let place =
                at(0.0, (f32::from(level) + 0.5) * CONTAINER_SIZE.y, 0.0) * turned(x, 0.0, askew);
            model.placed(place, |model| container(model, color, usize::from(level * 2 + index)));
        }
    }
}

/// A flattened car, standing on the origin.
fn wreck(model: &mut Model, color: Rgb) {
    let paint = PLASTIC.color(color);
    model.rounded(paint, vec3(0.0, 0.4, 0.0), vec3(2.0, 0.7, 4.0), 0.16);
    let glass = PLASTIC.color(GLASS * 0.8);
    model.sides(&[glass, glass, glass, glass, paint], vec3(0.0, 0.92, 0.3), vec3(1.6, 0.36, 1.9));
    model.solid_box(vec3(0.0, 0.375, 0.0), vec3(2.0, 0.75, 4.0));
    model.solid_box(vec3(0.0, 0.92, 0.3), vec3(1.6, 0.36, 1.9));
    for z in [-1.25, 1.25] {
        model.drum(PLASTIC.color(RUBBER), vec3(0.0, 0.34, z), Vec3::X * 1.08, 0.38, 8);
    }
    for x in [-0.6, 0.6] {
        model.card(PLASTIC.color(CREAM), vec3(x, 0.42, -2.01), Vec3::NEG_Z, glam::vec2(0.36, 0.26));
    }
}

pub(crate) fn wrecks(model: &mut Model, first_color: usize, count: u8) {
    for level in 0..count {
        let facing = [0.0, 196.0, -14.0, 170.0][usize::from(level) % 4];
        let place = at(0.0, f32::from(level) * 1.12, 0.0) * turned(0.0, 0.0, facing + 90.0);
        model.placed(place, |model| wreck(model, bright(first_color + usize::from(level))));
    }
}

/// Three alphabet blocks, one on the other two.
pub(super) fn blocks(model: &mut Model, first_color: usize, side: f32) {
    for (index, (x, y, facing)) in
        [(-0.58, 0.5, 8.0), (0.58, 0.5, -6.0), (0.0, 1.5, 16.0)].into_iter().enumerate()
    {
        model.placed(at(0.0, y * side, 0.0) * turned(x * side, 0.0, facing), |model| {
            let sides = lettered(LETTERS.color(bright(first_color + index) * 1.1), index);
            model.moulded(sides, Vec3::splat(side), side * 0.04, |point| point);
            model.solid_box(Vec3::ZERO, Vec3::splat(side));
        });
    }
}

fn tyres(model: &mut Model, first_color: usize, count: u8) {
    const RADIUS: f32 = 0.95;
    const HEIGHT: f32 = 0.62;
    for level in 0..count {
        let color = if level % 2 == 0 { RUBBER * 1.5 } else { bright(first_color) };
        let place = at(0.06 * f32::from(level % 2), (f32::from(level) + 0.5) * HEIGHT - 0.03, 0.0);
        let shape = [[0.8, -0.5], [1.0, -0.2], [1.0, 0.2], [0.8, 0.5], [0.5, 0.4]];
        let profile = shape.map(|[out, up]| [out * RADIUS, up * HEIGHT]);
        // Only the top one shows its wall.
        let shown = if level + 1 == count { &profile[..] } else { &profile[..4] };
        model.placed(place, |model| model.lathe(TREAD.color(color).repeated(12.0, 1.0), shown, 8));
    }
    let height = f32::from(count) * HEIGHT - 0.03;
    model.patch(
        PLASTIC.color(RUBBER * 0.4),
        Vec3::Y * (height - 0.08),
        glam::Vec2::splat(RADIUS * 1.15),
    );
    model.solid_box(Vec3::Y * height / 2.0, vec3(RADIUS * 1.6, height, RADIUS * 1.6));
}

/// A square lattice from the origin up Y.
fn truss(model: &mut Model, width: f32, bays: u8, bay: f32) {
    let (steel, half, length) = (PLASTIC.color(YELLOW), width / 2.0, f32::from(bays) * bay);
    for side in [0.0, 90.0, 180.0, 270.0] {
        model.placed(turned(0.0, 0.0, side), |model| {
            model.beam(steel, vec3(half, 0.0, half), vec3(half, length, half), 0.32);
            for level in 0..bays {
                let (x, y) = (if level % 2 == 0 { half } else { -half }, f32::from(level) * bay);
                model.beam(steel, vec3(x, y, half), vec3(-x, y + bay, half), 0.2);
            }
        });
    }
    model.solid_box(Vec3::Y * length / 2.0, vec3(width + 0.3, length, width + 0.3));
}

fn crane(model: &mut Model) {
    const TOP: f32 = 16.2;
    const HOOK: Vec3 = vec3(-12.0, -5.0, 0.0);
    let (cable, red) = (PLASTIC.color(RUBBER), PLASTIC.color(RED));
    model.pillar(HAZARD.tiled(2.0), Vec3::ZERO, vec3(3.6, 1.2, 3.6));
    model.placed(at(0.0, 1.2, 0.0), |model| truss(model, 1.9, 6, 2.5));
    model.placed(at(0.0, TOP, 0.0) * turned(0.0, 0.0, 52.0), |model| {
        model.rounded(red, vec3(0.0, 0.9, 0.0), vec3(3.2, 2.6, 2.8), 0.3);
        model.cuboid(PLASTIC.color(GLASS), vec3(-0.45, 1.1, 0.0), vec3(1.6, 1.1, 2.86));
        let jib = at(6.0, 2.8, 0.0) * Affine3A::from_rotation_z(90f32.to_radians());
        model.placed(jib, |model| truss(model, 1.1, 9, 2.3));
        model.rounded(PLASTIC.color(BLUE), vec3(5.2, 2.2, 0.0), vec3(2.2, 2.4, 2.0), 0.2);
        let peak = vec3(0.0, 6.6, 0.0);
        model.beam(red, vec3(0.0, 2.0, 0.0), peak, 0.5);
        for x in [-11.0, 5.4] {
            model.beam(cable, peak, vec3(x, 3.3, 0.0), 0.14);
        }
        model.beam(cable, HOOK.with_y(2.3), HOOK, 0.16);
        model.drum(red, HOOK, Vec3::Y * 0.3, 1.3, 10);
        model.drum(PLASTIC.color(STEEL), HOOK - Vec3::Y * 0.4, Vec3::Y * 0.12, 1.1, 10);
        let dangling =
            Affine3A::from_translation(HOOK - Vec3::Y * 1.6) * Affine3A::from_rotation_z(0.12);
        model.placed(dangling * turned(0.0, 0.0, 50.0), |model| wreck(model, PINK));
    });
}
