//! The whole game, behind one call a frame. A platform's loop is:
//!
//! ```
//! # use app::{App, input::Input};
//! # fn upload(_: &mut asset::Pack) {}
//! # fn run(mut app: App, renderer: &mut dyn draw::Renderer, poll: fn() -> Input, now: fn() -> i64) {
//! while !app.wants_to_quit() {
//!     app.run_storage(now(), |new_media| upload(new_media));
//!     let list = app.frame(now(), &poll(), renderer.aspect());
//!     renderer.draw(list);
//! }
//! app.leave(now());
//! # }
//! ```
//!
//! | module | job |
//! | --- | --- |
//! | `input`, `bindings` | what the devices say, and what the player means by it |
//! | `settings`, `video`, `identity` | `config.txt` and the player's key |
//! | `conditions` | the battery and the frame rate, and when to offer lower quality |
//! | `plugs`, `diagnosis` | notices of what is pulled out; tests of the machine |
//! | `startup`, `check`, `files` | finding and reading both; writing them, and saves |
//! | `session`, `trip` | which world is shown: the player's own, a server's, or a replay; and its media |
//! | `play`, `stage` | the people at this machine, with their cameras and tools; what they see |
//! | `panorama` | one view across several machines |
//! | `hud`, `chat`, `loading`, `menus` | what is drawn over it |
//! | `sound`, `capture` | what is heard; screenshots and videos |
#![no_std]

extern crate alloc;

mod app;
mod bindings;
mod capture;
mod chat;
mod check;
mod conditions;
mod diagnosis;
mod files;
mod hud;
mod identity;
pub mod input;
mod loading;
mod menus;
mod notices;
mod panorama;
mod play;
mod plugs;
mod session;
mod settings;
mod sound;
mod stage;
mod startup;
mod trip;
mod video;

use alloc::{boxed::Box, string::String, sync::Arc, vec::Vec};

pub use app::App;
pub use capture::Still;
pub use conditions::{Battery, Conditions};
pub use diagnosis::Finding;
pub use library::{Kitchen, Stock};
pub use server::{Host, InlineHost, Machine};

/// The name under which the game asks for its settings.
const CONFIG_FILE: &str = "config.txt";

/// What a platform lends to the game.
pub struct Platform {
    pub network: Box<dyn net::Network>,
    pub worker: Box<dyn vfs::Worker>,
    /// Another, which serves a hosted game's media.
    pub media_worker: Box<dyn vfs::Worker>,
    pub kitchen: Option<Arc<dyn Kitchen>>,
    pub host: Box<dyn Host>,
    pub machine: Machine,
    /// Whatever is hard to guess and differs between machines and starts: the system's random
    /// bytes, or a console's clocks and address.
    pub entropy: Vec<u8>,
    pub launch: Launch,
}

impl Platform {
    fn tools(&self) -> library::Tools {
        library::Tools::new(self.machine, self.kitchen.clone())
    }
}

/// How the game was started.
#[derive(Default)]
pub struct Launch {
    /// The player's name unless the settings give one.
    pub default_name: String,
    /// Settings as `key=value`, which override the file's.
    pub arguments: Vec<String>,
    /// The place and contents of a file that stands in for `config.txt`.
    pub config: Option<(String, Vec<u8>)>,
    /// Where downloads are kept, if not in the game's folder.
    pub cache: Option<String>,
    /// The video settings that suit this machine, if it has a choice.
    pub quality: Option<draw::Quality>,
    /// Unless the settings ask for it.
    pub skips_main_menu: bool,
    /// Where quitting leads, such as "the Homebrew Channel".
    pub exit: Option<&'static str>,
}
