//! Impacts and splashes. Only a few things are followed, near ones that move, and the search for
//! those is spread over frames; so a crowded world costs no more than a quiet one.

use asset::Map;
use audio::Ears;
use client::{Motion, Replica};
use glam::Vec3;
use protocol::Step;
use sim::Slot;

use super::air::{Air, Source};
use super::effects::Effect;
use super::grips::Grips;
use super::jolts::Jolts;
use super::timbres::Timbres;

const FOLLOWED: usize = 24;
/// In metres. A mover is dropped a little further out than it is taken up.
const RANGE: f32 = 45.0;
const LOYALTY: f32 = 1.4;
/// Metres a second.
const STILL: f32 = 0.3;
const HARDEST_IMPACT: f32 = 10.0;
const SOFTEST_SPLASH: f32 = 1.0;
/// How long a thing lies still before it is dropped.
const PATIENCE: Step = 40;
/// A new mover is first looked at this long ago, to hear the knock that set it going.
const HINDSIGHT: Step = 15;
/// The loudest of a frame's impacts; more would only be noise.
const IMPACTS_AT_ONCE: usize = 3;

struct Mover {
    slot: Slot,
    /// Tells it from the next thing in its slot.
    since: Step,
    jolts: Jolts,
    moved_at: Step,
    distance_squared: f32,
}

#[derive(Default)]
pub(super) struct Movers(heapless::Vec<Mover, FOLLOWED>);

fn is_moving(motion: Motion) -> bool {
    motion.velocity.length_squared() > STILL * STILL
}

fn is_under_water(map: &Map, point: Vec3) -> bool {
    map.waters.iter().any(|water| water.contains(point))
}

impl Movers {
    /// Follows a thing if it moves, and is nearer than another or there is room.
    pub(super) fn consider(&mut self, world: &Replica, slot: Slot, motion: Motion, ears: Ears) {
        if !is_moving(motion) {
            return;
        }
        let distance_squared = ears.distance_squared(motion.position);
        if distance_squared > RANGE * RANGE || self.0.iter().any(|mover| mover.slot == slot) {
            return;
        }
        // What is alive changes its speed as it likes, and knocks against nothing.
        let plain = world.scene().thing(slot).filter(|thing| thing.look.role == sim::Role::Plain);
        let Some(since) = plain.map(|thing| thing.since) else { return };
        if self.0.is_full() {
            let distances = self.0.iter().map(|mover| mover.distance_squared).enumerate();
            match distances.reduce(|most, next| if next.1 > most.1 { next } else { most }) {
                Some((at, most)) if most > LOYALTY * distance_squared => _ = self.0.swap_remove(at),
                _ => return,
            }
        }
        let earlier = world.motion(slot, world.step().saturating_sub(HINDSIGHT));
        let jolts = Jolts::new(earlier.filter(|&it| !is_moving(it)).unwrap_or(motion));
        _ = self.0.push(Mover { slot, since, jolts, moved_at: world.step(), distance_squared });
    }

    pub(super) fn sound(
        &mut self,
        (world, map): (&Replica, &Map),
        timbres: &Timbres,
        grips: &Grips,
        air: &mut Air,
    ) {
        let (step, mut impacts) = (world.step(), heapless::Vec::<_, FOLLOWED>::new());
        self.0.retain_mut(|mover| {
            let thing = world.scene().thing(mover.slot).filter(|it| it.since == mover.since);
            let timbre = thing.and_then(|thing| timbres.of(thing.look));
            let Some((timbre, motion)) = timbre.zip(world.motion(mover.slot, step)) else {
                return false;
            };
            let (from, position) = (mover.jolts.position(), motion.position);
            let source = |speed: f32| {
                let force = (speed / HARDEST_IMPACT).min(1.0);
                let (volume, pitch) = (timbre.volume * force, timbre.pitch * (0.92 + 0.12 * force));
                Source { position, volume, pitch }.varied(step ^ u32::from(mover.slot.0) << 8)
            };
            let impact = mover.jolts.feel(motion);
            let impact = impact.and_then(|change| grips.impact_within(mover.slot, step, change));
            mover.distance_squared = air.ears.distance_squared(position);
            // What is light is stopped before its middle is in.
            let is_wet = |middle: Vec3| is_under_water(map, middle - Vec3::Y * timbre.reach);
            if motion.velocity.y < -SOFTEST_SPLASH && is_wet(position) && !is_wet(from) {
                air.play(Effect::Splash, source(2.0 - motion.velocity.y));
                mover.jolts.hush();
            } else if let Some(speed) = impact.filter(|_| !is_on_foot(world, mover.slot)) {
                let source = source(if is_wet(position) { speed / 3.0 } else { speed });
                let rank = source.volume * source.volume / (mover.distance_squared + 1.0);
                _ = impacts.push((rank, &timbre.impact, source));
            }
            if is_moving(motion) {
                mover.moved_at = step;
            }
            step.abs_diff(mover.moved_at) < PATIENCE
                && mover.distance_squared < LOYALTY * RANGE * RANGE
        });
        impacts.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        for &(_, clip, source) in impacts.iter().take(IMPACTS_AT_ONCE) {
            air.play_clip(clip, source);
        }
    }
}

/// Such a body starts and stops at will, and has footsteps instead.
fn is_on_foot(world: &Replica, slot: Slot) -> bool {
    let mut players = world.scene().players().iter();
    players.any(|player| player.body == slot && player.form.is_on_foot())
}
