//! Welded bodies share one rigid, so a weld costs nothing in a step and cannot sag.

use alloc::vec::Vec;

use glam::{Mat3, Vec3};

use super::World;
use super::joints::ties_of;
use crate::id::NONE;
use crate::math::{length, max, project};
use crate::rigid::{Rigid, State, Twist};
use crate::shape::{Bulk, principal_axes};
use crate::triple::Triple;
use crate::{JointKind, Load, Motion, Pose};

/// The smallest moment of inertia, as a share of the largest. Needles would spin without bound.
const MIN_INERTIA_SHARE: f32 = 0.002;

/// A body in a walk over welds.
#[derive(Clone, Copy, Default)]
pub(super) struct Member {
    pub body: u16,
    /// The place in the walk of the member that it was reached from, and the weld between them.
    pub parent: u16,
    pub weld: u16,
    /// In the world.
    pub pose: Pose,
    /// At its own centre of mass.
    pub velocity: Twist,
    /// See `strain`: what its weld must give it, and the force and torque that other welds can add.
    pub need: Load,
    pub bracing: [f32; 2],
}

/// Scratch space for one group at a time.
pub(super) struct Group {
    pub members: Vec<Member>,
    /// For each body, its place in `members`, if it is there.
    pub places: Vec<u16>,
}

impl Group {
    pub(super) fn new(bodies: usize) -> Self {
        Self { members: Vec::with_capacity(bodies), places: alloc::vec![0; bodies] }
    }

    pub(super) fn place(&self, body: u16) -> Option<usize> {
        let place = usize::from(self.places[usize::from(body)]);
        self.members.get(place).is_some_and(|member| member.body == body).then_some(place)
    }

    pub(super) fn add(&mut self, body: u16, parent: u16, weld: u16) {
        if self.place(body).is_none() {
            self.places[usize::from(body)] = self.members.len() as u16;
            self.members.push(Member { body, parent, weld, ..Member::default() });
        }
    }
}

impl World {
    /// Adds to the group all that is welded to its members, breadth first. Tells whether any of
    /// those welds can break.
    pub(super) fn walk_welds(&mut self) -> bool {
        let (mut next, mut brittle) = (0, false);
        while let Some(member) = self.group.members.get(next) {
            for &[_, other, slot] in ties_of(&self.ties, member.body) {
                let joint = &self.joints[slot];
                if joint.kind == JointKind::Weld {
                    brittle |= joint.tuning.is_breakable();
                    self.group.add(other, next as u16, slot);
                }
            }
            next += 1;
        }
        brittle
    }

    /// Builds anew the bodies of rigid `old`, after a change to them or their welds. A new weld may
    /// have joined them to those of rigid `joined`.
    pub(super) fn regroup(&mut self, old: u16, joined: u16) {
        self.outdated.add(old);
        self.outdated.add(joined);
        self.regroup_outdated();
    }

    /// The same for all that are outdated, with one look through the world however many they are.
    pub(super) fn regroup_outdated(&mut self) {
        self.wake_outdated();
        // A piece that keeps an old rigid's slot goes last, since the others still read from it.
        self.group.members.clear();
        self.outdated.slots().iter().for_each(|&old| self.group.add(old, NONE, NONE));
        self.walk_welds();
        let loose = self.bodies.iter().filter(|&(slot, body)| {
            self.outdated.has(body.rigid) && self.group.place(slot).is_none()
        });
        self.neighbours.clear();
        self.neighbours.extend(loose.map(|(slot, _)| slot));
        while let Some(body) = self.neighbours.pop() {
            if self.outdated.has(self.bodies[body].rigid) {
                self.form_group(body);
            }
        }
        for index in 0..self.outdated.slots().len() {
            let old = self.outdated.slots()[index];
            // One that was newly welded to the last is part of it by now.
            if index == 0 || self.group.place(old).is_none() {
                self.form_group(old);
            }
        }

        for slot in 0..self.solids.span() {
            if self.solids.get(slot).is_some_and(|solid| self.outdated.has(solid.rigid)) {
                self.seat_solid(slot);
            }
        }
        for (_, joint) in self.joints.iter_mut() {
            if joint.rigids.iter().any(|&end| self.outdated.has(end)) {
                joint.seat(&self.bodies);
            }
        }
        self.outdated.clear();
    }

    /// A rigid that is not dynamic is in no island, so what hangs from it must be woken apart.
    fn wake_outdated(&mut self) {
        for index in 0..self.outdated.slots().len() {
            self.wake_rigid(self.outdated.slots()[index]);
        }
        for slot in 0..self.joints.span() {
            let Some(ends) = self.joints.get(slot).map(|joint| joint.rigids) else { continue };
            let holds = |end| self.outdated.has(end) && !self.rigids[usize::from(end)].is_dynamic();
            if ends.into_iter().any(holds) {
                ends.into_iter().for_each(|end| self.wake_rigid(end));
            }
        }
    }

    /// Gives `seed` and all that is welded to it one rigid, with their momentum.
    pub(super) fn form_group(&mut self, seed: u16) {
        self.group.members.clear();
        self.group.add(seed, NONE, NONE);
        let brittle = self.walk_welds();
        let (bodies, members) = (&mut self.bodies, &mut self.group.members);
        let mut new = Rigid { brittle, inverse_inertia: Mat3::ZERO, ..Rigid::default() };
        let mut inherited = Load::default();
        for member in members.iter_mut() {
            let body = &bodies[member.body];
            let old = &self.rigids[usize::from(body.rigid)];
            member.pose = (old.pose * body.local).mended();
            let linear = old.velocity_at(member.pose.transform(body.centre));
            member.velocity = Twist { linear: Triple::new(linear), ..old.velocity };
            if body.rigid == member.body {
                inherited.add(old.pushed.force, old.pose.position, old.pushed.torque);
            }
        }

        // Sums are taken in the leader's frame, where a lone box is already diagonal.
        let leader =
            *members.iter().min_by_key(|member| bodies[member.body].motion).unwrap_or(&members[0]);
        let (origin, motion) = (leader.pose, bodies[leader.body].motion);
        let relative = |member: &Member| match member.body == leader.body {
            true => Pose::IDENTITY,
            false => origin.inverse() * member.pose,
        };
        let own_bulk = |member: &Member| bodies[member.body].bulk();
        let bulk =
            members.iter().fold(Bulk::NOTHING, |sum, m| sum.join(own_bulk(m).placed(relative(m))));
        let (principal, moments) = principal_axes(bulk.unit_inertia);
        // A static rigid keeps that frame, so that welding to the ground does not nudge it by rounding.
        let centre = if motion == Motion::Static {
            Pose::IDENTITY
        } else {
            Pose::new(bulk.centre, principal)
        };
        new.pose = (origin * centre).mended();
        new.mass = bulk.amount;
        new.inertia =
            moments.max(Vec3::splat(moments.max_element() * MIN_INERTIA_SHARE)) * bulk.amount;

        let mut momentum = Load::default();
        for member in members.iter() {
            let (body, own) = (&bodies[member.body], own_bulk(member).placed(member.pose));
            let share = body.mass / new.mass;
            let spin = own.unit_inertia * member.velocity.angular.get() * share;
            momentum.add(
                member.velocity.linear.get() * share,
                own.centre - new.pose.position,
                spin,
            );
            new.linear_damping += body.linear_damping * share;
            new.angular_damping += body.angular_damping * share;
            new.gravity_scale += body.gravity_scale * share;
        }
        let to_centre = new.pose.position - own_bulk(&leader).placed(leader.pose).centre;
        let led = Twist { linear: leader.velocity.at(Triple::new(to_centre)), ..leader.velocity };
        match motion {
            Motion::Static => new.state = State::Static,
            Motion::Kinematic => (new.state, new.velocity) = (State::Kinematic, led),
            Motion::Dynamic => {
                new.state = State::Awake;

                new.pushed.add(inherited.force, -new.pose.position, inherited.torque);
                new.velocity = if members.len() > 1 { free_velocity(&new, &momentum) } else { led };
                let upright = members.iter().any(|member| bodies[member.body].upright);
                if upright {
                    new.velocity.angular = Triple::default();
                }
                new.set_mobility(0.0, 0.0, !upright);
            }
        }
        new.moved = true;

        let slot = members.iter().map(|member| member.body).min().unwrap_or(seed);
        for member in members.iter() {
            let body = &mut bodies[member.body];
            (body.rigid, body.local) = (slot, (centre.inverse() * relative(member)).mended());
            body.pushed = Load::default();
            self.rigids[usize::from(member.body)] = Rigid::default();
        }
        self.rigids[usize::from(slot)] = new;
        self.islands.stale = true;
    }

    /// Fits a solid to its body's new rigid.
    pub(super) fn seat_solid(&mut self, slot: u16) {
        let solid = &mut self.solids[slot];
        let body = &self.bodies[solid.body];
        (solid.rigid, solid.local) = (body.rigid, body.local * solid.in_body);
        (solid.material, solid.searching, solid.edited) = (body.material, true, true);
        let rigid = &mut self.rigids[usize::from(body.rigid)];
        let (offset, radius) = (length(solid.local.position), solid.shape.outer_radius());
        let is_ball = matches!(solid.shape, crate::Shape::Sphere { .. });
        let [first, last] = rigid.solids.unwrap_or([slot; 2]);
        rigid.solids = Some([first.min(slot), last.max(slot)]);
        rigid.radius = max(rigid.radius, offset + radius);
        rigid.swing = max(rigid.swing, if is_ball { offset } else { offset + radius });
        self.place_solid(slot);
    }
}

/// The velocity that has this linear and angular momentum for each kilogram.
fn free_velocity(rigid: &Rigid, momentum: &Load) -> Twist {
    let axes = Mat3::from_quat(rigid.pose.rotation);
    let angular = axes * (project(&axes, momentum.torque) * rigid.mass / rigid.inertia);
    Twist::new(momentum.force, angular)
}
