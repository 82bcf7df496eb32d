//! The game's own loop on its own clock, with one of `trials`' scripts at the pads. The arguments
//! are `romp PLAYERS PROPS MENUS`, `commute` or `doze FRAMES`, and then the game's settings.
#![no_std]
#![no_main]

extern crate alloc;

use alloc::{string::String, vec::Vec};
use core::time::Duration;

use app::Machine;
use app::input::Input;
use net::Micros;
use platform_wii::hw::time::Instant;
use platform_wii::{Console, Game, heap_use};
use trials::{Commute, Doze, Romp, Setting};

platform_wii::entry!(main);

/// Of frames in full swing.
const MEASURED: Duration = Duration::from_secs(12);
/// Three minutes, since a night's creatures take a while to come.
const MOST_FRAMES: u32 = 180 * 60;

struct Trial {
    game: Game,
    start: Instant,
}

impl Trial {
    fn load(console: Console) -> Self {
        Self { game: Game::load(console), start: Instant::now() }
    }

    /// Gives the time that it took, without the wait for the television.
    fn frame(&mut self, input: &Input) -> Duration {
        let (began, now) = (Instant::now(), || self.start.elapsed().as_micros() as Micros);
        self.game.run_storage(now());
        self.game.pads.read();
        self.game.frame(began, now(), input, |_, _| {})
    }
}

fn main(mut console: Console) {
    let script = console.arguments.remove(0);
    if script == "commute" {
        return commute(Trial::load(console));
    } else if script == "doze" {
        let frames = console.arguments.remove(0).parse().expect("a number");
        console.arguments.extend(Doze::SETTINGS.map(String::from));
        return doze(Trial::load(console), Doze::new(frames));
    }
    let numbers: Vec<usize> =
        console.arguments.drain(..3).map(|it| it.parse().expect("a number")).collect();
    console.arguments.extend(Romp::SETTINGS.map(String::from));
    let setting = Setting { players: numbers[0], props: numbers[1], has_menus: numbers[2] != 0 };
    let machine = if cfg!(feature = "wii") { Machine::WII } else { Machine::CUBE };
    romp(Trial::load(console), Romp::new(setting, machine));
}

fn spare_bytes() -> usize {
    heap_use().capacity - heap_use().peak
}

fn commute(mut trial: Trial) {
    let mut commute = Commute::default();
    loop {
        let (before, input) = (commute.rounds(), commute.input(&mut trial.game.app));
        trial.frame(&input);
        if commute.rounds() != before {
            let (round, in_use) = (commute.rounds(), heap_use().now);
            log::info!("round {round}: in_use {in_use} spare_bytes {}", spare_bytes());
        }
    }
}

fn doze(mut trial: Trial, mut doze: Doze) {
    loop {
        let (round, mut frames) = (doze.rounds(), 0);
        let [mut work, mut waking] = [Duration::ZERO; 2];
        while doze.rounds() == round {
            let (began, input) = (Instant::now(), doze.input(&mut trial.game.app));
            let taken = trial.frame(&input);
            if doze.is_touring() {
                (frames, work) = (frames + 1, work + taken);
            } else if doze.is_waking() {
                waking += began.elapsed();
            }
        }
        log::info!(
            "round {round}: mean_us {} waking_ms {} in_use {} spare_bytes {}",
            (work / frames).as_micros(),
            waking.as_millis(),
            heap_use().now,
            spare_bytes(),
        );
    }
}

fn romp(mut trial: Trial, mut romp: Romp) {
    let (mut frames, mut steps, mut awake, mut dropped, mut answers) = (0, 0, 0, 0, 0);
    let [mut all, mut work, mut worst, mut longest, mut slowest_answer] = [Duration::ZERO; 5];
    let (mut last, mut pressed, mut played) = (Instant::now(), None, 0);
    while all < MEASURED {
        played += 1;
        assert!(played < MOST_FRAMES, "the game never got into full swing");
        if played % 60 == 0 {
            log::info!("measured {frames} of {played} frames");
        }
        let (steps_before, input) = (romp.steps(), romp.input(&mut trial.game.app));
        if romp.awaits_an_answer() {
            pressed.get_or_insert_with(Instant::now);
        }
        let taken = trial.frame(&input);
        romp.observe(&mut trial.game.app);
        let length = core::mem::replace(&mut last, Instant::now()).elapsed();
        let answered = pressed.take_if(|_| !romp.awaits_an_answer());
        if romp.is_in_full_swing() {
            (frames, all, work) = (frames + 1, all + length, work + taken);
            (worst, longest) = (worst.max(taken), longest.max(length));
            (steps, awake) = (steps + romp.steps() - steps_before, awake + romp.awake() as u32);
            dropped += trial.game.graphics.cost().dropped;
            answers += u32::from(answered.is_some());
            slowest_answer = slowest_answer.max(answered.map(Instant::elapsed).unwrap_or_default());
        }
    }
    log::info!(
        "romp: us {} frames {frames} steps {steps} awake {} views {} mean_us {} worst_us {} \
         longest_us {} answers {answers} answer_us {} dropped {dropped} spare_bytes {}",
        all.as_micros(),
        awake / frames,
        trial.game.app.cameras().len(),
        (work / frames).as_micros(),
        worst.as_micros(),
        longest.as_micros(),
        slowest_answer.as_micros(),
        spare_bytes(),
    );
}
