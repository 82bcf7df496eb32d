//! What the server and the log are told of the view.

use glam::Vec3;
use net::{MILLISECOND, Micros};
use protocol::ToServer;

use super::{App, Phase};

/// How often a spectator's place goes to the server, and positions to the log.
const REPORT_EVERY: Micros = 250 * MILLISECOND;

impl App {
    /// Tells the server where a camera without a body is, and the log what it was asked to be told.
    pub(super) fn report(&mut self, now: Micros, eye: Vec3) {
        let is_quiet = self.notices().next().is_none();
        let Phase::Playing(session) = &mut self.phase else { return };
        let Some(world) = session.world().filter(|_| now - self.reported_at >= REPORT_EVERY) else {
            return;
        };
        self.reported_at = now;
        if session.settings.pause_at == Some(world.step()) && is_quiet && !self.has_reported_pause {
            log::info!("Paused at step {}", world.step());
            self.has_reported_pause = true;
        }
        for player in world.scene().players().iter().filter(|_| session.settings.log_positions) {
            if let Some(at) = world.pose(player.body).map(|pose| pose.position) {
                log::info!(
                    "sees {:?} at {:.2} {:.2} {:.2} of {}",
                    player.form,
                    at.x,
                    at.y,
                    at.z,
                    player.name
                );
            }
        }
        if session.settings.log_positions {
            self.play.log_target(world);
        }
        let has_moved = world.seats().is_empty() && eye.distance(self.watched_from) > 1.0;
        if has_moved && !session.is_a_side() || self.play.is_filming() {
            self.watched_from = eye;
            session.tell(&ToServer::Watch(eye));
        }
    }
}
