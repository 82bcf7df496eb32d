//! The world as the server sent it, at a moment that may lie between snapshots.

mod motion;

use alloc::{collections::VecDeque, vec::Vec};

use asset::Pose;
use glam::Quat;
use net::Micros;
use protocol::snapshot::{Header, History, PRECISION, Sample};
use protocol::{
    Change, Line, MAX_BODIES, MAX_SEATS, Media, Opening, SNAPSHOT_STEPS, STEP_TIME, Scene,
    SceneError, Step,
};
use sim::{Cue, PlayerId, Slot};

pub use motion::Motion;

const REMEMBERED_SNAPSHOTS: usize = 64;
/// More changes than this do not wait for their step.
const MAX_WAITING: usize = 3 * MAX_BODIES;
/// Metres a step. A body that seems faster was put somewhere else, and is not drawn on the way.
const FASTEST: f32 = 0.75;
/// More in one frame are dropped.
const MAX_CUES: usize = 32;

/// A snapshot of which a part has come.
#[derive(Clone, Copy)]
struct Arrival {
    step: Step,
    /// A bit for each part that has not.
    missing: u8,
}

pub struct Replica {
    server: Line,
    map: Line,
    media: Media,
    seats: Vec<PlayerId>,
    opened_at: Step,
    scene: Scene,
    waiting: VecDeque<(Step, Change)>,
    cues: Vec<Cue>,
    history: History,
    /// In the order of their steps.
    arrivals: VecDeque<Arrival>,
    newest: Step,
    still: bool,
    /// The moment shown: a step, and how far on to the next.
    shown: (Step, f32),
}

impl Replica {
    pub(crate) fn open(opening: Opening) -> Result<Self, SceneError> {
        let Opening { step, server, map, media, seats, changes } = opening;
        if seats.len() > MAX_SEATS {
            return Err(SceneError);
        }
        let (mut scene, mut history) = (Scene::default(), History::new(PRECISION));
        changes.into_iter().try_for_each(|change| scene.apply(step, change))?;
        for (slot, thing) in scene.things() {
            history.insert(slot, Sample { step, pose: thing.first_pose });
        }
        Ok(Self {
            server,
            map,
            media,
            seats,
            opened_at: step,
            scene,
            waiting: VecDeque::new(),
            cues: Vec::with_capacity(MAX_CUES),
            history,
            arrivals: VecDeque::with_capacity(REMEMBERED_SNAPSHOTS),
            newest: step,
            still: false,
            shown: (step, 0.0),
        })
    }

    pub fn server(&self) -> &Line {
        &self.server
    }

    pub fn map(&self) -> &Line {
        &self.map
    }

    pub fn media(&self) -> &Media {
        &self.media
    }

    /// This machine's players.
    pub fn seats(&self) -> &[PlayerId] {
        &self.seats
    }

    pub(crate) fn set_seats(&mut self, seats: Vec<PlayerId>) {
        self.seats = seats;
    }

    /// What happened between the last moment shown and this one.
    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    /// What there is at the moment shown.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The last step that the moment shown has reached.
    pub fn step(&self) -> Step {
        self.shown.0
    }

    /// How far the moment shown is on the way to the next step, from 0 to 1.
    pub fn past_step(&self) -> f32 {
        self.shown.1
    }

    /// Where a thing of the scene is at the moment shown.
    pub fn pose(&self, slot: Slot) -> Option<Pose> {
        let thing = self.scene.thing(slot)?;
        let (step, fraction) = self.shown;
        let (before, after) = self.history.around(slot, step);
        // Older samples are of whatever had the slot before.
        let first = Sample { step: thing.since, pose: thing.first_pose };
        let before = before.filter(|sample| sample.step >= thing.since).unwrap_or(&first);
        let from = before.pose.pose(PRECISION);
        let is_news = |after: &&Sample| after.step > before.step && after.pose != before.pose;
        let Some(after) = after.filter(is_news) else { return Some(from) };

        let start = self.last_whole_snapshot_before(after.step).max(before.step);
        if step < start {
            return Some(from);
        }
        let to = after.pose.pose(PRECISION);
        let furthest = FASTEST * (after.step - before.step) as f32;
        if from.position.distance_squared(to.position) > furthest * furthest {
            return Some(from);
        }
        let share = ((step - start) as f32 + fraction) / (after.step - start) as f32;
        Some(Pose {
            position: from.position.lerp(to.position, share),
            rotation: turned_towards(from.rotation, to.rotation, share),
        })
    }

    /// A body that a whole snapshot left out was still where it had been, or is to hold there.
    fn last_whole_snapshot_before(&self, step: Step) -> Step {
        let is_it = |arrival: &&Arrival| arrival.step < step && arrival.missing == 0;
        self.arrivals.iter().rev().find(is_it).map_or(0, |arrival| arrival.step)
    }

    pub(crate) fn newest(&self) -> Step {
        self.newest
    }

    /// Whether the newest snapshot holds for later steps too.
    pub(crate) fn is_still(&self) -> bool {
        self.still
    }

    pub(crate) fn expect(&mut self, step: Step, changes: Vec<Change>) -> Result<(), SceneError> {
        for change in changes {
            // Lists are too large to keep many of, and a moment early does no harm.
            if matches!(change, Change::Models(_) | Change::Lamps(_)) {
                self.scene.apply(step, change)?;
                continue;
            }
            if self.waiting.len() == MAX_WAITING
                && let Some((step, early)) = self.waiting.pop_front()
            {
                self.scene.apply(step, early)?;
            }
            self.waiting.push_back((step, change));
        }
        Ok(())
    }

    /// Takes a snapshot packet. One that gives `None` must not be acknowledged.
    pub(crate) fn read(&mut self, packet: &[u8]) -> Option<Header> {
        Header::read(packet).filter(|(header, _)| header.step >= self.opened_at)?;
        let header = self.history.read(packet)?;
        if header.step >= self.newest {
            if self.still && !header.still && header.step - self.newest > SNAPSHOT_STEPS {
                // The server breaks its silence at once, so the world was still until just now.
                self.note_part(header.step - SNAPSHOT_STEPS, 0, 1);
            }
            (self.newest, self.still) = (header.step, header.still);
        }
        self.note_part(header.step, header.part, header.parts);
        Some(header)
    }

    fn note_part(&mut self, step: Step, part: u8, parts: u8) {
        let index = self.arrivals.binary_search_by_key(&step, |arrival| arrival.step);
        let index = index.unwrap_or_else(|place| {
            self.arrivals.insert(place, Arrival { step, missing: (1 << parts) - 1 });
            place
        });
        self.arrivals[index].missing &= !(1 << part);
        if self.arrivals.len() == REMEMBERED_SNAPSHOTS {
            self.arrivals.pop_front();
        }
    }

    /// Moves on to the moment at `time` on the server's clock.
    pub(crate) fn show(&mut self, time: Micros) -> Result<(), SceneError> {
        let step = (time / STEP_TIME).clamp(0, Step::MAX.into()) as Step;
        self.shown = (step, (time % STEP_TIME) as f32 / STEP_TIME as f32);
        self.cues.clear();
        while let Some((step, change)) = self.waiting.pop_front_if(|(due, _)| *due <= step) {
            if let Change::Cue(cue) = change
                && cue.position.is_finite()
                && self.cues.len() < MAX_CUES
            {
                self.cues.push(cue);
            }
            self.scene.apply(step, change)?;
        }
        Ok(())
    }
}

/// [`Quat::lerp`], without the square root that a console has to work out, unless the turn is large.
#[inline]
fn turned_towards(from: Quat, to: Quat, share: f32) -> Quat {
    let to_share = if from.dot(to) < 0.0 { -share } else { share };
    let mixed = from * (1.0 - share) + to * to_share;
    let square = mixed.length_squared();
    // So near to 1, one step of Newton's method is within a millionth of 1/√x.
    if square > 0.9985 { mixed * (1.5 - 0.5 * square) } else { mixed.normalize() }
}
