//! What an exhibit is arranged with. Angles are degrees.

use alloc::{format, vec::Vec};

use asset::{Color, Map, Pack, Pose};
use glam::{Quat, Vec3, vec3};
use render::{Act, Aid, Camera, Cast, Motion, Play, Thing};

pub(crate) struct Set<'a> {
    pub(crate) pack: &'a Pack,
    pub(crate) map: &'a Map,
    pub(crate) cast: Cast,
    /// One, or four on a split screen.
    pub(crate) views: Vec<(Camera, Option<Aid>)>,
    pub(crate) outlines: Vec<(u16, Color)>,
    pub(crate) ghosts: Vec<Thing>,
}

fn standing(at: [f32; 3], facing: f32) -> Pose {
    Pose::new(at.into(), Quat::from_rotation_y(facing.to_radians()))
}

impl<'a> Set<'a> {
    pub(crate) fn new(pack: &'a Pack, map: &str) -> Self {
        let map = pack.map(map).expect("the pack has the exhibit's map");
        let cast = Cast { seconds: 12.3, ..Cast::of_props(pack, map) };
        Self { pack, map, cast, views: Vec::new(), outlines: Vec::new(), ghosts: Vec::new() }
    }

    pub(crate) fn look(&mut self, from: [f32; 5]) {
        self.views.push((crate::camera(from), None));
    }

    /// Takes away the map's props and their lamps.
    pub(crate) fn clear(&mut self) {
        self.cast.begin(self.cast.seconds);
    }

    pub(crate) fn thing(&self, model: &str, at: [f32; 3], facing: f32, paint: Color) -> Thing {
        Thing::new(
            self.cast.things.len() as u16,
            self.pack.model(model),
            standing(at, facing),
            paint,
        )
    }

    /// Gives its key.
    pub(crate) fn put(&mut self, model: &str, at: [f32; 3], facing: f32, paint: Color) -> u16 {
        let thing = self.thing(model, at, facing, paint);
        self.cast.add(self.pack, thing);
        thing.key
    }

    /// `at` is on the ground.
    pub(crate) fn car(&mut self, at: [f32; 3], facing: f32, paint: Color) {
        let ground = standing(at, facing);
        self.put("car", ground.transform(Vec3::Y * 0.7).into(), facing, paint);
        for [x, z] in [[-0.95, -1.0], [0.95, -1.0], [-0.95, 1.0], [0.95, 1.0]] {
            self.put("wheel", ground.transform(vec3(x, 0.45, z)).into(), facing, paint);
        }
    }

    /// `seconds` into an action, with its feet at `at`.
    pub(crate) fn player(
        &mut self,
        at: [f32; 3],
        facing: f32,
        paint: Color,
        (action, seconds): (&str, f32),
    ) {
        let number =
            self.pack.animation_number(&format!("player/{action}")).expect("a built-in action");
        let thing = self.thing("player", [at[0], at[1] + 1.1, at[2]], facing, paint);
        self.cast.things.push(Thing { motion: Some(self.cast.motions.len() as u16), ..thing });
        self.cast
            .motions
            .push(Motion { now: Play { act: Act::Animation(number), seconds }, last: None });
    }

    /// Gives every switchable lamp this colour.
    pub(crate) fn switch(&mut self, color: Color) {
        self.cast.fixed_colors = self.map.lamps.iter().map(|lamp| lamp.color()).collect();
        for layer in &self.map.light_layers {
            self.cast.fixed_colors[usize::from(layer.lamp)] = color;
        }
    }
}
