//! Finds where creatures can go, from the scenery's solids.

use glam::{Affine3A, Vec3, vec3};

use super::{HALF, shapes::spoke};
use crate::kit::{Model, Solid};

const SPACING: f32 = 3.0;
/// The game links no waypoints that are further apart.
const LINK: f32 = 4.5;
/// The largest creature's radius with a little to spare, and the height of its centre.
const RADIUS: f32 = 0.75;
const HOVER: f32 = 1.0;

/// Each solid, with the way from the world into its frame.
struct Obstacles<'a>(Vec<(&'a Solid, Affine3A)>);

impl Obstacles<'_> {
    /// Around a creature over this point of the ground.
    fn room(&self, foot: Vec3) -> f32 {
        let distance = |(solid, inwards): &(&Solid, Affine3A)| {
            let point = inwards.transform_point3(foot + Vec3::Y * HOVER);
            match **solid {
                Solid::Box(size) => (point.abs() - size / 2.0).max(Vec3::ZERO).length(),
                Solid::Sphere(radius) => point.length() - radius,
            }
        };
        self.0.iter().map(distance).fold(f32::MAX, f32::min)
    }

    fn links(&self, from: Vec3, to: Vec3) -> bool {
        from.distance(to) < LINK
            && (0..=24u8).all(|step| self.room(from.lerp(to, f32::from(step) / 24.0)) > RADIUS)
    }
}

/// Those that the scenery states, and a grid that gives way to solids. With the doors open, all can
/// be reached from the middle.
pub(super) fn all(scenery: &Model) -> Vec<Vec3> {
    let obstacles = Obstacles(scenery.solids.iter().map(|(it, at)| (it, at.inverse())).collect());
    let stated = scenery.statements.iter().filter(|(start, _)| start == "waypoint");
    let mut found: Vec<Vec3> = stated.map(|(_, place)| place.translation.into()).collect();
    let lines =
        || (0..(2.0 * HALF / SPACING) as u8).map(|it| (f32::from(it) + 0.5) * SPACING - HALF);
    for point in lines().flat_map(|z| lines().map(move |x| vec3(x, 0.0, z))) {
        let nudges = [0.0, 0.5, 1.0, 1.5]
            .into_iter()
            .flat_map(|by| [0, 2, 4, 6, 1, 3, 5, 7].map(|it| spoke(it, 8) * by));
        let free = nudges
            .map(|by| point + vec3(by.x, 0.0, by.y))
            .find(|&it| obstacles.room(it) > RADIUS + 0.2);
        found.extend(free.filter(|it| found.iter().all(|other| other.distance(*it) > 1.2)));
    }
    let mut reached: Vec<_> = found.extract_if(.., |it| it.length() < SPACING).collect();
    let mut next = 0;
    while let Some(&from) = reached.get(next) {
        reached.extend(found.extract_if(.., |to| obstacles.links(from, *to)));
        next += 1;
    }
    reached
}

#[cfg(test)]
mod tests {
    use super::super::{map::places, scenery};
    use super::*;

    #[test]
    fn creatures_can_reach_every_spawn_lair_key_and_loot() {
        let scenery = scenery();
        let waypoints = all(&scenery);
        assert!(waypoints.len() <= 500);
        let stated = scenery.statements.iter().filter(|it| it.0.starts_with("controller"));
        let stated = stated.map(|(start, place)| (start.as_str(), Vec3::from(place.translation)));
        for (what, place) in stated.chain(Vec::from_iter(places())) {
            assert!(waypoints.iter().any(|it| it.distance(place) < 2.5), "{what} at {place}");
        }
    }
}
