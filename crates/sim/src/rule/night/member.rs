//! A player in the night: their health, their torch and their drone.

use alloc::vec::Vec;

use asset::Pose;
use glam::{Quat, Vec3, vec3};
use physics::BodyId;
use serde::{Deserialize, Serialize};

use super::plan::Plan;
use super::progress::{Pocket, Progress};
use super::{BEAT, Survivor};
use crate::rule::{Hearing, Presence};
use crate::site::Site;
use crate::things::phantom;
use crate::{Controls, CueKind, Form, Look, Maker, PlayerId, Refusal};

const HEALTH: f32 = 100.0;
/// Health comes back at this much a second, from this many seconds after a bite.
const HEALING: f32 = 2.0;
const SHOCK: f32 = 5.0;
/// One who is down gets up with this health, after a friend has been this near for this long.
const REVIVED: f32 = 40.0;
const HELPING_REACH: f32 = 2.5;
const HELPING_TIME: f32 = 3.0;
/// Seconds of light in a battery.
const BATTERY: f32 = 60.0;
/// From a player's middle as they face, on foot and in a seat.
const HAND: [Vec3; 2] = [vec3(0.3, 0.12, -0.48), vec3(0.3, 0.6, -0.4)];
/// The share of the view's pitch that a torch takes, since a view from behind looks down.
const DIP: f32 = 0.55;
/// A drone is hired by standing this near to its pad for this long.
const PAD_REACH: f32 = 1.6;
const PAD_TIME: f32 = 1.0;
/// A drone keeps this far over its player, and closes the gap at this rate each second.
const DRONE_HEIGHT: f32 = 2.4;
const DRONE_EAGERNESS: f32 = 3.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Member {
    pub(super) id: PlayerId,
    pub(super) maker: Maker,
    health: f32,
    /// Seconds: since a bite, of being helped up, on a drone's pad, and left in the torch.
    calm: f32,
    helped: f32,
    on_pad: f32,
    charge: f32,
    wants_light: bool,
    torch: Option<BodyId>,
    drone: Option<BodyId>,
}

/// Makes the members the players that there are.
pub(super) fn muster(members: &mut Vec<Member>, hearing: &mut Hearing) {
    let (players, site) = (hearing.players, &mut *hearing.site);
    for mut gone in members.extract_if(.., |member| players.iter().all(|it| it.id != member.id)) {
        gone.put_away(site);
    }
    for builder in &site.works.builders {
        match members.iter_mut().find(|member| member.id == builder.player) {
            Some(member) => member.maker = builder.maker,
            None => members.push(Member::new(builder.player, builder.maker)),
        }
    }
}

/// Whether another, who is not down, stands by the player.
pub(super) fn has_help(player: Presence, members: &[Member], hearing: &Hearing) -> bool {
    let is_down = members.iter().any(|member| member.id == player.id && member.is_down());
    let mut others =
        members.iter().filter(|it| !it.is_down()).filter_map(|it| hearing.player(it.id));
    is_down && others.any(|other| other.position.distance(player.position) < HELPING_REACH)
}

fn conjure(look: Look, pose: Pose, site: &mut Site) -> Option<BodyId> {
    site.things.add(&phantom(pose), look, None).ok()
}

fn torch_pose(player: Presence) -> Pose {
    let controls = player.controls;
    let hand = controls.heading() * HAND[usize::from(player.form == Form::Seated)];
    let pitch = (f32::from(controls.pitch) * DIP) as i16;
    Pose::new(player.position + hand, Controls { pitch, ..controls }.view())
}

impl Member {
    fn new(id: PlayerId, maker: Maker) -> Self {
        Self {
            id,
            maker,
            health: HEALTH,
            calm: 0.0,
            helped: 0.0,
            on_pad: 0.0,
            charge: BATTERY,
            wants_light: true,
            torch: None,
            drone: None,
        }
    }

    pub(super) fn is_down(&self) -> bool {
        self.health <= 0.0
    }

    pub(super) fn holds_torch(&self) -> bool {
        self.torch.is_some()
    }

    pub(super) fn shown(&self, progress: &Progress) -> Survivor {
        let Pocket { batteries, flares } = progress.pocket(self.maker);
        let level = |share: f32| libm::ceilf(share * f32::from(Survivor::FULL)) as u8;
        Survivor {
            health: level(self.health / HEALTH),
            charge: level(self.charge / BATTERY),
            batteries,
            flares,
            is_torch_on: self.holds_torch(),
            has_drone: self.drone.is_some(),
        }
    }

    fn put_away(&mut self, site: &mut Site) {
        let gear = [self.torch.take(), self.drone.take()];
        gear.into_iter().flatten().for_each(|body| site.things.remove(body));
    }

    /// At dusk. A drone is hired for one night.
    pub(super) fn start_afresh(&mut self, site: &mut Site) {
        self.put_away(site);
        *self = Self::new(self.id, self.maker);
    }

    pub(super) fn hurt(&mut self, harm: f32) {
        (self.health, self.calm) = (self.health - harm, 0.0);
    }

    pub(super) fn recover(&mut self, has_help: bool) {
        self.calm += BEAT;
        self.helped = if has_help { self.helped + BEAT } else { 0.0 };
        if self.helped >= HELPING_TIME {
            (self.health, self.calm) = (REVIVED, 0.0);
        } else if !self.is_down() && self.calm > SHOCK {
            self.health = (self.health + HEALING * BEAT).clamp(0.0, HEALTH);
        }
    }

    pub(super) fn switch_torch(&mut self, pocket: &Pocket) -> Result<(), Refusal> {
        if self.charge <= 0.0 && pocket.batteries == 0 {
            return Err(Refusal::NoBattery);
        }
        self.wants_light ^= true;
        Ok(())
    }

    /// It uses up batteries only while it is dark.
    pub(super) fn tend_torch(
        &mut self,
        player: Presence,
        is_dark: bool,
        pocket: &mut Pocket,
        plan: &Plan,
        site: &mut Site,
    ) {
        if self.holds_torch() && is_dark {
            self.charge -= BEAT;
        }
        if self.charge <= 0.0 && self.wants_light && pocket.batteries > 0 {
            (self.charge, pocket.batteries) = (BATTERY, pocket.batteries - 1);
        }
        let has_hand = player.form.is_on_foot() || player.form == Form::Seated;
        if !(self.wants_light && self.charge > 0.0 && has_hand && !self.is_down()) {
            self.torch.take().into_iter().for_each(|torch| site.things.remove(torch));
        } else if !self.torch.is_some_and(|torch| site.things.contains(torch)) {
            self.torch = conjure(plan.looks.torch, torch_pose(player), site);
        }
    }

    /// In every step. The torch has its player's velocity, so that it is not a step behind.
    pub(super) fn aim(&self, player: Presence, site: &mut Site) {
        let (Some(torch), physics) = (self.torch, &mut site.things.physics) else { return };
        let velocity = player.body.and_then(|body| physics.velocity(body).ok());
        let _ = physics.set_pose(torch, torch_pose(player));
        let _ = physics.set_velocity(torch, velocity.unwrap_or_default());
    }

    pub(super) fn tend_drone(
        &mut self,
        player: Presence,
        pocket: &mut Pocket,
        plan: &Plan,
        site: &mut Site,
    ) {
        let things = &mut site.things;
        if let Some((drone, pose)) = self.drone.and_then(|it| Some((it, things.pose(it)?))) {
            let height = things.headroom(player.position, DRONE_HEIGHT + 0.4) - 0.4;
            let gap = player.position + Vec3::Y * height - pose.position;
            let velocity = (gap * DRONE_EAGERNESS).clamp_length_max(40.0);
            let lean =
                Quat::from_scaled_axis(Vec3::Y.cross(velocity * 0.04).clamp_length_max(0.35));
            return things.steer(drone, velocity, lean * player.controls.heading(), 3.0 * BEAT);
        }
        let pad = plan.pads.iter().find(|pad| pad.position.distance(player.position) < PAD_REACH);
        let waited = if pad.is_some() { self.on_pad + BEAT } else { 0.0 };
        let is_due = core::mem::replace(&mut self.on_pad, waited) < PAD_TIME && waited >= PAD_TIME;
        let Some(pad) = pad.filter(|_| is_due) else { return };
        let Some(change) = pocket.batteries.checked_sub(pad.price) else {
            let (price, batteries) = (pad.price, pocket.batteries);
            return site.news.refuse(self.id, Refusal::DroneTooDear { price, batteries });
        };
        self.drone = conjure(plan.looks.drone, Pose::at(pad.position), site);
        if self.drone.is_some() {
            pocket.batteries = change;
            site.news.cue(CueKind::Unlocked, pad.position);
        }
    }
}
