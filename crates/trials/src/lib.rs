//! Scripts that play the whole game with pads, one frame at a time. They have no clock, so a console
//! program runs them on its own and a test on virtual time.
//!
//! | script | plays |
//! | --- | --- |
//! | [`Romp`] | alone or on a split screen, among props that are kept awake |
//! | [`Commute`] | in and out of a server's game, again and again |
//! | [`Doze`] | nothing, so that the main menu goes to its tour and back |
#![no_std]

extern crate alloc;

mod commute;
mod doze;
mod heap;
mod romp;

pub use commute::Commute;
pub use doze::Doze;
pub use romp::{Romp, Setting};
