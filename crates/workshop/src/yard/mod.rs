//! The map `yard`: a ring road around a sandy playground, and north of it a field with buildings,
//! a pond and a loop. Players start south of the middle and look north, along -Z.

mod backdrop;
pub(crate) mod buildings;
mod challenges;
mod field;
mod fittings;
pub(crate) mod ground;
mod looping;
pub(crate) mod map;
pub(crate) mod props;
pub(crate) mod scrap;
pub(crate) mod sky;
mod stunts;

pub(crate) use backdrop::backdrop;
pub(crate) use map::{color, map, pose};
pub(crate) use sky::sky;

use glam::{Vec2, Vec3, vec3};

use crate::kit::Model;

/// From the middle of the ring road to the fence, on three sides.
const HALF: f32 = 45.0;
/// The Z of the fence on the fourth.
const NORTH: f32 = -85.0;
/// The Z of the middle of all that is fenced in, and half its size.
const MIDDLE: f32 = (NORTH + HALF) / 2.0;
const PLOT: Vec2 = Vec2::new(HALF, (HALF - NORTH) / 2.0);
const SPAWN_Z: f32 = 17.0;
const SPAWN_SPACING: f32 = 5.0;
/// The way the light travels: from behind the players' left shoulders.
const SUNLIGHT: Vec3 = vec3(0.54, -0.73, -0.42);
const LAMPS: [Vec3; 2] = [vec3(-22.0, 7.4, 8.0), vec3(22.0, 7.4, 8.0)];

pub(crate) fn scenery() -> Model {
    Model::build(|model| {
        ground::build(model);
        field::build(model);
        buildings::build(model);
        looping::build(model);
        stunts::build(model);
        scrap::build(model);
        fittings::build(model);
    })
}
