//! The night: players hold out until dawn against creatures that light hurts.
//!
//! | module | job |
//! | --- | --- |
//! | `plan`, `flaws` | what the map says of it; what makes a map a poor one |
//! | `light`, `web`, `route` | how bright a place is; waypoints and their links; the darkest way |
//! | `waves`, `creature` | when creatures come; what each does |
//! | `member`, `loot` | a player's health, torch and drone; what lies about, and flares |
//! | `progress`, `vigil` | what lasts from night to night; what clients are told |
//!
//! This file keeps the clock. Work is spread over steps, so that a console can be the host.

mod creature;
mod flaws;
mod light;
mod loot;
mod member;
mod plan;
mod progress;
mod route;
mod vigil;
mod waves;
mod web;

use alloc::vec::Vec;

use asset::{Color, Lamp, Map, Pack};
use glam::Vec3;
use physics::STEP;
use serde::{Deserialize, Serialize};

use creature::{Creature, Hunt};
pub use flaws::Flaw;
use light::Lights;
use loot::Loot;
use member::Member;
use plan::Plan;
pub(crate) use plan::{check_controller, keys_to};
pub use progress::Difficulty;
pub(crate) use progress::Progress;
use route::Search;
pub use vigil::{Survivor, Tactic, Vigil, Watch};
use waves::Waves;
use web::Web;

use super::{Event, Hearing, Topic};
use crate::dice::Dice;
use crate::site::Site;
use crate::works::Curfew;
use crate::{CueKind, Error, PlayerId, Refusal, STEPS_PER_SECOND};

/// Players and creatures are seen to once in this many steps.
const BEAT_STEPS: u32 = 20;
const BEAT: f32 = BEAT_STEPS as f32 * STEP;
/// In seconds.
const DUSK: u32 = 60;
const VERDICT: u32 = 10;
/// More wait in their lairs.
const MAX_CREATURES: usize = 24;
/// Of daylight, at dusk.
const TWILIGHT: f32 = 0.35;

#[derive(Serialize, Deserialize)]
pub(crate) struct Night {
    plan: Plan,
    pub(crate) progress: Progress,
    watch: Watch,
    /// Steps since the watch began.
    elapsed: u32,
    /// The share of their colour that the lamps of dawn have.
    sky: f32,
    dice: Dice,
    lights: Lights,
    web: Web,
    waves: Waves,
    /// Each keeps its place, which says in which steps it thinks.
    creatures: [Option<Creature>; MAX_CREATURES],
    members: Vec<Member>,
    loot: Loot,
    #[serde(skip)]
    search: Search,
}

impl Night {
    pub(super) const TOPICS: &[Topic] = &[Topic::Step, Topic::Tried, Topic::Blasted];

    /// `None` for a map without one. Every other model must be in the catalog by now.
    pub(super) fn new(pack: &Pack, map: &Map, site: &mut Site) -> Result<Option<Self>, Error> {
        let Some(plan) = Plan::of(map, &mut site.catalog)? else { return Ok(None) };
        Ok(Some(Self {
            progress: Progress::default(),
            watch: Watch::Dusk,
            elapsed: 0,
            sky: 1.0,
            dice: Dice::default(),
            lights: Lights::new(pack, &mut site.catalog),
            web: Web::new(&plan::waypoints(map)?, &site.things),
            waves: Waves::default(),
            creatures: Default::default(),
            members: Vec::new(),
            loot: Loot::default(),
            search: Search::default(),
            plan,
        }))
    }

    /// Takes up a later edition of the map, whose `lamps` are as they were baked.
    pub(crate) fn refit(
        &mut self,
        (map, is_ground_new): (&Map, bool),
        lamps: &mut [Lamp],
        site: &mut Site,
    ) -> Result<(), Error> {
        if let Some(plan) = Plan::of(map, &mut site.catalog)? {
            self.plan = plan;
            self.light_the_sky(lamps);
        }
        let waypoints = plan::waypoints(map)?;
        if is_ground_new || !self.web.is_over(&waypoints, &site.things) {
            self.web = Web::new(&waypoints, &site.things);
        }
        Ok(())
    }

    pub(crate) fn vigil(&self) -> Vigil {
        let of = self.length();
        Vigil {
            night: self.progress.night,
            difficulty: self.progress.difficulty,
            watch: self.watch,
            seconds: [of.saturating_sub(self.elapsed / STEPS_PER_SECOND) as u16, of as u16],
            creatures: self.creatures.iter().flatten().count() as u8,
            keys: self.progress.keys,
        }
    }

    pub(crate) fn survivors(&self) -> impl Iterator<Item = (PlayerId, Survivor)> {
        self.members.iter().map(|member| (member.id, member.shown(&self.progress)))
    }

    /// Of the present watch, in seconds.
    fn length(&self) -> u32 {
        match self.watch {
            Watch::Dusk => DUSK,
            Watch::Dark => self.plan.seconds.into(),
            Watch::Dawn | Watch::Lost => VERDICT,
        }
    }

    pub(super) fn hear(&mut self, event: &Event, hearing: &mut Hearing) {
        match *event {
            Event::Step => self.step(hearing),
            Event::Tried { by, tactic } => {
                let outcome = self.try_out(by, tactic, hearing);
                outcome.unwrap_or_else(|refusal| hearing.site.news.refuse(by, refusal));
            }
            Event::Blasted { body } => {
                let caught = self.creatures.iter_mut().flatten().filter(|it| it.body == body);
                caught.for_each(|creature| creature.health = 0.0);
            }
            _ => {}
        }
    }

    fn try_out(
        &mut self,
        by: PlayerId,
        tactic: Tactic,
        hearing: &mut Hearing,
    ) -> Result<(), Refusal> {
        let member = self.members.iter_mut().find(|member| member.id == by);
        let (member, player) = member.zip(hearing.player(by)).ok_or(Refusal::Impossible)?;
        let pocket = self.progress.pocket_mut(member.maker);
        match tactic {
            Tactic::Torch => member.switch_torch(pocket),
            Tactic::Flare if pocket.flares == 0 => Err(Refusal::NoFlare),
            Tactic::Flare => {
                self.loot.throw_flare(&self.plan, player, hearing.site)?;
                pocket.flares -= 1;
                Ok(())
            }
            Tactic::Begin if self.watch == Watch::Dusk => {
                self.begin(Watch::Dark, hearing);
                Ok(())
            }
            Tactic::Begin => Err(Refusal::Impossible),
        }
    }

    fn step(&mut self, hearing: &mut Hearing) {
        if hearing.players.is_empty() {
            // A night that everyone has left starts again. An empty server may take only this step.
            member::muster(&mut self.members, hearing);
            if (self.watch, self.elapsed) != (Watch::Dusk, 0) {
                self.begin(Watch::Dusk, hearing);
            }
            return;
        }
        if self.elapsed == 0 && self.watch == Watch::Dusk {
            self.dice.shake(hearing.steps ^ u64::from(self.progress.night) << 32);
            self.progress.hand_out_rations();
            self.loot.lay_keys(&self.plan, self.progress.keys, hearing.site);
            self.loot.scatter(self.plan.spots.len(), &self.plan, &mut self.dice, hearing.site);
        }
        if self.elapsed.is_multiple_of(BEAT_STEPS) {
            self.beat(hearing);
        }
        for member in &self.members {
            hearing.player(member.id).into_iter().for_each(|it| member.aim(it, hearing.site));
        }
        self.web.refresh(&self.lights, hearing.lamps, &hearing.site.things);
        self.hunt(hearing);

        self.elapsed = self.elapsed.saturating_add(1);
        let is_lost = !self.members.is_empty() && self.members.iter().all(Member::is_down);
        match (self.watch, self.elapsed / STEPS_PER_SECOND >= self.length()) {
            (Watch::Dark, _) if is_lost => self.begin(Watch::Lost, hearing),
            (Watch::Dark, true) => self.begin(Watch::Dawn, hearing),
            (Watch::Dusk, true) => self.begin(Watch::Dark, hearing),
            (_, true) => self.begin(Watch::Dusk, hearing),
            (_, false) => {}
        }
    }

    fn begin(&mut self, watch: Watch, hearing: &mut Hearing) {
        let site = &mut *hearing.site;
        (self.watch, self.elapsed, self.waves) = (watch, 0, Waves::default());
        self.dice.shake(hearing.steps);
        match watch {
            Watch::Dusk => self.members.iter_mut().for_each(|it| it.start_afresh(site)),
            Watch::Dark => site.news.cue(CueKind::Count, Vec3::ZERO),
            Watch::Dawn => {
                self.progress.night = self.progress.night.saturating_add(1);
                site.news.cue(CueKind::Won, Vec3::ZERO);
            }
            Watch::Lost => site.news.cue(CueKind::Lost, Vec3::ZERO),
        }
        if watch != Watch::Lost {
            self.creatures.iter_mut().filter_map(Option::take).for_each(|it| it.banish(site));
        }
    }

    fn beat(&mut self, hearing: &mut Hearing) {
        let is_dark = self.watch == Watch::Dark;
        member::muster(&mut self.members, hearing);
        for index in 0..self.members.len() {
            let Some(player) = hearing.player(self.members[index].id) else { continue };
            let has_help = is_dark && member::has_help(player, &self.members, hearing);
            let (member, site) = (&mut self.members[index], &mut *hearing.site);
            member.recover(has_help);
            if !member.is_down() {
                self.loot.pick_up(player, member.maker, &mut self.progress, site);
            }
            let pocket = self.progress.pocket_mut(member.maker);
            member.tend_torch(player, is_dark, pocket, &self.plan, site);
            member.tend_drone(player, pocket, &self.plan, site);
        }
        self.loot.burn_flares(hearing.site);
        self.lights.gather(&hearing.site.things);
        if self.sky != self.daylight() {
            self.sky = self.daylight();
            self.light_the_sky(hearing.lamps);
            hearing.site.things.revise();
        }
        if is_dark {
            self.send_creatures(hearing);
        }
        let all = |is_meant: fn(&Member) -> bool| {
            self.members.iter().filter(|it| is_meant(it)).map(|it| it.id).collect()
        };
        let (down, torches) = (all(Member::is_down), all(Member::holds_torch));
        hearing.site.works.curfew = Curfew { is_dark, down, torches, keys: self.progress.keys };
    }

    /// In a few stages, since each one has every client mix its lightmaps again.
    fn daylight(&self) -> f32 {
        match self.watch {
            Watch::Dusk => TWILIGHT,
            Watch::Dawn => (1 + self.elapsed / STEPS_PER_SECOND).min(4) as f32 / 4.0,
            Watch::Dark | Watch::Lost => 0.0,
        }
    }

    fn light_the_sky(&self, lamps: &mut [Lamp]) {
        for &(number, baked) in &self.plan.dawn {
            let color = Color::BLACK.mixed(baked, self.sky);
            if let Some(lamp) = lamps.get_mut(usize::from(number)) {
                *lamp = lamp.colored(color);
            }
        }
    }

    fn send_creatures(&mut self, hearing: &mut Hearing) {
        let (plan, site, left) = (&self.plan, &mut *hearing.site, self.length());
        let seconds_left = left.saturating_sub(self.elapsed / STEPS_PER_SECOND);
        let odds = (&self.progress, self.members.len());
        if let Some(lair) = self.waves.advance(seconds_left, odds, plan, &mut self.dice) {
            site.news.cue(CueKind::Howl, lair);
            self.loot.scatter(Loot::FOR_A_WAVE, plan, &mut self.dice, site);
        }
        if let Some(place) = self.creatures.iter_mut().find(|place| place.is_none())
            && let Some((breed, lair)) = self.waves.next(&self.progress, plan, &mut self.dice)
        {
            *place = Creature::new(breed, lair, self.progress.toughness(), site).ok();
        }
    }

    /// Gives their turn to the creatures whose turn it is.
    fn hunt(&mut self, hearing: &mut Hearing) {
        let turn = (self.elapsed % BEAT_STEPS) as usize;
        for place in self.creatures.iter_mut().skip(turn).step_by(BEAT_STEPS as usize) {
            let Some(creature) = place else { continue };
            let (web, search, members) = (&mut self.web, &mut self.search, &mut self.members[..]);
            let ferocity = self.progress.difficulty.ferocity();
            creature
                .think(&mut Hunt { web, search, lights: &self.lights, members, ferocity }, hearing);
            let is_gone =
                |it: &mut Creature| it.health <= 0.0 || !hearing.site.things.contains(it.body);
            place.take_if(is_gone).into_iter().for_each(|it| it.banish(hearing.site));
        }
    }
}
