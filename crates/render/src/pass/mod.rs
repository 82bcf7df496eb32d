//! One view, as it is being filled. Things come first, since they decide where shadows can fall.

mod ornaments;
mod scenery;
mod things;

use alloc::vec::Vec;

use asset::{Aabb, Blend, Material, Part};
use draw::{Detail, Object};
use glam::Affine3A;

use crate::blobs::Floors;
use crate::catalog::Catalog;
use crate::field::Field;
use crate::frustum::Frustum;
use crate::lights::Lights;
use crate::queue::{Layer, Queue};
use crate::rooms::{Places, Sight};
use crate::shadows::Shadows;
use crate::{Aid, Scene, Shot, aids};
pub(crate) use ornaments::Ornament;
pub(crate) use things::Scratch;

pub(crate) struct Pass<'a> {
    pub(crate) scene: Scene<'a>,
    pub(crate) shot: &'a Shot<'a>,
    pub(crate) detail: Detail,
    pub(crate) world_to_eye: Affine3A,
    /// The whole picture's.
    pub(crate) frustum: Frustum,
    /// The metres in a unit of the canvas, one metre ahead.
    pub(crate) grain: f32,
    /// The most triangles that things may have.
    pub(crate) ration: Option<usize>,
    /// The water that has caustics.
    pub(crate) water: Option<&'a Aabb>,
    /// See [`murk`](crate::water::murk).
    pub(crate) murk: f32,
    pub(crate) catalog: &'a Catalog,
    pub(crate) field: &'a Field,
    pub(crate) sight: &'a Sight,
    pub(crate) lights: &'a Lights,
    pub(crate) shadows: &'a mut Shadows,
    pub(crate) floors: &'a mut Floors,
    pub(crate) queue: &'a mut Queue,
    pub(crate) matrices: &'a mut Vec<Affine3A>,
    /// In all passes, so far.
    pub(crate) triangles: usize,
    pub(crate) is_any_under_water: bool,
}

impl Pass<'_> {
    #[inline]
    fn sees(&self, places: Places, test: impl Fn(&Frustum) -> bool) -> bool {
        self.sight.any(places, test) || self.shot.aid == Some(Aid::Unculled)
    }

    /// How far a level of detail may stray at this depth.
    fn unseen_error(&self, depth: f32) -> f32 {
        depth * self.grain * self.detail.unseen_error * (1.0 + self.murk * depth * depth)
    }

    #[inline]
    fn push(&mut self, layer: Layer, depth: f32, object: &Object) {
        self.triangles += usize::from(self.catalog.triangles[usize::from(object.mesh.0)]);
        self.queue.push(layer, depth, object);
    }

    /// Adds an object to the view itself. A console draws it again for each spot light's beam.
    #[inline(always)]
    fn show(&mut self, part: &Part, material: &Material, depth: f32, object: &Object) {
        let object = match self.shot.aid == Some(Aid::LightAlone) && material.lit {
            true => &Object { tint: aids::GREY.with_alpha(object.tint.0[3]), ..*object },
            false => object,
        };
        let layer = match object.style.blend(material) {
            Blend::Opaque | Blend::Cutout if part.decal => Layer::Decal,
            Blend::Opaque => Layer::Opaque,
            Blend::Cutout => Layer::Cutout,
            Blend::Alpha | Blend::Add => Layer::Blended,
        };
        let beams = match material.lightmap {
            Some(_) => self.lights.spots_among(object.lighting.lamps),
            None => usize::from(object.lighting.shadows > 1),
        };
        self.triangles += beams * usize::from(self.catalog.triangles[usize::from(object.mesh.0)]);
        self.is_any_under_water |= object.lighting.is_under_water;
        self.push(layer, depth, object);
    }
}
