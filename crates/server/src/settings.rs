use alloc::{string::String, vec::Vec};

use protocol::{Line, Media, Step};

const HUNDRED_DAYS: Step = 100 * 86_400 * sim::STEPS_PER_SECOND;

/// What the machine under a server can bear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Machine {
    pub players: usize,
    pub spectators: usize,
    pub bodies: usize,
    /// The most steps in one poll, so that the host's other work still gets its turn.
    pub steps_per_poll: u32,
    /// How far the server may fall behind and still catch up. Past this, time slows.
    pub steps_behind: u32,
    /// Each takes a key exchange, which on a console is about a frame.
    pub joins_per_second: u32,
}

impl Machine {
    pub const PC: Self = Self {
        players: 64,
        spectators: 16,
        bodies: 4096,
        steps_per_poll: 4,
        steps_behind: 20,
        joins_per_second: 48,
    };
    pub const WII: Self = Self {
        players: 8,
        spectators: 2,
        bodies: 1024,
        steps_per_poll: 7,
        steps_behind: 8,
        joins_per_second: 4,
    };
    pub const CUBE: Self = Self { players: 4, bodies: 512, ..Self::WII };
}

/// What a server's host has mounted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Offer {
    /// What the server's pack was made of, for clients to fetch.
    pub media: Media,
    /// Every map that the host could load.
    pub maps: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub name: Line,
    pub map: String,
    pub offer: Offer,
    /// Empty for none.
    pub password: String,
    pub machine: Machine,
    /// For each client's snapshots, with their UDP and IP headers.
    pub kilobits_per_second: u32,
    /// Per cent of real time, from 1 to 100.
    pub speed: u8,
    /// Time stops at this step, for pictures and tests.
    pub pause_at: Option<Step>,
    /// A [`Step`] cannot count for ever, so at this one everyone rejoins and it starts from 0.
    pub last_step: Step,
    /// Whether the host is a program of its own, which keeps saves.
    pub dedicated: bool,
}

impl Settings {
    pub fn new(machine: Machine) -> Self {
        Self {
            name: Line::new("Crateyard"),
            map: "yard".into(),
            offer: Offer::default(),
            password: String::new(),
            machine,
            kilobits_per_second: 512,
            speed: 100,
            pause_at: None,
            last_step: HUNDRED_DAYS,
            dedicated: false,
        }
    }
}
