//! The server's side: makes one client's snapshots, and learns from its acknowledgements.

use alloc::{collections::VecDeque, vec::Vec};
use core::ops::Range;

use glam::Vec3;
use net::{MAX_PAYLOAD, PacketNumber};
use wire::Encoder;

use super::link::{Counted, Link};
use super::model::{Model, Reference};
use super::predict::{Prediction, Turning};
use super::queue::Queue;
use super::{Header, MAX_PARTS, Pace, Poses, Quantised, Sample};
use crate::Step;

/// A client acknowledges no further back than this from its newest packet.
const ACKNOWLEDGED_SPAN: PacketNumber = 32;
const MAX_IN_FLIGHT: usize = 256;
const MAX_SPARE: usize = 2 * MAX_PARTS;
/// A packet is closed when it has less room than this, which almost any body fits in.
const ROOM_FOR_A_BODY: usize = 32;
/// Short of what the packets hold, since what does not fit is always the highest slots.
const LARGEST_BUDGET: usize = MAX_PARTS * (MAX_PAYLOAD - ROOM_FOR_A_BODY) * 15 / 16;
/// After a body's last move, the world counts as still from this many steps on.
const STILL_AFTER: Step = 20;

/// Bodies are made ready for the coder this many at a time, on the stack, which is in the cache.
const BATCH: usize = 16;

type Batch<T> = heapless::Vec<T, BATCH>;

/// What the coder needs of one body.
struct Entry {
    reference: Reference,
    prediction: Prediction,
    pose: Quantised,
}

#[derive(Default)]
struct InFlight {
    number: PacketNumber,
    step: Step,
    /// Each one's slot, count and pose.
    bodies: Vec<(u16, u32, Quantised)>,
}

pub struct Feed {
    links: Vec<Link>,
    queue: Queue,
    /// The step of the newest acknowledged packet.
    horizon: Step,
    in_flight: VecDeque<InFlight>,
    /// What a body has cost lately, to guess how many fit a budget.
    bytes_per_body: f32,
    is_still: bool,
    // Kept for their memory.
    spare: Vec<InFlight>,
    chosen: Vec<u16>,
    packets: [Vec<u8>; MAX_PARTS],
}

impl Feed {
    /// For a client that has been given exactly `poses` by other means.
    pub fn new(poses: &Poses) -> Self {
        let mut feed = Self {
            links: Vec::new(),
            queue: Queue::default(),
            horizon: poses.step,
            in_flight: VecDeque::new(),
            bytes_per_body: 6.0,
            is_still: false,
            spare: Vec::new(),
            chosen: Vec::new(),
            packets: Default::default(),
        };
        feed.grow_to(poses.bodies.len());
        for (slot, body) in poses.bodies.iter().enumerate() {
            if let Some(pose) = *body {
                let sample = Sample { step: poses.step, pose };
                feed.links[slot].note_acknowledged(Counted { sample, count: 0 });
                feed.queue.note_acknowledged(slot, poses.step);
            }
        }
        feed
    }

    /// Whether the last snapshot said that nothing moves, and nothing has since.
    pub fn is_still(&self, poses: &Poses) -> bool {
        self.is_still && poses.step - poses.changed_at >= STILL_AFTER
    }

    pub fn acknowledge(&mut self, number: PacketNumber) {
        let found = self.in_flight.binary_search_by_key(&number, |packet| packet.number);
        if let Some(packet) = found.ok().and_then(|index| self.in_flight.remove(index)) {
            self.horizon = self.horizon.max(packet.step);
            packet.bodies.iter().for_each(|body| self.links[usize::from(body.0)].touch());
            for &(slot, count, pose) in &packet.bodies {
                let sample = Sample { step: packet.step, pose };
                self.links[usize::from(slot)].note_acknowledged(Counted { sample, count });
                self.queue.note_acknowledged(slot.into(), packet.step);
            }
            self.recycle(packet);
        }
        let is_lost = |old: &mut InFlight| old.number + ACKNOWLEDGED_SPAN < number;
        while let Some(old) = self.in_flight.pop_front_if(is_lost) {
            self.recycle(old);
        }
    }

    /// An outage fills the air with packets, whose memory is not kept.
    fn recycle(&mut self, packet: InFlight) {
        if self.spare.len() < MAX_SPARE {
            self.spare.push(packet);
        }
    }

    /// Makes a snapshot of about `budget` bytes at most, with what is fast and near a `focus`
    /// first, and gives each packet to `send`, which returns its number.
    pub fn snapshot(
        &mut self,
        poses: &Poses,
        pace: Pace,
        focus: &[Vec3],
        budget: usize,
        mut send: impl FnMut(&[u8]) -> PacketNumber,
    ) {
        self.grow_to(poses.bodies.len());
        // One body always goes, so that no budget is too small to converge.
        let room = (budget.min(LARGEST_BUDGET) as f32 / self.bytes_per_body) as usize;
        self.queue.choose(poses, focus, room.max(1), &mut self.chosen);
        self.is_still = self.chosen.is_empty() && poses.step - poses.changed_at >= STILL_AFTER;

        // While time stands still, other packets of this very step may or may not have arrived.
        let horizon = self.horizon.min(poses.step.saturating_sub(1));
        self.chosen.iter().for_each(|&slot| self.links[usize::from(slot)].touch());

        let (mut ends, mut parts, mut done) = ([0; MAX_PARTS], 0, 0);
        while parts == 0 || parts < MAX_PARTS && done < self.chosen.len() {
            let (step, still) = (poses.step, self.is_still);
            let header = Header { step, part: parts as u8, parts: 1, still, pace };
            let mut most = self.chosen.len() - done;
            done += loop {
                let written = self.write_packet(poses, &header, horizon, done..done + most);
                if self.packets[parts].len() <= MAX_PAYLOAD {
                    break written;
                }
                most = written - 1;
            };
            ends[parts] = done;
            parts += 1;
        }
        // A few bodies say little, unless they are all that was thought to fit.
        if done >= room.clamp(1, 8) {
            let bytes: usize = self.packets[..parts].iter().map(Vec::len).sum();
            self.bytes_per_body += (bytes as f32 / done as f32 - self.bytes_per_body) / 4.0;
        }
        let mut start = 0;
        for (part, &end) in ends[..parts].iter().enumerate() {
            Header::set_parts(&mut self.packets[part], parts);
            let number = send(&self.packets[part]);
            self.remember(poses, number, start..end);
            start = end;
        }
    }

    fn grow_to(&mut self, slots: usize) {
        self.links.resize_with(self.links.len().max(slots), Link::default);
        self.queue.grow_to(slots);
    }

    /// Writes bodies from this part of `chosen` until the packet is full; returns how many.
    fn write_packet(
        &mut self,
        poses: &Poses,
        header: &Header,
        horizon: Step,
        part: Range<usize>,
    ) -> usize {
        let packet = &mut self.packets[usize::from(header.part)];
        packet.clear();
        header.write(packet);
        let (mut encoder, mut model) = (Encoder::new(packet), Model::new(poses.precision));
        model.horizon_age(&mut encoder, header.step - horizon);
        let mut written = 0;
        let mut entries = Batch::new();
        'packet: for slots in self.chosen[part].chunks(BATCH) {
            prepare(&mut entries, slots, &self.links, poses, horizon);
            for (&slot, Entry { reference, prediction, pose }) in slots.iter().zip(&entries) {
                if encoder.finished_len() > MAX_PAYLOAD - ROOM_FOR_A_BODY {
                    break 'packet;
                }
                model.slot(&mut encoder, Some(slot.into()));
                model.reference(&mut encoder, *reference);
                model.pose(&mut encoder, prediction, *pose);
                written += 1;
            }
        }
        model.slot(&mut encoder, None);
        encoder.finish();
        written
    }

    fn remember(&mut self, poses: &Poses, number: PacketNumber, part: Range<usize>) {
        let mut bodies = self.spare.pop().unwrap_or_default().bodies;
        bodies.clear();
        bodies.extend(self.chosen[part].iter().map(|&slot| {
            self.queue.note_sent(slot.into());
            let count = self.links[usize::from(slot)].note_sent(poses.step);
            (slot, count, pose_of(poses, slot.into()))
        }));
        // The oldest stay, or on a slow enough link each would go just before its acknowledgement.
        if self.in_flight.len() == MAX_IN_FLIGHT {
            self.spare.extend(self.in_flight.pop_back());
        }
        self.in_flight.push_back(InFlight { number, step: poses.step, bodies });
    }
}

/// Each stage has a short loop of its own, in which the processor works on several bodies at once.
#[inline(never)]
fn prepare(
    entries: &mut Batch<Entry>,
    slots: &[u16],
    links: &[Link],
    poses: &Poses,
    horizon: Step,
) {
    let (mut baselines, mut turnings, mut rotations) = (Batch::new(), Batch::new(), Batch::new());
    baselines
        .extend(slots.iter().map(|&slot| links[usize::from(slot)].baseline(poses.step, horizon)));
    turnings.extend(baselines.iter().map(|(_, old)| Turning::new(poses.precision, old.as_ref())));
    rotations.extend(turnings.iter().map(Turning::continued));
    entries.clear();
    entries.extend(slots.iter().zip(&baselines).zip(&rotations).map(
        |((&slot, (reference, old)), &rotation)| Entry {
            reference: *reference,
            prediction: Prediction::new(poses.precision, old.as_ref(), rotation),
            pose: pose_of(poses, slot.into()),
        },
    ));
}

fn pose_of(poses: &Poses, slot: usize) -> Quantised {
    poses.bodies[slot].unwrap_or_default()
}
