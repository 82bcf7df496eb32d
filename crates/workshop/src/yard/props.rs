//! Where the loose things lie.

use glam::{Affine3A, Vec3};

use super::buildings::{PAINT_SHOP, WORKSHOP};
use super::field::POND;
use super::ground::SKITTLES;
use super::map::{color, pose};
use super::stunts::{JUMP_X, STAGE};
use crate::catalogue::{FLAG, KINDS, Kind};
use crate::kit::{at, turned};
use crate::palette::{BLUE, GREEN, ORANGE, PINK, RED, Rgb, TEAL, WHITE, YELLOW, bright, hex};

#[derive(Default)]
pub(crate) struct Props(pub(crate) Vec<String>);

fn kinds() -> impl Iterator<Item = &'static Kind> {
    KINDS.iter().chain([&FLAG])
}

impl Props {
    /// `foot` is where it touches what it stands on.
    pub(crate) fn add(&mut self, name: &str, foot: Affine3A, paint: Rgb) {
        let Kind { matter, height, .. } =
            kinds().find(|it| it.name == name).expect("it is in the catalogue");
        // A ball is tilted, to show off its stripes.
        let tilt = Affine3A::from_rotation_x(if matter.starts_with("sphere") { 0.7 } else { 0.0 });
        self.0.push(format!(
            "prop {name} {matter} {} paint {}",
            pose(foot * at(0.0, *height, 0.0) * tilt),
            color(paint)
        ));
    }

    /// Each by its name, X, Z and facing in `frame`.
    pub(crate) fn lay(&mut self, frame: Affine3A, things: &[(&str, f32, f32, f32, Rgb)]) {
        for &(name, x, z, facing, paint) in things {
            self.add(name, frame * turned(x, z, facing), paint);
        }
    }

    /// A wall of crates, with this many in each row from the bottom. Neighbours do not touch.
    pub(crate) fn crates(&mut self, place: Affine3A, rows: &[u8]) {
        for (level, &count) in (0u8..).zip(rows) {
            for index in 0..count {
                let x = (f32::from(index) - f32::from(count - 1) / 2.0) * 1.1;
                let weathered =
                    [WHITE, hex(0xf0e0d0), hex(0xfff4e0), hex(0xe8d0b8)][self.0.len() * 3 % 4];
                self.add("crate", place * at(x, level.into(), 0.0), weathered);
            }
        }
    }

    fn playground(&mut self) {
        self.crates(turned(-1.0, 2.5, 0.0), &[5, 4, 3, 2, 1]);
        self.crates(turned(JUMP_X, -23.0, 0.0), &[3, 3, 2]);
        self.crates(at(STAGE.x - 4.5, STAGE.y, STAGE.z + 1.0) * turned(0.0, 0.0, 15.0), &[2, 1]);
        self.crates(turned(7.2, -7.0, 25.0), &[1, 1, 1]);
        self.crates(turned(23.0, 16.0, 90.0), &[2, 1]);
        for (index, (x, y, facing)) in
            [(4.75, 0.0, 0.0), (6.05, 0.0, 90.0), (5.4, 1.2, 194.0)].into_iter().enumerate()
        {
            self.add("block", at(0.0, y, 0.0) * turned(x, 3.0, facing), bright(index));
        }
        for (row, pin) in
            (0..4u8).flat_map(|row| (0..=row).map(move |pin| (f32::from(row), f32::from(pin))))
        {
            self.add(
                "skittle",
                at(SKITTLES.x + (pin - row / 2.0) * 1.2, 0.0, SKITTLES.y + 2.0 - row * 1.05),
                RED,
            );
        }
        for (name, x, z) in [
            ("ball", -6.2, 3.2),
            ("ball", 14.8, 3.6),
            ("big-ball", -21.0, 1.0),
            ("big-ball", 14.5, -9.5),
        ] {
            self.add(name, turned(x, z, x * 9.0), WHITE);
        }
        self.lay(
            Affine3A::IDENTITY,
            &[
                ("cone", JUMP_X - 3.7, 4.6, 10.0, WHITE),
                ("cone", JUMP_X + 3.6, 5.2, 40.0, WHITE),
                ("barrel", -17.6, 3.4, 0.0, BLUE),
                ("barrel", -18.7, 4.2, 70.0, YELLOW),
                ("die", 17.4, 5.4, 30.0, WHITE),
            ],
        );
        self.lay(
            Affine3A::from_translation(STAGE),
            &[("flag", -7.2, 4.0, 20.0, WHITE), ("flag", 7.2, 4.0, 20.0, WHITE)],
        );
    }

    fn field(&mut self) {
        self.lay(
            Affine3A::from_translation(WORKSHOP),
            &[
                ("plank", 0.0, -1.5, 0.0, WHITE),
                ("seat", -3.8, -3.0, 200.0, RED),
                ("tyre", 3.6, -3.6, 0.0, WHITE),
                ("girder", 9.4, -1.5, 4.0, ORANGE),
                ("board", 8.4, -1.8, -3.0, WHITE),
                ("fridge", -9.8, -6.8, 170.0, hex(0xa8e8d8)),
                ("big-crate", 9.0, 10.4, 12.0, WHITE),
                ("fuel-barrel", 6.6, 9.4, 0.0, WHITE),
                ("barrel", -6.2, 9.4, 0.0, GREEN),
                ("wedge", -12.5, 11.0, 75.0, TEAL),
            ],
        );
        self.lay(
            Affine3A::from_translation(WORKSHOP + Vec3::Y * 1.2),
            &[("television", -4.0, -6.9, 170.0, WHITE)],
        );
        self.lay(
            Affine3A::from_translation(PAINT_SHOP),
            &[
                ("floodlight", -3.2, 0.2, -14.0, WHITE),
                ("lantern", -4.4, 4.0, 0.0, BLUE),
                ("domino", -2.4, -3.0, 20.0, WHITE),
                ("die", 0.6, -4.6, 25.0, WHITE),
                ("brick", 3.4, -3.8, -20.0, PINK),
            ],
        );
        self.add("duck", at(POND.x + 2.0, 0.16, POND.y + 5.8) * turned(0.0, 0.0, 215.0), WHITE);
        // A challenge delivers its like.
        self.0.last_mut().expect("it has just been added").push_str(" name duck");
    }
}

/// The props, and then the spawn menu.
pub(super) fn statements() -> Vec<String> {
    let mut props = Props::default();
    props.playground();
    props.field();
    props
        .0
        .extend(kinds().map(|it| format!("menu {} {} title \"{}\"", it.name, it.matter, it.title)));
    props.0
}
