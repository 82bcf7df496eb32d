//! Small media folders, as makers write them and get them wrong.

mod folders;
mod limits;
mod maps;
mod mistakes;
mod models;
mod nodes;
mod ornaments;
mod playing;
mod rooms;
mod sounds;
mod terrain;

use std::path::PathBuf;

use asset::{Map, Mesh, ModelId, Pack};
use cook::{Cooked, Options, Quality, Sources};
use glam::Vec3;
use physics::Ray;

const MAP: &str = "maps/small.map";
const OBJ: &str = "models/slab.obj";
const MTL: &str = "models/slab.mtl";
const PNG: &str = "models/slab.png";

fn options() -> Options {
    let built_in = Some(&include_bytes!("../../../../media/builtin.pack")[..]);
    Options { cache: None, quality: Quality::Draft, built_in }
}

fn place(path: &str) -> PathBuf {
    PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/samples")).join(path)
}

fn fixture(path: &str) -> Vec<u8> {
    std::fs::read(place("../../crates/import/tests/fixtures").join(path)).unwrap()
}

fn sample() -> Sources {
    Sources::read(&place("media")).unwrap()
}

fn text(path: &str) -> String {
    sample().get(path).unwrap().text()
}

fn of(files: &[(&str, &[u8])]) -> Sources {
    let mut sources = Sources::default();
    files.iter().for_each(|(path, bytes)| sources.insert(path, *bytes));
    sources
}

/// Every pack as one, and the warnings.
fn opened(cooked: Cooked) -> (Pack, Vec<String>) {
    let mut whole = Pack::default();
    cooked.files.iter().for_each(|file| whole.append(Pack::from_bytes(file).unwrap()).unwrap());
    (whole, cooked.warnings)
}

fn try_cook(sources: &Sources) -> Result<(Pack, Vec<String>), String> {
    cook::cook(sources, &options(), &|_| {}).map(opened).map_err(|error| error.to_string())
}

fn cooked(sources: &Sources) -> Pack {
    let (pack, warnings) = try_cook(sources).unwrap();
    assert_eq!(warnings, [""; 0]);
    pack
}

/// The sample with one file replaced.
fn with(path: &str, contents: impl Into<Vec<u8>>) -> Result<Pack, String> {
    let mut sources = sample();
    sources.insert(path, contents);
    try_cook(&sources).map(|(pack, _)| pack)
}

fn meshes(pack: &Pack, model: ModelId) -> impl Iterator<Item = &Mesh> {
    pack[model].parts.iter().map(|part| &pack[part.mesh])
}

/// The height of the first solid below a point.
fn ground(map: &Map, from: Vec3) -> Option<f32> {
    let down = Ray::new(from, Vec3::NEG_Y, 1000.0);
    let hits = map.colliders.iter().filter_map(|it| it.shape.ray_cast(it.pose, down));
    hits.map(|(distance, _)| from.y - distance).reduce(f32::max)
}

/// A level square of OBJ, facing up.
fn square(half: i32, y: i32) -> String {
    let corners = [(-half, half), (half, half), (half, -half), (-half, -half)];
    corners.map(|(x, z)| format!("v {x} {y} {z}\n")).concat() + "f -4 -3 -2 -1\n"
}
