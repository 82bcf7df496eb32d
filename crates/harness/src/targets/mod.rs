//! A new target needs a place in [`ALL`], and a program in `fuzz/`.

mod bluetooth;
mod cards;
mod disks;
mod http;
mod ios;
mod packets;
mod packs;
mod poses;
mod replays;
mod saves;
mod settings;
mod snapshots;
mod sources;
mod volume;

pub use self::http::HTTP;
pub use self::ios::IOS;
pub use bluetooth::BLUETOOTH;
pub use cards::CARDS;
pub use disks::DISKS;
pub use packets::PACKETS;
pub use packs::PACKS;
pub use poses::POSES;
pub use replays::REPLAYS;
pub use saves::SAVES;
pub use settings::SETTINGS;
pub use snapshots::SNAPSHOTS;
pub use sources::{IMPORTS, MAPS, MD3, SKELETONS, STUDIO};

pub const ALL: [crate::Target; 17] = [
    PACKETS, SNAPSHOTS, POSES, SAVES, REPLAYS, PACKS, SETTINGS, HTTP, DISKS, CARDS, BLUETOOTH, IOS,
    STUDIO, MD3, SKELETONS, IMPORTS, MAPS,
];
