//! One view: what writes depth, then the beams on that, then what is blended, and then sprites.

use asset::{Blend, Lamp, Material, MaterialId};
use draw::console::{BEAM_REACH, Effects, Offer, Passes, beam_slope, beam_window};
use draw::{DrawList, Lighting, Object, Pixels, Style, View};
use glam::{Affine3A, Quat, Vec3, Vec4};

use crate::commands::Commands;
use crate::frame::OBJECT_BYTES;
use crate::lights::{self, Rig};
use crate::lookup::{self, Projector, Sources};
use crate::material::{Fog, Sides, Surface};
use crate::media::Media;
use crate::mesh::Mesh;
use crate::placer::Placer;
use crate::shadows::Maps;
use crate::tev::{self, Constant};
use crate::{program, sprites, view};

pub(crate) struct Scene<'a> {
    list: &'a DrawList,
    view: &'a View,
    pixels: Pixels,
    maps: &'a Maps,
    sources: Sources<'a>,
    offer: Offer,
    fog: Fog,
    rig: Rig<'a>,
    placer: Placer<'a>,
    /// All that the selected surface depends on.
    selected: Option<(MaterialId, Effects, Style, bool)>,
    /// The room that must be left.
    reserved: usize,
}

/// What a way of lighting needs of each object.
#[derive(Clone, Copy)]
struct Needs {
    normals: bool,
    ambient: bool,
}

/// Whether nothing but their places and their ambient light tells two objects apart.
#[inline(always)]
fn are_dressed_alike(a: &Object, b: &Object) -> bool {
    let Lighting { ambient: _, bounce, sun, lamps, is_under_water, shadows } = &a.lighting;
    let other = &b.lighting;
    (a.mesh, a.material, a.style) == (b.mesh, b.material, b.style)
        && (*sun, *shadows, *is_under_water) == (other.sun, other.shadows, other.is_under_water)
        && *lamps == other.lamps
        && *bounce == other.bounce
        && a.tint == b.tint
        && a.bend == b.bend
}

impl<'a> Scene<'a> {
    pub(crate) fn begin(
        commands: &mut Commands,
        (media, maps): (&'a Media, &'a Maps),
        (list, view): (&'a DrawList, &'a View),
        pixels: Pixels,
        reserved: usize,
    ) -> Self {
        view::look(commands, view, pixels);
        let mut sources = Sources::new(media, list.seconds);
        if let Some(caustics) = &view.caustics {
            let [[s, t], [cross_s, cross_t]] = caustics.uv;
            Projector::Ripples.load(commands, [s, t, Vec4::W]);
            Projector::CrossRipples.load(commands, [cross_s, cross_t, Vec4::W]);
            Projector::WaterDepth.load(commands, [caustics.depth, Vec4::ZERO, Vec4::W]);
            tev::set(commands, Constant::Caustics, caustics.color);
            sources.ripples = media.texture(Some(caustics.texture));
        }
        let mut scene = Self {
            list,
            view,
            pixels,
            maps,
            sources,
            offer: Offer::new(list, view),
            fog: view::load_fog(commands, view),
            rig: Rig::new(commands, &list.lights[view.lights.clone()], view.is_light_alone),
            placer: Placer::default(),
            selected: None,
            reserved,
        };
        scene.project_shadow(commands, 0);
        scene
    }

    /// Gives the number of objects and sprites that did not fit.
    pub(crate) fn draw(mut self, commands: &mut Commands) -> usize {
        let (media, objects) = (self.sources.media, &self.list.objects[self.view.objects.clone()]);
        let is_solid = |it: &Object| it.style.blend(self.material(it)).writes_depth();
        let (solid, blended) =
            objects.split_at(objects.iter().rposition(is_solid).map_or(0, |last| last + 1));
        let (mut dropped, beams) = self.draw_objects(commands, solid);
        if beams != 0 {
            for light in draw::console::beam_lights(beams) {
                self.draw_beam(commands, light, solid);
            }
            self.rig.forget_lamps();
            view::scissor(commands, self.pixels);
            if commands.room() >= self.reserved + OBJECT_BYTES {
                self.project_shadow(commands, 0);
            }
        }
        dropped += self.draw_objects(commands, blended).0;
        dropped + sprites::draw(commands, media, self.list, self.view, self.reserved)
    }

    fn material(&self, object: &Object) -> &'a Material {
        &self.sources.media.materials[usize::from(object.material.0)]
    }

    /// Makes the shadow of this one of the view's lights the one that stages read.
    fn project_shadow(&mut self, commands: &mut Commands, light: u8) {
        let (list, maps) = (self.list, self.maps);
        let number = self.view.shadows.clone().find(|&at| list.shadows[at].light == light);
        self.sources.shadow = number.and_then(|number| maps.project(commands, list, number));
        self.selected = None;
    }

    /// `None` for what cannot be drawn. Reading what the vertices lack would hang the GPU.
    #[inline]
    fn prepare(&self, object: &Object) -> Option<(&'a Mesh, &'a Material, Passes)> {
        let mesh = self.sources.media.meshes[usize::from(object.mesh.0)].as_ref()?;
        let material = self.material(object);
        let mut passes = self.offer.passes(object, material);
        passes.effects.has_relief &= mesh.layout.has_tangents;
        passes.effects.has_sun_shadow &= self.sources.shadow.is_some()
            && mesh.layout.is_lightmapped == material.lightmap.is_some();
        let is_whole = material.lightmap.is_none() || mesh.layout.is_lightmapped;
        is_whole.then_some((mesh, material, passes))
    }

    /// Gives the number that did not fit, and the bits of the beams that the others asked for.
    fn draw_objects(&mut self, commands: &mut Commands, objects: &'a [Object]) -> (usize, u32) {
        let (mut beams, mut drawn) = (0, 0);
        // Objects come sorted by material and mesh, so a crowd's are mostly dressed once for many.
        for run in objects.chunk_by(are_dressed_alike) {
            let Some((mesh, material, passes)) = self.prepare(&run[0]) else {
                drawn += run.len();
                continue;
            };
            let needed = self.reserved + OBJECT_BYTES + mesh.streamed_bytes;
            let mut needs = None;
            for object in run {
                if commands.room() < needed {
                    return (objects.len() - drawn, beams);
                }
                let Needs { normals, ambient } = *needs.get_or_insert_with(|| {
                    beams |= passes.beams;
                    self.dress(commands, (object, mesh), material, passes)
                });
                if ambient {
                    lights::set_ambient(commands, object.lighting.ambient);
                }
                self.placer.place(commands, self.list, (object, mesh), normals);
                mesh.draw(commands, object.bend);
                drawn += 1;
            }
        }
        (0, beams)
    }

    /// Loads all that [`are_dressed_alike`] compares.
    fn dress(
        &mut self,
        commands: &mut Commands,
        (object, mesh): (&Object, &Mesh),
        material: &Material,
        passes: Passes,
    ) -> Needs {
        if self.is_new(object, mesh, passes.effects) {
            self.select(commands, object, material, passes.effects);
        }
        tev::set(commands, Constant::Tint, object.tint);
        self.light(commands, object, material, passes)
    }

    #[inline]
    fn is_new(&mut self, object: &Object, mesh: &Mesh, effects: Effects) -> bool {
        self.sources.is_skinned = mesh.layout.is_skinned;
        let wanted = Some((object.material, effects, object.style, mesh.layout.is_skinned));
        core::mem::replace(&mut self.selected, wanted) != wanted
    }

    fn select(
        &self,
        commands: &mut Commands,
        object: &Object,
        material: &Material,
        effects: Effects,
    ) {
        if object.style == Style::Outline {
            return Surface {
                sides: Sides::Back,
                ..Surface::new(&program::OUTLINE, &Material::PLAIN)
            }
            .select(commands, &self.sources);
        }
        let (stages, blend) = (program::surface(material, effects), object.style.blend(material));
        Surface { blend, fog: self.fog, ..Surface::new(&stages, material) }
            .select(commands, &self.sources);
        if effects.has_sun_shadow && material.lightmap.is_some() {
            let shade = self.list.shadows[self.view.shadows.start].shade;
            tev::set(commands, Constant::ShadeOrGloss, shade);
        }
    }

    #[inline]
    fn light(
        &mut self,
        commands: &mut Commands,
        Object { lighting, style, .. }: &Object,
        material: &Material,
        Passes { effects, lamps, .. }: Passes,
    ) -> Needs {
        if let Some(sun) = self.offer.sun.filter(|_| effects.has_relief || effects.has_highlight) {
            let sun = lighting.dim(sun.color);
            if effects.has_relief {
                let gain = (Material::RELIEF_GAIN * 255.0) as u32;
                tev::set(commands, Constant::Relief, sun.scaled(gain));
            }
            if effects.has_highlight {
                tev::set(
                    commands,
                    Constant::ShadeOrGloss,
                    sun.scaled(2 * u32::from(material.gloss)),
                );
            }
        }
        if *style == Style::Outline || !material.lit && material.lightmap.is_none() {
            lights::select_unlit(commands);
            Needs { normals: false, ambient: false }
        } else if material.lightmap.is_some() {
            self.rig.select_lightmapped(commands, lamps);
            Needs { normals: effects.has_live_lamps || effects.has_relief, ambient: false }
        } else {
            self.rig.select_lit(commands, lighting, lamps, effects);
            Needs { normals: true, ambient: true }
        }
    }

    /// Adds one spot light to the objects that asked for it.
    fn draw_beam(&mut self, commands: &mut Commands, light: u8, objects: &'a [Object]) {
        let lamp = self.list.lights[self.view.lights.start + usize::from(light)].lamp;
        let Lamp::Spot { position, direction, color, range, inner, outer } = lamp else { return };
        let lit = beam_window(&lamp).pixels(self.view.window(), self.pixels);
        let Some(lit) = lit.filter(|_| commands.room() >= self.reserved + OBJECT_BYTES) else {
            return;
        };
        view::scissor(commands, lit);
        let turn = Quat::from_rotation_arc(direction, Vec3::NEG_Z);
        let eye_to_light = Affine3A::from_rotation_translation(turn, turn * -position);
        let (depth, slope) = (-view::rows(&eye_to_light)[2], beam_slope(outer));
        Projector::Cone.load(commands, lookup::onto_picture(&eye_to_light, slope, depth));
        Projector::Falloff.load(commands, [depth / (range * BEAM_REACH), Vec4::ZERO, Vec4::W]);
        self.sources.cone = Some(self.sources.media.tables.cone(inner, outer));
        self.project_shadow(commands, light);
        lights::select_beam(commands, color, self.view.is_light_alone);

        for object in
            objects.iter().filter(|it| it.lighting.lamps.iter().any(|at| at == light.into()))
        {
            let asked = self.prepare(object).filter(|(.., passes)| passes.beams & 1 << light != 0);
            let Some((mesh, material, Passes { effects, .. })) = asked else { continue };
            if commands.room() < self.reserved + OBJECT_BYTES + mesh.streamed_bytes {
                return;
            }
            if self.is_new(object, mesh, effects) {
                let stages = program::beam(effects, self.sources.shadow.is_some());
                Surface { blend: Blend::Add, fog: self.fog, ..Surface::new(&stages, material) }
                    .select(commands, &self.sources);
                // Scenery's vertices are far apart, so all of it is taken to face the beam's axis.
                let is_scenery = material.lightmap.is_some();
                lights::move_beam(
                    commands,
                    if is_scenery { lights::far_off(-direction) } else { position },
                );
            }
            tev::set(commands, Constant::Tint, object.tint);
            self.placer.place(commands, self.list, (object, mesh), true);
            mesh.draw(commands, object.bend);
        }
    }
}
