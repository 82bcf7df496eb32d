//! The waypoints, each with its brightness, and the links between them, each clear or blocked.
//!
//! Rays are dear, so all of this is kept, and a little of it is looked at again in each step.

use alloc::vec::Vec;

use asset::Lamp;
use glam::Vec3;
use physics::Ray;
use serde::{Deserialize, Serialize};

use super::light::{self, Lights, is_prop};
use crate::things::Things;

/// Waypoints this many metres apart are linked, if the map leaves a way of this width.
pub(super) const SPAN: f32 = 4.5;
const WIDTH: f32 = 0.8;
const MAX_LINKS: usize = 12;
/// Of a waypoint above the ground, which is looked for this far down.
pub(super) const HEIGHT: f32 = 0.75;
const DROP: f32 = 4.0;
/// Steps in which every waypoint's moving light is found again.
const SWEEP: usize = 50;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Link {
    pub(super) to: u16,
    /// By a prop or a door.
    pub(super) is_blocked: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Point {
    pub(super) position: Vec3,
    pub(super) links: heapless::Vec<Link, MAX_LINKS>,
    /// From the map's lamps, and from those that things carry.
    fixed: f32,
    moving: f32,
}

impl Point {
    pub(super) fn harm(&self) -> f32 {
        light::harm(self.fixed + self.moving)
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Web {
    pub(super) points: Vec<Point>,
    /// Steps so far, which say whose turn it is.
    turns: u32,
}

fn over_the_ground(place: Vec3, things: &Things) -> Vec3 {
    let above = place + Vec3::Y * HEIGHT;
    let ray = Ray::new(above, Vec3::NEG_Y, DROP);
    let ground = things.physics.ray_cast(ray, |body| !things.contains(body));
    ground.map_or(above, |hit| hit.point + Vec3::Y * HEIGHT)
}

fn has_way(from: Vec3, to: Vec3, things: &Things) -> bool {
    let aside = (to - from).cross(Vec3::Y).normalize_or_zero() * WIDTH / 2.0;
    // A ray does not meet what it starts in, so they go both ways.
    things.is_in_sight(from, to)
        && things.is_in_sight(to + aside, from + aside)
        && things.is_in_sight(from - aside, to - aside)
}

pub(super) fn is_blocked(from: Vec3, to: Vec3, things: &Things) -> bool {
    let meets_a_prop = |from: Vec3, to: Vec3| {
        let ray = Ray::new(from, to - from, from.distance(to));
        things.physics.ray_cast(ray, |body| things.of(body).is_some_and(is_prop)).is_some()
    };
    meets_a_prop(from, to) || meets_a_prop(to, from)
}

impl Web {
    pub(super) fn new(waypoints: &[Vec3], things: &Things) -> Self {
        let point = |&place: &Vec3| {
            let position = over_the_ground(place, things);
            Point { position, links: heapless::Vec::new(), fixed: 0.0, moving: 0.0 }
        };
        let mut points: Vec<_> = waypoints.iter().map(point).collect();
        let mut near = Vec::new();
        for one in 0..points.len() {
            let from = points[one].position;
            let apart = |other: usize| (from.distance_squared(points[other].position), other);
            near.clear();
            near.extend((one + 1..points.len()).map(apart).filter(|it| it.0 <= SPAN * SPAN));
            near.sort_by(|a, b| a.0.total_cmp(&b.0));
            for &(_, other) in near.iter().take(2 * MAX_LINKS) {
                let has_room = !points[one].links.is_full() && !points[other].links.is_full();
                if has_room && has_way(from, points[other].position, things) {
                    for (end, to) in [(one, other), (other, one)] {
                        let _ = points[end].links.push(Link { to: to as u16, is_blocked: false });
                    }
                }
            }
        }
        Self { points, turns: 0 }
    }

    /// Whether these are its waypoints. It costs far fewer rays than linking them again.
    pub(super) fn is_over(&self, waypoints: &[Vec3], things: &Things) -> bool {
        let positions = waypoints.iter().map(|&place| over_the_ground(place, things));
        self.points.iter().map(|point| point.position).eq(positions)
    }

    pub(super) fn point(&self, number: u16) -> Option<&Point> {
        self.points.get(usize::from(number))
    }

    /// The nearest within a span of a place that the map does not hide from it.
    pub(super) fn nearest(&self, place: Vec3, things: &Things) -> Option<u16> {
        let near = (0..)
            .zip(&self.points)
            .map(|(number, it)| (it.position.distance_squared(place), number, it));
        let seen = near.filter(|it| it.0 <= SPAN * SPAN).take(2 * MAX_LINKS);
        let seen = seen.filter(|it| things.is_in_sight(it.2.position, place));
        seen.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    }

    /// Fixed light changes only with a switch or a prop's shade, so one waypoint a step is enough.
    pub(super) fn refresh(&mut self, lights: &Lights, lamps: &[Lamp], things: &Things) {
        let turns = self.turns as usize;
        self.turns = self.turns.wrapping_add(1);
        for point in self.points.iter_mut().skip(turns % SWEEP).step_by(SWEEP) {
            point.moving = lights.moving(point.position, things);
        }
        let Some(number) = turns.checked_rem(self.points.len()) else { return };
        let point = &mut self.points[number];
        point.fixed = light::fixed(lamps, point.position, things);
        for Link { to, .. } in point.links.clone() {
            if usize::from(to) > number {
                self.examine([number as u16, to], things);
            }
        }
    }

    /// Looks at a link now, and says whether it has just become blocked.
    pub(super) fn examine(&mut self, [one, other]: [u16; 2], things: &Things) -> bool {
        let Some((from, to)) = self.point(one).zip(self.point(other)) else { return false };
        let (is_blocked, mut is_news) = (is_blocked(from.position, to.position, things), false);
        for (end, to) in [(one, other), (other, one)] {
            for link in self.points[usize::from(end)].links.iter_mut().filter(|link| link.to == to)
            {
                is_news = !core::mem::replace(&mut link.is_blocked, is_blocked) && is_blocked;
            }
        }
        is_news
    }
}
