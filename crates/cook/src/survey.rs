//! Which source file becomes what.

use std::collections::{BTreeMap, BTreeSet};

use config::quote;
use import::{File, IMAGE_EXTENSIONS, MODEL_EXTENSIONS};

use crate::{Error, Sources, map, sound, terrain};

const MAX_NAME_BYTES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Image,
    Font,
    Sound,
    Skeletons,
    Model,
    Map,
}

#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub(crate) kind: Kind,
    pub(crate) name: String,
    pub(crate) file: File,
}

/// In order of kind, and then of name.
pub(crate) fn folder(sources: &Sources) -> Result<Vec<Job>, Error> {
    let described = sources.files().filter(|file| kind(file) == Some(Kind::Map));
    let used: BTreeSet<String> = described
        .filter(|file| file.extension() == "map")
        .flat_map(|file| map::ingredients(sources, file))
        .map(|file| file.path)
        .collect();

    let mut jobs = BTreeMap::<_, Job>::new();
    for file in sources.files().filter(|file| !is_player_part(sources, file)) {
        let is_taken = |it| matches!(it, Kind::Map | Kind::Sound) && used.contains(&file.path);
        let Some(kind) = kind(file).filter(|&it| !is_taken(it)) else {
            continue;
        };
        let job = Job::new(kind, file.clone())?;
        if let Some(other) = jobs.insert((kind, job.name.clone()), job) {
            let cause = format!("{} has the same name; rename or remove one", other.file.path);
            return Err(Error::new(&file.path, cause));
        }
    }
    Ok(jobs.into_values().collect())
}

/// A file by itself is a map, with the description beside it if there is one.
pub(crate) fn lone(sources: &Sources, file: File) -> Result<Vec<Job>, Error> {
    let unfit =
        "it is no folder, map, model or terrain; export it as glTF 2.0 (.glb), and cook that";
    let kind = kind(&file).ok_or_else(|| Error::new(&file.path, unfit))?;
    let description = sources.resolve(&file, &format!("{}.map", file.name())).ok();
    Ok(vec![Job::new(kind, description.filter(|_| kind == Kind::Map).unwrap_or(file))?])
}

impl Job {
    pub(crate) fn new(kind: Kind, file: File) -> Result<Self, Error> {
        let mut name = file.name();
        if file.extension() == "md3" && name == "lower" {
            name = file.path.rsplit('/').nth(1).map_or(name, str::to_lowercase);
        }
        if name.is_empty() || name.len() > MAX_NAME_BYTES || name.contains(char::is_control) {
            let cause = format!("{} is not a name of 1 to {MAX_NAME_BYTES} bytes", quote(&name));
            return Err(Error::new(&file.path, cause));
        }
        Ok(Self { kind, name, file })
    }
}

fn kind(file: &File) -> Option<Kind> {
    let (path, extension) = (file.path.to_lowercase(), file.extension());
    let folders: Vec<&str> =
        path.rsplit_once('/').map_or(Vec::new(), |it| it.0.split('/').collect());
    let is = |extensions: &[&str]| extensions.contains(&extension.as_str());
    let is_map = || is(&["map"]) || is(&MODEL_EXTENSIONS) || terrain::is_terrain(file);
    let is_skeleton = || is(&["skel"]) || is(&["txt"]) && import::holds_skeletons(file);
    match folders[..] {
        ["images", ..] if is(&IMAGE_EXTENSIONS) => Some(Kind::Image),
        ["fonts", ..] if is(&["otf", "ttf"]) => Some(Kind::Font),
        [] | ["sounds" | "music", ..] if sound::is_sound(file) => Some(Kind::Sound),
        [] | ["skeletons" | "models", ..] if is_skeleton() => Some(Kind::Skeletons),
        ["models", ..] if is(&MODEL_EXTENSIONS) => Some(Kind::Model),
        [] if is(&["md3"]) => Some(Kind::Model),
        [] | ["maps"] if is_map() => Some(Kind::Map),
        ["maps", folder] if (is(&["map"]) || folder == file.name()) && is_map() => Some(Kind::Map),
        _ => None,
    }
}

/// Whether it is cooked with the `lower.md3` beside it, or is a coarser copy that nothing needs.
fn is_player_part(sources: &Sources, file: &File) -> bool {
    let name = file.name();
    let is_part = matches!(name.trim_end_matches(['_', '1', '2']), "lower" | "upper" | "head");
    let has_legs = || sources.resolve(file, "lower.md3").is_ok();
    file.extension() == "md3" && is_part && name != "lower" && has_legs()
}

/// Whether it lies where sounds are looked for.
pub(crate) fn is_sound(file: &File) -> bool {
    kind(file) == Some(Kind::Sound)
}
