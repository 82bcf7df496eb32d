//! Bad, odd and large input, and repeatability.

use std::sync::Mutex;

use asset::Color;
use bake::{Error, Light, Quality, Settings, Triangle, bake};
use glam::{Vec3, vec3};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::stage::*;

const ALL_OF_IT: Settings = Settings {
    bounces: 2,
    probes: [3, 2, 3],
    ambient: Color::rgb(60, 70, 90),
    quality: Quality::Draft,
    ..DIRECT
};

#[test]
fn the_bytes_are_the_same_on_any_number_of_threads_and_any_machine() {
    let glowing = Triangle { emission: Vec3::ONE, ..facet([Vec3::Y, Vec3::ONE, Vec3::Z], GREY) };
    let ramp = lattice([6, 6], |at| (vec3(at.y * 3.0, at.x * at.y + 2.0, at.x * 3.0), Vec3::Y));
    let triangles =
        [floor(9.0, 0.0), block(-Vec3::ONE, Vec3::ONE, GREY), ramp, vec![glowing]].concat();
    let lamp = Light { switchable: true, ..bulb(vec3(2.0, 1.0, 0.0), grey(99), 8.0) };
    let lights = [sun(vec3(1.0, -2.0, 0.5)), lamp];
    for threads in [1, 2, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let baked = pool.install(|| bake(&triangles, &lights, &ALL_OF_IT, &|_| {})).unwrap();
        let hash = xxhash_rust::xxh64::xxh64(&postcard::to_allocvec(&baked).unwrap(), 0);
        assert_eq!((bake::VERSION, hash), (4, 14_859_371_381_149_577_820), "change both together");
    }
}

#[test]
fn progress_rises_from_nothing_to_all() {
    let told = Mutex::new(Vec::new());
    let lights = [Light { switchable: true, ..sun(Vec3::NEG_Y) }, sun(Vec3::NEG_ONE)];
    bake(&floor(50.0, 0.0), &lights, &ALL_OF_IT, &|done| told.lock().unwrap().push(done)).unwrap();
    let told = told.into_inner().unwrap();
    assert!(told.is_sorted_by(|a, b| *a <= b + 1e-6) && told.len() > 8, "{told:?}");
    assert_eq!((told[0], told[told.len() - 1]), (0.0, 1.0));
}

#[test]
fn bad_input_is_named() {
    let error = |triangles: &[Triangle], lights: &[Light], settings: Settings| {
        bake(triangles, lights, &settings, &|_| {}).unwrap_err()
    };
    let broken = [floor(1.0, 0.0), floor(f32::NAN, 0.0)].concat();
    assert_eq!(error(&broken, &[], DIRECT), Error::Triangle(2));
    assert_eq!(error(&[], &[bulb(Vec3::ZERO, grey(1), 0.0)], DIRECT), Error::Light(0));
    assert_eq!(error(&[], &[], Settings { texels_per_metre: f32::NAN, ..DIRECT }), Error::Density);
    let too_many = error(&[], &[], Settings { probes: [255; 3], ..DIRECT }).to_string();
    assert_eq!(too_many, "16581375 probes are too many to bake; the limit is 16384");
    let too_many = error(&vec![broken[0]; 4_000_001], &[], DIRECT).to_string();
    assert_eq!(too_many, "4000001 triangles are too many to bake; the limit is 4000000");
    let crates = block(Vec3::ZERO, Vec3::ONE, GREY).repeat(9);
    for most_texels in [0, 16] {
        let error = error(&crates, &[], Settings { most_texels, ..DIRECT });
        assert!(matches!(error, Error::NoRoom { .. }));
    }
}

#[test]
fn nothing_bakes_to_nothing() {
    let unlit = Triangle { receives: false, ..floor(1.0, 0.0)[0] };
    for triangles in [vec![], vec![unlit, facet([Vec3::X; 3], GREY)]] {
        let baked = Stage::new(triangles, &[sun(Vec3::NEG_Y)], ALL_OF_IT).baked;
        assert!(baked.atlases.is_empty() && baked.placements.iter().all(Option::is_none));
        assert_eq!(baked.probes, asset::Probes::default());
    }
}

#[test]
fn slivers_and_specks_are_lit_like_their_surroundings() {
    let sliver = facet([Vec3::ZERO, vec3(30.0, 0.0, 30.0001), vec3(30.0, 0.0, 30.0)], GREY);
    let speck = facet([Vec3::ZERO, Vec3::Z * 0.001, Vec3::X * 0.001].map(|at| at - 5.0), GREY);
    let stage = Stage::new(vec![sliver, speck], &[sun(Vec3::NEG_Y)], DIRECT);
    stage.all_over(0..2).iter().for_each(|it| assert_near(it.1, grey(200).to_vec3(), 0.0));
}

#[test]
fn half_a_million_triangles_fit_a_small_atlas() {
    let hills = lattice([500, 500], |share| {
        let (x, z) = (share.y * 200.0, share.x * 200.0);
        let slope = vec3((x / 9.0).cos() / 3.0, -1.0, -(z / 7.0).sin() * 2.0 / 7.0);
        (vec3(x, 3.0 * (x / 9.0).sin() + 2.0 * (z / 7.0).cos(), z), -slope.normalize())
    });
    let light = sun(vec3(0.2, -1.0, 0.0));
    let settings = Settings { quality: Quality::Draft, most_texels: 1 << 17, ..DIRECT };
    let stage = Stage::new(hills, &[light], settings);
    assert!(stage.baked.texels_per_metre > 1.0, "{}", stage.baked.texels_per_metre);
    for (index, triangle) in stage.triangles.iter().enumerate().step_by(97) {
        assert_near(
            stage.filtered(index, Vec3::X),
            light.lamp.shine(Vec3::ZERO, triangle.normals[0]),
            0.05,
        );
    }
}

fn corner() -> impl Strategy<Value = Vec3> {
    let coordinate =
        || prop::sample::select(&[0.0, 1.0, 1.000_01, -3.0, 0.01, 40.0, -1e4, 1e4][..]);
    [coordinate(), coordinate(), coordinate()].prop_map(Vec3::from)
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_heap_of_triangles_bakes(
        corners in prop::collection::vec(corner(), 6),
        picks in prop::collection::vec(([0..6usize, 0..6usize, 0..6usize], 0..6usize, any::<[bool; 3]>()), 0..24),
    ) {
        let triangles = picks.iter().map(|&(pick, normal, [casts, two_sided, glows])| Triangle {
            normals: [corners[normal].normalize_or_zero(); 3],
            emission: Vec3::splat(glows.into()),
            casts,
            two_sided,
            ..facet(pick.map(|at| corners[at]), GREY)
        });
        let lights = [sun(Vec3::NEG_Y), bulb(corners[0], grey(200), 5.0)];
        let stage = Stage::new(triangles.collect(), &lights, Settings { most_texels: 1 << 10, ..ALL_OF_IT });
        prop_assert_eq!(stage.baked.probes.check(), Ok(()));
        for uv in stage.baked.placements.iter().flatten().flat_map(|placement| placement.uvs) {
            prop_assert!(uv.min_element() >= 0.0 && uv.max_element() <= 1.0);
        }
    }
}
