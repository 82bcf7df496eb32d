//! Reports what start-up gave it, then returns to the loader.
#![no_std]
#![no_main]

extern crate alloc;

use alloc::vec::Vec;
use core::hint::black_box;
use core::sync::atomic::{AtomicU32, Ordering};

use log::info;
use platform_wii::{Console, heap_use};

platform_wii::entry!(main);

static ZEROED: [AtomicU32; 64] = [const { AtomicU32::new(0) }; 64];

fn main(console: Console) {
    info!("path {:?}", console.program_path);
    info!("arguments {:?}", console.arguments);
    info!("zeroed {}", black_box(&ZEROED).iter().all(|word| word.load(Ordering::Relaxed) == 0));
    // Non-IEEE mode would give zero, and another rounding mode an odd last digit.
    info!("denormal {:08x}", (black_box(f32::MIN_POSITIVE) / black_box(4.0)).to_bits());
    info!("third {:08x}", (black_box(1.0f32) / black_box(3.0)).to_bits());
    info!("wrong copies {}", wrong_copies());

    let before = heap_use().now;
    let squares: Vec<u32> = (0..4_000_000).map(|n: u32| n.wrapping_mul(n)).collect();
    info!("heap grew by {}", heap_use().now - before);
    drop(black_box(squares));
    info!("heap leaked {}", heap_use().now - before);

    // Long enough for many interrupts, each of which must put every register back.
    let retraces = console.video.retraces();
    let sum = (1..=2_000_000).fold(0.0, |sum, n| sum + f64::from(black_box(n)));
    info!("sum {sum}, interrupted {}", console.video.retraces() > retraces);
    info!("one line\r\nnamed Zoë");
}

/// Tries `memcpy` and `memmove` at every alignment, and with every overlap.
fn wrong_copies() -> usize {
    let source: [u8; 64] = core::array::from_fn(|at| at as u8);
    let places = (0..20).flat_map(|from| (0..20).map(move |to| (from, to)));
    let cases = places.flat_map(|(from, to)| (0..44).map(move |count| (from, to, count)));
    let is_wrong = |case: &(usize, usize, usize)| {
        let (from, to, count) = black_box(*case);
        let (mut copied, mut moved) = (source, source);
        copied[to..][..count].copy_from_slice(&source[from..][..count]);
        moved.copy_within(from..from + count, to);
        let expected = |at| if (to..to + count).contains(&at) { at - to + from } else { at };
        (0..source.len()).any(|at| [copied[at], moved[at]] != [expected(at) as u8; 2])
    };
    cases.filter(is_wrong).count()
}
