//! The night's ground, roofs, signs and moon. Moonlight is blue, so their colours are cool.

use std::f32::consts::PI;

use cook::Typeface;
use fastrand::Rng;
use glam::Vec2;

use crate::kit::{Canvas, Ink, between};
use crate::palette::{CREAM, GREEN, INK, ORANGE, PURPLE, RED, TEAL, WHITE, YELLOW, hex};

pub(super) fn cobbles() -> Canvas {
    let (mut canvas, mut random) = (Canvas::tile(128, WHITE * 0.52), Rng::with_seed(61));
    let courses = [[36, 28, 34, 30], [26, 38, 30, 34], [32, 34, 24, 38], [38, 26, 36, 28]];
    for (row, widths) in (0u8..).zip::<[[u8; 4]; 4]>(courses) {
        let (mut left, top) = (f32::from(row) * 17.0, f32::from(row) * 32.0);
        for width in widths.map(f32::from) {
            let stone = WHITE * between(&mut random, 0.76, 0.92);
            canvas.rounded([left + 1.0, top + 1.0, width - 2.0, 30.0], 11.0, stone * 0.86);
            canvas.rounded([left + 2.0, top + 2.0, width - 5.5, 25.5], 11.0, stone);
            left += width;
        }
    }
    canvas
}

/// Long grass with fallen leaves.
pub(super) fn turf() -> Canvas {
    let mut canvas = Canvas::tile(128, hex(0x62a080));
    canvas.scatter(62, 70, |canvas, random| {
        let ink = Ink(if random.bool() { hex(0x487f68) } else { hex(0x88c498) }, 0.7);
        for tip in [[-3.5, -5.0], [0.0, -7.0], [3.5, -5.0]] {
            canvas.line(&[[tip[0] * 0.3, 0.0], tip], 1.3, ink);
        }
    });
    canvas.scatter(63, 7, |canvas, random| {
        canvas.placed([0.0; 2], between(random, 0.0, 180.0), 1.0, |canvas| {
            canvas.oval([0.0; 2], [3.8, 2.0], ORANGE.lerp(YELLOW, random.f32()) * 0.9)
        });
    });
    canvas
}

/// Its furrows run up the picture.
pub(super) fn earth() -> Canvas {
    let mut canvas = Canvas::tile(128, hex(0xa88878));
    for (width, left) in [22.0, 12.0, 5.0].into_iter().flat_map(|it| [(it, 32.0), (it, 96.0)]) {
        canvas.rect([left - width / 2.0, 0.0, width, 128.0], Ink(hex(0x685058), 0.22));
    }
    canvas.scatter(64, 40, |canvas, random| {
        let size = [between(random, 1.5, 3.2), between(random, 1.2, 2.2)];
        canvas.oval([0.7, 0.9], size, Ink(hex(0x685058), 0.6));
        canvas.oval([0.0; 2], size, hex(0xc4a894));
    });
    canvas
}

pub(super) fn shingles() -> Canvas {
    let mut canvas = Canvas::new(64, 64, WHITE * 0.8);
    // Each course laps the one below it.
    for (row, column) in (-1..3i8).rev().flat_map(|row| (-1..3i8).map(move |it| (row, it))) {
        let left = f32::from(column) * 32.0 + f32::from(row & 1) * 16.0;
        let (top, shade) = (f32::from(row) * 32.0, [0.96, 0.84][usize::from(column & 1 == 1)]);
        canvas.rounded([left, top - 20.0, 32.0, 55.0], 16.0, WHITE * 0.5);
        canvas.rounded([left + 1.0, top - 20.0, 30.0, 51.0], 15.0, WHITE * shade);
    }
    canvas
}

/// Soft wisps on black, to be added to what is behind.
pub(super) fn mist() -> Canvas {
    Canvas::field(32, |place| {
        let Vec2 { x, y } = place * PI;
        let wisps = (y + 1.4 * x.sin()).sin() + 0.7 * (2.0 * x - y + 1.1 * (2.0 * y).cos()).sin();
        Ink(WHITE * (0.56 + 0.25 * wisps), 1.0)
    })
}

/// The moon fills the middle third of it.
pub(super) fn corona() -> Canvas {
    Canvas::field(32, |place| {
        let out = place.length();
        Ink(WHITE, (0.95 - out).max(0.0).powi(2) * (out * 4.0 - 0.3).clamp(0.0, 1.0))
    })
}

/// Fast asleep. It fills the picture, and its model gives it its edge.
pub(super) fn moon() -> Canvas {
    let (mut canvas, shade, line) =
        (Canvas::new(128, 128, hex(0xe8e4c4)), hex(0xe0dcbc), hex(0xa09ca0));
    canvas.dot([58.0, 58.0], 59.0, hex(0xfffbe0));
    for (centre, radius) in
        [([40.0, 26.0], 10.0), ([78.0, 20.0], 6.0), ([98.0, 40.0], 8.0), ([38.0, 100.0], 6.0)]
    {
        canvas.dot(centre, radius, shade);
        canvas.dot(centre.map(|it| it + 1.2), radius - 1.6, hex(0xf0ecd0));
    }
    canvas.placed([62.0, 66.0], -10.0, 1.0, |face| {
        for side in [-1.0, 1.0] {
            let lid = [[side * 11.0, -6.0], [side * 22.0, 7.0], [side * 33.0, -6.0]];
            face.curve(lid, Some(4.5), line);
            face.oval([side * 34.0, 13.0], [9.0, 6.0], hex(0xfcdcc4));
        }
        face.oval([0.0, 23.0], [6.0, 7.5], line);
    });
    canvas
}

/// Two rows of two signs, a row of four epitaphs, and a name that is as wide as the picture.
pub(super) fn signs(typeface: &Typeface) -> Canvas {
    let mut canvas = Canvas::new(256, 256, INK);
    let signs = [
        ("DRONE", INK, YELLOW, 34.0, -10.0),
        ("KEEP OUT", PURPLE * 0.7, CREAM, 25.0, 0.0),
        ("STORE", RED, CREAM, 38.0, 0.0),
        ("CRYPT", TEAL * 0.8, CREAM, 38.0, 0.0),
    ];
    for (index, (words, ground, ink, em, y)) in (0u8..).zip(signs) {
        let centre = [64.0 + f32::from(index % 2) * 128.0, 32.0 + f32::from(index / 2) * 64.0];
        canvas.placed(centre, 0.0, 1.0, |canvas| {
            canvas.rounded([-63.0, -31.0, 126.0, 62.0], 9.0, ink);
            canvas.rounded([-60.0, -28.0, 120.0, 56.0], 7.0, ground);
            canvas.text(typeface, words, [0.0, y], em, 0.6, ink);
        });
    }
    // The drone's price.
    for left in [20.0, 51.0, 82.0] {
        canvas.rounded([left, 41.0, 22.0, 13.0], 2.0, GREEN * 1.25);
        canvas.rect([left + 22.0, 44.0, 4.0, 7.0], CREAM);
    }
    canvas.rect([0.0, 128.0, 256.0, 64.0], WHITE * 0.9);
    for (x, words) in [(32.0, "RIP"), (96.0, "OOPS"), (160.0, "BRB"), (224.0, "x x")] {
        let em = (46.0 / typeface.trace(words, 1.0).1).min(34.0);
        canvas.text(typeface, words, [x, 150.0], em, 0.7, WHITE * 0.36);
        canvas.line(&[[x - 14.0, 173.0], [x + 14.0, 173.0]], 3.5, WHITE * 0.5);
    }
    canvas.rounded([2.0, 194.0, 252.0, 60.0], 12.0, ORANGE);
    canvas.rounded([6.0, 198.0, 244.0, 52.0], 9.0, INK);
    canvas.text(typeface, "NIGHT SHIFT", [128.0, 224.0], 40.0, 0.6, YELLOW);
    canvas
}
