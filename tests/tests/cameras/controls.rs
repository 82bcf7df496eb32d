//! What the buttons do, on each device, for players and for spectators.

use app::input::{Button, Key, Mouse, Pad, PadKind};
use glam::{Vec2, Vec3};
use tests::media::Edition;
use tests::room::{Card, Room, Seat};

use crate::{assert_in_the_open, eye, filmed, map_along, on_the_reef};

fn animals(seat: &Seat) -> Vec<Vec3> {
    let world = seat.app.world().unwrap();
    let animals = world.scene().things().filter(|(_, it)| it.look.role == sim::Role::Animal);
    animals.map(|(slot, _)| world.pose(slot).unwrap().position).collect()
}

fn are_still(room: &mut Room, seat: usize) -> bool {
    room.wait(30);
    let before = animals(&room.seats[seat]);
    room.wait(30);
    before == animals(&room.seats[seat])
}

/// Presses what the hint with these words names.
fn obey(room: &mut Room, kind: Option<PadKind>, hint: &str) {
    use Button::*;
    let keys = [("2", Key::Digit2), ("C", Key::C), ("Q", Key::Q), ("E", Key::E)];
    let buttons: &[_] = match kind {
        None => &[],
        Some(PadKind::Cube) => {
            &[("Right", Right), ("Z", Z), ("Y", Y), ("L", L), ("X", X), ("A", A)]
        }
        Some(_) => &[
            ("Right", Right),
            ("1", Button::ONE),
            ("2", Button::TWO),
            ("+", Button::PLUS),
            ("-", Button::MINUS),
            ("C", Button::C),
            ("Z", Z),
            ("A", A),
            ("B", B),
        ],
    };
    let is_named = |name: &str| room.seats[0].shows(&format!("{name} {hint}"));
    if let Some(&(_, button)) = buttons.iter().find(|it| is_named(it.0)) {
        room.press(0, 0, &[button]);
    } else if is_named("Right click") {
        for right_button in [true, false] {
            room.seats[0].input.mouse = Some(Mouse { right_button, ..Mouse::default() });
            room.frame();
        }
    } else {
        let key = keys.into_iter().chain([("Space", Key::Space)]).find(|it| is_named(it.0));
        let (_, key) = key.unwrap_or_else(|| panic!("no {hint} in {}", room.seats[0].words()));
        room.tap(0, &[key]);
    }
}

#[test]
fn every_device_does_what_the_hints_say() {
    let mut room = on_the_reef("");
    for kind in [None, Some(PadKind::Cube), Some(PadKind::Remote), Some(PadKind::Nunchuk)] {
        let input = &mut room.seats[0].input;
        input.pads[0] = kind.map(|kind| Pad { kind, ..Pad::default() });
        input.mouse.take_if(|_| kind.is_some());
        // Start would otherwise give the pad a player of its own.
        room.wait(if kind == Some(PadKind::Cube) { 31 * 60 } else { 1 });
        let body = room.seats[0].position("Diver").unwrap();
        room.menu(0, &["Watch the animals"]);
        room.wait(2);
        assert!(room.seats[0].shows("Dolphin, from the side"), "{}", room.seats[0].words());
        obey(&mut room, kind, "Animal");
        obey(&mut room, kind, "View");
        assert!(room.seats[0].shows("Shark, from behind"), "{}", room.seats[0].words());

        for (framing, aspect) in [("Wide", 1.85), ("Cinema", 2.39), ("Full", 1.33)] {
            obey(&mut room, kind, framing);
            assert!((room.seats[0].list.views[0].aspect() - aspect).abs() < 0.02);
        }
        for (hint, stops) in [("Freeze", true), ("Thaw", false)] {
            obey(&mut room, kind, hint);
            assert_eq!(are_still(&mut room, 0), stops);
        }
        obey(&mut room, kind, "Free view");
        assert!(filmed(&room.seats[0]).is_none());
        obey(&mut room, kind, "Gravity");
        assert!(room.seats[0].shows("Float"));
        obey(&mut room, kind, "Animals");
        assert_eq!(filmed(&room.seats[0]).unwrap().1, "shark");
        obey(&mut room, kind, "Play");
        assert!(room.seats[0].shows("Grab") && eye(&room.seats[0]).distance(body) < 6.0);
        assert!(room.seats[0].position("Diver").unwrap().distance(body) < 0.05, "it was not moved");
    }
}

#[test]
fn what_is_chosen_by_hand_stays_and_the_words_go_away() {
    let mut room = on_the_reef("key_camera = J\nkey_view = N");
    room.tap(0, &[Key::K]);
    assert!(filmed(&room.seats[0]).is_none());
    room.tap(0, &[Key::J, Key::Digit1, Key::Digit2, Key::N]);
    assert!(room.seats[0].shows("N View"));
    let subject = filmed(&room.seats[0]);
    room.wait(20 * 60);
    assert_eq!(room.seats[0].words(), "");
    room.tap(0, &[Key::B]);
    assert!(filmed(&room.seats[0]) == subject && room.seats[0].shows("Dolphin, from behind"));
    room.tap(0, &[Key::J]);
    assert!(filmed(&room.seats[0]).is_none());
}

#[test]
fn the_free_camera_floats_or_falls_and_cannot_enter_the_ground() {
    let mut room = on_the_reef("");
    let height = |room: &Room| map_along(&room.seats[0], eye(&room.seats[0]), Vec3::NEG_Y * 99.0);
    room.tap(0, &[Key::K, Key::Space]);
    let start = eye(&room.seats[0]);
    room.wait(60);
    assert!(eye(&room.seats[0]) == start && height(&room) > Some(3.0));

    room.tap(0, &[Key::C]);
    room.wait(180);
    assert!((height(&room).unwrap() - 1.6).abs() < 0.05, "{:?} from {start}", height(&room));
    let roam = |room: &mut Room, keys: &[Key]| {
        let mut way = 0.0;
        keys.iter().for_each(|&key| room.seats[0].input.keys.set(key, true));
        room.seats[0].input.mouse = Some(Mouse { motion: Vec2::X, ..Mouse::default() });
        for _ in 0..900 {
            let before = eye(&room.seats[0]);
            room.frame();
            assert_in_the_open(&room.seats[0]);
            way += before.distance(eye(&room.seats[0]));
        }
        assert!(way > 30.0, "it slides along what it meets, but went {way} m");
    };
    roam(&mut room, &[Key::W]);
    room.tap(0, &[Key::C]);
    roam(&mut room, &[Key::W, Key::Ctrl]);
    assert!(height(&room) < Some(2.0));
}

#[test]
fn a_map_without_animals_has_the_free_camera() {
    let mut room = Room::new();
    room.sit("Me", Card::default());
    room.roll(0, "Me", 0);
    room.wait(60);
    let (start, body) = (eye(&room.seats[0]), room.seats[0].position("Me").unwrap());
    room.tap(0, &[Key::K]);
    assert!(eye(&room.seats[0]).distance(start) < 0.05 && !room.seats[0].shows("Animal"));
    room.seats[0].input.keys.set(Key::Shift, true);
    room.wait(60);
    assert!(eye(&room.seats[0]).y > start.y + 5.0);
    assert!(room.seats[0].position("Me").unwrap().distance(body) < 0.05);
    room.menu(0, &[]);
    assert!(!room.seats[0].shows("Watch the animals"));
}

#[test]
fn it_goes_wherever_a_map_lies() {
    let shift = Vec3::new(400.0, -30.0, 0.0);
    let edition = Edition::new("pit", asset::Color::WHITE, shift);
    let mut pack = asset::Pack::from_bytes(&edition.pack).unwrap();
    pack.maps[0].colliders.iter_mut().for_each(|it| it.pose.position += shift);
    pack.maps[0].props.iter_mut().for_each(|it| it.pose.position += shift);
    let (mut room, card) = (Room::new(), Card::config(""));
    card.put_cooked("media", &Edition::of("pit", pack.to_bytes().unwrap()));
    room.sit("Me", card);
    room.until_playing(0, "pit");
    room.wait(60);
    let start = eye(&room.seats[0]);
    room.tap(0, &[Key::K]);
    room.seats[0].input.keys.set(Key::D, true);
    room.wait(30);
    let way = eye(&room.seats[0]) - start;
    assert!((1.0..10.0).contains(&way.x) && way.y.abs() < 1.0, "{way} from {start}");
}

#[test]
fn a_guest_freezes_the_animals_for_everyone_and_a_spectator_only_watches() {
    let mut room = on_the_reef("host = yes");
    let host = format!("connect = {}", room.seats[0].address);
    let [guest, spectator] = [("Guest", "no"), ("Eye", "animals")]
        .map(|(name, how)| room.sit(name, Card::config(&format!("{host}\nspectate = {how}"))));
    room.seats.iter_mut().for_each(|seat| seat.may_be_bare = true);
    room.until(|room| room.seats[guest].plays("reef") && filmed(&room.seats[spectator]).is_some());
    room.until(|room| room.seats[guest].position("Guest").is_some());
    room.tap(guest, &[Key::K]);
    for (seat, stops) in [(spectator, false), (guest, true)] {
        for right_button in [true, false] {
            room.seats[seat].input.mouse = Some(Mouse { right_button, ..Mouse::default() });
            room.frame();
        }
        assert_eq!([0, spectator].map(|it| are_still(&mut room, it)), [stops; 2]);
    }
    room.tap(spectator, &[Key::E]);
    assert!(filmed(&room.seats[spectator]).is_none() && filmed(&room.seats[0]).is_none());
    room.menu(spectator, &["Watch the animals"]);
    assert!(filmed(&room.seats[spectator]).is_some());
}

#[test]
fn on_a_split_screen_one_watches_while_the_other_plays() {
    let mut room = on_the_reef("");
    room.tap(0, &[Key::W]);
    room.press(0, 1, &[Button::Start]);
    room.until(|room| room.seats[0].position("Diver 2").is_some());
    // The first tile under Me.
    room.press(0, 1, &[Button::Y, Button::L, Button::L]);
    assert!(room.seats[0].shows("Watch the animals"));
    room.press(0, 1, &[Button::A, Button::Y]);
    room.roll(0, "Diver", 0);
    let seat = &room.seats[0];
    let watcher = seat.app.cameras()[1].position;
    assert!(seat.shows("Dolphin, from the side") && seat.shows("Grab"));
    assert!(animals(seat).iter().any(|it| it.distance(watcher) < 6.0));
    assert!(eye(seat).distance(seat.position("Diver").unwrap()) < 6.0);
}
