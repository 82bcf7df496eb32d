//! The sets of bindings: one for each kind of thing that a player may hold.

use super::{Action, Control, Device, Slots, action, layout};
use crate::input::{Button, PadKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scheme {
    Keyboard,
    Pad,
    Remote,
    Nunchuk,
}

impl From<PadKind> for Scheme {
    fn from(kind: PadKind) -> Self {
        match kind {
            PadKind::Remote => Self::Remote,
            PadKind::Nunchuk => Self::Nunchuk,
            _ => Self::Pad,
        }
    }
}

impl From<Device> for Scheme {
    fn from(device: Device) -> Self {
        if device == Device::Pad { Self::Pad } else { Self::Keyboard }
    }
}

impl Scheme {
    pub(crate) const ALL: [Self; 4] = [Self::Keyboard, Self::Pad, Self::Remote, Self::Nunchuk];

    pub(crate) fn title(self) -> &'static str {
        ["Keyboard and mouse", "Pad buttons", "Remote buttons", "Remote and Nunchuk"][self as usize]
    }

    /// Of its keys in `config.txt`.
    pub(super) fn prefix(self) -> &'static str {
        ["key_", "pad_", "remote_", "nunchuk_"][self as usize]
    }

    pub(super) fn of_setting(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|scheme| key.starts_with(scheme.prefix()))
    }

    pub(crate) fn device(self) -> Device {
        if self == Self::Keyboard { Device::Keyboard } else { Device::Pad }
    }

    /// Whose names its controls have in `config.txt`.
    pub(crate) fn kind(self) -> PadKind {
        [PadKind::Cube, PadKind::Cube, PadKind::Remote, PadKind::Nunchuk][self as usize]
    }

    /// Those that can be bound. A pad always moves by its stick.
    pub(crate) fn actions(self) -> impl Iterator<Item = Action> {
        let all = action::TABLE[..Action::BINDABLE].iter().map(|entry| entry.action);
        all.filter(move |&action| match self {
            Self::Keyboard => true,
            Self::Pad => !action.is_a_step(),
            Self::Remote | Self::Nunchuk => self.usual(action)[0].is_some(),
        })
    }

    pub(super) fn usual(self, action: Action) -> Slots {
        match self {
            Self::Keyboard | Self::Pad => action.usual(self.device()),
            Self::Remote | Self::Nunchuk => [
                layout::button(self.kind(), super::Stance::OnFoot, action).map(Control::Button),
                None,
            ],
        }
    }

    /// The action that has `control` unless the player has said otherwise.
    pub(super) fn usual_holder(self, control: Control) -> Option<Action> {
        self.actions().find(|&action| self.usual(action).contains(&Some(control)))
    }

    /// Whether it has such a control. That may still be [reserved](Control::reserved_for).
    pub(crate) fn has(self, control: Control) -> bool {
        let is_free =
            || control == Control::Button(Button::Start) || self.usual_holder(control).is_some();
        control.device() == self.device() && (!self.kind().is_remote() || is_free())
    }

    /// By its name on any pad of its kind, in any case, with or without spaces.
    pub(super) fn control_named(self, name: &str) -> Option<Control> {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            let is_filler = move |c: &char| matches!(c, ' ' | '_' | '-') && name.len() > 1;
            name.chars().filter(move |c| !is_filler(c)).map(|c| c.to_ascii_lowercase())
        }
        let kinds = [self.kind(), if self == Self::Pad { PadKind::Pc } else { self.kind() }];
        let is_it =
            |it: Control| kinds.iter().any(|&kind| letters(it.name(kind)).eq(letters(name)));
        Control::all(self.device()).find(|&control| self.has(control) && is_it(control))
    }

    /// For a message about a name that is none of them.
    pub(super) fn examples(self) -> &'static str {
        match self {
            Self::Keyboard => "keys such as J, Space or Left click",
            Self::Pad => "buttons such as A, Z or Up",
            Self::Remote => "of A, B, 1, 2, + and -",
            Self::Nunchuk => "buttons such as A, C, + or Up",
        }
    }
}
