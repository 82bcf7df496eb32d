//! Wii Remotes, worked through Dolphin's named pipes.

use std::fmt::Write as _;
use std::fs::File;
use std::io::Write;
use std::path::Path;

use glam::Vec2;

use super::pad::motor_binding;
use crate::process::tool;
use crate::run;

/// Dolphin's name for each button, and the pipe's. A Nunchuk's and a Classic Controller's have a
/// second pipe.
const BUTTONS: [(&str, usize, &str); 19] = [
    ("Buttons/A", 0, "A"),
    ("Buttons/B", 0, "B"),
    ("Buttons/1", 0, "X"),
    ("Buttons/2", 0, "Y"),
    ("Buttons/-", 0, "L"),
    ("Buttons/+", 0, "R"),
    ("Buttons/Home", 0, "START"),
    ("D-Pad/Up", 0, "D_UP"),
    ("D-Pad/Down", 0, "D_DOWN"),
    ("D-Pad/Left", 0, "D_LEFT"),
    ("D-Pad/Right", 0, "D_RIGHT"),
    ("Nunchuk/Buttons/C", 1, "X"),
    ("Nunchuk/Buttons/Z", 1, "Z"),
    ("Classic/Buttons/A", 1, "A"),
    ("Classic/Buttons/+", 1, "START"),
    ("Classic/D-Pad/Up", 1, "D_UP"),
    // These are no buttons of a Remote's.
    ("IR/Hide", 0, "Z"),
    ("With a Nunchuk", 1, "L"),
    ("With a Classic", 1, "R"),
];
/// What each of the pipes' sticks moves, with the names of its up and down.
const STICKS: [(&str, [&str; 2], usize, &str); 5] = [
    ("IR", ["Up", "Down"], 0, "C"),
    ("Tilt", ["Backward", "Forward"], 0, "MAIN"),
    ("Nunchuk/Stick", ["Up", "Down"], 1, "MAIN"),
    ("Classic/Left Stick", ["Up", "Down"], 1, "MAIN"),
    ("Classic/Right Stick", ["Up", "Down"], 1, "C"),
];
/// Degrees of tilt with a stick at its edge.
const MOST_TILT: f32 = 90.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Socket {
    Empty,
    Nunchuk,
    Classic,
}

/// It points at the sensor bar until told otherwise. Each call holds until the next.
pub struct Remote([File; 2]);

impl Remote {
    /// For so many Remotes, which call the console as soon as it listens.
    pub(super) fn bindings(count: usize) -> String {
        let mut ini = String::new();
        for slot in 0..4 {
            let source = u8::from(slot < count);
            writeln!(ini, "[Wiimote{}]\nSource = {source}\nDevice = Pipe/0/none", slot + 1)
                .unwrap();
            let input = |pipe: usize, name: &str| format!("`Pipe/0/remote{slot}-{pipe}:{name}`");
            let [buttons @ .., nunchuk, classic] =
                BUTTONS.map(|(control, pipe, it)| (control, input(pipe, &format!("Button {it}"))));
            for (control, input) in buttons {
                writeln!(ini, "{control} = {input}").unwrap();
            }
            writeln!(
                ini,
                "Extension = {} + 2 * {}\nTilt/Angle = {MOST_TILT}",
                nunchuk.1, classic.1
            )
            .unwrap();
            ini += &motor_binding("Buttons/2", &input(0, "Button Y"), &input(1, "Button B"));
            for (group, [up, down], pipe, stick) in STICKS {
                for (way, axis) in [(up, "Y +"), (down, "Y -"), ("Left", "X -"), ("Right", "X +")] {
                    let input = input(pipe, &format!("Axis {stick} {axis}"));
                    writeln!(ini, "{group}/{way} = {input}").unwrap();
                }
            }
        }
        ini
    }

    pub(super) fn create(folder: &Path, slot: usize) -> Self {
        let paths = [0, 1].map(|pipe| folder.join(format!("remote{slot}-{pipe}")));
        run(tool("mkfifo").args(&paths));
        // Opened for reading too, so that this does not wait for Dolphin.
        Self(paths.map(|path| File::options().read(true).write(true).open(path).unwrap()))
    }

    /// By the end of Dolphin's name for it: `A`, `+`, `Home`, `Up`, `C` or `Classic/Buttons/A`.
    pub fn set(&self, button: &str, is_down: bool) {
        let is_it = |control: &str| control == button || control.ends_with(&format!("/{button}"));
        let found = BUTTONS.iter().find(|(control, ..)| is_it(control));
        let (_, pipe, name) = found.unwrap_or_else(|| panic!("a Remote has no {button:?}"));
        self.send(*pipe, &format!("{} {name}", if is_down { "PRESS" } else { "RELEASE" }));
    }

    pub fn plug_in(&self, socket: Socket) {
        self.set("With a Nunchuk", socket == Socket::Nunchuk);
        self.set("With a Classic", socket == Socket::Classic);
    }

    /// From -1 to 1, to the right and up, which is about the screen. `None` is away from it.
    pub fn point(&self, at: Option<Vec2>) {
        self.set("Hide", at.is_none());
        self.stick(0, "C", at.unwrap_or_default());
    }

    /// Degrees by which it is twisted clockwise, and by which its nose is up.
    pub fn tilt(&self, degrees: Vec2) {
        self.stick(0, "MAIN", degrees / MOST_TILT);
    }

    /// The extension's, from -1 to 1.
    pub fn left_stick(&self, at: Vec2) {
        self.stick(1, "MAIN", at);
    }

    pub fn right_stick(&self, at: Vec2) {
        self.stick(1, "C", at);
    }

    /// From now on 2 is down while its motor runs.
    pub fn feel_motor(&self) {
        self.send(1, "PRESS B");
    }

    fn stick(&self, pipe: usize, stick: &str, at: Vec2) {
        let Vec2 { x, y } = (at + 1.0) / 2.0;
        self.send(pipe, &format!("SET {stick} {x} {y}"));
    }

    fn send(&self, pipe: usize, command: &str) {
        (&self.0[pipe]).write_all(format!("{command}\n").as_bytes()).expect("an open pipe");
    }
}
