//! Reading, checking and opening packs.

use alloc::string::{String, ToString};
use alloc::{format, rc::Rc, sync::Arc, vec::Vec};
use core::cell::RefCell;

use asset::{Pack, PackError};
use remote::{Cache, MemoryCache};
use server::Machine;
use spin::mutex::SpinMutex;
use vfs::{Bundle, Devices, Error, Hash, Item, Progress, read_file};

use crate::room::Room;
use crate::source::Source;
use crate::{Kitchen, Library, Recipe};

/// What a machine brings to loading.
#[derive(Clone)]
pub struct Tools {
    pub machine: Machine,
    pub kitchen: Option<Arc<dyn Kitchen>>,
    pub downloads: Downloads,
}

impl Tools {
    pub fn new(machine: Machine, kitchen: Option<Arc<dyn Kitchen>>) -> Self {
        Self { machine, kitchen, downloads: Downloads::default() }
    }
}

/// Where downloads are kept. By default they are not.
#[derive(Clone, Default)]
pub struct Downloads {
    place: Option<String>,
    limit: usize,
    /// Only the worker locks it, and never across a wait.
    memory: Arc<SpinMutex<MemoryCache>>,
}

impl Downloads {
    /// Up to `limit` bytes at `place`. What cannot go there stays in memory, as far as it fits.
    pub fn new(place: Option<String>, limit: Option<usize>, machine: Machine) -> Self {
        let Room { cache, cache_in_memory: memory, .. } = Room::of(machine);
        let limit = limit.unwrap_or(cache);
        let memory = Arc::new(SpinMutex::new(MemoryCache::new(memory.min(limit))));
        Self { place: place.filter(|_| limit > 0), limit, memory }
    }
}

/// One job's view of the machine.
pub(crate) struct Loader<'a> {
    pub(crate) devices: &'a Rc<dyn Devices>,
    pub(crate) progress: &'a Progress,
    pub(crate) tools: &'a Tools,
    pub(crate) warnings: RefCell<Vec<String>>,
    /// What could be mounted, of an order that failed.
    pub(crate) salvage: RefCell<Option<Arc<Library>>>,
}

pub(crate) fn unusable(item: Item, why: &str) -> Error {
    Error::Unreadable(format!("the file {:.12}...pack {why}", item.hash.to_string()))
}

/// A map that is ready for the game, but perhaps for its pixels.
pub(crate) struct Opened {
    pub(crate) pack: Pack,
    /// If there are any, the pack is an outline that they fill in.
    pub(crate) files: Vec<Kept>,
}

/// A pack's file. A built-in one can be read again at once, so it takes no memory meanwhile.
pub(crate) enum Kept {
    Bytes(Vec<u8>),
    BuiltIn(Item),
}

impl Kept {
    pub(crate) fn bytes(self, library: &Library) -> Option<Vec<u8>> {
        match self {
            Self::Bytes(bytes) => Some(bytes),
            Self::BuiltIn(item) => read_built_in(library, item, &Progress::default()).ok(),
        }
    }
}

/// Opens a recipe's packs as one, each as `read` gives it.
pub(crate) fn assemble(
    library: &Library,
    recipe: &Recipe,
    mut read: impl FnMut(Item) -> Result<Vec<u8>, Error>,
    mut open: impl FnMut(Vec<u8>) -> Result<Pack, PackError>,
) -> Result<Pack, Error> {
    let blame = |error: PackError| recipe.source.blame(Error::Unreadable(error.to_string()));
    // Opening takes memory, so the map, which is the largest, opens while no other is there.
    let items = recipe.packs(library.built_in_common()).into_iter().rev();
    let open = |item| open(read(item)?).map_err(blame);
    let (packs, mut whole) = (items.map(open).collect::<Result<Vec<_>, _>>()?, Pack::default());
    packs.into_iter().rev().try_for_each(|pack| whole.append(pack)).map_err(blame)?;
    let lack = || Error::Unreadable(format!("its map {} has another inside", recipe.map()));
    whole.map(recipe.map()).ok_or_else(|| recipe.source.blame(lack()))?;
    Ok(whole)
}

/// They are part of the program, so their hashes need no check.
pub(crate) fn read_built_in(
    library: &Library,
    item: Item,
    progress: &Progress,
) -> Result<Vec<u8>, Error> {
    read_file(&mut Bundle::in_rom(library.built_in)?, &item.path(), item.bytes, progress)
}

impl Loader<'_> {
    pub(crate) fn open(&self, library: &Library, recipe: &Recipe) -> Result<Opened, Error> {
        let packs = recipe.packs(library.built_in_common());
        let (room, packed) = (Room::of(self.tools.machine), packs.iter().map(|it| it.bytes).sum());
        let blame = |error| recipe.source.blame(error);
        room.check_map(packed).map_err(blame)?;
        self.progress.expect(packed);
        let mut all_unpacked = 0_usize;
        let read = |item| {
            let file = self.read(library, recipe, item)?;
            let unpacked = Pack::unpacked_size(&file).unwrap_or(0);
            all_unpacked = all_unpacked.saturating_add(unpacked);
            room.check_map(all_unpacked).map_err(blame)?;
            Ok(file)
        };
        let (pause, mut files) = (|| self.devices.pause(), Vec::new());
        let pack = assemble(library, recipe, read, |file| {
            if room.holds_two_maps {
                return Pack::from_bytes_pausing(&file, pause);
            }
            Pack::outline(&file, pause).inspect(|_| files.push(file))
        })?;
        let keep = |(bytes, &item)| match library.is_built_in(item) {
            true => Kept::BuiltIn(item),
            false => Kept::Bytes(bytes),
        };
        Ok(Opened { pack, files: files.into_iter().zip(packs.iter().rev()).map(keep).collect() })
    }

    /// From any mount of this machine that has a sound copy, and only then from afar.
    fn read(&self, library: &Library, recipe: &Recipe, item: Item) -> Result<Vec<u8>, Error> {
        let mut failure = None;
        for mount in library.mounts.iter().rev().filter(|mount| !mount.source.is_remote()) {
            if mount.manifest.items().any(|own| own == item) {
                match self.read_near(library, &mount.source, item) {
                    Ok(bytes) => return Ok(bytes),
                    Err(error) => failure = Some(mount.source.blame(error)),
                }
            }
        }
        if let Some(failure) = failure.filter(|_| !recipe.source.is_remote()) {
            return Err(failure);
        }
        let fetched = recipe.source.open(self.devices, self.progress).and_then(|mut source| {
            let devices = &**self.devices;
            self.with_cache(|cache| remote::fetch(item, &mut source, cache, self.progress, devices))
        });
        fetched.map_err(|error| recipe.source.blame(error))
    }

    fn read_near(&self, library: &Library, source: &Source, item: Item) -> Result<Vec<u8>, Error> {
        if *source == Source::BuiltIn {
            return read_built_in(library, item, self.progress);
        }
        let mut volume = source.open(self.devices, self.progress)?;
        match read_file(&mut volume, &item.path(), item.bytes, self.progress) {
            Ok(bytes) if Hash::pausing(&bytes, || self.devices.pause()) == item.hash => Ok(bytes),
            Ok(_) | Err(Error::TooLarge { .. }) => Err(unusable(item, "has the wrong hash")),
            Err(Error::NotFound) => Err(unusable(item, "is missing")),
            Err(error) => Err(error),
        }
    }

    /// The recipe for a map of the manifest that `source` should have.
    pub(crate) fn ask(
        &self,
        library: &Library,
        source: Source,
        map: &str,
        hash: Hash,
    ) -> Result<Recipe, Error> {
        let manifest = source.open(self.devices, self.progress).and_then(|mut volume| {
            let (progress, devices) = (self.progress, &**self.devices);
            self.with_cache(|cache| {
                remote::fetch_manifest(&mut volume, hash, cache, progress, devices)
            })
        });
        let manifest = manifest.map_err(|error| source.blame(error))?;
        Recipe::new(library.built_in, source, manifest, map)
    }

    fn with_cache<T>(&self, work: impl FnOnce(&mut Cache) -> T) -> T {
        let Downloads { place, limit, memory } = &self.tools.downloads;
        let held = core::mem::take(&mut *memory.lock());
        let place = place.as_ref().filter(|place| self.devices.suits_a_cache(place));
        let mut cache = match place.and_then(|place| self.devices.open(place).ok()) {
            Some(volume) => Cache::new(volume, *limit).with_memory(held),
            None => Cache::in_memory(held),
        };
        let result = work(&mut cache);
        if let Some((place, problem)) = place.zip(cache.problem()) {
            self.warn(format!("Downloads cannot be kept in {place}: {problem}"));
        }
        *memory.lock() = cache.into_memory();
        result
    }

    pub(crate) fn warn(&self, text: String) {
        let mut warnings = self.warnings.borrow_mut();
        if !warnings.contains(&text) {
            warnings.push(text);
        }
    }
}
