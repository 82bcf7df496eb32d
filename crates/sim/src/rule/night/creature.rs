//! A creature: a ball that hovers along its route to the nearest player, burns in the light, and bites.
//!
//! It shoves what is loose. What it cannot shove it seeps through, after a while: so a barricade
//! holds it in the light, and nowhere is out of its reach.

use glam::Vec3;
use physics::{BodyDef, BodyId, Filter, Material, Shape};
use serde::{Deserialize, Serialize};

use super::BEAT;
use super::light::{self, Lights};
use super::member::Member;
use super::plan::Breed;
use super::route::{Route, Search};
use super::web::{self, Web};
use crate::rule::{Hearing, Presence};
use crate::site::Site;
use crate::things::{APART, Things, facing};
use crate::{CueKind, Form};

/// Health a second, in the worst light.
const BURNING: f32 = 70.0;
/// Of its usual speed, while it burns.
const DASH: f32 = 1.6;
/// Kilograms, for each metre of its radius.
const HEFT: f32 = 50.0;
/// Its underside is this many metres off the ground.
const HOVER: f32 = 0.3;
/// A waypoint this many metres off has been reached.
const NEAR: f32 = 0.9;
/// From its skin to the middle of a player on foot, and of any other.
const REACH: [f32; 2] = [0.9, 1.9];
/// Metres a second at which it backs off after a bite.
const RECOIL: f32 = 3.0;
/// In beats: between plans, in the dark and while it burns; of backing off, and from bite to bite;
/// before it seeps, and of seeping.
const PLANS_EVERY: [u8; 2] = [12, 4];
const BACKING: u8 = 6;
const BITES_EVERY: u8 = 12;
const PATIENCE: u8 = 40;
const SEEPING: u8 = 12;

/// What a creature needs in order to think.
pub(super) struct Hunt<'a> {
    pub(super) web: &'a mut Web,
    pub(super) search: &'a mut Search,
    pub(super) lights: &'a Lights,
    pub(super) members: &'a mut [Member],
    pub(super) ferocity: f32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Creature {
    pub(super) body: BodyId,
    pub(super) health: f32,
    breed: Breed,
    route: Route,
    /// The waypoint that it was last at, while it keeps to them.
    last: Option<u16>,
    /// Where it last was when it was getting somewhere.
    mark: Vec3,
    /// In beats.
    since_plan: u8,
    since_bite: u8,
    stuck_for: u8,
    seeps_for: u8,
}

impl Creature {
    pub(super) fn new(
        breed: Breed,
        lair: Vec3,
        toughness: f32,
        site: &mut Site,
    ) -> Result<Self, physics::Error> {
        let mark = lair + Vec3::Y * (breed.radius + HOVER);
        let ball = BodyDef::dynamic(Shape::sphere(breed.radius), HEFT * breed.radius).at(mark);
        let ball = BodyDef {
            gravity_scale: 0.0,
            ..ball.made_of(Material { friction: 0.0, ..Material::default() })
        };
        Ok(Self {
            body: site.things.add(&ball, breed.look, None)?,
            health: breed.health * toughness,
            breed,
            route: Route::new(),
            last: None,
            mark,
            since_plan: u8::MAX,
            since_bite: u8::MAX,
            stuck_for: 0,
            seeps_for: 0,
        })
    }

    pub(super) fn banish(self, site: &mut Site) {
        site.things
            .pose(self.body)
            .into_iter()
            .for_each(|it| site.news.cue(CueKind::Banished, it.position));
        site.things.remove(self.body);
    }

    /// Once a beat.
    pub(super) fn think(&mut self, hunt: &mut Hunt, hearing: &mut Hearing) {
        let things = &mut hearing.site.things;
        let Some(pose) = things.pose(self.body) else { return };
        let here = pose.position;
        let harm = light::harm(
            light::fixed(hearing.lamps, here, things) + hunt.lights.moving(here, things),
        );
        self.health -= BURNING * harm * BEAT;
        things.show_on(self.body, harm > 0.0);
        self.since_bite = self.since_bite.saturating_add(1);

        let is_up = |it: &&Presence| {
            hunt.members.iter().any(|member| member.id == it.id && !member.is_down())
        };
        let apart = |player: &Presence| player.position.distance_squared(here);
        let Some(&prey) =
            hearing.players.iter().filter(is_up).min_by(|a, b| apart(a).total_cmp(&apart(b)))
        else {
            return things.steer(self.body, Vec3::ZERO, pose.rotation, BEAT);
        };
        let aim = self.aim(here, prey.position, harm > 0.0, hunt, things);
        let way = (aim - here).normalize_or(Vec3::NEG_Z);
        let speed = match (self.since_bite, harm > 0.0) {
            (..BACKING, _) => -RECOIL,
            (_, true) => self.breed.speed * DASH,
            (_, false) => self.breed.speed,
        };
        // It backs off along the ground, and it takes a moment to turn.
        let wanted = if speed < 0.0 { way.with_y(0.0) } else { way } * speed;
        let velocity = things.physics.velocity(self.body).unwrap_or_default().lerp(wanted, 0.6);
        things.steer(
            self.body,
            velocity,
            facing(way.with_y(0.0).normalize_or(Vec3::NEG_Z)),
            2.0 * BEAT,
        );
        self.seep(here, things);
        self.bite(here, prey, hunt, hearing.site);
    }

    /// The next waypoint, or when there are no more, its prey.
    fn aim(
        &mut self,
        here: Vec3,
        prey: Vec3,
        is_burning: bool,
        hunt: &mut Hunt,
        things: &Things,
    ) -> Vec3 {
        self.since_plan = self.since_plan.saturating_add(1);
        if self.since_plan >= PLANS_EVERY[usize::from(is_burning)] {
            self.plan(here, prey, hunt, things);
        }
        let lift = Vec3::Y * (self.breed.radius + HOVER - web::HEIGHT);
        while let Some(&next) = self.route.last() {
            let place = hunt.web.point(next).map_or(here, |point| point.position + lift);
            if place.distance(here) > NEAR {
                return place;
            }
            self.last = self.route.pop();
            let link = self.route.last().map(|&after| [next, after]);
            if link.is_some_and(|link| hunt.web.examine(link, things)) {
                self.since_plan = u8::MAX;
                return place;
            }
        }
        prey
    }

    fn plan(&mut self, here: Vec3, prey: Vec3, hunt: &mut Hunt, things: &Things) {
        self.since_plan = 0;
        let is_closing = self.route.is_empty() && self.last.is_some();
        let gap = |place: Vec3| place.distance(prey);
        if is_closing && gap(here) <= web::SPAN && things.is_in_sight(here, prey) {
            return;
        }
        // It may go on or turn back. One that has left the waypoints finds the nearest.
        let nearest = || hunt.web.nearest(here, things);
        let next =
            self.route.last().copied().filter(|_| self.stuck_for < PATIENCE / 4).or_else(nearest);
        let last = self.last.filter(|_| !is_closing);
        let starts: heapless::Vec<u16, 2> = next.into_iter().chain(last).collect();
        self.route = hunt.search.route(hunt.web, (here, &starts), prey, things);
        // With no way to its prey, it does not go back to the end of a way that it has left.
        let end = self.route.first().and_then(|&end| hunt.web.point(end));
        if is_closing
            && end.is_some_and(|end| {
                gap(end.position) >= gap(here) && !things.is_in_sight(end.position, prey)
            })
        {
            self.route.clear();
        }
    }

    fn seep(&mut self, here: Vec3, things: &mut Things) {
        self.stuck_for = self.stuck_for.saturating_add(1);
        if here.distance(self.mark) > 2.0 * NEAR || self.since_bite < BITES_EVERY {
            (self.mark, self.stuck_for) = (here, 0);
        }
        if self.stuck_for >= PATIENCE {
            (self.stuck_for, self.seeps_for) = (0, SEEPING);
        }
        if self.seeps_for > 0 {
            self.seeps_for -= 1;
            let filter = if self.seeps_for > 0 { APART } else { Filter::default() };
            let _ = things.physics.set_filter(self.body, filter);
        }
    }

    fn bite(&mut self, here: Vec3, prey: Presence, hunt: &mut Hunt, site: &mut Site) {
        let is_aboard = matches!(prey.form, Form::Car | Form::Seated);
        let is_near =
            here.distance(prey.position) <= self.breed.radius + REACH[usize::from(is_aboard)];
        // One who is aboard is always behind a part of their own vehicle.
        let is_open = || {
            site.things.is_in_sight(here, prey.position)
                && (is_aboard || !web::is_blocked(here, prey.position, &site.things))
        };
        if self.since_bite >= BITES_EVERY && is_near && is_open() {
            self.since_bite = 0;
            let bitten = hunt.members.iter_mut().filter(|member| member.id == prey.id);
            bitten.for_each(|member| member.hurt(self.breed.bite * hunt.ferocity));
            site.news.cue(CueKind::Bitten, prey.position);
        }
    }
}
