//! The large animals. Each faces -Z, is centred on its origin, and swims as its `idle`.

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::{Named, animated, chain, links};
use crate::kit::gltf::{Bone, Posture};
use crate::kit::{Model, Surface, around, point};
use crate::palette::{INK, Rgb, WHITE, hex};

pub(super) const DOLPHIN_LENGTH: f32 = 2.6;
pub(super) const SHARK_LENGTH: f32 = 3.6;
pub(super) const TURTLE_LENGTH: f32 = 1.7;
pub(super) const DOLPHIN_BLUE: Rgb = hex(0x6c9cdc);
pub(super) const SHARK_GREY: Rgb = hex(0x7c88a8);

pub(super) const ALL: [Named<Vec<u8>>; 3] =
    [("dolphin", dolphin), ("shark", shark), ("turtle", turtle)];

/// A slice across a body one metre long: its Z, the Y of its middle, and half its height and width.
pub(super) type Slice = [f32; 4];

/// `uv` is given a point, and its height from -1 to 1 within its slice.
pub(super) fn body(
    model: &mut Model,
    skin: Surface,
    slices: &[Slice],
    sides: usize,
    uv: fn(Vec3, f32) -> Vec2,
) {
    let ring = |&[z, y, height, width]: &Slice| {
        let corner = |way: Vec2| {
            let position = vec3(way.y * width, y + way.x * height, z);
            point(position, WHITE, uv(position, way.x))
        };
        around(sides).map(corner).collect()
    };
    model.skin(skin, slices.iter().map(ring).collect());
}

/// The picture runs from nose to tail, and from belly to back. Its bottom left corner is white.
fn belly_to_back(position: Vec3, height: f32) -> Vec2 {
    vec2(position.z + 0.5, 0.5 + height * 0.49)
}

/// Ribs of a fin, each as X, Y, and the Z of its front and back.
fn ribs(ribs: &[[f32; 4]]) -> Vec<[Vec3; 2]> {
    ribs.iter().map(|&[x, y, front, back]| [vec3(x, y, front), vec3(x, y, back)]).collect()
}

/// On the right side, looking out and a little ahead.
fn eye(model: &mut Model, skin: Surface, centre: Vec3, radius: f32, sides: usize) {
    let way = vec3(0.9, 0.15, -0.4).normalize();
    let dome = |from: f32, size: f32, color: Rgb| {
        [(0.0, 1.0), (0.45, 0.75), (0.68, 0.0)].map(|(out, wide)| {
            (centre + way * radius * (from + out * size), radius * size * wide, color)
        })
    };
    model.tube(skin, &dome(-0.1, 1.0, WHITE), sides);
    model.tube(skin, &dome(0.3, 0.66, INK * 0.6), sides);
}

/// Builds at a length of one metre.
pub(super) fn sized(length: f32, build: impl FnOnce(&mut Model)) -> Model {
    Model::build(|model| model.placed(Affine3A::from_scale(Vec3::splat(length)), build))
}

/// Binds a body to a spine whose joints are at these shares of its length from the middle.
pub(super) fn swimmer(
    mut model: Model,
    length: f32,
    joints: &[f32],
    seconds: f32,
    posture: fn(f32) -> Posture,
) -> Vec<u8> {
    model.bind(|it| links(it.z / length, joints, 0.045));
    let pivots: Vec<_> = [-0.15].iter().chain(joints).map(|z| Vec3::Z * z * length).collect();
    animated(&model, &chain(&pivots), seconds, posture)
}

/// A wave that runs back along a spine, turning each bone about `axis` by up to its degrees.
pub(super) fn stroke(angle: f32, axis: Vec3, degrees: &[f32]) -> Posture {
    let turn = |(bone, degrees): (usize, &f32)| axis * *degrees * (angle - bone as f32 * 0.9).sin();
    (degrees.iter().enumerate().map(turn).collect(), Vec3::ZERO)
}

fn dolphin() -> Vec<u8> {
    const SKIN: Surface = Surface::textured("reef-dolphin.satin.clamp", "reef-dolphin");
    const SLICES: [Slice; 24] = [
        [-0.5, -0.03, 0.0, 0.0],
        [-0.495, -0.03, 0.011, 0.013],
        [-0.48, -0.029, 0.018, 0.021],
        [-0.455, -0.027, 0.022, 0.027],
        [-0.432, -0.023, 0.028, 0.033],
        [-0.422, -0.013, 0.041, 0.041],
        [-0.405, -0.003, 0.056, 0.051],
        [-0.38, 0.004, 0.069, 0.062],
        [-0.345, 0.008, 0.08, 0.073],
        [-0.3, 0.011, 0.09, 0.082],
        [-0.25, 0.013, 0.098, 0.089],
        [-0.19, 0.014, 0.104, 0.094],
        [-0.12, 0.015, 0.106, 0.095],
        [-0.05, 0.015, 0.103, 0.091],
        [0.01, 0.014, 0.097, 0.084],
        [0.07, 0.012, 0.088, 0.074],
        [0.13, 0.009, 0.077, 0.061],
        [0.19, 0.006, 0.064, 0.047],
        [0.25, 0.003, 0.051, 0.034],
        [0.3, 0.0, 0.04, 0.025],
        [0.35, -0.002, 0.028, 0.019],
        [0.39, -0.003, 0.018, 0.016],
        [0.43, -0.003, 0.01, 0.011],
        [0.455, -0.003, 0.0, 0.0],
    ];
    let model = sized(DOLPHIN_LENGTH, |model| {
        let blue = SKIN.color(DOLPHIN_BLUE * 0.9);
        body(model, SKIN, &SLICES, 20, belly_to_back);
        let dorsal = [
            [0.0, 0.095, -0.12, 0.08],
            [0.0, 0.135, -0.075, 0.052],
            [0.0, 0.17, -0.04, 0.05],
            [0.0, 0.2, 0.005, 0.064],
            [0.0, 0.215, 0.05, 0.082],
            [0.0, 0.216, 0.088, 0.088],
        ];
        model.fin(blue, &ribs(&dorsal), Vec3::X * 0.2, 8);
        model.mirrored(|model| {
            let flipper = [
                [0.06, -0.035, -0.27, -0.19],
                [0.1, -0.062, -0.258, -0.168],
                [0.14, -0.088, -0.228, -0.148],
                [0.175, -0.108, -0.18, -0.13],
                [0.195, -0.118, -0.125, -0.125],
            ];
            model.fin(blue, &ribs(&flipper), vec3(0.12, 0.2, 0.0), 8);
            let fluke = [
                [0.0, -0.003, 0.36, 0.455],
                [0.035, -0.003, 0.372, 0.474],
                [0.08, -0.003, 0.395, 0.478],
                [0.125, -0.003, 0.435, 0.485],
                [0.15, -0.003, 0.472, 0.494],
                [0.158, -0.003, 0.5, 0.5],
            ];
            model.fin(blue, &ribs(&fluke), Vec3::Y * 0.2, 8);
            eye(model, SKIN, vec3(0.066, 0.008, -0.36), 0.017, 10);
        });
    });
    swimmer(model, DOLPHIN_LENGTH, &[0.01, 0.19, 0.35], 1.25, |angle| {
        stroke(angle, Vec3::X, &[-3.5, 9.0, 14.0, 20.0])
    })
}

fn shark() -> Vec<u8> {
    const SKIN: Surface = Surface::textured("reef-shark.satin.clamp", "reef-shark");
    const SLICES: [Slice; 13] = [
        [-0.5, 0.018, 0.0, 0.0],
        [-0.485, 0.016, 0.018, 0.024],
        [-0.45, 0.01, 0.042, 0.05],
        [-0.39, 0.003, 0.07, 0.074],
        [-0.31, 0.0, 0.092, 0.09],
        [-0.21, 0.0, 0.104, 0.096],
        [-0.1, 0.0, 0.102, 0.09],
        [0.0, 0.001, 0.089, 0.076],
        [0.09, 0.003, 0.071, 0.059],
        [0.18, 0.005, 0.05, 0.041],
        [0.26, 0.007, 0.033, 0.026],
        [0.33, 0.01, 0.024, 0.016],
        [0.41, 0.014, 0.0, 0.0],
    ];
    let model = sized(SHARK_LENGTH, |model| {
        let grey = SKIN.color(SHARK_GREY * 0.9);
        body(model, SKIN, &SLICES, 14, belly_to_back);
        let upright: [&[[f32; 4]]; 4] = [
            &[
                [0.0, 0.08, -0.2, 0.0],
                [0.0, 0.15, -0.14, -0.025],
                [0.0, 0.205, -0.08, -0.02],
                [0.0, 0.24, -0.005, -0.005],
            ],
            &[[0.0, 0.04, 0.15, 0.22], [0.0, 0.09, 0.23, 0.23]],
            &[
                [0.0, 0.01, 0.3, 0.41],
                [0.0, 0.08, 0.36, 0.435],
                [0.0, 0.14, 0.42, 0.465],
                [0.0, 0.19, 0.5, 0.5],
            ],
            &[[0.0, 0.01, 0.3, 0.41], [0.0, -0.055, 0.365, 0.425], [0.0, -0.115, 0.46, 0.46]],
        ];
        upright.iter().for_each(|fin| model.fin(grey, &ribs(fin), Vec3::X * 0.18, 6));
        model.mirrored(|model| {
            let fin = [
                [0.06, -0.04, -0.26, -0.13],
                [0.14, -0.075, -0.22, -0.115],
                [0.21, -0.105, -0.155, -0.095],
                [0.26, -0.125, -0.065, -0.065],
            ];
            model.fin(grey, &ribs(&fin), vec3(0.06, 0.16, 0.0), 6);
            eye(model, SKIN, vec3(0.062, 0.03, -0.405), 0.015, 8);
        });
    });
    swimmer(model, SHARK_LENGTH, &[0.0, 0.18, 0.33], 2.0, |angle| {
        stroke(angle, Vec3::Y, &[-4.0, 10.0, 14.0, 18.0])
    })
}

fn turtle() -> Vec<u8> {
    const SHELL: Surface = Surface::textured("reef-turtle.satin.clamp", "reef-turtle");
    const SHOULDER: Vec3 = vec3(0.17, -0.03, -0.15);
    let (green, cream) = (SHELL.color(hex(0x8cd068)), hex(0xf8e8a8));
    let model = sized(TURTLE_LENGTH, |model| {
        let profile = [
            (0.0, -0.1),
            (0.7, -0.075),
            (0.94, -0.02),
            (1.0, 0.005),
            (0.86, 0.06),
            (0.66, 0.12),
            (0.36, 0.16),
            (0.0, 0.175),
        ];
        let ring = |(radius, height): (f32, f32)| {
            let corner = |way: Vec2| {
                let position = vec3(way.x * 0.29 * (1.0 - 0.12 * way.y), 0.0, way.y * 0.34)
                    * radius
                    + vec3(0.0, height, 0.07);
                let (color, out) = if height < 0.0 { (cream, 1.0) } else { (WHITE, radius) };
                point(position, color, 0.5 + way * out * 0.45)
            };
            around(14).map(corner).collect()
        };
        model.skin(SHELL, profile.map(ring).into());
        let head = [
            [-0.5, 0.03, 0.0, 0.0],
            [-0.485, 0.032, 0.04, 0.04],
            [-0.44, 0.04, 0.07, 0.072],
            [-0.38, 0.04, 0.075, 0.08],
            [-0.31, 0.015, 0.056, 0.06],
            [-0.2, -0.01, 0.055, 0.07],
        ];
        body(model, green, &head, 10, |_, _| Vec2::ZERO);
        model.mirrored(|model| {
            eye(model, SHELL, vec3(0.06, 0.066, -0.425), 0.028, 8);
            let hind = [
                [0.1, -0.03, 0.22, 0.34],
                [0.18, -0.04, 0.31, 0.45],
                [0.23, -0.045, 0.4, 0.49],
                [0.25, -0.045, 0.5, 0.5],
            ];
            model.fin(green, &ribs(&hind), Vec3::Y * 0.25, 6);
        });
        model.bind(|_| [0; 2]);
        model.mirrored(|model| {
            let flipper = [
                [0.17, -0.03, -0.19, -0.09],
                [0.3, -0.03, -0.25, -0.11],
                [0.42, -0.03, -0.24, -0.07],
                [0.54, -0.03, -0.14, -0.02],
                [0.62, -0.03, 0.04, 0.04],
            ];
            model.fin(green, &ribs(&flipper), Vec3::Y * 0.25, 6);
        });
        model.bind(|it| [if it.x > 0.0 { 1 } else { 2 }; 2]);
    });
    let flipper = |name, side: f32| Bone {
        name,
        parent: Some(0),
        pivot: SHOULDER * vec3(side, 1.0, 1.0) * TURTLE_LENGTH,
    };
    let bones = [
        Bone { name: "root", parent: None, pivot: Vec3::ZERO },
        flipper("flipper.R", 1.0),
        flipper("flipper.L", -1.0),
    ];
    animated(&model, &bones, 2.5, |angle| {
        let right = vec3(16.0 * angle.cos(), 14.0 * angle.cos(), 32.0 * angle.sin() - 6.0);
        (
            vec![Vec3::X * 3.0 * angle.cos(), right, right * vec3(1.0, -1.0, -1.0)],
            Vec3::NEG_Y * 0.04 * angle.sin(),
        )
    })
}
