//! What `crateyard-server` and the PC game both need from an operating system.
//!
//! - [`Socket`] is a server's UDP socket, and [`UdpNetwork`] a client's.
//! - [`connect`] and [`listen`] are TCP, and [`MediaServer`] serves media over it.
//! - [`ThreadHost`] runs a server beside the game.
//! - [`ThreadWorker`] does storage jobs on the [`system`], whose volumes are [`Folder`]s.
//! - [`Cooker`] cooks a source folder for those jobs.
//! - `windows` is that system's console.
//! - [`Clock`], [`system_entropy`], [`log_to_stderr`], [`read_file`] and [`replace_file`] are the
//!   small rest.

mod cooker;
mod files;
mod folder;
mod logger;
mod media_server;
mod network;
mod socket;
mod system;
mod tcp;
mod thread_host;
#[cfg(windows)]
#[expect(unsafe_code, reason = "it calls the system")]
pub mod windows;
mod worker;

use std::rc::Rc;
use std::time::Instant;

use net::Micros;

pub use cooker::Cooker;
pub use files::{read_file, replace_file};
pub use folder::Folder;
pub use logger::log_to_stderr;
pub use media_server::MediaServer;
pub use network::UdpNetwork;
pub use socket::{Socket, Waiter, address_for_friends};
pub use system::{UserFolder, folder_parser, place_of, root_of};
pub use tcp::{connect, listen};
pub use thread_host::ThreadHost;
pub use worker::ThreadWorker;

/// This machine's folders and sockets.
pub fn system() -> Rc<dyn vfs::Devices> {
    Rc::new(system::System(Instant::now()))
}

/// The time since it was started.
#[derive(Clone, Copy)]
pub struct Clock(Instant);

impl Clock {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn now(self) -> Micros {
        self.0.elapsed().as_micros() as Micros
    }

    /// Polls `server`, and tells it how long its steps took. Returns when to poll again.
    pub fn poll(self, server: &mut server::Server, socket: &mut dyn net::Datagrams) -> Micros {
        let (start, steps) = (self.now(), server.totals().steps);
        let next = server.poll(start, socket);
        let steps = server.totals().steps - steps;
        if steps > 0 {
            server.note_step_time((self.now() - start) as f32 / steps as f32);
        }
        next
    }
}

pub fn system_entropy() -> Result<[u8; 32], String> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes)
        .map_err(|error| format!("the system gives no random bytes: {error}"))?;
    Ok(bytes)
}

/// The command line. It exits after `--help` or `--version`; an error is one line.
pub fn read_flags<Flags: clap::Parser>() -> Result<Flags, String> {
    Flags::try_parse().map_err(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        let text = error.to_string();
        let cause: Vec<_> =
            text.lines().map(str::trim).take_while(|line| !line.is_empty()).collect();
        format!("{}; see --help", cause.join(" ").trim_start_matches("error: "))
    })
}
