//! A maker's files, cooked and then played on a PC and on a Wii.
#![cfg(feature = "live")]

use std::{fs, path::Path};

use tempfile::TempDir;
use tests::{Dolphin, Machine, Namespace, Picture, Screen, SdCard, Tolerance, pc_game, repository};

const PAUSE: &str = "pause_at=400";
/// Allows for another version of the software rasteriser.
const TOLERANCE: Tolerance = Tolerance { level: 16, share: 0.003 };

fn matches_its_pictures(source: &Path, name: &str) {
    let (network, home) = (Namespace::new(), TempDir::new().unwrap());
    let (out, picture) = (home.path().join("out"), home.path().join("seen.png"));
    let built_in = Some(&include_bytes!("../../media/builtin.pack")[..]);
    let options = cook::Options { cache: None, quality: cook::Quality::Draft, built_in };
    assert_eq!(cook::cook_folder(source, &out, &options, &|_| {}).unwrap().warnings, [""; 0]);

    let screen = Screen::start(&network, 640, 480);
    let (media, file) = (out.to_str().unwrap(), picture.to_str().unwrap());
    let arguments = ["--media", media, "--set", PAUSE, "--frames", "200", "--screenshot", file];
    let mut pc = pc_game(&screen, home.path(), &arguments);
    pc.wait_for("Paused at step 400");
    assert!(pc.wait_for_exit().success());
    Picture::load(&picture).assert_matches(&format!("{name}-pc"), TOLERANCE);

    let card = fs::read_dir(&out).unwrap().flatten().fold(SdCard::standard(), |card, file| {
        let place = format!("apps/crateyard/media/{}", file.file_name().display());
        card.file(&place, fs::read(file.path()).unwrap())
    });
    let setup = Dolphin::program(Machine::Wii, "crateyard-wii").sd_card(card).arguments(&[PAUSE]);
    let mut wii = setup.with_screen().start(&network);
    wii.wait_for("Paused at step 400");
    wii.screen().expect_picture(&format!("{name}-wii"), TOLERANCE);
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn the_tutorials_garden_matches_its_pictures() {
    matches_its_pictures(&repository().join("tests/samples/garden.glb"), "garden");
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn terrain_that_wraps_around_a_lake_matches_its_pictures() {
    const SIDE: u8 = 129;
    let pixel = |(x, z): (u8, u8)| {
        let wave =
            |times: f32, at: u8| libm::cosf(times * f32::from(at) / 128.0 * std::f32::consts::TAU);
        let height = 0.42
            + 0.2 * wave(1.0, x) * wave(2.0, z)
            + 0.2 * wave(1.0, z)
            + 0.05 * wave(5.0, x) * wave(4.0, z);
        let green = if height < 0.2 { 0 } else { 255 };
        format!("{} {} 0\n", (height.max(0.0) * 65_535.0) as u16, green * 257)
    };
    let pixels: String =
        (0..SIDE).flat_map(|z| (0..SIDE).map(move |x| (x, z))).map(pixel).collect();
    let folder = TempDir::new().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    write("hills.ppm", format!("P3 {SIDE} {SIDE} 65535\n{pixels}").as_bytes());
    write("hills.terrain", b"hills.ppm\n2\ndirt.png 0\ngrass.png 255\nheight 24\nwrap\n");
    write(
        "hills.map",
        b"water box 128 8 128 at 0 -0.5 0\nspawn at 6 15.2 32 turn 15 0 0\nfog start 40 end 250\n",
    );
    for name in ["dirt.png", "grass.png"] {
        write(name, &fs::read(repository().join("media/textures").join(name)).unwrap());
    }
    matches_its_pictures(folder.path(), "hills");
}
