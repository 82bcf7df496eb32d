//! Bindings, from the menus and from `config.txt`, and the help that shows them.

use app::input::{Button, Key, Mouse, Pad, PadKind};
use glam::Vec2;
use tests::room::{Card, Room};

use crate::{at_a_pc, click, is_playing, on_a_sofa, saved};

const KEYS: [&str; 3] = ["Settings", "Controls", "Keyboard and mouse"];

/// From the main menu.
fn help(mut room: Room) -> String {
    room.go(0, &["Help"]);
    room.seats[0].words()
}

#[test]
fn a_new_key_is_explained_saved_and_works_after_a_restart() {
    let card = Card::config("# Mine\n");
    let mut room = at_a_pc(&card);
    room.go(0, &[&KEYS[..], &["Jump"]].concat());
    room.tap(0, &[Key::E]);
    assert!(room.seats[0].shows(r#"E is now "Jump". "Sit or turn" had it, and now has Space."#));
    room.go(0, &["Help"]);
    room.tap(0, &[Key::H]);
    let lines = "key_jump = E\nkey_interact = Space\nkey_help = H\n";
    assert_eq!(saved(&mut room, &card), format!("# Mine\n{lines}"));

    let mut room = at_a_pc(&card);
    room.tap(0, &[Key::Enter, Key::F1]);
    assert!(is_playing(&room, 0));
    room.tap(0, &[Key::H]);
    assert!(room.seats[0].shows("E Jump") && room.seats[0].shows("Space Sit"));
    room.tap(0, &[Key::H]);

    room.menu(0, &[&KEYS[..], &["Restore the defaults"]].concat());
    saved(&mut room, &card);
    assert_eq!(help(at_a_pc(&card)), help(at_a_pc(&Card::config(""))));
}

#[test]
fn nobody_can_bind_the_way_back_to_the_menu() {
    let card = Card::config("");
    let mut room = at_a_pc(&card);
    room.go(0, &[&KEYS[..], &["Jump"]].concat());
    room.tap(0, &[Key::Escape]);
    assert!(room.seats[0].shows("Nothing has changed"));
    room.tap(0, &[Key::Enter, Key::F3]);
    assert!(room.seats[0].shows("F3 is kept for the counters"));
    room.tap(0, &[Key::Escape]);

    room.go(0, &["Pad", "Jump"]);
    room.until(|room| room.seats[0].shows("Nothing has changed"));
    room.press(0, 2, &[Button::A, Button::Start]);
    assert!(room.seats[0].has_focus_on("Jump"));
    assert_eq!(saved(&mut room, &card), "");

    // The menus keep their own buttons, whatever those do in the game.
    room.press(0, 2, &[Button::A, Button::B]);
    assert!(room.seats[0].has_focus_on("Jump"));
    assert_eq!(saved(&mut room, &card), "pad_jump = B\npad_undo = A\n");
    room.press(0, 2, &[Button::B]);
    assert!(room.seats[0].has_focus_on("Pad"));
}

#[test]
fn bindings_are_read_as_people_write_them_and_bad_ones_are_named() {
    let config = "\u{FEFF}Key Jump = middle-CLICK ,  j\r\nkey_fly = e\r\nkey_use = J\r\nkey_undo = Esc\r\n\
        pad_jump = Space\r\nkey_dance = X\r\npad_forward = A\r\nkey_redo = A, B, C\r\nmouse_sensitivity = 0";
    let room = at_a_pc(&Card::config(config));
    let mut problems = at_a_pc(&Card::config(config));
    problems.go(0, &["Problems"]);
    for words in [
        "line 3: key_jump has J already",
        "line 4: Esc is kept for the menu",
        "line 5: pad_jump is none or up to two buttons such as A, Z or Up, not \"Space\"",
        "line 6: there is no setting \"key_dance\"",
        "line 7: there is no setting \"pad_forward\"",
        "line 8: key_redo is none or up to two keys",
        "line 9: mouse_sensitivity is a number from 10 to 300",
    ] {
        if !problems.seats[0].shows(words) {
            problems.tap(0, &[Key::Down; 4]);
        }
        assert!(problems.seats[0].shows(words), "{words}: {}", problems.seats[0].words());
    }
    let help = help(room);
    assert!(help.contains("MiddleclickJump") && help.contains("EFly") && !help.contains("Sit"));
}

#[test]
fn a_remotes_bad_bindings_are_named() {
    let mut room = at_a_pc(&Card::config("remote_jump = C\nnunchuk_use = home\nremote_undo = A,"));
    room.go(0, &["Problems"]);
    for words in [
        "line 1: remote_jump is none or up to two of A, B, 1, 2, + and -, not \"C\"",
        "line 2: HOME is kept for the menu",
        "line 3: remote_undo is none or",
    ] {
        assert!(room.seats[0].shows(words), "{words}: {}", room.seats[0].words());
    }
}

#[test]
fn help_shows_the_buttons_of_the_device_in_hand() {
    let mut room = at_a_pc(&Card::default());
    room.tap(0, &[Key::Enter, Key::F1]);
    assert!(room.seats[0].shows("WASD Walk") && room.seats[0].shows("Left click Grab"));
    click(&mut room, "Holding");
    assert!(room.seats[0].shows("Right click Freeze"));
    room.seats[0].input.pads[0] = Some(Pad { kind: PadKind::Pc, ..Pad::default() });
    room.press(0, 0, &[Button::R]);
    assert!(room.seats[0].shows("X Stand up") && room.seats[0].shows("RB Change view"));
    room.press(0, 0, &[Button::B]);
    assert!(is_playing(&room, 0));

    let help = help(on_a_sofa(&Card::config("")));
    assert!(help.contains("CstickLook") && help.contains("ZChangeview") && !help.contains("Redo"));
}

#[test]
fn the_look_is_as_fast_and_as_upright_as_it_is_set() {
    /// How far the sky's up leans in the eye after a move of the mouse.
    fn lean(card: &Card, counts: f32) -> f32 {
        let mut room = at_a_pc(card);
        room.tap(0, &[Key::Enter]);
        room.seats[0].input.mouse = Some(Mouse { motion: Vec2::Y * counts, ..Mouse::default() });
        room.frame();
        let tests::room::Seat { app, list, .. } = &room.seats[0];
        let scenery =
            list.objects.iter().find(|it| app.stock().pack[it.material].lightmap.is_some());
        scenery.unwrap().model_to_eye.y_axis.z
    }
    let (card, usual) = (Card::config(""), Card::config(""));
    let mut room = at_a_pc(&card);
    room.go(0, &["Settings", "Controls", "Invert"]);
    room.focus(0, "Mouse look");
    room.tap(0, &[Key::Right; 10]);
    assert_eq!(saved(&mut room, &card), "invert_look = on\nmouse_sensitivity = 200\n");
    assert!((lean(&card, 20.0) - lean(&usual, -40.0)).abs() < 1e-4);
    assert!((lean(&card, 20.0) - lean(&usual, 20.0)).abs() > 0.05);
}
