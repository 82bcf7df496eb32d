//! A GameCube, a Wii and a PC in one game, on each of Dolphin's Broadband Adapters.

use tempfile::TempDir;
use tests::{Cable, Dolphin, LiveServer, Machine, Namespace, Router, Screen, program};

use crate::{SPEED, all_see_all_walk, pc, turn, wii};

/// `host` is the server's address as the GameCube knows it.
fn all_three_play(network: &Namespace, cable: Cable, host: &str) {
    let home = TempDir::new().unwrap();
    let command = network.command(program("crateyard-server"));
    let mut server =
        LiveServer::start(command, home.path(), &["--bind", "0.0.0.0:27015", "--set", SPEED]);
    let cube = Dolphin::program(Machine::Cube, "crateyard-cube").broadband_adapter(cable);
    let cube = cube.arguments(&["name=Cube", &format!("connect={host}"), "log_positions=yes"]);
    let mut consoles = [cube.start(network), wii(network, "Wii", server.port)];
    consoles.iter_mut().for_each(|console| _ = console.wait_for("Joined"));
    let screen = Screen::start(network, 640, 480);
    let mut pc = pc(&screen, &home, &mut server);
    all_see_all_walk(&mut consoles, ["Cube", "Wii"], &mut pc, &screen);
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_gamecube_on_the_built_in_adapter_plays_with_a_wii_and_a_pc() {
    let _turn = turn();
    all_three_play(&Namespace::new(), Cable::BuiltIn, "127.0.0.1");
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_gamecube_on_a_tap_plays_with_a_wii_and_a_pc() {
    let (_turn, network) = (turn(), Namespace::with_tap());
    let _router = Router::start(&network);
    all_three_play(&network, Cable::Tap, Router::HOST_NAME);
}
