//! Where a world's things lie, without the world itself, which is small enough for a memory card.
//! Laid over a fresh world of any edition of its map, it gives the same scene, but not to the bit.
//!
//! ```text
//! "CRYL" | version u8 | postcard: map, model names, props, broken joints, doors, players,
//!                                what is built, who shares it, best times, progress through the nights
//! ```

use alloc::{collections::BTreeMap, string::String, vec::Vec};

use asset::Pose;
use glam::Vec3;
use physics::BodyId;
use serde::{Deserialize, Serialize};

use crate::controller::{Breakage, Controller, Door, Stock};
use crate::rule::BestTimes;
use crate::rule::night::Progress;
use crate::works::{Batch, Edit, Sharing};
use crate::{Error, Form, LoadError, Maker, Player, PlayerId, Tag, World};

const MAGIC: &[u8] = b"CRYL";
const VERSION: u8 = 1;
/// Above 4,096 parts with all the joints that a world has room for.
const MAX_BYTES: usize = 2 << 20;
const MAX_MEMORY: usize = 8 * MAX_BYTES;

#[derive(Serialize, Deserialize)]
struct Placing {
    pose: Pose,
    /// The velocity and the spin of one that is awake.
    motion: Option<(Vec3, Vec3)>,
    is_frozen: bool,
    /// The part that a player has made of it.
    taken: Option<Tag>,
}

#[derive(Serialize, Deserialize)]
pub struct Layout {
    map: String,
    models: Vec<String>,
    /// In the map's order, each with its model.
    props: Vec<(u16, Option<Placing>)>,
    breakage: Breakage,
    /// How far each is open, in the map's order.
    doors: Vec<f32>,
    players: Vec<(PlayerId, Maker, Form, Pose)>,
    built: Batch,
    sharing: BTreeMap<Maker, Sharing>,
    limit: Option<u16>,
    best_times: BestTimes,
    progress: Option<Progress>,
}

impl Layout {
    pub fn map(&self) -> &str {
        &self.map
    }

    /// Leaves out what is built of kinds that `world` lacks, and says how many things that is.
    pub fn keep_to(&mut self, world: &World) -> usize {
        let (parts, catalog) = (&mut self.built.parts, &world.site.catalog);
        parts.extract_if(.., |(.., piece)| catalog.find(&piece.kind).is_none()).count()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_extend(self, [MAGIC, &[VERSION]].concat()).expect("a vector always has room")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        match bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first) {
            None => Err(LoadError::NotAWorld),
            Some((&version, _)) if version > VERSION => Err(LoadError::Newer(version)),
            Some((_, rest)) if rest.len() > MAX_BYTES => Err(LoadError::Damaged),
            Some((_, rest)) => bounded::from_bytes(rest, MAX_MEMORY).ok_or(LoadError::Damaged),
        }
    }
}

fn stock_in(controllers: &[Controller]) -> Option<&Stock> {
    controllers.iter().find_map(|controller| match controller {
        Controller::Stock(stock) => Some(stock),
        _ => None,
    })
}

impl World {
    pub fn layout(&self) -> Layout {
        let works = &self.site.works;
        let stand = |player: &Player| {
            Some((
                player.id(),
                works.builder(player.id()).ok()?.maker,
                player.form(),
                player.view(),
            ))
        };
        let doors = self.state.controllers.iter().filter_map(Controller::door);
        let stock = stock_in(&self.state.controllers);
        Layout {
            map: self.state.map.clone(),
            models: self.site.catalog.models.clone(),
            breakage: stock.map(|stock| stock.breakage(&self.site.things)).unwrap_or_default(),
            doors: doors.map(Door::openness).collect(),
            props: self.props().map(|(model, body)| (model, self.placing(body))).collect(),
            players: self.players().filter_map(stand).collect(),
            built: self.site.all_that_is_built(),
            sharing: works.sharing.clone(),
            limit: works.limit,
            best_times: self.state.rules.best_times(),
            progress: self.state.rules.night().map(|night| night.progress.clone()),
        }
    }

    /// Gives a fresh world what was built in the layout. On an error it has none of that.
    pub fn place_works(&mut self, layout: &Layout) -> Result<(), Error> {
        let physics = &self.site.things.physics;
        let taken =
            layout.props.iter().filter(|it| it.1.as_ref().is_some_and(|it| it.taken.is_some()));
        let things = layout.built.parts.len().saturating_sub(taken.count()) + layout.players.len();
        let room = physics.capacity().bodies - physics.usage().bodies;
        if things > room {
            return Err(Error::TooMuchBuilt { things, room });
        }
        let taken =
            self.placings(layout).filter_map(|(body, placing)| Some((body, placing.taken?)));
        let taken: Vec<_> = taken.collect();
        taken.iter().for_each(|&(prop, _)| self.site.things.remove(prop));
        self.site.apply(Edit::Add(layout.built.clone())).map_err(Error::Unbuildable)?;
        for stock in self.state.controllers.iter_mut().filter_map(Controller::stock) {
            for (prop, tag) in &taken {
                self.site
                    .works
                    .parts
                    .get(tag)
                    .into_iter()
                    .for_each(|part| stock.give_up(*prop, part.body));
            }
        }
        (self.site.works.sharing, self.site.works.limit) = (layout.sharing.clone(), layout.limit);
        self.state.rules.set_best_times(&layout.best_times);
        if let Some((night, progress)) = self.state.rules.night_mut().zip(layout.progress.as_ref())
        {
            night.progress.clone_from(progress);
        }
        Ok(())
    }

    /// Gives a fresh world the layout's props, broken joints and open doors.
    pub fn place_things(&mut self, layout: &Layout) {
        let stock = stock_in(&self.state.controllers);
        let staying = stock.map(|stock| stock.break_alike(&layout.breakage, &mut self.site.things));
        let staying = staying.unwrap_or_default();
        for (body, placing) in Vec::from_iter(self.placings(layout)) {
            if !staying.contains(&body) && placing.taken.is_none() {
                // The engine refuses wild numbers, and then the prop stays.
                let _ = self.place(body, placing);
            }
        }
        let mut opennesses = layout.doors.iter();
        for controller in &mut self.state.controllers {
            if let Controller::Door(door) = controller
                && let Some(&openness) = opennesses.next()
            {
                door.set_openness(openness, &mut self.site.things);
            }
        }
    }

    /// Each prop, with where the layout has the same one of its model, if it has.
    fn placings<'a>(&self, layout: &'a Layout) -> impl Iterator<Item = (BodyId, &'a Placing)> {
        (0..).zip(self.models()).flat_map(move |(model, name)| {
            let old = layout.models.iter().position(|old| old == name);
            let placings = layout.props.iter().filter(move |prop| Some(usize::from(prop.0)) == old);
            let own = self.props().filter(move |item| item.0 == model);
            own.zip(placings).filter_map(|(item, prop)| item.1.zip(prop.1.as_ref()))
        })
    }

    /// Adds the layout's players, each where they stood.
    pub fn place_players(&mut self, layout: &Layout) {
        for &(id, maker, form, view) in &layout.players {
            if let Some((player, site)) = self.add_player(id) {
                player.stand(form, view, site);
                site.identify(id, maker);
            }
        }
    }

    fn props(&self) -> impl Iterator<Item = (u16, Option<BodyId>)> {
        stock_in(&self.state.controllers).into_iter().flat_map(Stock::models_and_bodies)
    }

    fn placing(&self, body: Option<BodyId>) -> Option<Placing> {
        let (physics, body) = (&self.site.things.physics, body?);
        let motion = physics.velocity(body).ok().zip(physics.spin(body).ok());
        Some(Placing {
            pose: self.site.things.pose(body)?,
            motion: motion.filter(|_| physics.is_asleep(body) == Ok(false)),
            is_frozen: self.site.is_frozen(body),
            taken: self.site.part_of(body).map(|(tag, _)| tag),
        })
    }

    fn place(&mut self, body: BodyId, placing: &Placing) -> Result<(), physics::Error> {
        let (physics, Pose { position, rotation }) = (&mut self.site.things.physics, placing.pose);
        physics.set_pose(body, physics::Pose { position, rotation })?;
        if placing.is_frozen {
            self.site.things.freeze(body, true);
            return Ok(());
        }
        let Some((velocity, spin)) = placing.motion else { return Ok(()) };
        physics.set_velocity(body, velocity)?;
        physics.set_spin(body, spin)
    }
}
