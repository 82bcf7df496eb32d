//! A player's health, torch and pockets, and the keys that everyone shares.

use asset::{Color, Map};
use draw::Rect;
use glam::{Vec2, vec2};
use sim::{Survivor, Vigil, Watch};
use ui::{Align, Painter, Style, centred, palette};

use super::{keys, paint_of};
use crate::play::contest::Clock;

const ICON: Vec2 = Vec2::splat(20.0);
const BAR: f32 = 10.0;

/// Where things are, from the top left corner.
pub(in crate::play) struct Layout {
    pub(in crate::play) size: Vec2,
    /// Each is its icon's middle, and the length of its bar.
    health: (Vec2, f32),
    torch: (Vec2, f32),
    has_clock: bool,
    /// How many there is room for beside it.
    keys: usize,
}

impl Layout {
    pub(super) const WHOLE: Self = Self {
        size: vec2(164.0, 52.0),
        health: (vec2(18.0, 15.0), 122.0),
        torch: (vec2(18.0, 37.0), 56.0),
        has_clock: false,
        keys: 8,
    };
    const SPLIT: Self = Self {
        size: vec2(242.0, 28.0),
        health: (vec2(16.0, 14.0), 44.0),
        torch: (vec2(86.0, 14.0), 28.0),
        has_clock: true,
        keys: 2,
    };

    pub(in crate::play) fn of(painter: &Painter, view: Rect) -> &'static Self {
        if view == painter.screen() { &Self::WHOLE } else { &Self::SPLIT }
    }

    pub(super) fn draw(
        &self,
        painter: &mut Painter,
        corner: Vec2,
        (vigil, own): (Vigil, Survivor),
        map: &Map,
    ) {
        painter.plate(Rect { min: corner, max: corner + self.size });
        let color = if own.health <= Survivor::FULL / 3 { palette::RED } else { palette::GREEN };
        draw_gauge(
            painter,
            corner + self.health.0,
            "icon-heart",
            (own.health, self.health.1),
            color,
        );
        let (row, width) = (corner + self.torch.0, self.torch.1);
        let color = if own.is_torch_on { palette::YELLOW } else { palette::BLUE };
        draw_gauge(painter, row, "icon-battery", (own.charge, width), color);

        let beyond = |x: f32| row + Vec2::X * (width + x);
        let style =
            |count: u8| Style::SMALL.color(if count == 0 { palette::RED } else { palette::PAPER });
        painter.text(beyond(17.0), style(own.batteries), format_args!("+{}", own.batteries));
        painter.image("icon-flare", centred(beyond(50.0), ICON), Color::WHITE);
        painter.text(beyond(63.0), style(own.flares), own.flares);

        let end = row.with_x(corner.x + self.size.x);
        if self.has_clock && matches!(vigil.watch, Watch::Dusk | Watch::Dark) {
            let style = Style::SMALL.align(Align::Right).color(palette::MIST);
            painter.text(end - Vec2::X * 9.0, style, Clock(vigil.seconds[0]));
        }
        let found = keys(map, vigil).filter(|&(_, is_found)| is_found).take(self.keys);
        for (place, (key, _)) in (0u8..).zip(found) {
            let at = end + Vec2::X * (14.0 + 22.0 * f32::from(place));
            painter.image("icon-key", centred(at, ICON * 1.2), paint_of(key));
        }
    }
}

fn draw_gauge(
    painter: &mut Painter,
    at: Vec2,
    icon: &str,
    (level, width): (u8, f32),
    color: Color,
) {
    painter.image(icon, centred(at, ICON), Color::WHITE);
    let min = at + vec2(14.0, -BAR / 2.0);
    painter.rounded(Rect { min, max: min + vec2(width, BAR) }, BAR, Color::BLACK.with_alpha(170));
    if level > 0 {
        let share = f32::from(level.min(Survivor::FULL)) / f32::from(Survivor::FULL);
        let size = vec2(BAR + (width - BAR) * share, BAR);
        painter.rounded(Rect { min, max: min + size }, BAR, color);
    }
}
