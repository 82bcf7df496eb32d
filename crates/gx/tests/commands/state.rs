//! What the registers hold when something is drawn or copied.

use std::collections::BTreeMap;

use asset::{Blend, Color};
use draw::test_card::TestCard;
use glam::{Vec3, Vec4};
use gx::{BLOCK, Output};

use crate::gpu::Register::{self, Bp, Xf};
use crate::gpu::{COPY, GENERAL_MODE, State};
use crate::{NTSC, ROOMY, Rig, XFB};

pub(crate) const SCISSOR: [Register; 2] = [Bp(0x20), Bp(0x21)];
const DEPTH_MODE: Register = Bp(0x40);
const BLEND_MODE: Register = Bp(0x41);
const PIXEL_CONTROL: Register = Bp(0x43);
const EFB_REFRESH: Register = Bp(0x46);
const COPY_SIZE: Register = Bp(0x4A);
const COPY_DESTINATION: Register = Bp(0x4B);
const COPY_STEP: Register = Bp(0x4E);
const COPY_FILTER: [Register; 2] = [Bp(0x53), Bp(0x54)];
const TMEM_REFRESH: Register = Bp(0x69);
/// Those of maps 0 and 4, for the even and the odd levels. The next three maps' follow each.
const TEXTURE_CACHES: [u8; 4] = [0x8C, 0xAC, 0x90, 0xB0];
const TEXTURE_ADDRESS: Register = Bp(0x94);
const FOG: [Register; 4] = [Bp(0xEE), Bp(0xEF), Bp(0xF0), Bp(0xF1)];
const COLOR_CONTROL: Register = Xf(0x100E);
const AMBIENT: Register = Xf(0x100A);
const LIGHTMAP_ADDRESS: Register = Bp(0x95);
const LIGHTS: u16 = 0x600;
const POSITION_MATRIX: u16 = 0;
const VIEWPORT: u16 = 0x101A;
const PROJECTION: u16 = 0x1020;
const GUARD_BAND: u32 = 342;

fn drawn_card() -> (TestCard, Rig) {
    let card = TestCard::default();
    let mut rig = Rig::new(&card.pack, NTSC);
    assert_eq!(rig.draw(&card.list, ROOMY).dropped, 0);
    (card, rig)
}

#[test]
fn each_object_is_drawn_in_its_place_with_its_material() {
    let (TestCard { pack, list }, rig) = drawn_card();
    assert!(rig.gpu.draws.len() > list.objects.len());
    for (object, draw) in list.objects.iter().zip(&rig.gpu.draws) {
        let (state, material) = (&draw.state, &pack[object.material]);
        assert!(pack[object.mesh].vertices.iter().all(|vertex| draw.corners.contains(vertex)));
        let point = Vec3::new(1.0, 2.0, 4.0);
        let moved = [0, 4, 8]
            .map(|row| Vec4::from(state.floats(POSITION_MATRIX + row)).dot(point.extend(1.0)));
        assert!(Vec3::from(moved).abs_diff_eq(object.model_to_eye.transform_point3(point), 1e-3));

        let is_on = |register, bit| state.bits(register, bit, 1) == 1;
        assert_eq!(is_on(BLEND_MODE, 0), material.blend == Blend::Alpha);
        assert_eq!(is_on(DEPTH_MODE, 4), material.blend != Blend::Alpha);
        assert_eq!(is_on(PIXEL_CONTROL, 6), material.blend != Blend::Cutout);
        assert_eq!(is_on(COLOR_CONTROL, 1), material.lit && material.lightmap.is_none());
        assert_eq!(is_on(FOG[3], 22), material.fogged);
        assert_eq!(state.bits(GENERAL_MODE, 14, 2) == 0, material.two_sided);
        let factors =
            [material.texture.is_some(), object.tint != Color::WHITE, material.lightmap.is_some()];
        let stages = factors.map(u32::from).iter().sum::<u32>().max(1);
        assert_eq!(state.bits(GENERAL_MODE, 10, 4) + 1, stages);
        for (texture, address) in
            [(material.texture, TEXTURE_ADDRESS), (material.lightmap, LIGHTMAP_ADDRESS)]
        {
            if let Some(texture) = texture {
                let start = state.get(address) as usize * BLOCK;
                assert!(rig.gpu.memory[start..].starts_with(&pack[texture].data));
            }
        }
        assert!(pack[object.mesh].lightmap_uvs.iter().all(|uv| draw.lightmap_uvs.contains(uv)));
    }
}

#[test]
fn the_hardware_lights_give_what_the_baker_computes() {
    let (TestCard { pack, list }, rig) = drawn_card();
    let color = |word: u32| Color(word.to_be_bytes()).to_vec3();
    for view in &list.views {
        let takes_lamps = |material: &asset::Material| material.lit && material.lightmap.is_none();
        let lit = view.objects.clone().filter(|&at| takes_lamps(&pack[list.objects[at].material]));
        for (object, state) in lit.map(|at| (&list.objects[at], &rig.gpu.draws[at].state)) {
            assert_eq!(color(state.get(AMBIENT)), object.lighting.ambient.to_vec3());
            let point = object.model_to_eye.transform_point3(Vec3::new(0.3, 0.2, 0.0));
            // What lights it, wherever the encoder has put that.
            let control = state.get(COLOR_CONTROL);
            let mask = control >> 2 & 15 | (control >> 11 & 15) << 4;
            let slots = (0..8).filter(|slot| mask >> slot & 1 == 1);
            let each = slots.map(|slot| LIGHTS + 16 * slot).map(|first| {
                let [a, k, place, axis] =
                    [4, 7, 10, 13].map(|at| Vec3::from(state.floats(first + at)));
                let (way, distance) = (place - point).normalize_and_length();
                let powers = |x: f32| Vec3::new(1.0, x, x * x);
                let share =
                    a.dot(powers(way.dot(axis).max(0.0))).max(0.0) / k.dot(powers(distance));
                color(state.get(Xf(first + 3))) * way.z.max(0.0) * share
            });
            let lights = &list.lights[view.lights.clone()];
            let shine = |place: usize| lights[place].lamp.shine(point, Vec3::Z);
            let sun = draw::Sun::among(lights)
                .map_or(Vec3::ZERO, |_| shine(0) * f32::from(object.lighting.sun) / 255.0);
            let (found, due) =
                (each.sum::<Vec3>(), sun + object.lighting.lamps.iter().map(shine).sum::<Vec3>());
            assert!(found.abs_diff_eq(due, 0.004), "{found} for {due}");
        }
    }
}

#[test]
fn each_view_is_confined_to_its_area() {
    let (TestCard { list, .. }, rig) = drawn_card();
    for view in &list.views {
        let state = &rig.gpu.draws[view.objects.start].state;
        let [first, last] = SCISSOR
            .map(|corner| [12, 0].map(|at| (state.bits(corner, at, 11) - GUARD_BAND) as f32));
        assert_eq!([first, last], [view.area.min, view.area.max - 1.0].map(<[f32; 2]>::from));
    }
}

#[test]
fn no_register_is_loaded_with_the_value_that_it_has() {
    let (_, rig) = drawn_card();
    let mut values = BTreeMap::new();
    for &(register, value) in &rig.gpu.loads {
        assert_ne!(values.insert(register, value), Some(value), "{register:x?}");
    }
}

#[test]
fn an_object_drawn_again_costs_only_its_call() {
    const CALL_BYTES: usize = 9;
    let (TestCard { mut list, .. }, mut rig) = drawn_card();
    let lit = *list.objects.last().unwrap();
    let before = rig.draw(&list, ROOMY).length;
    list.objects.extend([lit; BLOCK]);
    list.views[1].objects.end += BLOCK;
    assert_eq!(rig.draw(&list, ROOMY).length - before, BLOCK * CALL_BYTES);
}

/// The 24-bit depth that the GPU gives a point this far ahead.
fn depth_at(state: &State, distance: f32) -> u32 {
    let [.., scale, offset] = state.floats::<6>(PROJECTION).map(f64::from);
    let [_, _, range, _, _, farthest] = state.floats(VIEWPORT).map(f64::from);
    ((offset / f64::from(distance) - scale) * range + farthest).round() as u32
}

#[test]
fn depth_spans_the_buffer_and_tells_a_shadow_from_its_ground() {
    let (TestCard { list, .. }, rig) = drawn_card();
    let (view, state) = (&list.views[0], &rig.gpu.draws[0].state);
    assert!(depth_at(state, view.near) <= 2 && depth_at(state, view.far) == 0xFF_FFFF);
    assert!(depth_at(state, 100.01) >= depth_at(state, 100.0) + 4);
}

#[test]
fn fog_grows_linearly_with_distance() {
    let (TestCard { pack, mut list }, mut rig) = drawn_card();
    let fogged = list.objects.iter().rposition(|object| pack[object.material].fogged).unwrap();
    for (near, far, start, end) in
        [(0.1, 1000.0, 60.0, 300.0), (0.5, 80.0, 0.0, 80.0), (9.0, 10.0, 9.2, 9.9)]
    {
        let view = &mut list.views[1];
        (view.near, view.far, view.fog.start, view.fog.end) = (near, far, start, end);
        rig.draw(&list, ROOMY);
        let state = &rig.gpu.draws[fogged].state;
        let [a, b, shift, c] = FOG.map(|register| state.get(register));
        let [a, c] = [a, c].map(|short| f32::from_bits(short << 12));
        for share in [0.05, 0.25, 0.5, 0.75, 1.0] {
            let depth = depth_at(state, start + share * (end - start));
            let computed = a * (1 << 24) as f32 / (b - (depth >> shift)) as f32 - c;
            assert!((computed - share).abs() < 1.0 / 128.0, "{computed} for {share}, near {near}");
        }
    }
}

#[test]
fn set_up_covers_what_an_emulator_ignores() {
    let state = Rig::new(&TestCard::default().pack, NTSC).gpu.state;
    assert_eq!([TMEM_REFRESH, EFB_REFRESH].map(|register| state.get(register)), [0x49E, 0x24C]);
    for format in 0..8 {
        assert_eq!(state.bits(Register::Cp(0x70 + format), 30, 1), 1);
        assert_eq!(state.bits(Register::Cp(0x80 + format), 31, 1), 1);
    }
    // Each map has a cache of its own in each bank of TMEM. The first has room to be twice its size.
    let mut end = 0;
    for (number, cache) in
        (0..).zip(TEXTURE_CACHES.iter().flat_map(|&first| first..first + 4).map(Bp))
    {
        let (start, size) = (state.bits(cache, 0, 15) * 32, 512 << (2 * state.bits(cache, 15, 3)));
        assert!(
            start
                >= std::mem::replace(
                    &mut end,
                    start + if number % 8 == 0 { 2 * size } else { size }
                )
        );
        assert_eq!([start >> 19, (end - 1) >> 19], [number / 8; 2]);
    }
    assert_eq!(state.bits(COPY, 11, 1), 1, "the first frame starts from a cleared buffer");
}

#[test]
fn the_copy_fills_the_frame_buffer_of_each_standard() {
    for (height, interlaced) in [(480, true), (480, false), (528, true), (574, true), (576, true)] {
        let state =
            Rig::new(&TestCard::default().pack, Output { height, interlaced, ..NTSC }).gpu.state;
        assert_eq!(state.get(COPY_DESTINATION) * 32, XFB.0);
        assert_eq!([0, 10].map(|at| state.bits(COPY_SIZE, at, 10) + 1), [640, 480]);
        let lines = 479 * 256 / state.get(COPY_STEP) + 1;
        assert!((height - 1..=height).contains(&lines), "{lines} lines for {height}");
        assert_eq!(state.bits(COPY, 10, 1) == 1, height > 480);

        let weights = (0..7).map(|at| state.bits(COPY_FILTER[at as usize / 4], at % 4 * 6, 6));
        let weights: Vec<_> = weights.collect();
        assert_eq!(weights.iter().sum::<u32>(), 64);
        assert_eq!(weights[0] > 0, interlaced);
    }
}
