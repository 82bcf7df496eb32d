//! From the main menu to a car that two have built, and to the same car after a restart.
//!
//! With `SCREENSHOTS` naming a folder, the restarted Wii has a screen, and its pictures go there.

use std::path::PathBuf;

use glam::{Vec3, vec3};
use sim::{Blueprint, Form};
use tempfile::TempDir;
use tests::{Dolphin, Machine, Namespace, Screen, SdCard, Sight, pc_game, run, see};

use crate::builder::{Builder, Desk};
use crate::{at_rest, server, turn};

/// On open ground ahead of the first two spawns, and over 20 m from the starting gate's post.
const WORKSHOP: Vec3 = vec3(-1.0, 0.0, 7.5);
const SCREENSHOTS: &str = "SCREENSHOTS";
const SAVED: &str = "apps/crateyard/contraptions/Car 1.rig";

fn shoot(wii: &Dolphin, name: &str) {
    if let Some(folder) = std::env::var_os(SCREENSHOTS).filter(|_| wii.has_screen()) {
        wii.screenshot().save(&PathBuf::from(folder).join(format!("{name}.png")));
    }
}

fn wii(network: &Namespace, card: SdCard, has_screen: bool) -> Dolphin<'_> {
    let setup = Dolphin::program(Machine::Wii, "crateyard-wii").sd_card(card);
    let mut wii = if has_screen { setup.with_screen() } else { setup }.start(network);
    wii.wait_for("Playing alone");
    wii
}

/// Puts what is in hand at the workshop, and gives where that came to be.
fn place(wii: &mut Dolphin) -> Vec3 {
    let point = wii.aim(WORKSHOP, "map", |point| point.distance(WORKSHOP) < 0.3);
    shoot(wii, "ghost");
    wii.tap(&["R"]);
    point
}

/// Sits in the seat at this place, and drives 20 m.
fn drive(wii: &mut Dolphin, seat: Vec3) -> Sight {
    wii.aim(seat, "seat", |_| true);
    wii.tap(&["X"]);
    let start = see(wii, "Wii", |sight| sight.form == Form::Seated);
    wii.pad(0).left_stick(0.0, 0.45);
    see(wii, "Wii", |sight| sight.at.distance(start.at) > 8.0);
    shoot(wii, "driving");
    see(wii, "Wii", |sight| sight.form == Form::Seated && sight.at.distance(start.at) > 20.0);
    wii.pad(0).left_stick(0.0, 0.0);
    start
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_wii_and_a_pc_build_a_car_drive_it_and_load_it_after_a_restart() {
    let _turn = turn();
    let (network, home) = (Namespace::new(), TempDir::new().unwrap());
    let mut server = server(&network, &home);
    let recent = format!("recent={}", server.address());
    let config = format!("name=Wii\n{recent}\nlog_positions=yes\nkey_repeat=off\n");
    let mut wii =
        wii(&network, SdCard::standard().file("apps/crateyard/config.txt", config), false);

    // "Join a game", and the server that was played on before.
    wii.tap(&["D_DOWN", "D_DOWN", "A", "D_UP", "D_UP", "D_UP", "A"]);
    server.wait_for("Wii joined");
    let screen = &Screen::start(&network, 320, 240);
    let arguments = ["name=PC", &recent, "log_positions=yes", "quality=low", "resolution=320x240"]
        .map(|it| ["--set", it])
        .concat();
    let mut pc = Desk { game: pc_game(screen, home.path(), &arguments), screen };
    pc.game.wait_for("Playing alone");
    screen.move_window_to_corner(&pc.game);
    run(screen.command("xdotool").args(["mousemove", "4", "4"]));
    pc.glance();
    pc.tap(&["Down", "Down", "Return", "Up", "Up", "Up", "Return"]);
    server.wait_for("PC joined");
    see(&mut pc.game, "Wii", |_| true);
    see(&mut wii, "PC", |_| true);

    // The Wii lays the plank, which is not the PC's to change.
    wii.tap(&["Y", "A"]);
    let plank = place(&mut wii);
    pc.tap(&["2"]);
    let aim_at_end = |pc: &mut Desk, end: f32| {
        pc.aim(plank + vec3(0.3, 0.2, end), "plank", |point| point.z * end > 0.5);
    };
    aim_at_end(&mut pc, -1.0);
    run(screen.command("xdotool").args(["click", "1"]));
    pc.game.wait_for("That is somebody else's");

    // The Friends tab is the last, and its first row shares with everyone.
    wii.tap(&["Y", "L", "A", "R", "R"]);
    for end in [-1.0, 1.0] {
        aim_at_end(&mut pc, end);
        pc.tap(&["click"]);
    }

    // The seat is the third tool. It is turned to face the open side of the yard.
    wii.tap(&["D_RIGHT", "D_RIGHT", "A", "D_UP", "D_UP"]);
    wii.aim(plank + Vec3::Y * 0.5, "plank", |point| {
        point.y > 0.07 && point.with_y(0.0).length() < 0.5
    });
    wii.tap(&["R"]);
    let start = drive(&mut wii, plank + Vec3::Y * 0.9);
    see(&mut pc.game, "Wii", |sight| {
        sight.form == Form::Seated && sight.at.distance(start.at) > 20.0
    });

    // The copier is before the grabber. Copying adds "Paste" and "Save the copy" to the Builds tab.
    let parked = at_rest(&mut wii, "Wii");
    wii.tap(&["X", "D_LEFT", "D_LEFT", "D_LEFT"]);
    wii.aim(parked.at, "seat", |_| true);
    wii.tap(&["R", "Y", "R", "R", "D_LEFT"]);
    wii.press(&["A"]);
    wii.wait_for("Saved it as Car 1");
    wii.release("A");
    wii.tap(&["B"]);
    wii.quit_by_menu();
    drop((pc, server));

    let car = Blueprint::from_bytes(&SdCard::read(&wii.sd_image(), SAVED).unwrap()).unwrap();
    let mut kinds = Vec::from_iter(car.pieces.iter().map(|piece| &*piece.kind));
    kinds.sort_unstable();
    assert_eq!(kinds, ["Plank", "Seat", "Wheel", "Wheel", "Wheel", "Wheel"]);

    // "Play", and the last tile of the Builds tab. The car is turned to face the player.
    let mut wii = self::wii(
        &network,
        SdCard::copy_of(wii.sd_image()),
        std::env::var_os(SCREENSHOTS).is_some(),
    );
    for (buttons, tab) in
        [(&["A", "Y"][..], "things"), (&["R"], "tools"), (&["R", "R", "D_LEFT"], "builds")]
    {
        wii.tap(buttons);
        shoot(&wii, tab);
    }
    wii.tap(&["A", "D_UP", "D_UP", "D_UP", "D_UP"]);
    let car = place(&mut wii);
    drive(&mut wii, car + Vec3::Y * 0.9);
}
