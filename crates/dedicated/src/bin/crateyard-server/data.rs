//! The data folder, which one server has to itself.
//!
//! ```text
//! server.txt   access.txt   saves/MAP.world   replays/NUMBER.replay
//! ```

use std::fmt;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use dedicated::{UserFolder, read_file, replace_file};
use library::SAVES_FOLDER;

pub(crate) const SETTINGS_TEMPLATE: &str = include_str!("server.txt");

pub(crate) struct Data {
    folder: PathBuf,
    /// The system lets go of it however the server ends.
    _lock: File,
}

pub(crate) fn about(path: &Path, error: impl fmt::Display) -> String {
    format!("{}: {error}", path.display())
}

/// `None` if there is no such file.
pub(crate) fn read(path: &Path, limit: usize) -> Result<Option<Vec<u8>>, String> {
    match read_file(path, limit) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(about(path, error)),
    }
}

fn usual_folder() -> Option<PathBuf> {
    Some(UserFolder::Data.path()?.join("server"))
}

impl Data {
    /// Makes the folder, with a commented settings file, if it is new.
    pub(crate) fn open(folder: Option<PathBuf>) -> Result<Self, String> {
        let folder =
            folder.or_else(usual_folder).ok_or("there is no home folder; give --data DIR")?;
        // It is not emptied, which Windows may refuse while another server has it.
        let lock = fs::create_dir_all(folder.join(SAVES_FOLDER))
            .and_then(|()| {
                File::options().create(true).truncate(false).write(true).open(folder.join("lock"))
            })
            .map_err(|error| about(&folder, error))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(about(
                &folder,
                "another server is using this folder; give each its own --data",
            ));
        }
        let data = Self { folder, _lock: lock };
        let settings = data.settings();
        if !settings.exists() {
            replace_file(&settings, SETTINGS_TEMPLATE.as_bytes())
                .map_err(|error| about(&settings, error))?;
        }
        Ok(data)
    }

    pub(crate) fn settings(&self) -> PathBuf {
        self.folder.join("server.txt")
    }

    pub(crate) fn access(&self) -> PathBuf {
        self.folder.join("access.txt")
    }

    pub(crate) fn save_of(&self, map: &str) -> PathBuf {
        self.folder.join(library::save_path(map).as_str())
    }

    /// The maps that may have a save, the one played last first. Backups are passed over.
    pub(crate) fn saved_maps(&self) -> Vec<String> {
        let dated = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let map = name.strip_suffix(".world")?.trim_start_matches('~').to_owned();
            Some((entry.metadata().and_then(|file| file.modified()).ok()?, map))
        };
        let entries = fs::read_dir(self.folder.join(SAVES_FOLDER)).into_iter().flatten().flatten();
        let mut saves: Vec<_> = entries.filter_map(dated).collect();
        saves.sort();
        saves.into_iter().rev().map(|(_, map)| map).collect()
    }

    /// A new file, numbered after the last.
    pub(crate) fn create_replay(&self) -> Result<(PathBuf, File), String> {
        let folder = self.folder.join("replays");
        let old = fs::create_dir_all(&folder).and_then(|()| fs::read_dir(&folder));
        let number = |entry: fs::DirEntry| entry.path().file_stem()?.to_str()?.parse::<u32>().ok();
        let last = old.map_err(|error| about(&folder, error))?.flatten().filter_map(number).max();
        let path = folder.join(format!("{:04}.replay", last.unwrap_or(0).saturating_add(1)));
        let file = File::create_new(&path).map_err(|error| about(&path, error))?;
        Ok((path, file))
    }
}
