//! The map `night`, its creatures and its gear. A wall runs round a cobbled square, with a clock
//! tower to the north. A graveyard, a depot, a pumpkin patch and a barn fill the corners, from the
//! north-west rightwards. Players start south of the middle and look north, along -Z.

mod backdrop;
mod creatures;
mod depot;
mod farm;
mod gear;
mod graveyard;
mod ground;
mod houses;
mod lairs;
mod lamps;
mod map;
mod materials;
mod plants;
mod props;
mod shapes;
mod sky;
mod stores;
mod wall;
mod waypoints;

use std::collections::BTreeMap;

use crate::kit::{Model, export};

/// From the middle to the wall.
const HALF: f32 = 30.0;

/// A name, a model, and its `.cfg` file.
type Piece = (&'static str, fn(&mut Model), &'static str);

/// Adds its files to `files`, but for the OBJ models, which it returns by their paths.
pub(crate) fn add_to(files: &mut BTreeMap<String, Vec<u8>>) -> Vec<(String, Model)> {
    let scenery = scenery();
    files.insert("maps/night.map".into(), map::map(&scenery).into());
    files.insert("maps/night/solids.obj".into(), export::solids(&scenery).into());
    // One creature is common, as the gear is, so that a maker's night needs no models.
    for (path, file, settings) in [
        ("models/gloom", creatures::gloom(), "solid sphere"),
        ("maps/night/lurker", creatures::lurker(), "solid sphere"),
        ("models/drone", gear::drone(), gear::DRONE_SETTINGS),
    ] {
        files.insert(format!("{path}.glb"), file);
        files.insert(format!("{path}.cfg"), format!("{settings}\n").into());
    }
    let fixed = [("scenery", scenery), ("backdrop", backdrop::backdrop()), ("sky", sky::sky())];
    let mut models = Vec::from(fixed.map(|(name, model)| (format!("maps/night/{name}"), model)));
    for (folder, pieces) in [("models", &gear::STILL[..]), ("maps/night", &props::MODELS)] {
        for &(name, build, settings) in pieces {
            files.insert(format!("{folder}/{name}.cfg"), format!("{settings}\n").into());
            models.push((format!("{folder}/{name}"), Model::build(build)));
        }
    }
    models
}

fn scenery() -> Model {
    Model::build(|model| {
        ground::build(model);
        wall::build(model);
        houses::build(model);
        stores::build(model);
        graveyard::build(model);
        depot::build(model);
        farm::build(model);
        lamps::build(model);
        lairs::build(model);
    })
}
