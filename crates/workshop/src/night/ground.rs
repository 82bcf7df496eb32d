//! One level sheet, cut into cobbles, concrete, earth and turf, with mist on it.

use glam::{Vec2, Vec3, vec2, vec3};

use super::HALF;
use super::materials::{COBBLES, CONCRETE, EARTH, MIST, STONE, TURF};
use super::shapes::{skin, spoke};
use crate::kit::{Model, Surface, Vertex};
use crate::materials::PLASTIC;
use crate::palette::{WHITE, YELLOW, hex};
use crate::yard::ground::cells;

/// A console lights the ground at its corners.
const CELL: f32 = 2.5;
const SQUARE_RADIUS: f32 = 11.6;
/// Of what is painted on the ground.
pub(super) const PAINT_LEVEL: f32 = 0.015;

/// How far outside it a place is, in metres.
type Region = fn(Vec2) -> f32;

pub(super) fn build(model: &mut Model) {
    model.solid_box(Vec3::Y * -5.0, vec3(HALF * 2.0 + 20.0, 10.0, HALF * 2.0 + 20.0));
    let regions: [(Surface, f32, Region); 4] = [
        (COBBLES.color(hex(0xe4dce0)), 2.6, paving),
        (CONCRETE.color(hex(0xb8bcc4)), 5.0, |it| (12.2 - it.x).max(it.y - 11.8)),
        (EARTH, 4.0, |it| (it - vec2(21.0, 22.0)).abs().powf(4.0).element_sum().powf(0.25) - 8.0),
        (TURF, 4.0, |_| -1.0),
    ];
    let plot = [Vec2::splat(-HALF), Vec2::splat(HALF)];
    cells(plot, Vec2::splat(2.0 * HALF / CELL), |corners| {
        let mut rest = corners.to_vec();
        for (surface, tile, region) in regions {
            let vertex = |place: Vec2| Vertex {
                color: WHITE * weathering(place),
                ..Vertex::new(vec3(place.x, 0.0, place.y), Vec3::Y, place / tile)
            };
            let inside;
            [inside, rest] = cut(&rest, region);
            if !inside.is_empty() {
                model.polygon(surface, inside.into_iter().map(vertex));
            }
        }
    });
    mosaic(model);
    for (x, z, radius) in [(-21.0, -13.0, 9.0), (21.0, 22.0, 8.5), (-9.0, 24.0, 6.5)] {
        mist(model, vec2(x, z), radius);
    }
}

/// The square, the street through it, and lanes to the graveyard, the barn and the store.
fn paving(place: Vec2) -> f32 {
    let lane = |from: Vec2, to: Vec2, half_width: f32| {
        let along = ((place - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
        place.distance(from.lerp(to, along)) - half_width
    };
    let parts = [
        place.length() - SQUARE_RADIUS,
        lane(Vec2::ZERO, vec2(0.0, 40.0), 3.9),
        lane(Vec2::ZERO, vec2(0.0, -26.0), 2.2),
        lane(vec2(-8.0, -2.0), vec2(-19.0, -3.0), 1.9),
        lane(vec2(-19.0, -3.0), vec2(-21.5, -15.0), 1.8),
        lane(vec2(-5.0, 6.0), vec2(-18.0, 17.0), 1.9),
        lane(vec2(8.0, 4.0), vec2(16.0, 5.0), 2.2),
    ];
    parts.into_iter().fold(f32::MAX, f32::min)
}

/// Broad patches that hide the textures' repeats.
fn weathering(place: Vec2) -> f32 {
    let waves = (place.x * 0.47 + 2.0 * (place.y * 0.31).sin()).sin() * (place.y * 0.53).cos();
    (waves * 3.0).round() * 0.03 + 0.91
}

/// The parts of a convex polygon that are inside a region, and outside it.
fn cut(corners: &[Vec2], region: Region) -> [Vec<Vec2>; 2] {
    let mut parts = [Vec::new(), Vec::new()];
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (here, there) = (region(from), region(to));
        parts[usize::from(here >= 0.0)].push(from);
        if (here >= 0.0) != (there >= 0.0) {
            let border = from.lerp(to, (here / (here - there)).clamp(0.02, 0.98));
            parts.iter_mut().for_each(|part| part.push(border));
        }
    }
    parts
}

/// A sun in the middle of the square: what everyone is waiting for.
fn mosaic(model: &mut Model) {
    let point = |way: Vec2| vec3(way.x, PAINT_LEVEL, -way.y);
    let gold = PLASTIC.color(YELLOW.lerp(WHITE, 0.3));
    model.flat(gold, &Vec::from_iter((0..16).map(|it| point(spoke(it, 16) * 1.5))));
    for ray in 0..12 {
        let (way, tip) = (spoke(ray, 12), if ray % 2 == 0 { 3.8 } else { 3.0 });
        let corners = [vec2(1.8, -0.38), vec2(tip, 0.0), vec2(1.8, 0.38)];
        model.flat(gold, &corners.map(|it| point(way.rotate(it))));
    }
    model.placed(crate::kit::at(0.0, PAINT_LEVEL, 0.0), |model| {
        model.lathe(PLASTIC.color(STONE), &[[4.6, 0.0], [4.25, 0.0]], 24)
    });
}

/// A low, drifting dome.
fn mist(model: &mut Model, centre: Vec2, radius: f32) {
    let rings = [(0.0, 0.42, 1.0), (0.6, 0.36, 0.8), (1.0, 0.1, 0.0)];
    skin(model, MIST, [rings.len(), 10], |ring, segment| {
        let (reach, height, strength) = rings[ring];
        let place = centre + spoke(segment, 10) * radius * reach;
        let vertex = Vertex::new(vec3(place.x, height, place.y), Vec3::Y, place / vec2(11.0, 4.0));
        Vertex { color: hex(0x242e48) * strength, ..vertex }
    });
}
