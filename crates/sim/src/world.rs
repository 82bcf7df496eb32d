use alloc::{collections::BTreeMap, string::String, vec::Vec};

use asset::{Lamp, Map, Pack, Pose};
use physics::{Capacity, Settings};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use crate::catalog::Catalog;
use crate::controller::{Controller, Door, Fauna, PLAYER_MODELS, Stock, Switch};
use crate::rule::night::Night;
use crate::rule::{Event, Presence, Rules};
use crate::site::Site;
use crate::things::Things;
use crate::works::{Crowd, Edit, Works};
use crate::{
    Command, Contest, Cord, Inputs, Keeper, MAX_CORDS, Maker, News, Player, PlayerId, Slot,
    Survivor, Tag, Thing, Vigil, doing,
};

pub const MAX_MODELS: usize = 1024;
pub const MAX_LAMPS: usize = 256;
/// The rules hear of things that meet at this many metres a second or more.
const HARD_KNOCK: f32 = 8.0;

/// Why a map cannot become a world.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("it has {bodies} colliders and props, and this machine has room for {room}")]
    TooManyBodies { bodies: usize, room: usize },
    #[error("it needs {0} models with the game's own, and the limit is {MAX_MODELS}")]
    TooManyModels(usize),
    #[error("it has more than {MAX_LAMPS} lamps, or no spawn")]
    PastLimits,
    #[error("the model {0:?} is not in the media, or has no solid")]
    NoModel(String),
    #[error("it has {things} things beside the map's, and this machine has room for {room}")]
    TooMuchBuilt { things: usize, room: usize },
    #[error("what was built in it cannot be made here. {0}")]
    Unbuildable(crate::Refusal),
    #[error("it has more than {most} of the controller {kind}")]
    TooMany { kind: &'static str, most: usize },
    #[error("{0}")]
    Controller(String),
    #[error(transparent)]
    Physics(#[from] physics::Error),
}

/// All that is not physical.
#[derive(Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) steps: u64,
    pub(crate) map: String,
    /// A hash of the colliders that it was built on, to notice when the map has changed.
    ground: u64,
    pub(crate) lamps: Vec<Lamp>,
    pub(crate) spawns: Vec<Pose>,
    pub(crate) controllers: Vec<Controller>,
    pub(crate) rules: Rules,
}

impl State {
    pub(crate) fn stands_on(&self, map: &Map) -> bool {
        self.ground == ground_of(map)
    }
}

pub struct World {
    pub(crate) state: State,
    pub(crate) site: Site,
    /// Scratch.
    pub(crate) presences: Vec<Presence>,
}

/// What clients are told of a player as a builder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub things: u16,
    pub limit: u16,
    pub shares_with_everyone: bool,
    friends: Crowd,
}

impl Standing {
    pub fn shares_with(&self, player: PlayerId) -> bool {
        self.shares_with_everyone || self.friends.has(player)
    }
}

fn ground_of(map: &Map) -> u64 {
    xxh64(&postcard::to_allocvec(&map.colliders).expect("a vector always has room"), 0)
}

impl World {
    /// A map as it begins, with room for this many `bodies` in all.
    pub fn new(pack: &Pack, map: &Map, bodies: usize) -> Result<Self, Error> {
        let needed = map.colliders.len() + map.props.len();
        if needed > bodies {
            return Err(Error::TooManyBodies { bodies: needed, room: bodies });
        }
        let physics = physics::World::new(Capacity::for_bodies(bodies), Settings::default())?;
        let things = Things { physics, slots: Vec::new(), revision: 0 };
        let mut site =
            Site::new(things, Catalog::new(&PLAYER_MODELS, pack, map)?, Works::default());
        site.things.lay_ground(&map.colliders)?;
        let stock = Controller::Stock(Stock::new(pack, map, &mut site)?);
        let doors = Door::all(pack, map, &mut site.catalog, &mut site.things)?;
        site.things.fill(map)?;
        let fauna = Fauna::new(map, &mut site)?;
        let rules = Rules::new(pack, map, &mut site)?;
        let state = State {
            steps: 0,
            map: map.name.clone(),
            ground: ground_of(map),
            lamps: map.lamps.clone(),
            spawns: map.spawns.clone(),
            controllers: [stock]
                .into_iter()
                .chain(doors.into_iter().map(Controller::Door))
                .chain(Switch::all(map).map(Controller::Switch))
                .chain(fauna.map(Controller::Fauna))
                .collect(),
            rules,
        };
        let world = Self { state, site, presences: Vec::new() };
        match world.models().len() {
            models if models > MAX_MODELS => Err(Error::TooManyModels(models)),
            _ if world.is_within_limits() => Ok(world),
            _ => Err(Error::PastLimits),
        }
    }

    pub(crate) fn is_within_limits(&self) -> bool {
        let State { lamps, spawns, .. } = &self.state;
        self.models().len() <= MAX_MODELS && lamps.len() <= MAX_LAMPS && !spawns.is_empty()
    }

    /// Fits a saved world to a later edition of its map, so that what is solid matches the scenery.
    /// Its things stay as they are, but for the props that the map joins.
    pub fn refit(&mut self, map: &Map) -> Result<(), Error> {
        let ground = ground_of(map);
        let is_ground_new = core::mem::replace(&mut self.state.ground, ground) != ground;
        if is_ground_new {
            self.site.things.lay_ground(&map.colliders)?;
            let stocks = self.state.controllers.iter_mut().filter_map(Controller::stock);
            stocks.for_each(|stock| stock.join_again(&mut self.site));
            self.site.tie_to_new_ground();
        }
        self.state.rules.refit(map);
        self.state.spawns.clone_from(&map.spawns);
        let State { lamps, controllers, .. } = &mut self.state;
        let old_lamps = core::mem::replace(lamps, map.lamps.clone());
        let mut switches = Switch::all(map).inspect(|switch| switch.restore(&old_lamps, lamps));
        // Each takes an old one's place, so that a map that has not changed goes on as it would have.
        controllers.retain_mut(|controller| match controller {
            Controller::Switch(old) => switches.next().map(|new| old.renew(new)).is_some(),
            _ => true,
        });
        controllers.extend(switches.map(Controller::Switch));
        if let Some(night) = self.state.rules.night_mut() {
            night.refit((map, is_ground_new), &mut self.state.lamps, &mut self.site)?;
        }
        self.site.things.fill(map)?;
        if self.is_within_limits() { Ok(()) } else { Err(Error::PastLimits) }
    }

    /// Moves on by 1/200 s: the inputs, then each controller in turn, the rules, and the physics.
    pub fn step(&mut self, inputs: &Inputs) {
        self.site.news.clear();
        for player in self.state.controllers.iter_mut().filter_map(Controller::player_mut) {
            if let Some((_, controls)) = inputs.controls.iter().rfind(|(id, _)| *id == player.id())
            {
                player.set_controls(*controls);
            }
        }
        for command in &inputs.commands {
            self.obey(command);
            self.tell_the_rules();
            if self.site.works.is_changed {
                let players = self.state.controllers.iter_mut().filter_map(Controller::player_mut);
                players.for_each(|player| player.give_back(&mut self.site));
            }
        }
        for controller in &mut self.state.controllers {
            controller.step(self.state.steps, &mut self.site, &mut self.state.lamps);
        }
        self.site.works.rest();
        self.site.survey();
        self.site.announce(Event::Step);
        self.tell_the_rules();

        if self.site.things.step() {
            self.site.forget_the_lost();
        }
        for event in self.site.things.physics.events() {
            if let physics::Event::Touched { bodies, speed: speed @ HARD_KNOCK.., .. } = *event {
                self.site.events.push_back(Event::Struck { bodies, speed });
            }
        }
        self.tell_the_rules();
        self.state.steps = self.state.steps.wrapping_add(1);
    }

    fn tell_the_rules(&mut self) {
        if !self.site.events.is_empty() {
            let players = self.state.controllers.iter().filter_map(Controller::player);
            self.presences.clear();
            self.presences.extend(players.map(|it| it.presence(self.site.works.curfew)));
            let State { rules, lamps, steps, .. } = &mut self.state;
            rules.dispatch(&mut self.site, lamps, &self.presences, *steps);
        }
    }

    pub(crate) fn add_player(&mut self, id: PlayerId) -> Option<(&mut Player, &mut Site)> {
        if self.player(id).is_some() {
            return None;
        }
        let spawn = self.state.spawns[usize::from(id.0) % self.state.spawns.len()];
        self.site.welcome(id);
        self.state.controllers.push(Controller::Player(Player::new(id, spawn)));
        Some((self.state.controllers.last_mut()?.player_mut()?, &mut self.site))
    }

    fn obey(&mut self, command: &Command) {
        let (site, controllers) = (&mut self.site, &mut self.state.controllers);
        let mut players = controllers.iter_mut().filter_map(Controller::player_mut);
        match *command {
            Command::Join(id) => _ = self.add_player(id),
            Command::Leave(id) => {
                if let Some(player) = players.find(|player| player.id() == id) {
                    player.clear(site);
                    site.see_off(id);
                }
                controllers.retain(|it| it.player().is_none_or(|player| player.id() != id));
            }
            Command::Identify(id, maker) => site.identify(id, maker),
            Command::Deed { by, is_admin, ref deed } => {
                if let Some(player) = players.find(|player| player.id() == by) {
                    doing::carry_out(player, site, deed, is_admin);
                }
            }
            Command::Cleanup => {
                remove_parts(site, |_, _| true);
                let stocks = controllers.iter_mut().filter_map(Controller::stock);
                stocks.for_each(|stock| stock.put_back(site));
            }
            Command::Tidy(whose) => {
                let keeper = whose.map_or(Keeper::Absent, Keeper::Player);
                remove_parts(site, |works, maker| works.keeper_of(maker) == keeper);
            }
            Command::Limit(limit) => {
                site.works.limit = limit;
                site.things.revise();
            }
            Command::Difficulty(difficulty) => {
                if let Some(night) = self.state.rules.night_mut() {
                    night.progress.difficulty = difficulty;
                }
            }
            Command::Freeze(ref slots) => {
                for &slot in slots {
                    if let Some(&Thing { id, .. }) = site.things.get(slot) {
                        site.things.freeze(id, true);
                    }
                }
            }
        }
    }

    /// Gives all that is one [key](Maker::key)'s to another, before the world is played.
    pub fn hand_over(&mut self, from: u64, to: u64) {
        self.site.hand_over(from, to);
        self.state.rules.night_mut().into_iter().for_each(|it| it.progress.hand_over(from, to));
    }

    /// Empties it of bodies, to make room for the world that is about to take its place.
    pub fn give_up_its_memory(&mut self) {
        if let Ok(physics) = physics::World::new(Capacity::for_bodies(1), Settings::default()) {
            self.site.things = Things { physics, slots: Vec::new(), revision: 0 };
        }
    }

    /// What the last step has to tell.
    pub fn news(&self) -> &News {
        &self.site.news
    }

    pub fn contest(&self) -> Option<Contest> {
        self.state.rules.contest()
    }

    /// How the night stands, on a map that has one.
    pub fn vigil(&self) -> Option<Vigil> {
        Some(self.state.rules.night()?.vigil())
    }

    /// How each player is faring in it.
    pub fn survivors(&self) -> impl Iterator<Item = (PlayerId, Survivor)> {
        self.state.rules.night().into_iter().flat_map(Night::survivors)
    }

    /// In the order of their tags.
    pub fn cords(&self) -> impl Iterator<Item = (Tag, Cord)> {
        let maps = self.state.controllers.iter().filter_map(|controller| match controller {
            Controller::Stock(stock) => Some(stock.cords(&self.site.things)),
            _ => None,
        });
        self.site.works.cords().chain(maps.flatten()).take(MAX_CORDS)
    }

    /// How many bodies it was made with room for.
    pub fn room(&self) -> usize {
        self.site.things.physics.capacity().bodies
    }

    /// How many things each player may have.
    pub fn limit(&self) -> usize {
        self.site.limit()
    }

    /// Each player's.
    pub fn standings(&self) -> impl Iterator<Item = (PlayerId, Standing)> {
        let (works, mut counts) = (&self.site.works, BTreeMap::<Maker, u16>::new());
        works.parts.values().for_each(|part| *counts.entry(part.maker).or_default() += 1);
        works.builders.iter().map(move |builder| {
            let others = works.builders.iter();
            let friends = others.filter(|other| works.shares(builder.maker, Some(other.maker)));
            let standing = Standing {
                things: counts.get(&builder.maker).copied().unwrap_or(0),
                limit: self.site.limit() as u16,
                shares_with_everyone: works.shares(builder.maker, None),
                friends: friends.map(|it| it.player).collect(),
            };
            (builder.player, standing)
        })
    }

    /// The name of the map that it began as.
    pub fn map(&self) -> &str {
        &self.state.map
    }

    /// The names of the models that looks refer to.
    pub fn models(&self) -> &[String] {
        &self.site.catalog.models
    }

    pub fn lamps(&self) -> &[Lamp] {
        &self.state.lamps
    }

    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.state.controllers.iter().filter_map(Controller::player)
    }

    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players().find(|player| player.id() == id)
    }

    /// Changes with anything that clients are told, but for motion, the contest and the night.
    pub fn revision(&self) -> u32 {
        self.site.things.revision
    }

    /// Every slot in use is below this.
    pub fn slots(&self) -> usize {
        self.site.things.slots.len()
    }

    pub fn things(&self) -> impl Iterator<Item = (Slot, &Thing)> {
        self.site.things.slots.iter().flatten().map(|thing| (Slot::of(thing.id), thing))
    }

    pub fn thing(&self, slot: Slot) -> Option<&Thing> {
        self.site.things.get(slot)
    }

    pub fn pose(&self, slot: Slot) -> Option<Pose> {
        self.site.things.pose(self.thing(slot)?.id)
    }

    /// Whether a thing costs nothing and stays where it is, as a frozen one does too.
    pub fn is_asleep(&self, slot: Slot) -> bool {
        let physics = &self.site.things.physics;
        self.thing(slot).is_none_or(|thing| {
            physics.is_asleep(thing.id) != Ok(false)
                || physics.motion(thing.id) == Ok(physics::Motion::Static)
        })
    }
}

fn remove_parts(site: &mut Site, is_meant: impl Fn(&Works, Maker) -> bool) {
    let parts = site.works.parts.iter().filter(|(_, part)| is_meant(&site.works, part.maker));
    let parts = parts.map(|(&tag, _)| tag).collect();
    let _ = site.apply(Edit::Remove { parts, links: Vec::new() });
}
