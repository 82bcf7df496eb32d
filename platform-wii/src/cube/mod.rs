//! The devices that only a GameCube has.

pub(crate) mod adapter;
pub(crate) mod aram;
mod network;
mod video;

pub(crate) use network::Tcp;
pub use network::{Listener, Network};
pub(crate) use video::video_settings;

/// The adapter tells its address only once it runs, which is too late to be of use.
pub(crate) struct HardwareAddress(());

impl HardwareAddress {
    pub(crate) fn ask() -> Self {
        Self(())
    }

    pub(crate) fn advance(&mut self) {}

    pub(crate) fn take(&mut self) -> Option<[u8; 6]> {
        None
    }
}
