//! Where old toys lie, behind a low wall.

use glam::{Affine3A, Vec3, vec2, vec3};

use super::materials::{EPITAPHS, MASONRY, STONE};
use super::plants::{bare_tree, grinning, toadstools};
use super::shapes::arched;
use super::wall::pier;
use crate::kit::{Model, Vertex, turned};
use crate::materials::PLASTIC;

const WALL_HEIGHT: f32 = 1.4;

pub(super) fn build(model: &mut Model) {
    let walls = [
        [vec2(-26.0, -6.5), vec2(-22.4, -6.5)],
        [vec2(-17.4, -6.5), vec2(-13.0, -6.5)],
        [vec2(-13.0, -6.5), vec2(-13.0, -12.5)],
    ];
    for [from, to] in walls {
        let (middle, size) = (from.midpoint(to), (to - from).abs().max(vec2(0.5, 0.5)));
        let size = vec3(size.x, WALL_HEIGHT, size.y);
        model.pillar(MASONRY.color(STONE * 0.85), vec3(middle.x, 0.0, middle.y), size);
    }
    for end in walls.into_iter().flatten().take(4).chain([walls[2][1]]) {
        pier(model, vec3(end.x, 0.0, end.y), vec2(0.8, 1.9));
    }
    let graves = [
        (-25.0, -9.8, 8.0),
        (-24.8, -13.2, -6.0),
        (-28.4, -13.6, 14.0),
        (-17.0, -9.6, -10.0),
        (-15.2, -9.9, 12.0),
        (-17.4, -13.4, 5.0),
        (-13.6, -19.0, 16.0),
        (-13.2, -23.4, -8.0),
        (-17.5, -28.4, 4.0),
        (-20.0, -28.6, -12.0),
        (-14.6, -28.5, 9.0),
    ];
    for (index, (x, z, facing)) in graves.into_iter().enumerate() {
        let tilt = Affine3A::from_rotation_z(f32::to_radians(facing * 0.7));
        model.placed(turned(x, z, facing) * tilt, |model| match index % 5 {
            4 => cross(model),
            epitaph => headstone(model, epitaph),
        });
    }
    for (x, z, facing, scale) in
        [(-14.6, -7.9, 30.0, 1.15), (-28.6, -2.0, 200.0, 1.0), (-10.0, -28.6, 110.0, 1.2)]
    {
        model.placed(turned(x, z, facing), |model| bare_tree(model, scale));
    }
    for (x, z) in [(-28.8, -8.4), (-26.2, -17.5), (-16.6, -22.4), (-13.9, -13.2), (-5.0, -23.4)] {
        toadstools(model, x, z);
    }
    grinning(model, turned(-24.4, -15.4, 200.0), 0.5);
    grinning(model, turned(-12.0, -6.0, 215.0), 0.55);
}

/// It faces +Z.
fn headstone(model: &mut Model, epitaph: usize) {
    const SIZE: Vec3 = vec3(1.1, 1.6, 0.3);
    let (outline, stone) = (arched(SIZE.truncate()), PLASTIC.color(STONE * 0.9));
    let corner = |index: usize, side: f32| {
        outline[index % outline.len()].extend(side * SIZE.z / 2.0) - Vec3::Y * 0.12
    };
    let front = (0..outline.len()).map(|index| {
        let uv = outline[index] / SIZE.truncate() * 0.9 + vec2(0.5, 0.05);
        Vertex::new(corner(index, 1.0), Vec3::Z, uv)
    });
    model.polygon(EPITAPHS.color(STONE).cell(8 + epitaph, [4, 4]), front);
    model.flat(stone, &Vec::from_iter((0..outline.len()).rev().map(|it| corner(it, -1.0))));
    for index in 1..outline.len() {
        let edge = [(0, 1.0), (0, -1.0), (1, -1.0), (1, 1.0)];
        model.flat(stone, &edge.map(|(on, side)| corner(index + on, side)));
    }
    model.solid_box(Vec3::Y * 0.65, SIZE);
}

fn cross(model: &mut Model) {
    let stone = PLASTIC.color(STONE);
    model.pillar(stone, Vec3::Y * -0.1, vec3(0.34, 2.1, 0.3));
    model.cuboid(stone, Vec3::Y * 1.35, vec3(1.2, 0.32, 0.26));
}
