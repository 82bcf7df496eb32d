//! The probes, as baked and as relit.

use asset::{Color, Lamp, Probes};
use bake::Settings;
use glam::{Vec3, vec3};

use crate::stage::*;

const ROOM: Settings = Settings { probes: [8, 4, 8], bounces: 6, ..DIRECT };
const SIX_WAYS: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];

/// Its wall at X = 4 is red.
fn hall(lights: &[bake::Light]) -> Stage {
    let mut walls = room(vec3(-4.0, 0.0, -4.0), vec3(4.0, 3.0, 4.0), Vec3::splat(0.6));
    walls[..2].iter_mut().for_each(|wall| wall.albedo = vec3(0.9, 0.1, 0.1));
    Stage::new(walls, lights, Settings { ambient: grey(30), ..ROOM })
}

fn relit(probes: &Probes, lamps: &[Lamp]) -> Probes {
    let level = |[red, green, blue]: [u8; 3]| asset::Color::rgb(red, green, blue).to_vec3();
    let light = |patch: &asset::Patch| {
        let arriving: Vec3 = lamps.iter().map(|it| it.shine(patch.position, patch.facing())).sum();
        level(patch.steady) + patch.color() * arriving
    };
    let sent: Vec<Vec3> = probes.patches.iter().map(light).collect();
    let seen = probes.seen.chunks(probes.directions.len());
    let each = probes.probes.iter().zip(seen).map(|(probe, seen)| {
        let arriving = probes.directions.iter().zip(seen).map(|(&direction, &patch)| {
            let otherwise = if patch == Probes::SKY { level(probes.sky) } else { Vec3::ZERO };
            let light = sent.get(usize::from(patch)).copied().unwrap_or(otherwise);
            (Vec3::from(direction.map(f32::from)) / 127.0, light)
        });
        asset::Probe::project(arriving, probe.sun)
    });
    Probes { probes: each.collect(), ..probes.clone() }
}

#[test]
fn over_a_dark_plain_the_light_is_the_share_of_sky_in_sight() {
    let plain = quad(vec3(-900.0, 0.0, -900.0), Vec3::Z * 1800.0, Vec3::X * 1800.0, Vec3::ZERO);
    let settings = Settings { ambient: grey(200), probes: [2, 1, 2], most_texels: 256, ..DIRECT };
    let probes = Stage::new(plain, &[], settings).baked.probes;
    for normal in SIX_WAYS.into_iter().chain([Vec3::ONE.normalize()]) {
        let sky = (1.0 + normal.y) / 2.0;
        let due = grey(200).to_vec3() * (sky + (1.0 - sky) * bake::INDOOR_AMBIENT);
        assert_near(probes.irradiance(Vec3::Y, normal).unwrap(), due, 0.02);
    }
}

#[test]
fn a_probe_by_a_wall_agrees_with_the_bounced_light_on_it() {
    let lamp = bulb(vec3(0.0, 2.0, 0.0), grey(255), 14.0);
    let stage = hall(&[lamp]);
    let on_floor =
        stage.light(vec3(0.5, 0.0, 2.5), Vec3::Y) - lamp.lamp.shine(vec3(0.5, 0.0, 2.5), Vec3::Y);
    assert_near(
        stage.baked.probes.irradiance(vec3(0.5, 0.0, 2.5), Vec3::Y).unwrap(),
        on_floor,
        0.15,
    );
}

#[test]
fn relighting_with_the_baked_lamps_gives_the_baked_probes() {
    let lights = [
        bulb(vec3(2.0, 2.0, 1.0), grey(255), 14.0),
        bulb(vec3(-2.0, 1.0, -2.0), Color::rgb(0, 90, 250), 9.0),
    ];
    let probes = hall(&lights).baked.probes;
    let again = relit(&probes, &lights.map(|light| light.lamp));
    let (mut all_light, mut all_error) = (Vec3::ZERO, Vec3::ZERO);
    for (baked, again) in probes.probes.iter().zip(&again.probes) {
        for (due, found) in SIX_WAYS.map(|way| (baked.irradiance(way), again.irradiance(way))) {
            assert!(found.abs_diff_eq(due, 0.1 * due.max_element()), "{found} where {due} is due");
            (all_light, all_error) = (all_light + due, all_error + (found - due).abs());
        }
    }
    assert!((all_error / all_light).max_element() < 0.02, "{all_error} of {all_light}");
    let bytes = probes.probes.len() * size_of::<asset::Probe>()
        + size_of_val(&probes.seen[..])
        + size_of_val(&probes.patches[..]);
    assert!(probes.probes.len() == 256 && bytes <= 100 << 10, "{bytes} bytes");
}

#[test]
fn a_torch_on_a_red_wall_tints_the_probe_beside_it() {
    let dark = hall(&[]).baked.probes;
    let (position, direction) = (vec3(1.0, 1.5, 0.0), Vec3::X);
    let torch =
        Lamp::Spot { position, direction, color: grey(255), range: 30.0, inner: 0.95, outer: 0.85 };
    let lit = relit(&dark, &[torch]);
    let gain = |at, way| lit.irradiance(at, way).unwrap() - dark.irradiance(at, way).unwrap();
    let beside = gain(vec3(3.0, 1.5, 0.0), Vec3::X);
    assert!(beside.x > 0.2 && beside.x > 5.0 * beside.y, "{beside}");
    assert!(gain(vec3(3.0, 1.5, 0.0), Vec3::NEG_X).x < 0.03);
    assert!(gain(vec3(-3.0, 1.5, 0.0), Vec3::X).x < beside.x / 5.0);
}

#[test]
fn shade_dims_the_probes_and_those_inside_a_block_are_not_dark() {
    let roof = block(vec3(-10.0, 3.0, -10.0), vec3(-2.0, 3.2, 10.0), GREY);
    let solid = block(vec3(3.0, -1.0, -4.0), vec3(9.0, 3.0, 4.0), GREY);
    let settings =
        Settings { ambient: grey(100), texels_per_metre: 1.0, probes: [10, 2, 10], ..ROOM };
    let stage = Stage::new([floor(20.0, 0.0), roof, solid].concat(), &[sun(Vec3::NEG_Y)], settings);
    let probes = &stage.baked.probes;
    let red_and_sun =
        |at: usize| glam::vec2(probes.probes[at].mean[0].into(), probes.probes[at].sun.into());
    let [shaded, open, inside] = [-7.0, 1.0, 6.0].map(|x| {
        probes.blend(vec3(x, 0.5, 0.0), |part| part, red_and_sun, glam::Vec2::lerp).unwrap()
    });
    assert_eq!((shaded.y.round(), open.y.round()), (0.0, 255.0));
    assert!(shaded.x < open.x * 0.75, "{shaded} and {open}");
    assert!(inside.y > 200.0 && inside.x > 80.0, "{inside}");
}

#[test]
fn damaged_probes_are_refused() {
    let sound = hall(&[]).baked.probes;
    assert_eq!(sound.check().and(Probes::default().check()), Ok(()));
    let damages: [fn(&mut Probes); 6] = [
        |probes| probes.planes[0].clear(),
        |probes| probes.planes[1].swap(0, 1),
        |probes| probes.planes[2][0] = f32::NAN,
        |probes| probes.seen[9] = 5000,
        |probes| probes.directions.push([0; 3]),
        |probes| probes.patches[0].position.x = f32::NAN,
    ];
    for damage in damages {
        let mut probes = sound.clone();
        damage(&mut probes);
        assert!(probes.check().is_err());
    }
    assert!([Vec3::NAN, Vec3::MAX].iter().all(|&at| sound.irradiance(at, Vec3::Y).is_some()));
}
