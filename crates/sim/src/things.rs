//! The physical part of a world: bodies, and what the game knows about those that it shows.

use alloc::vec::Vec;

use asset::{Collider, Color, Lamp, Pose};
use glam::{Quat, Vec3};
use physics::{BodyDef, BodyId, Event, Filter, Motion, Ray, Shape};
use serde::{Deserialize, Serialize};

use crate::{Keeper, Maker, PlayerId, Tag};

/// Where a thing is kept. No other has it while the thing lasts; afterwards another may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Slot(pub u16);

impl Slot {
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn of(body: BodyId) -> Self {
        Self(body.index() as u16)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Look {
    /// An index into [`World::models`](crate::World::models).
    pub model: u16,
    pub paint: Color,
    pub keeper: Keeper,
    pub is_frozen: bool,
    /// Whether a powered part is at work: a thruster firing, a wheel driven, a lamp lit.
    /// Or whether an animal flees, or a creature burns.
    pub is_on: bool,
    pub role: Role,
}

/// What a thing is to the players, who can point only at a plain one.
///
/// A variant is sent as its position, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Plain,
    Animal,
    /// Of the night.
    Creature,
    /// It waits to be picked up.
    Loot,
    /// A torch, a flare or a drone.
    Gear,
}

impl Look {
    pub fn new(model: u16, paint: Color) -> Self {
        let (keeper, role) = (Keeper::Nobody, Role::Plain);
        Self { model, paint, keeper, is_frozen: false, is_on: false, role }
    }

    /// The light of the lamp tool's part, about its origin.
    pub fn lamp(self) -> Lamp {
        let (position, direction, color) = (Vec3::Y * 0.13, Vec3::Y, self.paint.scaled(200));
        Lamp::Spot { position, direction, color, range: 16.0, inner: 0.97, outer: 0.86 }
    }
}

/// The same heading, upright.
pub(crate) fn level(rotation: Quat) -> Quat {
    let ahead = rotation * Vec3::NEG_Z;
    Quat::from_rotation_y(libm::atan2f(-ahead.x, -ahead.z))
}

/// Upright, with its -Z along a way of unit length.
pub(crate) fn facing(way: Vec3) -> Quat {
    let pitch = libm::asinf(way.y.clamp(-1.0, 1.0));
    Quat::from_rotation_y(libm::atan2f(-way.x, -way.z)) * Quat::from_rotation_x(pitch)
}

/// Meets nothing.
pub(crate) const APART: Filter = Filter { layers: 0, collides_with: 0 };

/// A body that is only seen: nothing touches it, and rays pass through it.
pub(crate) fn phantom(pose: Pose) -> BodyDef {
    BodyDef { pose, sensor: true, filter: APART, ..BodyDef::kinematic(Shape::sphere(0.1)) }
}

/// A body that is shown and sent. The map's own colliders are bodies, but not things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thing {
    pub id: BodyId,
    pub look: Look,
    /// The player whose body it is, or who sits in it.
    pub owner: Option<PlayerId>,
    /// Set if it is a part of what players have built.
    pub(crate) tag: Option<Tag>,
    /// Its kind, if it is one of the map's loose props.
    pub(crate) stocked_as: Option<u16>,
    /// Who last held it, and so answers for where it flies.
    pub(crate) handler: Option<Maker>,
}

pub(crate) struct Things {
    pub(crate) physics: physics::World,
    pub(crate) slots: Vec<Option<Thing>>,
    /// Changes with anything that clients are told, but for motion.
    pub(crate) revision: u32,
}

impl Things {
    /// Replaces every body that is not a thing.
    pub(crate) fn lay_ground(&mut self, colliders: &[Collider]) -> Result<(), physics::Error> {
        let old: Vec<_> = self.physics.bodies().filter(|&body| !self.contains(body)).collect();
        old.into_iter().try_for_each(|body| self.physics.remove_body(body))?;
        for Collider { shape, pose } in colliders {
            self.physics
                .add_body(&BodyDef::fixed(shape.clone()).at(pose.position).turned(pose.rotation))?;
        }
        Ok(())
    }

    pub(crate) fn add(
        &mut self,
        body: &BodyDef,
        look: Look,
        owner: Option<PlayerId>,
    ) -> Result<BodyId, physics::Error> {
        let id = self.physics.add_body(body)?;
        self.adopt(id, look, owner);
        Ok(id)
    }

    /// Makes a thing of a body that the physics has already.
    pub(crate) fn adopt(&mut self, id: BodyId, look: Look, owner: Option<PlayerId>) {
        self.slots.resize(self.slots.len().max(id.index() + 1), None);
        self.slots[id.index()] =
            Some(Thing { id, look, owner, tag: None, stocked_as: None, handler: None });
        self.revise();
    }

    /// With its joints. One that is gone already stays gone.
    pub(crate) fn remove(&mut self, id: BodyId) {
        if self.contains(id) {
            let _ = self.physics.remove_body(id);
            self.slots[id.index()] = None;
            self.revise();
        }
    }

    pub(crate) fn get(&self, slot: Slot) -> Option<&Thing> {
        self.slots.get(slot.index())?.as_ref()
    }

    pub(crate) fn of(&self, id: BodyId) -> Option<&Thing> {
        self.get(Slot::of(id)).filter(|thing| thing.id == id)
    }

    pub(crate) fn of_mut(&mut self, id: BodyId) -> Option<&mut Thing> {
        self.revise();
        self.slots.get_mut(id.index())?.as_mut().filter(|thing| thing.id == id)
    }

    pub(crate) fn look_mut(&mut self, id: BodyId) -> Option<&mut Look> {
        self.of_mut(id).map(|thing| &mut thing.look)
    }

    pub(crate) fn contains(&self, id: BodyId) -> bool {
        self.of(id).is_some()
    }

    pub(crate) fn revise(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }

    pub(crate) fn freeze(&mut self, id: BodyId, is_frozen: bool) {
        let motion = if is_frozen { Motion::Static } else { Motion::Dynamic };
        if self.physics.set_motion(id, motion).is_ok()
            && let Some(look) = self.look_mut(id)
        {
            look.is_frozen = is_frozen;
        }
    }

    /// Somewhere else at once, and at rest. With a wild pose it stays.
    pub(crate) fn put(&mut self, id: BodyId, pose: Pose) {
        self.revise();
        let physics = &mut self.physics;
        let _ = physics.set_pose(id, pose).and_then(|()| physics.set_spin(id, Vec3::ZERO));
        let _ = physics.set_velocity(id, Vec3::ZERO);
    }

    /// Gives it a velocity, and the spin that brings it to about `rotation` in this many seconds.
    pub(crate) fn steer(&mut self, id: BodyId, velocity: Vec3, rotation: Quat, seconds: f32) {
        let Some(pose) = self.pose(id) else { return };
        let turn = rotation * pose.rotation.conjugate();
        let spin = turn.xyz() * if turn.w < 0.0 { -2.0 } else { 2.0 } / seconds;
        let physics = &mut self.physics;
        let _ = physics.set_velocity(id, velocity).and_then(|()| physics.set_spin(id, spin));
    }

    /// Tells clients only if that is a change.
    pub(crate) fn show_on(&mut self, id: BodyId, is_on: bool) {
        if self.of(id).is_some_and(|thing| thing.look.is_on != is_on) {
            self.look_mut(id).into_iter().for_each(|look| look.is_on = is_on);
        }
    }

    /// Whether no part of the map lies between two points.
    pub(crate) fn is_in_sight(&self, from: Vec3, to: Vec3) -> bool {
        let ray = Ray::new(from, to - from, from.distance(to));
        self.physics.ray_cast(ray, |body| !self.contains(body)).is_none()
    }

    pub(crate) fn pose(&self, id: BodyId) -> Option<Pose> {
        self.physics.pose(id).ok()
    }

    /// Whether anything of a player's is in a box of this pose and size. `found` is scratch.
    pub(crate) fn has_player_in(
        &self,
        (pose, size): (Pose, Vec3),
        found: &mut Vec<BodyId>,
    ) -> bool {
        self.physics.overlaps(&Shape::cuboid(size), pose, found);
        found.iter().any(|&body| self.get(Slot::of(body)).is_some_and(|it| it.owner.is_some()))
    }

    /// How far below `point` the first body is, up to `reach`, passing through those in `own`.
    pub(crate) fn drop_from(&self, point: Vec3, reach: f32, own: &[BodyId]) -> Option<f32> {
        self.gap(Ray::new(point, Vec3::NEG_Y, reach), own)
    }

    pub(crate) fn gap(&self, ray: Ray, own: &[BodyId]) -> Option<f32> {
        self.physics.ray_cast(ray, |body| !own.contains(&body)).map(|hit| hit.distance)
    }

    /// How far above `point` the map's ceiling is, up to `reach`.
    pub(crate) fn headroom(&self, point: Vec3, reach: f32) -> f32 {
        let hit =
            self.physics.ray_cast(Ray::new(point, Vec3::Y, reach), |body| !self.contains(body));
        hit.map_or(reach, |hit| hit.distance)
    }

    /// Says whether anything left the world.
    pub(crate) fn step(&mut self) -> bool {
        self.physics.step();
        let mut has_lost = false;
        for event in self.physics.events() {
            if let Event::LeftWorld(body) = event
                && let Some(slot) = self.slots.get_mut(body.index())
            {
                (*slot, has_lost) = (None, true);
            }
        }
        let has_broken = |event: &Event| matches!(event, Event::JointBroke { .. });
        if has_lost || self.physics.events().iter().any(has_broken) {
            self.revise();
        }
        has_lost
    }
}
