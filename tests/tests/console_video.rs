//! The game in each video mode, seen through its diagnostics and their test card. Dolphin shapes
//! the picture as a television would, from the video interface's timing.
#![cfg(feature = "slow")]

use tests::{
    Dolphin, Loader, Machine, Namespace, Picture, SdCard, Setup, Signal, Television, target_folder,
};
use ui::palette;

const USUAL: Television = Television { is_wide: false, is_progressive: false, is_60_hertz: false };
const WIDE: Television = Television { is_wide: true, ..USUAL };

fn game(machine: Machine, signal: Signal, aspect: &str) -> Setup {
    let setup = Dolphin::program(machine, &format!("crateyard-{}", machine.name()));
    let setup = setup.through(Loader::showing(signal)).speed(0.0);
    setup.arguments(&["diagnostics=on", "log_positions=yes", &format!("aspect={aspect}")])
}

/// The width and height of the part of the picture that has this colour, in runs of three pixels.
fn extent(picture: &Picture, color: asset::Color) -> [f32; 2] {
    let has = |x, y| picture.pixel(x, y).iter().zip(color.0).all(|(a, b)| a.abs_diff(b) < 24);
    let all = (0..picture.height).flat_map(|y| (1..picture.width - 1).map(move |x| [x, y]));
    let found: Vec<_> = all.filter(|&[x, y]| (x - 1..=x + 1).all(|x| has(x, y))).collect();
    [(0, 3), (1, 1)].map(|(axis, run)| {
        let along = || found.iter().map(|place| place[axis]);
        along().min().zip(along().max()).map_or(0.0, |(min, max)| (max - min + run) as f32)
    })
}

fn number_after(console: &mut Dolphin, topic: &str) -> f32 {
    console.wait_for(topic).split_once(topic).unwrap().1.split(' ').next().unwrap().parse().unwrap()
}

fn save(console: &Dolphin, name: &str, what: &str) {
    let folder = target_folder().join("pictures");
    std::fs::create_dir_all(&folder).unwrap();
    console.screenshot().save(&folder.join(format!("video-{name}-{what}.png")));
}

/// Leaves its pictures in `target/pictures/`.
fn check(name: &str, setup: Setup, video: &str) {
    let (is_wide, fields) =
        (video.contains("16:9"), if video.contains("576i") { 50.0 } else { 59.9 });
    let shape = format!("Graphics.Settings.AspectRatio={}", if is_wide { 1 } else { 2 });
    let network = Namespace::new();
    let mut console = setup.setting(&shape).with_screen().start(&network);
    let said = console.wait_for("Video: ");
    assert!(said.ends_with(video), "{said}");
    let frames = number_after(&mut console, "Frames: ");
    assert!((frames - fields).abs() < 0.2, "{frames} frames a second");
    let steps = number_after(&mut console, "Steps: ");
    assert!((steps - 200.0).abs() <= 2.0, "{steps} steps a second");
    assert!(console.wait_for("Physics: ").ends_with("right"));
    let tap = |console: &mut Dolphin, button| {
        console.press(&[button]);
        console.let_a_frame_pass();
        console.release(button);
    };
    console.let_a_frame_pass();
    save(&console, name, "results");

    tap(&mut console, "A");
    let has_card = |picture: &Picture| extent(picture, palette::GREEN)[1] > 100.0;
    let card = console.screen().wait_until("the test card", has_card);
    save(&console, name, "card");
    let [width, height] = extent(&card, palette::GREEN);
    assert!((width / height - 1.0).abs() < 0.02, "the disc is {width} by {height}");
    let screen = [640.0, if is_wide { 360.0 } else { 480.0 }];
    let picture = extent(&card, palette::RED);
    assert!((0..2).all(|axis| (picture[axis] / screen[axis] - 1.0).abs() < 0.02), "{picture:?}");

    ["B", "A"].into_iter().for_each(|button| tap(&mut console, button));
    save(&console, name, "game");
}

#[test]
fn a_wii_follows_its_settings() {
    let sixty = Television { is_60_hertz: true, ..USUAL };
    let best = Television { is_progressive: true, ..WIDE };
    for (name, loaders, television, video) in [
        ("wii-ntsc", Signal::NTSC, USUAL, "NTSC 480i, 4:3, 640x480"),
        ("wii-pal", Signal::PAL, USUAL, "PAL 576i, 4:3, 640x574"),
        ("wii-pal-wide", Signal::PAL, WIDE, "PAL 576i, 16:9, 640x574"),
        ("wii-pal60", Signal::PAL, sixty, "PAL60 480i, 4:3, 640x480"),
        ("wii-480p-wide", Signal::NTSC, best, "480p, 16:9, 640x480"),
    ] {
        check(name, game(Machine::Wii, loaders, "auto").television(television), video);
    }
}

#[test]
fn a_gamecube_follows_its_loader_and_the_players_word() {
    for (name, loaders, aspect, video) in [
        ("cube-pal", Signal::PAL, "auto", "PAL 576i, 4:3, 528x574"),
        ("cube-mpal", Signal::MPAL, "auto", "MPAL 480i, 4:3, 640x480"),
        ("cube-480p-wide", Signal::PROGRESSIVE, "16:9", "480p, 16:9, 640x480"),
    ] {
        check(name, game(Machine::Cube, loaders, aspect), video);
    }
}

#[test]
fn the_report_is_left_on_the_card() {
    let network = Namespace::new();
    let card = SdCard::standard().without_partition_table();
    let setup = game(Machine::Wii, Signal::NTSC, "auto").sd_card(card);
    let mut wii = setup.start(&network);
    wii.wait_for("Report: saved as sd:/apps/crateyard/report.txt");
    wii.signal("TERM");
    assert!(wii.wait_for_exit().success());
    let report = SdCard::read_back(&wii.sd_image(), "apps/crateyard/report.txt");
    println!("{report}");
    let topics: Vec<_> = report.lines().skip(1).map(|it| it.split_once(':').unwrap().0).collect();
    let expected = [
        "Version", "Machine", "Video", "Frames", "Steps", "Physics", "Network", "Storage", "Pad 1",
    ];
    assert_eq!(topics, expected);
    assert!(report.starts_with("Crateyard report, format 1\n") && !report.contains("(!)"));
    assert!(report.matches("ms each").count() == 2 && !report.contains(" 0.0 ms"));
}

#[test]
fn the_diagnostics_run_a_remotes_motor_and_a_pads() {
    let network = Namespace::new();
    let mut wii = game(Machine::Wii, Signal::NTSC, "auto").remotes(1).start(&network);
    wii.remote(0).feel_motor();
    wii.remote(0).set("Up", true);
    wii.pad(1).plug_in();
    wii.pad(1).feel_motor();
    wii.pad(1).press("D_UP");
    for (port, ending) in [("Pad 1: battery", ", 2, Up"), ("Pad 2: sticks", ", Y, Up")] {
        let line = wii.wait_for(port);
        assert!(line.ends_with(ending), "{line}");
    }
}

#[test]
fn the_diagnostics_tell_what_only_the_log_has_heard() {
    let network = Namespace::new();
    let card =
        SdCard::standard().file("apps/crateyard/config.txt", "diagnostics = on\ncolour = red");
    let setup = game(Machine::Wii, Signal::NTSC, "auto").arguments(&[&"x".repeat(4096)]);
    let line = setup.sd_card(card).start(&network).wait_for("Log: ");
    let warning = "ignoring the loader's arguments: they are longer than 4096 bytes";
    assert_eq!(line, format!("INFO Log: {warning} (!)"));
}
