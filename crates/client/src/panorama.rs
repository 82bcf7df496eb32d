//! Keeps the screens of a panorama at one instant.
//!
//! ```text
//!          a view is taken    it reaches a side     every screen shows it
//! ---------------|-------------------|-----------------------|--------> the centre's clock
//!                |<---- transit ---->|<------ a frame ------>|
//!                |<------------------ hold ----------------->|
//! ```
//!
//! The spare frame hides a lost packet, and a lossy link gets two. Past that, a side carries the last
//! turn on. No screen waits for another.

use alloc::collections::VecDeque;

use asset::Pose;
use net::{MILLISECOND, Micros, SECOND};
use protocol::panorama::{Frame, Ties, View};
use protocol::{SNAPSHOT_STEPS, STEP_TIME};

use crate::Stats;
use crate::clock::approach;

/// The most that sides may delay their centre's world. A client of its own server has samples
/// for little more.
pub(crate) const MOST_LAG: Micros = 120 * MILLISECOND;
/// The same for its camera.
const MOST_HOLD: Micros = 120 * MILLISECOND;
/// Past this loss on the centre's link, which adds to a side's, two views in a row often go missing.
const LOSSY: f32 = 0.01;
/// The per cent of the time elapsed by which the hold may shrink and grow.
const HOLD_GLIDE: (i64, i64) = (5, 20);
/// A faster screen does not send more frames.
const SHORTEST_INTERVAL: Micros = 7 * MILLISECOND;
const LONGEST_INTERVAL: Micros = 40 * MILLISECOND;
const KEPT_VIEWS: usize = (MOST_HOLD / SHORTEST_INTERVAL) as usize + 4;
/// How far past the newest view its motion is carried on.
const FURTHEST_GUESS: Micros = 60 * MILLISECOND;
/// A camera that moves this many metres, or radians, between two views has been cut.
const CUT: (f32, f32) = (3.0, 1.0);
/// By itself a screen puts up with a rare stall, but each would stall at another time. So for each
/// per cent of loss a side asks for this much more lag, up to three snapshots' worth.
const SPARE_LAG: (f32, Micros) = (15_000.0, 3 * SNAPSHOT_STEPS as Micros * STEP_TIME);
/// A side does without its centre after this much silence.
const PATIENCE: Micros = 2 * SECOND;
/// What is measured is averaged over this many frames, unless it is this far out.
const SMOOTHING: Micros = 32;
const JUMP: Micros = 100 * MILLISECOND;

/// The latest views, in the order of their times.
#[derive(Default)]
struct Timeline(VecDeque<(Micros, View)>);

impl Timeline {
    fn push(&mut self, time: Micros, view: View) {
        self.0.retain(|(then, _)| (time - PATIENCE..time).contains(then));
        if self.0.len() == KEPT_VIEWS {
            self.0.pop_front();
        }
        self.0.push_back((time, view));
    }

    fn at(&self, time: Micros) -> Option<View> {
        let next =
            self.0.partition_point(|(then, _)| *then < time).min(self.0.len().checked_sub(1)?);
        let [(start, from), (end, to)] = [next.saturating_sub(1), next].map(|at| self.0[at]);
        // If a view between these two was lost, a cut may have come before it or after it.
        let view = if time < start.midpoint(end) { from } else { to };
        let (from_pose, to_pose) = (from.pose, to.pose);
        // A camera that follows something leaps when a wall comes between them.
        let has_leapt = from_pose.position.distance(to_pose.position) > CUT.0;
        let is_cut = from.anchor != to.anchor
            || has_leapt && to.anchor.is_none()
            || from_pose.rotation.angle_between(to_pose.rotation) > CUT.1;
        if is_cut || start == end {
            return Some(view);
        }
        let furthest = if has_leapt { end } else { end + FURTHEST_GUESS };
        let share = (time.min(furthest) - start) as f32 / (end - start) as f32;
        let pose = Pose {
            position: from_pose.position.lerp(to_pose.position, share),
            rotation: from_pose.rotation.lerp(to_pose.rotation, share),
        };
        Some(View { pose, ..view })
    }
}

/// A centre's end.
#[derive(Default)]
pub struct Lead {
    views: Timeline,
    hold: Micros,
    /// The usual time between two frames that are sent.
    interval: Micros,
    unsent: Option<Frame>,
}

impl Lead {
    /// Takes this frame's view, and gives the one to draw.
    pub fn hold(&mut self, now: Micros, view: View, ties: &Ties, stats: Stats) -> View {
        let elapsed = self.views.0.back().map_or(LONGEST_INTERVAL, |(then, _)| now - then);
        if elapsed >= SHORTEST_INTERVAL {
            self.interval += (elapsed.min(LONGEST_INTERVAL) - self.interval) / 8;
            let spare = if stats.loss > LOSSY { 2 * self.interval } else { self.interval };
            let needed = (Micros::from(ties.transit) * MILLISECOND + spare).min(MOST_HOLD);
            let wanted = if ties.has_sides() { needed } else { 0 };
            self.hold = approach(self.hold, wanted, elapsed, HOLD_GLIDE);
            self.views.push(now, view);
            let Stats { shown: moment, lag_for_sides: lag, .. } = stats;
            self.unsent =
                ties.has_sides().then_some(Frame { time: now, moment, lag, hold: self.hold, view });
        }
        self.views.at(now - self.hold).filter(|_| self.hold > MILLISECOND).unwrap_or(view)
    }

    /// For [`Client::send_frame`](crate::Client::send_frame).
    pub fn take_frame(&mut self) -> Option<Frame> {
        self.unsent.take()
    }
}

/// A side's end.
#[derive(Default)]
pub(crate) struct Follower {
    views: Timeline,
    /// With when it came.
    newest: Option<(Micros, Frame)>,
    /// What the centre's clock reads at a frame's sending, less what ours does at its arrival.
    offset: Micros,
    /// How much later than by itself the centre must show the world, for our snapshots to be there.
    lag: Micros,
    pub(crate) view: Option<View>,
}

fn smooth(mean: &mut Micros, sample: Micros) {
    *mean =
        if (sample - *mean).abs() > JUMP { sample } else { *mean + (sample - *mean) / SMOOTHING };
}

impl Follower {
    /// In milliseconds, on a link that loses this share of its packets.
    pub(crate) fn lag_to_claim(&self, loss: f32) -> u8 {
        let spare = ((100.0 * loss * SPARE_LAG.0) as Micros).min(SPARE_LAG.1);
        ((self.lag + spare).min(MOST_LAG) / MILLISECOND) as u8
    }

    pub(crate) fn take(&mut self, now: Micros, frame: Frame) {
        if self.newest.replace((now, frame)).is_none() {
            self.offset = frame.time - now;
        }
        smooth(&mut self.offset, frame.time - now);
        self.views.push(frame.time, frame.view);
    }

    /// The moment that the centre shows now. `own` is what this client would show by itself.
    pub(crate) fn follow(&mut self, now: Micros, ties: &Ties, own: Stats) -> Option<Micros> {
        self.view = None;
        self.newest.take_if(|(came, _)| now - *came > PATIENCE);
        let (_, frame) = self.newest?;
        let time = now + self.offset + Micros::from(ties.transit) * MILLISECOND;
        self.view = self.views.at(time - frame.hold);
        let moment = frame.moment + (time - frame.time) * Micros::from(own.speed) / 100;
        if !own.is_stalled && own.speed > 0 {
            smooth(&mut self.lag, (moment + frame.lag - own.shown).clamp(0, SECOND));
        }
        // What the centre will not wait for is better shown late than in jerks.
        Some(moment - if own.speed > 0 { (self.lag - MOST_LAG).max(0) } else { 0 })
    }
}
