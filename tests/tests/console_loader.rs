//! The game between a loader's jump and its return, with the data cache emulated.
#![cfg(feature = "slow")]

use tests::{Dolphin, Loader, Machine, MemoryCard, Namespace, SdCard, Setup, Slot, Stub};

fn game(machine: Machine, stub: Stub) -> Setup {
    let loader = Loader { is_careless: true, soils_memory: true, stub: Some(stub), video: None };
    let setup = Dolphin::program(machine, &format!("crateyard-{}", machine.name()));
    let arguments = ["name=Ann", "log_positions=yes", "key_repeat=off"];
    setup.through(loader).arguments(&arguments).cache_emulation(true).speed(0.0)
}

fn wait_for_the_menu(console: &mut Dolphin) {
    let seconds = console.seconds_to_the_menu();
    assert!(seconds < 3.0, "{seconds} s");
    console.wait_for("of Ann");
}

fn expect_no_trouble(console: &mut Dolphin) {
    let is_trouble = |line: &&String| line.starts_with("WARN") || line.contains("taken out");
    assert_eq!(console.lines().iter().find(is_trouble), None);
}

fn expect_the_loader(console: &mut Dolphin) {
    console.wait_for("back in the loader");
    console.wait_for("quiet");
    expect_no_trouble(console);
}

#[test]
fn a_gamecube_gets_its_pad_back_and_quits_to_swiss() {
    let network = Namespace::new();
    let setup = game(Machine::Cube, Stub::Swiss).memory_card(Slot::A, MemoryCard::with_blocks(59));
    let mut cube = setup.start(&network);
    wait_for_the_menu(&mut cube);
    cube.pad(0).unplug();
    cube.wait_for("Pad 1 is disconnected");
    cube.pad(0).plug_in();
    cube.wait_for("Pad 1 is back");
    cube.press(&["D_UP", "A"]);
    expect_the_loader(&mut cube);
}

#[test]
fn reset_returns_to_the_homebrew_channel_even_with_no_card() {
    let network = Namespace::new();
    let mut wii = game(Machine::Wii, Stub::HomebrewChannel).start(&network);
    wait_for_the_menu(&mut wii);
    // Held for three seconds, these press Dolphin's Reset button.
    ["B", "X", "START"].into_iter().for_each(|button| wii.pad(0).press(button));
    expect_the_loader(&mut wii);
}

/// Dolphin's first signal presses Power.
#[test]
fn power_finishes_writing_and_returns_or_else_switches_off() {
    for stub in [Stub::HomebrewChannel, Stub::Missing] {
        let network = Namespace::new();
        let card = SdCard::standard().without_partition_table();
        let mut wii = game(Machine::Wii, stub).sd_card(card).start(&network);
        wait_for_the_menu(&mut wii);
        // The first slider of Settings, Audio. Its change would wait half a second to be saved.
        wii.press(&["D_UP", "D_UP", "D_UP", "A", "D_DOWN", "D_DOWN", "A", "D_LEFT"]);
        wii.let_a_frame_pass();
        wii.signal("TERM");
        wii.wait_for("Power was pressed");
        if stub == Stub::Missing {
            assert!(wii.wait_for_exit().success());
            expect_no_trouble(&mut wii);
        } else {
            expect_the_loader(&mut wii);
            wii.signal("TERM");
            wii.wait_for_exit();
        }
        let settings = SdCard::read_back(&wii.sd_image(), "apps/crateyard/config.txt");
        assert!(settings.contains("volume = "), "{settings}");
        SdCard::check(&wii.sd_image());
    }
}
