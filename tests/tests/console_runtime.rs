//! Start-up, video and the crash screen, on both consoles, with the data cache emulated.
#![cfg(feature = "live")]

use tests::{
    Dolphin, Loader, Machine, Namespace, Picture, Setup, Signal, Tolerance, build_dol, run, tool,
};

fn program(machine: Machine, name: &str) -> Setup {
    Dolphin::program(machine, name).cache_emulation(true).speed(0.0)
}

#[test]
fn start_up_copes_with_what_a_loader_leaves() {
    for machine in Machine::BOTH {
        let network = Namespace::new();
        let loader = Loader { is_careless: true, ..Loader::default() };
        let mut console = program(machine, "test-runtime").through(loader).start(&network);
        for line in [
            "path None",
            "arguments []",
            "zeroed true",
            "denormal 00200000",
            "third 3eaaaaab",
            "wrong copies 0",
            "heap grew by 16000000",
            "heap leaked 0",
            "sum 2000001000000, interrupted true",
            r"one line\r\nnamed Zo\u{eb}",
            "leaving",
        ] {
            console.wait_for(line);
        }
        // Dolphin stands in for the loader's reload stub, and stops there.
        assert!(console.wait_for_exit().success());
    }
}

#[test]
fn a_loaders_arguments_arrive() {
    for machine in Machine::BOTH {
        let network = Namespace::new();
        let setup = program(machine, "test-runtime").arguments(&["name=Ann Lee", "", "delay=100"]);
        let mut console = setup.start(&network);
        console.wait_for(r#"path Some("sd:/apps/crateyard/boot.dol")"#);
        console.wait_for(r#"arguments ["name=Ann Lee", "", "delay=100"]"#);
    }
}

#[test]
fn overlong_arguments_are_refused() {
    let network = Namespace::new();
    let setup = program(Machine::Wii, "test-runtime").arguments(&[&"x".repeat(4096)]);
    let mut console = setup.start(&network);
    console.wait_for("ignoring the loader's arguments: they are longer than 4096 bytes");
    console.wait_for("arguments []");
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn the_fields_are_in_order_and_at_their_rate() {
    for (machine, signal) in [
        (Machine::Wii, Signal::NTSC),
        (Machine::Wii, Signal::PROGRESSIVE),
        (Machine::Cube, Signal::PAL60),
        (Machine::Cube, Signal::MPAL),
    ] {
        let network = Namespace::new();
        let setup = program(machine, "test-video").through(Loader::showing(signal)).speed(1.0);
        let mut console = setup.with_screen().start(&network);
        assert_eq!(console.wait_for("fields a second"), "INFO 59.9 fields a second");
        console.screen().expect_picture("colour-bars", Tolerance { level: 4, share: 0.0 });
    }
}

#[test]
fn the_loaders_standard_is_kept() {
    for (signal, standard) in [
        (Signal::PAL, "Pal"),
        (Signal::PAL60, "Pal60"),
        (Signal::MPAL, "Mpal"),
        (Signal::PROGRESSIVE, "Progressive"),
    ] {
        let network = Namespace::new();
        let setup = program(Machine::Cube, "test-video").through(Loader::showing(signal));
        assert_eq!(setup.start(&network).wait_for("video"), format!("INFO video: {standard}"));
    }
}

/// The crash screen's two lines that give the cause. The rest changes with every build.
fn cause(screen: &Picture) -> Picture {
    let rows = 52..92;
    let pixels = screen.pixels[rows.start * screen.width..rows.end * screen.width].to_vec();
    Picture { width: screen.width, height: rows.len(), pixels }
}

fn crash(machine: Machine, how: &str, report: &[&str]) {
    let network = Namespace::new();
    // Without its memory manager, Dolphin ignores a bad address.
    let setup = program(machine, "test-crash").arguments(&[how]).setting("Dolphin.Core.MMU=True");
    let mut console = setup.speed(0.2).with_screen().start(&network);
    for line in report.iter().chain(&[" pc 800", "r31 ", "Back trace:", "ERROR 80", "halted"]) {
        console.wait_for(line);
    }
    let is_blue = |[red, _, blue]: [u8; 3]| blue > red.saturating_add(40);
    let screen = console.screen().wait_until("the crash", |screen| {
        is_blue(screen.pixel(0, 0)) && is_blue(screen.pixel(639, 479))
    });
    cause(&screen).assert_matches(&format!("crash-{how}"), Tolerance { level: 8, share: 0.0 });
}

#[test]
fn a_panic_is_on_the_screen_and_in_the_log() {
    crash(Machine::Wii, "panic", &["Panic at platform-wii/programs/crash.rs", "fell on player 2"]);
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn an_exception_is_on_the_screen_and_in_the_log() {
    crash(Machine::Cube, "exception", &["Exception: bad data address", "dar 00001234"]);
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn the_documented_command_turns_a_back_trace_into_source_lines() {
    let network = Namespace::new();
    let mut console = program(Machine::Wii, "test-crash").start(&network);
    console.wait_for("Back trace:");
    let addresses = console.wait_for("ERROR 80");
    let mut command = tool("addr2line");
    command.args(["--functions", "--inlines", "--demangle", "--exe"]);
    command.arg(build_dol(Machine::Wii, "test-crash").with_extension("elf"));
    let lines = run(command.args(addresses.split(' ').skip(1)));
    assert!(lines.contains("programs/crash.rs:") && lines.contains("runtime/start.rs:"), "{lines}");
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn running_out_of_memory_or_stack_is_a_crash_report() {
    for (how, message) in [
        ("memory", "memory allocation of 100000000 bytes failed"),
        ("stack", "the main stack overflowed"),
    ] {
        let network = Namespace::new();
        let mut console = program(Machine::Cube, "test-crash").arguments(&[how]).start(&network);
        console.wait_for(message);
        console.wait_for("halted");
    }
}
