//! The map: its sky, its scenery, and copies of its ground out to the horizon.

use asset::{Aabb, Color, Horizon, Part};
use draw::{Lighting, Object};
use glam::{Affine3A, Vec3, vec3};

use super::Pass;
use crate::camera::FAR;
use crate::daylight;
use crate::queue::Layer;
use crate::rooms::Places;
use crate::water;

/// How many copies of wrapping ground are drawn on each side of the map, at most.
const HORIZON_RINGS: i32 = 3;
/// A part with less height than this is a floor and shades nothing, unless it has headroom above
/// the first spawn.
const FLAT: f32 = 0.1;
const HEADROOM: f32 = 1.0;
/// A decal is drawn at this share of its distance, in the same pixels. At the same depth as its
/// ground, GX's rounding would let that show through.
const DECAL_DISTANCE: f32 = 0.999;

impl Pass<'_> {
    /// `places` has an entry for each part of the scenery.
    pub(crate) fn add_map(&mut self, places: &[Places]) {
        let (pack, map) = (self.scene.pack, self.scene.map);
        for (part, &places) in pack[map.scenery].parts.iter().zip(places) {
            self.add_part(part, Vec3::ZERO, places);
        }
        if let Some(Horizon { model, period }) = map.horizon {
            let reach = map.fog_end.min(self.detail.view_distance);
            let rings = ((reach / period) as i32).clamp(0, HORIZON_RINGS - 1) + 1;
            let copies = (-rings..=rings)
                .flat_map(|x| (-rings..=rings).map(move |z| vec3(x as f32, 0.0, z as f32)));
            for shift in copies.filter(|copy| *copy != Vec3::ZERO).map(|copy| copy * period) {
                for part in &pack[model].parts {
                    if -self.world_to_eye.transform_point3(part.centre + shift).z - part.radius
                        < reach
                    {
                        self.add_part(part, shift, Places::OUTDOORS);
                    }
                }
            }
        }
        // Even indoors, so that a gap in a wall shows sky rather than nothing.
        let turn = Affine3A::from_quat(self.shot.camera.pose.rotation.conjugate());
        let reach =
            self.detail.view_distance.min(water::sight(map, self.shot.camera.pose.position));
        let nearer = turn * Affine3A::from_scale(Vec3::splat((reach / FAR).min(1.0)));
        let day = daylight::painted_sky(self.scene);
        for part in pack[map.sky].parts.iter().filter(|part| day > 0 || !part.painted) {
            if self.frustum.touches_box(&part.bounds, &nearer) {
                let tint = Color::WHITE.with_alpha(if part.painted { day } else { u8::MAX });
                let lighting = Lighting::open(map.ambient);
                self.push(
                    Layer::Sky,
                    0.0,
                    &Object { lighting, tint, ..Object::new(part.mesh, part.material, turn) },
                );
            }
        }
    }

    #[inline]
    fn add_part(&mut self, part: &Part, shift: Vec3, places: Places) {
        let (material, sphere) =
            (&self.scene.pack[part.material], (part.centre + shift, part.radius));
        let bounds = Aabb { min: part.bounds.min + shift, max: part.bounds.max + shift };
        let (to_eye, centre) = (self.world_to_eye, self.world_to_eye.transform_point3(sphere.0));
        let is_seen = self
            .sees(places, |it| it.touches(centre, part.radius) && it.touches_box(&bounds, &to_eye));
        let is_low = |spawn: &asset::Pose| bounds.max.y < spawn.position.y + HEADROOM;
        let is_floor = bounds.max.y - bounds.min.y <= FLAT
            && self.scene.map.spawns.first().is_some_and(is_low);
        let may_cast = material.blend.writes_depth() && !part.decal && !is_floor;
        let has_maps = self.detail.has_scenery_shadows || !self.shadows.lamps.is_empty();
        if !(is_seen || may_cast && has_maps) {
            return;
        }

        let eye = self.shot.camera.pose.position;
        let distance = eye.clamp(bounds.min, bounds.max).distance(eye);
        let mut place = Affine3A { translation: to_eye.transform_point3a(shift.into()), ..to_eye };
        if part.decal {
            place.matrix3 *= DECAL_DISTANCE;
            place.translation *= DECAL_DISTANCE;
        }
        let mut object =
            Object::new(part.mesh_within(self.unseen_error(distance)), part.material, place);
        let (is_in_square, is_shaded) =
            self.shadows.sun.as_ref().map_or((false, false), |it| it.meets(&bounds));
        if may_cast && is_in_square && self.detail.has_scenery_shadows {
            self.push(Layer::BakedCaster(0), 0.0, &object);
        }
        let mut shadows = u8::from(is_shaded && places.meets(Places::OUTDOORS));
        for at in 0..self.shadows.lamps.len() {
            let lamp = self.shadows.lamps[at];
            if lamp.reach.touches_box(&bounds, sphere) {
                shadows |= 1 << lamp.number;
                if may_cast {
                    self.push(Layer::Caster(lamp.number), 0.0, &object);
                }
            }
        }
        if is_seen {
            object.lighting = Lighting {
                sun: if places.meets(Places::OUTDOORS) { u8::MAX } else { 0 },
                lamps: self.lights.for_scenery(&bounds, sphere),
                is_under_water: self
                    .water
                    .is_some_and(|it| it.overlaps(&bounds) && bounds.min.y < it.max.y - FLAT),
                shadows,
                ..Lighting::open(self.scene.map.ambient)
            };
            self.show(part, material, -centre.z, &object);
        }
    }
}
