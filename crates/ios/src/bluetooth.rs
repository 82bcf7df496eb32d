//! The Bluetooth controller, which is on a USB port inside the console. This carries HCI's packets
//! and knows nothing of what they say.

use alloc::collections::VecDeque;

use crate::device::Device;
use crate::message::{Buffer, Message};
use crate::{Error, Ipc};

const PATH: &str = "/dev/usb/oh1/57e/305";

const CONTROL_TRANSFER: u32 = 0;
const BULK_TRANSFER: u32 = 1;
const INTERRUPT_TRANSFER: u32 = 2;
/// A request of the device's class, to the device.
const COMMAND_REQUEST: u8 = 0x20;
/// Of a control transfer, which has the most.
const FIELDS: usize = 6;

#[derive(Clone, Copy)]
struct Endpoint {
    address: u8,
    transfer: u32,
    /// How many transfers can wait, and the bytes of each.
    depth: usize,
    room: usize,
}

const COMMANDS: Endpoint = Endpoint { address: 0, transfer: CONTROL_TRANSFER, depth: 2, room: 258 };
/// Two events can come as one.
const EVENTS: Endpoint =
    Endpoint { address: 0x81, transfer: INTERRUPT_TRANSFER, depth: 12, room: 544 };
const DATA_OUT: Endpoint = Endpoint { address: 0x02, transfer: BULK_TRANSFER, depth: 8, room: 64 };
/// Enough for four Remotes that report 200 times a second, at 20 frames a second.
const DATA_IN: Endpoint = Endpoint { address: 0x82, transfer: BULK_TRANSFER, depth: 40, room: 384 };

impl Endpoint {
    fn transfer<I: Ipc>(self, ipc: &I) -> Message<I> {
        let mut room = [Buffer::Room(2); FIELDS + 1];
        room[FIELDS] = Buffer::Room(self.room);
        Message::with_room(ipc, &room)
    }

    fn write<I: Ipc>(self, message: &mut Message<I>, device: &Device<I>, data: Buffer) {
        use Buffer::{Bytes, Room};
        let length = data.len() as u16;
        let buffers: &[Buffer] = match self.transfer {
            // The fields of USB's setup packet, in its byte order, and a byte that IOS wants.
            CONTROL_TRANSFER => &[
                Bytes(&[COMMAND_REQUEST]),
                Room(1),
                Room(2),
                Room(2),
                Bytes(&length.to_le_bytes()),
                Room(1),
                data,
            ],
            _ => &[Bytes(&[self.address]), Bytes(&length.to_be_bytes()), data],
        };
        // The data count as an output, whichever way they go.
        message.write(device.vectored(self.transfer, buffers.len() as u32 - 1), buffers);
    }
}

/// An endpoint's transfers, oldest first. IOS has one at a time, and gets the next as it answers.
struct Pipe<I: Ipc> {
    endpoint: Endpoint,
    transfers: VecDeque<Message<I>>,
    has_failed: bool,
}

impl<I: Ipc> Pipe<I> {
    fn new(ipc: &I, endpoint: Endpoint) -> Self {
        let transfers = (0..endpoint.depth).map(|_| endpoint.transfer(ipc)).collect();
        Self { endpoint, transfers, has_failed: false }
    }

    /// How many bytes the oldest has moved, once it is over.
    fn finished(&mut self) -> Option<usize> {
        let result = self.transfers[0].result()?;
        if result < 0 && !core::mem::replace(&mut self.has_failed, true) {
            log::warn!("bluetooth: error {result} on endpoint {:#04x}", self.endpoint.address);
        }
        Some(usize::try_from(result).unwrap_or(0).min(self.endpoint.room))
    }

    /// Makes the oldest the newest.
    fn start(&mut self, device: &Device<I>, data: Buffer) {
        let newest = self.transfers[self.endpoint.depth - 1].address();
        self.endpoint.write(&mut self.transfers[0], device, data);
        self.transfers[0].send(Some(newest));
        self.transfers.rotate_left(1);
    }

    fn receive(&mut self, device: &Device<I>, mut take: impl FnMut(&[u8])) {
        for _ in 0..self.endpoint.depth {
            match self.finished() {
                None => return,
                Some(0) => {}
                Some(length) => take(&self.transfers[0].buffer(2)[..length]),
            }
            self.start(device, Buffer::Room(self.endpoint.room));
        }
    }

    fn send<P: AsRef<[u8]>>(&mut self, device: &Device<I>, mut next: impl FnMut() -> Option<P>) {
        while let Some(packet) = self.finished().and_then(|_| next()) {
            self.start(device, Buffer::Bytes(packet.as_ref()));
        }
    }

    /// Takes back those that wait, and gives the address of the one that IOS has.
    fn stop(&mut self) -> Option<u32> {
        // Newest first, so that none is left waiting for one that will never be answered.
        self.transfers.iter_mut().rev().for_each(Message::withdraw);
        self.transfers.iter_mut().find_map(|it| it.result().is_none().then(|| it.address()))
    }
}

/// Once open, it allocates nothing. A transfer that fails is lost, for HCI's time-outs to notice.
pub struct Bluetooth<I: Ipc> {
    commands: Pipe<I>,
    events: Pipe<I>,
    data_out: Pipe<I>,
    data_in: Pipe<I>,
    device: Device<I>,
}

impl<I: Ipc> Bluetooth<I> {
    pub async fn open(ipc: &I) -> Result<Self, Error> {
        let device = Device::open(ipc, PATH, "starting Bluetooth").await?;
        let [commands, events, data_out, data_in] =
            [COMMANDS, EVENTS, DATA_OUT, DATA_IN].map(|endpoint| Pipe::new(ipc, endpoint));
        Ok(Self { commands, events, data_out, data_in, device })
    }

    /// Hands over each transfer that has come, in order. Call it once a frame.
    pub fn receive_events(&mut self, take: impl FnMut(&[u8])) {
        self.events.receive(&self.device, take);
    }

    /// The same for ACL packets.
    pub fn receive_data(&mut self, take: impl FnMut(&[u8])) {
        self.data_in.receive(&self.device, take);
    }

    /// Asks for one after another, as long as there is room for them.
    pub fn send_commands<P: AsRef<[u8]>>(&mut self, next: impl FnMut() -> Option<P>) {
        self.commands.send(&self.device, next);
    }

    /// The same for ACL packets, of up to 64 bytes.
    pub fn send_data<P: AsRef<[u8]>>(&mut self, next: impl FnMut() -> Option<P>) {
        self.data_out.send(&self.device, next);
    }

    /// Lays a command out now, for when nothing else can be relied on.
    pub fn prepare(&self, command: &[u8]) -> LastCommand<I> {
        let mut message = COMMANDS.transfer(self.device.ipc());
        COMMANDS.write(&mut message, &self.device, Buffer::Bytes(command));
        LastCommand(message)
    }

    /// Gives the addresses of the calls that IOS still has. A read cannot be called off, so they
    /// may never be answered.
    pub fn close(mut self) -> impl Iterator<Item = u32> {
        let pipes = [&mut self.commands, &mut self.events, &mut self.data_out, &mut self.data_in];
        pipes.map(Pipe::stop).into_iter().flatten()
    }
}

/// It may be sent for as long as its [`Bluetooth`] is open.
pub struct LastCommand<I: Ipc>(Message<I>);

impl<I: Ipc> LastCommand<I> {
    pub async fn send(&mut self) -> Result<(), Error> {
        self.0.finish("stopping Bluetooth").await.map(drop)
    }
}
