//! The Windows zip, under Wine.
//!
//! With `SCREENSHOTS` naming a folder, pictures of its windows go there.

use std::fs;
use std::time::Instant;

use tests::{LiveServer, Namespace, PATIENCE, Picture, Process, Screen, run, see};

use crate::archive::Archive;
use crate::consoles::wii_from;
use crate::linux::FLOOR;
use crate::wine::Wine;
use crate::{monitor, turn};

const SERVER: &str = "crateyard-server.exe";

/// Waits for a window, and gives its id.
fn window(screen: &Screen, title: &str) -> String {
    let mut command = screen.command("timeout");
    command.arg(PATIENCE.as_secs().to_string());
    command.args(["xdotool", "search", "--sync", "--onlyvisible", "--limit", "1", "--name", title]);
    run(&mut command).trim().into()
}

fn keep(picture: &Picture, name: &str) {
    if let Some(folder) = std::env::var_os("SCREENSHOTS") {
        picture.save(&std::path::Path::new(&folder).join(name).with_extension("png"));
    }
}

#[test]
fn the_windows_game_and_a_wii_see_each_other_walk_on_the_windows_server() {
    let (_turn, network) = (turn(), Namespace::new());
    let [archive, homebrew] = ["windows", "wii"].map(Archive::unpack);
    assert_eq!(archive.files(), [SERVER, "crateyard.exe", "yard.exe"]);
    archive.assert_credits(&["sdl2-sys", "windows-sys"], &["signal-hook", "cmake"]);
    assert!(archive.text("licences/crates.txt").contains("Sam Lantinga"));
    assert!(archive.text("licences/mingw-w64.txt").to_lowercase().contains("mingw-w64"));
    let screen = Screen::start(&network, 640, 480);
    let wine = Wine::start(&screen, &archive);

    // The world runs slowly, so that an emulator on a busy machine keeps up.
    let mut server = Process::spawn("the server", wine.command(&[SERVER, "--set", "speed=50"]));
    server.wait_for("listening on 0.0.0.0:27015");
    let config = "name = Wii\r\nconnect = 127.0.0.1\r\nlog_positions = yes\r\n";
    let mut wii = wii_from(&homebrew, config).cache_emulation(false).start(&network);
    wii.wait_for("Joined");
    let words = [
        "crateyard.exe",
        "--connect",
        "localhost",
        "--name",
        "Windows",
        "--set",
        "log_positions=yes",
    ];
    let mut game = Process::spawn("the Windows game", wine.command(&words));
    game.wait_for("Joined");

    let start = see(&mut wii, "Windows", |_| true);
    let id = window(&screen, "^Crateyard$");
    run(screen.command("xdotool").args(["windowfocus", &id, "keydown", "s"]));
    see(&mut wii, "Windows", |sight| sight.at.z > start.at.z + 8.0);
    run(screen.command("xdotool").args(["keyup", "s"]));
    let start = see(&mut game, "Wii", |_| true);
    wii.pad(0).left_stick(0.0, 1.0);
    see(&mut game, "Wii", |sight| sight.at.z < start.at.z - 1.0);
    keep(&screen.wait_until("the game", |picture| !picture.is_blank()), "windows-game");

    // Wine makes this signal a Ctrl-C.
    server.signal("INT");
    assert!(server.wait_for_exit().success());
    for file in ["player.key", "server/saves/yard.world"] {
        assert!(wine.games_folder().join(file).is_file(), "{file}");
    }
}

#[test]
fn a_map_is_made_and_hosted_on_paths_as_windows_writes_them() {
    let (_turn, network) = (turn(), Namespace::new());
    let archive = Archive::unpack("windows");
    let screen = Screen::start(&network, 640, 480);
    let wine = Wine::start(&screen, &archive);
    let (sources, world) = (archive.home.path().join("Zoë's art"), r"D:\My world");
    fs::create_dir(&sources).unwrap();
    let cook = |model: &str| {
        fs::write(sources.join("floor.obj"), model.replace('\n', "\r\n")).unwrap();
        run(&mut wine.command(&["yard.exe", "cook", "--draft", r"D:\Zoë's art", r"..\My maps"]));
    };
    let host =
        |media| LiveServer::start(wine.command(&[SERVER]), world.as_ref(), &["--media", media]);

    cook(FLOOR);
    // So the program is given `"D:\My maps\"`, as a terminal completes it.
    let mut server = host(r#"D:\My maps""#);
    assert!(monitor(&network, &server.address()).contains("|floor|"));
    cook(&FLOOR.replace("20", "22"));
    server.wait_for("reloaded floor");
    let url = format!("http://{}/manifest.txt", server.address());
    let manifest =
        run(network.command("curl").args(["--silent", "--fail", "--noproxy", "*", &url]));
    assert!(manifest.contains("floor"), "{manifest}");

    // Windows reports each datagram that is too long, and each answer that finds nobody, as an error.
    let datagrams = r#"for _ in {1..200}; do
        printf '%2000s' >/dev/udp/127.0.0.1/$0
        printf '\xff\xff\xff\xffTSource Engine Query\0' >/dev/udp/127.0.0.1/$0
    done"#;
    run(network.command("bash").args(["-ec", datagrams, &server.port.to_string()]));
    assert!(monitor(&network, &server.address()).contains("|floor|"));

    let mut second = Process::spawn("a second server", wine.command(&[SERVER, "--data", world]));
    second.wait_for("another server is using this folder");
    assert!(!second.wait_for_exit().success());

    for _ in 0..2 {
        server.type_line("save\r");
        server.wait_for(r"saved D:\My world\saves");
    }
    server.type_line("stop\r");
    assert!(server.wait_for_exit().success());
    let saves = fs::read_dir(archive.home.path().join("My world/saves")).unwrap().flatten();
    assert!(saves.map(|it| it.path()).all(|it| it.extension().unwrap() != "new"));

    let server = host(r"d:/my MAPS\");
    assert!(monitor(&network, &server.address()).contains("|floor|"));
}

#[test]
fn an_error_goes_to_the_terminal_or_after_a_double_click_to_a_window() {
    let (_turn, network) = (turn(), Namespace::new());
    let archive = Archive::unpack("windows");
    let screen = Screen::start(&network, 800, 600);
    let wine = Wine::start(&screen, &archive);

    let mut game = Process::spawn("the game", wine.command(&["crateyard.exe", "--map", "moon"]));
    game.wait_for("crateyard: there is no map named");
    assert_eq!(game.wait_for_exit().code(), Some(1));

    // `start` opens a program as Explorer does.
    let click = |program| {
        Process::spawn(program, wine.command(&["start", "/wait", program, "--map", "moon"]))
    };
    let mut game = click("crateyard.exe");
    let id = window(&screen, "^Crateyard stopped$");
    keep(&screen.wait_until_still(), "windows-error");
    run(screen.command("xdotool").args(["windowfocus", &id, "key", "Return"]));
    assert_eq!(game.wait_for_exit().code(), Some(1));

    let (clicked, mut server) = (Instant::now(), click(SERVER));
    window(&screen, "crateyard-server");
    assert_eq!(server.wait_for_exit().code(), Some(1));
    assert!(clicked.elapsed().as_secs() >= 30, "its console closed before it could be read");
}
