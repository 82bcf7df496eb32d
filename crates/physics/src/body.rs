//! Bodies as users describe them, and as the world keeps them.

use glam::{Mat3, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::broad::Bounds;
use crate::limits::{self, *};
use crate::math::Frame;
use crate::shape::Bulk;
use crate::{Error, Load, Pose, Shape};

/// What moves a body. A welded group moves as its least movable member does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Motion {
    /// Nothing, unless its pose is set.
    Static,
    /// The velocity that it is given, whatever is in the way.
    Kinematic,
    /// Gravity, forces, contacts and joints.
    Dynamic,
}

/// How a surface behaves in contact.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Material {
    /// Coulomb's coefficient. A pair takes the geometric mean.
    pub friction: f32,
    /// The share of the closing speed that comes back, from 0 to 1. A pair takes the larger.
    pub restitution: f32,
    /// Resists the rolling of round shapes with a torque of up to this times the radius times the
    /// load. A pair takes the larger.
    pub rolling: f32,
}

impl Default for Material {
    /// Like wood: it grips, does not bounce, and lets a ball come to rest.
    fn default() -> Self {
        Self { friction: 0.6, restitution: 0.0, rolling: 0.02 }
    }
}

impl Material {
    pub(crate) fn check(&self) -> Result<(), Error> {
        within(self.friction, 0.0, MAX_FRICTION, Error::BadMaterial)?;
        within(self.restitution, 0.0, 1.0, Error::BadMaterial)?;
        within(self.rolling, 0.0, 1.0, Error::BadMaterial)
    }
}

/// Two bodies meet only if each is in a layer that the other collides with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filter {
    /// A bit for each layer that the body is in.
    pub layers: u32,
    /// A bit for each layer that the body meets.
    pub collides_with: u32,
}

impl Default for Filter {
    fn default() -> Self {
        Self { layers: 1, collides_with: u32::MAX }
    }
}

impl Filter {
    pub(crate) fn meets(self, other: Self) -> bool {
        self.layers & other.collides_with != 0 && other.layers & self.collides_with != 0
    }
}

/// Everything about a new body. Start from [`BodyDef::dynamic`], [`BodyDef::fixed`] or
/// [`BodyDef::kinematic`].
#[derive(Clone, Debug, PartialEq)]
pub struct BodyDef {
    /// Its solid, or solids.
    pub shape: Shape,
    /// What moves it.
    pub motion: Motion,
    /// In kilograms, spread evenly through the shape. It counts while the body is dynamic.
    pub mass: f32,
    /// Where the shape's origin is.
    pub pose: Pose,
    /// Of the centre of mass, in metres a second.
    pub velocity: Vec3,
    /// In radians a second, about world axes.
    pub spin: Vec3,
    /// Its surface.
    pub material: Material,
    /// The rate at which velocity decays, for each second.
    pub linear_damping: f32,
    /// The rate at which spin decays, for each second.
    pub angular_damping: f32,
    /// Multiplies gravity; negative for a balloon.
    pub gravity_scale: f32,
    /// What it collides with.
    pub filter: Filter,
    /// A sensor stops nothing, and reports the moving bodies that overlap it.
    pub sensor: bool,
    /// Nothing but [`World::set_pose`](crate::World::set_pose) turns it.
    pub upright: bool,
}

impl BodyDef {
    /// A body of `mass` kilograms, at rest at the origin.
    pub fn dynamic(shape: Shape, mass: f32) -> Self {
        Self {
            shape,
            motion: Motion::Dynamic,
            mass,
            pose: Pose::IDENTITY,
            velocity: Vec3::ZERO,
            spin: Vec3::ZERO,
            material: Material::default(),
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            filter: Filter::default(),
            sensor: false,
            upright: false,
        }
    }

    /// A static body at the origin.
    pub fn fixed(shape: Shape) -> Self {
        Self { motion: Motion::Static, ..Self::dynamic(shape, 1.0) }
    }

    /// A kinematic body at the origin.
    pub fn kinematic(shape: Shape) -> Self {
        Self { motion: Motion::Kinematic, ..Self::dynamic(shape, 1.0) }
    }

    /// The same, at `position`.
    pub fn at(mut self, position: Vec3) -> Self {
        self.pose.position = position;
        self
    }

    /// The same, with this rotation.
    pub fn turned(mut self, rotation: Quat) -> Self {
        self.pose.rotation = rotation;
        self
    }

    /// The same, with this velocity.
    pub fn moving(self, velocity: Vec3) -> Self {
        Self { velocity, ..self }
    }

    /// The same, with this spin.
    pub fn spinning(self, spin: Vec3) -> Self {
        Self { spin, ..self }
    }

    /// The same, with this surface.
    pub fn made_of(self, material: Material) -> Self {
        Self { material, ..self }
    }
}

/// One part, with its own identity even when welded to others.
#[derive(Serialize, Deserialize)]
pub(crate) struct Body {
    /// The slot of the rigid that carries it, which is the slot of one of that rigid's bodies.
    pub rigid: u16,
    /// Its pose in that rigid's frame.
    pub local: Pose,
    pub motion: Motion,
    pub mass: f32,
    /// The centre of mass, in the body's own frame.
    pub centre: Vec3,
    /// About that centre, for each kilogram.
    pub unit_inertia: Mat3,
    pub volume: f32,
    pub material: Material,
    pub linear_damping: f32,
    pub angular_damping: f32,
    pub gravity_scale: f32,
    pub filter: Filter,
    pub sensor: bool,
    pub upright: bool,
    /// What pushes this part in the coming step, with the torque about its rigid's centre.
    /// Only welds ask.
    pub pushed: Load,
}

impl Body {
    pub(crate) fn bulk(&self) -> Bulk {
        Bulk { amount: self.mass, centre: self.centre, unit_inertia: self.unit_inertia }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        require(self.volume > 0.0 || self.motion != Motion::Dynamic, Error::NoVolume)?;
        within(self.mass, MIN_MASS, MAX_MASS, Error::BadMass)?;
        within(self.linear_damping, 0.0, MAX_DAMPING, Error::BadDamping)?;
        within(self.angular_damping, 0.0, MAX_DAMPING, Error::BadDamping)?;
        limits::require(self.gravity_scale.abs() <= MAX_GRAVITY_SCALE, Error::BadGravityScale)?;
        self.material.check()
    }
}

/// One shape of a body, placed in the world.
#[derive(Serialize, Deserialize)]
pub(crate) struct Solid {
    pub body: u16,
    /// The same as its body's.
    pub rigid: u16,
    /// These two are its body's too. With them here, a step never has to fetch the body.
    #[serde(skip)]
    pub material: Material,
    #[serde(skip)]
    pub sensor: bool,
    /// Saved apart, so that shared geometry is saved once.
    #[serde(skip, default = "Shape::placeholder")]
    pub shape: Shape,
    /// About half its least width.
    pub inner_radius: f32,
    pub in_body: Pose,
    /// Its pose in the rigid's frame.
    pub local: Pose,
    /// Its pose in the world when it was last placed, from which it has barely drifted.
    pub placed: Pose,
    #[serde(skip)]
    pub frame: Frame,
    /// All that it can touch in the coming step.
    pub bounds: Bounds,
    /// Encloses `bounds` with room to spare, so that the tree seldom changes.
    pub roomy: Bounds,
    /// Its contacts are out of date.
    pub moved: bool,
    /// It may have neighbours that it is not paired with.
    pub searching: bool,
    /// What it may collide with has changed.
    pub edited: bool,
}
