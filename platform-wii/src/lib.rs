//! Crateyard for Wii (feature `wii`) and GameCube (feature `cube`). On other machines it is empty.
//!
//! | layer | holds |
//! | --- | --- |
//! | [`hw`] | the processor, typed registers, interrupts, DMA buffers, the clock |
//! | `runtime` | start-up, exceptions, heap, log, loader arguments, the crash screen, leaving |
//! | drivers | [`video`], [`Pads`], the [`Speaker`], and the Wii's [`Network`] over IOS, [`graphics`] |
//! | [`Storage`] | jobs on a `fiber`, with the cards and drives in `devices` |
//! | [`Console`] | the one owner of the drivers, which [`entry!`] hands to a program |
//! | [`Game`], [`play`] | the game's frame, and its loop |
#![no_std]
#![cfg(target_arch = "powerpc")]
#![feature(asm_experimental_arch)]

#[cfg(any(all(feature = "wii", feature = "cube"), not(any(feature = "wii", feature = "cube"))))]
compile_error!("choose one of the features `wii` and `cube`");

extern crate alloc;

mod capture;
mod console;
#[cfg(feature = "cube")]
mod cube;
mod devices;
mod fiber;
mod game;
pub mod graphics;
pub mod hw;
mod pads;
mod runtime;
mod speaker;
pub mod video;
#[cfg(feature = "wii")]
mod wii;
mod worker;

pub use console::{Console, Gpu};
#[cfg(feature = "cube")]
use cube::{HardwareAddress, Tcp, video_settings};
#[cfg(feature = "cube")]
pub use cube::{Listener, Network};
pub use game::{Game, play};
pub use pads::Pads;
pub use runtime::heap::{HeapUse, heap_use};
pub use speaker::Speaker;
#[cfg(feature = "wii")]
use wii::{HardwareAddress, Tcp, video_settings};
#[cfg(feature = "wii")]
pub use wii::{Listener, Network};
pub use worker::Storage;

/// The console that this build is for.
pub const MACHINE: &str = if cfg!(feature = "wii") { "Wii" } else { "GameCube" };
