//! Busy games on the reef and in the night.

use net::SECOND;
use protocol::ToServer;
use server::{Machine, Settings};
use sim::{Controls, Deed, Difficulty, Tactic};

use super::{Conditions, Game, Tinkerer, bot::roaming, pack_of, profile};

pub const MAPS: [&str; 2] = ["reef", "night"];

impl Game {
    pub(crate) fn let_the_hardest_night_fall(&mut self) {
        self.server.execute(&format!("difficulty {}", Difficulty::Hard.name())).unwrap();
        let first = self.bots[0].world().seats()[0];
        self.bots[0].client.tell(&ToServer::Deed(first, Deed::Night(Tactic::Begin)));
    }
}

/// Everyone a machine can host, up to eight. One in four tinkers, and the rest run about.
pub struct Outing {
    pub game: Game,
    tinkerers: Vec<Tinkerer>,
}

impl Outing {
    /// Any night has just fallen, at its hardest.
    pub fn new(map: &str, machine: Machine) -> Self {
        Self::with(Settings { map: map.into(), ..Settings::new(machine) })
    }

    pub fn with(settings: Settings) -> Self {
        let (pack, players) = (pack_of(&settings.map), settings.machine.players.min(8));
        let mut game = Game::with(1, settings, pack.into());
        for seed in 0..players as u64 {
            let bot = game.join(profile(&format!("Player {seed}")), Conditions::ping(40));
            game.bots[bot].hands = Box::new(move |now| {
                let controls = roaming(seed, now);
                [Controls { buttons: controls.buttons & Controls::JUMP, ..controls }; _]
            });
        }
        if game.server.world().vigil().is_some() {
            game.let_the_hardest_night_fall();
        }
        Self { game, tinkerers: (0..players as u64 / 4).map(Tinkerer::new).collect() }
    }

    pub fn play_a_second(&mut self) {
        for _ in 0..2 {
            let bots = self.game.bots.iter_mut().rev();
            self.tinkerers.iter_mut().zip(bots).for_each(|(tinkerer, bot)| tinkerer.act(bot));
            self.game.run_for(SECOND / 2);
        }
    }

    /// The mean and the busiest second of what the first player is sent, with UDP and IP headers.
    pub fn kbit(&mut self, seconds: u32) -> [f64; 2] {
        self.game.bots[0].port.take_traffic();
        let second = |_| {
            self.play_a_second();
            self.game.bots[0].port.take_traffic().received as f64 * 8.0 / 1000.0
        };
        let each: Vec<_> = (0..seconds).map(second).collect();
        [each.iter().sum::<f64>() / f64::from(seconds), each.into_iter().fold(0.0, f64::max)]
    }
}
