//! Turns a maker's source files into packs. The same sources always give the same bytes.
//! `docs/media.md` is its manual.
//!
//! | module | job |
//! | --- | --- |
//! | `survey`, `course` | which file becomes what, and cooking it all in order |
//! | `kitchen`, `memo`, `meter` | what every job shares: sources, warnings, earlier results, progress |
//! | `dish` | one pack, as it is filled |
//! | `finish`, `piece`, `parts`, `motion` | an imported material, mesh and animation become a model's parts |
//! | `model`, `map`, `terrain`, `texture`, `font`, `sound`, `score` | each cooks one kind of thing |
//! | `fields` | the statements that makers write |
//! | `output`, `files` | the folder of cooked media; replacing a file in one step |
//!
//! Reading files is `import`'s job, the work on meshes `geometry`'s, and lighting `bake`'s.

mod course;
mod dish;
mod fields;
mod files;
mod finish;
mod font;
mod kitchen;
mod map;
mod memo;
mod meter;
mod model;
mod motion;
mod output;
mod parts;
mod piece;
mod score;
mod sound;
mod survey;
mod terrain;
mod texture;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use vfs::{MANIFEST_FILE, Manifest};

pub use bake::Quality;
pub use files::{rename_over, replace_file};
pub use font::Typeface;
pub use import::{Error, Sources};

#[derive(Clone, Debug)]
pub struct Options {
    /// Where results are kept, so that only what has changed is cooked again.
    pub cache: Option<PathBuf>,
    pub quality: Quality,
    /// The bundle that the media will be mounted over. Maps can use its models.
    pub built_in: Option<&'static [u8]>,
}

impl Default for Options {
    /// Full quality, with the cache in the user's usual place.
    fn default() -> Self {
        let places = etcetera::choose_base_strategy().ok();
        let cache = places.map(|places| places.cache_dir().join("crateyard").join("cook"));
        Self { cache, quality: Quality::Full, built_in: None }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    /// From 0 to 1.
    pub done: f32,
    pub doing: &'a str,
}

#[derive(Clone, Debug)]
pub struct Cooked {
    pub manifest: Manifest,
    /// The file of each of the manifest's items, in its order.
    pub files: Vec<Vec<u8>>,
    /// Each is one line that names a file.
    pub warnings: Vec<String>,
    /// How many results came from the cache, and how many were worked out.
    pub reused: usize,
    pub made: usize,
}

type Progress<'a> = &'a (dyn Fn(Report) + Sync);

/// Cooks a media folder that is in memory.
pub fn cook(sources: &Sources, options: &Options, progress: Progress) -> Result<Cooked, Error> {
    course::cook(sources, survey::folder(sources)?, options, progress)
}

/// Cooks a media folder, or one map, model or terrain with the files that it names.
pub fn cook_path(source: &Path, options: &Options, progress: Progress) -> Result<Cooked, Error> {
    if source.is_dir() {
        return cook(&Sources::read(source)?, options, progress);
    }
    let (sources, file) = Sources::around(source)?;
    course::cook(&sources, survey::lone(&sources, file)?, options, progress)
}

/// Cooks into the folder `out`, which stays as it was if anything goes wrong.
pub fn cook_folder(
    source: &Path,
    out: &Path,
    options: &Options,
    progress: Progress,
) -> Result<Cooked, Error> {
    let before = output::check(source, out)?;
    let cooked = cook_path(source, options, progress)?;
    output::write(out, &cooked, &before).map(|()| cooked)
}

/// Whether a folder holds source files, and is not the cooker's output.
pub fn is_source_folder(folder: &Path) -> bool {
    let is_cooked = folder.join(MANIFEST_FILE).exists();
    // One that cannot be read counts, so that cooking it says why.
    let has_work = |sources| survey::folder(&sources).map_or(true, |work| !work.is_empty());
    folder.is_dir() && !is_cooked && Sources::read(folder).map_or(true, has_work)
}

/// Changes when the sources do, and is quick to work out. Of a lone file, it covers its folder, or
/// the one above if that is `maps` or `models`.
pub fn stamp(source: &Path) -> Result<u64, Error> {
    if source.is_dir() {
        return Sources::stamp(source);
    }
    let unreadable = |error| Error::new(source.display(), error);
    let place = source.canonicalize().map_err(unreadable)?;
    let is_inner = |folder: &&Path| folder.ends_with("maps") || folder.ends_with("models");
    let folder = place.ancestors().skip(1).find(|folder| !is_inner(folder));
    // The folder may be a home folder, and too large to look through.
    let around = folder.and_then(|folder| Sources::stamp(folder).ok());
    let own = place.metadata().and_then(|it| Ok((it.len(), it.modified()?))).map_err(unreadable)?;
    Ok(BuildHasherDefault::<DefaultHasher>::new().hash_one((around, own)))
}
