//! The world owns everything. Its methods are split by subject among this module's files.

mod bodies;
mod contacts;
mod groups;
mod joints;
mod links;
mod motion;
mod pairs;
mod patches;
mod save;
mod step;
mod strain;
mod tidy;
mod touches;
mod water;

use alloc::vec::Vec;

use glam::Vec3;
use serde::{Deserialize, Serialize};
pub use water::Water;

use crate::body::{Body, Solid};
use crate::broad::{Pair, Tree};
use crate::id::{Pool, SlotSet};
use crate::joint::Joint;
use crate::limits::{self, MAX_BODIES, MAX_GRAVITY, MAX_ITEMS, require};
use crate::narrow::Manifolds;
use crate::rigid::{Rigid, State};
use crate::solver::{Hold, Islands, Patch};
use crate::{Aabb, BodyId, Error, Event, JointId};

/// How much a world can hold. All its memory is taken when it is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Capacity {
    /// Static ones included.
    pub bodies: usize,
    /// One for each body, or for each part of a compound.
    pub solids: usize,
    /// Welds included.
    pub joints: usize,
    /// Patches of contact: one for two solids that touch or nearly do, and up to four on a mesh.
    pub contacts: usize,
}

impl Capacity {
    /// Enough for this many bodies in one dense pile, or all joined, with some compounds.
    pub const fn for_bodies(bodies: usize) -> Self {
        let contacts = bodies.saturating_mul(5).saturating_add(64);
        Self {
            bodies,
            solids: bodies.saturating_add(bodies / 2 + 16),
            joints: bodies.saturating_add(bodies / 2),
            contacts,
        }
    }

    fn check(&self) -> Result<(), Error> {
        let items = [self.solids, self.joints, self.contacts];
        let fits = (1..=MAX_BODIES).contains(&self.bodies) && items.iter().all(|&n| n <= MAX_ITEMS);
        require(fits, Error::BadCapacity)
    }

    /// Most pairs are only near each other, and need no patch.
    fn pairs(&self) -> usize {
        4 * self.contacts
    }

    /// Room for everything to leave or break at once, and for as many touches again.
    fn events(&self) -> usize {
        self.touch_events() + self.bodies + self.joints + 1
    }

    fn touch_events(&self) -> usize {
        self.contacts / 2 + 16
    }
}

/// The rules of a world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// In metres a second squared.
    pub gravity: Vec3,
    /// Whether islands that have come to rest stop being simulated.
    pub sleep: bool,
    /// A moving body whose centre leaves this box is reported and removed.
    pub bounds: Aabb,
    /// The most substeps that an island under heavy load is given, from 1 to 16.
    pub max_substeps: u8,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            gravity: Vec3::new(0.0, -9.81, 0.0),
            sleep: true,
            bounds: Aabb::around(Vec3::ZERO, Vec3::splat(2000.0)),
            max_substeps: 8,
        }
    }
}

impl Settings {
    fn check(&self) -> Result<(), Error> {
        limits::no_longer(self.gravity, MAX_GRAVITY, Error::BadSettings)?;
        require(self.bounds.is_sound() && (1..=16).contains(&self.max_substeps), Error::BadSettings)
    }
}

/// Bodies, joints and the contacts between them.
///
/// The same calls in the same order give the same bits on every processor.
pub struct World {
    capacity: Capacity,
    settings: Settings,
    pub(crate) bodies: Pool<Body>,
    /// One for each body slot, and a last, static one that grabs hang from.
    pub(crate) rigids: Vec<Rigid>,
    pub(crate) solids: Pool<Solid>,
    joints: Pool<Joint>,
    /// Sorted.
    pairs: Vec<Pair>,
    patches: Vec<Patch>,
    water: Vec<Water>,

    // What follows is not saved: it is scratch space, or follows from the above.
    free_patches: Vec<u16>,
    tidying: tidy::Tidying,
    /// `[body, other body, joint]` for both ends of every joint, sorted.
    ties: Vec<[u16; 3]>,
    pub(crate) tree: Tree,
    islands: Islands,
    holds: Vec<Hold>,
    events: Vec<Event>,
    fresh_pairs: Vec<Pair>,
    neighbours: Vec<u16>,
    group: groups::Group,
    /// Rigids that are about to be regrouped.
    outdated: SlotSet,
    /// Solids whose contacts are being found or dropped, in rising order.
    moved: SlotSet,
    manifolds: Manifolds,
    crowded: bool,
    /// False only if no rigid is wet, which spares a step a look at them all.
    may_be_wet: bool,
}

impl World {
    /// An empty world.
    pub fn new(capacity: Capacity, settings: Settings) -> Result<Self, Error> {
        capacity.check()?;
        settings.check()?;
        let mut rigids = alloc::vec![Rigid::default(); capacity.bodies + 1];
        rigids[capacity.bodies].state = State::Static;
        Ok(Self {
            capacity,
            settings,
            bodies: Pool::new(capacity.bodies),
            rigids,
            solids: Pool::new(capacity.solids),
            joints: Pool::new(capacity.joints),
            pairs: Vec::with_capacity(capacity.pairs()),
            patches: alloc::vec![Patch::unused(); capacity.contacts],
            free_patches: (0..capacity.contacts as u16).rev().collect(),
            ties: Vec::with_capacity(2 * capacity.joints),
            tree: Tree::new(capacity.solids),
            islands: Islands::new(capacity.bodies, capacity.contacts, capacity.joints),
            holds: alloc::vec![Hold::default(); capacity.joints],
            events: Vec::with_capacity(capacity.events()),
            fresh_pairs: Vec::with_capacity(capacity.pairs()),
            neighbours: Vec::with_capacity(capacity.solids),
            group: groups::Group::new(capacity.bodies),
            outdated: SlotSet::new(capacity.bodies),
            moved: SlotSet::new(capacity.solids),
            manifolds: Manifolds::default(),
            water: Vec::with_capacity(limits::MAX_WATERS),
            crowded: false,
            may_be_wet: true,
            tidying: tidy::Tidying::new(capacity.contacts),
        })
    }

    /// How much it can hold.
    pub fn capacity(&self) -> Capacity {
        self.capacity
    }

    /// How much it holds now.
    pub fn usage(&self) -> Capacity {
        Capacity {
            bodies: self.bodies.len(),
            solids: self.solids.len(),
            joints: self.joints.len(),
            contacts: self.patches.len() - self.free_patches.len(),
        }
    }

    /// Its rules.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes its rules, and wakes everything.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        settings.check()?;
        self.settings = settings;
        self.wake_all();
        Ok(())
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub(crate) fn body_id(&self, slot: u16) -> BodyId {
        BodyId { slot, generation: self.bodies.generation(slot) }
    }

    fn joint_id(&self, slot: u16) -> JointId {
        JointId { slot, generation: self.joints.generation(slot) }
    }

    fn body(&self, id: BodyId) -> Result<&Body, Error> {
        self.bodies.find(id.slot, id.generation).ok_or(Error::NoSuchBody)
    }

    fn rigid(&self, id: BodyId) -> Result<&Rigid, Error> {
        Ok(&self.rigids[usize::from(self.body(id)?.rigid)])
    }

    fn wake_rigid(&mut self, slot: u16) {
        self.islands.stale |=
            crate::rigid::wake(&mut self.rigids[..self.bodies.span().into()], slot);
    }

    fn wake_all(&mut self) {
        for rigid in self.rigids.iter_mut().filter(|rigid| rigid.is_dynamic()) {
            (rigid.state, rigid.rest) = (State::Awake, 0);
        }
        self.islands.stale = true;
    }
}

impl core::fmt::Debug for World {
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        f.debug_struct("World").field("usage", &self.usage()).finish_non_exhaustive()
    }
}
