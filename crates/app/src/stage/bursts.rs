//! The sparks and smoke of what has just happened.

use asset::{Color, Lamp};
use glam::Vec3;
use render::{Cast, Ink, LiveLamp, Spray};
use sim::{Cue, CueKind};

const MAX_BURSTS: usize = 12;
const FLASH_SECONDS: f32 = 0.35;

const fn sparks(color: Color) -> Spray {
    Spray {
        ink: Ink::Spark,
        count: 12,
        life: 0.45,
        is_steady: false,
        scatter: 3.0,
        lift: -6.0,
        radii: [0.16, 0.04],
        colors: [color, color.with_alpha(120)],
    }
}

const DUST: Spray = Spray {
    ink: Ink::Puff,
    count: 8,
    scatter: 2.0,
    lift: 1.0,
    radii: [0.2, 0.6],
    colors: [Color([252, 248, 238, 190]), Color([240, 240, 244, 0])],
    ..sparks(Color::WHITE)
};
const FIRE: Spray = Spray {
    ink: Ink::Puff,
    count: 14,
    life: 0.55,
    scatter: 5.0,
    lift: 4.0,
    radii: [0.7, 1.5],
    colors: [Color([255, 236, 120, 255]), Color([240, 70, 20, 0])],
    ..DUST
};
const SOOT: Spray = Spray {
    count: 8,
    life: 1.5,
    scatter: 1.6,
    lift: 3.0,
    colors: [Color([70, 64, 70, 220]), Color([130, 130, 140, 0])],
    ..FIRE
};
const GOLD: Spray = sparks(Color::rgb(255, 220, 90));
const ICE: Spray = sparks(Color::rgb(130, 220, 255));
const EMBERS: Spray = Spray { count: 20, life: 0.9, scatter: 10.0, radii: [0.3, 0.1], ..GOLD };
const WOUND: Spray = sparks(Color::rgb(255, 70, 70));
const WISPS: Spray = Spray {
    life: 0.8,
    scatter: 1.4,
    radii: [0.4, 0.8],
    colors: [Color([150, 100, 220, 220]), Color([60, 40, 110, 0])],
    ..SOOT
};
const ERUPTION: Spray =
    Spray { ink: Ink::Glow, count: 12, life: 2.0, lift: 5.0, radii: [0.8, 2.0], ..WISPS };

fn sprays(kind: CueKind) -> &'static [Spray] {
    match kind {
        CueKind::Placed | CueKind::Removed | CueKind::Undone | CueKind::Popped => &[DUST],
        CueKind::Joined | CueKind::Painted => &[GOLD],
        CueKind::Frozen | CueKind::Thawed => &[ICE],
        CueKind::Blast => &[SOOT, FIRE, EMBERS],
        CueKind::Checkpoint | CueKind::Won => &[EMBERS],
        CueKind::Banished => &[WISPS, GOLD],
        CueKind::Howl => &[ERUPTION],
        CueKind::Bitten => &[WOUND],
        CueKind::PickedUp | CueKind::Unlocked => &[GOLD],
        _ => &[],
    }
}

/// Each cue with its age in seconds, and a seed.
#[derive(Default)]
pub(super) struct Bursts {
    live: heapless::Vec<(Cue, f32, u16), MAX_BURSTS>,
    count: u16,
}

impl Bursts {
    pub(super) fn show(&mut self, cast: &mut Cast, new: &[Cue], seconds: f32) {
        self.live.retain_mut(|(cue, age, _)| {
            *age += seconds;
            sprays(cue.kind).iter().any(|spray| *age < spray.life)
        });
        for &cue in new {
            self.count = self.count.wrapping_add(1);
            // Nobody misses one more among a dozen.
            let _ = self.live.push((cue, 0.0, self.count));
        }
        for &(Cue { kind, position }, age, seed) in &self.live {
            for spray in sprays(kind) {
                cast.puffs.extend(spray.puffs(position, Vec3::Y, age, seed));
            }
            if kind == CueKind::Blast && age < FLASH_SECONDS {
                let color = Color::rgb(255, 170, 60).mixed(Color::BLACK, age / FLASH_SECONDS);
                let lamp = Lamp::Point { position: position + Vec3::Y, color, range: 12.0 };
                cast.lamps.push(LiveLamp { lamp, carrier: None });
            }
        }
    }
}
