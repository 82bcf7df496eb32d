//! A Remote's HID reports: a direction, a number and a body. Numbers in them are big-endian.
//!
//! ```text
//! 20  buttons (2)  flags  0 0  battery
//! 21  buttons (2)  length - 1 and error  address (2)  data (16)
//! 22  buttons (2)  the report answered  error
//! 37  buttons (2)  acceleration (3)  camera (10)  extension (6)
//! ```

use crate::bluetooth::{Reader, join};
use crate::{Button, Buttons};

const INPUT: u8 = 0xA1;
const OUTPUT: u8 = 0xA2;

const RUMBLE: u8 = 0x10;
const LIGHTS: u8 = 0x11;
const MODE: u8 = 0x12;
pub(super) const CAMERA_CLOCK: u8 = 0x13;
const ASK_STATUS: u8 = 0x15;
const WRITE: u8 = 0x16;
const READ: u8 = 0x17;
pub(super) const CAMERA_LOGIC: u8 = 0x1A;
const STATUS: u8 = 0x20;
const MEMORY: u8 = 0x21;
const RESULT: u8 = 0x22;
const EVERYTHING: u8 = 0x37;

// In the first byte of an output report. The first bit is the motor, in every one of them.
const ANSWER: u8 = 0x02;
const ENABLE: u8 = 0x04;
const CONTINUOUS: u8 = 0x04;
const FIRST_LIGHT: u8 = 0x10;

const BATTERY_IS_LOW: u8 = 0x01;
const HAS_EXTENSION: u8 = 0x02;
/// What a Wii's HOME menu shows as full. Fresh alkaline cells give up to twice as much.
const FULL_BATTERY: f32 = 104.0;

const BUTTONS: [(u16, Button); 11] = [
    (0x0100, Button::Left),
    (0x0200, Button::Right),
    (0x0400, Button::Down),
    (0x0800, Button::Up),
    (0x1000, Button::Plus),
    (0x0001, Button::Two),
    (0x0002, Button::One),
    (0x0004, Button::B),
    (0x0008, Button::A),
    (0x0010, Button::Minus),
    (0x0080, Button::Home),
];

pub(super) type Bytes = heapless::Vec<u8, 23>;

/// An address's top byte is 0 for the EEPROM, and 4 for the registers of what is on the bus.
#[derive(Clone, Copy)]
pub(super) enum Output {
    Rumble,
    Light(usize),
    /// Everything, whether or not it has changed, so that silence means trouble.
    Mode,
    Enable(u8),
    AskStatus,
    Write(u32, &'static [u8]),
    Read(u32, u8),
}

impl Output {
    pub(super) fn number(self) -> u8 {
        match self {
            Self::Rumble => RUMBLE,
            Self::Light(_) => LIGHTS,
            Self::Mode => MODE,
            Self::Enable(number) => number,
            Self::AskStatus => ASK_STATUS,
            Self::Write(..) => WRITE,
            Self::Read(..) => READ,
        }
    }

    pub(super) fn encode(self, rumbles: bool) -> Bytes {
        let body: Bytes = match self {
            Self::Rumble | Self::AskStatus => join(&[&[0]]),
            Self::Light(slot) => join(&[&[FIRST_LIGHT << slot | ANSWER]]),
            Self::Mode => join(&[&[CONTINUOUS | ANSWER, EVERYTHING]]),
            Self::Enable(_) => join(&[&[ENABLE | ANSWER]]),
            Self::Write(at, data) => {
                join(&[&at.to_be_bytes(), &[data.len() as u8], data, &[0; 16][data.len()..]])
            }
            Self::Read(at, length) => join(&[&at.to_be_bytes(), &[0, length]]),
        };
        join(&[&[OUTPUT, self.number(), body[0] | u8::from(rumbles)], &body[1..]])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Sensors {
    /// Ten bits each.
    pub(super) acceleration: [u16; 3],
    pub(super) camera: [u8; 10],
    pub(super) extension: [u8; 6],
}

pub(super) enum Input<'a> {
    Status {
        has_extension: bool,
        is_battery_low: bool,
        battery: f32,
    },
    /// `at` is the low half of the address. There are no data after an error.
    Memory {
        at: u16,
        data: Option<&'a [u8]>,
    },
    Result {
        number: u8,
        is_good: bool,
    },
    Sensors(Sensors),
    /// As a Remote sends until it is told its mode.
    OnlyButtons,
}

impl<'a> Input<'a> {
    pub(super) fn parse(report: &'a [u8]) -> Option<(Buttons, Self)> {
        let mut body = Reader(report);
        let [INPUT, number, high, low] = body.array()? else { return None };
        let input = match number {
            STATUS => {
                let [flags, _, _, level] = body.array()?;
                Self::Status {
                    has_extension: flags & HAS_EXTENSION != 0,
                    is_battery_low: flags & BATTERY_IS_LOW != 0,
                    battery: (f32::from(level) / FULL_BATTERY).min(1.0),
                }
            }
            MEMORY => {
                let (flags, at) = (body.byte()?, u16::from_be_bytes(body.array()?));
                let data = body.bytes(usize::from(flags >> 4) + 1);
                Self::Memory { at, data: data.filter(|_| flags & 0x0F == 0) }
            }
            RESULT => Self::Result { number: body.byte()?, is_good: body.byte()? == 0 },
            EVERYTHING => {
                // The lowest bits lie among the buttons, and only X has both.
                let fine = [high >> 5 & 3, low >> 4 & 2, low >> 5 & 2];
                let acceleration = ten_bits(body.array()?, fine);
                Self::Sensors(Sensors {
                    acceleration,
                    camera: body.array()?,
                    extension: body.array()?,
                })
            }
            0x30..EVERYTHING => Self::OnlyButtons,
            _ => return None,
        };
        Some((Buttons::decode(u16::from_be_bytes([high, low]), &BUTTONS), input))
    }
}

pub(super) fn ten_bits(coarse: [u8; 3], fine: [u8; 3]) -> [u16; 3] {
    [0, 1, 2].map(|axis| u16::from(coarse[axis]) << 2 | u16::from(fine[axis]))
}
