//! Carries out players' deeds.

use alloc::{vec, vec::Vec};

use glam::Vec3;
use physics::BodyId;

use crate::controller::Player;
use crate::rule::Event;
use crate::site::Site;
use crate::works::Edit;
use crate::{CueKind, Deed, REACH, Refusal, Reply, Slot, Spot};

/// A camera may be behind its player, and a player may have moved since they pointed.
const LEEWAY: f32 = 15.0;
/// From a thing's origin to any point of it that can be picked.
const LARGEST_THING: f32 = 20.0;

struct Doing<'a> {
    player: &'a mut Player,
    site: &'a mut Site,
}

pub(crate) fn carry_out(player: &mut Player, site: &mut Site, deed: &Deed, is_admin: bool) {
    let by = player.id();
    if let Err(refusal) = (Doing { player, site }).carry_out(deed, is_admin) {
        site.news.refuse(by, refusal);
    }
}

impl Doing<'_> {
    fn carry_out(&mut self, deed: &Deed, is_admin: bool) -> Result<(), Refusal> {
        let by = self.player.id();
        let builder = self.site.works.builder_mut(by)?;
        builder.is_admin = is_admin;
        if builder.is_spent()
            && !matches!(deed, Deed::Drop | Deed::Throw | Deed::Freeze | Deed::Stand)
        {
            return Err(Refusal::TooFast);
        }
        builder.spend(2);
        if self.site.works.curfew.down.has(by) && *deed != Deed::Drop {
            return Err(Refusal::Down);
        }
        match *deed {
            Deed::Place(ref blueprint, pose) => {
                self.within_reach(pose.position)?;
                let is_turn = (0.99..1.01).contains(&pose.rotation.length_squared());
                self.site.paste(
                    by,
                    blueprint,
                    is_turn.then_some(pose).ok_or(Refusal::Impossible)?,
                )?;
            }
            Deed::Use(fitting, first, second) => {
                fitting.tool.get().ok_or(Refusal::Impossible)?;
                [first].into_iter().chain(second).try_for_each(|spot| self.check(spot))?;
                self.site.announce(Event::Used { by, fitting, spots: (first, second) });
            }
            Deed::Copy(slot) => {
                let blueprint = self.site.copy(by, self.body_in(slot)?)?;
                self.site.news.replies.push((by, Reply::Copied(blueprint)));
            }
            Deed::Grab(slot, point) => {
                self.check(Spot { slot: Some(slot), point, normal: Vec3::Y, along: Vec3::X })?;
                self.player.grab(self.body_in(slot)?, point, self.site)?;
            }
            Deed::Drop => self.player.let_go(self.site),
            Deed::Throw => self.player.throw(self.site),
            Deed::Freeze => self.player.freeze(self.site),
            Deed::Thaw(slot) => self.thaw(self.body_in(slot)?)?,
            Deed::Sit(slot) => self.player.sit(self.body_in(slot)?, self.site)?,
            Deed::Stand => self.player.stand_up(self.site),
            Deed::Become(form) => self.player.wish_to_be(form),
            Deed::Reset => self.player.wish_to_reset(),
            Deed::Undo => self.site.undo(by)?,
            Deed::Redo => self.site.redo(by)?,
            Deed::Share(with, is_shared) => self.site.share(by, with, is_shared)?,
            Deed::Tidy => {
                let parts = self.site.works.parts_by(self.site.works.builder(by)?.maker).collect();
                self.site.commit(by, vec![Edit::Remove { parts, links: Vec::new() }])?;
                self.site.news.cue(CueKind::Removed, self.player.view().position);
            }
            Deed::Challenge(challenge) => self.site.announce(Event::Challenged { by, challenge }),
            Deed::FreezeAnimals(are_frozen) => self.site.works.are_animals_frozen = are_frozen,
            Deed::Night(tactic) => self.site.announce(Event::Tried { by, tactic }),
        }
        Ok(())
    }

    fn within_reach(&self, point: Vec3) -> Result<(), Refusal> {
        let is_near = point.distance(self.player.view().position) <= REACH + LEEWAY;
        is_near.then_some(()).ok_or(Refusal::TooFar)
    }

    fn body_in(&self, slot: Slot) -> Result<BodyId, Refusal> {
        let body = self.site.things.get(slot).ok_or(Refusal::NoThing)?.id;
        self.within_reach(self.site.things.physics.pose(body)?.position).map(|()| body)
    }

    fn check(&self, spot: Spot) -> Result<(), Refusal> {
        if !(spot.point.is_finite() && spot.normal.is_finite() && spot.along.is_finite()) {
            return Err(Refusal::Impossible);
        }
        match spot.slot {
            Some(_) if spot.point.length() > LARGEST_THING => Err(Refusal::Impossible),
            Some(slot) => self.body_in(slot).map(drop),
            None => self.within_reach(spot.point),
        }
    }

    fn thaw(&mut self, body: BodyId) -> Result<(), Refusal> {
        let mut frozen = self.site.movable(self.player.id(), body)?;
        frozen.retain(|&body| self.site.is_frozen(body));
        if !frozen.is_empty() {
            self.site.news.cue(CueKind::Thawed, self.site.things.physics.pose(body)?.position);
        }
        frozen.into_iter().for_each(|body| self.site.things.freeze(body, false));
        Ok(())
    }
}
