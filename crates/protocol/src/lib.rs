//! What client and server say to each other over a [`net::Connection`]. `docs/protocol.md` is the
//! specification.
//!
//! - Reliable messages: [`ToServer`] and [`ToClient`]. They carry the [`Scene`], which is
//!   everything about a world that seldom changes.
//! - Packets up: [`ControlRuns`], each player's controls for coming steps.
//! - Packets down: [`snapshot`]s, which say where bodies are.
//! - Bulletins both ways: the frames of a [`panorama`].
//!
//! Outside any connection, a [`query`] asks a server about itself. A [`replay`] is a game in a file.
#![no_std]

extern crate alloc;

mod controls;
mod messages;
pub mod panorama;
pub mod query;
pub mod replay;
mod scene;
pub mod snapshot;
mod text;

pub use controls::{ControlRuns, Couch, Run};
pub use messages::{Farewell, Media, Message, Opening, ToClient, ToServer};
pub use scene::{Change, Scene, SceneError, ScenePlayer, SceneThing};
pub use text::{Line, Name, Text};

use core::net::{IpAddr, Ipv4Addr, SocketAddr};

use net::{Micros, SECOND};

/// Sent in the handshake. Any change to what is said needs a new one.
pub const VERSION: u16 = 1;
pub const DEFAULT_PORT: u16 = 27015;
/// Players on one connection.
pub const MAX_SEATS: usize = 4;
/// Bodies that any client can show.
pub const MAX_BODIES: usize = 4096;

/// A count of a server's steps. The state at step `n` becomes that at `n + 1` under the controls
/// tagged `n`.
pub type Step = u32;
pub const STEP_TIME: Micros = SECOND / sim::STEPS_PER_SECOND as Micros;
/// Steps between snapshots while something moves.
pub const SNAPSHOT_STEPS: Step = 3;

/// The address of the other end when client and server are one program. No network delivers from
/// it, so a server can trust it.
pub const SAME_MACHINE: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);
