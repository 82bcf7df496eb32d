//! Wraps points in triangles. The points are snapped to a grid first, so that every test of which
//! side a point is on is exact, and the result is closed whatever the input.

use alloc::vec::Vec;

use glam::Vec3;

use crate::Aabb;

/// Grid steps along each side of the points' box. Cubed, it fits an `i64` with room to spare.
const GRID: f32 = 65_536.0;
/// A point no more than this many grid steps outside is not worth a corner.
const SLACK: f32 = 8.0;

type Cell = [i64; 3];

fn between(from: Cell, to: Cell) -> Cell {
    [to[0] - from[0], to[1] - from[1], to[2] - from[2]]
}

fn dot(a: Cell, b: Cell) -> i64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn normal(cells: &[Cell], triangle: [usize; 3]) -> Cell {
    let [u, v] = [1, 2].map(|corner| between(cells[triangle[0]], cells[triangle[corner]]));
    [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]
}

struct Facet {
    corners: [usize; 3],
    normal: Cell,
    /// The point furthest in front of it, and how many grid steps that is.
    peak: (usize, f32),
}

impl Facet {
    fn new(cells: &[Cell], corners: [usize; 3]) -> Self {
        let mut facet = Self { corners, normal: normal(cells, corners), peak: (0, 0.0) };
        let peak = furthest(cells, |point| facet.height(cells, point));
        let scale = Vec3::from(facet.normal.map(|part| part as f32)).length();
        facet.peak = (peak, facet.height(cells, peak) as f32 / scale);
        facet
    }

    fn height(&self, cells: &[Cell], point: usize) -> i64 {
        dot(self.normal, between(cells[self.corners[0]], cells[point]))
    }

    fn edges(&self) -> [[usize; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }
}

fn furthest(cells: &[Cell], score: impl Fn(usize) -> i64) -> usize {
    (0..cells.len()).max_by_key(|&point| score(point)).unwrap_or(0)
}

/// Triangles, anticlockwise from outside, over at most `most` of the points. None if they are flat.
pub(super) fn wrap(points: &[Vec3], most: usize) -> Option<Vec<[usize; 3]>> {
    let bounds = Aabb::of(points.iter().copied())?;
    // Nearly flat, the scale is infinite and the cells would overflow.
    let scale = Some(GRID / (bounds.max - bounds.min)).filter(|scale| scale.is_finite())?;
    let snap = |point: &Vec3| ((*point - bounds.min) * scale).to_array().map(|part| part as i64);
    let cells: &[Cell] = &points.iter().map(snap).collect::<Vec<_>>();

    let a = furthest(cells, |point| cells[point][0]);
    let b = furthest(cells, |point| {
        dot(between(cells[a], cells[point]), between(cells[a], cells[point]))
    });
    let c =
        furthest(cells, |point| normal(cells, [a, b, point]).iter().map(|part| part.abs()).sum());
    let mut facets = alloc::vec![Facet::new(cells, [a, b, c]), Facet::new(cells, [a, c, b])];
    for _ in 3..most {
        let highest = facets.iter().map(|facet| facet.peak).filter(|peak| peak.1 > SLACK);
        let Some((apex, _)) = highest.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        let seen = facets.extract_if(.., |facet| facet.height(cells, apex) > 0);
        let edges: Vec<_> = seen.flat_map(|facet| facet.edges()).collect();
        let horizon = edges.iter().filter(|[from, to]| !edges.contains(&[*to, *from]));
        facets.extend(horizon.map(|&[from, to]| Facet::new(cells, [from, to, apex])));
    }
    (facets.len() >= 4).then(|| facets.iter().map(|facet| facet.corners).collect())
}
