//! The hardware lights. At each vertex GX adds, for every light that a channel uses,
//!
//! ```text
//! colour * max(0, normal . to_light) * max(0, a0 + a1 cos + a2 cos^2) / (k0 + k1 distance + k2 distance^2)
//! ```
//!
//! to the ambient colour, clamps the sum to one and multiplies the vertex colour by it. There are
//! two such channels, and each has an alpha that can be lit by itself.

use asset::{Color, Lamp};
use draw::console::{self, Effects};
use draw::{Beam, Bounce, Lamps, Light, Lighting, Sun};
use glam::Vec3;

use crate::commands::Commands;
use crate::registers::xf;

const WORDS_PER_LIGHT: u16 = 16;
const COLOR_WORD: u16 = 3;
const PLACE_WORD: u16 = 10;

// The eight lights.
const SUN: u16 = 0;
const BOUNCE: u16 = 1;
const HIGHLIGHT: u16 = 2;
const FIRST_LAMP: u16 = 3;
/// GX has only lights with a place, so a direction is a place this far off, for each unit.
const FAR_OFF: f32 = 1e6;

const FROM_VERTEX: u32 = 1;
const LIT: u32 = 1 << 1;
const DIFFUSE: u32 = LIT | 2 << 7 | 3 << 9;
/// Both attenuations are then of the cosine between the normal and the light's axis.
const SPECULAR: u32 = LIT | 1 << 9;

pub(crate) fn set_up(commands: &mut Commands) {
    for channel in 0..2 {
        commands.xf(xf::AMBIENT[channel], 0);
        commands.xf(xf::MATERIAL[channel], word(Color::WHITE));
        commands.xf(xf::COLOR_CONTROL[channel], 0);
    }
    commands.xf(xf::ALPHA_CONTROL[0], FROM_VERTEX);
    commands.xf(xf::ALPHA_CONTROL[1], SPECULAR | bit(HIGHLIGHT));
    let above = Lamp::Sun { direction: Vec3::NEG_Y, color: Color::BLACK };
    (0..8).for_each(|slot| load(commands, slot, &above));
}

pub(crate) fn select_unlit(commands: &mut Commands) {
    commands.xf(xf::COLOR_CONTROL[0], FROM_VERTEX);
}

#[inline]
pub(crate) fn set_ambient(commands: &mut Commands, color: Color) {
    commands.xf(xf::AMBIENT[0], word(color));
}

/// Gives the first channel one light, which has neither cone nor falloff.
pub(crate) fn select_beam(commands: &mut Commands, color: Color, is_white: bool) {
    load(commands, FIRST_LAMP, &Lamp::Sun { direction: Vec3::NEG_Y, color });
    set_ambient(commands, Color::BLACK);
    commands.xf(xf::COLOR_CONTROL[0], u32::from(!is_white) | DIFFUSE | bit(FIRST_LAMP));
}

pub(crate) fn move_beam(commands: &mut Commands, place: Vec3) {
    commands.xf_floats(address(FIRST_LAMP) + PLACE_WORD, place.to_array());
}

pub(crate) fn far_off(direction: Vec3) -> Vec3 {
    direction * FAR_OFF
}

/// What the hardware's lights hold, so that an object loads only what the last did not need.
pub(crate) struct Rig<'a> {
    lights: &'a [Light],
    sun: Option<Sun>,
    sun_share: u8,
    bounce: Option<Bounce>,
    /// The view's light that is in each of the lamps' places.
    lamps: [Option<usize>; Lamps::MOST],
    /// Whether colours come from the vertices, as a bit of a channel's control.
    colored: u32,
}

impl<'a> Rig<'a> {
    pub(crate) fn new(commands: &mut Commands, lights: &'a [Light], is_white: bool) -> Self {
        let sun = Sun::among(lights);
        if let Some(sun) = sun {
            load(commands, SUN, &lights[0].lamp);
            let [a, b, c, d] = console::HIGHLIGHT;
            let terms = [Vec3::new(a, b, 0.0), Vec3::new(c, d, 0.0)];
            let vectors = [terms[0], terms[1], far_off(sun.towards), console::halfway(sun)];
            commands.xf_words(address(HIGHLIGHT), words(Color::WHITE, vectors));
        }
        let colored = u32::from(!is_white);
        Self { lights, sun, sun_share: u8::MAX, bounce: None, lamps: [None; _], colored }
    }

    /// After a beam has used one of the lamps' places.
    pub(crate) fn forget_lamps(&mut self) {
        self.lamps = [None; _];
    }

    #[inline]
    pub(crate) fn select_lightmapped(&mut self, commands: &mut Commands, lamps: Lamps) {
        commands.xf(xf::COLOR_CONTROL[0], self.colored);
        if lamps != Lamps::NONE {
            let used = self.load_lamps(commands, lamps);
            commands.xf(xf::COLOR_CONTROL[1], DIFFUSE | used);
        }
    }

    /// All but the ambient colour, which is for [`set_ambient`].
    #[inline]
    pub(crate) fn select_lit(
        &mut self,
        commands: &mut Commands,
        lighting: &Lighting,
        lamps: Lamps,
        effects: Effects,
    ) {
        let mut used = if lamps == Lamps::NONE { 0 } else { self.load_lamps(commands, lamps) };
        if lighting.bounce.color != Color::BLACK {
            used |= bit(BOUNCE);
            if self.bounce.replace(lighting.bounce) != Some(lighting.bounce) {
                let Bounce { color, towards } = lighting.bounce;
                commands.xf_words(address(BOUNCE) + COLOR_WORD, [word(color)]);
                let place = towards.map(|part| f32::from(part) * FAR_OFF);
                commands.xf_floats(address(BOUNCE) + PLACE_WORD, place);
            }
        }
        if let Some(sun) = self.sun {
            if core::mem::replace(&mut self.sun_share, lighting.sun) != lighting.sun {
                commands.xf_words(address(SUN) + COLOR_WORD, [word(lighting.dim(sun.color))]);
            }
            if effects.has_sun_shadow {
                commands.xf(xf::COLOR_CONTROL[1], self.colored | DIFFUSE | bit(SUN));
            } else {
                used |= bit(SUN);
            }
        }
        commands.xf(xf::COLOR_CONTROL[0], self.colored | DIFFUSE | used);
    }

    /// Gives the bits of the places that they are in.
    fn load_lamps(&mut self, commands: &mut Commands, wanted: Lamps) -> u32 {
        let mut used = 0;
        for lamp in wanted.iter().filter(|&lamp| lamp < self.lights.len()) {
            let is_free = |held: &Option<usize>| wanted.iter().all(|it| Some(it) != *held);
            let known = self.lamps.iter().position(|held| *held == Some(lamp));
            let empty = || self.lamps.iter().position(Option::is_none);
            let spare = || self.lamps.iter().position(is_free);
            let Some(place) = known.or_else(empty).or_else(spare) else { continue };
            let slot = FIRST_LAMP + place as u16;
            if known.is_none() {
                self.lamps[place] = Some(lamp);
                load(commands, slot, &self.lights[lamp].lamp);
            }
            used |= bit(slot);
        }
        used
    }
}

/// In a channel's control, where the lights are two groups of four.
const fn bit(slot: u16) -> u32 {
    1 << if slot < 4 { 2 + slot } else { 7 + slot }
}

fn address(slot: u16) -> u16 {
    xf::LIGHTS + slot * WORDS_PER_LIGHT
}

fn load(commands: &mut Commands, slot: u16, lamp: &Lamp) {
    let Beam { place, falloff, back, fade } = Beam::of(lamp);
    let vectors = [fade, Vec3::new(1.0, 0.0, falloff), place, back];
    commands.xf_words(address(slot), words(lamp.color(), vectors));
}

/// Three unused words, then the colour, `a`, `k`, the place and the axis that `cos` is taken from.
fn words(color: Color, vectors: [Vec3; 4]) -> [u32; WORDS_PER_LIGHT as usize] {
    let mut words = [0; _];
    let (head, tail) = words.split_at_mut(4);
    head[usize::from(COLOR_WORD)] = word(color);
    tail.copy_from_slice(vectors.map(|vector| vector.to_array().map(f32::to_bits)).as_flattened());
    words
}

fn word(color: Color) -> u32 {
    u32::from_be_bytes(color.0)
}
