//! Animals of one kind that keep together, and the place that they are making for.

use alloc::{string::String, vec::Vec};

use asset::{Color, Shape};
use glam::Vec3;
use physics::Aabb;
use serde::{Deserialize, Serialize};

use super::THOUGHT;
use super::swim::Animal;
use crate::dice::Dice;
use crate::parameters::Parameters;
use crate::things::Things;

/// Seconds after which a school gives up on a goal.
const PATIENCE: f32 = 25.0;
/// The ground is looked for from this many metres above where a school roams.
const OVERHEAD: f32 = 100.0;
const TRIES: usize = 8;

/// What the map says of a school.
#[derive(Serialize, Deserialize)]
pub(crate) struct Species {
    pub(super) model: String,
    pub(super) paint: Color,
    pub(super) count: u8,
    /// In metres, and metres a second.
    pub(super) length: f32,
    pub(super) speed: f32,
    pub(super) hunts: bool,
    pub(super) range: Aabb,
}

impl Species {
    pub(crate) const KIND: &str = "animals";

    pub(crate) fn read(given: &mut Parameters) -> Result<Self, String> {
        Ok(Self {
            model: given.needed_text("model")?,
            paint: given.paint()?,
            count: given.number("count", 1.0..=20.0, 1.0)? as u8,
            length: given.number("length", 0.05..=20.0, 1.0)?,
            speed: given.number("speed", 0.1..=15.0, 2.0)?,
            hunts: given.number("hunts", 0.0..=1.0, 0.0)? > 0.0,
            range: Shape::cuboid(given.marker.size).bounds_at(given.marker.pose),
        })
    }

    /// How far it likes to be from what is solid.
    pub(super) fn berth(&self) -> f32 {
        0.8 + 0.6 * self.length
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct School {
    pub(super) species: Species,
    pub(super) animals: Vec<Animal>,
    pub(super) goal: Vec3,
    patience: f32,
}

impl School {
    /// With no animals yet, and its goal where they should start.
    pub(super) fn new(species: Species, things: &Things, dice: &mut Dice) -> Self {
        let mut school = Self { species, animals: Vec::new(), goal: Vec3::ZERO, patience: 0.0 };
        school.head_for(None, things, dice);
        school
    }

    pub(super) fn leader(&self, things: &Things) -> Option<Vec3> {
        Some(things.pose(self.animals.first()?.body)?.position)
    }

    /// Called once a thought.
    pub(super) fn wants_a_goal(&mut self, things: &Things) -> bool {
        self.patience -= THOUGHT;
        let near = 2.0 * (self.species.length + self.species.speed);
        self.patience <= 0.0 || self.leader(things).is_some_and(|it| it.distance(self.goal) < near)
    }

    /// That place if it is in range, or else any that is.
    pub(super) fn head_for(&mut self, place: Option<Vec3>, things: &Things, dice: &mut Dice) {
        let range = self.species.range;
        let anywhere = core::iter::repeat_with(|| range.centre() + dice.scatter() * range.half());
        for place in place.into_iter().chain(anywhere).take(TRIES) {
            self.goal = self.clear_place(place, things);
            if range.contains(self.goal) {
                break;
            }
        }
        self.patience = PATIENCE;
    }

    /// Lifted, if need be, above all that is solid there.
    pub(super) fn clear_place(&self, place: Vec3, things: &Things) -> Vec3 {
        let (top, berth) = (self.species.range.max.y + OVERHEAD, self.species.berth());
        let is_in_water = things.water_at(place).map(|water| water.bounds.max.y);
        // A lid over the water is no floor.
        let top = is_in_water.filter(|&surface| surface < top).unwrap_or(top);
        let drop = things.drop_from(place.with_y(top), top - place.y + berth, &[]);
        drop.map_or(place, |drop| place.with_y(top - drop + berth))
    }
}
