//! The sandbox as people play it, from their presses to what they see.

mod building;
mod couch;
mod crowd;
mod keeping;
mod night;
mod person;
#[cfg(feature = "live")]
mod pictures;
mod remotes;

use person::{Device, Person};
use tests::room::{Card, Room};

/// In a world of their own, or in whatever the card's settings say.
fn arrive(room: &mut Room, name: &str, card: Card, device: Device) -> Person {
    let seat = room.sit(name, card);
    let person = Person::new(room, seat, 0, device);
    room.until(|room| person.try_me(room).is_some());
    room.wait(30);
    person
}

fn alone(device: Device) -> (Room, Person) {
    let mut room = Room::new();
    let person = arrive(&mut room, "Solo", Card::config("tutorial = off"), device);
    (room, person)
}

/// On the room's dedicated server.
fn online(room: &mut Room, name: &str, device: Device) -> Person {
    let person = arrive(room, name, Card::config("connect = 127.1.0.1\ntutorial = off"), device);
    room.until_told(person.seat, "Joined");
    room.until(|room| person.try_me(room).is_some());
    room.wait(30);
    person
}
