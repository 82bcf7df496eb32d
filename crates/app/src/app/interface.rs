//! What is drawn over the world: menus, hints, notices and the cursor.

use client::Client;
use glam::vec2;
use net::Micros;
use ui::Painter;

use super::{App, Phase};
use crate::bindings::{Action, Intent};
use crate::input::Input;
use crate::menus::{FULL_WIDTH, Outcome};
use crate::{hud, panorama};

impl App {
    pub(super) fn draw_interface(&mut self, now: Micros, intent: Intent) {
        let (pack, canvas) = (self.stock().pack.clone(), self.list.canvas);
        let painter = &mut Painter::new(&pack, self.skin, &mut self.list);
        let Phase::Playing(session) = &mut self.phase else {
            return painter.logo(canvas * vec2(0.5, 0.3), 400.0);
        };
        self.play.draw_dividers(painter);
        if let Some(menus) = &mut self.menus {
            let outcome =
                menus.frame(now, painter, (intent, self.device), session, &mut self.services);
            self.wants_to_quit |= outcome == Outcome::Quit;
            if outcome == Outcome::ClosedToWatch {
                self.play.watch_animals();
            }
            self.menus.take_if(|_| outcome != Outcome::Open);
            return;
        }
        if let Some(counters) = self.play.counters().filter(|_| session.settings.video.has_counters)
        {
            hud::draw_counters(painter, counters, self.monitor.conditions.busy);
        }
        let mut top = painter.safe_area().min.y;
        let menu = intent.label(Action::Menu, self.device);
        if session.is_a_side() {
            self.play.draw_for_centre(painter, session);
            if session.client().and_then(Client::centres_view).is_none() {
                self.services.notices.toasts.draw_newest(
                    painter,
                    vec2(canvas.x / 2.0, top),
                    460.0,
                    1,
                );
            }
            if self.loading.is_shown() {
                return self.loading.draw(painter, &self.services.supplier, self.device);
            }
            return panorama::draw_signs(painter, session, menu);
        }
        let [over, under] = crate::play::taken_by_night(session);
        if session.settings.video.has_hud && !self.play.is_choosing() {
            hud::draw_icons(painter, session, self.monitor.is_battery_low());
            if !self.play.is_filming() {
                top = hud::draw_top(painter, session, self.play.is_split());
            }
            if let Some(invitation) = self.play.invitation(intent) {
                let has_company = self.play.is_split()
                    || session.world().is_some_and(|it| it.scene().players().len() > 1);
                hud::draw_invitation(
                    painter,
                    if has_company { top + 2.0 } else { painter.safe_area().min.y },
                    invitation,
                );
            }
            let above_tool =
                vec2(painter.safe_area().min.x, hud::hint_row(painter).y - 82.0 - under);
            self.services.chat.draw(painter, above_tool);
        }
        if self.loading.is_shown() && session.settings.video.has_hud {
            self.loading.draw(painter, &self.services.supplier, self.device);
        } else if session.settings.video.has_hud || self.play.is_choosing() {
            self.play.draw_interface(
                painter,
                top,
                (intent, self.device),
                session,
                &mut self.services,
            );
        }
        if session.settings.video.has_hud {
            let top = top.max(painter.safe_area().min.y + over);
            let (toasts, at) = (&self.services.notices.toasts, |y| vec2(canvas.x / 2.0, y));
            if self.play.is_choosing() {
                // One fits above a lone build menu, and between those of a split screen.
                let top = if self.play.is_split() {
                    canvas.y / 2.0 - 20.0
                } else {
                    painter.safe_area().min.y
                };
                toasts.draw_newest(painter, at(top), FULL_WIDTH, 1);
            } else {
                toasts.draw(painter, at(top + 8.0));
            }
            panorama::draw_signs(painter, session, menu);
        }
    }

    pub(super) fn draw_cursor(&mut self, input: &Input) {
        let is_pointing =
            self.menus.as_ref().is_some_and(|it| !it.is_touring()) || self.play.has_pointer();
        if let Some(mouse) = input.mouse.filter(|it| it.needs_cursor && is_pointing) {
            let (pack, at) =
                (&self.services.supplier.stock().pack, mouse.position * self.list.canvas);
            Painter::new(pack, self.skin, &mut self.list).cursor(at);
        }
    }
}
