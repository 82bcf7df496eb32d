//! Where the game looks, and the screens for choosing.

use app::input::Key;
use tests::media::Edition;
use tests::room::{Card, Room, State};

use crate::{BEFORE_YARD, DUNE, MAPS, PIER, STORAGE, card_with, menu, playing, text};

#[test]
fn a_root_is_a_folder_a_bundle_or_an_address() {
    let usual = Card::default();
    usual.put_cooked("media", &PIER);
    let bundled = Card::config("media = sd:/packs/PIER.pack");
    bundled.put("packs/pier.pack", PIER.bundle());
    let afar = Card::config("media = http://web/");
    for card in [usual, card_with("media = ./maps/", &PIER), bundled, afar] {
        let mut room = Room::new();
        room.serve("web", PIER.files());
        room.sit("Me", card);
        room.until_playing(0, "pier");
        room.roll(0, "Me", 0);
        assert_eq!(room.seats[0].uploads, 1);
    }
}

#[test]
fn settings_from_notepad_on_a_memory_card_are_found_and_its_map_with_them() {
    let notepad = "\u{FEFF}Name=Me\r\nMap = PIER \r\n".encode_utf16().flat_map(u16::to_le_bytes);
    let card = Card::with("CONFIG.TXT", Vec::from_iter(notepad));
    card.put("pier.pack", PIER.bundle());
    for sd in [Card::default(), Card::default().in_state(State::Missing)] {
        let room = playing("pier", &sd, Some(&card));
        assert_eq!(room.seats[0].told, [""; 0]);
        assert_eq!(sd.names_in(""), [""; 0]);
    }
    assert_eq!(card.names_in(""), ["CONFIG.TXT", "pier.pack", "player.key"]);
}

#[test]
fn a_memory_card_without_settings_is_not_written_unasked() {
    let card = Card::default();
    playing("yard", &Card::default().in_state(State::Missing), Some(&card)).wait(60);
    assert_eq!(card.names_in(""), [""; 0]);
}

#[test]
fn the_maps_of_all_mounted_media_are_offered_by_menu_and_by_command() {
    let (sd, card) = (card_with("media = maps", &PIER), Card::with("dune.pack", DUNE.bundle()));
    sd.put("._dune.pack", "what a Mac leaves");
    let mut room = playing("pier", &sd, Some(&card));
    for (row, map) in [(1, "dune"), (2 + BEFORE_YARD, "yard"), (0, "pier")] {
        menu(&mut room, 0, &[MAPS, row]);
        room.until_playing(0, map);
        room.roll(0, "Me", 0);
    }
    room.tap(0, &[Key::T]);
    room.seats[0].input.typed = "/map DUNE".try_into().unwrap();
    room.tap(0, &[Key::Enter]);
    room.until_playing(0, "dune");
    assert_eq!((room.seats[0].uploads, room.seats[0].told.len()), (5, 0));
}

#[test]
fn bad_media_are_named_and_the_yard_is_played() {
    let with = |file: &str, contents: &[u8]| {
        let card = card_with("media = maps", &PIER);
        card.put(&format!("maps/{file}"), contents);
        card
    };
    let mut huge = PIER.pack.clone();
    huge[12..16].copy_from_slice(&(40_u32 << 20).to_be_bytes());
    let troubles = [
        (
            with("manifest.txt", b"version = 2"),
            "sd:/maps: manifest.txt, line 1: it is from a newer",
        ),
        (with(&PIER.pack_name(), b"half"), "has the wrong size"),
        (with(&PIER.pack_name(), &vec![7; PIER.pack.len()]), "has the wrong hash"),
        (card_with("media = maps", &Edition::of("pier", b"a poem".into())), "sd:/maps: "),
        (card_with("media = maps", &Edition::of("dune", PIER.pack.clone())), "has another inside"),
        (card_with("media = maps", &Edition::of("pier", huge)), "MiB, and there is room for 32"),
        (Card::with("old.pack", "a poem"), "sd:/old.pack: it is not Crateyard media"),
        (Card::config("media = ../x"), "are not names"),
        (Card::config("media = a\\b"), "separated by /"),
        (Card::config("media = https://web/"), "consoles have no TLS"),
        (Card::config("media_url = web"), "line 1: \"web\" is not a media address"),
    ];
    for (card, words) in troubles {
        let mut room = playing("yard", &card, None);
        room.until_told(0, words);
        room.roll(0, "Me", 0);
    }
}

#[test]
fn a_missing_root_opens_the_storage_screen_and_the_choice_joins_the_settings() {
    let config = "# Mine\r\nmedia = old # moved?\r\ncolour = red\r\n";
    let sd = Card::config(config);
    sd.put_cooked("games/new", &PIER);
    let mut room = playing("yard", &sd, None);
    assert!(room.seats[0].was_told("Cannot use the media: sd:/old: not found"));
    assert!(!room.seats[0].app.wants_mouse(), "a menu is open");
    // Into `games`, back out, and then all the way.
    room.choose(0, &[0, 0]);
    room.tap(0, &[Key::Escape]);
    room.choose(0, &[0, 0, 0]);
    room.until_playing(0, "pier");
    room.wait(3);
    assert_eq!(text(&sd, "config.txt"), config.replace("old", "sd:/games/new"));

    let mut room = playing("pier", &sd, None);
    menu(&mut room, 0, &[STORAGE, 1]);
    room.until_playing(0, "yard");
    room.wait(3);
    assert_eq!(text(&sd, "config.txt"), config.replace("old", "none"));

    sd.put_cooked("media", &PIER);
    let mut room = playing("yard", &sd, None);
    room.wait(200);
    assert!(room.seats[0].plays("yard"));
}

#[test]
fn a_root_on_a_card_that_is_put_in_late_is_taken_up() {
    let card = Card::with("pier.pack", PIER.bundle()).in_state(State::Missing);
    let mut room = playing("yard", &Card::config("media = card:/"), Some(&card));
    room.until_told(0, "card:/: no memory card");
    card.set_state(State::Sound);
    room.until_playing(0, "pier");
    assert!(room.seats[0].app.wants_mouse(), "the storage screen has gone");
}

#[test]
fn a_card_is_formatted_only_when_that_is_asked_for_and_confirmed() {
    let card = Card::with("other game", "hours of play").in_state(State::Unformatted);
    let mut room = playing("yard", &Card::default(), Some(&card));
    room.until_told(0, "Cannot use card:/: the memory card is not formatted.");
    menu(&mut room, 0, &[STORAGE, 1, 1, 0]);
    room.wait(10);
    assert_eq!(card.state(), State::Unformatted, "the first answer is no");

    room.choose(0, &[1, 1]);
    card.set_state(State::Sound);
    room.choose(0, &[1]);
    room.until_told(0, "it is another card by now");
    assert!(card.file("other game").is_some());

    card.set_state(State::Unformatted);
    menu(&mut room, 0, &[STORAGE, 1, 1, 1]);
    room.until_told(0, "memory card is formatted");
    assert_eq!((card.state(), card.file("other game")), (State::Sound, None));
}

#[test]
fn a_card_with_a_passing_fault_is_not_offered_formatting() {
    let card = Card::with("other game", "hours of play").in_state(State::BadContact);
    let mut room = playing("yard", &Card::default(), Some(&card));
    room.until_told(0, "the memory card does not answer");
    menu(&mut room, 0, &[STORAGE, 1, 1, 1]);
    room.wait(10);
    assert!(!room.seats[0].was_told("Formatting") && card.file("other game").is_some());
}

#[test]
fn a_slow_load_shows_its_progress_while_the_game_goes_on_and_can_be_stopped() {
    let sd = Card::with("pier.pack", PIER.bundle());
    let mut room = playing("yard", &sd, None);
    sd.set_state(State::Slow);
    menu(&mut room, 0, &[MAPS, 0]);
    room.until(|room| room.seats[0].app.loading().is_some());
    room.tap(0, &[Key::Escape]);
    room.wait(300);
    let seat = &room.seats[0];
    assert!(seat.was_told("Stopped loading") && seat.plays("yard") && seat.app.wants_mouse());

    menu(&mut room, 0, &[MAPS, 0]);
    let (step, mut shares) = (room.seats[0].app.world().unwrap().step(), Vec::new());
    room.until(|room| {
        shares.extend(room.seats[0].app.loading().map(|(done, all)| 100 * done / all));
        room.seats[0].plays("pier")
    });
    shares.dedup();
    assert!(shares.is_sorted() && shares.len() > 1, "{shares:?}");
    assert!(room.seats[0].app.world().unwrap().step() > step + 50);

    menu(&mut room, 0, &[MAPS, 1 + BEFORE_YARD]);
    room.until_playing(0, "yard");
    menu(&mut room, 0, &[MAPS, 0]);
    room.until(|room| room.seats[0].app.loading().is_some());
    sd.set_state(State::Missing);
    room.until_told(0, "Cannot load pier: sd:/pier.pack: no SD card.");
    room.roll(0, "Me", 0);
}

#[test]
fn a_map_that_will_not_load_leaves_the_others_of_its_root() {
    let sd = card_with("media = maps", &Edition::of("pier", b"a poem".into()));
    sd.put("maps/dune.pack", DUNE.bundle());
    let mut room = playing("yard", &sd, None);
    room.until_told(0, "Cannot use the media");
    menu(&mut room, 0, &[MAPS, 1]);
    room.until_playing(0, "dune");
}

#[test]
fn a_missing_root_leaves_the_loose_bundles_and_when_it_comes_the_chosen_world() {
    let sd = Card::config("media = maps");
    sd.put("dune.pack", DUNE.bundle());
    let mut room = playing("yard", &sd, None);
    while !room.seats[0].app.wants_mouse() {
        room.tap(0, &[Key::Escape]);
    }
    menu(&mut room, 0, &[MAPS, 0]);
    room.until_playing(0, "dune");
    sd.put_cooked("maps", &PIER);
    room.until(|room| room.seats[0].app.stock().library.has_map("pier"));
    room.wait(60);
    assert!(room.seats[0].plays("dune"));
}

#[test]
fn new_settings_do_not_hide_those_of_a_device_that_came_late() {
    let (sd, card) = (Card::default(), Card::config("name = Me\n").in_state(State::Missing));
    let mut room = playing("yard", &sd, Some(&card));
    card.set_state(State::Sound);
    menu(&mut room, 0, &[STORAGE, 1, 0]);
    room.until(|_| text(&card, "config.txt").contains("saves"));
    assert_eq!(sd.file("config.txt"), None);
}

#[test]
fn a_65th_bundle_is_passed_over_with_a_warning() {
    let card = Card::config("map = m64");
    for name in (0..65).map(|number| format!("m{number:02}")) {
        card.put(&format!("{name}.pack"), Edition::of(&name, b"never opened".into()).bundle());
    }
    let mut room = playing("yard", &card, None);
    room.until_told(0, "only its first 64 bundles are used");
    room.until_told(0, "there is no map named \"m64\"; the maps are: m00, m01");
}

#[test]
fn a_map_too_large_for_a_gamecube_is_refused_with_the_numbers() {
    let mut huge = PIER.pack.clone();
    huge[12..16].copy_from_slice(&(11_u32 << 20).to_be_bytes());
    let mut room = Room::new();
    room.machine = app::Machine::CUBE;
    room.sit("Me", card_with("media = maps", &Edition::of("pier", huge)));
    room.until_told(0, "MiB, and there is room for 10");
    room.until_playing(0, "yard");
}
