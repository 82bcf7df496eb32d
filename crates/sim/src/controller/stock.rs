//! Keeps the map's props in stock: one that falls out of the world comes back where it began.

use alloc::vec::Vec;

use asset::{Joint, JointKind, Map, Pack, Pose};
use physics::{BodyDef, BodyId, JointDef, JointId, Material, Shape, Spring};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use super::door::Door;
use crate::catalog::material_of;
use crate::site::Site;
use crate::things::Things;
use crate::{Cord, CordStyle, Error, Look, STEPS_PER_SECOND, Slot, Tag};

/// A spring's damping, as a share of its stiffness.
const SPRING_DAMPING: f32 = 0.05;
/// Steps before a prop comes back. Barrels that came back at once would set each other off for ever.
const RESTOCK_AFTER: u64 = 5 * STEPS_PER_SECOND as u64;

/// A prop of the map, in terms that do not depend on the media.
#[derive(Serialize, Deserialize)]
struct Item {
    look: Look,
    /// In the catalog.
    kind: u16,
    mass: f32,
    material: Material,
    pose: Pose,
    body: Option<BodyId>,
    /// The step at which it was missed.
    missed_at: Option<u64>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Stock {
    /// One for each of the map's props; `None` for a door.
    items: Vec<Option<Item>>,
    /// The map's, each with the one that was last made of it.
    joints: Vec<(Joint, Option<JointId>)>,
    /// What joints to the ground hold on to.
    anchor: Option<BodyId>,
}

/// Which of a map's joints have broken.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Breakage {
    /// A hash of them all, since another edition of the map may have others.
    joints: u64,
    broken: Vec<u16>,
}

impl Stock {
    /// Places the props and joins them.
    pub(crate) fn new(pack: &Pack, map: &Map, site: &mut Site) -> Result<Self, Error> {
        let joints = map.joints.iter().map(|joint| (joint.clone(), None)).collect();
        let mut stock = Self { joints, ..Self::default() };
        for (index, prop) in (0..).zip(&map.props) {
            let (kind, look) = site.catalog.kind_of(pack, prop)?;
            let is_door = Door::markers(map).any(|(_, prop)| prop == index);
            stock.items.push((!is_door).then(|| Item {
                look,
                kind,
                mass: prop.mass,
                material: material_of(prop),
                pose: prop.pose,
                body: None,
                missed_at: None,
            }));
            stock.place(index.into(), site)?;
        }
        stock.join(&mut site.things)?;
        Ok(stock)
    }

    /// In place of the body that it has, if it has one.
    fn place(&mut self, index: usize, site: &mut Site) -> Result<(), physics::Error> {
        let Some(Some(item)) = self.items.get_mut(index) else { return Ok(()) };
        let Some(kind) = site.catalog.get(item.kind) else { return Ok(()) };
        item.body.take().into_iter().for_each(|body| site.things.remove(body));
        let body =
            BodyDef { mass: item.mass, material: item.material, pose: item.pose, ..kind.body() };
        let body = site.things.add(&body, item.look, None)?;
        (item.body, item.missed_at) = (Some(body), None);
        if let Some(thing) = site.things.of_mut(body) {
            thing.stocked_as = Some(item.kind);
        }
        Ok(())
    }

    /// A prop that a player had made theirs is now the part `taken`, and is not restocked until that goes.
    pub(crate) fn give_up(&mut self, prop: BodyId, taken: BodyId) {
        if let Some(item) = self.items.iter_mut().flatten().find(|item| item.body == Some(prop)) {
            item.body = Some(taken);
        }
    }

    /// Makes every joint. Their props must be as they began.
    fn join(&mut self, things: &mut Things) -> Result<(), physics::Error> {
        let has_anchor = self.anchor.is_some_and(|anchor| things.physics.contains(anchor));
        if !has_anchor && self.joints.iter().any(|(joint, _)| joint.other.is_none()) {
            let anchor = BodyDef { sensor: true, ..BodyDef::fixed(Shape::sphere(0.01)) };
            self.anchor = Some(things.physics.add_body(&anchor)?);
        }
        let body = |prop: u16| self.items.get(usize::from(prop))?.as_ref()?.body;
        for (joint, id) in &mut self.joints {
            if let (Some(other), Some(prop)) =
                (joint.other.map_or(self.anchor, body), body(joint.prop))
            {
                *id = Some(things.physics.add_joint(&definition(joint, other, prop))?);
            }
        }
        Ok(())
    }

    /// Looks at one item a step. In a full world that one waits for its next turn.
    pub(super) fn step(&mut self, steps: u64, site: &mut Site) {
        let turn = steps as u32 as usize % self.items.len().max(1);
        if let Some(Some(item)) = self.items.get_mut(turn)
            && !item.body.is_some_and(|body| site.things.contains(body))
            && steps.wrapping_sub(*item.missed_at.get_or_insert(steps)) >= RESTOCK_AFTER
        {
            let _ = self.place(turn, site);
        }
    }

    pub(crate) fn models_and_bodies(&self) -> impl Iterator<Item = (u16, Option<BodyId>)> {
        self.items.iter().flatten().map(|item| (item.look.model, item.body))
    }

    /// The map's ropes and springs that still hold. They take the last tags, which no link reaches.
    pub(crate) fn cords(&self, things: &Things) -> impl Iterator<Item = (Tag, Cord)> {
        let end = |prop: Option<u16>, anchor| {
            let Some(prop) = prop else { return Some((None, anchor)) };
            let item = self.items.get(usize::from(prop))?.as_ref()?;
            Some((Some(Slot::of(item.body?)), item.pose.inverse().transform(anchor)))
        };
        let tags = u32::MAX - self.joints.len() as u32..;
        self.joints.iter().zip(tags).filter_map(move |((joint, id), tag)| {
            let [from, to] = joint.anchors;
            let (style, length) = match joint.kind {
                JointKind::Rope => {
                    (CordStyle::Rope, joint.limits.map_or(from.distance(to), |it| it[1]))
                }
                JointKind::Spring => (CordStyle::Spring, 0.0),
                _ => return None,
            };
            let cord =
                Cord { style, ends: [end(joint.other, from)?, end(Some(joint.prop), to)?], length };
            (cord.is_sound() && things.physics.contains_joint((*id)?)).then_some((Tag(tag), cord))
        })
    }

    pub(crate) fn breakage(&self, things: &Things) -> Breakage {
        let holds = |id: Option<JointId>| id.is_some_and(|id| things.physics.contains_joint(id));
        let broken = (0..).zip(&self.joints).filter(|(_, (_, id))| !holds(*id));
        Breakage { joints: self.hash_of_joints(), broken: broken.map(|(at, _)| at).collect() }
    }

    /// Breaks the same joints. If it has other joints, it gives their props, which must stay put.
    pub(crate) fn break_alike(&self, breakage: &Breakage, things: &mut Things) -> Vec<BodyId> {
        if breakage.joints != self.hash_of_joints() {
            let body = |prop: usize| self.items.get(prop)?.as_ref()?.body;
            return self.joined().filter_map(body).collect();
        }
        let broken = breakage.broken.iter().filter_map(|&at| self.joints.get(usize::from(at))?.1);
        broken.for_each(|id| _ = things.physics.remove_joint(id));
        Vec::new()
    }

    fn hash_of_joints(&self) -> u64 {
        self.joints.iter().fold(0, |hash, (joint, _)| {
            xxh64(&postcard::to_allocvec(joint).expect("a vector always has room"), hash)
        })
    }

    /// Indices into `items`.
    fn joined(&self) -> impl Iterator<Item = usize> {
        let ends = |(joint, _): &(Joint, _)| joint.other.into_iter().chain([joint.prop]);
        self.joints.iter().flat_map(ends).map(usize::from)
    }

    pub(crate) fn put_back(&mut self, site: &mut Site) {
        let bodies = self.items.iter_mut().flatten().filter_map(|item| item.body.take());
        bodies.for_each(|body| site.things.remove(body));
        (0..self.items.len()).for_each(|index| _ = self.place(index, site));
        let _ = self.join(&mut site.things);
    }

    /// Puts back only what is joined, since new ground has taken the anchor with it.
    pub(crate) fn join_again(&mut self, site: &mut Site) {
        for prop in self.joined().collect::<Vec<_>>() {
            let _ = self.place(prop, site);
        }
        let _ = self.join(&mut site.things);
    }
}

fn definition(joint: &Joint, other: BodyId, prop: BodyId) -> JointDef {
    let &Joint { kind, anchors, axis, limits, motor, stiffness, strength, .. } = joint;
    let spring = Spring {
        rest: anchors[0].distance(anchors[1]),
        stiffness,
        damping: stiffness * SPRING_DAMPING,
    };
    JointDef {
        anchors,
        limits,
        motor,
        spring: if kind == JointKind::Spring { spring } else { Spring::default() },
        max_force: strength.unwrap_or(f32::INFINITY),
        collide: matches!(kind, JointKind::Rope | JointKind::Spring),
        ..JointDef::new(kind, other, prop, anchors[0], axis)
    }
}
