//! Wii Remotes, and what is in their sockets, as the game's pads.

use alloc::string::ToString;

use glam::{Vec2, vec2};
use wiimote::{Button as Theirs, Buttons, Extension, Host, Loss, News, SLOTS, State};

use super::{Button, Input, PORTS, Pad, PadKind};
use crate::App;

const SHARED: [(Theirs, Button); 7] = [
    (Theirs::A, Button::A),
    (Theirs::B, Button::B),
    (Theirs::Home, Button::Start),
    (Theirs::Up, Button::Up),
    (Theirs::Down, Button::Down),
    (Theirs::Left, Button::Left),
    (Theirs::Right, Button::Right),
];
const REMOTE: [(Theirs, Button); 6] = [
    (Theirs::One, Button::ONE),
    (Theirs::Two, Button::TWO),
    (Theirs::Minus, Button::MINUS),
    (Theirs::Plus, Button::PLUS),
    (Theirs::C, Button::C),
    (Theirs::Z, Button::Z),
];
const CLASSIC: [(Theirs, Button); 8] = [
    (Theirs::X, Button::X),
    (Theirs::Y, Button::Y),
    (Theirs::L, Button::L),
    (Theirs::R, Button::R),
    (Theirs::Zl, Button::LeftShoulder),
    (Theirs::Zr, Button::Z),
    (Theirs::Minus, Button::Select),
    (Theirs::Plus, Button::Start),
];

/// Longer than a Remote takes that is already calling.
const FRAMES_TO_HINT: u16 = 180;
const HINT: &str = "Press a button on a Wii Remote. For a new one, press SYNC on the Wii first.";

/// What passes between a Bluetooth host and the game.
pub struct Remotes {
    /// Which of the game's pads each is, or last was.
    ports: [usize; SLOTS],
    was_power_pressed: bool,
    /// `None` once the player has had anything to play with, any news, or the hint.
    frames_to_hint: Option<u16>,
}

impl Default for Remotes {
    fn default() -> Self {
        let ports = core::array::from_fn(|slot| slot);
        Self { ports, was_power_pressed: false, frames_to_hint: Some(FRAMES_TO_HINT) }
    }
}

impl Remotes {
    /// Then the player means to end the program.
    pub fn was_power_pressed(&self) -> bool {
        self.was_power_pressed
    }

    /// Puts the Remotes in the ports that have no pad, tells their news and runs their motors. Call
    /// it once a frame.
    pub fn exchange(&mut self, host: &mut Host, input: &mut Input, app: &mut App) {
        while let Some(news) = host.poll_news() {
            self.was_power_pressed |= matches!(news, News::Lost(_, Loss::PowerButton));
            self.frames_to_hint = None;
            match news {
                News::Failed => app.warn(&news.to_string()),
                _ if news.is_trouble() => app.caution(&news.to_string()),
                _ => app.tell(&news.to_string()),
            }
        }
        let mut waiting: [_; SLOTS] = core::array::from_fn(|slot| host.read(slot));
        let mut motors = [false; SLOTS];
        // All who can keep their ports do, so that no Remote takes another's player.
        for may_move in [false, true] {
            for (slot, (state, port)) in waiting.iter_mut().zip(&mut self.ports).enumerate() {
                let free =
                    (0..PORTS).find(|&it| input.pads[it].is_none() && (may_move || it == *port));
                if let Some((free, state)) = free.and_then(|free| Some((free, state.take()?))) {
                    (*port, input.pads[free]) = (free, Some(pad_of(state)));
                    motors[slot] = app.rumble()[free];
                }
            }
        }
        motors.into_iter().enumerate().for_each(|(slot, is_on)| host.set_rumble(slot, is_on));

        let is_empty_handed = *input == Input::default();
        self.frames_to_hint = self.frames_to_hint.filter(|_| is_empty_handed).map(|it| it - 1);
        if self.frames_to_hint.take_if(|frames| *frames == 0).is_some() {
            app.tell(HINT);
        }
    }
}

fn pad_of(state: State) -> Pad {
    let State { pointer, roll: twist, up, .. } = state;
    let tilt = vec2(up.with_y(0.0).length(), -up.y).to_angle();
    let in_hand = |kind, left_stick| {
        let pad = Pad { kind, left_stick, pointer, twist, tilt, ..Pad::default() };
        pressing(pad, state.buttons, &REMOTE)
    };
    let pad = match state.extension {
        None => in_hand(PadKind::Remote, Vec2::ZERO),
        Some(Extension::Nunchuk { stick }) => in_hand(PadKind::Nunchuk, stick),
        // The Remote then lies in a lap, and where it points means nothing.
        Some(Extension::Classic { sticks, triggers, buttons }) => {
            let ([left_stick, right_stick], [left_trigger, right_trigger]) = (sticks, triggers);
            let kind = PadKind::Classic;
            let pad = Pad {
                kind,
                left_stick,
                right_stick,
                left_trigger,
                right_trigger,
                ..Pad::default()
            };
            pressing(pressing(pad, buttons, &SHARED), buttons, &CLASSIC)
        }
    };
    pressing(Pad { battery: Some(state.battery), ..pad }, state.buttons, &SHARED)
}

fn pressing(mut pad: Pad, down: Buttons, layout: &[(Theirs, Button)]) -> Pad {
    for &(_, button) in layout.iter().filter(|(theirs, _)| down.has(*theirs)) {
        pad.buttons.set(button, true);
    }
    pad
}
