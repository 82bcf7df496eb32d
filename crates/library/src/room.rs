//! What a machine can spare for media. A console that runs out of memory stops, so a load asks first.

use alloc::format;

use asset::{Pack, Texture};
use server::Machine;
use vfs::Error;

/// A little more than a world reserves for each body that its machine allows.
const BYTES_PER_BODY: usize = 5 << 10;
/// About the largest texture or mesh that is usual.
const PIECE_BYTES: usize = 256 << 10;

/// In bytes.
pub(crate) struct Room {
    pub(crate) cache: usize,
    pub(crate) cache_in_memory: usize,
    /// For one map with all that it uses, unpacked.
    map: usize,
    world: usize,
    pub(crate) holds_two_maps: bool,
}

impl Room {
    pub(crate) fn of(machine: Machine) -> Self {
        let [cache, cache_in_memory, map] = match machine.bodies {
            bodies if bodies <= Machine::CUBE.bodies => [64, 1, 10],
            bodies if bodies <= Machine::WII.bodies => [64, 8, 32],
            _ => [512, 128, 512],
        }
        .map(|mebibytes| mebibytes << 20);
        let (world, holds_two_maps) =
            (machine.bodies * BYTES_PER_BODY, machine.bodies > Machine::CUBE.bodies);
        Self { cache, cache_in_memory, map, world, holds_two_maps }
    }

    pub(crate) fn check_map(&self, bytes: usize) -> Result<(), Error> {
        if bytes <= self.map {
            return Ok(());
        }
        let (needed, room) = (bytes.div_ceil(1 << 20), self.map >> 20);
        Err(Error::Unreadable(format!("the map takes {needed} MiB, and there is room for {room}")))
    }

    pub(crate) fn check_worlds(&self, count: usize) -> Result<(), Error> {
        check_free(count * self.world)
    }
}

/// Whether the textures of `new` fit once those of `old` have gone.
pub(crate) fn check_swap(old: &Pack, new: &Pack) -> Result<(), Error> {
    let [old, new] = [old, new].map(|pack| pack.textures.iter().map(Texture::bytes).sum::<usize>());
    check_free(new.saturating_sub(old))
}

/// Takes the memory and gives it back, since only the allocator knows how its gaps lie.
fn check_free(bytes: usize) -> Result<(), Error> {
    let pieces = core::iter::repeat_n(PIECE_BYTES, bytes.div_ceil(PIECE_BYTES));
    let lack = || Error::Unreadable("there is not enough memory beside the map in play".into());
    bounded::has_free(pieces).then_some(()).ok_or_else(lack)
}
