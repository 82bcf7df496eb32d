//! The command line, which overrides `server.txt`.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use clap::Parser;

use crate::options::{Options, read_bind};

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
    #[arg(long, value_name = "DIR", value_parser = dedicated::folder_parser())]
    pub(crate) data: Option<PathBuf>,
    /// What players must give to join
    #[arg(long, value_name = "P")]
    password: Option<String>,
    /// Any setting of server.txt, such as speed=50
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Flags {
    /// `file` is what is in the file at `path`.
    pub(crate) fn over(self, path: &Path, file: &[u8]) -> Result<Options, String> {
        let mut options = Options::read(path, file)?;
        for line in &self.set {
            config::read_line(line, |key, value| options.set(None, key, value))
                .map_err(|cause| format!("--set: {cause}"))?;
        }
        options.bind = self.bind.unwrap_or(options.bind);
        options.media = self.media.or(options.media);
        options.map = self.map.or(options.map);
        options.settings.password = self.password.unwrap_or(options.settings.password);
        Ok(options)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::SETTINGS_TEMPLATE;

    fn read(flags: &[&str], file: &str) -> Result<Options, String> {
        let flags = Flags::parse_from(["crateyard-server"].iter().chain(flags));
        flags.over(Path::new("server.txt"), file.as_bytes())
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
