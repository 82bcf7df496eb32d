//! Keeps the media in step with the world: the player's own map at home, the server's away.

use alloc::string::{String, ToString};
use alloc::{format, sync::Arc, vec::Vec};

use client::Replica;
use config::Address;
use library::{Order, Outcome, Places, Recipe, Service};
use net::{Micros, SECOND};
use protocol::{Line, Media};
use server::Beginning;
use ui::Tone;
use vfs::{Error, Path};

use super::{Door, Services, Session};
use crate::CONFIG_FILE;
use crate::settings::NO_MEDIA;
use crate::trip::Setback;

/// How long the player's world waits for media to be found, before it starts without them.
const FIRST_WAIT: Micros = 2 * SECOND;

pub(super) struct Supplies {
    /// What is mounted, or is wanted by the settings.
    places: Places,
    /// The map of the player's own world.
    own: Arc<Recipe>,
    /// What the stock was last loaded for, if that was somebody else's world.
    followed: Option<(Line, Media)>,
    /// The first mount, until it or another has succeeded.
    first: Option<Order>,
    wait_until: Micros,
    pub(super) service: Option<Service>,
    /// Why the root of the settings cannot be used, until the storage screen has been told.
    missing_root: Option<String>,
}

impl Supplies {
    /// A replay may need the memory that the player's own world would take.
    pub(super) fn mount(
        now: Micros,
        places: Places,
        map: Option<String>,
        has_replay: bool,
        services: &mut Services,
    ) -> Self {
        let first = (places != Places::default() || map.is_some()).then(|| Order::Mount {
            places: places.clone(),
            maps: Vec::from_iter(map),
            spares_world: has_replay,
        });
        if let Some(order) = first.clone() {
            // A missing card may yet be put in, and sources that do not cook may be mended.
            services.supplier.insist(&mut *services.worker, order);
        }
        Self {
            places,
            own: services.supplier.stock().recipe.clone(),
            followed: None,
            first,
            wait_until: now + FIRST_WAIT,
            service: None,
            missing_root: None,
        }
    }

    /// Whether the stock is what `world` is drawn with. If not, that is ordered.
    pub(super) fn follow(
        &self,
        world: &Replica,
        host: Option<&Address>,
        services: &mut Services,
    ) -> bool {
        let is_for = |map: &Line, media: &Media| map == world.map() && media == world.media();
        services.supplier.make_way();
        match services.supplier.busy_with() {
            Some((Order::Follow { map, media, .. }, _)) if !is_for(map, media) => {
                services.supplier.cancel();
            }
            Some(_) => return false,
            None => {}
        }
        let recipe = &services.supplier.stock().recipe;
        let is_stocked = recipe.is(world.map(), world.media().manifest)
            || self.followed.as_ref().is_some_and(|(map, media)| is_for(map, media));
        if !is_stocked {
            let (map, media) = (world.map().clone(), world.media().clone());
            services.order(Order::Follow { map, media, host: host.cloned() });
        }
        is_stocked
    }
}

impl Session {
    /// Starts the player's own world if no other is there to show, once its map is loaded.
    pub(super) fn keep_home(&mut self, now: Micros, services: &mut Services) {
        let is_stocked = services.supplier.stock().recipe.is_same_as(&self.supplies.own);
        if self.home.is_some() && !is_stocked {
            // A trip has ended just as its media came.
            self.stop_home(now, services);
        }
        if self.home.is_some() || self.is_away() {
            return;
        }
        match services.supplier.busy_with() {
            // A world that is about to be replaced would take the memory that its successor needs.
            Some((Order::Mount { .. }, (_, all))) if all > 0 || now < self.supplies.wait_until => {}
            _ if is_stocked => self.start_home(now, None, services),
            Some(_) => {}
            None => services.order(Order::Map(self.supplies.own.map().into())),
        }
    }

    /// What a host has to do for its server: load maps, look for re-cooked ones, and serve them.
    pub(super) fn supply_home(&mut self, now: Micros, services: &mut Services) {
        if self.home.is_none() || self.is_in_interlude() {
            return;
        }
        let chores = services.host.take_chores();
        if chores.has_started_afresh {
            self.saving.begin_another_game();
        }
        if let Some(map) = chores.load_map {
            services.order(Order::Map(map));
        }
        if self.trip.is_none() {
            services.supplier.watch(now, &mut *services.worker);
        }
        if let Door::Open(address) = self.door {
            let (worker, recipe) = (&mut *services.media_worker, &self.supplies.own);
            let start = || Service::start(worker, address.port(), services.machine, recipe.clone());
            if let Some(error) = self.supplies.service.get_or_insert_with(start).failure() {
                services.notices.problem(format_args!("Friends cannot fetch your media: {error}."));
            }
        }
    }

    /// Mounts a root, or none, and keeps it in the settings if that goes well.
    pub(crate) fn choose_root(&mut self, root: Option<String>, services: &mut Services) {
        let places =
            Places { root, is_optional: false, forgives_map: true, ..self.supplies.places.clone() };
        services.order(Order::Mount { places, maps: Vec::new(), spares_world: false });
    }

    pub(crate) fn take_missing_root(&mut self) -> Option<String> {
        self.supplies.missing_root.take()
    }

    pub(crate) fn cancel_loading(&mut self, now: Micros, services: &mut Services) {
        match services.supplier.busy_with() {
            Some((Order::Follow { .. }, _)) => self.go_home(now, services),
            Some(_) => self.do_without(services),
            None => return,
        }
        services.supplier.cancel();
        services.notices.tell(Tone::Info, "Stopped loading");
    }

    /// With no world running, the map that is in memory is better than none.
    fn do_without(&mut self, services: &Services) {
        if self.home.is_none() && self.interlude.is_none() {
            self.adopt_stock(services);
        }
    }

    pub(super) fn own_map(&self) -> &str {
        self.supplies.own.map()
    }

    /// Makes the map that is in memory the player's own.
    pub(super) fn adopt_stock(&mut self, services: &Services) {
        self.supplies.own = services.supplier.stock().recipe.clone();
    }

    pub(crate) fn take_outcome(&mut self, now: Micros, outcome: Outcome, services: &mut Services) {
        let Outcome { order, result, warnings, .. } = outcome;
        warnings.iter().for_each(|warning| services.notices.problem(warning));
        match (order, result) {
            (Order::Follow { map, media, .. }, Ok(_)) => {
                log::info!("Loaded the media of {map}");
                self.supplies.followed = Some((map, media));
            }
            (Order::Follow { .. }, Err(error)) if self.miss_interlude(&error, services) => {}
            (Order::Follow { .. }, Err(error)) => self.lose_media(now, &error, services),
            (order, Ok(beginning)) => self.take_delivery(now, order, beginning, services),
            (order, Err(error)) => self.report_failure(&order, error, services),
        }
    }

    fn take_delivery(
        &mut self,
        now: Micros,
        order: Order,
        mut beginning: Option<Beginning>,
        services: &mut Services,
    ) {
        let stock = services.supplier.stock().clone();
        let is_mount = matches!(order, Order::Mount { .. });
        let is_first = self.supplies.first.take_if(|_| is_mount).as_ref() == Some(&order);
        if is_first && self.home.is_some() && stock.recipe.is_same_as(&self.supplies.own) {
            // The world that did not wait is the right one after all.
            beginning = None;
        }
        if matches!(order, Order::Map(_) | Order::Save { .. }) && self.home.is_some() {
            services.supplier.keep_world();
        }
        (self.supplies.own, self.supplies.followed) = (stock.recipe.clone(), None);
        self.supplies.service.iter().for_each(|service| service.set_recipe(stock.recipe.clone()));

        if beginning.is_some() && !matches!(order, Order::Refresh(_)) {
            self.saving.begin_another_game();
        }

        let map = stock.recipe.map();
        match order {
            Order::Mount { places, .. } if is_first => {
                self.check_first_map(services);
                self.supplies.places = places;
            }
            Order::Mount { places, .. } => {
                // Doing without the root of an argument says nothing against the stored one.
                if places.root.is_some() || !self.settings.is_media_an_argument {
                    let root = places.root.clone().unwrap_or(NO_MEDIA.into());
                    services.files.save_setting(&mut *services.worker, "media", root);
                    self.settings.is_media_an_argument = false;
                }
                self.supplies.places = places;
            }
            Order::Refresh(_) if beginning.is_some() => {
                services.notices.tell(Tone::Good, format_args!("Reloaded {map}"));
            }
            Order::Save { .. } => {
                let mark = beginning.as_ref().and_then(Beginning::save_mark);
                self.saving.claim(&self.settings.saves, mark);
                services.notices.tell(Tone::Good, "Loaded the saved world");
            }
            _ => {}
        }
        if beginning.is_some() {
            self.interlude = None;
            log::info!("The map is {map}");
        }
        if self.home.is_none() {
            if beginning.is_some() && !self.is_away() {
                self.start_home(now, beginning, services);
            }
            return;
        }
        let offer = stock.offer(self.settings.media_url.as_ref());
        services.host.visit(&mut |server| match beginning.take() {
            Some(beginning) => server.begin(stock.pack.clone(), offer.clone(), beginning),
            None => server.set_offer(offer.clone()),
        });
    }

    /// Whether the map of the settings exists is known only once the media are mounted.
    fn check_first_map(&self, services: &mut Services) {
        let library = &services.supplier.stock().library;
        if let Some(Err(error)) = self.settings.map.as_ref().map(|map| library.recipe(map)) {
            let line = self.settings.map_line.map(|line| format!("{CONFIG_FILE}, line {line}"));
            let origin = line.as_deref().unwrap_or("Argument");
            services.notices.problem(format_args!("{origin}: {error}"));
        }
    }

    fn report_failure(&mut self, order: &Order, error: Error, services: &mut Services) {
        let text = match order {
            Order::Map(map) => format!("Cannot load {map}: {error}."),
            Order::Save { .. } => format!("Cannot load the saved world: {error}."),
            Order::Refresh(_) => format!("Cannot reload the media: {error}."),
            _ => format!("Cannot use the media: {error}."),
        };
        services.notices.problem(&text);
        self.do_without(services);
        let stock = services.supplier.stock();
        if stock.recipe.is_same_as(&self.supplies.own) {
            // Other maps may have been mounted all the same.
            let offer = stock.offer(self.settings.media_url.as_ref());
            services.host.visit(&mut |server| server.set_offer(offer.clone()));
        }
        let is_set = self.supplies.first.as_ref() == Some(order) && self.settings.media.is_some();
        if is_set && matches!(error, Error::NoVolume(_)) && self.trip.is_none() {
            self.supplies.missing_root = Some(text);
        }
    }

    fn lose_media(&mut self, now: Micros, error: &Error, services: &mut Services) {
        if self.replay.is_some() {
            services.notices.problem(format_args!("Cannot show the replay: {error}."));
            self.go_home(now, services);
        } else if !self.trip.as_mut().is_some_and(|trip| trip.may_fetch_again(now)) {
            self.suffer(now, Setback::Over(error.to_string()), services);
        }
    }

    /// Notes a new world. Another edition of the same map leaves the view as it is.
    pub(super) fn count_world(&mut self) {
        let Some(world) = self.world() else { return };
        let shown = (world.map().clone(), world.media().manifest);
        let is_reloaded = self
            .shown
            .as_ref()
            .is_some_and(|(map, manifest)| Path::same_name(map, &shown.0) && *manifest != shown.1);
        self.worlds += u32::from(!is_reloaded);
        self.shown = Some(shown);
    }
}
