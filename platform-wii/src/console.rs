//! What a program is given when it starts.

use alloc::{string::String, vec::Vec};

use crate::hw::time::Instant;
use crate::video::Video;
use crate::{Network, Pads, Speaker, Storage};

/// Every peripheral. There is only one, so whoever holds a field is that device's only driver.
pub struct Console {
    /// When the loader handed over.
    pub started: Instant,
    /// Where the loader found the program, such as `sd:/apps/crateyard/boot.dol`, if it says.
    pub program_path: Option<String>,
    /// The loader's arguments after the path.
    pub arguments: Vec<String>,
    pub video: Video,
    pub gpu: Gpu,
    pub pads: Pads,
    pub speaker: Speaker,
    pub storage: Storage,
    pub network: Network,
}

/// The right to drive the graphics processor.
pub struct Gpu(());

impl Console {
    /// Start-up calls this once.
    pub(crate) fn new(started: Instant, mut command_line: impl Iterator<Item = String>) -> Self {
        let program_path = command_line.next();
        let (network, video) = (Network::new(), Video::new(crate::video_settings()));
        Self {
            started,
            arguments: command_line.collect(),
            pads: Pads::new(video.standard()),
            video,
            gpu: Gpu(()),
            speaker: Speaker::new(),
            storage: Storage::new(program_path.as_deref(), network.tcp()),
            network,
            program_path,
        }
    }
}

/// Names a program's `fn(Console)`. When it returns, so does the console to its loader.
#[macro_export]
macro_rules! entry {
    ($main:path) => {
        #[allow(unsafe_code)]
        #[unsafe(no_mangle)]
        fn console_main(console: $crate::Console) {
            $main(console)
        }
    };
}
