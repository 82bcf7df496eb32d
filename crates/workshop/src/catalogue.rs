//! Every loose thing: its model, its settings, and how a map names it.

use glam::{Vec3, vec3};

use crate::kit::Model;
use crate::{car, dummy, junk, parts, toys};

pub(crate) struct Kind {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    /// `None` for one that is not an OBJ file.
    pub(crate) model: Option<fn() -> Model>,
    /// Its fields in a map. With no shape among them, it collides as its model's hull.
    pub(crate) matter: &'static str,
    /// Of its origin above what it stands on.
    pub(crate) height: f32,
    /// Its `.cfg` file.
    pub(crate) settings: &'static str,
}

const fn kind(
    name: &'static str,
    title: &'static str,
    model: fn() -> Model,
    matter: &'static str,
    height: f32,
) -> Kind {
    Kind { name, title, model: Some(model), matter, height, settings: "solid hull" }
}

const PLANK: Vec3 = vec3(1.6, 0.16, 3.2);

pub(crate) const KINDS: [Kind; 24] = [
    kind("crate", "Crate", || toys::loose_crate(1.0), "box 1 1 1 mass 8 friction 0.6", 0.5),
    kind(
        "little-crate",
        "Little crate",
        || toys::loose_crate(0.4),
        "box 0.4 0.4 0.4 mass 1 friction 0.6",
        0.2,
    ),
    kind(
        "big-crate",
        "Big crate",
        || toys::loose_crate(2.0),
        "box 2 2 2 mass 40 friction 0.6",
        1.0,
    ),
    kind("plank", "Plank", || junk::timber(PLANK), "box 1.6 0.16 3.2 mass 30 friction 0.6", 0.08),
    kind(
        "board",
        "Board",
        || junk::timber(vec3(0.5, 0.12, 4.0)),
        "box 0.5 0.12 4 mass 8 friction 0.6",
        0.06,
    ),
    kind("girder", "Girder", junk::girder, "box 0.4 0.4 4 mass 40", 0.2),
    kind("wedge", "Wedge", toys::wedge, "mass 120 friction 0.9", 0.4),
    kind("block", "Block", toys::block, "box 1.2 1.2 1.2 mass 10 friction 0.6", 0.6),
    kind("brick", "Brick", toys::brick, "box 1.5 0.6 1 mass 6 friction 0.7", 0.3),
    kind("die", "Die", toys::die, "box 0.9 0.9 0.9 mass 4 restitution 0.3", 0.45),
    kind("domino", "Domino", toys::domino, "box 1 2 0.26 mass 6", 1.0),
    kind("ball", "Ball", || toys::ball(0.7), "sphere 0.7 mass 2 restitution 0.7", 0.7),
    kind("big-ball", "Big ball", || toys::ball(1.4), "sphere 1.4 mass 6 restitution 0.7", 1.4),
    kind("skittle", "Skittle", toys::skittle, "box 0.56 1.8 0.56 mass 3 restitution 0.2", 0.9),
    kind("barrel", "Barrel", junk::barrel, "cylinder 0.44 1.2 mass 14", 0.6),
    kind("fuel-barrel", "Fuel barrel", junk::fuel_barrel, "cylinder 0.44 1.2 mass 20", 0.6),
    kind("tyre", "Tyre", junk::tyre, "cylinder 0.6 0.4 mass 8 friction 1 restitution 0.4", 0.2),
    kind("cone", "Cone", junk::cone, "mass 2 friction 0.8", 0.45),
    kind("fridge", "Fridge", junk::fridge, "box 0.9 1.8 0.8 mass 35", 0.9),
    kind("television", "Television", junk::television, "box 1.1 0.8 0.7 mass 14", 0.4),
    kind("seat", "Seat", junk::seat, "box 0.8 0.9 0.8 mass 10", 0.45),
    kind("duck", "Duck", junk::duck, "cylinder 0.6 1.2 mass 25 restitution 0.4", 0.6),
    Kind {
        settings: "solid hull\nlamp at 0 0 0 color 230 170 80 range 7",
        ..kind("lantern", "Lantern", junk::lantern, "cylinder 0.24 0.6 mass 3", 0.3)
    },
    Kind {
        settings: "solid hull\nspot at 0 0.03 -0.3 direction 0 0.1 -1 cone 14 30 color 255 245 220 range 14",
        ..kind(
            "floodlight",
            "Floodlight",
            junk::floodlight,
            "box 0.56 0.6 0.6 mass 8 friction 0.8",
            0.3,
        )
    },
];

type Piece = (&'static str, fn() -> Model);

/// What the game builds with, and no map lists.
pub(crate) const PIECES: [Piece; 12] = [
    ("wheel", car::wheel),
    ("thruster", parts::thruster),
    ("hover", parts::hover),
    ("motor", parts::motor),
    ("lamp", parts::lamp),
    ("balloon", parts::balloon),
    ("ballast", parts::ballast),
    ("dummy-head", dummy::head),
    ("dummy-chest", dummy::chest),
    ("dummy-hips", dummy::hips),
    ("dummy-arm", || dummy::limb(0.07, 0.34)),
    ("dummy-leg", || dummy::limb(0.09, 0.44)),
];

pub(crate) const FLAG: Kind = Kind {
    name: "flag",
    title: "Flag",
    model: None,
    matter: "cylinder 0.45 0.4 mass 40 friction 0.9",
    height: 0.2,
    settings: "solid hull",
};

/// Two warm headlights would be dull, so a toy car has three colours, which add up to white.
pub(crate) const CAR_SETTINGS: &str = "\
spot at 0 0.9 -0.32 direction 0 -0.2 -1 cone 10 22 color 80 255 90 range 18
spot at -0.52 0.1 -1.6 direction -0.16 -0.1 -1 cone 10 24 color 255 50 40 range 17
spot at 0.52 0.1 -1.6 direction 0.16 -0.1 -1 cone 10 24 color 50 90 255 range 17
";
