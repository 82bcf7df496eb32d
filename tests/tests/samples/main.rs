//! What the first version stored and sent must keep working. A sample is made only when its file
//! is missing and `MAKE_SAMPLES` is set; one of a released version is never made again.

mod busy;
mod connections;
mod games;
mod variants;

use std::{env, fs};

use client::Replica;
use glam::Vec3;
use sim::Form;

fn sample(name: &str, make: impl FnOnce() -> Vec<u8>) -> Vec<u8> {
    let path = tests::repository().join("tests/samples").join(name);
    if env::var_os("MAKE_SAMPLES").is_some() && !path.exists() {
        fs::write(&path, make()).unwrap();
    }
    fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn place_of(world: &Replica, name: &str) -> (Form, Vec3) {
    let player = world.scene().players().iter().find(|player| *player.name == *name).unwrap();
    (player.form, world.pose(player.body).unwrap().position)
}
