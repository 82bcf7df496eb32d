//! What a platform takes from the game besides its draw list: sound, screenshots and videos.

use audio::Frame;
use ui::Tone;

use super::{App, Phase};
use crate::bindings::{Action, Intent};
use crate::capture::{self, Still};
use crate::input::{Button, PORTS};
use crate::menus::Menus;
use crate::sound::Volumes;

impl App {
    /// Whether the settings have been read, and do not turn the sound off.
    pub fn wants_sound(&self) -> bool {
        matches!(&self.phase, Phase::Playing(session) if session.settings.has_sound)
    }

    /// From now on the game makes sound, at `rate` frames a second.
    pub fn start_sound(&mut self, rate: u32) {
        self.services.sound.start(rate);
    }

    /// Fills `out` with the sound that comes next. Call it after each frame.
    pub fn mix(&mut self, out: &mut [Frame]) {
        self.services.sound.mix(out);
    }

    /// Call it after drawing each frame. If the player wants a picture of that one, it calls
    /// `read_back`, whose error is a clause that says why there is none.
    pub fn take_screenshot(&mut self, read_back: impl FnOnce() -> Result<Still, &'static str>) {
        capture::take_screenshot(&mut self.services, read_back);
    }

    /// For a platform that heeds [`App::wanted_video`].
    pub fn offer_video(&mut self) {
        self.services.capture.can_record = true;
    }

    /// Where the video is to go, while the player wants one made.
    pub fn wanted_video(&self) -> Option<&str> {
        self.services.capture.recording()
    }

    /// Ends the video that is wanted, since the platform cannot go on with it.
    pub fn give_up_video(&mut self) {
        if self.wanted_video().is_some() {
            self.services.capture.toggle_recording();
        }
    }

    /// Shows the platform's own good news to the player.
    pub fn tell(&mut self, text: &str) {
        self.services.notices.tell(Tone::Good, text);
    }

    /// Shows a trouble of the platform's that will pass, and is not kept among the problems.
    pub(crate) fn caution(&mut self, text: &str) {
        self.services.notices.tell(Tone::Trouble, text);
    }

    /// Whether each pad's motor should run, after the last frame.
    pub fn rumble(&self) -> [bool; PORTS] {
        if self.menus.as_ref().is_some_and(Menus::is_testing) {
            return self.last_input.pads.map(|pad| pad.is_some_and(|it| it.holds(Button::Up)));
        }
        self.play.motors
    }

    /// Whether a replay has reached its end. `None` if there is none, or it has broken off.
    pub fn is_replay_over(&self) -> Option<bool> {
        match &self.phase {
            Phase::Starting(_, replay) => replay.as_ref().map(|_| false),
            Phase::Playing(session) => session.replay().map(|replay| replay.is_over()),
        }
    }

    /// Ends a frame: sounds it for its cameras, and bares it for a screenshot.
    pub(super) fn finish_frame(&mut self, intent: Intent) {
        let capture = &mut self.services.capture;
        if intent.presses(Action::Screenshot) {
            capture.screenshot();
        }
        if intent.presses(Action::Record) {
            capture.toggle_recording();
        }
        if capture.pose() {
            self.list.quads.clear();
            self.list.views.retain(|view| view.over_quads.is_none());
        }
        capture::poll(&mut self.services);
        let Phase::Playing(session) = &self.phase else { return };
        let (settings, pack) = (&session.settings, &self.services.supplier.stock().pack);
        // A side would be an echo of its centre.
        let is_heard = settings.has_sound && (!session.is_a_side() || self.menus.is_some());
        let master = if is_heard { settings.volumes.master } else { 0 };
        let volumes = Volumes { master, ..settings.volumes };
        self.services.sound.frame(pack, volumes, session.world(), self.play.listeners());
    }
}
