//! Which world the player is in. Their own runs whenever no other is there to show, so the game
//! can always be played: while joining, and after anything goes wrong.

mod interlude;
mod media;
mod menu_requests;
mod saving;
mod screens;

use alloc::{boxed::Box, format, vec, vec::Vec};
use core::net::{Ipv4Addr, SocketAddr};
use core::task::Poll;

use client::{Client, Delay, Discovery, Ending, Event, Found, Playback, Profile, Replica};
use config::Address;
use library::{Downloads, Order, Supplier};
use net::{Entropy, Micros, Network, SecretKey};
use protocol::{Couch, Farewell, Line, SAME_MACHINE, ToServer};
use server::{Beginning, Host, Machine, Server};
use ui::Tone;
use vfs::Worker;

use crate::capture::Capture;
use crate::chat::Chat;
use crate::files::Files;
use crate::notices::Notices;
use crate::settings::Settings;
use crate::sound::Sounds;
use crate::startup::Started;
use crate::trip::{Setback, Trip};
use interlude::Interlude;
use media::Supplies;
use saving::Saving;
use screens::Screen;

/// What outlives every world.
pub(crate) struct Services {
    pub(crate) network: Box<dyn Network>,
    pub(crate) host: Box<dyn Host>,
    pub(crate) machine: Machine,
    pub(crate) exit: Option<&'static str>,
    pub(crate) entropy: Entropy,
    pub(crate) supplier: Supplier,
    pub(crate) files: Files,
    pub(crate) notices: Notices,
    pub(crate) chat: Chat,
    pub(crate) sound: Sounds,
    pub(crate) capture: Capture,
    // Last, because dropping a worker waits for its jobs, and dropping a task cuts one short.
    pub(crate) worker: Box<dyn Worker>,
    pub(crate) media_worker: Box<dyn Worker>,
}

impl Services {
    pub(crate) fn order(&mut self, order: Order) {
        self.supplier.order(&mut *self.worker, order);
    }
}

/// Whether friends can join the player's own world.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Door {
    Closed,
    Opening,
    Open(SocketAddr),
}

/// The search for games on the LAN.
pub(crate) enum Search {
    Off,
    Starting,
    Running(Discovery),
    Failed(net::NetworkError),
}

pub(crate) struct Session {
    pub(crate) settings: Settings,
    key: SecretKey,
    home: Option<Box<Client>>,
    pub(crate) door: Door,
    trip: Option<Trip>,
    replay: Option<Box<Playback>>,
    pub(crate) search: Search,
    /// Whether that is why the last trip ended.
    pub(crate) is_password_wrong: bool,
    /// Counts the worlds shown, so that what belongs to one can be started afresh.
    pub(crate) worlds: u32,
    /// The last one's map and manifest.
    shown: Option<(Line, [u8; 32])>,
    supplies: Supplies,
    saving: Saving,
    screen: Screen,
    interlude: Option<Interlude>,
    /// Set if the player's own world could not be made, so that it is not tried in every frame.
    is_homeless: bool,
    last_frame: Option<Micros>,
}

impl Session {
    pub(crate) fn new(
        now: Micros,
        started: Started,
        replay: Option<Box<Playback>>,
        services: &mut Services,
    ) -> Self {
        let Started { settings, key, places, cache, .. } = started;
        services.supplier.tools.downloads = Downloads::new(cache, settings.cache, services.machine);
        let supplies =
            Supplies::mount(now, places, settings.map.clone(), replay.is_some(), services);
        let door = if settings.host { Door::Opening } else { Door::Closed };
        let mut session = Self {
            screen: Screen::new(settings.panorama.part),
            settings,
            key,
            home: None,
            door,
            trip: None,
            replay,
            search: Search::Off,
            is_password_wrong: false,
            worlds: 0,
            shown: None,
            supplies,
            saving: Saving::default(),
            interlude: None,
            is_homeless: false,
            last_frame: None,
        };
        if let Some(address) = session.settings.connect.clone().filter(|_| !session.is_away()) {
            session.join(now, address, session.settings.spectate.is_some(), services);
        }
        session
    }

    /// The client whose world is shown, unless that is a replay.
    pub(crate) fn client(&self) -> Option<&Client> {
        self.trip
            .as_ref()
            .filter(|trip| trip.has_arrived())
            .map_or(self.home.as_deref(), Trip::client)
    }

    pub(crate) fn world(&self) -> Option<&Replica> {
        self.replay().map(Playback::world).or_else(|| self.client()?.world())
    }

    pub(crate) fn trip(&self) -> Option<&Trip> {
        self.trip.as_ref()
    }

    pub(crate) fn replay(&self) -> Option<&Playback> {
        self.replay.as_deref()
    }

    pub(crate) fn is_at_home(&self) -> bool {
        self.home.is_some()
    }

    /// Whether the world shown is a server's or a replay's.
    pub(crate) fn is_away(&self) -> bool {
        self.replay.is_some() || self.trip.as_ref().is_some_and(Trip::has_arrived)
    }

    /// The games on the LAN, but for the player's own, which answers too.
    pub(crate) fn found(&self) -> impl Iterator<Item = &Found> + Clone {
        let all = match &self.search {
            Search::Running(discovery) => discovery.found(),
            _ => &[],
        };
        all.iter().filter(|server| self.door != Door::Open(server.address))
    }

    fn client_mut(&mut self) -> Option<&mut Client> {
        let away = self.trip.as_mut().filter(|trip| trip.has_arrived());
        away.map_or(self.home.as_deref_mut(), Trip::client_mut)
    }

    /// Sends a message to the server whose world is shown.
    pub(crate) fn tell(&mut self, message: &ToServer) {
        if let ToServer::Deed(..) = message {
            self.saving.count_change();
        }
        self.client_mut().into_iter().for_each(|client| client.tell(message));
    }

    /// What that server has said about a deed.
    pub(crate) fn poll_reply(&mut self) -> Option<(sim::PlayerId, sim::Reply)> {
        self.client_mut()?.poll_reply()
    }

    pub(crate) fn join(
        &mut self,
        now: Micros,
        address: Address,
        to_watch: bool,
        services: &mut Services,
    ) {
        self.go_home(now, services);
        log::info!("Joining {address}");
        self.search = Search::Off;
        self.trip = Some(Trip::new(address, self.visitor(to_watch)));
    }

    /// Ends any trip or replay.
    pub(crate) fn go_home(&mut self, now: Micros, services: &mut Services) {
        self.shown.take_if(|_| self.home.is_none());
        self.replay = None;
        if let Some(trip) = self.trip.take() {
            trip.leave(now, &mut *services.network);
        }
        Self::stop_fetching(services);
    }

    fn stop_fetching(services: &mut Services) {
        if let Some((Order::Follow { .. }, _)) = services.supplier.busy_with() {
            services.supplier.cancel();
        }
    }

    pub(crate) fn leave(&mut self, now: Micros, services: &mut Services) {
        if let Some(trip) = self.trip.take() {
            trip.leave(now, &mut *services.network);
        }
        self.stop_home(now, services);
    }

    /// Sends the controls, and brings the world to the moment to draw.
    pub(crate) fn frame(&mut self, now: Micros, couch: &Couch, services: &mut Services) {
        let elapsed = now - self.last_frame.replace(now).unwrap_or(now);
        services.network.tend(self.settings.addressing);
        self.run_replay(now, elapsed, services);
        self.run_trip(now, couch, services);
        if !self.keep_interlude(now, services) && !self.is_homeless {
            self.keep_home(now, services);
        }
        self.run_home(now, couch, services);
        self.run_saving(services);
        self.open_door(services);
        self.supply_home(now, services);
        self.run_search(now, services);
        self.run_screen(now, services);
    }

    fn profile(&self, to_watch: bool) -> Profile {
        let Settings { name, password, delay, .. } = self.settings.clone();
        let names = if to_watch { Vec::new() } else { vec![name] };
        Profile { key: self.key.clone(), names, password, delay }
    }

    /// For another machine's server. A side only watches, and takes no more delay than it must.
    fn visitor(&self, to_watch: bool) -> Profile {
        match self.is_a_side() {
            true => Profile { delay: Delay::Auto, ..self.profile(true) },
            false => self.profile(to_watch),
        }
    }

    /// On the stock's map, of which the worker may have made the world already.
    fn start_home(&mut self, now: Micros, made: Option<Beginning>, services: &mut Services) {
        let stock = services.supplier.stock();
        let settings = server::Settings {
            name: self.settings.menus.game_name(&self.settings.name),
            offer: stock.offer(self.settings.media_url.as_ref()),
            password: self.settings.password.clone(),
            pause_at: self.settings.pause_at,
            ..server::Settings::new(services.machine)
        };
        if made.is_none() {
            self.saving.begin_another_game();
        }
        let afresh = || Beginning::afresh(&stock.pack, stock.recipe.map(), services.machine);
        let beginning = made.map_or_else(afresh, Ok);
        self.is_homeless = beginning.is_err();
        match beginning {
            Ok(beginning) => {
                let entropy = Entropy::new(&services.entropy.draw());
                let server = Server::with_world(settings, stock.pack.clone(), beginning, entropy);
                services.host.start(now, server);
                self.enter_home(services);
            }
            Err(error) => services.notices.problem(format_args!("Cannot play alone: {error}.")),
        }
    }

    fn enter_home(&mut self, services: &mut Services) {
        let profile = self.profile(self.is_in_interlude());
        self.home = Some(Box::new(Client::new(SAME_MACHINE, profile, &mut services.entropy)));
    }

    fn stop_home(&mut self, now: Micros, services: &mut Services) {
        (self.home, self.door, self.supplies.service) = (None, Door::Closed, None);
        (self.shown, self.is_homeless) = (None, false);
        services.host.stop(now);
    }

    fn run_home(&mut self, now: Micros, couch: &Couch, services: &mut Services) {
        let Some(client) = &mut self.home else { return };
        let mut is_welcomed = false;
        client.send(now, couch, &mut *services.host);
        services.host.run(now);
        client.show(now, &mut *services.host);
        while let Some(event) = client.poll_event() {
            match event {
                Event::Welcomed => is_welcomed = true,
                Event::Chat { from, text } => services.chat.hear(from, text),
                Event::Ended(ending) => {
                    // Only a game that was halted for long loses its own server; the world is still there.
                    log::warn!("Rejoining the player's own world: {ending}");
                    return self.enter_home(services);
                }
            }
        }
        if is_welcomed {
            if !self.is_in_interlude() {
                log::info!("Playing alone");
            }
            self.count_world();
        }
    }

    fn run_trip(&mut self, now: Micros, couch: &Couch, services: &mut Services) {
        let Some(trip) = &mut self.trip else { return };
        let network = &mut *services.network;
        let mut setback = trip.find(now, network, &mut services.entropy);
        // Until the player can see that world, their hands are off it.
        let couch = if trip.is_fetching && !trip.has_arrived() { &Couch::default() } else { couch };
        if let Some(client) = trip.client_mut() {
            client.send(now, couch, network);
            client.show(now, network);
        }
        while let Some(event) = trip.client_mut().and_then(Client::poll_event) {
            match event {
                Event::Welcomed => trip.is_fetching = true,
                Event::Chat { from, text } => services.chat.hear(from, text),
                Event::Ended(ending) => {
                    self.is_password_wrong = ending == Ending::SentAway(Farewell::WrongPassword);
                    setback = Some(trip.ended(now, &ending));
                }
            }
        }
        if let Some(setback) = setback {
            self.suffer(now, setback, services);
        } else if let Some(world) = trip.world_to_fetch(now)
            && self.supplies.follow(world, Some(&trip.address), services)
        {
            // A server that only changes its map has been joined already.
            if !trip.has_arrived() {
                services.notices.tell(Tone::Good, format_args!("Joined {}", world.server()));
                self.stop_home(now, services);
            }
            self.trip.iter_mut().for_each(Trip::arrive);
            self.count_world();
        }
    }

    fn suffer(&mut self, now: Micros, setback: Setback, services: &mut Services) {
        const UNTIL_BACK: &str = "until it is back.";
        let Some(Trip { address, .. }) = &self.trip else { return };
        let alone = if self.is_a_side() { "Waiting" } else { "Playing alone" };
        match setback {
            Setback::Again => Self::stop_fetching(services),
            Setback::Break(cause) => {
                services.notices.problem(format_args!("{address}: {cause}. {alone} {UNTIL_BACK}"));
                self.shown = None;
                Self::stop_fetching(services);
            }
            Setback::Over(cause) => {
                services.notices.toasts.withdraw(UNTIL_BACK);
                services
                    .notices
                    .problem(format_args!("Cannot play on {address}: {cause}. {alone}."));
                self.go_home(now, services);
            }
        }
    }

    fn run_replay(&mut self, now: Micros, elapsed: Micros, services: &mut Services) {
        let Some(replay) = &mut self.replay else { return };
        if !self.supplies.follow(replay.world(), None, services) {
            return;
        }
        match replay.advance(elapsed, |from, text| services.chat.hear(from, text)) {
            Ok(is_new) => self.worlds += u32::from(is_new),
            Err(error) => {
                services.notices.problem(format_args!("The replay is {error}."));
                self.go_home(now, services);
            }
        }
    }

    fn open_door(&mut self, services: &mut Services) {
        if self.door != Door::Opening || self.home.is_none() {
            return;
        }
        match services.host.open(self.settings.port) {
            Poll::Pending => {}
            Poll::Ready(Ok(address)) => {
                let how =
                    if self.settings.password.is_empty() { "" } else { ", with your password" };
                services
                    .notices
                    .tell(Tone::Good, format_args!("Friends can join you at {address}{how}"));
                self.door = Door::Open(address);
            }
            Poll::Ready(Err(error)) => {
                services.notices.problem(format_args!("Cannot host: {error}."));
                self.door = Door::Closed;
            }
        }
    }

    /// A trip has the socket to itself, so there is no search during one.
    fn run_search(&mut self, now: Micros, services: &mut Services) {
        match &mut self.search {
            _ if self.trip.is_some() => {}
            Search::Starting => {
                let everyone = format!("{}", Ipv4Addr::BROADCAST);
                if let Poll::Ready(reached) =
                    services.network.reach(&everyone, protocol::DEFAULT_PORT)
                {
                    self.search = reached
                        .inspect_err(|error| log::warn!("Cannot look for games: {error}."))
                        .map_or_else(Search::Failed, |_| Search::Running(Discovery::default()));
                }
            }
            Search::Running(discovery) => {
                let known = discovery.found().len();
                discovery.poll(now, &mut *services.network);
                for server in discovery.found().iter().skip(known) {
                    log::info!("Found {} at {}", server.info.name, server.address);
                }
            }
            Search::Off | Search::Failed(_) => {}
        }
    }
}
