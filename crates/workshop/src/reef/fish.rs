//! Small fish, cheap enough for schools: one part, two bones, and a picture seen from the side.

use glam::{Vec2, Vec3, vec2, vec3};

use super::Named;
use super::animals::{body, sized, stroke, swimmer};
use crate::kit::{Model, Surface, Vertex};

pub(super) const LENGTH: f32 = 0.7;

pub(super) const ALL: [Named<Vec<u8>>; 4] = [
    ("clownfish", || fish(Surface::textured("reef-clownfish.clamp", "reef-clownfish"), 0.19, 0.09)),
    ("tang", || fish(Surface::textured("reef-tang.clamp", "reef-tang"), 0.23, 0.08)),
    ("butterflyfish", || {
        fish(Surface::textured("reef-butterflyfish.clamp", "reef-butterflyfish"), 0.27, 0.17)
    }),
    ("sardine", || fish(Surface::textured("reef-sardine.clamp", "reef-sardine"), 0.125, 0.06)),
];

fn side_on(position: Vec3, _: f32) -> Vec2 {
    vec2(position.z, position.y) + 0.5
}

/// A flat fin, seen from both sides.
fn fin(model: &mut Model, skin: Surface, corners: &[Vec3]) {
    for side in [-1.0, 1.0] {
        let normal = vec3(side, 0.8, 0.0);
        model.polygon(skin, corners.iter().map(|&it| Vertex::new(it, normal, side_on(it, 0.0))));
    }
}

/// `height` is half of its body's, and `crest` that of the fin on its back, for a length of one.
fn fish(skin: Surface, height: f32, crest: f32) -> Vec<u8> {
    let outline =
        [(-0.5, 0.0), (-0.43, 0.48), (-0.28, 0.88), (-0.08, 1.0), (0.13, 0.68), (0.32, 0.0)];
    let slices = outline.map(|(z, share)| [z, 0.0, height * share, (0.05 + height * 0.25) * share]);
    let flat = |z: f32, y: f32| vec3(0.0, y, z);
    let model = sized(LENGTH, |model| {
        body(model, skin, &slices, 6, side_on);
        let top = height + crest;
        fin(
            model,
            skin,
            &[
                flat(-0.28, height * 0.8),
                flat(-0.08, top),
                flat(0.14, top * 0.86),
                flat(0.2, height * 0.3),
            ],
        );
        fin(
            model,
            skin,
            &[flat(-0.08, -height * 0.9), flat(0.15, -top * 0.86), flat(0.2, -height * 0.3)],
        );
        for up in [-1.0, 1.0] {
            fin(
                model,
                skin,
                &[flat(0.22, 0.0), flat(0.5, up * (0.1 + height * 0.4)), flat(0.44, 0.0)],
            );
        }
    });
    swimmer(model, LENGTH, &[0.13], 0.5, |angle| stroke(angle, Vec3::Y, &[-7.0, 30.0]))
}
