//! The way to the Bluetooth controller, through IOS's older interface to USB.

use std::collections::VecDeque;
use std::time::Duration;

use ios::{Bluetooth, Error};

use crate::ios::{Call, Devices, Ios, NO_SUCH_DEVICE};

const STALLED: i32 = -7004;

#[derive(Default)]
struct Port {
    is_empty: bool,
    is_stuck: bool,
    /// Each is a transfer, or its error.
    events: VecDeque<Result<Vec<u8>, i32>>,
    data_in: VecDeque<Result<Vec<u8>, i32>>,
    commands: Vec<Vec<u8>>,
    data_out: Vec<Vec<u8>>,
    /// The step at which data were last asked for.
    read_at: Duration,
}

impl Devices for Port {
    fn open(&mut self, path: &str, _: Duration) -> Result<(), i32> {
        assert_eq!(path, "/dev/usb/oh1/57e/305");
        if self.is_empty { Err(NO_SUCH_DEVICE) } else { Ok(()) }
    }

    fn call(&mut self, call: &mut Call, now: Duration) -> Option<i32> {
        let lengths = call.lengths();
        let (&length, fields) = lengths.split_last().unwrap();
        assert_eq!(call.inputs, Some(fields.len() as u32));
        let fields = Vec::from_iter((0..fields.len()).map(|it| call.bytes(it).to_vec()));
        let [high, low] = (length as u16).to_be_bytes();
        if self.is_stuck {
            return None;
        }
        if call.number == 0 {
            assert_eq!(fields, [&[0x20][..], &[0], &[0, 0], &[0, 0], &[low, high], &[0]]);
            self.commands.push(call.bytes(6).to_vec());
            return Some(length as i32);
        }
        assert_eq!(fields[1..], [[high, low]]);
        let waiting = match (call.number, &fields[0][..]) {
            (1, [0x02]) => {
                self.data_out.push(call.bytes(2).to_vec());
                return Some(length as i32);
            }
            (1, [0x82]) => {
                assert!(length >= 4 + 339 && length % 64 == 0, "room for whole USB packets");
                assert_ne!(std::mem::replace(&mut self.read_at, now), now, "one read at a time");
                &mut self.data_in
            }
            (2, [0x81]) => {
                assert!(length >= 2 + 255 && length % 16 == 0, "room for whole USB packets");
                &mut self.events
            }
            other => panic!("transfer {other:?}"),
        };
        let transfer = waiting.pop_front()?;
        Some(transfer.map_or_else(
            |error| error,
            |bytes| {
                call.bytes(2)[..bytes.len()].copy_from_slice(&bytes);
                bytes.len() as i32
            },
        ))
    }
}

fn open() -> (Ios<Port>, Bluetooth<Ios<Port>>) {
    let ios = Ios::new(Port::default());
    let bluetooth = ios.run(Bluetooth::open(&ios)).unwrap();
    (ios, bluetooth)
}

fn packets(count: u8, length: usize) -> Vec<Vec<u8>> {
    (0..count).map(|it| vec![it; length - usize::from(it % 3)]).collect()
}

#[test]
fn bursts_pass_both_ways_in_order_with_no_allocation() {
    let (ios, mut bluetooth) = open();
    let allocations = ios.kernel().allocations;
    let sent = [packets(50, 257), packets(200, 27), packets(20, 251), packets(100, 31)];
    ios.kernel().devices.events.extend(sent[0].iter().cloned().map(Ok));
    ios.kernel().devices.data_in.extend(sent[1].iter().cloned().map(Ok));
    let (mut commands, mut data_out) = (sent[2].iter(), sent[3].iter());
    let (mut events, mut data_in) = (Vec::new(), Vec::new());
    for _ in 0..14 {
        bluetooth.receive_events(|event| events.push(event.to_vec()));
        bluetooth.receive_data(|packet| data_in.push(packet.to_vec()));
        bluetooth.send_commands(|| commands.next());
        bluetooth.send_data(|| data_out.next());
        ios.next_frame();
    }
    let kernel = ios.kernel();
    let port = &kernel.devices;
    assert_eq!([events, data_in, port.commands.clone(), port.data_out.clone()], sent);
    assert_eq!(kernel.allocations, allocations);
}

#[test]
fn a_transfer_that_fails_loses_only_itself() {
    let (ios, mut bluetooth) = open();
    ios.kernel().devices.data_in.extend([Ok(vec![1]), Err(STALLED), Ok(vec![]), Ok(vec![2])]);
    let mut received = Vec::new();
    for _ in 0..2 {
        bluetooth.receive_data(|packet| received.push(packet.to_vec()));
        ios.next_frame();
    }
    assert_eq!(received, [[1], [2]]);
}

#[test]
fn nothing_is_taken_that_a_stuck_controller_has_no_room_for() {
    let (ios, mut bluetooth) = open();
    let (sent, mut port_is_stuck) = (packets(30, 31), true);
    let mut waiting = sent.iter();
    for frame in 0..20 {
        port_is_stuck &= frame < 10;
        ios.kernel().devices.is_stuck = port_is_stuck;
        bluetooth.send_data(|| waiting.next());
        ios.next_frame();
    }
    assert_eq!(ios.kernel().devices.data_out, sent);
}

#[test]
fn closing_leaves_only_the_two_reads_that_ios_has() {
    let (ios, mut bluetooth) = open();
    bluetooth.receive_events(|_| panic!("an event"));
    bluetooth.receive_data(|_| panic!("a packet"));
    ios.next_frame();
    assert_eq!(bluetooth.close().count(), 2);
    ios.assert_nothing_is_left();
}

#[test]
fn a_console_without_the_controller_says_so() {
    let ios = Ios::new(Port { is_empty: true, ..Port::default() });
    let error = ios.run(Bluetooth::open(&ios)).err();
    assert_eq!(error, Some(Error::Refused { doing: "starting Bluetooth", code: NO_SUCH_DEVICE }));
    ios.assert_nothing_is_left();
}

#[test]
fn a_last_command_goes_with_no_allocation_while_reads_wait() {
    let (ios, mut bluetooth) = open();
    let mut last = bluetooth.prepare(&[0x03, 0x0C, 0]);
    bluetooth.receive_data(|_| panic!("a packet"));
    let allocations = ios.kernel().allocations;
    assert_eq!(ios.run(last.send()), Ok(()));
    assert_eq!(ios.kernel().devices.commands, [[0x03, 0x0C, 0]]);
    assert_eq!(ios.kernel().allocations, allocations);
}
