//! The automatic camera: it goes from view to view and from animal to animal, until it is told
//! which to keep.

use alloc::vec::Vec;
use core::f32::consts::PI;

use client::Replica;
use sim::{Look, Role, Slot};

use super::boom::{Angle, Boom};
use crate::bindings::{Action, Intent};
use crate::play::take::Take;
use crate::play::viewpoint::Sight;

const SECONDS_A_VIEW: f32 = 8.0;
const VIEWS_AN_ANIMAL: u8 = 2;
/// An odd number, so that an animal is not always seen in the same ones.
const VIEWS: [(&str, Angle); 7] = [
    ("from the side", Angle { yaw: 1.75, pitch: -0.12, distance: 1.0, circling: 0.0 }),
    ("from behind", Angle { yaw: -0.4, pitch: -0.25, distance: 1.0, circling: 0.0 }),
    ("all round", Angle { yaw: 0.8, pitch: -0.2, distance: 1.15, circling: 0.35 }),
    ("from below", Angle { yaw: -2.0, pitch: 0.45, distance: 1.1, circling: 0.0 }),
    ("face to face", Angle { yaw: PI - 0.55, pitch: -0.08, distance: 0.9, circling: 0.0 }),
    ("from above", Angle { yaw: -1.1, pitch: -0.85, distance: 1.2, circling: 0.0 }),
    ("from afar", Angle { yaw: -1.5, pitch: -0.3, distance: 2.0, circling: -0.06 }),
];

pub(crate) fn animals(world: &Replica) -> impl Iterator<Item = (Slot, Look)> {
    let looks = world.scene().things().map(|(slot, thing)| (slot, thing.look));
    looks.filter(|(_, look)| look.role == Role::Animal)
}

pub(crate) fn has_animals(world: &Replica) -> bool {
    animals(world).next().is_some()
}

pub(super) fn are_animals_frozen(world: &Replica) -> bool {
    animals(world).next().is_some_and(|(_, look)| look.is_frozen)
}

/// The animal at a tour's `stop`. Each kind has one in turn, so that a large school gets no more
/// than a lone shark, and each round takes the kind's next animal.
fn animal_at(stop: i32, world: &Replica) -> Option<Slot> {
    let mut kinds = Vec::new();
    for (_, look) in animals(world) {
        if !kinds.contains(&look.model) {
            kinds.push(look.model);
        }
    }
    let count = kinds.len() as i32;
    let kind = kinds[stop.checked_rem_euclid(count)? as usize];
    let kin = || animals(world).filter(|(_, look)| look.model == kind);
    let place = stop.div_euclid(count).rem_euclid(kin().count() as i32);
    kin().nth(place as usize).map(|(slot, _)| slot)
}

#[derive(Default)]
pub(super) struct Tour {
    stop: i32,
    view: usize,
    /// `None` until the next frame finds it.
    subject: Option<Slot>,
    boom: Option<Boom>,
    /// For which the view has been shown, and how many came before it of this animal.
    seconds: f32,
    views_shown: u8,
    /// What has been chosen by hand stays.
    keeps_animal: bool,
    keeps_view: bool,
}

impl Tour {
    pub(super) fn direct(&mut self, intent: Intent, world: &Replica, seconds: f32) {
        let [previous, next] =
            [Action::PreviousTool, Action::NextTool].map(|it| intent.presses(it));
        if previous != next && has_animals(world) {
            self.keeps_animal = true;
            self.change_animal(if next { 1 } else { -1 });
        }
        if intent.presses(Action::View) {
            (self.keeps_animal, self.keeps_view) = (true, true);
            self.change_view();
        }
        self.boom.iter_mut().for_each(|boom| boom.swing(intent.turn(seconds)));
    }

    /// The animal's look, and the view's title.
    pub(super) fn showing(&self, world: &Replica) -> Option<(Look, &'static str)> {
        Some((world.scene().thing(self.subject?)?.look, VIEWS[self.view].0))
    }

    fn change_animal(&mut self, by: i32) {
        (self.stop, self.subject) = (self.stop.wrapping_add(by), None);
        (self.boom, self.seconds, self.views_shown) = (None, 0.0, 0);
    }

    fn change_view(&mut self) {
        (self.view, self.boom, self.seconds) = ((self.view + 1) % VIEWS.len(), None, 0.0);
        self.views_shown = self.views_shown.saturating_add(1);
    }

    /// `None` if there is no animal.
    pub(super) fn film(&mut self, sight: &Sight) -> Option<Take> {
        self.seconds += sight.seconds;
        if self.seconds > SECONDS_A_VIEW && !self.keeps_view {
            self.change_view();
            if self.views_shown >= VIEWS_AN_ANIMAL && !self.keeps_animal {
                self.change_animal(1);
            }
        }
        if self.showing(sight.world).is_none_or(|(look, _)| look.role != Role::Animal) {
            (self.subject, self.boom) = (animal_at(self.stop, sight.world), None);
        }
        let animal = sight.stage.thing(self.subject?)?;
        let boom = self.boom.get_or_insert_with(|| Boom::new(VIEWS[self.view].1, animal.pose));
        let camera = boom.follow(animal, sight);
        Some(Take { subject: self.subject, ..Take::new(camera) })
    }
}
