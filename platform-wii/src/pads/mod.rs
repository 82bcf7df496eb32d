//! GameCube pads in all four ports, plugged in at any time.
//!
//! The hardware polls the pads that are known. Each frame takes one step in looking for others:
//! ask an empty port what it holds, then ask the pad where its sticks rest.

mod report;

use core::sync::atomic::{AtomicU8, Ordering::Relaxed};
use core::time::Duration;

use app::input::Pad;
use report::Report;

use crate::hw::interrupt::{self, Shared, Source};
use crate::hw::serial::{self, NoAnswer, PORTS};
use crate::hw::time::{self, Instant};
use crate::video::Standard;

/// Poll, with whole bytes for sticks and triggers, and the motor off.
const POLL: u32 = 0x40_03_00;
const POLL_MOTOR_ON: u32 = 1;
/// A field at 50 Hz, in which every pad is polled.
const NEXT_POLL: Duration = Duration::from_millis(21);
/// Commands, and the lengths of their replies.
const IDENTIFY: (u8, u32) = (0x00, 3);
const GET_ORIGIN: (u8, u32) = (0x41, 10);
/// A GameCube device with the standard controls. That includes a WaveBird that is switched on.
const KIND_MASK: u8 = 0x19;
const KIND_PAD: u8 = 0x09;
const KIND_NO_MOTOR: u8 = 0x20;
/// A transfer takes under a millisecond.
const TRANSFER_LIMIT: Duration = Duration::from_millis(100);
/// In a row. A worn plug or cable garbles one now and then.
const MOST_FAILED_POLLS: u8 = 4;

#[derive(Clone, Copy)]
struct Connection {
    origin: Report,
    latest: Report,
    /// Every button seen down since the last frame, so that a quick tap is not lost.
    pressed: u16,
    failed_polls: u8,
}

static CONNECTIONS: Shared<[Option<Connection>; PORTS]> = Shared::new([None; PORTS]);
/// A bit for each port whose motor is on.
static MOTORS: AtomicU8 = AtomicU8::new(0);

pub struct Pads {
    /// The port that was last asked something.
    port: usize,
    question: Option<((u8, u32), Instant)>,
    has_motor: [bool; PORTS],
}

impl Pads {
    pub(crate) fn new(standard: Standard) -> Self {
        // The second poll comes just before the field ends, so that a frame starts on fresh input.
        let lines = match standard {
            Standard::Pal => 296,
            Standard::Progressive => 492,
            _ => 246,
        };
        serial::start(POLL, lines);
        interrupt::register(Source::Serial, collect_answers);
        Self { port: PORTS - 1, question: None, has_motor: [false; PORTS] }
    }

    /// Call it once a frame.
    pub fn read(&mut self) -> [Option<Pad>; PORTS] {
        // A port that has fallen silent raises no interrupt.
        collect_answers();
        self.search();
        CONNECTIONS.lock(|connections| {
            connections.each_mut().map(|connection| {
                let Connection { origin, latest, pressed, .. } = connection.as_mut()?;
                let mut report = *latest;
                report.buttons |= core::mem::take(pressed);
                Some(report.calibrated(*origin))
            })
        })
    }

    /// Each motor stays as it is set, until the program ends.
    pub fn rumble(&mut self, wanted: [bool; PORTS]) {
        for (port, is_wanted) in wanted.into_iter().enumerate() {
            set_motor(port, is_wanted && self.has_motor[port]);
        }
    }

    fn search(&mut self) {
        if let Some((question, asked)) = self.question {
            match (question, serial::transfer_reply()) {
                (_, None) if asked.elapsed() < TRANSFER_LIMIT => return,
                (_, None) => log::warn!("pad {}: the port is stuck", self.port + 1),
                (IDENTIFY, Some(Ok([kind, ..]))) if kind & KIND_MASK == KIND_PAD => {
                    self.has_motor[self.port] = kind & KIND_NO_MOTOR == 0;
                    return self.ask(self.port, GET_ORIGIN);
                }
                (GET_ORIGIN, Some(Ok(reply))) => connect(self.port, Report::parse(reply)),
                _ => {}
            }
        }
        self.question = None;
        let connections = CONNECTIONS.lock(|connections| *connections);
        for port in (1..=PORTS).map(|step| (self.port + step) % PORTS) {
            match connections[port] {
                None => return self.ask(port, IDENTIFY),
                Some(pad) if pad.latest.has_new_origin() => return self.ask(port, GET_ORIGIN),
                Some(_) => {}
            }
        }
    }

    fn ask(&mut self, port: usize, question: (u8, u32)) {
        serial::start_transfer(port, question.0, question.1);
        (self.port, self.question) = (port, Some((question, Instant::now())));
    }
}

fn set_motor(port: usize, is_on: bool) {
    if (MOTORS.load(Relaxed) >> port & 1 != 0) != is_on {
        MOTORS.fetch_xor(1 << port, Relaxed);
        serial::set_poll_command(port, if is_on { POLL | POLL_MOTOR_ON } else { POLL });
    }
}

/// A motor runs until its pad is told otherwise, so this comes before polling or the video stops.
pub(crate) fn stop_motors() {
    if MOTORS.load(Relaxed) != 0 {
        (0..PORTS).for_each(|port| set_motor(port, false));
        time::sleep(NEXT_POLL);
    }
}

fn connect(port: usize, mut origin: Report) {
    origin.buttons = 0;
    CONNECTIONS.lock(|connections| {
        connections[port] =
            Some(Connection { origin, latest: origin, pressed: 0, failed_polls: 0 });
        serial::set_polling(port, true);
    });
}

fn collect_answers() {
    CONNECTIONS.lock(|connections| {
        for (port, slot) in connections.iter_mut().enumerate() {
            match (serial::take_answer(port), slot.as_mut()) {
                (Some(Ok(answer)), Some(connection)) => {
                    connection.latest = Report::parse(answer);
                    connection.pressed |= connection.latest.buttons;
                    connection.failed_polls = 0;
                    serial::clear_errors(port);
                }
                (Some(Err(NoAnswer)), Some(it)) if it.failed_polls < MOST_FAILED_POLLS => {
                    it.failed_polls += 1;
                    serial::clear_errors(port);
                }
                (Some(Err(NoAnswer)), Some(_)) => {
                    serial::set_polling(port, false);
                    *slot = None;
                }
                _ => {}
            }
        }
    });
}
