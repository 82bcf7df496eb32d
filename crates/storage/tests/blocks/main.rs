//! FAT on media in memory, whole and damaged, and SD over SPI against a model of a card. Images
//! that real tools make are in the live tests.

mod checker;
mod damage;
mod files;
mod image;
mod limits;
mod partitions;
mod power;
mod slot;
mod spi;
mod spi_model;

use fatfs::{FatType, Write};
use image::{Image, noise};

const KINDS: [FatType; 3] = [FatType::Fat12, FatType::Fat16, FatType::Fat32];
const DAMAGED: &str = "the card has a damaged file system; check it on a computer";
const CONFIG: &str = "Apps/Crateyard/CONFIG.TXT";
const LONG: &str = "Apps/Crateyard/Zoë's long name.bin";
/// Its name starts in one sector of its folder and ends in the next.
const SPLIT: &str = "Apps/Crateyard/A name that is long enough to take up many slots, so that \
    the folder has to go on in yet another cluster.txt";

fn players_files() -> [(&'static str, Vec<u8>); 6] {
    [
        ("boot.dol", noise(700)),
        (CONFIG, b"name = Ann\r\n".into()),
        (LONG, noise(5000)),
        (SPLIT, noise(513)),
        (
            "Apps/Crateyard/And one that takes up half of what is left of that cluster, or so",
            noise(1),
        ),
        ("Apps/empty", Vec::new()),
    ]
}

/// A card that another system has filled.
fn players_card(kind: FatType, sector_bytes: usize) -> Image {
    let mut image = Image::formatted(kind, sector_bytes);
    let system = image.mount();
    system.root_dir().create_dir("Apps").unwrap().create_dir("Crateyard").unwrap();
    for (name, bytes) in players_files() {
        system.root_dir().create_file(name).unwrap().write_all(&bytes).unwrap();
    }
    system.unmount().unwrap();
    image
}
