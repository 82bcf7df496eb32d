//! The processor's special registers and caches.

use core::arch::asm;

/// The size of a cache line, and so the alignment and padding of whatever a device reads or writes.
pub const CACHE_LINE: usize = 32;

/// Bits of the machine state register.
pub(crate) mod msr {
    pub(crate) const INTERRUPTS: u32 = 1 << 15;
    const FLOATING_POINT: u32 = 1 << 13;
    const MACHINE_CHECK: u32 = 1 << 12;
    const TRANSLATE_INSTRUCTIONS: u32 = 1 << 5;
    const TRANSLATE_DATA: u32 = 1 << 4;
    const RECOVERABLE: u32 = 1 << 1;
    /// What Rust code needs.
    pub(crate) const RUNNING: u32 =
        FLOATING_POINT | MACHINE_CHECK | TRANSLATE_INSTRUCTIONS | TRANSLATE_DATA | RECOVERABLE;
}

/// Numbers of special registers.
pub(crate) mod spr {
    pub(crate) const DSISR: u32 = 18;
    pub(crate) const DAR: u32 = 19;
    pub(crate) const DECREMENTER: u32 = 22;
    pub(crate) const HID2: u32 = 920;
    pub(crate) const HID0: u32 = 1008;
    pub(crate) const L2CR: u32 = 1017;
}

pub(crate) fn read_spr<const NUMBER: u32>() -> u32 {
    let value;
    // SAFETY: reading a special register changes nothing.
    unsafe { asm!("mfspr {}, {}", out(reg) value, const NUMBER, options(nostack)) };
    value
}

/// # Safety
/// The value must leave memory and its translation as Rust expects them.
pub(crate) unsafe fn write_spr<const NUMBER: u32>(value: u32) {
    // SAFETY: passed on to the caller.
    unsafe { asm!("mtspr {}, {}", "isync", const NUMBER, in(reg) value, options(nostack)) };
}

pub(crate) fn read_msr() -> u32 {
    let value;
    // SAFETY: reading the machine state changes nothing.
    unsafe { asm!("mfmsr {}", out(reg) value, options(nostack)) };
    value
}

/// # Safety
/// Only [`msr::INTERRUPTS`] may change, and not come on inside a critical section.
pub(crate) unsafe fn write_msr(value: u32) {
    // SAFETY: passed on to the caller. Without `nomem` this is also a compiler barrier.
    unsafe { asm!("mtmsr {}", in(reg) value, options(nostack)) };
}

/// Jumps, with the machine state as it is. Dolphin's stand-in for a reload stub goes on from where
/// the last `rfi` or time slice led, until the emulator has stopped; so that must be this jump.
///
/// # Safety
/// Interrupts must be off, and there must be code at `address` that takes over the machine.
pub(crate) unsafe fn leave_for(address: usize) -> ! {
    // SAFETY: passed on to the caller. Nothing returns, so any register may be used.
    unsafe {
        asm!(
            "mtctr 3",
            "mfmsr 3",
            "mtsrr1 3",
            "lis 3, 2f@ha",
            "addi 3, 3, 2f@l",
            "mtsrr0 3",
            "rfi",
            "2: li 3, 0",
            "bctr",
            in("r3") address,
            options(noreturn, nostack),
        )
    }
}

/// Returns once every earlier store has reached memory or its device.
pub fn sync() {
    // The bus has write buffers of its own, which see a `sync` only if it is broadcast.
    const HID0_ADDRESS_BROADCAST: u32 = 1 << 3;
    let hid0 = read_spr::<{ spr::HID0 }>();
    // SAFETY: broadcasting changes no contents, and HID0 is put back.
    unsafe {
        write_spr::<{ spr::HID0 }>(hid0 | HID0_ADDRESS_BROADCAST);
        asm!("sync", options(nostack));
        write_spr::<{ spr::HID0 }>(hid0);
    }
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = usize> + use<> {
    let bytes = bytes.as_ptr_range();
    (bytes.start as usize & !(CACHE_LINE - 1)..bytes.end as usize).step_by(CACHE_LINE)
}

/// Writes `bytes` out to memory and drops them from the cache.
pub(crate) fn flush(bytes: &[u8]) {
    for line in lines(bytes) {
        // SAFETY: a flush changes nothing that the processor can see.
        unsafe { asm!("dcbf 0, {}", in(reg) line, options(nostack)) };
    }
    sync();
}

/// Drops `bytes` from the cache without writing them.
///
/// # Safety
/// The caller owns every cache line that they touch.
pub(super) unsafe fn invalidate(bytes: &mut [u8]) {
    for line in lines(bytes) {
        // SAFETY: passed on to the caller.
        unsafe { asm!("dcbi 0, {}", in(reg) line, options(nostack)) };
    }
    sync();
}

/// Makes instructions that were just written to `code` the ones that run.
pub(crate) fn publish_code(code: &[u8]) {
    flush(code);
    for line in lines(code) {
        // SAFETY: the instruction cache refills from memory, which is now current.
        unsafe { asm!("icbi 0, {}", "sync", "isync", in(reg) line, options(nostack)) };
    }
}
