use alloc::string::{String, ToString};
use alloc::{vec, vec::Vec};

use asset::USUAL_MAP;
use server::StartError;
use vfs::{Bundle, Error, Item, Manifest, Path, Rom};

use crate::source::Source;
use crate::{Places, Recipe};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mount {
    pub(crate) source: Source,
    pub(crate) manifest: Manifest,
    /// Whether it is the root, or lies in it.
    pub(crate) is_chosen: bool,
}

/// The media that are mounted. A map hides any of the same name beneath it.
#[derive(Clone)]
pub struct Library {
    pub(crate) built_in: Rom,
    /// The top one first, and the built-in media last.
    pub(crate) mounts: Vec<Mount>,
    /// The mount that is the root itself. Its models and images also dress the built-in maps.
    pub(crate) own: Option<usize>,
    pub(crate) root: Option<String>,
    /// Where it was looked for.
    pub(crate) places: Places,
    /// What was passed over or doubtful.
    pub(crate) warnings: Vec<String>,
}

impl Library {
    /// `rom` holds a bundle.
    pub fn built_in(rom: Rom) -> Result<Self, Error> {
        let manifest = Bundle::in_rom(rom).and_then(|mut bundle| Manifest::read(&mut bundle));
        let manifest = manifest.map_err(|error| Source::BuiltIn.blame(error))?;
        let mounts = vec![Mount { source: Source::BuiltIn, manifest, is_chosen: false }];
        let (places, warnings) = Default::default();
        Ok(Self { built_in: rom, mounts, own: None, root: None, places, warnings })
    }

    /// The place or address of the root, if one is mounted.
    pub fn root(&self) -> Option<&str> {
        self.root.as_deref()
    }

    /// Each map's name, and whether it is built in. Those that are come last.
    pub fn maps(&self) -> impl Iterator<Item = (&str, bool)> {
        self.mounts.iter().enumerate().flat_map(move |(index, mount)| {
            let names = mount.manifest.maps.iter().map(|(name, _)| name.as_str());
            let shown = names.filter(move |name| self.mount_of(name) == Some(index));
            shown.map(|name| (name, mount.source == Source::BuiltIn))
        })
    }

    /// The root's own `yard`, or its first map, or else the built-in yard.
    pub(crate) fn usual_map(&self) -> &str {
        let chosen = self.mounts.iter().filter(|mount| mount.is_chosen);
        let mut names = chosen.flat_map(|mount| &mount.manifest.maps).map(|(name, _)| &**name);
        let has_usual = names.clone().any(|name| Path::same_name(name, USUAL_MAP));
        names.next().filter(|_| !has_usual).unwrap_or(USUAL_MAP)
    }

    pub fn has_map(&self, name: &str) -> bool {
        self.mount_of(name).is_some()
    }

    /// How to make the map of this name, in any letter case.
    pub fn recipe(&self, name: &str) -> Result<Recipe, Error> {
        let Some(home) = self.mount_of(name).map(|index| &self.mounts[index]) else {
            let error = StartError::no_such_map(name, self.maps().map(|(name, _)| name));
            return Err(Error::Unreadable(error.to_string()));
        };
        let dress = self.own.map(|index| &self.mounts[index]);
        let dress =
            dress.filter(|own| home.source == Source::BuiltIn && own.manifest.common.is_some());
        let Mount { source, manifest, .. } = dress.unwrap_or(home);
        let mut manifest = manifest.clone();
        if dress.is_some() {
            let entry = home.manifest.maps.iter().find(|(known, _)| Path::same_name(known, name));
            manifest.maps.truncate(Manifest::MAX_MAPS - 1);
            manifest.maps.extend(entry.cloned());
        }
        Recipe::new(self.built_in, source.clone(), manifest, name)
    }

    pub(crate) fn built_in_common(&self) -> Option<Item> {
        self.mounts.last()?.manifest.common
    }

    pub(crate) fn is_built_in(&self, item: Item) -> bool {
        self.mounts.last().is_some_and(|mount| mount.manifest.items().any(|own| own == item))
    }

    pub(crate) fn has_source(&self, source: &Source) -> bool {
        self.mounts.iter().any(|mount| mount.source == *source)
    }

    fn mount_of(&self, map: &str) -> Option<usize> {
        self.mounts.iter().position(|mount| mount.manifest.map(map).is_some())
    }
}
