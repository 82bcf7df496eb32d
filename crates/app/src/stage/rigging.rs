//! What is seen of a world beside its things: cords, grabbers' beams, and powered parts at work.

use asset::{Color, Map, Pose};
use client::Replica;
use glam::{Affine3A, Vec3, vec3};
use render::{Cast, Ink, LiveLamp, Puff, Spray, Strand};
use sim::{Cord, CordStyle, Look, Slot};

use super::life::BUBBLES;

const FLAME: Spray = Spray {
    ink: Ink::Glow,
    count: 7,
    life: 0.22,
    is_steady: true,
    scatter: 0.8,
    lift: 0.0,
    radii: [0.45, 0.12],
    colors: [Color([255, 230, 130, 255]), Color([255, 70, 20, 120])],
};
const SMOKE: Spray = Spray {
    ink: Ink::Puff,
    count: 4,
    life: 0.6,
    lift: 2.0,
    radii: [0.12, 0.5],
    colors: [Color([240, 236, 228, 130]), Color([235, 235, 240, 0])],
    ..FLAME
};
/// From a walker's middle, as it faces.
const HAND: Vec3 = vec3(0.3, 0.15, -0.4);

/// What a model does while its look [is on](Look::is_on).
#[derive(Clone, Copy)]
pub(super) enum Working {
    Thruster,
    Hover,
    Lamp,
    Ballast,
}

impl Working {
    pub(super) fn of(model: &str) -> Option<Self> {
        match model {
            "thruster" => Some(Self::Thruster),
            "hover" => Some(Self::Hover),
            "lamp" => Some(Self::Lamp),
            "ballast" => Some(Self::Ballast),
            _ => None,
        }
    }

    pub(super) fn show(self, cast: &mut Cast, map: &Map, slot: Slot, look: Look, pose: Pose) {
        let (out, at) = (pose.rotation * Vec3::Y, pose.position);
        match self {
            Self::Thruster if map.waters.iter().any(|water| water.contains(at)) => {
                let wash = Spray { life: 0.7, scatter: 0.6, ..BUBBLES };
                cast.puffs.extend(wash.puffs(at + out * 0.35, out * 4.0, cast.seconds, slot.0));
            }
            Self::Thruster => {
                cast.puffs.extend(FLAME.puffs(at + out * 0.35, out * 7.0, cast.seconds, slot.0));
                cast.puffs.extend(SMOKE.puffs(at + out * 1.4, out * 3.0, cast.seconds, slot.0));
            }
            Self::Hover => {
                let radius = 0.7 + 0.08 * libm::sinf(cast.seconds * core::f32::consts::TAU * 3.0);
                let position = at + Vec3::NEG_Y * 0.35;
                cast.puffs.push(Puff { ink: Ink::Glow, position, radius, color: look.paint });
            }
            Self::Ballast => cast.puffs.extend(BUBBLES.puffs(at, Vec3::Y, cast.seconds, slot.0)),
            Self::Lamp => {
                let lamp =
                    look.lamp().moved(&Affine3A::from_rotation_translation(pose.rotation, at));
                cast.lamps.push(LiveLamp { lamp, carrier: Some(slot.0) });
            }
        }
    }
}

/// It sags by what its ends leave of its `length`.
pub(crate) fn strand(style: CordStyle, ends: [Vec3; 2], length: f32) -> Strand {
    let (ink, width, color) = match style {
        CordStyle::Rope => (Ink::Rope, 0.08, Color::rgb(240, 200, 130)),
        CordStyle::String => (Ink::Line, 0.015, Color::rgb(250, 246, 236)),
        CordStyle::Cable => (Ink::Rope, 0.06, Color::rgb(120, 130, 150)),
        CordStyle::Spring => (Ink::Coil, 0.3, Color::rgb(255, 204, 56)),
        CordStyle::Rod => (Ink::Line, 0.12, Color::rgb(200, 210, 224)),
    };
    let slack = length * length - ends[0].distance_squared(ends[1]);
    let sag = if slack > 0.0 { libm::sqrtf(slack) * 0.43 } else { 0.0 };
    Strand { ink, ends, bow: Vec3::NEG_Y * sag.min(3.0), width, color }
}

pub(super) fn add_cords(cast: &mut Cast, world: &Replica) {
    let place = |(slot, point): (Option<Slot>, Vec3)| match slot {
        Some(slot) => world.pose(slot).map(|pose| pose.transform(point)),
        None => Some(point),
    };
    for &Cord { style, ends, length } in world.scene().cords().values() {
        if let [Some(from), Some(to)] = ends.map(place) {
            cast.strands.push(strand(style, [from, to], length));
        }
    }
}

pub(super) fn add_beams(cast: &mut Cast, world: &Replica) {
    for player in world.scene().players() {
        let held = player.held.filter(|(_, point)| point.is_finite());
        let grip = held.and_then(|(slot, point)| Some(world.pose(slot)?.transform(point)));
        if let Some((to, body)) = grip.zip(world.pose(player.body)) {
            let (from, color) = (body.transform(HAND), player.color.mixed(Color::WHITE, 0.35));
            let bow = Vec3::Y * 0.06 * from.distance(to);
            cast.strands.push(Strand { ink: Ink::Beam, ends: [from, to], bow, width: 0.22, color });
            cast.puffs.push(Puff { ink: Ink::Glow, position: to, radius: 0.4, color });
        }
    }
}

/// A frame of light around the place that a challenge leads to.
pub(super) fn add_beacon(cast: &mut Cast, (middle, size): (Vec3, Vec3)) {
    const COLOR: Color = Color::rgb(255, 204, 56);
    if !(middle + size).is_finite() {
        return;
    }
    let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)];
    let corner = |(x, z): (f32, f32), y: f32| middle + size * vec3(x, y, z);
    let beam = |ends| Strand { ink: Ink::Beam, ends, bow: Vec3::ZERO, width: 0.6, color: COLOR };
    for pair in corners.windows(2) {
        cast.strands.push(beam([corner(pair[0], -0.5), corner(pair[0], 0.5)]));
        cast.strands.push(beam([corner(pair[0], 0.5), corner(pair[1], 0.5)]));
    }
}
