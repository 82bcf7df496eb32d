//! Smooth shapes: a skin over rings of points, and the tubes and fins that are made so.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};

use super::{Model, Surface, Vertex};
use crate::palette::Rgb;

/// A point of a skin, which works its normal out.
pub(crate) fn point(position: Vec3, color: Rgb, uv: Vec2) -> Vertex {
    Vertex { color, ..Vertex::new(position, Vec3::Y, uv) }
}

/// This many directions, evenly round a circle.
pub(crate) fn around(count: usize) -> impl Iterator<Item = Vec2> + Clone {
    (0..count).map(move |at| Vec2::from_angle(at as f32 / count as f32 * TAU))
}

/// From 0 to 1, with both ends.
pub(crate) fn shares(steps: usize) -> impl Iterator<Item = f32> + Clone {
    (0..=steps).map(move |at| at as f32 / steps as f32)
}

/// Between about -1 and 1, with bumps about three units apart.
pub(crate) fn lumps(at: Vec3) -> f32 {
    let wave = |x: f32, y: f32, z: f32| at.dot(Vec3::new(x, y, z)).sin();
    (wave(1.3, 0.7, -0.9) + wave(-0.6, 1.5, 1.2) + wave(1.9, -1.1, 1.6) * wave(0.4, 0.9, -2.1))
        / 2.2
}

impl Model {
    /// Joins each closed ring to the next, facing outwards. A ring of one repeated point is a pole.
    pub(crate) fn skin(&mut self, surface: Surface, mut rings: Vec<Vec<Vertex>>) {
        let (last, sides) = (rings.len() - 1, rings[0].len());
        let quads = || (0..last).flat_map(|ring| (0..sides).map(move |side| (ring, side)));
        let corners = |(ring, side): (usize, usize)| {
            [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(up, on)| (ring + up, (side + on) % sides))
        };
        let all = rings.iter().flatten().map(|it| it.position);
        let middle = all.sum::<Vec3>() / (rings.len() * sides) as f32;
        let (mut normals, mut volume) = (vec![vec![Vec3::ZERO; sides]; rings.len()], 0.0);
        for quad in quads().map(corners) {
            let [a, b, c, d] = quad.map(|(ring, side)| rings[ring][side].position);
            let area = (c - a).cross(d - b);
            volume += area.dot(a - middle);
            quad.iter().for_each(|&(ring, side)| normals[ring][side] += area.normalize_or_zero());
        }
        for (ring, normals) in rings.iter_mut().zip(normals) {
            let is_pole = ring.iter().all(|it| it.position.abs_diff_eq(ring[0].position, 1e-4));
            for (vertex, &normal) in ring.iter_mut().zip(&normals) {
                let normal = if is_pole { normals.iter().sum() } else { normal };
                vertex.normal = normal.normalize_or(Vec3::Y) * volume.signum();
            }
        }
        for quad in quads().map(corners) {
            self.polygon(surface, quad.map(|(ring, side)| rings[ring][side]));
        }
    }

    /// Through each point of a path, with the radius and colour there.
    pub(crate) fn tube(&mut self, surface: Surface, path: &[(Vec3, f32, Rgb)], sides: usize) {
        let mut turn = Quat::IDENTITY;
        let ring = |(at, &(centre, radius, color)): (usize, &(Vec3, f32, Rgb))| {
            let along = path[(at + 1).min(path.len() - 1)].0 - path[at.saturating_sub(1)].0;
            turn = Quat::from_rotation_arc(turn * Vec3::Z, along.normalize()) * turn;
            let corner = |way: Vec2| centre + turn * way.extend(0.0) * radius;
            around(sides).map(|way| point(corner(way), color, Vec2::ZERO)).collect()
        };
        self.skin(surface, path.iter().enumerate().map(ring).collect());
    }

    /// A blade with a section like a lens. Each rib is its leading and its trailing point, and
    /// `thickness` is across it for each metre between the two.
    pub(crate) fn fin(
        &mut self,
        surface: Surface,
        ribs: &[[Vec3; 2]],
        thickness: Vec3,
        sides: usize,
    ) {
        let ring = |&[front, back]: &[Vec3; 2]| {
            let corner = |way: Vec2| {
                let bulge = way.y * (1.0 + 0.4 * way.x) * front.distance(back) / 2.0;
                back.lerp(front, way.x / 2.0 + 0.5) + thickness * bulge
            };
            around(sides).map(|way| point(corner(way), Rgb::ONE, Vec2::ZERO)).collect()
        };
        self.skin(surface, ribs.iter().map(ring).collect());
    }

    /// The highest point of the model that is over or under a place, and its face's normal.
    pub(crate) fn top(&self, place: Vec2) -> Option<(f32, Vec3)> {
        let hit = |corners: [Vertex; 3]| {
            let [a, b, c] = corners.map(|it| it.position);
            let [p, q, r] = [a, b, c].map(|it| Vec2::new(it.x, it.z) - place);
            let weights = Vec3::new(r.perp_dot(q), p.perp_dot(r), q.perp_dot(p));
            let height = weights.dot(Vec3::new(a.y, b.y, c.y)) / weights.element_sum();
            (weights.min_element() > 0.0).then(|| (height, (b - a).cross(c - a).normalize()))
        };
        let triangles = self.polygons.values().flatten().flat_map(|it| Self::triangles(it));
        triangles.filter_map(hit).max_by(|a, b| a.0.total_cmp(&b.0))
    }
}
