//! How bright a place is: the sum of the lamps that reach it by a ray, by the rule that they are drawn by.
//!
//! Suns are left out. They are the moon.

use alloc::vec::Vec;

use asset::{Lamp, Pack};
use glam::{Affine3A, Vec3};
use physics::{BodyId, Ray};
use serde::{Deserialize, Serialize};

use crate::catalog::Catalog;
use crate::things::Things;
use crate::{Role, Thing};

/// Light starts to hurt at the first of these, and does its worst at the second.
const HURTFUL: [f32; 2] = [0.08, 0.3];
/// A lamp that gives less is not worth a ray.
const FAINT: f32 = 0.02;
/// A ray stops this many metres short of its lamp, which may well be in a housing.
const HOUSING: f32 = 0.35;
/// Torches, flares and drones count first.
const MAX_MOVING: usize = 48;

/// From 0 in the dark to 1.
pub(super) fn harm(brightness: f32) -> f32 {
    ((brightness - HURTFUL[0]) / (HURTFUL[1] - HURTFUL[0])).clamp(0.0, 1.0)
}

/// A thing that casts shade and stands in the way. Players and creatures do neither.
pub(super) fn is_prop(thing: &Thing) -> bool {
    thing.look.role == Role::Plain && (thing.owner.is_none() || thing.tag.is_some())
}

fn arriving(lamp: &Lamp, carrier: Option<BodyId>, point: Vec3, things: &Things) -> f32 {
    let Some(position) = lamp.position() else { return 0.0 };
    let (towards, share) = lamp.arrival(point);
    let strongest = lamp.color().0[..3].iter().copied().max().unwrap_or(0);
    let light = share * f32::from(strongest) / 255.0;
    let is_shaded = || {
        let ray = Ray::new(point, towards, position.distance(point) - HOUSING);
        let shades = |body| Some(body) != carrier && things.of(body).is_none_or(is_prop);
        things.physics.ray_cast(ray, shades).is_some()
    };
    if light >= FAINT && !is_shaded() { light } else { 0.0 }
}

/// From the map's own lamps.
pub(super) fn fixed(lamps: &[Lamp], point: Vec3, things: &Things) -> f32 {
    lamps.iter().map(|lamp| arriving(lamp, None, point, things)).sum()
}

/// The lamps that things carry.
#[derive(Serialize, Deserialize)]
pub(super) struct Lights {
    /// Each with the model that has it, in the order of the models.
    of_models: Vec<(u16, Lamp)>,
    /// The model of the lamp tool's part.
    fitted: u16,
    /// Where they were at the last beat, each with its carrier.
    moving: Vec<(Lamp, BodyId)>,
}

impl Lights {
    pub(super) fn new(pack: &Pack, catalog: &mut Catalog) -> Self {
        let fitted = catalog.model("lamp");
        let of_models = (0..).zip(&catalog.models).flat_map(|(number, name)| {
            let lamps = pack.model(name).map_or(&[][..], |model| &pack[model].lamps);
            lamps.iter().map(move |&lamp| (number, lamp))
        });
        Self { of_models: of_models.collect(), fitted, moving: Vec::with_capacity(MAX_MOVING) }
    }

    pub(super) fn gather(&mut self, things: &Things) {
        let all = things.slots.iter().flatten();
        let gear = all.clone().filter(|thing| thing.look.role == Role::Gear);
        let carriers = gear.chain(all.filter(|thing| thing.look.role == Role::Plain));
        let lamps = carriers.flat_map(|&Thing { id, look, .. }| {
            let first = self.of_models.partition_point(|it| it.0 < look.model);
            let own = self.of_models[first..].iter().take_while(move |it| it.0 == look.model);
            let fitted = (look.model == self.fitted && look.is_on).then(|| look.lamp());
            own.map(|it| it.1).chain(fitted).filter_map(move |lamp| {
                let pose = things.pose(id)?;
                Some((
                    lamp.moved(&Affine3A::from_rotation_translation(pose.rotation, pose.position)),
                    id,
                ))
            })
        });
        self.moving.clear();
        self.moving.extend(lamps.take(MAX_MOVING));
    }

    pub(super) fn moving(&self, point: Vec3, things: &Things) -> f32 {
        self.moving
            .iter()
            .map(|(lamp, carrier)| arriving(lamp, Some(*carrier), point, things))
            .sum()
    }
}
