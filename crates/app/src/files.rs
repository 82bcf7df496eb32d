//! The player's own files: settings, key and saved worlds. The worker writes them, and what came
//! of each is told when it has.

use alloc::{format, string::String, vec::Vec};

use library::{SAVES_FOLDER, place, save_path};
use server::SaveMark;
use ui::Tone;
use vfs::{Devices, Error, Path, Progress, Task, Worker, read_file};

use crate::CONFIG_FILE;
use crate::notices::Notices;

pub(crate) enum News {
    None,
    /// For the log only.
    Quiet(String),
    Good(String),
    Bad(String),
}

/// A world in both of its saved forms, since only the worker knows which one fits.
pub(crate) struct Save {
    pub(crate) map: String,
    pub(crate) whole: Vec<u8>,
    pub(crate) brief: Vec<u8>,
    pub(crate) replaces: Replaces,
}

/// Which save of its map a new one may take the place of.
#[derive(Clone, Copy)]
pub(crate) enum Replaces {
    Any,
    /// The card may have been changed for another since the game last saved.
    Only(Option<SaveMark>),
}

pub(crate) struct Written {
    pub(crate) place: String,
    pub(crate) mark: SaveMark,
}

/// Where saves are kept, and the maps that have one there.
pub(crate) struct Saves {
    pub(crate) place: String,
    pub(crate) maps: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Files {
    /// The game's folder, if there was one at the start.
    pub(crate) folder: Option<String>,
    /// The settings, if they are not in that folder.
    pub(crate) config: Option<String>,
    writes: Vec<Task<News>>,
}

/// Whether a place's device is there and can be read. The folder itself need not exist.
pub(crate) fn probe(devices: &dyn Devices, place: &str) -> Result<(), Error> {
    match devices.open(place)?.stat(&Path::ROOT) {
        Ok(_) | Err(Error::NotFound) => Ok(()),
        Err(error) => Err(error),
    }
}

pub(crate) fn read(
    devices: &dyn Devices,
    place: &str,
    name: &str,
    limit: usize,
) -> Result<Vec<u8>, Error> {
    read_file(&mut devices.open(place)?, &Path::new(name)?, limit, &Progress::default())
}

fn has_settings(devices: &dyn Devices, place: &str) -> bool {
    devices.open(place).and_then(|mut volume| volume.stat(&Path::new(CONFIG_FILE)?)).is_ok()
}

/// New settings must not hide those on a device that was not ready at the start.
fn settings_folder(known: Option<String>, devices: &dyn Devices) -> Result<String, Error> {
    let mut places = known.clone().into_iter().chain(devices.usual_places());
    places.find(|place| has_settings(devices, place)).map_or_else(|| folder(known, devices), Ok)
}

/// Without a `known` folder, a card may have been put in since the start.
pub(crate) fn folder(known: Option<String>, devices: &dyn Devices) -> Result<String, Error> {
    let usual = || {
        let places = devices.usual_places();
        let settled = places.iter().find(|place| has_settings(devices, place));
        settled.or_else(|| places.iter().find(|place| probe(devices, place).is_ok())).cloned()
    };
    known.or_else(usual).ok_or_else(|| Error::NoVolume("there is no card or drive to use".into()))
}

/// The file is read anew, since its owner may have edited it since the start.
fn edit(
    devices: &dyn Devices,
    (place, name): (&str, &str),
    lines: &[(String, String)],
) -> Result<(), Error> {
    let old = match read(devices, place, name, config::MAX_BYTES) {
        Err(Error::NotFound) => Vec::new(),
        old => old?,
    };
    let with_line =
        |file: Vec<u8>, (key, value): &(String, String)| config::edit(&file, key, value);
    let new = lines.iter().try_fold(old, with_line).map_err(Error::Unreadable)?;
    devices.open(place)?.replace(&Path::new(name)?, &new)
}

impl Files {
    /// Does `work`, which changes what is stored, and later tells its news.
    pub(crate) fn change(
        &mut self,
        worker: &mut dyn Worker,
        work: impl FnOnce(&dyn Devices) -> News + Send + 'static,
    ) {
        self.writes.push(Task::start(worker, |devices, _| work(&**devices)));
    }

    /// Replaces a file in the game's folder.
    pub(crate) fn write(
        &mut self,
        worker: &mut dyn Worker,
        name: &'static str,
        bytes: Vec<u8>,
        tell: fn(Result<(), Error>) -> News,
    ) {
        let known = self.folder.clone();
        self.change(worker, move |devices| {
            let volume = folder(known, devices).and_then(|place| devices.open(&place));
            tell(volume.and_then(|mut volume| volume.replace(&Path::new(name)?, &bytes)))
        });
    }

    pub(crate) fn save_setting(&mut self, worker: &mut dyn Worker, key: &str, to: String) {
        self.save_settings(worker, [(key.into(), to)].into());
    }

    /// Pairs of key and value, in one write.
    pub(crate) fn save_settings(&mut self, worker: &mut dyn Worker, lines: Vec<(String, String)>) {
        let (known, given) = (self.folder.clone(), self.config.clone());
        self.change(worker, move |devices| {
            let edited = match given.as_deref().and_then(place::split) {
                Some(file) => edit(devices, file, &lines),
                None => settings_folder(known, devices)
                    .and_then(|place| edit(devices, (&place, CONFIG_FILE), &lines)),
            };
            let keys = Vec::from_iter(lines.iter().map(|(key, _)| key.as_str())).join(", ");
            match edited {
                Ok(()) => News::Quiet(format!("Saved {keys} in {CONFIG_FILE}")),
                Err(error) => News::Bad(format!(
                    "Cannot save {CONFIG_FILE}: {error}. The choice lasts until you quit."
                )),
            }
        });
    }

    /// In the `chosen` place, or else in the game's folder. It gives `None` if it has spared a save
    /// that is there.
    pub(crate) fn save_world(
        &self,
        worker: &mut dyn Worker,
        chosen: Option<String>,
        save: Save,
    ) -> Task<Result<Option<Written>, Error>> {
        let known = chosen.or(self.folder.clone());
        Task::start(worker, move |devices, _| {
            let (place, path) = (folder(known, &**devices)?, save_path(&save.map));
            let mut volume = devices.open(&place)?;
            if let Replaces::Only(own) = save.replaces {
                let mut mark = SaveMark::default();
                match volume.read(&path, 0, &mut mark.0) {
                    Err(Error::NotFound) => {}
                    Ok(_) if own == Some(mark) => {}
                    found => return found.map(|_| None),
                }
            }
            let bytes = if devices.suits_a_cache(&place) { &save.whole } else { &save.brief };
            volume
                .replace(&path, bytes)
                .map(|()| Some(Written { place, mark: SaveMark::of(bytes) }))
        })
    }

    /// Which of `maps` have a save in the `chosen` place, or else in the game's folder.
    pub(crate) fn find_saves(
        &self,
        worker: &mut dyn Worker,
        chosen: Option<String>,
        mut maps: Vec<String>,
    ) -> Task<Result<Saves, Error>> {
        let known = chosen.or(self.folder.clone());
        Task::start(worker, move |devices, _| {
            let (place, saves) = (folder(known, &**devices)?, Path::new(SAVES_FOLDER)?);
            let entries = match devices.open(&place)?.list(&saves) {
                Err(Error::NotFound) => Vec::new(),
                entries => entries?,
            };
            let paths: Vec<_> = entries.iter().flat_map(|entry| saves.join(&entry.name)).collect();
            maps.retain(|map| paths.contains(&save_path(map)));
            Ok(Saves { place, maps })
        })
    }

    pub(crate) fn poll(&mut self, notices: &mut Notices) {
        self.writes.retain_mut(|write| {
            match write.poll() {
                None => return true,
                Some(News::None) => {}
                Some(News::Quiet(text)) => log::info!("{text}"),
                Some(News::Good(text)) => notices.tell(Tone::Good, text),
                Some(News::Bad(text)) => notices.problem(text),
            }
            false
        });
    }
}
