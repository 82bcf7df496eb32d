//! The real game in Dolphin: what its audio DMA plays, and what it writes to a card.

use glam::Vec3;
use protocol::Step;
use sim::STEPS_PER_SECOND;
use tests::media::Edition;
use tests::{Dolphin, Machine, MemoryCard, Namespace, Picture, SdCard, Setup, Slot, see};

use crate::{AFAR, CAMERA, enter, field, onsets, peaks};

/// On the left, on the right, and ahead a moment after that.
const CRATES: &str = "prop crate at -6 6 5\nprop crate at 6 16 5\nprop crate at 0 17.8 0";

fn game(machine: Machine, settings: &[&str]) -> Setup {
    let usual = ["name=Me", "log_positions=yes", "key_repeat=off", "main_menu=off"];
    let setup = Dolphin::program(machine, &format!("crateyard-{}", machine.name()));
    setup.arguments(&[&usual, settings].concat()).speed(0.0)
}

/// The first step that is shown with each crate on the ground.
fn landings(map: &Edition) -> [Step; 3] {
    let mut room = enter(map, "");
    [1, 2, 3].map(|count| {
        room.until(|room| {
            let world = room.seats[0].app.world().unwrap();
            let poses = world.scene().things().filter_map(|(slot, _)| world.pose(slot));
            let has_landed = |at: Vec3| at.y < 0.51 && at.z < 100.0;
            poses.filter(|pose| has_landed(pose.position)).count() >= count
        });
        room.seats[0].app.world().unwrap().step()
    })
}

fn the_audio_dump_has_each_impact_as_its_crate_lands(machine: Machine, rate: u32) {
    let map = field(&format!("{AFAR}\n{CRATES}"));
    let [left, right, ahead] = landings(&map);
    // The world stops within a twentieth of a second of both: after one landing, and before the next.
    let pause = right.midpoint(ahead);
    assert!(ahead - right <= STEPS_PER_SECOND / 9);
    let card = MemoryCard::with_blocks(59).file("field.pack", map.bundle());
    let network = Namespace::new();
    let mut console = game(machine, &["map=field", CAMERA, &format!("pause_at={pause}")])
        .memory_card(Slot::A, card)
        .setting("Dolphin.DSP.DumpAudio=True")
        .start(&network);
    console.wait_for("Paused at step");
    (0..4).for_each(|_| _ = see(&mut console, "Me", |_| true));

    let (dumped_rate, heard) = console.audio_dump();
    assert_eq!(dumped_rate, rate);
    // Any music before these is the yard's, while the card is read.
    let [.., first, second] = onsets(&heard, rate)[..] else { panic!("two impacts are not there") };
    let apart = (second - first) as f32 / rate as f32;
    let expected = (right - left) as f32 / STEPS_PER_SECOND as f32;
    assert!((apart - expected).abs() < 0.03, "{apart} s apart, and not {expected}");
    let (first, (second, rest)) =
        (&heard[first..second], heard[second..].split_at(rate as usize / 15));
    let [first, second, rest] = [first, second, rest].map(peaks);
    assert!(first[0] > 10_000 && first[0] > 2 * first[1], "{first:?}");
    assert!(second[1] > 10_000 && second[1] > 2 * second[0], "{second:?}");
    assert!(rest[0] < second[0] / 2, "the third crate has not landed: {rest:?}");
    assert_eq!(peaks(&heard[heard.len() - rate as usize / 4..]), [0; 2]);
}

#[test]
fn a_wii_s_audio_dump_has_each_impact_as_its_crate_lands() {
    the_audio_dump_has_each_impact_as_its_crate_lands(Machine::Wii, 48_000);
}

#[test]
fn a_gamecube_s_audio_dump_has_each_impact_as_its_crate_lands() {
    the_audio_dump_has_each_impact_as_its_crate_lands(Machine::Cube, 48_042);
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_long_frame_and_a_crash_are_silent() {
    let network = Namespace::new();
    let setup = Dolphin::program(Machine::Cube, "test-crash").arguments(&["sound"]).speed(0.0);
    let mut cube =
        setup.cache_emulation(true).setting("Dolphin.DSP.DumpAudio=True").start(&network);
    cube.wait_for("Press Reset");
    let start = std::time::Instant::now();
    let heard = loop {
        let (rate, heard) = cube.audio_dump();
        if heard.len() > 2 * rate as usize || start.elapsed() > tests::PATIENCE {
            break heard;
        }
        std::thread::yield_now();
    };
    assert_eq!(onsets(&heard, 48_042).len(), 2);
    assert_eq!(peaks(&heard[heard.len() - 24_000..]), [0; 2]);
}

/// With a button for it, since a pad has none to spare.
fn photographer(machine: Machine) -> Setup {
    game(machine, &["pause_at=400", "hud=off", "pad_build=none", "pad_screenshot=Y"]).with_screen()
}

const READS_BACK: &str = "Graphics.Hacks.XFBToTextureEnable=False";

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_wii_saves_its_picture_on_the_sd_card() {
    let network = Namespace::new();
    let setup = photographer(Machine::Wii).setting(READS_BACK).sd_card(SdCard::standard());
    let mut wii = setup.start(&network);
    wii.wait_for("Paused at step");
    (0..2).for_each(|_| _ = see(&mut wii, "Me", |_| true));
    let shown = wii.screenshot();
    wii.press(&["Y"]);
    wii.wait_for("Saved sd:/apps/crateyard/pictures/picture-0001.png");
    // Dolphin writes the last of the card's image as it exits.
    wii.release("Y");
    wii.quit_by_menu();
    let file = SdCard::read(&wii.sd_image(), "apps/crateyard/pictures/picture-0001.png");
    let path = tests::target_folder().join("console-screenshot.png");
    std::fs::write(&path, file.unwrap()).unwrap();
    // Dolphin shows a copy of its own, whose edges differ from the frame buffer's.
    let [saved, shown] = [Picture::load(&path), shown].map(|picture| picture.halved().halved());
    let unlike = saved.share_unlike(&shown, 24);
    assert!(unlike < 0.001, "{unlike} of {path:?} is not what the screen showed");
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_gamecube_saves_its_picture_on_a_large_memory_card_or_says_why_not() {
    for (blocks, settings, words) in [
        (251, READS_BACK, "Saved carda:/pictures/picture-0001.png"),
        (59, READS_BACK, "Cannot save the picture: the memory card"),
        (251, "Graphics.Hacks.XFBToTextureEnable=True", "Store XFB Copies to Texture Only"),
    ] {
        let (network, card) = (Namespace::new(), MemoryCard::with_blocks(blocks));
        let card = card.file("other.bin", vec![0; 200 << 10]);
        let setup = photographer(Machine::Cube).setting(settings).memory_card(Slot::A, card);
        let mut cube = setup.start(&network);
        cube.wait_for("Paused at step");
        cube.press(&["Y"]);
        cube.wait_for(words);
    }
}
