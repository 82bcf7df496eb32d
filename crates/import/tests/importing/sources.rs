use std::fs;

use import::Sources;
use tempfile::TempDir;

use crate::support::*;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, text) in files {
        let place = folder.path().join(path);
        fs::create_dir_all(place.parent().unwrap()).unwrap();
        fs::write(place, text).unwrap();
    }
    folder
}

#[test]
fn a_folder_gives_its_sources_and_descriptions_but_nothing_hidden_or_cooked() {
    let wanted = ["a.OBJ", "maps/hills.txt", "maps/yard.map", "zoe/animation.cfg"];
    let others = ["a.blend", ".git/a.obj", "maps/.yard.map", "out/manifest.txt", "out/a.png"];
    let files: Vec<_> = wanted.into_iter().chain(others).map(|path| (path, "")).collect();
    let sources = Sources::read(folder(&files).path()).unwrap();
    assert_eq!(Vec::from_iter(sources.files().map(|file| &file.path)), wanted);
    assert_eq!(sources.list("maps", &["map"]).len(), 1);
    let map = sources.get("MAPS/Yard.map").unwrap();
    assert_eq!(sources.resolve(map, r"..\a.obj").unwrap().path, "a.OBJ");
    assert!(sources.resolve(map, "../../a.obj").is_err());
}

#[test]
fn the_hash_and_the_stamp_change_with_a_source_and_with_nothing_else() {
    let folder = folder(&[("a.obj", "")]);
    let marks = || (Sources::read(folder.path()).unwrap().hash(), Sources::stamp(folder.path()));
    let before = marks();
    fs::write(folder.path().join("a.blend"), "saved").unwrap();
    assert_eq!(marks(), before);
    fs::write(folder.path().join("a.obj"), "exported").unwrap();
    assert!(marks().0 != before.0 && marks().1 != before.1);
}

#[test]
fn a_lone_file_finds_what_it_names_on_the_disk() {
    let folder = folder(&[
        ("props/a.obj", "mtllib A.MTL\nusemtl m\nv 0 0 0\nf 1 1 1"),
        ("props/a.mtl", "newmtl m\nmap_Kd ..\\ART\\wood.png"),
        ("art/Wood.png", ""),
    ]);
    let (sources, file) = Sources::around(&folder.path().join("props/a.obj")).unwrap();
    assert_eq!(texture(&import::model(&sources, &file).unwrap().materials[0]), "../ART/wood.png");
}

#[cfg(target_os = "linux")]
#[test]
fn a_loop_of_links_is_read_once_and_twin_names_are_refused() {
    let folder = folder(&[("props/a.obj", "")]);
    std::os::unix::fs::symlink("..", folder.path().join("props/up")).unwrap();
    assert_eq!(Sources::read(folder.path()).unwrap().files().count(), 1);
    fs::write(folder.path().join("props/A.obj"), "").unwrap();
    assert_refused(Sources::read(folder.path()), "/", "in other letter case");
}

#[test]
fn too_many_bytes_are_refused_unread() {
    let folder = folder(&[]);
    let path = folder.path().join("huge.obj");
    fs::File::create(&path).unwrap().set_len((1 << 30) + 1).unwrap();
    assert_refused(Sources::read(folder.path()), path.to_str().unwrap(), "over 1024 MiB");
    assert_refused(Sources::around(&path), path.to_str().unwrap(), "over 1024 MiB");
}

#[test]
fn a_folder_too_deep_or_too_crowded_is_refused() {
    let nested = |depth| folder(&[(&format!("{}a.obj", "a/".repeat(depth)), "")]);
    assert_eq!(Sources::read(nested(16).path()).unwrap().files().count(), 1);
    let deep = nested(17);
    assert_refused(
        Sources::read(deep.path()),
        deep.path().to_str().unwrap(),
        "more than 16 folders",
    );

    let crowded = folder(&[("a", "")]);
    let place = |name: &str| crowded.path().join(name);
    (0..20_000).for_each(|number| fs::write(place(&number.to_string()), "").unwrap());
    let start = crowded.path().to_str().unwrap();
    assert_refused(Sources::read(crowded.path()), start, "more than 20000 files");
}
