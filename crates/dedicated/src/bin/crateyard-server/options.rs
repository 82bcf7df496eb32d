//! The settings of `server.txt`.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;

use config::{Address, number, quote, switch};
use net::{Micros, SECOND};
use protocol::{DEFAULT_PORT, Line};
use server::{Machine, Settings};

pub(crate) struct Options {
    pub(crate) settings: Settings,
    pub(crate) bind: SocketAddr,
    /// `None` for the one played last.
    pub(crate) map: Option<String>,
    pub(crate) media: Option<String>,
    pub(crate) media_url: Option<Line>,
    pub(crate) autosave: Micros,
    pub(crate) record: bool,
}

pub(crate) fn read_bind(text: &str) -> Result<SocketAddr, String> {
    let wrong =
        || format!("{} is not a numeric address such as 0.0.0.0:{DEFAULT_PORT}", quote(text));
    // Port 0, for any free one, makes sense only here.
    text.parse().or_else(|_| {
        let Address { host, port } = Address::read(text, DEFAULT_PORT)?;
        let is_local = host.eq_ignore_ascii_case("localhost");
        let ip: IpAddr = if is_local {
            Ipv4Addr::LOCALHOST.into()
        } else {
            host.parse().map_err(|_| wrong())?
        };
        Ok((ip, port).into())
    })
}

impl Options {
    /// `file` is what is in the file at `path`.
    pub(crate) fn read(path: &Path, file: &[u8]) -> Result<Self, String> {
        let mut options = Self {
            settings: Settings { dedicated: true, ..Settings::new(Machine::PC) },
            bind: (Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into(),
            map: None,
            media: None,
            media_url: None,
            autosave: 60 * SECOND,
            record: false,
        };
        let folder = path.parent().and_then(Path::to_str);
        let set = |key: &str, value: &str| options.set(folder, key, value);
        if let Some(problem) = config::read(file, set).first() {
            return Err(format!("{}, {problem}", path.display()));
        }
        Ok(options)
    }

    /// A place may be relative to `folder`.
    pub(crate) fn set(
        &mut self,
        folder: Option<&str>,
        key: &str,
        value: &str,
    ) -> Result<(), String> {
        let settings = &mut self.settings;
        match key {
            "name" => settings.name = Line::new(value),
            "bind" => self.bind = read_bind(value)?,
            "password" => settings.password = value.into(),
            "map" => self.map = Some(value.to_owned()).filter(|name| !name.is_empty()),
            "media" if value.is_empty() => self.media = None,
            "media" => self.media = Some(library::place::resolve(folder, value)),
            "media_url" => self.media_url = library::read_media_url(value)?,
            "max_players" => {
                settings.machine.players = number(key, value, 1..=Machine::PC.players)?
            }
            "bandwidth" => settings.kilobits_per_second = number(key, value, 64..=10_000)?,
            "autosave" => self.autosave = number(key, value, 1..=86_400)? * SECOND,
            "record" => self.record = switch(key, value)?,
            "speed" => settings.speed = number(key, value, 1..=100)?,
            _ => return Err(format!("there is no setting {}", quote(key))),
        }
        Ok(())
    }
}
