//! The main menu, left alone.

use app::Machine;
use app::input::{Button, Key, Mouse, Pad};
use glam::{Vec2, Vec3, vec2};
use tests::room::{Card, Room};
use trials::Doze;

use crate::filmed;

fn in_the_main_menu(lines: &str) -> Room {
    let mut room = Room::new();
    (room.has_main_menu, room.machine) = (true, Machine::CUBE);
    room.sit("Me", Card::config(&format!("tour_after = 3\n{lines}")));
    room.until(|room| room.seats[0].position("Me").is_some());
    room
}

fn is_touring(room: &Room) -> bool {
    filmed(&room.seats[0]).is_some() && room.seats[0].words() == "Pressanybutton"
}

fn is_home(room: &Room) -> bool {
    room.seats[0].plays("yard") && room.seats[0].position("Me").is_some()
}

/// With a heap of props in the world, which have come to rest. It gives where they are.
fn with_a_heap() -> (Room, Vec<Vec3>) {
    let mut room = in_the_main_menu("");
    Doze::new(0).input(&mut room.seats[0].app);
    room.go(0, &["Play"]);
    room.roll(0, "Me", 0);
    room.wait(900);
    room.menu(0, &["Main menu"]);
    let heap = built(&room);
    assert!(heap.len() >= 40);
    (room, heap)
}

fn built(room: &Room) -> Vec<Vec3> {
    let world = room.seats[0].app.world().unwrap();
    let built = world.scene().things().filter(|(_, it)| it.look.keeper != sim::Keeper::Nobody);
    built.map(|(slot, _)| world.pose(slot).unwrap().position).collect()
}

#[test]
fn it_tours_the_reef_and_any_input_brings_back_the_menu_and_the_world() {
    let (mut room, heap) = with_a_heap();
    let me = room.seats[0].position("Me").unwrap();
    let inputs: [fn(&mut app::input::Input); 4] = [
        |input| input.keys.set(Key::Enter, true),
        |input| input.pads[2].get_or_insert_default().buttons.set(Button::Start, true),
        |input| input.pads[0].get_or_insert_default().right_stick = Vec2::X,
        |input| input.mouse = Some(Mouse { position: vec2(0.9, 0.5), ..Mouse::default() }),
    ];
    for stir in inputs {
        room.until(is_touring);
        assert!(room.seats[0].plays("reef") && room.seats[0].position("Me").is_none());
        room.wait(60);
        stir(&mut room.seats[0].input);
        room.frame();
        assert!(room.seats[0].has_focus_on("Play"), "at once, and with nothing chosen");
        (room.seats[0].input.keys, room.seats[0].input.pads) = Default::default();
        room.until(is_home);
        assert!(room.seats[0].position("Me").unwrap().distance(me) < 0.05);
        let now = built(&room);
        // A ball or two may still be rolling.
        let unmoved = heap.iter().zip(&now).filter(|(a, b)| a.distance(**b) < 0.01).count();
        assert!(now.len() == heap.len() && unmoved > heap.len() * 3 / 4, "{unmoved}");
    }
    assert!(!room.seats[0].shows("Problems"));
    room.go(0, &["Play"]);
    room.tap(0, &[Key::Z]);
    room.until(|room| built(room).len() < 2);
}

#[test]
fn nothing_is_lost_whenever_the_player_comes_back() {
    let (mut room, heap) = with_a_heap();
    for frames in 0..12 {
        room.until(|room| room.seats[0].app.world().is_none());
        room.wait(frames * frames);
        // Into the game before the world is there, and then trying to stop its loading.
        room.tap(0, &[Key::Escape, Key::Enter, Key::Escape]);
        room.until(is_home);
        assert_eq!(built(&room).len(), heap.len());
        if !room.seats[0].shows("Resume") {
            room.tap(0, &[Key::Escape]);
        }
        room.go(0, &["Main menu"]);
    }
    room.until(is_touring);
    room.tap(0, &[Key::Up, Key::Up, Key::Enter]);
    assert!(room.seats[0].shows("is not saved"), "quitting still asks");
}

#[test]
fn a_pointer_that_trembles_does_not_keep_it_awake() {
    let mut room = in_the_main_menu("");
    for frame in 0..600 {
        let pointer = Some(Vec2::splat(0.8 + 0.004 * (frame % 3) as f32));
        room.seats[0].input.pads[0] = Some(Pad { pointer, ..Pad::default() });
        room.frame();
    }
    assert!(is_touring(&room));
}

#[test]
fn a_world_with_animals_is_toured_as_it_is_even_with_guests() {
    let mut room = in_the_main_menu("map = reef\nhost = yes\nmain_menu = on");
    room.until(is_touring);
    assert!(room.seats[0].position("Me").is_some() && room.seats[0].was_told("Friends can join"));
}

#[test]
fn it_stays_when_it_is_told_to_or_is_needed() {
    let settings = ["tour = off", "tour = moon", "host = yes\nmain_menu = on", "tour = yard"];
    for (lines, way) in settings.map(|it| (it, &[][..])).into_iter().chain([("", &["Help"][..])]) {
        let mut room = in_the_main_menu(lines);
        room.go(0, way);
        for _ in 0..300 {
            room.frame();
            assert!(is_home(&room) && room.seats[0].shows("Help"), "{lines}");
        }
    }
}
