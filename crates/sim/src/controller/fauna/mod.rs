//! The map's animals. They swim in schools, flee hunters and players, and keep clear of all that is solid.
//!
//! An animal is a phantom, so it costs the solver nothing. It thinks ten times a second, and swims
//! straight in between.

mod school;
mod swim;

use alloc::vec::Vec;

use asset::{Map, Pose};
use glam::Vec3;
use physics::{BodyId, STEP};
use serde::{Deserialize, Serialize};

use school::School;
pub(crate) use school::Species;
use swim::{Animal, Threat};

use crate::dice::Dice;
use crate::parameters::Parameters;
use crate::site::Site;
use crate::things::{Things, facing, phantom};
use crate::{Error, Look, Role};

const MAX_SCHOOLS: usize = 32;
const THINKS_EVERY: u64 = 20;
const THOUGHT: f32 = THINKS_EVERY as f32 * STEP;
/// Of players and things that move, animals notice only so many.
const MAX_THREATS: usize = 32;
/// A thing that moves at this many metres a second scares animals this many metres off.
const STARTLING: f32 = 1.0;
const WARINESS: f32 = 4.0;

#[derive(Serialize, Deserialize)]
pub(crate) struct Fauna {
    schools: Vec<School>,
    threats: Vec<Threat>,
    dice: Dice,
    is_frozen: bool,
}

impl Fauna {
    /// `None` for a map without animals.
    pub(crate) fn new(map: &Map, site: &mut Site) -> Result<Option<Self>, Error> {
        let (mut schools, mut dice) = (Vec::new(), Dice::default());
        for species in Parameters::read_all(map, (Species::KIND, MAX_SCHOOLS), Species::read)? {
            let model = site.catalog.model(&species.model);
            let look = Look { role: Role::Animal, ..Look::new(model, species.paint) };
            let mut school = School::new(species, &site.things, &mut dice);
            let heading = dice.scatter().with_y(0.0).normalize_or(Vec3::X);
            let home = school.goal;
            for _ in 0..school.species.count {
                let spread = dice.scatter() * 3.0 * school.species.length;
                let position = school.clear_place(home + spread, &site.things);
                let body =
                    site.things.add(&phantom(Pose::new(position, facing(heading))), look, None)?;
                school.animals.push(Animal::new(body, heading));
            }
            schools.push(school);
        }
        let fauna = Self { schools, threats: Vec::new(), dice, is_frozen: false };
        Ok((!fauna.schools.is_empty()).then_some(fauna))
    }

    pub(super) fn step(&mut self, steps: u64, site: &mut Site) {
        if self.is_frozen != site.works.are_animals_frozen {
            self.is_frozen ^= true;
            self.bodies().for_each(|body| hold(body, self.is_frozen, &mut site.things));
        }
        if self.is_frozen {
            return;
        }
        let (turn, things) = ((steps % THINKS_EVERY) as usize, &mut site.things);
        if turn == 0 {
            self.notice_threats(things);
            self.choose_goals(things);
        }
        let mut before = 0;
        for school in &mut self.schools {
            let is_due = |index: &usize| (before + index) % THINKS_EVERY as usize == turn;
            for index in (0..school.animals.len()).filter(is_due) {
                swim::think(school, index, &self.threats, things);
            }
            before += school.animals.len();
        }
    }

    fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.schools.iter().flat_map(|school| &school.animals).map(|animal| animal.body)
    }

    /// Hunters come first, then players, and then what else moves.
    fn notice_threats(&mut self, things: &Things) {
        let hunters = self.schools.iter().filter(|school| school.species.hunts);
        let hunters = hunters.flat_map(|school| {
            let size = school.species.length;
            school.animals.iter().map(move |animal| (animal.body, size, WARINESS + size))
        });
        let plain = things.slots.iter().flatten().filter(|it| it.look.role == Role::Plain);
        let is_moving = |body| {
            things
                .physics
                .velocity(body)
                .is_ok_and(|it| it.length_squared() > STARTLING * STARTLING)
        };
        let players = plain.clone().filter(|thing| thing.owner.is_some());
        let moving = plain.filter(|thing| thing.owner.is_none() && is_moving(thing.id));
        let others = players.chain(moving).map(|thing| (thing.id, f32::MAX, WARINESS));
        let threats = hunters.chain(others).filter_map(|(body, size, reach)| {
            let ahead = things.physics.velocity(body).ok()? * Threat::FORESIGHT;
            Some(Threat { position: things.pose(body)?.position + ahead, size, reach })
        });
        self.threats.clear();
        self.threats.extend(threats.take(MAX_THREATS));
    }

    /// Every other goal of a hunter is where another school is.
    fn choose_goals(&mut self, things: &Things) {
        for index in 0..self.schools.len() {
            if self.schools[index].wants_a_goal(things) {
                let prey = self.dice.pick(&self.schools).filter(|it| !it.species.hunts);
                let prey = prey.and_then(|school| school.leader(things));
                let school = &mut self.schools[index];
                let prey = prey.filter(|_| school.species.hunts && self.dice.below(2) == 0);
                school.head_for(prey, things, &mut self.dice);
            }
        }
    }
}

fn hold(body: BodyId, is_frozen: bool, things: &mut Things) {
    things.pose(body).into_iter().for_each(|pose| things.put(body, pose));
    things.look_mut(body).into_iter().for_each(|look| look.is_frozen = is_frozen);
}
