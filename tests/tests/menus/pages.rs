//! Getting about, and the pages that need nobody else.

use app::Machine;
use app::input::{Button, Key, Mouse};
use glam::{Vec2, vec2};
use tests::room::{Card, Room};

use crate::{at_a_pc, click, is_playing, on_a_sofa, point, point_and_press, saved, sit};

#[test]
fn the_game_starts_in_the_main_menu_and_one_press_plays() {
    let mut room = at_a_pc(&Card::default());
    room.tap(0, &[Key::Escape]);
    assert!(room.seats[0].has_focus_on("Play") && room.seats[0].shows("No config.txt"));
    room.tap(0, &[Key::Enter]);
    assert!(is_playing(&room, 0));

    for port in 0..4 {
        let mut room = on_a_sofa(&Card::default());
        room.press(0, port, &[Button::A]);
        assert!(is_playing(&room, 0));
    }
}

#[test]
fn a_game_that_is_told_what_to_show_skips_it() {
    let settings = [
        ("connect = 127.1.0.1", false),
        ("host = yes", false),
        ("pause_at = 400", false),
        ("camera = 0 5 0 0 0", false),
        ("Main Menu = OFF", false),
        ("host = yes\nmain_menu = on", true),
        ("map = yard", true),
    ];
    for (config, has_menu) in settings {
        assert_eq!(!is_playing(&at_a_pc(&Card::config(config)), 0), has_menu, "{config}");
    }
}

#[test]
fn every_page_keeps_to_the_safe_area_and_back_returns_to_its_row() {
    let ways: [&[&str]; 17] = [
        &["Maps, games and saves", "Choose a map"],
        &["Maps, games and saves", "Choose a game"],
        &["Maps, games and saves", "Save or load"],
        &["Join a game"],
        &["Join a game", "Type an address"],
        &["Host a game"],
        &["Storage"],
        &["Settings", "Your name"],
        &["Settings", "Video"],
        &["Settings", "Audio"],
        &["Settings", "Controls"],
        &["Settings", "Controls", "Keyboard and mouse"],
        &["Settings", "Network"],
        &["Settings", "Panorama", "This screen"],
        &["Settings", "Diagnostics"],
        &["Help"],
        &["Problems"],
    ];
    let mut room = at_a_pc(&Card::config(&format!("{} = 1", "long ".repeat(20))));
    room.until(|room| room.seats[0].app.notices().next().is_none());
    for way in ways {
        room.go(0, way);
        room.wait(5);
        let list = &room.seats[0].list;
        // Letters have clear margins, and the world is dimmed from the very corner.
        let (min, max) = (list.canvas * 0.05 - 4.0, list.canvas * 0.95 + 4.0);
        for area in list.quads.iter().map(|quad| quad.area).filter(|it| it.min != Vec2::ZERO) {
            assert!(area.min.cmpge(min).all() && area.max.cmple(max).all(), "{way:?}: {area:?}");
        }
        assert!(!room.seats[0].shows("…"), "{way:?} cuts words: {}", room.seats[0].words());
        for label in way.iter().rev() {
            room.tap(0, &[Key::Escape]);
            assert!(room.seats[0].has_focus_on(label), "{label}");
        }
    }
}

#[test]
fn a_mouse_clicks_scrolls_and_picks_from_a_drop_list() {
    let card = Card::config("");
    let mut room = at_a_pc(&card);
    for words in ["Settings", "Video", "Shadows", "low"] {
        click(&mut room, words);
    }
    assert_eq!(saved(&mut room, &card), "shadows = low\n");
    click(&mut room, "Renderer");
    room.tap(0, &[Key::Escape]);
    assert!(room.seats[0].has_focus_on("Renderer"), "Escape closes only the list");

    assert!(!room.seats[0].shows("Counters"));
    room.seats[0].input.mouse = Some(Mouse { wheel: -9, ..Mouse::default() });
    room.frame();
    assert!(room.seats[0].shows("Counters"));
}

#[test]
fn a_pads_pointer_has_a_cursor_and_clicks_with_a() {
    let card = Card::config("");
    let mut room = on_a_sofa(&card);
    let nowhere = vec2(0.8, 0.6);
    point(&mut room, nowhere);
    let list = &room.seats[0].list;
    let cursor = list.quads.last().unwrap().area;
    assert!(cursor.min.midpoint(cursor.max).distance(nowhere * list.canvas) < 0.1);
    room.press(0, 1, &[Button::A]);
    assert!(!is_playing(&room, 0), "it points at nothing");

    for words in ["Settings", "Your name"] {
        point_and_press(&mut room, words);
    }
    // Each key is found by those that follow it.
    for keys in
        ["Erase Cancel", "Erase Cancel", "Shift àéñ", "ZXC", "op[", "àéñ", "ëęě", "Done Zoë"]
    {
        point_and_press(&mut room, keys);
    }
    assert_eq!(saved(&mut room, &card), "name = Zoë\n");
    room.until(|room| room.seats[0].position("Zoë").is_some());
    assert!(room.seats[0].shows("Zoë") && room.seats[0].position("Me").is_none());
}

#[test]
fn a_held_direction_repeats_as_far_as_the_last_row() {
    for (config, last) in [("", "Quit"), ("key_repeat = off", "Maps")] {
        let mut room = on_a_sofa(&Card::config(config));
        room.seats[0].input.pads[0].get_or_insert_default().left_stick = Vec2::NEG_Y;
        room.wait(15);
        assert!(room.seats[0].has_focus_on("Maps"));
        room.wait(120);
        assert!(room.seats[0].has_focus_on(last));
    }
}

#[test]
fn menus_sound_as_loud_as_the_audio_page_says() {
    let card = Card::config("music_volume = 0\n");
    let mut room = on_a_sofa(&card);
    room.seats[0].app.start_sound(48_000);
    let is_heard = |room: &mut Room, button| {
        let mut second = vec![audio::Frame::default(); 48_000];
        room.seats[0].app.mix(&mut second);
        room.press(0, 0, &[button]);
        room.seats[0].app.mix(&mut second);
        second.iter().any(|frame| *frame != audio::Frame::default())
    };
    room.wait(300);
    room.go(0, &["Settings", "Audio"]);
    let presses = [Button::X, Button::Down, Button::B, Button::A];
    assert_eq!(presses.map(|button| is_heard(&mut room, button)), [false, true, true, true]);
    room.press(0, 0, &[Button::Left; 20]);
    assert!(!is_heard(&mut room, Button::Down));
    assert_eq!(saved(&mut room, &card), "music_volume = 0\nvolume = 0\n");
}

#[test]
fn the_pause_menu_stops_a_world_unless_it_is_open_to_others() {
    let step = |room: &Room| room.seats[0].app.world().unwrap().step();
    for (config, stops) in [("main_menu = off", true), ("host = yes", false)] {
        let mut room = at_a_pc(&Card::config(config));
        room.wait(60);
        room.tap(0, &[Key::Space, Key::Escape]);
        room.wait(5);
        let before = step(&room);
        room.wait(30 * 60);
        assert_eq!((step(&room) == before, room.seats[0].shows("Paused")), (stops, stops));

        let before = step(&room);
        room.go(0, &["Resume"]);
        room.wait(30);
        assert!((80..130).contains(&(step(&room) - before)), "it goes on from where it was");
    }
}

#[test]
fn a_paused_world_is_renamed_saved_loaded_and_replaced() {
    let mut room = at_a_pc(&Card::config("main_menu = off"));
    room.menu(0, &["Settings", "Your name"]);
    room.enter(0, "Åsa");
    room.until(|room| room.seats[0].position("Åsa").is_some());
    room.tap(0, &[Key::Escape]);
    room.go(0, &["Maps", "Save or load", "Save this world"]);
    room.until_told(0, "Saved the world");
    let saved_at = room.seats[0].position("Åsa").unwrap();

    for way in [["Maps", "Save or load", "Load yard"], ["Maps", "Choose a map", "yard"]] {
        room.roll(0, "Åsa", 0);
        room.menu(0, &way);
        room.menu(0, &[]);
        room.until(|room| {
            room.seats[0].position("Åsa").is_some_and(|at| at.distance(saved_at) < 0.5)
        });
        room.go(0, &["Resume"]);
    }
}

#[test]
fn the_pause_menu_takes_a_picture_without_itself() {
    let mut room = on_a_sofa(&Card::config("main_menu = off"));
    room.menu(0, &[]);
    room.focus(0, "Take a picture");
    let (now, tests::room::Seat { app, input, .. }) = (room.game.now(), &mut room.seats[0]);
    input.pads[0].get_or_insert_default().buttons.set(Button::A, true);
    assert!(app.frame(now, input, 4.0 / 3.0).quads.is_empty());
    app.take_screenshot(|| Err("there is no screen"));
    room.until_told(0, "there is no screen");
    assert!(room.seats[0].has_focus_on("Take a picture"));
}

#[test]
fn a_gamecube_is_given_its_address_and_a_wrong_one_stays_to_be_mended() {
    let (mut room, card) = (Room::new(), Card::config(""));
    room.machine = Machine::CUBE;
    sit(&mut room, "Me", &card);
    room.go(0, &["Settings", "Network", "Delay", "100 ms", "Address"]);
    room.enter(0, "192.168.1.500");
    assert!(room.seats[0].shows("ip_address is auto or an address"));
    room.tap(0, &[Key::Left, Key::Delete, Key::Enter]);
    assert!(room.seats[0].shows("192.168.1.50/24"));
    assert_eq!(saved(&mut room, &card), "delay = 100 ms\nip_address = 192.168.1.50\n");
}

#[test]
fn a_map_chosen_in_the_main_menu_leads_on_to_its_games() {
    let mut room = on_a_sofa(&Card::default());
    room.go(0, &["Maps, games and saves", "Choose a map", "yard"]);
    room.until(|room| room.seats[0].shows("The map is yard"));
    let challenge = |room: &Room| Some(room.seats[0].app.world()?.scene().contest()?.challenge);
    room.go(0, &["Tall order"]);
    room.until(|room| challenge(room) == Some(1));
    for (game, expected) in [("Ring road", Some(0)), ("Free build", None)] {
        room.wait(300);
        room.menu(0, &["Maps", "Choose a game", game]);
        room.wait(10);
        assert!(is_playing(&room, 0) && challenge(&room) == expected);
    }
}

#[test]
fn a_missing_root_is_asked_for_over_the_main_menu() {
    let mut room = at_a_pc(&Card::config("media = card:/"));
    room.until(|room| room.seats[0].shows("Where are they now?"));
    room.go(0, &["Use the built-in media"]);
    assert!(room.seats[0].has_focus_on("Play"));
}
