//! Panics and exceptions: a report in the log and on the screen, until Reset is pressed.

use core::fmt::{self, Write};
use core::panic::PanicInfo;
use core::sync::atomic::{AtomicBool, Ordering};

use super::exception::{ALIGNMENT, Context, DATA_ACCESS};
use super::text::Text;
use super::{exit, heap};
use crate::MACHINE;
use crate::hw::cpu::{self, spr};
use crate::hw::interrupt::{self, Shared};
use crate::hw::memory;
use crate::video::{self, Size, text_screen};

const FRAME_BYTES: usize = Size::USUAL.bytes();
const REGISTERS_PER_LINE: usize = 4;
const CALLS_PER_LINE: usize = 6;
const MAX_CALLS: usize = 2 * CALLS_PER_LINE;

/// As much as leaves room on the screen for the rest of the report.
type PanicMessage = Text<{ 5 * text_screen::COLUMNS }>;

static PANIC: Shared<Option<PanicMessage>> = Shared::new(None);

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    static PANICKING: AtomicBool = AtomicBool::new(false);
    interrupt::stop();
    // Formatting the message runs the program's code, which may panic in its turn.
    let mut message = Text::default();
    let nested = PANICKING.swap(true, Ordering::Relaxed);
    if let Some(place) = info.location() {
        let file = place.file().rsplit_once("/library/").map_or(place.file(), |(_, file)| file);
        let _ = writeln!(message, "Panic at {file}:{}", place.line());
    }
    if !nested {
        let _ = write!(message, "{}", info.message());
    }
    PANIC.lock(|panic| *panic = Some(message));
    // SAFETY: the trap comes to `report`, with the registers saved and on a stack known to be good.
    unsafe { core::arch::asm!("trap", options(noreturn)) }
}

pub(super) fn report(context: &Context) -> ! {
    static REPORTING: AtomicBool = AtomicBool::new(false);
    interrupt::stop();
    // With no interrupts, it would play one block for ever.
    crate::speaker::stop();
    crate::pads::stop_motors();
    if !REPORTING.swap(true, Ordering::Relaxed) {
        let mut text = Text::<2048>::default();
        let _ = describe(context, &mut text);
        text.0.lines().filter(|line| !line.is_empty()).for_each(|line| log::error!("{line}"));
        show(&text.0);
        #[cfg(feature = "wii")]
        crate::wii::drop_links();
        log::error!("halted");
    }
    while !interrupt::reset_button_is_down() {}
    exit::to_loader()
}

fn describe(context: &Context, text: &mut impl Write) -> fmt::Result {
    writeln!(text, "Crateyard {} on {MACHINE} has stopped.\n", env!("CARGO_PKG_VERSION"))?;
    match PANIC.lock(Option::take) {
        Some(message) => writeln!(text, "{}", message.0)?,
        None => writeln!(text, "Exception: {}", context.cause())?,
    }
    if matches!(context.vector, DATA_ACCESS | ALIGNMENT) {
        let (address, why) = (cpu::read_spr::<{ spr::DAR }>(), cpu::read_spr::<{ spr::DSISR }>());
        writeln!(text, "dar {address:08x}  dsisr {why:08x}")?;
    }
    let Context { address, link, count, condition, state, .. } = context;
    writeln!(text, "\n pc {address:08x}   lr {link:08x}  ctr {count:08x}   cr {condition:08x}")?;
    for (index, value) in context.general.iter().enumerate() {
        let pad = if index < 10 { " " } else { "" };
        let end = if (index + 1) % REGISTERS_PER_LINE == 0 { "\n" } else { "  " };
        write!(text, "{pad}r{index} {value:08x}{end}")?;
    }
    write!(text, "msr {state:08x}\n\nBack trace:")?;
    for (index, call) in calls(context.general[1]).take(MAX_CALLS).enumerate() {
        write!(text, "{}{call:08x}", if index % CALLS_PER_LINE == 0 { "\n" } else { " " })?;
    }
    write!(text, "\n\nPress Reset to leave.")
}

/// A frame starts with the address of its caller's frame, whose second word is where to return.
/// The call is the instruction before that, which after a panic may be in another function.
fn calls(mut frame: u32) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        frame = memory::peek(frame as usize)?;
        memory::peek((frame as usize).wrapping_add(4))?.checked_sub(4)
    })
}

fn show(text: &str) {
    // SAFETY: the program will never run again, so the end of its heap is free. Its own frame
    // buffers would not do: there may be none yet, or the GPU may still be writing them.
    let frame = unsafe {
        core::slice::from_raw_parts_mut((heap::MAIN_END - FRAME_BYTES) as *mut u8, FRAME_BYTES)
    };
    text_screen::draw(frame, text);
    cpu::flush(frame);
    video::show_only(memory::physical(frame.as_ptr() as usize));
}
