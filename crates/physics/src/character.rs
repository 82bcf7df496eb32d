//! A walker: an upright cylinder that floats on one springy leg.
//!
//! It is an ordinary dynamic body, so it pushes what it is strong enough for, is knocked about by
//! the rest, trips sensors and cannot tunnel. Anything lower than the leg passes under the
//! cylinder, and the leg then lifts it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::limits::{self, MAX_FORCE, MAX_SPEED, require, within};
use crate::math::{clamp, limit_length, min, unit_or};
use crate::{BodyDef, BodyId, Error, Filter, Material, Pose, Ray, STEP, Shape, World};

/// The leg corrects this share of its error each second, at up to this speed.
const LEG_RATE: f32 = 40.0;
const LEG_SPEED: f32 = 4.0;
/// Thrown upwards by more than this, in metres a second, it loses its footing.
const TOSS: f32 = 3.0;
/// It presses on the ground with at most this many times the ground's own weight.
const MAX_BURDEN: f32 = 20.0;

/// The build of a [`Character`]. Up is +Y.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CharacterDef {
    /// From the feet to the top, in metres.
    pub height: f32,
    /// In metres.
    pub radius: f32,
    /// In kilograms.
    pub mass: f32,
    /// The highest step that it walks up or down, in metres.
    pub step_height: f32,
    /// The steepest slope that it stands on, in radians.
    pub max_slope: f32,
    /// The force with which it starts, stops and pushes, in newtons.
    pub strength: f32,
    /// The share of that which it has in the air.
    pub air_control: f32,
    /// What it collides with and stands on.
    pub filter: Filter,
}

impl Default for CharacterDef {
    fn default() -> Self {
        Self {
            height: 1.8,
            radius: 0.3,
            mass: 75.0,
            step_height: 0.4,
            max_slope: 48f32.to_radians(),
            strength: 2000.0,
            air_control: 0.2,
            filter: Filter::default(),
        }
    }
}

/// What a character stands on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ground {
    /// The body.
    pub body: BodyId,
    /// Where it is trodden on.
    pub point: Vec3,
    /// Of the surface there.
    pub normal: Vec3,
}

/// Walks a body about. Call [`Character::walk`] before each [`World::step`], and save it beside
/// the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    def: CharacterDef,
    body: BodyId,
    ground: Option<Ground>,
    /// The upward speed that the leg last asked for.
    rise: f32,
}

impl Character {
    /// Adds its body to the world, standing at `feet`.
    pub fn new(world: &mut World, def: CharacterDef, feet: Vec3) -> Result<Self, Error> {
        require(def.step_height >= 0.0, Error::BadSize)?;
        within(def.max_slope, 0.0, 1.5, Error::BadLimits)?;
        within(def.strength, 0.0, MAX_FORCE, Error::BadForce)?;
        within(def.air_control, 0.0, 1.0, Error::BadForce)?;
        let trunk =
            BodyDef::dynamic(Shape::cylinder(def.radius, def.height - def.step_height), def.mass)
                .at(feet + Vec3::Y * def.centre_height())
                .made_of(Material { friction: 0.0, restitution: 0.0, rolling: 0.0 });
        let body = world.add_body(&BodyDef { upright: true, filter: def.filter, ..trunk })?;
        Ok(Self { def, body, ground: None, rise: 0.0 })
    }

    /// Its body. Remove that to remove the character.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// What it stood on at the last call of [`Character::walk`].
    pub fn ground(&self) -> Option<Ground> {
        self.ground
    }

    /// Where its feet are.
    pub fn feet(&self, world: &World) -> Result<Vec3, Error> {
        Ok(world.pose(self.body)?.position - Vec3::Y * self.def.centre_height())
    }

    /// Strives for the level part of `velocity`, relative to the ground. If it has ground and
    /// `jump` is positive, it leaves at that speed.
    pub fn walk(&mut self, world: &mut World, velocity: Vec3, jump: f32) -> Result<(), Error> {
        limits::no_longer(velocity, MAX_SPEED, Error::BadSpeed)?;
        within(jump, 0.0, MAX_SPEED, Error::BadSpeed)?;
        let (def, now) = (self.def, world.velocity(self.body)?);
        let most = def.strength / def.mass * STEP;
        let footing = self.find_footing(world, now)?;
        self.ground = footing.map(|(ground, _)| ground).filter(|_| jump == 0.0);
        let Some((ground, drop)) = footing else {
            // With no wish, it keeps the speed that it jumped or was thrown with.
            let wish =
                if velocity == Vec3::ZERO { Vec3::ZERO } else { (velocity - now).with_y(0.0) };
            return world
                .apply_impulse(self.body, limit_length(wish, most * def.air_control) * def.mass);
        };

        let carried = world.velocity_at(ground.body, ground.point)?;
        let stride = limit_length((velocity + carried - now).with_y(0.0), most);
        let climb = -ground.normal.dot((now + stride - carried).with_y(0.0)) / ground.normal.y;
        let leg =
            if jump > 0.0 { jump } else { climb + clamp(-drop * LEG_RATE, -LEG_SPEED, LEG_SPEED) };
        self.rise = carried.y + leg;
        let gravity = world.settings().gravity;
        world.apply_impulse(self.body, stride.with_y(self.rise - now.y) * def.mass)?;
        world.apply_force(self.body, gravity * -def.mass)?;
        let burden = min(def.mass, MAX_BURDEN * world.group_mass(ground.body)?);
        let movable = world.motion(ground.body)? == crate::Motion::Dynamic;
        if movable {
            world.apply_force_at(ground.body, gravity * burden, ground.point)
        } else {
            Ok(())
        }
    }

    /// Ground within the leg's reach, and how far below the feet it is.
    fn find_footing(&self, world: &World, velocity: Vec3) -> Result<Option<(Ground, f32)>, Error> {
        let def = &self.def;
        let centre = world.pose(self.body)?.position;
        let planted = self.ground.is_some() && velocity.y < self.rise + TOSS;
        let reach = def.centre_height()
            + if planted { def.step_height } else { 0.01 - min(velocity.y, 0.0) * STEP };
        let solid = |body| {
            body != self.body && world.filter(body).is_ok_and(|other| other.meets(def.filter))
        };
        let least_up = libm::cosf(def.max_slope);
        let look_down = |from: Vec3, length| {
            world
                .ray_cast(Ray::new(from, Vec3::NEG_Y, length), solid)
                .filter(|hit| hit.normal.y >= least_up)
        };

        // A round foot rolls over edges and cracks, but its normal there is not the tread's.
        let radius = 0.9 * min(def.radius, 0.5 * (def.height - def.step_height));
        let foot = world.shape_cast(
            &Shape::sphere(radius),
            Pose::at(centre),
            Vec3::NEG_Y,
            reach - radius,
            solid,
        );
        let trodden = foot.and_then(|foot| {
            let beyond = unit_or((foot.point - centre).with_y(0.0), Vec3::ZERO) * 0.01;
            let tread =
                look_down(foot.point + beyond + Vec3::Y * 0.05, 0.1).map(|tread| tread.normal);
            let normal = tread.or(Some(foot.normal).filter(|normal| normal.y >= least_up))?;
            Some((Ground { body: foot.body, point: foot.point, normal }, foot.distance + radius))
        });
        let below = || {
            let hit = look_down(centre, reach)?;
            Some((Ground { body: hit.body, point: hit.point, normal: hit.normal }, hit.distance))
        };
        let Some((ground, distance)) = trodden.or_else(below) else { return Ok(None) };
        let leaving =
            ground.normal.dot(velocity - world.velocity_at(ground.body, ground.point)?) > 0.1;
        Ok((planted || !leaving).then_some((ground, distance - def.centre_height())))
    }
}

impl CharacterDef {
    /// Of the cylinder, above the feet.
    fn centre_height(&self) -> f32 {
        0.5 * (self.height + self.step_height)
    }
}
