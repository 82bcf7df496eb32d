use std::cell::RefCell;

use fatfs::FatType;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use vfs::Volume;

use crate::checker::Checker;
use crate::image::path;
use crate::slot::Slot;
use crate::*;

/// Where a short name's record is.
pub(crate) fn record(image: &Image, name: &[u8]) -> u64 {
    let mut places = image.pages.iter().filter_map(|(number, page)| {
        Some(number * 512 + 32 * page.chunks(32).position(|slot| slot.starts_with(name))? as u64)
    });
    places.next().unwrap()
}

/// On FAT16, a record's first cluster and the place of that cluster's entry.
fn first_link(image: &Image, name: &[u8]) -> (Vec<u8>, u64) {
    let cluster = image.read(record(image, name) + 26, 2);
    let entry = 2 * u64::from(u16::from_le_bytes([cluster[0], cluster[1]]));
    (cluster, Checker::run(image).tables[0] + entry)
}

fn damaged(damage: impl FnOnce(&Image) -> (u64, Vec<u8>)) -> Slot {
    let mut image = players_card(FatType::Fat16, 512);
    let (at, bytes) = damage(&image);
    image.write(at, &bytes);
    Slot::new(&image)
}

fn assert_refuses_changes(slot: &Slot, name: &str, message: &str) {
    assert_eq!(slot.volume().replace(&path(name), b"x").unwrap_err().to_string(), message);
    assert_eq!(slot.volume().remove(&path(name)).unwrap_err().to_string(), message);
    assert!(slot.is_untouched());
}

#[test]
fn broken_and_circular_chains_are_not_read_or_changed() {
    for name in [&b"ZO_'SL~1"[..], b"CRATEY~1"] {
        for link in [None, Some([0, 0]), Some([0xF7, 0xFF]), Some([0, 0x70])] {
            let slot = damaged(|image| {
                let (own, at) = first_link(image, name);
                (at, link.map_or(own, Vec::from))
            });
            assert_eq!(slot.contents(LONG), Err(DAMAGED.into()));
            assert_refuses_changes(&slot, LONG, DAMAGED);
        }
    }
    let cut_short = damaged(|image| (first_link(image, b"ZO_'SL~1").1, vec![0xFF; 2]));
    assert_eq!(cut_short.contents(LONG), Err(DAMAGED.into()));
}

#[test]
fn a_file_that_runs_into_another_is_read_but_not_freed() {
    let slot =
        damaged(|image| (first_link(image, b"CONFIG  ").1, first_link(image, b"ZO_'SL~1").0));
    assert_eq!(slot.contents(CONFIG).unwrap(), b"name = Ann\r\n");
    assert_refuses_changes(&slot, CONFIG, DAMAGED);
}

#[test]
fn a_folder_that_points_into_a_file_is_not_written() {
    let slot = damaged(|image| (record(image, b"CRATEY~1") + 26, first_link(image, b"BOOT  ").0));
    assert_refuses_changes(&slot, "apps/crateyard/new", DAMAGED);
}

#[test]
fn a_wiped_table_does_not_make_other_files_free() {
    let slot = damaged(|image| (Checker::run(image).tables[0], vec![0; 512]));
    assert_refuses_changes(&slot, "new", DAMAGED);

    let slot = damaged(|image| (first_link(image, b"BOOT  ").1, vec![0; 4]));
    let mut image = slot.image();
    slot.volume().replace(&path("new"), &[9; 2000]).unwrap();
    image.pages.retain(|_, page| page[..] == noise(512));
    assert!(image.pages.iter().all(|(at, page)| slot.image().pages[at] == *page));
}

#[test]
fn a_table_that_is_two_entries_short_is_used_as_far_as_it_goes() {
    let mut image = Image::formatted(FatType::Fat16, 512);
    let [first, second] = Checker::run(&image).tables;
    let entries = (second - first) / 2;
    // The formatter marked the entries that it had no clusters for.
    [second, 2 * second - first].into_iter().for_each(|end| image.write(end - 512, &[0; 512]));
    let root = u64::from(u16::from_le_bytes(image.read(17, 2).try_into().unwrap())) * 32;
    let mut with_clusters = |count: u64| {
        image.bytes = 2 * second - first + root + count * 512;
        image.write(19, &((image.bytes / 512) as u16).to_le_bytes());
        Slot::new(&image)
    };
    assert_refuses_changes(&with_clusters(entries + 1), "a", DAMAGED);
    let slot = with_clusters(entries);
    slot.volume().replace(&path("all"), &vec![0; (entries as usize - 2) * 512]).unwrap();
    assert!(matches!(slot.volume().replace(&path("a"), b"x"), Err(vfs::Error::Full(_))));
    Checker::run(&slot.image()).assert_clean();
}

#[test]
fn a_read_only_file_is_kept() {
    let slot = damaged(|image| (record(image, b"CONFIG  ") + 11, vec![0x21]));
    assert_refuses_changes(&slot, CONFIG, "the file is marked as read-only");
}

#[test]
fn names_that_no_path_can_have_are_not_listed() {
    let slot = damaged(|image| (record(image, b"BOOT  "), b"../A".into()));
    let names: Vec<_> =
        slot.volume().list(&path("")).unwrap().into_iter().map(|e| e.name).collect();
    assert_eq!(names, ["Apps"]);
}

#[test]
fn rubbish_past_the_end_of_a_folder_stays_hidden() {
    let slot = damaged(|image| (record(image, b"BOOT  ") + 64, b"RUBBISH BIN ".repeat(80)));
    slot.volume().replace(&path("new"), b"x").unwrap();
    assert_eq!(slot.volume().list(&path("")).unwrap().len(), 3);
    Checker::run(&slot.image()).assert_clean();
}

#[test]
fn no_damage_panics_hangs_or_leaves_the_partition() {
    for kind in KINDS {
        let mut image = players_card(kind, 512).partitioned(63, 512);
        image.bytes += 1 << 20;
        // Damage goes where it matters: the rows that are in use, but for those of files.
        let pages = image.pages.iter().filter(|(_, page)| page.contains(&0) && page[3] != 0x9E);
        let rows =
            pages.flat_map(|(number, page)| (number * 512..).step_by(16).zip(page.chunks(16)));
        let used = rows.filter(|(_, row)| *row != [0; 16]).flat_map(|(at, _)| at..at + 16);
        let place = prop::sample::select(used.collect::<Vec<_>>());
        let byte = prop_oneof![Just(0u8), Just(1), Just(0xFF), any::<u8>()];
        let outcomes = RefCell::new([0; 2]);
        let config =
            ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), ..Default::default() };
        proptest!(config, |(damage in prop::collection::vec((place, byte), 1..30))| {
            let mut image = image.clone();
            damage.iter().for_each(|&(at, byte)| image.write(at, &[byte]));
            let slot = Slot::new(&image);
            _ = (slot.contents(LONG), slot.volume().list(&path("apps/crateyard")));
            for name in ["apps/new/file", CONFIG] {
                slot.state().log.clear();
                let result = slot.volume().replace(&path(name), b"new");
                outcomes.borrow_mut()[usize::from(result.is_ok())] += 1;
                prop_assert!(result.is_ok() || slot.is_untouched());
            }
            prop_assert!(slot.image().pages.range(..63).eq(image.pages.range(..63)));
        });
        assert!(outcomes.borrow().iter().all(|count| *count > 50), "{outcomes:?}");
    }
}
