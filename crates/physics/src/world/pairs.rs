//! Keeps solids in the tree, and pairs those that are near and may collide.

use super::World;
use super::contacts::MARGIN;
use crate::body::Solid;
use crate::broad::{self, Pair};
use crate::math::limit_length;
use crate::rigid::{Rigid, State};
use crate::{Pose, Shape};

/// The spare room in a solid's box in the tree: this far all round, and this much travel.
const ROOM: f32 = 0.04;
const ROOM_TIME: f32 = 0.25;
const MAX_ROOM: f32 = 1.0;

impl World {
    /// Takes a solid to where its rigid is.
    #[inline]
    pub(super) fn place_solid(&mut self, slot: u16) {
        let solid = &mut self.solids[slot];
        let rigid = &self.rigids[usize::from(solid.rigid)];
        solid.placed =
            if solid.local == Pose::IDENTITY { rigid.pose } else { rigid.pose * solid.local };
        match solid.shape {
            // Nothing asks how a ball is turned.
            Shape::Sphere { .. } => solid.frame.origin = solid.placed.position,
            _ => solid.frame = solid.placed.into(),
        }
        let bounds = solid.shape.bounds(&solid.frame).grown(rigid.reach + 0.5 * MARGIN);
        solid.bounds = bounds.into();
        solid.moved = true;
        if !solid.roomy.encloses(&solid.bounds) {
            let travel = limit_length(rigid.velocity.linear.get() * ROOM_TIME, MAX_ROOM);
            solid.roomy = bounds.grown(ROOM).swept(travel).into();
            solid.searching = true;
            self.tree.remove(slot);
            self.tree.insert(slot, solid.roomy);
        }
    }

    pub(super) fn may_collide(&self, a: &Solid, b: &Solid) -> bool {
        let (first, second) = (&self.bodies[a.body], &self.bodies[b.body]);
        let (rigid_a, rigid_b) = (self.carrier(a), self.carrier(b));
        let matters = match (a.sensor, b.sensor) {
            (false, false) => rigid_a.is_dynamic() || rigid_b.is_dynamic(),
            (true, false) => rigid_b.state != State::Static,
            (false, true) => rigid_a.state != State::Static,
            (true, true) => false,
        };
        let apart = |tie: &[u16; 3]| tie[1] == b.body && !self.joints[tie[2]].collide;
        matters
            && a.rigid != b.rigid
            && first.filter.meets(second.filter)
            && !self.ties_of(a.body).iter().any(apart)
            && !self.is_wheel_on(a, b)
            && !self.is_wheel_on(b, a)
    }

    /// A wheel that passes through its chassis also passes through what is welded to that.
    fn is_wheel_on(&self, wheel: &Solid, other: &Solid) -> bool {
        self.ties_of(wheel.body).iter().map(|tie| &self.joints[tie[2]]).any(|joint| {
            joint.kind == crate::JointKind::Wheel
                && !joint.collide
                && (joint.rigids[0], joint.bodies[1]) == (other.rigid, wheel.body)
        })
    }

    #[inline]
    pub(super) fn carrier(&self, solid: &Solid) -> &Rigid {
        &self.rigids[usize::from(solid.rigid)]
    }

    /// How many of `capacity` places two solids may fill. Some are kept for contacts with what
    /// does not give way, so that a crowd does not fall through the floor.
    pub(super) fn allowance(&self, a: &Solid, b: &Solid, capacity: usize) -> usize {
        let loose = self.carrier(a).is_dynamic() && self.carrier(b).is_dynamic();
        if loose { capacity - capacity / 4 } else { capacity }
    }

    pub(super) fn find_pairs(&mut self) {
        for &slot in self.moved.slots() {
            let solid = &self.solids[slot];
            if !solid.searching {
                continue;
            }
            self.neighbours.clear();
            self.tree.search(
                |bounds| bounds.overlaps(&solid.roomy),
                |other| self.neighbours.push(other),
            );
            self.neighbours.sort_unstable();
            let mut refused = false;
            for &neighbour in &self.neighbours {
                let (pair, other) = (Pair::new(slot, neighbour), &self.solids[neighbour]);
                // A later solid that is searching will find this one itself.
                if (neighbour >= slot && other.searching)
                    || self.pairs.binary_search_by_key(&pair.key(), Pair::key).is_ok()
                    || !self.may_collide(solid, other)
                {
                    continue;
                }
                let allowed = self.allowance(solid, other, self.capacity.pairs());
                if self.pairs.len() + self.fresh_pairs.len() < allowed {
                    self.fresh_pairs.push(pair);
                } else {
                    refused = true;
                }
            }
            self.solids[slot].searching = refused;
            self.crowded |= refused;
        }
        broad::merge(&mut self.pairs, &mut self.fresh_pairs);
    }
}
