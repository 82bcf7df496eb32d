//! What a pack may hold.

use alloc::vec::Vec;

use serde::{Deserialize, Deserializer};

/// Of the tables, once decompressed.
pub const PACK_BYTES: usize = 128 << 20;
/// Of their lists, in memory. Only nearly empty entries take twice what they do in a file.
pub(crate) const PACK_MEMORY: usize = 2 * PACK_BYTES;
/// In each table of a pack, and among a model's parts and a map's colliders, props, spawns or lamps.
pub const ENTRIES: usize = 4096;
/// In one mesh. GX takes the index 0xFFFF to mean "no vertex".
pub const VERTICES: usize = 65_535;
/// In one mesh, so that its corners fit one GX draw command.
pub const TRIANGLES: usize = 65_535 / 3;
pub const TEXTURE_SIDE: u16 = 1024;
pub const NAME_BYTES: usize = 128;
pub const BONES: usize = 256;
/// In a map.
pub const ROOMS: usize = 63;
/// Streams of bubbles in a map.
pub const VENTS: usize = 16;
/// No length or coordinate is larger, in metres.
pub const EXTENT: f32 = 10_000.0;

pub(crate) fn table<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    source: D,
) -> Result<Vec<T>, D::Error> {
    bounded::at_most::<D, T, ENTRIES>(source)
}
