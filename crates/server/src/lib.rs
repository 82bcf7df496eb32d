//! The authority over one world. The same [`Server`] runs headless, beside a player's game, and
//! inside a console's frame; its host calls [`Server::poll`] with the time and a socket.
//!
//! | module | job |
//! | --- | --- |
//! | `pacer` | how many steps are due, and how slow time is when they overrun |
//! | `stage` | the world, and what clients are told of it |
//! | `roster`, `access` | who plays; who may, and who is an admin |
//! | `peer`, `controls` | one connection, and the controls that it has sent ahead |
//! | `server` | the loop |
//! | `joining`, `messages`, `console`, `queries`, `overload`, `save`, `panorama` | its other duties |
//! | `beginning` | another map, a re-cooked one or a save takes the world's place |
//! | `recorder` | replays |
//! | `host` | runs a server beside a game |
#![no_std]

extern crate alloc;

mod access;
mod beginning;
mod console;
mod controls;
mod host;
mod joining;
mod messages;
mod overload;
mod pacer;
mod panorama;
mod peer;
mod queries;
mod recorder;
mod roster;
mod save;
mod server;
mod settings;
mod stage;

pub use access::{Access, Listed};
pub use beginning::Beginning;
pub use host::{Doors, Host, InlineHost, Mailbox};
pub use save::{MAX_SAVE_BYTES, SaveError, SaveMark};
pub use server::{Chores, Server, StartError, Totals};
pub use settings::{Machine, Offer, Settings};
