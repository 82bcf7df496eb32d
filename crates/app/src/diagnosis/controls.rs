use alloc::{format, string::String, vec::Vec};

use glam::Vec2;

use super::Finding;
use crate::bindings::Control;
use crate::input::{Button, Input, Key, PORTS, Pad, PadKind};

const TOPICS: [&str; PORTS] = ["Pad 1", "Pad 2", "Pad 3", "Pad 4"];

/// One for each device that is there.
pub(super) fn describe(input: &Input) -> Vec<Finding> {
    let pads = TOPICS.into_iter().zip(&input.pads);
    let mut findings: Vec<_> =
        pads.filter_map(|(topic, it)| Some(Finding::good(topic, pad(it.as_ref()?)))).collect();
    if let Some(mouse) = input.mouse {
        let keys = Key::ALL.iter().filter(|&&key| input.keys.has(key)).map(|key| key.name());
        let buttons = [mouse.left_button, mouse.middle_button, mouse.right_button];
        let clicks = ["left", "middle", "right"].into_iter().zip(buttons);
        let held = list(clicks.filter_map(|(name, is_down)| is_down.then_some(name)).chain(keys));
        findings.push(Finding::good("Keys", format!("mouse {}{held}", pair(mouse.position))));
    }
    if findings.is_empty() {
        findings.push(Finding::bad("Pads", "none".into()));
    }
    findings
}

fn pad(pad: &Pad) -> String {
    let held = Button::ALL.iter().filter(|&&it| pad.buttons.has(it));
    let held = list(held.map(|&it| Control::Button(it).name(pad.kind)));
    let [left, right, triggers] =
        [pad.left_stick, pad.right_stick, Vec2::new(pad.left_trigger, pad.right_trigger)].map(pair);
    let pointer = pad.pointer.map_or("away".into(), pair);
    let [twist, tilt] = [pad.twist, pad.tilt].map(|it| libm::roundf(it.to_degrees()) as i32);
    let in_hand = format!("points {pointer}, twist {twist}, tilt {tilt}");
    let axes = match pad.kind {
        PadKind::Remote => in_hand,
        PadKind::Nunchuk => format!("{in_hand}, stick {left}"),
        _ => format!("sticks {left} and {right}, triggers {triggers}"),
    };
    let battery = pad.battery.map(|level| format!("battery {:.0}, ", 100.0 * level));
    format!("{}{axes}{held}", battery.unwrap_or_default())
}

/// In per cent.
fn pair(axes: Vec2) -> String {
    let [x, y] = (axes * 100.0).round().as_ivec2().to_array();
    format!("{x}/{y}")
}

fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.flat_map(|name| [", ", name]).collect()
}
