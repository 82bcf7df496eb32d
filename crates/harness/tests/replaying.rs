//! Each target on its seeds, and on the inputs in `faults/TARGET`, which all once went wrong.

use std::fs;
use std::path::Path;

use harness::targets::ALL;

fn here() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A target whose checksums are wrong would run for hours, and find nothing.
#[test]
fn every_seed_is_read_and_used() {
    let mut refusals = Vec::new();
    for target in ALL {
        let seeds = (target.seeds)();
        assert!(!seeds.is_empty());
        for (number, seed) in seeds.iter().enumerate() {
            refusals.extend(
                target.feed(seed).err().map(|why| format!("{} {number}: {why}", target.name)),
            );
        }
    }
    assert!(refusals.is_empty(), "{refusals:#?}");
}

#[test]
fn no_fault_has_come_back() {
    let folders = fs::read_dir(here().join("tests/faults")).unwrap();
    for folder in folders.map(Result::unwrap) {
        let target = ALL.iter().find(|target| folder.file_name() == target.name).unwrap();
        for input in fs::read_dir(folder.path()).unwrap().map(Result::unwrap) {
            println!("{}", input.path().display());
            println!("{:?}", target.feed(&fs::read(input.path()).unwrap()));
        }
    }
}

#[test]
fn every_target_has_its_program() {
    let fuzz = here().join("../../fuzz");
    let manifest = fs::read_to_string(fuzz.join("Cargo.toml")).unwrap();
    for name in ALL.map(|target| target.name) {
        let program = fs::read_to_string(fuzz.join(format!("src/bin/{name}.rs"))).unwrap();
        assert!(
            program.contains(&name.to_uppercase()) && manifest.contains(&format!("\"{name}\""))
        );
    }
}
