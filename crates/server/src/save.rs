//! A server's world with its players, so that a restart brings both back.
//!
//! ```text
//! "CRYS" | version u16 | xxHash64 of the rest | compressed postcard: roster, layout, the world
//! ```
//!
//! The world's own whole save is read by a machine of the same size. Any other makes the world
//! anew from the [`Layout`], which is all that a brief save has.

use alloc::vec::Vec;

use asset::Pack;
use protocol::{Line, Message};
use serde::{Deserialize, Serialize};
use sim::{Layout, LoadError, World};
use xxhash_rust::xxh64::xxh64;

use crate::beginning::Cause;
use crate::roster::Roster;
use crate::{Beginning, Machine, Server, StartError};

const MAGIC: &[u8] = b"CRYS";
const VERSION: u16 = 1;
/// Of a save, packed or unpacked.
pub const MAX_SAVE_BYTES: usize = sim::MAX_SAVE_BYTES + 64 * 1024;

#[derive(Serialize, Deserialize)]
struct Saved {
    roster: Roster,
    layout: Vec<u8>,
    /// With the number of bodies that it has room for.
    world: Option<(usize, Vec<u8>)>,
}

impl Message for Saved {
    const LIMIT: usize = MAX_SAVE_BYTES;
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SaveError {
    #[error("not a Crateyard save")]
    NotASave,
    #[error("a save of version {0}, and this server reads up to version {VERSION}")]
    Newer(u16),
    #[error("the save is damaged")]
    Damaged,
    #[error("there is not enough memory to unpack the save")]
    NoMemory,
    #[error("the save is of another map, \"{0}\"")]
    NoSuchMap(Line),
    #[error("the save does not fit here: {0}")]
    Unfit(sim::Error),
    #[error(transparent)]
    World(#[from] LoadError),
    #[error(transparent)]
    Map(#[from] StartError),
}

/// Tells one save from another by its first bytes, which hold the checksum of the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SaveMark(pub [u8; MAGIC.len() + size_of::<u16>() + size_of::<u64>()]);

impl SaveMark {
    pub fn of(save: &[u8]) -> Self {
        Self(save.first_chunk().copied().unwrap_or_default())
    }
}

impl Saved {
    fn write(&self) -> Vec<u8> {
        let packed = wire::compress(wire::Codec::Lz4, &self.to_bytes());
        [MAGIC, &VERSION.to_le_bytes(), &xxh64(&packed, 0).to_le_bytes(), &packed].concat()
    }

    fn read(save: &[u8]) -> Result<Self, SaveError> {
        let (version, rest) = save
            .strip_prefix(MAGIC)
            .and_then(<[u8]>::split_first_chunk)
            .ok_or(SaveError::NotASave)?;
        let version = u16::from_le_bytes(*version);
        if version > VERSION {
            return Err(SaveError::Newer(version));
        }
        let (_, packed) = rest
            .split_first_chunk()
            .filter(|(hash, packed)| u64::from_le_bytes(**hash) == xxh64(packed, 0))
            .ok_or(SaveError::Damaged)?;
        let bytes = wire::decompress(packed, MAX_SAVE_BYTES).map_err(|error| match error {
            wire::DecompressError::NoMemory => SaveError::NoMemory,
            _ => SaveError::Damaged,
        })?;
        Self::from_bytes(&bytes)
            .filter(|saved| saved.roster.members().len() <= Machine::PC.players)
            .ok_or(SaveError::Damaged)
    }
}

impl Beginning {
    /// A saved world, fitted to the pack's edition of its map. Its players wait for their keys.
    pub fn saved(pack: &Pack, save: &[u8], machine: Machine) -> Result<Self, SaveError> {
        let Saved { roster, layout, world } = Saved::read(save)?;
        let (layout, cause) =
            (Layout::from_bytes(&layout)?, Cause::Saved(roster, SaveMark::of(save)));
        let map = pack.map(layout.map());
        let map = map.ok_or_else(|| SaveError::NoSuchMap(Line::new(layout.map())))?;
        if let Some((_, whole)) = world.filter(|(room, _)| *room == machine.bodies) {
            // One at a time, since a console may have room for only one more world.
            let edition = Self::afresh(pack, &map.name, machine)?.edition;
            let mut world = World::load_beside(&whole, pack, machine.bodies)?;
            world.refit(map).map_err(SaveError::Unfit)?;
            return Ok(Self { world, cause, edition });
        }
        let mut fresh = Self::afresh(pack, &map.name, machine)?;
        fresh.world.place_things(&layout);
        fresh.world.place_works(&layout).map_err(SaveError::Unfit)?;
        fresh.world.place_players(&layout);
        Ok(Self { cause, ..fresh })
    }

    /// Of the save that it came from, if it did.
    pub fn save_mark(&self) -> Option<SaveMark> {
        if let Cause::Saved(_, mark) = self.cause { Some(mark) } else { None }
    }
}

impl Server {
    /// Read back by a machine of this size, the world goes on exactly as it would have.
    pub fn save(&self) -> Vec<u8> {
        let world = &self.stage.world;
        self.save_with(Some((world.room(), world.save_beside(&self.pack))))
    }

    /// Small enough for a memory card. Read back, it is the same scene, but not to the bit.
    pub fn save_briefly(&self) -> Vec<u8> {
        self.save_with(None)
    }

    fn save_with(&self, world: Option<(usize, Vec<u8>)>) -> Vec<u8> {
        let layout = self.stage.world.layout().to_bytes();
        Saved { roster: self.roster.clone(), layout, world }.write()
    }

    /// Takes up a saved world of a map in the server's pack. On an error nothing changes.
    pub fn restore(&mut self, save: &[u8]) -> Result<(), SaveError> {
        let beginning = Beginning::saved(&self.pack, save, self.settings.machine)?;
        self.begin(self.pack.clone(), self.settings.offer.clone(), beginning);
        Ok(())
    }
}
