//! A pack as a file. Numbers in the header are big-endian.
//!
//! ```text
//! 0   "YARDPACK"
//! 8   u32  version
//! 12  u32  size of the tables once decompressed
//! 16  u64  XXH64 of everything after the header
//! 24       the tables in postcard's encoding, compressed with DEFLATE
//! ```

mod inflating;
mod outline;

use alloc::{string::String, string::ToString, vec::Vec};

use bounded::Room;
use miniz_oxide::deflate::compress_to_vec;
use postcard::Deserializer;
use serde::Deserialize;
use vfs::{Bundle, Item, Manifest, Progress, read_file};
use xxhash_rust::xxh64::xxh64;

use crate::stored_grids::StoredTexture;
use crate::{
    Pack, Texture, USUAL_MAP,
    limits::{ENTRIES, PACK_BYTES, PACK_MEMORY, table},
};
use inflating::Inflating;

const MAGIC: &[u8; 8] = b"YARDPACK";
const VERSION: u32 = 1;
/// Higher levels take several times as long, and save under 1%.
const COMPRESSION: u8 = 6;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PackError {
    #[error("not a Crateyard pack")]
    NotAPack,
    #[error("the pack has format version {0}, but this program reads version {VERSION}")]
    Version(u32),
    #[error("the pack is damaged or cut short")]
    Damaged,
    #[error("the pack holds {0} bytes, and the limit is {PACK_BYTES}")]
    TooLarge(usize),
    #[error("there is not enough memory beside the map in play")]
    OutOfMemory,
    #[error("the media together have more than {ENTRIES} {0}")]
    Crowded(&'static str),
    #[error("{0}")]
    Bundle(String),
    /// `entry` is such as `mesh 3`.
    #[error("{entry} has {fault}")]
    Invalid { entry: String, fault: &'static str },
}

impl Pack {
    /// Opens a pack file and checks everything in it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PackError> {
        Self::from_bytes_pausing(bytes, || {})
    }

    /// What a pack file says that its tables take, once they are inflated.
    pub fn unpacked_size(file: &[u8]) -> Option<usize> {
        let size = file.strip_prefix(MAGIC)?.get(size_of_val(&VERSION)..)?.first_chunk()?;
        Some(u32::from_be_bytes(*size) as usize)
    }

    /// What a game opens of a [`Bundle`] as it starts: the common pack and the usual map's.
    pub fn from_bundle(bytes: &'static [u8]) -> Result<Self, PackError> {
        Self::map_from_bundle(bytes, USUAL_MAP)
    }

    /// The common pack of a [`Bundle`] and, if it has that map, the map's own, as one.
    pub fn map_from_bundle(bytes: &'static [u8], map: &str) -> Result<Self, PackError> {
        let unreadable = |error: vfs::Error| PackError::Bundle(error.to_string());
        let (mut bundle, mut whole) =
            (Bundle::built_in(bytes).map_err(unreadable)?, Self::default());
        let manifest = Manifest::read(&mut bundle).map_err(unreadable)?;
        for item in [manifest.common, manifest.map(map)].into_iter().flatten() {
            let file = read_file(&mut bundle, &item.path(), Item::MAX_BYTES, &Progress::default());
            whole.append(Self::from_bytes(&file.map_err(unreadable)?)?)?;
        }
        Ok(whole)
    }

    /// As [`Pack::from_bytes`], for a worker that shares its processor with the game.
    pub fn from_bytes_pausing(bytes: &[u8], pause: impl Fn()) -> Result<Self, PackError> {
        let pack = read(bytes, &pause, |tables| {
            let mut textures = Vec::new();
            each_texture(tables, |texture| textures.push(texture))?;
            read_after_textures(tables, textures)
        })?;
        pack.validate()?;
        Ok(pack)
    }

    /// The pack as a file. Refuses whatever [`Pack::from_bytes`] would.
    pub fn to_bytes(&self) -> Result<Vec<u8>, PackError> {
        self.to_bytes_by(deflate)
    }

    /// The same, with a DEFLATE encoder of the caller's.
    pub fn to_bytes_by(&self, deflate: fn(&[u8]) -> Vec<u8>) -> Result<Vec<u8>, PackError> {
        self.validate()?;
        let tables = postcard::to_allocvec(self).expect("every table has a known length");
        if tables.len() > PACK_BYTES {
            return Err(PackError::TooLarge(tables.len()));
        }
        Ok(seal(&tables, deflate))
    }
}

/// Checks a file's header, and hands its tables to `work`.
fn read<T>(
    file: &[u8],
    pause: &dyn Fn(),
    work: impl FnOnce(&mut Inflating) -> postcard::Result<T>,
) -> Result<T, PackError> {
    let mut rest = file.strip_prefix(MAGIC).ok_or(PackError::NotAPack)?;
    let version = u32::from_be_bytes(take(&mut rest)?);
    if version != VERSION {
        return Err(PackError::Version(version));
    }
    let size = u32::from_be_bytes(take(&mut rest)?) as usize;
    if size > PACK_BYTES {
        return Err(PackError::TooLarge(size));
    }
    let checksum = u64::from_be_bytes(take(&mut rest)?);
    if xxh64(rest, 0) != checksum {
        return Err(PackError::Damaged);
    }

    let mut tables = Inflating::new(rest, size, pause);
    let result = work(&mut tables);
    result
        .map_err(|_| if tables.lacks_memory { PackError::OutOfMemory } else { PackError::Damaged })
}

/// Reads the first table one entry at a time, with the pixels inflated where they will stay.
fn each_texture(tables: &mut Inflating, mut take: impl FnMut(Texture)) -> postcard::Result<()> {
    /// A console's renderer moves them to a multiple of this.
    const ALIGNMENT: usize = 32;
    let count = usize::deserialize(&mut Deserializer::from_flavor(&mut *tables))?;
    if count > ENTRIES {
        return Err(postcard::Error::DeserializeBadEncoding);
    }
    for _ in 0..count {
        let (width, height, format, levels, repeat, length) =
            Deserialize::deserialize(&mut Deserializer::from_flavor(&mut *tables))?;
        match tables.take(length, ALIGNMENT) {
            Ok(data) => take(StoredTexture { width, height, format, levels, repeat, data }.into()),
            Err(_) if tables.skips_textures && tables.lacks_memory => tables.skip(length)?,
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// The other tables, in the order of [`Pack`]'s fields. Nothing may follow them.
fn read_after_textures(tables: &mut Inflating, textures: Vec<Texture>) -> postcard::Result<Pack> {
    tables.keeps_headroom = true;
    let (mut reader, room) = (Deserializer::from_flavor(&mut *tables), Room::new(PACK_MEMORY));
    let pack = Pack {
        textures,
        materials: table(room.guard(&mut reader))?,
        meshes: table(room.guard(&mut reader))?,
        models: table(room.guard(&mut reader))?,
        maps: table(room.guard(&mut reader))?,
        fonts: table(room.guard(&mut reader))?,
        images: table(room.guard(&mut reader))?,
        skeletons: table(room.guard(&mut reader))?,
        animations: table(room.guard(&mut reader))?,
        sounds: table(room.guard(&mut reader))?,
    };
    (tables.remaining() == 0).then_some(pack).ok_or(postcard::Error::DeserializeBadEncoding)
}

fn deflate(tables: &[u8]) -> Vec<u8> {
    compress_to_vec(tables, COMPRESSION)
}

fn seal(tables: &[u8], deflate: fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    let body = deflate(tables);
    let size = (tables.len() as u32).to_be_bytes();
    [&MAGIC[..], &VERSION.to_be_bytes(), &size, &xxh64(&body, 0).to_be_bytes(), &body].concat()
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], PackError> {
    let (first, rest) = bytes.split_first_chunk().ok_or(PackError::Damaged)?;
    *bytes = rest;
    Ok(*first)
}

#[cfg(test)]
mod tests;
