//! Shapes that lean, taper and glow.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use super::materials::HALO;
use crate::kit::{Model, Surface, Vertex};
use crate::palette::Rgb;

/// The way to one of `count` points around the unit circle.
pub(super) fn spoke(index: u8, count: u8) -> Vec2 {
    Vec2::from_angle(f32::from(index % count) / f32::from(count) * TAU)
}

/// Joins each of `rings` to the next with `segments` quads.
pub(super) fn skin(
    model: &mut Model,
    surface: Surface,
    [rings, segments]: [usize; 2],
    vertex: impl Fn(usize, u8) -> Vertex,
) {
    for (ring, segment) in (1..rings).flat_map(|it| (0..segments as u8).map(move |on| (it, on))) {
        let corners = [(1, 0), (1, 1), (0, 1), (0, 0)];
        model.polygon(surface, corners.map(|(back, on)| vertex(ring - back, segment + on)));
    }
}

/// A bent tube through points of X, Y, Z and radius.
pub(super) fn bough(model: &mut Model, surface: Surface, path: &[[f32; 4]], segments: u8) {
    let point = |ring: usize| Vec3::from_slice(&path[ring.min(path.len() - 1)]);
    let first = (point(1) - point(0)).normalize();
    let (across, up) = first.any_orthonormal_pair();
    skin(model, surface, [path.len(), segments.into()], |ring, segment| {
        let along = (point(ring + 1) - point(ring.saturating_sub(1))).normalize();
        let way = spoke(segment, segments);
        let normal = Quat::from_rotation_arc(first, along) * (across * way.x + up * way.y);
        Vertex::new(point(ring) + normal * path[ring][3], normal, Vec2::ZERO)
    });
}

/// Four walls through level rectangles, from the bottom up. Each is a centre and a size.
pub(super) fn storeys(model: &mut Model, surface: Surface, levels: &[(Vec3, Vec2)]) {
    let corner = |(centre, size): (Vec3, Vec2), index: usize| {
        let way = [vec2(-0.5, 0.5), vec2(0.5, 0.5), vec2(0.5, -0.5), vec2(-0.5, -0.5)][index % 4];
        centre + vec3(way.x * size.x, 0.0, way.y * size.y)
    };
    for (pair, side) in levels.windows(2).flat_map(|pair| (0..4).map(move |side| (pair, side))) {
        let corners = [(0, 0), (0, 1), (1, 1), (1, 0)];
        model.flat(surface, &corners.map(|(up, on)| corner(pair[up], side + on)));
    }
}

/// A level pool of light that fades to nothing at its rim. It is only drawn, and scares nothing.
pub(super) fn pool(model: &mut Model, centre: Vec3, radius: f32, color: Rgb) {
    let rings = [(0.0, 1.0), (0.45, 0.35), (1.0, 0.0)];
    skin(model, HALO, [rings.len(), 10], |ring, segment| {
        let (way, (reach, strength)) = (spoke(segment, 10) * radius, rings[ring]);
        let position = centre + vec3(way.x, 0.0, way.y) * reach;
        Vertex { color: color * strength, ..Vertex::new(position, Vec3::Y, Vec2::ZERO) }
    });
}

/// Convex shapes on the front of an ellipsoid about the origin, in shares of its `radii`. Each is
/// given for the right side, and mirrored.
pub(super) fn features(model: &mut Model, surface: Surface, radii: Vec3, shapes: &[&[[f32; 2]]]) {
    let vertex = |&[x, y]: &[f32; 2]| {
        let normal = vec3(x, y, -(1.0 - x * x - y * y).sqrt());
        Vertex::new(normal * radii * 1.03, normal, Vec2::ZERO)
    };
    model.mirrored(|model| {
        shapes.iter().for_each(|shape| model.polygon(surface, shape.iter().map(vertex)))
    });
}

/// A flat, convex shape that faces +Z.
pub(super) fn plate(model: &mut Model, surface: Surface, centre: Vec3, outline: &[Vec2]) {
    let vertex = |it: &Vec2| Vertex::new(centre + it.extend(0.0), Vec3::Z, Vec2::ZERO);
    model.polygon(surface, outline.iter().map(vertex));
}

/// The outline of a window or a headstone, counter-clockwise from its bottom left. It stands on the origin.
pub(super) fn arched(size: Vec2) -> [Vec2; 7] {
    [[-0.5, 0.0], [0.5, 0.0], [0.5, 0.7], [0.33, 0.92], [0.0, 1.0], [-0.33, 0.92], [-0.5, 0.7]]
        .map(|point| Vec2::from(point) * size)
}
