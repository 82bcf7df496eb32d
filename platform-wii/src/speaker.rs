//! Sound, by the audio interface's DMA. It needs no program on the DSP.
//!
//! The DMA takes an address and a length, interrupts as it starts on them, and starts on whatever
//! the registers hold when it ends. So each interrupt fills the other buffer and points it there.
//! The handler only empties a queue: a late frame gives silence, and never the same block again.

use audio::{Doubler, Frame, Queue};

use crate::hw::interrupt::{self, Shared, Source};
use crate::hw::{Block, DmaBuffer, Register};

const DSP_CONTROL: Register<u16> = Block::DSP.at(0x0A);
const DSP_HALT: u16 = 1 << 2;
/// Writing it lowers the interrupt.
const DMA_RAISED: u16 = 1 << 3;
const DMA_INTERRUPTS: u16 = 1 << 4;
/// Every copy to or from ARAM leaves it so, and writing it lowers it.
const ARAM_RAISED: u16 = 1 << 5;
/// Where the DSP would start, which is left as the loader had it.
const DSP_BOOT_MODE: u16 = 1 << 11;

const DMA_ADDRESS_HIGH: Register<u16> = Block::DSP.at(0x30);
const DMA_ADDRESS_LOW: Register<u16> = Block::DSP.at(0x32);
/// Below this bit, the length in units of 32 bytes.
const DMA_CONTROL: Register<u16> = Block::DSP.at(0x36);
const DMA_RUNS: u16 = 1 << 15;

/// With its other bits clear, the drive's stream is stopped and the DMA plays at 48 kHz.
const INTERFACE_CONTROL: Register<u32> = Block::AUDIO.at(0x00);
const STREAM_RAISED: u32 = 1 << 3;
const STREAM_VOLUME: Register<u32> = Block::AUDIO.at(0x04);
/// On a Wii, its top bit doubles the DMA's rate.
const STREAM_TRIGGER: Register<u32> = Block::AUDIO.at(0x0C);

/// A GameCube divides 54 MHz by 1,124, and a Wii by 1,125.
const HARDWARE_RATE: u32 = 54_000_000 / if cfg!(feature = "wii") { 1125 } else { 1124 };
/// Of the mixer's frames, each of which becomes two of the hardware's: 4 ms.
const BLOCK: usize = 96;
const BLOCK_BYTES: usize = 2 * BLOCK * size_of::<Frame>();
/// How much is mixed at once, which bounds both the stack and the time with interrupts off.
const PIECE: usize = 512;

struct Stream {
    queue: Queue,
    doubler: Doubler,
    /// The one that the registers point to comes first.
    buffers: [DmaBuffer; 2],
}

static STREAM: Shared<Option<Stream>> = Shared::new(None);

/// The television's sound. The hardware is idle until it is first fed.
pub struct Speaker {
    is_started: bool,
}

impl Speaker {
    /// Frames a second. Mixing at half of the hardware's rate takes half of the time.
    pub const RATE: u32 = HARDWARE_RATE / 2;

    pub(crate) fn new() -> Self {
        Self { is_started: false }
    }

    /// Has `mix` make enough sound to last until the next frame.
    pub fn feed(&mut self, mut mix: impl FnMut(&mut [Frame])) {
        if !core::mem::replace(&mut self.is_started, true) {
            start();
        }
        let (mut wanted, mut piece) = (with_queue(Queue::wanted), [[0; 2]; PIECE]);
        while wanted > 0 {
            let piece = &mut piece[..wanted.min(PIECE)];
            mix(piece);
            with_queue(|queue| queue.push(piece));
            wanted -= piece.len();
        }
    }
}

fn with_queue<R>(section: impl FnOnce(&mut Queue) -> R) -> R {
    STREAM.lock(|stream| section(&mut stream.as_mut().expect("it has been started").queue))
}

fn start() {
    let buffers = [(); 2].map(|()| DmaBuffer::zeroed(BLOCK_BYTES));
    point_at(&buffers[0]);
    let queue = Queue::new(Speaker::RATE, BLOCK);
    STREAM.lock(|stream| *stream = Some(Stream { queue, doubler: Doubler::default(), buffers }));
    set_dsp_control(DMA_RAISED | DMA_INTERRUPTS);
    interrupt::register(Source::Dsp, on_block);
    DMA_CONTROL.write(DMA_RUNS | (BLOCK_BYTES / 32) as u16);
    log::info!("sound: {HARDWARE_RATE} Hz");
}

/// Silences the hardware, whatever state a loader or a crash has left it in.
pub(crate) fn stop() {
    DMA_CONTROL.write(0);
    set_dsp_control(DMA_RAISED | ARAM_RAISED);
    STREAM_VOLUME.write(0);
    STREAM_TRIGGER.write(0);
    INTERFACE_CONTROL.write(STREAM_RAISED);
}

/// The DSP stays halted, and its own interrupt and ARAM's, which share the line, stay masked.
fn set_dsp_control(bits: u16) {
    DSP_CONTROL.write(DSP_CONTROL.read() & DSP_BOOT_MODE | DSP_HALT | bits);
}

fn point_at(buffer: &DmaBuffer) {
    let address = buffer.physical_address();
    DMA_ADDRESS_HIGH.write((address >> 16) as u16);
    DMA_ADDRESS_LOW.write(address as u16);
}

fn on_block() {
    set_dsp_control(DMA_RAISED | DMA_INTERRUPTS);
    STREAM.lock(|stream| {
        let Some(Stream { queue, doubler, buffers }) = stream else { return };
        buffers.swap(0, 1);
        let mut block = [[0; 2]; BLOCK];
        queue.pull(&mut block);
        // The hardware takes the right side first.
        let word = |[left, right]: Frame| {
            (u32::from(right as u16) << 16 | u32::from(left as u16)).to_be_bytes()
        };
        for (words, &frame) in buffers[0].as_chunks_mut().0.as_chunks_mut().0.iter_mut().zip(&block)
        {
            *words = doubler.double(frame).map(word);
        }
        buffers[0].flush();
        point_at(&buffers[0]);
    });
}
