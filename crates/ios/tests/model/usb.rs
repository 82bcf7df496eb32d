use std::cell::RefMut;
use std::time::Duration;

use fatfs::FatType;
use ios::Usb;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use storage::{BlockDevice, FatVolume, UsbDrive};
use vfs::conformance::check_writing;
use vfs::{Error, Volume};

use crate::checker::Checker;
use crate::drive_model::{Drive, Glitch, Shortfall};
use crate::image::{Image, contents, noise, path};
use crate::ios::Ios;
use crate::scsi_model::{SYNCHRONIZE, Unit, WRITES};
use crate::usb_model::{BULK_ONLY, Ports};

type Driver = UsbDrive<Usb<Ios<Ports>>>;

const SHORTFALLS: [Shortfall; 5] = [
    Shortfall::Stall,
    Shortfall::Pad,
    Shortfall::EndEarly,
    Shortfall::SkipData,
    Shortfall::EmptyPacket,
];
/// More than one command moves, and more than one transfer of each.
const LONG: usize = 52 << 10;

fn empty_ports() -> (Ios<Ports>, Driver) {
    let ios = Ios::new(Ports::default());
    (ios.clone(), UsbDrive::new(Usb::new(ios)))
}

fn ports_with(units: impl Into<Vec<Unit>>) -> (Ios<Ports>, Driver) {
    let (ios, driver) = empty_ports();
    ports(&ios).plug(Drive::new(units), &[BULK_ONLY]);
    (ios, driver)
}

fn ports(ios: &Ios<Ports>) -> RefMut<'_, Ports> {
    RefMut::map(ios.kernel(), |kernel| &mut kernel.devices)
}

/// The last unit of the last drive.
fn unit(ios: &Ios<Ports>) -> RefMut<'_, Unit> {
    RefMut::map(ports(ios), |ports| ports.drive().units.last_mut().unwrap())
}

fn image(ios: &Ios<Ports>) -> Image {
    unit(ios).image.clone().unwrap()
}

fn blank() -> Unit {
    Unit::stick(Some(Image::blank(16 << 30)), 512)
}

fn quick_disk(image: Image) -> Unit {
    let mut disk = Unit::hard_disk(image, 512);
    disk.spin_up = Duration::ZERO;
    disk
}

fn formatted() -> Unit {
    Unit::stick(Some(Image::formatted(FatType::Fat16, 512)), 512)
}

fn write_and_read(ios: &Ios<Ports>, driver: &mut Driver, first: u64) -> Result<(), String> {
    let mut bytes = vec![0; LONG];
    let written = driver.medium().and_then(|_| driver.write(first, &noise(LONG)));
    let stored = written.and_then(|()| driver.flush());
    stored.and_then(|()| driver.read(first, &mut bytes)).map_err(|error| error.to_string())?;
    let at = first * unit(ios).sector_bytes;
    assert!(bytes == noise(LONG) && bytes == image(ios).read(at, LONG));
    Ok(())
}

#[test]
fn sticks_and_disks_conform_with_small_and_large_sectors() {
    for (kind, sector_bytes) in [(FatType::Fat16, 512), (FatType::Fat32, 4096)] {
        let (empty, size) = (Image::formatted(kind, sector_bytes), sector_bytes as u64);
        for unit in [Unit::stick(Some(empty.clone()), size), Unit::hard_disk(empty, size)] {
            let (ios, driver) = ports_with([unit]);
            check_writing(&mut FatVolume::new(driver));
            Checker::run(&image(&ios)).assert_clean();
            assert_eq!(ports(&ios).drive().resets, 0);
            ios.assert_nothing_is_left();
        }
    }
}

#[test]
fn a_drive_is_used_to_its_last_sector_and_no_further() {
    for (sectors, size) in [(1 << 25, 512), (1 << 32, 512), (8 << 30, 512), (1 << 30, 4096)] {
        let (ios, mut driver) = ports_with([Unit::stick(Some(Image::blank(sectors * size)), size)]);
        let medium = driver.medium().unwrap();
        assert_eq!((medium.sectors, medium.sector_bytes as u64), (Some(sectors), size));
        for first in [0, sectors / 2 - 3, sectors - LONG as u64 / size] {
            assert_eq!(write_and_read(&ios, &mut driver, first), Ok(()));
        }
        assert_eq!(driver.medium(), Ok(medium));
        let message = "the USB drive is smaller than it says; check it on a computer";
        assert_eq!(write_and_read(&ios, &mut driver, sectors - 1), Err(message.into()));
    }
}

#[test]
fn every_glitch_at_every_command_is_overcome_however_a_drive_ends_its_data() {
    use Glitch::*;
    let stalls = [StallCommand, StallData, StallStatus, Hang, Residue];
    let statuses = [PhaseError, WrongTag, WrongSignature, ShortStatus, ImpossibleResidue];
    for shortfall in SHORTFALLS {
        for glitch in stalls.into_iter().chain(statuses) {
            for command in 0.. {
                let (ios, mut driver) = ports_with([quick_disk(Image::blank(1 << 30))]);
                ports(&ios).drive().shortfall = shortfall;
                ports(&ios).drive().glitch = Some((command, glitch));
                let result = write_and_read(&ios, &mut driver, 7);
                assert_eq!(result, Ok(()), "{shortfall:?}, {glitch:?} at command {command}");
                if ports(&ios).drive().glitch.is_some() {
                    assert!(command > 12);
                    break;
                }
            }
        }
    }
}

/// The lost reason could have been a change of medium.
#[test]
fn a_command_that_fails_for_a_reason_that_is_lost_is_not_sent_again() {
    let (ios, mut driver) = ports_with([blank()]);
    unit(&ios).is_fixed = true;
    let first = driver.medium().unwrap();
    ports(&ios).drive().glitch = Some((1, Glitch::WrongTag));
    let message = "the USB drive has a bad contact; plug it in again";
    assert_eq!(driver.flush(), Err(Error::Unreadable(message.into())));
    assert_ne!(driver.medium().unwrap().insertion, first.insertion);
}

#[test]
fn a_disk_is_started_and_waited_for_whenever_it_has_stopped() {
    let (ios, mut driver) = ports_with([Unit::hard_disk(Image::blank(1 << 40), 4096)]);
    let medium = driver.medium().unwrap();
    assert!((8..10).contains(&ios.kernel().now.as_secs()));
    unit(&ios).ready_at = None;
    assert_eq!(driver.write(5, &[1; 4096]), Ok(()));
    assert_eq!(driver.medium(), Ok(medium));
}

#[test]
fn a_drive_without_a_cache_is_asked_to_flush_only_if_it_may_be_a_disk_and_then_once() {
    for (is_fixed, has_caching_page, flushes) in
        [(false, false, 0), (true, true, 0), (true, false, 1)]
    {
        let (ios, driver) = ports_with([formatted()]);
        unit(&ios).is_fixed = is_fixed;
        unit(&ios).has_caching_page = has_caching_page;
        FatVolume::new(driver).replace(&path("a"), b"x").unwrap();
        assert_eq!(
            unit(&ios).commands.iter().filter(|code| **code == SYNCHRONIZE).count(),
            flushes
        );
    }
}

#[test]
fn a_cache_is_flushed_if_a_stick_tells_of_it_or_a_disk_tells_nothing() {
    for is_disk in [false, true] {
        let (ios, mut driver) = ports_with([quick_disk(Image::blank(1 << 30))]);
        unit(&ios).is_fixed = is_disk;
        unit(&ios).hides_modes = is_disk;
        assert_eq!(write_and_read(&ios, &mut driver, 0), Ok(()));
    }
}

#[test]
fn every_subclass_with_a_disks_commands_works() {
    for subclass in 0..8 {
        let ((ios, mut driver), mut drive) = (empty_ports(), Drive::new([blank()]));
        drive.is_atapi = [2, 5].contains(&subclass);
        ports(&ios).plug(drive, &[[0x08, subclass, 0x50]]);
        let expected = [1, 2, 5, 6].contains(&subclass).then_some(()).ok_or("no USB drive".into());
        assert_eq!(write_and_read(&ios, &mut driver, 0), expected);
    }
}

#[test]
fn a_drive_that_miscounts_its_unused_data_works() {
    let (ios, mut driver) = ports_with([blank()]);
    ports(&ios).drive().miscounts = true;
    assert_eq!(write_and_read(&ios, &mut driver, 0), Ok(()));
}

#[test]
fn each_fault_has_a_message_and_another_drive_works_afterwards() {
    type Spoil = fn(&mut Unit);
    let slow = "does not become ready; it may need its own power supply";
    let faults: [(Spoil, &str); 5] = [
        (|unit| unit.ready_at = Some(Duration::MAX), slow),
        (|unit| unit.is_locked = true, "is locked; slide its switch"),
        (|unit| unit.bad_sector = Some(70), "reports a fault (sense 3/0C/00)"),
        (|unit| unit.sector_bytes = 520, "has sectors of 520 bytes; 512 to 4,096 can be used"),
        (|unit| unit.sector_bytes = 8192, "has sectors of 8192 bytes; 512 to 4,096 can be used"),
    ];
    for shortfall in SHORTFALLS {
        for (spoil, problem) in faults {
            let (ios, mut driver) = ports_with([blank()]);
            ports(&ios).drive().shortfall = shortfall;
            spoil(&mut unit(&ios));
            let message = format!("the USB drive {problem}");
            assert_eq!(write_and_read(&ios, &mut driver, 0), Err(message));
            ports(&ios).plugged.clear();
            ports(&ios).plug(Drive::new([blank()]), &[BULK_ONLY]);
            ios.next_frame();
            assert_eq!(write_and_read(&ios, &mut driver, 0), Ok(()));
        }
    }
}

#[test]
fn a_dead_drive_is_waited_for_only_once() {
    let (ios, mut driver) = ports_with([blank()]);
    ports(&ios).drive().is_dead = true;
    for _ in 0..5 {
        let message = "the USB drive does not answer; plug it in again";
        assert_eq!(write_and_read(&ios, &mut driver, 0), Err(message.into()));
    }
    assert!(ios.kernel().now < Duration::from_secs(25), "{:?}", ios.kernel().now);
    ports(&ios).plug(Drive::new([blank()]), &[BULK_ONLY]);
    ios.next_frame();
    assert_eq!(write_and_read(&ios, &mut driver, 0), Ok(()));
}

#[test]
fn a_locked_drive_is_read_and_not_touched_even_if_it_does_not_say_so() {
    for hides_modes in [false, true] {
        let (ios, driver) = ports_with([formatted()]);
        let (before, mut volume) = (image(&ios), FatVolume::new(driver));
        unit(&ios).is_locked = true;
        unit(&ios).hides_modes = hides_modes;
        assert!(matches!(volume.replace(&path("a"), b"x"), Err(Error::ReadOnly(_))));
        assert_eq!(volume.list(&path("")), Ok(vec![]));
        assert_eq!(unit(&ios).commands.contains(&WRITES[0]), hides_modes);
        assert!(image(&ios) == before);
    }
}

#[test]
fn the_disk_is_found_among_other_devices_settings_and_units() {
    const NETWORK_ADAPTER: [u8; 3] = [0xFF, 0xFF, 0];
    const ATTACHED_SCSI: [u8; 3] = [0x08, 0x06, 0x62];
    let (ios, mut driver) = empty_ports();
    let mut optical = blank();
    optical.is_optical = true;
    ports(&ios).plug(Drive::default(), &[NETWORK_ADAPTER]);
    let reader = Drive::new([optical, Unit::stick(None, 512), blank()]);
    ports(&ios).plug(reader, &[ATTACHED_SCSI, BULK_ONLY]);
    assert_eq!(write_and_read(&ios, &mut driver, 0), Ok(()));
}

#[test]
fn a_drive_that_is_listed_late_or_that_a_loader_used_is_found() {
    let (ios, mut driver) = ports_with([blank()]);
    ports(&ios).lists_at = Duration::from_millis(1500);
    ports(&ios).plugged.values_mut().for_each(|device| device.is_resumed = true);
    assert_eq!(write_and_read(&ios, &mut driver, 0), Ok(()));
}

#[test]
fn the_drive_that_the_game_came_from_may_take_longer_to_be_listed() {
    let ios = Ios::new(Ports::default());
    ports(&ios).plug(Drive::new([blank()]), &[BULK_ONLY]);
    ports(&ios).lists_at = Duration::from_secs(6);
    let mut driver = UsbDrive::new(Usb::expecting_a_drive(ios.clone()));
    assert_eq!(write_and_read(&ios, &mut driver, 0), Ok(()));
}

#[test]
fn empty_ports_are_waited_for_only_once_and_an_old_ios_is_named() {
    let (ios, mut driver) = empty_ports();
    for _ in 0..5 {
        assert_eq!(driver.medium(), Err(Error::NoVolume("no USB drive".into())));
    }
    assert!(ios.kernel().now < Duration::from_millis(2200));

    let (ios, mut driver) = ports_with([blank()]);
    ports(&ios).is_old_ios = true;
    let message = "USB drives need IOS58; update the Homebrew Channel";
    assert_eq!(driver.medium(), Err(Error::NoVolume(message.into())));
}

/// A drive with a save and another file on it.
fn played_on() -> Image {
    let (ios, driver) = ports_with([formatted()]);
    let mut volume = FatVolume::new(driver);
    volume.replace(&path("save"), b"old").unwrap();
    volume.replace(&path("other"), &noise(3000)).unwrap();
    image(&ios)
}

#[test]
fn a_disk_unplugged_at_any_transfer_holds_the_old_save_or_the_new() {
    let (before, new) = (played_on(), noise(LONG));
    let mut seen = Vec::new();
    for transfers in 0.. {
        let (ios, driver) = ports_with([quick_disk(before.clone())]);
        let mut volume = FatVolume::new(driver);
        volume.stat(&path("")).unwrap();
        // It comes back as another device, without what was in its cache.
        let replug = |ports: &mut Ports| {
            let stored = ports.drive().units[0].image.take();
            ports.plugged.clear();
            ports.plug(Drive::new([Unit::stick(stored, 512)]), &[BULK_ONLY]);
        };
        // The first two ask whether it is the same, and a change then is between calls.
        ports(&ios).change = Some((transfers + 2, Box::new(replug)));
        let Err(error) = volume.replace(&path("save"), &new) else { break };
        assert_eq!(error, Error::NoVolume("the USB drive was taken out".into()));
        assert!(unit(&ios).commands.is_empty());
        Checker::run(&image(&ios));
        assert_eq!(contents(&mut volume, "other"), Ok(noise(3000)));
        seen.push(contents(&mut volume, "save").unwrap());
    }
    seen.dedup();
    assert!(seen == [b"old".into(), new]);
}

#[test]
fn a_card_changed_in_a_reader_is_not_touched_even_if_the_warning_is_lost() {
    let card = played_on();
    let glitches = [0, 1].map(|command| Some((command, Glitch::WrongTag)));
    for glitch in glitches.into_iter().chain([None]) {
        for transfers in 0.. {
            let (ios, driver) = ports_with([Unit::stick(Some(card.clone()), 512)]);
            let (mut volume, next) = (FatVolume::new(driver), card.clone());
            volume.stat(&path("")).unwrap();
            let swap = move |ports: &mut Ports| {
                ports.drive().units[0].insert(Some(next));
                ports.drive().glitch = glitch;
            };
            ports(&ios).change = Some((transfers + 2, Box::new(swap)));
            let result = volume.replace(&path("save"), &noise(1500));
            if ports(&ios).change.is_some() {
                assert!(result.is_ok() && transfers > 20);
                break;
            }
            assert!(image(&ios) == card, "{glitch:?} after {transfers} transfers");
            assert_eq!(contents(&mut volume, "save").unwrap(), b"old");
        }
    }
}

#[test]
fn no_wrong_answer_panics_or_hangs_and_the_truth_is_believed_afterwards() {
    let lie =
        prop::option::weighted(0.2, (0..16usize, prop_oneof![Just(0), Just(0xFF), 0..=0xFFu8]));
    let config = ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), ..Default::default() };
    proptest!(config, |(lies in prop::collection::vec(lie, 1..30))| {
        let (ios, mut driver) = ports_with([blank()]);
        ports(&ios).drive().lies = lies;
        while !ports(&ios).drive().lies.is_empty() {
            if let Ok(medium) = driver.medium() {
                prop_assert!((512..=4096).contains(&medium.sector_bytes));
            }
        }
        // A lie about the size stands until the medium is changed.
        unit(&ios).insert(Some(Image::blank(1 << 30)));
        prop_assert_eq!(write_and_read(&ios, &mut driver, 0), Ok(()));
    });
}
