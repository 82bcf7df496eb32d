//! A whole change of media, made ready on the worker. Whatever fails, the old stock is untouched.

use alloc::string::{String, ToString};
use alloc::{format, sync::Arc, vec::Vec};

use asset::Pack;
use config::Address;
use protocol::{Line, Media};
use remote::Url;
use server::{Beginning, MAX_SAVE_BYTES, Offer};
use vfs::{Error, Hash, Path, Progress, read_file};

use crate::loading::{Loader, Opened, assemble, read_built_in};
use crate::room::{Room, check_swap};
use crate::source::Source;
use crate::{Library, Places, Recipe, place};

pub const SAVES_FOLDER: &str = "saves";

/// Where a map's world is saved. Each map has a name of its own there.
pub fn save_path(map: &str) -> Path {
    let named = |start| Path::new(&format!("{SAVES_FOLDER}/{start}{}.world", map.to_lowercase()));
    // Windows keeps names such as `con` for devices, and no map's name has a `~`.
    named("").or_else(|_| named("~")).expect("a manifest takes only plain names")
}

/// The setting `media_url`, which may be empty.
pub fn read_media_url(text: &str) -> Result<Option<Line>, String> {
    if text.is_empty() {
        return Ok(None);
    }
    let url = Url::parse(text).map_err(|error| error.to_string())?.to_string();
    if url.len() > Line::MAX_CHARACTERS {
        return Err(format!("media_url is longer than {} characters", Line::MAX_CHARACTERS));
    }
    Ok(Some(Line::new(&url)))
}

/// The media in use.
#[derive(Clone)]
pub struct Stock {
    pub library: Arc<Library>,
    pub recipe: Arc<Recipe>,
    pub pack: Arc<Pack>,
}

impl Stock {
    /// The usual map of the built-in bundle. `upload` may take what the GPU needs out of the pack.
    pub fn built_in<T>(
        bytes: impl Into<vfs::Rom>,
        upload: impl FnOnce(&mut Pack) -> T,
    ) -> Result<(Self, T), Error> {
        let library = Library::built_in(bytes.into())?;
        let recipe = library.recipe(library.usual_map())?;
        let read = |item| read_built_in(&library, item, &Progress::default());
        let mut pack = assemble(&library, &recipe, read, |file| Pack::from_bytes(&file))?;
        let uploaded = upload(&mut pack);
        Ok((Self { library: library.into(), recipe: recipe.into(), pack: pack.into() }, uploaded))
    }

    /// What a server on this stock tells its clients. Media from the web are fetched there too.
    pub fn offer(&self, media_url: Option<&Line>) -> Offer {
        let own = match &self.recipe.source {
            Source::Web(url) => Some(Line::new(&url.to_string())),
            _ => None,
        };
        Offer {
            media: Media { manifest: self.recipe.hash.0, url: media_url.cloned().or(own) },
            maps: self.library.maps().map(|(name, _)| name.into()).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    /// Mounts other media, and starts the first of `maps` that they have, or else their usual one.
    /// One that `spares_world` makes no new world of the map that is open.
    Mount { places: Places, maps: Vec<String>, spares_world: bool },
    /// Looks at the same places again, and reloads the map if it has changed.
    Refresh(Places),
    /// Starts a mounted map afresh.
    Map(String),
    /// Takes up the world that is saved in a folder.
    Save { map: String, place: String },
    /// Loads what a server's world is drawn with, or without a `host` a replay's.
    Follow { map: Line, media: Media, host: Option<Address> },
}

pub(crate) struct Delivery {
    pub(crate) library: Arc<Library>,
    pub(crate) recipe: Arc<Recipe>,
    /// `None` if the one in use will do.
    pub(crate) opened: Option<Opened>,
    pub(crate) beginning: Option<Beginning>,
}

impl Delivery {
    /// Other media, with the world and its pack as they are.
    fn of_library(library: Arc<Library>, recipe: Arc<Recipe>) -> Self {
        Self { library, recipe, opened: None, beginning: None }
    }

    /// Refuses an outline that there would be no memory to fill in.
    fn fitted(self, stock: &Stock) -> Result<Self, Error> {
        let mut outline = self.opened.iter().filter(|opened| !opened.files.is_empty());
        outline.try_for_each(|opened| check_swap(&stock.pack, &opened.pack)).map(|()| self)
    }
}

fn unreadable(error: impl ToString) -> Error {
    Error::Unreadable(error.to_string())
}

impl Loader<'_> {
    /// `None` if nothing has changed.
    pub(crate) fn fulfil(&self, order: &Order, stock: &Stock) -> Result<Option<Delivery>, Error> {
        self.progress.check()?;
        let delivery = match order {
            Order::Mount { places, maps, spares_world } => {
                self.mount_and_start(stock, places, maps, *spares_world)?
            }
            Order::Refresh(places) => return self.refresh(stock, places),
            Order::Map(map) => self.start(stock, &stock.library, map)?,
            Order::Save { map, place } => self.restore(stock, map, place)?,
            Order::Follow { map, media, host } => self.follow(stock, map, media, host.as_ref())?,
        };
        Ok(Some(delivery))
    }

    fn mount_and_start(
        &self,
        stock: &Stock,
        places: &Places,
        maps: &[String],
        spares_world: bool,
    ) -> Result<Delivery, Error> {
        let library = self.remount(stock, places).inspect_err(|_| {
            let loose = Places { root: None, ..places.clone() };
            self.salvage.replace(self.mount(&stock.library, &loose).ok().map(Arc::new));
        })?;
        let map = maps.iter().find(|map| library.has_map(map));
        let map = map.map_or(library.usual_map(), String::as_str);
        if spares_world
            && let Ok(same) = library.recipe(map)
            && same.is_same_as(&stock.recipe)
        {
            return Ok(Delivery::of_library(library, same.into()));
        }
        match self.start(stock, &library, map) {
            Err(error) if places.forgives_map && error != Error::Cancelled => {
                self.warn(format!("Cannot load {map}: {error}."));
                Ok(Delivery::of_library(library, stock.recipe.clone()))
            }
            started => started.inspect_err(|_| _ = self.salvage.replace(Some(library))),
        }
    }

    fn remount(&self, stock: &Stock, places: &Places) -> Result<Arc<Library>, Error> {
        let (old, new) = (&stock.library, self.mount(&stock.library, places)?);
        let news = new.warnings.iter().filter(|warning| !old.warnings.contains(warning));
        news.for_each(|warning| self.warn(warning.clone()));
        Ok(new.into())
    }

    fn deliver(
        &self,
        stock: &Stock,
        library: &Arc<Library>,
        recipe: Recipe,
    ) -> Result<Delivery, Error> {
        let common = library.built_in_common();
        let is_open = recipe.packs(common) == stock.recipe.packs(common);
        let opened = (!is_open).then(|| self.open(library, &recipe)).transpose()?;
        Delivery { opened, ..Delivery::of_library(library.clone(), recipe.into()) }.fitted(stock)
    }

    /// `worlds` is how many there will be at once, beside the one in play.
    fn with_world(
        &self,
        stock: &Stock,
        library: &Arc<Library>,
        recipe: Recipe,
        worlds: usize,
        begin: impl FnOnce(&Pack, &str) -> Result<Beginning, Error>,
    ) -> Result<Delivery, Error> {
        let delivery = self.deliver(stock, library, recipe)?;
        Room::of(self.tools.machine).check_worlds(worlds)?;
        let pack = delivery.opened.as_ref().map_or(&*stock.pack, |opened| &opened.pack);
        Delivery { beginning: Some(begin(pack, delivery.recipe.map())?), ..delivery }.fitted(stock)
    }

    fn start(&self, stock: &Stock, library: &Arc<Library>, map: &str) -> Result<Delivery, Error> {
        self.with_world(stock, library, library.recipe(map)?, 1, |pack, map| {
            Beginning::afresh(pack, map, self.tools.machine).map_err(unreadable)
        })
    }

    fn refresh(&self, stock: &Stock, places: &Places) -> Result<Option<Delivery>, Error> {
        let old = &stock.library;
        // Most players have no root, and their other devices are left in peace.
        let is_bare = places.is_optional && old.root.is_none() && old.places == *places;
        if is_bare && !places.root.as_ref().is_some_and(|root| self.has_media(root)) {
            return Ok(None);
        }
        let library = self.remount(stock, places)?;
        if (&library.mounts, &library.warnings, places) == (&old.mounts, &old.warnings, &old.places)
        {
            return Ok(None);
        }
        // A map that has gone, if only while it is copied, is played on from memory: it does not
        // give way to one that it hid. Nor does a chosen world give way to a root that comes late.
        let has_gone = !library.has_source(&stock.recipe.source);
        let is_late = !is_bare && old.root.is_none();
        let recipe = match library.recipe(stock.recipe.map()) {
            // Its source may have another name by now.
            Ok(same) if same.is_same_as(&stock.recipe) => {
                return Ok(Some(Delivery::of_library(library, same.into())));
            }
            Ok(other) if !(is_late || has_gone && old.has_source(&other.source)) => other,
            _ => return Ok(Some(Delivery::of_library(library, stock.recipe.clone()))),
        };
        let begin = |pack: &Pack, map: &str| {
            Beginning::reloaded(pack, map, self.tools.machine).map_err(unreadable)
        };
        // If only the looks have changed, the server copies the world in play too.
        self.with_world(stock, &library, recipe, 2, begin).map(Some)
    }

    fn restore(&self, stock: &Stock, map: &str, folder: &str) -> Result<Delivery, Error> {
        let recipe = stock.library.recipe(map)?;
        let path = save_path(recipe.map());
        let blame = |error| place::about(&place::join(folder, path.as_str()), error);
        let read = |mut volume| read_file(&mut volume, &path, MAX_SAVE_BYTES, self.progress);
        let save = self.devices.open(folder).and_then(read).map_err(blame)?;
        self.progress.expect(save.len());
        self.with_world(stock, &stock.library, recipe, 1, |pack, _| {
            Beginning::saved(pack, &save, self.tools.machine).map_err(|why| blame(unreadable(why)))
        })
    }

    fn follow(
        &self,
        stock: &Stock,
        map: &str,
        media: &Media,
        host: Option<&Address>,
    ) -> Result<Delivery, Error> {
        let (library, hash) = (&stock.library, Hash(media.manifest));
        let own = || self.deliver(stock, library, library.recipe(map)?);
        let from = |source| self.deliver(stock, library, self.ask(library, source, map, hash)?);
        if *media == Media::default() {
            return own();
        }
        if library.recipe(map).is_ok_and(|recipe| recipe.hash == hash)
            && let Ok(delivery) = own()
        {
            return Ok(delivery);
        }
        // A replay is shown on a later edition of its map, if its own has gone.
        let Some(host) = host else { return from(Source::Cache).or_else(|_| own()) };
        let mirrored = media.url.as_ref().map(|url| from(Source::Web(Url::parse(url)?)));
        match mirrored {
            Some(Err(Error::Cancelled)) => return Err(Error::Cancelled),
            Some(Err(error)) => self.warn(format!("The server's media_url is of no use: {error}")),
            Some(delivered) => return delivered,
            None => {}
        }
        from(Source::Web(Url::of_host(&host.host, host.port)))
    }
}
