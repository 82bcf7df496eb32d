//! The 16 MiB beside the DSP, which only DMA reaches. Sound does not use it.
//!
//! A Wii or a loader may only be standing in for it, so what is stored is read back before it is
//! trusted.

use core::time::Duration;

use crate::hw::cpu::CACHE_LINE;
use crate::hw::{Block, DmaBuffer, Register, time};

const DSP_CONTROL: Register<u16> = Block::DSP.at(0x0A);
const IS_COPYING: u16 = 1 << 9;
/// How the controller spreads addresses over the chips. The other bits are its timing.
const LAYOUT: Register<u16> = Block::DSP.at(0x12);
const LAYOUT_BITS: u16 = 0x3F;
const LAYOUT_16_MIB: u16 = 0x23;
const STATE: Register<u16> = Block::DSP.at(0x16);
const IS_READY: u16 = 1 << 0;
/// Each is two registers, the high half first. The length's low half starts the copy.
const MAIN_ADDRESS: usize = 0x20;
const ARAM_ADDRESS: usize = 0x24;
const LENGTH: usize = 0x28;
const TO_MAIN: u32 = 1 << 31;

/// By custom, what lies below is the DSP's.
const START: usize = 0x4000;
const END: usize = 16 << 20;
/// What goes at once, in about a tenth of a millisecond.
const PIECE: usize = 8 << 10;
const PATIENCE: Duration = Duration::from_millis(100);

fn becomes_idle() -> bool {
    time::spin_until(PATIENCE, || DSP_CONTROL.read() & IS_COPYING == 0)
}

/// A loader may have left a copy running, or the layout with which it measured the chips.
fn start() -> bool {
    let is_ready = becomes_idle() && time::spin_until(PATIENCE, || STATE.read() & IS_READY != 0);
    if is_ready {
        LAYOUT.modify(|layout| layout & !LAYOUT_BITS | LAYOUT_16_MIB);
    }
    is_ready
}

/// Whether it came to an end.
fn copy(buffer: &DmaBuffer, offset: usize, direction: u32) -> bool {
    let words = [
        (MAIN_ADDRESS, buffer.physical_address()),
        (ARAM_ADDRESS, (START + offset) as u32),
        (LENGTH, direction | buffer.len() as u32),
    ];
    buffer.flush();
    for (register, word) in words {
        Block::DSP.at(register).write((word >> 16) as u16);
        Block::DSP.at(register + 2).write(word as u16);
    }
    becomes_idle()
}

/// Whether all of it is now there.
pub(crate) fn store(bytes: &[u8]) -> bool {
    let mut buffer = DmaBuffer::zeroed(PIECE);
    let pieces = || (0..).step_by(PIECE).zip(bytes.chunks(PIECE));
    START + bytes.len() + PIECE <= END
        && start()
        && pieces().all(|(offset, piece)| {
            buffer[..piece.len()].copy_from_slice(piece);
            copy(&buffer, offset, 0)
        })
        && pieces().all(|(offset, piece)| fetch(&mut buffer, offset) && buffer.starts_with(piece))
}

fn fetch(buffer: &mut DmaBuffer, offset: usize) -> bool {
    let has_come = copy(buffer, offset, TO_MAIN);
    buffer.invalidate();
    has_come
}

/// Part of what was stored. If a copy fails, the pack's checksum says so.
pub(crate) fn read(mut offset: usize, mut out: &mut [u8]) {
    let mut buffer = DmaBuffer::zeroed(PIECE.min(out.len() + CACHE_LINE));
    while !out.is_empty() {
        let skipped = offset % CACHE_LINE;
        if !fetch(&mut buffer, offset - skipped) {
            return log::warn!("media: ARAM does not answer");
        }
        let (piece, rest) = out.split_at_mut(out.len().min(buffer.len() - skipped));
        piece.copy_from_slice(&buffer[skipped..][..piece.len()]);
        (offset, out) = (offset + piece.len(), rest);
    }
}
