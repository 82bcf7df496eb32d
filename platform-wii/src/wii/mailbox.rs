//! The registers through which messages pass to IOS and back.
//!
//! IOS acknowledges one message at a time, and replies to them in any order. The interrupt handler
//! keeps both going, so calls flow while the game does other things.

use alloc::vec::Vec;
use core::time::Duration;

use crate::fiber;
use crate::hw::interrupt::{self, Shared, Source};
use crate::hw::time::{self, Instant};
use crate::hw::{Block, DmaBuffer, Register};

const REQUEST: Register<u32> = Block::IOS.at(0x00);
const CONTROL: Register<u32> = Block::IOS.at(0x04);
const REPLY: Register<u32> = Block::IOS.at(0x08);
const INTERRUPT_FLAGS: Register<u32> = Block::IOS.at(0x30);
const INTERRUPT_MASK: Register<u32> = Block::IOS.at(0x34);

// Each is a signal: writing back what was read from `CONTROL` would repeat a request.
const EXECUTE: u32 = 1 << 0;
const ACKNOWLEDGED: u32 = 1 << 1;
const REPLIED: u32 = 1 << 2;
const READY_FOR_REPLY: u32 = 1 << 3;
const INTERRUPT_ON_BOTH: u32 = 0b11 << 4;
const MAILBOX_INTERRUPT: u32 = 1 << 30;

/// Above what both sockets' rings, Bluetooth and the SD card have under way at once.
const USUAL_MESSAGES: usize = 256;
const DRAIN_LIMIT: Duration = Duration::from_millis(500);
/// IOS answers a send before the radio is done with it, and a loader may restart IOS at once.
const LINGER: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// Until the message at this address has its reply.
    Held(u32),
    Queued,
    WithIos,
    Replied,
}

struct Letter {
    memory: DmaBuffer,
    stage: Stage,
    abandoned: bool,
}

struct State {
    /// Oldest first.
    letters: Vec<Letter>,
    awaiting_acknowledgement: bool,
}

static STATE: Shared<State> =
    Shared::new(State { letters: Vec::new(), awaiting_acknowledgement: false });

impl State {
    fn find(&self, address: u32) -> Option<usize> {
        self.letters.iter().position(|letter| letter.memory.physical_address() == address)
    }

    fn service(&mut self) {
        loop {
            // Lowered before looking, so that whatever comes after the look raises it again.
            INTERRUPT_FLAGS.write(MAILBOX_INTERRUPT);
            let control = CONTROL.read();
            if control & ACKNOWLEDGED != 0 {
                signal(ACKNOWLEDGED);
                self.awaiting_acknowledgement = false;
            } else if control & REPLIED != 0 {
                let address = REPLY.read();
                signal(REPLIED);
                signal(READY_FOR_REPLY);
                self.on_reply(address);
            } else {
                break;
            }
        }
        let queued = self.letters.iter_mut().find(|letter| letter.stage == Stage::Queued);
        if let Some(letter) = queued.filter(|_| !self.awaiting_acknowledgement) {
            letter.stage = Stage::WithIos;
            self.awaiting_acknowledgement = true;
            REQUEST.write(letter.memory.physical_address());
            signal(EXECUTE);
        }
    }

    /// The address may be unknown: the loader's calls can outlive it.
    fn on_reply(&mut self, address: u32) {
        self.letters.retain_mut(|letter| {
            match letter.stage {
                Stage::Held(awaited) if awaited == address => letter.stage = Stage::Queued,
                Stage::WithIos if letter.memory.physical_address() == address => {
                    letter.stage = Stage::Replied;
                }
                _ => {}
            }
            !(letter.abandoned && letter.stage == Stage::Replied)
        });
    }
}

fn signal(bits: u32) {
    CONTROL.write(INTERRUPT_ON_BOTH | bits);
}

pub(crate) fn start() {
    STATE.lock(|state| state.letters.reserve(USUAL_MESSAGES));
    INTERRUPT_MASK.write(MAILBOX_INTERRUPT);
    // IOS acknowledges its own start, and the loader may have left that unread.
    signal(ACKNOWLEDGED | READY_FOR_REPLY);
    interrupt::register(Source::Ios, || STATE.lock(State::service));
}

/// Lets [`drain`] pass over a call that may never be answered. IOS keeps its memory.
pub(crate) fn write_off(address: u32) {
    STATE.lock(|state| {
        if let Some(index) =
            state.find(address).filter(|&it| state.letters[it].stage == Stage::WithIos)
        {
            core::mem::forget(state.letters.remove(index));
        }
    });
}

/// Lets the last datagrams leave and the calls that close things finish, so that no reply lands in
/// the next program's memory.
pub(crate) fn drain() {
    if !time::sleep_until(DRAIN_LIMIT, || STATE.lock(|state| state.letters.is_empty())) {
        log::warn!("IOS has not answered every call");
    }
    time::sleep(LINGER);
}

/// For when interrupts are off.
pub(crate) fn run_by_hand<T>(calls: impl Future<Output = T>) -> T {
    crate::fiber::wait_for_while(calls, || STATE.lock(State::service))
}

#[derive(Clone)]
pub(crate) struct Mailbox;

impl ios::Ipc for Mailbox {
    type Memory = DmaBuffer;

    /// From the second bank: IOS's processor garbles writes of less than a word to the first.
    fn allocate(&self, length: usize) -> DmaBuffer {
        DmaBuffer::zeroed_in_second_bank(length)
    }

    fn address(&self, memory: &DmaBuffer) -> u32 {
        memory.physical_address()
    }

    fn send(&self, memory: DmaBuffer, after: Option<u32>) {
        memory.flush();
        STATE.lock(|state| {
            let unanswered = |address: &u32| {
                state
                    .find(*address)
                    .is_some_and(|index| state.letters[index].stage != Stage::Replied)
            };
            let stage = after.filter(unanswered).map_or(Stage::Queued, Stage::Held);
            state.letters.push(Letter { memory, stage, abandoned: false });
            state.service();
        });
    }

    fn take_reply(&self, address: u32) -> Option<DmaBuffer> {
        let mut memory = STATE.lock(|state| {
            let index = state
                .find(address)
                .filter(|&index| state.letters[index].stage == Stage::Replied)?;
            Some(state.letters.remove(index).memory)
        })?;
        memory.invalidate();
        Some(memory)
    }

    fn withdraw(&self, address: u32) -> Option<DmaBuffer> {
        STATE.lock(|state| {
            let is_held = |&index: &usize| matches!(state.letters[index].stage, Stage::Held(_));
            let index = state.find(address).filter(is_held)?;
            Some(state.letters.remove(index).memory)
        })
    }

    fn abandon(&self, address: u32) {
        interrupt::free(|| {
            if self.take_reply(address).is_none() {
                STATE.lock(|state| {
                    state.find(address).map(|index| state.letters[index].abandoned = true)
                });
            }
        });
    }

    fn now(&self) -> Duration {
        Instant::EPOCH.elapsed()
    }
}

impl ios::Blocking for Mailbox {
    fn wait<T>(&self, future: impl Future<Output = T>) -> T {
        fiber::wait_for(future)
    }

    fn pause(&self) {
        fiber::pause();
    }
}
