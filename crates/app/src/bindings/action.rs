//! What a player can mean, and what means it unless they say otherwise.

use super::Control::{self, Key as K, LeftMouse, RightMouse, WheelDown, WheelUp};
use super::Device;
use crate::input::{Button, Key, PadKind};

/// Those before `Menu` can be bound to something else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Forward,
    Backward,
    StepLeft,
    StepRight,
    Jump,
    Use,
    Alternate,
    Interact,
    Undo,
    Redo,
    Build,
    NextTool,
    PreviousTool,
    Raise,
    Lower,
    View,
    Fly,
    Switch,
    Reset,
    Camera,
    Chat,
    Players,
    Help,
    Screenshot,
    Record,
    Menu,
    Accept,
    Back,
    Up,
    Down,
    Left,
    Right,
    NextTab,
    PreviousTab,
}

pub(super) struct Entry {
    pub(super) action: Action,
    /// In `config.txt`, after a [`Scheme`](super::Scheme)'s prefix.
    pub(super) setting: &'static str,
    title: &'static str,
    keyboard: &'static [Control],
    pad: Option<Button>,
}

/// In the order of [`Action`].
#[rustfmt::skip]
pub(super) const TABLE: [Entry; Action::PreviousTab as usize + 1] = {
    use Action::*;
    const fn entry(
        action: Action,
        setting: &'static str,
        title: &'static str,
        keyboard: &'static [Control],
        pad: Option<Button>,
    ) -> Entry {
        Entry { action, setting, title, keyboard, pad }
    }
    [
        entry(Forward,      "forward",       "Forward",        &[K(Key::W), K(Key::Up)],       None),
        entry(Backward,     "backward",      "Backward",       &[K(Key::S), K(Key::Down)],     None),
        entry(StepLeft,     "left",          "Step left",      &[K(Key::A), K(Key::Left)],     None),
        entry(StepRight,    "right",         "Step right",     &[K(Key::D), K(Key::Right)],    None),
        entry(Jump,         "jump",          "Jump",           &[K(Key::Space)],               Some(Button::A)),
        entry(Use,          "use",           "Use the tool",   &[LeftMouse],                   Some(Button::R)),
        entry(Alternate,    "alternate",     "Second use",     &[RightMouse],                  Some(Button::L)),
        entry(Interact,     "interact",      "Sit or turn",    &[K(Key::E)],                   Some(Button::X)),
        entry(Undo,         "undo",          "Undo",           &[K(Key::Z)],                   Some(Button::B)),
        entry(Redo,         "redo",          "Redo",           &[K(Key::Y)],                   None),
        entry(Build,        "build",         "Build menu",     &[K(Key::Q), K(Key::Tab)],      Some(Button::Y)),
        entry(NextTool,     "next_tool",     "Next tool",      &[K(Key::Digit2)],              Some(Button::Right)),
        entry(PreviousTool, "previous_tool", "Previous tool",  &[K(Key::Digit1)],              Some(Button::Left)),
        entry(Raise,        "raise",         "Raise or push",  &[WheelUp, K(Key::Shift)],      Some(Button::Up)),
        entry(Lower,        "lower",         "Lower or pull",  &[WheelDown, K(Key::Ctrl)],     Some(Button::Down)),
        entry(View,         "view",          "Change view",    &[K(Key::C)],                   Some(Button::Z)),
        entry(Fly,          "fly",           "Fly",            &[K(Key::V)],                   None),
        entry(Switch,       "switch",        "Change form",    &[K(Key::F)],                   None),
        entry(Reset,        "reset",         "Reset",          &[K(Key::R)],                   None),
        entry(Camera,       "camera",        "Camera",         &[K(Key::K)],                   None),
        entry(Chat,         "chat",          "Chat",           &[K(Key::T)],                   None),
        entry(Players,      "players",       "Players",        &[K(Key::P)],                   None),
        entry(Help,         "help",          "Help",           &[K(Key::F1)],                  None),
        entry(Screenshot,   "screenshot",    "Take a picture", &[K(Key::F12)],                 None),
        entry(Record,       "record",        "Record video",   &[K(Key::F10)],                 None),
        entry(Menu,         "",              "Menu",           &[K(Key::Escape)],              Some(Button::Start)),
        entry(Accept,       "",              "Choose",         &[K(Key::Enter), K(Key::Space)], Some(Button::A)),
        entry(Back,         "",              "Back",           &[K(Key::Escape)],              Some(Button::B)),
        entry(Up,           "",              "Up",             &[K(Key::Up), K(Key::W)],       Some(Button::Up)),
        entry(Down,         "",              "Down",           &[K(Key::Down), K(Key::S)],     Some(Button::Down)),
        entry(Left,         "",              "Left",           &[K(Key::Left), K(Key::A)],     Some(Button::Left)),
        entry(Right,        "",              "Right",          &[K(Key::Right), K(Key::D)],    Some(Button::Right)),
        entry(NextTab,      "",              "Next tab",       &[K(Key::X), K(Key::PageDown)], Some(Button::R)),
        entry(PreviousTab,  "",              "Previous tab",   &[K(Key::Z), K(Key::PageUp)],   Some(Button::L)),
    ]
};

const _: () = {
    let mut place = 0;
    while place < TABLE.len() {
        assert!(TABLE[place].action as usize == place);
        place += 1;
    }
};

impl Action {
    pub(super) const BINDABLE: usize = Self::Menu as usize;

    pub(super) fn is_a_step(self) -> bool {
        matches!(self, Self::Forward | Self::Backward | Self::StepLeft | Self::StepRight)
    }

    pub(crate) fn title(self) -> &'static str {
        TABLE[self as usize].title
    }

    pub(super) fn usual(self, device: Device) -> super::Slots {
        let Entry { keyboard, pad, .. } = TABLE[self as usize];
        match device {
            Device::Keyboard => [0, 1].map(|slot| keyboard.get(slot).copied()),
            Device::Pad => [pad.map(Control::Button), None],
        }
    }

    /// What to press, for an action that cannot be bound. [`super::Intent::label`] knows them all.
    pub(crate) fn label(self, device: Device) -> &'static str {
        self.usual(device)[0].map_or("", |control| control.name(PadKind::Cube))
    }
}
