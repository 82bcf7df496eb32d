//! Finds the contacts of the solids that have moved.

use glam::Vec3;

use super::World;
use super::touches::TOUCH_GAPS;
use crate::STEP;
use crate::ahead::{BATCH, LEAD, Picks, WORKS_AHEAD};
use crate::body::Solid;
use crate::broad::Pair;
use crate::id::NONE;
use crate::math::{max, min, sqrt};
use crate::narrow::{self, MAX_MANIFOLDS, Passage, Query};
use crate::rigid::{Rigid, State};
use crate::solver::Surface;

/// Shapes closer than this, beyond what they can travel in a step, get a patch. In metres.
pub(super) const MARGIN: f32 = 0.008;
/// Loose bodies that pass each other by less than this in a step do not catch on seams.
const SLIDING: f32 = 0.001;

/// How two solids will move, if they could catch on a seam.
fn passage(solids: [&Solid; 2], [a, b]: [&Rigid; 2]) -> Option<Passage> {
    // The smaller one's origin is near where they meet.
    let near = solids[usize::from(b.radius < a.radius)].placed.position;
    let travel = (b.velocity_at(near) - a.velocity_at(near)) * STEP;
    let matters =
        !(a.is_dynamic() && b.is_dynamic()) || travel.length_squared() > SLIDING * SLIDING;
    let turn = |rigid: &Rigid| rigid.velocity.angular.get() * STEP;
    matters.then(|| Passage { travel, turns: [turn(a), turn(b)] })
}

impl World {
    /// Finds the contacts of all that has moved. Tells whether a rigid is about to be struck
    /// further than it looked, so that this must be done again for it.
    pub(super) fn update_contacts(&mut self) -> bool {
        self.place_moved_solids();
        if self.moved.is_empty() {
            return false;
        }
        self.find_pairs();

        let mut pairs = core::mem::take(&mut self.pairs);
        let (mut struck, mut any_ended) = (false, false);
        for batch in pairs.chunks_mut(BATCH) {
            let stale = self.stale_pairs(batch);
            let mut coming = stale.clone();
            coming.by_ref().take(LEAD).for_each(|index| self.prefetch_pair(&batch[index]));
            for index in stale {
                if WORKS_AHEAD && let Some(later) = coming.next() {
                    self.prefetch_pair(&batch[later]);
                }
                let pair = &mut batch[index];
                let [a, b] = pair.solids.map(|slot| &self.solids[slot]);
                let lasts = (!(a.edited | b.edited) || self.may_collide(a, b))
                    && a.roomy.overlaps(&b.roomy);
                if lasts && a.bounds.overlaps(&b.bounds) {
                    struck |= self.update_pair(pair);
                } else if pair.patch != NONE || pair.touching {
                    self.drop_patches(pair);
                    self.set_touching(pair, false);
                }
                if !lasts {
                    (pair.solids[0], any_ended) = (NONE, true);
                }
            }
        }
        if any_ended {
            pairs.retain(|pair| pair.solids[0] != NONE);
        }
        self.pairs = pairs;
        for &slot in self.moved.slots() {
            let solid = &mut self.solids[slot];
            (solid.moved, solid.edited) = (solid.searching, false);
        }
        self.moved.clear();
        struck
    }

    /// Lists them too, so that a round in which few have moved looks at few.
    fn place_moved_solids(&mut self) {
        for slot in 0..self.solids.span() {
            let Some(solid) = self.solids.get(slot) else { continue };
            if self.rigids[usize::from(solid.rigid)].moved {
                self.place_solid(slot);
            } else if !solid.moved {
                continue;
            }
            self.moved.add(slot);
        }
        for &slot in self.moved.slots() {
            self.rigids[usize::from(self.solids[slot].rigid)].moved = false;
        }
    }

    #[inline(always)]
    fn stale_pairs(&self, batch: &[Pair]) -> Picks {
        let has_moved =
            |pair: &Pair| self.moved.has(pair.solids[0]) | self.moved.has(pair.solids[1]);
        // Most pairs are only near each other, and stay so.
        let stays_near = |pair: &Pair| {
            let [a, b] = pair.solids.map(|slot| &self.solids[slot]);
            let was_near = (pair.patch == NONE) & !(pair.touching | a.edited | b.edited);
            was_near & a.roomy.overlaps(&b.roomy) & !a.bounds.overlaps(&b.bounds)
        };
        let moved = Picks::new(batch, has_moved);
        if WORKS_AHEAD { moved.except(batch, stays_near) } else { moved }
    }

    #[inline(always)]
    fn prefetch_pair(&self, pair: &Pair) {
        // With no patch, the last one stands in, which saves a branch.
        let slot = usize::from(pair.patch).min(self.patches.len().wrapping_sub(1));
        self.patches.get(slot).inspect(|patch| patch.prefetch());
        // Pairs are in order, so the first rigid has nearly always been met before.
        self.carrier(&self.solids[pair.solids[1]]).prefetch();
    }

    /// Tells whether one of the pair must look further ahead.
    #[inline(never)]
    fn update_pair(&mut self, pair: &mut Pair) -> bool {
        let (a, b) = (&self.solids[pair.solids[0]], &self.solids[pair.solids[1]]);
        let is_sensor = a.sensor | b.sensor;
        let carriers = [&self.rigids[usize::from(a.rigid)], &self.rigids[usize::from(b.rigid)]];
        let (mut bearing, mut loaded, mut hint) = ([Vec3::ZERO; MAX_MANIFOLDS], 0, None);
        for patch in self.patches_of(pair) {
            hint = Some(patch.normal());
            if patch.is_loaded() && loaded < MAX_MANIFOLDS {
                (bearing[loaded], loaded) = (patch.normal(), loaded + 1);
            }
        }
        let passage = || passage([a, b], carriers);
        let margin = MARGIN + carriers[0].reach + carriers[1].reach;
        let query = match is_sensor {
            true => Query::default(),
            false => Query { margin, hint, passage: Some(&passage), bearing: &bearing[..loaded] },
        };
        narrow::collide((&a.shape, &a.frame), (&b.shape, &b.frame), &query, &mut self.manifolds);
        let any = !self.manifolds.as_slice().is_empty();
        if is_sensor || !any {
            self.drop_patches(pair);
            self.set_touching(pair, any);
            return false;
        }
        let (one, other) = (a.material, b.material);
        let surface = Surface {
            friction: if one.friction == other.friction {
                one.friction
            } else {
                sqrt(one.friction * other.friction)
            },
            restitution: max(one.restitution, other.restitution),
            thinness: min(a.inner_radius, b.inner_radius),
            rolling: max(one.rolling, other.rolling)
                * max(a.shape.rolling_radius(), b.shape.rolling_radius()),
        };
        let rigids = [a.rigid, b.rigid];
        let allowed = self.allowance(a, b, self.patches.len());
        let (gap, impact) = self.replace_patches(pair, rigids, surface, allowed);
        if gap > TOUCH_GAPS[1] {
            self.set_touching(pair, false);
        }
        let mut struck = false;
        for (slot, other) in [(rigids[0], rigids[1]), (rigids[1], rigids[0])] {
            let other = &self.rigids[usize::from(other)];
            let (theirs, driven) = (other.reach * (1.0 + surface.restitution), other.is_driven());
            if driven || self.rigids[usize::from(slot)].state == State::Asleep {
                self.wake_rigid(slot);
            }
            let rigid = &mut self.rigids[usize::from(slot)];
            struck |= impact * STEP > MARGIN && rigid.extend_reach(theirs);
        }
        struck
    }
}
