//! A rigid-body engine for small machines: `no_std`, fixed capacities, no allocation in a step,
//! and the same bits on every processor.
//!
//! ```
//! use glam::Vec3;
//! use physics::{BodyDef, Capacity, Settings, Shape, World};
//!
//! let mut world = World::new(Capacity::for_bodies(16), Settings::default())?;
//! world.add_body(&BodyDef::fixed(Shape::cuboid(Vec3::new(20.0, 1.0, 20.0))))?;
//! let ball = world.add_body(&BodyDef::dynamic(Shape::sphere(0.5), 2.0).at(Vec3::Y * 3.0))?;
//! for _ in 0..2 * physics::STEPS_PER_SECOND {
//!     world.step();
//! }
//! assert!((world.pose(ball)?.position.y - 1.0).abs() < 0.001);
//! # Ok::<(), physics::Error>(())
//! ```
//!
//! The layers, each using only those above it:
//!
//! | module | job |
//! | --- | --- |
//! | `triple`, `ahead` | SIMD and prefetching for a PC, which change no result |
//! | `math`, `limits`, `id` | poses and boxes; what input is accepted; generational ids |
//! | `shape` | geometry and its mass |
//! | `body`, `joint`, `rigid` | what users describe, and the welded groups that really move |
//! | `broad` | which solids are near each other |
//! | `narrow` | where two shapes touch |
//! | `solver` | impulses that keep contacts and joints, island by island |
//! | `world` | owns it all: edits, the step, events, saves |
//! | `query` | rays, casts and overlaps |
//! | `character` | a walker, built on the public interface |
#![no_std]
#![warn(missing_docs)]

extern crate alloc;

mod ahead;
mod body;
mod broad;
mod character;
mod error;
mod event;
mod id;
mod joint;
pub mod limits;
mod math;
mod narrow;
mod query;
mod rigid;
mod shape;
mod solver;
mod triple;
mod world;

pub use body::{BodyDef, Filter, Material, Motion};
pub use character::{Character, CharacterDef, Ground};
pub use error::{Error, LoadError};
pub use event::Event;
/// The release of it whose vectors this crate takes.
pub use glam;
pub use id::{BodyId, JointId};
pub use joint::{JointDef, JointKind, Load, Motor, Spring};
pub use math::{Aabb, Pose};
pub use query::{Hit, Ray};
pub use shape::{Compound, HeightField, Hull, Mesh, Shape};
pub use world::{Capacity, Settings, Water, World};

/// How often [`World::step`] is called for each simulated second.
pub const STEPS_PER_SECOND: u32 = 200;
/// The length of a step in seconds.
pub const STEP: f32 = 1.0 / STEPS_PER_SECOND as f32;
