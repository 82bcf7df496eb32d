//! The clock tower, whose arch is a lit short cut, and crooked houses that cannot be entered.

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::materials::{CANDLELIGHT, FLAME, IRON, MASONRY, SHINGLES, STONE};
use super::shapes::{arched, bough, plate, spoke, storeys};
use crate::kit::{Model, Surface, at, turned};
use crate::materials::{GLOW, PLANKS, PLASTIC};
use crate::palette::{BARK, CREAM, INK, PURPLE, RED, Rgb, TEAL, hex};

pub(super) const TOWER: Vec3 = vec3(0.0, 0.0, -19.0);
const TRIM: Surface = PLASTIC.color(CREAM);

pub(super) fn build(model: &mut Model) {
    model.placed(Affine3A::from_translation(TOWER), tower);
    for (x, z, facing, size, wall, roof) in [
        (-6.6, -19.5, 0.0, vec3(6.0, 3.6, 6.0), hex(0xe8b8a0), TEAL),
        (6.4, -19.5, 0.0, vec3(5.6, 4.4, 6.0), hex(0xa8d8c0), RED),
        (-22.5, 5.5, 90.0, vec3(7.0, 3.4, 6.0), hex(0xe8d090), PURPLE),
    ] {
        model.placed(turned(x, z, facing), |model| cottage(model, size, wall, roof));
    }
}

/// It faces +Z, with the middle of its sill at `foot`.
fn window(model: &mut Model, foot: Vec3, size: Vec2, glass: Surface) {
    plate(model, GLOW.color(INK), foot + vec3(0.0, -0.1, 0.04), &arched(size + 0.2));
    plate(model, glass, foot + Vec3::Z * 0.06, &arched(size));
    for bar in [size.with_x(0.09), size.with_y(0.09)] {
        model.card(GLOW.color(INK), foot + vec3(0.0, size.y / 2.0, 0.08), Vec3::Z, bar);
    }
}

/// On walls of `size`, with its ridge along Z. It is steep at the top and flares at the eaves.
pub(super) fn roof(model: &mut Model, size: Vec3, rise: f32, color: Rgb, gable: Surface) {
    let (half, end) = (size.x / 2.0, size.z / 2.0 + 0.5);
    let slope = [vec2(half + 0.6, -0.15), vec2(half * 0.5, rise * 0.42), vec2(0.0, rise)]
        .map(|it| it + Vec2::Y * (size.y + 0.1));
    for facing in [0.0, 180.0] {
        model.placed(turned(0.0, 0.0, facing), |model| {
            for (low, high) in [(slope[0], slope[1]), (slope[1], slope[2])] {
                let mut top =
                    [low.extend(end), low.extend(-end), high.extend(-end), high.extend(end)];
                model.flat(SHINGLES.color(color), &top);
                model.solid_face(&top);
                top.reverse();
                model.flat(PLASTIC.color(BARK), &top.map(|it| it - Vec3::Y * 0.2));
                model.mirrored(|model| {
                    let edge = [low, high, high - Vec2::Y * 0.32, low - Vec2::Y * 0.32];
                    plate(model, TRIM, Vec3::Z * end, &edge);
                });
            }
            model.mirrored(|model| {
                let wall = [Vec2::Y * size.y, vec2(half, size.y), slope[1], slope[2]];
                let wall = wall.map(|it| it.extend(size.z / 2.0));
                // The corner where the slope steepens points inwards, so it takes two triangles.
                for part in [[wall[0], wall[1], wall[2]], [wall[0], wall[2], wall[3]]] {
                    model.flat(gable, &part);
                }
            });
            let gable = [vec2(-half, size.y), vec2(half, size.y), slope[2]];
            model.solid_face(&gable.map(|it| it.extend(size.z / 2.0)));
        });
    }
}

fn cottage(model: &mut Model, size: Vec3, wall: Rgb, tiles: Rgb) {
    let plan = vec2(size.x, size.z);
    let level = |y: f32| (Vec3::Y * y, plan);
    storeys(model, MASONRY.color(STONE), &[level(-0.05), level(1.0)]);
    storeys(model, PLANKS.color(wall), &[level(1.0), level(size.y)]);
    model.solid_box(Vec3::Y * size.y / 2.0, size);
    roof(model, size, 3.4, tiles, PLANKS.color(wall * 0.85));
    let stack = [(1.4, 0.8, 0.8), (1.6, 3.2, 0.7), (1.75, 3.6, 1.1), (1.75, 3.6, 0.0)];
    let stack = stack.map(|(x, y, side)| (vec3(x, size.y + y, -1.0), Vec2::splat(side)));
    storeys(model, MASONRY.color(hex(0xd08068)), &stack);

    let (front, unlit) = (size.z / 2.0, GLOW.color(hex(0x303c70)));
    plate(model, TRIM, vec3(-1.2, 0.0, front + 0.03), &arched(vec2(1.7, 2.6)));
    plate(model, PLASTIC.color(tiles), vec3(-1.2, 0.0, front + 0.05), &arched(vec2(1.4, 2.45)));
    window(model, vec3(1.3, 1.3, front), vec2(1.2, 1.4), CANDLELIGHT);
    window(model, vec3(0.0, size.y + 0.4, front), vec2(0.9, 1.2), GLOW.color(FLAME * 0.8));
    for (facing, out) in [(90.0, size.x), (180.0, size.z), (270.0, size.x)] {
        let glass = if facing == 180.0 { CANDLELIGHT } else { unlit };
        model.placed(turned(0.0, 0.0, facing), |model| {
            window(model, vec3(0.4, 1.4, out / 2.0), vec2(1.1, 1.3), glass)
        });
    }
}

fn tower(model: &mut Model) {
    const BASE: Vec3 = vec3(7.2, 4.8, 6.0);
    const PASSAGE: f32 = 1.9;
    let (stone, front) = (MASONRY.color(hex(0xd8c0d0)), BASE.z / 2.0);
    let arch =
        [[PASSAGE, -0.05], [PASSAGE, 2.6], [1.5, 3.5], [0.8, 4.0], [0.0, 4.2]].map(Vec2::from);
    model.mirrored(|model| {
        for pair in arch.windows(2) {
            let (low, high) = (pair[0], pair[1]);
            let lining = [low.extend(-front), low.extend(front), high.extend(front)];
            model.flat(stone, &[&lining[..], &[high.extend(-front)]].concat());
        }
        let side = vec3(BASE.x / 2.0, BASE.y / 2.0, 0.0);
        model.card(stone.repeated(1.7, 1.3), side, Vec3::X, vec2(BASE.z, BASE.y));
    });
    for facing in [0.0, 180.0] {
        model.placed(turned(0.0, 0.0, facing), |model| {
            let width = BASE.x / 2.0 - PASSAGE;
            model.solid_box(vec3(PASSAGE + width / 2.0, BASE.y / 2.0, 0.0), BASE.with_x(width));
            model.mirrored(|model| {
                let corner = vec2(BASE.x / 2.0, BASE.y);
                let edge = [&[corner.with_y(-0.05)], &arch[..], &[corner.with_x(0.0)]].concat();
                for pair in edge.windows(2) {
                    model.flat(stone, &[corner, pair[1], pair[0]].map(|it| it.extend(front)));
                }
            });
        });
    }
    let level = |x: f32, y: f32, side: f32| (vec3(x, y, 0.0), Vec2::splat(side));
    let plan = vec2(BASE.x, BASE.z);
    let ledge = [(Vec3::Y * BASE.y, plan), (Vec3::Y * (BASE.y + 0.3), plan + 0.7)];
    storeys(model, TRIM, &ledge);
    storeys(model, SHINGLES.color(PURPLE), &[ledge[1], level(0.0, 6.1, 4.2)]);
    storeys(model, stone, &[level(0.0, 6.1, 4.2), level(0.25, 10.0, 5.0)]);
    storeys(model, TRIM, &[level(0.25, 10.0, 5.0), level(0.25, 10.25, 6.4)]);
    let hat = [(0.25, 10.25, 6.4), (0.3, 11.2, 3.6), (0.6, 13.0, 1.6), (1.3, 14.2, 0.7)];
    let hat = hat.map(|(x, y, side)| level(x, y, side));
    storeys(model, SHINGLES.color(PURPLE), &[&hat[..], &[level(2.5, 14.5, 0.0)]].concat());
    bough(model, IRON, &[[2.45, 14.5, 0.0, 0.04], [2.45, 13.8, 0.0, 0.04]], 3);
    model.ball(CANDLELIGHT, vec3(2.45, 13.6, 0.0), 0.26, 5);
    model.solid_box(Vec3::Y * 4.6, BASE.with_y(1.2));
    model.solid_box(vec3(0.1, 8.0, 0.0), vec3(4.7, 5.8, 4.7));
    for facing in [0.0, 90.0, 180.0, 270.0] {
        let lean = Affine3A::from_rotation_x(0.1);
        model.placed(
            at(0.13, 8.1, 0.0) * turned(0.0, 0.0, facing) * at(0.0, 0.0, 2.46) * lean,
            clock,
        );
    }
}

/// Always nearly midnight.
fn clock(model: &mut Model) {
    let (ink, disc) =
        (GLOW.color(INK), |radius| Vec::from_iter((0..16).map(|it| spoke(it, 16) * radius)));
    plate(model, ink, Vec3::ZERO, &disc(1.72));
    plate(model, GLOW.color(hex(0xffe8a0)), Vec3::Z * 0.04, &disc(1.55));
    let mut dart = |way: Vec2, [from, to]: [f32; 2], half_width: f32| {
        let outline = [vec2(from, -half_width), vec2(to, 0.0), vec2(from, half_width)];
        plate(model, ink, Vec3::Z * 0.08, &outline.map(|it| way.rotate(it)));
    };
    (0..12).for_each(|hour| dart(spoke(hour, 12), [1.5, 1.1], 0.1));
    dart(spoke(19, 72), [-0.2, 0.9], 0.17);
    dart(spoke(5, 12), [-0.2, 1.3], 0.12);
}
