//! One connection to a server, from the handshake to the farewell.

use alloc::{boxed::Box, collections::VecDeque, string::String, vec::Vec};
use core::net::SocketAddr;

use net::{
    Closed, Connection, Datagrams, DialError, Dialer, Entropy, MAX_DATAGRAM, MILLISECOND, Micros,
    SecretKey,
};
use protocol::panorama::{Claim, Frame, Ties, View};
use protocol::snapshot::Header;
use protocol::{Couch, Farewell, Line, Message, Name, Opening, SAME_MACHINE, ToClient, ToServer};
use sim::{PlayerId, Reply};

use crate::clock::{Clock, Latest};
use crate::outgoing::Outgoing;
use crate::panorama::{Follower, MOST_LAG};
use crate::{Delay, Replica};

/// Read in one call at most, so that a flood cannot hold up a frame.
const DATAGRAMS_PER_CALL: usize = 96;
/// Chat past this, in one frame, is dropped.
const MAX_EVENTS: usize = 128;
/// The oldest make way past this.
const MAX_REPLIES: usize = 8;
/// A side screen's lag changes all the time, and is claimed anew no more often than this.
const CLAIM_EVERY: Micros = 250 * MILLISECOND;

/// Who is joining, and how they like to play.
#[derive(Clone)]
pub struct Profile {
    pub key: SecretKey,
    /// One for each player at this machine, at most four; none to watch.
    pub names: Vec<Name>,
    pub password: String,
    pub delay: Delay,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// There is a new [`Client::world`].
    Welcomed,
    Chat {
        from: Option<Name>,
        text: Line,
    },
    Ended(Ending),
}

/// Why a client has stopped, in words fit to show to the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Ending {
    #[error(transparent)]
    NotReached(#[from] DialError),
    #[error(transparent)]
    SentAway(#[from] Farewell),
    #[error("the connection was lost")]
    Lost,
    #[error("the server sent something that this game cannot read")]
    Unreadable,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stats {
    pub ping: Micros,
    pub delay: Micros,
    pub loss: f32,
    /// How long nothing has come from the server.
    pub silence: Micros,
    /// World time as a per cent of real time; 0 while paused.
    pub speed: u8,
    /// The moment shown, on the server's clock.
    pub shown: Micros,
    /// The part of the delay that is for a panorama's sides.
    pub lag_for_sides: Micros,
    /// Whether a later moment was due, but had not come from the server.
    pub is_stalled: bool,
    pub frames: u64,
    pub stalls: u64,
}

enum Link {
    Dialing(Box<Dialer>),
    Connected(Box<Connection>),
    Ended,
}

/// What starts afresh with each world.
struct Visit {
    replica: Replica,
    clock: Clock,
    outgoing: Outgoing,
    follower: Follower,
}

impl Visit {
    fn latest(&self) -> Latest {
        Latest { step: self.replica.newest(), still: self.replica.is_still() }
    }

    fn read_snapshot(&mut self, now: Micros, packet: &[u8]) -> bool {
        let Some(Header { step, pace, .. }) = self.replica.read(packet) else { return false };
        if step == self.replica.newest() {
            self.clock.set_speed(pace.speed);
        }
        if let Some((lead, slack)) = self.outgoing.acknowledge(pace.controls_until).zip(pace.slack)
        {
            self.clock.note_slack(now, lead, slack);
        }
        true
    }
}

pub struct Client {
    server: SocketAddr,
    profile: Profile,
    link: Link,
    visit: Option<Box<Visit>>,
    pings: Vec<(PlayerId, u16)>,
    replies: VecDeque<(PlayerId, Reply)>,
    events: VecDeque<Event>,
    stats: Stats,
    /// The last that was sent, and when.
    claim: (Option<Claim>, Micros),
    ties: Ties,
}

impl Client {
    pub fn new(server: SocketAddr, profile: Profile, entropy: &mut Entropy) -> Self {
        let dialer = Dialer::new(server, protocol::VERSION, &profile.key, entropy);
        Self {
            server,
            profile,
            link: Link::Dialing(Box::new(dialer)),
            visit: None,
            pings: Vec::new(),
            replies: VecDeque::new(),
            events: VecDeque::new(),
            stats: Stats::default(),
            claim: (None, Micros::MIN),
            ties: Ties::default(),
        }
    }

    /// The world at the moment of the last [`Client::show`].
    pub fn world(&self) -> Option<&Replica> {
        self.visit.as_ref().map(|visit| &visit.replica)
    }

    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// A player's round trip in milliseconds, as the server last told it.
    pub fn ping_of(&self, player: PlayerId) -> Option<u16> {
        self.pings.iter().find(|(id, _)| *id == player).map(|(_, ping)| *ping)
    }

    pub fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// What the server has said to one of this machine's players about a deed.
    pub fn poll_reply(&mut self) -> Option<(PlayerId, Reply)> {
        self.replies.pop_front()
    }

    /// Queues a message, if there is a connection.
    pub fn tell(&mut self, message: &ToServer) {
        if let Link::Connected(connection) = &mut self.link {
            connection.send_message(&message.to_bytes());
        }
    }

    /// Says which screen of a panorama this is. Call it in every frame; it fills in a side's lag.
    pub fn claim(&mut self, now: Micros, mut claim: Option<Claim>) {
        let Some(visit) = self.visit.as_ref().filter(|_| now >= self.claim.1 + CLAIM_EVERY) else {
            return;
        };
        if let Some(Claim::Side { lag, .. }) = &mut claim {
            *lag = visit.follower.lag_to_claim(self.stats.loss);
        }
        if claim != self.claim.0 {
            self.tell(&ToServer::Screen(claim.clone()));
            if claim.is_none() {
                self.ties = Ties::default();
            }
            self.claim = (claim, now);
        }
    }

    pub fn ties(&self) -> &Ties {
        &self.ties
    }

    /// What the centre shows at the moment of the last [`Client::show`], if this is a side of one.
    pub fn centres_view(&self) -> Option<View> {
        self.visit.as_ref()?.follower.view
    }

    /// To this centre's sides.
    pub fn send_frame(&mut self, now: Micros, frame: &Frame, socket: &mut dyn Datagrams) {
        if let Link::Connected(connection) = &mut self.link {
            connection.send_bulletin(now, frame.write(&mut [0; _]), socket);
        }
    }

    /// The first half of a frame: sends this frame's controls, and whatever else is due.
    pub fn send(&mut self, now: Micros, couch: &Couch, socket: &mut dyn Datagrams) {
        self.receive(now, socket);
        match &mut self.link {
            Link::Dialing(dialer) => {
                if let Err(error) = dialer.transmit(now, socket) {
                    self.end(error.into());
                }
            }
            Link::Connected(connection) => {
                if let Some(visit) = &mut self.visit
                    && let Some(interval) =
                        visit.outgoing.sample_due(now, couch, self.server == SAME_MACHINE)
                {
                    let (until, lead) = visit.clock.controls_until(now, interval, visit.latest());
                    visit.outgoing.cover(couch, until, lead);
                    connection.send_packet(now, visit.outgoing.packet(), socket);
                }
                connection.transmit(now, socket);
            }
            Link::Ended => {}
        }
    }

    /// The second half: takes what has come, and moves the world on to the moment to draw.
    pub fn show(&mut self, now: Micros, socket: &mut dyn Datagrams) {
        self.receive(now, socket);
        let (Link::Connected(connection), Some(visit)) = (&mut self.link, &mut self.visit) else {
            return;
        };
        let ping = connection.round_trip().filter(|_| self.server != SAME_MACHINE).unwrap_or(0);
        visit.clock.wanted_for_sides = (Micros::from(self.ties.lag) * MILLISECOND).min(MOST_LAG);
        let (moment, is_stalled) = visit.clock.frame(now, visit.latest(), ping);
        self.stats = Stats {
            ping,
            delay: visit.clock.delay(),
            loss: connection.loss(),
            silence: connection.silence(now),
            speed: visit.clock.speed(),
            shown: moment,
            lag_for_sides: visit.clock.for_sides,
            is_stalled,
            frames: self.stats.frames + 1,
            stalls: self.stats.stalls + u64::from(is_stalled),
        };
        if let Some(frame) = connection.take_bulletin().and_then(Frame::read) {
            visit.follower.take(now, frame);
        }
        if let Some(moment) = visit.follower.follow(now, &self.ties, self.stats) {
            self.stats.shown = visit.latest().nearest_known(moment);
        }
        if visit.replica.show(self.stats.shown).is_err() {
            self.end(Ending::Unreadable);
        }
    }

    /// Says goodbye, so that the server need not keep the players' places.
    pub fn leave(self, now: Micros, socket: &mut dyn Datagrams) {
        if let Link::Connected(connection) = self.link {
            connection.close(now, &Farewell::Left.to_bytes(), socket);
        }
    }

    fn receive(&mut self, now: Micros, socket: &mut dyn Datagrams) {
        let mut buffer = [0; MAX_DATAGRAM];
        for _ in 0..DATAGRAMS_PER_CALL {
            let Some((length, from)) = socket.receive(&mut buffer) else { break };
            // A server with several addresses may answer from another; the keys say who it is.
            if from.port() == self.server.port() {
                self.handle(now, &buffer[..length]);
            }
        }
        if let Err(ending) = self.read_messages() {
            self.end(ending);
        }
    }

    fn handle(&mut self, now: Micros, datagram: &[u8]) {
        match &mut self.link {
            Link::Dialing(dialer) => match dialer.handle(now, datagram) {
                Some(Ok(connection)) => {
                    let password_proof = connection.proof_of(&self.profile.password);
                    self.link = Link::Connected(Box::new(connection));
                    self.tell(&ToServer::Join {
                        names: self.profile.names.clone(),
                        password_proof,
                    });
                }
                Some(Err(error)) => self.end(error.into()),
                None => {}
            },
            Link::Connected(connection) => {
                let visit = self.visit.as_mut();
                connection.handle(now, datagram, |packet| {
                    visit.is_some_and(|v| v.read_snapshot(now, packet))
                });
            }
            Link::Ended => {}
        }
    }

    fn read_messages(&mut self) -> Result<(), Ending> {
        while let Link::Connected(connection) = &mut self.link {
            let Some(bytes) = connection.poll_message(ToClient::LIMIT) else {
                return match connection.closed() {
                    None => Ok(()),
                    Some(Closed::TimedOut | Closed::Backlogged) => Err(Ending::Lost),
                    Some(Closed::MessageTooLong) => Err(Ending::Unreadable),
                    Some(Closed::ByPeer(farewell)) => {
                        Err(Farewell::from_bytes(farewell).map_or(Ending::Unreadable, Ending::from))
                    }
                };
            };
            if !ToClient::is_newer(&bytes) {
                ToClient::from_bytes(&bytes)
                    .and_then(|it| self.take(it))
                    .ok_or(Ending::Unreadable)?;
            }
        }
        Ok(())
    }

    fn take(&mut self, message: ToClient) -> Option<()> {
        match message {
            ToClient::Welcome(packed) => {
                // Two worlds at once might not fit a console.
                self.visit = None;
                let replica = Replica::open(Opening::unpack(&packed)?).ok()?;
                let step = replica.step();
                let delay = (self.server != SAME_MACHINE).then_some(self.profile.delay);
                let (clock, outgoing) =
                    (Clock::new(delay, step), Outgoing::new(replica.seats().len()));
                self.visit = Some(Box::new(Visit {
                    replica,
                    clock,
                    outgoing,
                    follower: Follower::default(),
                }));
                self.tell(&ToServer::Ready { step });
                self.events.retain(|event| *event != Event::Welcomed);
                self.events.push_back(Event::Welcomed);
            }
            ToClient::Changes { step, changes } => {
                self.visit.as_mut()?.replica.expect(step, changes).ok()?
            }
            ToClient::Ties(ties) if self.claim.0.is_some() => self.ties = ties,
            ToClient::Ties(_) => {}
            ToClient::Pings(pings) => self.pings = pings,
            ToClient::Reply(player, reply) => {
                self.replies.drain(..self.replies.len().saturating_sub(MAX_REPLIES - 1));
                self.replies.push_back((player, reply));
            }
            ToClient::Seats(seats) => {
                let visit = self.visit.as_mut()?;
                visit.outgoing.set_seats(seats.len());
                visit.replica.set_seats(seats);
            }
            ToClient::Chat { from, text } => {
                if self.events.len() < MAX_EVENTS {
                    self.events.push_back(Event::Chat { from, text });
                }
            }
        }
        Some(())
    }

    fn end(&mut self, ending: Ending) {
        self.link = Link::Ended;
        self.events.push_back(Event::Ended(ending));
    }
}
