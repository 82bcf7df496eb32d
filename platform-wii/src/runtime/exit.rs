//! Going back to the loader.

use core::time::Duration;

use crate::hw::{Block, Register, cpu, interrupt, memory, serial, time};
use crate::{pads, speaker, video};

/// Where the Homebrew Channel and Swiss leave code that reloads them.
const RELOAD_STUB: usize = 0x8000_1800;
/// Swiss has two instructions before the mark, and other loaders have one.
const LOADERS: [(usize, &str); 2] =
    [(4, if cfg!(feature = "wii") { "the Homebrew Channel" } else { "the loader" }), (8, "Swiss")];
const RELOAD_MARK: [&[u8; 4]; 2] = [b"STUB", b"HAXX"];

/// A cleared bit resets its part: the system, the memory controller and the drive.
const RESET: Register<u32> = Block::PROCESSOR.at(0x24);
const RESET_ONLY_THE_DRIVE: u32 = 0b011;
const RESET_EVERYTHING: u32 = 0;
/// For the last fetches of the video interface.
const QUIET_BUS: Duration = Duration::from_micros(200);

/// Where leaving leads. A GameCube that restarts may come up in anything.
pub(crate) fn destination() -> Option<&'static str> {
    loader().or(cfg!(feature = "wii").then_some("the Wii Menu"))
}

fn loader() -> Option<&'static str> {
    LOADERS.into_iter().find(|(offset, _)| is_mark(RELOAD_STUB + offset)).map(|(_, name)| name)
}

pub(super) fn to_loader() -> ! {
    log::info!("leaving");
    interrupt::stop();
    speaker::stop();
    pads::stop_motors();
    video::stop();
    serial::stop();
    cpu::sync();
    if loader().is_some() {
        // SAFETY: the mark says that there is code here, which takes over the machine.
        unsafe { cpu::leave_for(RELOAD_STUB) }
    }
    restart();
    loop {
        core::hint::spin_loop();
    }
}

fn restart() {
    video::switch_off();
    #[cfg(feature = "wii")]
    crate::wii::front::end();
    time::sleep(QUIET_BUS);
    RESET.write(RESET_ONLY_THE_DRIVE);
    RESET.write(RESET_EVERYTHING);
}

fn is_mark(address: usize) -> bool {
    [address, address + 4].map(memory::peek)
        == RELOAD_MARK.map(|word| Some(u32::from_be_bytes(*word)))
}
