use core::fmt::Display;

use glam::Vec2;
use heapless::Deque;

use crate::layout::{Text, spell};
use crate::widgets::NOTICE_WIDTH;
use crate::{Painter, Tone};

const CAPACITY: usize = 3;
const BASE_SECONDS: f32 = 3.0;
const SECONDS_PER_BYTE: f32 = 0.06;
const FADE_SECONDS: f32 = 0.3;
const GAP: f32 = 6.0;

#[derive(Clone, Debug)]
struct Toast {
    tone: Tone,
    text: Text,
    seconds_left: f32,
}

/// The last few notices, each shown for long enough to read.
#[derive(Clone, Debug, Default)]
pub struct Toasts {
    shown: Deque<Toast, CAPACITY>,
}

impl Toasts {
    /// Adds a notice, pushing out the oldest if need be. One already shown stays for longer.
    pub fn push(&mut self, tone: Tone, text: impl Display) {
        let text = spell(text);
        let seconds_left = BASE_SECONDS + text.len() as f32 * SECONDS_PER_BYTE;
        self.shown.retain(|toast| toast.text != text);
        if self.shown.is_full() {
            self.shown.pop_front();
        }
        self.shown.push_back(Toast { tone, text, seconds_left }).expect("there is room");
    }

    /// Takes back those that end so, since they are no longer true.
    pub fn withdraw(&mut self, ending: &str) {
        self.shown.retain(|toast| !toast.text.ends_with(ending));
    }

    pub fn advance(&mut self, seconds: f32) {
        self.shown.retain_mut(|toast| {
            toast.seconds_left -= seconds;
            toast.seconds_left > 0.0
        });
    }

    /// Oldest first.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.shown.iter().map(|toast| toast.text.as_str())
    }

    /// Draws them in a column, centred under `top`.
    pub fn draw(&self, painter: &mut Painter, top: Vec2) {
        self.draw_newest(painter, top, NOTICE_WIDTH, CAPACITY);
    }

    /// Draws no more than `count` of them, in a column this wide.
    pub fn draw_newest(&self, painter: &mut Painter, mut top: Vec2, width: f32, count: usize) {
        let opacity = painter.opacity;
        for toast in self.shown.iter().skip(self.shown.len().saturating_sub(count)) {
            let presence = (toast.seconds_left / FADE_SECONDS).min(1.0);
            painter.opacity = opacity * presence;
            top.y += (painter.notice_within(width, top, toast.tone, &toast.text) + GAP) * presence;
        }
        painter.opacity = opacity;
    }
}
