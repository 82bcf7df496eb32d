//! How far a ball can travel among a map's colliders.

use asset::{Collider, Shape};
use glam::Vec3;
use physics::Ray;

/// Where a ray's line enters a collider fattened by `margin`.
fn entry(collider: &Collider, ray: Ray, margin: f32) -> Option<f32> {
    let Ray { origin, direction, .. } = ray;
    let offset = origin - collider.pose.position;
    match collider.shape {
        Shape::Sphere { radius } => {
            let closest = -offset.dot(direction);
            let reach = radius + margin;
            let chord = reach * reach - (offset + direction * closest).length_squared();
            (chord > 0.0).then(|| closest - libm::sqrtf(chord))
        }
        Shape::Box { size } => {
            let to_local = collider.pose.rotation.conjugate();
            let (offset, inverse) = (to_local * offset, (to_local * direction).recip());
            let half = size / 2.0 + margin;
            let (a, b) = ((-half - offset) * inverse, (half - offset) * inverse);
            let (enter, leave) = (a.min(b).max_element(), a.max(b).min_element());
            (enter < leave).then_some(enter)
        }
        _ => collider.shape.ball_cast(collider.pose, ray, margin),
    }
}

/// The distance, up to `limit`, that a ball goes along a unit `direction` before it touches.
/// A box or sphere that the ball starts in is ignored.
pub fn free_distance(
    colliders: &[Collider],
    origin: Vec3,
    direction: Vec3,
    radius: f32,
    limit: f32,
) -> f32 {
    let ray = Ray::new(origin, direction, limit);
    let entries = colliders.iter().filter_map(|collider| entry(collider, ray, radius));
    entries.filter(|&enter| enter >= 0.0).fold(limit, f32::min)
}

/// The shortest move that frees a ball from a box or a sphere, if it is in it.
fn way_out(collider: &Collider, centre: Vec3, radius: f32) -> Option<Vec3> {
    let offset = centre - collider.pose.position;
    let (normal, depth) = match collider.shape {
        Shape::Sphere { radius: own } => (offset.normalize_or(Vec3::Y), own - offset.length()),
        Shape::Box { size } => {
            let local = collider.pose.rotation.conjugate() * offset;
            let depths = size / 2.0 - local.abs();
            let axis = depths.min_position();
            (collider.pose.rotation * (Vec3::AXES[axis] * local[axis].signum()), depths[axis])
        }
        _ => return None,
    };
    (depth + radius > 0.0).then(|| normal * (depth + radius))
}

/// A place near `centre` where a ball touches nothing, if a few pushes find one.
fn pushed_clear(colliders: &[Collider], mut centre: Vec3, radius: f32) -> Option<Vec3> {
    const PUSHES: usize = 5;
    // A push goes a little further than it must, so that rounding cannot leave the ball inside.
    const SPARE: f32 = 0.01;
    for _ in 0..PUSHES {
        let Some(push) = colliders.iter().find_map(|solid| way_out(solid, centre, radius)) else {
            return Some(centre);
        };
        centre += push + push.normalize_or_zero() * SPARE;
    }
    None
}

/// Room for a ball near `centre`, or above it if that is in a gap too narrow for the ball.
pub(crate) fn room_near(colliders: &[Collider], centre: Vec3, radius: f32) -> Vec3 {
    const RISES: u8 = 24;
    let mut starts = (0..RISES).map(|rise| centre + Vec3::Y * f32::from(rise) * 2.0 * radius);
    starts.find_map(|start| pushed_clear(colliders, start, radius)).unwrap_or(centre)
}
