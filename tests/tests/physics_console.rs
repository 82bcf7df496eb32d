//! The physics scenes give the same bits on the host and on both consoles.
#![cfg(feature = "live")]

use scenes::builtin;
use scenes::playground::Playground;
use tests::{Dolphin, Machine, Namespace};

fn host_hash(name: &str, steps: u32) -> u64 {
    if name == "playground" {
        let mut playground = Playground::new().unwrap();
        (0..steps).for_each(|_| playground.step().unwrap());
        return playground.world.hash();
    }
    let mut world = match name {
        "saved" => physics::World::load(include_bytes!("../samples/physics-v1.world")).unwrap(),
        _ => builtin::stage(name).world,
    };
    (0..steps).for_each(|_| world.step());
    world.hash()
}

fn compare(machine: Machine, steps: impl Fn(&str) -> u32) {
    let names: Vec<&str> = builtin::names().chain(["playground", "saved"]).collect();
    let arguments: Vec<String> =
        names.iter().map(|name| format!("{name}={}", steps(name))).collect();
    let network = Namespace::new();
    let mut console = Dolphin::program(machine, "test-physics")
        .arguments(&arguments.iter().map(String::as_str).collect::<Vec<_>>())
        .speed(0.0)
        .start(&network);
    for name in names {
        let expected = format!("hash {:016x}", host_hash(name, steps(name)));
        let line = console.wait_for(&format!("scene {name} "));
        assert!(line.contains(&expected), "the host has {expected}, and the console says: {line}");
    }
}

/// Long enough for everything in each scene to have hit something.
fn briefly(name: &str) -> u32 {
    match name {
        "long-drop" | "playground" => 1000,
        _ => 400,
    }
}

#[test]
fn every_scene_hashes_the_same_on_a_wii() {
    compare(Machine::Wii, briefly);
}

#[test]
#[cfg(feature = "slow")]
fn every_scene_hashes_the_same_after_ten_seconds_on_both_consoles() {
    for machine in Machine::BOTH {
        compare(machine, |_| 2000);
    }
}
