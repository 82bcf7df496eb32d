//! What a player feels: taking hold of a thing, its knocks, those of their own body or car, and bites.

use client::Replica;
use protocol::ScenePlayer;
use sim::{CueKind, Form, Slot};

use crate::sound::Jolts;

/// A motor takes about this many seconds to be felt.
const SHORTEST: f32 = 0.07;
const LONGEST: f32 = 0.35;
/// Seconds for each metre a second of an impact.
const PER_SPEED: f32 = 0.025;
/// Metres a second: more than a bump or the grabber's own tug, and more than a jump's landing.
const KNOCK: f32 = 3.0;
const FALL: f32 = 11.0;

#[derive(Default)]
pub(super) struct Rumble {
    felt: Option<(Slot, Jolts)>,
    seconds_left: f32,
}

impl Rumble {
    pub(super) fn is_on(&self) -> bool {
        self.seconds_left > 0.0
    }

    pub(super) fn advance(&mut self, me: &ScenePlayer, world: &Replica, seconds: f32) {
        self.seconds_left = (self.seconds_left - seconds).max(0.0);
        let is_me = |place| world.pose(me.body).is_some_and(|it| it.position.distance(place) < 1.0);
        if world.cues().iter().any(|cue| cue.kind == CueKind::Bitten && is_me(cue.position)) {
            self.seconds_left = LONGEST;
        }
        let (slot, least) = match (me.held, me.form) {
            (Some((slot, _)), _) => (slot, KNOCK),
            (None, Form::Walker) => (me.body, FALL),
            (None, Form::Flying) => (me.body, f32::INFINITY),
            (None, _) => (me.body, KNOCK),
        };
        let Some(motion) = world.motion(slot, world.step()) else { return };
        let excess = match &mut self.felt {
            Some((felt, jolts)) if *felt == slot => jolts.feel(motion).map(|speed| speed - least),
            other => {
                *other = Some((slot, Jolts::new(motion)));
                me.held.map(|_| 0.0)
            }
        };
        if let Some(excess @ 0.0..) = excess {
            self.seconds_left = (SHORTEST + PER_SPEED * excess).clamp(self.seconds_left, LONGEST);
        }
    }
}
