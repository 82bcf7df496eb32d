//! What a frame costs, at its worst along each film's camera path.

use std::time::Instant;

use draw::{Quality, Renderer};
use platform_pc::Style;
use tests::films::{Cost, Film};
use tests::{Machine, Namespace, Screen, build_dol, run as run_program};

use crate::report::{Report, Target};

const MIB: f64 = (1 << 20) as f64;
const CUBE_MIB: f64 = 24.0;
/// The PC's rate is that of its slowest run of this many frames.
const STRETCH: usize = 15;
/// Has this program print the PC's frame rates instead, on the display that it is given.
pub const ON_DISPLAY: &str = "BENCH_HAS_ITS_DISPLAY";

fn films() -> impl Iterator<Item = Film> {
    [Film::yard, Film::reef, Film::night, Film::cubes].into_iter().map(|record| record())
}

pub fn run(report: &mut Report) {
    println!(
        "| film | Wii ms: mean, worst | GameCube ms | triangles: in view, in all | Mpixel stages | GameCube MiB |"
    );
    println!("| --- | --- | --- | --- | --- | --- |");
    let (mut worst, mut cost) = ([0.0f64; 3], Cost::default());
    for film in films() {
        let ([wii, cube], own) = (Machine::BOTH.map(|it| film.on_console(it)), film.cost(1));
        let times =
            |it: &tests::streams::Figures| ["mean_us", "worst_us"].map(|label| it.get(label) / 1e3);
        let ([wii_mean, wii_worst], [cube_mean, cube_worst]) = (times(&wii), times(&cube));
        let memory = CUBE_MIB - cube.get("spare_bytes") / MIB;
        assert_eq!(wii.get("dropped") + cube.get("dropped"), 0.0);
        println!(
            "| {} | {wii_mean:.2}, {wii_worst:.2} | {cube_mean:.2}, {cube_worst:.2} | {}, {} | {:.2} | {memory:.1} |",
            film.name, own.shadowed_view_triangles, own.triangles, own.stage_mpixels
        );
        (worst, cost) = (
            [worst[0].max(wii_worst), worst[1].max(cube_worst), worst[2].max(memory)],
            cost.or_worse(own),
        );
    }
    println!();
    let dol = std::fs::metadata(build_dol(Machine::Cube, "crateyard-cube")).expect("a DOL");
    for (key, value, most) in [
        ("frame.wii_cpu_ms", worst[0], 8.0),
        ("frame.cube_cpu_ms", worst[1], 10.0),
        ("frame.cube_memory_mib", worst[2], 22.0),
        ("frame.console_triangles", cost.triangles as f64, 60_000.0),
        ("frame.gx_stage_mpixels", cost.stage_mpixels, 7.0),
        ("dol.cube_mib", dol.len() as f64 / MIB, 10.0),
    ] {
        report.add(key, value, Target::AtMost(most));
    }
}

pub fn run_on_pc(report: &mut Report) {
    let network = Namespace::new();
    let display = Screen::start(&network, 640, 480);
    let rates = run_program(
        display.command(std::env::current_exe().expect("this program")).env(ON_DISPLAY, "1"),
    );
    println!("| film | PC frames a second: mean, least |\n| --- | --- |\n{rates}");
    let least = |row: &str| row.split_whitespace().nth_back(1)?.parse().ok();
    let least = rates.lines().map(|row| least(row).expect("a rate")).fold(f64::MAX, f64::min);
    report.add("frame.pc_low_fps", least, Target::AtLeast(30.0));
}

pub fn print_pc_rate() {
    let style = Style::Repeatable { width: 640, height: 480 };
    let mut screen = platform_pc::Screen::open(&tests::game::pack(), style).expect("a window");
    screen.set_quality(Quality::LOW);
    for film in films() {
        screen.load(&tests::game::pack_of(film.map)).expect("room for the map");
        // A rehearsal, in which the driver compiles its shaders.
        film.play(screen.detail(), |_, list| screen.draw(list));
        let mut times = Vec::new();
        film.play(screen.detail(), |_, list| {
            screen.draw(list);
            times.push(Instant::now());
        });
        let stretches = times.windows(STRETCH + 1).map(|it| (it[STRETCH] - it[0]).as_secs_f64());
        let mean = times.len() as f64 / times[0].elapsed().as_secs_f64();
        let least = STRETCH as f64 / stretches.fold(0.0, f64::max);
        println!("| {} | {mean:.1}, {least:.1} |", film.name);
    }
}
