//! What water does to a view: ripples of light beneath it, and murk when the eye is in it.

use asset::{Aabb, Color, Map, TextureId};
use draw::{Caustics, DrawList, Fog};
use glam::{Affine3A, Vec2, Vec3, Vec4, vec2};

use crate::Camera;

const MURK: Fog = Fog { color: Color::rgb(36, 132, 164), start: -4.0, end: 30.0 };
const RIPPLES: Color = Color::rgb(215, 255, 250);
/// The ripples are full this many metres down, or in deep water at this share of its depth: GX
/// looks the depth up in a ramp, whose coordinate overflows at 64.
const ONSET: (f32, f32) = (0.25, 1.0 / 32.0);
/// In deeper water than this they are fainter.
const SHALLOW: f32 = 13.0;
/// Where sight ends, a level of detail may stray this many times further than in clear air.
const BLUR: f32 = 9.0;
/// For each layer, how its texture's first axis lies in repeats a metre, and how many times it
/// drifts round in a [`DrawList::CYCLE`].
const LAYERS: [(Vec2, Vec2); 2] =
    [(vec2(0.21, 0.04), vec2(5.0, 3.0)), (vec2(-0.09, 0.15), vec2(-4.0, 6.0))];

/// The water that is nearest to a point.
pub(crate) fn nearest(map: &Map, point: Vec3) -> Option<&Aabb> {
    let distance = |water: &Aabb| point.clamp(water.min, water.max).distance_squared(point);
    map.waters.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// The map's own fog, drawn in to the distance that can be seen.
pub(crate) fn fog(map: &Map, eye: Vec3, distance: f32) -> Fog {
    let share = (distance / map.fog_end.max(1.0)).min(1.0);
    let fog = Fog { color: map.fog_color, start: map.fog_start * share, end: map.fog_end * share };
    if !has_thick_fog(map) && is_wet(map, eye) { MURK } else { fog }
}

/// How far anything can be made out. In a map that lies under water, the fog's end hides all.
pub(crate) fn sight(map: &Map, eye: Vec3) -> f32 {
    let is_at_sea = |water: &Aabb| water.contains(eye.with_y(eye.y.min(water.max.y)));
    if has_thick_fog(map) && map.waters.iter().any(is_at_sea) { map.fog_end } else { f32::MAX }
}

/// How much further a level of detail may stray, for each square metre of its distance.
pub(crate) fn murk(map: &Map, eye: Vec3) -> f32 {
    let sight = sight(map, eye);
    BLUR / sight / sight
}

/// As a map that lies under water has.
fn has_thick_fog(map: &Map) -> bool {
    let fog = Fog { color: map.fog_color, start: map.fog_start, end: map.fog_end };
    fog.slope().is_some() && map.fog_end <= 4.0 * MURK.end
}

fn is_wet(map: &Map, point: Vec3) -> bool {
    map.waters.iter().any(|water| water.contains(point))
}

pub(crate) fn caustics(
    texture: TextureId,
    water: &Aabb,
    camera: &Camera,
    seconds: f32,
) -> Caustics {
    let eye = camera.pose.position;
    let turn = Affine3A::from_quat(camera.pose.rotation.conjugate());
    let plane = |along: Vec3, offset: f32| -> Vec4 { turn.transform_vector3(along).extend(offset) };
    let uv = LAYERS.map(|(first, drift)| {
        [(first, drift.x), (first.perp(), drift.y)].map(|(axis, drift)| {
            // Leaning a little, so that a wall gets ripples rather than stripes.
            let along = Vec3::new(axis.x, 0.4 * axis.y, axis.y);
            let offset = along.dot(eye) + drift * seconds / DrawList::CYCLE;
            plane(along, offset - libm::floorf(offset))
        })
    });
    let deepest = water.max.y - water.min.y;
    let color = Color::from_vec3(RIPPLES.to_vec3() * (SHALLOW / deepest).min(1.0));
    let depth = plane(Vec3::NEG_Y, water.max.y - eye.y) / ONSET.0.max(ONSET.1 * deepest);
    Caustics { texture, color, uv, depth }
}
