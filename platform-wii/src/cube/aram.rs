//! The 16 MiB beside the DSP, which only DMA reaches. Sound does not use it.
//!
//! It is left as the boot ROM set it up, so whatever is stored is read back before it is trusted.

use core::time::Duration;

use crate::hw::cpu::CACHE_LINE;
use crate::hw::time::Instant;
use crate::hw::{Block, DmaBuffer, Register};

const DSP_CONTROL: Register<u16> = Block::DSP.at(0x0A);
const IS_COPYING: u16 = 1 << 9;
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
    let (began, is_done) = (Instant::now(), || DSP_CONTROL.read() & IS_COPYING == 0);
    while !is_done() && began.elapsed() < PATIENCE {}
    is_done()
}

/// Whether all of it is now there.
pub(crate) fn store(bytes: &[u8]) -> bool {
    let mut buffer = DmaBuffer::zeroed(PIECE);
    let pieces = || (0..).step_by(PIECE).zip(bytes.chunks(PIECE));
    START + bytes.len() + PIECE <= END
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
        fetch(&mut buffer, offset - skipped);
        let (piece, rest) = out.split_at_mut(out.len().min(buffer.len() - skipped));
        piece.copy_from_slice(&buffer[skipped..][..piece.len()]);
        (offset, out) = (offset + piece.len(), rest);
    }
}
