//! What a Wii Remote's buttons usually do. It has too few for each to keep one meaning, so they
//! follow what the player is doing.

use glam::{Vec2, vec2};

use super::Action;
use crate::input::{Button, Pad, PadKind};

/// Radians of tilt within which it goes straight, and at which it steers fully.
const STEERING: (f32, f32) = (0.07, 0.7);

/// What a player is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stance {
    InMenus,
    OnFoot,
    BySeat,
    Holding,
    Driving,
    /// As a crate.
    Roaming,
    /// As a spectator, or through a camera that has left its player.
    Filming,
}

/// `kind` is a Remote, with or without a Nunchuk.
pub(super) fn button(kind: PadKind, stance: Stance, action: Action) -> Option<Button> {
    use {Action::*, Stance::*};
    Some(match (stance, action) {
        (_, Menu) => Button::Start,
        (_, Accept) => Button::A,
        (_, Back) => Button::B,
        (_, Up) => Button::Up,
        (_, Down) => Button::Down,
        (_, Left) => Button::Left,
        (_, Right) => Button::Right,
        (_, PreviousTab) => Button::ONE,
        (_, NextTab) => Button::TWO,
        (InMenus, Build) => Button::PLUS,
        (InMenus, Interact) => Button::MINUS,
        (InMenus, _) => return None,
        (OnFoot | BySeat | Holding, Use) => Button::B,
        (Holding, Undo) => Button::A,
        (Holding, Jump) | (Driving, Alternate) | (Filming, Undo) => return None,
        (_, Undo) => Button::MINUS,
        _ if kind == PadKind::Nunchuk => return with_nunchuk(action),
        (Filming, View) => Button::MINUS,
        (Filming, NextTool | Alternate) => return alone(OnFoot, action),
        (Filming, _) => return alone(Roaming, action),
        _ => return alone(stance, action),
    })
}

fn with_nunchuk(action: Action) -> Option<Button> {
    Some(match action {
        Action::Jump => Button::A,
        Action::Alternate => Button::Z,
        Action::Interact => Button::C,
        Action::Build => Button::PLUS,
        Action::View => Button::ONE,
        Action::Redo => Button::TWO,
        Action::NextTool => Button::Right,
        Action::PreviousTool => Button::Left,
        Action::Raise => Button::Up,
        Action::Lower => Button::Down,
        _ => return None,
    })
}

fn alone(stance: Stance, action: Action) -> Option<Button> {
    use {Action::*, Stance::*};
    Some(match (stance, action) {
        (OnFoot, Jump) | (BySeat | Driving | Roaming, Interact) => Button::A,
        (OnFoot | BySeat | Roaming, Build) => Button::PLUS,
        (OnFoot | BySeat, NextTool) | (Holding, Interact) => Button::ONE,
        (OnFoot | BySeat | Holding, Alternate) => Button::TWO,
        (Holding, Raise) | (Driving, View) => Button::PLUS,
        (Holding, Lower) => Button::MINUS,
        (Driving | Roaming, Jump) => Button::B,
        // Up and down, when it is held sideways.
        (Driving, Raise) => Button::Right,
        (Driving, Lower) => Button::Left,
        _ => return None,
    })
}

/// The brake and the accelerator, of a pad that has no triggers.
pub(super) fn pedals(kind: PadKind) -> Option<[Button; 2]> {
    match kind {
        PadKind::Remote => Some([Button::ONE, Button::TWO]),
        PadKind::Nunchuk => Some([Button::Z, Button::B]),
        _ => None,
    }
}

/// From -1 to 1.
fn between(pad: &Pad, [less, more]: [Button; 2]) -> f32 {
    f32::from(i8::from(pad.holds(more)) - i8::from(pad.holds(less)))
}

/// What stands in for the stick of a Remote alone.
pub(super) fn stick(pad: &Pad, stance: Stance) -> Vec2 {
    match (pad.kind, stance) {
        (PadKind::Remote, Stance::Driving) => {
            // One that points at the screen is not held sideways.
            let angle = if pad.pointer.is_some() { pad.twist } else { pad.tilt };
            let share = (angle.abs() - STEERING.0) / (STEERING.1 - STEERING.0);
            Vec2::X * share.clamp(0.0, 1.0).copysign(angle)
        }
        (PadKind::Remote, _) => vec2(
            between(pad, [Button::Left, Button::Right]),
            between(pad, [Button::Down, Button::Up]),
        ),
        _ => Vec2::ZERO,
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::{Stance::*, *};
    use crate::bindings::Scheme;

    #[test]
    fn no_button_has_two_meanings_at_once() {
        for kind in [PadKind::Remote, PadKind::Nunchuk] {
            for stance in [InMenus, OnFoot, BySeat, Holding, Driving, Roaming, Filming] {
                let of_menus = [Action::Accept, Action::Back, Action::NextTab, Action::PreviousTab];
                let actions = Scheme::Pad.actions().chain([Action::Menu]);
                let actions = actions.chain(of_menus.into_iter().filter(|_| stance == InMenus));
                let mut used: Vec<_> = actions.filter_map(|it| button(kind, stance, it)).collect();
                used.extend(pedals(kind).into_iter().flatten().filter(|_| stance == Driving));
                let is_repeated = |at: usize| used[..at].contains(&used[at]);
                assert!(!(0..used.len()).any(is_repeated), "{kind:?} {stance:?}: {used:?}");
            }
        }
    }
}
