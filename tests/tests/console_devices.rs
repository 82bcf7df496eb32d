//! Pads and the network, with the data cache emulated.
#![cfg(feature = "live")]

use std::time::Instant;

use tests::{Dolphin, Machine, Namespace, PATIENCE, Process, Setup};

const AT_REST: &str = "[] sticks [[0.0, 0.0], [0.0, 0.0]] triggers [0.0, 0.0]";

fn program(machine: Machine, name: &str) -> Setup {
    Dolphin::program(machine, name).cache_emulation(true)
}

#[test]
fn every_control_of_every_port_is_read() {
    for machine in Machine::BOTH {
        let network = Namespace::new();
        let mut console = program(machine, "test-pads").start(&network);
        console.wait_for(&format!("pad 0: {AT_REST}"));
        let pipe = ["A", "B", "X", "Y", "Z", "START", "D_UP", "D_DOWN", "D_LEFT", "D_RIGHT"];
        let game = ["A", "B", "X", "Y", "Z", "Start", "Up", "Down", "Left", "Right"];
        for (button, name) in pipe.into_iter().zip(game) {
            console.pad(0).press(button);
            console.wait_for(&format!("pad 0: [{name}]"));
            console.pad(0).release(button);
        }
        for port in [3, 1, 2, 0] {
            console.pad(port).plug_in();
            console.pad(port).left_stick(1.0, 0.0);
            console.pad(port).right_stick(0.0, -1.0);
            console.pad(port).triggers(0.25, 1.0);
            console.wait_for(&format!(
                "pad {port}: [] sticks [[1.0, 0.0], [0.0, -1.0]] triggers [0.4, 1.0]"
            ));
        }
        console.pad(2).unplug();
        console.wait_for("pad 2: unplugged");
        console.pad(2).left_stick(0.0, 1.0);
        console.pad(2).plug_in();
        console.wait_for("pad 2: [] sticks [[0.0, 1.0]");
    }
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn each_pads_motor_runs_by_itself_and_stops() {
    for machine in Machine::BOTH {
        let network = Namespace::new();
        let mut console = program(machine, "test-pads").start(&network);
        for port in 0..4 {
            console.pad(port).plug_in();
            console.pad(port).feel_motor();
            console.pad(port).press("A");
            console.wait_for(&format!("pad {port}: [A, Y]"));
            console.pad(port).release("A");
            console.wait_for(&format!("pad {port}: {AT_REST}"));
        }
        let starts = console.lines().iter().filter(|line| line.contains("[A, Y]")).count();
        let runs_on = console.lines().iter().filter(|line| line.contains("[Y]")).count();
        assert_eq!((starts, runs_on), (4, 4), "a motor ran for another port");
    }
}

/// Dolphin's pad has the real one's chords, which act after three seconds.
#[test]
fn sticks_count_from_the_pads_origin_and_reset_leaves() {
    let network = Namespace::new();
    let mut console = program(Machine::Wii, "test-pads").speed(0.0).start(&network);
    console.pad(0).left_stick(0.5, 0.0);
    console.wait_for("pad 0: [] sticks [[0.6, 0.0]");
    ["X", "Y", "START"].into_iter().for_each(|button| console.pad(0).press(button));
    // Dolphin 2503 moves the origin but does not announce it, so it shows only on plugging in.
    let start = Instant::now();
    while !console.wait_for("pad 0: [X, Y, Start]").contains("sticks [[0.0, 0.0]") {
        assert!(start.elapsed() < PATIENCE, "the origin never moved");
        console.pad(0).unplug();
        console.wait_for("pad 0: unplugged");
        console.pad(0).plug_in();
    }
    console.pad(0).release("Y");
    console.pad(0).press("B");
    console.wait_for("leaving");
    assert!(console.wait_for_exit().success());
}

#[test]
fn bursts_of_datagrams_go_and_return_within_a_frame() {
    let network = Namespace::new();
    let mut command = network.command(env!("CARGO_BIN_EXE_udp-echo"));
    command.arg("27015");
    let mut echo = Process::spawn("udp-echo", command);
    echo.wait_for("listening");
    let hosts = ["127.0.0.1", "no name", "localhost"];
    let mut wii = program(Machine::Wii, "test-network").arguments(&hosts).start(&network);
    let exchanged = "INFO bursts of 8 came back in 1 frame, and the heap grew by 0";
    wii.wait_for("127.0.0.1 is 127.0.0.1:27015");
    assert_eq!(wii.wait_for("bursts"), exchanged);
    wii.wait_for("no name: no host of that name was found");
    wii.wait_for("localhost is 127.0.0.1:27015");
    assert_eq!(wii.wait_for("bursts"), exchanged);
    assert!(wii.wait_for_exit().success());
    assert!(!wii.lines().iter().any(|line| line.starts_with("WARN")), "it did not close cleanly");
}

#[test]
fn a_gamecube_says_that_it_has_no_adapter() {
    let network = Namespace::new();
    let mut cube = program(Machine::Cube, "test-network").arguments(&["127.0.0.1"]).start(&network);
    cube.wait_for("127.0.0.1: there is no Broadband Adapter");
}
