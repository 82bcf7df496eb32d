//! The small files of `key = value`. The input is one, and every reader is given it.

use library::place;
use vfs::{Manifest, Memory, Path};

use crate::game::Game;
use crate::machine::Machine;
use crate::{Outcome, Target, media, sample};

#[path = "../../../dedicated/src/bin/crateyard-server/access_file.rs"]
mod access_file;
#[path = "../../../dedicated/src/bin/crateyard-server/options.rs"]
mod options;

pub const SETTINGS: Target = Target { name: "settings", seeds, run, mebibytes: 96 };

fn run(input: &[u8]) -> Outcome {
    if input.len() <= access_file::MAX_BYTES
        && let Ok(access) = access_file::read(input)
    {
        assert!(access_file::read(&access_file::write(&access)).is_ok(), "it reads what it writes");
    }
    _ = options::Options::read("world/server.txt".as_ref(), input);
    if let Ok(manifest) = Manifest::from_bytes(input) {
        manifest.maps.iter().for_each(|(map, _)| drop(library::save_path(map)));
    }
    let mut last = (String::from("name"), String::new());
    config::read(input, |key, value| {
        place::split(&place::resolve(Some("sd:/apps"), value));
        last = (key.into(), value.into());
        Path::new(value).map(drop).map_err(|error| error.to_string())
    });
    _ = config::edit(input, &last.0, "new");
    _ = config::edit(input, "name", &last.1);

    let mut card = Memory::default();
    for name in ["config.txt", "player.key"] {
        card.insert(&Path::new(name)?, input.to_vec())?;
    }
    Game::new(media::pack(), Machine { card: Some(card), ..Machine::default() }, &[])?.play()
}

fn seeds() -> Vec<Vec<u8>> {
    let others = [
        "media = sd:/more\nsaves = ../saves\nmedia_url = http://host:81/a/../b?c\ncache = 9\nhost = yes\n",
        "ip_address = 10.0.0.5/255.0.0.0\ngateway = auto\ndns = 10.0.0.1\ndelay = 40 ms\nrecent = [::1]:9, b\n",
        "panorama = centre\npanorama_of = Ann\npanorama_angle = 30\npanorama_bezel = 2\naspect = 16:9\n",
        "key_jump = Space, F\npad_jump = none\nmouse_sensitivity = 50%\ninvert_look = on\nvolume = 50\n",
        "main_menu = yes\ndiagnostics = yes\ngame_name = \"a # b\" # c\ntour = yes\ntour_after = 5\n",
        "debug_view = probes\ncounters = on\ntutorial = no\nsound = no\nspectate = free\n",
    ];
    let wide = "\u{FEFF}name = Zoë\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let manifest = format!("version = 1\ncommon = {0} 9\nmap = {0} 9 con\n", "ab".repeat(32));
    let samples = ["config-v1.txt", "server-v1.txt", "access-v1.txt", "player-v1.key"].map(sample);
    samples.into_iter().chain(others.map(Vec::from)).chain([wide, manifest.into()]).collect()
}
