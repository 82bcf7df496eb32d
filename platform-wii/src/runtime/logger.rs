//! The `log` crate's output: the debug port of the boot ROM's chip, which Dolphin prints.
//!
//! Nothing listens on a retail console, so the latest warnings are also kept for the diagnostics.

use alloc::string::String;
use core::fmt::{self, Write};

use super::text::Text;
use crate::hw::boot_rom::{self, WRITE_DEBUG_PORT};
use crate::hw::expansion::Selected;
use crate::hw::interrupt::Shared;

const END_OF_LINE: u8 = b'\r';
/// What it logs, the player has been shown.
const NOTICES: &str = "app::notices";

/// Oldest first, and no two alike.
static WARNINGS: Shared<heapless::Vec<Text<120>, 12>> = Shared::new(heapless::Vec::new());

fn keep(words: &fmt::Arguments) {
    let mut warning = Text::default();
    _ = warning.write_fmt(*words);
    WARNINGS.lock(|kept| {
        kept.retain(|old| old.0 != warning.0);
        if kept.is_full() {
            kept.remove(0);
        }
        _ = kept.push(warning);
    });
}

/// The latest first, if there have been any.
pub(crate) fn warnings() -> Option<String> {
    let kept = WARNINGS.lock(|kept| kept.clone());
    let each = kept.iter().rev().map(|warning| String::from(warning.0.as_str()));
    each.reduce(|all, next| all + "; " + &next)
}

struct Line<'a>(&'a mut Selected);

impl Write for Line<'_> {
    /// The port carries ASCII, and a player's name must not be able to end the line.
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mut send = |character| self.0.write(&[character as u8]).ok_or(fmt::Error);
        text.chars().try_for_each(|character| match character {
            ' '..='~' => send(character),
            _ => character.escape_default().try_for_each(&mut send),
        })
    }
}

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    /// If the bus is stuck, there is nowhere to say so.
    fn log(&self, record: &log::Record) {
        if record.level() == log::Level::Warn && record.target() != NOTICES {
            keep(record.args());
        }
        boot_rom::command(WRITE_DEBUG_PORT, |port| {
            write!(Line(port), "{} {}", record.level(), record.args()).ok()?;
            port.write(&[END_OF_LINE])
        });
    }

    fn flush(&self) {}
}

pub(super) fn start() {
    log::set_logger(&Logger).expect("start-up runs once");
    log::set_max_level(log::LevelFilter::Info);
}
