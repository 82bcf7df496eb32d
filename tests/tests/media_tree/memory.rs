//! Memory that does not reach.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use asset::{Format, Pack, Texture};
use wire::{Codec, DecompressError};

/// A size that nothing else asks for.
const REFUSED: u32 = 31_234_567;

thread_local! {
    static LARGEST_GAP: Cell<usize> = const { Cell::new(usize::MAX) };
}

struct Picky;

// SAFETY: it is the system's allocator, but for some failures.
unsafe impl GlobalAlloc for Picky {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() == REFUSED as usize || layout.size() > LARGEST_GAP.get() {
            return std::ptr::null_mut();
        }
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Picky = Picky;

#[test]
fn what_would_unpack_to_more_than_is_free_is_refused() {
    let packed = [&[Codec::Lz4 as u8][..], &REFUSED.to_le_bytes()].concat();
    assert_eq!(wire::decompress(&packed, usize::MAX), Err(DecompressError::NoMemory));
}

#[test]
fn a_texture_that_fits_no_gap_turns_grey_and_those_after_it_are_whole() {
    let textures = [64, 512, 32].map(|side| {
        let data = Vec::from_iter((0..2 * usize::from(side).pow(2)).map(|at| (at % 251) as u8));
        Texture { width: side, height: side, format: Format::Rgb565, levels: 1, repeat: true, data }
    });
    let file = Pack { textures: textures.to_vec(), ..Pack::default() }.to_bytes().unwrap();
    let mut pack = Pack::outline(&file, || {}).unwrap();
    LARGEST_GAP.set(200_000);
    let lost = pack.fill_in([file]);
    LARGEST_GAP.set(usize::MAX);
    assert_eq!((lost, &pack.textures[0], &pack.textures[2]), (1, &textures[0], &textures[2]));

    // It may have been a lightmap, which a lamp's switch repaints.
    let grey = &mut pack.textures[1];
    Texture::paint(grey.format, grey.width.into(), &mut grey.data, [500, 500], [255; 3]);
    assert_eq!(grey.level_rgba(0), [132, 130, 132, 255].repeat(16));
}
