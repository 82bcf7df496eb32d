//! Adding, removing and changing bodies.

use glam::Vec3;

use super::World;
use crate::body::{Body, Solid};
use crate::limits::{self, MAX_SPEED, MAX_SPIN, require};
use crate::math::rotate;
use crate::narrow::Convex;
use crate::rigid::{Rigid, Twist};
use crate::{Aabb, BodyDef, BodyId, Error, Filter, Load, Material, Motion, Pose};

impl World {
    /// Adds a body, awake.
    pub fn add_body(&mut self, def: &BodyDef) -> Result<BodyId, Error> {
        def.shape.check()?;
        let pose = limits::pose(def.pose)?;
        limits::no_longer(def.velocity, MAX_SPEED, Error::BadSpeed)?;
        limits::no_longer(def.spin, MAX_SPIN, Error::BadSpin)?;
        let bulk = def.shape.bulk();
        let slot = self.bodies.next_slot();
        let weightless = def.motion != Motion::Dynamic && def.mass == 0.0;
        let body = Body {
            rigid: slot,
            local: Pose::IDENTITY,
            motion: def.motion,
            mass: if weightless { 1.0 } else { def.mass },
            centre: bulk.centre,
            unit_inertia: bulk.unit_inertia,
            volume: bulk.amount,
            material: def.material,
            linear_damping: def.linear_damping,
            angular_damping: def.angular_damping,
            gravity_scale: def.gravity_scale,
            filter: def.filter,
            sensor: def.sensor,
            upright: def.upright,
            pushed: Load::default(),
        };
        body.check()?;
        require(self.bodies.len() < self.capacity.bodies, Error::TooManyBodies)?;
        let solids = self.solids.len() + def.shape.parts().count();
        require(solids <= self.capacity.solids, Error::TooManySolids)?;

        self.bodies.insert(body);
        let linear = def.velocity - def.spin.cross(rotate(pose.rotation, bulk.centre));
        let velocity = Twist::new(linear, def.spin);
        self.rigids[usize::from(slot)] = Rigid { pose, velocity, ..Rigid::default() };
        self.form_group(slot);
        for (in_body, shape) in def.shape.parts() {
            let bounds = Aabb::around(pose.position, Vec3::ZERO).into();
            let solid = self.solids.insert(Solid {
                body: slot,
                rigid: slot,
                material: def.material,
                sensor: def.sensor,
                shape: shape.clone(),
                inner_radius: Convex::new(shape, &pose.into())
                    .map_or(limits::MAX_SIZE, |convex| convex.inner_radius()),
                in_body,
                local: in_body,
                placed: pose,
                frame: pose.into(),
                bounds,
                roomy: bounds,
                moved: true,
                searching: true,
                edited: false,
            });
            self.tree.insert(solid, bounds);
            self.seat_solid(solid);
        }
        Ok(self.body_id(slot))
    }

    /// Removes a body with its joints, and wakes what it touched.
    pub fn remove_body(&mut self, id: BodyId) -> Result<(), Error> {
        let rigid = self.body(id)?.rigid;
        if self.untie_all(id.slot) {
            self.regroup(rigid, rigid);
        }
        self.discard(id.slot);
        Ok(())
    }

    /// Removes a rigid with all its bodies, which have no joints left.
    pub(super) fn discard(&mut self, rigid: u16) {
        self.wake_rigid(rigid);
        // Pairs far outnumber solids, so each solid is asked only once.
        let own = self.solids.iter().filter(|(_, solid)| solid.rigid == rigid);
        own.for_each(|(slot, _)| self.moved.add(slot));
        let mut pairs = core::mem::take(&mut self.pairs);
        pairs.retain_mut(|pair| {
            let involved = pair.solids.iter().any(|&solid| self.moved.has(solid));
            if involved {
                self.drop_patches(pair);
            }
            !involved
        });
        self.pairs = pairs;
        for &slot in self.moved.slots() {
            self.bodies.remove(self.solids[slot].body);
            self.solids.remove(slot);
            self.tree.remove(slot);
        }
        self.moved.clear();
        self.rigids[usize::from(rigid)] = Rigid::default();
        self.islands.stale = true;
    }

    /// Whether the body still exists.
    pub fn contains(&self, id: BodyId) -> bool {
        self.body(id).is_ok()
    }

    /// Every body, in the order of their indices.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.bodies.iter().map(|(slot, _)| self.body_id(slot))
    }

    /// What moves the body itself, whatever it is welded to.
    pub fn motion(&self, id: BodyId) -> Result<Motion, Error> {
        Ok(self.body(id)?.motion)
    }

    /// Freezes a body, lets it go, or takes it over.
    pub fn set_motion(&mut self, id: BodyId, motion: Motion) -> Result<(), Error> {
        self.edit_body(id, |body| &mut body.motion, motion)
    }

    /// The body's own mass.
    pub fn mass(&self, id: BodyId) -> Result<f32, Error> {
        Ok(self.body(id)?.mass)
    }

    /// The mass of the body with all that is welded to it.
    pub fn group_mass(&self, id: BodyId) -> Result<f32, Error> {
        Ok(self.rigid(id)?.mass)
    }

    /// Changes the body's own mass.
    pub fn set_mass(&mut self, id: BodyId, mass: f32) -> Result<(), Error> {
        self.edit_body(id, |body| &mut body.mass, mass)
    }

    /// The body's surface.
    pub fn material(&self, id: BodyId) -> Result<Material, Error> {
        Ok(self.body(id)?.material)
    }

    /// Changes the body's surface.
    pub fn set_material(&mut self, id: BodyId, material: Material) -> Result<(), Error> {
        self.edit_body(id, |body| &mut body.material, material)
    }

    /// What the body collides with.
    pub fn filter(&self, id: BodyId) -> Result<Filter, Error> {
        Ok(self.body(id)?.filter)
    }

    /// Changes what the body collides with.
    pub fn set_filter(&mut self, id: BodyId, filter: Filter) -> Result<(), Error> {
        self.edit_body(id, |body| &mut body.filter, filter)
    }

    /// Changes how much gravity pulls on the body.
    pub fn set_gravity_scale(&mut self, id: BodyId, scale: f32) -> Result<(), Error> {
        self.edit_body(id, |body| &mut body.gravity_scale, scale)
    }

    /// Changes the rates at which the body's velocity and spin decay.
    pub fn set_damping(&mut self, id: BodyId, linear: f32, angular: f32) -> Result<(), Error> {
        limits::within(angular, 0.0, limits::MAX_DAMPING, Error::BadDamping)?;
        self.edit_body(id, |body| &mut body.linear_damping, linear)?;
        self.edit_body(id, |body| &mut body.angular_damping, angular)
    }

    fn edit_body<T: PartialEq>(
        &mut self,
        id: BodyId,
        field: fn(&mut Body) -> &mut T,
        value: T,
    ) -> Result<(), Error> {
        self.body(id)?;
        let body = &mut self.bodies[id.slot];
        if *field(body) == value {
            return Ok(());
        }
        let old = core::mem::replace(field(body), value);
        body.check().inspect_err(|_| *field(body) = old)?;
        let rigid = body.rigid;
        self.regroup(rigid, rigid);
        Ok(())
    }
}
