//! A visit to another machine's server: finding it, joining it, and getting back in after a break.

use alloc::{boxed::Box, string::String, string::ToString};
use core::task::Poll;

use client::{Client, Ending, Profile, Replica};
use config::Address;
use net::{Entropy, Micros, Network, SECOND};
use protocol::Farewell;

/// How long to keep trying after a break; servers keep a player's place about as long.
const REJOIN_FOR: Micros = 120 * SECOND;
const REJOIN_PAUSE: Micros = SECOND;
/// A download fails if the server's media are re-cooked under it, and the news follows within this.
const REFETCH_PAUSE: Micros = 2 * SECOND;

enum Leg {
    Finding { from: Micros },
    Joining(Box<Client>),
}

pub(crate) struct Trip {
    pub(crate) address: Address,
    profile: Profile,
    leg: Leg,
    /// Set by a break, until the player is back in.
    rejoin_until: Option<Micros>,
    /// Whether the server's world has been shown, on this connection.
    is_in: bool,
    /// Whether the client has a world that waits for its media.
    pub(crate) is_fetching: bool,
    /// Set by a fetch that failed, until one succeeds.
    refetch_at: Option<Micros>,
}

/// What a failure means for the trip, with the cause in words.
pub(crate) enum Setback {
    /// The game was interrupted, and the trip goes on to rejoin it.
    Break(String),
    /// A try at rejoining failed, and another follows.
    Again,
    Over(String),
}

impl Trip {
    pub(crate) fn new(address: Address, profile: Profile) -> Self {
        Self {
            address,
            profile,
            leg: Leg::Finding { from: Micros::MIN },
            rejoin_until: None,
            is_in: false,
            is_fetching: false,
            refetch_at: None,
        }
    }

    pub(crate) fn client(&self) -> Option<&Client> {
        match &self.leg {
            Leg::Joining(client) => Some(client),
            Leg::Finding { .. } => None,
        }
    }

    pub(crate) fn client_mut(&mut self) -> Option<&mut Client> {
        match &mut self.leg {
            Leg::Joining(client) => Some(client),
            Leg::Finding { .. } => None,
        }
    }

    pub(crate) fn password(&self) -> &str {
        &self.profile.password
    }

    pub(crate) fn has_arrived(&self) -> bool {
        self.is_in
    }

    /// Whether it is trying to get back in after a break.
    pub(crate) fn is_cut_off(&self) -> bool {
        self.rejoin_until.is_some() && !self.is_in
    }

    /// The world whose media should be asked for now.
    pub(crate) fn world_to_fetch(&self, now: Micros) -> Option<&Replica> {
        let is_due = self.is_fetching && self.refetch_at.is_none_or(|at| now >= at);
        self.client().filter(|_| is_due)?.world()
    }

    pub(crate) fn arrive(&mut self) {
        (self.is_in, self.is_fetching, self.refetch_at) = (true, false, None);
    }

    /// A player who is in gets a second try at new media.
    pub(crate) fn may_fetch_again(&mut self, now: Micros) -> bool {
        self.is_in && self.refetch_at.replace(now + REFETCH_PAUSE).is_none()
    }

    /// Looks the server up, until there is a client for it.
    pub(crate) fn find(
        &mut self,
        now: Micros,
        network: &mut dyn Network,
        entropy: &mut Entropy,
    ) -> Option<Setback> {
        if !matches!(self.leg, Leg::Finding { from } if now >= from) {
            return None;
        }
        match network.reach(&self.address.host, self.address.port) {
            Poll::Pending => None,
            Poll::Ready(Ok(server)) => {
                self.leg =
                    Leg::Joining(Box::new(Client::new(server, self.profile.clone(), entropy)));
                None
            }
            Poll::Ready(Err(error)) => Some(self.retry(now, error.0)),
        }
    }

    pub(crate) fn ended(&mut self, now: Micros, ending: &Ending) -> Setback {
        let was_in = core::mem::take(&mut self.is_in);
        (self.is_fetching, self.refetch_at) = (false, None);
        match ending {
            Ending::Lost | Ending::SentAway(Farewell::Stopped) if was_in => {
                self.rejoin_until = Some(now + REJOIN_FOR);
                self.leg = Leg::Finding { from: now + REJOIN_PAUSE };
                Setback::Break(ending.to_string())
            }
            Ending::Lost | Ending::NotReached(net::DialError::NoAnswer) => {
                self.retry(now, ending.to_string())
            }
            _ => Setback::Over(ending.to_string()),
        }
    }

    fn retry(&mut self, now: Micros, cause: String) -> Setback {
        self.leg = Leg::Finding { from: now + REJOIN_PAUSE };
        if self.rejoin_until.is_some_and(|until| now < until) {
            Setback::Again
        } else {
            Setback::Over(cause)
        }
    }

    pub(crate) fn leave(self, now: Micros, network: &mut dyn Network) {
        if let Leg::Joining(client) = self.leg {
            client.leave(now, network);
        }
    }
}
