//! The devices that a Wii reaches through IOS.

mod desk;
pub(crate) mod front;
pub(crate) mod mailbox;
mod network;
mod remotes;
mod tcp;
mod video;

use alloc::{format, string::String};
use core::pin::Pin;
use core::task::{Context, Poll, Waker};

pub(crate) use desk::Desk;
pub(crate) use network::HardwareAddress;
pub use network::{Listener, Network};
pub(crate) use remotes::{Remotes, drop_links};
pub(crate) use tcp::Tcp;
pub(crate) use video::video_settings;

use crate::hw::memory;

pub(crate) fn poll_once<T>(future: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Poll<T> {
    future.poll(&mut Context::from_waker(Waker::noop()))
}

/// IOS writes it there as it starts.
pub(crate) fn ios_version() -> String {
    const VERSION: usize = 0x8000_3140;
    let word = memory::peek(VERSION).unwrap_or_default();
    format!("IOS{} v{}", word >> u16::BITS, word as u16)
}
