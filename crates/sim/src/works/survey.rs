//! Finds each contraption's powered parts, and the seat that they answer to.

use alloc::{collections::BTreeMap, vec::Vec};

use glam::Vec3;
use physics::{BodyId, JointId};
use serde::{Deserialize, Serialize};

use crate::rule::Event;
use crate::site::Site;
use crate::tool::{Fitting, Powered};
use crate::{PlayerId, Tie};

/// A powered part or joint, with what it needs to know of its contraption.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Duty {
    pub(crate) fitting: Fitting,
    /// For a joint, its second body.
    pub(crate) body: BodyId,
    pub(crate) joint: Option<(JointId, Tie)>,
    /// Who drives it, and from which seat.
    pub(crate) driver: Option<(PlayerId, BodyId)>,
    /// The contraption's mass, divided among its parts of this tool.
    pub(crate) load: f32,
    /// Its volume, likewise.
    pub(crate) bulk: f32,
    /// Where it is among those parts, in the frame of the seat: from their middle.
    pub(crate) offset: Vec3,
    /// From the foremost of them to the hindmost.
    pub(crate) span: f32,
}

impl Site {
    pub(crate) fn is_seat(&self, body: BodyId) -> bool {
        self.things.of(body).is_some_and(|thing| self.catalog.shows(thing.look, "seat"))
    }

    /// If anything has changed since the last time.
    pub(crate) fn survey(&mut self) {
        if !core::mem::take(&mut self.works.is_changed) {
            return;
        }
        let mut waiting = BTreeMap::<usize, Vec<Duty>>::new();
        self.powered().for_each(|duty| waiting.entry(duty.body.index()).or_default().push(duty));
        self.works.duties.clear();
        while let Some(seed) = waiting.values().flatten().next().map(|duty| duty.body) {
            let bodies = self.contraption(seed);
            let own = bodies.iter().filter_map(|body| waiting.remove(&body.index()));
            let mut duties: Vec<_> = own.flatten().collect();
            duties.sort_by_key(|duty| duty.fitting.tool);
            self.assign(&bodies, &mut duties);
            self.works.duties.append(&mut duties);
        }
        self.works.duties.sort_by_key(|duty| duty.fitting.tool);
        self.announce(Event::Rebuilt);
    }

    fn powered(&self) -> impl Iterator<Item = Duty> {
        let duty = |fitting, body, joint| Duty {
            fitting,
            body,
            joint,
            driver: None,
            load: 0.0,
            bulk: 0.0,
            offset: Vec3::ZERO,
            span: 0.0,
        };
        let power = |fitting: Fitting| fitting.tool.get()?.power;
        let parts = self.works.parts.values().filter_map(move |part| {
            let fitting = part.fitting.filter(|&it| matches!(power(it), Some(Powered::Part(_))))?;
            Some(duty(fitting, part.body, None))
        });
        parts.chain(self.works.links.values().filter_map(move |link| {
            let is_powered = matches!(power(link.tie.fitting), Some(Powered::Joint(_)));
            let body = self.works.parts.get(&link.ends.1).filter(|_| is_powered)?.body;
            Some(duty(link.tie.fitting, body, Some((link.joint, link.tie))))
        }))
    }

    /// `duties` are in the order of their tools. Of several who sit, the oldest seat's drives.
    fn assign(&self, bodies: &[BodyId], duties: &mut [Duty]) {
        let physics = &self.things.physics;
        let mass: f32 = bodies.iter().filter_map(|&body| physics.mass(body).ok()).sum();
        let kinds = bodies.iter().filter_map(|&body| self.catalog.get(self.part_of(body)?.1.kind));
        let volume: f32 = kinds.map(|kind| kind.shape.volume()).sum();
        let sitters = bodies.iter().filter_map(|&body| self.things.of(body));
        let first = sitters.filter(|seat| seat.owner.is_some()).min_by_key(|seat| seat.tag);
        let driver = first.and_then(|seat| Some((seat.owner?, seat.id)));
        let seat =
            driver.and_then(|(_, seat)| self.things.pose(seat)).unwrap_or(asset::Pose::IDENTITY);
        let inward = seat.inverse();
        for fellows in duties.chunk_by_mut(|a, b| a.fitting.tool == b.fitting.tool) {
            let place = |duty: &Duty| {
                self.things.pose(duty.body).map_or(Vec3::ZERO, |it| inward.transform(it.position))
            };
            let bounds = physics::Aabb::of(fellows.iter().map(place)).unwrap_or_default();
            let [load, bulk] = [mass, volume].map(|whole| whole / fellows.len() as f32);
            for duty in fellows {
                let (offset, span) = (place(duty) - bounds.centre(), bounds.half().z * 2.0);
                *duty = Duty { driver, load, bulk, offset, span, ..*duty };
            }
        }
    }
}
