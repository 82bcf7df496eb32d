//! A challenge in play: its clock, its progress, and the way to go.

use core::fmt::{self, Display};

use asset::{Map, Marker};
use draw::Rect;
use glam::{Vec2, Vec3, vec2};
use render::Camera;
use sim::{Contest, Phase};
use ui::{Align, Painter, Style, centred, inset, palette};

use super::overlay::safe_part;

const HURRY_BELOW: u16 = 10;

pub(super) fn challenges(map: &Map) -> impl Iterator<Item = &Marker> {
    map.markers.iter().filter(|marker| marker.kind == "challenge")
}

pub(super) fn title_of(challenge: &Marker) -> &str {
    challenge.text("title").unwrap_or("Challenge")
}

struct Tenths(u32);

impl Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{:02}.{}", self.0 / 600, self.0 / 10 % 60, self.0 % 10)
    }
}

/// Seconds, as minutes and seconds.
pub(super) struct Clock(pub(super) u16);

impl Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{:02}", self.0 / 60, self.0 % 60)
    }
}

/// With a bar that is `done` from 0 to 1, at the top of the screen.
fn draw_clock(painter: &mut Painter, title: &str, seconds: u16, done: f32) {
    let (middle, top) = (painter.screen().max.x / 2.0, painter.safe_area().min.y);
    let board = centred(vec2(middle, top + 26.0), vec2(190.0, 52.0));
    let color = if seconds <= HURRY_BELOW { palette::RED } else { palette::PAPER };
    let (inside, line) = (inset(board, 12.0), board.min.y + 18.0);
    painter.plate(board);
    painter.text(vec2(inside.min.x, line), Style::SMALL.color(palette::MIST).width(120.0), title);
    let clock = Style::BODY.color(color).align(Align::Right);
    painter.text(vec2(inside.max.x, line), clock, Clock(seconds));
    let bar = Rect { min: vec2(inside.min.x, line + 15.0), max: vec2(inside.max.x, line + 27.0) };
    painter.progress_bar(bar, done);
}

pub(super) fn draw_board(painter: &mut Painter, map: &Map, contest: Contest) {
    let marker = challenges(map).nth(contest.challenge.into());
    let (title, hint) =
        (marker.map_or("", title_of), marker.and_then(|it| it.text("hint")).unwrap_or(""));
    let middle = painter.screen().max.x / 2.0;
    let huge = Style { size: 64.0, ..Style::HEADING }.align(Align::Centre);
    let words = Style::BODY.align(Align::Centre).outlined().width(560.0);
    let (Contest { seconds, progress: [done, of], best, .. }, centre) =
        (contest, vec2(middle, 170.0));
    let below = centre + vec2(0.0, 50.0);
    match contest.phase {
        Phase::Counting => {
            painter.text(centre - vec2(0.0, 56.0), Style::HEADING.align(Align::Centre), title);
            painter.text(centre, huge, seconds);
            painter.text(below, words, hint);
        }
        Phase::Running => {
            let done = f32::from(done) / f32::from(of.max(1));
            draw_clock(painter, title, seconds, done);
        }
        Phase::Won(tenths) => {
            painter.text(centre, huge.color(palette::GREEN), Tenths(tenths));
            match best.filter(|&best| best < tenths) {
                Some(best) => {
                    painter.text(below, words, format_args!("Done! The record is {}", Tenths(best)))
                }
                None => painter.text(below, words, "A new record!"),
            };
        }
        Phase::Lost => _ = painter.text(centre, huge.color(palette::RED), "Time's up"),
    }
}

/// A dot on the goal, or at the edge of the view on the side to turn to, with how far it is.
pub(super) fn draw_pointer(painter: &mut Painter, (camera, area): (Camera, Rect), goal: Vec3) {
    let room = inset(safe_part(painter, area), 24.0);
    let (middle, seen) = (room.min.midpoint(room.max), camera.pose.inverse().transform(goal));
    let edge = vec2(if seen.x < 0.0 { room.min.x } else { room.max.x }, middle.y);
    let at = camera.project(area, goal).map_or(edge, |at| at.max(room.min).min(room.max));
    if seen.is_finite() {
        painter.disc(at, 10.0, palette::INK);
        painter.disc(at, 7.5, palette::YELLOW);
        let style = Style::SMALL.align(Align::Centre).outlined();
        painter.text(at + Vec2::Y * 22.0, style, format_args!("{} m", seen.length() as u32));
    }
}
