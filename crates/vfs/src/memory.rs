use alloc::{borrow::Cow, vec::Vec};

use crate::{Entry, Error, Kind, Path, Volume, copy_range, entries_in};

/// Files in memory: a manifest, or a cache for a machine with nowhere to write.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    files: Vec<(Path, Cow<'static, [u8]>)>,
}

impl Memory {
    /// As [`Volume::replace`], without a copy.
    pub fn insert(
        &mut self,
        path: &Path,
        bytes: impl Into<Cow<'static, [u8]>>,
    ) -> Result<(), Error> {
        match self.find(path) {
            Ok(index) => self.files[index].1 = bytes.into(),
            Err(Error::NotFound)
                if self.files.iter().all(|(file, _)| path.inside(file).is_none()) =>
            {
                self.files.push((path.clone(), bytes.into()));
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn find(&self, path: &Path) -> Result<usize, Error> {
        match self.files.iter().position(|(file, _)| file.inside(path).is_some()) {
            Some(index) if self.files[index].0 == *path => Ok(index),
            None if *path != Path::ROOT => Err(Error::NotFound),
            _ => Err(Error::IsFolder),
        }
    }
}

impl Volume for Memory {
    fn stat(&mut self, path: &Path) -> Result<Kind, Error> {
        match self.find(path) {
            Err(Error::IsFolder) => Ok(Kind::Folder),
            found => Ok(Kind::File { bytes: self.files[found?].1.len() as u64 }),
        }
    }

    fn list(&mut self, folder: &Path) -> Result<Vec<Entry>, Error> {
        if self.stat(folder)? != Kind::Folder {
            return Err(Error::NotFound);
        }
        Ok(entries_in(folder, self.files.iter().map(|(file, bytes)| (file, bytes.len() as u64))))
    }

    fn read(&mut self, path: &Path, offset: u64, buffer: &mut [u8]) -> Result<usize, Error> {
        Ok(copy_range(&self.files[self.find(path)?].1, offset, buffer))
    }

    fn replace(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        let mut copy = Vec::new();
        copy.try_reserve_exact(bytes.len())
            .map_err(|_| Error::Full("the memory is full".into()))?;
        copy.extend_from_slice(bytes);
        self.insert(path, copy)
    }

    fn remove(&mut self, path: &Path) -> Result<(), Error> {
        self.find(path).map(|index| drop(self.files.remove(index)))
    }
}
