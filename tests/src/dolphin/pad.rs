//! GameCube pads, worked through Dolphin's named pipes.

use std::fmt::Write as _;
use std::fs::File;
use std::io::Write;
use std::path::Path;

use crate::process::tool;
use crate::run;

/// Dolphin's name for each control, and the pipe's.
const CONTROLS: [(&str, &str); 20] = [
    ("Buttons/A", "Button A"),
    ("Buttons/B", "Button B"),
    ("Buttons/X", "Button X"),
    ("Buttons/Y", "Button Y"),
    ("Buttons/Z", "Button Z"),
    ("Buttons/Start", "Button START"),
    ("D-Pad/Up", "Button D_UP"),
    ("D-Pad/Down", "Button D_DOWN"),
    ("D-Pad/Left", "Button D_LEFT"),
    ("D-Pad/Right", "Button D_RIGHT"),
    ("Main Stick/Up", "Axis MAIN Y +"),
    ("Main Stick/Down", "Axis MAIN Y -"),
    ("Main Stick/Left", "Axis MAIN X -"),
    ("Main Stick/Right", "Axis MAIN X +"),
    ("C-Stick/Up", "Axis C Y +"),
    ("C-Stick/Down", "Axis C Y -"),
    ("C-Stick/Left", "Axis C X -"),
    ("C-Stick/Right", "Axis C X +"),
    ("Triggers/L-Analog", "Axis L +"),
    ("Triggers/R-Analog", "Axis R +"),
];
/// Makes a distance of 1 reach the edge of a real stick's travel, not the end of a byte's range.
const ROUND_STICKS: &str = "Main Stick/Calibration = 100 100 100 100 100 100 100 100\n\
    C-Stick/Calibration = 100 100 100 100 100 100 100 100\n";
/// A pad with no default device is plugged in only while "always connected" holds, and that setting
/// can follow a button. This one is spare.
const PLUG: &str = "L";
/// And so is this.
const FEEL: &str = "R";

/// A pipe carries nothing back. So the motor sets a variable, which holds `button` down as well as
/// `usual` does, while the input `feel` is on.
pub(super) fn motor_binding(button: &str, usual: &str, feel: &str) -> String {
    format!("Rumble/Motor = $motor\n{button} = {usual} | ($motor & {feel})\n")
}

/// Each call changes what the pad holds until the next. Dolphin looks about once a frame, so wait
/// for a press to have its effect before releasing it.
pub struct Pad(File);

impl Pad {
    pub(super) fn bindings() -> String {
        let mut ini = String::new();
        let plug = format!("Button {PLUG}");
        for port in 0..4 {
            writeln!(ini, "[GCPad{}]\nDevice = Pipe/0/none", port + 1).unwrap();
            ini += ROUND_STICKS;
            for (control, input) in
                CONTROLS.into_iter().chain([("Options/Always Connected", &*plug)])
            {
                writeln!(ini, "{control} = `Pipe/0/pad{port}:{input}`").unwrap();
            }
            let [y, feel] = ["Y", FEEL].map(|it| format!("`Pipe/0/pad{port}:Button {it}`"));
            ini += &motor_binding("Buttons/Y", &y, &feel);
        }
        ini
    }

    pub(super) fn create_all(folder: &Path) -> [Self; 4] {
        let paths = [0, 1, 2, 3].map(|port| folder.join(format!("pad{port}")));
        run(tool("mkfifo").args(&paths));
        // Opened for reading too, so that this does not wait for Dolphin.
        let pads =
            paths.map(|path| Self(File::options().read(true).write(true).open(path).unwrap()));
        pads[0].plug_in();
        pads
    }

    /// `A`, `B`, `X`, `Y`, `Z`, `START`, `D_UP`, `D_DOWN`, `D_LEFT` or `D_RIGHT`; or a trigger,
    /// `L` or `R`.
    pub fn press(&self, button: &str) {
        match button {
            "L" | "R" => self.send(&format!("SET {button} 1")),
            _ => self.send(&format!("PRESS {}", checked(button))),
        }
    }

    pub fn release(&self, button: &str) {
        match button {
            "L" | "R" => self.send(&format!("SET {button} 0")),
            _ => self.send(&format!("RELEASE {}", checked(button))),
        }
    }

    /// From -1 to 1, to the right and up. The game takes about 0.83 for full travel.
    pub fn left_stick(&self, x: f32, y: f32) {
        self.stick("MAIN", x, y);
    }

    pub fn right_stick(&self, x: f32, y: f32) {
        self.stick("C", x, y);
    }

    /// From 0 to 1.
    pub fn triggers(&self, left: f32, right: f32) {
        self.send(&format!("SET L {left}\nSET R {right}"));
    }

    pub fn plug_in(&self) {
        self.send(&format!("PRESS {PLUG}"));
    }

    pub fn unplug(&self) {
        self.send(&format!("RELEASE {PLUG}"));
    }

    /// From now on Y is down while its motor runs.
    pub fn feel_motor(&self) {
        self.send(&format!("PRESS {FEEL}"));
    }

    fn stick(&self, stick: &str, x: f32, y: f32) {
        self.send(&format!("SET {stick} {} {}", (x + 1.0) / 2.0, (y + 1.0) / 2.0));
    }

    fn send(&self, command: &str) {
        (&self.0).write_all(format!("{command}\n").as_bytes()).expect("an open pipe");
    }
}

/// Dolphin would ignore a misspelt name.
fn checked(button: &str) -> &str {
    let known = CONTROLS.iter().any(|(_, input)| input.strip_prefix("Button ") == Some(button));
    assert!(known, "a pad has no button {button:?}");
    button
}
