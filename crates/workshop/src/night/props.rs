//! Where the loose things lie: near the ways into the square, which they can block.

use glam::Affine3A;

use super::farm::BARN;
use super::plants::{SQUAT, pumpkin};
use super::{Piece, stores::shutter};
use crate::catalogue::KINDS;
use crate::kit::{at, turned};
use crate::materials::PLASTIC;
use crate::palette::{BLUE, GREEN, ORANGE, PINK, RED, TEAL, WHITE, YELLOW, hex};
use crate::yard::{map::pose, props::Props};

/// Those that the map carries.
pub(super) const MODELS: [Piece; 2] = [
    ("shutter", shutter, "solid box\nsound metal"),
    (
        "pumpkin",
        |model| pumpkin(model, PLASTIC.color(ORANGE), PUMPKIN_RADIUS),
        "solid hull\nsound soft",
    ),
];
const PUMPKIN_RADIUS: f32 = 0.5;
const PUMPKIN: &str = "pumpkin mass 4 friction 0.8 restitution 0.2";

/// The props, and then the spawn menu. Light has to be found, so the menu has none.
pub(super) fn statements() -> Vec<String> {
    let mut props = Props::default();
    props.crates(turned(-6.2, -11.6, 15.0), &[3, 2, 1]);
    props.crates(turned(7.2, -10.4, -25.0), &[3, 2]);
    props.crates(turned(11.6, 1.0, 80.0), &[2, 1]);
    props.crates(turned(-9.6, 8.6, 60.0), &[2, 2]);
    props.crates(turned(21.0, -3.2, 5.0), &[2, 1]);
    props.lay(
        Affine3A::IDENTITY,
        &[
            ("lantern", -3.4, -3.2, 0.0, RED),
            ("lantern", -11.4, -24.6, 0.0, TEAL),
            ("lantern", 23.6, 12.0, 0.0, BLUE),
            ("floodlight", 10.6, -13.6, -10.0, WHITE),
            ("floodlight", -12.4, 19.6, 150.0, WHITE),
            ("big-crate", -11.0, -14.4, 12.0, WHITE),
            ("big-crate", 13.4, -1.6, -8.0, WHITE),
            ("big-crate", 7.6, 15.6, 20.0, WHITE),
            ("big-crate", -24.0, 12.4, 30.0, WHITE),
            ("barrel", 4.6, -13.8, 0.0, BLUE),
            ("barrel", 5.6, -14.4, 50.0, GREEN),
            ("barrel", -17.6, 1.2, 0.0, YELLOW),
            ("barrel", -18.4, 0.4, 80.0, RED),
            ("barrel", 17.2, 0.6, 0.0, TEAL),
            ("barrel", 9.6, -24.0, 0.0, ORANGE),
            ("fuel-barrel", 22.6, -12.4, 0.0, WHITE),
            ("fuel-barrel", -5.6, 17.6, 0.0, WHITE),
            ("fuel-barrel", -3.6, -25.0, 0.0, WHITE),
            ("plank", 5.4, 3.0, 25.0, WHITE),
            ("plank", -13.4, 10.8, 60.0, WHITE),
            ("board", -7.0, 1.6, -15.0, WHITE),
            ("board", -7.8, 2.0, -10.0, WHITE),
            ("girder", 14.6, -3.9, 88.0, ORANGE),
            ("fridge", 26.4, 0.4, 100.0, hex(0xa8e8d8)),
            ("domino", -15.0, -15.6, 10.0, WHITE),
            ("domino", -11.2, -9.6, 70.0, WHITE),
            ("block", 8.8, 7.6, 20.0, PINK),
            ("cone", -2.8, -13.4, 0.0, WHITE),
            ("cone", 13.0, -9.6, 30.0, WHITE),
            ("tyre", -5.8, 24.4, 0.0, WHITE),
            ("tyre", 24.4, -2.4, 0.0, WHITE),
        ],
    );
    props.lay(
        Affine3A::from_translation(BARN),
        &[
            ("plank", 2.6, 0.6, 0.0, WHITE),
            ("seat", -2.8, -1.6, -70.0, RED),
            ("big-crate", -2.6, 1.8, 0.0, WHITE),
        ],
    );
    let pumpkins = [
        (18.0, 18.0),
        (19.6, 20.8),
        (22.2, 22.4),
        (24.0, 16.2),
        (24.4, 20.0),
        (20.2, 25.4),
        (3.6, -2.4),
        (4.4, -3.2),
    ];
    let mut lines = props.0;
    lines.extend(pumpkins.map(|(x, z)| {
        let place = at(0.0, PUMPKIN_RADIUS * SQUAT * 0.9, 0.0) * turned(x, z, x * 50.0);
        format!("prop {PUMPKIN} {}", pose(place))
    }));
    let unlit = KINDS.iter().filter(|it| !["lantern", "floodlight"].contains(&it.name));
    lines.extend(unlit.map(|it| format!("menu {} {} title \"{}\"", it.name, it.matter, it.title)));
    lines.push(format!("menu {PUMPKIN} title Pumpkin"));
    lines
}
