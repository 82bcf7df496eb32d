//! Contraptions and worlds in files, from one kind of machine to another.

use app::Machine;
use glam::Vec3;
use sim::{Blueprint, Deed, READY_MADE};
use tests::game::Game;
use tests::room::{Card, Room, State};

use crate::arrive;
use crate::person::{Act, Device, Person};

const CAR: &str = "contraptions/Car 1.rig";

fn card() -> Card {
    Card::config("tutorial = off")
}

fn at_a(machine: Machine, room: &mut Room, card: &Card) -> Person {
    room.machine = machine;
    arrive(room, &format!("Maker {}", room.seats.len()), card.clone(), Device::Pad)
}

#[test]
fn a_car_copied_on_a_wii_drives_on_a_pc() {
    let (room, wii_card, pc_card) = (&mut Room::new(), card(), card());
    let mut wii = at_a(Machine::WII, room, &wii_card);
    let plank = wii.build_car(room);
    wii.choose(room, 3, "Copy");
    wii.aim_at(room, plank, Vec3::Z);
    wii.press(room, &[Act::Use]);
    room.until(|room| wii.at(room).shows("Paste"));
    for name in ["Car 1", "Car 2"] {
        wii.choose(room, 0, "Save the copy");
        room.until_told(wii.seat, name);
        wii.press(room, &[Act::Build]);
    }

    pc_card.put(CAR, wii_card.file(CAR).unwrap());
    let mut pc = at_a(Machine::PC, room, &pc_card);
    pc.choose(room, 3, "Car 1");
    room.until(|room| pc.at(room).shows("Paste"));
    pc.aim(room, pc.position(room).with_y(0.0) + Vec3::X * 5.0);
    pc.press(room, &[Act::Use]);
    pc.until_built(room, "wheel", 4);
    pc.drive(room, 20.0);

    // Deleting asks twice.
    wii.press(room, &[Act::Build, Act::Right, Act::Interact]);
    room.wait(20);
    assert!(wii.at(room).shows("again deletes it") && wii_card.file(CAR).is_some());
    wii.press(room, &[Act::Interact]);
    room.until(|_| wii_card.names_in("contraptions") == ["Car 2.rig"]);
}

#[test]
fn a_bad_contraption_is_refused_with_its_name_and_the_cause() {
    let car = (READY_MADE[0].blueprint)();
    let (good, mut newer) = (car.to_bytes(), car.to_bytes());
    newer[4] = 9;
    let huge = Blueprint { pieces: vec![car.pieces[0].clone(); 200], bonds: vec![] };
    let foreign = Blueprint::of("Submarine", asset::Color::WHITE);
    for (bytes, cause) in [
        (good[..good.len() - 9].to_vec(), "contraptions/Car 1.rig: it is damaged"),
        (newer, "saved in format 9, and this game reads up to format 1"),
        (huge.to_bytes(), "it has 200 parts and 0 joints, and the limits are 128 and 256"),
        (vec![0; (48 << 10) + 1], "Car 1.rig: larger than the limit of 49152 bytes"),
        (b"hello".to_vec(), "not a Crateyard contraption"),
        (foreign.to_bytes(), "This map has no \"Submarine\""),
    ] {
        let (room, card) = (&mut Room::new(), card());
        card.put(CAR, bytes);
        let mut person = at_a(Machine::WII, room, &card);
        person.choose(room, 3, "Car 1");
        room.wait(20);
        person.press(room, &[Act::Use]);
        room.until_told(person.seat, cause);
        assert_eq!(person.me(room).standing.things, 0);
    }
}

#[test]
fn past_200_contraptions_none_is_saved_and_the_player_is_told() {
    let (room, card) = (&mut Room::new(), card());
    let put = |number| {
        card.put(&format!("contraptions/Car {number}.rig"), (READY_MADE[0].blueprint)().to_bytes())
    };
    (1..=200).for_each(put);
    let mut person = at_a(Machine::WII, room, &card);
    person.choose(room, 3, "Car 1");
    room.until(|room| person.at(room).shows("Paste"));
    person.choose(room, 0, "Save the copy");
    room.until_told(person.seat, "Cannot save the contraption: the limit is 200 saved ones");
    assert_eq!(card.names_in("contraptions").len(), 200);
    assert!(!person.at(room).was_told("are listed"));

    put(201);
    person.press(room, &[Act::Build, Act::Build]);
    room.until_told(person.seat, "Only 200 of 201 contraptions are listed.");
}

#[test]
fn a_world_with_a_car_goes_from_a_wii_to_a_pc_and_back() {
    const SAVE: &str = "saves/yard.world";
    let (room, mut from) = (&mut Room::new(), card());
    let mut person = at_a(Machine::WII, room, &from);
    person.build_car(room);
    for machine in [Machine::PC, Machine::CUBE] {
        room.menu(person.seat, &["Maps", "Save or load", "Save this world"]);
        room.until_told(person.seat, "Saved the world");
        let to = card();
        to.put(SAVE, from.file(SAVE).unwrap());
        (person, from) = (at_a(machine, room, &to), to);
        room.menu(person.seat, &["Maps", "Save or load", "Load yard"]);
        person.until_built(room, "wheel", 4);
    }
    person.drive(room, 20.0);
}

#[test]
fn a_world_too_big_for_a_gamecube_is_refused_with_the_numbers() {
    let mut game = Game::new(1);
    let builders = ["One", "Two"]
        .map(|name| game.join(tests::game::profile(name), tests::game::Conditions::ping(2)));
    for (bot, round) in builders.into_iter().flat_map(|bot| (0..2).map(move |round| (bot, round))) {
        let cell = |at: u8| Vec3::new((at % 10).into(), 0.0, (at / 10).into());
        let pieces =
            (0..100).map(|at| sim::Piece::new("Little crate", asset::Pose::at(cell(at)))).collect();
        let place =
            asset::Pose::at(Vec3::new(bot as f32 * 11.0 - 10.0, 1.0 + round as f32 * 2.0, 20.0));
        let deed = Deed::Place(Blueprint { pieces, bonds: vec![] }, place);
        let by = game.bots[bot].player().unwrap().id;
        game.bots[bot].client.tell(&protocol::ToServer::Deed(by, deed));
        game.run_for(2 * net::SECOND);
    }
    let (room, card) = (&mut Room::new(), card());
    card.put("saves/yard.world", game.server.save());
    let mut person = at_a(Machine::CUBE, room, &card);
    person.place(room, ("Crate", "crate"), Vec3::X * 4.0);
    room.menu(person.seat, &["Maps", "Save or load", "Load yard"]);
    room.go(person.seat, &["Yes"]);
    room.until_told(
        person.seat,
        "it has 402 things beside the map's, and this machine has room for",
    );
    assert_eq!(person.built(room, "crate").len(), 1);
}

#[test]
fn quitting_asks_first_until_what_is_built_has_been_saved() {
    let room = &mut Room::new();
    let card = card();
    let mut person = at_a(Machine::WII, room, &card);
    person.place(room, ("Crate", "crate"), Vec3::X * 4.0);
    card.set_state(State::Locked);
    room.menu(person.seat, &["Maps", "Save or load", "Save this world"]);
    room.until_told(person.seat, "Cannot save the world");
    card.set_state(State::Sound);
    room.menu(person.seat, &["Quit"]);
    room.wait(2);
    assert!(person.at(room).shows("is not saved") && !person.at(room).app.wants_to_quit());
    room.go(person.seat, &["No", "Maps", "Save or load", "Save this world"]);
    room.until_told(person.seat, "Saved the world");
    room.menu(person.seat, &["Quit"]);
    assert!(person.at(room).app.wants_to_quit());
}
