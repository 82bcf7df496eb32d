//! Saved contraptions: one file each, in `contraptions/` beside the saved worlds.

use alloc::{format, string::String, vec::Vec};

use sim::{Blueprint, PlayerId};
use vfs::{Devices, Error, Kind, Path, Task};

use crate::files::{self, News};
use crate::notices::Notices;
use crate::session::Services;

const FOLDER: &str = "contraptions";
const EXTENSION: &str = ".rig";
/// More are neither saved nor listed.
const MAX_SAVED: usize = 200;

type Reading = Task<Result<Vec<u8>, Error>>;

#[derive(Default)]
pub(super) struct Shelf {
    /// The place that the settings name for saves.
    pub(super) chosen: Option<String>,
    /// Without their extension, or why they cannot be listed.
    pub(super) names: Option<Result<Vec<String>, Error>>,
    listing: Option<Task<Result<Vec<String>, Error>>>,
    taking: Option<(PlayerId, String, Reading)>,
}

fn path_of(name: &str) -> Result<Path, Error> {
    Path::new(&format!("{FOLDER}/{name}{EXTENSION}"))
}

fn names_in(devices: &dyn Devices, place: &str) -> Result<Vec<String>, Error> {
    let entries = match devices.open(place)?.list(&Path::new(FOLDER)?) {
        Err(Error::NotFound) => Vec::new(),
        entries => entries?,
    };
    let stems = entries.iter().filter(|entry| entry.kind != Kind::Folder).filter_map(|entry| {
        let (stem, end) =
            entry.name.split_at_checked(entry.name.len().checked_sub(EXTENSION.len())?)?;
        // A Mac leaves a hidden twin beside each file on a card.
        (end.eq_ignore_ascii_case(EXTENSION) && !stem.starts_with('.')).then(|| stem.into())
    });
    let mut names: Vec<String> = stems.collect();
    names.sort_by_cached_key(|name| {
        (name.trim_end_matches(char::is_numeric).to_lowercase(), name.len(), name.clone())
    });
    Ok(names)
}

/// What it seems to be, from its parts.
fn noun(blueprint: &Blueprint) -> &'static str {
    let has = |kind: &str| blueprint.pieces.iter().any(|piece| piece.kind == kind);
    let nouns = [
        ("Balloon", "Airship"),
        ("Hover pad", "Hovercraft"),
        ("Wheel", "Car"),
        ("Thruster", "Rocket"),
    ];
    nouns.into_iter().find(|(kind, _)| has(kind)).map_or("Contraption", |(_, noun)| noun)
}

impl Shelf {
    fn place(&self, services: &Services) -> Option<String> {
        self.chosen.clone().or(services.files.folder.clone())
    }

    pub(super) fn look(&mut self, services: &mut Services) {
        let known = self.place(services);
        services.supplier.make_way();
        self.listing = Some(Task::start(&mut *services.worker, move |devices, _| {
            names_in(&**devices, &files::folder(known, &**devices)?)
        }));
    }

    /// Under a name that is not taken, so that nothing is replaced.
    pub(super) fn put(&mut self, blueprint: &Blueprint, services: &mut Services) {
        let (known, bytes, noun) = (self.place(services), blueprint.to_bytes(), noun(blueprint));
        services.files.change(&mut *services.worker, move |devices| {
            let saved = files::folder(known, devices).and_then(|place| {
                let taken = names_in(devices, &place)?;
                if taken.len() >= MAX_SAVED {
                    let cause = format!("the limit is {MAX_SAVED} saved ones, so delete one first");
                    return Err(Error::Full(cause));
                }
                let mut names = (1..).map(|number| format!("{noun} {number}"));
                let name = names
                    .find(|it| !taken.iter().any(|old| Path::same_name(old, it)))
                    .unwrap_or_default();
                devices.open(&place)?.replace(&path_of(&name)?, &bytes).map(|()| (name, place))
            });
            match saved {
                Ok((name, place)) => News::Good(format!("Saved it as {name} in {place}")),
                Err(error) => News::Bad(format!("Cannot save the contraption: {error}.")),
            }
        });
        self.look(services);
    }

    pub(super) fn discard(&mut self, name: String, services: &mut Services) {
        let known = self.place(services);
        services.files.change(&mut *services.worker, move |devices| {
            let volume = files::folder(known, devices).and_then(|place| devices.open(&place));
            match volume.and_then(|mut volume| volume.remove(&path_of(&name)?)) {
                Ok(()) => News::Good(format!("Deleted {name}")),
                Err(error) => News::Bad(format!("Cannot delete {name}: {error}.")),
            }
        });
        self.look(services);
    }

    /// [`poll`](Self::poll) gives it when it has been read.
    pub(super) fn take(&mut self, player: PlayerId, name: String, services: &mut Services) {
        let (known, file) = (self.place(services), format!("{FOLDER}/{name}{EXTENSION}"));
        services.supplier.make_way();
        let task = Task::start(&mut *services.worker, move |devices, _| {
            files::read(&**devices, &files::folder(known, &**devices)?, &file, Blueprint::MAX_BYTES)
        });
        self.taking = Some((player, name, task));
    }

    pub(super) fn poll(&mut self, notices: &mut Notices) -> Option<(PlayerId, Blueprint)> {
        if let Some(mut names) = self.listing.as_mut().and_then(Task::poll) {
            if let Some(all) = names.as_mut().ok().filter(|all| all.len() > MAX_SAVED) {
                let count = all.len();
                notices
                    .problem(format_args!("Only {MAX_SAVED} of {count} contraptions are listed."));
                all.truncate(MAX_SAVED);
            }
            (self.names, self.listing) = (Some(names), None);
        }
        let bytes = self.taking.as_mut()?.2.poll()?;
        let (player, name, _) = self.taking.take()?;
        let mut refuse = |cause: &dyn core::fmt::Display| {
            notices.problem(format_args!("Cannot open {FOLDER}/{name}{EXTENSION}: {cause}."));
        };
        let bytes = bytes.inspect_err(|error| refuse(error)).ok()?;
        Some((player, Blueprint::from_bytes(&bytes).inspect_err(|error| refuse(error)).ok()?))
    }
}
