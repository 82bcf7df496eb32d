//! What has yet to be asked of a Remote. It takes one request at a time, and answers each.

use core::time::Duration;

use super::report::{CAMERA_CLOCK, CAMERA_LOGIC, Output};

const ANSWER_LIMIT: Duration = Duration::from_millis(400);
/// After a refusal: a plug's contacts do not all meet at once.
const RETRY_PAUSE: Duration = Duration::from_millis(150);
const TRIES: u8 = 4;

const ACCELEROMETER_CALIBRATION: u32 = 0x16;
const CAMERA: u32 = 0x04B0_0000;
const EXTENSION: u32 = 0x04A4_0000;

/// The two blocks of the camera's registers for each of the Wii Menu's sensitivities.
const SENSITIVITIES: [([u8; 9], [u8; 2]); 5] = [
    ([0x02, 0, 0, 0x71, 0x01, 0, 0x64, 0, 0xFE], [0xFD, 0x05]),
    ([0x02, 0, 0, 0x71, 0x01, 0, 0x96, 0, 0xB4], [0xB3, 0x04]),
    ([0x02, 0, 0, 0x71, 0x01, 0, 0xAA, 0, 0x64], [0x63, 0x03]),
    ([0x02, 0, 0, 0x71, 0x01, 0, 0xC8, 0, 0x36], [0x35, 0x03]),
    ([0x07, 0, 0, 0x71, 0x01, 0, 0x72, 0, 0x20], [0x1F, 0x03]),
];

/// In the order in which they are done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Chore {
    Light,
    Status,
    Calibrate,
    CameraClock,
    CameraLogic,
    CameraHalt,
    CameraGain,
    CameraLimits,
    CameraFormat,
    CameraRun,
    Mode,
    /// These two leave an extension's data unencrypted, which is all that clones can do.
    WakeExtension,
    PlainExtension,
    NameExtension,
    CalibrateExtension,
}

use Chore::*;

const ALL: [Chore; CalibrateExtension as usize + 1] = [
    Light,
    Status,
    Calibrate,
    CameraClock,
    CameraLogic,
    CameraHalt,
    CameraGain,
    CameraLimits,
    CameraFormat,
    CameraRun,
    Mode,
    WakeExtension,
    PlainExtension,
    NameExtension,
    CalibrateExtension,
];
pub(super) const OF_AN_EXTENSION: &[Chore] = ALL.split_at(WakeExtension as usize).1;

pub(super) struct Chores {
    slot: usize,
    sensitivity: &'static ([u8; 9], [u8; 2]),
    is_due: [bool; ALL.len()],
    tries: [u8; ALL.len()],
    asked: Option<Chore>,
    /// Nothing more is asked before this, unless an answer comes.
    busy_until: Duration,
}

impl Chores {
    pub(super) fn new(slot: usize, sensitivity: u8) -> Self {
        Self {
            slot,
            sensitivity: &SENSITIVITIES[usize::from(sensitivity.clamp(1, 5) - 1)],
            is_due: ALL.map(|chore| !OF_AN_EXTENSION.contains(&chore)),
            tries: [0; ALL.len()],
            asked: None,
            busy_until: Duration::ZERO,
        }
    }

    pub(super) fn set(&mut self, chores: &[Chore], is_due: bool) {
        for &chore in chores {
            (self.is_due[chore as usize], self.tries[chore as usize]) = (is_due, 0);
            self.asked.take_if(|asked| *asked == chore);
        }
    }

    pub(super) fn are_done(&self) -> bool {
        !self.is_due.contains(&true)
    }

    pub(super) fn asked(&self) -> Option<(Chore, Output)> {
        self.asked.map(|chore| (chore, self.request(chore)))
    }

    /// One that has had its tries is passed over: clones leave some reports unanswered.
    pub(super) fn poll(&mut self, now: Duration) -> Option<Output> {
        if now < self.busy_until {
            return None;
        }
        for (is_due, tries) in self.is_due.iter_mut().zip(self.tries) {
            *is_due &= tries < TRIES;
        }
        self.asked = ALL.into_iter().find(|&chore| self.is_due[chore as usize]);
        let (chore, request) = self.asked()?;
        let is_memory = matches!(request, Output::Read(..) | Output::Write(..) | Output::AskStatus);
        self.tries[chore as usize] += if is_memory { 1 } else { TRIES };
        self.busy_until = now + ANSWER_LIMIT;
        Some(request)
    }

    pub(super) fn answered(&mut self, is_good: bool, now: Duration) {
        let Some(chore) = self.asked.take() else { return };
        self.is_due[chore as usize] = !is_good;
        self.busy_until = if is_good { now } else { now + RETRY_PAUSE };
        // A Remote reports nothing after a refusal, until it has been asked for its status.
        if !is_good && matches!(self.request(chore), Output::Read(..) | Output::Write(..)) {
            self.set(&[Status], true);
        }
        if chore == NameExtension && !is_good && self.tries[chore as usize] < TRIES {
            self.set(&[WakeExtension, PlainExtension], true);
        }
    }

    fn request(&self, chore: Chore) -> Output {
        match chore {
            Light => Output::Light(self.slot),
            Status => Output::AskStatus,
            Calibrate => Output::Read(ACCELEROMETER_CALIBRATION, 10),
            CameraClock => Output::Enable(CAMERA_CLOCK),
            CameraLogic => Output::Enable(CAMERA_LOGIC),
            CameraHalt => Output::Write(CAMERA | 0x30, &[0x01]),
            CameraGain => Output::Write(CAMERA, &self.sensitivity.0),
            CameraLimits => Output::Write(CAMERA | 0x1A, &self.sensitivity.1),
            // The format of ten bytes, which leaves room for an extension.
            CameraFormat => Output::Write(CAMERA | 0x33, &[0x01]),
            CameraRun => Output::Write(CAMERA | 0x30, &[0x08]),
            Mode => Output::Mode,
            WakeExtension => Output::Write(EXTENSION | 0xF0, &[0x55]),
            PlainExtension => Output::Write(EXTENSION | 0xFB, &[0x00]),
            NameExtension => Output::Read(EXTENSION | 0xFA, 6),
            CalibrateExtension => Output::Read(EXTENSION | 0x20, 16),
        }
    }
}
