//! The cameras that have no body: the tour of the animals, the free one, and the main menu's.

#[cfg(feature = "live")]
mod consoles;
mod controls;
mod idling;
mod tour;

use glam::Vec3;
use render::Ray;
use sim::{Role, Slot};
use tests::room::{Card, Room, Seat};

/// Seat 0 plays on the reef, with these lines in its settings too.
fn on_the_reef(lines: &str) -> Room {
    let mut room = Room::new();
    room.sit("Diver", Card::config(&format!("map = reef\ntutorial = off\n{lines}")));
    room.seats[0].may_be_bare = true;
    room.until(|room| room.seats[0].plays("reef") && room.seats[0].position("Diver").is_some());
    room.wait(30);
    room
}

/// The animal that the camera follows, and its model's name.
fn filmed(seat: &Seat) -> Option<(Slot, String)> {
    let (scene, slot) = (seat.app.world()?.scene(), seat.app.subject()?);
    let look = scene.thing(slot).map(|it| it.look).filter(|look| look.role == Role::Animal)?;
    Some((slot, scene.models()[usize::from(look.model)].to_string()))
}

fn eye(seat: &Seat) -> Vec3 {
    seat.app.cameras()[0].position
}

/// How far the map is along a line, if that meets it.
fn map_along(seat: &Seat, from: Vec3, way: Vec3) -> Option<f32> {
    let ray = Ray::new(from, way.normalize(), way.length());
    let map = seat.app.stock().pack.map(seat.app.world()?.map())?;
    let hits = map.colliders.iter().filter_map(|it| it.shape.ray_cast(it.pose, ray));
    hits.map(|(distance, _)| distance).reduce(f32::min)
}

#[track_caller]
fn assert_in_the_open(seat: &Seat) {
    const NEAR_PLANE: f32 = 0.2;
    let eye = eye(seat);
    assert!(map_along(seat, eye, Vec3::NEG_Y * 100.0).is_some(), "no ground is under {eye}");
    for way in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        assert_eq!(map_along(seat, eye, way * NEAR_PLANE), None, "from {eye} along {way}");
    }
}
