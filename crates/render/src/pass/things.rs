//! What moves: culled, lit, posed, and given a shadow of one kind or the other.

use alloc::vec::Vec;

use asset::{Aabb, Color};
use draw::{Bend, Lighting, Object, Style};
use glam::{Affine3A, Vec3};

use super::Pass;
use crate::catalog::{Bulk, Entry, takes_paint};
use crate::queue::Layer;
use crate::rooms::Places;
use crate::{Act, Aid, Motion, Play, Thing, bones};

/// Soft spots fade out over the last `BLOB_FADE` metres of this depth.
const BLOB_DEPTH: f32 = 70.0;
const BLOB_FADE: f32 = 20.0;
/// In moonlight they are hard to see, and end sooner.
const MOONLIT_BLOB_DEPTH: f32 = 36.0;
/// A thing's soft spot may be in view though the thing is this far out of it.
const SHADOW_MARGIN: f32 = 6.0;
/// In a crowd only the nearest have shadows: one for this many triangles of the budget.
const TRIANGLES_A_SHADOW: usize = 560;
/// A thing with a smaller radius on the canvas has light from no side in particular.
const SMALL: f32 = 16.0;
/// One with a smaller one still takes a single probe.
const TINY: f32 = 8.0;
/// A skeleton's idle is not seen if its radius is under this many times the error that is not.
const STILL: f32 = 10.0;
/// In units of the canvas.
const OUTLINE_WIDTH: f32 = 2.5;

#[derive(Clone, Copy, Debug)]
struct Candidate {
    thing: usize,
    /// In the world, and in eye space.
    middle: Vec3,
    centre: Vec3,
    radius: f32,
    /// The bits of its distance squared, which sort as that does.
    distance: u32,
}

/// Memory that is kept from view to view.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    candidates: Vec<Candidate>,
    distances: Vec<u32>,
    pub(super) bones: Vec<Affine3A>,
}

/// How a thing's parts are to be queued.
pub(super) struct Treatment {
    pub(super) lighting: Lighting,
    pub(super) style: Style,
    pub(super) is_seen: bool,
    /// A bit for each shadow map that it is in.
    pub(super) casts: u8,
    pub(super) depth: f32,
    pub(super) scale: f32,
}

impl Pass<'_> {
    pub(crate) fn add_things(&mut self, scratch: &mut Scratch) {
        let (things, catalog) = (&self.scene.cast.things, self.catalog);
        let Scratch { candidates, distances, bones } = scratch;
        candidates.clear();
        for (number, thing) in things.iter().enumerate() {
            let Some(Entry { bulk, .. }) = catalog.of(thing) else { continue };
            let middle = thing.pose.transform(bulk.centre);
            let centre = self.world_to_eye.transform_point3(middle);
            let is_near = self.frustum.touches(centre, bulk.radius + SHADOW_MARGIN);
            let may_cast = || {
                self.shadows.sun.as_ref().is_some_and(|it| it.holds(middle, bulk.radius).is_some())
                    || self.shadows.lamps.iter().any(|it| it.reach.touches(middle, bulk.radius))
            };
            if is_near || may_cast() || self.shot.aid == Some(Aid::Unculled) {
                candidates.push(Candidate {
                    thing: number,
                    middle,
                    centre,
                    radius: bulk.radius,
                    distance: centre.length_squared().to_bits(),
                });
            }
        }

        let most = self.detail.triangles / TRIANGLES_A_SHADOW;
        distances.clear();
        distances
            .extend(candidates.iter().filter(|_| candidates.len() > most).map(|it| it.distance));
        let limit =
            if distances.is_empty() { u32::MAX } else { *distances.select_nth_unstable(most).1 };
        if self.ration.is_some() {
            candidates.sort_unstable_by_key(|it| {
                (it.centre.length_squared() / (it.radius * it.radius)).to_bits()
            });
        }
        for candidate in candidates.iter() {
            if self.ration.is_some_and(|ration| self.triangles > ration) {
                break;
            }
            let thing = &things[candidate.thing];
            if let Some(entry) = catalog.of(thing) {
                self.add_thing(thing, entry, candidate, candidate.distance < limit, bones);
            }
        }

        for ghost in self.shot.ghosts {
            let Some(entry) = catalog.of(ghost) else { continue };
            let depth = -self.world_to_eye.transform_point3(ghost.pose.position).z;
            let lighting = Lighting::open(Color::rgb(110, 110, 110));
            self.add_parts(
                ghost,
                entry,
                &Treatment {
                    lighting,
                    style: Style::Ghost,
                    is_seen: true,
                    casts: 0,
                    depth,
                    scale: 1.0,
                },
                bones,
            );
        }
    }

    #[inline]
    fn add_thing(
        &mut self,
        thing: &Thing,
        entry: &Entry,
        at: &Candidate,
        has_shadow: bool,
        bones: &mut Vec<Affine3A>,
    ) {
        let (map, &Candidate { middle, centre, .. }, radius) =
            (self.scene.map, at, entry.bulk.radius);
        let bounds = Aabb::around(middle, Vec3::splat(radius));
        // A thing on a room's floor is in that room, though its sphere reaches below.
        let upper = Aabb { min: bounds.min.with_y(middle.y), ..bounds };
        let places = Places::of(&map.rooms, &upper);
        let home = if places == Places::OUTDOORS { places } else { Places::at(&map.rooms, middle) };
        let is_seen = self.sees(places, |it| it.touches(centre, radius))
            && self.shot.hidden != Some(thing.key);

        let sun = self.shadows.sun.as_mut().filter(|_| has_shadow && home.meets(Places::OUTDOORS));
        let is_in_square =
            sun.and_then(|it| it.holds(middle, radius).map(|at| it.occupy(at, radius))).is_some();
        let mut casts = u8::from(is_in_square);
        if has_shadow {
            let lamps = self.shadows.lamps.iter().filter(|it| it.carrier != Some(thing.key));
            casts |= lamps
                .filter(|it| it.reach.touches(middle, radius))
                .fold(0, |bits, it| bits | 1 << it.number);
            if !is_in_square && (self.sight.reaches(places) || self.shot.aid == Some(Aid::Unculled))
            {
                self.add_blobs(thing, &entry.bulk, home, -centre.z);
            }
        }
        if !is_seen && casts == 0 {
            return;
        }

        let mut lighting = match -centre.z * self.grain {
            unit if radius < unit * TINY || !is_seen => self.field.rough(map, middle),
            unit if radius < unit * SMALL => self.field.plain(map, middle),
            _ => self.field.leaning(map, middle, &self.world_to_eye.matrix3),
        };
        lighting.lamps = self.lights.for_thing(thing.key, home, middle, radius);
        lighting.is_under_water = self.water.is_some_and(|water| water.overlaps(&bounds));
        lighting.shadows = casts;
        if is_in_square && self.detail.has_scenery_shadows {
            lighting.sun = u8::MAX;
        }
        self.add_parts(
            thing,
            entry,
            &Treatment {
                lighting,
                style: Style::Plain,
                is_seen,
                casts,
                depth: -centre.z,
                scale: 1.0,
            },
            bones,
        );
    }

    #[inline]
    pub(super) fn add_parts(
        &mut self,
        thing: &Thing,
        entry: &Entry,
        treatment: &Treatment,
        bones: &mut Vec<Affine3A>,
    ) {
        let &Treatment { lighting, style, is_seen, casts, depth, scale } = treatment;
        let (pack, mut place) = (self.scene.pack, self.shot.camera.place(thing.pose));
        let mut error = self.unseen_error(depth - entry.bulk.radius * scale);
        if scale != 1.0 {
            (place.matrix3, error) = (place.matrix3 * scale, error / scale);
        }
        let error = if self.shot.subject == Some(thing.key) { -1.0 } else { error };
        let (is_posed, frames) = match (&entry.rig, thing.motion) {
            (Some(_), None) if entry.bulk.radius < error * STILL => (false, Bend::Rigid),
            _ => self.animate(thing, entry, &place, bones),
        };
        let radius = (entry.bulk.radius + entry.bulk.centre.abs().element_sum()) * scale;
        let outline =
            self.shot.outlines.iter().find(|it| it.0 == thing.key && style == Style::Plain);

        for part in &pack[entry.id].parts {
            let (mesh, material) = (part.mesh_within(error), &pack[part.material]);
            let mut bend = frames;
            if is_posed && !pack[mesh].skin.envelopes.is_empty() {
                bend = Bend::Skinned { first: self.matrices.len() as u32 };
                self.matrices.extend(pack[mesh].skin.envelopes.iter().map(|it| it.matrix(bones)));
            }
            let tint = if takes_paint(&pack[entry.id], part) || style == Style::Ghost {
                thing.paint
            } else {
                Color::WHITE
            };
            let object = Object {
                mesh,
                material: part.material,
                model_to_eye: place,
                tint,
                lighting,
                bend,
                style,
                radius,
            };
            if is_seen {
                self.show(part, material, depth, &object);
            }
            if !material.blend.writes_depth() || part.decal {
                continue;
            }
            let mut left = casts;
            while left != 0 {
                self.push(Layer::Caster(left.trailing_zeros() as u8), 0.0, &object);
                left &= left - 1;
            }
            if let Some(&(_, tint)) = outline.filter(|_| is_seen && !is_posed) {
                let model_to_eye = place * swollen(&entry.bulk, depth * self.grain * OUTLINE_WIDTH);
                self.push(
                    Layer::Outline,
                    depth,
                    &Object { model_to_eye, tint, style: Style::Outline, ..object },
                );
            }
        }
    }

    /// Whether it has filled `bones`, and otherwise how the model is bent.
    #[inline]
    fn animate(
        &self,
        thing: &Thing,
        entry: &Entry,
        place: &Affine3A,
        bones: &mut Vec<Affine3A>,
    ) -> (bool, Bend) {
        let (pack, cast) = (self.scene.pack, self.scene.cast);
        // Each is at its own point of the cycle, so that a row of flags does not wave as one.
        let idle = |act| Motion {
            now: Play {
                act,
                seconds: cast.seconds * f32::from(thing.tempo) + f32::from(thing.key) * 0.37,
            },
            last: None,
        };
        let motion = thing.motion.and_then(|at| cast.motions.get(usize::from(at)).copied());
        let motion = motion
            .or_else(|| entry.idle.map(idle))
            .filter(|_| self.shot.aid != Some(Aid::BindPose));
        match (motion, &entry.rig) {
            (Some(motion), Some(rig)) => {
                rig.pose(pack, motion, place, bones);
                (true, Bend::Rigid)
            }
            (Some(Motion { now: Play { act: Act::Clip(clip), seconds }, .. }), None) => {
                let clip = pack[entry.id].clips.get(usize::from(clip));
                (false, clip.map_or(Bend::Rigid, |clip| bones::frames(clip, seconds)))
            }
            _ => (false, Bend::Rigid),
        }
    }

    fn add_blobs(&mut self, thing: &Thing, bulk: &Bulk, places: Places, depth: f32) {
        let is_moonlit = self.lights.sunlight().is_some() && !self.lights.is_sunny();
        let end = if is_moonlit { MOONLIT_BLOB_DEPTH } else { BLOB_DEPTH };
        let nearness = ((end - depth) / BLOB_FADE).min(1.0);
        let Some(model) = self.catalog.blobs[usize::from(bulk.is_round)].filter(|_| nearness > 0.0)
        else {
            return;
        };
        let light = self
            .lights
            .sunlight()
            .filter(|_| places.meets(Places::OUTDOORS))
            .unwrap_or(Vec3::NEG_Y);
        let place = Affine3A::from_rotation_translation(thing.pose.rotation, thing.pose.position);
        for blob in self.floors.cast(bulk, &place, light) {
            let tint = Color::WHITE.with_alpha((blob.strength * nearness * 255.0) as u8);
            for part in &self.scene.pack[model].parts {
                let object = Object::new(part.mesh, part.material, self.world_to_eye * blob.place);
                self.triangles += usize::from(self.catalog.triangles[usize::from(part.mesh.0)]);
                self.queue.push(Layer::Blob, 0.0, &Object { tint, ..object });
            }
        }
    }
}

/// What makes a model this many metres larger on every side.
fn swollen(bulk: &Bulk, width: f32) -> Affine3A {
    let scale = 1.0 + width / bulk.half.max(Vec3::splat(0.02));
    Affine3A::from_translation(bulk.centre * (1.0 - scale)) * Affine3A::from_scale(scale)
}
