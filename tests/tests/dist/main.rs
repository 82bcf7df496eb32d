//! What is shipped, as a stranger gets it: each archive unpacked elsewhere, and `cargo install`.

mod archive;
mod consoles;
mod install;
mod linux;
mod service;
mod windows;
mod wine;

use std::sync::{Mutex, MutexGuard, PoisonError};

use tests::{Namespace, run};

/// Each of these tests builds programs or runs several, so they take turns.
fn turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What a monitor reads from the server at `address`.
fn monitor(network: &Namespace, address: &str) -> String {
    run(network.command("quakestat").args(["-P", "-raw", "|", "-a2s", address]))
}
