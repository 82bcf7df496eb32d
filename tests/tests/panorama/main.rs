//! One player's view on three screens.

mod instant;
mod setting_up;
#[cfg(feature = "live")]
mod stitched;

use glam::{Quat, Vec3, vec2};
use render::Camera;
use tests::game::Conditions;
use tests::room::{Card, Room, Seat};

const TO_THE_SERVER: &str = "connect = 127.1.0.1";

/// On a LAN, with these lines in its settings.
fn sit(room: &mut Room, name: &str, lines: &[&str]) -> usize {
    let seat = room.sit(name, Card::config(&lines.join("\n")));
    room.seats[seat].port.set_conditions(Conditions::ping(2));
    room.seats[seat].may_be_bare = true;
    seat
}

fn camera(seat: &Seat) -> Option<Camera> {
    let (&pose, view) = seat.app.cameras().first().zip(seat.list.views.first())?;
    Some(Camera { pose, field_of_view: view.field_of_view })
}

/// What a screen shows at the top and the bottom of its left (0) or right (1) edge.
fn edge(seat: &Seat, across: f32) -> Option<[Vec3; 2]> {
    let (camera, area) = (camera(seat)?, seat.list.views[0].area);
    Some([area.min.y, area.max.y].map(|y| camera.direction_at(area, vec2(across * area.max.x, y))))
}

/// Whether the second's picture goes on from the right edge of the first's.
fn meet(room: &Room, left: usize, right: usize) -> bool {
    let [left, right] = [left, right].map(|seat| &room.seats[seat]);
    let Some((a, b)) = edge(left, 1.0).zip(edge(right, 0.0)) else { return false };
    let [from_a, from_b] = [left, right].map(|seat| seat.app.cameras()[0].position);
    from_a.distance(from_b) < 0.01 && (0..2).all(|end| a[end].distance(b[end]) < 0.002)
}

/// In radians, and exact for small ones.
fn angle_between(a: Quat, b: Quat) -> f32 {
    2.0 * (a.conjugate() * b).xyz().length().min(1.0).asin()
}
