//! What is written over a view that has many players in it.

use glam::Vec3;
use server::Settings;
use sim::Watch;
use tests::game::{Conditions, Game, pack_of, profile};
use tests::room::Room;

use crate::online;
use crate::person::{Device, Person};

const OTHERS: [&str; 7] = [
    "Anastasia A",
    "Bartholomew B",
    "Clementine C",
    "Demetrius D",
    "Evangeline E",
    "Ferdinand F",
    "Gwendolyn G",
];

fn in_a_full_square() -> (Room, Person) {
    let settings = Settings { map: "night".into(), ..Game::settings() };
    let mut room = Room::around(Game::with(1, settings, pack_of("night").into()));
    let person = online(&mut room, "Me", Device::Pad);
    OTHERS.iter().for_each(|name| _ = room.game.join(profile(name), Conditions::ping(20)));
    room.wait(30);
    (room, person)
}

#[test]
fn the_list_of_players_makes_room_for_an_announcement() {
    let (room, person) = &mut in_a_full_square();
    person.let_night_fall(room);
    room.wait(2);
    let height = |words| person.at(room).place_of(words).y * person.at(room).list.canvas.y;
    assert!(height("6 more") + 60.0 < height("Hold out until dawn"));
    room.until(|room| person.at(room).shows("2 more"));
    assert!(person.watch(room) == Some(Watch::Dark) && !person.at(room).shows("Hold out"));
}

#[test]
fn name_tags_do_not_overlap() {
    let (room, person) = &mut in_a_full_square();
    // From across the square, the others stand close together.
    let spawn = person.position(room);
    person.walk_to(room, spawn + Vec3::NEG_Z * 8.0, 2.0);
    person.aim(room, spawn);
    room.wait(2);
    let (seat, words) = (person.at(room), person.at(room).words());
    let (_, after_the_list) = words.split_once("more").unwrap();
    let tagged = OTHERS.iter().filter(|name| after_the_list.contains(&name.replace(' ', "")));
    let starts = Vec::from_iter(tagged.map(|name| seat.place_of(name) * seat.list.canvas));
    assert!(starts.len() >= 4, "{words}");
    for (place, one) in starts.iter().enumerate() {
        let is_clear =
            |other: &glam::Vec2| (one.x - other.x).abs() > 90.0 || (one.y - other.y).abs() > 26.0;
        assert!(starts[..place].iter().all(is_clear), "{starts:?}");
    }
}
