//! The pages for choosing a map and a game on it, and for saving and loading worlds.

use alloc::{format, string::String};

use library::Order;
use protocol::ToServer;
use sim::{Deed, Watch};
use ui::Rows;
use vfs::Error;

use super::front::{Offers, WATCH};
use super::question::Sequel;
use super::{Awaited, Caption, Choice, Context, Page};
use crate::files::Saves;
use crate::play::DuskChoice;

pub(super) const TITLE: &str = "Maps, games and saves";

pub(super) type Found = Awaited<Result<Saves, Error>>;

pub(super) fn caption(found: &Found) -> Caption {
    match found.value() {
        None => Caption::plain("Looking for saved worlds...".into()),
        Some(Ok(saves)) => Caption::plain(format!("Each map has one save, in {}", saves.place)),
        Some(Err(error)) => Caption::trouble(format!("Cannot look for saved worlds: {error}.")),
    }
}

impl Context<'_> {
    pub(super) fn worlds(&mut self, rows: &mut Rows) -> Choice {
        let mut offers = Offers::new(rows);
        offers.page("Choose a map", Page::Maps);
        offers.page("Choose a game", Page::Games);
        offers.button("Save or load", || Choice::Open(self.find_saves()));
        self.offer_storage(&mut offers);
        offers.choice
    }

    pub(super) fn maps(&mut self, rows: &mut Rows) -> Choice {
        let (stock, mut chosen) = (self.services.supplier.stock(), None);
        for (map, is_built_in) in stock.library.maps() {
            let usual = if is_built_in { "built in" } else { "" };
            if rows.item(map, if map == stock.recipe.map() { "start afresh" } else { usual }) {
                chosen = Some(Sequel::Map(map.into()));
            }
        }
        chosen.map_or(Choice::Stay, |sequel| self.leave_world(sequel))
    }

    pub(super) fn loading_caption(&self) -> Option<Caption> {
        let Some((Order::Map(map), (done, all))) = self.services.supplier.busy_with() else {
            return None;
        };
        Some(Caption::plain(format!("Loading {map}: {}%", done as u64 * 100 / all.max(1) as u64)))
    }

    pub(super) fn loading(&mut self, rows: &mut Rows) -> Choice {
        if rows.button("Stop loading") {
            return Page::Loading.back(self);
        }
        match self.services.supplier.busy_with() {
            Some((Order::Map(_), _)) => Choice::Stay,
            _ => Choice::Replace(Page::Games),
        }
    }

    pub(super) fn games_caption(&self) -> Caption {
        Caption::plain(format!("The map is {}.", self.services.supplier.stock().recipe.map()))
    }

    pub(super) fn games(&mut self, rows: &mut Rows) -> Choice {
        let stock = self.services.supplier.stock();
        let markers = stock.pack.map(stock.recipe.map()).into_iter().flat_map(|map| &map.markers);
        let Some(world) = self.session.world() else { return Choice::Stay };
        let (player, vigil) = (world.seats().first().copied(), world.scene().vigil());
        let free = match vigil.map(|vigil| vigil.watch) {
            None => ("Free build", "no clock"),
            Some(Watch::Dusk) => ("Get ready", "until night falls"),
            Some(_) => ("Play on", ""),
        };
        let mut chosen = rows.item(free.0, free.1).then_some(None);
        for choice in vigil.into_iter().flat_map(DuskChoice::all) {
            let [_, title, _] = choice.describe();
            if rows.item(title, "") {
                player.into_iter().for_each(|by| self.session.tell(&choice.message(by)));
                return if choice.closes_menu() { Choice::Close } else { Choice::Stay };
            }
        }
        let watches = self.can_watch_animals() && rows.item(WATCH, "a camera tour");
        for (place, marker) in (0..=u8::MAX).zip(markers.filter(|it| it.kind == "challenge")) {
            if rows.item(marker.text("title").unwrap_or(&marker.name), "challenge") {
                chosen = Some(Some(place));
            }
        }
        if watches {
            return Choice::Watch;
        }
        let Some(challenge) = chosen else { return Choice::Stay };
        if let Some(player) = player {
            // One that is under way is given up first.
            let giving_up = world.scene().contest().map(|_| None);
            for challenge in giving_up.into_iter().chain(challenge.map(Some)) {
                self.session.tell(&ToServer::Deed(player, Deed::Challenge(challenge)));
            }
        }
        Choice::Close
    }

    pub(super) fn saves(&mut self, rows: &mut Rows, found: &Found) -> Choice {
        let saves = match found.value() {
            Some(Ok(saves)) => saves,
            Some(Err(_)) if rows.button("Look again") => return Choice::Replace(self.find_saves()),
            Some(Err(_)) => return Choice::Stay,
            None => return Choice::Stay,
        };
        let stock = self.services.supplier.stock();
        let has_save = saves.maps.iter().any(|map| map == stock.recipe.map());
        let mut chosen = None;
        // Loading comes first, so that a hasty press replaces no save.
        for map in &saves.maps {
            if rows.item(format_args!("Load {map}"), "") {
                chosen = Some(Sequel::Load { map: map.clone(), place: saves.place.clone() });
            }
        }
        if rows.item("Save this world", if has_save { "replaces its save" } else { "" }) {
            self.session.save_world(self.services);
            return Choice::Close;
        }
        chosen.map_or(Choice::Stay, |sequel| self.leave_world(sequel))
    }

    fn find_saves(&mut self) -> Page {
        let services = &mut *self.services;
        services.supplier.make_way();
        let maps = services.supplier.stock().library.maps().map(|(map, _)| String::from(map));
        let place = self.session.settings.saves.clone();
        Page::Saves(services.files.find_saves(&mut *services.worker, place, maps.collect()).into())
    }
}
