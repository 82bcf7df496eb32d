//! What surrounds a page: its title, panel, caption and hints, all within the safe area.

use draw::Rect;
use glam::{Vec2, vec2};
use ui::{Align, Menu, Painter, Style, Toasts, centred, inset, palette};

use super::{Caption, Context, Page, batteries};
use crate::bindings::Action;

const WIDTH: f32 = 460.0;
/// All the width that a 4:3 television shows.
pub(crate) const FULL_WIDTH: f32 = 574.0;
const MARGIN: f32 = 14.0;
/// The most that a panel holds, between the title and the hints.
pub(super) const MOST_HEIGHT: f32 = Menu::compact_height(9);
const PANEL_MIDDLE: f32 = 243.0;
const TITLE_ABOVE: f32 = 24.0;
const MOST_ROOMY_ROWS: usize = 6;
const CAPTION_INSET: f32 = 6.0;
const CAPTION_GAP: f32 = 8.0;
const MAIN_WIDTH: f32 = 236.0;
const MAIN_TOP: f32 = 128.0;
const MAIN_ROWS: usize = 9;

/// Dims the world and draws a titled panel around this much room, which it returns.
pub(super) fn panel(painter: &mut Painter, title: &str, width: f32, room: f32) -> Rect {
    painter.dim();
    let middle = painter.screen().max.x / 2.0;
    let panel = centred(vec2(middle, PANEL_MIDDLE), vec2(width, room + 2.0 * MARGIN));
    let heading = Style::HEADING.align(Align::Centre).width(FULL_WIDTH);
    painter.text(vec2(middle, panel.min.y - TITLE_ABOVE), heading, title);
    painter.panel(panel);
    inset(panel, MARGIN)
}

/// Pairs of a key and what it does, along the bottom.
pub(super) fn hints(painter: &mut Painter, hints: &[(&str, &str)]) {
    let safe = painter.safe_area();
    painter.hints(vec2(safe.min.x.midpoint(safe.max.x), safe.max.y - 16.0), Align::Centre, hints);
}

/// For a page of rows. Sizes `column` to suit, and returns the room for it.
pub(super) fn draw(
    painter: &mut Painter,
    page: &Page,
    column: &mut Menu,
    context: &Context,
) -> Rect {
    let key = |action| context.intent.label(action, context.device);
    if let Page::Main = page {
        column.is_compact = true;
        return draw_main(painter, context);
    }
    let caption = page.caption(context);
    let style = Style::SMALL.width(WIDTH - 2.0 * MARGIN - 2.0 * CAPTION_INSET);
    let measure = |caption: &Caption| {
        let least = caption.least_lines as f32 * style.line_height();
        libm::ceilf(painter.measure_paragraph(style, &caption.text).y.max(least)) + CAPTION_GAP
    };
    let above_rows = caption.as_ref().map_or(0.0, measure);
    let count = column.row_count().max(1);
    column.is_compact = count > MOST_ROOMY_ROWS || above_rows + Menu::height(count) > MOST_HEIGHT;
    let height = if column.is_compact { Menu::compact_height } else { Menu::height };
    let shown = (1..=count).rfind(|&rows| above_rows + height(rows) <= MOST_HEIGHT).unwrap_or(1);

    let inside = panel(painter, page.title(context), WIDTH, above_rows + height(shown));
    if let Some(Caption { text, color, .. }) = caption {
        painter.paragraph(inside.min + vec2(CAPTION_INSET, 0.0), style.color(color), text);
    }
    if let Page::Pause = page {
        batteries::draw(painter, vec2(inside.max.x + MARGIN, inside.min.y), context.intent.input);
    }
    match page.is_taking_keys() {
        true => hints(painter, &[(key(Action::Menu), "Cancel")]),
        false => hints(painter, &[(key(Action::Accept), "Choose"), (key(Action::Back), "Back")]),
    }
    Rect { min: inside.min + vec2(0.0, above_rows), ..inside }
}

/// The main menu keeps to the left, so that the world shows.
fn draw_main(painter: &mut Painter, context: &Context) -> Rect {
    let safe = painter.safe_area();
    let min = vec2(safe.min.x, MAIN_TOP);
    let band = vec2(min.x + MAIN_WIDTH + MARGIN, painter.screen().max.y);
    painter.fill(Rect { min: Vec2::ZERO, max: band }, palette::PANEL.with_alpha(200));
    painter.logo(vec2(min.x + MAIN_WIDTH / 2.0, 76.0), MAIN_WIDTH + 6.0);
    let corner = safe.max - vec2(0.0, 16.0);
    let choose = (context.intent.label(Action::Accept, context.device), "Choose");
    painter.hints(corner, Align::Right, &[choose]);
    if let Some((_, (done, all))) = context.services.supplier.busy_with().filter(|it| it.1.1 > 0) {
        let bar = Rect { min: corner - vec2(200.0, 44.0), max: corner - vec2(0.0, 28.0) };
        painter.text(bar.min - vec2(0.0, 14.0), Style::SMALL.outlined(), "Loading");
        painter.progress_bar(bar, done as f32 / all as f32);
    }
    Rect { min, max: min + vec2(MAIN_WIDTH, Menu::compact_height(MAIN_ROWS)) }
}

/// Beside the main menu there is room for two. Elsewhere the newest covers the title.
pub(super) fn draw_notices(painter: &mut Painter, toasts: &Toasts, is_main: bool) {
    let safe = painter.safe_area();
    if is_main {
        let width = safe.max.x - safe.min.x - MAIN_WIDTH - 2.0 * MARGIN;
        toasts.draw_newest(painter, vec2(safe.max.x - width / 2.0, MAIN_TOP), width, 2);
    } else {
        let top = vec2(safe.min.x.midpoint(safe.max.x), safe.min.y);
        toasts.draw_newest(painter, top, FULL_WIDTH, 1);
    }
}
