//! Contact shadows: a soft square or disc, stretched to a thing's outline, on the floors below it.
//!
//! A shadow leans away from the sun but stays under its thing, to show where a jump will land.

use alloc::vec::Vec;

use asset::{Aabb, Collider, Shape};
use glam::{Affine3A, Mat2, Mat3, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use physics::Ray;

use crate::catalog::Bulk;

/// Keeps a shadow out of its floor's depth values.
const LIFT: f32 = 0.025;
/// The shadow models are two metres across and fade out over their outer part.
const SOFT_EDGE: f32 = 1.36;
/// How far a shadow leans, as a share of a true one: its fringe must still show on the sunny side.
const LEAN: f32 = 0.48;
/// The height at which a shadow is gone.
const REACH: f32 = 12.0;
/// The least upward part of a floor's normal.
const STEEPEST: f32 = 0.6;

impl Bulk {
    /// The matrix that takes the shadow model to the outline of three flattened half-axes.
    fn outline(&self, [a, b, c]: [Vec2; 3]) -> Mat2 {
        if self.is_round {
            // An ellipsoid flattens to the ellipse whose matrix is the Cholesky factor of the
            // sum of its axes' outer products.
            let column = a * a.x + b * b.x + c * c.x;
            let first = column / libm::sqrtf(column.x);
            let rest = a.y * a.y + b.y * b.y + c.y * c.y - first.y * first.y;
            return Mat2::from_cols(first, vec2(0.0, libm::sqrtf(rest.abs())));
        }
        // A box flattens to a hexagon: take its largest face, grown by most of the third axis.
        let area = |[u, v, _]: &[Vec2; 3]| u.perp_dot(*v).abs();
        let faces = [[b, c, a], [c, a, b]].into_iter();
        let [u, v, third] =
            faces.fold([a, b, c], |best, face| if area(&face) > area(&best) { face } else { best });
        let signed = u.perp_dot(v);
        let growth = (vec2(third.perp_dot(v), u.perp_dot(third)) / signed).abs() * 0.6 + 1.0;
        Mat2::from_cols(u * growth.x, v * growth.y * signed.signum())
    }
}

/// The upward face of a box, the top of a ball, or a piece of any other shape taken to be flat.
#[derive(Clone, Copy, Debug)]
struct Floor {
    centre: Vec3,
    /// Right-handed, with the normal as Y.
    axes: Mat3,
    half: Vec2,
    /// Half its extent along the world's X and Z.
    spread: Vec2,
}

impl Floor {
    fn new(collider: &Collider) -> Option<Self> {
        let (axes, half) = match collider.shape {
            Shape::Box { size } => (Mat3::from_quat(collider.pose.rotation), size / 2.0),
            Shape::Sphere { radius } => (Mat3::IDENTITY, vec3(0.35, 1.0, 0.35) * radius),
            _ => return None,
        };
        let up = axes.row(1).abs().max_position();
        let (across, along) = ((up + 1) % 3, (up + 2) % 3);
        let (x, normal) = (axes.col(across), axes.col(up) * axes.col(up).y.signum());
        let z = x.cross(normal);
        (normal.y >= STEEPEST).then(|| Self {
            centre: collider.pose.position + normal * half[up],
            axes: Mat3::from_cols(x, normal, z),
            half: vec2(half[across], half[along]),
            spread: x.xz().abs() * half[across] + z.xz().abs() * half[along],
        })
    }

    /// The ground straight below a point.
    fn below(point: Vec3, radius: f32, colliders: &[(Aabb, Collider)]) -> Option<Self> {
        let ray = Ray::new(point, Vec3::NEG_Y, REACH + radius);
        let span = Aabb { min: point.with_y(point.y - ray.length), max: point };
        let near = colliders.iter().filter(|(bounds, _)| bounds.overlaps(&span));
        let hits = near.filter_map(|(_, it)| it.shape.ray_cast(it.pose, ray));
        let (distance, normal) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let (x, half) = (normal.cross(Vec3::Z).normalize_or(Vec3::X), Vec2::splat(radius * 3.0));
        (normal.y >= STEEPEST).then(|| Self {
            centre: point.with_y(point.y - distance + LIFT),
            axes: Mat3::from_cols(x, normal, x.cross(normal)),
            half,
            spread: half,
        })
    }

    /// The shadow of a thing at `centre` with these half-axes, if any falls here.
    fn receive(&self, bulk: &Bulk, centre: Vec3, axes: [Vec3; 3], light: Vec3) -> Option<Blob> {
        let to_local = self.axes.transpose();
        let (centre, down, light) =
            (to_local * (centre - self.centre), -to_local.y_axis, to_local * light);
        let axes = axes.map(|axis| to_local * axis);
        let heights = Vec3::from(axes.map(|axis| axis.y.abs()));
        let half_height = if bulk.is_round { heights.length() } else { heights.element_sum() };
        let gap = (centre.y - half_height).max(0.0);
        if centre.y <= 0.0 || gap >= REACH {
            return None;
        }

        let lean = light.xz() / -light.y.min(-STEEPEST) * LEAN;
        let shape = bulk.outline(axes.map(|axis| axis.xz() + lean * axis.y)) * SOFT_EDGE;
        let middle = centre.xz() + down.xz() / -down.y * gap + lean * half_height.min(centre.y);

        // A quad cannot be clipped, so what would hang over the edge is squeezed in.
        let extent = shape.x_axis.abs() + shape.y_axis.abs();
        let (min, max) = ((middle - extent).max(-self.half), (middle + extent).min(self.half));
        let kept = (max - min) / (extent * 2.0);
        if !kept.cmpgt(Vec2::splat(0.1)).all() {
            return None;
        }
        let middle = min.midpoint(max);
        let flat = |axis: Vec2| self.axes * vec3(axis.x * kept.x, 0.0, axis.y * kept.y);
        let place = Affine3A::from_mat3_translation(
            Mat3::from_cols(flat(shape.x_axis), self.axes.y_axis, flat(shape.y_axis)),
            self.centre + self.axes * vec3(middle.x, LIFT, middle.y),
        );
        let share = kept.element_product();
        let strength = (1.0 - gap / REACH) / (1.0 + gap * 0.35) * (share * 2.0).min(1.0);
        Some(Blob { place, strength, whole: share > 0.99 })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Blob {
    /// From the shadow model to the world.
    pub(crate) place: Affine3A,
    /// From 0 to 1.
    pub(crate) strength: f32,
    /// Whether its floor caught all of it.
    whole: bool,
}

/// Where a map's shadows can fall.
#[derive(Debug)]
pub(crate) struct Floors {
    floors: Vec<Floor>,
    /// The colliders that are neither boxes nor balls, each with a box around it.
    uneven: Vec<(Aabb, Collider)>,
    caught: Vec<Blob>,
}

impl Floors {
    pub(crate) fn new(colliders: &[Collider]) -> Self {
        let is_even = |it: &Collider| matches!(it.shape, Shape::Box { .. } | Shape::Sphere { .. });
        let boxed = |it: &Collider| (it.shape.bounds_at(it.pose), it.clone());
        Self {
            floors: colliders.iter().filter_map(Floor::new).collect(),
            uneven: colliders.iter().filter(|it| !is_even(it)).map(boxed).collect(),
            caught: Vec::new(),
        }
    }

    /// The shadows of one thing, in light that travels along `light`.
    pub(crate) fn cast(&mut self, bulk: &Bulk, place: &Affine3A, light: Vec3) -> &[Blob] {
        let centre = place.transform_point3(bulk.centre);
        let axes = Vec3::AXES.map(|axis| place.transform_vector3(axis * bulk.half));
        let near = self.floors.iter().filter(|floor| {
            (centre - floor.centre).xz().abs().cmplt(floor.spread + bulk.radius * 1.5).all()
        });
        let below = Floor::below(centre, bulk.radius, &self.uneven);
        self.caught.clear();
        self.caught.extend(
            near.chain(&below).filter_map(|floor| floor.receive(bulk, centre, axes, light)),
        );

        // Nothing passes a floor that caught it all.
        let whole = self.caught.iter().filter(|shadow| shadow.whole);
        let lowest = whole.map(|shadow| shadow.place.translation.y).fold(f32::MIN, f32::max);
        self.caught.retain(|shadow| !shadow.whole || shadow.place.translation.y >= lowest);
        &self.caught
    }
}
