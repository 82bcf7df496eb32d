//! The Linux programs, with the checkout hidden from them.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;
use tests::{LiveServer, Namespace, Picture, Process, Screen, repository, run};

use crate::archive::Archive;
use crate::{monitor, turn};

/// The least that is a map: a floor.
pub(crate) const FLOOR: &str = "v -20 0 -20\nv -20 0 20\nv 20 0 20\nv 20 0 -20\nf 1 2 3 4\n";

/// `yard` makes a map, the server hosts it, and the game fetches it and joins. Alone, it draws the yard.
pub(crate) fn make_host_and_play(programs: &Path) {
    let (network, home) = (Namespace::new(), TempDir::new().unwrap());
    let screen = Screen::start(&network, 640, 480);
    let command = |name: &str| -> Command {
        let mut command = screen.command("unshare");
        command.args(["--mount", "sh", "-ec", r#"mount -t tmpfs none "$0"; exec "$@""#]);
        command.arg(repository()).arg(programs.join(name)).current_dir(&home);
        command.envs(["CONFIG", "DATA", "CACHE"].map(|it| (format!("XDG_{it}_HOME"), home.path())));
        command
    };

    fs::write(home.path().join("floor.obj"), FLOOR).unwrap();
    let said = run(command("yard").args(["cook", "--draft", "floor.obj", "out"]));
    assert!(said.starts_with("cooked floor"), "{said}");
    let data = home.path().join("world");
    let mut server = LiveServer::start(command("crateyard-server"), &data, &["--media", "out"]);

    let mut game = command("crateyard");
    game.args(["--connect", &server.address(), "--name", "Stranger"]);
    let mut game = Process::spawn("the game", game);
    game.wait_for("Joined");
    server.wait_for("Stranger joined");
    let report = monitor(&network, &server.address());
    assert!(report.contains("|floor|") && report.contains("Stranger"), "{report}");
    drop(game);

    run(command("crateyard").args(["--screenshot", "yard.png", "--frames", "10"]));
    assert!(!Picture::load(&home.path().join("yard.png")).is_blank());
}

#[test]
fn the_linux_archive_makes_hosts_and_plays_a_map() {
    let _turn = turn();
    let archive = Archive::unpack("linux");
    assert_eq!(archive.files(), ["crateyard", "crateyard-server", "yard"]);
    archive.assert_credits(&["sdl2", "zopfli", "signal-hook"], &["windows-sys", "proptest", "syn"]);
    // SDL itself is the system's.
    assert!(!archive.text("licences/crates.txt").contains("Sam Lantinga"));
    make_host_and_play(&archive.inside);
}
