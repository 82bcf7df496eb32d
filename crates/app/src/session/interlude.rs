//! The main menu's visit to another map. A console has no room for two, so the player's own world
//! is kept as a save meanwhile, and taken up again before anything else can happen to it.

use alloc::vec::Vec;

use library::{Order, Stock};
use net::Micros;
use protocol::{Line, Media};
use server::Beginning;
use vfs::{Error, Path};

use super::{Services, Session};

pub(super) struct Interlude {
    /// The player's own world.
    save: Vec<u8>,
    pub(super) has_unsaved_work: bool,
    /// `None` on the way back.
    map: Option<Line>,
}

/// Loads a map's media without making it the player's own.
fn visit(map: &str) -> Order {
    Order::Follow { map: Line::new(map), media: Media::default(), host: None }
}

impl Session {
    /// The map to visit, if now is a time for it.
    pub(crate) fn interlude_map(&self, services: &Services) -> Option<Line> {
        let (Stock { library, recipe, .. }, wanted) =
            (services.supplier.stock(), self.settings.menus.tour.as_ref()?);
        let (map, _) = library.maps().find(|(map, _)| Path::same_name(map, wanted))?;
        // A map on a card or on the web might not be there to come back to.
        let is_built_in =
            library.root().is_none() && library.maps().any(|it| it == (recipe.map(), true));
        let is_free =
            self.is_private() && self.world().is_some() && services.supplier.busy_with().is_none();
        let is_safe = is_built_in || !self.has_unsaved_work();
        (map != recipe.map() && is_free && is_safe).then(|| Line::new(map))
    }

    pub(crate) fn start_interlude(&mut self, now: Micros, services: &mut Services) {
        let Some(map) = self.interlude_map(services) else { return };
        let mut save = Vec::new();
        services.host.visit(&mut |server| save = server.save());
        save.shrink_to_fit();
        let has_unsaved_work = self.has_unsaved_work();
        self.stop_home(now, services);
        services.order(visit(&map));
        self.interlude = Some(Interlude { save, has_unsaved_work, map: Some(map) });
    }

    pub(crate) fn is_in_interlude(&self) -> bool {
        self.interlude.as_ref().is_some_and(|it| it.map.is_some())
    }

    pub(crate) fn end_interlude(&mut self, now: Micros, services: &mut Services) {
        if self.interlude.as_mut().and_then(|it| it.map.take()).is_some() {
            self.stop_home(now, services);
            Self::stop_fetching(services);
        }
    }

    /// In the place of [`Session::keep_home`]. It says whether there is an interlude to see to.
    pub(super) fn keep_interlude(&mut self, now: Micros, services: &mut Services) -> bool {
        if self.is_away() {
            // As any world of the player's own is, when they join another.
            self.interlude = None;
        }
        let Some(Interlude { save, map, .. }) = &self.interlude else { return false };
        if self.home.is_some() || services.supplier.busy_with().is_some() {
            return true;
        }
        let (stock, own) = (services.supplier.stock(), self.own_map());
        let beginning = match map {
            Some(map) => Beginning::afresh(&stock.pack, map, services.machine).ok(),
            None if stock.pack.map(own).is_none() => {
                services.order(visit(own));
                return true;
            }
            None => Beginning::saved(&stock.pack, save, services.machine)
                .inspect_err(|error| {
                    services.notices.problem(format_args!("Cannot take up your world: {error}."));
                })
                .ok(),
        };
        if self.interlude.take_if(|it| it.map.is_none()).is_some() {
            self.adopt_stock(services);
            self.start_home(now, beginning, services);
        } else if beginning.is_some() {
            self.start_home(now, beginning, services);
        } else {
            self.settings.menus.tour = None;
            self.end_interlude(now, services);
        }
        true
    }

    /// For media that have failed to load. It says whether they were an interlude's.
    pub(super) fn miss_interlude(&mut self, error: &Error, services: &mut Services) -> bool {
        let Some(interlude) = self.interlude.as_mut().filter(|_| self.trip.is_none()) else {
            return false;
        };
        if let Some(map) = interlude.map.take() {
            log::warn!("Cannot tour {map}: {error}");
            self.settings.menus.tour = None;
        } else {
            services.notices.problem(format_args!("Cannot load {}: {error}.", self.own_map()));
            self.interlude = None;
            self.adopt_stock(services);
        }
        true
    }
}
