//! A night as a player meets it: what the screen tells them, and what their buttons do.

use glam::{Vec2, Vec3};
use sim::{Role, Survivor, Watch};
use tests::room::{Card, Room};

use crate::person::{Act, DEVICES, Device, Person};

pub(crate) fn at_dusk(device: Device) -> (Room, Person) {
    let mut room = Room::new();
    let person = crate::arrive(&mut room, "Solo", Card::config("map = night"), device);
    room.until_playing(person.seat, "night");
    room.until(|room| person.try_me(room).is_some_and(|_| person.watch(room).is_some()));
    room.wait(30);
    (room, person)
}

impl Person {
    pub(crate) fn watch(&self, room: &Room) -> Option<Watch> {
        self.world(room).scene().vigil().map(|it| it.watch)
    }

    pub(crate) fn survivor(&self, room: &Room) -> Survivor {
        self.world(room).scene().survivor(self.me(room).id).expect("a night")
    }

    pub(crate) fn let_night_fall(&mut self, room: &mut Room) {
        self.choose(room, 4, "Let night fall");
        room.until(|room| self.watch(room) == Some(Watch::Dark));
    }

    /// Where the nearest is, if that is within so many metres.
    pub(crate) fn creature(&self, room: &Room, within: f32) -> Option<Vec3> {
        let (world, here) = (self.world(room), self.position(room));
        let creatures = world.scene().things().filter(|(_, it)| it.look.role == Role::Creature);
        let places = creatures.filter_map(|(slot, _)| Some(world.pose(slot)?.position));
        let nearest = places.min_by(|a, b| a.distance(here).total_cmp(&b.distance(here)));
        nearest.filter(|it| it.distance(here) < within)
    }

    /// In a straight line, until they are so many metres from it.
    pub(crate) fn walk_to(&mut self, room: &mut Room, goal: Vec3, short: f32) {
        self.aim(room, goal);
        self.look(room, Vec2::ZERO);
        self.push_stick(room, 1.0);
        room.until(|room| (self.position(room) - goal).with_y(0.0).length() < short);
        self.push_stick(room, 0.0);
        room.wait(30);
    }
}

#[test]
fn the_hints_name_the_buttons_that_work_the_torch_and_the_flares() {
    for device in DEVICES {
        let (room, person) = &mut at_dusk(device);
        assert!(person.at(room).shows("Night 1 is coming") && person.at(room).shows("Torch"));
        person.press(room, &[Act::Use]);
        room.until(|room| !person.survivor(room).is_torch_on);

        let flares = person.survivor(room).flares;
        assert!(person.at(room).shows("Flare"));
        person.press(room, &[Act::Alternate]);
        room.until(|room| person.survivor(room).flares == flares - 1);
    }
}

#[test]
fn the_day_fades_and_one_who_does_nothing_is_told_of_the_loss() {
    let (room, person) = &mut at_dusk(Device::Pad);
    let fog = |room: &Room| room.seats[0].list.views[0].fog.color.brightness();
    let dusk = fog(room);
    person.press(room, &[Act::Use]);
    person.let_night_fall(room);
    room.wait(20);
    let fading = fog(room);
    assert!(person.at(room).shows("Hold out until dawn"));
    room.until(|room| person.creature(room, 10.0).is_some());
    assert!(dusk > fading && fading > fog(room), "{dusk} {fading} {}", fog(room));
    room.until(|room| person.at(room).shows("Night 1 is lost"));
}

#[test]
fn a_pad_says_its_price_and_a_door_that_it_is_locked() {
    let (room, person) = &mut at_dusk(Device::Keyboard);
    let place = |room: &Room, kind: &str| {
        let map = room.seats[0].app.stock().pack.map("night").expect("the map");
        map.markers.iter().find(|it| it.kind == kind).expect("a marker").pose.position
    };
    person.walk_to(room, place(room, "drone"), 3.0);
    assert!(person.at(room).shows("Hire a drone on its pad: 3 batteries"));
    person.walk_to(room, place(room, "door"), 3.0);
    assert!(person.at(room).shows("Locked: find a key of this colour"));
}
