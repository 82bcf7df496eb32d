//! The pumpkin patch with its scarecrow and windmill, and the open barn.

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::houses::roof;
use super::materials::{CANDLELIGHT, MASONRY, SHINGLES, STONE};
use super::plants::{bare_tree, grinning, jack_o_lantern, toadstools};
use super::shapes::{arched, bough, plate, storeys};
use crate::kit::{Model, Surface, at, turned};
use crate::materials::{PLANKS, PLASTIC};
use crate::palette::{BARK, BLUE, CREAM, PURPLE, RED, WOOD, YELLOW, hex};
use crate::yard::scrap::wrecks;

pub(super) const BARN: Vec3 = vec3(-19.0, 0.0, 19.0);
const TIMBER: Surface = PLASTIC.color(BARK);

pub(super) fn build(model: &mut Model) {
    model.placed(Affine3A::from_translation(BARN), barn);
    model.placed(turned(16.0, 24.0, -150.0), windmill);
    model.placed(turned(21.5, 17.5, 50.0), scarecrow);
    model.placed(turned(-8.6, 21.5, 75.0), |model| wrecks(model, 0, 2));
    for (x, z, facing, radius) in [
        (15.2, 15.0, 45.0, 0.8),
        (27.8, 14.4, 80.0, 0.6),
        (21.4, 28.6, 10.0, 0.7),
        (-14.0, 14.6, -30.0, 0.5),
        (2.9, -15.2, 170.0, 0.5),
        (-18.6, 8.2, -80.0, 0.45),
    ] {
        grinning(model, turned(x, z, facing), radius);
    }
    for (x, z, facing, scale) in
        [(11.4, 11.6, 70.0, 0.95), (-12.0, 28.4, 0.0, 1.1), (28.6, 19.0, 160.0, 1.0)]
    {
        model.placed(turned(x, z, facing), |model| bare_tree(model, scale));
    }
    for (x, z) in [(-28.9, 9.0), (-24.4, 21.0), (10.2, 28.8), (-6.0, 28.9)] {
        toadstools(model, x, z);
    }
}

/// Open at both ends, so a car can drive through.
fn barn(model: &mut Model) {
    const SIZE: Vec3 = vec3(8.0, 3.8, 7.0);
    let boards = PLANKS.color(hex(0xe86858));
    roof(model, SIZE, 3.6, hex(0x9890b0), boards);
    model.card(
        PLANKS.color(WOOD).repeated(2.0, 2.0),
        Vec3::Y * SIZE.y,
        Vec3::NEG_Y,
        vec2(SIZE.x, SIZE.z),
    );
    model.solid_box(Vec3::Y * (SIZE.y + 0.1), SIZE.with_y(0.2));
    for side in [-1.0, 1.0] {
        model.pillar(boards, Vec3::X * side * (SIZE.x / 2.0 - 0.15), SIZE.with_x(0.3));
        model.placed(turned(0.0, 0.0, 90.0 + side * 90.0) * at(0.0, 0.0, SIZE.z / 2.0), |model| {
            plate(model, CANDLELIGHT, vec3(0.0, SIZE.y + 0.7, 0.05), &arched(vec2(1.0, 1.3)));
            model.mirrored(|model| {
                for [from, to] in [
                    [[3.85, 0.0], [3.85, 3.8]],
                    [[3.85, 2.4], [2.4, 3.8]],
                    [[0.0, 3.8], [4.0, 3.8]],
                ] {
                    let [from, to] = [from, to].map(|[x, y]| vec3(x, y, 0.0));
                    model.beam(
                        PLASTIC.color(CREAM),
                        from,
                        to,
                        if from.x == to.x { 0.38 } else { 0.3 },
                    );
                }
            });
        });
    }
}

/// Its sails face +Z.
fn windmill(model: &mut Model) {
    let level = |y: f32, side: f32| (Vec3::Y * y, Vec2::splat(side));
    storeys(model, MASONRY.color(STONE), &[level(-0.05, 4.0), level(2.4, 3.8)]);
    storeys(model, PLANKS.color(CREAM), &[level(2.4, 3.8), level(7.4, 2.6)]);
    let cap = [level(7.4, 2.6), level(7.4, 3.6), level(8.4, 1.8), level(10.4, 0.0)];
    storeys(model, SHINGLES.color(RED), &cap);
    model.solid_box(Vec3::Y * 1.2, vec3(3.9, 2.4, 3.9));
    model.solid_box(Vec3::Y * 5.2, vec3(3.1, 5.6, 3.1));
    plate(model, PLASTIC.color(BLUE), Vec3::Z * 2.02, &arched(vec2(1.3, 2.2)));
    plate(model, CANDLELIGHT, vec3(0.0, 3.4, 1.8), &arched(vec2(0.7, 1.0)));
    model.drum(TIMBER, vec3(0.0, 7.0, 1.8), Vec3::Z * 0.6, 0.35, 6);
    for sail in 0..4u8 {
        let spin = Affine3A::from_rotation_z(f32::to_radians(f32::from(sail) * 90.0 + 32.0));
        model.placed(at(0.0, 7.0, 2.2) * spin, |model| {
            model.beam(TIMBER, Vec3::ZERO, Vec3::Y * 4.6, 0.18);
            model.cuboid(PLANKS.color(CREAM), vec3(0.65, 2.9, 0.0), vec3(1.15, 3.2, 0.06));
        });
    }
}

/// It faces -Z.
fn scarecrow(model: &mut Model) {
    model.pillar(TIMBER, Vec3::ZERO, vec3(0.2, 2.2, 0.2));
    let coat = PLASTIC.color(BLUE);
    model.lathe(coat, &[[0.65, 1.0], [0.4, 1.7], [0.42, 2.2], [0.0, 2.4]], 6);
    model.mirrored(|model| {
        bough(model, coat, &[[0.2, 2.15, 0.0, 0.18], [1.2, 2.05, 0.0, 0.26]], 4);
        bough(model, PLASTIC.color(YELLOW), &[[1.15, 2.05, 0.0, 0.2], [1.7, 1.9, 0.0, 0.0]], 4);
    });
    model.placed(at(0.0, 2.3, 0.0) * Affine3A::from_rotation_z(0.15), |model| {
        jack_o_lantern(model, 0.52);
        let hat = [[0.0, 0.66], [0.85, 0.62], [0.85, 0.62], [0.34, 0.78], [0.0, 1.7]];
        model.lathe(PLASTIC.color(PURPLE), &hat, 7);
    });
}
