//! Clients of IOS, the Wii's system software, which runs on a second processor.
//!
//! | layer | does |
//! | --- | --- |
//! | [`Ipc`] | the platform's part: shared memory, a mailbox and a clock |
//! | `message` | lays a call out in that memory |
//! | `device` | calls as futures, each with a time-out |
//! | `ring`, `task` | calls that follow each other between frames; work that takes a step a frame |
//! | [`SdCard`], [`Usb`], [`Hid`], [`Udp`], [`Listener`], [`TcpStream`], [`TcpListener`], [`hardware_address`], [`FrontButtons`] | what the devices understand |
//! | [`Bluetooth`], [`Sysconf`] | the way to the Remotes, and the Wii Menu's settings |
//!
//! The futures use no waker: poll them once a frame, or more often. Only [`SdCard`] and [`Usb`]
//! block, by way of [`Blocking`], and they are for the storage worker.
#![no_std]

extern crate alloc;

mod bluetooth;
mod device;
mod inherited;
mod message;
mod network;
mod power;
mod ring;
mod sd;
mod sysconf;
mod task;
mod usb;

use core::ops::DerefMut;
use core::time::Duration;

pub use bluetooth::{Bluetooth, LastCommand};
pub use inherited::close_inherited;
pub use network::{
    Link, Listener, MAX_DATAGRAM, NetworkError, TcpListener, TcpStream, Udp, hardware_address,
};
pub use power::{FrontButton, FrontButtons, obey};
pub use sd::SdCard;
pub use sysconf::Sysconf;
pub use usb::Usb;
pub use usb::hid::{Hid, HidError, HidEvent, HidKind};

/// The way to IOS. Every clone is the same way.
pub trait Ipc: Clone + 'static {
    type Memory: DerefMut<Target = [u8]>;

    /// At least `length` bytes that IOS can use, aligned and padded to 32. USB needs them in MEM2.
    fn allocate(&self, length: usize) -> Self::Memory;
    /// Where IOS sees that memory.
    fn address(&self, memory: &Self::Memory) -> u32;
    /// Gives IOS the call at the start of `message`. If `after` is the address of a message that
    /// has no reply yet, that happens when the reply comes, without waiting for the program.
    fn send(&self, message: Self::Memory, after: Option<u32>);
    /// Gives back the message at `address`, once IOS has replied to it.
    fn take_reply(&self, address: u32) -> Option<Self::Memory>;
    /// Gives back the message at `address` unsent, if it is still waiting for another's reply.
    fn withdraw(&self, address: u32) -> Option<Self::Memory>;
    /// Nobody will take this reply. The call goes ahead, and its memory is freed when it is over.
    fn abandon(&self, address: u32);
    /// The time since some fixed moment.
    fn now(&self) -> Duration;
}

/// The way to IOS for the storage worker, which may wait while the game goes on.
pub trait Blocking: Ipc {
    /// Polls `future` until it is ready.
    fn wait<T>(&self, future: impl Future<Output = T>) -> T;
    /// As [`storage::BlockDevice::pause`].
    fn pause(&self);
}

/// A call that went wrong. `doing` completes "while ...".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("error {code} while {doing}")]
    Refused { doing: &'static str, code: i32 },
    #[error("timed out while {doing}")]
    TimedOut { doing: &'static str },
}
