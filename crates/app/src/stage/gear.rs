//! The night's gear as it is seen: a torch on its player's head, its shaft of light, and a flare's fire.

use asset::{Color, Lamp, ModelId, Pack, Pose};
use client::Replica;
use glam::{Quat, Vec3};
use render::{Cast, Ink, Puff, Spray, Thing};
use sim::Form;

use super::SITTING;

/// Light from so low only grazes the ground, and would hardly show on it. So torches and flares are
/// drawn with this many times their range, and a torch this far over its player's middle and dipped
/// by these radians.
const THROW: f32 = 1.8;
const AERIAL: Vec3 = Vec3::new(0.0, 0.8, 0.0);
const DIP: f32 = 0.27;
/// It is also turned to the right, towards a cursor that is over the shoulder.
const SQUINT: f32 = 0.09;
/// The most metres from a torch to its player's middle.
const ARM: f32 = 1.2;
/// Glows along a spot light's axis: each one's distance in metres, and its opacity.
const SHAFT: [(f32, u8); 5] = [(0.45, 70), (0.85, 52), (1.5, 40), (2.4, 30), (3.6, 22)];
/// A flare lights from this far up its plume.
const PLUME: f32 = 0.9;
const SPARKS: Spray = Spray {
    ink: Ink::Spark,
    count: 8,
    life: 0.8,
    is_steady: true,
    scatter: 0.9,
    lift: -5.0,
    radii: [0.14, 0.04],
    colors: [Color([255, 240, 190, 255]), Color([255, 90, 40, 200])],
};
const SMOKE: Spray = Spray {
    ink: Ink::Puff,
    count: 5,
    life: 2.0,
    scatter: 0.15,
    lift: -0.8,
    radii: [0.1, 0.6],
    colors: [Color([255, 130, 90, 190]), Color([130, 50, 90, 0])],
    ..SPARKS
};

pub(super) fn add(
    cast: &mut Cast,
    pack: &Pack,
    mut thing: Thing,
    torch: Option<ModelId>,
    world: &Replica,
) {
    if thing.model == torch {
        thing.pose = worn(thing.pose, world);
    }
    cast.add(pack, thing);
    let Cast { lamps, puffs, seconds, .. } = cast;
    for live in lamps.iter_mut().rev().take_while(|it| it.carrier == Some(thing.key)) {
        let is_overhead = matches!(live.lamp, Lamp::Spot { .. }) && thing.model != torch;
        live.lamp = live.lamp.ranged(if is_overhead { 1.0 } else { THROW });
        match &mut live.lamp {
            &mut Lamp::Spot { position, direction, color, outer, .. } => {
                let spread = libm::sqrtf(1.0 - outer * outer);
                // A wide one is cut short, or it would fill the picture.
                let shaft = SHAFT.iter().take_while(|(along, _)| along * spread < 1.7);
                puffs.extend(shaft.map(|&(along, opacity)| Puff {
                    ink: Ink::Glow,
                    position: position + direction * along,
                    radius: 0.1 + along * spread,
                    color: color.with_alpha(opacity),
                }));
            }
            Lamp::Point { position, color, .. } => {
                let phase = *seconds + f32::from(thing.key);
                let flicker =
                    0.1 + 0.06 * libm::sinf(23.0 * phase) + 0.04 * libm::sinf(9.0 * phase);
                *color = color.mixed(Color::BLACK, flicker);
                puffs.extend(SMOKE.puffs(*position, Vec3::Y * 1.8, *seconds, thing.key));
                puffs.extend(SPARKS.puffs(*position, Vec3::Y * 3.0, *seconds, thing.key));
                puffs.push(Puff {
                    ink: Ink::Glow,
                    position: *position,
                    radius: 0.9,
                    color: *color,
                });
                position.y += PLUME;
            }
            Lamp::Sun { .. } => {}
        }
    }
}

fn worn(torch: Pose, world: &Replica) -> Pose {
    let middles = world.scene().players().iter().filter_map(|player| {
        let body = world.pose(player.body)?;
        Some(if player.form == Form::Seated { body.transform(SITTING) } else { body.position })
    });
    let apart = |middle: &Vec3| middle.distance_squared(torch.position);
    let own =
        middles.filter(|it| apart(it) < ARM * ARM).min_by(|a, b| apart(a).total_cmp(&apart(b)));
    let dipped = Quat::from_rotation_y(-SQUINT) * torch.rotation * Quat::from_rotation_x(-DIP);
    own.map_or(torch, |middle| Pose::new(middle + AERIAL, dipped))
}
