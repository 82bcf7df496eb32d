//! The GameCube online, on both of Dolphin's Broadband Adapters.
#![cfg(feature = "live")]

use asset::Color;
use glam::Vec3;
use tempfile::TempDir;
use tests::media::Edition;
use tests::{Cable, Dolphin, LiveServer, Machine, Namespace, Nginx, Process, Router, Setup, turn};
use tests::{download_all, noise_media, program, see};

fn cube(program: &str, cable: Cable, arguments: &[&str]) -> Setup {
    Dolphin::program(Machine::Cube, program).broadband_adapter(cable).arguments(arguments)
}

fn game(cable: Cable, settings: &[&str]) -> Setup {
    cube(
        "crateyard-cube",
        cable,
        &[&["name=Cube", "log_positions=yes", "main_menu=off"], settings].concat(),
    )
}

/// Its map is not built in, so a guest has to fetch it.
fn server(network: &Namespace, home: &TempDir) -> LiveServer {
    let media = home.path().join("media");
    Edition::new("pier", Color::rgb(255, 40, 40), Vec3::ZERO).write_to(&media);
    let arguments = ["--bind", "0.0.0.0:27015", "--media", media.to_str().unwrap()];
    let command = network.command(program("crateyard-server"));
    LiveServer::start(command, &home.path().join("data"), &arguments)
}

fn fetch_and_drive(cube: &mut Dolphin) {
    cube.wait_for("Loaded the media of pier");
    cube.wait_for("Joined Crateyard");
    let start = see(cube, "Cube", |_| true);
    cube.pad(0).left_stick(0.0, -1.0);
    see(cube, "Cube", |sight| sight.at.z > start.at.z + 2.0);
    cube.pad(0).left_stick(0.0, 0.0);
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_gamecube_joins_a_server_and_fetches_its_map_on_the_built_in_adapter() {
    let _turn = turn();
    let (network, home) = (Namespace::new(), TempDir::new().unwrap());
    let mut server = server(&network, &home);
    let mut cube = game(Cable::BuiltIn, &["connect=127.0.0.1"]).start(&network);
    server.wait_for("Cube joined");
    fetch_and_drive(&mut cube);
}

#[test]
fn a_gamecube_leases_an_address_joins_by_name_and_says_goodbye() {
    let _turn = turn();
    let (network, home) = (Namespace::with_tap(), TempDir::new().unwrap());
    let (_router, mut server) = (Router::start(&network), server(&network, &home));
    let connect = format!("connect={}", Router::HOST_NAME);
    let mut cube = game(Cable::Tap, &[&connect]).start(&network);
    server.wait_for(&format!("Cube joined from {}", Router::LEASE));
    fetch_and_drive(&mut cube);
    // Dolphin's pad has the real one's chord for Reset.
    ["B", "X", "START"].into_iter().for_each(|button| cube.pad(0).press(button));
    server.wait_for("Cube left: the player left");
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_gamecube_with_a_fixed_address_hosts_a_wii() {
    let _turn = turn();
    let network = Namespace::with_tap();
    let mut cube = game(Cable::Tap, &["ip_address=192.0.2.7/24", "host=yes"]).start(&network);
    cube.wait_for("Friends can join you at 192.0.2.7:27015");
    let wii = Dolphin::program(Machine::Wii, "crateyard-wii");
    let mut wii = wii.arguments(&["connect=192.0.2.7", "log_positions=yes"]).start(&network);
    cube.wait_for("Wii joined");
    let start = see(&mut wii, "Cube", |_| true);
    cube.pad(0).left_stick(0.0, -1.0);
    see(&mut wii, "Cube", |sight| sight.at.z > start.at.z + 2.0);
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_gamecube_downloads_on_the_built_in_adapter() {
    let _turn = turn();
    let (network, (_, files)) = (Namespace::new(), noise_media(&[200_001]));
    let _nginx = Nginx::start(network.command("nginx"), "127.0.0.1:8080", &files, "");
    let setup = cube("test-network", Cable::BuiltIn, &["http://127.0.0.1:8080/crateyard"]);
    println!("{}", setup.start(&network).wait_for("fetched and checked 200001 bytes"));
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_gamecube_downloads_from_nginx_and_our_server_and_serves_to_curl() {
    let _turn = turn();
    let (network, (_, files)) = (Namespace::with_tap(), noise_media(&[1 << 20, 70_001]));
    let _router = Router::start(&network);
    let address = format!("{}:80", Namespace::LAN_ADDRESS);
    let _nginx = Nginx::start(network.command("nginx"), &address, &files, "");
    let mut ours = network.command(env!("CARGO_BIN_EXE_noise-host"));
    ours.args([&format!("{}:27015", Namespace::LAN_ADDRESS), "1048576", "70001"]);
    let mut ours = Process::spawn("our server", ours);
    ours.wait_for("listening");
    let urls = [
        "http://nobody.example",
        "http://pc.example:81",
        "http://pc.example/crateyard",
        "http://pc.example:27015",
    ];
    let mut cube = cube("test-network", Cable::Tap, &urls).cache_emulation(true).start(&network);
    cube.wait_for("nobody.example:80 cannot be reached: no host of that name was found");
    cube.wait_for("pc.example:81 cannot be reached: nothing listens on that TCP port");
    for source in &urls[2..] {
        println!("{source}: {}", cube.wait_for("fetched and checked 1118577 bytes"));
        download_all(&network, &format!("{}:27015", Router::LEASE), &files);
        println!("{}", cube.wait_for("served"));
    }
    assert!(cube.wait_for_exit().success());
    assert!(!cube.lines().iter().any(|line| line.starts_with("WARN")), "it did not close cleanly");
}
