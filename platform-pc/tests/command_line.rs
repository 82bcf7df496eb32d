//! What the game says before it has a window.

use std::process::{Command, Output};

fn crateyard(arguments: &[&str]) -> Output {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_crateyard"));
    command.args(arguments).current_dir(home.path());
    command.envs(["XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, home.path())));
    // Whatever the machine has, there is no display.
    command.env("SDL_VIDEODRIVER", "none").output().unwrap()
}

#[test]
fn help_and_version_go_to_standard_output() {
    for (flag, text) in
        [("--help", "--connect <HOST:PORT>"), ("--version", env!("CARGO_PKG_VERSION"))]
    {
        let output = crateyard(&[flag]);
        assert!(output.status.success() && output.stderr.is_empty());
        assert!(String::from_utf8(output.stdout).unwrap().contains(text));
    }
}

#[test]
fn an_error_is_one_line_that_names_its_cause() {
    for (arguments, cause) in [
        (&[][..], "no display"),
        (&["--fly"], "'--fly'"),
        (&["--frames", "9"], "--screenshot"),
        (&["--screenshot", "a.png", "--frames", "0"], "--frames"),
        (&["--map", "moon"], "the maps are: night, reef, yard"),
        (&["--map", "moon", "--media", "lost"], "lost: not found"),
        (&["--connect", "localhost:99999"], "99999"),
        (&["--panorama", "top"], "panorama is off, left, centre or right"),
        (&["--replay", "a", "--video", "a.mp4", "--size", "4097x240"], "sides from 240 to 4096"),
        (&["--set", "speed"], "key = value"),
        (&["--config", "lost\n.txt"], "cannot read lost?.txt"),
        (&["--config", "."], "directory"),
    ] {
        let output = crateyard(arguments);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && output.stdout.is_empty(), "{arguments:?}");
        assert!(said.lines().count() == 1 && said.contains(cause), "{arguments:?} gave {said:?}");
    }
}

#[test]
fn a_replay_over_a_gibibyte_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((1 << 30) + 1).unwrap();
    let output = crateyard(&["--replay", file.path().to_str().unwrap()]);
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && said.contains("limit of 1073741824 bytes"), "{said}");
}
