use proptest::prelude::*;
use vfs::{Bundle, Error, Item, Kind, Manifest, Memory, Path, Volume, bundle};

use crate::{contents, memory, path, seeded};

const PACKS: [&[u8]; 2] = [b"for every map", b"a yard"];

/// Two of its maps are the same file.
fn manifest() -> Manifest {
    let [common, yard] = PACKS.map(Item::of);
    Manifest { common: Some(common), maps: vec![("yard".into(), yard), ("Zoë's".into(), yard)] }
}

fn packed() -> Vec<u8> {
    bundle(&manifest(), |item| PACKS.into_iter().find(|pack| Item::of(pack) == item).unwrap())
}

fn open(file: &[u8]) -> Result<Bundle<Memory>, Error> {
    Bundle::open(memory(&[("media", file)]), path("media"))
}

#[test]
fn the_first_format_still_reads() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/samples/bundle-v1.media");
    if std::env::var_os("MAKE_SAMPLES").is_some() && !std::fs::exists(sample).unwrap() {
        std::fs::write(sample, packed()).unwrap();
    }
    let mut bundle = Bundle::built_in(std::fs::read(sample).unwrap().leak()).unwrap();
    assert_eq!(Manifest::read(&mut bundle), Ok(manifest()));
    for pack in PACKS {
        assert_eq!(contents(&mut bundle, Item::of(pack).path().as_str()).unwrap(), pack);
    }
}

#[test]
fn a_bundle_is_read_from_memory_that_has_no_addresses() {
    let read =
        |offset: usize, out: &mut [u8]| out.copy_from_slice(&packed()[offset..][..out.len()]);
    let rom = |bytes| vfs::Rom::Unmapped { bytes, read };
    let mut bundle = Bundle::in_rom(rom(packed().len())).unwrap();
    for pack in PACKS {
        assert_eq!(contents(&mut bundle, Item::of(pack).path().as_str()).unwrap(), pack);
    }
    assert!((0..packed().len()).all(|bytes| Bundle::in_rom(rom(bytes)).is_err()));
}

/// It cannot hold the conformance suite's files, so it is held against a volume that passes it.
#[test]
fn a_bundle_answers_as_its_folder_would() {
    let (text, names) = (manifest().to_string(), PACKS.map(|it| Item::of(it).path().to_string()));
    let files = [("manifest.txt", text.as_bytes()), (&names[0], PACKS[0]), (&names[1], PACKS[1])];
    let mut volumes: [Box<dyn Volume>; 2] =
        [Box::new(open(&packed()).unwrap()), Box::new(memory(&files))];
    for name in ["", "Manifest.TXT", "manifest.txt/a", "media", &names[0], &names[1].to_uppercase()]
    {
        for offset in [0, 2, 5, 6, 13, 1 << 32, u64::MAX] {
            let [ours, folders] = volumes.each_mut().map(|volume| {
                let (path, mut buffer) = (path(name), [0; 9]);
                let count = volume.read(&path, offset, &mut buffer);
                (volume.stat(&path), volume.list(&path), count, buffer)
            });
            assert_eq!(ours, folders, "{name} at {offset}");
        }
    }
    let sealed = Err(Error::ReadOnly("packed media cannot be changed".into()));
    assert_eq!(volumes[0].replace(&path("manifest.txt"), b""), sealed);
    assert_eq!(volumes[0].remove(&path("manifest.txt")), sealed);
}

#[test]
fn a_foreign_newer_or_short_file_is_refused() {
    let problem = |file: &[u8]| open(file).err().unwrap().to_string();
    let file = packed();
    for (at, message) in [
        (0, "it is not Crateyard media"),
        (11, "it has format version 2, but this program reads version 1"),
        (12, "larger than the limit of 65536 bytes"),
    ] {
        assert_eq!(problem(&[&file[..at], &[2], &file[at + 1..]].concat()), message);
    }
    for length in 0..file.len() {
        let message = if length < 16 { "it is not Crateyard media" } else { "it is cut short" };
        assert_eq!(problem(&file[..length]), message);
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_damaged_bundle_is_refused_or_holds_all_that_it_lists(
        at: prop::sample::Index,
        byte in prop_oneof![b'0'..=b'9', any::<u8>()],
    ) {
        let mut file = packed();
        *at.get_mut(&mut file) = byte;
        let Ok(mut bundle) = open(&file) else { return Ok(()) };
        for entry in bundle.list(&Path::ROOT).unwrap() {
            let bytes = contents(&mut bundle, &entry.name).unwrap().len() as u64;
            prop_assert_eq!(entry.kind, Kind::File { bytes });
        }
    }
}
