//! The real programs on real media: cards in Dolphin, folders on a PC, and HTTP between them.
#![cfg(feature = "live")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use asset::Color;
use glam::Vec3;
use tempfile::TempDir;
use tests::media::Edition;
use tests::{
    Dolphin, LiveServer, Machine, MemoryCard, Namespace, Picture, Process, Screen, SdCard, Setup,
    Slot, pc_game, program, repository, run, see, turn,
};

const SHIFT: Vec3 = Vec3::new(2.0, 0.0, 0.0);
static RED: LazyLock<Edition> =
    LazyLock::new(|| Edition::new("pier", Color::rgb(255, 40, 40), SHIFT));
static BLUE: LazyLock<Edition> =
    LazyLock::new(|| Edition::new("pier", Color::rgb(40, 40, 255), SHIFT));

fn game(machine: Machine, settings: &[&str]) -> Setup {
    let arguments =
        [&["name=Console", "log_positions=yes", "key_repeat=off", "main_menu=off"], settings]
            .concat();
    let setup = Dolphin::program(machine, &format!("crateyard-{}", machine.name()));
    setup.arguments(&arguments)
}

fn server(network: &Namespace, home: &TempDir, arguments: &[&str]) -> LiveServer {
    let mut command = network.command(program("crateyard-server"));
    command.current_dir(home.path()).env("XDG_CACHE_HOME", home.path().join("cache"));
    LiveServer::start(command, &home.path().join("data"), arguments)
}

/// Whether one channel is far above the others in most of the picture.
fn is_dyed(channel: usize) -> impl Fn(&Picture) -> bool {
    move |picture| {
        let leads = |pixel: &&[u8; 3]| {
            (0..3).all(|other| other == channel || pixel[other] < pixel[channel] / 2)
        };
        picture.pixels.iter().filter(leads).count() > picture.pixels.len() / 2
    }
}

fn has_no_warnings(program: &mut Process) {
    let warnings: Vec<_> = program.lines().iter().filter(|it| it.starts_with("WARN")).collect();
    assert!(warnings.is_empty(), "{warnings:?}");
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_console_plays_a_map_from_an_sd_card_and_from_a_memory_card() {
    let _turn = turn();
    let on_sd = |card: SdCard, (name, file): (String, _)| {
        card.file(&format!("apps/crateyard/media/{name}"), file)
    };
    let sd = RED.files().into_iter().fold(SdCard::high_capacity(), on_sd);
    let card = MemoryCard::with_blocks(251).file("pier.pack", RED.bundle());
    let card = card.file("config.txt", "\u{FEFF}Map=Pier\r\n");
    for setup in [
        game(Machine::Wii, &[]).sd_card(sd),
        game(Machine::Wii, &[]).memory_card(Slot::A, card.clone()),
        game(Machine::Cube, &[]).memory_card(Slot::B, card),
    ] {
        let network = Namespace::new();
        let mut console = setup.speed(0.0).with_screen().start(&network);
        console.wait_for("The map is pier");
        see(&mut console, "Console", |_| true);
        console.screen().wait_until("the red pier", is_dyed(0));
        has_no_warnings(&mut console);
    }
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_wii_and_a_pc_fetch_a_servers_map_and_reload_when_it_is_cooked_again() {
    let _turn = turn();
    let (network, home) = (Namespace::new(), TempDir::new().unwrap());
    RED.write_to(&home.path().join("out"));
    let mut server = server(&network, &home, &["--media", "out", "--set", "speed=50"]);
    let connect = format!("connect={}", server.address());
    let setup = game(Machine::Wii, &[&connect]).sd_card(SdCard::standard());
    let mut wii = setup.with_screen().start(&network);
    wii.wait_for("Joined");
    wii.screen().wait_until("the red pier", is_dyed(0));
    let screen = Screen::start(&network, 320, 240);
    let mut pc = pc_game(&screen, home.path(), &["--set", &connect]);
    pc.wait_for("Joined");
    screen.wait_until("the red pier", is_dyed(0));

    BLUE.write_to(&home.path().join("out"));
    server.wait_for("reloaded pier");
    screen.wait_until("the blue pier", is_dyed(2));
    drop(pc);
    wii.wait_for("Loaded the media of pier");
    wii.screen().wait_until("the blue pier", is_dyed(2));
    wii.quit_by_menu();
    let cached = format!("apps/crateyard/cache/{}", BLUE.pack_name().replace("pack", "cached"));
    SdCard::check(&wii.sd_image());
    assert!(SdCard::read(&wii.sd_image(), &cached) == Some(BLUE.pack.clone()));
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_pc_fetches_the_map_that_a_wii_hosts_from_its_card() {
    let _turn = turn();
    let (network, home) = (Namespace::with_lan(), TempDir::new().unwrap());
    let sd = SdCard::standard().file("apps/crateyard/pier.pack", RED.bundle());
    let mut wii = game(Machine::Wii, &["map=pier", "host=yes"]).sd_card(sd).start(&network);
    wii.wait_for("Friends can join you");

    let screen = Screen::start(&network, 320, 240);
    let mut pc = pc_game(&screen, home.path(), &["--connect", Namespace::LAN_ADDRESS]);
    pc.wait_for("Joined Console's game");
    screen.wait_until("the red pier", is_dyed(0));
    wii.quit_by_menu();
}

#[test]
fn a_hosting_pc_serves_its_map_and_reloads_it() {
    let _turn = turn();
    let (network, home) = (Namespace::new(), TempDir::new().unwrap());
    let (out, screen) = (home.path().join("out"), Screen::start(&network, 320, 240));
    RED.write_to(&out);
    let arguments = ["--media", out.to_str().unwrap(), "--map", "PIER", "--set", "host=yes"];
    let mut pc = pc_game(&screen, home.path(), &arguments);
    pc.wait_for("Friends can join you");
    screen.wait_until("the red pier", is_dyed(0));
    BLUE.write_to(&out);
    pc.wait_for("Reloaded pier");
    screen.wait_until("the blue pier", is_dyed(2));
    let manifest =
        run(network.command("curl").args(["-sSf", "http://127.0.0.1:27015/manifest.txt"]));
    assert_eq!(manifest, BLUE.manifest.to_string());
}

#[test]
fn a_server_changes_among_its_maps_and_returns_to_the_last_after_a_restart() {
    let (network, home) = (Namespace::new(), TempDir::new().unwrap());
    fs::write(home.path().join("pier.pack"), RED.bundle()).unwrap();
    let status = |server: &mut LiveServer| {
        server.type_line("status");
        server.wait_for("players,")
    };
    let mut first = server(&network, &home, &["--media", "pier.pack"]);
    assert!(status(&mut first).starts_with("map pier"));
    for (path, code) in [(&*RED.pack_name(), "200"), ("data/server.txt", "404")] {
        let mut curl = network.command("curl");
        curl.args(["-s", "-o", "/dev/null", "-w", "%{http_code}"]);
        assert_eq!(run(curl.arg(format!("http://{}/{path}", first.address()))), code);
    }
    first.type_line("map YARD");
    first.wait_for("the map is now yard");
    first.type_line("stop");
    assert!(first.wait_for_exit().success() && home.path().join("data/saves/pier.world").exists());
    assert!(
        status(&mut server(&network, &home, &["--media", "pier.pack"])).starts_with("map yard")
    );
}

/// The menu's way to the first row of "Save or load", which is "Load" once there is a save.
const SAVE_OR_LOAD: [&str; 10] =
    ["START", "D_DOWN", "D_DOWN", "D_DOWN", "D_DOWN", "A", "D_DOWN", "D_DOWN", "A", "A"];

/// Rolls away, saves and quits. Gives the place that was saved.
fn save_and_quit(console: &mut Dolphin) -> Vec3 {
    let start = see(console, "Console", |_| true).at;
    console.pad(0).left_stick(0.0, -1.0);
    see(console, "Console", |sight| sight.at.z > start.z + 1.5);
    console.pad(0).left_stick(0.0, 0.0);
    let mut last = start;
    let place = see(console, "Console", |sight| std::mem::replace(&mut last, sight.at) == sight.at);
    console.press(&SAVE_OR_LOAD);
    console.wait_for("Saved the world");
    console.release("A");
    console.quit_by_menu();
    place.at
}

fn load_and_expect(console: &mut Dolphin, place: Vec3) {
    assert!(see(console, "Console", |_| true).at.distance(place) > 1.0);
    console.press(&SAVE_OR_LOAD);
    console.wait_for("Loaded the saved world");
    see(console, "Console", |sight| sight.at.distance(place) < 0.05);
    has_no_warnings(console);
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_save_on_an_sd_card_survives_a_reboot() {
    let (_turn, network) = (turn(), Namespace::new());
    let start = |card| game(Machine::Wii, &[]).speed(0.0).sd_card(card).start(&network);
    let mut first = start(SdCard::standard());
    let place = save_and_quit(&mut first);
    SdCard::check(&first.sd_image());
    load_and_expect(&mut start(SdCard::copy_of(first.sd_image())), place);
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_save_on_a_card_that_dolphin_formatted_survives_a_reboot_on_the_other_console() {
    let (_turn, network) = (turn(), Namespace::new());
    let start = |machine, card| game(machine, &[]).speed(0.0).memory_card(Slot::A, card);
    let mut cube = start(Machine::Cube, MemoryCard::formatted_by_dolphin()).start(&network);
    let place = save_and_quit(&mut cube);
    for machine in Machine::BOTH {
        load_and_expect(&mut start(machine, cube.memory_card(Slot::A)).start(&network), place);
    }
}

/// A source folder with the map `small`.
fn sources(home: &TempDir) -> PathBuf {
    let folder = home.path().join("art");
    run(Command::new("cp").arg("-r").arg(repository().join("tests/samples/media")).arg(&folder));
    folder
}

fn add_to_map(sources: &Path, line: &str) {
    let map = sources.join("maps/small.map");
    fs::write(&map, format!("{}{line}\n", fs::read_to_string(&map).unwrap())).unwrap();
}

#[test]
fn a_server_and_a_game_cook_a_source_folder_and_cook_it_again_when_it_changes() {
    let _turn = turn();
    let (network, home, own) = (Namespace::new(), TempDir::new().unwrap(), TempDir::new().unwrap());
    let (art, screen) = (sources(&home), Screen::start(&network, 320, 240));
    let mut server = server(&network, &home, &["--media", "art"]);
    let mut pc = pc_game(&screen, own.path(), &["--media", art.to_str().unwrap()]);
    pc.wait_for("The map is small");
    add_to_map(&art, "spawn at 2 0 2");
    server.wait_for("reloaded small");
    pc.wait_for("Reloaded small");
    add_to_map(&art, "spwan");
    assert!(server.wait_for("cannot reload the media").contains("small.map:"));
    assert!(pc.wait_for("Cannot reload the media").contains("small.map:"));
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_watching_cooker_makes_a_server_reload_and_the_wii_that_has_joined_it() {
    let _turn = turn();
    let (network, home) = (Namespace::new(), TempDir::new().unwrap());
    let (art, mut yard) = (sources(&home), network.command(program("yard")));
    yard.args(["cook", "--watch", "--fresh", "art", "out"]).current_dir(home.path());
    let mut yard = Process::spawn("the cooker", yard);
    yard.wait_for("cooked small");
    let mut server = server(&network, &home, &["--media", "out"]);
    let mut wii = game(Machine::Wii, &[&format!("connect={}", server.address())]).start(&network);
    wii.wait_for("Joined");
    add_to_map(&art, "spawn at 2 0 2");
    server.wait_for("reloaded small");
    wii.wait_for("Loaded the media of small");
    wii.skip_lines();
    see(&mut wii, "Console", |_| true);
    has_no_warnings(&mut wii);
}
