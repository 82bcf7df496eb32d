//! Wii Remotes in Dolphin, with no pad plugged in.
//!
//! With `SCREENSHOTS` naming a folder, the Wii has a screen, and its pictures go there.

use std::path::PathBuf;

use draw::Rect;
use glam::{Vec2, Vec3, vec2, vec3};
use render::Camera;
use sim::Form;
use tests::{Dolphin, Machine, Namespace, Remote, SdCard, Socket, see};

use crate::builder::{Builder, Glance};
use crate::{at_rest, turn};

/// On open ground, ahead of the first spawn.
const WORKSHOP: Vec3 = vec3(-1.0, 0.0, 11.5);
const SCREEN: Rect = Rect { min: Vec2::ZERO, max: vec2(640.0, 480.0) };
/// Rows of the main menu.
const PLAY: Vec2 = vec2(150.0, 143.0);
const HELP: Vec2 = vec2(150.0, 359.0);

struct Couch<'a> {
    wii: Dolphin<'a>,
    /// Whose Remote is being worked.
    slot: usize,
}

impl<'a> Couch<'a> {
    /// At the main menu.
    fn new(network: &'a Namespace, sockets: &[Socket]) -> Self {
        let config = "name=Wii\nlog_positions=yes\nkey_repeat=off\n";
        let setup = Dolphin::program(Machine::Wii, "crateyard-wii")
            .sd_card(SdCard::standard().file("apps/crateyard/config.txt", config))
            .remotes(sockets.len());
        let has_screen = std::env::var_os("SCREENSHOTS").is_some();
        let mut wii = if has_screen { setup.with_screen() } else { setup }.start(network);
        sockets.iter().enumerate().for_each(|(slot, socket)| wii.remote(slot).plug_in(*socket));
        sockets.iter().for_each(|_| _ = wii.wait_for("is connected."));
        wii.glance();
        Self { wii, slot: 0 }
    }

    fn remote(&self) -> &Remote {
        self.wii.remote(self.slot)
    }

    fn shoot(&self, name: &str) {
        if let Some(folder) = std::env::var_os("SCREENSHOTS").filter(|_| self.wii.has_screen()) {
            self.wii.screenshot().save(&PathBuf::from(folder).join(format!("remote-{name}.png")));
        }
    }

    fn settle(&mut self) -> Glance {
        self.wii.glance();
        self.wii.glance()
    }

    fn set(&mut self, button: &str, is_down: bool) {
        self.remote().set(button, is_down);
        self.settle();
    }

    fn tap(&mut self, buttons: &[&str]) {
        for button in buttons {
            [true, false].into_iter().for_each(|is_down| self.set(button, is_down));
        }
    }

    fn point(&mut self, pixel: Vec2) -> Glance {
        let off = (2.0 * pixel / SCREEN.max - 1.0).clamp(Vec2::splat(-0.75), Vec2::splat(0.75));
        self.remote().point(Some(off * vec2(1.0, -1.0)));
        self.settle()
    }

    /// Points at a place in the world, by way of an edge if the view must turn, until the cursor
    /// rests on a `model` at a place in its own frame that `is_right` takes. Gives that place.
    #[track_caller]
    fn aim(&mut self, towards: Vec3, model: &str, is_right: impl Fn(Vec3) -> bool) -> Vec3 {
        let mut glance = self.settle();
        for _ in 0..12 {
            let camera = Camera::new(glance.camera, glance.angles.x, glance.angles.y);
            let last = glance.angles;
            glance = self.point(camera.project(SCREEN, towards).unwrap_or(vec2(0.0, 240.0)));
            if glance.angles == last && glance.is_on(model, &is_right) {
                return glance.target.expect("it is on something").1;
            }
        }
        panic!("no {model} is towards {towards}, but {:?}", glance.target);
    }

    fn play(&mut self) {
        self.point(PLAY);
        self.shoot("menu");
        self.tap(&["A"]);
    }

    /// Puts what is in hand at the workshop, and gives where that came to be.
    fn place(&mut self) -> Vec3 {
        let point = self.aim(WORKSHOP, "map", |point| point.distance(WORKSHOP) < 0.4);
        self.shoot("ghost");
        self.tap(&["B"]);
        point
    }

    /// Quit is the menu's last row, and so is Yes if there is work to lose.
    fn quit(mut self, [menu, up, accept]: [&str; 3], has_built: bool) {
        self.remote().point(None);
        self.settle();
        self.tap(&[menu, up]);
        if has_built {
            self.tap(&[accept, up]);
        }
        self.remote().set(accept, true);
        assert!(self.wii.wait_for_exit().success());
        let trouble = self.wii.lines().iter().find(|line| line.starts_with("WARN"));
        assert_eq!(trouble, None);
    }
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_remote_and_nunchuk_go_through_the_menus_to_throwing_a_crate() {
    let (_turn, network) = (turn(), Namespace::new());
    let mut couch = Couch::new(&network, &[Socket::Nunchuk]);
    couch.point(HELP);
    couch.tap(&["A"]);
    couch.shoot("nunchuk-help");
    couch.tap(&["B"]);
    couch.play();
    couch.tap(&["+", "Right"]);
    couch.shoot("things");
    couch.tap(&["A"]);
    let ground = couch.place();

    // It follows the cursor into the sky, and after the throw it is neither there nor below.
    couch.tap(&["Left"]);
    couch.aim(ground + Vec3::Y * 0.5, "crate", |_| true);
    couch.set("B", true);
    couch.aim(ground + Vec3::Y * 4.5, "crate", |_| true);
    couch.remote().tilt(vec2(30.0, 0.0));
    assert!((0..3).all(|_| couch.settle().is_on("crate", |_| true)));
    couch.shoot("holding");
    couch.tap(&["A"]);
    couch.remote().tilt(Vec2::ZERO);
    assert!((0..10).any(|_| !couch.settle().is_on("crate", |_| true)));
    couch.set("B", false);
    (0..3).for_each(|_| _ = couch.settle());
    couch.aim(ground, "map", |point| point.distance(ground) < 0.4);

    let start = at_rest(&mut couch.wii, "Wii");
    couch.remote().left_stick(Vec2::NEG_Y);
    see(&mut couch.wii, "Wii", |sight| sight.at.z > start.at.z + 1.0);
    couch.remote().left_stick(Vec2::ZERO);

    couch.remote().plug_in(Socket::Empty);
    couch.wii.wait_for("Remote 1's Nunchuk is out.");
    couch.remote().plug_in(Socket::Classic);
    couch.wii.wait_for("Remote 1 has a Classic Controller.");
    let (start, angles) = (at_rest(&mut couch.wii, "Wii"), couch.settle().angles);
    couch.remote().left_stick(Vec2::Y);
    see(&mut couch.wii, "Wii", |sight| sight.at.z < start.at.z - 1.0);
    couch.remote().left_stick(Vec2::ZERO);
    assert_eq!(couch.settle().angles, angles);
    couch.remote().right_stick(Vec2::X * 0.4);
    assert!(couch.settle().angles.x < angles.x - 0.05);
    couch.remote().right_stick(Vec2::ZERO);
    couch.shoot("classic");
    couch.quit(["Classic/Buttons/+", "Classic/D-Pad/Up", "Classic/Buttons/A"], true);
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_remote_alone_builds_and_drives_a_car() {
    let (_turn, network) = (turn(), Namespace::new());
    let mut couch = Couch::new(&network, &[Socket::Empty]);
    couch.play();
    couch.remote().point(None);
    couch.tap(&["+", "A"]);
    let plank = couch.place();
    couch.tap(&["1"]);
    for end in [-1.0, 1.0] {
        couch.aim(plank + vec3(0.0, 0.2, end), "plank", |point| point.z.abs() > 0.5);
        couch.tap(&["B"]);
    }
    couch.tap(&["1"]);
    couch.aim(plank + Vec3::Y * 0.5, "plank", |point| point.y > 0.07 && point.z.abs() < 0.6);
    couch.tap(&["B"]);
    couch.aim(plank + Vec3::Y * 0.9, "seat", |_| true);
    couch.shoot("car");
    couch.tap(&["A"]);

    // The view swings in behind the car, so it shows which way that turns.
    couch.remote().point(None);
    let start = see(&mut couch.wii, "Wii", |sight| sight.form == Form::Seated);
    (0..4).for_each(|_| _ = couch.settle());
    let heading = couch.settle().angles.x;
    couch.remote().tilt(vec2(0.0, 25.0));
    couch.remote().set("2", true);
    let turned =
        (0..40).map(|_| Vec2::from_angle(couch.wii.glance().angles.x - heading).to_angle());
    assert!(turned.into_iter().find(|by| by.abs() > 0.4).is_some_and(|by| by < 0.0));
    couch.remote().tilt(Vec2::ZERO);
    couch.shoot("driving");
    see(&mut couch.wii, "Wii", |it| it.form == Form::Seated && it.at.distance(start.at) > 8.0);
    couch.set("2", false);
    couch.tap(&["Home"]);
    couch.shoot("home");
    couch.tap(&["Down", "Down", "A"]);
    couch.shoot("help");
    couch.tap(&["Home"]);
    couch.quit(["Home", "Up", "A"], true);
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn two_remotes_play_in_a_split_screen() {
    let (_turn, network) = (turn(), Namespace::new());
    let mut couch = Couch::new(&network, &[Socket::Nunchuk, Socket::Empty]);
    couch.play();
    couch.point(vec2(320.0, 120.0));
    couch.slot = 1;
    couch.point(vec2(320.0, 360.0));
    couch.tap(&["Home"]);
    let names = ["Wii", "Wii 2"];
    let [first, second] = names.map(|name| at_rest(&mut couch.wii, name));

    couch.remote().set("Up", true);
    see(&mut couch.wii, "Wii 2", |sight| sight.at.distance(second.at) > 2.0);
    couch.remote().set("Up", false);
    let second = at_rest(&mut couch.wii, "Wii 2");
    assert_eq!(at_rest(&mut couch.wii, "Wii"), first);

    couch.wii.remote(0).left_stick(Vec2::NEG_Y);
    see(&mut couch.wii, "Wii", |sight| sight.at.distance(first.at) > 2.0);
    couch.wii.remote(0).left_stick(Vec2::ZERO);
    assert_eq!(at_rest(&mut couch.wii, "Wii 2"), second);
    couch.shoot("split");
    couch.wii.remote(0).point(None);
    couch.quit(["Home", "Up", "A"], false);
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_remote_that_has_fallen_asleep_wakes_at_a_press() {
    let (_turn, network) = (turn(), Namespace::new());
    let setup = Dolphin::program(Machine::Wii, "crateyard-wii").remotes(1).speed(0.0);
    // A still world and an empty sky make the minutes pass quickly.
    let idle = ["main_menu=on", "pause_at=400", "camera=0 60 0 0 85"];
    let arguments = [&idle[..], &["log_positions=yes", "key_repeat=off"]].concat();
    let mut wii = setup.arguments(&arguments).start(&network);
    wii.wait_for("Remote 1 is connected.");
    // Five minutes are too long for one wait, and there are four reports a second.
    let sleeps = |line: &str| {
        Some(line.contains("Remote 1 is asleep.")).filter(|&it| it || line.contains("sees "))
    };
    assert!((0..4 * 320).any(|_| wii.wait_until("a report", sleeps)));
    wii.remote(0).set("1", true);
    wii.wait_for("Remote 1 is connected.");

    // A fixed camera is not reported, so there is no glance to settle by.
    wii.remote(0).point(None);
    for (last, next) in [("1", "Home"), ("Home", "Up"), ("Up", "A")] {
        wii.let_a_frame_pass();
        wii.remote(0).set(last, false);
        wii.remote(0).set(next, true);
    }
    assert!(wii.wait_for_exit().success());
    assert_eq!(wii.lines().iter().find(|line| line.starts_with("WARN")), None);
}
