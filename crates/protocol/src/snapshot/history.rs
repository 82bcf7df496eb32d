//! The client's side: the latest samples of each body, to decode against and to draw between.

use alloc::{collections::VecDeque, vec::Vec};

use sim::Slot;
use wire::{Decoder, Precision};

use super::model::{Model, Older, Reference};
use super::predict::{Baseline, Prediction, Turning};
use super::{Header, KEPT_SAMPLES, Quantised, Sample};
use crate::{MAX_BODIES, Step};

pub struct History {
    precision: Precision,
    /// For each slot, in the order of their steps.
    bodies: Vec<VecDeque<Sample>>,
    /// Kept for its memory.
    decoded: Vec<(u16, Quantised)>,
}

impl History {
    pub fn new(precision: Precision) -> Self {
        Self { precision, bodies: Vec::new(), decoded: Vec::new() }
    }

    /// Decodes a snapshot packet and keeps its poses. One that cannot be decoded changes nothing,
    /// and must not be acknowledged.
    pub fn read(&mut self, packet: &[u8]) -> Option<Header> {
        let (header, coded) = Header::read(packet)?;
        let (mut decoder, mut model) = (Decoder::new(coded), Model::new(self.precision));
        let horizon = header.step.checked_sub(model.horizon_age(&mut decoder, 0))?;
        self.decoded.clear();
        while let Some(slot) = model.slot(&mut decoder, None) {
            let slot = u16::try_from(slot).ok().filter(|&slot| usize::from(slot) < MAX_BODIES)?;
            let baseline = match model.reference(&mut decoder, Reference::None) {
                Reference::None => None,
                Reference::Samples { age, older } => {
                    let samples = self.bodies.get(usize::from(slot))?;
                    Some(baseline(samples, header.step, horizon, age, older)?)
                }
            };
            let rotation = Turning::new(self.precision, baseline.as_ref()).continued();
            let prediction = Prediction::new(self.precision, baseline.as_ref(), rotation);
            let pose = model.pose(&mut decoder, &prediction, Quantised::default());
            if decoder.is_past_the_end() {
                return None;
            }
            self.decoded.push((slot, pose));
        }
        if decoder.is_past_the_end() {
            return None;
        }
        for index in 0..self.decoded.len() {
            let (slot, pose) = self.decoded[index];
            self.insert(Slot(slot), Sample { step: header.step, pose });
        }
        Some(header)
    }

    /// Keeps a sample that came by other means. `slot` must be below [`MAX_BODIES`].
    pub fn insert(&mut self, slot: Slot, sample: Sample) {
        if self.bodies.len() <= slot.index() {
            self.bodies.resize_with(slot.index() + 1, || VecDeque::with_capacity(KEPT_SAMPLES));
        }
        let samples = &mut self.bodies[slot.index()];
        let mut place = count_up_to(samples, sample.step);
        if place > 0 && samples[place - 1].step == sample.step {
            return;
        }
        if samples.len() == KEPT_SAMPLES {
            if place == 0 {
                return;
            }
            samples.pop_front();
            place -= 1;
        }
        // It is nearly always the newest, for which `insert` is slow.
        if place == samples.len() {
            samples.push_back(sample);
        } else {
            samples.insert(place, sample);
        }
    }

    /// The newest sample at or before `step`, and the oldest after it.
    #[inline]
    pub fn around(&self, slot: Slot, step: Step) -> (Option<&Sample>, Option<&Sample>) {
        let Some(samples) = self.bodies.get(slot.index()) else { return (None, None) };
        let place = count_up_to(samples, step);
        (place.checked_sub(1).map(|before| &samples[before]), samples.get(place))
    }
}

/// Finds the samples that a packet of `step` refers to.
fn baseline(
    samples: &VecDeque<Sample>,
    step: Step,
    horizon: Step,
    age: Option<Step>,
    older: Older,
) -> Option<Baseline> {
    let up_to = |step| count_up_to(samples, step).checked_sub(1);
    let exactly = |step| up_to(step).filter(|&index| samples[index].step == step);
    let newer = match age {
        Some(age) => exactly(step.checked_sub(age)?)?,
        None => up_to(horizon)?,
    };
    let older = match older {
        Older::None => None,
        Older::Previous => Some(newer.checked_sub(1)?),
        Older::Gap(0) => return None,
        Older::Gap(gap) => Some(exactly(samples[newer].step.checked_sub(gap)?)?),
    };
    Some(Baseline::new(step, samples[newer], older.map(|older| samples[older])))
}

/// Searches from the newest, since what is asked for is nearly always among the last few.
#[inline(always)]
fn count_up_to(samples: &VecDeque<Sample>, step: Step) -> usize {
    let mut count = samples.len();
    while count > 0 && samples[count - 1].step > step {
        count -= 1;
    }
    count
}
