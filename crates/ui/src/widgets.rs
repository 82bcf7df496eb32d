//! Small things that keep no state.

use core::fmt::Display;

use asset::Color;
use draw::Rect;
use glam::{Vec2, vec2};

use crate::painter::{lowered, middle};
use crate::{Align, Navigation, Painter, Style, centred, inset, palette};

const NAME: Style = Style::SMALL.align(Align::Centre).width(170.0);
const KEY: Style = Style::SMALL.align(Align::Centre).color(palette::INK);
const HINT_HEIGHT: f32 = 32.0;
const KEY_HEIGHT: f32 = 24.0;
const HINT_GAP: f32 = 6.0;
pub(crate) const NOTICE_WIDTH: f32 = 460.0;

/// What kind of news a notice brings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Info,
    Good,
    Trouble,
}

impl Painter<'_> {
    /// All that a [name tag](Self::name_tag) covers, if it points down at `tip`.
    pub fn name_tag_area(&self, tip: Vec2, name: impl Display) -> Rect {
        let half = self.measure(NAME, name) / 2.0 + 11.0;
        Rect { min: tip - vec2(half, 38.0), max: tip + vec2(half, 0.0) }
    }

    /// A player's name in their colour, in its [area](Self::name_tag_area).
    pub fn name_tag(&mut self, area: Rect, name: impl Display, color: Color) {
        let tip = middle(area).with_y(area.max.y);
        let size = vec2(area.max.x - area.min.x, 26.0);
        let tag = centred((tip - vec2(0.0, 24.0)).round(), size);
        self.disc(tip - vec2(0.0, 4.0), 4.0, color);
        self.rounded(tag, 13.0, color);
        self.rounded(inset(tag, 2.5), 13.0, palette::INK.with_alpha(216));
        self.text(middle(tag), NAME, name);
    }

    /// Chips such as "(A) Jump" from pairs of key and action, in a row whose middle is at `at.y`.
    /// What does not fit the safe area's width goes in further rows, above.
    pub fn hints(&mut self, mut at: Vec2, align: Align, mut hints: &[(&str, &str)]) {
        let safe = self.safe_area();
        while !hints.is_empty() {
            let (mut count, mut width) = (0, -HINT_GAP);
            for hint in hints {
                let wider = width + HINT_GAP + self.hint_width(hint);
                if count > 0 && wider > safe.max.x - safe.min.x {
                    break;
                }
                (count, width) = (count + 1, wider);
            }
            let mut x = align.left_edge(at.x, width);
            for hint in &hints[..count] {
                x += self.hint(vec2(x, at.y), hint) + HINT_GAP;
            }
            hints = &hints[count..];
            at.y -= HINT_HEIGHT + HINT_GAP;
        }
    }

    /// Of a whole chip.
    fn hint_width(&self, (key, action): &(&str, &str)) -> f32 {
        self.cap_width(key) + self.measure(Style::SMALL, action) + 21.0
    }

    fn hint(&mut self, left: Vec2, hint: &(&str, &str)) -> f32 {
        let width = self.hint_width(hint);
        self.plate(centred(left + vec2(width / 2.0, 0.0), vec2(width, HINT_HEIGHT)));
        let cap = self.key_cap(left + vec2(4.0, 0.0), Align::Left, hint.0);
        self.text(left + vec2(cap + 10.0, 0.0), Style::SMALL, hint.1);
        width
    }

    fn cap_width(&self, key: &str) -> f32 {
        if key.chars().count() == 1 { KEY_HEIGHT } else { self.measure(KEY, key) + 14.0 }
    }

    /// The name of a key or button on its cap, whose middle is at `at.y`. Returns its width.
    pub fn key_cap(&mut self, at: Vec2, align: Align, key: &str) -> f32 {
        let width = self.cap_width(key);
        let centre = vec2(align.left_edge(at.x, width) + width / 2.0, at.y);
        self.rounded(centred(centre, vec2(width, KEY_HEIGHT)), KEY_HEIGHT / 2.0, palette::YELLOW);
        self.text(centre, KEY, key);
        width
    }

    /// Tabs that share `area`. Returns the one in use after this frame's input.
    pub fn tabs(&mut self, input: Navigation, area: Rect, names: &[&str], current: usize) -> usize {
        let size = (area.max - area.min) / vec2(names.len() as f32, 1.0);
        let face = |tab: usize| {
            let min = area.min + vec2(size.x * tab as f32, 0.0);
            Rect { min: min + vec2(2.0, 0.0), max: min + size - vec2(2.0, 0.0) }
        };
        let by = isize::from(input.next_tab) - isize::from(input.previous_tab);
        let clicked = (0..names.len()).find(|&tab| input.clicks(face(tab)));
        let current = clicked.unwrap_or(input.step(current, by, names.len()));
        for (tab, name) in names.iter().enumerate() {
            let (color, words) = match tab == current {
                true => (palette::PAPER, palette::PANEL),
                false => (palette::INK, palette::MIST),
            };
            self.rounded(face(tab), size.y / 3.0, color);
            self.text(middle(face(tab)), KEY.color(words).width(size.x - 12.0), name);
        }
        current
    }

    /// A trough that is filled from the left, by a `share` from 0 to 1.
    pub fn progress_bar(&mut self, area: Rect, share: f32) {
        let size = area.max - area.min;
        self.rounded(area, size.y, palette::INK);
        let filled = size.y + (size.x - size.y) * share.clamp(0.0, 1.0);
        let bar = Rect { min: area.min, max: area.min + vec2(filled, size.y) };
        self.rounded(inset(bar, 2.0), size.y, palette::YELLOW);
    }

    /// A wrapped message, centred under `top`. Returns its height.
    pub fn notice(&mut self, top: Vec2, tone: Tone, text: impl Display) -> f32 {
        self.notice_within(NOTICE_WIDTH, top, tone, text)
    }

    pub(crate) fn notice_within(
        &mut self,
        width: f32,
        top: Vec2,
        tone: Tone,
        text: impl Display,
    ) -> f32 {
        let (color, mark) = match tone {
            Tone::Info => (palette::YELLOW, "i"),
            Tone::Good => (palette::GREEN, "+"),
            Tone::Trouble => (palette::RED, "!"),
        };
        let style = Style::SMALL.width(width - 56.0);
        let words = self.measure_paragraph(style, &text);
        let size = vec2(words.x + 56.0, words.y.max(style.line_height()) + 16.0).round();
        let min = vec2(top.x - size.x / 2.0, top.y).round();
        let area = Rect { min, max: min + size };
        self.rounded(lowered(area, 3.0), 18.0, palette::INK.with_alpha(70));
        self.rounded(area, 18.0, color);
        self.rounded(inset(area, 2.5), 16.0, palette::PANEL);
        let badge = vec2(min.x + 20.0, middle(area).y);
        self.disc(badge, 11.0, color);
        self.text(badge, KEY, mark);
        self.paragraph(min + vec2(39.0, 8.0), style, text);
        size.y
    }
}
