//! The `cargo install` commands of `docs/installing.md`.

use std::process::Command;

use tempfile::TempDir;
use tests::{repository, run, target_folder};

use crate::linux::make_host_and_play;
use crate::turn;

/// The commands are tested and not the optimiser, which would take six times several minutes.
fn cargo_install(root: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(["install", "--locked", "--root"]).arg(root.path());
    command.arg("--target-dir").arg(target_folder().join("install"));
    let profile = [("OPT_LEVEL", "0"), ("LTO", "off"), ("CODEGEN_UNITS", "16")];
    command.envs(profile.map(|(key, value)| (format!("CARGO_PROFILE_RELEASE_{key}"), value)));
    command.current_dir(root);
    command
}

/// This installs the last commit, and not what has changed since.
#[test]
fn one_command_installs_all_three_from_a_repositorys_address() {
    let (_turn, root) = (turn(), TempDir::new().unwrap());
    let address = format!("file://{}", repository().display());
    run(cargo_install(&root).args(["--git", &address, "platform-pc", "dedicated", "yard"]));
    assert_eq!(root.path().join("bin").read_dir().unwrap().count(), 3);
    make_host_and_play(&root.path().join("bin"));
}

#[test]
fn each_installs_from_its_folder() {
    let (_turn, root) = (turn(), TempDir::new().unwrap());
    for folder in ["platform-pc", "crates/dedicated", "crates/yard"] {
        run(cargo_install(&root).arg("--path").arg(repository().join(folder)));
    }
    make_host_and_play(&root.path().join("bin"));
}
