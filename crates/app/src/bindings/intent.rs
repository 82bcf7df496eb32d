//! One frame's input, read through the bindings.

use glam::{Vec2, vec2};
use ui::{Edit, Navigation};

use super::{Action, Bindings, Control, Device, Devices, Recency, Scheme, Stance, layout};
use crate::input::{BACKSPACE, Button, Input, Key, Mouse, PORTS, Pad, PadKind};

const DEAD_ZONE: f32 = 0.18;
/// A stick counts as a press in its direction when it passes this.
const FLICK: f32 = 0.6;
const RADIANS_PER_COUNT: f32 = 0.0035;
/// Radians a second with a stick at its edge, sideways and upwards.
const STICK_TURN: Vec2 = vec2(2.8, 1.6);
/// In seconds.
const REPEAT_AFTER: f32 = 0.4;
const REPEAT_EVERY: f32 = 0.09;
const DIRECTIONS: [Action; 4] = [Action::Up, Action::Down, Action::Left, Action::Right];

fn past_dead_zone(stick: Vec2) -> Vec2 {
    let length = stick.length();
    if length > DEAD_ZONE {
        stick * ((length.min(1.0) - DEAD_ZONE) / (1.0 - DEAD_ZONE) / length)
    } else {
        Vec2::ZERO
    }
}

fn is_flicked(pad: &Pad, action: Action) -> bool {
    let along = match action {
        Action::Up | Action::Forward => pad.left_stick.y,
        Action::Down | Action::Backward => -pad.left_stick.y,
        Action::Left | Action::StepLeft => -pad.left_stick.x,
        Action::Right | Action::StepRight => pad.left_stick.x,
        _ => 0.0,
    };
    along > FLICK
}

/// Makes a direction that is held count as pressed again and again.
#[derive(Default)]
pub(crate) struct Repeater {
    /// Seconds until the next repeat, for each device.
    waits: [f32; PORTS + 1],
}

impl Repeater {
    /// The devices whose directions repeat in this frame.
    fn advance(&mut self, intent: Intent, seconds: f32) -> Devices {
        let mut repeating = Devices::NONE;
        for (device, wait) in Devices::ALL.each().zip(&mut self.waits) {
            let intent = intent.only(device);
            *wait -= seconds;
            if !DIRECTIONS.iter().any(|&it| intent.holds(it))
                || DIRECTIONS.iter().any(|&it| intent.presses(it))
            {
                *wait = REPEAT_AFTER;
            } else if *wait <= 0.0 && intent.bindings.has_key_repeat {
                (*wait, repeating) = (REPEAT_EVERY, repeating.with(device));
            }
        }
        repeating
    }
}

/// This frame's input beside the last one's.
#[derive(Clone, Copy)]
pub(crate) struct Intent<'a> {
    pub(crate) input: &'a Input,
    pub(crate) last: &'a Input,
    pub(crate) bindings: &'a Bindings,
    /// All others are ignored.
    pub(crate) devices: Devices,
    repeating: Devices,
    /// Those of all the devices that go by their [`layout`].
    remotes: Devices,
    stance: Stance,
    recency: &'a Recency,
}

impl<'a> Intent<'a> {
    /// Of all devices. Make one a frame, with the `seconds` that it lasts.
    pub(crate) fn new(
        (input, last): (&'a Input, &'a Input),
        bindings: &'a Bindings,
        (repeater, recency): (&mut Repeater, &'a mut Recency),
        seconds: f32,
    ) -> Self {
        let is_remote = |&port: &usize| input.pads[port].is_some_and(|pad| pad.kind.is_remote());
        let remotes =
            (0..PORTS).filter(is_remote).map(Devices::pad).fold(Devices::NONE, Devices::with);
        let (devices, repeating, stance) = (Devices::ALL, Devices::NONE, Stance::InMenus);
        let plain = Intent {
            input,
            last,
            bindings,
            devices,
            repeating,
            remotes,
            stance,
            recency: &Recency::default(),
        };
        recency.advance(plain);
        let repeating = repeater.advance(plain, seconds);
        Self { input, last, bindings, devices, repeating, remotes, stance, recency }
    }

    /// As somebody means it who is doing this. At first it is [`Stance::InMenus`].
    pub(crate) fn when(self, stance: Stance) -> Self {
        Self { stance, ..self }
    }

    fn without_remotes(self) -> Self {
        Self { devices: self.devices.without(self.remotes), ..self }
    }

    /// Only the devices that a scheme's controls are on.
    pub(crate) fn for_scheme(self, scheme: Scheme) -> Self {
        if scheme.kind().is_remote() { self.only(self.remotes) } else { self.without_remotes() }
    }

    /// Without the devices that are not among these.
    pub(crate) fn only(self, devices: Devices) -> Self {
        Self { devices: self.devices.without(Devices::ALL.without(devices)), ..self }
    }

    fn ports(self) -> impl DoubleEndedIterator<Item = (usize, &'a Pad)> {
        let ports = (0..PORTS).filter(move |&port| self.devices.has(Devices::pad(port)));
        ports.filter_map(move |port| Some((port, self.input.pads[port].as_ref()?)))
    }

    fn pads(self) -> impl Iterator<Item = &'a Pad> {
        self.ports().map(|(_, pad)| pad)
    }

    /// The pad that was used last, or else the first that points, or else the first.
    fn latest_pad(self) -> Option<(usize, &'a Pad)> {
        let claim =
            |&(port, pad): &(usize, &Pad)| (self.recency.used_at(port), pad.pointer.is_some());
        self.ports().rev().max_by_key(claim)
    }

    /// The same with its port, unless it has been put down for the keyboard.
    pub(crate) fn pad_in_hand(self) -> Option<(usize, &'a Pad)> {
        let typed_at = self.mouse().map_or(0, |_| self.recency.used_at(PORTS));
        self.latest_pad().filter(|&(port, _)| self.recency.used_at(port) >= typed_at)
    }

    fn mouse(self) -> Option<Mouse> {
        self.input.mouse.filter(|_| self.devices.has(Devices::KEYBOARD))
    }

    /// Whether `test` passes for any of an action's controls, on the devices where it has it.
    fn any_control(self, action: Action, test: impl Fn(Self, Control) -> bool) -> bool {
        let on = |scheme| self.bindings.controls(action, scheme);
        let on_a_remote = |(port, pad): (usize, &Pad)| {
            let controls = self.bindings.of_remote(pad.kind, self.stance, action);
            controls.into_iter().flatten().any(|it| test(self.only(Devices::pad(port)), it))
        };
        on(Scheme::Keyboard).chain(on(Scheme::Pad)).any(|it| test(self.without_remotes(), it))
            || self.devices.has(self.remotes) && self.only(self.remotes).ports().any(on_a_remote)
    }

    fn a_frame_ago(self) -> Self {
        Self { input: self.last, ..self }
    }

    fn flicks(self, action: Action) -> bool {
        self.pads().any(|pad| is_flicked(pad, action))
    }

    pub(crate) fn holds_control(self, control: Control) -> bool {
        control.is_down(self.input, self.devices)
    }

    /// One pad's press counts though another holds the same button.
    pub(crate) fn presses_control(self, control: Control) -> bool {
        let is_wheel = matches!(control, Control::WheelUp | Control::WheelDown);
        let is_new = |on| is_wheel || !control.is_down(self.last, on);
        self.holds_control(control)
            && self.devices.each().any(|on| control.is_down(self.input, on) && is_new(on))
    }

    /// Whatever has just been pressed on a kind of device.
    pub(crate) fn pressed(self, device: Device) -> Option<Control> {
        Control::all(device).find(|&control| self.presses_control(control))
    }

    pub(crate) fn presses_anything(self) -> bool {
        self.pressed(Device::Pad).or_else(|| self.pressed(Device::Keyboard)).is_some()
    }

    pub(crate) fn holds(self, action: Action) -> bool {
        self.any_control(action, Self::holds_control) || self.flicks(action)
    }

    pub(crate) fn presses(self, action: Action) -> bool {
        self.any_control(action, Self::presses_control)
            || self.flicks(action) && !self.a_frame_ago().flicks(action)
    }

    pub(crate) fn presses_key(self, key: Key) -> bool {
        self.presses_control(Control::Key(key))
    }

    pub(super) fn uses_a_pad(self) -> bool {
        self.pads().any(|pad| {
            pad.buttons != Default::default()
                || pad.holds(Button::L)
                || pad.holds(Button::R)
                || past_dead_zone(pad.left_stick) != Vec2::ZERO
                || past_dead_zone(pad.right_stick) != Vec2::ZERO
        })
    }

    /// The device that is being used right now, if any is.
    pub(crate) fn device(self) -> Option<Device> {
        let Some(mouse) = self.mouse().filter(|_| !self.uses_a_pad()) else {
            return Some(Device::Pad);
        };
        let Mouse { position, needs_cursor, .. } = mouse;
        let at_rest = Mouse { position, needs_cursor, ..Mouse::default() };
        (self.input.keys != Default::default() || mouse != at_rest).then_some(Device::Keyboard)
    }

    pub(crate) fn pad_kind(self) -> PadKind {
        let usual = if self.input.mouse.is_some() { PadKind::Pc } else { PadKind::Cube };
        self.latest_pad().map_or(usual, |(_, pad)| pad.kind)
    }

    /// Its kind, if `device` is a Wii Remote.
    pub(crate) fn remote(self, device: Device) -> Option<PadKind> {
        Some(self.pad_kind()).filter(|kind| device == Device::Pad && kind.is_remote())
    }

    /// The names of a Remote's brake and accelerator.
    pub(crate) fn pedal_labels(self, device: Device) -> Option<[&'static str; 2]> {
        let kind = self.remote(device)?;
        let name = |usual| self.bindings.in_place_of(kind, usual)[0].map_or("", |it| it.name(kind));
        Some(layout::pedals(kind)?.map(name))
    }

    /// What to press, as a hint shows it. It is empty if nothing is bound.
    pub(crate) fn label(self, action: Action, device: Device) -> &'static str {
        let usual = if action.is_a_step() && device == Device::Pad { "Stick" } else { "" };
        let first = match self.remote(device) {
            Some(kind) => self.bindings.of_remote(kind, self.stance, action)[0],
            None => self.bindings.controls(action, device.into()).next(),
        };
        first.map_or(usual, |control| control.name(self.pad_kind()))
    }

    /// One label for all four steps.
    pub(crate) fn movement_label(self, device: Device) -> &'static str {
        let steps = [Action::Forward, Action::StepLeft, Action::Backward, Action::StepRight];
        match steps.map(|step| self.label(step, device)) {
            _ if self.remote(device) == Some(PadKind::Remote) => {
                if self.stance == Stance::Driving {
                    "Tilt"
                } else {
                    "D-pad"
                }
            }
            _ if device == Device::Pad => "Stick",
            ["W", "A", "S", "D"] => "WASD",
            ["E", "S", "D", "F"] => "ESDF",
            ["I", "J", "K", "L"] => "IJKL",
            ["Up", "Left", "Down", "Right"] => "Arrows",
            _ => "Move keys",
        }
    }

    /// Right and forward, each from -1 to 1.
    pub(crate) fn movement(self) -> Vec2 {
        let key = |action| f32::from(u8::from(self.only(Devices::KEYBOARD).holds(action)));
        let keys = vec2(
            key(Action::StepRight) - key(Action::StepLeft),
            key(Action::Forward) - key(Action::Backward),
        );
        let sticks: Vec2 = self.pads().map(|pad| past_dead_zone(pad.left_stick)).sum();
        let remote =
            self.pad_in_hand().map_or(Vec2::ZERO, |(_, pad)| layout::stick(pad, self.stance));
        (keys + sticks + remote).clamp(Vec2::NEG_ONE, Vec2::ONE)
    }

    /// The right trigger less the left, from -1 to 1.
    pub(crate) fn throttle(self) -> f32 {
        let pull = |trigger: f32| past_dead_zone(vec2(0.0, trigger)).y;
        let tread = |pad: &Pad, usual| {
            let is_down = |it| matches!(it, Some(Control::Button(button)) if pad.holds(button));
            f32::from(self.bindings.in_place_of(pad.kind, usual).into_iter().any(is_down))
        };
        let pulls = self.pads().map(|pad| match layout::pedals(pad.kind) {
            Some([brake, accelerator]) => tread(pad, accelerator) - tread(pad, brake),
            None => pull(pad.right_trigger) - pull(pad.left_trigger),
        });
        pulls.sum::<f32>().clamp(-1.0, 1.0)
    }

    /// Radians to the left and upwards, in a frame this long.
    pub(crate) fn turn(self, seconds: f32) -> Vec2 {
        let share = |percent: u16| f32::from(percent) / 100.0;
        let counts = self.mouse().map_or(Vec2::ZERO, |mouse| mouse.motion);
        let sticks: Vec2 = self.pads().map(|pad| past_dead_zone(pad.right_stick)).sum();
        let by_stick = sticks * vec2(-1.0, 1.0) * STICK_TURN * seconds;
        let turn = by_stick * share(self.bindings.stick_sensitivity)
            - counts * RADIANS_PER_COUNT * share(self.bindings.mouse_sensitivity);
        if self.bindings.is_look_inverted { turn * vec2(1.0, -1.0) } else { turn }
    }

    /// Where the pad in hand points, from 0 to 1 across the picture. In a menu, stepping puts the
    /// pointer away until it moves.
    pub(crate) fn pointer(self) -> Option<Vec2> {
        let (port, pad) = self.pad_in_hand()?;
        pad.pointer.filter(|_| self.stance != Stance::InMenus || !self.recency.is_parked(port))
    }

    /// Where each would click.
    pub(crate) fn pointers(self) -> impl Iterator<Item = Vec2> {
        self.devices.each().filter_map(move |one| self.only(one).pointer())
    }

    /// Radians clockwise, while the pad in hand points.
    pub(crate) fn twist(self) -> Option<f32> {
        self.pad_in_hand().and_then(|(_, pad)| pad.pointer.map(|_| pad.twist))
    }

    /// Notches away from the player.
    pub(crate) fn wheel(self) -> i32 {
        self.mouse().map_or(0, |mouse| mouse.wheel)
    }

    /// What a real keyboard does to a line of text.
    pub(crate) fn edits(self) -> impl Iterator<Item = Edit> {
        const KEYS: [(Key, Edit); 5] = [
            (Key::Left, Edit::Left),
            (Key::Right, Edit::Right),
            (Key::Home, Edit::Home),
            (Key::End, Edit::End),
            (Key::Delete, Edit::Delete),
        ];
        let typed = self.input.typed.chars().filter(move |_| self.devices.has(Devices::KEYBOARD));
        let typed = typed.map(|c| if c == BACKSPACE { Edit::Erase } else { Edit::Insert(c) });
        let repeats = move |key| self.only(self.repeating).holds_control(Control::Key(key));
        let pressed =
            KEYS.into_iter().filter(move |&(key, _)| self.presses_key(key) || repeats(key));
        typed.chain(pressed.map(|(_, edit)| edit))
    }

    /// A pad that points takes the mouse's place, and its A button clicks.
    pub(crate) fn navigation(self, canvas: Vec2) -> Navigation {
        let pointing = self.pointer().and(self.pad_in_hand()).map(|(port, _)| Devices::pad(port));
        let (clicker, button) = match pointing {
            Some(pad) => (self.only(pad), Control::Button(Button::A)),
            None => (self, Control::LeftMouse),
        };
        let others = self.only(Devices::ALL.without(pointing.unwrap_or(Devices::NONE)));
        let repeats = |action| self.only(self.repeating).holds(action);
        let [up, down, left, right] = DIRECTIONS.map(|it| self.presses(it) || repeats(it));
        Navigation {
            up,
            down,
            left,
            right,
            is_repeat: DIRECTIONS.into_iter().any(repeats),
            accept: others.presses(Action::Accept),
            back: self.presses(Action::Back),
            next_tab: self.presses(Action::NextTab),
            previous_tab: self.presses(Action::PreviousTab),
            pointer: self.pointer().or(self.mouse().map(|it| it.position)).map(|at| at * canvas),
            click: clicker.presses_control(button),
            drag: clicker.holds_control(button),
            wheel: self.wheel(),
        }
    }
}
