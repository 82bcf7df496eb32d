//! The built-in media. A GameCube moves them to ARAM, and their place joins the heap.

use core::sync::atomic::{AtomicBool, Ordering};

use vfs::Rom;

const SIZE: usize = include_bytes!("../../../media/builtin.pack").len();
static mut BYTES: [u8; SIZE] = *include_bytes!("../../../media/builtin.pack");
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub(crate) fn take() -> Rom {
    assert!(!IS_TAKEN.swap(true, Ordering::Relaxed), "the built-in media are taken once");
    // SAFETY: this is the only reference that is ever made.
    let bytes = unsafe { core::slice::from_raw_parts_mut((&raw mut BYTES).cast(), SIZE) };
    #[cfg(feature = "cube")]
    if crate::cube::aram::store(bytes) {
        super::heap::adopt(bytes);
        log::info!("media: {} KiB are in ARAM", SIZE >> 10);
        return Rom::Unmapped { bytes: SIZE, read: crate::cube::aram::read };
    } else {
        log::warn!("media: ARAM does not hold them, so they stay in main memory");
    }
    Rom::Mapped(bytes)
}
