use glam::Vec3;

use crate::{BodyId, JointId};

/// Something that happened in the last step. See [`World::events`](crate::World::events).
///
/// Touches are reported for each pair of solids, so a compound can have several with one body.
/// Removing a body ends its touches without an event.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Two bodies began to touch.
    #[non_exhaustive]
    Touched {
        /// The two bodies.
        bodies: [BodyId; 2],
        /// Where they met.
        point: Vec3,
        /// Points from the first body to the second.
        normal: Vec3,
        /// How fast they were closing, in metres a second.
        speed: f32,
    },
    /// Two bodies that touched no longer do.
    Parted {
        /// The two bodies.
        bodies: [BodyId; 2],
    },
    /// A body began to overlap a sensor.
    Entered {
        /// The sensor.
        sensor: BodyId,
        /// The visitor.
        body: BodyId,
    },
    /// A body no longer overlaps a sensor.
    Exited {
        /// The sensor.
        sensor: BodyId,
        /// The visitor.
        body: BodyId,
    },
    /// A joint bore more than its strength, and is gone.
    JointBroke {
        /// What was its id.
        joint: JointId,
        /// The bodies that it joined.
        bodies: [BodyId; 2],
    },
    /// A body left the world's bounds, and is gone with its joints.
    LeftWorld(BodyId),
    /// There was no room for some contacts or touch events. Moving bodies may have passed through
    /// each other; their contacts with fixed ones have room set aside.
    Crowded,
}
