//! What reaches the game through IOS: SYSCONF, and the descriptors, reports and answers of USB
//! devices and SD cards. The input's first byte says which driver runs. Each piece of the rest
//! answers one call, with its result in four bytes and then its output; a shorter one never does.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use ::ios::{Blocking, Hid, HidEvent, Ipc, SdCard, Sysconf, Usb};
use storage::{BlockDevice, UsbDrive};

use crate::input::{fill, joined, pieces, record};
use crate::{Outcome, Target};

pub const IOS: Target = Target { name: "ios", seeds, run, mebibytes: 4 };

const SYSCONF: u8 = b'S';
const INPUT: u8 = b'H';
const DRIVE: u8 = b'U';
const SD_CARD: u8 = b'C';

#[derive(Default)]
struct Inside {
    answers: VecDeque<Vec<u8>>,
    replies: BTreeMap<u32, Vec<u8>>,
    now: Duration,
}

#[derive(Clone)]
struct Script(Rc<RefCell<Inside>>);

/// Where in a message its output goes, as `ios` lays one out.
fn output(message: &[u8], address: u32) -> std::ops::Range<usize> {
    let word = |index: usize| u32::from_be_bytes(message.as_chunks().0[index]);
    let vector = match word(0) {
        3 => 3,
        6 => 6,
        7 => 16 + 2 * (word(4) + word(5)).saturating_sub(1) as usize,
        _ => return 0..0,
    };
    let (start, length) = (word(vector).wrapping_sub(address) as usize, word(vector + 1) as usize);
    if length == 0 { 0..0 } else { start..start + length }
}

impl Ipc for Script {
    type Memory = Vec<u8>;

    fn allocate(&self, length: usize) -> Vec<u8> {
        vec![0; length]
    }

    fn address(&self, memory: &Vec<u8>) -> u32 {
        memory.as_ptr().addr() as u32 >> 1
    }

    fn send(&self, mut message: Vec<u8>, _: Option<u32>) {
        let (address, inside) = (self.address(&message), &mut *self.0.borrow_mut());
        let answer = inside.answers.pop_front().unwrap_or_default();
        let Some((result, bytes)) = answer.split_first_chunk::<4>() else {
            // Its address must stay its own.
            inside.replies.insert(!address, message);
            return;
        };
        let output = output(&message, address);
        fill(&mut message[output], bytes);
        fill(&mut message[4..], result);
        inside.replies.insert(address, message);
    }

    fn take_reply(&self, address: u32) -> Option<Vec<u8>> {
        self.0.borrow_mut().replies.remove(&address)
    }

    fn withdraw(&self, _: u32) -> Option<Vec<u8>> {
        None
    }

    fn abandon(&self, _: u32) {}

    fn now(&self) -> Duration {
        self.0.borrow().now
    }
}

impl Blocking for Script {
    fn wait<T>(&self, future: impl Future<Output = T>) -> T {
        let mut future = pin!(future);
        loop {
            match future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(value) => return value,
                Poll::Pending => self.pause(),
            }
        }
    }

    fn pause(&self) {
        self.0.borrow_mut().now += Duration::from_millis(100);
    }
}

fn use_sectors(mut device: impl BlockDevice) -> Outcome {
    let medium = device.medium()?;
    let (last, mut sector) =
        (medium.sectors.map_or(0, |all| all - 1), vec![0; medium.sector_bytes]);
    device.read(last, &mut sector)?;
    _ = device.write(last, &sector).and_then(|()| device.flush());
    Ok(())
}

fn run(input: &[u8]) -> Outcome {
    let (&driver, rest) = input.split_first().ok_or("it is empty")?;
    let answers = pieces(rest).map(Vec::from).collect();
    let ipc = Script(Rc::new(RefCell::new(Inside { answers, ..Inside::default() })));
    match driver {
        SYSCONF => {
            let settings = ipc.wait(Sysconf::read(&ipc))?;
            Ok(settings
                .number("IPL.AR")
                .and(settings.remotes().last())
                .map(drop)
                .ok_or("it lacks something")?)
        }
        INPUT => {
            let (mut devices, mut has_typed) = (Hid::new(ipc.clone()), false);
            for _ in 0..40 {
                _ = devices.poll(|event| has_typed |= matches!(event, HidEvent::Key { .. }));
                ipc.pause();
            }
            if has_typed { Ok(()) } else { Err("no key was pressed".into()) }
        }
        DRIVE => use_sectors(UsbDrive::new(Usb::new(ipc))),
        SD_CARD => use_sectors(SdCard::new(ipc)),
        _ => Err("there is no such driver".into()),
    }
}

fn answer(result: usize, output: &[u8]) -> Vec<u8> {
    [&(result as u32).to_be_bytes(), output].concat()
}

fn data(bytes: &[u8]) -> Vec<u8> {
    answer(bytes.len(), bytes)
}

/// From the question for its version, until one device has been described.
fn bus_with(descriptors: &[u8]) -> [Vec<u8>; 7] {
    let (version, list, never) = (answer(0, &[0, 5, 0, 1]), answer(1, &[1; 12]), Vec::new());
    [version, list, data(&[]), never, data(&[]), answer(0, descriptors), data(&[])]
}

fn seeds() -> Vec<Vec<u8>> {
    let done = || data(&[]);
    let sysconf =
        [&b"SCv0\0\x02\0\x0A\0\x12\x65IPL.AR\x01\x26BT.DINF\0\x46\x01"[..], &[7; 70]].concat();
    let keyboard =
        [&[0; 68][..], &[9, 4, 0, 0, 1, 3, 1, 1, 0, 0, 0, 0, 7, 5, 0x81, 3, 0, 8]].concat();
    let typing = [
        vec![done(), done()],
        bus_with(&keyboard).into(),
        vec![done()],
        vec![data(&[2, 0, 4, 5, 0, 0, 0, 0]); 4],
    ];
    let interface = [9, 4, 0, 0, 2, 8, 6, 0x50, 0, 0, 0, 0];
    let stick = [&[0; 52][..], &interface, &[7, 5, 0x81, 2, 2, 0, 0, 0, 7, 5, 2, 2, 2, 0]].concat();
    let (capacity, modes) = ([0, 0, 9, 0, 0, 0, 2, 0], [9, 0, 0, 0, 8, 4, 4, 0, 0, 0]);
    let outputs = [
        data(&[0; 36]),
        Vec::new(),
        data(&capacity),
        data(&modes),
        answer(512, &[]),
        answer(512, &[]),
        Vec::new(),
    ];
    let commands = outputs.into_iter().zip(1u32..).flat_map(|(output, tag)| {
        let status = data(&[&b"USBS"[..], &tag.to_le_bytes(), &[0; 5]].concat());
        [answer(31, &[]), output, status].into_iter().filter(|it| !it.is_empty())
    });
    let description = [0, 0x1000 << 8, 0, 0x40 << 16].map(u32::to_be_bytes).concat();
    let card = [done(), done(), answer(0, &[0, 0x11, 0, 1]), done(), answer(0, &description)];
    vec![
        record(SYSCONF, joined([done(), data(&sysconf)])),
        record(INPUT, joined(typing.concat())),
        record(DRIVE, joined([done()].into_iter().chain(bus_with(&stick)).chain(commands))),
        record(SD_CARD, joined(card.into_iter().chain(std::iter::repeat_n(done(), 12)))),
    ]
}
