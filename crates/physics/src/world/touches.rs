//! Reports when pairs begin and cease to touch.

use super::World;
use crate::Event;
use crate::ahead::for_each_picked;
use crate::broad::Pair;
use crate::id::NONE;
use crate::math::max;

/// A touch begins when a gap is below the first, and ends when it is above the second.
pub(super) const TOUCH_GAPS: [f32; 2] = [0.001, 0.005];

impl World {
    #[inline]
    pub(super) fn set_touching(&mut self, pair: &mut Pair, touching: bool) {
        if pair.touching != touching {
            pair.touching = touching;
            self.report_touch(pair);
        }
    }

    fn report_touch(&mut self, pair: &Pair) {
        let slots = pair.solids.map(|solid| self.solids[solid].body);
        let bodies = slots.map(|slot| self.body_id(slot));
        let sensor = pair.solids.iter().position(|&solid| self.solids[solid].sensor);
        let hardest =
            self.patches_of(pair).reduce(|a, b| if b.closing > a.closing { b } else { a });
        let event = match (sensor, pair.touching, hardest) {
            (Some(end), true, _) => Event::Entered { sensor: bodies[end], body: bodies[1 - end] },
            (Some(end), false, _) => Event::Exited { sensor: bodies[end], body: bodies[1 - end] },
            (None, true, Some(patch)) => Event::Touched {
                bodies,
                point: self.rigids[usize::from(patch.rigids[1])].pose.position
                    + patch.link.arms[1].get(),
                normal: patch.normal(),
                speed: max(patch.closing, 0.0),
            },
            (None, ..) => Event::Parted { bodies },
        };
        if self.events.len() < self.capacity.touch_events() {
            self.events.push(event);
        } else {
            self.crowded = true;
        }
    }

    pub(super) fn report_new_touches(&mut self) {
        let mut pairs = core::mem::take(&mut self.pairs);
        let may_begin = |pair: &Pair| (pair.patch != NONE) & !pair.touching;
        for_each_picked(&mut pairs, may_begin, |pair| {
            if self.patches_of(pair).any(|patch| patch.struck | (patch.gap() < TOUCH_GAPS[0])) {
                self.set_touching(pair, true);
            }
        });
        self.pairs = pairs;
    }
}
