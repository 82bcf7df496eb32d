use alloc::{string::String, vec::Vec};
use core::ops::Range;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Aabb, Lamp, MaterialId, MeshId, Pose, Shape, TextureId, limits::table};

/// Red, green, blue and straight alpha, in display (gamma) space as GX has them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    pub const BLACK: Self = Self::rgb(0, 0, 0);

    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    pub const fn with_alpha(self, alpha: u8) -> Self {
        Self([self.0[0], self.0[1], self.0[2], alpha])
    }

    /// Red, green and blue times `share` 255ths, up to white.
    pub fn scaled(self, share: u32) -> Self {
        let scale = |level: u8| ((u32::from(level) * share + 127) / 255).min(255) as u8;
        Self([scale(self.0[0]), scale(self.0[1]), scale(self.0[2]), self.0[3]])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Blend {
    Opaque,
    /// Opaque where alpha is at least a half, absent elsewhere.
    Cutout,
    /// Mixed with what is behind; does not write depth.
    Alpha,
    /// Its colour times its alpha is added to what is behind, and fog fades it to black. It does not
    /// write depth.
    Add,
}

impl Blend {
    pub fn writes_depth(self) -> bool {
        matches!(self, Self::Opaque | Self::Cutout)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Material {
    pub texture: Option<TextureId>,
    /// Stands in for the lights. Its meshes have coordinates for it.
    pub lightmap: Option<TextureId>,
    /// In tangent space. Its meshes have tangents.
    pub normal_map: Option<TextureId>,
    /// The normal map's heights, in grey, for GX. See [`Material::RELIEF_STEP`].
    pub relief: Option<TextureId>,
    /// Grey, at the texture's coordinates. It scales `gloss`.
    pub gloss_map: Option<TextureId>,
    /// How bright its highlights are, in 255ths of the light's colour.
    pub gloss: u8,
    /// How many times its texture and normal map move along U and V in [`Material::FLOW_SECONDS`].
    pub flow: [i8; 2],
    pub blend: Blend,
    pub lit: bool,
    pub fogged: bool,
    pub two_sided: bool,
}

impl Material {
    pub const FLOW_SECONDS: f32 = 100.0;
    /// A highlight is `gloss * light * max(0, normal . halfway)` to this power.
    pub const SHININESS: f32 = 32.0;

    /// Over this much of a texture, a slope of one changes a relief by 1 / [`Self::RELIEF_GAIN`].
    pub const RELIEF_STEP: f32 = 1.0 / 128.0;
    pub const RELIEF_GAIN: f32 = 3.0;

    /// Opaque, untextured, unlit and without fog.
    pub const PLAIN: Self = Self {
        texture: None,
        lightmap: None,
        normal_map: None,
        relief: None,
        gloss_map: None,
        gloss: 0,
        flow: [0; 2],
        blend: Blend::Opaque,
        lit: false,
        fogged: false,
        two_sided: false,
    };

    /// How far its textures have flowed at this time, from 0 to 1.
    pub fn flowed(&self, seconds: f32) -> Vec2 {
        let turns = Vec2::from(self.flow.map(f32::from)) * (seconds / Self::FLOW_SECONDS);
        turns - turns.floor()
    }

    pub(crate) fn textures(&mut self) -> impl Iterator<Item = &mut TextureId> {
        let Self { texture, lightmap, normal_map, relief, gloss_map, .. } = self;
        [texture, lightmap, normal_map, relief, gloss_map].into_iter().flatten()
    }
}

/// One mesh with one material.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub mesh: MeshId,
    /// What can stand in for the mesh, from fine to coarse.
    pub levels: Vec<Level>,
    pub material: MaterialId,
    /// Whether the part takes its owner's colour, as a car's paintwork does and its tyres do not.
    pub painted: bool,
    /// Whether it lies on an opaque part, and is drawn straight after those.
    pub decal: bool,
    /// A sphere around the mesh, in model space.
    pub centre: Vec3,
    pub radius: f32,
    /// A box around it, which tells what rooms it is in.
    pub bounds: Aabb,
}

/// A level of detail.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub mesh: MeshId,
    /// How far it strays from the finest, in metres.
    pub error: f32,
}

impl Part {
    /// The coarsest mesh that strays no more than `error` metres.
    pub fn mesh_within(&self, error: f32) -> MeshId {
        self.levels.iter().rfind(|level| level.error <= error).map_or(self.mesh, |level| level.mesh)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub name: String,
    #[serde(deserialize_with = "table")]
    pub parts: Vec<Part>,
    /// The least box along its axes that holds it.
    pub bounds: Aabb,
    /// What it collides as, when it is a prop.
    pub solid: Option<Shape>,
    /// The name of the skeleton that its meshes' skins follow.
    pub skeleton: Option<String>,
    pub tags: Vec<Tag>,
    pub clips: Vec<Clip>,
    /// Point and spot lights that go where it does: at most [`Model::LAMPS`].
    pub lamps: Vec<Lamp>,
}

impl Model {
    pub const LAMPS: usize = 8;
}

/// Where another model attaches, in each frame of a vertex animation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tag {
    pub name: String,
    pub frames: Vec<Pose>,
}

/// A run of a vertex animation's frames.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    pub name: String,
    pub frames: Range<u16>,
    /// How many of its last frames repeat; zero for a clip that stops.
    pub looping: u16,
    pub frames_a_second: f32,
}
