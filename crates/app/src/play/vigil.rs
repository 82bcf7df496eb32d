//! The night in play: its clock for everyone, and for each player their health, torch and pockets.

use asset::Color;
use draw::Rect;
use glam::{Vec2, vec2};
use protocol::ScenePlayer;
use sim::{Survivor, Vigil, Watch};
use ui::{Align, Painter, Style, centred, palette};

use super::Scope;
use super::contest::{self, Board};
use super::seat::Seat;

/// Seconds for which a watch is announced.
const ANNOUNCED: u16 = 6;
const ROW: f32 = 24.0;
const PANEL: Vec2 = vec2(140.0, 3.0 * ROW + 8.0);
const ICON: Vec2 = Vec2::splat(20.0);
/// The keys that the panel has room for.
const KEYS: usize = 3;

pub(super) fn draw_board(painter: &mut Painter, vigil: Vigil) {
    let Vigil { night, seconds: [left, of], .. } = vigil;
    let centre = vec2(painter.screen().max.x / 2.0, 150.0);
    let (heading, is_new) =
        (Style::HEADING.align(Align::Centre), of.saturating_sub(left) < ANNOUNCED);
    let announce = |painter: &mut Painter, color, title: core::fmt::Arguments, words: &str| {
        painter.text(centre, heading.color(color), title);
        painter.text(
            centre + vec2(0.0, 38.0),
            Style::BODY.align(Align::Centre).outlined().width(560.0),
            words,
        );
    };
    let board = Board {
        seconds: left,
        is_urgent: false,
        done: 1.0 - f32::from(left) / f32::from(of.max(1)),
    };
    match vigil.watch {
        Watch::Dusk => {
            board.draw(painter, format_args!("Night {night} falls in"));
            if is_new || left <= ANNOUNCED / 2 {
                let words = "Find batteries, set up lamps and build walls";
                announce(painter, palette::PAPER, format_args!("Night {night} is coming"), words);
            }
        }
        Watch::Dark => {
            board.draw(painter, "Dawn comes in");
            if is_new {
                let words = "Light burns them, so they come from behind";
                announce(painter, palette::YELLOW, format_args!("Hold out until dawn"), words);
            }
        }
        Watch::Dawn => {
            let title = format_args!("Night {} is won", night.saturating_sub(1));
            announce(painter, palette::GREEN, title, "The next will be harder");
        }
        Watch::Lost => {
            let words = "You keep what you have found and built";
            announce(painter, palette::RED, format_args!("Night {night} is lost"), words);
        }
    }
}

/// The panel goes in the bottom right corner of `room`.
pub(super) fn draw_own(
    painter: &mut Painter,
    seat: &Seat,
    room: Rect,
    me: &ScenePlayer,
    scope: &Scope,
) {
    let scene = scope.world.scene();
    let Some((vigil, own)) = scene.vigil().zip(scene.survivor(me.id)) else { return };
    let is_down = |it: &&ScenePlayer| scene.survivor(it.id).is_some_and(|it| it.health == 0);
    if vigil.watch == Watch::Dark && own.health == 0 {
        let style = Style::BODY.align(Align::Centre).outlined().width(room.max.x - room.min.x);
        painter.text(room.min.midpoint(room.max), style, "Down! A friend can help you up");
    } else if let Some(camera) = seat.camera.filter(|_| vigil.watch == Watch::Dark) {
        let fallen = scene.players().iter().find(is_down).and_then(|it| scope.world.pose(it.body));
        fallen
            .into_iter()
            .for_each(|it| contest::draw_pointer(painter, (camera, seat.area), it.position));
    }

    let corner = room.max - PANEL;
    painter.plate(Rect { min: corner, max: room.max });
    let [first, second, third] =
        [0.0, 1.0, 2.0].map(|row| corner + vec2(18.0, 4.0 + ROW * (row + 0.5)));
    let is_hurt = own.health <= Survivor::FULL / 3;
    let glow = if own.is_torch_on { palette::YELLOW } else { palette::MIST };
    draw_gauge(
        painter,
        first,
        "icon-heart",
        (own.health, 100.0),
        if is_hurt { palette::RED } else { palette::GREEN },
    );
    draw_gauge(painter, second, "icon-battery", (own.charge, 74.0), glow);
    painter.text(second + vec2(94.0, 0.0), Style::SMALL, format_args!("+{}", own.batteries));
    painter.image("icon-flare", centred(third, ICON), Color::WHITE);
    painter.text(third + vec2(16.0, 0.0), Style::SMALL, own.flares);

    let keys = (0..u32::BITS).zip(scope.media.1.markers.iter().filter(|it| it.kind == "key"));
    let found = keys.filter(|(bit, _)| vigil.keys >> bit & 1 != 0).take(KEYS);
    for (place, (_, key)) in found.enumerate() {
        let paint = key
            .numbers("paint")
            .map_or(Color::WHITE, |[r, g, b]| Color::rgb(r as u8, g as u8, b as u8));
        painter.image(
            "icon-key",
            centred(third + vec2(104.0 - 22.0 * place as f32, 0.0), ICON),
            paint,
        );
    }
}

fn draw_gauge(
    painter: &mut Painter,
    at: Vec2,
    icon: &str,
    (level, width): (u8, f32),
    color: Color,
) {
    const HEIGHT: f32 = 10.0;
    painter.image(icon, centred(at, ICON), Color::WHITE);
    let min = at + vec2(14.0, -HEIGHT / 2.0);
    painter.rounded(Rect { min, max: min + vec2(width, HEIGHT) }, HEIGHT, palette::INK);
    if level > 0 {
        let share = f32::from(level.min(Survivor::FULL)) / f32::from(Survivor::FULL);
        let size = vec2(HEIGHT + (width - HEIGHT) * share, HEIGHT);
        painter.rounded(Rect { min, max: min + size }, HEIGHT, color);
    }
}
