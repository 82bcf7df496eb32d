use alloc::vec::Vec;

use asset::{Lamp, Map, Pack, TextureId};
use draw::{Detail, DrawList, View};
use glam::Vec3;
use physics::Ray;

use crate::blobs::Floors;
use crate::camera::{FAR, NEAR};
use crate::catalog::Catalog;
use crate::field::Field;
use crate::frustum::Frustum;
use crate::layers::Layers;
use crate::lights::{Lights, Wants};
use crate::pass::{Ornament, Pass, Scratch};
use crate::pick::{self, Ground};
use crate::queue::{Layer, Queue};
use crate::relight::Relighting;
use crate::rooms::{Places, Sight};
use crate::shadows::Shadows;
use crate::sprites::{Lens, Sprites};
use crate::strain::Strain;
use crate::{Aid, Ink, Picked, Puff, Scene, Shot, aids, daylight, water};

/// Repainting this many texels of a lightmap costs about as much as a ray.
const TEXELS_A_RAY: usize = 128;
/// The glare around a live lamp's bulb, in metres.
const HALO: f32 = 0.42;

/// What the frame's views have come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    pub objects: usize,
    pub casters: usize,
    /// In all passes, as a console draws them.
    pub triangles: usize,
    /// Zero if nothing was given up to stay within the budget.
    pub strain: u8,
}

/// Turns scenes of one map into views. It keeps its memory, so a steady frame allocates nothing.
#[derive(Debug)]
pub struct Composer {
    catalog: Catalog,
    ripples: Option<TextureId>,
    /// For each part of the scenery.
    places: Vec<Places>,
    ornaments: Vec<Ornament>,
    ground: Ground,
    floors: Floors,
    field: Field,
    relighting: Relighting,
    layers: Layers,

    detail: Detail,
    strain: Strain,
    counters: Counters,

    sight: Sight,
    lights: Lights,
    shadows: Shadows,
    queue: Queue,
    sprites: Sprites,
    scratch: Scratch,
}

impl Composer {
    /// Every scene that it is given must have this pack and this map.
    pub fn new(pack: &Pack, map: &Map) -> Self {
        let (catalog, field) = (Catalog::new(pack), Field::new(map));
        Self {
            ornaments: Ornament::all(pack, map, &catalog, &field),
            catalog,
            ripples: pack.image("caustics"),
            places: pack[map.scenery]
                .parts
                .iter()
                .map(|it| Places::of(&map.rooms, &it.bounds))
                .collect(),
            ground: Ground::new(map),
            floors: Floors::new(&map.colliders),
            field,
            relighting: Relighting::new(map),
            layers: Layers::new(map),
            detail: Detail::CONSOLE,
            strain: Strain::default(),
            counters: Counters::default(),
            sight: Sight::new(map),
            lights: Lights::default(),
            shadows: Shadows::default(),
            queue: Queue::default(),
            sprites: Sprites::new(pack),
            scratch: Scratch::default(),
        }
    }

    /// Once a frame, before its views. Probes and lightmaps follow the lamps a step further, so
    /// the list must then be drawn.
    pub fn begin(&mut self, list: &mut DrawList, scene: Scene, detail: Detail) {
        (self.detail, self.counters, list.seconds) =
            (detail, Counters::default(), scene.cast.seconds);
        self.relighting.advance(scene, &self.ground, &mut self.field, detail.relighting_rays);
        self.layers.repaint(scene, list, detail.relighting_rays * TEXELS_A_RAY);
    }

    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// The first thing that `accept` takes the key of, or the map, along a ray.
    pub fn pick(&self, scene: Scene, ray: Ray, accept: impl Fn(u16) -> bool) -> Option<Picked> {
        pick::pick(scene, (&self.catalog, &self.ground), ray, accept)
    }

    /// Appends one view.
    pub fn view(&mut self, list: &mut DrawList, scene: Scene, shot: &Shot) {
        let (Shot { camera, area, .. }, map) = (*shot, scene.map);
        let (eye, whole) = (camera.pose.position, camera.window(area));
        let share = ((area.max - area.min) / list.canvas).element_product().min(1.0);
        let portion = |whole: usize| (whole as f32 * share) as usize;
        let (farthest, percent) = shot.cover.leaves();
        let reach = self.detail.view_distance.min(farthest).min(water::sight(map, eye));
        let lens = Lens {
            world_to_eye: camera.world_to_eye(),
            frustum: Frustum::new(whole, reach),
            grain: 2.0 * whole.max.y / (area.max.y - area.min.y),
            fog: daylight::lit_fog(scene, water::fog(map, eye, reach)),
            seconds: scene.cast.seconds,
        };
        self.sight.look(map, (eye, &lens.world_to_eye), whole, reach);

        let detail =
            Detail { triangles: portion(self.detail.triangles / 100 * percent), ..self.detail };
        let first_matrix = list.matrices.len();
        let (triangles, is_wet) = loop {
            list.matrices.truncate(first_matrix);
            let filled = self.fill(list, (scene, shot), &lens, self.strain.applied(detail));
            if !self.strain.rejects(filled.0, detail.triangles) {
                break filled;
            }
        };

        let firsts =
            (list.objects.len(), list.lights.len(), list.shadows.len(), list.batches.len());
        self.queue.flush(&mut list.objects);
        list.lights.extend(self.lights.in_eye_space(&lens.world_to_eye));
        list.shadows.extend(self.shadows.listed(
            &camera,
            &self.queue,
            self.lights.shade(map.ambient),
        ));
        self.sprites.begin(lens, portion(detail.sprites) + shot.aid.map_or(0, |_| aids::SPRITES));
        self.add_sprites(scene, shot);
        self.sprites.flush(list);

        let objects = self.queue.flushed(Layer::Opaque, Layer::Blended);
        self.counters = Counters {
            objects: self.counters.objects + objects.len(),
            casters: self.counters.casters + list.objects.len() - firsts.0 - objects.len(),
            triangles: self.counters.triangles + triangles,
            strain: self.strain.level,
        };
        let rippled = self.ripples.zip(water::nearest(map, eye)).filter(|_| is_wet);
        list.views.push(View {
            area,
            field_of_view: camera.field_of_view,
            near: NEAR,
            far: FAR,
            fog: lens.fog,
            objects,
            lights: firsts.1..list.lights.len(),
            shadows: firsts.2..list.shadows.len(),
            batches: firsts.3..list.batches.len(),
            caustics: rippled
                .map(|(texture, it)| water::caustics(texture, it, &camera, lens.seconds)),
            over_quads: None,
            is_light_alone: shot.aid == Some(Aid::LightAlone),
        });
    }

    /// Fills the queue. Gives its triangles, and whether any of it is under water.
    fn fill(
        &mut self,
        list: &mut DrawList,
        what: (Scene, &Shot),
        lens: &Lens,
        detail: Detail,
    ) -> (usize, bool) {
        let ((scene, shot), &Lens { world_to_eye, frustum, grain, .. }) = (what, lens);
        let eye = shot.camera.pose.position;
        let (sight, window) = (&self.sight, shot.camera.window(shot.area));
        let wants = Wants {
            eye,
            world_to_eye: &world_to_eye,
            frustum: &frustum,
            sight,
            window,
            detail: &detail,
        };
        self.lights.choose(scene, &wants);
        self.shadows.plan(&shot.camera, &self.lights, &detail);
        self.queue.clear();
        let mut pass = Pass {
            scene,
            shot,
            detail,
            world_to_eye,
            frustum,
            grain,
            ration: self.strain.ration(detail.triangles),
            water: water::nearest(scene.map, eye),
            murk: water::murk(scene.map, eye),
            catalog: &self.catalog,
            field: &self.field,
            sight,
            lights: &self.lights,
            shadows: &mut self.shadows,
            floors: &mut self.floors,
            queue: &mut self.queue,
            matrices: &mut list.matrices,
            triangles: 0,
            is_any_under_water: false,
        };
        pass.add_things(&mut self.scratch);
        pass.add_map(&self.places);
        pass.add_ornaments(&self.ornaments, &mut self.scratch);
        (pass.triangles, pass.is_any_under_water)
    }

    /// What matters most comes first, since the last are left out when there are too many.
    fn add_sprites(&mut self, scene: Scene, shot: &Shot) {
        let (sprites, eye) = (&mut self.sprites, shot.camera.pose.position);
        shot.guides.iter().chain(&scene.cast.strands).for_each(|strand| sprites.strand(strand));
        match shot.aid {
            Some(Aid::Hulls) => aids::hulls(scene, &self.catalog, eye, sprites),
            Some(Aid::Probes) => aids::probes(scene, &self.field, eye, sprites),
            _ => {}
        }
        scene
            .cast
            .lamps
            .iter()
            .filter_map(|it| halo(&it.lamp, eye))
            .for_each(|it| sprites.puff(&it));
        for puff in &scene.cast.puffs {
            if sprites.is_full() {
                break;
            }
            sprites.puff(puff);
        }
    }
}

/// A spot light glares the more, the more it faces the eye.
fn halo(lamp: &Lamp, eye: Vec3) -> Option<Puff> {
    let position = lamp.position()?;
    let towards = (eye - position).try_normalize()?;
    let facing = match *lamp {
        Lamp::Spot { direction, .. } => direction.dot(towards) * 0.8 + 0.2,
        _ => 1.0,
    };
    let color = lamp.color().with_alpha((facing * 255.0) as u8);
    (facing > 0.0).then(|| Puff {
        ink: Ink::Glow,
        position: position + towards * 0.25,
        radius: HALO,
        color,
    })
}
