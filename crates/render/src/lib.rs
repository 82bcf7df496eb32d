//! The front end: decides what a camera sees, and in what order, and writes that to a `DrawList`.
//!
//! The game fills a [`Cast`] each frame, and asks the [`Composer`] for a view of each [`Shot`].
//!
//! | job | modules |
//! | --- | --- |
//! | where to look from | `camera`, `follow`, `sweep` |
//! | what is seen | `frustum`, `rooms`, `pick` |
//! | one view | `pass` and its `things`, `scenery` and `ornaments`, sorted in a `queue`; `portrait` |
//! | what things look like | `catalog`, `bones`, `sprites`, `spray`, `water`, `aids` |
//! | light | `lights`, `field` of probes with `relight`, `layers` of lightmaps |
//! | shadows | `shadows` for maps, and `blobs` for soft spots |
//! | too much to draw | `strain` |
#![no_std]

extern crate alloc;

mod aids;
mod blobs;
mod bones;
mod camera;
mod cast;
mod catalog;
mod composer;
mod daylight;
mod field;
mod follow;
mod frustum;
mod layers;
mod lights;
mod pass;
mod pick;
mod portrait;
mod queue;
mod relight;
mod rooms;
mod shadows;
mod spray;
mod sprites;
mod strain;
mod sweep;
mod water;

pub use aids::Aid;
pub use camera::Camera;
pub use cast::{Act, Cast, Cover, Ink, LiveLamp, Motion, Play, Puff, Scene, Shot, Strand, Thing};
pub use composer::{Composer, Counters};
pub use follow::{FollowCamera, Orbit};
pub use physics::Ray;
pub use pick::Picked;
pub use portrait::Portrait;
pub use spray::Spray;
pub use sweep::free_distance;
