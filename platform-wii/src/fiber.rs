//! Further stacks, which take turns with the main one. Nothing pre-empts them.
#![allow(unsafe_code)]

use alloc::{boxed::Box, vec};
use core::cell::Cell;
use core::ptr;
use core::sync::atomic::{AtomicPtr, Ordering::Relaxed};
use core::time::Duration;

use crate::hw::time::Instant;
use crate::runtime::stack::Guard;

/// What `switch` keeps on a stack: two link words, the condition register and a spare word, then
/// f14 to f31 and r14 to r31.
const FLOATS: usize = 16;
const GENERAL: usize = FLOATS + 18 * 8;
const FRAME: usize = (GENERAL + 18 * 4).next_multiple_of(16);

type Body = Box<dyn FnOnce()>;

struct Shared {
    /// The stack pointer of whichever side is not running.
    parked: Cell<usize>,
    body: Cell<Option<Body>>,
    /// When the present turn began and how long it may last.
    turn: Cell<(Instant, Duration)>,
}

/// The fiber whose turn it is; null on the main stack.
static RUNNING: AtomicPtr<Shared> = AtomicPtr::new(ptr::null_mut());

/// Its memory is never freed, because what lives on its stack is never dropped.
pub(crate) struct Fiber {
    shared: &'static Shared,
    guard: Guard,
}

impl Fiber {
    pub(crate) fn new(stack_bytes: usize, body: impl FnOnce() + 'static) -> Self {
        let stack = vec![0u32; stack_bytes / 4].leak().as_mut_ptr_range();
        // SAFETY: the stack is leaked, and the caller makes it larger than a guard.
        let guard = unsafe { Guard::new(stack.start) };
        // As if `enter` had been the caller of a `switch`. The zeros end back traces.
        let top = (stack.end as usize - 16) & !15;
        // SAFETY: this is the second word of the topmost frame, inside the stack.
        unsafe { ((top + 4) as *mut usize).write(enter as *const () as usize) };
        let body = Cell::new(Some(Box::new(body) as Body));
        let turn = Cell::new((Instant::EPOCH, Duration::ZERO));
        let shared = Shared { parked: Cell::new(top - FRAME), body, turn };
        Self { shared: Box::leak(Box::new(shared)), guard }
    }

    /// Runs the fiber until it ends its turn, which it should do soon after `length`.
    pub(crate) fn run_for(&self, length: Duration) {
        assert!(running().is_none(), "only the main stack gives turns");
        self.shared.turn.set((Instant::now(), length));
        RUNNING.store(ptr::from_ref(self.shared).cast_mut(), Relaxed);
        // SAFETY: between turns, the parked stack is the fiber's.
        unsafe { switch(self.shared, self.shared.parked.as_ptr()) };
        RUNNING.store(ptr::null_mut(), Relaxed);
        self.guard.check("storage");
    }
}

extern "C" fn enter(shared: &'static Shared) -> ! {
    shared.body.take().expect("a fiber starts once")();
    loop {
        end_turn();
    }
}

fn running() -> Option<&'static Shared> {
    // SAFETY: only `run_for` stores a pointer, and that is to leaked memory.
    unsafe { RUNNING.load(Relaxed).as_ref() }
}

/// Goes back to the main stack, until the next turn.
pub(crate) fn end_turn() {
    let shared = running().expect("only a running fiber ends its turn");
    // SAFETY: during a turn, the parked stack is that of `run_for`.
    unsafe { switch(shared, shared.parked.as_ptr()) };
}

/// Ends the turn if its time is up.
pub(crate) fn pause() {
    let turn = running().map(|shared| shared.turn.get());
    if turn.is_some_and(|(start, length)| start.elapsed() >= length) {
        end_turn();
    }
}

/// Blocks the fiber, and only the fiber, until `future` is ready.
#[cfg(feature = "wii")]
pub(crate) fn wait_for<T>(future: impl Future<Output = T>) -> T {
    wait_for_while(future, pause)
}

#[cfg(feature = "wii")]
pub(crate) fn wait_for_while<T>(future: impl Future<Output = T>, meanwhile: fn()) -> T {
    let mut future = core::pin::pin!(future);
    loop {
        if let core::task::Poll::Ready(value) = crate::wii::poll_once(future.as_mut()) {
            return value;
        }
        meanwhile();
    }
}

/// Swaps the stack pointer with `parked`, and returns to whoever parked that stack. `argument`
/// stays in its register, where a new fiber finds it.
///
/// # Safety
/// `parked` holds a stack that this function or [`Fiber::new`] left.
#[unsafe(naked)]
unsafe extern "C" fn switch(argument: &Shared, parked: *mut usize) {
    core::arch::naked_asm!(
        "mflr 0",
        "stw 0, 4(1)",
        "stwu 1, -{FRAME}(1)",
        "mfcr 0",
        "stw 0, 8(1)",
        "stmw 14, {GENERAL}(1)",
        r".irp n, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31",
        r"stfd \n, {FLOATS} + 8 * (\n - 14)(1)",
        ".endr",
        "lwz 5, 0(4)",
        "stw 1, 0(4)",
        "mr 1, 5",
        r".irp n, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31",
        r"lfd \n, {FLOATS} + 8 * (\n - 14)(1)",
        ".endr",
        "lmw 14, {GENERAL}(1)",
        "lwz 0, 8(1)",
        "mtcr 0",
        "addi 1, 1, {FRAME}",
        "lwz 0, 4(1)",
        "mtlr 0",
        "blr",
        FRAME = const FRAME,
        FLOATS = const FLOATS,
        GENERAL = const GENERAL,
    )
}
