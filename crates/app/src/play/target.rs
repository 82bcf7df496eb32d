//! What a player points at.

use asset::Pose;
use client::Replica;
use glam::Vec3;
use protocol::ScenePlayer;
use render::Ray;
use sim::{Aim, CordStyle, Keeper, Look, PlayerId, Slot, Spot};

use super::viewpoint::Sight;

#[derive(Clone, Copy)]
pub(super) struct Target {
    pub(super) aim: Aim,
    /// Of the thing; the world's own for the map.
    pub(super) frame: Pose,
    pub(super) look: Option<Look>,
}

impl Target {
    /// Players are seen through, but not what they sit on.
    pub(super) fn along(ray: Ray, sight: &Sight) -> Option<Self> {
        let players = sight.world.scene().players();
        let is_somebody =
            |slot| players.iter().any(|it| it.body == slot && it.form != sim::Form::Seated);
        let hit = sight.stage.pick(sight.media, ray, |slot| !is_somebody(slot))?;
        let slot = hit.key.map(Slot);
        let thing = slot.and_then(|slot| sight.stage.thing(slot));
        let frame = thing.map_or(Pose::IDENTITY, |thing| thing.pose);
        let inward = frame.inverse();
        let spot = Spot {
            slot,
            point: inward.transform(hit.point),
            normal: inward.rotation * hit.normal,
            along: inward.rotation * ray.direction.with_y(0.0).normalize_or(Vec3::NEG_Z),
        };
        let bounds = thing.and_then(|thing| thing.model).map(|model| sight.media.0[model].bounds);
        let look = slot.and_then(|slot| sight.world.scene().thing(slot)).map(|thing| thing.look);
        Some(Self { aim: Aim::new(spot, bounds, frame.rotation), frame, look })
    }

    pub(super) fn slot(&self) -> Option<Slot> {
        self.aim.spot.slot
    }

    pub(super) fn point(&self) -> Vec3 {
        self.frame.transform(self.aim.spot.point)
    }

    pub(super) fn is_frozen(&self) -> bool {
        self.look.is_some_and(|look| look.is_frozen)
    }

    /// Whose it is, if that is another player's who is here.
    pub(super) fn other_owner<'a>(
        &self,
        world: &'a Replica,
        own: PlayerId,
    ) -> Option<&'a ScenePlayer> {
        match self.look?.keeper {
            Keeper::Player(owner) if owner != own => world.scene().player(owner),
            _ => None,
        }
    }

    /// As far as a client can tell. The server has the last word.
    pub(super) fn is_forbidden(&self, world: &Replica, own: PlayerId) -> bool {
        self.other_owner(world, own).is_some_and(|owner| !owner.standing.shares_with(own))
    }
}

/// The name of a thing's model.
pub(super) fn model_of(world: &Replica, look: Look) -> &str {
    world.scene().models().get(usize::from(look.model)).map_or("", |name| name)
}

/// The free seat that a player means: the one that they point at, or else the nearest to where
/// they point or stand.
pub(super) fn seat_meant(sight: &Sight, me: &ScenePlayer, target: Option<&Target>) -> Option<Slot> {
    /// Metres from the player, or from the thing pointed at.
    const NEAR: f32 = 3.0;
    let (world, model) = (sight.world, sight.media.0.model("seat"));
    let pointed = target.filter(|it| it.slot().is_some()).map(Target::point);
    let seats = sight.stage.things().iter().filter(|thing| thing.model == model && model.is_some());
    let free = seats.filter(|it| !world.scene().players().iter().any(|who| who.body.0 == it.key));
    let stands = world.pose(me.body)?.position;
    let gaps = free.map(|seat| {
        let from_pointed =
            pointed.map_or(f32::MAX, |point| point.distance(seat.pose.position) * 0.99);
        (Slot(seat.key), from_pointed.min(stands.distance(seat.pose.position)))
    });
    gaps.filter(|it| it.1 < NEAR).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
}

/// What a driver seems to have, going by what is near their seat. Only the hints rely on it.
#[derive(Clone, Copy, Default)]
pub(super) struct Gear {
    pub(super) fires: bool,
    pub(super) lifts: bool,
}

impl Gear {
    pub(super) fn around(seat: Vec3, sight: &Sight) -> Self {
        const NEAR: f32 = 5.0;
        let is_near =
            |thing: &render::Thing| thing.pose.position.distance_squared(seat) < NEAR * NEAR;
        let has = |name| {
            let model = sight.media.0.model(name);
            sight.stage.things().iter().any(|thing| thing.model == model && is_near(thing))
        };
        let has_cord = |styles: &[CordStyle]| {
            let cords =
                sight.world.scene().cords().values().filter(|it| styles.contains(&it.style));
            cords
                .flat_map(|cord| cord.ends)
                .filter_map(|end| sight.stage.thing(end.0?))
                .any(is_near)
        };
        Self {
            fires: has("thruster") || has_cord(&[CordStyle::Rod]),
            lifts: has("hover")
                || has("ballast")
                || has_cord(&[CordStyle::String, CordStyle::Cable, CordStyle::Rod]),
        }
    }
}
