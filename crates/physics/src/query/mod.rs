//! Rays, casts and overlaps. None of them sees sensors.

mod cast;
mod lone;
mod ray;

use glam::Vec3;

use crate::broad::Bounds;
use crate::math::{Frame, max, min};
use crate::triple::Triple;
use crate::{BodyId, Shape, World, limits};

/// A stretch of a straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Which way it goes. Any length but zero will do.
    pub direction: Vec3,
    /// How far it goes, in metres.
    pub length: f32,
}

impl Ray {
    /// A ray from its parts.
    pub const fn new(origin: Vec3, direction: Vec3, length: f32) -> Self {
        Self { origin, direction, length }
    }

    /// The same with a unit direction and a finite length, if it makes sense.
    fn checked(self) -> Option<Self> {
        limits::position(self.origin).ok().filter(|()| self.length >= 0.0)?;
        let length = min(self.length, 4.0 * limits::MAX_DISTANCE);
        Some(Self::new(self.origin, limits::axis(self.direction).ok()?, length))
    }

    fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// A test of whether the ray's first so many metres meet a box.
    fn box_test(&self) -> impl Fn(&Bounds, f32) -> bool + use<> {
        let inverse = self.direction.map(|step| if step.abs() > 1e-20 { 1.0 / step } else { 1e20 });
        let (origin, inverse) = (Triple::new(self.origin), Triple::new(inverse));
        move |bounds, length| {
            let (low, high) = ((bounds.min - origin) * inverse, (bounds.max - origin) * inverse);
            let (enters, leaves) = (low.min(high).get(), low.max(high).get());
            max(enters.max_element(), 0.0) <= min(leaves.min_element(), length)
        }
    }
}

/// What a ray or a cast met first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The body.
    pub body: BodyId,
    /// How far it had gone.
    pub distance: f32,
    /// On the body's surface.
    pub point: Vec3,
    /// Points out of the body.
    pub normal: Vec3,
}

impl World {
    /// A solid where it is now, if a query should see it.
    fn target(
        &self,
        slot: u16,
        accept: &mut impl FnMut(BodyId) -> bool,
    ) -> Option<(BodyId, &Shape, Frame)> {
        let solid = &self.solids[slot];
        let body = self.body_id(solid.body);
        let pose = || self.rigids[usize::from(solid.rigid)].pose * solid.local;
        (!solid.sensor && accept(body)).then(|| (body, &solid.shape, pose().into()))
    }

    /// The first surface that a ray enters, among the bodies for which `accept` is true. A solid
    /// that it starts in is not hit, and a ray with a NaN or no direction hits nothing.
    pub fn ray_cast(&self, ray: Ray, mut accept: impl FnMut(BodyId) -> bool) -> Option<Hit> {
        let ray = ray.checked()?;
        let meets = ray.box_test();
        let nearest = core::cell::Cell::new((ray.length, u16::MAX));
        let mut hit = None;
        self.tree.search(
            |bounds| meets(bounds, nearest.get().0),
            |slot| {
                let Some((body, shape, frame)) = self.target(slot, &mut accept) else { return };
                let local = Ray::new(
                    frame.point_in(ray.origin),
                    frame.vector_in(ray.direction),
                    ray.length,
                );
                if let Some((distance, normal)) = ray::enter(shape, &local)
                    && (distance, slot) < nearest.get()
                {
                    nearest.set((distance, slot));
                    hit = Some(Hit {
                        body,
                        distance,
                        point: ray.at(distance),
                        normal: frame.axes * normal,
                    });
                }
            },
        );
        hit
    }
}
