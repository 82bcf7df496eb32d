//! Inflates a pack's tables as postcard reads them, so that they are never in memory twice.

use alloc::{boxed::Box, vec::Vec};

use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush};
use postcard::de_flavors::Flavor;
use postcard::{Error::DeserializeUnexpectedEnd as Ended, Result};

/// About half a millisecond's work for a console.
const AT_ONCE: usize = 8 << 10;
/// A console cannot survive a failed allocation, so reading goes on only while twice this is free:
/// enough for the lists of a mesh of 15,000 vertices.
const HEADROOM: usize = 512 << 10;

pub(super) struct Inflating<'a> {
    state: Box<InflateState>,
    packed: &'a [u8],
    /// How many more bytes the header has promised.
    promised: usize,
    /// What has been inflated, and how much of that has been read.
    ready: Vec<u8>,
    read: usize,
    pause: &'a dyn Fn(),
    /// Textures need none, since they are read by [`Self::take`].
    pub(super) keeps_headroom: bool,
    /// Whether a texture for which there is no room is passed over.
    pub(super) skips_textures: bool,
    pub(super) lacks_memory: bool,
}

impl<'a> Inflating<'a> {
    pub(super) fn new(packed: &'a [u8], size: usize, pause: &'a dyn Fn()) -> Self {
        let state = InflateState::new_boxed(DataFormat::Raw);
        Self {
            state,
            packed,
            promised: size,
            ready: Vec::new(),
            read: 0,
            pause,
            keeps_headroom: false,
            skips_textures: false,
            lacks_memory: false,
        }
    }

    /// The next `count` bytes, in a vector with room for `spare` more.
    pub(super) fn take(&mut self, count: usize, spare: usize) -> Result<Vec<u8>> {
        if count > self.remaining() {
            return Err(Ended);
        }
        let mut bytes = Vec::new();
        if bytes.try_reserve_exact(count + spare).is_err() {
            return Err(self.lack_memory());
        }
        let unread = &self.ready[self.read..];
        bytes.extend_from_slice(&unread[..count.min(unread.len())]);
        self.read += bytes.len();
        while bytes.len() < count {
            (self.pause)();
            let start = bytes.len();
            bytes.resize(count.min(start + AT_ONCE), 0);
            let done = inflate(&mut self.state, self.packed, &mut bytes[start..], MZFlush::None);
            if done.status.is_err() || done.bytes_written == 0 {
                return Err(Ended);
            }
            bytes.truncate(start + done.bytes_written);
            self.packed = &self.packed[done.bytes_consumed..];
            self.promised -= done.bytes_written;
        }
        Ok(bytes)
    }

    pub(super) fn skip(&mut self, count: usize) -> Result<()> {
        let mut pieces = (0..count).step_by(AT_ONCE).map(|done| AT_ONCE.min(count - done));
        pieces.try_for_each(|piece| self.take(piece, 0).map(drop))
    }

    pub(super) fn remaining(&self) -> usize {
        self.promised + self.ready.len() - self.read
    }

    /// Until `count` bytes are ready. The caller will copy them, so there is room for that too.
    #[cold]
    fn fill(&mut self, count: usize) -> Result<()> {
        let length = count.max(AT_ONCE.min(self.remaining()));
        (self.ready, self.read) = (self.take(length, 0)?, 0);
        if self.keeps_headroom && !bounded::has_free([count.max(HEADROOM), HEADROOM]) {
            return Err(self.lack_memory());
        }
        Ok(())
    }

    fn lack_memory(&mut self) -> postcard::Error {
        self.lacks_memory = true;
        Ended
    }
}

impl<'a> Flavor<'a> for &'a mut Inflating<'_> {
    type Remainder = ();
    type Source = &'a [u8];

    fn pop(&mut self) -> Result<u8> {
        self.try_take_n_temp(1).map(|bytes| bytes[0])
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.remaining())
    }

    /// Nothing in a pack borrows from its file.
    fn try_take_n(&mut self, _: usize) -> Result<&'a [u8]> {
        Err(postcard::Error::WontImplement)
    }

    #[inline]
    fn try_take_n_temp<'b>(&'b mut self, count: usize) -> Result<&'b [u8]>
    where
        'a: 'b,
    {
        if count > self.ready.len() - self.read {
            self.fill(count)?;
        }
        self.read += count;
        Ok(&self.ready[self.read - count..self.read])
    }

    fn finalize(self) -> Result<()> {
        Ok(())
    }
}
