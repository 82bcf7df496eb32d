//! What is seen of animals, creatures and loot beyond their poses, and the map's bubbles.
//! All of it follows from the world's clock, so every machine shows the same.

use core::f32::consts::TAU;

use asset::{Color, Map};
use glam::{Quat, Vec3};
use render::{Cast, Ink, Puff, Spray, Thing};
use sim::{Look, Role};

pub(super) const BUBBLES: Spray = Spray {
    ink: Ink::Bubble,
    count: 8,
    life: 1.5,
    is_steady: true,
    scatter: 0.35,
    lift: 1.0,
    radii: [0.05, 0.14],
    colors: [Color([255, 255, 255, 230]), Color([255, 255, 255, 40])],
};
const VENT: Spray =
    Spray { count: 12, life: 6.0, scatter: 0.12, lift: 0.2, radii: [0.07, 0.24], ..BUBBLES };
const SCORCHING: Spray = Spray {
    ink: Ink::Spark,
    count: 8,
    life: 0.5,
    scatter: 1.6,
    lift: 5.0,
    radii: [0.2, 0.05],
    colors: [Color([255, 230, 150, 255]), Color([255, 90, 30, 160])],
    ..BUBBLES
};
const SINGED: Spray = Spray {
    ink: Ink::Puff,
    count: 3,
    life: 0.7,
    scatter: 0.4,
    lift: 3.0,
    radii: [0.3, 0.6],
    colors: [Color([200, 150, 230, 170]), Color([90, 70, 130, 0])],
    ..BUBBLES
};
/// Around a creature in the dark, and one that burns.
const AURAS: [Color; 2] = [Color([150, 60, 255, 110]), Color([255, 150, 70, 170])];
const GLINT: Color = Color([255, 235, 160, 130]);
const TWINKLE: Spray = Spray {
    count: 2,
    life: 1.25,
    scatter: 0.3,
    lift: 0.0,
    radii: [0.2, 0.0],
    colors: [GLINT.with_alpha(255); 2],
    ..SCORCHING
};

pub(super) fn vents(map: &Map) -> impl Iterator<Item = Vec3> {
    let vents = map.markers.iter().filter(|marker| marker.kind == "bubbles");
    vents.map(|marker| marker.pose.position).take(asset::limits::VENTS)
}

pub(super) fn add_bubbles(cast: &mut Cast, vents: &[Vec3]) {
    for (seed, &vent) in (0..).zip(vents) {
        cast.puffs.extend(VENT.puffs(vent, Vec3::Y, cast.seconds, seed));
    }
}

/// Stars circle the head of a player who is down.
pub(super) fn add_daze(cast: &mut Cast, middle: Vec3) {
    let seconds = cast.seconds;
    cast.puffs.extend([0.0, 1.0, 2.0].map(|star| {
        let way = Quat::from_rotation_y(TAU * (seconds / 2.0 + star / 3.0)) * Vec3::X;
        let position = middle + way * 0.45 + Vec3::Y * 0.45;
        Puff { ink: Ink::Spark, position, radius: 0.18, color: GLINT.with_alpha(255) }
    }));
}

/// For a thing that is about to join the cast.
pub(super) fn enliven(thing: &mut Thing, look: Look, cast: &mut Cast) {
    let position = thing.pose.position;
    thing.tempo = if look.is_frozen { 0 } else { 1 + u8::from(look.is_on) };
    match look.role {
        Role::Creature => {
            let color = AURAS[usize::from(look.is_on)];
            cast.puffs.push(Puff { ink: Ink::Glow, position, radius: 1.3, color });
            for spray in [SCORCHING, SINGED].iter().filter(|_| look.is_on) {
                cast.puffs.extend(spray.puffs(position, Vec3::Y, cast.seconds, thing.key));
            }
        }
        Role::Loot => {
            let phase = cast.seconds * TAU / 4.0 + position.x;
            thing.pose.rotation = Quat::from_rotation_y(phase + 2.0 * position.y);
            thing.pose.position.y += 0.06 * libm::sinf(2.0 * phase);
            let color = if look.paint == Color::WHITE { GLINT } else { look.paint };
            cast.puffs.push(Puff { ink: Ink::Glow, position, radius: 0.7, color });
            cast.puffs.extend(TWINKLE.puffs(position, Vec3::Y * 0.7, cast.seconds, thing.key));
        }
        _ => {}
    }
}
