//! The command line.

use std::path::PathBuf;

use clap::{Parser, value_parser};

/// A multiplayer physics sandbox. Without a server to join, you play alone.
#[derive(Parser)]
#[command(name = "crateyard", version)]
pub(crate) struct Flags {
    /// The server to join
    #[arg(long, value_name = "HOST:PORT")]
    connect: Option<String>,
    /// Your name in the game
    #[arg(long, value_name = "N")]
    name: Option<String>,
    /// The map to play alone [default: the first of your media, or yard]
    #[arg(long, value_name = "M")]
    map: Option<String>,
    /// More maps: a cooked folder, a source folder to cook, a .pack file or an http:// address
    #[arg(long, value_name = "DIR", value_parser = dedicated::root_of)]
    media: Option<String>,
    /// Be one screen of a view across two or three machines
    #[arg(long, value_name = "left|centre|right", conflicts_with = "replay")]
    panorama: Option<String>,
    /// The player whose view a side screen shows [default: the first centre]
    #[arg(long, value_name = "N")]
    panorama_of: Option<String>,
    /// The settings to read [default: crateyard/config.txt in your config folder]
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    /// Watch a replay that a server recorded
    #[arg(long, value_name = "FILE", conflicts_with = "connect")]
    pub(crate) replay: Option<PathBuf>,
    /// Make a video of the replay with ffmpeg, at 60 frames a second, and exit
    #[arg(long, value_name = "F.mp4", requires = "replay", conflicts_with = "screenshot")]
    #[arg(allow_hyphen_values = true)]
    pub(crate) video: Option<PathBuf>,
    /// That video's width and height
    #[arg(long, value_name = "WxH", default_value = "1280x720", requires = "video")]
    #[arg(value_parser = size)]
    pub(crate) size: [u32; 2],
    /// Play in silence, and open no sound device
    #[arg(long)]
    no_sound: bool,
    /// Any setting of config.txt, such as delay=100
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Play at 640x480 with no input, save the last frame and exit
    #[arg(long, value_name = "F.png")]
    pub(crate) screenshot: Option<PathBuf>,
    /// How many frames that takes, at 60 a second
    #[arg(long, value_name = "N", default_value_t = 120, requires = "screenshot")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub(crate) frames: u32,
}

impl Flags {
    /// What overrides the settings file, as `key=value`.
    pub(crate) fn settings(&self) -> Vec<String> {
        let named = [
            ("connect", &self.connect),
            ("name", &self.name),
            ("map", &self.map),
            ("media", &self.media),
            ("panorama", &self.panorama),
            ("panorama_of", &self.panorama_of),
        ];
        let named =
            named.into_iter().filter_map(|(key, value)| Some(format!("{key}={}", value.as_ref()?)));
        let silence = self.no_sound.then(|| "sound=off".into());
        self.set.iter().cloned().chain(named).chain(silence).collect()
    }
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.parse().ok().filter(|side| (240..=4096).contains(side));
    let size = text.split_once(['x', 'X']).and_then(|(x, y)| Some([side(x)?, side(y)?]));
    size.ok_or("a size is such as 1280x720, with sides from 240 to 4096")
}
