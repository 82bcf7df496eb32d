//! Bytes, delays and the server's time.

use std::time::Duration;

use client::Delay;
use cpu_time::ThreadTime;
use net::SECOND;
use protocol::Message;
use tests::cubes::{self, Stream};
use tests::game::load::{self, Load};
use tests::game::{Conditions, crowds, link_figures, pack, worlds};
use tests::streams;
use wire::Codec;

use crate::report::{Report, Target};

const TEN_MINUTES: i64 = 600 * SECOND;
const SERVER_STEPS: usize = 2000;
const SERVER_RUNS: usize = 5;

/// Other work on the machine does not count.
fn thread_time() -> Duration {
    ThreadTime::now().as_duration()
}

pub fn run(report: &mut Report) {
    measure_cubes(report);
    measure_links(report);
    measure_worlds(report);
    measure_server(report);
    print_cost_of_players();
}

fn measure_worlds(report: &mut Report) {
    for map in worlds::MAPS {
        let [mean, peak] = worlds::Outing::new(map, server::Machine::PC).kbit(60);
        report.add(format!("net.{map}.kbit"), mean, Target::None);
        report.add(format!("net.{map}.peak_kbit"), peak, Target::AtMost(512.0));
    }
}

fn measure_cubes(report: &mut Report) {
    let frames = cubes::record();
    let ours = |precision, loss| Stream::new(&frames, precision, loss).sizes();
    let (published, same) = (cubes::published_sizes(&frames), ours(cubes::PRECISION, 0.0));
    report.add("net.cubes.ratio", same.mean_kbit() / published.mean_kbit(), Target::AtMost(0.65));
    println!("| cubes | mean kbit/s | busiest second |\n| --- | --- | --- |");
    for (key, sizes, target) in [
        ("baseline_", published, Target::None),
        ("", same, Target::AtMost(170.0)),
        ("game_", ours(protocol::snapshot::PRECISION, 0.0), Target::None),
        ("game_loss5_", ours(protocol::snapshot::PRECISION, 0.05), Target::None),
    ] {
        let (mean, peak) = (sizes.mean_kbit(), sizes.peak_kbit());
        println!("| `net.cubes.{key}kbit` | {mean:.1} | {peak:.1} |");
        report.add(format!("net.cubes.{key}kbit"), mean, target);
        report.add(format!("net.cubes.{key}peak_kbit"), peak, Target::None);
    }
    println!();
}

fn measure_links(report: &mut Report) {
    let clean =
        link_figures::play_on(1, Conditions::ping(75), Delay::Milliseconds(100), TEN_MINUTES);
    let lossy = link_figures::play_on(1, link_figures::lossy_link(), Delay::Auto, TEN_MINUTES);
    for (key, value, most) in [
        ("idle_kbit", link_figures::idle_figures().down_kbit, 24.0),
        ("up_kbit", clean.up_kbit.max(lossy.up_kbit), 48.0),
        ("stalls.ping75", clean.stalls as f64, 0.0),
        ("stalls.ping90_loss5_percent", lossy.stall_percent, 0.1),
        ("late_controls_percent", lossy.late_percent, 0.5),
        ("late_controls_ping75_percent", clean.late_percent, 0.0),
        ("auto_delay_ms.ping90", lossy.delay_ms, 170.0),
        ("lan_delay_ms", link_figures::milliseconds_to_see_a_push(2), 45.0),
    ] {
        report.add(format!("net.{key}"), value, Target::AtMost(most));
    }
}

/// The target is judged by the first run. The others show how much of that is the machine's noise.
fn measure_server(report: &mut Report) {
    let runs = [(); SERVER_RUNS].map(|()| load::in_the_pits(SERVER_STEPS, thread_time));
    let first = &runs[0];
    report.add("server.step_p99_ms", first.percentile_ms(99), Target::AtMost(5.0));
    add_table(
        report,
        &[
            ("server.step_median_ms", first.percentile_ms(50)),
            ("server.world_step_ms", first.world_time.as_secs_f64() * 1e3),
            ("server.least_awake", first.least_awake as f64),
            ("server.down_kbit", first.down_kbit),
        ],
    );

    let print_row = |name, load: &Load| {
        println!("| {name} | {:.2} | {:.2} |", load.percentile_ms(50), load.percentile_ms(99));
    };
    println!("| the server's step, ms | median | 99th percentile |\n| --- | --- | --- |");
    runs.iter().for_each(|run| print_row("one run", run));
    let least = runs.into_iter().reduce(Load::least_with).expect("a run");
    print_row("each step at its least", &least);
    println!();
}

pub fn run_consoles(report: &mut Report) {
    let frames = cubes::record();
    let worst = streams::decode_cubes_on_wii(&frames, &Stream::new(&frames, cubes::PRECISION, 0.0));
    report.add("net.cubes.wii_decode_ms", worst, Target::AtMost(3.0));

    let shown = streams::show_full_world_on_cube();
    report.add("net.full_world.cube_memory_mib", shown.memory_mib, Target::AtMost(22.0));
    add_table(
        report,
        &[
            ("net.full_world.cube_mean_frame_ms", shown.mean_frame_ms),
            ("net.full_world.cube_worst_frame_ms", shown.worst_frame_ms),
            ("net.full_world.crates_in_view", shown.crates_in_view),
            ("net.full_world.shadows_dropped", shown.shadows_dropped),
        ],
    );
    compare_openings();
}

fn compare_openings() {
    println!(
        "| opening | codec | bytes | packing here, ms | on a Wii, ms | KiB | unpacking, ms | KiB |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- | --- |");
    for (name, pack) in [("yard", pack()), ("full world", crowds::full_yard())] {
        let opening = crowds::late_opening(pack);
        let plain = opening.to_bytes();
        for codec in [Codec::Lz4, Codec::Bzip2] {
            let start = thread_time();
            let bytes = wire::compress(codec, &plain).len();
            let here = (thread_time() - start).as_secs_f64() * 1e3;
            let wii = streams::open_on_wii(&opening, codec);
            print!("| {name}, {} bytes | {codec:?} | {bytes} | {here:.2} |", plain.len());
            for job in ["pack", "unpack"] {
                let [micros, heap] = ["us", "bytes"].map(|unit| wii.get(&format!("{job}_{unit}")));
                print!(" {:.2} | {:.0} |", micros / 1e3, heap / 1024.0);
            }
            println!();
        }
    }
    println!();
}

/// Figures that have no target, and so are not in the last table.
fn add_table(report: &mut Report, figures: &[(&str, f64)]) {
    println!("| key | measured |\n| --- | --- |");
    for &(key, value) in figures {
        println!("| `{key}` | {value:.2} |");
        report.add(key, value, Target::None);
    }
    println!();
}

fn print_cost_of_players() {
    println!("| players in the yard | per cent of a core | kbit/s to each |\n| --- | --- | --- |");
    for players in [1, 8, 32, 64] {
        let load = load::measure(pack(), players, 3 * SERVER_STEPS, thread_time);
        println!("| {players} | {:.1} | {:.0} |", load.percent_of_a_core(), load.down_kbit);
    }
    println!();
}
