//! The serial interface (SI): four ports, polled by the hardware, and one transfer at a time.

use super::{Block, Register};

pub(crate) const PORTS: usize = 4;

const POLL: Register<u32> = Block::SERIAL.at(0x30);
const CONTROL: Register<u32> = Block::SERIAL.at(0x34);
const STATUS: Register<u32> = Block::SERIAL.at(0x38);
const CLOCK_LOCK: Register<u32> = Block::SERIAL.at(0x3C);
const BUFFER: usize = 0x80;

const POLL_LINES_SHIFT: u32 = 16;
const POLL_TWICE_A_FIELD: u32 = 2 << 8;
const POLL_PORTS: u32 = 0xFF;
const POLL_FIRST_PORT: u32 = 1 << 7;

const CONTROL_START: u32 = 1 << 0;
const CONTROL_PORT_SHIFT: u32 = 1;
const CONTROL_REPLY_LENGTH_SHIFT: u32 = 8;
const CONTROL_ONE_BYTE_OUT: u32 = 1 << 16;
const CONTROL_INTERRUPT_ON_POLL: u32 = 1 << 27;
const CONTROL_FAILED: u32 = 1 << 29;
const CONTROL_CLEAR_FINISHED: u32 = 1 << 31;

// Each port has a byte of the status, the first at the top.
const STATUS_ERRORS: u32 = 0x0F;
const STATUS_NO_RESPONSE: u32 = 0x08;
const STATUS_POLLED: u32 = 0x20;
const STATUS_SEND_COMMANDS: u32 = 1 << 31;
/// In the first word of a poll's answer.
const ANSWER_FAILED: u32 = 1 << 31;

/// The command that a port is polled with, and the two words of the answer.
fn port_registers(port: usize) -> [Register<u32>; 3] {
    [0, 4, 8].map(|offset| Block::SERIAL.at(12 * port + offset))
}

fn status_bits(port: usize, bits: u32) -> u32 {
    bits << (8 * (PORTS - 1 - port))
}

/// Sets the three bytes that every port will be polled with, at the start of each field and so
/// many `lines` into it. It polls none yet.
pub(crate) fn start(poll_command: u32, lines: u32) {
    POLL.write(lines << POLL_LINES_SHIFT | POLL_TWICE_A_FIELD);
    CLOCK_LOCK.write(0);
    for port in 0..PORTS {
        port_registers(port)[0].write(poll_command);
    }
    STATUS.write(STATUS_SEND_COMMANDS);
    CONTROL.write(CONTROL_CLEAR_FINISHED | CONTROL_INTERRUPT_ON_POLL);
}

/// From the next poll on.
pub(crate) fn set_poll_command(port: usize, command: u32) {
    port_registers(port)[0].write(command);
    STATUS.write(STATUS_SEND_COMMANDS);
}

pub(crate) fn stop() {
    POLL.modify(|poll| poll & !POLL_PORTS);
    CONTROL.write(CONTROL_CLEAR_FINISHED);
}

/// Until then, a port that has been silent once counts as silent.
pub(crate) fn clear_errors(port: usize) {
    STATUS.write(status_bits(port, STATUS_ERRORS));
}

pub(crate) fn set_polling(port: usize, on: bool) {
    let bit = POLL_FIRST_PORT >> port;
    clear_errors(port);
    POLL.modify(|poll| if on { poll | bit } else { poll & !bit });
}

/// The answer to a poll, if there is a new one. Reading it lowers the port's interrupt.
pub(crate) fn take_answer(port: usize) -> Option<Result<[u8; 8], NoAnswer>> {
    let status = STATUS.read();
    if status & status_bits(port, STATUS_POLLED) == 0 {
        return (status & status_bits(port, STATUS_NO_RESPONSE) != 0).then_some(Err(NoAnswer));
    }
    let [_, high, low] = port_registers(port);
    let (high, low) = (high.read(), low.read());
    let answer = (u64::from(high) << 32 | u64::from(low)).to_be_bytes();
    Some(if high & ANSWER_FAILED == 0 { Ok(answer) } else { Err(NoAnswer) })
}

pub(crate) struct NoAnswer;

/// Sends a command of one byte, whose reply is `reply_length` bytes long.
pub(crate) fn start_transfer(port: usize, command: u8, reply_length: u32) {
    clear_errors(port);
    Block::SERIAL.at(BUFFER).write(u32::from(command) << 24);
    let lengths = CONTROL_ONE_BYTE_OUT | reply_length << CONTROL_REPLY_LENGTH_SHIFT;
    let flags = CONTROL_CLEAR_FINISHED | CONTROL_INTERRUPT_ON_POLL | CONTROL_START;
    CONTROL.write(flags | lengths | (port as u32) << CONTROL_PORT_SHIFT);
}

/// The first eight bytes of the reply, once the transfer is over.
pub(crate) fn transfer_reply() -> Option<Result<[u8; 8], NoAnswer>> {
    let control = CONTROL.read();
    if control & CONTROL_START != 0 {
        return None;
    }
    let [high, low] =
        [0, 4].map(|offset| u64::from(Block::SERIAL.at::<u32>(BUFFER + offset).read()));
    Some(if control & CONTROL_FAILED == 0 {
        Ok((high << 32 | low).to_be_bytes())
    } else {
        Err(NoAnswer)
    })
}
