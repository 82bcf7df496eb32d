//! Solving a contact patch.

use glam::Vec3;

use super::Substep;
use super::link::{NOTHING, turn};
use super::patch::{Patch, RECOVERY, SOFTNESS};
use super::quad::Quad;
use crate::math::{clamp, inverse_sqrt, max, min};
use crate::rigid::{Rigid, Twist};
use crate::triple::Triple;

/// The fastest that an overlap is pushed out, in metres a second.
const MAX_RECOVERY_SPEED: f32 = 1.5;
/// At this depth, in metres, the spring bottoms out, so that no load can press a body through another.
const MAX_SAG: f32 = 0.01;

impl Patch {
    /// The speed at which each point opens.
    #[inline(always)]
    pub(super) fn opening(&self, a: &Twist, b: &Twist) -> Quad {
        let link = &self.link;
        let centre = link.axes.x.dot(b.at(link.arms[1]) - a.at(link.arms[0]));
        if self.count == 1 {
            return Quad::splat(centre);
        }
        let spin = b.angular - a.angular;
        self.z * link.axes.y.dot(spin) - self.y * link.axes.z.dot(spin) + centre
    }

    /// The speed that a step's impulse would give the lighter rigid, or that an impact will cost.
    #[inline(always)]
    pub(super) fn stress(&self, a: &Rigid, b: &Rigid) -> f32 {
        max(self.load * max(a.inverse_mass, b.inverse_mass), self.impact)
    }

    pub(super) fn scale_impulses(&mut self, factor: f32) {
        self.pushes = self.pushes * factor;
        self.load *= factor;
        self.grip *= factor;
        self.roll *= factor;
    }

    /// Repeats the last impulses, and aims to close no more than each gap and to push out of overlaps.
    #[inline(always)]
    pub(super) fn begin_push(&mut self, a: &mut Rigid, b: &mut Rigid, substep: &Substep) {
        let bias = |gap: f32| {
            let speed = gap * substep.rate;
            max(speed, max(speed * RECOVERY, -MAX_RECOVERY_SPEED))
        };
        let gap = self.gap();
        if self.count == 1 {
            self.goal.biases.0[0] = bias(gap);
        } else {
            self.goal.biases = self.gaps.map(bias);
        }
        self.goal.give = if gap < 0.0 { self.response.give } else { 0.0 };
        self.goal.slack = max(gap + MAX_SAG, 0.0) * substep.rate - bias(gap);
        if self.is_loaded() {
            let (linear, angular) = self.impulses();
            self.link.apply(a, b, linear, angular);
        }
    }

    /// Follows the rigids' advance, and aims to take back the speed that pushing out gave them.
    #[inline(always)]
    pub(super) fn begin_relax(&mut self, a: &Rigid, b: &Rigid, substep: &Substep) {
        let opened = self.opening(&a.stride, &b.stride) * substep.time;
        let bias = |gap: f32| max(gap, 0.0) * substep.rate;
        if self.count == 1 {
            self.gaps.0[0] += opened.0[0];
            self.goal.biases.0[0] = bias(self.gaps.0[0]);
        } else {
            self.gaps = self.gaps + opened;
            self.goal.biases = self.gaps.map(bias);
        }
        self.goal.give = 0.0;
        self.impact = 0.0;
        self.struck |= self.is_loaded();
        if self.bouncy && self.is_loaded() {
            self.bouncy = false;
            for i in (0..4).filter(|&i| self.pushes.0[i] > 0.0) {
                self.goal.biases.0[i] = -self.rebounds.0[i];
            }
        }
    }

    /// Moves towards the goal. Tells whether that changed a speed enough to disturb the neighbours.
    #[inline(always)]
    pub(super) fn solve(&mut self, a: &mut Rigid, b: &mut Rigid) -> bool {
        let speed = self.link.linear(&a.velocity, &b.velocity);
        let change = match self.count {
            1 => self.solve_point(speed, a, b),
            _ => self.solve_points(speed, a, b),
        };
        let Some(change) = change else { return false };
        if self.rolling > 0.0 {
            self.resist_rolling(a, b);
        }
        change * self.response.mobility > self.tolerance
    }

    /// Both of these give the change of impulse, or `None` for a patch that bears no load and needs none.
    #[inline(always)]
    fn solve_point(&mut self, speed: Vec3, a: &mut Rigid, b: &mut Rigid) -> Option<f32> {
        let mut load = self.load - (speed.x + self.goal.biases.0[0]) * self.response.masses.0[0];
        if self.goal.give > 0.0 {
            load = max(
                load * (1.0 / (1.0 + SOFTNESS)),
                load - self.goal.slack * self.response.masses.0[0],
            );
        }
        if load <= 0.0 && !self.is_loaded() {
            return None;
        }
        let load = max(load, 0.0);
        let push = load - self.load;
        (self.load, self.pushes.0[0]) = (load, load);
        let slip = self.response.slip[0];
        let [y, z] = self.rub([speed.y + slip.y * push, speed.z + slip.z * push]);
        let impulse = self.link.axes.outward(Vec3::new(push, y, z));
        self.link.apply(a, b, impulse, Triple::new(Vec3::splat(NOTHING)));
        Some(push.abs() + y.abs() + z.abs())
    }

    #[inline(always)]
    fn solve_points(&mut self, speed: Vec3, a: &mut Rigid, b: &mut Rigid) -> Option<f32> {
        let spin = self.link.angular(&a.velocity, &b.velocity);
        let errors = self.z * spin.y - self.y * spin.z + (self.goal.biases + speed.x);
        if !self.is_loaded() && errors.least() >= 0.0 {
            return None;
        }
        let pushes = self.press(match self.goal.give > 0.0 {
            true => errors + self.pushes.map(|push| min(push * self.goal.give, self.goal.slack)),
            false => errors,
        });
        let changes = pushes - self.pushes;
        (self.pushes, self.load) = (pushes, pushes.sum());
        let (push, about_y, about_z) =
            (changes.sum(), (changes * self.z).sum(), -(changes * self.y).sum());

        let response = &self.response;
        let slip = Vec3::new(spin.x, speed.y, speed.z)
            + (response.slip[0] * push + response.slip[1] * about_y + response.slip[2] * about_z);
        let most = self.friction * (pushes * response.levers).sum();
        let twist = clamp(self.grip.x - slip.x * response.twist_mass, -most, most);
        let about_x = twist - core::mem::replace(&mut self.grip.x, twist);
        let [y, z] = self.rub([slip.y, slip.z]);
        let linear = self.link.axes.outward(Vec3::new(push, y, z));
        self.link.apply(a, b, linear, self.link.axes.outward(Vec3::new(about_x, about_y, about_z)));
        Some(push.abs() + y.abs() + z.abs())
    }

    /// The pushes that cancel `errors`. If every point bears load, one matrix gives them at once,
    /// so a box lands flat and a stack stands straight. Otherwise the points take turns.
    #[inline(always)]
    fn press(&self, mut errors: Quad) -> Quad {
        let response = &self.response;
        let together = self.pushes - errors.through(&response.inverse);
        if together.least() >= 0.0 {
            return together;
        }
        let mut pushes = self.pushes;
        for i in 0..4 {
            let push = max(pushes.0[i] - errors.0[i] * response.masses.0[i], 0.0);
            errors = errors + response.coupling[i] * (push - pushes.0[i]);
            pushes.0[i] = push;
        }
        pushes
    }

    /// The change in friction. Sticking uses the exact mass; sliding uses one mass for both
    /// directions, as only then does the force settle opposite to the slip.
    #[inline(always)]
    fn rub(&mut self, slip: [f32; 2]) -> [f32; 2] {
        let (old, most) = ([self.grip.y, self.grip.z], self.friction * self.load);
        let stop = self.response.stick_mass.times(slip);
        let (mut y, mut z) = (old[0] - stop[0], old[1] - stop[1]);
        if y * y + z * z > most * most {
            y = old[0] - slip[0] * self.response.slide_mass;
            z = old[1] - slip[1] * self.response.slide_mass;
            let squared = y * y + z * z;
            if squared > most * most {
                let scale = most * inverse_sqrt(squared);
                (y, z) = (y * scale, z * scale);
            }
        }
        (self.grip.y, self.grip.z) = (y, z);
        [y - old[0], z - old[1]]
    }

    #[inline(always)]
    fn resist_rolling(&mut self, a: &mut Rigid, b: &mut Rigid) {
        let spin = b.velocity.angular - a.velocity.angular;
        let most = self.rolling * self.load;
        let mut roll = self.roll - spin * self.response.roll_mass;
        let squared = roll.length_squared();
        if squared > most * most {
            roll *= most * inverse_sqrt(squared);
        }
        turn(a, b, roll - self.roll);
        self.roll = roll;
    }
}
