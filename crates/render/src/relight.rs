//! Keeps the probes true as lamps move and switch, a little each frame.
//!
//! Light adds up, so only the difference from the bake is followed. One sweep asks what each patch
//! of scenery now sends beyond that, with a ray to each lamp that matters. A second sums, for each
//! probe, the patches that it sees.

use alloc::vec::Vec;

use asset::{Color, Lamp, Map, Patch};
use glam::Vec3;

use crate::Scene;
use crate::field::{Field, Glow};
use crate::lights::Reach;
use crate::pick::Ground;

/// Less than this much light from a patch is not worth a ray.
const FAINT: f32 = 0.01;
/// What costs as much as a ray: trying a lamp on a patch, and a probe's look at a patch.
const TRIES_A_RAY: usize = 24;
const LOOKS_A_RAY: usize = 256;
/// A ray starts this far off its patch, and stops this far short of its lamp's bulb.
const CLEARANCE: f32 = 0.1;

/// A white lamp, and what to multiply its light by. That is below zero for one that was dimmed.
type Change = (Lamp, Option<Reach>, Vec3);

#[derive(Debug)]
pub(crate) struct Relighting {
    changes: Vec<Change>,
    /// For each patch. `None` is as it was baked.
    extra: Vec<Option<Vec3>>,
    next_patch: usize,
    next_probe: usize,
    /// How many probes have not been summed since a patch last changed.
    stale_probes: usize,
    /// For each probe, whether it differs from the bake.
    is_changed: Vec<bool>,
}

impl Relighting {
    pub(crate) fn new(map: &Map) -> Self {
        Self {
            changes: Vec::new(),
            extra: alloc::vec![None; map.probes.patches.len()],
            next_patch: 0,
            next_probe: 0,
            stale_probes: 0,
            is_changed: alloc::vec![false; map.probes.probes.len()],
        }
    }

    pub(crate) fn advance(
        &mut self,
        scene: Scene,
        ground: &Ground,
        field: &mut Field,
        rays: usize,
    ) {
        let Scene { map, cast, .. } = scene;
        let daylight = map.daylight();
        let fixed = map.lamps.iter().zip(&cast.fixed_colors).enumerate();
        let fixed = fixed.filter(|&(at, (lamp, now))| lamp.color() != *now && Some(at) != daylight);
        let fixed = fixed.map(|(_, (lamp, now))| (lamp, now.to_vec3() - lamp.color().to_vec3()));
        let live = cast.lamps.iter().map(|it| (&it.lamp, it.lamp.color().to_vec3()));
        self.changes.clear();
        self.changes.extend(
            fixed.chain(live).map(|(it, by)| (it.colored(Color::WHITE), Reach::of(it), by)),
        );
        // One patch must not take more rays than the whole frame has.
        self.changes.truncate(rays);
        self.sweep_patches(map, ground, rays);
        self.sweep_probes(map, field, rays * LOOKS_A_RAY);
    }

    fn sweep_patches(&mut self, map: &Map, ground: &Ground, rays: usize) {
        let mut spent = 0;
        for _ in 0..self.extra.len() {
            if spent >= rays * TRIES_A_RAY {
                return;
            }
            let at = self.next_patch;
            self.next_patch = (at + 1) % self.extra.len();
            let extra = sent(&map.probes.patches[at], &self.changes, &mut spent, |from, to| {
                ground.is_clear(map, from, to)
            });
            if core::mem::replace(&mut self.extra[at], extra) != extra {
                self.stale_probes = self.is_changed.len();
            }
        }
    }

    fn sweep_probes(&mut self, map: &Map, field: &mut Field, looks: usize) {
        let (probes, ways) = (&map.probes, map.probes.directions.len());
        let count = looks.div_ceil(ways.max(1)).min(self.stale_probes);
        self.stale_probes -= count;
        for _ in 0..count {
            let at = self.next_probe;
            self.next_probe = (at + 1) % probes.probes.len();
            let (mut glow, mut is_changed) = (Glow::default(), false);
            for (&patch, way) in probes.seen[at * ways..].iter().zip(&probes.directions) {
                let Some(&Some(light)) = self.extra.get(usize::from(patch)) else { continue };
                // The same sums as `Probe::project` has for its first four terms.
                let light = light / ways as f32;
                (glow.mean, is_changed) = (glow.mean + light, true);
                for (lean, &part) in glow.lean.iter_mut().zip(way) {
                    *lean += light * (f32::from(part) * (2.0 / 127.0));
                }
            }
            if core::mem::replace(&mut self.is_changed[at], is_changed) || is_changed {
                field.set(at, &probes.probes[at], glow);
            }
        }
    }
}

fn sent(
    patch: &Patch,
    changes: &[Change],
    spent: &mut usize,
    is_clear: impl Fn(Vec3, Vec3) -> bool,
) -> Option<Vec3> {
    *spent += changes.len() + 1;
    let mut sum = None;
    for (lamp, reach, by) in
        changes.iter().filter(|it| it.1.is_none_or(|it| it.touches(patch.position, 0.0)))
    {
        let normal = patch.facing();
        let light = lamp.shine(patch.position, normal) * *by * patch.color();
        if light.abs().max_element() < FAINT {
            continue;
        }
        let share = reach.map_or(f32::from(patch.sun) / 255.0, |Reach { origin, .. }| {
            *spent += TRIES_A_RAY;
            let from = patch.position + normal * CLEARANCE;
            u8::from(is_clear(from, origin.move_towards(from, 3.0 * CLEARANCE))).into()
        });
        sum = Some(sum.unwrap_or(Vec3::ZERO) + light * share);
    }
    sum
}
