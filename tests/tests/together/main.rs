//! The real programs in one world: a server, consoles in Dolphin, and the PC game in a window.
#![cfg(feature = "live")]

mod builder;
mod car;
mod mixed;
mod remotes;

use sim::Form;
use tempfile::TempDir;
use tests::{
    Dolphin, LiveServer, Machine, Namespace, Process, Screen, SdCard, Sight, pc_game, program, run,
    see, turn,
};

/// The world runs slowly, so that an emulator on a busy machine keeps up.
const SPEED: &str = "speed=50";

fn server(network: &Namespace, home: &TempDir) -> LiveServer {
    LiveServer::start(network.command(program("crateyard-server")), home.path(), &["--set", SPEED])
}

/// Started as from the Homebrew Channel, with its settings as Notepad saves them.
fn wii<'a>(network: &'a Namespace, name: &str, port: u16) -> Dolphin<'a> {
    let config = format!(
        "\u{FEFF}Name = {name}\r\nconnect = 127.0.0.1:{port}\r\nlog_positions = yes\r\nkey_repeat = off\r\n"
    );
    Dolphin::program(Machine::Wii, "crateyard-wii")
        .sd_card(SdCard::standard().file("apps/crateyard/config.txt", config))
        .cache_emulation(true)
        .start(network)
}

fn pc(screen: &Screen, home: &TempDir, server: &mut LiveServer) -> Process {
    let arguments = ["--connect", &server.address(), "--name", "PC", "--set", "log_positions=yes"];
    let mut game = pc_game(screen, home.path(), &arguments);
    server.wait_for("PC joined");
    game.wait_for("Joined");
    screen.move_window_to_corner(&game);
    run(screen.command("xdotool").args(["mousemove", "100", "100"]));
    game
}

fn key(screen: &Screen, action: &str, key: &str) {
    run(screen.command("xdotool").args([action, key]));
}

fn near(a: Sight, b: Sight) -> bool {
    a.at.distance(b.at) < 0.05
}

fn at_rest(game: &mut Process, name: &str) -> Sight {
    let mut last = None;
    see(game, name, |sight| last.replace(sight) == Some(sight))
}

/// Takes the PC's player through these forms.
fn switch_to(screen: &Screen, pc: &mut Process, forms: &[Form]) {
    for &form in forms {
        // Held, since one frame's controls can come too late for a server on a busy machine.
        key(screen, "keydown", "f");
        see(pc, "PC", |sight| sight.form == form);
        key(screen, "keyup", "f");
        (0..4).for_each(|_| _ = see(pc, "PC", |_| true));
    }
}

fn all_see_all_walk(
    consoles: &mut [Dolphin; 2],
    names: [&str; 2],
    pc: &mut Process,
    screen: &Screen,
) {
    let starts = [names[0], names[1], "PC"].map(|name| (name, see(pc, name, |_| true)));
    consoles.iter().for_each(|console| console.pad(0).left_stick(0.0, -1.0));
    key(screen, "keydown", "s");
    let [first, second] = consoles;
    for game in [&mut **first, &mut **second, pc] {
        for (name, start) in starts {
            see(game, name, |sight| sight.at.z > start.at.z + 3.0);
        }
    }
    key(screen, "keyup", "s");
}

#[test]
fn a_wii_and_a_pc_shove_each_other_and_drive() {
    let _turn = turn();
    let (network, home) = (Namespace::new(), TempDir::new().unwrap());
    let mut server = server(&network, &home);
    let mut wii = wii(&network, "Wii", server.port);
    server.wait_for("Wii joined");
    wii.wait_for("Joined");
    let screen = Screen::start(&network, 640, 480);
    let mut pc = pc(&screen, &home, &mut server);

    // Both become crates: by the build menu's Me tab, and by the key that steps through the forms.
    wii.press(&["Y", "L", "L", "D_RIGHT", "D_RIGHT", "D_RIGHT", "A"]);
    see(&mut pc, "Wii", |sight| sight.form == Form::Crate);
    wii.release("A");
    switch_to(&screen, &mut pc, &[Form::Car, Form::Crate]);

    // They start side by side, the Wii on the left, and agree on that.
    let [wii_start, pc_start] = ["Wii", "PC"].map(|name| at_rest(&mut pc, name));
    assert!((pc_start.at - wii_start.at).abs_diff_eq(glam::Vec3::X * 5.0, 0.05));
    see(&mut wii, "Wii", |sight| near(sight, wii_start));
    see(&mut wii, "PC", |sight| near(sight, pc_start));

    // The pad moves the Wii's crate and no other.
    wii.pad(0).left_stick(0.0, -1.0);
    see(&mut pc, "Wii", |sight| sight.at.z > wii_start.at.z + 2.0);
    see(&mut wii, "Wii", |sight| sight.at.z > wii_start.at.z + 2.0);
    wii.pad(0).left_stick(0.0, 0.0);
    assert!(near(see(&mut wii, "PC", |_| true), pc_start));
    let reset_wii = |wii: &mut Dolphin| {
        wii.pad(0).press("B");
        see(wii, "Wii", |sight| near(sight, wii_start));
        wii.pad(0).release("B");
    };
    reset_wii(&mut wii);

    // The keys move the PC's crate and no other.
    key(&screen, "keydown", "s");
    see(&mut wii, "PC", |sight| sight.at.z > pc_start.at.z + 2.0);
    see(&mut pc, "PC", |sight| sight.at.z > pc_start.at.z + 2.0);
    key(&screen, "keyup", "s");
    assert!(near(see(&mut pc, "Wii", |_| true), wii_start));
    let reset_pc = |pc: &mut Process| {
        key(&screen, "key", "r");
        see(pc, "PC", |sight| near(sight, pc_start));
    };
    reset_pc(&mut pc);

    // Each shoves the other.
    wii.pad(0).left_stick(1.0, 0.0);
    see(&mut pc, "PC", |sight| sight.at.x > pc_start.at.x + 1.0);
    wii.pad(0).left_stick(0.0, 0.0);
    see(&mut wii, "PC", |sight| sight.at.x > pc_start.at.x + 1.0);
    reset_wii(&mut wii);
    reset_pc(&mut pc);
    key(&screen, "keydown", "a");
    see(&mut wii, "Wii", |sight| sight.at.x < wii_start.at.x - 1.0);
    key(&screen, "keyup", "a");
    see(&mut pc, "Wii", |sight| sight.at.x < wii_start.at.x - 1.0);
    reset_pc(&mut pc);
    reset_wii(&mut wii);

    // Both become cars and drive off.
    wii.press(&["Y", "D_LEFT", "A"]);
    see(&mut pc, "Wii", |sight| sight.form == Form::Car);
    wii.release("A");
    switch_to(&screen, &mut pc, &[Form::Walker, Form::Car]);
    see(&mut wii, "PC", |sight| sight.form == Form::Car);
    wii.pad(0).triggers(0.0, 1.0);
    key(&screen, "keydown", "w");
    see(&mut pc, "Wii", |sight| sight.form == Form::Car && sight.at.z < wii_start.at.z - 8.0);
    see(&mut wii, "PC", |sight| sight.form == Form::Car && sight.at.z < pc_start.at.z - 8.0);
    key(&screen, "keyup", "w");

    // Ending the program is leaving.
    pc.signal("TERM");
    server.wait_for("PC left: the player left");
    assert!(pc.wait_for_exit().success());
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_pc_a_near_wii_and_a_far_one_play_together() {
    let _turn = turn();
    let (network, home) = (Namespace::new(), TempDir::new().unwrap());
    let mut server = server(&network, &home);
    let mut relay = network.command(env!("CARGO_BIN_EXE_udp-relay"));
    relay.args(["27015", &server.port.to_string(), "45"]);
    let mut relay = Process::spawn("the relay", relay);
    relay.wait_for("listening");
    let mut wiis = [("Near", server.port), ("Far", 27015)].map(|(name, port)| {
        let mut wii = wii(&network, name, port);
        wii.wait_for("Joined");
        wii
    });
    let screen = Screen::start(&network, 640, 480);
    let mut pc = pc(&screen, &home, &mut server);

    all_see_all_walk(&mut wiis, ["Near", "Far"], &mut pc, &screen);

    key(&screen, "key", "t");
    // Text in the same frame as the key that opens the chat is not taken, so let a frame pass.
    see(&mut pc, "PC", |_| true);
    see(&mut pc, "PC", |_| true);
    key(&screen, "type", "wait for me");
    key(&screen, "key", "Return");
    wiis.iter_mut().for_each(|wii| _ = wii.wait_for("<PC> wait for me"));

    server.type_line("status");
    let ping: u32 = server.wait_until("the far Wii's status", |line| {
        line.split_once("Far: ")?.1.split_once("ping ")?.1.split(' ').next()?.parse().ok()
    });
    assert!(ping >= 89, "{ping} ms");
}
