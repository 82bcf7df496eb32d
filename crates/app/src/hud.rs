//! What is always over the world: where the player is, and who else is there.

use client::Client;
use draw::Rect;
use glam::{Vec2, vec2};
use net::{MILLISECOND, Micros, SECOND};
use protocol::ScenePlayer;
use render::Counters;
use ui::{Align, Painter, Style, centred, palette};

use crate::play::is_announcing;
use crate::session::{Door, Session};

const ROW: f32 = 22.0;
const PADDING: Vec2 = vec2(10.0, 4.0);
const STATUS_WIDTH: f32 = 330.0;
/// The columns of the list of players.
const DISC_WIDTH: f32 = 17.0;
const NAME_WIDTH: f32 = 120.0;
const PING_WIDTH: f32 = 72.0;
/// Its rows as a rule, and while a night's announcement and the notices need the room below.
const LIST_ROWS: [usize; 2] = [7, 3];
const POOR_PING: Micros = 250 * MILLISECOND;
/// Longer than the server is silent in a world at rest.
const POOR_SILENCE: Micros = 600 * MILLISECOND;

/// Draws the top of the screen, and returns how far down its status reaches.
pub(crate) fn draw_top(painter: &mut Painter, session: &Session, is_split: bool) -> f32 {
    let bottom = draw_status(painter, session, is_split);
    if is_split { bottom } else { draw_players(painter, session).max(bottom) }
}

/// In the top right corner, or under what reaches down to `top` there.
pub(crate) fn draw_invitation(painter: &mut Painter, top: f32, (pad, button): (usize, &str)) {
    let text = format_args!("Pad {pad}: {button} to join");
    let size = vec2(painter.measure(Style::SMALL, text), ROW - 4.0) + 2.0 * PADDING;
    let min = vec2(painter.safe_area().max.x - size.x, top);
    painter.plate(Rect { min, max: min + size });
    painter.text(min + vec2(PADDING.x, size.y / 2.0), Style::SMALL.color(palette::YELLOW), text);
}

/// A split screen has only its warnings, below the first player's tool.
fn draw_status(painter: &mut Painter, session: &Session, is_split: bool) -> f32 {
    let mut corner = painter.safe_area().min + vec2(0.0, if is_split { 38.0 } else { 0.0 });
    let mut line = |color, text: core::fmt::Arguments| {
        let style = Style::SMALL.color(color).width(STATUS_WIDTH);
        let size = vec2(painter.measure(style, text), ROW - 4.0) + 2.0 * PADDING;
        painter.plate(Rect { min: corner, max: corner + size });
        painter.text(corner + vec2(PADDING.x, size.y / 2.0), style, text);
        corner.y += size.y + 2.0;
    };
    let stats = session.client().map(Client::stats).unwrap_or_default();
    match (session.replay(), session.trip(), session.door) {
        (Some(replay), ..) if replay.is_over() => {
            line(palette::PAPER, format_args!("End of the replay"))
        }
        (Some(_), ..) => line(palette::PAPER, format_args!("Replay")),
        (_, Some(trip), _) if !trip.has_arrived() => {
            line(palette::YELLOW, format_args!("Joining {}...", trip.address))
        }
        _ if is_split => {}
        (_, Some(_), _) => {
            let (ping, delay) = (stats.ping / MILLISECOND, stats.delay / MILLISECOND);
            line(palette::PAPER, format_args!("Ping {ping} ms, delay {delay} ms"));
        }
        (.., Door::Closed) => line(palette::PAPER, format_args!("Playing alone")),
        (.., Door::Opening) => line(palette::YELLOW, format_args!("Starting the network...")),
        (.., Door::Open(address)) => line(palette::PAPER, format_args!("Hosting at {address}")),
    }
    if stats.silence > SECOND {
        line(
            palette::RED,
            format_args!("No word from the server for {} s", stats.silence / SECOND),
        );
    } else if (1..90).contains(&stats.speed) {
        line(palette::YELLOW, format_args!("Time runs at {}%", stats.speed));
    }
    corner.y
}

/// Only when there is somebody else.
fn draw_players(painter: &mut Painter, session: &Session) -> f32 {
    let Some(world) =
        session.world().filter(|world| world.scene().players().len() > world.seats().len())
    else {
        return 0.0;
    };
    let players = world.scene().players();
    let is_cramped = world.scene().vigil().is_some_and(is_announcing);
    let rows = players.len().min(LIST_ROWS[usize::from(is_cramped)]);
    let listed = if players.len() > rows { rows - 1 } else { rows };
    let is_own = |player: &&ScenePlayer| world.seats().contains(&player.id);
    let shown = players
        .iter()
        .filter(is_own)
        .chain(players.iter().filter(|player| !is_own(player)))
        .take(listed);

    let name_style = Style::SMALL.width(NAME_WIDTH);
    let names = shown.clone().map(|player| painter.measure(name_style, &player.name));
    let width = DISC_WIDTH + libm::ceilf(names.fold(0.0, f32::max)) + PING_WIDTH + 2.0 * PADDING.x;
    let safe = painter.safe_area();
    let min = vec2(safe.max.x - width, safe.min.y);
    let area = Rect { min, max: min + vec2(width, ROW * rows as f32 + PADDING.y) };
    painter.plate(area);

    let detail = Style::SMALL.color(palette::MIST);
    let mut at = min + vec2(PADDING.x, (PADDING.y + ROW) / 2.0);
    for player in shown {
        painter.disc(at + vec2(5.0, 0.0), 6.0, player.color);
        painter.text(at + vec2(DISC_WIDTH, 0.0), name_style, &player.name);
        let (end, right) = (vec2(area.max.x - PADDING.x, at.y), detail.align(Align::Right));
        if player.away {
            painter.text(end, right, "away");
        } else if let Some(ping) = session.client().and_then(|client| client.ping_of(player.id)) {
            painter.text(end, right, format_args!("{ping} ms"));
        }
        at.y += ROW;
    }
    if players.len() > listed {
        painter.text(at, detail, format_args!("{} more", players.len() - listed));
    }
    area.max.y
}

/// Warnings in the bottom right corner, above the hints.
pub(crate) fn draw_icons(painter: &mut Painter, session: &Session, is_battery_low: bool) {
    let stats = session.client().filter(|_| session.trip().is_some()).map(Client::stats);
    let is_link_poor = stats.is_some_and(|it| it.ping > POOR_PING || it.silence > POOR_SILENCE);
    let mut centre = vec2(painter.safe_area().max.x - 20.0, hint_row(painter).y - 42.0);
    for (name, _) in
        [("poor-link", is_link_poor), ("low-battery", is_battery_low)].iter().filter(|it| it.1)
    {
        painter.plate(centred(centre, Vec2::splat(40.0)));
        painter.image(name, centred(centre, Vec2::splat(32.0)), asset::Color::WHITE);
        centre.x -= 44.0;
    }
}

pub(crate) fn draw_counters(painter: &mut Painter, counters: Counters, busy: Micros) {
    let Counters { objects, casters, triangles, strain } = counters;
    let milliseconds = busy as f32 / MILLISECOND as f32;
    let text = format_args!(
        "{objects} objects, {casters} casters, {triangles} triangles, strain {strain}, {milliseconds:.1} ms"
    );
    let centre = hint_row(painter) - vec2(0.0, 36.0);
    painter.plate(centred(
        centre,
        vec2(painter.measure(Style::SMALL, text), ROW - 4.0) + 2.0 * PADDING,
    ));
    painter.text(centre, Style::SMALL.align(Align::Centre), text);
}

/// The middle of the row of hints.
pub(crate) fn hint_row(painter: &Painter) -> Vec2 {
    let safe = painter.safe_area();
    vec2(safe.min.x.midpoint(safe.max.x), safe.max.y - 14.0)
}
