//! The console's cards and drives, by the names of their places.

mod memory_card;
mod sd_adapter;
mod shared;

use alloc::{boxed::Box, format, string::String, vec, vec::Vec};
use core::time::Duration;

use memory_card::{MemoryCard, local_encoding, memory_card};
use sd_adapter::sd_adapter;
use shared::SharedVolume;
#[cfg(feature = "wii")]
use storage::{FatVolume, UsbDrive};
use vfs::{Device, Devices, Error, Path, Stream, StreamListener, Subfolder, Volume};

use crate::hw::expansion::Port;
use crate::hw::time::Instant;
#[cfg(feature = "wii")]
use crate::wii::mailbox::Mailbox;
use crate::{MACHINE, Tcp, fiber};

const USUAL_FOLDER: &str = "apps/crateyard";
/// What loaders call a device in the program's path, and what we do. To them `carda` is an SD Gecko.
const LOADERS_NAMES: [(&str, &str); 3] = [("carda", "sda"), ("cardb", "sdb"), ("sdc", "sd")];

struct Drive {
    /// What stands before the colon in a place.
    name: &'static str,
    label: &'static str,
    medium: Medium,
}

enum Medium {
    /// An SD card or a USB drive.
    Disk(SharedVolume<Box<dyn Volume>>),
    Card(SharedVolume<MemoryCard>),
}

impl Drive {
    fn disk(name: &'static str, label: &'static str, volume: impl Volume + 'static) -> Self {
        Self { name, label, medium: Medium::Disk(SharedVolume::new(Box::new(volume))) }
    }

    fn card(name: &'static str, label: &'static str, slot: usize) -> Self {
        Self { name, label, medium: Medium::Card(SharedVolume::new(memory_card(slot))) }
    }

    fn is_disk(&self) -> bool {
        matches!(self.medium, Medium::Disk(_))
    }
}

/// In the order in which they are searched.
fn drives(#[cfg(feature = "wii")] usb: ios::Usb<Mailbox>) -> Vec<Drive> {
    let adapter = |name, label, port| Drive::disk(name, label, sd_adapter(port, label));
    vec![
        #[cfg(feature = "wii")]
        Drive::disk("sd", "SD card", FatVolume::new(ios::SdCard::new(Mailbox))),
        #[cfg(feature = "wii")]
        Drive::disk("usb", "USB drive", FatVolume::new(UsbDrive::new(usb))),
        #[cfg(feature = "cube")]
        adapter("sd", "SD card in serial port 2", Port::SERIAL_PORT_2),
        adapter("sda", "SD card in slot A", Port::SLOTS[0]),
        adapter("sdb", "SD card in slot B", Port::SLOTS[1]),
        Drive::card("carda", "Memory card in slot A", 0),
        Drive::card("cardb", "Memory card in slot B", 1),
    ]
}

pub(crate) struct ConsoleDevices {
    drives: Vec<Drive>,
    started_from: Option<String>,
    tcp: Tcp,
}

impl ConsoleDevices {
    pub(crate) fn new(program_path: Option<&str>, tcp: Tcp) -> Self {
        let drives = drives(
            #[cfg(feature = "wii")]
            match program_path.and_then(|path| path.split_once(':')) {
                Some(("usb", _)) => ios::Usb::expecting_a_drive(Mailbox),
                _ => ios::Usb::new(Mailbox),
            },
        );
        let mut devices = Self { drives, started_from: None, tcp };
        devices.started_from = program_path.and_then(|path| devices.place_of_program(path));
        devices
    }

    fn place_of_program(&self, program_path: &str) -> Option<String> {
        let (name, path) = program_path.split_once(':')?;
        let renamed = LOADERS_NAMES.iter().find(|(theirs, _)| theirs.eq_ignore_ascii_case(name));
        let drive = self.drive(renamed.map_or(name, |(_, ours)| ours))?;
        let folder = Path::new(path.rsplit_once('/').map_or("", |(folder, _)| folder)).ok()?;
        Some(format!("{}:/{folder}", drive.name))
    }

    fn drive(&self, name: &str) -> Option<&Drive> {
        self.drives.iter().find(|drive| drive.name.eq_ignore_ascii_case(name))
    }

    fn find(&self, place: &str) -> Result<(&Drive, Path), Error> {
        let found = place.split_once(':').and_then(|(name, path)| Some((self.drive(name)?, path)));
        let (drive, folder) = found.ok_or_else(|| {
            let places: Vec<_> = self.devices().into_iter().map(|device| device.place).collect();
            Error::NoVolume(format!("a {MACHINE}'s places start with {}", places.join(" or ")))
        })?;
        Ok((drive, Path::new(folder)?))
    }
}

impl Devices for ConsoleDevices {
    fn devices(&self) -> Vec<Device> {
        let device = |drive: &Drive| Device {
            label: drive.label.into(),
            place: format!("{}:/", drive.name),
        };
        self.drives.iter().map(device).collect()
    }

    fn usual_places(&self) -> Vec<String> {
        let usual = self.drives.iter().map(|drive| {
            format!("{}:/{}", drive.name, if drive.is_disk() { USUAL_FOLDER } else { "" })
        });
        let is_first = |place: &String| {
            self.started_from.as_ref().is_some_and(|first| Path::same_name(first, place))
        };
        self.started_from.iter().cloned().chain(usual.filter(|place| !is_first(place))).collect()
    }

    fn open(&self, place: &str) -> Result<Box<dyn Volume>, Error> {
        let (drive, folder) = self.find(place)?;
        Ok(match &drive.medium {
            Medium::Disk(disk) => Box::new(Subfolder::new(disk.clone(), folder)),
            Medium::Card(card) => Box::new(Subfolder::new(card.clone(), folder)),
        })
    }

    fn suits_a_cache(&self, place: &str) -> bool {
        self.find(place).is_ok_and(|(drive, _)| drive.is_disk())
    }

    fn format(&self, place: &str, insertion: u32) -> Result<(), Error> {
        match &self.find(place)?.0.medium {
            Medium::Card(card) => {
                card.with(|card| card.format_if_unusable(insertion, local_encoding()))
            }
            Medium::Disk(_) => Err(Error::ReadOnly("format it on a computer".into())),
        }
    }

    fn connect(&self, host: &str, port: u16) -> Result<Box<dyn Stream>, Error> {
        self.tcp.connect(host, port)
    }

    fn listen(&self, port: u16) -> Result<Box<dyn StreamListener>, Error> {
        self.tcp.listen(port)
    }

    fn now(&self) -> Duration {
        Instant::EPOCH.elapsed()
    }

    fn idle(&self) {
        fiber::end_turn();
    }

    fn pause(&self) {
        fiber::pause();
    }
}
