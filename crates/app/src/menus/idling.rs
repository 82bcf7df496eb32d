//! Left alone, the main menu gives way to a tour of the animals. Any input brings it back.

use glam::{Vec2, vec2};
use net::{MILLISECOND, Micros, SECOND};
use ui::{Align, Painter, Style, palette};

use crate::bindings::Intent;
use crate::play::has_animals;
use crate::session::{Services, Session};

/// To black, and from it.
const FADE: Micros = 700 * MILLISECOND;
/// The share of the screen that a pointer must move, since one that lies on a table trembles.
const STIRRED: f32 = 0.03;

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Waiting,
    /// The menu fades.
    Leaving,
    /// The screen is black until there are animals.
    Loading,
    Touring,
}

#[derive(Default)]
pub(super) struct Idling {
    phase: Phase,
    since: Option<Micros>,
    pointer: Option<Vec2>,
}

impl Idling {
    pub(super) fn hides_menu(&self) -> bool {
        matches!(self.phase, Phase::Loading | Phase::Touring)
    }

    pub(super) fn is_touring(&self) -> bool {
        self.phase == Phase::Touring
    }

    /// Call it in every frame of the menus. It says whether the input was only to bring them back.
    pub(super) fn advance(
        &mut self,
        now: Micros,
        (intent, is_main): (Intent, bool),
        session: &mut Session,
        services: &mut Services,
    ) -> bool {
        let (was_hidden, waited) = (self.hides_menu(), now - *self.since.get_or_insert(now));
        let is_needed = self.is_stirred(intent) || !is_main;
        let has_subject = || session.world().is_some_and(has_animals);
        let next = match self.phase {
            _ if is_needed => Phase::Waiting,
            Phase::Waiting if waited < Micros::from(session.settings.menus.tour_after) * SECOND => {
                return false;
            }
            Phase::Waiting if session.settings.menus.tour.is_none() => Phase::Waiting,
            Phase::Waiting if session.settings.is_posed() => Phase::Waiting,
            Phase::Waiting if has_subject() || session.interlude_map(services).is_some() => {
                Phase::Leaving
            }
            Phase::Waiting => Phase::Waiting,
            Phase::Leaving if waited < FADE => return false,
            Phase::Leaving | Phase::Loading if has_subject() => Phase::Touring,
            Phase::Leaving => {
                session.start_interlude(now, services);
                Phase::Loading
            }
            Phase::Loading if session.is_in_interlude() && session.world().is_none() => {
                return false;
            }
            Phase::Loading if session.is_in_interlude() => {
                services.notices.problem("The map that tour names has no animals.");
                session.settings.menus.tour = None;
                Phase::Waiting
            }
            Phase::Touring if has_subject() => return false,
            Phase::Loading | Phase::Touring => Phase::Waiting,
        };
        if next == Phase::Waiting {
            session.end_interlude(now, services);
        } else if next == Phase::Touring {
            log::info!("The tour has begun");
        }
        (self.phase, self.since) = (next, Some(now));
        was_hidden
    }

    fn is_stirred(&mut self, intent: Intent) -> bool {
        let pointer = intent.navigation(Vec2::ONE).pointer;
        let has_moved =
            pointer.is_some_and(|at| self.pointer.get_or_insert(at).distance(at) > STIRRED);
        if has_moved {
            self.pointer = pointer;
        }
        has_moved
            || intent.presses_anything()
            || intent.movement() != Vec2::ZERO
            || intent.turn(1.0) != Vec2::ZERO
    }

    /// Over the menu while it fades, and then in its place.
    pub(super) fn draw(&self, painter: &mut Painter, now: Micros) {
        let faded = self.since.map_or(1.0, |since| (now - since) as f32 / FADE as f32).min(1.0);
        let darkness = match self.phase {
            Phase::Waiting => return,
            Phase::Leaving => faded,
            Phase::Loading => 1.0,
            Phase::Touring => 1.0 - faded,
        };
        if darkness > 0.0 {
            let black = asset::Color([0, 0, 0, (255.0 * darkness) as u8]);
            painter.fill(painter.screen(), black);
        }
        if self.hides_menu() {
            let safe = painter.safe_area();
            painter.logo(safe.min + vec2(70.0, 22.0), 140.0);
            let style = Style::SMALL.align(Align::Right).color(palette::MIST).outlined();
            painter.text(safe.max - vec2(0.0, 14.0), style, "Press any button");
        }
    }
}
