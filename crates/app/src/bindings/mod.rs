//! What the player means by keys, buttons and sticks.
//!
//! [`Bindings`] say which [`Control`]s stand for each [`Action`], in each [`Scheme`]. An [`Intent`]
//! reads one frame's input through them, for some of the [`Devices`]. A Wii Remote's are for a
//! player on foot, and its `layout` says what the same buttons do in every other [`Stance`].

mod action;
mod control;
mod intent;
mod layout;
mod recency;
mod scheme;

use alloc::{format, string::String, vec::Vec};
use core::ops::RangeInclusive;

use config::{number, quote, switch};

pub(crate) use action::Action;
pub(crate) use control::{Control, Device, Devices};
pub(crate) use intent::{Intent, Repeater};
pub(crate) use layout::Stance;
pub(crate) use recency::Recency;
pub(crate) use scheme::Scheme;

use crate::input::{Button, PadKind};

/// In per cent.
pub(crate) const SENSITIVITIES: RangeInclusive<u16> = 10..=300;
const OPTIONS: [&str; 4] = ["mouse_sensitivity", "stick_sensitivity", "invert_look", "key_repeat"];
const UNBOUND: &str = "none";

/// An action's controls on one kind of device. There is no second without a first.
type Slots = [Option<Control>; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
struct Binding {
    slots: Slots,
    /// Whether a line of the settings gave it, so that another line may not take its controls.
    is_given: bool,
}

/// No control stands for two of the actions that can be bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bindings {
    /// By [`Scheme`], and by [`Action`].
    table: [[Binding; Action::BINDABLE]; Scheme::ALL.len()],
    pub(crate) mouse_sensitivity: u16,
    pub(crate) stick_sensitivity: u16,
    pub(crate) is_look_inverted: bool,
    /// Whether a direction that is held moves through a menu.
    pub(crate) has_key_repeat: bool,
}

impl Default for Bindings {
    fn default() -> Self {
        let usual = |scheme: Scheme| {
            let slots = |place: usize| scheme.usual(action::TABLE[place].action);
            core::array::from_fn(|place| Binding { slots: slots(place), is_given: false })
        };
        Self {
            table: Scheme::ALL.map(usual),
            mouse_sensitivity: 100,
            stick_sensitivity: 100,
            is_look_inverted: false,
            has_key_repeat: true,
        }
    }
}

impl Bindings {
    pub(crate) fn controls(
        &self,
        action: Action,
        scheme: Scheme,
    ) -> impl Iterator<Item = Control> + use<> {
        let binding = self.table[scheme as usize].get(action as usize);
        binding.map_or_else(|| scheme.usual(action), |it| it.slots).into_iter().flatten()
    }

    /// What a Remote of this `kind` has for an action. The menus keep their own buttons.
    fn of_remote(&self, kind: PadKind, stance: Stance, action: Action) -> Slots {
        match layout::button(kind, stance, action) {
            Some(usual) if stance != Stance::InMenus && (action as usize) < Action::BINDABLE => {
                self.in_place_of(kind, usual)
            }
            fixed => [fixed.map(Control::Button), None],
        }
    }

    /// All that a Remote's `usual` button does goes with what it does on foot.
    fn in_place_of(&self, kind: PadKind, usual: Button) -> Slots {
        let (scheme, usual) = (Scheme::from(kind), Control::Button(usual));
        let bound = |action| self.table[scheme as usize][action as usize].slots;
        scheme.usual_holder(usual).map_or([Some(usual), None], |action: Action| bound(action))
    }

    /// Makes `control` the first of `action`'s. Another action that had it gets the one that it
    /// replaces, and is returned. One that `action` has already becomes its only one.
    pub(crate) fn bind(
        &mut self,
        scheme: Scheme,
        action: Action,
        control: Control,
    ) -> Option<Action> {
        let holder = self.holder(scheme, control);
        let slots = &mut self.table[scheme as usize][action as usize].slots;
        if holder == Some(action) {
            *slots = [Some(control), None];
            return None;
        }
        let replaced = slots[0].replace(control);
        self.exchange(scheme, holder?, control, replaced);
        holder
    }

    pub(crate) fn restore(&mut self, scheme: Scheme) {
        self.table[scheme as usize] = Self::default().table[scheme as usize];
    }

    fn holder(&self, scheme: Scheme, control: Control) -> Option<Action> {
        scheme.actions().find(|&it| self.controls(it, scheme).any(|it| it == control))
    }

    fn exchange(&mut self, scheme: Scheme, action: Action, old: Control, new: Option<Control>) {
        let slots = &mut self.table[scheme as usize][action as usize].slots;
        *slots = match slots.map(|slot| if slot == Some(old) { new } else { slot }) {
            [None, second] => [second, None],
            both => both,
        };
    }

    /// The lines of `config.txt` that turn `old` into these. What is usual gets an empty value.
    pub(crate) fn changes_from(&self, old: &Self, scheme: Scheme) -> Vec<(String, String)> {
        let line = |action: Action| {
            let slots = self.table[scheme as usize][action as usize].slots;
            let value = match slots.map(|slot| slot.map(|control| control.name(scheme.kind()))) {
                _ if slots == scheme.usual(action) => String::new(),
                [Some(first), Some(second)] => format!("{first}, {second}"),
                [only, _] => only.unwrap_or(UNBOUND).into(),
            };
            (setting(action, scheme), value)
        };
        let differs =
            |&action: &Action| self.controls(action, scheme).ne(old.controls(action, scheme));
        scheme.actions().filter(differs).map(line).collect()
    }

    /// Whether `key` is for [`Bindings::set`].
    pub(crate) fn knows(key: &str) -> bool {
        Scheme::of_setting(key).is_some() || OPTIONS.contains(&key)
    }

    /// Changes nothing on an error, or for an empty value.
    pub(crate) fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let percent = || number(key, value.trim_end_matches(['%', ' ']), SENSITIVITIES);
        match key {
            _ if OPTIONS.contains(&key) && value.is_empty() => {}
            "mouse_sensitivity" => self.mouse_sensitivity = percent()?,
            "stick_sensitivity" => self.stick_sensitivity = percent()?,
            "invert_look" => self.is_look_inverted = switch(key, value)?,
            "key_repeat" => self.has_key_repeat = switch(key, value)?,
            _ => {
                let scheme = Scheme::of_setting(key).unwrap_or(Scheme::Keyboard);
                let action = scheme.actions().find(|&it| setting(it, scheme) == key);
                let action = action.ok_or_else(|| format!("there is no setting {}", quote(key)))?;
                if !value.is_empty() {
                    self.give(action, scheme, read_slots(key, value, scheme)?)?;
                }
            }
        }
        Ok(())
    }

    /// An action that has one of the controls only by default loses it.
    fn give(&mut self, action: Action, scheme: Scheme, slots: Slots) -> Result<(), String> {
        let mut changed = *self;
        for control in slots.into_iter().flatten() {
            let Some(holder) = self.holder(scheme, control).filter(|&it| it != action) else {
                continue;
            };
            if self.table[scheme as usize][holder as usize].is_given {
                let name = control.name(scheme.kind());
                return Err(format!("{} has {name} already", setting(holder, scheme)));
            }
            changed.exchange(scheme, holder, control, None);
        }
        changed.table[scheme as usize][action as usize] = Binding { slots, is_given: true };
        *self = changed;
        Ok(())
    }
}

fn setting(action: Action, scheme: Scheme) -> String {
    format!("{}{}", scheme.prefix(), action::TABLE[action as usize].setting)
}

fn read_slots(key: &str, value: &str, scheme: Scheme) -> Result<Slots, String> {
    if value.eq_ignore_ascii_case(UNBOUND) {
        return Ok([None; 2]);
    }
    let read = |name: &str| {
        let wanted = scheme.examples();
        let wrong = || format!("{key} is {UNBOUND} or up to two {wanted}, not {}", quote(value));
        let control = scheme.control_named(name.trim()).ok_or_else(wrong)?;
        match control.reserved_for() {
            Some(purpose) => Err(format!("{} is kept for {purpose}", control.name(scheme.kind()))),
            None => Ok(control),
        }
    };
    let mut names = value.splitn(2, ',').map(read);
    let (first, second) = (names.next().transpose()?, names.next().transpose()?);
    Ok([first, second.filter(|_| second != first)])
}
