//! What a night's status shows.

use super::{Icon, arc, star};
use crate::kit::Canvas;
use crate::palette::{CREAM, GREEN, ORANGE, PINK, PURPLE, RED, STEEL, WHITE, YELLOW};

pub(super) const ICONS: &[Icon] = &[
    ("heart", heart),
    ("battery", battery),
    ("flare", flare),
    ("key", key),
    ("moon", moon),
    ("sun", sun),
    ("gloom", gloom),
];

fn heart(canvas: &mut Canvas) {
    let lobes = [arc([-12.5, -9.0], 14.5, 135.0, 330.0), arc([12.5, -9.0], 14.5, 210.0, 405.0)];
    canvas.polygon(&[lobes.concat(), vec![[0.0, 25.0]]].concat(), RED);
    canvas.line(&arc([-12.5, -9.0], 8.0, 180.0, 265.0), 5.0, PINK);
}

fn battery(canvas: &mut Canvas) {
    canvas.rounded([-7.0, -28.0, 14.0, 10.0], 3.0, STEEL);
    canvas.rounded([-17.0, -21.0, 34.0, 48.0], 6.0, GREEN);
    let bolt = [[5.0, -15.0], [-11.0, 7.0], [-2.0, 7.0], [-5.0, 22.0], [11.0, -1.0], [2.0, -1.0]];
    canvas.polygon(&bolt, CREAM);
}

fn flare(canvas: &mut Canvas) {
    canvas.line(&[[-20.0, 21.0], [4.0, -4.0]], 14.0, RED);
    canvas.line(&[[-15.0, 7.0], [-6.0, 15.5]], 5.0, CREAM);
    star(canvas, [9.0, -9.0], [20.0, 10.0], 7, ORANGE);
    star(canvas, [9.0, -9.0], [12.0, 7.0], 7, YELLOW);
    canvas.dot([9.0, -9.0], 4.5, WHITE);
}

/// Pale, so that it can be tinted as its door is.
fn key(canvas: &mut Canvas) {
    canvas.placed([0.0; 2], 45.0, 1.0, |canvas| {
        canvas.line(&arc([-17.0, 0.0], 11.0, 0.0, 360.0), 8.0, WHITE);
        canvas.line(&[[-5.0, 0.0], [27.0, 0.0], [27.0, 9.0]], 8.0, WHITE);
        canvas.line(&[[15.0, 0.0], [15.0, 10.0]], 7.0, WHITE);
    });
}

fn moon(canvas: &mut Canvas) {
    let edges = [arc([0.0, 0.0], 26.0, 15.0, 255.0), arc([9.2, -9.2], 22.5, 225.0, 45.0)];
    canvas.polygon(&edges.concat(), YELLOW.lerp(CREAM, 0.45));
    star(canvas, [13.0, -13.0], [11.0, 4.5], 4, WHITE);
}

fn sun(canvas: &mut Canvas) {
    star(canvas, [0.0; 2], [29.0, 18.0], 10, ORANGE);
    canvas.dot([0.0; 2], 16.0, YELLOW);
}

fn gloom(canvas: &mut Canvas) {
    let hem = vec![[21.0, 26.0], [11.0, 18.0], [0.0, 27.0], [-11.0, 18.0], [-21.0, 26.0]];
    canvas.polygon(&[arc([0.0, 2.0], 21.0, 180.0, 360.0), hem].concat(), PURPLE);
    for side in [-1.0, 1.0] {
        let mirrored = |points: [[f32; 2]; 3]| points.map(|[x, y]| [x * side, y]);
        canvas.polygon(&mirrored([[6.0, -16.0], [21.0, -28.0], [19.0, -5.0]]), PURPLE);
        canvas.polygon(&mirrored([[2.0, 4.0], [17.0, -7.0], [14.0, 9.0]]), YELLOW);
    }
}
