//! Which lights of a view get shadow maps, and what lies in each.

use alloc::vec::Vec;

use asset::{Aabb, Color, Pose};
use draw::{Detail, Shadow, ShadowShape};
use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};

use crate::Camera;
use crate::lights::{Lights, Reach};
use crate::queue::{Layer, Queue};

/// The sun's square moves in this share of its half side: whole texels, so that edges stay still.
const STRIDE: f32 = 1.0 / 16.0;
/// How far ahead of the eye its middle is, in half sides.
const LEAD: f32 = 0.75;
/// Its depth in metres with things alone, and with scenery, which may stand far up the light.
const DEPTHS: [f32; 2] = [64.0, 200.0];
/// A wider spot light would spread its map too thin.
const WIDEST_SLOPE: f32 = 2.0;
/// The square is divided into this many cells each way, with a bit for each.
const CELLS: f32 = 8.0;

/// The square through which the sun casts shadows.
#[derive(Debug)]
pub(crate) struct Square {
    pose: Pose,
    world_to_light: Affine3A,
    half: f32,
    far: f32,
    /// The cells that hold a caster. Scenery under none of them is drawn without the map.
    occupied: u64,
}

impl Square {
    fn new(camera: &Camera, light: Vec3, detail: &Detail) -> Self {
        let (half, far) = (detail.sun_shadow, DEPTHS[usize::from(detail.has_scenery_shadows)]);
        let rotation = Quat::from_rotation_arc(Vec3::NEG_Z, light);
        let middle = rotation.conjugate() * camera.pose.transform(Vec3::NEG_Z * half * LEAD);
        let middle = (middle / (half * STRIDE)).round() * (half * STRIDE);
        let pose = Pose::new(rotation * (middle + Vec3::Z * far * 0.6), rotation);
        let world_to_light = Camera { pose, ..*camera }.world_to_eye();
        Self { pose, world_to_light, half, far, occupied: 0 }
    }

    fn cells(&self, centre: Vec2, reach: Vec2) -> u64 {
        let cell = |at: Vec2| (at / self.half + 1.0) * (CELLS / 2.0);
        let (min, max) = (cell(centre - reach), cell(centre + reach));
        if min.max_element() >= CELLS || max.min_element() < 0.0 {
            return 0;
        }
        let [min, max] = [min, max].map(|it| it.min(Vec2::splat(CELLS - 1.0)).as_uvec2());
        let columns = u64::from_ne_bytes([(u8::MAX << min.x) & (u8::MAX >> (7 - max.x)); 8]);
        columns & (u64::MAX << (8 * min.y)) & (u64::MAX >> (8 * (7 - max.y)))
    }

    /// Where a sphere is across the light, if it lies wholly within.
    #[inline]
    pub(crate) fn holds(&self, centre: Vec3, radius: f32) -> Option<Vec2> {
        let at = self.world_to_light.transform_point3(centre);
        let is_within = at.xy().abs().max_element() + radius < self.half * 0.98;
        (is_within && (radius..self.far - radius).contains(&-at.z)).then(|| at.xy())
    }

    pub(crate) fn occupy(&mut self, at: Vec2, radius: f32) {
        self.occupied |= self.cells(at, Vec2::splat(radius));
    }

    /// Whether a box reaches into the square, and whether it lies under any caster.
    pub(crate) fn meets(&self, bounds: &Aabb) -> (bool, bool) {
        let centre = self.world_to_light.transform_point3(bounds.centre());
        let reach = self.world_to_light.matrix3.abs() * bounds.half();
        let cells = self.cells(centre.xy(), reach.xy());
        (cells != 0, cells & self.occupied != 0)
    }
}

/// A live lamp with a shadow map.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shaded {
    /// Among the view's shadows.
    pub(crate) number: u8,
    light: u8,
    pub(crate) reach: Reach,
    pub(crate) carrier: Option<u16>,
}

#[derive(Debug, Default)]
pub(crate) struct Shadows {
    /// If there is one, it is shadow zero.
    pub(crate) sun: Option<Square>,
    pub(crate) lamps: Vec<Shaded>,
}

impl Shadows {
    pub(crate) fn plan(&mut self, camera: &Camera, lights: &Lights, detail: &Detail) {
        // Where time is short, a moon's is better spent on beams.
        let is_worth_it = lights.is_sunny() || detail.has_scenery_shadows;
        let sunlight = lights.sunlight().filter(|_| detail.sun_shadow > 0.0 && is_worth_it);
        self.sun = sunlight.map(|light| Square::new(camera, light, detail));
        self.lamps.clear();
        let mut left = [detail.point_shadows, detail.spot_shadows];
        for (light, chosen) in (0..).zip(&lights.chosen).filter(|it| it.1.is_live()) {
            let Some(reach) = chosen.reach else { continue };
            let number = self.lamps.len() as u8 + u8::from(self.sun.is_some());
            let left = &mut left[usize::from(reach.cone.is_some())];
            if *left > 0 && u32::from(number) < u8::BITS {
                *left -= 1;
                self.lamps.push(Shaded { number, light, reach, carrier: chosen.carrier });
            }
        }
    }

    /// Once the queue has been flushed.
    pub(crate) fn listed(
        &self,
        camera: &Camera,
        queue: &Queue,
        shade: Color,
    ) -> impl Iterator<Item = Shadow> {
        let sun =
            self.sun.iter().map(|it| (0, it.pose, ShadowShape::Sun { half: it.half }, it.far));
        let lamps = self.lamps.iter().map(|&Shaded { light, reach, .. }| {
            let (rotation, shape) =
                reach.cone.map_or((Quat::IDENTITY, ShadowShape::Point), |cone| {
                    let slope = (cone.2 / cone.1 * 1.05).clamp(0.1, WIDEST_SLOPE);
                    (Quat::from_rotation_arc(Vec3::NEG_Z, cone.0), ShadowShape::Spot { slope })
                });
            (light, Pose::new(reach.origin, rotation), shape, reach.length)
        });
        (0..).zip(sun.chain(lamps)).map(move |(number, (light, pose, shape, far))| {
            let layer = |layer| queue.flushed(layer, layer);
            Shadow {
                light,
                eye_to_light: Camera { pose, ..*camera }.place(camera.pose),
                shape,
                far,
                casters: layer(Layer::Caster(number)),
                baked_casters: layer(Layer::BakedCaster(number)),
                shade,
            }
        })
    }
}
