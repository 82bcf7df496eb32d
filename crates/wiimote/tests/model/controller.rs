//! The Wii's Bluetooth controller, as HCI shows it.

use std::collections::BTreeMap;
use std::time::Duration;

use wiimote::{Address, Host};

use crate::radio::{Mode, Radio};

pub(crate) const OWN_ADDRESS: Address = [0x66, 0x55, 0x44, 0x33, 0x22, 0x11];
pub(crate) const POWER_OFF: u8 = 0x15;
pub(crate) const LOW_RESOURCES: u8 = 0x14;
const BUFFERS: usize = 10;
const FIRST_HANDLE: u16 = 0x100;
const USUAL_SUPERVISION: Duration = Duration::from_secs(20);

struct Connection {
    /// Packets that its Remote has not taken.
    unsent: Vec<Vec<u8>>,
    supervision: Duration,
    heard_at: Duration,
}

#[derive(Default)]
pub(crate) struct Controller {
    pub(crate) now: Duration,
    pub(crate) radios: Vec<Radio>,
    /// In its EEPROM.
    pub(crate) keys: BTreeMap<Address, [u8; 16]>,
    pub(crate) resets: usize,
    pub(crate) is_listening: bool,
    pub(crate) is_dead: bool,
    /// The most bytes of a frame that it puts in one packet.
    pub(crate) fragment: usize,
    /// By the number of the Remote.
    connections: BTreeMap<usize, Connection>,
    calling: Vec<usize>,
    is_busy: bool,
    knows_buffers: bool,
    inquiry_ends: Option<Duration>,
    events: Vec<Vec<u8>>,
    data: Vec<Vec<u8>>,
}

fn handle(number: usize) -> [u8; 2] {
    (FIRST_HANDLE + number as u16).to_le_bytes()
}

fn number_of(handle: &[u8]) -> usize {
    usize::from((u16::from_le_bytes([handle[0], handle[1]]) & 0xFFF) - FIRST_HANDLE)
}

impl Controller {
    /// As a loader leaves it, with news of its own links yet to be read.
    pub(crate) fn new(radios: Vec<Radio>) -> Self {
        let events = vec![vec![0x05, 4, 0, 0x00, 0x01, 0x16], vec![0x0E, 4, 1, 0x1A, 0x0C, 0]];
        Self { radios, events, fragment: 339, ..Self::default() }
    }

    pub(crate) fn event(&mut self, code: u8, parts: &[&[u8]]) {
        let body = parts.concat();
        self.events.push([&[code, body.len() as u8], &body[..]].concat());
    }

    pub(crate) fn press_sync(&mut self) {
        self.event(0xFF, &[&[0x08]]);
    }

    /// Ends a link from the Remote's side, or for its silence.
    pub(crate) fn drop_link(&mut self, number: usize, reason: u8) {
        self.connections.remove(&number).expect("a connection");
        self.radios[number].sleep();
        self.event(0x05, &[&[0], &handle(number), &[reason]]);
    }

    /// One frame of both. With `has_slow_events`, data overtake the events that preceded them.
    pub(crate) fn serve(&mut self, host: &mut Host, elapsed: Duration, has_slow_events: bool) {
        self.advance(elapsed);
        let (events, data) = self.take_transfers();
        let (before, after) = events.split_at(if has_slow_events { 0 } else { events.len() });
        before.iter().for_each(|event| host.handle_events(event));
        data.iter().for_each(|packet| host.handle_data(packet));
        after.iter().for_each(|event| host.handle_events(event));
        host.advance(elapsed);
        while let Some(command) = host.poll_command() {
            self.command(&command);
        }
        while let Some(packet) = host.poll_data() {
            self.data(&packet);
        }
    }

    pub(crate) fn take_transfers(&mut self) -> (Vec<Vec<u8>>, Vec<Vec<u8>>) {
        self.is_busy = false;
        let transfers = (std::mem::take(&mut self.events), std::mem::take(&mut self.data));
        if self.is_dead { Default::default() } else { transfers }
    }

    pub(crate) fn advance(&mut self, elapsed: Duration) {
        self.now += elapsed;
        if self.inquiry_ends.take_if(|end| *end <= self.now).is_some() {
            for number in 0..self.radios.len() {
                let Radio { address, mode: Mode::Discoverable, .. } = self.radios[number] else {
                    continue;
                };
                self.event(0x02, &[&[1], &address, &[1, 0, 0, 4, 0x25, 0, 0x18, 0x38]]);
            }
            self.event(0x01, &[&[0]]);
        }
        for number in 0..self.radios.len() {
            let Radio { address, mode, is_in_range, .. } = self.radios[number];
            let is_heard = self.is_listening && is_in_range && self.inquiry_ends.is_none();
            if mode == Mode::Calling && is_heard && !self.calling.contains(&number) {
                self.calling.push(number);
                self.event(0x04, &[&address, &[4, 0x25, 0, 1]]);
            }
            self.exchange(number, elapsed);
        }
    }

    fn exchange(&mut self, number: usize, elapsed: Duration) {
        let Some(connection) = self.connections.get_mut(&number) else { return };
        let radio = &mut self.radios[number];
        if !radio.is_in_range {
            if self.now > connection.heard_at + connection.supervision {
                self.drop_link(number, 0x08);
            }
            return;
        }
        connection.heard_at = self.now;
        let sent = connection.unsent.drain(..).map(|frame| radio.take(&frame)).count();
        for frame in radio.advance(elapsed) {
            for (place, part) in frame.chunks(self.fragment).enumerate() {
                let [low, high] = handle(number);
                let flags = if place == 0 { 0x20 } else { 0x10 };
                self.data.push([&[low, high | flags, part.len() as u8, 0], part].concat());
            }
        }
        if sent > 0 {
            self.event(0x13, &[&[1], &handle(number), &[sent as u8, 0]]);
        }
    }

    pub(crate) fn data(&mut self, packet: &[u8]) {
        assert!(self.knows_buffers, "the buffers are counted first");
        assert_eq!(packet[1] >> 4, 2, "a packet starts a frame, and is no broadcast");
        assert_eq!(packet[2..4], (packet.len() as u16 - 4).to_le_bytes());
        let held: usize = self.connections.values().map(|it| it.unsent.len()).sum();
        assert!(held < BUFFERS, "the buffers overflow");
        // The news of a link's end can cross a packet.
        if let Some(connection) = self.connections.get_mut(&number_of(packet)) {
            connection.unsent.push(packet[4..].to_vec());
        }
    }

    pub(crate) fn command(&mut self, packet: &[u8]) {
        let [low, high, length, body @ ..] = packet else { panic!("a short command") };
        let opcode = u16::from_le_bytes([*low, *high]);
        assert_eq!(usize::from(*length), body.len());
        assert!(!std::mem::replace(&mut self.is_busy, true), "it takes one command at a time");
        assert!(opcode == 0x0C03 || self.resets > 0, "a reset comes first");
        // Those that use the radio are only begun.
        if matches!(opcode, 0x0401 | 0x0405 | 0x0406 | 0x0409 | 0x040A | 0x0411 | 0x0419) {
            self.event(0x0F, &[&[0, 1, *low, *high]]);
            self.begin(opcode, body);
        } else {
            let result = self.complete(opcode, body);
            self.event(0x0E, &[&[1, *low, *high, 0], &result]);
        }
    }

    fn find(&self, address: &[u8]) -> usize {
        self.radios.iter().position(|radio| radio.address == address[..6]).expect("a device")
    }

    fn connect(&mut self, number: usize) {
        let (supervision, heard_at) = (USUAL_SUPERVISION, self.now);
        self.connections.insert(number, Connection { unsent: Vec::new(), supervision, heard_at });
        self.radios[number].connect();
        self.event(0x03, &[&[0], &handle(number), &self.radios[number].address.clone(), &[1, 0]]);
    }

    fn begin(&mut self, opcode: u16, body: &[u8]) {
        match (opcode, body) {
            (0x0401, [0x00 | 0x33, 0x8B, 0x9E, length @ 1..=0x30, _]) => {
                let end = self.now + Duration::from_millis(1280) * u32::from(*length);
                assert_eq!(self.inquiry_ends.replace(end), None, "one inquiry at a time");
            }
            (0x0419, [.., 1, 0, 0x18, 0xB8]) if body.len() == 10 => {
                assert_eq!(self.inquiry_ends, None, "it cannot page while it inquires");
                let mut name = self.radios[self.find(body)].name.as_bytes().to_vec();
                name.resize(248, 0);
                self.event(0x07, &[&[0], &body[..6], &name]);
            }
            (0x0405, [.., 0x18, 0, 1, 0, 0x18, 0xB8, _]) if body.len() == 13 => {
                match self.radios[self.find(body)].mode {
                    Mode::Discoverable => self.connect(self.find(body)),
                    _ => self.event(0x03, &[&[0x04, 0, 0], &body[..6], &[1, 0]]),
                }
            }
            (0x0409 | 0x040A, [_, _, _, _, _, _, last]) => {
                let number = self.find(body);
                assert!(self.calling.contains(&number), "nobody has called");
                self.calling.retain(|it| *it != number);
                if opcode == 0x0409 {
                    assert_eq!(*last, 0, "a host that stays a slave has only one Remote");
                    self.connect(number);
                } else {
                    assert!((0x0D..=0x0F).contains(last), "a reason for refusing");
                    self.radios[number].sleep();
                    self.event(0x03, &[&[*last, 0, 0], &body[..6], &[1, 0]]);
                }
            }
            (0x0406, [_, _, 0x13]) => {
                if self.connections.contains_key(&number_of(body)) {
                    self.drop_link(number_of(body), 0x16);
                }
            }
            (0x0411, [_, _]) => {
                let address = self.radios[number_of(body)].address;
                assert!(!self.keys.contains_key(&address), "an old key would be used");
                self.event(0x17, &[&address]);
            }
            _ => panic!("command {opcode:#06x} {body:02x?}"),
        }
    }

    fn complete(&mut self, opcode: u16, body: &[u8]) -> Vec<u8> {
        match (opcode, body.len()) {
            (0x0C03, 0) => {
                for number in std::mem::take(&mut self.connections).into_keys() {
                    self.radios[number].sleep();
                }
                self.calling.clear();
                (self.is_listening, self.knows_buffers, self.inquiry_ends) = (false, false, None);
                self.resets += 1;
            }
            (0x1005, 0) => {
                self.knows_buffers = true;
                return vec![0x53, 0x01, 64, BUFFERS as u8, 0, 0, 0];
            }
            (0x1009, 0) => return OWN_ADDRESS.to_vec(),
            (0x0C0D, 7) if body[6] == 1 => {
                for (address, key) in self.keys.clone() {
                    self.event(0x15, &[&[1], &address, &key]);
                }
                return vec![16, 0, self.keys.len() as u8, 0];
            }
            (0x0C24, 3) | (0x0C13, 248) | (0x0C47, 1) | (0x080D, 4) => {}
            (0x0C1A, 1) => self.is_listening = body[0] & 2 != 0,
            (0x0C37, 4) => {
                let slots = u16::from_le_bytes([body[2], body[3]]);
                if let Some(connection) = self.connections.get_mut(&number_of(body)) {
                    connection.supervision = Duration::from_micros(625) * slots.into();
                }
            }
            (0x040C, 6) => self.event(0x16, &[body]),
            (0x040D, 23) => {
                let number = self.find(body);
                let is_right = body[6] == 6 && body[7..13] == OWN_ADDRESS;
                assert!(is_right, "the PIN is the host's address, lowest byte first");
                let is_bonded = self.radios[number].bond();
                if is_bonded {
                    self.event(0x18, &[&body[..6], &[number as u8; 16], &[0]]);
                }
                self.event(0x06, &[&[if is_bonded { 0 } else { 0x05 }], &handle(number)]);
            }
            (0x040B, 22) => assert_eq!(body[6..], self.keys[&body[..6]], "the key is its own"),
            (0x0C11, 23) if body[0] == 1 => {
                self.keys.insert(body[1..7].try_into().unwrap(), body[7..].try_into().unwrap());
            }
            (0x0C12, 7) => {
                assert_eq!(body[6], 0, "the other Remotes keep their keys");
                self.keys.remove(&body[..6]);
            }
            _ => panic!("command {opcode:#06x} {body:02x?}"),
        }
        Vec::new()
    }
}
