//! The menus, worked as players work them: by keys and mouse, by pad and by pointer.

#[cfg(feature = "live")]
mod console;
#[expect(dead_code, reason = "the model has more than these tests need")]
#[path = "../../../crates/wiimote/tests/model/controller.rs"]
mod controller;
mod controls;
mod friends;
mod hardware;
#[path = "../../../crates/ios/tests/model/hid_model.rs"]
mod hid_model;
#[expect(dead_code, reason = "the model has more than these tests need")]
#[path = "../../../crates/ios/tests/model/ios.rs"]
mod ios;
mod pages;
#[path = "../../../crates/wiimote/tests/model/radio.rs"]
mod radio;
#[expect(dead_code, reason = "the model has more than these tests need")]
#[path = "../../../crates/wiimote/tests/model/remote.rs"]
mod remote;
mod remotes;
mod usb;

use app::input::{Button, Mouse, Pad};
use glam::Vec2;
use tests::room::{Card, Room};

/// A room in which seat 0 is in the main menu.
fn at_a_pc(card: &Card) -> Room {
    let mut room = Room::new();
    room.quality = Some(draw::Quality::HIGH);
    sit(&mut room, "Me", card);
    room
}

/// The same with nothing but pads.
fn on_a_sofa(card: &Card) -> Room {
    let mut room = Room::new();
    sit(&mut room, "Me", card);
    room.seats[0].input.mouse = None;
    room.wait(1);
    room
}

fn sit(room: &mut Room, name: &str, card: &Card) -> usize {
    room.has_main_menu = true;
    let seat = room.sit(name, card.clone());
    room.until(|room| room.seats[seat].app.world().is_some_and(|it| !it.seats().is_empty()));
    seat
}

fn is_playing(room: &Room, seat: usize) -> bool {
    room.seats[seat].app.wants_mouse()
}

/// Every notice that comes up in so many frames, each as often as it does.
fn notices_within(room: &mut Room, frames: usize, mut frame: impl FnMut(&mut Room)) -> Vec<String> {
    let showing = |room: &Room| Vec::from_iter(room.seats[0].app.notices().map(String::from));
    let mut told = Vec::new();
    for _ in 0..frames {
        let before = showing(room);
        frame(room);
        told.extend(showing(room).into_iter().filter(|notice| !before.contains(notice)));
    }
    told
}

fn saved(room: &mut Room, card: &Card) -> String {
    room.wait(60);
    String::from_utf8(card.file("config.txt").unwrap()).unwrap()
}

fn click(room: &mut Room, words: &str) {
    room.wait(3);
    let position = room.seats[0].place_of(words);
    for left_button in [false, true, false] {
        room.seats[0].input.mouse = Some(Mouse { position, left_button, ..Mouse::default() });
        room.frame();
    }
}

/// With the second pad.
fn point(room: &mut Room, at: Vec2) {
    room.seats[0].input.pads[1] = Some(Pad { pointer: Some(at), ..Pad::default() });
    room.frame();
}

fn point_and_press(room: &mut Room, words: &str) {
    room.wait(3);
    point(room, room.seats[0].place_of(words));
    room.press(0, 1, &[Button::A]);
}
