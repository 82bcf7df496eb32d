//! Grass, with sand, asphalt and markings in thin layers on it. One box is under them all.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use super::{HALF, SPAWN_SPACING, SPAWN_Z};
use crate::kit::{Model, Surface, Vertex, at, turned};
use crate::materials::{ASPHALT, CHEQUER, DIRT, GRASS, PLASTIC, TRACK};
use crate::palette::{BLUE, CREAM, GREEN, ORANGE, PINK, Rgb, TEAL, WHITE, YELLOW, hex};

pub(super) const GRASS_LEVEL: f32 = -0.045;
const DIRT_LEVEL: f32 = -0.03;
pub(super) const LOT_LEVEL: f32 = -0.015;
const ROAD_LEVEL: f32 = 0.0;
const PAINT_LEVEL: f32 = 0.01;

/// From the middle of the yard to the middle of the road's straights.
pub(super) const ROAD: f32 = 35.0;
pub(super) const ROAD_WIDTH: f32 = 9.0;
const BEND_RADIUS: f32 = 15.0;
const LOT: [Vec2; 2] = [vec2(-20.5, 12.0), vec2(20.5, 31.0)];
const SAND_CENTRE: Vec2 = vec2(0.0, -7.0);
const CELL: f32 = 5.0;

pub(super) fn build(model: &mut Model) {
    model.solid_box(vec3(0.0, -5.0, 5.0), vec3(HALF * 2.0 + 20.0, 10.0, HALF * 2.0 + 10.0));
    lawn(model);
    sand(model);
    road(model);
    lot(model);
    skittle_lane(model);
}

/// A point of level ground, with a texture that repeats every six metres.
pub(super) fn ground(place: Vec2, level: f32, color: Rgb) -> Vertex {
    Vertex { color, ..Vertex::new(vec3(place.x, level, place.y), Vec3::Y, place / 6.0) }
}

/// Calls `cell` with the corners of each square of a grid, about `CELL` wide, between two corners.
pub(super) fn grid([min, max]: [Vec2; 2], cell: impl FnMut([Vec2; 4])) {
    cells([min, max], ((max - min) / CELL).ceil(), cell);
}

/// The lawn's colour in the cell with this corner, since it is mown in stripes.
pub(super) fn mown(corner: Vec2) -> Rgb {
    if (corner.x / CELL).round() % 2.0 == 0.0 { WHITE } else { hex(0xe6f2ec) }
}

pub(crate) fn cells([min, max]: [Vec2; 2], counts: Vec2, mut cell: impl FnMut([Vec2; 4])) {
    for (x, z) in (0..counts.x as u8).flat_map(|x| (0..counts.y as u8).map(move |z| (x, z))) {
        let corners = [(x, z), (x + 1, z), (x + 1, z + 1), (x, z + 1)];
        cell(corners.map(|(x, z)| min + (max - min) * vec2(x.into(), z.into()) / counts));
    }
}

fn lawn(model: &mut Model) {
    let in_sand = |place: &Vec2| {
        (*place - SAND_CENTRE).length() < shore((*place - SAND_CENTRE).to_angle()) - 0.5
    };
    let in_lot = |place: &Vec2| place.cmpge(LOT[0]).all() && place.cmple(LOT[1]).all();
    grid([Vec2::splat(-HALF), Vec2::splat(HALF)], |corners| {
        if !corners.iter().all(in_sand) && !corners.iter().all(in_lot) {
            model.polygon(GRASS, corners.map(|place| ground(place, GRASS_LEVEL, mown(corners[0]))));
        }
    });
}

/// How far the sand reaches from its centre, in each direction.
fn shore(angle: f32) -> f32 {
    18.2 + 1.8 * (2.0 * angle).cos()
        + 1.1 * (3.0 * angle + 1.0).sin()
        + 0.7 * (7.0 * angle + 2.4).sin()
}

fn sand(model: &mut Model) {
    const SPOKES: u8 = 64;
    let spoke = |index: u8| {
        let angle = f32::from(index % SPOKES) / f32::from(SPOKES) * TAU;
        Vec2::from_angle(angle) * shore(angle)
    };
    let point =
        |index, reach: f32, color| ground(SAND_CENTRE + spoke(index) * reach, DIRT_LEVEL, color);
    for index in 0..SPOKES {
        let (edge, damp) = (hex(0xc8b098), hex(0xf0e4d8));
        model.polygon(
            DIRT,
            [
                point(index, 0.975, damp),
                point(index, 1.0, edge),
                point(index + 1, 1.0, edge),
                point(index + 1, 0.975, damp),
            ],
        );
    }
    // Inwards, each ring has half the points of the last, which keeps the triangles well shaped.
    for (step, outer, inner) in [(1, 0.975, 0.8), (2, 0.8, 0.55), (4, 0.55, 0.28), (8, 0.28, 0.0)] {
        let rim = if step == 1 { hex(0xf0e4d8) } else { WHITE };
        for index in (0..SPOKES).step_by(usize::from(step) * 2) {
            let [a, b, c] = [0, 1, 2].map(|on| point(index + on * step, outer, rim));
            let [d, e] = [0, 2].map(|on| point(index + on * step, inner, WHITE));
            for triangle in [[a, b, d], [b, c, e], [b, e, d]] {
                model.polygon(DIRT, triangle);
            }
        }
    }
}

fn road(model: &mut Model) {
    const BEND_STEPS: u8 = 8;
    const STRAIGHT_STEPS: u8 = 8;
    let straight = ROAD - BEND_RADIUS;
    // A quarter of the lap, as the road's middle, the way outwards, and repeats of the texture.
    let along = (0..STRAIGHT_STEPS).map(|step| {
        let share = f32::from(step) / f32::from(STRAIGHT_STEPS);
        (vec2(ROAD, straight * (2.0 * share - 1.0)), Vec2::X, share * 5.0)
    });
    let around = (0..=BEND_STEPS).map(|step| {
        let share = f32::from(step) / f32::from(BEND_STEPS);
        let outwards = Vec2::from_angle(share * FRAC_PI_2);
        (straight + outwards * BEND_RADIUS, outwards, 5.0 + share * 3.0)
    });
    let stations: Vec<_> = along.chain(around).collect();
    for quarter in [0.0, 90.0, 180.0, 270.0] {
        model.placed(turned(0.0, 0.0, quarter), |model| {
            for (pair, lane) in stations.windows(2).flat_map(|pair| [(pair, 0.0), (pair, 0.5)]) {
                model.polygon(
                    TRACK,
                    [(0, 0.0), (0, 0.5), (1, 0.5), (1, 0.0)].map(|(end, side)| {
                        let (middle, outwards, v) = pair[end];
                        let place = middle + outwards * (lane + side - 0.5) * ROAD_WIDTH;
                        Vertex { uv: vec2(lane + side, v), ..ground(place, ROAD_LEVEL, WHITE) }
                    }),
                );
            }
        });
    }
    model.patch(CHEQUER, vec3(0.0, PAINT_LEVEL, ROAD), vec2(2.25, ROAD_WIDTH - 1.5));
}

fn paint(color: Rgb) -> Surface {
    PLASTIC.color(color * 0.86)
}

fn lot(model: &mut Model) {
    grid(LOT, |corners| {
        model.polygon(ASPHALT, corners.map(|place| ground(place, LOT_LEVEL, WHITE)))
    });
    for line in 0..=8u8 {
        let x = (f32::from(line) - 4.0) * SPAWN_SPACING;
        model.patch(paint(CREAM), vec3(x, ROAD_LEVEL, SPAWN_Z + 0.5), vec2(0.16, 7.0));
    }
    for bay in 0..8u8 {
        let x = (f32::from(bay) - 3.5) * SPAWN_SPACING;
        let color = [ORANGE, PINK, GREEN, YELLOW, TEAL, PINK, ORANGE, GREEN][usize::from(bay)];
        model.placed(at(x, ROAD_LEVEL, SPAWN_Z), |model| {
            model.lathe(paint(color), &[[2.0, 0.0], [1.7, 0.0]], 24);
            model.placed(at(0.0, 0.0, -3.4), |model| chevron(model, paint(color), 0.0, 1.2));
        });
    }
    for stone in 0..20u8 {
        let width = (LOT[1].x - LOT[0].x) / 20.0;
        let centre = vec3(LOT[0].x + (f32::from(stone) + 0.5) * width, ROAD_LEVEL, LOT[0].y);
        model.patch(paint(if stone % 2 == 0 { YELLOW } else { CREAM }), centre, vec2(width, 0.6));
    }
}

/// An arrowhead that points along -Z, `reach` to either side.
pub(super) fn chevron(model: &mut Model, surface: Surface, level: f32, reach: f32) {
    let wing = [[0.0, -0.6], [0.0, 0.0], [1.0, 0.8], [1.0, 0.2]]
        .map(|[x, z]| vec3(x * reach, level, z * reach));
    model.mirrored(|model| model.flat(surface, &wing));
}

/// The middle of the ring that the skittles stand in.
pub(super) const SKITTLES: Vec2 = vec2(11.0, 0.0);

fn skittle_lane(model: &mut Model) {
    for (inner, outer, color) in [(0.0, 3.1, BLUE.lerp(WHITE, 0.25)), (3.1, 3.5, CREAM)] {
        let place = at(SKITTLES.x, LOT_LEVEL, SKITTLES.y);
        model.placed(place, |model| model.lathe(paint(color), &[[outer, 0.0], [inner, 0.0]], 24));
    }
}
