//! What `config.txt` and a program's arguments can set.

use alloc::{format, string::String};

use asset::limits::EXTENT;
use client::Delay;
use config::{Address, number, quote, switch};
use net::{Addressing, FixedAddress};
use protocol::{DEFAULT_PORT, Line, Name, Step};
use render::Camera;

use crate::bindings::Bindings;
use crate::menus::Preferences;
use crate::panorama::Panorama;
use crate::play::Watching;
use crate::sound::Volumes;
use crate::video::Video;

const LONGEST_DELAY: u16 = 1000;
/// In MiB.
const LARGEST_CACHE: usize = 4000;
/// As the value of `media`.
pub(crate) const NO_MEDIA: &str = "none";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub(crate) name: Name,
    pub(crate) connect: Option<Address>,
    /// For the server joined, and for one hosted.
    pub(crate) password: String,
    pub(crate) delay: Delay,
    pub(crate) spectate: Option<Watching>,
    pub(crate) panorama: Panorama,
    pub(crate) map: Option<String>,
    /// The line of the file that names it.
    pub(crate) map_line: Option<usize>,
    /// The root.
    pub(crate) media: Option<String>,
    /// Whether not even the usual root is wanted.
    pub(crate) has_no_root: bool,
    pub(crate) is_media_an_argument: bool,
    pub(crate) media_url: Option<Line>,
    pub(crate) saves: Option<String>,
    /// In bytes. `None` leaves it to the machine.
    pub(crate) cache: Option<usize>,
    pub(crate) host: bool,
    pub(crate) port: u16,
    pub(crate) addressing: Addressing,
    pub(crate) pause_at: Option<Step>,
    pub(crate) log_positions: bool,
    /// Pins the view, for a picture.
    pub(crate) camera: Option<Camera>,
    pub(crate) video: Video,
    pub(crate) has_tutorial: bool,
    pub(crate) has_sound: bool,
    pub(crate) volumes: Volumes,
    pub(crate) bindings: Bindings,
    pub(crate) menus: Preferences,
}

impl Settings {
    pub(crate) fn new(name: &str) -> Self {
        Self {
            name: Name::new(name),
            connect: None,
            password: String::new(),
            delay: Delay::Auto,
            spectate: None,
            panorama: Panorama::default(),
            map: None,
            map_line: None,
            media: None,
            has_no_root: false,
            is_media_an_argument: false,
            media_url: None,
            saves: None,
            cache: None,
            host: false,
            port: DEFAULT_PORT,
            addressing: Addressing::default(),
            pause_at: None,
            log_positions: false,
            camera: None,
            video: Video::new(None),
            has_tutorial: true,
            has_sound: true,
            volumes: Volumes::default(),
            bindings: Bindings::default(),
            menus: Preferences::default(),
        }
    }

    /// Whether they are for a picture, which no tutorial or tour should get into.
    pub(crate) fn is_posed(&self) -> bool {
        self.pause_at.is_some() || self.camera.is_some()
    }

    /// Changes nothing on an error. An empty value means none, or leaves the default. A place
    /// may be relative to `folder`.
    pub(crate) fn set(
        &mut self,
        folder: Option<&str>,
        key: &str,
        value: &str,
    ) -> Result<(), String> {
        let is = |word: &str| value.eq_ignore_ascii_case(word);
        let place = || (!value.is_empty()).then(|| library::place::resolve(folder, value));
        match key {
            "connect" if value.is_empty() => self.connect = None,
            "connect" => self.connect = Some(Address::read(value, DEFAULT_PORT)?),
            "password" => self.password = value.into(),
            "name" | "delay" | "spectate" | "map" | "cache" | "host" | "port"
                if value.is_empty() => {}
            "name" => self.name = Name::new(value),
            "delay" if is("auto") => self.delay = Delay::Auto,
            "delay" => {
                let digits = value.trim_end_matches(['m', 's', 'M', 'S', ' ']);
                let has_unit = value[digits.len()..].trim().eq_ignore_ascii_case("ms");
                let milliseconds = number(
                    key,
                    if has_unit { digits } else { value },
                    0..=LONGEST_DELAY,
                )
                .map_err(|_| {
                    format!("delay is auto or 0 to {LONGEST_DELAY} ms, not {}", quote(value))
                })?;
                self.delay = Delay::Milliseconds(milliseconds);
            }
            "spectate" if is("fixed") => self.spectate = Some(Watching::Fixed),
            "spectate" if is("free") => self.spectate = Some(Watching::Free),
            "spectate" if is("animals") => self.spectate = Some(Watching::Animals),
            "spectate" => {
                let is_on = switch(key, value).map_err(|_| {
                    format!("spectate is no, fixed, free or animals, not {}", quote(value))
                })?;
                self.spectate = is_on.then_some(Watching::Fixed);
            }
            "map" => self.map = Some(value.into()),
            "media" => {
                self.has_no_root = value.eq_ignore_ascii_case(NO_MEDIA);
                self.media = place().filter(|_| !self.has_no_root);
            }
            "saves" => self.saves = place(),
            "media_url" => self.media_url = library::read_media_url(value)?,
            "cache" => self.cache = Some(number(key, value, 0..=LARGEST_CACHE)? << 20),
            "host" => self.host = switch(key, value)?,
            "port" => self.port = number(key, value, 1..=u16::MAX)?,
            "ip_address" => self.addressing.fixed = numeric(key, value, FixedAddress::read)?,
            "gateway" => self.addressing.gateway = numeric(key, value, net::read_machine)?,
            "dns" => self.addressing.dns = numeric(key, value, net::read_machine)?,
            "pause_at" => self.pause_at = Some(number(key, value, 1..=Step::MAX)?),
            "log_positions" => self.log_positions = switch(key, value)?,
            "camera" => self.camera = (!value.is_empty()).then(|| camera(value)).transpose()?,
            _ if Bindings::knows(key) => self.bindings.set(key, value)?,
            _ if Preferences::KEYS.contains(&key) => self.menus.set(key, value)?,
            _ if Panorama::KEYS.contains(&key) => self.panorama.set(key, value)?,
            "tutorial" => self.has_tutorial = value.is_empty() || switch(key, value)?,
            "sound" => self.has_sound = value.is_empty() || switch(key, value)?,
            _ if self.volumes.named(key).is_some() => self.volumes.set(key, value)?,
            _ => self.video.set(key, value)?,
        }
        Ok(())
    }
}

fn camera(value: &str) -> Result<Camera, String> {
    let words = value.split([' ', ',']).filter(|word| !word.is_empty());
    let mut numbers = words.map(|word| word.parse().ok().filter(|it: &f32| it.abs() <= EXTENT));
    match [(); 6].map(|()| numbers.next()) {
        [Some(Some(x)), Some(Some(y)), Some(Some(z)), Some(Some(yaw)), Some(Some(pitch)), None] => {
            Ok(Camera::new([x, y, z].into(), yaw.to_radians(), pitch.to_radians()))
        }
        _ => Err(format!("camera is X Y Z YAW PITCH, in metres and degrees, not {}", quote(value))),
    }
}

/// An address, or none for DHCP to give one.
fn numeric<T>(key: &str, value: &str, read: fn(&str) -> Option<T>) -> Result<Option<T>, String> {
    if ["", "auto", "dhcp"].iter().any(|word| value.eq_ignore_ascii_case(word)) {
        return Ok(None);
    }
    let wrong = || format!("{key} is auto or an address such as 192.168.1.5, not {}", quote(value));
    read(value).map(Some).ok_or_else(wrong)
}
