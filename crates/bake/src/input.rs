//! What a bake is given, and the checks on it.

use asset::{Color, Lamp, Probes, limits::EXTENT};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// What one bake accepts, besides [`asset::Probes::LIMIT`].
pub mod limits {
    pub const TRIANGLES: usize = 4_000_000;
    pub const LIGHTS: usize = asset::limits::ENTRIES;
    pub(crate) const SWITCHABLE_LIGHTS: usize = 64;
    pub const TEXELS: usize = 16 << 20;
    pub const BOUNCES: u8 = 16;
}

/// Its front winds counter-clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Triangle {
    pub positions: [Vec3; 3],
    pub normals: [Vec3; 3],
    /// The share of light that it reflects, in display space.
    pub albedo: Vec3,
    /// How bright it looks by its own glow, in display space: 1 is white.
    pub emission: Vec3,
    /// Whether it stops and reflects light.
    pub casts: bool,
    /// Whether it gets a place in the lightmaps. That holds the light on its front.
    pub receives: bool,
    /// Whether its back glows too.
    pub two_sided: bool,
    /// Ground of one tile is one chart, seen from above, so that coarser triangles can use it too.
    pub tile: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Light {
    pub lamp: Lamp,
    /// Whether it gets a [`crate::Layer`].
    pub switchable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quality {
    /// The same atlases and brightness from far fewer rays.
    Draft,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub texels_per_metre: f32,
    /// Of all the atlases together. The density is lowered to fit.
    pub most_texels: usize,
    pub bounces: u8,
    pub quality: Quality,
    /// How many along X, Y and Z. A zero leaves them out.
    pub probes: [u8; 3],
    /// The light of the sky. Indoors [`crate::INDOOR_AMBIENT`] of it is left.
    pub ambient: Color,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("{count} {what} are too many to bake; the limit is {limit}")]
    TooMany { what: &'static str, count: usize, limit: usize },
    #[error("the lightmaps' texels per metre must be above 0 and at most 1,000")]
    Density,
    #[error("triangle {0} has a position, normal or colour that is out of range")]
    Triangle(usize),
    #[error("light {0} has a position, direction, range or cone that is out of range")]
    Light(usize),
    #[error("the scenery's {pieces} separate pieces do not fit in {texels} texels of lightmap")]
    NoRoom { pieces: usize, texels: usize },
}

impl Triangle {
    /// Its face's normal, times twice its area.
    pub(crate) fn cross(&self) -> Vec3 {
        let [a, b, c] = self.positions;
        (b - a).cross(c - a)
    }

    pub(crate) fn area(&self) -> f32 {
        self.cross().length() / 2.0
    }

    pub(crate) fn has_area(&self) -> bool {
        self.area() > 1e-10
    }

    pub(crate) fn point(&self, weights: Vec3) -> Vec3 {
        let [a, b, c] = self.positions;
        a + (b - a) * weights.y + (c - a) * weights.z
    }

    /// The normal that shades a point. The face's stands in for one that is missing or backward.
    pub(crate) fn normal(&self, weights: Vec3, face: Vec3) -> Vec3 {
        let [a, b, c] = self.normals;
        let normal = (a * weights.x + b * weights.y + c * weights.z).normalize_or_zero();
        if normal.dot(face) > 0.0 { normal } else { face }
    }

    /// Kept below 1, so that bounces die away.
    pub(crate) fn reflectance(&self) -> Vec3 {
        self.albedo.clamp(Vec3::ZERO, Vec3::splat(0.9))
    }

    /// The light level on a surface that sees nothing but this one's glow.
    pub(crate) fn glow(&self) -> Vec3 {
        self.emission.max(Vec3::ZERO) / 2.0
    }
}

/// Also refuses NaN.
fn in_range(vector: &Vec3) -> bool {
    vector.abs().cmple(Vec3::splat(EXTENT)).all()
}

fn is_sound(lamp: &Lamp) -> bool {
    let placed = |position, range| in_range(position) && (1e-6..=EXTENT).contains(range);
    match lamp {
        Lamp::Sun { direction, .. } => direction.is_normalized(),
        Lamp::Point { position, range, .. } => placed(position, range),
        Lamp::Spot { position, direction, range, inner, outer, .. } => {
            placed(position, range) && direction.is_normalized() && (inner + outer).is_finite()
        }
    }
}

pub(crate) fn check(
    triangles: &[Triangle],
    lights: &[Light],
    settings: &Settings,
) -> Result<(), Error> {
    let switchable = lights.iter().filter(|light| light.switchable).count();
    for (what, count, limit) in [
        ("triangles", triangles.len(), limits::TRIANGLES),
        ("lights", lights.len(), limits::LIGHTS),
        ("switchable lights", switchable, limits::SWITCHABLE_LIGHTS),
        ("texels", settings.most_texels, limits::TEXELS),
        ("bounces", settings.bounces.into(), limits::BOUNCES.into()),
        ("probes", settings.probes.map(usize::from).iter().product(), Probes::LIMIT),
    ] {
        if count > limit {
            return Err(Error::TooMany { what, count, limit });
        }
    }
    if !(1e-6..=1000.0).contains(&settings.texels_per_metre) {
        return Err(Error::Density);
    }
    let sound = |triangle: &Triangle| {
        let colors = [triangle.albedo, triangle.emission];
        triangle.positions.iter().chain(&triangle.normals).chain(&colors).all(in_range)
    };
    if let Some(index) = triangles.iter().position(|triangle| !sound(triangle)) {
        return Err(Error::Triangle(index));
    }
    lights
        .iter()
        .position(|light| !is_sound(&light.lamp))
        .map_or(Ok(()), |at| Err(Error::Light(at)))
}
