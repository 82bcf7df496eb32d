//! Answers to monitors and LAN discovery. An address gets a long answer only after it has echoed
//! a challenge, so a forged one gets no more than was sent in its name.

use core::net::SocketAddr;

use net::{Datagrams, Limiter, Micros, SECOND};
use protocol::Text;
use protocol::query::{Answer, Challenge, Info, Question};

use crate::Server;

/// A challenge is good in the period that made it and in the next.
const CHALLENGE_PERIOD: Micros = 30 * SECOND;
const ANSWERS: Limiter = Limiter::new(100, 100);

pub(crate) struct Queries {
    secret: [u8; 32],
    answers: Limiter,
}

impl Queries {
    pub(crate) fn new(secret: [u8; 32]) -> Self {
        Self { secret, answers: ANSWERS }
    }

    fn challenge(&self, period: i64, from: SocketAddr) -> Challenge {
        let [a, b, c, d, ..] = net::cookie(&self.secret, period, from.ip(), &[]);
        // All ones is how a client asks for a challenge.
        [a, b, c, d >> 1]
    }
}

impl Server {
    pub(crate) fn answer_query(
        &mut self,
        from: SocketAddr,
        question: Question,
        socket: &mut dyn Datagrams,
    ) {
        let period = self.now.div_euclid(CHALLENGE_PERIOD);
        let [fresh, old] = [period, period - 1].map(|period| self.queries.challenge(period, from));
        let answer = match question {
            _ if ![Some(fresh), Some(old)].contains(&question.challenge()) => {
                Answer::Challenge(fresh)
            }
            _ if !self.queries.answers.allow(self.now) => return,
            Question::Info(_) => Answer::Info(self.info()),
            Question::Players(_) => {
                let seated = self.peers.iter().flat_map(|peer| {
                    let seconds = (self.now - peer.since) as f32 / SECOND as f32;
                    let members = peer.seats.iter().filter_map(|&seat| self.roster.get(seat));
                    members.map(move |member| (member.name.clone(), seconds))
                });
                Answer::Players(seated.collect())
            }
        };
        socket.send(from, &answer.write());
    }

    fn info(&self) -> Info {
        Info {
            name: Text::new(&self.settings.name),
            map: Text::new(self.stage.world.map()),
            players: self.roster.present() as u8,
            places: self.settings.machine.players as u8,
            dedicated: self.settings.dedicated,
            password: !self.settings.password.is_empty(),
            version: Text::new(env!("CARGO_PKG_VERSION")),
            centres: self.centres().map(|(_, name)| name).collect(),
        }
    }
}
