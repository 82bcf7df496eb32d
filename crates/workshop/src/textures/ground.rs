use crate::kit::{Canvas, Ink, between};
use crate::palette::{CREAM, RED, Rgb, YELLOW, hex};

const TARMAC: Rgb = hex(0x7884a0);

/// Soft patches of two other shades, so that a repeat is hard to spot.
pub(crate) fn mottled(seed: u64, ground: Rgb, shades: [Rgb; 2]) -> Canvas {
    let mut canvas = Canvas::tile(256, ground);
    canvas.scatter(seed, 260, |canvas, random| {
        let size = [between(random, 8.0, 26.0), between(random, 8.0, 20.0)];
        canvas.oval([0.0; 2], size, Ink(shades[random.usize(..2)], 0.16));
    });
    canvas
}

pub(super) fn grass() -> Canvas {
    let mut canvas = mottled(1, hex(0x6cb044), [hex(0x54a040), hex(0x88bc48)]);
    canvas.scatter(2, 420, |canvas, random| {
        let ink = Ink(if random.bool() { hex(0x489838) } else { hex(0x9cd858) }, 0.6);
        canvas.placed([0.0; 2], between(random, 0.0, 360.0), between(random, 0.7, 1.2), |canvas| {
            for tip in [[-3.0, -4.0], [0.0, -5.5], [3.0, -4.0]] {
                canvas.line(&[[tip[0] * 0.4, 0.0], tip], 1.2, ink);
            }
        });
    });
    canvas.scatter(3, 9, |canvas, _| {
        for petal in 0..5u8 {
            canvas.placed([0.0; 2], f32::from(petal) * 72.0, 1.0, |canvas| {
                canvas.dot([0.0, 2.3], 1.5, CREAM)
            });
        }
        canvas.dot([0.0; 2], 1.4, YELLOW);
    });
    canvas
}

pub(super) fn dirt() -> Canvas {
    let mut canvas = mottled(4, hex(0xd0ac70), [hex(0xc09460), hex(0xd8bc80)]);
    canvas.scatter(5, 500, |canvas, random| {
        canvas.dot([0.0; 2], between(random, 0.6, 1.3), Ink(hex(0xa87848), 0.4))
    });
    canvas.scatter(6, 46, |canvas, random| {
        let size = [between(random, 2.0, 4.2), between(random, 1.6, 3.0)];
        canvas.oval([0.8, 1.0], size, Ink(hex(0x986c48), 0.7));
        canvas.oval([0.0; 2], size, hex(0xe4d0a4));
    });
    canvas
}

pub(super) fn asphalt() -> Canvas {
    let mut canvas = mottled(7, TARMAC, [TARMAC * 0.93, TARMAC * 1.07]);
    canvas.scatter(8, 1500, |canvas, random| {
        let shade = if random.bool() { 0.74 } else { 1.3 };
        canvas.dot([0.0; 2], between(random, 0.6, 1.2), Ink(TARMAC * shade, 0.45));
    });
    canvas
}

/// The whole width of the road, which runs up the picture.
pub(super) fn track() -> Canvas {
    let mut canvas = asphalt();
    for left in [0.0, 236.0] {
        for stripe in 0..4u8 {
            let color = if stripe % 2 == 0 { RED * 0.92 } else { CREAM * 0.88 };
            canvas.rect([left, f32::from(stripe) * 64.0, 20.0, 64.0], color);
        }
    }
    for left in [20.0, 234.0] {
        canvas.rect([left, 0.0, 2.0, 256.0], TARMAC * 0.7);
    }
    canvas.rounded([124.0, 64.0, 8.0, 128.0], 4.0, CREAM * 0.88);
    canvas
}
