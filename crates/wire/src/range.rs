//! A binary range coder: each decision narrows an interval by its probability, so a likely
//! decision costs a small part of a bit.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

const ODDS_BITS: u32 = 12;
const CERTAIN: u16 = 1 << ODDS_BITS;
/// Each decision moves the odds 1/32 of the way towards what happened.
const ADAPTION: u32 = 5;
/// Below this the interval is widened by a byte.
const NARROWEST: u32 = 1 << 24;

/// How likely a decision is to be true. It learns from each one coded with it.
#[derive(Clone, Copy, Debug)]
pub struct Odds(u16);

impl Odds {
    pub const EVEN: Self = Self::percent(50);

    /// Starting odds, from 1 to 99.
    pub const fn percent(percent: u8) -> Self {
        assert!(percent >= 1 && percent <= 99);
        Self((percent as u32 * CERTAIN as u32 / 100) as u16)
    }

    #[inline]
    fn share_of(self, range: u32) -> u32 {
        (range >> ODDS_BITS) * u32::from(self.0)
    }

    #[inline]
    fn learn(&mut self, decision: bool) {
        // A shift rounds down, so a fall aims at 31, not 0, to be rounded towards zero as a rise is.
        let aim = select_unpredictable(decision, i32::from(CERTAIN), (1 << ADAPTION) - 1);
        let odds = i32::from(self.0);
        self.0 = (odds + ((aim - odds) >> ADAPTION)) as u16;
    }
}

/// One direction of the coder. An encoder writes the value given and returns it; a decoder
/// ignores the value given and returns what it reads. So a format is written once, for both.
pub trait Coder {
    fn decision(&mut self, odds: &mut Odds, value: bool) -> bool;

    /// The low `count` bits of `value`, at most 8, with every value equally likely.
    fn uniform(&mut self, count: u32, value: u32) -> u32;

    /// Like [`Coder::uniform`] for up to 32 bits, highest first.
    #[inline(always)]
    fn bits(&mut self, mut count: u32, value: u32) -> u32 {
        let mut result = 0;
        while count > 8 {
            count -= 8;
            result = result << 8 | self.uniform(8, value >> count);
        }
        result << count | self.uniform(count, value)
    }
}

/// Appends to a byte vector.
pub struct Encoder<'a> {
    bytes: &'a mut Vec<u8>,
    /// 32 bits, the `waiting` bits above those, and then a carry into the bytes already written.
    low: u64,
    waiting: u32,
    range: u32,
}

impl<'a> Encoder<'a> {
    /// Bytes are written three at a time, since whether one is due cannot be guessed.
    const MOST_WAITING: u32 = 24;

    pub fn new(bytes: &'a mut Vec<u8>) -> Self {
        Self { bytes, low: 0, waiting: 0, range: u32::MAX }
    }

    /// What the vector will hold if the encoder is finished now.
    pub fn finished_len(&self) -> usize {
        self.bytes.len() + self.waiting as usize / 8 + 1
    }

    pub fn finish(mut self) {
        // A decoder reads zeros past the end, so pick a point of the interval that ends in them.
        self.low = (self.low + u64::from(NARROWEST - 1)) << 8;
        self.waiting += 8;
        self.write_waiting();
    }

    #[inline(always)]
    fn write_waiting(&mut self) {
        append(self.bytes, (self.low >> 32) as u32, self.waiting);
        (self.low, self.waiting) = (u64::from(self.low as u32), 0);
    }

    /// Nothing narrows the interval by more than a byte at once.
    #[inline(always)]
    fn widen(&mut self) {
        // The next decision waits for the range, and choosing takes half as long as a shift would.
        let is_narrow = self.range < NARROWEST;
        self.range = select_unpredictable(is_narrow, self.range << 8, self.range);
        self.low = select_unpredictable(is_narrow, self.low << 8, self.low);
        self.waiting += 8 * u32::from(is_narrow);
        if self.waiting == Self::MOST_WAITING {
            self.write_waiting();
        }
    }
}

/// Appends the low `count` of `bits`, and carries the one above them into what is there. It stands
/// apart so that an encoder's state can stay in registers.
#[inline(never)]
fn append(bytes: &mut Vec<u8>, bits: u32, count: u32) {
    let mut carry = bits >> count != 0;
    for byte in bytes.iter_mut().rev() {
        (*byte, carry) = byte.overflowing_add(carry.into());
        if !carry {
            break;
        }
    }
    // Appending a fixed number of bytes needs no call.
    let length = bytes.len() + count as usize / 8;
    bytes.extend_from_slice(&(bits << (u32::BITS - count)).to_be_bytes());
    bytes.truncate(length);
}

impl Coder for Encoder<'_> {
    #[inline(always)]
    fn decision(&mut self, odds: &mut Odds, value: bool) -> bool {
        let share = odds.share_of(self.range);
        self.low += u64::from(select_unpredictable(value, 0, share));
        self.range = select_unpredictable(value, share, self.range - share);
        odds.learn(value);
        self.widen();
        value
    }

    #[inline(always)]
    fn uniform(&mut self, count: u32, value: u32) -> u32 {
        let value = value & ((1 << count) - 1);
        self.range >>= count;
        self.low += u64::from(value * self.range);
        self.widen();
        value
    }
}

/// Reads any bytes without failing; the format on top must check what comes out.
pub struct Decoder<'a> {
    bytes: &'a [u8],
    taken: usize,
    /// The coded point, from the bottom of the interval.
    offset: u32,
    range: u32,
}

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut decoder = Self { bytes, taken: 0, offset: 0, range: u32::MAX };
        (0..4).for_each(|_| decoder.take_byte());
        decoder
    }

    /// Whether more has been read than an encoder of these bytes can have written.
    pub fn is_past_the_end(&self) -> bool {
        // The decoder looks four bytes ahead, and the encoder finishes with one.
        self.taken > self.bytes.len() + 3
    }

    #[inline]
    fn take_byte(&mut self) {
        self.offset = self.offset << 8 | self.bytes.get(self.taken).map_or(0, |&b| u32::from(b));
        self.taken += 1;
    }

    #[inline]
    fn widen(&mut self) {
        while self.range < NARROWEST {
            self.take_byte();
            self.range <<= 8;
        }
    }
}

impl Coder for Decoder<'_> {
    #[inline]
    fn decision(&mut self, odds: &mut Odds, _: bool) -> bool {
        let share = odds.share_of(self.range);
        let value = self.offset < share;
        if value {
            self.range = share;
        } else {
            self.offset -= share;
            self.range -= share;
        }
        odds.learn(value);
        self.widen();
        value
    }

    #[inline]
    fn uniform(&mut self, count: u32, _: u32) -> u32 {
        self.range >>= count;
        let value = (self.offset / self.range).min((1 << count) - 1);
        self.offset -= value * self.range;
        self.widen();
        value
    }
}
