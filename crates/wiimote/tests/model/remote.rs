//! A Remote's reports and registers, and what is in its socket.

use std::time::Duration;

use glam::{Vec2, Vec3};

const REPORT_EVERY: Duration = Duration::from_millis(10);
const NO_ANSWER_ON_THE_BUS: u8 = 7;
/// Counts for no force and for 1 g, far from the usual so that ignoring them shows.
const ZERO: f32 = 480.0;
const ONE_G: f32 = 128.0;

#[derive(Clone)]
pub(crate) struct Plug {
    pub(crate) identity: [u8; 6],
    pub(crate) calibration: [u8; 16],
    pub(crate) data: [u8; 6],
    /// Requests that fail before all its contacts meet.
    pub(crate) bad_contacts: u8,
    /// How many of the two writes that wake it have come.
    woken: u8,
}

impl Plug {
    pub(crate) fn of_kind(kind: [u8; 2]) -> Self {
        let identity = [0, 0, 0xA4, 0x20, kind[0], kind[1]];
        Self { identity, calibration: [0; 16], data: [0x80; 6], bad_contacts: 0, woken: 0 }
    }

    pub(crate) fn nunchuk() -> Self {
        let mut plug = Self { data: [120, 135, 128, 128, 180, 3], ..Self::of_kind([0, 0]) };
        plug.calibration[8..14].copy_from_slice(&[210, 30, 120, 225, 45, 135]);
        plug
    }

    pub(crate) fn classic() -> Self {
        let mut plug = Self { data: [0xA0, 0x20, 0x10, 0, 0xFF, 0xFF], ..Self::of_kind([1, 1]) };
        plug.calibration[..12].copy_from_slice([[228, 28, 128]; 4].as_flattened());
        plug
    }
}

#[derive(Default)]
struct Camera {
    has_clock: bool,
    has_logic: bool,
    gain: Vec<u8>,
    limits: Vec<u8>,
    format: u8,
    is_running: bool,
}

#[derive(Default)]
pub(crate) struct Remote {
    pub(crate) buttons: u16,
    /// In g, beyond that of lying face up.
    pub(crate) force: Vec3,
    pub(crate) dots: Vec<Vec2>,
    /// Of 200.
    pub(crate) battery_used: u8,
    /// It has no calibration, and acknowledges only what it must.
    pub(crate) is_clone: bool,
    pub(crate) lights: u8,
    pub(crate) rumbles: bool,
    pub(crate) plug: Option<Plug>,
    camera: Camera,
    is_reporting: bool,
    /// It has refused a write, and reports nothing until it is asked for its status.
    is_upset: bool,
    /// It has yet to answer a read or a write, and would drop another.
    is_busy: bool,
    unreported: Duration,
    reports: Vec<Vec<u8>>,
}

impl Remote {
    pub(crate) fn switch_off(&mut self) {
        (self.lights, self.rumbles, self.is_reporting) = (0, false, false);
        (self.camera, self.reports) = Default::default();
        self.plug.iter_mut().for_each(|plug| plug.woken = 0);
    }

    pub(crate) fn camera_gain(&self) -> &[u8] {
        &self.camera.gain
    }

    /// A status that nobody asked for stops the reports until the mode is set again.
    pub(crate) fn set_plug(&mut self, plug: Option<Plug>) {
        (self.plug, self.is_reporting) = (plug, false);
        self.send_status();
    }

    /// Presses and releases within one frame.
    pub(crate) fn tap(&mut self, buttons: u16) {
        self.buttons = buttons;
        self.send_sensors();
        self.buttons = 0;
    }

    pub(crate) fn advance(&mut self, elapsed: Duration) -> Vec<Vec<u8>> {
        self.unreported += elapsed;
        while let Some(rest) = self.unreported.checked_sub(REPORT_EVERY) {
            self.unreported = rest;
            if self.is_reporting && !self.is_upset {
                self.send_sensors();
            }
        }
        self.is_busy = false;
        std::mem::take(&mut self.reports)
    }

    fn send(&mut self, number: u8, body: &[u8]) {
        self.reports.push([&[0xA1, number], &self.buttons.to_be_bytes(), body].concat());
    }

    fn send_status(&mut self) {
        self.is_upset = false;
        let level = 200 - self.battery_used;
        let flags = u8::from(level < 30) | u8::from(self.plug.is_some()) << 1 | self.lights << 4;
        self.send(0x20, &[flags, 0, 0, level]);
    }

    fn send_sensors(&mut self) {
        let (zero, one_g) = if self.is_clone { (512.0, 104.0) } else { (ZERO, ONE_G) };
        let counts = ((self.force + Vec3::Z) * one_g + zero).to_array().map(|it| it.round() as u16);
        let mut body = counts.map(|count| (count >> 2) as u8).to_vec();
        let Camera { gain, limits, format, is_running, .. } = &self.camera;
        let sees = *is_running && *format == 1 && gain.len() == 9 && limits.len() == 2;
        let dot = |place: usize| match self.dots.get(place).filter(|_| sees) {
            Some(dot) => dot.to_array().map(|it: f32| (it.round() as u16).to_le_bytes()),
            None => [[0xFF, 3]; 2],
        };
        for first in [0, 2] {
            let ([x, y], [u, v]) = (dot(first), dot(first + 1));
            body.extend([x[0], y[0], y[1] << 6 | x[1] << 4 | v[1] << 2 | u[1], u[0], v[0]]);
        }
        body.extend(match &self.plug {
            Some(plug) if plug.woken == 2 => plug.data,
            Some(_) => [0x17; 6],
            None => [0xFF; 6],
        });
        self.send(0x37, &body);
        let [x, y, z] = counts.map(|count| count as u8 & 3);
        let report = self.reports.last_mut().unwrap();
        report[2] |= x << 5;
        report[3] |= (y & 2) << 4 | (z & 2) << 5;
    }

    pub(crate) fn take(&mut self, report: &[u8]) {
        let [0xA2, number, flags, rest @ ..] = report else { panic!("{report:02x?}") };
        self.rumbles = flags & 1 != 0;
        let is_on = flags & 4 != 0;
        match (number, rest) {
            (0x10, []) => {}
            (0x11, []) => self.lights = flags >> 4,
            (0x12, [0x37]) => self.is_reporting = is_on,
            (0x13, []) => self.camera.has_clock = is_on,
            (0x1A, []) => self.camera.has_logic = is_on,
            (0x15, []) => self.send_status(),
            (0x16 | 0x17, [a, b, c, rest @ ..]) => {
                assert!(!std::mem::replace(&mut self.is_busy, true), "one request at a time");
                let at = u32::from_be_bytes([flags & !1, *a, *b, *c]);
                match (number, rest) {
                    (0x16, [length, data @ ..]) if data.len() == 16 => {
                        let error = self.write(at, &data[..usize::from(*length)]);
                        self.is_upset |= error.is_err();
                        self.send(0x22, &[0x16, error.err().unwrap_or(0)]);
                    }
                    (0x17, [0, length @ 1..=16]) => {
                        let data = self.read(at, usize::from(*length));
                        let flags =
                            data.as_ref().map_or_else(|error| 0xF0 | error, |_| (length - 1) << 4);
                        let mut body = [vec![flags, *b, *c], data.unwrap_or_default()].concat();
                        body.resize(19, 0);
                        self.send(0x21, &body);
                    }
                    _ => panic!("{report:02x?}"),
                }
                return;
            }
            _ => panic!("{report:02x?}"),
        }
        if flags & 2 != 0 && !self.is_clone {
            self.send(0x22, &[*number, 0]);
        }
    }

    fn plug(&mut self) -> Result<&mut Plug, u8> {
        let plug = self.plug.as_mut().ok_or(NO_ANSWER_ON_THE_BUS)?;
        match plug.bad_contacts.checked_sub(1) {
            Some(left) => plug.bad_contacts = left,
            None => return Ok(plug),
        }
        Err(NO_ANSWER_ON_THE_BUS)
    }

    fn write(&mut self, at: u32, data: &[u8]) -> Result<(), u8> {
        let camera = &mut self.camera;
        assert!(at >> 16 != 0x04B0 || camera.has_clock && camera.has_logic, "the camera is off");
        match (at, data) {
            (0x04B0_0030, [state @ (1 | 8)]) => camera.is_running = *state == 8,
            (0x04B0_0000, _) => camera.gain = data.to_vec(),
            (0x04B0_001A, _) => camera.limits = data.to_vec(),
            (0x04B0_0033, [format]) => camera.format = *format,
            (0x04A4_00F0, [0x55]) => self.plug()?.woken = 1,
            (0x04A4_00FB, [0]) => {
                let plug = self.plug()?;
                plug.woken = if plug.woken > 0 { 2 } else { 0 };
            }
            _ => panic!("a write of {data:02x?} to {at:#x}"),
        }
        Ok(())
    }

    fn read(&mut self, at: u32, length: usize) -> Result<Vec<u8>, u8> {
        Ok(match (at, length) {
            (0x16, 10) if self.is_clone => vec![0; 10],
            (0x16, 10) => {
                let [zero, loaded] = [ZERO, ZERO + ONE_G].map(|counts| (counts / 4.0) as u8);
                let mut bytes = vec![zero, zero, zero, 0, loaded, loaded, loaded, 0, 0x40];
                bytes.push(bytes.iter().fold(0x55, |sum: u8, byte| sum.wrapping_add(*byte)));
                bytes
            }
            (0x04A4_00FA, 6) | (0x04A4_0020, 16) => match self.plug()? {
                Plug { woken: 0 | 1, .. } => vec![0xFF; length],
                plug if length == 6 => plug.identity.to_vec(),
                plug => plug.calibration.to_vec(),
            },
            _ => panic!("a read of {length} at {at:#x}"),
        })
    }
}
