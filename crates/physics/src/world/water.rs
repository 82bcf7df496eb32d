//! Buoyancy and drag.
//!
//! A balloon's drag would reverse its velocity many times within a step. Taking the drag `c` at the
//! step's end gives `(m + h c) dv = h force`, so a wet rigid is made heavier by `h c`. Contacts and
//! joints see that too, and at rest nothing is left but lift and weight.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::World;
use crate::limits::{self, MAX_DAMPING, MAX_DENSITY, MAX_SPEED, MAX_WATERS, require, within};
use crate::math::{Frame, length, max};
use crate::rigid::{Rigid, State};
use crate::triple::Triple;
use crate::{Aabb, Error, STEP};

/// Half the drag coefficient of a blunt body.
const FORM_DRAG: f32 = 0.25;

/// A box of water, whose top is its surface.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Water {
    /// A solid is in it while its origin is within the sides and above the bottom.
    pub bounds: Aabb,
    /// In kilograms a cubic metre.
    pub density: f32,
    /// The rate, for each second, at which a slow body as dense as the water takes on its
    /// velocity. Fast ones also meet drag that grows with the square of their speed.
    pub drag: f32,
    /// Its velocity.
    pub current: Vec3,
}

impl Water {
    /// Still, fresh water.
    pub fn filling(bounds: Aabb) -> Self {
        Self { bounds, density: 1000.0, drag: 1.0, current: Vec3::ZERO }
    }
}

impl World {
    /// The water in the world.
    pub fn water(&self) -> &[Water] {
        &self.water
    }

    /// Replaces all water, and wakes everything. Where boxes overlap, the first counts.
    pub fn set_water(&mut self, water: &[Water]) -> Result<(), Error> {
        require(water.len() <= MAX_WATERS, Error::BadWater)?;
        for Water { bounds, density, drag, current } in water {
            require(bounds.is_sound(), Error::BadWater)?;
            within(*density, 0.0, MAX_DENSITY, Error::BadWater)?;
            within(*drag, 0.0, MAX_DAMPING, Error::BadWater)?;
            limits::no_longer(*current, MAX_SPEED, Error::BadSpeed)?;
        }
        self.water.clear();
        self.water.extend(water);
        self.rigids.iter_mut().filter(|rigid| rigid.wet).for_each(Rigid::take_on_water);
        self.wake_all();
        Ok(())
    }

    /// Pushes the awake bodies that are in water.
    pub(super) fn float(&mut self) {
        let gravity = self.settings.gravity;
        for (_, solid) in self.solids.iter() {
            let origin = solid.placed.position;
            let holds = |water: &&Water| {
                let lowest = origin.with_y(max(solid.bounds.min.get().y, water.bounds.min.y));
                water.bounds.contains(lowest) && origin.y >= water.bounds.min.y
            };
            let Some(water) = self.water.iter().find(holds) else { continue };
            let rigid = &mut self.rigids[usize::from(solid.rigid)];
            if rigid.state != State::Awake || solid.sensor {
                continue;
            }
            let frame = Frame::from(rigid.pose * solid.local);
            let (volume, centre) = solid.shape.submerged(&frame, water.bounds.max.y);
            if volume <= 0.0 {
                continue;
            }

            let (displaced, arm) = (water.density * volume, centre - rigid.pose.position);
            let flow = rigid.velocity.at(Triple::new(arm)).get() - water.current;
            let (radius, whole) = (solid.shape.outer_radius(), solid.shape.volume());
            let mut drag = displaced * (water.drag + FORM_DRAG * length(flow) / radius);
            if volume < 0.999 * whole {
                // The surface is a spring, and taking that at the step's end adds a drag too.
                drag += STEP * water.density * length(gravity) * whole / (2.0 * solid.inner_radius);
            }
            let spin_drag = drag * 0.4 * radius * radius;
            let (force, torque) =
                (gravity * -displaced - flow * drag, rigid.velocity.angular.get() * -spin_drag);
            rigid.pushed.add(force, arm, torque);
            if rigid.brittle {
                self.bodies[solid.body].pushed.add(force, arm, torque);
            }
            self.may_be_wet = true;
            rigid.dragged[0] += STEP * drag;
            rigid.dragged[1] += STEP * (spin_drag + drag * arm.length_squared());
        }
        if !core::mem::take(&mut self.may_be_wet) {
            return;
        }
        for rigid in &mut self.rigids[..self.bodies.span().into()] {
            if rigid.state == State::Awake && (rigid.wet || rigid.dragged[0] > 0.0) {
                // What it drags along has no weight.
                rigid.pushed.force -= gravity * (rigid.gravity_scale * rigid.dragged[0]);
                rigid.take_on_water();
            }
            self.may_be_wet |= rigid.wet;
        }
    }
}
