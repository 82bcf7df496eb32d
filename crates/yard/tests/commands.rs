//! `yard cook`, `pack` and `check`, as a maker runs them.

use std::io::{BufRead, BufReader};
use std::process::{Command, Output, Stdio};
use std::{fs, path::Path};

use tempfile::TempDir;

const FLOOR: &str = "v -4 0 4\nv 4 0 4\nv 4 0 -4\nv -4 0 -4\nf 1 2 3 4\n";

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("src")).unwrap();
    files
        .iter()
        .for_each(|(name, text)| fs::write(folder.path().join("src").join(name), text).unwrap());
    folder
}

fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yard"));
    command.current_dir(folder).args(line.split(' ')).args(["--draft", "--cache", "cache"]);
    command
}

/// Whether it succeeded, and what it printed on each stream.
fn yard(folder: &TempDir, line: &str) -> (bool, String, String) {
    let Output { status, stdout, stderr } = command(folder.path(), line).output().unwrap();
    (status.success(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

#[test]
fn sources_a_cooked_folder_and_a_packed_file_all_check_the_same() {
    let folder = folder(&[("floor.obj", FLOOR)]);
    let (is_cooked, summary, _) = yard(&folder, "cook src out");
    assert!(is_cooked && summary.starts_with("cooked floor: "), "{summary}");
    assert!(yard(&folder, "pack src/floor.obj floor.pack").0);
    let (is_within, table, _) = yard(&folder, "check src");
    assert!(is_within && table.starts_with("floor ") && table.contains("% of 40000"), "{table}");
    assert_eq!(yard(&folder, "check out").1, table);
    assert_eq!(yard(&folder, "check floor.pack").1, table);
}

#[test]
#[cfg(target_os = "linux")]
fn a_cooked_folder_may_have_a_name_that_is_not_unicode() {
    let folder = folder(&[("floor.obj", FLOOR)]);
    let latin_1 = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"Zo\xeb");
    for line in ["cook src", "check"] {
        let output = command(folder.path(), line).arg(latin_1).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    }
    assert!(folder.path().join(latin_1).is_dir());
}

#[test]
fn a_map_over_a_budget_fails_the_check() {
    let crates: String = (0..600).map(|at| format!("prop crate at 0 {at} 0\n")).collect();
    let folder = folder(&[("floor.obj", FLOOR), ("floor.map", &crates)]);
    let (is_within, table, error) = yard(&folder, "check src");
    assert!(
        !is_within && table.contains("OVER of 512") && table.contains("62% of 1024"),
        "{table}"
    );
    assert!(error.ends_with("yard: over budget: floor on a GameCube\n"), "{error}");
}

#[test]
fn so_does_a_night_with_no_waypoints_or_with_a_player_out_of_reach() {
    let check = |more: &str| {
        let night = "spawn at 0 0 3\ncontroller night\ncontroller lair at 0 0 -3\n";
        let map = format!("{night}controller creature model=ball\n{more}");
        let (is_good, _, error) =
            yard(&folder(&[("floor.obj", FLOOR), ("floor.map", &map)]), "check src");
        (!is_good).then_some(error)
    };
    let waypoints = "waypoint at 0 0 -2\nwaypoint at 0 0 2\n";
    assert_eq!(check(waypoints), None);
    assert!(check("").unwrap().contains("floor: its night has no waypoints"));
    let walled = check(&format!("{waypoints}collider box 8 4 1 at 0 2 0\n")).unwrap();
    assert!(walled.contains("lair at 0 0 -3 to the player who starts at 0 0 3"), "{walled}");
    let unseen = check(&format!("{waypoints}controller creature model=ghoul\n")).unwrap();
    assert!(unseen.contains("no model is named \"ghoul\""), "{unseen}");
}

#[test]
fn a_failed_cook_says_why_in_one_line_and_keeps_the_old_pack() {
    let folder = folder(&[("a.map", "version 1\nspawn here\n")]);
    fs::write(folder.path().join("old.pack"), "YARDMDIA").unwrap();
    let failure = (false, String::new(), "yard: a.map:2: \"at\" is missing\n".into());
    assert_eq!(yard(&folder, "pack src old.pack"), failure);
    assert_eq!(yard(&folder, "cook src out"), failure);
    assert!(yard(&folder, "pack src src/a.map").2.ends_with("so it is not replaced\n"));
    assert!(
        fs::read(folder.path().join("old.pack")).unwrap() == b"YARDMDIA"
            && !folder.path().join("out").exists()
    );
}

#[test]
fn watching_cooks_each_change_and_outlives_a_mistake() {
    struct Watcher(std::process::Child);
    impl Drop for Watcher {
        fn drop(&mut self) {
            let _ = self.0.kill().and_then(|()| self.0.wait());
        }
    }

    let folder = folder(&[("floor.obj", FLOOR)]);
    let (output, input) = std::io::pipe().unwrap();
    let mut watch = command(folder.path(), "cook src out --watch");
    watch.stdin(Stdio::null()).stdout(input.try_clone().unwrap()).stderr(input);
    let _watcher = Watcher(watch.spawn().unwrap());
    drop(watch);
    let (sender, lines) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(output).lines().try_for_each(|line| sender.send(line).ok())
    });
    let manifest_after = |start: &str| {
        let line = lines.recv_timeout(std::time::Duration::from_secs(120)).unwrap().unwrap();
        assert!(line.starts_with(start), "{line}");
        fs::read(folder.path().join("out/manifest.txt")).unwrap()
    };
    let save = |text: &str| {
        cook::replace_file(&folder.path().join("src/floor.map"), text.as_bytes(), false).unwrap()
    };

    assert!(lines.recv().unwrap().unwrap().starts_with("watching"));
    let first = manifest_after("cooked floor");
    save("spawn at");
    assert_eq!(manifest_after("yard: floor.map:1: "), first);
    save("spawn at 1 0 1");
    assert_ne!(manifest_after("cooked floor"), first);
}
