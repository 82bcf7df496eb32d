//! Saving, loading and hashing.
//!
//! ```text
//! "CYPH", version (1 byte)
//! postcard: capacity, settings, water, bodies, solids, joints, rigids, shapes, pairs with patches
//! xxHash32 of all that (4 bytes, little-endian)
//! ```
//!
//! Contacts are saved with their impulses, because the next step starts from them.

use alloc::vec::Vec;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::{xxh32::xxh32, xxh64::Xxh64};

use super::joints::ties;
use super::{Capacity, World};
use crate::broad::Pair;
use crate::id::NONE;
use crate::limits::{MAX_BODIES, MAX_ITEMS, MAX_WATERS, MIN_SIZE};
use crate::narrow::MAX_POINTS;
use crate::rigid::State;
use crate::solver::Patch;
use crate::{BodyId, JointKind, LoadError, Shape};

const MAGIC: &[u8] = b"CYPH";
const VERSION: u8 = 1;

/// Where a solid's shape is.
#[derive(Serialize, Deserialize)]
enum Stored {
    Next,
    /// An index into the hulls, meshes and height fields so far.
    Earlier(usize),
    /// An index into the parts of the shapes that the caller keeps.
    Kept(usize),
}

fn parts_of(shapes: &[Shape]) -> Vec<&Shape> {
    shapes.iter().flat_map(Shape::parts).map(|(_, part)| part).collect()
}

struct Writer(Vec<u8>);

impl Writer {
    fn put(&mut self, value: &impl Serialize) {
        let bytes = core::mem::take(&mut self.0);
        self.0 = postcard::to_extend(value, bytes).expect("a vector has room for anything");
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take<T: DeserializeOwned>(&mut self) -> Option<T> {
        let (value, rest) = postcard::take_from_bytes(self.0).ok()?;
        self.0 = rest;
        Some(value)
    }
}

fn ensure(holds: bool) -> Option<()> {
    holds.then_some(())
}

impl World {
    /// The whole state but for the last step's events. It loads on any processor.
    pub fn save(&self) -> Vec<u8> {
        self.save_without(&[], |_| false)
    }

    /// Like [`World::save`], but the hulls, meshes and height fields of `chosen` bodies are left out
    /// if they are among the `kept` shapes, such as a level's. [`World::load_with`] reads it.
    pub fn save_without(&self, kept: &[Shape], chosen: impl Fn(BodyId) -> bool) -> Vec<u8> {
        let mut out = Writer([MAGIC, &[VERSION]].concat());
        out.put(&(self.capacity, self.settings));
        out.put(&self.water.len());
        self.water.iter().for_each(|water| out.put(water));
        out.put(&self.bodies);
        out.put(&self.solids);
        out.put(&self.joints);
        self.rigids[..self.bodies.span().into()].iter().for_each(|rigid| out.put(rigid));
        let (kept, mut shared) = (parts_of(kept), Vec::new());
        for (_, solid) in self.solids.iter() {
            let stored = solid.shape.shared().and_then(|this| {
                let kept = if chosen(self.body_id(solid.body)) { &kept[..] } else { &[] };
                let is_it = |shape: &&Shape| shape.shared() == Some(this) || **shape == solid.shape;
                let earlier = || shared.iter().position(|&old| old == this).map(Stored::Earlier);
                kept.iter().position(is_it).map(Stored::Kept).or_else(earlier)
            });
            out.put(stored.as_ref().unwrap_or(&Stored::Next));
            if stored.is_none() {
                out.put(&solid.shape);
                shared.extend(solid.shape.shared());
            }
        }
        out.put(&self.pairs.len());
        for pair in &self.pairs {
            out.put(&(pair, self.patches_of(pair).count()));
            self.patches_of(pair).for_each(|patch| out.put(patch));
        }
        let checksum = xxh32(&out.0, 0);
        out.0.extend(checksum.to_le_bytes());
        out.0
    }

    /// Reads what [`World::save`] wrote. The world continues exactly as the saved one does, with
    /// the same ids and capacity.
    pub fn load(bytes: &[u8]) -> Result<Self, LoadError> {
        let most = Capacity {
            bodies: MAX_BODIES,
            solids: MAX_ITEMS,
            joints: MAX_ITEMS,
            contacts: MAX_ITEMS,
        };
        Self::load_within(bytes, most)
    }

    /// Like [`World::load`], but refuses a world whose capacity is above `most` before taking
    /// memory for it.
    pub fn load_within(bytes: &[u8], most: Capacity) -> Result<Self, LoadError> {
        Self::load_with(bytes, most, Some(&[]))
    }

    /// Like [`World::load_within`], for what [`World::save_without`] wrote beside the same `kept`
    /// shapes. With `None`, each that was left out is a speck, for the caller to remove.
    pub fn load_with(
        bytes: &[u8],
        most: Capacity,
        kept: Option<&[Shape]>,
    ) -> Result<Self, LoadError> {
        match bytes.strip_prefix(MAGIC).and_then(|rest| rest.first()) {
            None => return Err(LoadError::NotAWorld),
            Some(&VERSION) => {}
            Some(&other) => return Err(LoadError::Version(other)),
        }
        let (body, checksum) = bytes.split_last_chunk().ok_or(LoadError::Damaged)?;
        let intact = xxh32(body, 0) == u32::from_le_bytes(*checksum);
        let mut reader =
            Reader(body.get(MAGIC.len() + 1..).filter(|_| intact).ok_or(LoadError::Damaged)?);
        let (capacity, settings): (Capacity, _) = reader.take().ok_or(LoadError::Damaged)?;
        let sizes = |c: Capacity| [c.bodies, c.solids, c.joints, c.contacts];
        if sizes(capacity).into_iter().zip(sizes(most)).any(|(size, most)| size > most) {
            return Err(LoadError::TooLarge);
        }
        let mut world = Self::new(capacity, settings).map_err(|_| LoadError::Damaged)?;
        world.read(&mut reader, kept).ok_or(LoadError::Damaged)?;
        Ok(world)
    }

    /// Checks everything that is used as an index, and all that users could have set. A wild
    /// number elsewhere can only send bodies out of the world.
    fn read(&mut self, reader: &mut Reader, kept: Option<&[Shape]>) -> Option<()> {
        let count: usize = reader.take().filter(|&count| count <= MAX_WATERS)?;
        self.set_water(&(0..count).map(|_| reader.take()).collect::<Option<Vec<_>>>()?).ok()?;
        self.bodies.read(self.capacity.bodies, reader)?;
        self.solids.read(self.capacity.solids, reader)?;
        self.joints.read(self.capacity.joints, reader)?;
        for slot in 0..self.bodies.span() {
            let rigid = &mut self.rigids[usize::from(slot)];
            *rigid = reader.take()?;
            let carries = self.bodies.get(slot).is_some_and(|body| body.rigid == slot);
            ensure(carries == (rigid.state != State::Unused) && (carries || !rigid.brittle))?;
            ensure(rigid.is_dynamic() == (rigid.inverse_mass != 0.0))?;
        }
        let (kept, mut shared) = (kept.map(parts_of), Vec::<Shape>::new());
        for (slot, solid) in self.solids.iter_mut() {
            solid.shape = match (reader.take()?, &kept) {
                (Stored::Earlier(index), _) => shared.get(index)?.clone(),
                (Stored::Kept(index), Some(kept)) => Shape::clone(kept.get(index)?),
                (Stored::Kept(_), None) => Shape::sphere(MIN_SIZE),
                (Stored::Next, _) => {
                    let shape: Shape = reader.take()?;
                    shared.extend(shape.shared().map(|_| shape.clone()));
                    shape
                }
            };
            ensure(solid.shape.check().is_ok() && !matches!(solid.shape, Shape::Compound(_)))?;
            solid.frame = solid.placed.into();
            let body = self.bodies.get(solid.body).filter(|body| body.rigid == solid.rigid)?;
            (solid.material, solid.sensor) = (body.material, body.sensor);
            self.tree.insert(slot, solid.roomy);
        }
        for (slot, joint) in self.joints.iter() {
            joint.tuning.check(joint.kind).ok()?;
            let rigids =
                [self.bodies.get(joint.bodies[0])?.rigid, self.bodies.get(joint.bodies[1])?.rigid];
            ensure(
                rigids == joint.rigids && (joint.kind != JointKind::Weld || rigids[0] == rigids[1]),
            )?;
            ensure((joint.kind == JointKind::Grab) == (joint.bodies[0] == joint.bodies[1]))?;
            self.ties.extend(ties(joint.bodies, slot));
        }
        self.ties.sort_unstable();
        self.ties.dedup();
        self.check_groups()?;
        let count: usize = reader.take().filter(|&count| count <= self.capacity.pairs())?;
        (0..count).try_for_each(|_| self.read_pair(reader))?;
        ensure(reader.0.is_empty())
    }

    /// Every body must have a solid, and be reached by welds from the one whose slot its rigid has.
    fn check_groups(&mut self) -> Option<()> {
        self.solids.iter().for_each(|(_, solid)| self.group.add(solid.body, NONE, NONE));
        ensure(self.group.members.drain(..).count() == self.bodies.len())?;
        for (slot, body) in self.bodies.iter() {
            body.check().ok()?;
            if body.rigid == slot {
                self.group.add(slot, NONE, NONE);
            }
        }
        self.walk_welds();
        ensure(self.group.members.len() == self.bodies.len())
    }

    fn read_pair(&mut self, reader: &mut Reader) -> Option<()> {
        let (mut pair, count): (Pair, usize) = reader.take()?;
        let (a, b) = (self.solids.get(pair.solids[0])?, self.solids.get(pair.solids[1])?);
        ensure(
            pair.solids[0] < pair.solids[1]
                && self.pairs.last().is_none_or(|last| last.key() < pair.key()),
        )?;
        // The next step looks again at an edited pair, before anything uses its patches.
        let edited = (a.edited && a.moved) || (b.edited && b.moved);
        ensure(edited || a.rigid != b.rigid)?;
        let mut last = NONE;
        for _ in 0..count {
            let mut patch: Patch = reader.take()?;
            ensure((1..=MAX_POINTS).contains(&patch.count.into()))?;
            ensure(edited || patch.rigids == [a.rigid, b.rigid])?;
            let [first, second] = patch.rigids.map(|slot| self.rigids.get(usize::from(slot)));
            patch.prepare(first?, second?);
            patch.next = NONE;
            let slot = self.free_patches.pop()?;
            self.patches[usize::from(slot)] = patch;
            self.tidying.note_taken(slot, &pair);
            *self
                .patches
                .get_mut(usize::from(last))
                .map_or(&mut pair.patch, |patch| &mut patch.next) = slot;
            last = slot;
        }
        self.pairs.push(pair);
        Some(())
    }

    /// A digest of every body's id, pose, velocity and sleep, and every joint's id and load.
    pub fn hash(&self) -> u64 {
        let mut hasher = Xxh64::new(0);
        let mut put = |ids: [u32; 3], numbers: &[&[f32]]| {
            let bits = numbers.iter().copied().flatten().map(|number| number.to_bits());
            ids.into_iter().chain(bits).for_each(|word| hasher.update(&word.to_le_bytes()));
        };
        for (slot, body) in self.bodies.iter() {
            let rigid = &self.rigids[usize::from(body.rigid)];
            let (pose, velocity) = (rigid.pose * body.local, rigid.velocity);
            put(
                [slot.into(), self.bodies.generation(slot), rigid.state as u32],
                &[
                    pose.position.as_ref(),
                    pose.rotation.as_ref(),
                    velocity.linear.get().as_ref(),
                    velocity.angular.get().as_ref(),
                ],
            );
        }
        for (slot, joint) in self.joints.iter() {
            let ids = [slot.into(), self.joints.generation(slot), joint.kind as u32];
            put(ids, &[joint.load.force.as_ref(), joint.load.torque.as_ref()]);
        }
        hasher.digest()
    }
}

impl<T: DeserializeOwned> crate::id::Pool<T> {
    /// Reads slot by slot into the room that it has, so a false length cannot take memory.
    fn read(&mut self, capacity: usize, reader: &mut Reader) -> Option<()> {
        let span: usize = reader.take().filter(|&span| span <= capacity)?;
        (0..span).try_for_each(|_| reader.take().map(|slot| self.push_slot(slot)))
    }
}
