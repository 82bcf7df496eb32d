//! A console's renderer, up to the bytes that its GPU would be given.

use std::ops::Range;

use asset::{Color, ModelId, Pack, Pose};
use audio::{Clip, Gains, Mixer};
use draw::{Detail, DrawList, Rect};
use glam::{Vec2, Vec3, vec2};
use gx::{Address, BLOCK, Encoder, Output};
use render::{Act, Camera, Cast, Composer, Motion, Play, Ray, Scene, Shot, Thing};

pub(crate) const ASPECT: f32 = 4.0 / 3.0;
pub(crate) const SOUND_RATE: u32 = 32_000;

/// An address is a place in the list.
#[derive(Default)]
struct Blocks(Vec<Vec<u8>>);

impl gx::Memory for Blocks {
    fn store(&mut self, bytes: &[u8]) -> Address {
        self.0.push(bytes.into());
        Address(((self.0.len() - 1) * BLOCK) as u32)
    }

    fn reserve(&mut self, _: usize) -> Address {
        self.store(&[])
    }

    fn change(&mut self, start: Address, change: impl FnOnce(&mut [u8]) -> Range<usize>) {
        let bytes = &mut self.0[start.0 as usize / BLOCK];
        assert!(change(bytes).end <= bytes.len(), "a console would flush what is not its own");
    }
}

pub(crate) struct Screen {
    encoder: Encoder,
    memory: Blocks,
    buffer: Vec<u8>,
}

impl Screen {
    pub(crate) fn new(pack: &mut Pack) -> Self {
        let (mut memory, output) =
            (Blocks::default(), Output { width: 640, height: 480, interlaced: true });
        Self { encoder: Encoder::new(pack, &mut memory, output), memory, buffer: vec![0; 1 << 16] }
    }

    pub(crate) fn draw(&mut self, list: &DrawList) {
        self.encoder.repaint(list, &mut self.memory);
        self.encoder.frame(list, Address(0), &mut self.buffer);
    }
}

/// Draws the models of a pack that have these numbers, in each of their motions, and plays its sounds.
pub(crate) fn exhibit(mut pack: Pack, models: Range<usize>) {
    const MOST: usize = 12;
    let mut cast = Cast { seconds: 0.7, ..Cast::default() };
    let clips = |model: usize| (0..pack.models[model].clips.len() as u16).map(Act::Clip);
    let animations = (0..pack.animations.len() as u16).rev().take(2).map(Act::Animation);
    for model in models.take(MOST) {
        for act in clips(model).take(2).chain(animations.clone()).map(Some).chain([None]) {
            let key = cast.things.len() as u16;
            let pose = Pose::at(Vec3::new(0.0, 0.5, -f32::from(key)));
            let thing = Thing::new(key, Some(ModelId(model as u16)), pose, Color::WHITE);
            cast.add(&pack, Thing { motion: act.map(|_| cast.motions.len() as u16), ..thing });
            let play = act.map(|act| Play { act, seconds: 0.3 });
            cast.motions.extend(play.map(|now| Motion { now, last: Some((now, 0.5)) }));
        }
    }
    let (mut screen, mut list) = (Screen::new(&mut pack), DrawList::default());
    let map = pack.maps.last().expect("the usual map lies beneath");
    cast.fixed_colors = vec![Color::BLACK; map.lamps.len()];
    let (mut composer, scene) =
        (Composer::new(&pack, map), Scene { pack: &pack, map, cast: &cast });
    let eye = Vec3::new(0.0, 1.0, 4.0);
    let area = Rect { min: Vec2::ZERO, max: vec2(640.0, 480.0) };
    list.begin(ASPECT);
    composer.begin(&mut list, scene, Detail::CONSOLE);
    composer.view(&mut list, scene, &Shot::new(Camera::new(eye, 0.0, 0.0), area));
    composer.pick(scene, Ray::new(eye, Vec3::new(0.0, -0.1, -1.0), 30.0), |_| true);
    screen.draw(&list);

    let mut mixer = Mixer::new(SOUND_RATE);
    for clip in pack.sounds.iter().rev().take(3).filter_map(|it| Clip::find(&pack, &it.name)) {
        mixer.play(&clip, Gains([0.7; 2]), 1.5);
        mixer.set_music(clip);
        mixer.mix(&mut [[0; 2]; 400]);
    }
}
