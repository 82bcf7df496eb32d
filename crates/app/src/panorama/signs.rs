//! What a screen of a panorama says while something is amiss.

use client::Client;
use glam::vec2;
use ui::{Align, Painter, Style, Tone, centred, palette};

use super::Part;
use crate::session::Session;

const CARD: glam::Vec2 = vec2(460.0, 104.0);

/// `menu` is the button that opens it.
pub(crate) fn draw_signs(painter: &mut Painter, session: &Session, menu: &str) {
    let (panorama, client) = (&session.settings.panorama, session.client());
    let middle = painter.screen().max / 2.0;
    let mut top = middle + vec2(0.0, CARD.y / 2.0 + 8.0);
    for side in client.into_iter().flat_map(|client| client.ties().contested()) {
        if [Part::Centre, Part::Side(side)].contains(&panorama.part) {
            let text = format_args!(
                "Two screens claim the {} side. Change one of them under Settings, Panorama.",
                side.name()
            );
            top.y += painter.notice(top, Tone::Trouble, text) + 4.0;
        }
    }
    let Some(side) = panorama.part.side() else { return };
    if client.and_then(Client::centres_view).is_some() {
        return;
    }
    let doing = if session.is_away() { "Waiting for" } else { "Looking for" };
    let centre = if panorama.of.is_empty() { "a centre screen" } else { &panorama.of };
    let style = |style: Style| style.align(Align::Centre).width(CARD.x - 24.0);
    painter.panel(centred(middle, CARD));
    let title = format_args!("This is the {} screen", side.name());
    painter.text(middle - vec2(0.0, 27.0), style(Style::BODY), title);
    let small = style(Style::SMALL);
    painter.text(
        middle + vec2(0.0, 3.0),
        small.color(palette::YELLOW),
        format_args!("{doing} {centre}..."),
    );
    let how = "On that machine, choose Settings, Panorama, Centre.";
    painter.text(middle + vec2(0.0, 27.0), small.color(palette::MIST), how);
    painter.hints(crate::hud::hint_row(painter), Align::Centre, &[(menu, "Menu")]);
}
