use crc::{CRC_32_ISO_HDLC, Crc};
use fatfs::FatType;
use vfs::Volume;

use crate::image::path;
use crate::slot::Slot;
use crate::*;

const DATA: &[u8; 16] = b"\xA2\xA0\xD0\xEB\xE5\xB9\x33\x44\x87\xC0\x68\xB6\xB7\x26\x99\xC7";
const FIRMWARE: &[u8; 16] = b"\x28\x73\x2A\xC1\x1F\xF8\xD2\x11\xBA\x4B\x00\xA0\xC9\x3E\xC9\x3B";
const EXFAT: &[u8] = b"\xEB\x76\x90EXFAT   ";
/// The sectors of the file system in these tests.
const LENGTH: u32 = 8192;

fn card_at(sector: u64) -> Image {
    players_card(FatType::Fat16, 512).moved(sector * 512)
}

/// Adds both copies of a table. Each partition is a kind and a first sector.
fn with_gpt(image: Image, sector_bytes: u64, partitions: &[(&[u8; 16], u64)]) -> Image {
    with_gpt_of(128, image, sector_bytes, partitions)
}

fn with_gpt_of(
    count: u32,
    mut image: Image,
    sector_bytes: u64,
    partitions: &[(&[u8; 16], u64)],
) -> Image {
    let crc = |bytes: &[u8]| Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(bytes).to_le_bytes();
    let sectors = u64::from(count).div_ceil(4);
    image.bytes += (sectors + 8) * sector_bytes;
    let (last, mut table) = (image.bytes / sector_bytes - 1, vec![0; 128 * count as usize]);
    for (entry, (kind, first)) in table.chunks_mut(128).zip(partitions) {
        let span = [*first, first + u64::from(LENGTH) - 1].map(u64::to_le_bytes);
        entry[..48].copy_from_slice(&[&kind[..], &[1; 16], span.as_flattened()].concat());
    }
    for (own, other, entries) in [(1, last, 2), (last, 1, last - sectors)] {
        let sizes = [0x1_0000, 92, 0, 0].map(u32::to_le_bytes).concat();
        let places = [own, other, sectors + 2, last - sectors - 1, 1, 1, entries]
            .map(u64::to_le_bytes)
            .concat();
        let counts = [count, 128].map(u32::to_le_bytes).concat();
        let mut header = [&b"EFI PART"[..], &sizes, &places, &counts, &crc(&table)].concat();
        let checksum = crc(&header);
        header[16..20].copy_from_slice(&checksum);
        image.write(own * sector_bytes, &header);
        image.write(entries * sector_bytes, &table);
    }
    image.with_record(0, &[[0xEE, 1, last as u32]])
}

fn assert_works(slot: &Slot) {
    assert_eq!(slot.contents(LONG), Ok(noise(5000)));
    slot.volume().replace(&path(CONFIG), &noise(900)).unwrap();
    assert_eq!(slot.contents(CONFIG), Ok(noise(900)));
}

fn problem(image: &Image) -> String {
    let slot = Slot::new(image);
    let problem = slot.volume().replace(&path("a"), b"x").unwrap_err().to_string();
    assert!(slot.is_untouched());
    assert_eq!(slot.contents("a"), Err(problem.clone()));
    problem
}

#[test]
fn the_first_usable_partition_is_used_whatever_its_kind_says() {
    for kind in [0x06, 0x0C, 0x07] {
        let entries = [[0x83, 1, 30], [0x07, 31, 30], [0x0C, u32::MAX, 9], [kind, 63, LENGTH]];
        let mut image = card_at(63).with_record(0, &entries);
        image.write(31 * 512, EXFAT);
        assert_works(&Slot::new(&image));
    }
}

#[test]
fn an_old_boot_sector_under_a_table_is_ignored_and_a_table_of_itself_too() {
    let mut image = card_at(9000);
    image.pages.extend(Image::formatted(FatType::Fat16, 512).pages);
    assert_works(&Slot::new(&image.with_record(0, &[[0x06, 9000, LENGTH]])));
    assert_works(&Slot::new(&card_at(0).with_record(0, &[[0x06, 0, LENGTH]])));
}

#[test]
fn extended_partitions_are_followed_but_not_for_ever() {
    let image = card_at(363).with_record(0, &[[0x83, 1, 99], [0x0F, 100, 9000]]);
    let image = image.with_record(100 * 512, &[[0x83, 10, 50], [0x05, 200, 8300]]);
    assert_works(&Slot::new(&image.clone().with_record(300 * 512, &[[0x06, 63, LENGTH]])));
    let circular = image.with_record(300 * 512, &[[0x05, 200, 8300]]);
    assert_eq!(problem(&circular), "the card has no FAT file system; format it as FAT32");
}

#[test]
fn a_65th_logical_partition_and_a_gpt_of_1025_entries_are_not_used() {
    let logical = |number: u32| {
        let mut image = card_at(363).with_record(0, &[[0x0F, 100, 9000]]);
        for link in 1..number {
            image = image.with_record(u64::from(99 + link) * 512, &[[0x05, link, 8300]]);
        }
        image.with_record(u64::from(99 + number) * 512, &[[0x06, 363 - 99 - number, LENGTH]])
    };
    assert_works(&Slot::new(&logical(64)));
    assert_eq!(problem(&logical(65)), "the card has no FAT file system; format it as FAT32");

    let gpt = |entries| with_gpt_of(entries, card_at(2048), 512, &[(DATA, 2048)]);
    assert_works(&Slot::new(&gpt(1024)));
    assert_eq!(
        problem(&gpt(1025)),
        "the card has a damaged partition table; check it on a computer"
    );
}

#[test]
fn partitions_may_lie_past_four_gibibytes_and_past_two_tebibytes() {
    assert_works(&Slot::new(&players_card(FatType::Fat32, 512).partitioned(20 << 20, 512)));
    assert_works(&Slot::new(&with_gpt(card_at(5 << 30), 512, &[(DATA, 5 << 30)])));
}

#[test]
fn tables_count_in_the_devices_own_sectors() {
    let card = players_card(FatType::Fat16, 4096);
    assert_works(&Slot::with_sectors(&card.partitioned(256, 4096), 4096));
    assert_works(&Slot::with_sectors(&with_gpt(card.moved(1 << 20), 4096, &[(DATA, 256)]), 4096));
}

#[test]
fn a_partition_for_firmware_is_passed_over() {
    let mut image = card_at(9000);
    image.pages.extend(Image::formatted(FatType::Fat16, 512).moved(40 * 512).pages);
    assert_works(&Slot::new(&with_gpt(image, 512, &[(FIRMWARE, 40), (DATA, 9000)])));
    assert_works(&Slot::new(&with_gpt(card_at(40), 512, &[(FIRMWARE, 40)])));
}

#[test]
fn a_damaged_gpt_gives_way_to_its_backup() {
    // In the header, and in an entry.
    for at in [512 + 72, 1024 + 32] {
        let mut image = with_gpt(card_at(2048), 512, &[(DATA, 2048)]);
        image.write(at, &[0x55]);
        for hides_size in [false, true] {
            let slot = Slot::new(&image);
            slot.state().hides_size = hides_size;
            assert_works(&slot);
        }
        assert_works(&Slot::new(&Image { bytes: 1 << 30, ..image.clone() }));
        image.write(image.bytes - 512 + 40, &[0x55]);
        let message = "the card has a damaged partition table; check it on a computer";
        assert_eq!(problem(&image), message);
    }
}

#[test]
fn a_file_system_larger_than_its_room_is_damaged() {
    assert_eq!(problem(&card_at(63).with_record(0, &[[0x06, 63, LENGTH - 1]])), DAMAGED);
    assert_eq!(problem(&Image { bytes: 1 << 20, ..card_at(0) }), DAMAGED);
}

#[test]
fn other_formats_are_named_with_their_cure() {
    let mut image = Image::blank(8 << 20);
    assert_eq!(problem(&image), "the card has no FAT file system; format it as FAT32");
    for (start, name) in [(EXFAT, "exFAT"), (b"\xEB\x52\x90NTFS    ", "NTFS")] {
        image.write(0, start);
        let gpt = with_gpt(image.moved(40 * 512), 512, &[(DATA, 40)]);
        for image in [&image, &image.partitioned(63, 512), &gpt] {
            assert_eq!(
                problem(image),
                format!("the card is formatted as {name}; format it as FAT32")
            );
        }
    }
}
