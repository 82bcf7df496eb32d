//! How much of everything a source file may hold. `docs/limits.md` lists these too.

use std::cell::Cell;

/// Counting a mesh once for each node that shows it.
pub(crate) const TRIANGLES: usize = 2_000_000;
/// Counting a vertex once for each frame.
pub(crate) const VERTICES: usize = 3 * TRIANGLES;
pub(crate) const POLYGON_CORNERS: usize = 8192;
pub(crate) const COORDINATE: f32 = 1e9;
pub(crate) const NODES: usize = 65_536;
pub(crate) const SURFACES: usize = 131_072;
pub(crate) const MATERIALS: usize = 4096;
/// Of nodes, and of joints.
pub(crate) const DEPTH: usize = 256;
pub(crate) const JOINTS: usize = 1024;
pub(crate) const SKELETONS: usize = 256;
/// Of all a model's animations.
pub(crate) const KEYS: usize = 16_000_000;
pub(crate) const FRAMES: usize = 4096;
pub(crate) const TAGS: usize = 256;
pub(crate) const CLIPS: usize = 1024;
pub(crate) const SKINS: usize = 64;
/// Of any one list in a glTF file.
pub(crate) const LIST_ENTRIES: usize = 500_000;
pub(crate) const PROPERTY_BYTES: usize = 16 << 20;
pub(crate) const WARNINGS: usize = 100;
pub(crate) const IMAGE_SIDE: u32 = 8193;
pub(crate) const SOUND_SAMPLES: usize = 128_000_000;
pub(crate) const SOUND_CHANNELS: u16 = 8;
pub(crate) const SOUND_RATE: u32 = 384_000;
/// Entries times dimensions, of all the codebooks of a Vorbis stream.
pub(crate) const CODEBOOK_NUMBERS: usize = 4_000_000;
pub(crate) const SOURCE_BYTES: u64 = 1 << 30;
pub(crate) const FOLDER_ENTRIES: usize = 20_000;
pub(crate) const FOLDER_DEPTH: usize = 16;

/// A running count, for what a small file can ask for many times over.
pub(crate) struct Allowance {
    limit: usize,
    things: &'static str,
    spent: Cell<usize>,
}

impl Allowance {
    pub(crate) fn new(limit: usize, things: &'static str) -> Self {
        Self { limit, things, spent: Cell::new(0) }
    }

    pub(crate) fn spend(&self, count: usize) -> Result<(), String> {
        self.spent.set(self.spent.get().saturating_add(count));
        at_most(self.limit, self.spent.get(), self.things)
    }
}

/// The cause of an error, if `count` is past `limit`.
pub(crate) fn at_most(limit: usize, count: usize, things: &str) -> Result<(), String> {
    if count > limit { Err(format!("there are more than {limit} {things}")) } else { Ok(()) }
}
