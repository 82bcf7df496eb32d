//! What each key or button does, as it is bound now, on the device that was used last.

use draw::Rect;
use glam::vec2;
use ui::{Align, Navigation, Painter, Style};

use super::{Choice, Context, backdrop};
use crate::bindings::{Action, Device, Stance};
use crate::input::PadKind;

const TABS_HEIGHT: f32 = 30.0;
const LINE_PITCH: f32 = 28.0;
const LINES: usize = 10;
/// Caps end here in a column, and the words start.
const CAPS_WIDTH: f32 = 122.0;

/// What to press.
#[derive(Clone, Copy)]
enum Press {
    Action(Action),
    Move,
    Look,
    /// Only a pad has them.
    Triggers,
    /// Only a Remote can.
    Twist,
    /// A Remote's brake and accelerator.
    Pedal(usize),
}

use Press::{Action as On, Look, Move, Pedal, Triggers, Twist};

const ON_FOOT: &[(Press, &str)] = &[
    (Move, "Walk"),
    (Look, "Look"),
    (On(Action::Jump), "Jump; twice: fly"),
    (On(Action::Fly), "Fly"),
    (On(Action::Interact), "Sit in a seat"),
    (On(Action::View), "Change view"),
    (On(Action::Switch), "Change form"),
    (On(Action::Reset), "Back to the start"),
    (On(Action::Help), "Help"),
    (On(Action::Menu), "Menu"),
    (On(Action::Build), "Things and tools"),
    (On(Action::Use), "Grab, or use tool"),
    (On(Action::Alternate), "Unfreeze, adjust"),
    (On(Action::NextTool), "Next tool"),
    (On(Action::PreviousTool), "Previous tool"),
    (Twist, "Turn a new thing"),
    (On(Action::Undo), "Undo"),
    (On(Action::Redo), "Redo"),
    (On(Action::Chat), "Chat"),
    (On(Action::Players), "Friends"),
    (On(Action::Screenshot), "Take a picture"),
];
const HOLDING: &[(Press, &str)] = &[
    (On(Action::Use), "Keep it down to hold, and let go to drop"),
    (Look, "Swing it about"),
    (On(Action::Raise), "Push it away"),
    (On(Action::Lower), "Pull it closer"),
    (Twist, "Roll it over"),
    (On(Action::Interact), "Keep it down, and look around to turn it"),
    (On(Action::Alternate), "Freeze it where it is"),
    (On(Action::Undo), "Throw it"),
];
const SEATED: &[(Press, &str)] = &[
    (Move, "Drive and steer"),
    (Triggers, "Brake and drive"),
    (Pedal(1), "Drive"),
    (Pedal(0), "Brake"),
    (Look, "Look"),
    (On(Action::Jump), "Fire thrusters"),
    (On(Action::Raise), "Work pistons and winches one way"),
    (On(Action::Lower), "Work them the other way"),
    (On(Action::Undo), "Put the vehicle back on its wheels"),
    (On(Action::View), "Change view"),
    (On(Action::Interact), "Stand up"),
];
const AT_NIGHT: &[(Press, &str)] = &[
    (Look, "Aim the torch: its light burns creatures"),
    (On(Action::Use), "Switch it, while the grabber points at no thing"),
    (On(Action::Alternate), "Throw a flare, with the grabber in hand"),
    (Move, "Walk to batteries, flares and keys to take them"),
    (Move, "Stand by a fallen friend to help them up"),
    (On(Action::Build), "Build walls; under Me, let night fall at once"),
];
const FILMING: &[(Press, &str)] = &[
    (On(Action::Camera), "Let the camera leave you"),
    (On(Action::NextTool), "Follow the next animal"),
    (On(Action::View), "Next view; in the free view, gravity on or off"),
    (On(Action::Jump), "Free or fixed view"),
    (Move, "Move the free camera"),
    (Look, "Look"),
    (On(Action::Build), "Full, wide or cinema framing"),
    (On(Action::Alternate), "Freeze or thaw all animals"),
    (On(Action::Interact), "Play on; a spectator follows a player"),
];
const NAMES: [&str; 5] = ["On foot", "Holding", "In a seat", "Camera", "At night"];
const TABS: [&[(Press, &str)]; NAMES.len()] = [ON_FOOT, HOLDING, SEATED, FILMING, AT_NIGHT];
const STANCES: [Stance; NAMES.len()] =
    [Stance::OnFoot, Stance::Holding, Stance::Driving, Stance::Filming, Stance::OnFoot];

impl Context<'_> {
    pub(super) fn help(&self, painter: &mut Painter, input: Navigation, tab: &mut usize) -> Choice {
        let area = backdrop::panel(painter, "Help", backdrop::FULL_WIDTH, backdrop::MOST_HEIGHT);
        let turning = Navigation {
            next_tab: input.next_tab || input.right || input.accept,
            previous_tab: input.previous_tab || input.left,
            ..input
        };
        let strip = Rect { min: area.min, max: vec2(area.max.x, area.min.y + TABS_HEIGHT) };
        *tab = painter.tabs(turning, strip, &NAMES, *tab);

        let lines = TABS[*tab].iter().map(|&line| self.line(line, STANCES[*tab]));
        let lines = lines.filter(|(key, _)| !key.is_empty());
        let (count, width) = (lines.clone().count(), area.max.x - area.min.x);
        let columns = count.div_ceil(LINES).max(1);
        let (rows, column_width) = (count.div_ceil(columns), width / columns as f32);
        for (place, (key, words)) in lines.enumerate() {
            let x = area.min.x + column_width * (place / rows) as f32 + CAPS_WIDTH;
            let y = strip.max.y + 24.0 + LINE_PITCH * (place % rows) as f32;
            painter.key_cap(vec2(x - 8.0, y), Align::Right, key);
            painter.text(vec2(x, y), Style::SMALL.width(column_width - CAPS_WIDTH), words);
        }
        let key = |action| self.intent.label(action, self.device);
        backdrop::hints(
            painter,
            &[(key(Action::Accept), "Next page"), (key(Action::Back), "Back")],
        );
        Choice::Stay
    }

    /// As it is for the device in use.
    fn line(
        &self,
        (press, words): (Press, &'static str),
        stance: Stance,
    ) -> (&'static str, &'static str) {
        let intent = self.intent.when(stance);
        let key = |action| intent.label(action, self.device);
        match (intent.remote(self.device), press, stance) {
            (None, ..) => (self.key_for(press), words),
            (_, On(Action::Interact), Stance::OnFoot) => {
                (intent.when(Stance::BySeat).label(Action::Interact, self.device), words)
            }
            (_, On(Action::Interact), Stance::Holding) => {
                (key(Action::Interact), "Keep it down, and walk to turn it")
            }
            (_, On(action), _) => (key(action), words),
            (Some(PadKind::Remote), Move, Stance::Driving) => {
                ("Tilt", "Hold it sideways, and steer")
            }
            (_, Move, _) => (intent.movement_label(self.device), words),
            (_, Look, Stance::Holding) => ("Point", words),
            (_, Look, _) => ("Point", "At an edge: look"),
            (_, Pedal(which), _) => {
                (intent.pedal_labels(self.device).map_or("", |labels| labels[which]), words)
            }
            (_, Triggers, _) => ("", words),
            (_, Twist, _) => ("Twist", words),
        }
    }

    /// Empty if there is nothing to press.
    fn key_for(&self, press: Press) -> &'static str {
        let is_cube = self.intent.pad_kind() == PadKind::Cube;
        match (press, self.device) {
            (On(action), device) => self.intent.label(action, device),
            (Move, device) => self.intent.movement_label(device),
            (Look, Device::Keyboard) => "Mouse",
            (Look, Device::Pad) if is_cube => "C stick",
            (Look, Device::Pad) => "Right stick",
            (Triggers, Device::Keyboard) | (Twist | Pedal(_), _) => "",
            (Triggers, Device::Pad) => "Triggers",
        }
    }
}
