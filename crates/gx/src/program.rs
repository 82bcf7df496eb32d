//! Materials as TEV stages. A stage takes a clock a pixel, so every surface gets the shortest
//! program that computes its part of the equation in [`draw`]: first the shadow, then the light
//! level, then the surface's colour times that, and last the highlight.

use asset::Material;
use draw::console::Effects;

use crate::lookup::Lookup;
use crate::tev::Input::{Apart, Fixed, Glint, One, Shade, Stored, Texel, Zero};
use crate::tev::Register::{Level, Pixel, Shadow, Spare};
use crate::tev::{Alpha, Constant, Input, Register, Stage};

pub(crate) type Program = heapless::Vec<Stage, 16>;

const fn copy(into: Register, input: Input) -> Stage {
    Stage::new(into, [Zero, Zero, Zero, input])
}

const fn product(into: Register, a: Input, b: Input) -> Stage {
    Stage::new(into, [Zero, a, b, Zero])
}

/// `into = base + a * b`
const fn plus(into: Register, base: Input, a: Input, b: Input) -> Stage {
    Stage::new(into, [Zero, a, b, base])
}

/// `into += light * (1 - shadow)`
const fn plus_unshaded(into: Register, light: Input) -> Stage {
    Stage::new(into, [light, Zero, Stored(Shadow), Stored(into)])
}

const LIGHTMAP: Input = Texel(Lookup::Lightmap);
const TEXTURE: Input = Texel(Lookup::Surface);
const TINT: Input = Fixed(Constant::Tint);
const LEVEL: Input = Stored(Level);

/// A comparison is all or nothing, and would show the map's texels. So a blurred picture of where
/// the casters are fades it out, on the inner side of their edge.
const SHADOW: [Stage; 3] = [
    copy(Shadow, Texel(Lookup::OwnDepth)),
    Stage::new(Shadow, [Stored(Shadow), Texel(Lookup::CasterDepth), One, Zero]).comparing(),
    product(Shadow, Stored(Shadow), Texel(Lookup::CasterCover)).less_a_half().doubled(),
];

/// `level = lightmap - shadow * max(0, lightmap - shade)`
const SHADED_LIGHTMAP: [Stage; 2] = [
    plus(Spare, LIGHTMAP, Fixed(Constant::ShadeOrGloss), One).subtracting(),
    plus(Level, LIGHTMAP, Stored(Spare), Stored(Shadow)).subtracting(),
];
const PLUS_LIGHT_APART: Stage = plus(Level, LEVEL, Apart, One);
const PLUS_UNSHADED_SUN: Stage = plus_unshaded(Level, Apart);

/// A slope that faces the sun is higher here than a step towards it.
const RELIEF: [Stage; 2] = [
    plus(Level, LEVEL, Texel(Lookup::Relief), Fixed(Constant::Relief)).unclamped(),
    plus(Level, LEVEL, Texel(Lookup::ReliefAhead), Fixed(Constant::Relief)).subtracting(),
];

const RIPPLES: [Stage; 2] = [
    product(Spare, Texel(Lookup::Ripples), Fixed(Constant::Caustics)),
    product(Spare, Stored(Spare), Texel(Lookup::CrossRipples)),
];
/// Without a lightmap the vertex colour comes only within the level, which is about half of it.
const TIMES_VERTEX_COLOR: Stage = product(Spare, Stored(Spare), LEVEL).doubled();
const PLUS_CAUSTICS: Stage = plus(Level, LEVEL, Stored(Spare), Texel(Lookup::WaterDepth));

const BEAM: [Stage; 2] =
    [product(Level, Texel(Lookup::Cone), Shade), product(Level, LEVEL, Texel(Lookup::Falloff))];
const LESS_SHADOW: Stage = Stage::new(Level, [LEVEL, Zero, Stored(Shadow), Zero]);

const TIMES_TINT: Stage = product(Pixel, Stored(Pixel), TINT).with_alpha(Alpha::TimesTint);
const TIMES_LIGHTMAP: Stage = product(Pixel, Stored(Pixel), LIGHTMAP);
const TIMES_LEVEL: Stage = product(Pixel, Stored(Pixel), LEVEL);

const HIGHLIGHT: Stage = product(Spare, Fixed(Constant::ShadeOrGloss), Glint);
const TIMES_GLOSS_MAP: Stage = product(Spare, Stored(Spare), Texel(Lookup::Gloss));
const PLUS_HIGHLIGHT: Stage = plus(Pixel, Stored(Pixel), Stored(Spare), One);
const PLUS_UNSHADED_HIGHLIGHT: Stage = plus_unshaded(Pixel, Stored(Spare));

pub(crate) const OUTLINE: [Stage; 1] = [copy(Pixel, TINT).with_alpha(Alpha::TintTimesShade)];
pub(crate) const VERTEX_COLOR: [Stage; 1] = [copy(Pixel, Shade).with_alpha(Alpha::Shade)];
pub(crate) const TEXTURE_TIMES_VERTEX_COLOR: [Stage; 1] =
    [product(Pixel, TEXTURE, Shade).with_alpha(Alpha::TexelTimesShade)];
pub(crate) const CASTER: [Stage; 1] = [copy(Pixel, One).with_alpha(Alpha::Shade)];
/// White, with its texture's alpha.
pub(crate) const CUTOUT_CASTER: [Stage; 1] =
    [Stage::new(Pixel, [TEXTURE, One, One, Zero]).with_alpha(Alpha::TexelTimesShade)];

/// An object's first pass.
pub(crate) fn surface(material: &Material, effects: Effects) -> Program {
    let mut program = Program::new();
    let is_lightmapped = material.lightmap.is_some();
    let has_level = effects.has_sun_shadow
        || effects.has_live_lamps
        || effects.has_relief
        || effects.has_caustics;
    if has_level {
        level(&mut program, is_lightmapped, effects);
    }
    match (is_lightmapped, has_level) {
        (true, false) if !effects.is_textured && !effects.is_tinted => {
            program.extend([product(Pixel, LIGHTMAP, Shade).with_alpha(Alpha::Shade)]);
        }
        (true, _) => {
            color(&mut program, Shade, effects);
            program.extend([if has_level { TIMES_LEVEL } else { TIMES_LIGHTMAP }]);
        }
        (false, _) => color(&mut program, if has_level { LEVEL } else { Shade }, effects),
    }
    if material.lit || is_lightmapped {
        double(&mut program);
    }
    if effects.has_highlight {
        program.extend([HIGHLIGHT]);
        program.extend(material.gloss_map.map(|_| TIMES_GLOSS_MAP));
        program.extend([if effects.has_sun_shadow {
            PLUS_UNSHADED_HIGHLIGHT
        } else {
            PLUS_HIGHLIGHT
        }]);
    }
    program
}

/// The pass that adds one spot light to an object.
pub(crate) fn beam(effects: Effects, is_shadowed: bool) -> Program {
    let mut program = Program::from_iter(BEAM);
    if is_shadowed {
        program.extend(SHADOW.into_iter().chain([LESS_SHADOW]));
    }
    color(&mut program, LEVEL, effects);
    double(&mut program);
    program
}

fn level(program: &mut Program, is_lightmapped: bool, effects: Effects) {
    if effects.has_sun_shadow {
        program.extend(SHADOW);
    }
    match (is_lightmapped, effects.has_sun_shadow) {
        (true, true) => program.extend(SHADED_LIGHTMAP),
        (true, false) => program.extend([copy(Level, LIGHTMAP)]),
        (false, true) => program.extend([copy(Level, Shade), PLUS_UNSHADED_SUN]),
        (false, false) => program.extend([copy(Level, Shade)]),
    }
    program.extend(effects.has_live_lamps.then_some(PLUS_LIGHT_APART));
    if effects.has_relief {
        program.extend(RELIEF);
    }
    if effects.has_caustics {
        program.extend(RIPPLES);
        program.extend((!is_lightmapped).then_some(TIMES_VERTEX_COLOR));
        program.extend([PLUS_CAUSTICS]);
    }
}

/// `pixel = texture * tint * light`
fn color(program: &mut Program, light: Input, effects: Effects) {
    match (effects.is_textured, effects.is_tinted) {
        (true, is_tinted) => {
            program.extend([product(Pixel, TEXTURE, light).with_alpha(Alpha::TexelTimesShade)]);
            program.extend(is_tinted.then_some(TIMES_TINT));
        }
        (false, true) => {
            program.extend([product(Pixel, TINT, light).with_alpha(Alpha::TintTimesShade)]);
        }
        (false, false) => program.extend([copy(Pixel, light).with_alpha(Alpha::Shade)]),
    }
}

/// Only the last product doubles, because a stage clamps what it passes on.
fn double(program: &mut Program) {
    if let Some(last) = program.last_mut() {
        *last = last.doubled();
    }
}
