//! What is shipped for each console.
#![cfg(feature = "live")]

use std::fs;
use std::path::{Path, PathBuf};

use dol::Dol;
use tests::{
    Dolphin, Machine, Namespace, Picture, Process, Screen, SdCard, build_dol, repository, run,
    script,
};

fn package(machine: Machine, folder: &Path) -> PathBuf {
    run(script("package").arg(machine.name()).arg(folder)).trim_end().into()
}

#[test]
fn both_programs_meet_the_loaders_rules() {
    let dist = tempfile::tempdir().unwrap();
    for (machine, path) in
        [(Machine::Wii, "apps/crateyard/boot.dol"), (Machine::Cube, "crateyard-cube.dol")]
    {
        assert_eq!(package(machine, dist.path()), dist.path().join(path));
        let program = Dol::parse(&fs::read(dist.path().join(path)).unwrap()).unwrap();
        assert_eq!(program.check(), Ok(()));
        assert_eq!(program.is_for_wii(), machine == Machine::Wii);
    }
}

#[test]
fn the_homebrew_channel_has_its_icon_and_description() {
    let dist = tempfile::tempdir().unwrap();
    let program = package(Machine::Wii, dist.path());
    let icon = Picture::load(&program.with_file_name("icon.png"));
    assert_eq!((icon.width, icon.height), (128, 48));

    let meta = fs::read_to_string(program.with_file_name("meta.xml")).unwrap();
    let element = |name: &str| {
        let (_, rest) = meta.split_once(&format!("<{name}>")).expect(name);
        rest.split_once(&format!("</{name}>")).expect(name).0
    };
    for name in ["name", "coder", "short_description", "long_description"] {
        assert!(!element(name).is_empty());
    }
    assert_eq!(element("version"), env!("CARGO_PKG_VERSION"));
    let date = element("release_date");
    assert!(date.len() == 14 && date.bytes().all(|byte| byte.is_ascii_digit()), "{date}");
}

#[test]
fn the_game_saves_its_key_and_returns_to_the_loader_on_reset() {
    let network = Namespace::new();
    let card = SdCard::standard().without_partition_table();
    let mut wii =
        Dolphin::program(Machine::Wii, "crateyard-wii").sd_card(card).speed(0.0).start(&network);
    wii.wait_for("Playing alone");
    // Held for three seconds, these press Dolphin's Reset button.
    ["B", "X", "START"].into_iter().for_each(|button| wii.pad(0).press(button));
    wii.wait_for("leaving");
    assert!(wii.wait_for_exit().success());
    assert!(SdCard::read_back(&wii.sd_image(), "apps/crateyard/player.key").contains("key = "));
}

/// As `make dolphin` starts a program.
fn play_dolphin(
    screen: &Screen,
    home: &Path,
    [program, video]: [&str; 2],
    controller: &str,
    config: &str,
) -> Process {
    let file = home.join("my config.txt");
    fs::write(&file, config).unwrap();
    let mut command = screen.command(repository().join("scripts/play-dolphin"));
    command.arg(build_dol(Machine::Wii, program)).args(["--video_backend", video]);
    for setting in [
        // With no window manager, nothing ever has the focus.
        "Dolphin.Input.BackgroundInput=True",
        "Dolphin.DSP.Backend=No Audio Output",
        &format!("Dolphin.Core.AccurateCPUCache={}", cfg!(feature = "slow")),
    ] {
        command.args(["--config", setting]);
    }
    command.env("XDG_DATA_HOME", home).env("CONFIG", file).env("CONTROLLER", controller);
    Process::spawn("play-dolphin", command)
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_person_gets_a_pad_or_a_remote_and_never_both() {
    let (home, network) = (tempfile::tempdir().unwrap(), Namespace::new());
    // Dolphin's Nunchuk never has just one axis at its centre.
    for (controller, reading) in [("remote", ", stick 1/100, A, C"), ("pad", "triggers 0/0, A, Y")]
    {
        let screen = Screen::start(&network, 640, 480);
        let program = ["crateyard-wii", "Null"];
        let mut wii = play_dolphin(&screen, home.path(), program, controller, "diagnostics = on");
        wii.wait_for("on Wii");
        run(screen.command("xdotool").args(["keydown", "space", "e", "w"]));
        let line = wii.wait_for("Pad 1: ");
        assert!(line.ends_with(reading) && !line.contains("away"), "{line}");
        assert!(!wii.wait_for("").contains("Pad 2"));
    }
}

#[test]
fn a_person_gets_a_keyboard_pad_and_their_settings() {
    let (home, network) = (tempfile::tempdir().unwrap(), Namespace::new());
    let screen = Screen::start(&network, 640, 480);
    let mut wii = play_dolphin(&screen, home.path(), ["test-pads", "OGL"], "pad", "name = Ann\n");
    wii.wait_for("pad 0: []");
    run(screen
        .command("xdotool")
        .args(["keydown", "space", "e", "r", "Return", "i", "w", "Left", "x"]));
    wii.wait_for(
        "pad 0: [A, X, Y, Start, Up] sticks [[0.0, 1.0], [-1.0, 0.0]] triggers [0.0, 1.0]",
    );

    let card = home.path().join("crateyard/dolphin/Load/WiiSD.raw");
    assert_eq!(SdCard::read_back(&card, "apps/crateyard/config.txt"), "name = Ann\n");
}
