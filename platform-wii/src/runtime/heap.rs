//! The allocator. Running out of memory is a panic, and so shows on the screen.

use core::alloc::{GlobalAlloc, Layout};
use core::ops::Range;
use core::ptr::{self, NonNull};

use crate::hw::interrupt::Shared;
use crate::hw::memory::MEM1;

/// All of main memory above the program.
static MAIN: Heap = Heap::new();

/// The Wii's second bank, which holds what is shared with IOS, and whatever does not fit the first.
#[cfg(feature = "wii")]
static SECOND_BANK: Heap = Heap::new();

/// Loaders keep a few words at the very top.
pub(super) const MAIN_END: usize = MEM1.end - 0x2000;

/// Bytes of the main heap, without the allocator's own headers.
#[derive(Clone, Copy, Debug)]
pub struct HeapUse {
    pub now: usize,
    pub peak: usize,
    pub capacity: usize,
}

pub fn heap_use() -> HeapUse {
    MAIN.0.lock(|state| state.usage)
}

struct Heap(Shared<State>);

struct State {
    /// Two-level segregated fit: constant time, so interrupts are never held off for long.
    blocks: rlsf::Tlsf<'static, u32, u32, 24, 32>,
    usage: HeapUse,
}

impl State {
    fn count(&mut self, block: Option<NonNull<u8>>, freed: usize, taken: usize) -> *mut u8 {
        let Some(block) = block else { return ptr::null_mut() };
        self.usage.now = self.usage.now - freed + taken;
        self.usage.peak = self.usage.peak.max(self.usage.now);
        block.as_ptr()
    }
}

impl Heap {
    const fn new() -> Self {
        let usage = HeapUse { now: 0, peak: 0, capacity: 0 };
        Self(Shared::new(State { blocks: rlsf::Tlsf::new(), usage }))
    }

    /// # Safety
    /// Nothing else uses this memory, now or later.
    unsafe fn claim(&self, memory: Range<usize>) {
        let block = ptr::slice_from_raw_parts_mut(memory.start as *mut u8, memory.len());
        let block = NonNull::new(block).expect("memory does not start at zero");
        self.0.lock(|state| {
            // SAFETY: passed on to the caller.
            unsafe { state.blocks.insert_free_block_ptr(block) };
            state.usage.capacity += memory.len();
        });
    }
}

// SAFETY: the blocks come from `rlsf`, which is given back only what it gave out.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.0.lock(|state| {
            let block = state.blocks.allocate(layout);
            state.count(block, 0, layout.size())
        })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.0.lock(|state| {
            // SAFETY: the caller had this block from here, with this layout.
            unsafe { state.blocks.deallocate(NonNull::new_unchecked(block), layout.align()) };
            state.usage.now -= layout.size();
        });
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.0.lock(|state| {
            // SAFETY: the caller had this block from here, and vouches for the new size.
            let block = unsafe {
                let resized = Layout::from_size_align_unchecked(size, layout.align());
                state.blocks.reallocate(NonNull::new_unchecked(block), resized)
            };
            state.count(block, layout.size(), size)
        })
    }
}

#[global_allocator]
static BANKS: Banks = Banks;

/// Main memory first, since it is faster. A change of map holds two maps and two worlds for a
/// moment, and on a Wii that spills over.
struct Banks;

impl Banks {
    const ALL: &[&Heap] = &[
        &MAIN,
        #[cfg(feature = "wii")]
        &SECOND_BANK,
    ];

    fn of(block: *mut u8) -> &'static Heap {
        Self::ALL[usize::from(!MEM1.contains(&(block as usize)))]
    }
}

// SAFETY: each block goes back to the heap that it came from, which its address tells.
unsafe impl GlobalAlloc for Banks {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: passed on to the caller.
        let mut blocks = Self::ALL.iter().map(|heap| unsafe { heap.alloc(layout) });
        blocks.find(|block| !block.is_null()).unwrap_or(ptr::null_mut())
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: passed on to the caller.
        unsafe { Self::of(block).dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller vouches for the block and the size. A `realloc` that fails leaves the
        // block as it was, and the copy is no longer than either block.
        unsafe {
            let resized = Self::of(block).realloc(block, layout, size);
            if !resized.is_null() {
                return resized;
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

/// Empty, with room for `capacity` bytes.
#[cfg(feature = "wii")]
pub(crate) fn vector_in_second_bank(capacity: usize) -> alloc::vec::Vec<u8> {
    let layout = Layout::array::<u8>(capacity.max(1)).expect("it is smaller than 2 GiB");
    // SAFETY: the layout is not empty. `Banks` will free the block, and knows it by its address.
    unsafe {
        let block = NonNull::new(SECOND_BANK.alloc(layout));
        let block = block.unwrap_or_else(|| alloc::alloc::handle_alloc_error(layout));
        alloc::vec::Vec::from_raw_parts(block.as_ptr(), 0, layout.size())
    }
}

#[cfg(feature = "cube")]
pub(super) fn adopt(memory: &'static mut [u8]) {
    let start = memory.as_mut_ptr() as usize;
    // SAFETY: the only reference to it ends here.
    unsafe { MAIN.claim(start..start + memory.len()) };
}

pub(super) fn start() {
    unsafe extern "C" {
        static __heap_start: u8;
    }
    // SAFETY: the linker script places nothing above this symbol.
    unsafe { MAIN.claim(&raw const __heap_start as usize..MAIN_END) };
    #[cfg(feature = "wii")]
    {
        use crate::hw::memory::MEM2;
        /// The system keeps a few words at the start, and loaders their leavings at the end.
        const MARGIN: usize = 1 << 20;
        // SAFETY: nothing is linked there, and the loader's arguments have been copied.
        unsafe { SECOND_BANK.claim(MEM2.start + MARGIN..MEM2.end - MARGIN) };
    }
}
