//! The automatic camera, frame by frame.

use std::collections::BTreeSet;

use app::input::Key;
use asset::{Marker, Pack, Pose};
use render::Camera;
use tests::game::{self, Game};
use tests::room::{Card, Room, Seat};

use crate::{assert_in_the_open, eye, filmed, map_along, on_the_reef};

/// Gives how far the camera is from its subject.
#[track_caller]
fn assert_in_sight(seat: &Seat) -> f32 {
    let (slot, name) = filmed(seat).expect("a subject");
    let (animal, eye) = (seat.app.world().unwrap().pose(slot).unwrap().position, eye(seat));
    let (view, pack) = (&seat.list.views[0], &seat.app.stock().pack);
    let camera = Camera { pose: seat.app.cameras()[0], field_of_view: view.field_of_view };
    let place = camera.project(view.area, animal).expect("it is in the picture");
    let off = (2.0 * (place - view.area.min) / (view.area.max - view.area.min) - 1.0).abs();
    assert!(off.max_element() < 0.6, "the {name} is {off} of the way to the edge");
    assert_eq!(map_along(seat, eye, animal - eye), None, "the {name} is hidden from {eye}");
    assert_in_the_open(seat);
    let waters = &pack.map(seat.app.world().unwrap().map()).unwrap().waters;
    assert!(waters.iter().all(|it| it.contains(eye) || !it.contains(animal)), "{eye} is dry");

    let model = &pack[pack.model(&name).unwrap()];
    let distance = eye.distance(animal);
    assert!(distance > model.bounds.half().length(), "{distance} m is inside the {name}");
    let is_drawn = |mesh| {
        let drawn = seat.list.objects.iter().filter(|object| object.mesh == mesh);
        drawn.map(|it| it.model_to_eye.translation.length()).any(|it| (it - distance).abs() < 0.01)
    };
    assert!(model.parts.iter().all(|part| is_drawn(part.mesh)), "the {name} lacks its detail");
    distance
}

/// Gives the kinds that were shown.
fn watch(room: &mut Room, seconds: usize) -> BTreeSet<String> {
    let (mut kinds, mut cuts, mut last) = (BTreeSet::new(), 0, eye(&room.seats[0]));
    let mut nearest = f32::MAX;
    for _ in 0..seconds * 60 {
        room.frame();
        let seat = &room.seats[0];
        nearest = nearest.min(assert_in_sight(seat));
        kinds.extend(filmed(seat).map(|(_, kind)| kind));
        cuts += usize::from(std::mem::replace(&mut last, eye(seat)).distance(eye(seat)) > 0.4);
    }
    println!("{cuts} cuts in {seconds} s of {kinds:?}; no nearer than {nearest:.2} m");
    assert!(cuts <= seconds / 3, "{cuts} cuts");
    kinds
}

fn tour(seconds: usize) {
    let mut room = on_the_reef("");
    // In the narrowest framing.
    room.tap(0, &[Key::K, Key::Q, Key::Q]);
    let kinds = watch(&mut room, seconds);
    assert!(kinds.len() >= 7 && kinds.contains("dolphin") && kinds.contains("shark"), "{kinds:?}");
}

#[test]
fn the_tour_shows_every_kind_and_never_loses_its_subject() {
    tour(2 * 60);
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn nor_does_it_in_a_quarter_of_an_hour() {
    tour(15 * 60);
}

/// The reef's animals keep to open water. These are shut in among walls, shelves and roofs.
#[test]
fn nor_does_it_indoors_on_another_map() {
    let mut pack = Pack::clone(&game::pack());
    let map = &mut pack.maps[0];
    for (room, model) in map.rooms.iter().zip(["duck", "ball"]) {
        let parameters = [("model", model), ("count", "2"), ("length", "0.6"), ("speed", "2")];
        map.markers.push(Marker {
            kind: "animals".into(),
            name: String::new(),
            pose: Pose::at(room.centre().with_y(1.5)),
            size: (room.half() * 1.6).with_y(2.0),
            prop: None,
            parameters: parameters.map(|(key, value)| (key.into(), value.into())).into(),
        });
    }
    let mut room = Room::around(Game::with(1, Game::settings(), pack.into()));
    room.sit("Eye", Card::config("connect = 127.1.0.1\nspectate = animals"));
    room.seats[0].may_be_bare = true;
    room.until(|room| filmed(&room.seats[0]).is_some());
    assert_eq!(watch(&mut room, 2 * 60).len(), 2);
}
