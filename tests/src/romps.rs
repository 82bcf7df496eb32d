//! What the frames of a [`Romp`] cost: on the consoles' own clocks, and in their GPU.

use app::Conditions;
use draw::Detail;
use trials::Romp;
pub use trials::Setting;

use crate::films::Cost;
use crate::room::{Card, Room};
use crate::streams::Figures;
use crate::{Dolphin, Machine, Namespace, Setup};

/// Frames a second: of a television's 59.94, and the fewest that can be played with.
pub const FULL_RATE: f64 = 59.5;
pub const USABLE_RATE: f64 = 15.0;
/// From a press to its effect on the screen.
pub const PROMPT_MS: f64 = 250.0;

/// The awake props with which a console has to keep its frame rate.
pub fn usual_props(machine: Machine) -> usize {
    if machine == Machine::Wii { 60 } else { 40 }
}

/// Far more than it can step in time.
pub fn too_many_props(machine: Machine) -> usize {
    if machine == Machine::Wii { 500 } else { 250 }
}

#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub frames_a_second: f64,
    /// World time, as a per cent of real time.
    pub speed: f64,
    /// The mean, with any of the map's own that were woken.
    pub awake: f64,
    /// The processor's work for a frame.
    pub mean_ms: f64,
    pub worst_ms: f64,
    /// Between two frames.
    pub longest_gap_ms: f64,
    /// The longest from a press to the frame that shows it. With the menus open there is none.
    pub answer_ms: Option<f64>,
    /// Of the main heap, at its peak.
    pub spare_mib: f64,
}

fn setup(machine: Machine, map: &str, setting: Setting) -> Setup {
    let numbers = [setting.players, setting.props, setting.has_menus.into()];
    let [players, props, menus] = numbers.map(|number| number.to_string());
    Dolphin::program(machine, "test-trial").speed(0.0).arguments(&[
        "romp",
        &players,
        &props,
        &menus,
        &format!("map={map}"),
    ])
}

/// Fails unless every player had a view, and all in it was drawn.
pub fn on_console(machine: Machine, setting: Setting) -> Pace {
    measure(setup(machine, "yard", setting), setting)
}

/// The same among the animals or creatures of a built-in map.
pub fn hosting(machine: Machine, map: &str, players: usize) -> Pace {
    let setting = Setting { players, props: 0, has_menus: false };
    measure(setup(machine, map, setting), setting)
}

/// The same figures several times as soon.
pub fn on_console_without_its_cache(machine: Machine, setting: Setting) -> Pace {
    measure(setup(machine, "yard", setting).cache_emulation(false), setting)
}

fn measure(setup: Setup, setting: Setting) -> Pace {
    let network = Namespace::new();
    let mut console = setup.start(&network);
    // On a busy machine the whole takes minutes, so patience is for each second of it.
    let is_news = |line: &str| line.contains("romp: ") || line.contains("measured ");
    let figures = loop {
        let line = console.wait_until("a second of play", |it| is_news(it).then(|| it.to_owned()));
        if line.contains("romp: ") {
            break Figures(line);
        }
    };
    assert_eq!(["views", "dropped"].map(|it| figures.get(it)), [setting.players as f64, 0.0]);
    let (seconds, ms) = (figures.get("us") / 1e6, |label| figures.get(label) / 1e3);
    Pace {
        frames_a_second: figures.get("frames") / seconds,
        speed: 100.0 * figures.get("steps") / f64::from(sim::STEPS_PER_SECOND) / seconds,
        awake: figures.get("awake"),
        mean_ms: ms("mean_us"),
        worst_ms: ms("worst_us"),
        longest_gap_ms: ms("longest_us"),
        answer_ms: (figures.get("answers") > 0.0).then(|| ms("answer_us")),
        spare_mib: figures.get("spare_bytes") / f64::from(1 << 20),
    }
}

/// The worst of each figure over every `every`th frame of 12 seconds, with a console's detail.
pub fn cost(setting: Setting, every: usize) -> Cost {
    let (mut room, mut romp, mut worst) =
        (Room::new(), Romp::new(setting, app::Machine::WII), Cost::default());
    let seat = room.sit("Player", Card::config(&Romp::SETTINGS.join("\n")));
    room.seats[seat].app.observe(Conditions { detail: Detail::CONSOLE, ..Default::default() });
    let mut frames = 0..12 * 60usize;
    for _ in 0..60 * 60 {
        room.seats[seat].input = romp.input(&mut room.seats[seat].app);
        room.frame();
        let seat = &mut room.seats[seat];
        romp.observe(&mut seat.app);
        if romp.is_in_full_swing() {
            let Some(frame) = frames.next() else { return worst };
            assert_eq!(seat.app.cameras().len(), setting.players);
            if frame.is_multiple_of(every) {
                worst = worst.or_worse(Cost::of(&seat.app.stock().pack, &seat.list));
            }
        }
    }
    panic!("the props were not kept awake; the players were told {:?}", room.seats[seat].told);
}
