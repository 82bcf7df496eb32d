use remote::{Cache, MemoryCache, fetch};
use vfs::{Error, Item, Memory, Progress, Volume};

use crate::world::{Disk, World, noise, path};

const SIZE: usize = 10_000;
/// With their share of the index.
const THREE: usize = 3 * SIZE + 300;

fn pack(number: u32) -> Vec<u8> {
    noise(SIZE, number)
}

/// Fetches each pack, and gives those that were not in the cache.
fn misses(cache: &mut Cache, numbers: &[u32]) -> Vec<u32> {
    let world = World::new(|_, _| unreachable!());
    let is_missed = |number: &u32| {
        let (file, mut source) = (pack(*number), Disk::default());
        let item = Item::of(&file);
        source.0.borrow_mut().files.insert(&item.path(), file.clone()).unwrap();
        assert!(fetch(item, &mut source, cache, &Progress::default(), &*world) == Ok(file));
        !source.0.borrow().touched.is_empty()
    };
    numbers.iter().copied().filter(is_missed).collect()
}

fn on(disk: &Disk, limit: usize) -> Cache {
    Cache::new(Box::new(disk.clone()), limit)
}

#[test]
fn the_least_recently_used_goes_first_even_after_a_restart() {
    let disk = Disk::default();
    assert_eq!(misses(&mut on(&disk, THREE), &[1, 2, 3, 1]), [1, 2, 3]);
    assert_eq!(misses(&mut on(&disk, THREE), &[4, 1, 3, 2, 1, 3, 4]), [4, 2, 4]);
    assert!((3 * SIZE..=THREE).contains(&(disk.used() as usize)));
    assert_eq!(misses(&mut on(&disk, THREE / 3), &[3]), []);
    assert!(disk.used() as usize <= THREE / 3, "a lowered limit holds");
}

#[test]
fn a_513th_file_takes_the_place_of_an_older_one() {
    let mut disk = Disk::default();
    for number in 0..512 {
        let name = path(&format!("{number:064x}.cached"));
        disk.0.borrow_mut().files.insert(&name, vec![0]).unwrap();
    }
    assert_eq!(misses(&mut on(&disk, 1 << 20), &[1, 2, 1, 2]), [1, 2]);
    let names = disk.list(&path("")).unwrap().into_iter().map(|entry| entry.name);
    assert_eq!(names.filter(|name| name.ends_with(".cached")).count(), 512);
}

#[test]
fn other_files_are_left_alone() {
    let mut disk = Disk::default();
    let hash = Item::of(&pack(1)).hash;
    let names = ["config.txt", "a.cached", &format!("{hash}.pack"), &format!("x/{hash}.cached")];
    names.iter().for_each(|name| disk.replace(&path(name), &pack(9)).unwrap());
    disk.0.borrow_mut().touched.clear();
    misses(&mut on(&disk, THREE), &[1, 2, 3, 4, 5]);
    assert!(disk.0.borrow().touched.iter().all(|touched| !names.contains(&&**touched)));
    assert_eq!(
        disk.used() as usize / SIZE,
        3 + 3,
        "three of theirs in the root, and three of ours"
    );
}

#[test]
fn the_sample_index_gives_the_order_and_a_bad_one_loses_nothing() {
    const SAMPLE: &[u8] = include_bytes!("../../../../tests/samples/cache-index-v1.txt");
    let with_index = |index: &[u8]| {
        let mut disk = Disk::default();
        misses(&mut on(&disk, THREE), &[1, 2, 3]);
        disk.replace(&path("cache-index.txt"), index).unwrap();
        on(&disk, THREE)
    };
    assert_eq!(misses(&mut with_index(SAMPLE), &[4, 5, 1, 3]), [4, 5, 3]);
    for index in [&b"version = 2\nused = ../x"[..], &noise(5000, 0), &[b'a'; 200_000], b""] {
        let mut cache = with_index(index);
        assert_eq!((misses(&mut cache, &[1, 2, 3, 4, 2, 1]), cache.problem()), (vec![4, 1], None));
    }
}

#[test]
fn a_card_that_fails_falls_back_on_memory_and_says_why() {
    type Trouble = fn(&Disk);
    let troubles: [(Trouble, &str); 3] = [
        (|disk| disk.0.borrow_mut().capacity = Some(100), "the SD card is full"),
        (|disk| disk.0.borrow_mut().is_pulled = true, "no SD card"),
        (|disk| disk.0.borrow_mut().write_error = Some(Error::ReadOnly("locked".into())), "locked"),
    ];
    for (trouble, message) in troubles {
        let disk = Disk::default();
        trouble(&disk);
        let mut cache = on(&disk, 1 << 20).with_memory(MemoryCache::new(THREE));
        assert_eq!(misses(&mut cache, &[1, 2, 3, 1, 4]), [1, 2, 3, 4]);
        assert_eq!(cache.problem().unwrap().to_string(), message);

        let memory = cache.into_memory();
        let memory = std::thread::spawn(move || memory).join().unwrap();
        assert_eq!(misses(&mut Cache::in_memory(memory), &[1, 3, 4, 2]), [2]);
        assert_eq!(disk.used(), 0);
    }
}

#[test]
fn a_locked_card_is_still_read_and_a_full_one_gives_up_our_oldest() {
    let disk = Disk::default();
    disk.0.borrow_mut().capacity = Some(THREE as u64 + 500);
    let mut cache = on(&disk, 1 << 20);
    assert_eq!((misses(&mut cache, &[1, 2, 3, 4, 2, 3, 4]).len(), cache.problem()), (4, None));
    disk.0.borrow_mut().write_error = Some(Error::ReadOnly("locked".into()));
    assert_eq!(misses(&mut cache, &[2, 1, 3]), [1]);
}

#[test]
fn a_file_over_the_limit_is_fetched_but_not_kept() {
    let mut cache = Cache::new(Box::new(Memory::default()), 5000);
    assert_eq!(misses(&mut cache, &[1, 1]), [1, 1]);
    assert_eq!(
        cache.problem().unwrap().to_string(),
        "the file is larger than the cache's 5000 bytes"
    );
}
