//! The Remotes' charge, beside the pause menu as a Wii's HOME menu has it.

use draw::Rect;
use glam::{Vec2, vec2};
use ui::{Align, Painter, Style, centred, inset, palette};

use crate::input::Input;

const CELL: Vec2 = vec2(30.0, 16.0);
const TIP: Vec2 = vec2(3.0, 8.0);
/// With the player's number at its left, it fits between a panel and the safe area's edge.
const CELL_MIDDLE: Vec2 = vec2(38.0, 16.0);
const PITCH: f32 = 52.0;
const LOW: f32 = 0.25;

/// In a column that hangs from `corner`.
pub(super) fn draw(painter: &mut Painter, corner: Vec2, input: &Input) {
    let levels =
        (1..).zip(&input.pads).filter_map(|(number, pad)| Some((number, pad.as_ref()?.battery?)));
    let style = Style::SMALL.outlined().align(Align::Centre);
    for (row, (number, level)) in levels.enumerate() {
        let middle = corner + CELL_MIDDLE + vec2(0.0, row as f32 * PITCH);
        let cell = centred(middle, CELL);
        painter.fill(cell, palette::PAPER);
        painter.fill(centred(vec2(cell.max.x + TIP.x / 2.0, middle.y), TIP), palette::PAPER);
        painter.fill(inset(cell, 2.0), palette::INK);
        let Rect { min, max } = inset(cell, 3.0);
        let charge = Rect { min, max: max.with_x(min.x + level * (max.x - min.x)) };
        painter.fill(charge, if level < LOW { palette::RED } else { palette::GREEN });
        painter.text(vec2(cell.min.x - 9.0, middle.y), style, number);
        painter.text(middle + vec2(-4.0, 21.0), style, format_args!("{:.0}%", 100.0 * level));
    }
}
