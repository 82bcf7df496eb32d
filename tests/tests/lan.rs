//! Hosting from a console, and finding games on the LAN, with the real programs.
#![cfg(feature = "live")]

use tempfile::TempDir;
use tests::{
    Cable, Dolphin, LiveServer, Machine, Namespace, Process, Screen, Setup, pc_game, program, run,
    see, turn,
};

/// From the game, by way of the main menu.
const JOIN_A_GAME: [&str; 7] = ["START", "D_UP", "D_UP", "A", "D_DOWN", "D_DOWN", "A"];

fn game(machine: Machine, settings: &[&str]) -> Setup {
    let arguments =
        [&["name=Console", "log_positions=yes", "key_repeat=off", "main_menu=off"], settings]
            .concat();
    Dolphin::program(machine, &format!("crateyard-{}", machine.name())).arguments(&arguments)
}

fn pc(screen: &Screen, home: &TempDir, arguments: &[&str]) -> Process {
    let arguments = [&["--name", "PC", "--set", "log_positions=yes"], arguments].concat();
    let mut game = pc_game(screen, home.path(), &arguments);
    see(&mut game, "PC", |_| true);
    screen.move_window_to_corner(&game);
    // Clear of the menu, whose focus follows the pointer.
    run(screen.command("xdotool").args(["mousemove", "5", "5"]));
    game
}

fn server(network: &Namespace, home: &TempDir, port: u16) -> LiveServer {
    let command = network.command(program("crateyard-server"));
    LiveServer::start(command, home.path(), &["--bind", &format!("0.0.0.0:{port}")])
}

/// A whole frame passes between two reports of where the player is.
fn let_a_frame_pass(game: &mut Process, name: &str) {
    see(game, name, |_| true);
    see(game, name, |_| true);
}

fn xdotool(screen: &Screen, action: &str, key: &str) {
    run(screen.command("xdotool").args([action, key]));
}

fn hosted_at(wii: &mut Dolphin) -> String {
    wii.wait_until("its address", |line| {
        Some(line.split_once("Friends can join you at ")?.1.to_owned())
    })
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_wii_hosts_a_pc_and_says_goodbye() {
    let _turn = turn();
    let (network, home) = (Namespace::with_lan(), TempDir::new().unwrap());
    let setup = game(Machine::Wii, &["host=yes", "port=27100"]).cache_emulation(true);
    let mut wii = setup.start(&network);
    // With no card the player's key is made at once, and the address must be in it by then.
    wii.wait_for("entropy: has the hardware address");
    wii.wait_for("Cannot read config.txt");
    let address = hosted_at(&mut wii);
    assert_eq!(address, format!("{}:27100", Namespace::LAN_ADDRESS));

    let screen = Screen::start(&network, 320, 240);
    let mut pc = pc(&screen, &home, &["--connect", &address]);
    wii.wait_for("PC joined");
    let wii_start = see(&mut pc, "Console", |_| true);
    let pc_start = see(&mut wii, "PC", |_| true);

    wii.pad(0).left_stick(0.0, -1.0);
    see(&mut pc, "Console", |sight| sight.at.z > wii_start.at.z + 2.0);
    wii.pad(0).left_stick(0.0, 0.0);
    assert!(see(&mut wii, "PC", |_| true).at.z < pc_start.at.z + 0.1);
    xdotool(&screen, "keydown", "s");
    see(&mut wii, "PC", |sight| sight.at.z > pc_start.at.z + 2.0);
    xdotool(&screen, "keyup", "s");

    wii.quit_by_menu();
    pc.wait_for(&format!("{address}: {}", protocol::Farewell::Stopped));
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_wii_finds_a_server_by_pad_and_can_host_before_and_after() {
    let _turn = turn();
    let (network, home) = (Namespace::with_lan(), TempDir::new().unwrap());
    let mut wii = game(Machine::Wii, &["host=yes"]).start(&network);
    let address = hosted_at(&mut wii);

    wii.press(&JOIN_A_GAME);
    // Its own game answers first, and must not become the first row.
    wii.wait_for(&format!("Found Console's game at {address}"));
    let mut server = server(&network, &home, 27016);
    wii.wait_for(&format!("Found Crateyard at {}:27016", Namespace::LAN_ADDRESS));
    wii.release("A");
    wii.press(&["A"]);
    wii.wait_for("Joined Crateyard");
    server.wait_for("Console joined");
    wii.release("A");

    // "Leave for the main menu", "Host a game" and "Start hosting".
    wii.press(&["START", "D_UP", "D_UP", "A"]);
    server.wait_for("Console left: the player left");
    wii.release("A");
    wii.press(&["D_DOWN", "D_DOWN", "D_DOWN", "A", "A"]);
    assert_eq!(hosted_at(&mut wii), address);
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_pc_finds_a_hosting_wii_by_keys() {
    let _turn = turn();
    let (network, home) = (Namespace::with_lan(), TempDir::new().unwrap());
    let mut wii = game(Machine::Wii, &["host=yes"]).start(&network);
    let address = hosted_at(&mut wii);
    let screen = Screen::start(&network, 320, 240);
    let mut pc = pc(&screen, &home, &[]);
    for key in ["Down", "Down"] {
        xdotool(&screen, "key", key);
        let_a_frame_pass(&mut pc, "PC");
    }
    xdotool(&screen, "key", "Return");
    pc.wait_for(&format!("Found Console's game at {address}"));
    let_a_frame_pass(&mut pc, "PC");
    xdotool(&screen, "key", "Return");
    pc.wait_for("Joined Console's game");
    wii.wait_for("PC joined");
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_wii_joins_by_host_name_and_says_goodbye() {
    let _turn = turn();
    let (network, home) = (Namespace::new(), TempDir::new().unwrap());
    let mut server = server(&network, &home, protocol::DEFAULT_PORT);
    let mut wii = game(Machine::Wii, &["connect=localhost"]).start(&network);
    wii.wait_for("Joined Crateyard");
    wii.quit_by_menu();
    server.wait_for("Console left: the player left");
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_gamecube_finds_a_server_by_pad() {
    let _turn = turn();
    let (network, home) = (Namespace::with_tap(), TempDir::new().unwrap());
    let mut server = server(&network, &home, 27016);
    let setup = game(Machine::Cube, &["ip_address=192.0.2.7"]).broadband_adapter(Cable::Tap);
    let mut cube = setup.start(&network);
    let_a_frame_pass(&mut cube, "Console");
    cube.press(&JOIN_A_GAME);
    cube.wait_for(&format!("Found Crateyard at {}:27016", Namespace::LAN_ADDRESS));
    cube.release("A");
    cube.press(&["A"]);
    server.wait_for("Console joined from 192.0.2.7");
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_gamecube_without_an_adapter_can_neither_host_nor_search() {
    let _turn = turn();
    let network = Namespace::new();
    let mut cube = game(Machine::Cube, &["host=yes"]).start(&network);
    cube.wait_for("Cannot host: there is no Broadband Adapter.");
    cube.press(&JOIN_A_GAME);
    cube.wait_for("Cannot look for games: there is no Broadband Adapter.");
}

/// With `--nocapture` it prints what each frame of the join costs.
#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_wii_plays_both_sides_of_a_join() {
    let _turn = turn();
    let network = Namespace::new();
    let mut wii = Dolphin::program(Machine::Wii, "test-join").speed(0.0).start(&network);
    wii.wait_for("Guest joined from");
    wii.wait_for("INFO joined");
    wii.lines().iter().filter(|line| line.ends_with(" us")).for_each(|line| println!("{line}"));
}
