//! What players have built, and who may do what to it.
//!
//! | module | job |
//! | --- | --- |
//! | `edit`, `history` | every change is an edit that gives its own reverse; undo and redo keep those |
//! | `rights` | whose a thing is, who has leave, and how much each may build |
//! | `bans` | what a challenge or the night does not allow |
//! | `copy` | blueprints, out of the world and into it |
//! | `survey` | which powered parts answer to which seat |

mod bans;
mod copy;
mod edit;
mod history;
mod rights;
mod survey;

use alloc::{collections::BTreeMap, vec::Vec};

use asset::Pose;
use glam::Vec3;
use physics::{BodyId, JointId, Motion};
use serde::{Deserialize, Serialize};

pub(crate) use bans::{Bans, Crowd, Curfew};
pub(crate) use edit::{Batch, Edit};
pub(crate) use rights::{Builder, Sharing};
pub use rights::{Keeper, Maker};
pub(crate) use survey::Duty;

use crate::site::Site;
use crate::tool::{CordStyle, Fitting};
use crate::{Slot, Tie};

/// Ropes, springs and the like in one world.
pub const MAX_CORDS: usize = 1024;

/// Names a part or a link for good: it is the same after an undo and a redo, which a body is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tag(pub u32);

/// A thing that is somebody's.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Part {
    pub(crate) body: BodyId,
    pub(crate) maker: Maker,
    pub(crate) kind: u16,
    pub(crate) fitting: Option<Fitting>,
}

/// The two parts that a link joins. With no first, it holds to the ground.
pub(crate) type Ends = (Option<Tag>, Tag);

/// A joint that a tool made. It counts as its second part's maker's.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Link {
    pub(crate) joint: JointId,
    pub(crate) ends: Ends,
    pub(crate) tie: Tie,
}

/// A link that can be seen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cord {
    pub style: CordStyle,
    /// Each a thing and a point in its frame, or else a point of the world.
    pub ends: [(Option<Slot>, Vec3); 2],
    /// It hangs slack while its ends are nearer than this.
    pub length: f32,
}

impl Cord {
    pub fn is_sound(&self) -> bool {
        self.length.is_finite() && self.ends.iter().all(|(_, point)| point.is_finite())
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Works {
    pub(crate) parts: BTreeMap<Tag, Part>,
    pub(crate) links: BTreeMap<Tag, Link>,
    tags: u32,
    /// The joints of links that hold nothing together, by their indices.
    loose: BTreeMap<usize, JointId>,
    /// What the last to leave owed. Newcomers start with it, so leaving clears no debt.
    debt_left: u32,
    /// One for each player.
    pub(crate) builders: Vec<Builder>,
    pub(crate) sharing: BTreeMap<Maker, Sharing>,
    /// Parts for each maker, if an admin has set that.
    pub(crate) limit: Option<u16>,
    pub(crate) bans: Bans,
    pub(crate) curfew: Curfew,
    pub(crate) are_animals_frozen: bool,
    /// What links to the ground hold on to.
    anchor: Option<BodyId>,
    /// In the order of their tools.
    pub(crate) duties: Vec<Duty>,
    /// Whether the duties are out of date.
    pub(crate) is_changed: bool,
}

impl Works {
    pub(crate) fn new_tag(&mut self) -> Tag {
        self.tags = self.tags.wrapping_add(1);
        Tag(self.tags)
    }

    pub(crate) fn newest_tag(&self) -> Tag {
        Tag(self.tags)
    }

    /// Makes sure that no later tag is this one.
    fn reserve(&mut self, tag: Tag) {
        self.tags = self.tags.max(tag.0);
    }

    pub(crate) fn cords(&self) -> impl Iterator<Item = (Tag, Cord)> {
        let slot = |tag| self.parts.get(&tag).map(|part| Slot::of(part.body));
        let cords = self.links.iter().filter_map(move |(&tag, &Link { ends, tie, .. })| {
            let tool = tie.fitting.tool.get()?;
            let style = tool.cord?;
            let on_second = tie.rest.inverse().transform(tie.anchors[1]);
            let ends = [(ends.0.and_then(slot), tie.anchors[0]), (Some(slot(ends.1)?), on_second)];
            Some((tag, Cord { style, ends, length: (tool.slack)(&tie) }))
        });
        // A damaged save may hold anything.
        cords.filter(|(_, cord)| cord.is_sound()).take(MAX_CORDS)
    }
}

impl Site {
    pub(crate) fn part_of(&self, body: BodyId) -> Option<(Tag, &Part)> {
        let tag = self.things.of(body)?.tag?;
        Some((tag, self.works.parts.get(&tag)?))
    }

    pub(crate) fn pose_of(&self, tag: Tag) -> Option<Pose> {
        self.things.pose(self.works.parts.get(&tag)?.body)
    }

    pub(crate) fn is_frozen(&self, body: BodyId) -> bool {
        self.things.physics.motion(body) == Ok(Motion::Static)
    }

    /// `seed`, and then every thing that is joined to it, however distantly.
    pub(crate) fn contraption(&self, seed: BodyId) -> Vec<BodyId> {
        let (mut bodies, mut next) = (alloc::vec![seed], 0);
        let mut known = alloc::collections::BTreeSet::from([seed.index()]);
        while let Some(&body) = bodies.get(next) {
            for (joint, other) in self.things.physics.joints_of(body).into_iter().flatten() {
                let holds = self.works.loose.get(&joint.index()) != Some(&joint);
                if holds && self.things.contains(other) && known.insert(other.index()) {
                    bodies.push(other);
                }
            }
            next += 1;
        }
        bodies
    }

    /// The parts among `bodies`, in the order of their tags.
    pub(crate) fn tags_of(&self, bodies: &[BodyId]) -> Vec<Tag> {
        let mut tags: Vec<_> = bodies.iter().filter_map(|&it| Some(self.part_of(it)?.0)).collect();
        tags.sort_unstable();
        tags
    }

    /// The links with an end among `parts`, which must be in order.
    pub(crate) fn links_of(&self, parts: &[Tag]) -> Vec<Tag> {
        let has = |tag: Tag| parts.binary_search(&tag).is_ok();
        let links = self.works.links.iter();
        links
            .filter(|(_, it)| it.ends.0.is_some_and(has) || has(it.ends.1))
            .map(|it| *it.0)
            .collect()
    }

    /// Forgets the parts whose bodies have gone by other means than an edit, and their links.
    pub(crate) fn forget_the_lost(&mut self) {
        let (Works { parts, links, is_changed, .. }, things) = (&mut self.works, &self.things);
        let before = parts.len();
        parts.retain(|_, part| things.contains(part.body));
        if parts.len() != before {
            links.retain(|_, link| things.physics.contains_joint(link.joint));
            *is_changed = true;
        }
    }
}
