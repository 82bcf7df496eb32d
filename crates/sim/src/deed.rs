//! What a player does to the world at a stroke, and what they may be told in return.

use alloc::string::String;

use asset::Pose;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::tool::Fitting;
use crate::{Blueprint, BlueprintError, Form, PlayerId, Slot, Tactic};

/// Metres from a player within which they can act.
pub const REACH: f32 = 30.0;

/// A place that the player pointed at. It is in the thing's own frame, so that it means the same
/// on the server, where the thing has moved on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    /// `None` for the map itself.
    pub slot: Option<Slot>,
    pub point: Vec3,
    pub normal: Vec3,
    /// A direction in the surface: where a seat faces, and what a wheel takes for up.
    pub along: Vec3,
}

impl Spot {
    /// In the world, if its thing is at `frame`.
    pub fn on(self, frame: Pose) -> Touch {
        let normal = self.normal.normalize_or(Vec3::Y);
        let along = self.along.reject_from_normalized(normal).try_normalize();
        Touch {
            frame,
            point: frame.transform(self.point),
            normal: frame.rotation * normal,
            along: frame.rotation * along.unwrap_or_else(|| normal.any_orthonormal_vector()),
        }
    }
}

/// A [`Spot`] in the world. Its directions are of unit length, and square to each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// Of the thing touched.
    pub frame: Pose,
    pub point: Vec3,
    pub normal: Vec3,
    pub along: Vec3,
}

/// A variant is sent as its position, so new ones go last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    /// Spawns a thing, or pastes a contraption.
    Place(Blueprint, Pose),
    /// A tool that joins takes two spots. One that fits a part fits another at the second.
    Use(Fitting, Spot, Option<Spot>),
    /// Asks for the blueprint of all that is joined to a thing.
    Copy(Slot),
    /// Takes hold of a thing by a point in its frame. It then follows the player's controls.
    Grab(Slot, Vec3),
    Drop,
    Throw,
    /// Lets go, and fixes what was held where it is.
    Freeze,
    /// Unfreezes all that is joined to a thing.
    Thaw(Slot),
    /// In a seat, or in the nearest free one that is joined to the thing.
    Sit(Slot),
    Stand,
    Become(Form),
    /// Goes back to the start, or rights a vehicle.
    Reset,
    Undo,
    Redo,
    /// Gives or takes back leave to handle the player's things: to one player, or to everyone.
    Share(Option<PlayerId>, bool),
    /// Removes all the player's things.
    Tidy,
    /// Starts one of the map's challenges, or with none, gives up.
    Challenge(Option<u8>),
    /// Stops all the map's animals, or lets them go on.
    FreezeAnimals(bool),
    Night(Tactic),
}

/// Why nothing came of a deed, in the words that the player is shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    #[error("That is somebody else's. They can share it from their list of friends.")]
    NotYours,
    #[error("That is part of the map.")]
    PartOfTheMap,
    #[error("Point at a loose thing.")]
    NoThing,
    #[error("That is too far away.")]
    TooFar,
    #[error("Pick two different things.")]
    SameThing,
    #[error("There is no room for it there.")]
    NoRoom,
    #[error("That would give you {wanted} things, and the limit is {limit}.")]
    TooManyThings { wanted: usize, limit: usize },
    #[error("That would give you {wanted} joints, and the limit is {limit}.")]
    TooManyJoints { wanted: usize, limit: usize },
    #[error("That needs room for {wanted} things, and the world has room for {room}.")]
    WorldFull { wanted: usize, room: usize },
    #[error("That needs room for {wanted} such joints, and the world has room for {room}.")]
    NoRoomForJoints { wanted: usize, room: usize },
    #[error("This map has no \"{0}\".")]
    NoSuchKind(String),
    #[error("That contraption cannot be used: {0}.")]
    Blueprint(#[from] BlueprintError),
    #[error("Not so fast.")]
    TooFast,
    #[error("There is nothing to undo.")]
    NothingToUndo,
    #[error("There is nothing to redo.")]
    NothingToRedo,
    #[error("There is no free seat on that.")]
    NoSeat,
    #[error("You have to be on foot for that.")]
    NotOnFoot,
    #[error("The challenge does not allow that.")]
    NotInThisChallenge,
    #[error("A challenge is under way.")]
    ChallengeUnderWay,
    #[error("That cannot be done.")]
    Impossible,
    #[error("Knock down the old stack first.")]
    StackInTheWay,
    #[error("Nobody can fly until dawn.")]
    NoFlyingAtNight,
    #[error("You are down, until a friend stands by you.")]
    Down,
    #[error("You have no battery.")]
    NoBattery,
    #[error("You have no flare.")]
    NoFlare,
    #[error("A drone costs {price} batteries, and you have {batteries}.")]
    DroneTooDear { price: u8, batteries: u8 },
}

impl From<physics::Error> for Refusal {
    fn from(error: physics::Error) -> Self {
        match error {
            physics::Error::TooManyJoints => Self::NoRoomForJoints { wanted: 1, room: 0 },
            physics::Error::TooManyBodies | physics::Error::TooManySolids => {
                Self::WorldFull { wanted: 1, room: 0 }
            }
            _ => Self::Impossible,
        }
    }
}
