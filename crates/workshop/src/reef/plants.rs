//! Ornaments that move: each is bent by a short chain of bones.

use fastrand::Rng;
use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::corals::{ROOT, leaning};
use super::floor::SIDE;
use super::{Named, SUNLIGHT, animated, chain, links};
use crate::kit::gltf::Posture;
use crate::kit::{Model, Surface, Vertex, around, between, point, shares};
use crate::materials::PLASTIC;
use crate::palette::{CREAM, Rgb, WHITE, hex};

const LEAF: Surface = Surface::textured("reef-leaf.twosided", "reef-leaf");
const LACE: Surface = Surface::textured("reef-lace.cutout.twosided.clamp", "reef-lace");
const RAYS: Surface = Surface::textured("reef-rays.add.unlit.twosided.clamp", "reef-rays");
const GLITTER: Surface = Surface::textured("reef-glitter.add.unlit.twosided", "reef-glitter");

pub(super) const ALL: [Named<Vec<u8>>; 8] = [
    ("kelp", kelp),
    ("sea-grass", grass),
    ("sea-fan", fan),
    ("anemone", anemone),
    ("clam", clam),
    ("jellyfish", jellyfish),
    ("light-shaft", shaft),
    ("glitter", glitter),
];

/// A wave that runs up a chain of `BONES`.
fn swaying<const BONES: u8, const DEGREES: u8>(angle: f32) -> Posture {
    let turn = |bone: u8| {
        let (late, reach) = (angle - f32::from(bone) * 1.1, 0.5 + 0.5 * f32::from(bone));
        vec3((late + 1.0).sin() * 0.5, 0.0, late.sin()) * reach * f32::from(DEGREES)
    };
    ((0..BONES).map(turn).collect(), Vec3::ZERO)
}

/// Bound to a chain with joints at these heights.
fn upright(mut model: Model, joints: &[f32], seconds: f32, posture: fn(f32) -> Posture) -> Vec<u8> {
    model.bind(|it| links(it.y, joints, joints[0] * 0.3));
    let pivots: Vec<_> = [0.0].iter().chain(joints).map(|&height| Vec3::Y * height).collect();
    animated(&model, &chain(&pivots), seconds, posture)
}

/// A ribbon. At each share of its length, `rib` gives its middle, the way to its edge, and its colour.
fn ribbon(model: &mut Model, steps: usize, rib: impl Fn(f32) -> (Vec3, Vec3, Rgb)) {
    let edges = |share: f32| {
        let (middle, half, color) = rib(share);
        // Light shines through a leaf, so both its sides are lit as its top would be.
        let normal = Vec3::Y + half.normalize_or_zero().cross(Vec3::Y) * 0.35;
        [-1.0, 1.0].map(|side| {
            let uv = vec2(0.5 + side / 2.0, share * steps as f32 / 2.0);
            Vertex { color, ..Vertex::new(middle + half * side, normal, uv) }
        })
    };
    for pair in shares(steps).map(edges).collect::<Vec<_>>().windows(2) {
        model.polygon(LEAF, [pair[0][0], pair[0][1], pair[1][1], pair[1][0]]);
    }
}

fn kelp() -> Vec<u8> {
    let model = Model::build(|model| {
        for (way, height) in around(4).zip([8.0, 5.6, 7.0, 4.2]) {
            ribbon(model, 12, |share| {
                let (up, out) = (share * height, vec3(way.x, 0.0, way.y));
                let curl = out.cross(Vec3::Y) * 0.2 * (up * 1.7 + height).sin();
                let twist = way.perp().rotate(Vec2::from_angle(up * 0.45));
                let width =
                    (share * 5.0 + 0.15).min(1.0) * ((1.0 - share) * 5.0).min(1.0).sqrt() * 0.36;
                let color = hex(0x1c7858).lerp(hex(0xb4e048), share.powf(0.8));
                (
                    out * (0.15 + 0.8 * share.sqrt()) + curl + Vec3::Y * (up - 0.3),
                    vec3(twist.x, 0.0, twist.y) * width,
                    color,
                )
            });
        }
    });
    upright(model, &[2.0, 4.0, 6.0], 5.0, swaying::<4, 7>)
}

fn grass() -> Vec<u8> {
    let mut random = Rng::with_seed(6);
    let model = Model::build(|model| {
        for way in around(9) {
            let [out, height, turn] = [(0.15, 0.75), (0.9, 1.7), (-1.0, 1.0)]
                .map(|(low, high)| between(&mut random, low, high));
            let across = way.perp().rotate(Vec2::from_angle(turn));
            ribbon(model, 3, |share| {
                let middle = vec3(way.x, 0.0, way.y) * out * (0.6 + share * share)
                    + Vec3::Y * (share * height - 0.1);
                let half =
                    vec3(across.x, 0.0, across.y) * 0.11 * (1.0 - share.powi(4)) * (0.6 + share);
                (middle, half, hex(0x2c9060).lerp(hex(0xb0f070), share))
            });
        }
    });
    upright(model, &[0.7], 4.0, swaying::<2, 14>)
}

fn fan() -> Vec<u8> {
    let corner = |across: f32, up: f32| {
        let position = vec3(across * 2.2 - 1.1, up * 2.2 - 0.1, (across - 0.5).abs() * 0.5);
        let color = ROOT.lerp(WHITE, (up * 1.6 + 0.3).min(1.0));
        Vertex { color, ..Vertex::new(position, vec3(0.0, 1.0, 0.3), vec2(across, up)) }
    };
    let model = Model::build(|model| {
        for (left, low) in [(0.0, 0.0), (0.5, 0.0), (0.0, 0.5), (0.5, 0.5)] {
            let square = [(0.0, 0.0), (0.5, 0.0), (0.5, 0.5), (0.0, 0.5)];
            model.polygon(LACE, square.map(|(x, y)| corner(left + x, low + y)));
        }
    });
    upright(model, &[1.0], 5.0, |angle| {
        (vec![Vec3::X * 5.0 * angle.sin(), Vec3::X * 12.0 * (angle - 1.0).sin()], Vec3::ZERO)
    })
}

fn anemone() -> Vec<u8> {
    let model = Model::build(|model| {
        model.tube(
            PLASTIC,
            &[
                (Vec3::NEG_Y * 0.2, 0.4, ROOT),
                (Vec3::Y * 0.25, 0.36, ROOT),
                (Vec3::Y * 0.36, 0.0, ROOT),
            ],
            6,
        );
        for (way, lean) in
            around(9).map(|it| (it, 1.1)).chain(around(6).map(|it| (it.perp(), 0.45)))
        {
            let root = leaning(way, lean) * 0.27 + Vec3::Y * 0.08;
            let bend = root + leaning(way, lean) * 0.45;
            let tip = bend + leaning(way, lean * 0.35) * 0.4;
            model.tube(
                PLASTIC,
                &[(root, 0.07, ROOT * 1.3), (bend, 0.1, WHITE * 0.9), (tip, 0.0, WHITE)],
                3,
            );
        }
    });
    upright(model, &[0.45], 4.0, |angle| {
        (vec![Vec3::ZERO, vec3(angle.cos(), (2.0 * angle).sin(), angle.sin()) * 17.0], Vec3::ZERO)
    })
}

fn clam() -> Vec<u8> {
    let hinge = vec3(0.0, 0.3, 0.6);
    let half = |model: &mut Model, side: f32| {
        let (shell, lip, flesh) = (hex(0xc8a8f0), CREAM, hex(0xff7c9c));
        let profile = [
            (0.0, 0.42, shell),
            (0.62, 0.3, shell),
            (1.0, 0.0, lip),
            (0.8, 0.03, flesh),
            (0.0, 0.2, flesh * 0.7),
        ];
        let ring = |(radius, height, color): (f32, f32, Rgb)| {
            let corner = |(at, way): (usize, Vec2)| {
                let rib = if at % 2 == 0 { 1.0 } else { -1.0 };
                let position = vec3(
                    way.x * 0.9 * radius,
                    0.3 + side * height + rib * 0.06 * radius,
                    way.y * 0.65 * radius,
                );
                point(position, color * (0.92 + 0.08 * rib * side), Vec2::ZERO)
            };
            around(16).enumerate().map(corner).collect()
        };
        model.skin(PLASTIC, profile.map(ring).into());
    };
    let model = Model::build(|model| {
        half(model, -1.0);
        model.ball(PLASTIC, vec3(0.0, 0.32, -0.1), 0.19, 8);
        model.bind(|_| [0; 2]);
        half(model, 1.0);
        model.bind(|_| [1; 2]);
    });
    let gape = |angle: f32| {
        (vec![Vec3::ZERO, Vec3::X * (26.0 + 30.0 * angle.sin()).clamp(0.0, 44.0)], Vec3::ZERO)
    };
    animated(&model, &chain(&[Vec3::ZERO, hinge]), 10.0, gape)
}

fn jellyfish() -> Vec<u8> {
    let mut model = Model::build(|model| {
        let bell = [
            (0.2, 0.0, ROOT),
            (0.05, 0.46, WHITE),
            (0.3, 0.48, WHITE * 0.9),
            (0.56, 0.3, WHITE),
            (0.64, 0.0, WHITE),
        ];
        let ring = |(up, radius, color): (f32, f32, Rgb)| {
            around(10)
                .map(|way| point(vec3(way.x * radius, up, way.y * radius), color, Vec2::ZERO))
                .collect()
        };
        model.skin(PLASTIC, bell.map(ring).into());
        for way in around(5) {
            let knot = |share: f32| {
                let out = way * (0.22 + 0.07 * (share * 9.0).sin());
                (vec3(out.x, 0.15 - share * 1.5, out.y), 0.06 * (1.0 - share.powi(3)), WHITE)
            };
            model.tube(PLASTIC, &shares(4).map(knot).collect::<Vec<_>>(), 3);
        }
    });
    model.bind(|it| links(-it.y, &[0.2, 0.7], 0.15));
    let drift = |angle: f32| (swaying::<3, 14>(angle).0, Vec3::Y * 0.35 * angle.cos());
    animated(&model, &chain(&[Vec3::Y * 0.3, Vec3::NEG_Y * 0.1, Vec3::NEG_Y * 0.6]), 5.0, drift)
}

/// Two crossed sheets of rays, which hang from the surface along the sunlight.
fn shaft() -> Vec<u8> {
    let foot = SUNLIGHT / -SUNLIGHT.y * 17.0;
    let mut model = Model::build(|model| {
        for turn in [0.5, 2.07] {
            let across = Affine3A::from_rotation_y(turn).transform_vector3(Vec3::X);
            let corner = |(side, up): (f32, f32)| {
                let position = foot * (1.0 - up) + across * side * (3.4 - 0.9 * up);
                Vertex::new(position, across.cross(Vec3::Y), vec2(0.5 + side / 2.0, up))
            };
            let corners = [(-1.0, 0.0), (1.0, 0.0), (1.0, 1.0), (-1.0, 1.0)].map(corner);
            model.polygon(RAYS, corners);
        }
    });
    model.bind(|_| [0; 2]);
    let wander = |angle: f32| (vec![vec3(2.0 * angle.cos(), 0.0, 3.0 * angle.sin())], Vec3::ZERO);
    animated(&model, &chain(&[Vec3::ZERO]), 10.0, wander)
}

/// A sheet of light that swirls just under the surface, as far as anyone in the map can see.
fn glitter() -> Vec<u8> {
    let sheet =
        |model: &mut Model| model.patch(GLITTER.tiled(16.0), Vec3::ZERO, Vec2::splat(2.2 * SIDE));
    let mut model = Model::build(sheet);
    model.bind(|_| [0; 2]);
    let swirl = |angle: f32| (vec![Vec3::ZERO], vec3(angle.cos(), 0.0, angle.sin()) * 1.2);
    animated(&model, &chain(&[Vec3::ZERO]), 12.5, swirl)
}
