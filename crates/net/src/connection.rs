//! An established connection. Each of its datagrams is a sealed packet:
//!
//! ```text
//! kind u8 | packet number, low 16 bits | ChaCha20-Poly1305 of:
//!     newest packet received, low 16 bits | the 32 before it, a bit each | ms held u8 | payload
//! ```
//!
//! The full packet number is the nonce and the first three bytes are the associated data.

use alloc::{borrow::ToOwned, boxed::Box, collections::VecDeque, vec::Vec};
use core::net::SocketAddr;

use snow::{HandshakeState, StatelessTransportState};
use subtle::ConstantTimeEq;

use crate::reliable::{Inbox, Outbox};
use crate::window::{Received, Sent, expand};
use crate::{Datagrams, Limiter, MAX_DATAGRAM, MILLISECOND, Micros, SECOND, keys, noise};

pub type PacketNumber = u64;

const CLEAR_HEADER: usize = 3;
const SEALED_HEADER: usize = 7;
/// What a packet adds to its payload.
pub const PACKET_OVERHEAD: usize = CLEAR_HEADER + SEALED_HEADER + noise::TAG;
pub const MAX_PAYLOAD: usize = MAX_DATAGRAM - PACKET_OVERHEAD;

const UNRELIABLE: u8 = 0x10;
const FRAGMENT: u8 = 0x11;
const KEEP_ALIVE: u8 = 0x12;
const CLOSE: u8 = 0x13;
const BULLETIN: u8 = 0x14;

const TIME_OUT: Micros = 15 * SECOND;
const KEEP_ALIVE_AFTER: Micros = 250 * MILLISECOND;
/// How long an acknowledgement of a fragment waits for another packet to ride in.
const ACKNOWLEDGE_AFTER: Micros = 15 * MILLISECOND;
/// About 1 Mbit/s, in bursts that a Wii's socket buffer holds.
const FRAGMENT_PACE: Limiter = Limiter::new(100, 4);
/// A peer this many fragments behind is not keeping up, and holding more would cost memory.
const MAX_BACKLOG: usize = 512;
const MAX_UNCOLLECTED_ACKS: usize = 256;
/// Nobody acknowledges a farewell, so it is said several times.
const CLOSE_COPIES: usize = 3;

/// Why a connection ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Closed {
    /// With the payload that the peer gave to [`Connection::close`].
    ByPeer(Vec<u8>),
    TimedOut,
    MessageTooLong,
    Backlogged,
}

pub struct Connection {
    peer: SocketAddr,
    cipher: StatelessTransportState,
    handshake_hash: [u8; 32],
    sent: Box<Sent>,
    received: Received,
    newest_received_at: Micros,
    acknowledged: VecDeque<PacketNumber>,
    outbox: Outbox,
    inbox: Box<Inbox>,
    /// Whether a fragment has come since the inbox last had no message. A server asks every peer
    /// after each datagram, and this spares it a look into each box.
    has_mail: bool,
    fragment_pace: Limiter,
    speak_by: Micros,
    /// The newest, with its packet's number and whether it has yet to be taken.
    bulletin: (Vec<u8>, PacketNumber, bool),
    closed: Option<Closed>,
}

impl Connection {
    pub(crate) fn new(now: Micros, peer: SocketAddr, handshake: HandshakeState) -> Option<Self> {
        Some(Self {
            peer,
            handshake_hash: handshake.get_handshake_hash().try_into().ok()?,
            cipher: handshake.into_stateless_transport_mode().ok()?,
            sent: Box::new(Sent::new()),
            received: Received::default(),
            newest_received_at: now,
            acknowledged: VecDeque::new(),
            outbox: Outbox::default(),
            inbox: Box::new(Inbox::new()),
            has_mail: false,
            fragment_pace: FRAGMENT_PACE,
            speak_by: now,
            bulletin: Default::default(),
            closed: None,
        })
    }

    pub fn peer(&self) -> SocketAddr {
        self.peer
    }

    /// Smoothed, and without the time that the peer waited before it answered.
    pub fn round_trip(&self) -> Option<Micros> {
        self.sent.round_trip
    }

    /// The share of recent outgoing packets that did not arrive.
    pub fn loss(&self) -> f32 {
        self.sent.loss
    }

    /// How long the peer has been silent.
    pub fn silence(&self, now: Micros) -> Micros {
        now - self.newest_received_at
    }

    pub fn closed(&self) -> Option<&Closed> {
        self.closed.as_ref()
    }

    /// Shows that this end knows `password`. It is of no use on any other connection.
    pub fn proof_of(&self, password: &str) -> [u8; 32] {
        keys::hash(&[b"password", &self.handshake_hash, password.as_bytes()])
    }

    pub fn is_proof_of(&self, password: &str, proof: &[u8; 32]) -> bool {
        self.proof_of(password).ct_eq(proof).into()
    }

    /// Sends at most [`MAX_PAYLOAD`] bytes that may be lost. If they arrive,
    /// [`Connection::poll_acknowledged`] is likely to give this number.
    pub fn send_packet(
        &mut self,
        now: Micros,
        payload: &[u8],
        socket: &mut dyn Datagrams,
    ) -> PacketNumber {
        self.seal(now, UNRELIABLE, payload, socket)
    }

    pub fn poll_acknowledged(&mut self) -> Option<PacketNumber> {
        self.acknowledged.pop_front()
    }

    /// Sends at most [`MAX_PAYLOAD`] bytes that may be lost, and that the next bulletin outdates.
    pub fn send_bulletin(&mut self, now: Micros, payload: &[u8], socket: &mut dyn Datagrams) {
        self.seal(now, BULLETIN, payload, socket);
    }

    /// The newest, once.
    pub fn take_bulletin(&mut self) -> Option<&[u8]> {
        let (payload, _, is_new) = &mut self.bulletin;
        core::mem::take(is_new).then_some(payload)
    }

    /// Queues a message, which [`Connection::transmit`] sends.
    pub fn send_message(&mut self, message: &[u8]) {
        if self.outbox.len() < MAX_BACKLOG {
            self.outbox.push(message);
        } else {
            self.closed.get_or_insert(Closed::Backlogged);
        }
    }

    /// The next message. One of more than `limit` bytes ends the connection.
    pub fn poll_message(&mut self, limit: usize) -> Option<Vec<u8>> {
        if !self.has_mail {
            return None;
        }
        let message = self.inbox.pop(limit).unwrap_or_else(|_| {
            self.closed = Some(Closed::MessageTooLong);
            None
        });
        self.has_mail = message.is_some();
        message
    }

    /// Sends the fragments and acknowledgements that are due, and notices a silent peer.
    pub fn transmit(&mut self, now: Micros, socket: &mut dyn Datagrams) {
        if self.silence(now) > TIME_OUT {
            self.closed.get_or_insert(Closed::TimedOut);
        }
        if self.outbox.len() > 0 {
            self.send_fragments(now, socket);
        }
        if now >= self.speak_by {
            self.seal(now, KEEP_ALIVE, &[], socket);
        }
    }

    fn send_fragments(&mut self, now: Micros, socket: &mut dyn Datagrams) {
        let patience = self.round_trip().unwrap_or(100 * MILLISECOND) * 5 / 4 + 50 * MILLISECOND;
        let mut outbox = core::mem::take(&mut self.outbox);
        while self.fragment_pace.available(now) > 0
            && let Some(fragment) = outbox.next(now, patience, self.sent.newest() + 1)
        {
            self.fragment_pace.spend(1);
            self.seal(now, FRAGMENT, fragment, socket);
        }
        self.outbox = outbox;
    }

    /// Says goodbye, with at most [`MAX_PAYLOAD`] bytes of explanation.
    pub fn close(mut self, now: Micros, farewell: &[u8], socket: &mut dyn Datagrams) {
        for _ in 0..CLOSE_COPIES {
            self.seal(now, CLOSE, farewell, socket);
        }
    }

    /// Takes a datagram from the peer's address, and says whether it was a new packet of this
    /// connection. The payload of one sent by [`Connection::send_packet`] goes to `accept`; unless
    /// that returns true the packet is not acknowledged.
    pub fn handle(
        &mut self,
        now: Micros,
        datagram: &[u8],
        accept: impl FnOnce(&[u8]) -> bool,
    ) -> bool {
        let mut buffer = [0; MAX_DATAGRAM];
        let Some((number, plain)) = self.open(datagram, &mut buffer) else { return false };
        let Some((&[low, high, earlier @ .., held], payload)) =
            plain.split_first_chunk::<SEALED_HEADER>()
        else {
            return false;
        };
        let theirs = Received {
            newest: expand(u16::from_le_bytes([low, high]), self.sent.newest()),
            earlier: u32::from_le_bytes(earlier),
        };
        self.sent.acknowledge(now, theirs, Micros::from(held) * MILLISECOND, |packet| {
            self.outbox.acknowledge(packet);
            if self.acknowledged.len() < MAX_UNCOLLECTED_ACKS {
                self.acknowledged.push_back(packet);
            }
        });
        let accepted = match datagram[0] {
            UNRELIABLE => accept(payload),
            FRAGMENT => {
                self.speak_by = self.speak_by.min(now + ACKNOWLEDGE_AFTER);
                self.has_mail = true;
                self.inbox.insert(payload)
            }
            CLOSE => {
                self.closed.get_or_insert_with(|| Closed::ByPeer(payload.to_vec()));
                true
            }
            BULLETIN if number > self.bulletin.1 => {
                payload.clone_into(&mut self.bulletin.0);
                (self.bulletin.1, self.bulletin.2) = (number, true);
                true
            }
            _ => true,
        };
        if accepted {
            if number > self.received.newest {
                self.newest_received_at = now;
            }
            self.received.insert(number);
        }
        true
    }

    pub(crate) fn is_genuine(&self, datagram: &[u8]) -> bool {
        self.open(datagram, &mut [0; MAX_DATAGRAM]).is_some()
    }

    fn open<'a>(&self, datagram: &[u8], buffer: &'a mut [u8]) -> Option<(PacketNumber, &'a [u8])> {
        let (header @ &[kind, low, high], sealed) = datagram.split_first_chunk::<CLEAR_HEADER>()?;
        let number = expand(u16::from_le_bytes([low, high]), self.received.newest);
        let plausible =
            (UNRELIABLE..=BULLETIN).contains(&kind) && datagram.len() >= PACKET_OVERHEAD;
        if !plausible || !self.received.is_new(number) {
            return None;
        }
        let length =
            self.cipher.read_message_with_additional_data(number, header, sealed, buffer).ok()?;
        Some((number, &buffer[..length]))
    }

    fn seal(
        &mut self,
        now: Micros,
        kind: u8,
        payload: &[u8],
        socket: &mut dyn Datagrams,
    ) -> PacketNumber {
        let number = self.sent.add(now);
        let mut plain = [0; SEALED_HEADER + MAX_PAYLOAD];
        plain[..2].copy_from_slice(&(self.received.newest as u16).to_le_bytes());
        plain[2..6].copy_from_slice(&self.received.earlier.to_le_bytes());
        plain[6] = (self.silence(now) / MILLISECOND).clamp(0, 255) as u8;
        let plain = &mut plain[..SEALED_HEADER + payload.len()];
        plain[SEALED_HEADER..].copy_from_slice(payload);

        let mut datagram = [0; MAX_DATAGRAM];
        let (header, sealed) = datagram.split_at_mut(CLEAR_HEADER);
        header.copy_from_slice(&[kind, number as u8, (number >> 8) as u8]);
        let length = self
            .cipher
            .write_message_with_additional_data(number, header, plain, sealed)
            .expect("a payload within the limit fits a datagram");
        socket.send(self.peer, &datagram[..CLEAR_HEADER + length]);
        self.speak_by = now + KEEP_ALIVE_AFTER;
        number
    }
}
