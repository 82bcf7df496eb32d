//! The page that shows a [`Diagnosis`], and a test card for the television.

use asset::Color;
use glam::{Vec2, vec2};
use ui::{Align, Navigation, Painter, Style, centred, inset, palette};

use super::{Choice, Context, Page, backdrop};
use crate::bindings::{Action, Device};
use crate::diagnosis::{Diagnosis, Finding};

const TOPIC_WIDTH: f32 = 76.0;
const EDGE: f32 = 6.0;
const DISC_RADIUS: f32 = 110.0;
const BAR: Vec2 = vec2(48.0, 40.0);
const BARS: [Color; 7] = [
    Color::rgb(255, 255, 255),
    Color::rgb(255, 255, 0),
    Color::rgb(0, 255, 255),
    Color::rgb(0, 255, 0),
    Color::rgb(255, 0, 255),
    Color::rgb(255, 0, 0),
    Color::rgb(0, 0, 255),
];

pub(super) struct Diagnostics {
    pub(super) diagnosis: Diagnosis,
    shows_card: bool,
}

impl Diagnostics {
    pub(super) fn page() -> Page {
        Page::Diagnostics(Self { diagnosis: Diagnosis::new(), shows_card: false }.into())
    }
}

impl Context<'_> {
    pub(super) fn diagnostics(
        &mut self,
        painter: &mut Painter,
        input: Navigation,
        page: &mut Diagnostics,
    ) -> Choice {
        let findings =
            page.diagnosis.advance(self.now, self.intent.input, self.session, self.services);
        page.shows_card ^= input.accept || input.click;
        let other = if page.shows_card {
            draw_card(painter);
            "Results"
        } else {
            draw_findings(painter, &findings);
            "Test card"
        };
        let key = |action| self.intent.label(action, self.device);
        let hints = [(key(Action::Accept), other), (key(Action::Back), "Back"), ("Up", "Rumble")];
        backdrop::hints(painter, &hints[..2 + usize::from(self.device == Device::Pad)]);
        Choice::Stay
    }
}

/// Lines close up when there are many. The report has the whole of any that is cut short.
fn draw_findings(painter: &mut Painter, findings: &[Finding]) {
    let area = backdrop::panel(painter, "Diagnostics", backdrop::FULL_WIDTH, backdrop::MOST_HEIGHT);
    let size = area.max - area.min;
    let pitch = Style::SMALL.line_height().min(size.y / findings.len() as f32);
    for (row, finding) in findings.iter().enumerate() {
        let at = area.min + vec2(0.0, (row as f32 + 0.5) * pitch);
        let color = if finding.is_bad { palette::YELLOW } else { palette::PAPER };
        painter.text(at, Style::SMALL.color(palette::MIST), finding.topic);
        let style = Style::SMALL.color(color).width(size.x - TOPIC_WIDTH);
        painter.text(at + vec2(TOPIC_WIDTH, 0.0), style, &finding.text);
    }
}

fn draw_card(painter: &mut Painter) {
    let (screen, safe) = (painter.screen(), painter.safe_area());
    painter.fill(screen, palette::RED);
    painter.fill(inset(screen, EDGE), palette::BLUE);
    painter.fill(safe, palette::INK);
    let middle = screen.max / 2.0;
    painter.disc(middle, DISC_RADIUS, palette::GREEN);
    let words = "The disc should be round, and all of the dark area in view.";
    painter.text(middle - vec2(0.0, DISC_RADIUS + 24.0), Style::SMALL.align(Align::Centre), words);
    for (index, color) in BARS.into_iter().enumerate() {
        let across = (index as f32 - (BARS.len() / 2) as f32) * BAR.x;
        let bar = centred(middle + vec2(across, DISC_RADIUS + BAR.y), BAR);
        painter.fill(bar, color);
    }
}
