//! Shows a server's world a little late, so that nothing has to be guessed.
//!
//! ```text
//!        shown            newest snapshot      server's step       controls sent now
//! ---------|--------------------|--------------------|--------------------|--------> steps
//!          |<------------------------------ delay ----------------------->|
//! ```
//!
//! | module | job |
//! | --- | --- |
//! | `replica` | the world as it was sent, and where each body is between two snapshots |
//! | `need`, `clock` | how much delay the link needs; which step to show and which to control |
//! | `outgoing` | controls that the server has yet to acknowledge |
//! | `client` | the connection that feeds them |
//! | `panorama` | keeps several screens at one instant |
//! | `playback` | feeds a replica from a replay instead |
//! | `discovery` | finds servers on a LAN |
#![no_std]

extern crate alloc;

mod client;
mod clock;
mod discovery;
mod need;
mod outgoing;
mod panorama;
mod playback;
mod replica;

pub use client::{Client, Ending, Event, Profile, Stats};
pub use clock::Delay;
pub use discovery::{Discovery, Found};
pub use panorama::Lead;
pub use playback::Playback;
pub use replica::{Motion, Replica};
