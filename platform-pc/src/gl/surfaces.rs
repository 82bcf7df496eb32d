//! Draws one object, batch or quad, in whichever pass a path asks for.

use std::ops::Range;

use asset::{Blend, Color, Material};
use draw::console::{Effects, Offer};
use draw::{Bend, DrawList, Lamps, Object, ShadowShape, Style, View};
use glam::{Affine3A, Vec4};

use super::copies::{self, Copies};
use super::device::{self, Depth, Device, Sides, State, Stencil};
use super::geometry::Quads;
use super::programs::{Feature, Features, Program, Programs, Shader, Uniform};
use super::textures::Unit;
use super::{Media, Outcome};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    Console,
    /// Adds this one of the view's lights, as a console would.
    Beam(u8),
    Forward,
    /// The same, on one side of the sun's stencil shadows.
    Stencilled {
        is_shaded: bool,
    },
    Gather,
    Depth,
    Caster,
    ShadowVolume,
}

pub(super) struct Surfaces<'a> {
    pub(super) gl: &'a Device,
    pub(super) list: &'a DrawList,
    pub(super) media: &'a Media,
    pub(super) programs: &'a mut Programs,
    pub(super) quads: &'a Quads,
    pub(super) copies: &'a mut Copies,
    pub(super) view: Option<Seen<'a>>,
}

/// The view that is being drawn.
#[derive(Clone, Copy)]
pub(super) struct Seen<'a> {
    pub(super) view: &'a View,
    pub(super) offer: Offer,
    /// Whether its shadows are in maps.
    pub(super) has_maps: bool,
    /// Whether bumps and highlights are drawn.
    pub(super) has_finishes: bool,
    /// With no shadows and no finishes, what has no lightmap is lit at its vertices.
    pub(super) is_frugal: bool,
}

impl<'a> Surfaces<'a> {
    pub(super) fn material(&self, object: &Object) -> &'a Material {
        &self.media.materials[usize::from(object.material.0)]
    }

    pub(super) fn is_solid(&self, object: &Object) -> bool {
        object.style.blend(self.material(object)).writes_depth()
    }

    fn is_lit_at_vertices(&self, object: &Object) -> bool {
        self.view.is_some_and(|seen| seen.is_frugal) && self.material(object).lightmap.is_none()
    }

    /// In order, and with neighbours that are alike in one draw.
    pub(super) fn draw_forward(&mut self, objects: &[&Object]) -> Outcome {
        for run in objects.chunk_by(|a, b| copies::are_alike(a, b)) {
            let has_skin = self.media.meshes.span(run[0].mesh).matrices > 0;
            if run.len() >= copies::FEWEST && self.is_lit_at_vertices(run[0]) && !has_skin {
                self.draw_alike(Pass::Forward, run)?;
            } else {
                run.iter().try_for_each(|object| self.draw(Pass::Forward, object))?;
            }
        }
        Ok(())
    }

    pub(super) fn draw(&mut self, pass: Pass, object: &Object) -> Outcome {
        self.draw_alike(pass, &[object])
    }

    fn draw_alike(&mut self, pass: Pass, objects: &[&Object]) -> Outcome {
        let (object, are_copies) = (objects[0], objects.len() > 1);
        let (gl, span) = (self.gl, self.media.meshes.span(object.mesh));
        let is_outline = object.style == Style::Outline;
        let material = if is_outline { &Material::PLAIN } else { self.material(object) };
        let (frames, share) = match object.bend {
            Bend::Frames { from, to, share } if from > to => ([to, from], u8::MAX - share),
            Bend::Frames { from, to, share } => ([from, to], share),
            _ => ([0; 2], 0),
        };
        let is_cutout = object.style.blend(material) == Blend::Cutout;
        let shape = Features::default()
            .with(Feature::Copies, are_copies)
            .with(Feature::Skinned, span.matrices > 0)
            .with(Feature::Frames, frames[0] != frames[1])
            .with(Feature::Cutout, is_cutout && pass != Pass::ShadowVolume);
        let (features, lamps) = match (pass, self.view) {
            (Pass::Depth | Pass::Caster | Pass::ShadowVolume, _) | (_, None) => {
                (shape.with(Feature::Textured, is_cutout), Lamps::NONE)
            }
            (_, Some(seen)) => self.colored(pass, seen, object, material, shape),
        };
        self.bind_textures(pass, material);
        gl.set(state(pass, object.style, material));

        let is_coarse = pass == Pass::Forward && self.is_lit_at_vertices(object);
        let shader = if is_coarse { Shader::Console } else { shader(pass) };
        let program =
            self.programs.select(gl, shader, features.with(Feature::Coarse, is_coarse))?;
        let bent = match object.bend {
            Bend::Skinned { first } => self.list.matrices.get(first as usize..).unwrap_or_default(),
            _ => &[],
        };
        let matrix = |at| *bent.get(at).unwrap_or(&object.model_to_eye);
        program.set_matrices(gl, (0..span.matrices.max(1)).map(matrix));
        program.set(gl, Uniform::NextShare, [fraction(share)]);
        set_surface(gl, program, material, object.tint, self.list.seconds);
        program.set_lamps(gl, lamps.iter());
        let lighting = &object.lighting;
        program.set(gl, Uniform::Ambient, lighting.ambient.to_vec3().to_array());
        program.set(gl, Uniform::BounceColor, lighting.bounce.color.to_vec3().to_array());
        program.set(gl, Uniform::ToBounce, lighting.bounce.direction().to_array());
        program.set(gl, Uniform::SunShare, [fraction(lighting.sun)]);
        if are_copies {
            self.media.meshes.draw_copies(gl, self.copies, objects);
        } else {
            self.media.meshes.draw(gl, object.mesh, frames);
        }
        Ok(())
    }

    /// The features and lamps of a pass that has colour.
    fn colored(
        &self,
        pass: Pass,
        Seen { view, offer, has_maps, has_finishes, is_frugal }: Seen,
        object: &Object,
        material: &Material,
        shape: Features,
    ) -> (Features, Lamps) {
        let (lighting, passes) = (&object.lighting, offer.passes(object, material));
        let is_lit = material.lit || material.lightmap.is_some();
        let is_bare = view.is_light_alone && is_lit;
        let shadows = &self.list.shadows[view.shadows.clone()];
        let has_sun_shadow =
            shadows.first().is_some_and(|it| matches!(it.shape, ShadowShape::Sun { .. }));
        let (effects, lamps) = match pass {
            Pass::Console => (passes.effects, passes.lamps),
            Pass::Beam(light) => {
                let is_textured = passes.effects.is_textured;
                (Effects { is_textured, ..Effects::default() }, [light].into_iter().collect())
            }
            _ => {
                let effects = Effects {
                    has_sun_shadow: has_sun_shadow && lighting.shadows & 1 != 0,
                    has_relief: material.normal_map.is_some() && has_finishes && !is_bare,
                    has_highlight: material.gloss > 0 && has_finishes && !is_bare,
                    ..passes.effects
                };
                (effects, if pass == Pass::Gather { Lamps::NONE } else { lighting.lamps })
            }
        };
        let has_lamps = lamps != Lamps::NONE;
        let is_shadowed = |lamp| shadows.iter().any(|it| usize::from(it.light) == lamp);
        let has_lamp_shadows = has_maps && pass != Pass::Console && lamps.iter().any(is_shadowed);
        let is_added = matches!(pass, Pass::Beam(_)) || object.style.blend(material) == Blend::Add;
        let mut features = shape
            .with(Feature::Textured, effects.is_textured)
            .with(Feature::Bare, is_bare || object.style == Style::Outline)
            .with(Feature::Fogged, material.fogged)
            .with(Feature::Added, is_added);
        if is_lit {
            features = features
                .with(Feature::Lit, true)
                .with(Feature::Lightmapped, material.lightmap.is_some())
                .with(Feature::Bumpy, effects.has_relief)
                .with(Feature::Glossy, effects.has_highlight)
                .with(Feature::Caustics, effects.has_caustics)
                .with(Feature::SunShadow, effects.has_sun_shadow && has_maps)
                .with(Feature::InStencil, pass == Pass::Stencilled { is_shaded: true })
                .with(Feature::Lamps, has_lamps)
                .with(Feature::LampShadows, has_lamp_shadows)
                .with_fixed_lamps(if is_frugal { lamps.iter().count() } else { 0 });
        }
        (features, lamps)
    }

    fn bind_textures(&self, pass: Pass, material: &Material) {
        let bumps = if pass == Pass::Console { material.relief } else { material.normal_map };
        let gloss = (material.gloss > 0).then_some((Unit::GlossMap, material.gloss_map));
        let own = [
            (Unit::Image, material.texture),
            (Unit::Lightmap, material.lightmap),
            (Unit::Bumps, bumps),
        ];
        for (unit, texture) in own.into_iter().filter(|(_, it)| it.is_some()).chain(gloss) {
            self.media.textures.bind(self.gl, unit, texture);
        }
    }

    pub(super) fn draw_batches(&mut self, view: &View) -> Outcome {
        let mut batches = self.list.batches[view.batches.clone()].iter();
        batches.try_for_each(|it| self.draw_flat(&it.material(), it.sprites.clone(), Depth::Tested))
    }

    /// Some of the list's quads.
    pub(super) fn draw_quads(&mut self, quads: Range<usize>) -> Outcome {
        let mut first = self.list.sprites.len() + quads.start;
        for run in self.list.quads[quads].chunk_by(|a, b| a.texture == b.texture) {
            self.draw_flat(&run[0].material(), first..first + run.len(), Depth::Ignored)?;
            first += run.len();
        }
        Ok(())
    }

    fn draw_flat(&mut self, material: &Material, quads: Range<usize>, depth: Depth) -> Outcome {
        let features = Features::default()
            .with(Feature::Textured, material.texture.is_some())
            .with(Feature::Fogged, material.fogged);
        self.bind_textures(Pass::Console, material);
        self.gl.set(State { depth, ..state(Pass::Console, Style::Plain, material) });
        let program = self.programs.select(self.gl, Shader::Console, features)?;
        program.set_matrices(self.gl, [Affine3A::IDENTITY].into_iter());
        set_surface(self.gl, program, material, Color::WHITE, 0.0);
        self.quads.draw(self.gl, quads);
        Ok(())
    }
}

fn fraction(byte: u8) -> f32 {
    f32::from(byte) / f32::from(u8::MAX)
}

fn set_surface(gl: &Device, program: &Program, material: &Material, tint: Color, seconds: f32) {
    program.set(gl, Uniform::Tint, Vec4::from(tint.0.map(fraction)).to_array());
    program.set(gl, Uniform::Flowed, material.flowed(seconds).to_array());
    program.set(gl, Uniform::Gloss, [fraction(material.gloss)]);
    program.set(gl, Uniform::TwoSided, [u8::from(material.two_sided).into()]);
}

fn shader(pass: Pass) -> Shader {
    match pass {
        Pass::Console => Shader::Console,
        Pass::Beam(_) => Shader::Beam,
        Pass::Forward | Pass::Stencilled { .. } => Shader::Forward,
        Pass::Gather => Shader::Gather,
        Pass::Depth | Pass::Caster => Shader::Depth,
        Pass::ShadowVolume => Shader::ShadowVolume,
    }
}

fn state(pass: Pass, style: Style, material: &Material) -> State {
    use device::Color::{AddedByAlpha, Kept, Mixed, Replaced, ReplacedWhole};
    let sides = match style {
        Style::Outline => Sides::Back,
        _ if material.two_sided => Sides::Both,
        _ => Sides::Front,
    };
    let (color, depth) = match style.blend(material) {
        Blend::Opaque | Blend::Cutout => (Replaced, Depth::Written),
        Blend::Alpha => (Mixed, Depth::Tested),
        Blend::Add => (AddedByAlpha, Depth::Tested),
    };
    let own = State { color, depth, sides, stencil: Stencil::Ignored };
    match pass {
        Pass::Console | Pass::Forward => own,
        Pass::Beam(_) => State { color: AddedByAlpha, depth: Depth::Tested, ..own },
        Pass::Stencilled { is_shaded: true } => State { stencil: Stencil::Inside, ..own },
        Pass::Stencilled { is_shaded: false } => State { stencil: Stencil::Outside, ..own },
        Pass::Gather => State { color: ReplacedWhole, ..own },
        Pass::Depth => State { color: Kept, ..own },
        Pass::Caster => State { color: Kept, depth: Depth::Pushed, ..State::FLAT },
        Pass::ShadowVolume => State::VOLUME,
    }
}
