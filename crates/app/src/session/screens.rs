//! This machine's part in a panorama. A centre opens its own world to its sides. A side watches
//! the game that it was sent to, or else whichever on the LAN has its centre, and never gives up.

use alloc::string::ToString;

use client::{Client, Found};
use config::Address;
use net::{Micros, SECOND};
use protocol::Name;
use protocol::panorama::{Claim, Frame};

use super::{Door, Search, Services, Session};
use crate::panorama::Part;

/// Between a side's tries at joining.
const PAUSE: Micros = 3 * SECOND;
/// After this long without its centre, a side leaves a game that it found by itself.
const PATIENCE: Micros = 5 * SECOND;

#[derive(Default)]
pub(super) struct Screen {
    /// In the last frame.
    part: Part,
    has_opened_door: bool,
    /// The game that a side was sent to.
    sent_to: Option<Address>,
    /// The one that it found by itself, while it is there.
    found: Option<Address>,
    try_at: Option<Micros>,
    had_picture: bool,
    /// Since when it has been in a game, and without a picture.
    waiting_since: Option<Micros>,
}

impl Screen {
    pub(super) fn new(part: Part) -> Self {
        Self { part, ..Self::default() }
    }
}

impl Session {
    pub(crate) fn is_a_side(&self) -> bool {
        self.settings.panorama.is_a_side() && self.replay.is_none()
    }

    pub(crate) fn is_looking_for_a_centre(&self) -> bool {
        self.is_a_side() && self.trip.is_none() && self.screen.sent_to.is_none()
    }

    /// Those in the game that is shown, and those that the search has found.
    pub(crate) fn centres(&self) -> impl Iterator<Item = &Name> + Clone {
        let joined = self.client().into_iter().flat_map(|client| &client.ties().centres);
        joined.chain(self.found().flat_map(|server| &server.info.centres))
    }

    pub(crate) fn send_frame(&mut self, now: Micros, frame: &Frame, services: &mut Services) {
        if let Some(client) = &mut self.home {
            client.send_frame(now, frame, &mut *services.host);
            // A server that runs inside the frame would otherwise keep it until the next.
            services.host.run(now);
        } else if let Some(client) = self.client_mut() {
            client.send_frame(now, frame, &mut *services.network);
        }
    }

    pub(super) fn run_screen(&mut self, now: Micros, services: &mut Services) {
        let part = self.settings.panorama.part;
        let was = core::mem::replace(&mut self.screen.part, part);
        if was.side().is_some() != part.side().is_some() {
            self.change_part(now, services);
        }
        let is_hosting = part == Part::Centre && self.trip.is_none() && self.home.is_some();
        if is_hosting && !self.screen.has_opened_door && self.door == Door::Closed {
            self.door = Door::Opening;
        }
        self.screen.has_opened_door = is_hosting;
        if self.is_a_side() {
            self.stay_with_centre(now, services);
        }
        let claim = self.settings.panorama.claim().filter(|_| !self.is_a_side() || self.is_away());
        self.client_mut().into_iter().for_each(|client| client.claim(now, claim.clone()));
    }

    /// A player who becomes a side stays in the same game, and so does a side that was sent there.
    fn change_part(&mut self, now: Micros, services: &mut Services) {
        let found =
            core::mem::replace(&mut self.screen, Screen::new(self.settings.panorama.part)).found;
        self.search = Search::Off;
        match self.trip.as_ref().map(|trip| (trip.address.clone(), trip.password().into())) {
            Some(_) if found.is_some() => self.go_home(now, services),
            Some((address, password)) => {
                self.join_with(now, address, (false, Some(password)), services)
            }
            None => {}
        }
    }

    fn stay_with_centre(&mut self, now: Micros, services: &mut Services) {
        let Some(trip) = &self.trip else { return self.find_centre(now, services) };
        let screen = &mut self.screen;
        if screen.found.as_ref() != Some(&trip.address) {
            screen.found = None;
            if screen.sent_to.as_ref() != Some(&trip.address) {
                screen.sent_to = Some(trip.address.clone());
            }
        }
        screen.try_at = Some(now + PAUSE);
        let has_picture = trip.client().and_then(Client::centres_view).is_some();
        if has_picture && !screen.had_picture {
            log::info!("Showing the centre's view");
        }
        screen.had_picture = has_picture;
        if has_picture || trip.is_fetching || screen.found.is_none() {
            screen.waiting_since = None;
        } else if now - *screen.waiting_since.get_or_insert(now) > PATIENCE {
            (screen.waiting_since, screen.try_at) = (None, None);
            self.go_home(now, services);
        }
    }

    fn find_centre(&mut self, now: Micros, services: &mut Services) {
        self.screen.waiting_since = None;
        if self.screen.try_at.is_some_and(|at| now < at) {
            return;
        }
        let of = &self.settings.panorama.of;
        let has_centre = |it: &&Found| it.info.centres.iter().any(|name| Claim::takes(of, name));
        let found = self.found().find(has_centre).map(|server| server.address);
        self.screen.found = found.map(|at| Address { host: at.ip().to_string(), port: at.port() });
        if let Some(address) = self.screen.sent_to.clone().or_else(|| self.screen.found.clone()) {
            self.join(now, address, true, services);
        } else if let Search::Off | Search::Failed(_) = self.search {
            (self.search, self.screen.try_at) = (Search::Starting, Some(now + SECOND));
        }
    }
}
