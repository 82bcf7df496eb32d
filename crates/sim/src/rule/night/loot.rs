//! What lies about in the night: stacks of batteries and flares, keys, and flares that are burning.

use alloc::vec::Vec;

use asset::Pose;
use glam::Vec3;
use physics::{BodyDef, BodyId, Motion, Shape};
use serde::{Deserialize, Serialize};

use super::BEAT;
use super::plan::Plan;
use super::progress::{Pocket, Progress};
use crate::dice::Dice;
use crate::rule::Presence;
use crate::site::Site;
use crate::things::phantom;
use crate::{CueKind, Look, Maker, Player, Refusal};

const TALLEST: usize = 3;
/// Of the lowest of a stack above its spot, and of each above the last.
const LOWEST: f32 = 0.35;
const PITCH: f32 = 0.3;
/// From a player's middle to a spot, in metres.
const REACH: f32 = 1.7;
/// Seconds that a flare burns for, and the metres a second that it is thrown at.
const FLARE_TIME: f32 = 25.0;
const THROW: f32 = 8.0;
/// Another puts out the oldest.
const MAX_FLARES: usize = 12;

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Prize {
    Battery,
    Flare,
    /// By its place among the map's.
    Key(u8),
}

#[derive(Serialize, Deserialize)]
struct Stack {
    spot: Vec3,
    prize: Prize,
    /// The top one last.
    bodies: heapless::Vec<BodyId, TALLEST>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Loot {
    stacks: Vec<Stack>,
    /// The oldest first, each with the seconds that it has left.
    flares: Vec<(BodyId, f32)>,
}

impl Loot {
    /// How many spots are tried as a wave begins.
    pub(super) const FOR_A_WAVE: usize = 2;

    /// A spot that is taken stays as it is.
    fn lay(&mut self, spot: Vec3, (prize, look): (Prize, Look), count: usize, site: &mut Site) {
        if self.stacks.iter().all(|stack| stack.spot != spot) {
            let bodies = (0..count).filter_map(|level| {
                let pose = Pose::at(spot + Vec3::Y * (LOWEST + PITCH * level as f32));
                site.things
                    .add(&BodyDef { motion: Motion::Static, ..phantom(pose) }, look, None)
                    .ok()
            });
            self.stacks.push(Stack { spot, prize, bodies: bodies.collect() });
        }
    }

    /// Those without a bit in `found`.
    pub(super) fn lay_keys(&mut self, plan: &Plan, found: u32, site: &mut Site) {
        for (number, &(spot, paint)) in (0..u32::BITS as u8).zip(&plan.keys) {
            if found >> number & 1 == 0 {
                self.lay(spot, (Prize::Key(number), Look { paint, ..plan.looks.key }), 1, site);
            }
        }
    }

    /// Two stacks in three are of batteries, and tall ones are rare.
    pub(super) fn scatter(&mut self, tries: usize, plan: &Plan, dice: &mut Dice, site: &mut Site) {
        for _ in 0..tries {
            let Some(&spot) = dice.pick(&plan.spots) else { return };
            let prize = match dice.below(3) {
                0 => (Prize::Flare, plan.looks.flares),
                _ => (Prize::Battery, plan.looks.battery),
            };
            self.lay(spot, prize, 1 + dice.below(TALLEST).min(dice.below(TALLEST)), site);
        }
    }

    /// One from each stack in reach, if there is room for it.
    pub(super) fn pick_up(
        &mut self,
        player: Presence,
        maker: Maker,
        progress: &mut Progress,
        site: &mut Site,
    ) {
        for stack in &mut self.stacks {
            let is_near = stack.spot.distance_squared(player.position) < REACH * REACH;
            if !is_near || !site.things.is_in_sight(player.position, stack.spot + Vec3::Y * LOWEST)
            {
                continue;
            }
            match (stack.prize, progress.pocket_mut(maker)) {
                (Prize::Battery, Pocket { batteries: count @ ..Pocket::ROOM, .. })
                | (Prize::Flare, Pocket { flares: count @ ..Pocket::ROOM, .. }) => *count += 1,
                (Prize::Key(number), _) => progress.keys |= 1u32.unbounded_shl(number.into()),
                _ => continue,
            }
            stack.bodies.pop().into_iter().for_each(|body| site.things.remove(body));
            let is_key = matches!(stack.prize, Prize::Key(_));
            site.news.cue(if is_key { CueKind::Unlocked } else { CueKind::PickedUp }, stack.spot);
        }
        self.stacks.retain(|stack| !stack.bodies.is_empty());
    }

    pub(super) fn throw_flare(
        &mut self,
        plan: &Plan,
        player: Presence,
        site: &mut Site,
    ) -> Result<(), Refusal> {
        let (view, eye) = (player.controls.view(), player.position + Vec3::Y * Player::EYE_HEIGHT);
        let way = (view * Vec3::NEG_Z + Vec3::Y * 0.5).normalize_or(Vec3::Y);
        let own = player.body.as_slice();
        let room = site.things.gap(physics::Ray::new(eye, way, 1.0), own).unwrap_or(1.0);
        // A box does not roll away, and this one is stout enough to hold its light off the ground.
        let stick = BodyDef::dynamic(Shape::cuboid(Vec3::new(0.14, 0.14, 0.4)), 0.5);
        let stick = stick.at(eye + way * room * 0.7).turned(view).moving(way * THROW);
        self.flares.push((site.things.add(&stick, plan.looks.flare, None)?, FLARE_TIME));
        if self.flares.len() > MAX_FLARES {
            site.things.remove(self.flares.remove(0).0);
        }
        site.news.cue(CueKind::Ignited, eye);
        Ok(())
    }

    /// Once a beat.
    pub(super) fn burn_flares(&mut self, site: &mut Site) {
        self.flares.iter_mut().for_each(|(_, left)| *left -= BEAT);
        let spent = self.flares.extract_if(.., |(_, left)| *left <= 0.0);
        spent.for_each(|(body, _)| site.things.remove(body));
    }
}
