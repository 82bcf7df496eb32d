//! The menus on a GameCube, as a television shows them.

use tests::{Dolphin, Machine, Namespace, Tolerance, see};

const TOLERANCE: Tolerance = Tolerance { level: 16, share: 0.003 };
/// The camera looks at the sky, so that the pictures are of the menus alone.
const SETTINGS: [&str; 6] = [
    "name=Zoë",
    "main_menu=on",
    "pause_at=400",
    "camera=0 60 0 0 85",
    "log_positions=yes",
    "key_repeat=off",
];

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_pad_goes_from_the_main_menu_to_the_keyboard_and_the_help() {
    let network = Namespace::new();
    let setup = Dolphin::program(Machine::Cube, "crateyard-cube").arguments(&SETTINGS);
    let mut cube = setup.with_screen().start(&network);
    cube.wait_for("Paused at step 400");
    cube.screen().expect_picture("menu-main", TOLERANCE);
    let ways: [(&[&str], _); 3] = [
        (&["D_UP", "D_UP", "A"], "menu-help"),
        (&["B", "D_UP", "A", "D_UP", "D_UP", "D_UP", "D_UP", "A"], "menu-controls"),
        (&["B", "D_DOWN", "D_DOWN", "D_DOWN", "D_DOWN", "A"], "menu-keyboard"),
    ];
    for (buttons, picture) in ways {
        cube.press(buttons);
        cube.screen().expect_picture(picture, TOLERANCE);
        cube.release("A");
    }
    cube.press(&["D_RIGHT", "A", "START"]);
    // A console's log is ASCII.
    see(&mut cube, r"Zo\u{eb}2", |_| true);
    cube.release("START");
    // Into the game, and out of it by the pause menu.
    cube.press(&["START", "START", "D_UP", "A"]);
    assert!(cube.wait_for_exit().success());
}
