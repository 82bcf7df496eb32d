//! When creatures come, how many, and from where.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::plan::{Breed, Plan};
use super::{BEAT, Progress};
use crate::dice::Dice;

/// Seconds to the first wave; from one to the next, at least and at most; and of peace before dawn.
const FIRST: f32 = 3.0;
const LULL: [usize; 2] = [16, 26];
const PEACE: u32 = 12;
/// Seconds from one creature to the next.
const FILE: f32 = 0.7;
/// What each player after the first adds to a wave.
const COMPANY: f32 = 0.6;
/// The first breed comes this many times as often as each other one.
const COMMONNESS: usize = 3;

#[derive(Serialize, Deserialize)]
pub(super) struct Waves {
    count: u8,
    /// Seconds until the next wave, and until the next creature.
    lull: f32,
    gap: f32,
    waiting: u16,
    lairs: [Vec3; 2],
}

impl Default for Waves {
    fn default() -> Self {
        Self { count: 0, lull: FIRST, gap: 0.0, waiting: 0, lairs: [Vec3::ZERO; 2] }
    }
}

impl Waves {
    /// Once a beat. Gives the lair of a wave that has just begun.
    pub(super) fn advance(
        &mut self,
        seconds_left: u32,
        (progress, players): (&Progress, usize),
        plan: &Plan,
        dice: &mut Dice,
    ) -> Option<Vec3> {
        (self.lull, self.gap) = (self.lull - BEAT, self.gap - BEAT);
        if self.lull > 0.0 || seconds_left < PEACE {
            return None;
        }
        self.lull = (LULL[0] + dice.below(LULL[1] - LULL[0] + 1)) as f32;
        self.lairs = [*dice.pick(&plan.lairs)?, *dice.pick(&plan.lairs)?];
        self.count = self.count.saturating_add(1);
        let alone =
            0.5 * (f32::from(progress.night) + f32::from(self.count)) + dice.below(2) as f32;
        let company = 1.0 + COMPANY * players.saturating_sub(1) as f32;
        let size = libm::ceilf(alone * company * progress.difficulty.ferocity());
        self.waiting = self.waiting.saturating_add(size as u16);
        Some(self.lairs[0])
    }

    /// The creature that comes now, if one does, and its lair.
    pub(super) fn next(
        &mut self,
        progress: &Progress,
        plan: &Plan,
        dice: &mut Dice,
    ) -> Option<(Breed, Vec3)> {
        if self.gap > 0.0 {
            return None;
        }
        (self.waiting, self.gap) = (self.waiting.checked_sub(1)?, FILE);
        let mut breeds = plan.breeds.iter().filter(|breed| breed.from <= progress.night);
        let drawn = dice.below(breeds.clone().count() + COMMONNESS - 1);
        let breed = breeds.nth(drawn.saturating_sub(COMMONNESS - 1))?;
        Some((*breed, self.lairs[usize::from(self.waiting % 2)]))
    }
}
