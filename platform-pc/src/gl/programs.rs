//! Shader programs. Each is compiled when it is first needed, with its features as constants, so
//! that a plain surface pays for none of them.

use std::collections::HashMap;
use std::fmt::Write;

use asset::{Material, Skin};
use draw::{Lamps, MAX_LIGHTS_PER_VIEW, console};
use glam::{Affine3A, Mat4};
use glow::HasContext;

use super::device::Device;
use super::textures::Unit;
use super::view_block::MAX_SHADOWS;

const VIEW: &str = include_str!("shaders/view.glsl");
const OBJECT: &str = include_str!("shaders/object.glsl");
const SHADOWS: &str = include_str!("shaders/shadows.glsl");
const SURFACE: &str = include_str!("shaders/surface.glsl");
const LIT: &str = include_str!("shaders/lit.glsl");

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Shader {
    Console,
    Beam,
    Forward,
    Gather,
    Depth,
    ShadowVolume,
    Lamp,
    Blur,
    Tone,
    Smooth,
}

impl Shader {
    /// Each stage's sources, in order.
    fn stages(self) -> Vec<(u32, Vec<&'static str>)> {
        let on_surface = |last: &[&'static str]| [&[VIEW, OBJECT, SHADOWS, SURFACE], last].concat();
        let pixel = match self {
            Self::Console => on_surface(&[include_str!("shaders/console.frag")]),
            Self::Beam => on_surface(&[include_str!("shaders/beam.frag")]),
            Self::Forward => on_surface(&[LIT, include_str!("shaders/forward.frag")]),
            Self::Gather => on_surface(&[LIT, include_str!("shaders/gather.frag")]),
            Self::Depth => on_surface(&[include_str!("shaders/depth.frag")]),
            Self::ShadowVolume => vec![include_str!("shaders/nothing.frag")],
            Self::Lamp => vec![VIEW, OBJECT, SHADOWS, include_str!("shaders/lamp.frag")],
            Self::Blur => vec![include_str!("shaders/blur.frag")],
            Self::Tone => vec![include_str!("shaders/tone.frag")],
            Self::Smooth => vec![include_str!("shaders/smooth.frag")],
        };
        let vertex = match self {
            Self::Blur | Self::Tone | Self::Smooth => vec![include_str!("shaders/screen.vert")],
            _ => vec![VIEW, OBJECT, include_str!("shaders/surface.vert")],
        };
        let mut stages = vec![(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, pixel)];
        if self == Self::ShadowVolume {
            stages.push((glow::GEOMETRY_SHADER, vec![VIEW, include_str!("shaders/volume.geom")]));
        }
        stages
    }
}

/// Makes an enumeration, and a list of the names that its values have in the shaders.
macro_rules! named {
    ($(#[$doc:meta])* $kind:ident { $($value:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(super) enum $kind { $($value,)* }

        impl $kind {
            pub(super) const NAMES: &[&str] = &[$($name,)*];
        }
    };
}
pub(super) use named;

named!(Feature {
    Copies = "COPIES",
    Skinned = "SKINNED",
    Frames = "FRAMES",
    Textured = "TEXTURED",
    Cutout = "CUTOUT",
    Bare = "BARE",
    Fogged = "FOGGED",
    Added = "ADDED",
    Lit = "LIT",
    Lightmapped = "LIGHTMAPPED",
    Bumpy = "BUMPY",
    Glossy = "GLOSSY",
    Caustics = "CAUSTICS",
    Coarse = "COARSE",
    SunShadow = "SUN_SHADOW",
    InStencil = "IN_STENCIL",
    Lamps = "LAMPS",
    LampShadows = "LAMP_SHADOWS",
});

named!(Uniform {
    Projection = "projection",
    Matrices = "matrices",
    NextShare = "next_share",
    Flowed = "flowed",
    Tint = "tint",
    Ambient = "probe.ambient",
    BounceColor = "probe.bounce_color",
    ToBounce = "probe.to_bounce",
    SunShare = "probe.sun_share",
    Lamps = "lamps",
    LampCount = "lamp_count",
    Gloss = "gloss",
    TwoSided = "two_sided",
    Unprojection = "unprojection",
    Threshold = "threshold",
    Exposure = "exposure",
    Gamma = "gamma",
});

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Features {
    switches: u32,
    fixed_lamps: usize,
}

impl Features {
    pub(super) fn with(self, feature: Feature, is_on: bool) -> Self {
        Self { switches: self.switches | u32::from(is_on) << feature as u32, ..self }
    }

    /// For just this many lamps, or with zero for any number. That takes more programs, but a
    /// software driver fetches a lamp anew for every pixel unless their loop is unrolled.
    pub(super) fn with_fixed_lamps(self, fixed_lamps: usize) -> Self {
        Self { fixed_lamps, ..self }
    }
}

pub(super) struct Program {
    name: glow::Program,
    /// `None` for one that the compiler found no use for.
    uniforms: Vec<Option<glow::UniformLocation>>,
    projection: Option<Mat4>,
}

#[derive(Default)]
pub(super) struct Programs {
    compiled: HashMap<(Shader, Features), Program>,
    current: Option<(Shader, Features)>,
    /// For all that is drawn next.
    pub(super) projection: Mat4,
}

impl Programs {
    pub(super) fn select(
        &mut self,
        gl: &Device,
        shader: Shader,
        features: Features,
    ) -> Result<&Program, String> {
        use std::collections::hash_map::Entry;
        let program = match self.compiled.entry((shader, features)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Program::new(gl, shader, features)?),
        };
        if self.current.replace((shader, features)) != Some((shader, features)) {
            // SAFETY: current.
            unsafe { gl.use_program(Some(program.name)) }
        }
        if program.projection.replace(self.projection) != Some(self.projection) {
            let columns = self.projection.to_cols_array();
            // SAFETY: current.
            unsafe {
                gl.uniform_matrix_4_f32_slice(program.at(Uniform::Projection), false, &columns)
            }
        }
        Ok(program)
    }
}

fn prelude(shader: Shader, features: Features) -> String {
    let [a, b, c, d] = console::HIGHLIGHT;
    let constants = [
        ("MAX_LIGHTS", MAX_LIGHTS_PER_VIEW.to_string()),
        ("MAX_SHADOWS", MAX_SHADOWS.to_string()),
        ("MAX_LAMPS", Lamps::MOST.to_string()),
        ("FIXED_LAMPS", features.fixed_lamps.to_string()),
        ("MAX_MATRICES", Skin::MATRICES.to_string()),
        ("SHININESS", format!("{:?}", Material::SHININESS)),
        ("RELIEF_STEP", format!("{:?}", Material::RELIEF_STEP)),
        ("RELIEF_GAIN", format!("{:?}", Material::RELIEF_GAIN)),
        ("HIGHLIGHT", format!("vec4({a:?}, {b:?}, {c:?}, {d:?})")),
        ("CONSOLE", (shader == Shader::Console).to_string()),
    ];
    let switches = (0..)
        .zip(Feature::NAMES)
        .map(|(bit, &name)| (name, (features.switches >> bit & 1 == 1).to_string()));
    constants.into_iter().chain(switches).fold(
        "#version 330 core\n".into(),
        |mut text, (name, value)| {
            _ = writeln!(text, "#define {name} {value}");
            text
        },
    )
}

impl Program {
    fn new(gl: &Device, shader: Shader, features: Features) -> Result<Self, String> {
        let refusal = |log: String| {
            format!("it refuses a shader: {}", log.lines().next().unwrap_or_default())
        };
        let prelude = prelude(shader, features);
        // SAFETY: current.
        unsafe {
            let name = gl.create_program()?;
            for (stage, sources) in shader.stages() {
                let shader = gl.create_shader(stage)?;
                gl.shader_source(shader, &(prelude.clone() + &sources.concat()));
                gl.compile_shader(shader);
                if !gl.get_shader_compile_status(shader) {
                    return Err(refusal(gl.get_shader_info_log(shader)));
                }
                gl.attach_shader(name, shader);
                gl.delete_shader(shader);
            }
            gl.link_program(name);
            if !gl.get_program_link_status(name) {
                return Err(refusal(gl.get_program_info_log(name)));
            }
            gl.use_program(Some(name));
            for (unit, sampler) in (0..).zip(Unit::NAMES) {
                gl.uniform_1_i32(gl.get_uniform_location(name, sampler).as_ref(), unit);
            }
            let uniforms = Uniform::NAMES.iter().map(|it| gl.get_uniform_location(name, it));
            Ok(Self { name, uniforms: uniforms.collect(), projection: None })
        }
    }

    fn at(&self, uniform: Uniform) -> Option<&glow::UniformLocation> {
        self.uniforms[uniform as usize].as_ref()
    }

    /// For a `float`, or a vector of up to four.
    pub(super) fn set<const N: usize>(&self, gl: &Device, uniform: Uniform, value: [f32; N]) {
        let Some(place) = self.at(uniform) else { return };
        // SAFETY: current.
        unsafe {
            match N {
                1 => gl.uniform_1_f32_slice(Some(place), &value),
                2 => gl.uniform_2_f32_slice(Some(place), &value),
                3 => gl.uniform_3_f32_slice(Some(place), &value),
                _ => gl.uniform_4_f32_slice(Some(place), &value),
            }
        }
    }

    pub(super) fn set_lamps(&self, gl: &Device, lamps: impl Iterator<Item = usize>) {
        let mut places = [0; Lamps::MOST];
        let count = places.iter_mut().zip(lamps).map(|(place, lamp)| *place = lamp as i32).count();
        // SAFETY: current.
        unsafe {
            gl.uniform_1_i32_slice(self.at(Uniform::Lamps), &places);
            gl.uniform_1_i32(self.at(Uniform::LampCount), count as i32);
        }
    }

    pub(super) fn set_matrices(&self, gl: &Device, matrices: impl Iterator<Item = Affine3A>) {
        let mut all = [[0.0; 12]; Skin::MATRICES];
        let count = all.iter_mut().zip(matrices).map(|(to, it)| *to = it.to_cols_array()).count();
        let numbers = all[..count].as_flattened();
        // SAFETY: current.
        unsafe { gl.uniform_matrix_4x3_f32_slice(self.at(Uniform::Matrices), false, numbers) }
    }
}
