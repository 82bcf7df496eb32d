//! Controllers have no body. Each has a step function, and acts on things through it.

mod avatar;
mod car;
mod door;
mod fauna;
mod grabber;
mod player;
mod rolling_crate;
mod seat;
mod stock;
mod switch;
mod walker;

use asset::Lamp;
use serde::{Deserialize, Serialize};

pub use avatar::Form;
pub(crate) use avatar::PLAYER_MODELS;
pub(crate) use door::Door;
pub(crate) use fauna::{Fauna, Species};
pub use player::Player;
pub(crate) use stock::{Breakage, Stock};
pub(crate) use switch::{Switch, lamps_named};

use crate::site::Site;

/// A variant is saved as its position, so new ones go last.
#[derive(Serialize, Deserialize)]
pub(crate) enum Controller {
    Stock(Stock),
    Player(Player),
    Door(Door),
    Switch(Switch),
    Fauna(Fauna),
}

impl Controller {
    /// `steps` is how many the world has taken.
    pub(crate) fn step(&mut self, steps: u64, site: &mut Site, lamps: &mut [Lamp]) {
        match self {
            Self::Stock(stock) => stock.step(steps, site),
            Self::Player(player) => player.step(site),
            Self::Door(door) => door.step(steps, site),
            Self::Fauna(fauna) => fauna.step(steps, site),
            Self::Switch(switch) => switch.step(steps, &mut site.things, lamps),
        }
    }

    pub(crate) fn player_mut(&mut self) -> Option<&mut Player> {
        match self {
            Self::Player(player) => Some(player),
            _ => None,
        }
    }

    pub(crate) fn player(&self) -> Option<&Player> {
        match self {
            Self::Player(player) => Some(player),
            _ => None,
        }
    }

    pub(crate) fn door(&self) -> Option<&Door> {
        match self {
            Self::Door(door) => Some(door),
            _ => None,
        }
    }

    pub(crate) fn stock(&mut self) -> Option<&mut Stock> {
        match self {
            Self::Stock(stock) => Some(stock),
            _ => None,
        }
    }
}
