use fastrand::Rng;

use crate::kit::{Canvas, Ink, between};
use crate::palette::{INK, PINK, WHITE};

pub(super) const CLEAR: Ink = Ink(WHITE, 0.0);

/// Rises smoothly from 0 at `from` to 1 at `to`.
pub(crate) fn ease(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

pub(super) fn disc() -> Canvas {
    Canvas::field(64, |place| Ink(WHITE, (1.0 - place.length()) * 32.0 + 0.5))
}

/// A disc at a `squareness` of 2, and more like a square above it.
pub(super) fn shadow(squareness: f32) -> Canvas {
    Canvas::field(64, |place| {
        let distance = place.abs().powf(squareness).element_sum().powf(squareness.recip());
        Ink(WHITE, 0.5 * ease(0.97, 0.62, distance))
    })
}

pub(super) fn sun() -> Canvas {
    Canvas::field(128, |place| {
        let halo = (1.0 - place.length()).max(0.0).powi(2);
        Ink(WHITE, halo.max(ease(0.25, 0.22, place.length())))
    })
}

/// Two clouds, one above the other.
pub(super) fn clouds() -> Canvas {
    let mut canvas = Canvas::new(256, 256, CLEAR);
    let mut random = Rng::with_seed(21);
    let skylines = [[17.0, 29.0, 46.0, 36.0, 26.0, 16.0], [15.0, 25.0, 30.0, 27.0, 38.0, 20.0]];
    for (base, radii) in [114.0, 238.0].into_iter().zip(skylines) {
        let puffs: Vec<_> = (0u8..)
            .zip(radii)
            .map(|(i, radius)| {
                (
                    [34.0 + f32::from(i) * 37.0, base - radius * between(&mut random, 1.0, 1.25)],
                    radius,
                )
            })
            .collect();
        // Each coat is lighter, smaller and higher than the last, which leaves the underside shaded.
        for coat in (0..6u8).map(f32::from) {
            let shade = WHITE * (0.9 + coat * 0.02);
            canvas.rounded(
                [24.0 + coat * 2.0, base - 26.0, 206.0 - coat * 5.0, 26.0 - coat * 3.5],
                13.0 - coat * 2.0,
                shade,
            );
            for &([x, y], radius) in &puffs {
                canvas.dot([x - coat * 0.5, y - coat * 1.1], radius - coat * 1.1, shade);
            }
        }
    }
    canvas
}

fn eye(canvas: &mut Canvas, x: f32, [right, down]: [f32; 2]) {
    canvas.oval([x, -14.0], [22.0, 27.0], INK);
    canvas.oval([x, -14.0], [18.0, 23.0], WHITE);
    canvas.oval([x + right, down - 14.0], [10.0, 13.0], INK);
    canvas.dot([x + right - 3.5, down - 19.0], 4.0, WHITE);
}

fn open_mouth(canvas: &mut Canvas) {
    let lips = [[-26.0, 24.0], [0.0, 72.0], [26.0, 24.0]];
    canvas.curve(lips, None, INK);
    canvas.curve(lips, Some(7.0), INK);
    canvas.line(&[lips[0], lips[2]], 7.0, INK);
    canvas.oval([0.0, 41.0], [11.0, 6.0], PINK);
    canvas.rounded([-16.0, 25.0, 32.0, 6.0], 3.0, WHITE);
}

/// Four moods for the player's crate.
pub(super) fn faces() -> Canvas {
    let mut canvas = Canvas::new(256, 256, CLEAR);
    canvas.placed([64.0, 64.0], 0.0, 1.0, |face| {
        eye(face, -24.0, [3.0, 2.0]);
        eye(face, 24.0, [-3.0, 2.0]);
        open_mouth(face);
    });
    canvas.placed([192.0, 64.0], 0.0, 1.0, |face| {
        eye(face, -24.0, [5.0, -2.0]);
        eye(face, 24.0, [5.0, -2.0]);
        face.curve([[-28.0, 28.0], [0.0, 54.0], [28.0, 28.0]], Some(8.0), INK);
    });
    canvas.placed([64.0, 192.0], 0.0, 1.0, |face| {
        eye(face, -24.0, [2.0, 0.0]);
        face.curve([[10.0, -8.0], [26.0, -32.0], [42.0, -8.0]], Some(8.0), INK);
        open_mouth(face);
    });
    canvas.placed([192.0, 192.0], 0.0, 1.0, |face| {
        eye(face, -24.0, [-4.0, -6.0]);
        eye(face, 24.0, [4.0, 6.0]);
        face.oval([0.0, 36.0], [13.0, 15.0], INK);
        face.oval([0.0, 42.0], [7.0, 5.0], PINK);
    });
    canvas
}
