//! This machine's folders and sockets, as a storage worker sees them.

use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use clap::builder::{PathBufValueParser, TypedValueParser};
use library::{MEDIA_FOLDER, Survey};
use vfs::{Device, Devices, Error, Stream, StreamListener, Volume};

use crate::Folder;

const NAP: Duration = Duration::from_millis(1);

/// The game's folders in the user's. They need not exist.
#[derive(Clone, Copy)]
pub enum UserFolder {
    Config,
    Data,
    Cache,
}

impl UserFolder {
    /// `None` for a user who has no home.
    pub fn path(self) -> Option<PathBuf> {
        let named = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
        let (windows, xdg, in_home) = match self {
            Self::Config => ("APPDATA", "XDG_CONFIG_HOME", ".config"),
            Self::Data => ("APPDATA", "XDG_DATA_HOME", ".local/share"),
            Self::Cache => ("LOCALAPPDATA", "XDG_CACHE_HOME", ".cache"),
        };
        let parent = if cfg!(windows) {
            named(windows)
        } else {
            named(xdg).or_else(|| Some(env::home_dir()?.join(in_home)))
        };
        Some(parent?.join("crateyard"))
    }
}

/// A path as a place, which is whole and is text.
pub fn place_of(path: &Path) -> Result<String, String> {
    let about = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
    let whole = std::path::absolute(path).map_err(|error| about(&error))?;
    whole.into_os_string().into_string().map_err(|_| about(&"its name is not Unicode"))
}

/// Windows reads the end of `"C:\My maps\"` as a quote, which no name there can hold.
fn without_stray_quote(path: PathBuf) -> PathBuf {
    let bare = path.to_str().and_then(|text| text.strip_suffix('"')).filter(|_| cfg!(windows));
    bare.map(PathBuf::from).unwrap_or(path)
}

/// Reads a folder from a command line.
pub fn folder_parser() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(without_stray_quote)
}

/// A root as a command line gives it: an address, or a path from the current folder.
pub fn root_of(text: &str) -> Result<String, String> {
    if text.contains("://") { Ok(text.into()) } else { place_of(&without_stray_quote(text.into())) }
}

pub(crate) struct System(pub(crate) Instant);

/// Sticks and cards, where desktops mount them, and then the whole file system.
fn drives() -> Vec<(String, PathBuf)> {
    if cfg!(windows) {
        let drive = |letter| (format!("Drive {letter}:"), format!("{letter}:\\").into());
        return ('C'..='Z').map(drive).collect();
    }
    let user = env::var("USER").unwrap_or_default();
    let parents = [format!("/media/{user}"), format!("/run/media/{user}"), "/Volumes".into()];
    let mounted = parents.iter().flat_map(fs::read_dir).flatten().flatten();
    let named = mounted.map(|entry| (entry.file_name().to_string_lossy().into(), entry.path()));
    named.chain([("All files".into(), "/".into())]).collect()
}

impl Devices for System {
    fn devices(&self) -> Vec<Device> {
        let own = [
            ("Your home folder", env::home_dir()),
            ("The current folder", env::current_dir().ok()),
            ("The game's folder", self.usual_places().first().map(PathBuf::from)),
        ];
        let own = own.into_iter().filter_map(|(label, path)| Some((label.into(), path?)));
        let present = own.chain(drives()).filter(|(_, path)| path.is_dir());
        present
            .filter_map(|(label, at)| Some(Device { label, place: place_of(&at).ok()? }))
            .collect()
    }

    /// Settings beside the program make a copy that keeps everything there, as on a stick. Media
    /// alone, there or in the current folder, come last and so do not draw the saves to them.
    fn usual_places(&self) -> Vec<String> {
        let beside = env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
        let settled = beside.clone().filter(|folder| folder.join("config.txt").is_file());
        let own = [settled, UserFolder::Config.path(), UserFolder::Data.path()];
        let near = [env::current_dir().ok(), beside].into_iter().flatten();
        let near = near.flat_map(|path| place_of(&path)).filter(|place| {
            Path::new(place).join(MEDIA_FOLDER).join(vfs::MANIFEST_FILE).is_file()
                || Survey::of(place, self, None).is_ok_and(|survey| !survey.bundles.is_empty())
        });
        let mut places = Vec::new();
        for place in own.iter().flatten().flat_map(|path| place_of(path)).chain(near) {
            if !places.contains(&place) {
                places.push(place);
            }
        }
        places
    }

    fn open(&self, place: &str) -> Result<Box<dyn Volume>, Error> {
        Ok(Box::new(Folder::new(place).following_links()))
    }

    fn suits_a_cache(&self, _: &str) -> bool {
        true
    }

    fn connect(&self, host: &str, port: u16) -> Result<Box<dyn Stream>, Error> {
        crate::connect(host, port)
    }

    fn listen(&self, port: u16) -> Result<Box<dyn StreamListener>, Error> {
        crate::listen((Ipv4Addr::UNSPECIFIED, port).into())
    }

    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn idle(&self) {
        thread::sleep(NAP);
    }
}
