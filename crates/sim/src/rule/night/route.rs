//! A* over the waypoints. Light and barricades are costs, not walls, so a creature goes a long way
//! round them, and through them when there is no other way.

use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;

use glam::Vec3;

use super::web::{SPAN, Web};
use crate::things::Things;

/// A metre of the worst light counts as this many more of darkness.
const DREAD: f32 = 40.0;
/// What a blocked link adds, in metres.
const BARRICADE: f32 = 80.0;
const NOWHERE: u16 = u16::MAX;

/// The first waypoints of a way, the next one last. It is planned again before they run out.
pub(super) type Route = heapless::Vec<u16, 8>;

/// In centimetres, which can be ordered.
fn cost(metres: f32) -> u32 {
    (metres * 100.0) as u32
}

fn toil(metres: f32, harm: f32) -> f32 {
    metres * (1.0 + DREAD * harm)
}

/// Scratch.
#[derive(Default)]
pub(super) struct Search {
    /// For each waypoint: the least that it has cost to get there, and from which.
    best: Vec<(u32, u16)>,
    /// By the cost so far plus the least that is left, and then the cost so far.
    open: BinaryHeap<Reverse<(u32, u32, u16)>>,
}

impl Search {
    /// From a place, by any of `starts`, to any waypoint from which `goal` is a short, clear dash.
    /// If there is no way, it leads as near as it can.
    pub(super) fn route(
        &mut self,
        web: &Web,
        (from, starts): (Vec3, &[u16]),
        goal: Vec3,
        things: &Things,
    ) -> Route {
        self.best.clear();
        self.best.resize(web.points.len(), (u32::MAX, NOWHERE));
        self.open.clear();
        for (&start, point) in starts.iter().filter_map(|it| Some((it, web.point(*it)?))) {
            self.offer(
                web,
                (NOWHERE, start),
                cost(toil(from.distance(point.position), point.harm())),
                goal,
            );
        }
        let mut nearest = (f32::MAX, NOWHERE);
        while let Some(Reverse((_, so_far, number))) = self.open.pop() {
            if so_far > self.best[usize::from(number)].0 {
                continue;
            }
            let point = &web.points[usize::from(number)];
            let left = point.position.distance(goal);
            if left <= SPAN && things.is_in_sight(point.position, goal) {
                return self.way_to(number);
            }
            nearest = if left < nearest.0 { (left, number) } else { nearest };
            for (link, next) in point.links.iter().filter_map(|it| Some((it, web.point(it.to)?))) {
                let harm = (point.harm() + next.harm()) / 2.0;
                let metres = toil(point.position.distance(next.position), harm);
                let more = cost(metres + if link.is_blocked { BARRICADE } else { 0.0 });
                self.offer(web, (number, link.to), so_far.saturating_add(more), goal);
            }
        }
        self.way_to(nearest.1)
    }

    fn offer(&mut self, web: &Web, (from, to): (u16, u16), so_far: u32, goal: Vec3) {
        let best = &mut self.best[usize::from(to)];
        if so_far < best.0 {
            *best = (so_far, from);
            let least = cost(web.points[usize::from(to)].position.distance(goal) - SPAN);
            self.open.push(Reverse((so_far.saturating_add(least), so_far, to)));
        }
    }

    fn way_to(&self, end: u16) -> Route {
        let known = |number: u16| (number != NOWHERE).then_some(number);
        let back = core::iter::successors(known(end), |&it| known(self.best[usize::from(it)].1));
        let spare = back.clone().count().saturating_sub(Route::new().capacity());
        back.skip(spare).collect()
    }
}
