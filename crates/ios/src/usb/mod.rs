//! The USB ports on the back of the console, through IOS58.

pub(crate) mod hid;
mod host;

use alloc::{format, vec::Vec};
use core::time::Duration;

use host::{Host, TRANSFER_BYTES};
use storage::{UsbBus, UsbFault, UsbInterface, UsbRequest};

use crate::device::{NO_SUCH_DEVICE, pause};
use crate::message::Buffer;
use crate::{Blocking, Error};

/// How long a drive may take to be listed: after the program's start, for which a loader restarts
/// IOS, and after the bus is opened.
const SETTLING_TIME: Duration = Duration::from_secs(2);
const OPENING_TIME: Duration = Duration::from_secs(1);
/// The same for one that is known to be there. A disk may answer only once it has spun up again.
const EXPECTED_TIME: Duration = Duration::from_secs(7);
const SETTLING_PAUSE: Duration = Duration::from_millis(20);

/// The bus, for a [`storage::UsbDrive`]. IOS lets a program have one.
pub struct Usb<I: Blocking> {
    ipc: I,
    /// Until then, finding no drive is not final.
    settled_at: Duration,
    open: Option<Open<I>>,
}

struct Open<I: Blocking> {
    host: Host<I>,
    settled_at: Duration,
    /// Every device's id, and its interface if it is a drive.
    devices: Vec<(u32, Option<UsbInterface>)>,
}

impl<I: Blocking> Open<I> {
    async fn new(ipc: &I, settled_at: Duration) -> Result<Self, Error> {
        let host = Host::open(ipc).await?;
        Ok(Self { host, settled_at: settled_at.max(ipc.now() + OPENING_TIME), devices: Vec::new() })
    }

    async fn drives(&mut self, ipc: &I) -> Result<Vec<UsbInterface>, Error> {
        let deadline = self.settled_at.max(ipc.now() + SETTLING_TIME);
        loop {
            let has_changed = self.follow_change().await?;
            let drives: Vec<_> = self.devices.iter().filter_map(|(_, drive)| *drive).collect();
            // IOS may be holding a second change behind the first.
            let may_change = has_changed || drives.is_empty() && ipc.now() < self.settled_at;
            if !may_change || ipc.now() > deadline {
                return Ok(drives);
            }
            pause(ipc, SETTLING_PAUSE).await;
        }
    }

    async fn follow_change(&mut self) -> Result<bool, Error> {
        let Some(listed) = self.host.change()? else { return Ok(false) };
        self.host.finish_change().await?;
        self.devices.retain(|(id, _)| listed.iter().any(|device| device.id == *id));
        for device in listed {
            if self.devices.iter().all(|(id, _)| *id != device.id) {
                self.devices.push((device.id, self.host.attach(device).await));
            }
        }
        Ok(true)
    }
}

impl<I: Blocking> Usb<I> {
    /// Touches nothing until the first call.
    pub fn new(ipc: I) -> Self {
        Self { settled_at: ipc.now() + SETTLING_TIME, ipc, open: None }
    }

    /// For a program that was loaded from a drive.
    pub fn expecting_a_drive(ipc: I) -> Self {
        Self { settled_at: ipc.now() + EXPECTED_TIME, ipc, open: None }
    }

    fn host(&self) -> Result<&Host<I>, UsbFault> {
        self.open.as_ref().map(|open| &open.host).ok_or(UsbFault::Unplugged)
    }
}

impl<I: Blocking> UsbBus for Usb<I> {
    fn drives(&mut self) -> Result<Vec<UsbInterface>, vfs::Error> {
        let found = self.ipc.wait(async {
            let mut open = match self.open.take() {
                Some(open) => open,
                None => Open::new(&self.ipc, self.settled_at).await?,
            };
            let drives = open.drives(&self.ipc).await?;
            self.open = Some(open);
            Ok(drives)
        });
        found.map_err(|error| match error {
            Error::Refused { code: NO_SUCH_DEVICE, .. } => {
                vfs::Error::NoVolume("USB drives need IOS58; update the Homebrew Channel".into())
            }
            _ => vfs::Error::Unreadable(format!("USB does not work: {error}")),
        })
    }

    fn control(
        &mut self,
        drive: UsbInterface,
        request: UsbRequest,
        answer: &mut [u8],
    ) -> Result<usize, UsbFault> {
        self.ipc.wait(self.host()?.control(drive.id, request, answer))
    }

    fn receive(&mut self, drive: UsbInterface, bytes: &mut [u8]) -> Result<usize, UsbFault> {
        let mut done = 0;
        for piece in bytes.chunks_mut(TRANSFER_BYTES) {
            let transfer = self.host()?.bulk(drive.id, drive.bulk_in, Buffer::Room(piece.len()));
            let (count, message) = self.ipc.wait(transfer)?;
            piece.copy_from_slice(message.buffer(1));
            done += count;
            if count < piece.len() {
                break;
            }
        }
        Ok(done)
    }

    fn send(&mut self, drive: UsbInterface, bytes: &[u8]) -> Result<usize, UsbFault> {
        let mut done = 0;
        for piece in bytes.chunks(TRANSFER_BYTES) {
            let transfer = self.host()?.bulk(drive.id, drive.bulk_out, Buffer::Bytes(piece));
            let (count, _) = self.ipc.wait(transfer)?;
            done += count;
            if count < piece.len() {
                break;
            }
        }
        Ok(done)
    }

    fn reset_endpoint(&mut self, drive: UsbInterface, endpoint: u8) {
        if let Ok(host) = self.host() {
            self.ipc.wait(host.cancel(drive.id, endpoint));
        }
    }

    fn sleep(&mut self, length: Duration) {
        self.ipc.wait(pause(&self.ipc, length));
    }

    fn pause(&mut self) {
        self.ipc.pause();
    }
}
