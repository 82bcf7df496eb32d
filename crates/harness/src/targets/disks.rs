//! Partition tables and FAT. The input's first byte describes the medium. Each piece of the rest
//! is a sector's number and its start; all else is zeros. Numbers are little-endian.

use std::collections::BTreeMap;

use crc::{CRC_32_ISO_HDLC, Crc};
use storage::{BlockDevice, FatVolume, Medium};
use vfs::{Error, Path, Volume};

use crate::input::{fill, joined, pieces, record, without_trailing};
use crate::{Outcome, Target};

pub const DISKS: Target = Target { name: "disks", seeds, run, mebibytes: 8 };

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
const SECTORS: u64 = 1 << 17;
/// Of the first byte. Its two lowest bits give the size of a sector.
const HIDES_ITS_SIZE: u8 = 4;

struct Disk {
    medium: Medium,
    sectors: BTreeMap<u64, Vec<u8>>,
}

impl Disk {
    fn new(kind: u8) -> Self {
        let (sector_bytes, sectors) =
            (512 << (kind & 3), (kind & HIDES_ITS_SIZE == 0).then_some(SECTORS));
        let medium = Medium { insertion: 1, sector_bytes, sectors, is_locked: false };
        Self { medium, sectors: BTreeMap::new() }
    }

    fn put(&mut self, sector: u64, at: usize, bytes: &[u8]) {
        let blank = || vec![0; self.medium.sector_bytes];
        fill(&mut self.sectors.entry(sector).or_insert_with(blank)[at..], bytes);
    }

    fn get(&self, first: u64, bytes: &mut [u8]) {
        for (place, number) in bytes.chunks_mut(self.medium.sector_bytes).zip(0..) {
            place.fill(0);
            fill(place, self.sectors.get(&first.wrapping_add(number)).map_or(&[], |it| it));
        }
    }

    fn check(&self, first: u64, bytes: &[u8]) -> Result<(), Error> {
        assert!(bytes.len().is_multiple_of(self.medium.sector_bytes), "only whole sectors move");
        let is_within = first + (bytes.len() / self.medium.sector_bytes) as u64 <= SECTORS;
        assert!(is_within || self.medium.sectors.is_none(), "sector {first} is past the end");
        if is_within { Ok(()) } else { Err(Error::Unreadable("it is past the end".into())) }
    }

    /// Makes both checksums true, if the sector has the header of a GUID partition table.
    fn mend_table(&mut self, sector: u64) {
        let mut header = self.sectors[&sector].clone();
        if header.starts_with(b"EFI PART") {
            let word = |at: usize| u32::from_le_bytes(header.as_chunks().0[at / 4]) as usize;
            let (length, mut table) =
                (word(12).min(header.len()), vec![0; (word(80) * word(84)).min(128 << 10)]);
            self.get(u64::from_le_bytes(header.as_chunks().0[9]), &mut table);
            fill(&mut header[88..], &CRC.checksum(&table).to_le_bytes());
            header[16..20].fill(0);
            self.put(sector, 0, &header);
            self.put(sector, 16, &CRC.checksum(&header[..length]).to_le_bytes());
        }
    }
}

impl BlockDevice for &mut Disk {
    fn name(&self) -> &'static str {
        "disk"
    }

    fn medium(&mut self) -> Result<Medium, Error> {
        Ok(self.medium)
    }

    fn read(&mut self, first: u64, bytes: &mut [u8]) -> Result<(), Error> {
        self.check(first, bytes).map(|()| self.get(first, bytes))
    }

    fn write(&mut self, first: u64, bytes: &[u8]) -> Result<(), Error> {
        self.check(first, bytes)?;
        let sectors = bytes.chunks(self.medium.sector_bytes).zip(first..);
        sectors.for_each(|(bytes, sector)| self.put(sector, 0, bytes));
        Ok(())
    }
}

fn run(input: &[u8]) -> Outcome {
    let (&kind, rest) = input.split_first().ok_or("it is empty")?;
    let mut disk = Disk::new(kind);
    for (number, bytes) in pieces(rest).filter_map(<[u8]>::split_first_chunk) {
        disk.put(u32::from_le_bytes(*number).into(), 0, bytes);
    }
    for sector in Vec::from_iter(disk.sectors.keys().copied()) {
        disk.mend_table(sector);
    }
    Ok(super::volume::live_on(&mut FatVolume::new(&mut disk))?)
}

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

impl Disk {
    /// With clusters of one sector. Their count decides between the three kinds of FAT.
    fn format(&mut self, start: u64, sectors: u32) {
        let ([low, high], table) = ((self.medium.sector_bytes as u16).to_le_bytes(), sectors / 100);
        self.put(start, 0, &[b"\xEB\x3C\x90MSWIN4.1", &[low, high, 1, 2, 0, 2][..]].concat());
        self.put(start, 32, &words(&[sectors]));
        let first_entries = if sectors > 0xFFFF {
            self.put(start, 36, &words(&[table, 0, 2, 1]));
            self.put(start + 1, 0, b"RRaA");
            self.put(start + 1, 484, &words(&[0x6141_7272, u32::MAX, 2, 0, 0, 0, 0xAA55_0000]));
            words(&[0x0FFF_FFF8, 0x0FFF_FFFF, 0x0FFF_FFFF])
        } else {
            self.put(start, 17, &[128, 0, 0, 0, 0xF8, table as u8]);
            b"\xF8\xFF\xFF\xFF"[..if sectors > 4200 { 4 } else { 3 }].into()
        };
        for copy in [0, table] {
            self.put(start + 2 + u64::from(copy), 0, &first_entries);
        }
    }

    /// A master boot record with one entry.
    fn partition(&mut self, sector: u64, kind: u32, start: u32, length: u32) {
        self.put(sector, 446, &words(&[0, kind, start, length]));
        self.put(sector, 510, &[0x55, 0xAA]);
    }
}

fn seed(kind: u8, prepare: impl FnOnce(&mut Disk)) -> Vec<u8> {
    let mut disk = Disk::new(kind);
    prepare(&mut disk);
    disk.mend_table(*disk.sectors.keys().nth(1).expect("it has a table"));
    let mut volume = FatVolume::new(&mut disk);
    for (path, length) in [("CONFIG.TXT", 9), ("apps/Zoë's long name.bin", 1100), ("apps/empty", 0)]
    {
        let written = Path::new(path).and_then(|path| volume.replace(&path, &vec![0; length]));
        written.expect("there is room");
    }
    let used = disk.sectors.iter().filter(|(_, bytes)| bytes.iter().any(|&byte| byte != 0));
    // A few spare zeros are there to be changed.
    let piece = |(&number, bytes): (&u64, &Vec<u8>)| {
        [&words(&[number as u32]), without_trailing(bytes, 0), &[0; 16]].concat()
    };
    record(kind, joined(used.map(piece)))
}

fn seeds() -> Vec<Vec<u8>> {
    vec![
        seed(0, |disk| disk.format(0, 400)),
        seed(3 | HIDES_ITS_SIZE, |disk| disk.format(0, 400)),
        seed(0, |disk| {
            disk.partition(0, 0x0C, 8, 70_000);
            disk.format(8, 70_000);
        }),
        seed(0, |disk| {
            disk.partition(0, 0x05, 4, 9000);
            disk.partition(4, 0x06, 4, 8000);
            disk.format(8, 8000);
        }),
        seed(0, |disk| {
            disk.partition(0, 0xEE, 1, 9000);
            disk.put(1, 0, &[b"EFI PART", &words(&[1 << 16, 92, 0, 0, 1])[..]].concat());
            disk.put(1, 72, &words(&[2, 0, 4, 128]));
            disk.put(2, 0, &words(&[1, 2, 3, 4, 0, 0, 0, 0, 8, 0, 407, 0]));
            disk.format(8, 400);
        }),
    ]
}
