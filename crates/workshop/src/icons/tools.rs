//! The tools that add a part to a thing, or change it.

use super::{Icon, arc, arrowhead, star, wheel, wooden_crate};
use crate::kit::Canvas;
use crate::palette::{
    BLUE, CREAM, GLASS, GREEN, INK, ORANGE, PINK, RED, RUBBER, STEEL, TEAL, WHITE, YELLOW,
};

pub(super) const ICONS: &[Icon] = &[
    ("grabber", grabber),
    ("spawn", spawn),
    ("motor", motor),
    ("wheel", |canvas| wheel(canvas, [0.0; 2], 27.0)),
    ("thruster", thruster),
    ("balloon", balloon),
    ("hover", hover),
    ("lamp", lamp),
    ("seat", seat),
    ("paint", paint),
    ("mass", mass),
    ("remove", remove),
    ("copy", copy),
    ("ballast", ballast),
];

/// A tank that is half full.
fn ballast(canvas: &mut Canvas) {
    canvas.rounded([-11.0, -28.0, 22.0, 7.0], 3.0, STEEL);
    canvas.rect([-4.0, -22.0, 8.0, 6.0], STEEL);
    canvas.rounded([-22.0, -18.0, 44.0, 45.0], 14.0, YELLOW);
    canvas.dot([0.0, 4.0], 17.0, INK);
    canvas.dot([0.0, 4.0], 14.0, GLASS);
    canvas.polygon(&arc([0.0, 4.0], 14.0, 0.0, 180.0), BLUE);
}

/// A glove.
fn grabber(canvas: &mut Canvas) {
    for (root, tip) in [(-8.0, [-12.0, -19.0]), (0.0, [0.0, -23.0]), (8.0, [11.5, -20.0])] {
        canvas.line(&[[root, 0.0], tip], 8.5, CREAM);
    }
    canvas.line(&[[13.0, 5.0], [21.0, -9.0]], 8.0, CREAM);
    canvas.line(&[[-8.0, 11.0], [-22.0, 0.0]], 9.0, CREAM);
    canvas.oval([2.0, 6.0], [15.0, 14.0], CREAM);
    canvas.rounded([-11.0, 18.0, 26.0, 10.0], 3.0, TEAL);
}

fn spawn(canvas: &mut Canvas) {
    wooden_crate(canvas, [-6.0, 6.0], 42.0);
    canvas.dot([13.0, -13.0], 17.0, INK);
    canvas.dot([13.0, -13.0], 14.5, GREEN);
    canvas.line(&[[6.0, -13.0], [20.0, -13.0]], 6.0, WHITE);
    canvas.line(&[[13.0, -20.0], [13.0, -6.0]], 6.0, WHITE);
}

/// A cog.
fn motor(canvas: &mut Canvas) {
    for degrees in [0.0, 45.0, 90.0, 135.0] {
        canvas.placed([0.0; 2], degrees, 1.0, |it| {
            it.rounded([-5.5, -27.0, 11.0, 54.0], 3.0, YELLOW)
        });
    }
    canvas.dot([0.0; 2], 20.0, YELLOW);
    canvas.dot([0.0; 2], 12.0, ORANGE);
    canvas.dot([0.0; 2], 7.0, INK);
}

fn thruster(canvas: &mut Canvas) {
    canvas.placed([0.0; 2], 45.0, 1.0, |canvas| {
        canvas.polygon(
            &[[-11.0, 6.0], [11.0, 6.0], [10.0, 19.0], [0.0, 38.0], [-10.0, 19.0]],
            ORANGE,
        );
        canvas.polygon(&[[-6.0, 6.0], [6.0, 6.0], [5.0, 16.0], [0.0, 27.0], [-5.0, 16.0]], YELLOW);
        canvas.polygon(&[[-6.0, -7.0], [6.0, -7.0], [14.0, 8.0], [-14.0, 8.0]], STEEL);
        canvas.rounded([-13.0, -30.0, 26.0, 25.0], 7.0, RED);
        canvas.rect([-13.0, -15.0, 26.0, 5.0], CREAM);
    });
}

fn balloon(canvas: &mut Canvas) {
    canvas.line(&[[0.0, 14.0], [-3.0, 21.0], [3.0, 27.0]], 3.5, CREAM);
    canvas.polygon(&[[0.0, 8.0], [6.0, 17.0], [-6.0, 17.0]], PINK * 0.85);
    canvas.oval([0.0, -8.0], [18.0, 20.0], PINK);
    canvas.line(&arc([0.0, -9.0], 11.5, 195.0, 245.0), 5.0, WHITE);
}

fn hover(canvas: &mut Canvas) {
    canvas.rounded([-20.0, -25.0, 40.0, 16.0], 9.0, BLUE);
    canvas.rounded([-27.0, -15.0, 54.0, 11.0], 5.0, CREAM);
    for (y, reach) in [(3.0, 18.0), (13.0, 12.0), (23.0, 6.0)] {
        canvas.line(&[[-reach, y], [reach, y]], 5.5, GLASS);
    }
}

fn lamp(canvas: &mut Canvas) {
    canvas.rounded([-8.0, 12.0, 16.0, 15.0], 5.0, STEEL);
    canvas.polygon(&[[-15.0, 0.0], [15.0, 0.0], [8.0, 15.0], [-8.0, 15.0]], YELLOW);
    canvas.dot([0.0, -9.0], 18.5, YELLOW);
    canvas.rect([-8.0, 14.0, 16.0, 3.0], INK);
    star(canvas, [0.0, -8.0], [13.0, 5.0], 4, WHITE);
}

fn seat(canvas: &mut Canvas) {
    canvas.rounded([-12.0, 17.0, 28.0, 10.0], 2.0, STEEL);
    canvas.line(&[[19.0, -20.0], [13.0, 10.0]], 15.0, RED * 0.88);
    canvas.line(&[[-18.0, 10.0], [12.0, 11.0]], 16.0, RED);
    canvas.line(&[[-17.0, 6.0], [2.0, 6.5]], 4.0, CREAM);
}

/// A roller.
fn paint(canvas: &mut Canvas) {
    canvas.line(&[[18.0, -17.0], [25.0, -17.0], [25.0, -1.0], [0.0, 3.0], [0.0, 10.0]], 4.5, CREAM);
    canvas.line(&[[0.0, 13.0], [0.0, 23.0]], 10.0, ORANGE);
    canvas.rounded([-27.0, -27.0, 46.0, 19.0], 5.0, GREEN);
    canvas.line(&[[-19.0, -12.0], [-19.0, 1.0]], 7.0, GREEN);
    canvas.line(&[[-20.0, -21.0], [2.0, -21.0]], 4.0, GREEN.lerp(WHITE, 0.6));
}

fn mass(canvas: &mut Canvas) {
    canvas.line(&arc([0.0, -17.0], 8.0, 0.0, 360.0), 5.5, STEEL);
    canvas.polygon(&[[-18.0, -10.0], [18.0, -10.0], [27.0, 26.0], [-27.0, 26.0]], STEEL);
    // The letters KG.
    canvas.line(&[[-14.0, 1.0], [-14.0, 17.0]], 4.5, INK);
    canvas.line(&[[-4.0, 1.0], [-12.0, 9.0], [-4.0, 17.0]], 4.5, INK);
    let letter = [arc([10.0, 9.0], 7.5, 300.0, 10.0), vec![[12.0, 10.0]]].concat();
    canvas.line(&letter, 4.5, INK);
}

/// A bin.
fn remove(canvas: &mut Canvas) {
    canvas.rounded([-8.0, -27.0, 16.0, 10.0], 3.0, STEEL);
    canvas.rounded([-23.0, -21.0, 46.0, 8.0], 3.0, CREAM);
    canvas.polygon(&[[-19.0, -10.0], [19.0, -10.0], [15.0, 27.0], [-15.0, 27.0]], RED);
    for way in [-1.0, 1.0] {
        canvas.line(&[[-7.0 * way, 1.0], [7.0 * way, 16.0]], 5.5, WHITE);
    }
}

fn copy(canvas: &mut Canvas) {
    canvas.rounded([-27.0, -27.0, 34.0, 34.0], 4.0, GLASS);
    canvas.rect([-21.0, -21.0, 22.0, 22.0], RUBBER.lerp(GLASS, 0.5));
    wooden_crate(canvas, [9.0, 9.0], 36.0);
    canvas.line(&arc([12.0, -17.0], 8.0, -90.0, -20.0), 4.0, YELLOW);
    arrowhead(canvas, [20.0, -20.0], 80.0, 6.0, YELLOW);
}
