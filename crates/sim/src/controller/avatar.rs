//! The forms that a player can take, and the bodies of each.

use asset::Pose;
use glam::{Quat, Vec3};
use physics::{BodyDef, BodyId, Error};
use serde::{Deserialize, Serialize};

use super::car::Car;
use super::rolling_crate::RollingCrate;
use super::walker::Walker;
use crate::things::Things;
use crate::{Look, PlayerId};

/// The first models of every world, in the order of [`Model`].
pub(crate) const PLAYER_MODELS: [&str; 4] = ["player-crate", "car", "wheel", "player"];

#[derive(Clone, Copy)]
pub(super) enum Model {
    Crate,
    Car,
    Wheel,
    Walker,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    Crate,
    Car,
    Walker,
    Flying,
    /// In a seat that somebody has built.
    Seated,
}

impl Form {
    /// Whether it has hands for tools.
    pub fn is_on_foot(self) -> bool {
        matches!(self, Self::Walker | Self::Flying)
    }

    /// What the switch button leads to.
    pub fn next(self) -> Self {
        match self {
            Self::Walker | Self::Flying => Self::Car,
            Self::Car => Self::Crate,
            Self::Crate | Self::Seated => Self::Walker,
        }
    }

    /// Of its main body above the ground.
    pub(super) fn height(self) -> f32 {
        match self {
            Self::Crate => RollingCrate::HEIGHT,
            Self::Car => Car::HEIGHT,
            Self::Walker | Self::Flying => Walker::HEIGHT,
            Self::Seated => 0.0,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) enum Avatar {
    Crate(RollingCrate),
    Car(Car),
    Walker(Walker),
    Seat([BodyId; 1]),
}

impl Avatar {
    /// The main one first.
    pub(super) fn bodies(&self) -> &[BodyId] {
        match self {
            Self::Crate(rolling) => rolling.bodies(),
            Self::Car(car) => car.bodies(),
            Self::Walker(walker) => walker.bodies(),
            Self::Seat(seat) => seat,
        }
    }
}

/// Where a new avatar stands, and whose it is.
pub(super) struct Berth {
    pub(super) owner: PlayerId,
    /// On the ground, and level.
    pub(super) ground: Pose,
    pub(super) velocity: Vec3,
}

impl Berth {
    pub(super) fn rotation(&self) -> Quat {
        self.ground.rotation
    }

    pub(super) fn point(&self, local: Vec3) -> Vec3 {
        self.ground.position + self.ground.rotation * local
    }

    pub(super) fn add(
        &self,
        things: &mut Things,
        body: BodyDef,
        at: Vec3,
        model: Model,
    ) -> Result<BodyId, Error> {
        let body = body.at(self.point(at)).turned(self.rotation()).moving(self.velocity);
        let body = things.physics.add_body(&body)?;
        self.adopt(things, body, model);
        Ok(body)
    }

    pub(super) fn adopt(&self, things: &mut Things, body: BodyId, model: Model) {
        let paint =
            if matches!(model, Model::Wheel) { asset::Color::WHITE } else { self.owner.color() };
        things.adopt(body, Look::new(model as u16, paint), Some(self.owner));
    }
}
