//! Memory that a device reads or writes behind the cache's back.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut, Range};

use super::cpu::{self, CACHE_LINE};
use super::memory;

/// Bytes that share no cache line with anything else.
///
/// [`flush`](Self::flush) before a device reads or writes them, and
/// [`invalidate`](Self::invalidate) after it has written. Keep the buffer until the device is done.
pub struct DmaBuffer {
    storage: Vec<u8>,
    /// The whole cache lines within it.
    lines: Range<usize>,
}

fn padded(length: usize) -> usize {
    length.max(1).next_multiple_of(CACHE_LINE)
}

/// Enough for `length` bytes in whole lines, wherever the allocator puts them.
fn room_for(length: usize) -> usize {
    padded(length) + CACHE_LINE
}

impl DmaBuffer {
    /// `length` zeros, rounded up to whole cache lines and already flushed.
    pub fn zeroed(length: usize) -> Self {
        Self::within(Vec::new(), length)
    }

    /// The same in the Wii's second bank.
    #[cfg(feature = "wii")]
    pub(crate) fn zeroed_in_second_bank(length: usize) -> Self {
        Self::within(crate::runtime::heap::vector_in_second_bank(room_for(length)), length)
    }

    pub(crate) fn copy_of(bytes: &[u8]) -> Self {
        let mut storage = Vec::with_capacity(room_for(bytes.len()));
        storage.extend_from_slice(bytes);
        Self::adopt(storage)
    }

    /// Needs no more memory if the vector has a cache line to spare.
    pub(crate) fn adopt(bytes: Vec<u8>) -> Self {
        let length = bytes.len();
        Self::within(bytes, length)
    }

    /// Slides what `storage` holds onto a cache line, and fills up to `length` with zeros.
    fn within(mut storage: Vec<u8>, length: usize) -> Self {
        let held = storage.len();
        storage.reserve_exact(room_for(length) - held);
        storage.resize(room_for(length), 0);
        let start = storage.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        storage.copy_within(..held, start);
        let buffer = Self { storage, lines: start..start + padded(length) };
        buffer.flush();
        buffer
    }

    /// The address to give a device.
    pub fn physical_address(&self) -> u32 {
        memory::physical(self.storage.as_ptr().addr() + self.lines.start)
    }

    /// Lets a device see what the processor has written.
    pub fn flush(&self) {
        cpu::flush(self);
    }

    /// [`flush`](Self::flush), for a part.
    pub fn flush_range(&self, range: Range<usize>) {
        cpu::flush(&self[range]);
    }

    /// Lets the processor see what a device has written. Unflushed writes are lost.
    pub fn invalidate(&mut self) {
        self.invalidate_range(0..self.lines.len());
    }

    /// [`invalidate`](Self::invalidate), for the cache lines that `range` touches.
    pub fn invalidate_range(&mut self, range: Range<usize>) {
        // SAFETY: the buffer is made of whole cache lines.
        unsafe { cpu::invalidate(&mut self[range]) };
    }
}

impl Deref for DmaBuffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.storage[self.lines.clone()]
    }
}

impl DerefMut for DmaBuffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.storage[self.lines.clone()]
    }
}
