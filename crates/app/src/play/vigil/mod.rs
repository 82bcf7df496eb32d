//! The night in play. `board` is for everyone. Each player has a `panel` of what they have, the
//! `alarms` of what threatens them, and a line of `advice`. `dusk` has what the menus offer.

mod advice;
mod alarms;
mod board;
mod dusk;
mod panel;

use asset::{Color, Map, Marker};
use glam::Vec2;
use protocol::ScenePlayer;
use sim::{Vigil, Watch};
use ui::Painter;

use super::Scope;
use super::seat::Seat;
use crate::session::Session;
pub(super) use alarms::Wound;
pub(super) use board::draw as draw_board;
pub(crate) use board::is_announcing;
pub(crate) use dusk::DuskChoice;
pub(super) use panel::Layout;

/// The heights that a night's clock and panel take from the top and the bottom of the screen.
pub(crate) fn taken(session: &Session) -> [f32; 2] {
    let is_night = session.world().is_some_and(|world| world.scene().vigil().is_some());
    if is_night { [board::SIZE.y, Layout::WHOLE.size.y] } else { [0.0; 2] }
}

/// `corner` is the panel's top left.
pub(super) fn draw_own(
    painter: &mut Painter,
    seat: &Seat,
    corner: Vec2,
    me: &ScenePlayer,
    scope: &Scope,
) {
    let (world, map) = (scope.world, scope.media.1);
    let scene = world.scene();
    let (Some(vigil), Some(own), Some(body), Some(camera)) =
        (scene.vigil(), scene.survivor(me.id), world.pose(me.body), seat.camera)
    else {
        return;
    };
    seat.wound.draw(painter, seat.area);
    alarms::draw_creatures(painter, (camera, seat.area), body.position, world);
    alarms::draw_fallen(painter, (camera, seat.area), me, world);
    Layout::of(painter, seat.area).draw(painter, corner, (vigil, own), map);
    if matches!(vigil.watch, Watch::Dusk | Watch::Dark) {
        advice::draw(painter, seat.area, (vigil, own), body.position, scope);
    }
}

/// The map's keys, each with whether it has been found.
fn keys(map: &Map, vigil: Vigil) -> impl Iterator<Item = (&Marker, bool)> {
    let keys = map.markers.iter().filter(|it| it.kind == "key");
    keys.zip((0..u32::BITS).map(move |bit| vigil.keys >> bit & 1 != 0))
}

fn paint_of(key: &Marker) -> Color {
    key.colors("paint").and_then(|colors| colors.first().copied()).unwrap_or(Color::WHITE)
}
