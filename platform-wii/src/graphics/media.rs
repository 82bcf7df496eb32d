//! Textures, meshes and shadow maps, where the GPU can read them.

use alloc::{collections::BTreeMap, vec::Vec};
use core::ops::Range;

use gx::Address;

use crate::hw::DmaBuffer;

/// By their physical addresses.
#[derive(Default)]
pub(super) struct Media(BTreeMap<u32, DmaBuffer>);

impl Media {
    fn keep(&mut self, buffer: DmaBuffer) -> Address {
        let address = buffer.physical_address();
        self.0.insert(address, buffer);
        Address(address)
    }
}

impl gx::Memory for Media {
    fn store(&mut self, bytes: &[u8]) -> Address {
        self.keep(DmaBuffer::copy_of(bytes))
    }

    /// A GameCube may have no gap for a copy of a large texture.
    fn adopt(&mut self, bytes: Vec<u8>) -> Address {
        self.keep(DmaBuffer::adopt(bytes))
    }

    fn reserve(&mut self, length: usize) -> Address {
        self.keep(DmaBuffer::zeroed(length))
    }

    fn change(&mut self, start: Address, change: impl FnOnce(&mut [u8]) -> Range<usize>) {
        if let Some(buffer) = self.0.get_mut(&start.0) {
            // A lightmap that found no room is smaller than its map believes.
            let Range { start, end } = change(buffer);
            buffer.flush_range(start.min(buffer.len())..end.min(buffer.len()));
        }
    }
}
