//! What grows on the reef and keeps still. They are pale, and take their colours from the map.

use fastrand::Rng;
use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use super::Named;
use crate::kit::{Model, Surface, around, between, lumps, point};
use crate::materials::PLASTIC;
use crate::palette::{Rgb, WHITE, hex};

const MAZE: Surface = Surface::textured("reef-maze", "reef-maze");
const POLYPS: Surface = Surface::textured("reef-polyps", "reef-polyps");
/// At the foot, where little light comes.
pub(super) const ROOT: Rgb = hex(0x806098);
const STEM: Rgb = hex(0xd8bcd0);

pub(super) const ALL: [Named<Model>; 6] = [
    ("staghorn", staghorn),
    ("brain-coral", brain),
    ("table-coral", tables),
    ("sponge", sponges),
    ("finger-coral", fingers),
    ("starfish", starfish),
];

/// Away from upright by `lean` radians, towards `way`.
pub(super) fn leaning(way: Vec2, lean: f32) -> Vec3 {
    vec3(way.x * lean.sin(), lean.cos(), way.y * lean.sin())
}

fn staghorn() -> Model {
    let mut random = Rng::with_seed(2);
    Model::build(|model| {
        for (at, way) in around(5).enumerate() {
            let (lean, length) =
                if at == 0 { (0.15, 1.55) } else { (0.75, between(&mut random, 1.1, 1.4)) };
            let elbow = leaning(way, lean * 1.2) * length * 0.5;
            let tip = elbow + leaning(way, lean * 0.4) * length * 0.55;
            let path = [(Vec3::NEG_Y * 0.2, 0.14, ROOT), (elbow, 0.115, STEM)];
            model.tube(PLASTIC, &[&path[..], &round_end(elbow, tip, 0.09)].concat(), 4);
            for side in [-1.0, 1.0] {
                let way = way.rotate(Vec2::from_angle(side * between(&mut random, 0.9, 1.5)));
                let fork = elbow.lerp(tip, 0.12 + 0.12 * side);
                let tip = fork + leaning(way, 0.8) * between(&mut random, 0.42, 0.6);
                let [neck, end] = round_end(fork, tip, 0.075);
                model.tube(PLASTIC, &[(fork, 0.095, STEM), neck, end], 3);
            }
        }
    })
}

fn round_end(from: Vec3, to: Vec3, radius: f32) -> [(Vec3, f32, Rgb); 2] {
    [(to, radius, WHITE), (to + (to - from).normalize() * radius, 0.0, WHITE)]
}

fn fingers() -> Model {
    let mut random = Rng::with_seed(4);
    Model::build(|model| {
        let outer = around(6).map(|way| (way, 0.8));
        for (way, lean) in outer.chain(around(3).map(|way| (way.perp(), 0.25))) {
            let tip = leaning(way, lean) * between(&mut random, 0.7, 1.0) * (1.2 - lean * 0.4);
            let [neck, end] = round_end(Vec3::ZERO, tip, 0.18);
            let end = (end.0.lerp(tip, 0.25), end.1, end.2);
            model.tube(
                PLASTIC,
                &[(tip.with_y(-0.6) * 0.2, 0.11, ROOT), (neck.0, neck.1, STEM), end],
                5,
            );
        }
    })
}

/// Turns a profile of radius, height and colour. `edge` stretches each direction, and the picture lies flat.
fn lobed(
    model: &mut Model,
    surface: Surface,
    profile: &[(f32, f32, Rgb)],
    sides: usize,
    edge: impl Fn(Vec2) -> Vec3,
) {
    let ring = |(at, &(radius, height, color)): (usize, &(f32, f32, Rgb))| {
        let rest =
            profile[at..].windows(2).map(|it| vec2(it[0].0 - it[1].0, it[0].1 - it[1].1).length());
        let from_top = rest.sum::<f32>();
        let corner =
            |way| point(edge(way) * radius + Vec3::Y * height, color, way * from_top * 0.5);
        around(sides).map(corner).collect()
    };
    model.skin(surface, profile.iter().enumerate().map(ring).collect());
}

fn brain() -> Model {
    let profile = [
        (0.7, -0.25, ROOT),
        (0.86, 0.15, STEM),
        (0.76, 0.52, WHITE),
        (0.44, 0.8, WHITE),
        (0.0, 0.9, WHITE),
    ];
    let edge = |way: Vec2| vec3(way.x, 0.0, way.y) * (1.0 + 0.08 * lumps(way.extend(0.0) * 1.5));
    Model::build(|model| lobed(model, MAZE, &profile, 12, edge))
}

fn tables() -> Model {
    let profile = [
        (0.14, -1.0, ROOT),
        (0.2, -0.3, ROOT),
        (1.0, 0.0, WHITE),
        (0.84, 0.07, WHITE),
        (0.0, -0.04, STEM),
    ];
    Model::build(|model| {
        for (place, size) in [
            (vec3(0.45, 0.45, 0.2), 0.95),
            (vec3(-0.55, 0.7, -0.1), 0.8),
            (vec3(0.1, 1.0, -0.3), 0.62),
        ] {
            let edge = |way: Vec2| {
                let lobe = lumps(way.extend(size * 9.0) * 2.2);
                vec3(way.x, 0.06 * lobe, way.y) * (1.0 + 0.13 * lobe)
            };
            let frame =
                Affine3A::from_translation(place) * Affine3A::from_scale(vec3(size, 1.0, size));
            model.placed(frame, |model| lobed(model, POLYPS, &profile, 10, edge));
        }
    })
}

fn sponges() -> Model {
    Model::build(|model| {
        for (way, height) in around(4).zip([1.7, 1.0, 1.35, 0.7]) {
            let profile = [
                (0.13, -0.2, ROOT),
                (0.26, height * 0.6, STEM),
                (0.23, height, WHITE),
                (0.16, height - 0.02, STEM * 0.6),
                (0.0, height - 0.45, ROOT * 0.15),
            ];
            let lean = Quat::from_rotation_arc(Vec3::Y, leaning(way, 0.46 - height * 0.2));
            let frame = Affine3A::from_rotation_translation(lean, vec3(way.x, 0.0, way.y) * 0.2);
            model.placed(frame, |model| {
                lobed(model, PLASTIC, &profile, 7, |it| vec3(it.x, 0.0, it.y))
            });
        }
    })
}

fn starfish() -> Model {
    let profile = [(0.5, -0.02, STEM), (0.42, 0.07, WHITE), (0.0, 0.15, WHITE)];
    let edge = |way: Vec2| vec3(way.x, 0.0, way.y) * (0.7 + 0.3 * (way.to_angle() * 5.0).cos());
    Model::build(|model| lobed(model, POLYPS, &profile, 10, edge))
}
