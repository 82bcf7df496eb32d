//! One bot on a lossy socket, which drops out and dials again.

use std::net::{Ipv4Addr, SocketAddr};

use client::{Client, Ending, Event};
use dedicated::Socket;
use fastrand::Rng;
use net::{Datagrams, DialError, Entropy, MAX_DATAGRAM, Micros, SECOND};
use tests::game::{Bot, Tinkerer, profile};

/// Each way.
const LOSS: f32 = 0.05;
const VISIT: std::ops::Range<Micros> = 20 * SECOND..240 * SECOND;
const DEED_EVERY: Micros = SECOND / 2;

pub(crate) struct Lossy(Socket, Rng);

impl Datagrams for Lossy {
    fn send(&mut self, to: SocketAddr, datagram: &[u8]) {
        if self.1.f32() >= LOSS {
            self.0.send(to, datagram);
        }
    }

    fn receive(&mut self, buffer: &mut [u8; MAX_DATAGRAM]) -> Option<(usize, SocketAddr)> {
        std::iter::from_fn(|| self.0.receive(buffer)).find(|_| self.1.f32() >= LOSS)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Habit {
    Standing,
    Roaming,
    Building,
}

pub(crate) struct Guest {
    /// `None` before the first frame.
    pub(crate) bot: Option<Bot<Lossy>>,
    pub(crate) welcomed_at: Option<Micros>,
    pub(crate) visits: u32,
    number: u8,
    habit: Habit,
    server: SocketAddr,
    random: Rng,
    tinkerer: Tinkerer,
    leaves_at: Micros,
    acts_at: Micros,
}

impl Guest {
    pub(crate) fn new(number: u8, habit: Habit, server: SocketAddr, mut random: Rng) -> Self {
        let tinkerer = Tinkerer::new(random.u64(..));
        Self {
            bot: None,
            welcomed_at: None,
            visits: 0,
            number,
            habit,
            server,
            random,
            tinkerer,
            leaves_at: 0,
            acts_at: 0,
        }
    }

    /// From a new port, as a game that was started again does. Half of the time, the last
    /// connection ends without a word.
    pub(crate) fn dial(&mut self, now: Micros) {
        if let Some(mut old) = self.bot.take().filter(|_| self.random.bool()) {
            let own_time = old.clock(now);
            old.client.leave(own_time, &mut old.port);
        }
        let socket = Socket::bind((Ipv4Addr::LOCALHOST, 0).into()).expect("a loopback socket");
        let entropy = &mut Entropy::new(&self.random.u128(..).to_le_bytes());
        let client = Client::new(self.server, profile(&format!("Bot {}", self.number)), entropy);
        let bot = self.bot.insert(Bot::new(client, Lossy(socket, self.random.fork()), now));
        if self.habit != Habit::Standing {
            bot.roam(self.number.into());
        }
        self.leaves_at = now + self.random.i64(VISIT);
    }

    pub(crate) fn frame(&mut self, now: Micros) {
        let Some(bot) = self.bot.as_mut().filter(|_| now < self.leaves_at) else {
            return self.dial(now);
        };
        bot.frame(now);
        for event in bot.events.drain(..) {
            match event {
                Event::Welcomed => (self.welcomed_at, self.visits) = (Some(now), self.visits + 1),
                Event::Ended(Ending::Lost | Ending::NotReached(DialError::NoAnswer)) => {
                    self.leaves_at = now;
                }
                Event::Ended(ending) => panic!("bot {} was ended: {ending}", self.number),
                Event::Chat { .. } => {}
            }
        }
        if self.habit == Habit::Building && now >= self.acts_at && bot.player().is_some() {
            self.tinkerer.act(bot);
            self.acts_at = now + DEED_EVERY;
        }
    }
}
