//! Wii Remotes: their buttons for each thing that a player does, twisting, tilting and rumble.

use app::input::{Button, Pad, PadKind};
use glam::{Vec2, Vec3, vec2};
use sim::{Form, Slot};
use tests::room::{Card, Room};

use crate::person::{Device, Person};
use crate::{alone, arrive};

const KINDS: [PadKind; 2] = [PadKind::Remote, PadKind::Nunchuk];

fn pad(room: &mut Room) -> &mut Pad {
    room.seats[0].input.pads[0].as_mut().expect("a Remote")
}

fn hold(room: &mut Room, button: Button, is_down: bool) {
    pad(room).buttons.set(button, is_down);
    room.frame();
}

fn with(kind: PadKind) -> (Room, Person) {
    let (mut room, person) = alone(Device::Pointer);
    pad(&mut room).kind = kind;
    (room, person)
}

/// With the thing so many tiles into the build menu as its ghost.
fn choose(room: &mut Room, person: &Person, tile: usize) {
    room.press(0, 0, &[Button::PLUS]);
    // There and back, since a step is what puts the pointer away.
    room.press(0, 0, &[vec![Button::Right; tile + 1], vec![Button::Left, Button::A]].concat());
    person.aim(room, person.position(room).with_y(0.0) + Vec3::X * 4.5);
}

fn place(room: &mut Room, person: &Person, model: &str) -> Slot {
    room.press(0, 0, &[Button::B]);
    person.until_built(room, model, 1);
    person.built(room, model)[0].0
}

fn lift_a_crate(room: &mut Room, person: &Person) -> Slot {
    choose(room, person, 1);
    let thing = place(room, person, "crate");
    let alternate = if pad(room).kind == PadKind::Remote { Button::TWO } else { Button::Z };
    room.press(0, 0, &[alternate]);
    person.aim_at(room, thing, Vec3::ZERO);
    hold(room, Button::B, true);
    room.until(|room| room.seats[0].app.rumble() == [true, false, false, false]);
    person.aim(room, person.pose(room, thing).position + Vec3::Y * 2.0);
    room.wait(60);
    thing
}

#[test]
fn a_car_is_built_and_steered_with_or_without_a_nunchuk() {
    for kind in KINDS {
        let (room, person) = &mut with(kind);
        let [next, sit, drive] = match kind {
            PadKind::Remote => [Button::ONE, Button::A, Button::TWO],
            _ => [Button::Right, Button::C, Button::B],
        };
        choose(room, person, 0);
        let plank = place(room, person, "plank");
        for (buttons, along) in
            [(&[next, Button::B][..], -1.0), (&[Button::B], 1.0), (&[next, Button::B], 0.0)]
        {
            person.aim_at(room, plank, Vec3::new(0.0, 0.08, along));
            room.press(0, 0, buttons);
            room.wait(40);
        }
        assert_eq!(["wheel", "seat"].map(|model| person.built(room, model).len()), [4, 1]);
        room.press(0, 0, &[sit]);
        room.until(|room| person.me(room).form == Form::Seated);

        let start = person.pose(room, person.me(room).body).inverse();
        pad(room).pointer = None;
        hold(room, drive, true);
        room.until(|room| start.transform(person.position(room)).z < -3.0);
        assert!(start.transform(person.position(room)).x.abs() < 0.3);
        match kind {
            PadKind::Remote => pad(room).tilt = 0.6,
            _ => pad(room).left_stick = Vec2::X,
        }
        room.wait(60);
        assert!(start.transform(person.position(room)).x > 1.0, "{kind:?}");
        assert_eq!(person.at(room).shows("Tilt Steer"), kind == PadKind::Remote);
        room.press(0, 0, &[sit]);
        room.until(|room| person.me(room).form == Form::Walker);
    }
}

#[test]
fn twisting_rolls_what_is_held_and_throwing_it_is_no_jump() {
    for kind in KINDS {
        let (room, person) = &mut with(kind);
        let thing = lift_a_crate(room, person);
        let up = |room: &Room| person.pose(room, thing).rotation * Vec3::Y;
        for (twist, degrees) in [(0.3, 0.0), (-0.3, 0.0), (0.55, 45.0), (0.5, 45.0), (0.0, 0.0)] {
            pad(room).twist = twist;
            room.wait(60);
            // Each of its three angles is rounded to 15 degrees.
            let right = person.at(room).app.cameras()[0].rotation * Vec3::X;
            assert!(
                (up(room).angle_between(Vec3::Y).to_degrees() - degrees).abs() < 10.0,
                "{twist}: {}",
                up(room)
            );
            assert!(degrees == 0.0 || up(room).dot(right) > 0.4);
        }
        assert!(person.at(room).shows("A Throw"));
        let (home, held_at) = (person.position(room), person.pose(room, thing).position);
        hold(room, Button::A, true);
        room.until(|room| {
            assert!(person.position(room).distance(home) < 0.05);
            person.pose(room, thing).position.distance(held_at) > 12.0
        });
    }
}

#[test]
fn twisting_turns_what_is_about_to_be_placed() {
    let [plain, twisted] = [0.0, 0.75].map(|twist| {
        let (room, person) = &mut with(PadKind::Remote);
        choose(room, person, 0);
        pad(room).twist = twist;
        let plank = place(room, person, "plank");
        person.pose(room, plank).rotation * Vec3::NEG_Z
    });
    assert!(plain.cross(twisted).y < -0.99, "{plain} {twisted}");
}

#[test]
fn a_knock_rumbles_for_a_moment_and_walking_and_jumping_do_not() {
    let (room, person) = &mut with(PadKind::Remote);
    let rumbling = |room: &mut Room, frames: usize| {
        let is_on = |_: &usize| {
            room.frame();
            room.seats[0].app.rumble()[0]
        };
        (0..frames).filter(is_on).count()
    };
    let home = person.position(room);
    for button in [Button::Down, Button::A, Button::Up] {
        hold(room, button, true);
        assert_eq!(rumbling(room, 20), 0);
        hold(room, button, false);
        assert_eq!(person.position(room).distance(home) > 1.0, button != Button::Up);
        assert_eq!(rumbling(room, 90), 0);
    }
    lift_a_crate(room, person);
    assert_eq!(rumbling(room, 60), 0);
    pad(room).pointer = Some(vec2(0.5, 0.79));
    assert!((4..45).contains(&rumbling(room, 60)));
    assert_eq!(rumbling(room, 60), 0);
}

#[test]
fn one_that_is_put_down_neither_turns_the_view_nor_names_the_buttons() {
    let (room, person) = &mut with(PadKind::Remote);
    let view = |room: &Room| person.at(room).app.cameras()[0].rotation;
    let start = view(room);
    pad(room).pointer = Some(vec2(1.0, 0.5));
    room.wait(20);
    assert!(view(room).angle_between(start) > 0.5 && person.at(room).shows("+ Build"));

    room.press(0, 1, &[Button::B]);
    let start = view(room);
    room.wait(20);
    assert!(view(room) == start && person.at(room).shows("Y Build"));
    assert!(person.at(room).shows("Pad 1: HOME to join"));
}

#[test]
fn the_menus_take_its_pointer_or_its_d_pad_and_help_has_its_buttons() {
    for (kind, lines) in [
        (PadKind::Remote, ["D-pad Walk", "A Sit in a seat", "+ Push it away", "2 Drive 1 Brake"]),
        (PadKind::Nunchuk, ["Stick Walk", "C Sit in a seat", "Z Freeze it", "B Drive Z Brake"]),
    ] {
        let (room, person) = &mut with(kind);
        room.press(0, 0, &[Button::Start]);
        room.wait(3);
        pad(room).pointer = Some(person.at(room).place_of("Quit"));
        room.go(0, &["Help"]);
        assert!(person.at(room).shows(lines[0]) && person.at(room).shows(lines[1]));
        pad(room).pointer = Some(person.at(room).place_of("Holding"));
        room.press(0, 0, &[Button::A]);
        assert!(person.at(room).shows(lines[2]) && person.at(room).shows("Twist Roll it over"));
        room.press(0, 0, &[Button::TWO]);
        assert!(person.at(room).shows(lines[3]));

        room.press(0, 0, &[Button::B]);
        pad(room).pointer = None;
        room.go(0, &["Settings", "Controls", "Pad buttons", "Jump"]);
        room.press(0, 0, &[Button::ONE]);
        assert!(person.at(room).shows("a page of its own") && person.at(room).shows("Jump A"));
    }
}

#[test]
fn its_buttons_are_rebound_with_all_their_uses_and_the_menus_keep_theirs() {
    let (card, room) = (Card::config("tutorial = off\n"), &mut Room::new());
    let person = &arrive(room, "Solo", card.clone(), Device::Pointer);
    (pad(room).kind, pad(room).pointer) = (PadKind::Remote, None);
    room.menu(0, &["Settings", "Controls", "Remote buttons", "Jump"]);
    room.press(0, 0, &[Button::Up]);
    assert!(person.at(room).shows("Up cannot be bound"));
    room.press(0, 0, &[Button::A, Button::B]);
    assert!(person.at(room).shows(r#"B is now "Jump". "Use the tool" had it, and now has A."#));
    room.go(0, &["Second use"]);
    room.press(0, 0, &[Button::MINUS]);
    room.wait(60);
    let saved = String::from_utf8(card.file("config.txt").unwrap()).unwrap();
    let lines = "remote_jump = B\nremote_use = A\nremote_alternate = -\nremote_undo = 2\n";
    assert!(saved.ends_with(lines), "{saved}");

    let room = &mut Room::new();
    let person = &arrive(room, "Solo", card, Device::Pointer);
    pad(room).kind = PadKind::Remote;
    choose(room, person, 1);
    room.press(0, 0, &[Button::A]);
    person.until_built(room, "crate", 1);
    pad(room).pointer = None;
    room.menu(0, &["Help"]);
    for line in ["B Jump", "B Throw it", "- Drive 1 Brake"] {
        assert!(person.at(room).shows(line), "{line}: {}", person.at(room).words());
        room.press(0, 0, &[Button::TWO]);
    }
    pad(room).pointer = Some(person.at(room).place_of("On foot"));
    room.press(0, 0, &[Button::A]);
    pad(room).kind = PadKind::Nunchuk;
    room.frame();
    assert!(person.at(room).shows("A Jump"));
}
