//! Bots play on a real server over bad links, and come and go. For the first two fifths of the time
//! the server is killed again and again, and nothing that it saved may be lost. Then it is left to
//! run, and its memory may not grow.
//!
//! | module | job |
//! | --- | --- |
//! | `guest` | one bot on a lossy socket, which drops out and dials again |
//! | `ledger` | numbered crates, and which of them must be in the save |
//! | `host` | the server's process: its saves, its deaths and its memory |

mod guest;
mod host;
mod ledger;

use std::thread;
use std::time::Duration;

use clap::Parser;
use dedicated::Clock;
use fastrand::Rng;
use net::{Micros, SECOND};

use guest::{Guest, Habit};
use host::{Host, resident_kib};
use ledger::Ledger;

const FRAME: Micros = SECOND / 30;
/// Everyone is back within this long of a restart.
const PATIENCE: Micros = 120 * SECOND;
/// By how much memory in the last third of a run may pass that in the second, in per cent.
const MOST_GROWTH: f64 = 4.0;

/// Plays against crateyard-server on loopback, and fails if it loses a save or gains memory.
#[derive(Parser)]
#[command(name = "soak", version)]
struct Options {
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u16).range(3..=30))]
    minutes: u16,
    #[arg(long, default_value_t = 32, value_parser = clap::value_parser!(u8).range(1..=64))]
    bots: u8,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

struct Soak {
    clock: Clock,
    random: Rng,
    host: Host,
    /// The first keeps the ledger.
    guests: Vec<Guest>,
    ledger: Ledger,
}

impl Soak {
    fn frame(&mut self) {
        let now = self.clock.now();
        self.guests.iter_mut().for_each(|guest| guest.frame(now));
        self.ledger.keep(now, &mut self.guests[0], self.host.saves());
        let rest = now + FRAME - self.clock.now();
        thread::sleep(Duration::from_micros(rest.try_into().unwrap_or(0)));
    }

    fn play_for(&mut self, span: Micros) {
        let end = self.clock.now() + span;
        while self.clock.now() < end {
            self.frame();
        }
    }

    /// Until every guest has dialled the present server and got in.
    fn gather(&mut self) {
        let start = self.clock.now();
        while let Some(late) = self.guests.iter().position(|it| it.welcomed_at < Some(start)) {
            assert!(self.clock.now() < start + PATIENCE, "guest {late} never got in");
            self.frame();
        }
    }

    /// Half of the kills come as the server is saving.
    fn kill_and_restart(&mut self) {
        let lead = self.random.bool().then(|| Duration::from_micros(self.random.u64(..8000)));
        self.ledger.close(self.host.saves());
        self.host.kill_and_restart(lead);
        self.guests[0].dial(self.clock.now());
    }

    /// The server's and the bots' memory in each second.
    fn watch_memory_until(&mut self, end: Micros) -> Vec<[u64; 2]> {
        let mut readings = Vec::new();
        while self.clock.now() < end {
            self.play_for(SECOND);
            readings.push([self.host.id(), std::process::id()].map(resident_kib));
        }
        readings
    }
}

fn assert_flat(whose: &str, kib: &[u64]) {
    let mib = |part: &[u64]| part.iter().sum::<u64>() as f64 / part.len() as f64 / 1024.0;
    // In the first third the world and the histories for undo are still filling.
    let third = kib.len() / 3;
    let (earlier, later) = (mib(&kib[third..2 * third]), mib(&kib[2 * third..]));
    println!("{whose} memory: {earlier:.1} MiB, then {later:.1} MiB");
    assert!(later <= earlier * (1.0 + MOST_GROWTH / 100.0), "{whose} memory grows");
}

fn main() {
    let Options { minutes, bots, seed } = Options::parse();
    let (host, mut random) = (Host::start(), Rng::with_seed(seed));
    println!("the empty server's memory: {:.1} MiB", resident_kib(host.id()) as f64 / 1024.0);
    let guests = (0..bots).map(|number| {
        let habit = match number {
            0 => Habit::Standing,
            _ if number % 4 == 1 => Habit::Building,
            _ => Habit::Roaming,
        };
        Guest::new(number, habit, host.address, random.fork())
    });
    let (guests, ledger) = (guests.collect(), Ledger::default());
    let mut soak = Soak { clock: Clock::start(), random, host, guests, ledger };

    let (end, mut kills) = (Micros::from(minutes) * 60 * SECOND, 0);
    soak.gather();
    while soak.clock.now() < end * 2 / 5 {
        let life = soak.random.i64(5 * SECOND..30 * SECOND);
        soak.play_for(life);
        soak.kill_and_restart();
        soak.gather();
        kills += 1;
        println!("kill {kills}: all {} saved crates are back", soak.ledger.owed());
    }
    let readings = soak.watch_memory_until(end);
    soak.kill_and_restart();
    soak.gather();

    let visits: u32 = soak.guests.iter().map(|guest| guest.visits).sum();
    let crates = soak.ledger.owed();
    println!("{} kills, {visits} visits by {bots} bots, {crates} saved crates kept", kills + 1);
    assert!(crates >= minutes.into(), "too few crates were saved to tell");
    for (column, whose) in ["the server's", "the bots'"].into_iter().enumerate() {
        assert_flat(whose, &Vec::from_iter(readings.iter().map(|both| both[column])));
    }
}
