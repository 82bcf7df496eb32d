//! A server and its clients in one thread, on virtual time.

mod bot;
pub mod crowds;
mod link;
pub mod link_figures;
pub mod load;
mod tinkerer;
pub mod worlds;

use std::sync::{Arc, LazyLock};

use asset::Pack;
use client::{Client, Delay, Profile};
use net::{Entropy, Micros, SECOND, SecretKey};
use protocol::snapshot::{PRECISION, Quantised};
use protocol::{DEFAULT_PORT, Name};
use server::{Machine, Server, Settings};

pub use bot::Bot;
pub use link::{Conditions, Lan, Port, Traffic};
pub use tinkerer::Tinkerer;

/// The built-in media, with the yard.
pub fn pack() -> Arc<Pack> {
    static PACK: LazyLock<Arc<Pack>> = LazyLock::new(|| pack_of(asset::USUAL_MAP).into());
    PACK.clone()
}

/// The built-in media, with this map alone.
pub fn pack_of(map: &str) -> Pack {
    Pack::map_from_bundle(crate::media::BUILT_IN, map).expect("a good pack")
}

/// One player, with a key that follows from the name.
pub fn profile(name: &str) -> Profile {
    let key = SecretKey(Entropy::new(name.as_bytes()).draw());
    Profile { key, names: vec![Name::new(name)], password: String::new(), delay: Delay::Auto }
}

pub struct Game {
    pub lan: Lan,
    pub server: Server,
    pub port: Port,
    pub bots: Vec<Bot>,
    /// The server does nothing before this, as one that is halted or overworked.
    pub busy_until: Micros,
    /// How long each step keeps it busy.
    pub step_cost: Micros,
    next_poll: Micros,
    entropy: Entropy,
}

impl Game {
    /// The yard on a PC's dedicated server.
    pub fn new(seed: u64) -> Self {
        Self::with(seed, Self::settings(), pack())
    }

    pub fn settings() -> Settings {
        Settings { dedicated: true, ..Settings::new(Machine::PC) }
    }

    pub fn with(seed: u64, settings: Settings, pack: Arc<Pack>) -> Self {
        let (lan, mut entropy) = (Lan::new(seed), Entropy::new(&seed.to_le_bytes()));
        let server =
            Server::new(settings, pack, Entropy::new(&entropy.draw())).expect("a playable map");
        let port = lan.port(DEFAULT_PORT, Conditions::default());
        Self {
            lan,
            server,
            port,
            bots: Vec::new(),
            busy_until: 0,
            step_cost: 0,
            next_poll: 0,
            entropy,
        }
    }

    pub fn now(&self) -> Micros {
        self.lan.now()
    }

    /// Starts a bot on its way to the server, and returns its place in `bots`.
    pub fn dial(&mut self, profile: Profile, conditions: Conditions) -> usize {
        let client = Client::new(self.port.address, profile, &mut self.entropy);
        self.bots.push(Bot::new(client, self.lan.port(50_000, conditions), self.now()));
        self.bots.len() - 1
    }

    /// Dials, and runs until the bot sees its own player.
    pub fn join(&mut self, profile: Profile, conditions: Conditions) -> usize {
        let bot = self.dial(profile, conditions);
        self.run_until("a bot to join", |game| game.bots[bot].player().is_some());
        bot
    }

    /// Goes on to the next thing that happens, unless that is after `limit`.
    fn tick(&mut self, limit: Micros) {
        let woken = self.port.next_arrival().map_or(self.next_poll, |due| due.min(self.next_poll));
        let server_due = woken.max(self.busy_until);
        let now =
            self.bots.iter().map(|bot| bot.next_frame).fold(server_due.min(limit), Micros::min);
        let now = now.max(self.now());
        self.lan.advance_to(now);
        if server_due <= now {
            let steps = self.server.totals().steps;
            self.next_poll = self.server.poll(now, &mut self.port);
            self.busy_until = now + self.step_cost * (self.server.totals().steps - steps) as Micros;
        }
        self.bots.iter_mut().filter(|bot| bot.next_frame <= now).for_each(|bot| bot.frame(now));
    }

    pub fn run_for(&mut self, span: Micros) {
        self.watch_for(span, |_| {});
    }

    /// Calls `watch` after everything that happens.
    pub fn watch_for(&mut self, span: Micros, mut watch: impl FnMut(&mut Self)) {
        let end = self.now() + span;
        while self.now() < end {
            self.tick(end);
            watch(self);
        }
    }

    /// Fails after two virtual minutes. `what` is for that message.
    pub fn run_until(&mut self, what: &str, mut is_done: impl FnMut(&mut Self) -> bool) {
        let end = self.now() + 120 * SECOND;
        while !is_done(self) {
            assert!(self.now() < end, "gave up waiting for {what}");
            self.tick(end);
        }
    }

    /// Whether a bot shows exactly the server's things, each where the server has it.
    pub fn agrees(&self, bot: usize) -> bool {
        let (truth, Some(shown)) = (self.server.world(), self.bots[bot].client.world()) else {
            return false;
        };
        let sent =
            |slot| truth.pose(slot).map(|pose| Quantised::new(PRECISION, pose).pose(PRECISION));
        let things = truth.things().map(|(slot, thing)| (slot, thing.look, sent(slot)));
        things.eq(shown.scene().things().map(|(slot, thing)| (slot, thing.look, shown.pose(slot))))
    }
}
