//! The Homebrew Channel's zip, and the GameCube's.

use std::fs;

use tests::{Namespace, SdCard, Setup};

use crate::archive::Archive;
use crate::turn;

/// The Wii's program, from a card that holds its folder and this `config.txt`.
pub(crate) fn wii_from(archive: &Archive, config: &str) -> Setup {
    let card = SdCard::standard().file("apps/crateyard/config.txt", config);
    let card = archive.files().iter().fold(card, |card, name| {
        card.file(&format!("apps/crateyard/{name}"), fs::read(archive.inside.join(name)).unwrap())
    });
    Setup::new(&archive.inside.join("boot.dol")).sd_card(card).arguments(&[])
}

#[test]
fn the_wiis_zip_is_laid_out_for_the_open_shop_channel_and_plays() {
    let (_turn, network) = (turn(), Namespace::new());
    let archive = Archive::unpack("wii");
    assert_eq!(archive.inside, archive.home.path().join("apps/crateyard"));
    assert_eq!(archive.files(), ["boot.dol", "icon.png", "meta.xml"]);
    archive.assert_credits(&["glam", "rlsf", "snow"], &["smoltcp", "clap", "serde_derive"]);
    wii_from(&archive, "").speed(0.0).start(&network).wait_for("Playing alone");
}

#[test]
fn the_gamecubes_program_plays_with_no_other_file() {
    let (_turn, network) = (turn(), Namespace::new());
    let archive = Archive::unpack("gamecube");
    assert_eq!(archive.files(), ["crateyard-cube.dol"]);
    archive.assert_credits(&["glam", "rlsf", "smoltcp"], &["clap", "serde_derive"]);
    let cube = Setup::new(&archive.inside.join("crateyard-cube.dol"));
    cube.speed(0.0).start(&network).wait_for("Playing alone");
}
