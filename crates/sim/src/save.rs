//! A world in bytes. Read back, it goes on exactly as it would have.
//!
//! ```text
//! "CRYW" | version u8 | postcard: state, things, kinds, what is built | the physics world's own save
//! ```
//!
//! A replay's stands alone. A server's leaves the geometry of the map's colliders to the map.

use alloc::vec::Vec;

use asset::{Map, Pack};
use physics::{Capacity, Shape};
use xxhash_rust::xxh64::xxh64;

use crate::site::Site;
use crate::things::Things;
use crate::world::State;
use crate::{Thing, World};

const MAGIC: &[u8] = b"CRYW";
const VERSION: u8 = 1;
/// Well above a world of 4,096 bodies with all the contacts that it has room for.
pub const MAX_SAVE_BYTES: usize = 32 << 20;
/// For all but the physics. Most of it is for the undoing of every player that there can be.
const MAX_MEMORY: usize = 2 * MAX_SAVE_BYTES;
const MAX_BODIES: usize = 4096;
/// Every player there can be, the stock, and a door for every body.
const MAX_CONTROLLERS: usize = 257 + MAX_BODIES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    #[error("this is not a saved world")]
    NotAWorld,
    #[error("the world was saved in format {0}, and this game reads up to format {VERSION}")]
    Newer(u8),
    #[error("the saved world is damaged")]
    Damaged,
    #[error(transparent)]
    Physics(#[from] physics::LoadError),
}

impl State {
    /// The shapes of the map's colliders, if they are the ones that this world stands on.
    fn ground_in(&self, map: Option<&Map>) -> Option<Vec<Shape>> {
        let colliders = &map.filter(|map| self.stands_on(map))?.colliders;
        Some(colliders.iter().map(|collider| collider.shape.clone()).collect())
    }
}

impl World {
    pub fn save(&self) -> Vec<u8> {
        let mut bytes = self.save_without_physics();
        bytes.extend(self.site.things.physics.save());
        bytes
    }

    /// Without the geometry that its map in `pack` has.
    pub fn save_beside(&self, pack: &Pack) -> Vec<u8> {
        let ground = self.state.ground_in(pack.map(self.map())).unwrap_or_default();
        let mut bytes = self.save_without_physics();
        bytes.extend(
            self.site.things.physics.save_without(&ground, |id| !self.site.things.contains(id)),
        );
        bytes
    }

    pub fn load(bytes: &[u8]) -> Result<Self, LoadError> {
        Self::read(bytes, MAX_BODIES, |_| Some(Vec::new()))
    }

    /// Reads either kind of save. The map may have changed since, so [`refit`](Self::refit) has to
    /// follow. Refuses a world with room for more `bodies`, before it takes the memory.
    pub fn load_beside(bytes: &[u8], pack: &Pack, bodies: usize) -> Result<Self, LoadError> {
        Self::read(bytes, bodies, |state| state.ground_in(pack.map(&state.map)))
    }

    fn read(
        bytes: &[u8],
        bodies: usize,
        ground: impl FnOnce(&State) -> Option<Vec<Shape>>,
    ) -> Result<Self, LoadError> {
        let (&version, rest) =
            bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first).ok_or(LoadError::NotAWorld)?;
        if version > VERSION {
            return Err(LoadError::Newer(version));
        }
        let ((state, slots, catalog, works), rest): ((State, Vec<Option<Thing>>, _, _), _) =
            bounded::take_from_bytes(rest, MAX_MEMORY).ok_or(LoadError::Damaged)?;
        let (most, ground) = (Capacity::for_bodies(bodies), ground(&state));
        let physics = physics::World::load_with(rest, most, ground.as_deref())?;
        let is_there = |(index, thing): (usize, &Option<Thing>)| {
            thing.is_none_or(|thing| thing.id.index() == index && physics.pose(thing.id).is_ok())
        };
        let is_whole = state.controllers.len() <= MAX_CONTROLLERS
            && slots.len() <= MAX_BODIES
            && slots.iter().enumerate().all(is_there);
        let site = Site::new(Things { physics, slots, revision: 0 }, catalog, works);
        let world = Self { state, site, presences: Vec::new() };
        let is_sound = |duty: &crate::works::Duty| (0.0..f32::MAX).contains(&duty.load);
        (is_whole && world.site.works.duties.iter().all(is_sound) && world.is_within_limits())
            .then_some(world)
            .ok_or(LoadError::Damaged)
    }

    /// Of the whole state. Two worlds with the same hash go on alike.
    pub fn hash(&self) -> u64 {
        xxh64(&self.save_without_physics(), self.site.things.physics.hash())
    }

    fn save_without_physics(&self) -> Vec<u8> {
        let start = [MAGIC, &[VERSION]].concat();
        let Site { things, catalog, works, .. } = &self.site;
        postcard::to_extend(&(&self.state, &things.slots, catalog, works), start)
            .expect("a vector always has room")
    }
}
