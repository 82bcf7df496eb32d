//! The main menu, which the game starts in, and the pause menu.

use core::fmt;

use ui::Rows;

use super::question::Sequel;
use super::{Choice, Context, Page, storage, worlds};
use crate::panorama::Part;
use crate::play::has_animals;

pub(super) const WATCH: &str = "Watch the animals";

/// Rows of which the player chooses at most one in a frame.
pub(super) struct Offers<'a, 'rows, 'frame> {
    pub(super) rows: &'a mut Rows<'rows, 'frame>,
    pub(super) choice: Choice,
}

impl<'a, 'rows, 'frame> Offers<'a, 'rows, 'frame> {
    pub(super) fn new(rows: &'a mut Rows<'rows, 'frame>) -> Self {
        Self { rows, choice: Choice::Stay }
    }

    pub(super) fn button(&mut self, label: impl fmt::Display, then: impl FnOnce() -> Choice) {
        if self.rows.button(label) {
            self.choice = then();
        }
    }

    pub(super) fn page(&mut self, label: impl fmt::Display, page: Page) {
        self.button(label, || Choice::Open(page));
    }
}

impl Context<'_> {
    pub(super) fn main(&mut self, rows: &mut Rows) -> Choice {
        let mut offers = Offers::new(rows);
        offers.button("Play", || Choice::Close);
        if !self.is_elsewhere() {
            offers.page(worlds::TITLE, Page::Worlds);
        }
        offers.button("Join a game", || self.leave_world(Sequel::Join));
        offers.page("Host a game", Page::Host);
        if !self.is_elsewhere() {
            self.offer_storage(&mut offers);
        }
        offers.page("Settings", Page::Settings);
        offers.page("Help", Page::Help { tab: 0 });
        self.offer_problems(&mut offers);
        offers.button("Quit", || self.leave_world(Sequel::Quit));
        offers.choice
    }

    pub(super) fn pause(&mut self, rows: &mut Rows) -> Choice {
        let mut offers = Offers::new(rows);
        let is_elsewhere = self.is_elsewhere();
        let has_server = self.session.client().is_some();
        offers.button("Resume", || Choice::Close);
        if self.can_watch_animals() {
            offers.button(WATCH, || Choice::Watch);
        }
        if self.session.settings.panorama.part != Part::Off {
            offers.page("Panorama", Page::Panorama);
        }
        if has_server {
            offers.page("Chat", Page::Phrases);
        }
        offers.page("Help", Page::Help { tab: 0 });
        offers.button("Take a picture", || {
            self.services.capture.screenshot();
            Choice::Stay
        });
        if !is_elsewhere {
            offers.page(worlds::TITLE, Page::Worlds);
        }
        if has_server {
            let label = if is_elsewhere { "Manage the game (admins)" } else { "Manage the game" };
            offers.page(label, Page::Manage);
        }
        offers.page("Settings", Page::Settings);
        self.offer_problems(&mut offers);
        offers.button(if is_elsewhere { "Leave for the main menu" } else { "Main menu" }, || {
            // A side would only go back to its centre.
            self.set("panorama", self.session.is_a_side().then_some(Part::Off.name()));
            if is_elsewhere {
                self.session.go_home(self.now, self.services);
            }
            Choice::MainMenu
        });
        let exit = self.services.exit;
        let whither = fmt::from_fn(|f| exit.map_or(Ok(()), |exit| write!(f, " to {exit}")));
        offers.button(format_args!("Quit{whither}"), || self.leave_world(Sequel::Quit));
        offers.choice
    }

    pub(super) fn can_watch_animals(&self) -> bool {
        !self.session.is_a_side() && self.session.world().is_some_and(has_animals)
    }

    /// Then the media are a server's or a replay's to choose.
    fn is_elsewhere(&self) -> bool {
        self.session.is_away() || self.session.trip().is_some()
    }

    pub(super) fn offer_storage(&mut self, offers: &mut Offers) {
        offers.button("Storage", || {
            Choice::Open(Page::Storage(storage::Page::devices(None, self.services)))
        });
    }

    fn offer_problems(&self, offers: &mut Offers) {
        let count = self.services.notices.problems().len();
        if count > 0 {
            offers.page(format_args!("Problems ({count})"), Page::Problems { first: 0 });
        }
    }
}
