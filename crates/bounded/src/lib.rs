//! An empty entry of a list is one byte in a file, and may be hundreds in memory. So whatever a
//! stranger can have written is read through one of these.
//!
//! | | bounds |
//! | --- | --- |
//! | [`at_most`] | the entries of one list, where a format states their number |
//! | [`Room`], [`take_from_bytes`] | the memory of all lists together, however they nest |

#![no_std]

extern crate alloc;

mod length;
mod room;

use alloc::vec::Vec;

pub use length::at_most;
pub use room::Room;
use serde::Deserialize;

/// How much more than its bytes a usual input takes. Only one that takes more waits for the heap's word.
const USUAL_GROWTH: usize = 640 << 10;

/// A value whose lists fit in `room` bytes and in the heap, and the bytes that follow it.
pub fn take_from_bytes<'de, T: Deserialize<'de>>(
    bytes: &'de [u8],
    room: usize,
) -> Option<(T, &'de [u8])> {
    let mut reader = postcard::Deserializer::from_bytes(bytes);
    let room = Room::trusting(bytes.len() + USUAL_GROWTH, room);
    let value = T::deserialize(room.guard(&mut reader)).ok()?;
    Some((value, reader.finalize().ok()?))
}

/// The same, without what follows.
pub fn from_bytes<'de, T: Deserialize<'de>>(bytes: &'de [u8], room: usize) -> Option<T> {
    take_from_bytes(bytes, room).map(|(value, _)| value)
}

/// Whether the heap has all these pieces at once, in bytes. A console that runs out stops, so it asks first.
pub fn has_free(pieces: impl IntoIterator<Item = usize>) -> bool {
    let take = |bytes| {
        let mut piece = Vec::<u8>::new();
        piece.try_reserve_exact(bytes).ok().map(|()| piece)
    };
    // Or the compiler would leave out what is never used.
    core::hint::black_box(pieces.into_iter().map(take).collect::<Option<Vec<_>>>()).is_some()
}
