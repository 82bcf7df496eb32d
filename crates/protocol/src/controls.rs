//! The packet that a client sends each frame: its players' controls for every step that the
//! server has not acknowledged, as runs of steps with the same controls.
//!
//! ```text
//! first step u32 | range-coded:
//!     seats (3 bits), runs - 1 (5 bits)
//!     each run: steps - 1, then for each seat and field: changed? and the difference
//! ```

use alloc::vec::Vec;

use sim::Controls;
use wire::{Coder, Decoder, Encoder, Integers, Odds, bit_length};

use crate::{MAX_SEATS, Step};

/// The controls of everyone at one machine.
pub type Couch = [Controls; MAX_SEATS];

const MAX_RUNS: usize = 1 << RUN_COUNT_BITS;
const RUN_COUNT_BITS: u32 = 5;
const SEAT_BITS: u32 = 3;
const FIELDS: usize = 7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Run {
    /// The step after its last. It starts where the run before it ends.
    pub until: Step,
    pub controls: Couch,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ControlRuns {
    pub seats: usize,
    pub first: Step,
    /// At most [`MAX_RUNS`], each of at least one step.
    pub runs: heapless::Vec<Run, MAX_RUNS>,
}

impl ControlRuns {
    /// The step after the last one covered.
    pub fn until(&self) -> Step {
        self.runs.last().map_or(self.first, |run| run.until)
    }

    /// There must be at least one run.
    pub fn write(&self, packet: &mut Vec<u8>) {
        packet.clear();
        packet.extend(self.first.to_le_bytes());
        let mut encoder = Encoder::new(packet);
        self.code(&mut encoder);
        encoder.finish();
    }

    pub fn read(packet: &[u8]) -> Option<Self> {
        let (first, coded) = packet.split_first_chunk()?;
        Self { first: Step::from_le_bytes(*first), ..Self::default() }
            .code(&mut Decoder::new(coded))
    }

    fn code(&self, coder: &mut impl Coder) -> Option<Self> {
        let seats = coder.bits(SEAT_BITS, self.seats as u32) as usize;
        let count = coder.bits(RUN_COUNT_BITS, self.runs.len().saturating_sub(1) as u32) + 1;
        let mut coded = Self { seats, first: self.first, runs: heapless::Vec::new() };
        let mut model = Model::default();
        let mut last = Run { until: self.first, ..Run::default() };
        for index in 0..count as usize {
            let run = self.runs.get(index).copied().unwrap_or(last);
            let extra = model.lengths.unsigned(coder, 2, (run.until - last.until).wrapping_sub(1));
            last.until = last.until.checked_add(extra)?.checked_add(1)?;
            for (old, new) in last.controls.get_mut(..seats)?.iter_mut().zip(run.controls) {
                *old = model.controls(coder, *old, new);
            }
            coded.runs.push(last).ok()?;
        }
        Some(coded)
    }
}

struct Model {
    lengths: Integers,
    changed: [Odds; FIELDS],
    differences: Integers,
    /// The bit length of each field's last difference.
    expected: [u32; FIELDS],
}

impl Default for Model {
    fn default() -> Self {
        Self {
            lengths: Integers::with_odds(10, 60, 20),
            changed: [50, 50, 50, 50, 10, 2, 2].map(Odds::percent),
            differences: Integers::default(),
            expected: [7, 7, 14, 12, 1, 3, 5],
        }
    }
}

impl Model {
    fn controls(&mut self, coder: &mut impl Coder, old: Controls, new: Controls) -> Controls {
        let (old, new) = (fields(old), fields(new));
        let [side, forward, yaw, pitch, buttons, reach, turn] = core::array::from_fn(|i| {
            let difference = i32::from(new[i].wrapping_sub(old[i]));
            if !coder.decision(&mut self.changed[i], difference != 0) {
                return old[i];
            }
            let difference = self.differences.signed(coder, self.expected[i], difference);
            self.expected[i] = bit_length(difference.unsigned_abs()).min(9);
            old[i].wrapping_add(difference as i16)
        });
        let (buttons, reach, turn) = (buttons as u8, reach as u8, turn as u16);
        Controls { side: side as i8, forward: forward as i8, yaw, pitch, buttons, reach, turn }
    }
}

fn fields(controls: Controls) -> [i16; FIELDS] {
    let Controls { side, forward, yaw, pitch, buttons, reach, turn } = controls;
    [side.into(), forward.into(), yaw, pitch, buttons.into(), reach.into(), turn as i16]
}
