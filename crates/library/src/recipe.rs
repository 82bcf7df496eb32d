use alloc::string::{String, ToString};
use alloc::{boxed::Box, format, rc::Rc, vec::Vec};

use vfs::{
    Bundle, Devices, Error, Hash, Item, Layers, MANIFEST_FILE, Manifest, Memory, Path, Progress,
    Rom, Volume,
};

use crate::source::Source;

/// One map, and the manifest that a host of it serves.
#[derive(Clone)]
pub struct Recipe {
    built_in: Rom,
    /// Of whatever the built-in media lack.
    pub(crate) source: Source,
    manifest: Manifest,
    pub(crate) hash: Hash,
    map: String,
}

impl Recipe {
    pub(crate) fn new(
        built_in: Rom,
        source: Source,
        manifest: Manifest,
        map: &str,
    ) -> Result<Self, Error> {
        let known = manifest.maps.iter().find(|(known, _)| Path::same_name(known, map));
        let lacks = || Error::Unreadable(format!("it has no map {}", config::quote(map)));
        let map = known.ok_or_else(|| source.blame(lacks()))?.0.clone();
        Ok(Self { built_in, source, hash: manifest.hash(), manifest, map })
    }

    pub fn map(&self) -> &str {
        &self.map
    }

    /// Whether it is for this map of the manifest with this hash.
    pub fn is(&self, map: &str, manifest: [u8; 32]) -> bool {
        self.hash.0 == manifest && Path::same_name(&self.map, map)
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.is(&other.map, other.hash.0)
    }

    /// The packs to open, in order. The built-in `common` lies beneath everything.
    pub(crate) fn packs(&self, built_in_common: Option<Item>) -> Vec<Item> {
        let all = [built_in_common, self.manifest.common, self.manifest.map(&self.map)];
        let mut packs: Vec<_> = all.into_iter().flatten().collect();
        packs.dedup();
        packs
    }

    /// The manifest, over its source, over the built-in media. A source that will not open is left
    /// out, and its files are then not found.
    pub fn volume(&self, devices: &Rc<dyn Devices>, progress: &Progress) -> Box<dyn Volume> {
        self.volume_over(self.source.open(devices, progress).ok())
    }

    pub(crate) fn volume_over(&self, source: Option<Box<dyn Volume>>) -> Box<dyn Volume> {
        let mut top = Memory::default();
        let text = self.manifest.to_string().into_bytes();
        Path::new(MANIFEST_FILE).and_then(|path| top.insert(&path, text)).expect("it is empty");
        let built_in = Bundle::in_rom(self.built_in).expect("the library has opened it before");
        let mut layers = Layers::new(Box::new(built_in));
        source.into_iter().for_each(|source| layers.mount(source));
        layers.mount(Box::new(top));
        Box::new(layers)
    }
}
