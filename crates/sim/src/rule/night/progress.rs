//! What lasts from one night to the next, and is saved even where the world itself is not.

use alloc::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Maker;

/// Past this many, a newcomer's pocket takes the place of another.
const MAX_POCKETS: usize = 256;
/// The share by which creatures are tougher each night.
const HARDENING: f32 = 0.12;

/// A variant is sent as its position, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Difficulty {
    Easy,
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }

    /// Round and round.
    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// Multiplies the size of waves, and the harm of a bite.
    pub(super) fn ferocity(self) -> f32 {
        [0.6, 1.0, 1.5][self as usize]
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Pocket {
    pub(super) batteries: u8,
    pub(super) flares: u8,
}

impl Pocket {
    /// Nobody starts a night with less.
    const RATION: Self = Self { batteries: 1, flares: 1 };
    /// Of each.
    pub(super) const ROOM: u8 = 9;
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub(super) night: u16,
    pub(crate) difficulty: Difficulty,
    /// A bit for each of the map's that has been found.
    pub(super) keys: u32,
    pockets: BTreeMap<Maker, Pocket>,
}

impl Default for Progress {
    fn default() -> Self {
        Self { night: 1, difficulty: Difficulty::Normal, keys: 0, pockets: BTreeMap::new() }
    }
}

impl Progress {
    pub(super) fn pocket(&self, maker: Maker) -> Pocket {
        self.pockets.get(&maker).copied().unwrap_or(Pocket::RATION)
    }

    pub(super) fn pocket_mut(&mut self, maker: Maker) -> &mut Pocket {
        if self.pockets.len() >= MAX_POCKETS && !self.pockets.contains_key(&maker) {
            let poorest = self.pockets.iter().min_by_key(|(_, it)| (it.batteries, it.flares));
            poorest.map(|it| *it.0).into_iter().for_each(|it| _ = self.pockets.remove(&it));
        }
        self.pockets.entry(maker).or_insert(Pocket::RATION)
    }

    /// To the absent too, since they may come during the night.
    pub(super) fn hand_out_rations(&mut self) {
        for Pocket { batteries, flares } in self.pockets.values_mut() {
            *batteries = Pocket::RATION.batteries.max(*batteries);
            *flares = Pocket::RATION.flares.max(*flares);
        }
    }

    pub(crate) fn hand_over(&mut self, from: u64, to: u64) {
        let old = self.pockets.extract_if(.., |maker, _| maker.key == from);
        let new: BTreeMap<_, _> = old.map(|(maker, it)| (Maker { key: to, ..maker }, it)).collect();
        self.pockets.extend(new);
    }

    /// Multiplies a creature's health.
    pub(super) fn toughness(&self) -> f32 {
        1.0 + HARDENING * f32::from(self.night.saturating_sub(1))
    }
}
