//! What is loose: parts for submarines, and cargo.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::floor::ground;
use super::landmarks::PODIUM;
use super::{LAGOON, Named, SURFACE, TEMPLE, WRECK};
use crate::kit::export::numbers;
use crate::kit::{Model, around, at};
use crate::materials::{METAL, PAINTWORK, PLASTIC};
use crate::palette::{
    BARK, CREAM, GLASS, INK, ORANGE, RED, RUBBER, Rgb, STEEL, TEAL, WHITE, YELLOW, bright, hex,
};
use crate::yard::{color, pose};

/// Of the water, in kilograms a cubic metre. Props are as light as toys, so in real water all would float.
pub(super) const DENSITY: f32 = 30.0;

pub(super) const MODELS: [Named<Model>; 6] = [
    ("float", float),
    ("weight", weight),
    ("tube-hull", tube_hull),
    ("nose-dome", nose_dome),
    ("chest", chest),
    ("amphora", amphora),
];

/// A kind of prop: the start of its statement, and the height of its origin over the ground.
type Kind = (&'static str, f32);

/// It lifts 24 kg, which is what a weight holds down.
const FLOAT: Kind = ("float sphere 0.6 mass 3 restitution 0.3", 0.6);
const WEIGHT: Kind = ("weight box 0.6 0.5 0.6 mass 30 friction 0.9", 0.25);
/// These two only just sink.
const HULL: Kind = ("tube-hull mass 147 friction 0.8", 0.8);
const DOME: Kind = ("nose-dome mass 40 friction 0.8", 0.8);
const CHEST: Kind = ("chest box 1.3 0.9 0.8 mass 80 friction 0.8", 0.45);
const AMPHORA: Kind = ("amphora cylinder 0.36 1.2 mass 22 friction 0.8", 0.6);
const BARREL: Kind = ("barrel cylinder 0.44 1.2 mass 32", 0.6);
const GIRDER: Kind = ("girder box 0.4 0.4 4 mass 40", 0.2);
const PLANK: Kind = ("plank box 1.6 0.16 3.2 mass 30 friction 0.6", 0.08);
const CRATE: Kind = ("crate box 1 1 1 mass 8 friction 0.6", 0.5);
const DUCK: Kind = ("duck cylinder 0.6 1.2 mass 12 restitution 0.4", 0.6);

/// The `.cfg` file of any model that the reef carries.
pub(super) fn settings(model: &str) -> &'static str {
    match model {
        "float" => "solid sphere\nsound rubber\n",
        "weight" | "tube-hull" | "nose-dome" => "solid hull\nsound metal\n",
        "amphora" => "solid hull\nsound stone\n",
        _ => "solid box\n",
    }
}

fn float() -> Model {
    Model::build(|model| {
        let profile = Model::meridian(0.6, 8);
        model.lathe(PAINTWORK, &profile, 12);
        model.lathe(
            PLASTIC.color(CREAM),
            &[[0.56, -0.16], [0.63, -0.1], [0.63, 0.1], [0.56, 0.16]],
            12,
        );
        model.drum(PLASTIC.color(RUBBER), Vec3::ZERO, Vec3::Y * 0.64, 0.1, 6);
    })
}

fn weight() -> Model {
    Model::build(|model| {
        let taper = |point: Vec3| point * vec3(0.9 - point.y * 0.4, 1.0, 0.9 - point.y * 0.4);
        model.moulded([PLASTIC.color(RUBBER * 1.4); 6], vec3(0.6, 0.5, 0.6), 0.05, taper);
        let ring = around(6)
            .cycle()
            .take(7)
            .map(|it| (vec3(it.x * 0.12, 0.28 + it.y * 0.12, 0.0), 0.035, YELLOW));
        model.tube(PLASTIC, &ring.collect::<Vec<_>>(), 3);
    })
}

/// Builds about Y what is to lie along -Z.
fn lying(build: impl FnOnce(&mut Model)) -> Model {
    Model::build(|model| model.placed(Affine3A::from_rotation_x(-FRAC_PI_2), build))
}

fn tube_hull() -> Model {
    lying(|model| {
        model.lathe(PAINTWORK, &[[0.77, -1.05], [0.77, 1.05]], 14);
        for end in [-1.0, 1.0] {
            model.drum(PLASTIC.color(STEEL), Vec3::Y * end * 1.12, Vec3::Y * 0.08, 0.8, 14);
        }
        model.mirrored(|model| {
            for along in [-0.5, 0.5] {
                let port =
                    [(0.68, 0.3, STEEL), (0.8, 0.28, STEEL), (0.805, 0.2, INK), (0.82, 0.0, GLASS)];
                model.tube(
                    PLASTIC,
                    &port.map(|(out, radius, color)| (vec3(out, along, 0.0), radius, color)),
                    8,
                );
            }
        });
    })
}

fn nose_dome() -> Model {
    lying(|model| {
        model.drum(PAINTWORK, Vec3::NEG_Y * 0.3, Vec3::Y * 0.1, 0.8, 14);
        model.placed(at(0.0, -0.24, 0.0), |model| {
            model.lathe(METAL.color(GLASS), &Model::meridian(0.72, 8)[4..], 14)
        });
    })
}

fn chest() -> Model {
    Model::build(|model| {
        let (wood, gold) = (PLASTIC.color(BARK), PLASTIC.color(YELLOW));
        for (surface, x, half, swell) in
            [(wood, 0.0, 0.63, 0.0), (gold, -0.45, 0.07, 0.03), (gold, 0.45, 0.07, 0.03)]
        {
            model.cuboid(surface, vec3(x, -0.2, 0.0), vec3(half * 2.0, 0.5, 0.76 + swell * 2.0));
            model.drum(surface, vec3(x, 0.05, 0.0), Vec3::X * (half - 0.005), 0.38 + swell, 12);
        }
        model.cuboid(gold, Vec3::Y * 0.03, vec3(1.3, 0.07, 0.8));
        model.rounded(gold, vec3(0.0, -0.02, -0.4), vec3(0.22, 0.28, 0.08), 0.03);
    })
}

fn amphora() -> Model {
    let profile = [
        [0.0, -0.6],
        [0.22, -0.6],
        [0.22, -0.6],
        [0.34, -0.2],
        [0.37, 0.0],
        [0.34, 0.18],
        [0.15, 0.4],
        [0.23, 0.6],
        [0.23, 0.6],
        [0.0, 0.45],
    ];
    let band = |ring, _| match ring {
        4 => CREAM,
        8 => INK,
        _ => hex(0xe08050),
    };
    Model::build(|model| model.banded(PLASTIC, &profile, 10, band))
}

fn prop((start, height): Kind, foot: Vec3, degrees: f32, paint: Rgb) -> String {
    let place = Affine3A::from_translation(foot + Vec3::Y * height)
        * Affine3A::from_rotation_y(degrees.to_radians());
    format!("prop {start} {} paint {}", pose(place), color(paint))
}

/// Something that floats, on a rope from the floor.
fn moored(name: String, kind: Kind, place: Vec2, rope: f32, paint: Rgb) -> [String; 2] {
    let foot = ground(place);
    [
        format!("{} name {name}", prop(kind, foot + Vec3::Y * rope, 0.0, paint)),
        format!(
            "joint rope prop {name} at {} end {}",
            numbers(foot.as_ref()),
            numbers((foot + Vec3::Y * rope).as_ref())
        ),
    ]
}

/// Where the treasure lies, as a challenge's fields.
pub(super) fn treasure() -> String {
    format!(
        "prop treasure at {}",
        numbers((ground(LAGOON + vec2(0.0, 5.0)) + Vec3::Y * CHEST.1).as_ref())
    )
}

pub(super) fn statements() -> Vec<String> {
    let menu = [
        (FLOAT, "Float", ORANGE),
        (WEIGHT, "Weight", WHITE),
        (HULL, "Tube hull", YELLOW),
        (DOME, "Nose dome", YELLOW),
        (CHEST, "Chest", WHITE),
        (AMPHORA, "Amphora", WHITE),
    ];
    let mut lines: Vec<_> = menu
        .map(|((start, _), title, paint)| {
            format!("menu {start} title \"{title}\" paint {}", color(paint))
        })
        .into();
    let mut lay = |kind, place: Vec2, lift: f32, degrees, paint| {
        lines.push(prop(kind, ground(place) + Vec3::Y * lift, degrees, paint))
    };

    // A builder's yard, to each side of the spawns' view.
    for (side, paint) in [(-1.0, YELLOW), (1.0, RED)] {
        let spot = |x: f32, z: f32| LAGOON + vec2(side * x, z);
        lay(HULL, spot(6.0, -4.0), 0.0, side * 20.0, paint);
        lay(HULL, spot(8.0, -2.6), 0.0, side * 20.0, paint);
        lay(DOME, spot(4.2, -6.0), 0.0, 180.0 - side * 30.0, paint);
        for (x, lift) in [(0.0, 0.0), (0.7, 0.0), (1.4, 0.0), (0.35, 0.5), (1.05, 0.5)] {
            lay(WEIGHT, spot(1.8 + x, -8.5), lift, 0.0, WHITE);
        }
        for layer in [0.0, 1.0] {
            lay(PLANK, spot(6.5, 6.0), layer * 0.16, layer * 12.0, WHITE);
            lay(GIRDER, spot(3.6 + layer * 0.6, 7.0), 0.0, 0.0, TEAL);
        }
    }
    for (at, way) in around(7).enumerate() {
        lay(BARREL, WRECK + vec2(6.2, -2.6) + way * 1.5, 0.0, 50.0 * at as f32, bright(at));
        lay(AMPHORA, TEMPLE + way * 3.2, PODIUM, 0.0, WHITE);
    }
    for (at, way) in around(4).enumerate() {
        lay(AMPHORA, WRECK + vec2(7.5, 6.5) + way * 0.9, 0.0, 70.0 * at as f32, WHITE);
    }
    lay(CHEST, WRECK + vec2(-6.0, 3.5), 0.0, 140.0, WHITE);
    lines.push(prop(CHEST, ground(TEMPLE) + Vec3::Y * PODIUM, 160.0, WHITE) + " name treasure");

    for (at, way) in around(8).enumerate() {
        let place = LAGOON + way.rotate(Vec2::from_angle(0.39)) * 10.0;
        lines.extend(moored(
            format!("buoy-{at}"),
            FLOAT,
            place,
            3.0 + (at % 3) as f32 * 1.1,
            bright(at),
        ));
    }
    for (at, way) in around(4).enumerate() {
        lines.extend(moored(
            format!("cargo-{at}"),
            CRATE,
            WRECK + vec2(9.0, -9.0) + way * 1.8,
            2.5 + at as f32,
            WHITE,
        ));
        let afloat = LAGOON + vec2(0.0, -14.0) + way * (3.0 + at as f32);
        lines.push(prop(DUCK, vec3(afloat.x, SURFACE - 0.35, afloat.y), 80.0 * at as f32, WHITE));
        let adrift = LAGOON + way.perp() * 6.0;
        lines.push(prop(FLOAT, vec3(adrift.x, SURFACE - 0.3, adrift.y), 0.0, bright(at)));
    }
    lines
}
