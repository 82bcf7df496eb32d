//! Prints the tables of `docs/benchmarks.md`, and writes `target/bench.json`.
//!
//! A suite is a module with a `run(&mut Report)`, and a line in [`Suite`].

mod boot;
mod cook;
mod frames;
mod network;
mod physics;
mod report;
mod sandbox;

use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use report::Report;

/// Measures Crateyard against its targets.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// What to measure. The default is everything.
    suites: Vec<Suite>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// Our engine beside Rapier, on this machine.
    Physics,
    /// Our engine on a Wii, in Dolphin.
    PhysicsWii,
    /// Bytes, delays and the server's time, on this machine.
    Network,
    /// Snapshots and openings on the consoles, in Dolphin.
    NetworkConsoles,
    /// Frames on the consoles, in Dolphin.
    Frames,
    /// Frames with software OpenGL, on this machine.
    FramesPc,
    /// The consoles running their own worlds, in Dolphin.
    Sandbox,
    /// The consoles' start, in Dolphin.
    Boot,
    /// Importing and cooking, on this machine.
    Cook,
}

fn main() -> ExitCode {
    if std::env::var_os(frames::ON_DISPLAY).is_some() {
        frames::print_pc_rate();
        return ExitCode::SUCCESS;
    }
    let Arguments { suites } = Arguments::parse();
    let mut report = Report::default();
    for suite in if suites.is_empty() { Suite::value_variants() } else { &suites } {
        match suite {
            Suite::Physics => physics::run(&mut report),
            Suite::PhysicsWii => physics::wii::run(&mut report),
            Suite::Network => network::run(&mut report),
            Suite::NetworkConsoles => network::run_consoles(&mut report),
            Suite::Frames => frames::run(&mut report),
            Suite::FramesPc => frames::run_on_pc(&mut report),
            Suite::Sandbox => sandbox::run(&mut report),
            Suite::Boot => boot::run(&mut report),
            Suite::Cook => cook::run(&mut report),
        }
    }
    report.print();
    let path = tests::target_folder().join("bench.json");
    match report.write(&path) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("bench: {path:?}: {error}");
            ExitCode::FAILURE
        }
    }
}
