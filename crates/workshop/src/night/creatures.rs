//! What comes in the night: dark shapes, known by their eyes and their glowing hems. Up to 24 are
//! about, so each has few triangles and four bones.

use glam::{Affine3A, Vec2, Vec3, vec3};

use super::materials::GHOSTLY;
use super::shapes::{bough, features, skin, spoke};
use crate::kit::gltf::{self, Bone, Cycle, Posture};
use crate::kit::{Model, Surface, Vertex};
use crate::materials::{GLOW, PLASTIC};
use crate::palette::{CREAM, Rgb, hex};

const BODY: u8 = 0;
const HEM: u8 = 1;
/// The right one. The left follows.
const ARM: u8 = 2;

/// Its lengths are shares of its radius.
struct Creature {
    radius: f32,
    hide: Surface,
    hem: Rgb,
    segments: u8,
    /// Each is a path for `bough`, on the right.
    horn: &'static [[f32; 4]],
    arm: &'static [[f32; 4]],
    /// Each is a colour, and shapes for `features`.
    face: [(Rgb, &'static [&'static [[f32; 2]]]); 2],
    seconds: f32,
}

/// A quick imp with long ears.
pub(super) fn gloom() -> Vec<u8> {
    let eye: &[&[[f32; 2]]] =
        &[&[[0.1, 0.1], [0.24, -0.03], [0.46, 0.0], [0.58, 0.2], [0.54, 0.44]]];
    let grin: &[&[[f32; 2]]] = &[
        &[[0.0, -0.2], [0.0, -0.42], [0.14, -0.32]],
        &[[0.1, -0.3], [0.26, -0.42], [0.42, -0.16]],
    ];
    Creature {
        radius: 0.45,
        hide: PLASTIC.color(hex(0x483078)),
        hem: GHOSTLY,
        segments: 8,
        horn: &[[0.4, 0.6, 0.0, 0.3], [0.75, 1.05, 0.05, 0.17], [0.65, 1.5, 0.15, 0.0]],
        arm: &[[0.75, -0.2, -0.1, 0.2], [1.15, -0.2, -0.5, 0.16], [1.1, -0.55, -0.85, 0.0]],
        face: [(hex(0xfff060), eye), (hex(0xffb840), grin)],
        seconds: 0.9,
    }
    .file()
}

/// A slow brute with three eyes and a bull's horns.
pub(super) fn lurker() -> Vec<u8> {
    let eyes: &[&[[f32; 2]]] = &[
        &[[0.2, 0.16], [0.34, 0.06], [0.52, 0.12], [0.6, 0.36]],
        &[[0.0, 0.26], [0.12, 0.42], [0.0, 0.6]],
    ];
    let teeth: &[&[[f32; 2]]] = &[
        &[[0.01, -0.14], [0.11, -0.36], [0.21, -0.13]],
        &[[0.23, -0.13], [0.32, -0.34], [0.42, -0.1]],
        &[[0.44, -0.1], [0.53, -0.44], [0.64, -0.04]],
        &[[0.12, -0.5], [0.32, -0.48], [0.215, -0.28]],
    ];
    Creature {
        radius: 0.7,
        hide: PLASTIC.color(hex(0x582848)),
        hem: hex(0xff3878),
        segments: 10,
        horn: &[
            [0.5, 0.55, 0.0, 0.28],
            [1.05, 0.75, -0.1, 0.2],
            [1.2, 1.15, -0.2, 0.12],
            [0.9, 1.5, -0.3, 0.0],
        ],
        arm: &[
            [0.75, 0.0, 0.0, 0.24],
            [1.25, -0.25, -0.2, 0.2],
            [1.2, -0.55, -0.65, 0.32],
            [0.95, -0.75, -1.1, 0.0],
        ],
        face: [(hex(0xff5838), eyes), (CREAM, teeth)],
        seconds: 1.6,
    }
    .file()
}

impl Creature {
    fn file(&self) -> Vec<u8> {
        let shoulder = Vec3::from_slice(&self.arm[0]);
        let bones = [
            ("body", Vec3::ZERO),
            ("hem", Vec3::ZERO),
            ("arm.R", shoulder),
            ("arm.L", shoulder.with_x(-shoulder.x)),
        ];
        let bones = bones.map(|(name, pivot)| Bone {
            name,
            parent: (name != "body").then_some(BODY.into()),
            pivot: pivot * self.radius,
        });
        let size = Affine3A::from_scale(Vec3::splat(self.radius));
        let model = Model::build(|model| model.placed(size, |model| self.build(model)));
        gltf::glb(&model, &bones, &[Cycle { name: "idle", seconds: self.seconds, posture: hover }])
    }

    fn build(&self, model: &mut Model) {
        // Each is a radius and a height. The first is ragged.
        let rings =
            [(0.95, -0.9), (0.86, -0.5), (1.0, 0.0), (0.85, 0.52), (0.48, 0.88), (0.0, 1.0)];
        let vertex = |ring: usize, segment: u8| {
            let ((out, up), way) = (rings[ring], spoke(segment, self.segments));
            let position = vec3(way.x * out, up, way.y * out);
            Vertex::new(position, position.with_y(up.max(0.0)), Vec2::ZERO)
        };
        let segments = usize::from(self.segments);
        skin(model, self.hide, [rings.len() - 1, segments], |ring, it| vertex(ring + 1, it));
        for segment in 0..self.segments {
            let dim = |ring, on, share: f32| Vertex {
                color: self.hem * share,
                ..vertex(ring, segment + on)
            };
            let (left, right) = (dim(0, 0, 0.45), dim(0, 1, 0.45));
            let tip = left.position.midpoint(right.position) + vec3(0.0, -0.45, 0.2);
            model.polygon(GLOW, [dim(1, 0, 0.14), left, right, dim(1, 1, 0.14)]);
            model.polygon(GLOW, [left, Vertex { position: tip, color: self.hem, ..left }, right]);
        }
        for (color, shapes) in self.face {
            features(model, GLOW.color(color), Vec3::ONE, shapes);
        }
        model.mirrored(|model| {
            let (root, tip) =
                (&self.horn[..self.horn.len() - 1], &self.horn[self.horn.len() - 2..]);
            bough(model, self.hide, root, 3);
            bough(model, GLOW.color(self.hem * 0.8), tip, 3);
        });
        let waist = -0.7 * self.radius;
        model.bind(|point| [if point.y < waist { HEM } else { BODY }; 2]);
        for (side, bone) in [(1.0, ARM), (-1.0, ARM + 1)] {
            model.placed(Affine3A::from_scale(vec3(side, 1.0, 1.0)), |model| {
                bough(model, self.hide, self.arm, 4)
            });
            model.bind(|_| [bone; 2]);
        }
    }
}

fn hover(angle: f32) -> Posture {
    let (sway, lag) = (angle.sin(), angle.cos());
    let arm = |side: f32| vec3(20.0 + side * 26.0 * sway, 0.0, side * 10.0 * lag);
    let turns = vec![
        vec3(-6.0, 0.0, 6.0 * sway),
        vec3(-6.0 + 5.0 * sway, 14.0 * sway, 10.0 * lag),
        arm(1.0),
        arm(-1.0),
    ];
    (turns, Vec3::Y * 0.05 * (2.0 * angle).sin())
}
