//! Cooked media, as the game holds them in memory.
//!
//! A [`Pack`] is a set of tables; everything else names an entry by its index. Units are metres
//! and kilograms, Y is up, a model faces -Z, and front faces wind counter-clockwise.
//!
//! `file` turns a pack into bytes and back, with meshes as `stored_mesh` has them, and `validate`
//! checks it once on the way, within [`limits`], so that no later code has to. `append` makes one
//! pack of several.
#![no_std]

extern crate alloc;

mod append;
mod daylight;
mod file;
mod font;
pub mod limits;
mod map;
mod mesh;
mod model;
mod ornament;
mod pack;
mod probes;
mod shine;
mod skeleton;
mod sound;
mod stored_grids;
mod stored_mesh;
mod texture;
mod validate;

pub use file::PackError;
pub use font::{Font, Glyph};
pub use map::{
    Collider, Horizon, Joint, Lamp, LightLayer, LightPatch, Map, Marker, MenuItem, Portal, Prop,
    USUAL_MAP,
};
pub use mesh::{Envelope, Frames, Mesh, Skin, Vertex};
pub use model::{Blend, Clip, Color, Level, Material, Model, Part, Tag};
pub use ornament::Ornament;
pub use pack::{MaterialId, MeshId, ModelId, Pack, TextureId};
pub use physics::{Aabb, JointKind, Motor, Pose, Shape};
pub use probes::{Patch, Probe, Probes};
pub use skeleton::{Animation, Bone, Skeleton, Stance, Track};
pub use sound::{Content, Instrument, Note, Recording, Score, Sound};
pub use texture::{Format, Image, Texture, nearest_rgb5a3, nearest_rgb565};
