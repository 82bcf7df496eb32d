//! The interface's icons: bold shapes with a dark outline, and no line too thin for an interlaced
//! television. Each is drawn about the origin, and reaches 28 pixels each way at most.

mod joints;
mod menu;
mod night;
mod tools;

use glam::Vec2;

use crate::kit::{Canvas, Ink};
use crate::palette::{BARK, CREAM, INK, ORANGE, RUBBER, Rgb, WOOD};

const SIDE: u32 = 64;
const OUTLINE: f32 = 3.0;

type Icon = (&'static str, fn(&mut Canvas));

/// By path from the media folder, without an extension.
pub(crate) fn all() -> impl Iterator<Item = (String, Canvas)> {
    let tools = joints::ICONS.iter().chain(tools::ICONS).map(|icon| ("tool", icon));
    let others = menu::ICONS.iter().chain(night::ICONS).map(|icon| ("icon", icon));
    tools.chain(others).map(|(family, (name, draw))| {
        let mut canvas = Canvas::new(SIDE, SIDE, Ink(INK, 0.0));
        canvas.placed([SIDE as f32 / 2.0; 2], 0.0, 1.0, draw);
        (format!("images/{family}-{name}.cutout"), canvas.outlined(OUTLINE, INK))
    })
}

/// Points of a circle, between two angles in degrees that run clockwise from the right.
fn arc(centre: [f32; 2], radius: f32, from: f32, to: f32) -> Vec<[f32; 2]> {
    let angle = |step: u8| (from + (to - from) * f32::from(step) / 24.0).to_radians();
    let point = |step| Vec2::from(centre) + Vec2::from_angle(angle(step)) * radius;
    (0..=24).map(|step| point(step).into()).collect()
}

fn star(canvas: &mut Canvas, centre: [f32; 2], radii: [f32; 2], points: u8, color: Rgb) {
    let corner = |step: u8| {
        let angle = (f32::from(step) * 180.0 / f32::from(points) - 90.0).to_radians();
        (Vec2::from(centre) + Vec2::from_angle(angle) * radii[usize::from(step % 2)]).into()
    };
    canvas.polygon(&(0..points * 2).map(corner).collect::<Vec<_>>(), color);
}

/// Points to the right before it is turned clockwise.
fn arrowhead(canvas: &mut Canvas, base: [f32; 2], degrees: f32, size: f32, color: Rgb) {
    canvas.placed(base, degrees, size, |it| {
        it.polygon(&[[0.0, -1.0], [1.2, 0.0], [0.0, 1.0]], color)
    });
}

fn wooden_crate(canvas: &mut Canvas, centre: [f32; 2], side: f32) {
    canvas.placed(centre, 0.0, side / 48.0, |canvas| {
        canvas.rounded([-27.0, -27.0, 54.0, 54.0], 6.0, INK);
        canvas.rounded([-24.0, -24.0, 48.0, 48.0], 4.0, WOOD);
        canvas.rect([-16.0, -16.0, 32.0, 32.0], BARK);
        canvas.line(&[[-16.0, 16.0], [16.0, -16.0]], 9.0, WOOD);
    });
}

fn wheel(canvas: &mut Canvas, centre: [f32; 2], radius: f32) {
    canvas.placed(centre, 0.0, radius / 27.0, |canvas| {
        canvas.dot([0.0; 2], 27.0, RUBBER * 1.9);
        canvas.dot([0.0; 2], 18.0, INK);
        canvas.dot([0.0; 2], 15.0, CREAM);
        for from in [0.0, 180.0] {
            let quarter = [vec![[0.0; 2]], arc([0.0; 2], 15.0, from, from + 90.0)].concat();
            canvas.polygon(&quarter, ORANGE);
        }
    });
}
