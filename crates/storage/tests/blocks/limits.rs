//! Sound cards that hold more than the driver takes on. They are written by hand, which is quick.

use vfs::{Error, Volume};

use crate::checker::Checker;
use crate::damage::record;
use crate::image::path;
use crate::slot::Slot;
use crate::*;

/// Where a record has each field.
const ATTRIBUTES: u64 = 11;
const FIRST_CLUSTER: u64 = 26;
const SIZE: u64 = 28;
const FOLDER: u8 = 0x10;

/// With the folder `BIG`, of so many empty files.
fn with_a_folder_of(files: usize) -> Slot {
    let slot = |name: String| [format!("{name:11}").as_bytes(), &[0; 21]].concat();
    let names = [".".into(), "..".into()].into_iter().chain((0..files).map(|it| format!("F{it}")));
    let mut image = Image::formatted(FatType::Fat16, 512);
    let system = image.mount();
    let slots: Vec<u8> = names.flat_map(slot).collect();
    system.root_dir().create_file("BIG").unwrap().write_all(&slots).unwrap();
    system.unmount().unwrap();

    let [folder, itself, parent] = [b"BIG ", b".   ", b"..  "].map(|name| record(&image, name));
    [folder, itself, parent].iter().for_each(|at| image.write(at + ATTRIBUTES, &[FOLDER]));
    image.write(folder + SIZE, &[0; 4]);
    image.write(itself + FIRST_CLUSTER, &image.read(folder + FIRST_CLUSTER, 2));
    Slot::new(&image)
}

#[test]
fn a_folder_of_8193_files_is_used_but_not_listed() {
    assert_eq!(with_a_folder_of(8192).volume().list(&path("big")).unwrap().len(), 8192);
    let slot = with_a_folder_of(8193);
    let refusal = slot.volume().list(&path("big")).unwrap_err().to_string();
    assert_eq!(refusal, "the card has more than 8,192 files in that folder");
    assert_eq!(slot.contents("big/f8192"), Ok(Vec::new()));
}

#[test]
fn a_folder_of_65536_slots_takes_no_more() {
    let slot = with_a_folder_of(65_534);
    let full = Error::Full("that folder of the card is full".into());
    assert_eq!(slot.volume().replace(&path("big/more"), b"x"), Err(full));
    assert!(slot.is_untouched());
}

#[test]
fn a_file_in_32769_pieces_is_not_read() {
    let refusal = "the card is too fragmented; check it on a computer";
    for (pieces, outcome) in [(32_768_u32, Ok(1)), (32_769, Err(refusal.to_string()))] {
        let mut image = players_card(FatType::Fat32, 512);
        // Its chain runs backwards, so each cluster is a piece.
        let (last, first) = (1000, 1000 + pieces - 1);
        let links = [0x0FFF_FFFF].into_iter().chain(last..first);
        let links: Vec<u8> = links.flat_map(u32::to_le_bytes).collect();
        for table in Checker::run(&image).tables {
            image.write(table + 4 * u64::from(last), &links);
        }
        let file = record(&image, b"BOOT ");
        image.write(file + FIRST_CLUSTER, &first.to_le_bytes()[..2]);
        image.write(file + SIZE, &(pieces * 512).to_le_bytes());
        let read = Slot::new(&image).volume().read(&path("boot.dol"), 0, &mut [0]);
        assert_eq!(read.map_err(|error| error.to_string()), outcome);
    }
}
