//! Which moment to show, and which steps to control.
//!
//! The clock runs by itself at the world's speed. The moment shown is a *lag* behind it and
//! controls are for a *lead* ahead of it. Both glide towards what the link needs, so the picture
//! runs a few per cent fast or slow instead of jumping.

use net::{MILLISECOND, Micros, SECOND};
use protocol::{SNAPSHOT_STEPS, STEP_TIME, Step};

use crate::need::Need;

/// The time from a control's sample to the picture of its step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Delay {
    /// As little as ping, jitter and loss allow.
    #[default]
    Auto,
    Milliseconds(u16),
}

/// A gap this long is an outage, which no sensible delay would hide.
const OUTAGE: Micros = 200 * MILLISECOND;
/// An error this large is put right at once.
const JUMP: Micros = 300 * MILLISECOND;
/// On top of what each direction has needed.
const LAG_MARGIN: Micros = 2 * MILLISECOND;
const LEAD_MARGIN: Micros = MILLISECOND;
/// The per cent of the time elapsed by which each may shrink and grow. A change of lag shows in
/// the picture; a change of lead does not.
const LAG_GLIDE: (i64, i64) = (3, 8);
const LEAD_GLIDE: (i64, i64) = (25, 50);
/// Controls go no further past the newest snapshot, so they cannot run away in an outage.
const FURTHEST_LEAD: Micros = 3 * SECOND / 2;
/// A client keeps only about half a second of samples, so the picture is never older than this;
/// and most of a long fixed delay goes to the controls.
const OLDEST_SHOWN: Micros = 400 * MILLISECOND;
const MOST_SPARE_LAG: Micros = 150 * MILLISECOND;
/// With the server in the same program, the picture is at most this far behind it.
const LOCAL_LAG: Micros = 2 * STEP_TIME;

/// What has come from the server so far.
#[derive(Clone, Copy)]
pub(crate) struct Latest {
    pub(crate) step: Step,
    pub(crate) still: bool,
}

impl Latest {
    fn time(self) -> Micros {
        Micros::from(self.step) * STEP_TIME
    }

    pub(crate) fn nearest_known(self, moment: Micros) -> Micros {
        // A still world can be shown past its snapshot, but not so far that a long silence
        // leaves the picture ahead of the server.
        moment.clamp(self.time() - OLDEST_SHOWN, self.time() + if self.still { SECOND } else { 0 })
    }
}

pub(crate) struct Clock {
    /// `None` with the server in the same program.
    delay: Option<Delay>,
    now: Option<Micros>,
    /// Per cent of real time.
    speed: u8,
    time: Micros,
    shown: Micros,
    down: Need,
    up: Need,
    /// Both unknown until the first snapshot.
    lag_and_lead: Option<(Micros, Micros)>,
    last_seen: Latest,
    /// The most lag that a frame has needed since the last new snapshot.
    peak: Option<Micros>,
    /// More lag, which a panorama's sides have asked for, and how much of it there is so far.
    pub(crate) wanted_for_sides: Micros,
    pub(crate) for_sides: Micros,
}

impl Clock {
    pub(crate) fn new(delay: Option<Delay>, opening: Step) -> Self {
        let last_seen = Latest { step: opening, still: false };
        Self {
            delay,
            now: None,
            speed: 0,
            time: 0,
            shown: last_seen.time(),
            // A frame without a state is worse than a control that acts a moment late.
            down: Need::new(120, Micros::from(SNAPSHOT_STEPS) * STEP_TIME),
            up: Need::new(7, STEP_TIME),
            lag_and_lead: None,
            last_seen,
            peak: None,
            wanted_for_sides: 0,
            for_sides: 0,
        }
    }

    pub(crate) fn set_speed(&mut self, per_cent: u8) {
        self.speed = per_cent;
    }

    pub(crate) fn speed(&self) -> u8 {
        self.speed
    }

    pub(crate) fn delay(&self) -> Micros {
        self.lag_and_lead.map_or(0, |(lag, lead)| (lag + lead).max(0)) + self.for_sides
    }

    /// The clock's reading at `now`, which is not before the last frame.
    fn time_at(&self, now: Micros) -> Micros {
        self.time + self.now.map_or(0, |then| (now - then) * Micros::from(self.speed) / 100)
    }

    /// Controls that were sent with `lead` arrived with `slack` steps to spare.
    pub(crate) fn note_slack(&mut self, now: Micros, lead: Micros, slack: i8) {
        let needed = lead - Micros::from(slack) * STEP_TIME;
        let is_outage = self.up.floor().is_some_and(|floor| needed - floor > OUTAGE);
        self.up.sample(now, needed, (!is_outage).then_some(needed));
    }

    /// The step up to which a sample of the controls taken now holds, if the next is taken after
    /// `interval`; and the lead that this has, if it is the usual one.
    pub(crate) fn controls_until(
        &self,
        now: Micros,
        interval: Micros,
        latest: Latest,
    ) -> (Step, Option<Micros>) {
        let Some((_, lead)) = self.lag_and_lead else {
            return (latest.step.saturating_add(1), None);
        };
        let wanted = self.time_at(now) + lead + interval * Micros::from(self.speed) / 100;
        let until = wanted.min(latest.time() + FURTHEST_LEAD);
        let step = ((until + STEP_TIME - 1) / STEP_TIME).clamp(0, Step::MAX.into()) as Step;
        (step, (until == wanted).then_some(lead))
    }

    /// The moment to show in the frame at `now`, and whether a later one was due but has not come.
    pub(crate) fn frame(
        &mut self,
        now: Micros,
        latest: Latest,
        round_trip: Micros,
    ) -> (Micros, bool) {
        let real = now - self.now.unwrap_or(now);
        let elapsed = self.time_at(now) - self.time;
        (self.now, self.time) = (Some(now), self.time + elapsed);
        self.for_sides = approach(self.for_sides, self.wanted_for_sides, elapsed, LAG_GLIDE);
        let wanted = match self.delay {
            _ if self.speed == 0 => {
                (self.shown + real).max(latest.time() - JUMP).min(latest.time())
            }
            None => {
                let newest = latest.time() - self.for_sides;
                (self.shown + elapsed).clamp(newest - LOCAL_LAG, newest)
            }
            Some(delay) => {
                self.measure(now, latest);
                self.glide(delay, elapsed, latest, round_trip);
                self.lag_and_lead.map_or(self.shown, |(lag, _)| self.time - lag - self.for_sides)
            }
        };
        self.shown = latest.nearest_known(wanted.max(self.shown));
        (self.shown, wanted > self.shown)
    }

    fn measure(&mut self, now: Micros, latest: Latest) {
        let needed = self.time - latest.time();
        if latest.step > self.last_seen.step {
            let floor = self.down.floor().unwrap_or(needed);
            let peak = self.peak.take().map(|peak| peak.max(needed));
            self.down.sample(now, needed, peak.filter(|peak| peak - floor < OUTAGE));
            self.last_seen = latest;
        }
        if !self.last_seen.still && self.down.floor().is_some() {
            self.peak = Some(needed);
        }
    }

    fn glide(&mut self, delay: Delay, elapsed: Micros, latest: Latest, round_trip: Micros) {
        let (Some(floor), Some(enough)) = (self.down.floor(), self.down.enough()) else { return };
        let is_lost = self.lag_and_lead.is_none_or(|(lag, _)| floor - lag > JUMP);
        if is_lost {
            self.up.forget_floor();
        }
        // Until the server has reported on our controls, the round trip is the best guess.
        let guess = round_trip + 2 * STEP_TIME - floor;
        let mut wanted = (enough + LAG_MARGIN, self.up.enough().unwrap_or(guess) + LEAD_MARGIN);
        if let Delay::Milliseconds(fixed) = delay {
            let spare = Micros::from(fixed) * MILLISECOND - (wanted.0 + wanted.1);
            // Too little delay makes controls late, which is easier to bear than a stalling picture.
            let to_lag = (spare / 2).clamp(0, MOST_SPARE_LAG);
            wanted = (wanted.0 + to_lag, wanted.1 + spare - to_lag);
        }
        let Some((lag, lead)) = self.lag_and_lead.filter(|_| !is_lost) else {
            return self.lag_and_lead = Some(wanted);
        };
        let mut lag = approach(lag, wanted.0, elapsed, LAG_GLIDE);
        if !latest.still {
            // A picture that is stalled anyway can take more lag at once.
            let just_stalled = self.time - latest.time() - 1;
            lag = lag.max(wanted.0.min(just_stalled));
        }
        self.lag_and_lead = Some((lag, approach(lead, wanted.1, elapsed, LEAD_GLIDE)));
    }
}

pub(crate) fn approach(
    value: Micros,
    target: Micros,
    elapsed: Micros,
    (shrink, grow): (i64, i64),
) -> Micros {
    let error = target - value;
    if error.abs() > JUMP {
        return target;
    }
    let eased = error * elapsed.min(SECOND / 4) / (SECOND / 4);
    value + eased.clamp(-elapsed * shrink / 100, elapsed * grow / 100)
}
