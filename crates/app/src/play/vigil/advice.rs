//! One line on what a player can do where they stand.

use core::fmt::Arguments;

use asset::{Color, Marker};
use draw::Rect;
use glam::{Vec3, vec2};
use sim::{Survivor, Vigil};
use ui::{Align, Painter, Style, palette};

use super::{keys, paint_of};
use crate::play::Scope;

/// In metres.
const NEAR: f32 = 4.0;
/// As a drone costs where the map does not say.
const PRICE: f32 = 3.0;

pub(super) fn draw(
    painter: &mut Painter,
    area: Rect,
    (vigil, own): (Vigil, Survivor),
    here: Vec3,
    scope: &Scope,
) {
    let (world, map, size) = (scope.world, scope.media.1, area.max - area.min);
    let is_near = |place: Vec3| place.distance_squared(here) < NEAR * NEAR;
    let near =
        |kind| map.markers.iter().filter(move |it| is_near(it.pose.position) && it.kind == kind);
    let missing_key = |door: &Marker| {
        keys(map, vigil).find(|(key, is_found)| !is_found && key.text("target") == Some(&door.name))
    };
    let is_down = |id| world.scene().survivor(id).is_some_and(|it| it.health == 0);
    let mut fallen = world.scene().players().iter().filter(|it| is_down(it.id));
    let mut say = |color: Color, words: Arguments| {
        let style = Style::SMALL.align(Align::Centre).outlined().color(color).width(size.x - 40.0);
        painter.text(area.min + size * vec2(0.5, 0.68), style, words);
    };

    if own.health == 0 {
        say(palette::PAPER, format_args!("Down! A friend can help you up"));
    } else if let Some(friend) =
        fallen.find(|it| world.pose(it.body).is_some_and(|it| is_near(it.position)))
    {
        say(palette::GREEN, format_args!("Stay close to help {} up", friend.name));
    } else if let Some((key, _)) = near("door").find_map(missing_key) {
        say(paint_of(key), format_args!("Locked: find a key of this colour"));
    } else if let Some(pad) = near("drone").next().filter(|_| !own.has_drone) {
        let [price] = pad.numbers("price").unwrap_or([PRICE]);
        let (price, unit) = (price as u8, if price == 1.0 { "battery" } else { "batteries" });
        say(palette::PAPER, format_args!("Hire a drone on its pad: {price} {unit}"));
    } else if own.charge == 0 && own.batteries == 0 {
        say(palette::RED, format_args!("Your torch is flat: find a battery"));
    }
}
