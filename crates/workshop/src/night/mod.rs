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

/// Adds its files to `files`, but for the OBJ models, which it returns by their paths.
pub(crate) fn add_to(files: &mut BTreeMap<String, Vec<u8>>) -> Vec<(String, Model)> {
    let scenery = scenery();
    files.insert("maps/night.map".into(), map::map(&scenery).into());
    files.insert("maps/night/solids.obj".into(), export::solids(&scenery).into());
    for (name, file, settings) in [
        ("gloom", creatures::gloom(), "solid sphere"),
        ("lurker", creatures::lurker(), "solid sphere"),
        ("drone", gear::drone(), gear::DRONE_SETTINGS),
    ] {
        files.insert(format!("models/{name}.glb"), file);
        files.insert(format!("models/{name}.cfg"), format!("{settings}\n").into());
    }
    let fixed = [("scenery", scenery), ("backdrop", backdrop::backdrop()), ("sky", sky::sky())];
    let mut models = Vec::from(fixed.map(|(name, model)| (format!("maps/night/{name}"), model)));
    for (name, build, settings) in gear::STILL {
        files.insert(format!("models/{name}.cfg"), format!("{settings}\n").into());
        models.push((format!("models/{name}"), Model::build(build)));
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
