use crate::{Entry, Error, Kind, Path, Volume, copy_range};

/// Bytes that a program was built with. As a volume it is one file, by any name.
#[derive(Clone, Copy, Debug)]
pub enum Rom {
    Mapped(&'static [u8]),
    /// In memory that has no addresses. `read` fills a buffer from an offset, within `bytes`.
    Unmapped {
        bytes: usize,
        read: fn(usize, &mut [u8]),
    },
}

impl From<&'static [u8]> for Rom {
    fn from(bytes: &'static [u8]) -> Self {
        Self::Mapped(bytes)
    }
}

pub(crate) fn sealed() -> Error {
    Error::ReadOnly("packed media cannot be changed".into())
}

impl Volume for Rom {
    fn stat(&mut self, _: &Path) -> Result<Kind, Error> {
        let bytes = match *self {
            Self::Mapped(bytes) => bytes.len(),
            Self::Unmapped { bytes, .. } => bytes,
        };
        Ok(Kind::File { bytes: bytes as u64 })
    }

    fn list(&mut self, _: &Path) -> Result<alloc::vec::Vec<Entry>, Error> {
        Err(Error::NotFound)
    }

    fn read(&mut self, _: &Path, offset: u64, buffer: &mut [u8]) -> Result<usize, Error> {
        Ok(match *self {
            Self::Mapped(bytes) => copy_range(bytes, offset, buffer),
            Self::Unmapped { bytes, read } => {
                let start = offset.min(bytes as u64) as usize;
                let count = buffer.len().min(bytes - start);
                read(start, &mut buffer[..count]);
                count
            }
        })
    }

    fn replace(&mut self, _: &Path, _: &[u8]) -> Result<(), Error> {
        Err(sealed())
    }

    fn remove(&mut self, _: &Path) -> Result<(), Error> {
        Err(sealed())
    }
}
