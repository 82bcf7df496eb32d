//! One tree of paths, whatever is beneath it.
//!
//! | module | job |
//! | --- | --- |
//! | `path` | names that mean the same on every volume, and cannot leave one |
//! | `volume` | what holds files. Its calls block |
//! | `memory`, `subfolder`, `layers` | volumes made of nothing, of part of another, and of several |
//! | `rom` | bytes that are built into the program |
//! | `manifest`, `bundle` | cooked media: files named by their hash, in a folder or in one file |
//! | `devices`, `stream` | what a platform lends to its storage worker |
//! | `task` | how the game has that worker do something, without waiting for it |
//! | `conformance` | with the feature of that name, the one test suite for every volume |
#![no_std]

extern crate alloc;

mod bundle;
#[cfg(feature = "conformance")]
pub mod conformance;
mod devices;
mod error;
mod layers;
mod manifest;
mod memory;
mod path;
mod rom;
mod stream;
mod subfolder;
mod task;
mod volume;

pub use bundle::{Bundle, bundle};
pub use devices::{Device, Devices};
pub use error::Error;
pub use layers::Layers;
pub use manifest::{Hash, Item, MANIFEST_FILE, Manifest};
pub use memory::Memory;
pub use path::Path;
pub use rom::Rom;
pub use stream::{Stream, StreamListener};
pub use subfolder::Subfolder;
pub use task::{Job, Progress, Task, Worker};
pub use volume::{Entry, Kind, Volume, copy_range, entries_in, read_file};
