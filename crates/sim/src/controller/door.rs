//! A prop that slides open while a player is in one of its triggers, unless its key is still to be found.

use alloc::vec::Vec;

use asset::{Map, Marker, Pack, Pose};
use glam::Vec3;
use physics::{BodyDef, BodyId, STEP};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::catalog::Catalog;
use crate::rule::night;
use crate::site::Site;
use crate::things::Things;

/// A door that no trigger names opens for a player within this many metres.
const REACH: f32 = 2.5;
pub(super) const LOOKS_EVERY: u64 = 10;

#[derive(Serialize, Deserialize)]
pub(crate) struct Door {
    body: BodyId,
    shut: Pose,
    travel: Vec3,
    /// The share of its travel that it makes in a step.
    pace: f32,
    /// From 0 when it is shut to 1.
    openness: f32,
    is_wanted: bool,
    /// A bit for each of the map's keys that it needs.
    locks: u32,
    /// Boxes, by their poses and sizes.
    triggers: Vec<(Pose, Vec3)>,
    #[serde(skip)]
    found: Vec<BodyId>,
}

impl Door {
    /// Each door of a map, and the index of its prop.
    pub(super) fn markers(map: &Map) -> impl Iterator<Item = (&Marker, u16)> {
        let doors = map.markers.iter().filter(|marker| marker.kind == "door");
        doors.filter_map(|door| Some((door, door.prop?)))
    }

    pub(crate) fn all(
        pack: &Pack,
        map: &Map,
        catalog: &mut Catalog,
        things: &mut Things,
    ) -> Result<Vec<Self>, Error> {
        let door = |(marker, prop): (&Marker, u16)| {
            let prop = &map.props[usize::from(prop)];
            let (look, shape) = catalog.look_and_shape(pack, prop)?;
            let body = BodyDef::kinematic(shape).at(prop.pose.position).turned(prop.pose.rotation);
            let opens_it =
                |it: &&Marker| it.kind == "trigger" && it.text("target") == Some(&marker.name);
            let mut triggers: Vec<_> =
                map.markers.iter().filter(opens_it).map(|it| (it.pose, it.size)).collect();
            if triggers.is_empty() {
                triggers.push((marker.pose, marker.size + 2.0 * REACH));
            }
            Ok(Self {
                body: things.add(&body, look, None)?,
                shut: prop.pose,
                travel: marker.numbers("travel").map_or(Vec3::Y * marker.size.y, Vec3::from),
                pace: STEP / marker.numbers("seconds").map_or(1.0, |[seconds]| seconds),
                openness: 0.0,
                is_wanted: false,
                locks: night::keys_to(marker, map),
                triggers,
                found: Vec::with_capacity(32),
            })
        };
        Self::markers(map).map(door).collect()
    }

    pub(super) fn step(&mut self, steps: u64, site: &mut Site) {
        let things = &mut site.things;
        if steps.is_multiple_of(LOOKS_EVERY) {
            let mut triggers = self.triggers.iter();
            self.is_wanted = self.locks & !site.works.curfew.keys == 0
                && triggers.any(|&place| things.has_player_in(place, &mut self.found));
        }
        let next =
            (self.openness + if self.is_wanted { self.pace } else { -self.pace }).clamp(0.0, 1.0);
        // An error means that it has been frozen, or is too fast to be moved.
        let _ = if core::mem::replace(&mut self.openness, next) == next {
            things.physics.set_velocity(self.body, Vec3::ZERO)
        } else {
            let from = things.pose(self.body).unwrap_or(self.shut).position;
            things.physics.set_velocity(self.body, (self.position() - from) / STEP)
        };
    }

    fn position(&self) -> Vec3 {
        let eased = self.openness * self.openness * (3.0 - 2.0 * self.openness);
        self.shut.position + self.travel * eased
    }

    pub(crate) fn openness(&self) -> f32 {
        self.openness
    }

    /// At once. It ignores a number that is not from 0 to 1.
    pub(crate) fn set_openness(&mut self, openness: f32, things: &mut Things) {
        if (0.0..=1.0).contains(&openness) {
            self.openness = openness;
            let _ =
                things.physics.set_pose(self.body, Pose { position: self.position(), ..self.shut });
        }
    }
}
