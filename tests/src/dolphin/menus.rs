//! The game's menus, worked by the first pad. The game must have `log_positions` on, and
//! `key_repeat` off, since a button stays down for a while.

use super::Dolphin;
use crate::streams::Figures;

impl Dolphin<'_> {
    /// From the loader's jump, by the console's clock.
    pub fn seconds_to_the_menu(&mut self) -> f64 {
        Figures(self.wait_for("the menu is up after")).get("after") / 1e3
    }

    /// A whole frame passes between two reports of where players are, whatever else is reported.
    pub fn let_a_frame_pass(&mut self) {
        let who = |line: &str| Some(line.split_once("sees ")?.1.split_once(" of ")?.1.to_owned());
        self.skip_lines();
        let first = self.wait_until("a report of a player", who);
        self.wait_until("the next report", |line| who(line).filter(|name| *name == first));
    }

    /// The last button stays down, for the caller to wait for its effect.
    pub fn press(&mut self, buttons: &[&str]) {
        let (last, others) = buttons.split_last().expect("a button");
        for button in others {
            self.pad(0).press(button);
            self.let_a_frame_pass();
            self.release(button);
        }
        self.pad(0).press(last);
    }

    pub fn release(&mut self, button: &str) {
        self.pad(0).release(button);
        self.let_a_frame_pass();
    }

    /// Quit is the menu's last row.
    pub fn quit_by_menu(&mut self) {
        self.press(&["START", "D_UP", "A"]);
        assert!(self.wait_for_exit().success());
        assert!(!self.lines().iter().any(|line| line.contains("IOS has not answered")));
    }
}
