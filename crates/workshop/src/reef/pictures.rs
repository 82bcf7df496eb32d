//! The reef's textures.

use std::f32::consts::PI;

use fastrand::Rng;
use glam::{Vec2, vec2};

use super::animals::{DOLPHIN_BLUE, SHARK_GREY};
use crate::kit::{Canvas, Ink, around, between};
use crate::palette::{INK, Rgb, WHITE, hex};
use crate::textures::{ease, mottled};

/// Each is saved as `reef-NAME`.
pub(super) fn all() -> Vec<(&'static str, Canvas)> {
    vec![
        ("sand", sand()),
        ("meadow", meadow()),
        ("rubble", rubble()),
        ("rock", cobbles(hex(0xa08cc4))),
        ("stone", stone()),
        ("marble", marble()),
        ("maze", maze()),
        ("polyps", polyps()),
        ("leaf", leaf()),
        ("lace", lace()),
        ("rays", rays()),
        ("glitter", glitter()),
        ("dolphin", dolphin()),
        ("shark", shark()),
        ("turtle", turtle()),
        ("clownfish", clownfish()),
        ("tang", tang()),
        ("butterflyfish", butterflyfish()),
        ("sardine", sardine()),
    ]
}

/// A wave that repeats with the picture, given its crests across and down.
fn wave(place: Vec2, across: f32, down: f32) -> f32 {
    (place.dot(vec2(across, down)) * PI).sin()
}

fn sand() -> Canvas {
    let mut canvas = Canvas::field(256, |place| {
        let bend = 0.05 * wave(place, 2.0, 1.0) + 0.03 * wave(place, 3.0, -2.0);
        let ripple =
            wave(place + Vec2::Y * bend, 2.0, 9.0) * (0.75 + 0.25 * wave(place, 1.0, -2.0));
        hex(0xd8b478).lerp(hex(0xf4d498), ease(-1.0, 0.5, ripple)).into()
    });
    canvas.scatter(1, 160, |canvas, random| {
        let color = [hex(0xc89c68), hex(0xfff4d8), hex(0xf0a890)][random.usize(..3)];
        canvas.dot([0.0; 2], between(random, 0.6, 1.4), Ink(color, 0.7));
    });
    canvas
}

fn meadow() -> Canvas {
    let mut canvas = mottled(2, hex(0x68b070), [hex(0x4c9c6c), hex(0x98c478)]);
    canvas.scatter(3, 500, |canvas, random| {
        let ink = Ink(if random.bool() { hex(0x388c60) } else { hex(0xa8dc80) }, 0.6);
        canvas.curve([[0.0; 2], [1.0, -5.0], [between(random, 2.0, 7.0), -8.0]], Some(1.6), ink);
    });
    canvas
}

fn pebbles(canvas: &mut Canvas, seed: u64, count: usize, size: f32, colors: &[Rgb]) {
    canvas.scatter(seed, count, |canvas, random| {
        let size = [between(random, 0.5, 1.0) * size, between(random, 0.5, 0.9) * size];
        let color = colors[random.usize(..colors.len())];
        canvas.oval([0.8, 1.4], size.map(|it| it + 0.6), Ink(hex(0x584078), 0.35));
        canvas.oval([0.0; 2], size, color);
        canvas.oval(size.map(|it| it * -0.2), size.map(|it| it * 0.55), Ink(WHITE, 0.16));
    });
}

fn rubble() -> Canvas {
    let mut canvas = mottled(4, hex(0xd0a094), [hex(0xb888a4), hex(0xe4b890)]);
    pebbles(
        &mut canvas,
        5,
        130,
        9.0,
        &[hex(0xc898b0), hex(0xe0ac9c), hex(0xb490bc), hex(0xe8c4a0)],
    );
    pebbles(&mut canvas, 6, 50, 4.0, &[hex(0xf88c84), hex(0xf8d070), hex(0x78ccb4)]);
    canvas
}

fn cobbles(color: Rgb) -> Canvas {
    let mut canvas = mottled(7, color * 0.86, [color * 0.8, color]);
    pebbles(&mut canvas, 8, 110, 24.0, &[color, color * 1.08, color * 0.94]);
    pebbles(&mut canvas, 9, 30, 4.0, &[hex(0xf0a0b0), hex(0x98d098)]);
    canvas
}

/// Knobbly, and crusted with what grows on it.
fn stone() -> Canvas {
    let mut canvas = mottled(10, WHITE * 0.7, [WHITE * 0.6, WHITE * 0.8]);
    pebbles(&mut canvas, 14, 150, 17.0, &[0.78, 0.84, 0.9].map(|it| WHITE * it));
    canvas.scatter(11, 22, |canvas, random| {
        let color = [hex(0xff98a8), hex(0xa0e090), hex(0xffd078)][random.usize(..3)];
        for _ in 0..9 {
            let place = [(); 2].map(|()| between(random, -7.0, 7.0));
            canvas.dot(place, between(random, 1.2, 3.4), Ink(color, 0.75));
        }
    });
    canvas
}

fn marble() -> Canvas {
    Canvas::field(64, |place| {
        let vein = wave(place + Vec2::X * 0.12 * wave(place, 1.0, 3.0), 3.0, 2.0);
        let stain = ease(0.2, 1.0, wave(place, 2.0, -1.0) * wave(place, 1.0, 2.0));
        (WHITE.lerp(hex(0xa8d0a8), stain * 0.7) * (0.84 + 0.16 * ease(0.0, 0.5, vein.abs()))).into()
    })
}

/// Waves of one length, running every way, add up to a maze.
fn maze() -> Canvas {
    let crests = [
        (7.0, 0.0),
        (6.0, 4.0),
        (4.0, 6.0),
        (0.0, 7.0),
        (-3.0, 6.0),
        (-6.0, 3.0),
        (5.0, -5.0),
        (2.0, 7.0),
    ];
    Canvas::field(128, |place| {
        let each = crests.iter().map(|&(x, y)| wave(place + x * y * 0.137, x, y));
        hex(0x907098).lerp(WHITE, ease(-1.4, 0.3, each.sum())).into()
    })
}

fn polyps() -> Canvas {
    let mut canvas = Canvas::tile(64, hex(0xdcd0dc));
    canvas.scatter(12, 70, |canvas, random| canvas.dot([0.0; 2], between(random, 1.0, 1.9), WHITE));
    canvas
}

fn leaf() -> Canvas {
    Canvas::field(32, |Vec2 { x, y }| {
        let veins = 0.06 * ((y + x.abs()) * 2.0 * PI).sin();
        (WHITE * (0.8 + veins + 0.2 * ease(0.25, 0.05, x.abs()))).into()
    })
}

fn lace() -> Canvas {
    fn branch(canvas: &mut Canvas, random: &mut Rng, from: Vec2, angle: f32, forks: u8) {
        let to = from + Vec2::from_angle(angle) * (9.0 + 2.6 * f32::from(forks));
        canvas.line(
            &[from.into(), to.into()],
            2.4 + 0.6 * f32::from(forks),
            WHITE * (1.0 - 0.05 * f32::from(forks)),
        );
        for side in [-1.0, 1.0].into_iter().filter(|_| forks > 0) {
            let turn = side * between(random, 0.2, 0.45);
            branch(canvas, random, to, angle + turn, forks - 1);
        }
    }
    let (mut canvas, mut random) = (Canvas::new(128, 128, Ink(WHITE, 0.0)), Rng::with_seed(13));
    canvas.line(&[[64.0, 128.0], [64.0, 104.0]], 7.0, WHITE * 0.75);
    for (lean, forks) in [(-0.85, 3), (-0.35, 4), (0.0, 5), (0.35, 4), (0.85, 3)] {
        branch(&mut canvas, &mut random, vec2(64.0, 108.0), lean - PI / 2.0, forks);
    }
    canvas
}

fn rays() -> Canvas {
    Canvas::field(64, |Vec2 { x, y }| {
        let streaks = 0.55 + 0.3 * (x * 9.0 + 1.0).sin() + 0.15 * (x * 21.0).sin();
        let fade = ease(0.97, 0.2, x.abs()) * ease(0.97, -0.6, y) * ease(-0.98, -0.75, y);
        Ink(WHITE, 0.3 * streaks * fade)
    })
}

/// Where waves of every heading cancel out, the surface is level and the sky shines through.
fn glitter() -> Canvas {
    let crests = [(3.0, 1.0), (-2.0, 3.0), (1.0, 4.0), (5.0, -2.0), (4.0, 5.0), (-7.0, 3.0)];
    Canvas::field(128, |place| {
        let swell: f32 = crests.iter().map(|&(x, y)| wave(place + x * y * 0.137, x, y)).sum();
        Ink(WHITE, 0.28 * ease(1.1, 0.0, swell.abs()).powi(2))
    })
}

/// White beneath a line that `belly` gives from nose to tail, and darkest along the back.
fn countershaded(back: Rgb, belly: fn(f32) -> f32) -> Canvas {
    Canvas::field(128, |Vec2 { x, y }| {
        let side = (back * 1.2).lerp(back * 0.86, ease(0.2, -0.9, y));
        side.lerp(WHITE, ease(-0.07, 0.07, y - belly(x))).into()
    })
}

fn dolphin() -> Canvas {
    let mut canvas = countershaded(DOLPHIN_BLUE, |x| {
        0.32 + 0.12 * (x * 5.0).cos() + 1.4 * ease(0.1, 0.9, x) - 0.2 * ease(-0.7, -0.9, x)
    });
    canvas.line(&[[0.0, 70.0], [8.0, 74.0], [11.0, 88.0]], 2.0, INK);
    canvas.curve([[11.0, 88.0], [17.0, 96.0], [19.5, 84.0]], Some(1.8), INK);
    canvas
}

fn shark() -> Canvas {
    let mut canvas =
        countershaded(SHARK_GREY, |x| 0.15 + 0.06 * (x * 9.0).sin() + 0.9 * ease(0.2, 0.9, x));
    for gill in [27.0, 30.5, 34.0] {
        canvas.curve(
            [[gill, 46.0], [gill + 2.5, 62.0], [gill, 78.0]],
            Some(1.1),
            SHARK_GREY * 0.55,
        );
    }
    canvas.polygon(
        &[[7.0, 128.0], [9.0, 104.0], [22.0, 84.0], [20.0, 108.0], [13.0, 128.0]],
        hex(0x701c38),
    );
    for tooth in [0.0, 1.0, 2.0, 3.0] {
        let [x, y] = [9.0 + 3.0 * tooth, 103.0 - 4.6 * tooth];
        canvas.polygon(&[[x, y], [x + 3.0, y - 4.6], [x + 2.2, y + 11.0]], WHITE);
    }
    canvas
}

fn turtle() -> Canvas {
    let mut canvas = Canvas::new(128, 128, WHITE);
    canvas.dot([64.0; 2], 62.0, hex(0xf4dc98));
    let mut plate = |centre: Vec2, radius: f32| {
        for (share, color) in [(1.0, hex(0x94582c)), (0.72, hex(0xbc7c38)), (0.36, hex(0xd89c48))] {
            let corner = |way: Vec2| (64.0 + centre + way * radius * share).into();
            canvas.polygon(&around(6).map(corner).collect::<Vec<_>>(), color);
        }
    };
    plate(Vec2::ZERO, 16.0);
    around(6).for_each(|way| plate(way.perp() * 30.0, 15.5));
    around(18).for_each(|way| plate(way * 49.5, 6.5));
    canvas
}

/// A fish faces left, and its picture is as long as it is.
fn fish(color: Rgb, markings: impl FnOnce(&mut Canvas)) -> Canvas {
    let mut canvas = Canvas::new(128, 128, color);
    markings(&mut canvas);
    canvas.dot([19.0, 58.0], 7.0, WHITE);
    canvas.dot([18.0, 58.0], 4.6, INK * 0.5);
    canvas.dot([16.5, 56.0], 1.5, WHITE);
    canvas
}

fn clownfish() -> Canvas {
    fish(hex(0xff7818), |canvas| {
        for (x, width) in [(33.0, 9.0), (66.0, 11.0), (98.0, 5.0)] {
            let band = [[x - 3.0, 10.0], [x + 9.0, 64.0], [x - 3.0, 118.0]];
            canvas.curve(band, Some(width + 5.0), INK);
            canvas.curve(band, Some(width), WHITE);
        }
        canvas.rect([123.0, 0.0, 5.0, 128.0], INK);
    })
}

fn tang() -> Canvas {
    fish(hex(0x3058f8), |canvas| {
        canvas.curve([[26.0, 50.0], [60.0, 30.0], [98.0, 60.0]], Some(9.0), INK);
        canvas.curve([[48.0, 48.0], [56.0, 74.0], [98.0, 62.0]], Some(7.0), INK);
        canvas.polygon(&[[88.0, 64.0], [128.0, 26.0], [128.0, 102.0]], hex(0xffe020));
        canvas.polygon(&[[36.0, 72.0], [52.0, 72.0], [48.0, 84.0]], hex(0xffe020));
    })
}

fn butterflyfish() -> Canvas {
    fish(hex(0xffdc20), |canvas| {
        canvas.curve([[40.0, 10.0], [26.0, 64.0], [40.0, 118.0]], Some(13.0), WHITE);
        canvas.curve([[28.0, 10.0], [12.0, 64.0], [28.0, 118.0]], Some(10.0), INK);
        for x in [54.0, 64.0, 74.0] {
            canvas.curve(
                [[x + 4.0, 36.0], [x - 5.0, 64.0], [x + 4.0, 92.0]],
                Some(2.5),
                hex(0xffa018),
            );
        }
        canvas.dot([76.0, 34.0], 8.0, WHITE);
        canvas.dot([76.0, 34.0], 5.5, INK);
    })
}

fn sardine() -> Canvas {
    fish(hex(0xff70b0), |canvas| {
        canvas.rect([0.0, 66.0, 100.0, 62.0], hex(0xffe8e0));
        canvas.line(&[[26.0, 64.0], [100.0, 64.0]], 4.0, hex(0xffd040));
        canvas.rect([100.0, 0.0, 28.0, 128.0], hex(0xb060f0));
    })
}
