//! A folder of cooked media as one file, to build into a program or to copy to a card.
//!
//! ```text
//! 0   "YARDMDIA"
//! 8   u32  version, big-endian
//! 12  u32  size of the manifest, big-endian
//! 16       the manifest, and then each of its files in its order
//! ```

use alloc::{format, string::ToString, vec, vec::Vec};
use core::ops::Range;

use crate::rom::sealed;
use crate::{Entry, Error, Item, Kind, MANIFEST_FILE, Manifest, Path, Rom, Volume};

const MAGIC: &[u8; 8] = b"YARDMDIA";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 16;

/// `file` gives the contents of each of the manifest's items.
pub fn bundle<'a>(manifest: &Manifest, file: impl Fn(Item) -> &'a [u8]) -> Vec<u8> {
    let text = manifest.to_string();
    let size = (text.len() as u32).to_be_bytes();
    let mut bytes = [MAGIC, &VERSION.to_be_bytes()[..], &size, text.as_bytes()].concat();
    manifest.items().for_each(|item| bytes.extend(file(item)));
    bytes
}

/// Such a file, seen as the folder again.
pub struct Bundle<V> {
    volume: V,
    file: Path,
    parts: Vec<(Path, Range<u64>)>,
}

impl Bundle<Rom> {
    pub fn built_in(bytes: &'static [u8]) -> Result<Self, Error> {
        Self::in_rom(bytes.into())
    }

    pub fn in_rom(rom: Rom) -> Result<Self, Error> {
        Self::open(rom, Path::ROOT)
    }
}

impl<V: Volume> Bundle<V> {
    pub fn open(mut volume: V, file: Path) -> Result<Self, Error> {
        let cut_short = || Error::Unreadable("it is cut short".into());
        let mut header = [0; HEADER_BYTES];
        if volume.read(&file, 0, &mut header)? < HEADER_BYTES || !header.starts_with(MAGIC) {
            return Err(Error::Unreadable("it is not Crateyard media".into()));
        }
        let [version, size] = [2, 3].map(|word| u32::from_be_bytes(header.as_chunks().0[word]));
        if version != VERSION {
            return Err(Error::Unreadable(format!(
                "it has format version {version}, but this program reads version {VERSION}"
            )));
        }
        if size as usize > Manifest::MAX_BYTES {
            return Err(Error::TooLarge { limit: Manifest::MAX_BYTES });
        }
        let mut text = vec![0; size as usize];
        if volume.read(&file, HEADER_BYTES as u64, &mut text)? < text.len() {
            return Err(cut_short());
        }

        let manifest = Manifest::from_bytes(&text)?;
        let sizes = manifest.items().map(|item| (item.path(), item.bytes));
        let (mut parts, mut end) = (Vec::new(), HEADER_BYTES as u64);
        for (path, bytes) in [(Path::new(MANIFEST_FILE)?, text.len())].into_iter().chain(sizes) {
            parts.push((path, end..end + bytes as u64));
            end += bytes as u64;
        }
        if volume.size(&file)? < end { Err(cut_short()) } else { Ok(Self { volume, file, parts }) }
    }

    fn part(&self, path: &Path) -> Result<Range<u64>, Error> {
        let missing = if *path == Path::ROOT { Error::IsFolder } else { Error::NotFound };
        self.parts.iter().find(|(part, _)| part == path).map(|(_, at)| at.clone()).ok_or(missing)
    }
}

impl<V: Volume> Volume for Bundle<V> {
    fn stat(&mut self, path: &Path) -> Result<Kind, Error> {
        match self.part(path) {
            Err(Error::IsFolder) => Ok(Kind::Folder),
            part => part.map(|at| Kind::File { bytes: at.end - at.start }),
        }
    }

    fn list(&mut self, folder: &Path) -> Result<Vec<Entry>, Error> {
        let entry = |(path, at): &(Path, Range<u64>)| Entry {
            name: path.to_string(),
            kind: Kind::File { bytes: at.end - at.start },
        };
        let entries = crate::layers::distinct(self.parts.iter().map(entry).collect());
        if *folder == Path::ROOT { Ok(entries) } else { Err(Error::NotFound) }
    }

    fn read(&mut self, path: &Path, offset: u64, buffer: &mut [u8]) -> Result<usize, Error> {
        let part = self.part(path)?;
        let start = part.start.saturating_add(offset).min(part.end);
        let count = (part.end - start).min(buffer.len() as u64) as usize;
        self.volume.read(&self.file, start, &mut buffer[..count])
    }

    fn replace(&mut self, _: &Path, _: &[u8]) -> Result<(), Error> {
        Err(sealed())
    }

    fn remove(&mut self, _: &Path) -> Result<(), Error> {
        Err(sealed())
    }
}
