//! Harnesses for tests of the whole game. Whatever goes wrong is a panic that says what and why.
//!
//! | type | is |
//! | --- | --- |
//! | [`game::Game`] | a server and its clients on virtual time, over a seeded bad network |
//! | [`room::Room`] | whole games beside it, with their cards and TCP, and [`media`] to load |
//! | [`films::Film`] | a recorded game along a camera path, and what its frames cost |
//! | [`romps`] | a scripted game among awake props, and what its frames cost |
//! | [`Process`] | a running program whose lines can be waited for, ended when dropped |
//! | [`Namespace`] | a private network, which leads nowhere, to run programs in |
//! | [`Screen`], [`Picture`] | a virtual X display, and what it shows held against a reference |
//! | [`LiveServer`], [`pc_game`] | the programs that people run |
//! | [`Nginx`], [`curl`], [`Router`] | a real web server and client; DHCP and names |
//! | [`Dolphin`] | a console program in the emulator, with its [`Pad`]s and [`SdCard`] |

pub mod cubes;
mod dolphin;
pub mod films;
pub mod game;
pub mod media;
mod namespace;
mod picture;
mod process;
mod programs;
pub mod romps;
pub mod room;
mod router;
mod screen;
pub mod streams;
mod web;

use std::path::{Path, PathBuf};

pub use dolphin::{
    Cable, Dolphin, Loader, Machine, MemoryCard, Pad, Remote, SdCard, Setup, Signal, Slot, Socket,
    Stub, Table, Television, build_dol,
};
pub use namespace::Namespace;
pub use picture::{Picture, Tolerance};
pub use process::{PATIENCE, Process, run, script, tool, turn};
pub use programs::{LiveServer, Sight, pc_game, program, see};
pub use router::Router;
pub use screen::{Screen, on_a_display};
pub use web::{Nginx, curl, download_all, noise_media};

/// The root of the checkout.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the package is inside the repository")
}

/// Where cargo builds.
pub fn target_folder() -> PathBuf {
    repository().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}
