//! A console that runs its own world: alone, on a split screen, and with far too many props.

use tests::Machine;
use tests::films::Cost;
use tests::game::worlds::MAPS;
use tests::romps::{self, Pace, Setting};

use crate::report::{Report, Target};

const CUBE_MIB: f64 = 24.0;

fn measure(machine: Machine, setting: Setting) -> Pace {
    let menus = if setting.has_menus { ", in menus" } else { "" };
    print_row(machine, &format!("{}{menus}", setting.players), romps::on_console(machine, setting))
}

fn print_row(machine: Machine, players: &str, pace: Pace) -> Pace {
    let Pace { frames_a_second, speed, awake, mean_ms, worst_ms, .. } = pace;
    println!(
        "| {machine:?} | {players} | {awake} | {frames_a_second:.1} | {speed:.0} | {mean_ms:.1}, {worst_ms:.1} |"
    );
    pace
}

fn couches(props: usize) -> impl Iterator<Item = Setting> {
    (1..=4).flat_map(move |players| {
        [false, true].map(|has_menus| Setting { players, props, has_menus })
    })
}

pub fn run(report: &mut Report) {
    println!("| console | players | awake props | frames a second | speed, % | ms: mean, worst |");
    println!("| --- | --- | --- | --- | --- | --- |");
    for machine in Machine::BOTH {
        let mut paces: Vec<_> =
            couches(romps::usual_props(machine)).map(|it| measure(machine, it)).collect();
        let mut alone = paces[0].frames_a_second;
        for (map, players) in MAPS.into_iter().flat_map(|map| [(map, 1), (map, 4)]) {
            let pace = print_row(
                machine,
                &format!("{players}, {map}"),
                romps::hosting(machine, map, players),
            );
            alone = if players == 1 { alone.min(pace.frames_a_second) } else { alone };
            paces.push(pace);
        }
        let props = romps::too_many_props(machine);
        let crowded = measure(machine, Setting { players: 1, props, has_menus: false });
        let least = |figure: fn(&Pace) -> f64| paces.iter().map(figure).fold(f64::MAX, f64::min);
        let key = |name| format!("sandbox.{}_{name}", machine.name());
        report.add(key("alone_fps"), alone, Target::AtLeast(romps::FULL_RATE));
        report.add(key("split_fps"), least(|it| it.frames_a_second), Target::AtLeast(30.0));
        report.add(
            key("crowded_fps"),
            crowded.frames_a_second,
            Target::AtLeast(romps::USABLE_RATE),
        );
        let answer = crowded.answer_ms.expect("a press was answered");
        report.add(key("crowded_answer_ms"), answer, Target::AtMost(romps::PROMPT_MS));
        if machine == Machine::Cube {
            let memory = CUBE_MIB - least(|it| it.spare_mib).min(crowded.spare_mib);
            report.add(key("memory_mib"), memory, Target::AtMost(22.0));
        }
    }
    println!();
    let costs = couches(romps::usual_props(Machine::Wii)).map(|setting| romps::cost(setting, 1));
    let cost = costs.fold(Cost::default(), Cost::or_worse);
    report.add("sandbox.console_triangles", cost.triangles as f64, Target::AtMost(60_000.0));
    report.add("sandbox.gx_stage_mpixels", cost.stage_mpixels, Target::AtMost(7.0));
}
