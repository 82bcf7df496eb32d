//! A secure connection over datagrams. It knows nothing of the game, and owns no socket or clock.
//!
//! - `datagrams` is what a platform provides, and `addressing` what a player may tell it.
//! - `packet` is the layout of every datagram.
//! - A [`Dialer`] and a [`Gate`] shake hands, and each ends up with a [`Connection`].
//! - A connection carries packets, which may be lost but are acknowledged; bulletins, of which
//!   only the newest counts; and messages, which arrive once and in order.
#![no_std]

extern crate alloc;

mod addressing;
mod connection;
mod datagrams;
mod dialer;
mod gate;
mod keys;
mod limiter;
mod noise;
mod packet;
mod reliable;
mod window;

pub use addressing::{Addressing, FixedAddress, read_machine};
pub use connection::{Closed, Connection, MAX_PAYLOAD, PACKET_OVERHEAD, PacketNumber};
pub use datagrams::{Datagrams, Listener, MAX_DATAGRAM, Network, NetworkError};
pub use dialer::{DialError, Dialer};
pub use gate::Gate;
pub use keys::{Entropy, PublicKey, SecretKey, cookie};
pub use limiter::Limiter;

/// Microseconds: a span, or a time on a clock that never goes back and starts anywhere.
pub type Micros = i64;
pub const MILLISECOND: Micros = 1_000;
pub const SECOND: Micros = 1_000_000;
