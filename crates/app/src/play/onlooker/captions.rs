//! What an onlooker is looking at, and what to press. A moving camera puts both away after a while.

use client::Replica;
use draw::Rect;
use glam::vec2;
use ui::{Align, Painter, Style, centred};

use super::tour::{are_animals_frozen, has_animals};
use super::{Onlooker, Watching};
use crate::bindings::{Action, Device, Intent, Stance};
use crate::play::overlay::{Hints, draw_hints, safe_part};
use crate::play::target::model_of;

/// Seconds after a press.
const SHOWN_FOR: f32 = 8.0;
const FADING_FOR: f32 = 1.0;
const ROW: f32 = 34.0;

impl Onlooker {
    pub(in crate::play) fn draw(
        &self,
        painter: &mut Painter,
        area: Rect,
        world: &Replica,
        (intent, device): (Intent, Device),
    ) {
        let is_a_film =
            self.has_body || matches!(self.watching, Watching::Animals | Watching::Free);
        let left = if is_a_film { (SHOWN_FOR - self.since_press) / FADING_FOR } else { 1.0 };
        if left <= 0.0 {
            return;
        }
        let opacity = core::mem::replace(&mut painter.opacity, left.min(1.0));
        let safe = safe_part(painter, area);
        let mut at = vec2(safe.min.x.midpoint(safe.max.x), safe.max.y - 14.0);
        let intent = intent.when(Stance::Filming);
        for row in [self.ways_out(world, intent, device), self.settings(world, intent, device)] {
            let height = if row.is_empty() { 0.0 } else { ROW };
            draw_hints(painter, at, safe.max.x - safe.min.x, row);
            at.y -= height;
        }
        if let Some((look, view)) =
            self.tour.showing(world).filter(|_| self.watching == Watching::Animals)
        {
            let mut letters = model_of(world, look).chars();
            let initial = letters.next().unwrap_or(' ').to_uppercase();
            let style = Style::BODY.align(Align::Centre).width(safe.max.x - safe.min.x - 24.0);
            let title = format_args!("{initial}{}, {view}", letters.as_str());
            painter.plate(centred(at, vec2(painter.measure(style, title) + 24.0, ROW - 4.0)));
            painter.text(at, style, title);
        }
        painter.opacity = opacity;
    }

    /// Hints for the other ways to watch.
    fn ways_out(&self, world: &Replica, intent: Intent, device: Device) -> Hints {
        let is_free = self.watching == Watching::Free;
        let offers = [
            (self.watching != Watching::Animals && has_animals(world))
                .then_some((Action::NextTool, "Animals")),
            Some((Action::Jump, if is_free { "Fixed view" } else { "Free view" })),
            Some((Action::Interact, if self.has_body { "Play" } else { "Follow" })),
            Some((Action::Menu, "Menu")),
        ];
        offers.into_iter().flatten().map(|(it, what)| (intent.label(it, device), what)).collect()
    }

    /// Hints for what can be changed about this one.
    fn settings(&self, world: &Replica, intent: Intent, device: Device) -> Hints {
        let (key, mut hints) = (|action| intent.label(action, device), Hints::new());
        match (self.watching, &self.drone) {
            (Watching::Animals, _) => {
                hints.extend([(key(Action::NextTool), "Animal"), (key(Action::View), "View")]);
            }
            (Watching::Free, Some(drone)) => {
                let [going, change] =
                    if drone.has_gravity { ["Walk", "Float"] } else { ["Fly", "Gravity"] };
                hints.extend([(intent.movement_label(device), going), (key(Action::View), change)]);
            }
            _ if !self.has_body => return hints,
            _ => {}
        }
        hints.extend([(key(Action::Build), self.framing.next().title())]);
        if self.has_body && has_animals(world) {
            let change = if are_animals_frozen(world) { "Thaw" } else { "Freeze" };
            hints.extend([(key(Action::Alternate), change)]);
        }
        hints
    }
}
