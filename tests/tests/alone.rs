//! The real game with no server to join, on each machine.
#![cfg(feature = "live")]

use tempfile::TempDir;
use tests::{Dolphin, Machine, Namespace, Picture, Screen, SdCard, Setup, Tolerance, pc_game, see};

const PAUSE: &str = "pause_at=400";
/// Allows for another version of the software rasteriser.
const TOLERANCE: Tolerance = Tolerance { level: 16, share: 0.003 };

fn game(machine: Machine) -> Setup {
    Dolphin::program(machine, &format!("crateyard-{}", machine.name()))
}

#[test]
fn the_paused_yard_on_pc_matches_its_picture() {
    let (network, home) = (Namespace::new(), TempDir::new().unwrap());
    let (screen, file) = (Screen::start(&network, 640, 480), home.path().join("yard.png"));
    let arguments = ["--set", PAUSE, "--frames", "150", "--screenshot", file.to_str().unwrap()];
    let mut game = pc_game(&screen, home.path(), &arguments);
    game.wait_for("Paused at step 400");
    assert!(game.wait_for_exit().success());
    Picture::load(&file).assert_matches("yard-pc", TOLERANCE);
}

fn paused_yard_matches(machine: Machine) {
    let network = Namespace::new();
    let setup = game(machine).sd_card(SdCard::standard()).arguments(&[PAUSE]);
    let mut console = setup.cache_emulation(true).with_screen().start(&network);
    console.wait_for("Paused at step 400");
    console.screen().expect_picture(&format!("yard-{}", machine.name()), TOLERANCE);
}

#[test]
fn the_paused_yard_on_wii_matches_its_picture() {
    paused_yard_matches(Machine::Wii);
}

#[test]
fn the_paused_yard_on_gamecube_matches_its_picture() {
    paused_yard_matches(Machine::Cube);
}

#[test]
fn a_recorded_game_ends_with_the_same_hash_on_every_machine() {
    assert!(tests::streams::rerun_on_consoles(include_bytes!("../samples/game-v1.replay")) >= 2000);
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_console_says_what_is_wrong_and_still_plays() {
    let card = |config: &str| Some(SdCard::standard().file("apps/crateyard/config.txt", config));
    let troubles = [
        (Machine::Wii, None, "Cannot read config.txt: no SD card"),
        (Machine::Wii, card("name = Wii\nconect here"), "config.txt, line 2: expected key = value"),
        (Machine::Wii, card("connect = 127.0.0.1:9"), "127.0.0.1:9: the server does not answer"),
        (Machine::Cube, None, "Cannot play on 127.0.0.1:27015"),
    ];
    for (machine, card, words) in troubles {
        let network = Namespace::new();
        let connect = if machine == Machine::Cube { "connect=127.0.0.1" } else { "delay=auto" };
        let setup = game(machine).speed(0.0).arguments(&[
            "log_positions=yes",
            "name=Me",
            "main_menu=off",
            connect,
        ]);
        let mut console = card.into_iter().fold(setup, Setup::sd_card).start(&network);
        console.wait_for(words);
        let start = see(&mut console, "Me", |_| true);
        console.pad(0).left_stick(0.0, 1.0);
        see(&mut console, "Me", |sight| sight.at.z < start.at.z - 3.0);
    }
}

#[test]
fn a_wii_with_an_empty_card_says_so_and_keeps_a_key_on_it() {
    let network = Namespace::new();
    let mut wii = game(Machine::Wii).speed(0.0).sd_card(SdCard::standard()).start(&network);
    wii.wait_for("No config.txt");
    wii.wait_for("Saved a new player.key");
    if !wii.lines().iter().any(|line| line.contains("Playing alone")) {
        wii.wait_for("Playing alone");
    }
}
