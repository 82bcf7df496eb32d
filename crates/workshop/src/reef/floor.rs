//! The sea floor, as a height map. All of it repeats, so that it tiles to the horizon.

use std::f32::consts::TAU;
use std::io::Cursor;

use glam::{Vec2, Vec3, vec2};
use image::{ImageBuffer, ImageFormat, Rgb};

use super::{KELP, LAGOON, SURFACE, TEMPLE, WRECK};
use crate::textures::ease;

const CELLS: u32 = 64;
const CELL: f32 = 1.75;
pub(super) const SIDE: f32 = CELLS as f32 * CELL;
const LAGOON_HEIGHT: f32 = 8.0;
const TEMPLE_HEIGHT: f32 = 2.5;
const TEXTURES: [&str; 4] = ["sand", "meadow", "rubble", "rock"];

/// Where coral grows: each bank's middle, radius and height.
pub(super) const BANKS: [(Vec2, f32, f32); 9] = [
    (vec2(-15.0, 11.0), 10.0, 2.4),
    (vec2(17.0, 8.0), 10.0, 2.8),
    (vec2(-8.0, -9.0), 8.0, 1.8),
    (vec2(15.0, -10.0), 9.0, 2.2),
    (vec2(-33.0, 32.0), 15.0, 6.0),
    (vec2(23.0, 39.0), 12.0, 3.6),
    (vec2(-22.0, -37.0), 14.0, 5.0),
    (vec2(42.0, -24.0), 13.0, 6.5),
    (vec2(-6.0, 44.0), 9.0, 2.2),
];

/// One at the middle, and nothing from `radius` on.
fn near(place: Vec2, middle: Vec2, radius: f32) -> f32 {
    let way = (place - middle + SIDE / 2.0).rem_euclid(Vec2::splat(SIDE)) - SIDE / 2.0;
    ease(radius, 0.0, way.length())
}

/// A wave with whole numbers of crests along both sides.
fn wave(place: Vec2, across: f32, along: f32, phase: f32) -> f32 {
    (place.dot(vec2(across, along)) / SIDE * TAU + phase).sin()
}

fn banked(place: Vec2) -> f32 {
    BANKS.iter().map(|&(middle, radius, height)| near(place, middle, radius * 1.25) * height).sum()
}

fn shape(place: Vec2) -> f32 {
    let dunes = 0.9 * wave(place, 2.0, 1.0, 0.4)
        + 0.55 * wave(place, -1.0, 3.0, 2.0)
        + 0.25 * wave(place, 5.0, -3.0, 1.0);
    let natural = 7.2 + dunes + banked(place) - 4.0 * near(place, TEMPLE, 30.0);
    let levelled = |height: f32, (middle, radius, level): (Vec2, f32, f32)| {
        height + (level - height) * (near(place, middle, radius) * 2.6).min(1.0)
    };
    let flats = [(LAGOON, 18.0, LAGOON_HEIGHT), (TEMPLE, 17.0, TEMPLE_HEIGHT), (WRECK, 16.0, 6.5)];
    flats.into_iter().fold(natural, levelled)
}

/// An index into `TEXTURES`.
fn cover(place: Vec2) -> u16 {
    let ragged = wave(place, 9.0, 4.0, 0.0) * wave(place, -5.0, 8.0, 1.0);
    let meadows = wave(place, 3.0, -2.0, 0.6) * wave(place, 1.0, 4.0, 2.2);
    let green = meadows + 2.4 * near(place, KELP, 22.0) - 3.0 * near(place, LAGOON, 24.0);
    match banked(place) * (1.0 - near(place, LAGOON, 18.0) * 2.6) + 0.3 * ragged {
        3.9.. => 3,
        0.9.. => 2,
        _ if green + 0.15 * ragged > 0.5 => 1,
        _ => 0,
    }
}

pub(super) fn is_meadow(place: Vec2) -> bool {
    cover(place) == 1
}

/// The point of the floor at this X and Z, on the triangles that the cooker makes.
pub(super) fn ground(place: Vec2) -> Vec3 {
    let (corner, within) = ((place / CELL).floor(), (place / CELL).fract_gl());
    let at = |x, z| shape((corner + vec2(x, z)) * CELL);
    let (own, share) = match within.element_sum() {
        ..1.0 => (at(0.0, 0.0), within),
        _ => (at(1.0, 1.0), 1.0 - vec2(within.y, within.x)),
    };
    let height = own + (at(1.0, 0.0) - own) * share.x + (at(0.0, 1.0) - own) * share.y;
    Vec3::new(place.x, height, place.y)
}

pub(super) fn image() -> image::ImageResult<Vec<u8>> {
    let image = ImageBuffer::from_fn(CELLS + 1, CELLS + 1, |x, z| {
        let place = vec2(x as f32, z as f32) * CELL - SIDE / 2.0;
        Rgb([(shape(place) / SURFACE * 65_535.0).round() as u16, cover(place) * 85 * 257, 0])
    });
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png)?;
    Ok(bytes.into_inner())
}

pub(super) fn description() -> String {
    let line = |(at, name)| format!("../../textures/reef-{name}.png {}\n", at * 85);
    let textures: String = TEXTURES.iter().enumerate().map(line).collect();
    format!("floor.png\n4\n{textures}step 16\nscale {CELL}\nheight {SURFACE}\nrepeat 7\nwrap\n")
}
