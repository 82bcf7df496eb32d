//! The real programs side by side.

use tempfile::TempDir;
use tests::{Dolphin, Machine, Namespace, Picture, Screen, SdCard, pc_game, target_folder};

/// The Wii, which is also the server, is above the yard and looking down, so that a side that only turned left or right would be askew.
const CENTRE: [&str; 5] =
    ["panorama=centre", "camera=0 7 24 0 -7", "pause_at=400", "hud=off", "panorama_angle=60"];
/// Rows, of 480.
const MOST_STEP: usize = 2;

/// The first row of a column that is not sky, which is pale or blue.
fn skyline(picture: &Picture, x: usize) -> usize {
    let is_sky = |[red, green, blue]: [u8; 3]| blue > 200 && blue >= green && blue >= red;
    (0..picture.height).find(|&y| !is_sky(picture.pixel(x, y))).expect("some ground")
}

/// As a side has while it lacks its centre.
fn has_a_card(picture: &Picture) -> bool {
    let [red, green, blue, _] = ui::palette::PANEL.0;
    let is_panel = |pixel: &&[u8; 3]| {
        pixel.iter().zip([red, green, blue]).all(|(level, own)| level.abs_diff(own) < 8)
    };
    picture.pixels.iter().filter(is_panel).count() > 10_000
}

/// The mean difference between the columns that meet at `seam`, with the second so many rows lower.
fn mismatch(picture: &Picture, seam: usize, shift: isize) -> f32 {
    let rows = 20..picture.height - 20;
    let differences = rows.clone().flat_map(|y| {
        let (a, b) = (picture.pixel(seam - 1, y), picture.pixel(seam, y.strict_add_signed(shift)));
        [0, 1, 2].map(|channel| f32::from(a[channel].abs_diff(b[channel])))
    });
    differences.sum::<f32>() / (3 * rows.len()) as f32
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_pc_a_wii_and_a_pc_show_one_horizon() {
    let network = Namespace::new();
    let setup = Dolphin::program(Machine::Wii, "crateyard-wii").sd_card(SdCard::standard());
    let mut wii = setup.arguments(&CENTRE).with_screen().start(&network);
    wii.wait_for("Paused at step 400");
    let [left, right] = ["left", "right"].map(|side| {
        let (screen, home) = (Screen::start(&network, 640, 480), TempDir::new().unwrap());
        let arguments = ["--connect", "127.0.0.1", "--panorama", side];
        let looks = ["--set", "resolution=640x480", "--set", "renderer=console"];
        let mut game = pc_game(&screen, home.path(), [arguments, looks].as_flattened());
        screen.move_window_to_corner(&game);
        game.wait_for("Showing the centre's view");
        // The same twice over, since a capture may be of two frames.
        let mut last = screen.capture();
        screen.wait_until("that view", |picture| {
            let is_whole = std::mem::replace(&mut last, picture.clone()) == *picture;
            is_whole && !picture.is_blank() && !has_a_card(picture)
        })
    });
    let screens = [left, wii.screen().wait_until_still(), right];

    let (width, height) = (3 * 640, 480);
    let pixel = |at: usize| screens[at % width / 640].pixel(at % 640, at / width);
    let whole = Picture { width, height, pixels: (0..width * height).map(pixel).collect() };
    whole.save(&target_folder().join("pictures/gallery/panorama.png"));
    for seam in [640, 1280] {
        let [before, after] = [seam - 1, seam].map(|x| skyline(&whole, x));
        let best = (-20..=20)
            .min_by(|&a, &b| mismatch(&whole, seam, a).total_cmp(&mismatch(&whole, seam, b)));
        let difference = mismatch(&whole, seam, 0);
        println!(
            "at {seam}: rows {before} and {after}, shift {best:?}, difference {difference:.1}"
        );
        assert!(before > 60 && before.abs_diff(after) <= MOST_STEP, "{before} and {after}");
        assert!(best.is_some_and(|shift| shift.abs() <= 1) && difference < 10.0);
    }
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_wii_is_a_side_of_a_pc() {
    let (network, home) = (Namespace::new(), TempDir::new().unwrap());
    let setup = Dolphin::program(Machine::Wii, "crateyard-wii");
    let screen = Screen::start(&network, 640, 480);
    let arguments = ["--panorama", "centre", "--set", "resolution=320x240"];
    let mut centre = pc_game(&screen, home.path(), &arguments);
    centre.wait_for("Friends can join you");
    let mut wii = setup.arguments(&["panorama=left", "connect=127.0.0.1"]).start(&network);
    wii.wait_for("Showing the centre's view");
}
