//! The command line and `server.txt`.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use clap::Parser;
use config::{Address, number, quote, switch};
use net::{Micros, SECOND};
use protocol::{DEFAULT_PORT, Line};
use server::{Machine, Settings};

/// A Crateyard server with no window. Type help at it for its commands.
#[derive(Parser)]
#[command(name = "crateyard-server", version)]
pub(crate) struct Flags {
    /// Where to listen [default: 0.0.0.0:27015]
    #[arg(long, value_name = "ADDR:PORT", value_parser = read_bind)]
    bind: Option<SocketAddr>,
    /// The map to play [default: the one played last, or yard]
    #[arg(long, value_name = "M")]
    map: Option<String>,
    /// More maps: a cooked folder, a source folder to cook, a .pack file or an http:// address
    #[arg(long, value_name = "DIR", value_parser = dedicated::root_of)]
    media: Option<String>,
    /// The folder for settings, saves, bans and replays [default: crateyard/server in the user's data folder]
    #[arg(long, value_name = "DIR")]
    pub(crate) data: Option<PathBuf>,
    /// What players must give to join
    #[arg(long, value_name = "P")]
    password: Option<String>,
    /// Any setting of server.txt, such as speed=50
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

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

fn read_bind(text: &str) -> Result<SocketAddr, String> {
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
    pub(crate) fn read(flags: Flags, path: &Path, file: &[u8]) -> Result<Self, String> {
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
        for line in &flags.set {
            config::read_line(line, |key, value| options.set(None, key, value))
                .map_err(|cause| format!("--set: {cause}"))?;
        }
        options.bind = flags.bind.unwrap_or(options.bind);
        options.media = flags.media.or(options.media);
        options.map = flags.map.or(options.map);
        options.settings.password = flags.password.unwrap_or(options.settings.password);
        Ok(options)
    }

    /// A place may be relative to `folder`.
    fn set(&mut self, folder: Option<&str>, key: &str, value: &str) -> Result<(), String> {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::SETTINGS_TEMPLATE;

    fn read(flags: &[&str], file: &str) -> Result<Options, String> {
        let flags = Flags::parse_from(["crateyard-server"].iter().chain(flags));
        Options::read(flags, Path::new("server.txt"), file.as_bytes())
    }

    #[test]
    fn the_template_states_the_defaults() {
        let lines = SETTINGS_TEMPLATE.lines().filter_map(|line| line.strip_prefix("# "));
        let stated: Vec<_> = lines.filter(|line| line.contains(" =")).collect();
        assert_eq!(stated.len(), 11);
        let (stated, default) = (read(&[], &stated.join("\n")).unwrap(), read(&[], "").unwrap());
        assert_eq!(stated.settings, default.settings);
        assert_eq!(
            (stated.bind, stated.autosave, stated.record),
            (default.bind, default.autosave, default.record)
        );
    }

    #[test]
    fn the_first_versions_settings_are_taken_whole() {
        let options =
            read(&[], include_str!("../../../../../tests/samples/server-v1.txt")).unwrap();
        assert_eq!((options.bind.port(), options.map.as_deref()), (27016, Some("reef")));
        assert_eq!((options.autosave, options.record), (30 * net::SECOND, true));
        assert_eq!((&*options.settings.name, options.settings.speed), ("Zoë's yard", 50));
    }

    #[test]
    fn flags_override_the_file() {
        let options =
            read(&["--bind", "localhost", "--set", "speed=5"], "bind = ::1\nspeed = 9").unwrap();
        assert_eq!(
            (options.bind.to_string().as_str(), options.settings.speed),
            ("127.0.0.1:27015", 5)
        );
    }

    #[test]
    fn a_bad_line_is_named() {
        let error = read(&[], "\nmax players = 65").err().unwrap();
        assert_eq!(error, "server.txt, line 2: max_players is a number from 1 to 64, not \"65\"");
    }
}
