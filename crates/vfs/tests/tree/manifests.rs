use proptest::prelude::*;
use vfs::{Error, Hash, Item, Manifest};

use crate::{memory, seeded};

/// The SHA-256 of "abc", from the standard.
const ABC: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

fn read(text: &str) -> Result<Manifest, String> {
    Manifest::from_bytes(text.replace('@', ABC).as_bytes()).map_err(|error| error.to_string())
}

#[test]
fn a_hash_is_sha_256_however_often_it_pauses() {
    assert_eq!(Hash::of(b"abc").to_string(), ABC);
    assert_eq!(Item::of(b"abc").path().to_string(), format!("{ABC}.pack"));
    let mut pauses = 0;
    let hash = Hash::pausing(&[b'a'; 1_000_000], || pauses += 1);
    let million = "CDC76E5C9914FB9281A1C7E284D73E67F1809A48A497200E046D39CCC7112CD0";
    assert_eq!((Some(hash), pauses), (Hash::from_hex(million), 62));
    for text in ["", &ABC[1..], &ABC[2..], &ABC.replace("ba", "+a"), &ABC.replace("ba", "é")] {
        assert_eq!(Hash::from_hex(text), None, "{text}");
    }
}

#[test]
fn the_way_it_was_saved_changes_neither_a_manifest_nor_its_hash() {
    let text = include_str!("../../../../tests/samples/manifest-v1.txt");
    let clean = read(text).unwrap();
    assert_eq!((clean.to_string(), clean.hash()), (text.into(), Hash::of(text.as_bytes())));
    assert_eq!(clean.map("ZOË'S YARD (2)").map(|item| item.bytes), Some(70_000));
    let typed = format!(
        "# Ours\n\n Version=1\nlater = x\nMAP = {ABC}\t70000  Zoë's yard (2) \nCommon={ABC} 3"
    );
    let utf16 = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    for file in [typed.into_bytes(), windows.into(), utf16] {
        assert_eq!(Manifest::read(&mut memory(&[("MANIFEST.TXT", &file)])).as_ref(), Ok(&clean));
    }
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    for (lines, cause) in [
        ("version = 2", "line 2: it is from a newer game"),
        ("<html>", "line 2: expected key = value"),
        ("common = @0 3", "line 2: a hash has 64"),
        ("common = @", "line 2: a size"),
        ("common = @ 0", "line 2: a size"),
        ("common = @ 67108865", "line 2: a size"),
        ("common = @ 3 more", "line 2: there is one common line"),
        ("common = @ 3\ncommon = @ 3", "line 3: there is one common line"),
        ("map = @ 3", "line 2: a map's name"),
        ("map = @ 3 ../x", "line 2: a map's name"),
        ("map = @ 3 sd:", "line 2: a map's name"),
        ("map = @ 3 \x1B[2J", "line 2: a map's name"),
        ("map = @ 3 a@", "line 2: a map's name"),
        ("map = @ 3 yard\nmap = @ 4 YARD", "line 3: there are two maps named \"YARD\""),
    ] {
        let problem = read(&format!("version = 1\n{lines}")).expect_err(lines);
        assert!(problem.starts_with(&format!("manifest.txt, {cause}")), "{problem}");
    }
    assert_eq!(read(""), Err("manifest.txt has no version line".into()));
}

#[test]
fn the_largest_manifest_fits_its_own_limit() {
    let item = Item { bytes: Item::MAX_BYTES, ..Item::of(b"") };
    let mut manifest = Manifest { common: Some(item), maps: Vec::new() };
    (0..256).for_each(|n| manifest.add_map(&format!("{n:064}"), item).unwrap());
    assert_eq!(manifest.add_map("more", item), Err("there are more than 256 maps".into()));
    assert_eq!(read(&manifest.to_string()), Ok(manifest));
    let too_large = Err(Error::TooLarge { limit: 64 << 10 });
    assert_eq!(Manifest::from_bytes(&[b'\n'; (64 << 10) + 1]), too_large);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_name_that_is_accepted_is_read_back(name in r#"([a1 '.(é#"=]|\PC){1,6}"#) {
        let mut manifest = Manifest::default();
        if manifest.add_map(&name, Item::of(b"abc")).is_ok() {
            prop_assert_eq!(read(&manifest.to_string()), Ok(manifest));
        }
    }

    #[test]
    fn damage_gives_a_printable_error_or_a_sound_manifest(
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let mut file = format!("version = 1\ncommon = {ABC} 3\nmap = {ABC} 99 yard\n").into_bytes();
        damage.into_iter().for_each(|(at, byte)| *at.get_mut(&mut file) = byte);
        match Manifest::from_bytes(&file) {
            Ok(manifest) => prop_assert_eq!(read(&manifest.to_string()), Ok(manifest)),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
