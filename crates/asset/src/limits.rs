//! What a pack may hold.

use alloc::vec::Vec;
use core::{fmt, marker::PhantomData};

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

/// Of the tables, once decompressed.
pub const PACK_BYTES: usize = 128 << 20;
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

/// Reads a table and stops at [`ENTRIES`]: an empty entry is far larger in memory than in a file.
pub(crate) fn table<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    struct Table<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Table<T> {
        type Value = Vec<T>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            write!(formatter, "at most {ENTRIES} entries")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Vec<T>, A::Error> {
            let mut entries = Vec::with_capacity(source.size_hint().unwrap_or(0).min(ENTRIES));
            while let Some(entry) = source.next_element()? {
                if entries.len() == ENTRIES {
                    return Err(A::Error::invalid_length(ENTRIES + 1, &self));
                }
                entries.push(entry);
            }
            Ok(entries)
        }
    }

    deserializer.deserialize_seq(Table(PhantomData))
}
