//! Which lamps a view has, and which of those each object gets.

use alloc::vec::Vec;

use asset::{Aabb, Color, Lamp};
use draw::console::{BEAM_REACH, beam_window};
use draw::{Detail, Lamps, Light, Window};
use glam::{Affine3A, Vec3};

use crate::Scene;
use crate::frustum::Frustum;
use crate::rooms::{Places, Sight};

/// A sun whose red, green and blue add up to less is a moon.
const SUNSHINE: u16 = 110;

/// Where a point or spot light's light goes, in world space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    pub(crate) origin: Vec3,
    pub(crate) length: f32,
    /// A spot's axis, and the cosine and sine of its outer cone.
    pub(crate) cone: Option<(Vec3, f32, f32)>,
    /// Around all of it.
    bounds: Aabb,
}

impl Reach {
    pub(crate) fn of(lamp: &Lamp) -> Option<Self> {
        let (origin, length, cone) = match *lamp {
            Lamp::Sun { .. } => return None,
            Lamp::Point { position, range, .. } => (position, range * BEAM_REACH, None),
            Lamp::Spot { position, range, direction, outer, .. } => {
                let cosine = outer.clamp(0.0, 1.0);
                (
                    position,
                    range * BEAM_REACH,
                    Some((direction, cosine, libm::sqrtf(1.0 - cosine * cosine))),
                )
            }
        };
        // Along each axis a cone goes furthest on its edge nearest to that axis, or on the axis itself.
        let furthest = |sign: f32| {
            cone.map_or(Vec3::ONE, |(axis, cosine, sine)| {
                (axis * sign).map(|along| match along >= cosine {
                    true => 1.0,
                    false => (along * cosine + libm::sqrtf((1.0 - along * along).max(0.0)) * sine)
                        .max(0.0),
                })
            })
        };
        let bounds =
            Aabb { min: origin - furthest(-1.0) * length, max: origin + furthest(1.0) * length };
        Some(Self { origin, length, cone, bounds })
    }

    #[inline]
    pub(crate) fn touches(&self, centre: Vec3, radius: f32) -> bool {
        let (way, reach) = (centre - self.origin, self.length + radius);
        let squared = way.length_squared();
        squared < reach * reach
            && self.cone.is_none_or(|(axis, cosine, sine)| {
                // The sphere is `across * cosine - along * sine` from the cone's side.
                let along = way.dot(axis);
                let allowed = radius + along * sine;
                along > -radius
                    && allowed > 0.0
                    && (squared - along * along) * cosine * cosine < allowed * allowed
            })
    }

    pub(crate) fn touches_box(&self, bounds: &Aabb, (centre, radius): (Vec3, f32)) -> bool {
        self.bounds.overlaps(bounds) && self.touches(centre, radius)
    }
}

/// The share of its reach within which a lamp of this colour gives four 255ths or more.
fn noticed(Color([red, green, blue, _]): Color) -> f32 {
    let times_over = (f32::from(red.max(green).max(blue)) / 4.0 - 1.0).max(1.0);
    (libm::sqrtf(times_over / Lamp::FALLOFF) / BEAM_REACH).min(1.0)
}

/// One of a view's lights, in world space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chosen {
    pub(crate) lamp: Lamp,
    pub(crate) reach: Option<Reach>,
    pub(crate) carrier: Option<u16>,
    /// Where a baked lamp stands. Walls keep it from things elsewhere, with no shadow map.
    fixed_in: Option<Places>,
    importance: f32,
}

impl Chosen {
    pub(crate) fn is_live(&self) -> bool {
        self.fixed_in.is_none()
    }

    /// About how much of it arrives at a point.
    #[inline]
    fn strength(&self, point: Vec3, falloff: f32) -> f32 {
        let brightness = f32::from(self.lamp.color().brightness());
        self.reach.map_or(brightness, |Reach { origin, length, .. }| {
            let squared = length * length;
            brightness * squared / (squared + falloff * origin.distance_squared(point))
        })
    }
}

#[derive(Debug, Default)]
pub(crate) struct Lights {
    /// The most important first.
    pub(crate) chosen: Vec<Chosen>,
    /// The places of those that light scenery. All its parts agree, so that no seam shows.
    on_scenery: Vec<u8>,
    /// The suns after the first, which are all that most things get.
    fills: Lamps,
}

/// What a view asks of its lights.
pub(crate) struct Wants<'a> {
    pub(crate) eye: Vec3,
    pub(crate) world_to_eye: &'a Affine3A,
    pub(crate) frustum: &'a Frustum,
    pub(crate) sight: &'a Sight,
    pub(crate) window: Window,
    pub(crate) detail: &'a Detail,
}

impl Lights {
    /// Suns come first, then the daylight, then other lamps by how much of the view they can light.
    pub(crate) fn choose(&mut self, Scene { map, cast, .. }: Scene, wants: &Wants) {
        const SUN: f32 = 1000.0;
        let daylight = map.daylight();
        let fixed = map.lamps.iter().enumerate().map(|(number, lamp)| {
            let places = lamp.position().map_or(Places::OUTDOORS, |at| Places::at(&map.rooms, at));
            let fixed_in = (Some(number) != daylight).then_some(places);
            (lamp.colored(cast.fixed_color(map, number)), None, fixed_in)
        });
        let live = cast.lamps.iter().map(|it| (it.lamp, it.carrier, None));
        self.chosen.clear();
        for (lamp, carrier, fixed_in) in
            fixed.chain(live).filter(|it| it.0.color().brightness() > 0)
        {
            let reach = Reach::of(&if fixed_in.is_some() {
                lamp.ranged(noticed(lamp.color()))
            } else {
                lamp
            });
            let is_seen = |reach: Reach| {
                fixed_in.is_none_or(|places| wants.sight.reaches(places))
                    && wants.frustum.touches_box(&reach.bounds, wants.world_to_eye)
            };
            if reach.is_none_or(is_seen) {
                let mut light = Chosen { lamp, reach, carrier, fixed_in, importance: 0.0 };
                light.importance = match (reach, fixed_in) {
                    (Some(_), _) => light.strength(wants.eye, 4.0),
                    (None, Some(_)) => light.strength(wants.eye, 4.0) * SUN,
                    (None, None) => SUN - 1.0,
                };
                let rank =
                    self.chosen.partition_point(|other| other.importance >= light.importance);
                self.chosen.insert(rank, light);
                self.chosen.truncate(wants.detail.lights);
            }
        }
        let live = (0..).zip(&self.chosen).filter(|(_, it)| it.is_live() && it.reach.is_some());
        let suns = (0..).zip(&self.chosen).filter(|(_, it)| it.reach.is_none());
        let fills = suns.skip(self.sunlight().is_some().into());
        self.fills = fills.clone().map(|(place, _)| place).collect();
        self.on_scenery.clear();
        self.on_scenery.extend(fills.filter(|(_, it)| it.is_live()).map(|(place, _)| place));
        let is_sunny = self.is_sunny() && Places::at(&map.rooms, wants.eye) == Places::OUTDOORS;
        let mut cover = wants.detail.beam_cover / if is_sunny { 2.0 } else { 1.0 };
        let affordable = live.take_while(|(_, it)| {
            cover -= beam_window(&it.lamp.moved(wants.world_to_eye)).share_of(wants.window);
            cover >= 0.0
        });
        self.on_scenery
            .extend(affordable.map(|(place, _)| place).take(wants.detail.lamps_on_scenery));
    }

    /// The way that the first light travels, if it is a sun.
    pub(crate) fn sunlight(&self) -> Option<Vec3> {
        match self.chosen.first()?.lamp {
            Lamp::Sun { direction, .. } => Some(direction),
            _ => None,
        }
    }

    pub(crate) fn is_sunny(&self) -> bool {
        self.chosen
            .first()
            .is_some_and(|it| it.reach.is_none() && it.lamp.color().brightness() >= SUNSHINE)
    }

    #[inline]
    pub(crate) fn spots_among(&self, lamps: Lamps) -> usize {
        lamps.iter().filter(|&place| matches!(self.chosen[place].lamp, Lamp::Spot { .. })).count()
    }

    pub(crate) fn in_eye_space(&self, world_to_eye: &Affine3A) -> impl Iterator<Item = Light> {
        self.chosen
            .iter()
            .map(|it| Light { lamp: it.lamp.moved(world_to_eye), is_baked: !it.is_live() })
    }

    #[inline]
    pub(crate) fn for_thing(&self, key: u16, places: Places, centre: Vec3, radius: f32) -> Lamps {
        const FALLOFF: f32 = Lamp::FALLOFF * BEAM_REACH * BEAM_REACH;
        let mut lamps = self.chosen.iter().filter_map(|it| it.reach.as_ref());
        if places == Places::OUTDOORS && !lamps.any(|it| it.touches(centre, radius)) {
            return self.fills;
        }
        let (mut best, mut count) = ([(0.0, 0); Lamps::MOST], 0);
        for (place, light) in (0..).zip(&self.chosen).skip(self.sunlight().is_some().into()) {
            if light.reach.is_none_or(|reach| reach.touches(centre, radius))
                && light.carrier != Some(key)
                && light.fixed_in.is_none_or(|own| own.meets(places))
            {
                let mut entry = (light.strength(centre, FALLOFF), place);
                for kept in best.iter_mut().take(count + 1) {
                    if entry.0 > kept.0 {
                        core::mem::swap(kept, &mut entry);
                    }
                }
                count += 1;
            }
        }
        best.iter().take(count).map(|&(_, place)| place).collect()
    }

    pub(crate) fn for_scenery(&self, bounds: &Aabb, sphere: (Vec3, f32)) -> Lamps {
        let reaches = |&place: &u8| {
            self.chosen[usize::from(place)].reach.is_none_or(|it| it.touches_box(bounds, sphere))
        };
        self.on_scenery.iter().copied().filter(reaches).collect()
    }

    /// The level of ground that the sun does not reach.
    pub(crate) fn shade(&self, ambient: Color) -> Color {
        let fills = self.chosen.iter().skip(1).filter(|it| it.reach.is_none() && !it.is_live());
        let level = fills.map(|it| it.lamp.shine(Vec3::ZERO, Vec3::Y)).sum::<Vec3>();
        Color::from_vec3(ambient.to_vec3() + level)
    }
}
