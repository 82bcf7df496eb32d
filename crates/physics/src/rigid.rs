//! What really moves: one body, or a group of welded ones.

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use crate::ahead::prefetch;
use crate::limits::{MAX_SPEED, MAX_SPIN};
use crate::math::{self, length, limit_length, min, project, tensor, turned};
use crate::triple::{Axes, Triple};
use crate::{Load, Pose, STEP};

/// How far a rigid's surface may drift before its contacts are found anew, in metres.
const MAX_DRIFT: f32 = 0.0015;
/// The same for small rigids, as a share of their radius.
const MAX_DRIFT_SHARE: f32 = 0.01;
/// This many times the speed limits can only come from joints that fight.
const RUNAWAY: f32 = 2.0;
/// Moving this much further than it looked, in metres, can only cause a slight overlap.
const REACH_SLACK: f32 = 0.016;
/// Below this spin, squared, the gyroscopic torque is too small to matter.
const TUMBLING: f32 = 0.01;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum State {
    /// The slot's body is gone, or carried by another rigid.
    #[default]
    Unused,
    Static,
    Kinematic,
    Awake,
    Asleep,
}

/// A linear and an angular velocity, or a small displacement.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Twist {
    pub linear: Triple,
    pub angular: Triple,
}

impl Twist {
    #[inline]
    pub(crate) fn new(linear: Vec3, angular: Vec3) -> Self {
        Self { linear: Triple::new(linear), angular: Triple::new(angular) }
    }

    #[inline(always)]
    pub(crate) fn at(&self, arm: Triple) -> Triple {
        self.linear + self.angular.cross(arm)
    }
}

/// The solver's fields come first, to share cache lines.
#[derive(Clone, Default, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Rigid {
    pub velocity: Twist,
    /// Zero unless it is dynamic.
    pub inverse_mass: f32,
    /// In world space, as of when it last `moved`.
    pub inverse_inertia: Mat3,
    pub state: State,
    /// The last solver pass that must look at its constraints again.
    #[serde(skip)]
    pub disturbed: u8,
    /// It has drifted, or been changed, so its solids must be placed anew.
    pub moved: bool,
    /// The solver asked for far more than the speed limits when it last advanced.
    #[serde(skip)]
    pub runaway: bool,
    /// Its inertia differs from axis to axis.
    pub tumbles: bool,
    /// The velocity with which it last advanced, which includes pushing out of overlaps.
    #[serde(skip)]
    pub stride: Twist,
    /// At the centre of mass, along the principal axes.
    pub pose: Pose,
    pub mass: f32,
    pub inertia: Vec3,
    /// The inverse of `inertia`, or zero if it cannot be turned.
    pub turnability: Vec3,
    /// Applied for the coming step, about its centre.
    pub pushed: Load,
    pub linear_damping: f32,
    pub angular_damping: f32,
    pub gravity_scale: f32,
    /// No part of it is further from its centre.
    pub radius: f32,
    /// How far its surface moves for a radian of turn: zero for a lone ball.
    pub swing: f32,
    /// Its displacement since it last `moved`.
    pub drift: Twist,
    /// How far it may get in the coming step, in any direction.
    pub reach: f32,
    /// Steps for which it has been nearly still.
    pub rest: u16,
    /// Shared by those that fell asleep together.
    pub island: u16,
    /// The stress that its island has lately been under: see `solver::effort`.
    pub stress: f32,
    /// The mass and inertia that drag adds in the coming step, while they are being summed.
    #[serde(skip)]
    pub dragged: [f32; 2],
    /// Its inverse mass and inertia include some.
    pub wet: bool,

    /// It has welds that can break.
    pub brittle: bool,
    /// The lowest and the highest slot of its solids, if they are known.
    #[serde(skip)]
    pub solids: Option<[u16; 2]>,
}

impl Rigid {
    #[inline]
    pub(crate) fn is_dynamic(&self) -> bool {
        matches!(self.state, State::Awake | State::Asleep)
    }

    /// Asks for the cache lines that finding its contacts will read.
    #[inline(always)]
    pub(crate) fn prefetch(&self) {
        prefetch(&self.velocity);
        prefetch(&self.state);
        prefetch(&self.pose);
        prefetch(&self.turnability);
        prefetch(&self.reach);
    }

    /// Whether it is kinematic and under way.
    pub(crate) fn is_driven(&self) -> bool {
        self.state == State::Kinematic && self.velocity != Twist::default()
    }

    pub(crate) fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity.at(Triple::new(point - self.pose.position)).get()
    }

    /// Applies an impulse through the centre and an angular one.
    #[inline]
    pub(crate) fn kick(&mut self, linear: Triple, angular: Triple) {
        self.velocity.linear += linear * self.inverse_mass;
        self.velocity.angular += self.spin_from(angular);
    }

    #[inline(always)]
    pub(crate) fn spin_from(&self, impulse: Triple) -> Triple {
        if self.tumbles {
            Axes::new(self.inverse_inertia).outward(impulse.get())
        } else {
            impulse * self.inverse_inertia.x_axis.x
        }
    }

    #[inline]
    pub(crate) fn limit_speed(&mut self) {
        let limit = |velocity: &mut Triple, most: f32| {
            if velocity.length_squared() > most * most {
                *velocity = Triple::new(limit_length(velocity.get(), most));
            }
        };
        limit(&mut self.velocity.linear, MAX_SPEED);
        limit(&mut self.velocity.angular, MAX_SPIN);
    }

    /// Decides whether its contacts can be kept for the coming step.
    #[inline]
    pub(crate) fn look_ahead(&mut self) {
        let velocity =
            self.velocity.linear + Triple::new(self.pushed.force) * (self.inverse_mass * STEP);
        let shift = self.drift.linear + velocity * STEP;
        let turn = self.drift.angular + self.velocity.angular * STEP;
        let drift = shift.length_squared() + turn.length_squared() * self.swing * self.swing;
        let allowed = min(MAX_DRIFT, MAX_DRIFT_SHARE * self.radius);
        if self.moved || drift > allowed * allowed || self.is_driven() {
            let turning = if self.swing > 0.0 {
                length(self.velocity.angular.get()) * self.swing
            } else {
                0.0
            };
            self.reach = (min(length(velocity.get()), MAX_SPEED) + turning) * STEP;
            self.mark_moved();
        }
    }

    #[inline(always)]
    pub(crate) fn mark_moved(&mut self) {
        self.moved = true;
        self.drift = Twist::default();
        if self.tumbles {
            self.inverse_inertia = tensor(&Mat3::from_quat(self.pose.rotation), self.turnability);
        }
    }

    /// Moves `dragged` into its inverse mass and inertia.
    pub(crate) fn take_on_water(&mut self) {
        let [mass, inertia] = core::mem::take(&mut self.dragged);
        self.wet = mass > 0.0;
        if self.is_dynamic() {
            self.set_mobility(mass, inertia, self.turnability != Vec3::ZERO);
        }
    }

    /// Works out the inverses of its mass and inertia, with these added.
    pub(crate) fn set_mobility(&mut self, mass: f32, inertia: f32, turns: bool) {
        self.inverse_mass = 1.0 / (self.mass + mass);
        if turns {
            self.tumbles = self.inertia.max_element() > 1.0001 * self.inertia.min_element();
            let own = if self.tumbles { self.inertia } else { Vec3::splat(self.inertia.x) };
            self.turnability = (own + inertia).recip();
        }
        self.inverse_inertia = Mat3::from_diagonal(self.turnability);
        self.mark_moved();
    }

    /// Looks as far ahead as something that is about to strike or jerk it, if that is much further.
    #[inline]
    pub(crate) fn extend_reach(&mut self, reach: f32) -> bool {
        let needed = reach > self.reach + REACH_SLACK && self.is_dynamic();
        if needed {
            self.reach = reach;
            self.mark_moved();
        }
        needed
    }

    /// Applies gravity, forces and damping for `time`.
    #[inline]
    pub(crate) fn accelerate(&mut self, gravity: Triple, time: f32) {
        self.velocity.linear += gravity * (self.gravity_scale * time);
        if self.pushed != Load::default() {
            self.kick(
                Triple::new(self.pushed.force * time),
                Triple::new(self.pushed.torque * time),
            );
            self.limit_speed();
        }
        if self.linear_damping + self.angular_damping > 0.0 {
            self.velocity.linear *= 1.0 / (1.0 + time * self.linear_damping);
            self.velocity.angular *= 1.0 / (1.0 + time * self.angular_damping);
        }
    }

    /// Moves at its velocity for `time`.
    #[inline]
    pub(crate) fn advance(&mut self, time: f32) {
        let speeding = self.velocity.linear.length_squared() * (1.0 / (MAX_SPEED * MAX_SPEED))
            + self.velocity.angular.length_squared() * (1.0 / (MAX_SPIN * MAX_SPIN));
        self.runaway = speeding > RUNAWAY * RUNAWAY;
        if speeding > 1.0 {
            self.limit_speed();
        }
        self.stride = self.velocity;
        let (shift, turn) = (self.velocity.linear * time, self.velocity.angular * time);
        self.pose.position += shift.get();
        self.drift.linear += shift;
        self.drift.angular += turn;
        if self.tumbles && self.velocity.angular.length_squared() > TUMBLING {
            self.tumble(time);
        } else {
            self.pose.rotation = turned(self.pose.rotation, turn.get());
        }
    }

    /// Euler's equations, `I w' = I w x w`, by the midpoint rule in the rigid's own frame. The spin
    /// is then scaled to its old energy, so that no speed or shape can make it grow.
    fn tumble(&mut self, time: f32) {
        let axes = Mat3::from_quat(self.pose.rotation);
        let change = |spin: Vec3| (self.inertia * spin).cross(spin) * self.turnability;
        let energy = |spin: Vec3| (self.inertia * spin).dot(spin);
        let start = project(&axes, self.velocity.angular.get());
        let middle = start + change(start) * (0.5 * time);
        let end = start + change(middle) * time;
        let end = end * math::inverse_sqrt(energy(end) / energy(start));
        self.pose.rotation = turned(self.pose.rotation, axes * middle * time);
        self.velocity.angular = Triple::new(math::rotate(self.pose.rotation, end));
    }

    /// Where it is `time` into the step. Kinematic rigids advance only at the step's end.
    #[inline(always)]
    pub(crate) fn pose_at(&self, time: f32) -> Pose {
        if self.state == State::Kinematic { self.driven_pose(time) } else { self.pose }
    }

    #[inline(never)]
    fn driven_pose(&self, time: f32) -> Pose {
        let rotation = turned(self.pose.rotation, self.velocity.angular.get() * time);
        Pose::new(self.pose.position + self.velocity.linear.get() * time, rotation)
    }
}

/// Wakes a rigid with all that fell asleep with it. Tells whether it was asleep.
pub(crate) fn wake(rigids: &mut [Rigid], slot: u16) -> bool {
    let rigid = &mut rigids[usize::from(slot)];
    rigid.rest = 0;
    if rigid.state != State::Asleep {
        return false;
    }
    let island = rigid.island;
    for other in rigids.iter_mut().filter(|r| r.state == State::Asleep && r.island == island) {
        other.state = State::Awake;
        other.rest = 0;
    }
    true
}
