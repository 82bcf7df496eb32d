//! Anything that can be pressed, and the devices that it is pressed on.

use crate::input::{Button, Input, Key, PORTS, PadKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Device {
    /// With the mouse.
    Keyboard,
    Pad,
}

/// A set of the keyboard with its mouse, and of the pads' ports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Devices(u8);

impl Devices {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const KEYBOARD: Self = Self(1 << PORTS);
    pub(crate) const ALL: Self = Self((2 << PORTS) - 1);

    pub(crate) const fn pad(port: usize) -> Self {
        Self(1 << port)
    }

    pub(crate) const fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub(crate) const fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// Whether it has any of `others`.
    pub(crate) const fn has(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    /// Each by itself: the pads in order, and then the keyboard.
    pub(crate) fn each(self) -> impl Iterator<Item = Self> {
        (0..=PORTS).map(|bit| Self(1 << bit)).filter(move |&one| self.has(one))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    Key(Key),
    LeftMouse,
    RightMouse,
    MiddleMouse,
    WheelUp,
    WheelDown,
    Button(Button),
}

impl Control {
    const OF_THE_MOUSE: [Self; 5] =
        [Self::LeftMouse, Self::RightMouse, Self::MiddleMouse, Self::WheelUp, Self::WheelDown];

    pub(super) fn all(device: Device) -> impl Iterator<Item = Self> {
        let keys = Key::ALL.iter().map(|&key| Self::Key(key));
        let buttons = Button::ALL.iter().map(|&button| Self::Button(button));
        keys.chain(Self::OF_THE_MOUSE).chain(buttons).filter(move |it| it.device() == device)
    }

    pub(crate) fn device(self) -> Device {
        if matches!(self, Self::Button(_)) { Device::Pad } else { Device::Keyboard }
    }

    pub(crate) fn name(self, pad: PadKind) -> &'static str {
        match (self, pad) {
            (Self::Key(key), _) => key.name(),
            (Self::LeftMouse, _) => "Left click",
            (Self::RightMouse, _) => "Right click",
            (Self::MiddleMouse, _) => "Middle click",
            (Self::WheelUp, _) => "Wheel up",
            (Self::WheelDown, _) => "Wheel down",
            (Self::Button(Button::Z), PadKind::Pc) => "RB",
            (Self::Button(Button::L), PadKind::Pc) => "LT",
            (Self::Button(Button::R), PadKind::Pc) => "RT",
            (Self::Button(button), PadKind::Classic) => match button {
                Button::Z => "ZR",
                Button::LeftShoulder => "ZL",
                Button::Start => "+",
                Button::Select => "-",
                _ => button.name(),
            },
            (Self::Button(button), PadKind::Remote | PadKind::Nunchuk) => match button {
                Button::ONE => "1",
                Button::TWO => "2",
                Button::MINUS => "-",
                Button::PLUS => "+",
                Button::C => "C",
                Button::Start => "HOME",
                _ => button.name(),
            },
            (Self::Button(button), _) => button.name(),
        }
    }

    /// What it always does, if it cannot be bound. So the menu can always be reached.
    pub(crate) fn reserved_for(self) -> Option<&'static str> {
        match self {
            Self::Key(Key::Escape) | Self::Button(Button::Start) => Some("the menu"),
            Self::Key(Key::F3) => Some("the counters"),
            Self::Key(Key::F9) => Some("lower quality"),
            Self::Key(Key::F11) => Some("full screen"),
            _ => None,
        }
    }

    /// A wheel is down in each frame in which it turns.
    pub(super) fn is_down(self, input: &Input, on: Devices) -> bool {
        let mouse = input.mouse.unwrap_or_default();
        let is_down_on_the_desk = match self {
            Self::Button(button) => {
                let holds = |port: usize| input.pads[port].is_some_and(|pad| pad.holds(button));
                return (0..PORTS).any(|port| on.has(Devices::pad(port)) && holds(port));
            }
            Self::Key(key) => input.keys.has(key),
            Self::LeftMouse => mouse.left_button,
            Self::RightMouse => mouse.right_button,
            Self::MiddleMouse => mouse.middle_button,
            Self::WheelUp => mouse.wheel > 0,
            Self::WheelDown => mouse.wheel < 0,
        };
        is_down_on_the_desk && on.has(Devices::KEYBOARD)
    }
}
