//! What a console makes of the equation, for GX and for the PC's console look alike.
//!
//! Light is summed at each vertex, which is too coarse for a spot light on a wide floor, and has no
//! room for a shadow. So a spot light on a lightmapped object, or with a shadow, is a *beam*: the
//! object is drawn once more, and a cone is projected onto it and added.

use asset::{Color, Lamp, Material};
use glam::Vec3;

use crate::{Bend, DrawList, Lamps, Object, ShadowShape, Style, Sun, View, Window};

/// A beam ends at this many times its lamp's range, where under 2% of its light is left.
pub const BEAM_REACH: f32 = 2.0;
/// With `h` the cosine from the halfway vector, a highlight is `max(0, a + b h) / (c + d h)`. That
/// is within 0.04 of [`Material::SHININESS`]'s curve, and of a form that GX has.
pub const HIGHLIGHT: [f32; 4] = [-0.88 / 0.12, 1.0 / 0.12, 36.0, -35.0];
/// What has no lightmap is in its own shadow map, so it counts as this many metres nearer the light.
pub const SHADOW_BIAS: f32 = 0.14;

/// Between the way to the sun and the way to an eye that is taken to be far off.
pub fn halfway(sun: Sun) -> Vec3 {
    (sun.towards + Vec3::Z).normalize_or(Vec3::Y)
}

/// A projected picture needs a cone that is narrower than a half space: this is its least cosine.
const WIDEST_BEAM: f32 = 0.2;

/// How far a beam with this outer cosine is from its axis, one metre along.
pub fn beam_slope(outer: f32) -> f32 {
    let cosine = outer.max(WIDEST_BEAM);
    libm::sqrtf(1.0 - cosine * cosine) / cosine
}

/// Around all that a spot light in eye space can light. Its pass is cut to this, to save pixels.
pub fn beam_window(lamp: &Lamp) -> Window {
    /// The corners of a hexagon around a circle.
    const RIM: [[f32; 2]; 6] =
        [[1.16, 0.0], [0.58, 1.0], [-0.58, 1.0], [-1.16, 0.0], [-0.58, -1.0], [0.58, -1.0]];
    let Lamp::Spot { position, direction, range, outer, .. } = *lamp else { return Window::SHUT };
    let ((across, up), slope) = (direction.any_orthonormal_pair(), beam_slope(outer));
    let rim = RIM
        .map(|[x, y]| position + (direction + (across * x + up * y) * slope) * range * BEAM_REACH);
    Window::around((0..6).flat_map(|at| [[position, rim[at]], [rim[at], rim[(at + 1) % 6]]]))
}

/// What an object's first pass has, beyond texture, vertex colour and light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    pub is_textured: bool,
    pub is_tinted: bool,
    pub has_sun_shadow: bool,
    pub has_caustics: bool,
    pub has_relief: bool,
    pub has_highlight: bool,
    /// Whether lamps add to its lightmap.
    pub has_live_lamps: bool,
}

/// How one object is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passes {
    pub effects: Effects,
    /// Those that are summed at its vertices.
    pub lamps: Lamps,
    /// A bit for each of the view's lights that is a beam on it.
    pub beams: u32,
}

/// The lights whose bits are set in [`Passes::beams`].
pub fn beam_lights(beams: u32) -> impl Iterator<Item = u8> {
    (0..u32::BITS as u8).filter(move |light| beams & 1 << light != 0)
}

/// What a view has to offer its objects.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    pub sun: Option<Sun>,
    has_sun_shadow: bool,
    has_caustics: bool,
    is_light_alone: bool,
    /// Bits for the view's lights.
    spots: u32,
    shadowed: u32,
}

impl Offer {
    pub fn new(list: &DrawList, view: &View) -> Self {
        let (lights, shadows) =
            (&list.lights[view.lights.clone()], &list.shadows[view.shadows.clone()]);
        let spots = (0..u32::BITS).zip(lights).filter(|it| matches!(it.1.lamp, Lamp::Spot { .. }));
        let is_sun = |shape| matches!(shape, ShadowShape::Sun { .. });
        Self {
            sun: Sun::among(lights),
            has_sun_shadow: shadows.first().is_some_and(|shadow| is_sun(shadow.shape)),
            has_caustics: view.caustics.is_some(),
            is_light_alone: view.is_light_alone,
            spots: spots.fold(0, |bits, (place, _)| bits | 1 << place),
            shadowed: shadows.iter().fold(0, |bits, shadow| bits | bit(shadow.light.into())),
        }
    }

    #[inline]
    pub fn passes(&self, object: &Object, material: &Material) -> Passes {
        let mut passes = Passes { effects: Effects::default(), lamps: Lamps::NONE, beams: 0 };
        if object.style == Style::Outline {
            return passes;
        }
        let (lighting, is_lightmapped) = (&object.lighting, material.lightmap.is_some());
        let takes_light = material.lit || is_lightmapped;
        let is_bare = self.is_light_alone && takes_light;
        let effects = &mut passes.effects;
        effects.is_textured = material.texture.is_some() && !is_bare;
        effects.is_tinted = object.tint != Color::WHITE;
        if !takes_light {
            return passes;
        }

        // A skin's vertices each have their own matrix, which would have to be sent again for
        // every projected texture.
        let takes_shadows = !matches!(object.bend, Bend::Skinned { .. });
        let is_sunny = self.sun.is_some() && lighting.sun > 0;
        effects.has_sun_shadow = self.has_sun_shadow && lighting.shadows & 1 != 0 && takes_shadows;
        effects.has_caustics = self.has_caustics && lighting.is_under_water;
        effects.has_highlight = is_sunny && material.gloss > 0 && !is_lightmapped && !is_bare;
        // There are eight texture coordinates, and caustics take the three that these would.
        let has_room = !effects.has_caustics;
        effects.has_relief = is_sunny
            && has_room
            && material.relief.is_some()
            && object.bend == Bend::Rigid
            && !is_bare;

        if lighting.lamps != Lamps::NONE {
            let may_beam = match is_lightmapped {
                _ if !object.style.blend(material).writes_depth() => 0,
                true => self.spots,
                false if takes_shadows && lighting.shadows != 0 => self.spots & self.shadowed,
                false => 0,
            };
            let lamps = || lighting.lamps.iter();
            passes.beams = lamps().fold(0, |bits, place| bits | bit(place)) & may_beam;
            let summed = lamps().filter(|&place| bit(place) & may_beam == 0);
            passes.lamps = summed.map(|place| place as u8).collect();
            effects.has_live_lamps = is_lightmapped && passes.lamps != Lamps::NONE;
        }
        passes
    }
}

fn bit(place: usize) -> u32 {
    1u32.checked_shl(place as u32).unwrap_or(0)
}
