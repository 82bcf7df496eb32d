//! The committed pack: that it is what `yard pack` makes of `media/`, and that its maps are playable.

use std::{fs, process::Command, sync::LazyLock};

use asset::{Collider, Map, Pack, Prop, Shape, Sound, TextureId};
use cook::Sources;
use glam::{Vec3, vec3};
use render::Ray;

const MEDIA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../media");
const BYTES: &[u8] = include_bytes!("../../../media/builtin.pack");
static PACK: LazyLock<Pack> = LazyLock::new(|| Pack::from_bundle(BYTES).unwrap());

fn yard() -> &'static Map {
    PACK.map("yard").unwrap()
}

fn solid(prop: &Prop) -> Collider {
    solid_in(&PACK, prop)
}

fn solid_in(pack: &Pack, prop: &Prop) -> Collider {
    let own = || pack[pack.model(&prop.model)?].solid.clone();
    Collider { shape: prop.shape.clone().or_else(own).unwrap(), pose: prop.pose }
}

fn nearest<'a>(solids: impl IntoIterator<Item = &'a Collider>, point: Vec3) -> f32 {
    // Other shapes than boxes and balls are felt for along the axes.
    let felt = |solid: &Collider| {
        let rays = Vec3::AXES
            .into_iter()
            .flat_map(|axis| [axis, -axis])
            .map(|way| Ray::new(point - way, way, 2.0));
        rays.filter_map(|ray| Some((solid.shape.ray_cast(solid.pose, ray)?.0 - 1.0).abs()))
            .reduce(f32::min)
    };
    solids
        .into_iter()
        .filter_map(|solid| solid.distance(point).or_else(|| felt(solid)))
        .fold(f32::MAX, f32::min)
}

#[test]
fn the_pack_matches_the_hash_of_its_sources() {
    let hash = Sources::read(MEDIA.as_ref()).unwrap().hash();
    let recorded = fs::read_to_string(format!("{MEDIA}/builtin.hash")).unwrap();
    assert_eq!(recorded.trim(), format!("{hash:016x}"), "media/ has changed: run `make media`");
}

#[test]
fn the_media_fit_a_console() {
    let check = Command::new(env!("CARGO_BIN_EXE_yard")).arg("check").output().unwrap();
    let tables = String::from_utf8_lossy(&check.stdout);
    let has_table = |map: &&str| tables.lines().any(|it| it.starts_with(map));
    assert!(check.status.success() && ["yard", "reef", "night"].iter().all(has_table), "{check:?}");
    // A GameCube whose ARAM fails keeps them in main memory.
    assert!(BYTES.len() <= 5 << 19);
    let is_lightmap = |id| PACK.materials.iter().any(|it| it.lightmap == Some(TextureId(id)));
    let pictures = (0..).zip(&PACK.textures).filter(|(id, _)| !is_lightmap(*id));
    assert!(pictures.map(|(_, texture)| texture.data.len()).sum::<usize>() <= 2 << 20);
    // A PNG's width and height follow its signature and the name of its first chunk.
    let icon = fs::read(format!("{MEDIA}/icon.png")).unwrap();
    assert_eq!(icon[16..24], [0, 0, 0, 128, 0, 0, 0, 48]);
}

#[test]
fn the_reef_has_its_animals_its_music_and_props_that_float_and_sink() {
    let pack = Pack::map_from_bundle(BYTES, "reef").unwrap();
    let reef = &pack.maps[0];
    let schools = reef.markers.iter().filter(|it| it.kind == "animals");
    let counts = schools.map(|school| {
        let model = school.text("model").unwrap();
        assert!(pack.animation_number(&format!("{model}/idle")).is_some(), "{model}");
        school.numbers::<1>("count").unwrap()[0]
    });
    assert!(counts.sum::<f32>() >= 70.0);
    assert!(pack.sounds.iter().any(|it| it.name == Sound::music_of("reef")));

    let water = reef.markers.iter().find(|it| it.kind == "water").unwrap();
    let [density] = water.numbers("density").unwrap();
    let volume = |prop: &Prop| solid_in(&pack, prop).shape.volume();
    let afloat = reef.props.iter().filter(|it| it.mass < volume(it) * density).count();
    assert!(afloat >= 20 && reef.props.len() - afloat >= 40, "{afloat} of {}", reef.props.len());
}

#[test]
fn players_models_take_their_colour() {
    for (name, painted) in [("player-crate", true), ("car", true), ("wheel", false)] {
        let parts = &PACK[PACK.model(name).unwrap()].parts;
        assert_eq!(parts.iter().any(|part| part.painted), painted, "{name}");
    }
}

#[test]
fn every_spawn_has_a_clear_run() {
    let solids: Vec<_> =
        yard().colliders.iter().cloned().chain(yard().props.iter().map(solid)).collect();
    assert!(yard().spawns.len() >= 8);
    for spawn in &yard().spawns {
        for (x, z) in (-3..=3i8).flat_map(|x| (-20..=16i8).map(move |z| (x, z))) {
            let point = spawn.position + spawn.rotation * vec3(x.into(), 1.0, z.into()) * 0.5;
            assert!((nearest(&solids, point) - 0.5).abs() < 1e-4, "{point}");
        }
    }
}

#[test]
fn every_prop_stands_on_something_and_in_nothing() {
    for prop in &yard().props {
        let others = yard().props.iter().filter(|other| *other != prop).map(solid);
        let others: Vec<_> = others.chain(yard().colliders.iter().cloned()).collect();
        let centre = prop.pose.position;
        match solid(prop).shape {
            Shape::Sphere { radius } => {
                assert!((nearest(&others, centre) - radius).abs() < 1e-4, "{prop:?}")
            }
            Shape::Box { size } => {
                for [x, z] in [[-0.49, -0.49], [-0.49, 0.49], [0.49, -0.49], [0.49, 0.49]] {
                    let gap = |share: Vec3| {
                        nearest(&others, centre + prop.pose.rotation * (share * size))
                    };
                    assert!(gap(vec3(x * 0.6, -0.5, z * 0.6)) < 1e-4, "unsupported: {prop:?}");
                    assert!(
                        gap(vec3(x, -0.49, z)) > 0.0 && gap(vec3(x, 0.49, z)) > 0.0,
                        "{prop:?}"
                    );
                }
            }
            other => {
                let lowest = other.bounds_at(prop.pose).min.y;
                assert!(nearest(&others, centre.with_y(lowest)) < 0.01, "unsupported: {prop:?}");
            }
        }
    }
}

#[test]
fn whatever_is_drawn_within_reach_is_solid() {
    let vertices = PACK[yard().scenery].parts.iter().flat_map(|part| &PACK[part.mesh].vertices);
    let points = vertices.map(|vertex| Vec3::from(vertex.position));
    for point in points.filter(|point| point.y < 4.0 && point.abs().max_element() < 46.0) {
        assert!(nearest(&yard().colliders, point) < 0.3, "{point}");
    }
}
