//! The night's clock, and what is said as each watch begins.

use core::fmt::Arguments;

use asset::Color;
use glam::{Vec2, vec2};
use sim::{Vigil, Watch};
use ui::{Align, Painter, Style, centred, palette};

use crate::play::contest::Clock;

/// Seconds for which a watch is announced, and for which the end of dusk is counted down.
const ANNOUNCED: u16 = 6;
const WARNING: u16 = 5;
pub(super) const SIZE: Vec2 = vec2(104.0, 52.0);

/// Whether there are words across the screen.
pub(crate) fn is_announcing(Vigil { watch, seconds: [left, of], .. }: Vigil) -> bool {
    let is_new = of.saturating_sub(left) < ANNOUNCED;
    match watch {
        Watch::Dusk => is_new || left <= WARNING,
        Watch::Dark => is_new,
        Watch::Dawn | Watch::Lost => true,
    }
}

/// A split screen has no room for the clock, so there each panel has its own.
pub(in crate::play) fn draw(painter: &mut Painter, vigil: Vigil, is_split: bool) {
    let Vigil { night, watch, seconds: [left, _], .. } = vigil;
    match watch {
        Watch::Dusk if !is_split => {
            draw_clock(painter, "icon-moon", format_args!("Night {night} in"), left)
        }
        Watch::Dark if !is_split => draw_clock(painter, "icon-sun", format_args!("Dawn in"), left),
        _ => {}
    }
    let mut say = |color, title: Arguments, words| announce(painter, color, title, words);
    match watch {
        _ if !is_announcing(vigil) => {}
        Watch::Dusk if left <= WARNING => say(palette::PAPER, format_args!("Here they come"), ""),
        Watch::Dusk => say(
            palette::PAPER,
            format_args!("Night {night} is coming"),
            "Find batteries, set up lamps and build walls",
        ),
        Watch::Dark => say(
            palette::YELLOW,
            format_args!("Hold out until dawn"),
            "Light burns them, so they come from behind",
        ),
        Watch::Dawn => say(
            palette::GREEN,
            format_args!("Night {} is won", night.saturating_sub(1)),
            "The next will be harder",
        ),
        Watch::Lost => say(
            palette::RED,
            format_args!("Night {night} is lost"),
            "You keep what you have found and built",
        ),
    }
}

/// Narrow enough to stand between the status and the list of players.
fn draw_clock(painter: &mut Painter, icon: &str, title: Arguments, seconds: u16) {
    let middle = vec2(painter.screen().max.x / 2.0, painter.safe_area().min.y + SIZE.y / 2.0);
    painter.rounded(centred(middle, SIZE), 15.0, palette::INK.with_alpha(235));
    let small = Style::SMALL.color(palette::MIST).align(Align::Centre).width(96.0);
    painter.text(middle - vec2(0.0, 13.0), small, title);
    painter.image(icon, centred(middle + vec2(-25.0, 10.0), Vec2::splat(24.0)), Color::WHITE);
    painter.text(middle + vec2(-7.0, 10.0), Style::BODY, Clock(seconds));
}

fn announce(painter: &mut Painter, color: Color, title: Arguments, words: &str) {
    let centre = vec2(painter.screen().max.x / 2.0, 166.0);
    painter.text(centre, Style::HEADING.align(Align::Centre).color(color), title);
    let style = Style::BODY.align(Align::Centre).outlined().width(560.0);
    painter.text(centre + vec2(0.0, 36.0), style, words);
}
