//! A server under load, over real loopback sockets.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use asset::Pack;
use client::Client;
use dedicated::Socket;
use net::{Datagrams, Entropy, MAX_DATAGRAM, Micros, SECOND};
use protocol::STEP_TIME;
use server::Server;
use sim::{Inputs, STEPS_PER_SECOND, World};

use super::bot::roaming;
use super::crowds::{PITS, PLAYERS_IN_A_PIT, pits};
use super::link::UDP_AND_IP_HEADERS;
use super::{Game, profile};

const FRAME: Micros = SECOND / 60;
/// One host gets six key exchanges a second, and a caller gives up after eight seconds.
const CALLERS_AT_ONCE: usize = 32;

pub struct Load {
    /// What the server's polls took during each step.
    pub step_times: Vec<Duration>,
    /// The mean for a step of the world alone, over the second that follows.
    pub world_time: Duration,
    /// The fewest bodies that were awake in any step.
    pub least_awake: usize,
    /// The mean for one player, with UDP and IP headers.
    pub down_kbit: f64,
    last_hash: u64,
}

impl Load {
    pub fn percent_of_a_core(&self) -> f64 {
        let spent: Duration = self.step_times.iter().sum();
        spent.as_micros() as f64 * 100.0 / (self.step_times.len() as f64 * STEP_TIME as f64)
    }

    pub fn percentile_ms(&self, percent: usize) -> f64 {
        let mut times = self.step_times.clone();
        times.sort_unstable();
        times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e3
    }

    /// Counts each step at the lesser of its times in two runs of one game.
    pub fn least_with(mut self, other: Self) -> Self {
        assert_eq!(self.last_hash, other.last_hash, "the games differ");
        self.step_times
            .iter_mut()
            .zip(other.step_times)
            .for_each(|(own, time)| *own = time.min(*own));
        self
    }
}

/// A socket, and the bytes that it has sent.
struct Metered(Socket, u64);

impl Datagrams for Metered {
    fn send(&mut self, to: SocketAddr, datagram: &[u8]) {
        self.1 += datagram.len() as u64 + UDP_AND_IP_HEADERS;
        self.0.send(to, datagram);
    }

    fn receive(&mut self, buffer: &mut [u8; MAX_DATAGRAM]) -> Option<(usize, SocketAddr)> {
        self.0.receive(buffer)
    }
}

struct Rig {
    now: Micros,
    server: Server,
    socket: Metered,
    /// Each with the time of its next frame.
    players: Vec<(Micros, Client, Socket)>,
}

impl Rig {
    /// Runs for one step of virtual time. As in a real server, each player's packet causes a poll.
    fn step(&mut self, clock: &impl Fn() -> Duration) -> Duration {
        let (end, mut spent) = (self.now + STEP_TIME, Duration::ZERO);
        while self.now < end {
            self.now = self.players.iter().map(|player| player.0).fold(end, Micros::min);
            for (seed, (due, client, socket)) in (0..).zip(&mut self.players) {
                if *due == self.now {
                    client.send(self.now, &[roaming(seed, self.now); _], socket);
                    client.show(self.now, socket);
                    *due += FRAME;
                }
            }
            let before = clock();
            self.server.poll(self.now, &mut self.socket);
            spent += clock() - before;
        }
        spent
    }
}

/// The heaviest: 32 players in eight pits.
pub fn in_the_pits(steps: usize, clock: impl Fn() -> Duration) -> Load {
    measure(pits(), PITS * PLAYERS_IN_A_PIT, steps, clock)
}

/// Measures `steps` steps by `clock`, from when all `count` players are in.
pub fn measure(pack: Arc<Pack>, count: usize, steps: usize, clock: impl Fn() -> Duration) -> Load {
    let bind = || Socket::bind((Ipv4Addr::LOCALHOST, 0).into()).expect("a loopback socket");
    let (socket, mut entropy) = (bind(), Entropy::new(b"load"));
    let address = socket.address().unwrap();
    let players = (0..count).map(|index| {
        let client = Client::new(address, profile(&format!("player {index}")), &mut entropy);
        let wait = (index / CALLERS_AT_ONCE) as Micros * 8 * SECOND;
        (1 + wait + FRAME * index as Micros / count as Micros, client, bind())
    });
    let players = players.collect();
    let server = Server::new(Game::settings(), pack, entropy).expect("a playable map");
    let mut rig = Rig { now: 0, server, socket: Metered(socket, 0), players };
    while rig.server.world().players().count() < count {
        assert!(rig.now < 60 * SECOND, "not every player got in");
        rig.step(&clock);
    }

    let (before, sent) = (rig.server.totals().steps, rig.socket.1);
    let (mut step_times, mut least_awake) = (Vec::new(), usize::MAX);
    for _ in 0..steps {
        step_times.push(rig.step(&clock));
        let world = rig.server.world();
        least_awake =
            least_awake.min(world.things().filter(|(slot, _)| !world.is_asleep(*slot)).count());
    }
    assert_eq!(rig.server.totals().steps - before, steps as u64);
    assert!(rig.players.iter().all(|(_, client, _)| client.world().is_some()), "a player left");
    let milliseconds = steps as f64 * STEP_TIME as f64 / 1e3;
    let down_kbit = (rig.socket.1 - sent) as f64 * 8.0 / milliseconds / count as f64;
    let (world_time, last_hash) =
        (world_time(rig.server.world(), clock), rig.server.world().hash());
    Load { step_times, world_time, least_awake, down_kbit, last_hash }
}

fn world_time(world: &World, clock: impl Fn() -> Duration) -> Duration {
    let mut world = World::load(&world.save()).expect("a world that was just saved");
    let start = clock();
    (0..STEPS_PER_SECOND).for_each(|_| world.step(&Inputs::default()));
    (clock() - start) / STEPS_PER_SECOND
}
