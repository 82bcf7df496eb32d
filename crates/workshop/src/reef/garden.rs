//! Where each ornament stands.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use super::floor::{BANKS, SIDE, ground, is_meadow};
use super::landmarks::GATES;
use super::rocks::{ARCH_SPAN, STACKS};
use super::{ARCH, KELP, LAGOON, SURFACE, TEMPLE, WRECK};
use crate::kit::export::numbers;
use crate::kit::{Model, between};
use crate::palette::{Rgb, WHITE, hex};
use crate::yard::{color, pose};

const CORAL: Rgb = hex(0xff6058);
const ROSE: Rgb = hex(0xff70b8);
const AMBER: Rgb = hex(0xff9830);
const LEMON: Rgb = hex(0xffe040);
const LIME: Rgb = hex(0xa8f058);
const MINT: Rgb = hex(0x58f0d0);
const VIOLET: Rgb = hex(0xc070ff);

struct Species {
    model: &'static str,
    /// The room that it needs, as a radius at a scale of one.
    spread: f32,
    scales: [f32; 2],
    paints: &'static [Rgb],
}

const fn species(
    model: &'static str,
    spread: f32,
    scales: [f32; 2],
    paints: &'static [Rgb],
) -> Species {
    Species { model, spread, scales, paints }
}

const CORALS: [Species; 7] = [
    species("staghorn", 0.6, [1.1, 1.9], &[CORAL, ROSE, AMBER, VIOLET]),
    species("brain-coral", 0.75, [0.8, 1.6], &[LIME, LEMON, ROSE, AMBER]),
    species("table-coral", 0.95, [1.0, 1.7], &[MINT, AMBER, ROSE, LIME]),
    species("sponge", 0.5, [1.0, 1.8], &[VIOLET, LEMON, AMBER]),
    species("finger-coral", 0.65, [0.9, 1.5], &[LEMON, MINT, ROSE, CORAL]),
    species("sea-fan", 0.5, [1.0, 1.9], &[CORAL, VIOLET, ROSE, AMBER]),
    species("anemone", 0.65, [1.0, 1.5], &[ROSE, MINT, LIME]),
];
const KELPS: [Species; 1] = [species("kelp", 1.2, [0.9, 1.5], &[WHITE, hex(0xffe8a0)])];
const GRASSES: [Species; 1] = [species("sea-grass", 0.7, [0.9, 1.5], &[WHITE])];
const STARFISH: [Species; 1] = [species("starfish", 1.5, [0.8, 1.3], &[CORAL, AMBER, VIOLET])];
const CLAMS: [Species; 1] = [species("clam", 1.0, [1.2, 1.5], &[WHITE])];

/// Whether something can stand here without being in the way.
pub(super) fn is_free(place: Vec2) -> bool {
    let clearings = [(LAGOON, 11.0), (vec2(1.5, 8.0), 5.0), (WRECK, 7.0), (TEMPLE, 8.2)];
    let gates = GATES.map(|gate| (gate, 4.2));
    clearings.iter().chain(&gates).all(|&(middle, radius)| place.distance(middle) > radius)
}

struct Garden<'a> {
    rocks: &'a Model,
    random: Rng,
    taken: Vec<(Vec3, f32)>,
    lines: Vec<String>,
}

impl Garden<'_> {
    fn put(&mut self, model: &str, place: Affine3A, scale: f32, paint: Rgb) {
        let (scale, paint) = (numbers(&[scale]), color(paint));
        self.lines.push(format!("ornament {model} {} scale {scale} paint {paint}", pose(place)));
    }

    /// Up to `count` of `kinds` in turn, on the rocks or the floor of a circle, wherever `suits`.
    fn sow(
        &mut self,
        kinds: &[Species],
        count: usize,
        (middle, radius): (Vec2, f32),
        suits: fn(Vec2) -> bool,
    ) {
        let end = self.lines.len() + count;
        for _ in 0..count * 30 {
            let (kind, random) = (&kinds[self.lines.len() % kinds.len()], &mut self.random);
            let place =
                middle + Vec2::from_angle(random.f32() * TAU) * radius * random.f32().sqrt();
            let (scale, floor) = (between(random, kind.scales[0], kind.scales[1]), ground(place));
            let rock = self.rocks.top(place).filter(|it| it.0 > floor.y);
            let (height, normal) = rock.unwrap_or_else(|| {
                let slope = |way: Vec2| floor.y - ground(place + way * 0.5).y;
                (floor.y, vec3(slope(Vec2::X), 0.5, slope(Vec2::Y)).normalize())
            });
            let (foot, spread) = (floor.with_y(height), kind.spread * scale);
            let is_crowded = self.taken.iter().any(|it| it.0.distance(foot) < it.1 + spread);
            if self.lines.len() == end || is_crowded || normal.y < 0.7 || !suits(place) {
                continue;
            }
            // What is flat lies on the slope, and the rest grows towards the light.
            let up = if kind.model == "starfish" {
                normal
            } else {
                (normal + Vec3::Y * 2.0).normalize()
            };
            let turn =
                Quat::from_rotation_arc(Vec3::Y, up) * Quat::from_rotation_y(random.f32() * TAU);
            let paint = kind.paints[random.usize(..kind.paints.len())];
            self.taken.push((foot, spread));
            self.put(kind.model, Affine3A::from_rotation_translation(turn, foot), scale, paint);
        }
    }
}

pub(super) fn statements(rocks: &Model) -> Vec<String> {
    let mut garden =
        Garden { rocks, random: Rng::with_seed(1), taken: Vec::new(), lines: Vec::new() };
    let everywhere = (Vec2::ZERO, SIDE / 2.0);
    for place in
        [vec2(-6.5, 11.0), vec2(9.0, -1.0), vec2(-19.0, 0.0), vec2(6.0, -30.0), vec2(13.0, 31.0)]
    {
        garden.sow(&CLAMS, 1, (place, 1.0), |_| true);
    }
    for (place, radius, ..) in STACKS {
        garden.sow(&CORALS, (radius * 1.4) as usize, (place, radius * 0.9), |_| true);
    }
    for side in [-0.7, -0.3, 0.15, 0.6] {
        garden.sow(&CORALS, 2, (ARCH + Vec2::X * side * ARCH_SPAN, 1.6), |_| true);
    }
    for (middle, radius, _) in BANKS {
        // The banks that players first see are the thickest.
        let count = if middle.length() < 25.0 { 27 } else { 16 };
        garden.sow(&CORALS, count, (middle, radius), is_free);
    }
    garden.sow(&CORALS, 9, (WRECK, 12.0), is_free);
    garden.sow(&CORALS, 9, (TEMPLE, 11.0), is_free);
    garden.sow(&KELPS, 24, (KELP, 14.0), is_free);
    for place in [
        vec2(-21.0, 5.0),
        vec2(10.0, -17.0),
        vec2(-40.0, -12.0),
        vec2(8.0, 42.0),
        vec2(27.0, -42.0),
        vec2(-46.0, 46.0),
    ] {
        garden.sow(&KELPS, 3, (place, 4.0), is_free);
    }
    garden.sow(&GRASSES, 18, (LAGOON - Vec2::Y * 6.0, 16.0), is_free);
    garden.sow(&GRASSES, 30, everywhere, |it| is_free(it) && is_meadow(it));
    garden.sow(&STARFISH, 8, (LAGOON - Vec2::Y * 8.0, 13.0), |_| true);
    garden.sow(&STARFISH, 12, everywhere, is_free);

    for (at, offset) in [
        vec3(-6.0, 11.0, 3.0),
        vec3(2.0, 13.0, -2.0),
        vec3(5.0, 10.0, 5.0),
        vec3(-2.0, 15.0, 7.0),
        vec3(-10.0, 13.5, 9.0),
    ]
    .into_iter()
    .enumerate()
    {
        garden.put(
            "jellyfish",
            Affine3A::from_translation(ground(TEMPLE) + offset),
            1.3,
            [ROSE, VIOLET][at % 2].lerp(WHITE, 0.4),
        );
    }
    for [x, z] in [
        [-9.0, 6.0],
        [8.0, 2.0],
        [-2.0, -16.0],
        [-30.0, 0.0],
        [9.0, -33.0],
        [31.0, 15.0],
        [-22.0, 31.0],
        [10.0, 38.0],
        [-28.0, -28.0],
        [33.0, -14.0],
    ] {
        garden.put(
            "light-shaft",
            Affine3A::from_translation(vec3(x, SURFACE, z)),
            1.0,
            hex(0xd8fff0),
        );
    }
    garden.put(
        "glitter",
        Affine3A::from_translation(Vec3::Y * (SURFACE - 0.1)),
        1.0,
        hex(0xe0fff8),
    );
    garden.lines
}
