//! How Dolphin is to be started, and the fresh user folder that says so.

use std::fs;
use std::path::Path;

use dol::Dol;

use super::{
    Dolphin, Loader, Machine, MemoryCard, Pad, Remote, SD_IMAGE, SdCard, Slot, Television,
};
use crate::{Namespace, Process, Screen, repository};

const WIDTH: usize = 640;
const HEIGHT: usize = 480;
const HOMEBREW_PATH: &str = "sd:/apps/crateyard/boot.dol";
/// The last line of a crash report.
const HALTED: &str = "ERROR halted";

const LOGGER: &str = "[Logs]\nOSREPORT = True\nMASTER = True\n\
    [Options]\nWriteToConsole = True\nVerbosity = 3\n";
/// Aspect ratio 3 stretches the picture over the window, which is its own size. Sampling no colours
/// means hashing every byte, so that no small change to a texture is missed. A still picture must be
/// drawn again after the window has moved.
const GRAPHICS: &str = "[Settings]\nAspectRatio = 3\nInternalResolution = 1\n\
    SafeTextureCacheColorSamples = 0\n[Hacks]\nSkipDuplicateXFBs = False\n";

/// Where a GameCube's Broadband Adapter leads.
#[derive(Clone, Copy)]
pub enum Cable {
    /// To Dolphin's own router, which reaches 127.0.0.1 and lets no broadcast or caller in.
    BuiltIn,
    /// To a namespace made by [`Namespace::with_tap`].
    Tap,
}

/// Unless told otherwise: real speed, no screen, no cards and no arguments. The data cache is
/// emulated under the feature `slow`.
#[must_use]
pub struct Setup {
    program: Dol,
    command_line: Vec<String>,
    loader: Loader,
    television: Television,
    sd_card: Option<SdCard>,
    memory_cards: [Option<MemoryCard>; 2],
    remotes: usize,
    screen: bool,
    cache_emulation: bool,
    speed: f32,
    settings: Vec<String>,
}

impl Setup {
    /// To run a DOL that is already built. The file itself is never changed.
    pub fn new(dol: &Path) -> Self {
        let file = fs::read(dol).unwrap_or_else(|error| panic!("cannot read {dol:?}: {error}"));
        Self {
            program: Dol::parse(&file).unwrap_or_else(|error| panic!("{dol:?}: {error}")),
            command_line: Vec::new(),
            loader: Loader::default(),
            television: Television::default(),
            sd_card: None,
            memory_cards: [None, None],
            remotes: 0,
            screen: false,
            cache_emulation: cfg!(feature = "slow"),
            speed: 1.0,
            settings: Vec::new(),
        }
    }

    /// Draws with OpenGL on a display of its own. Without this nothing is drawn, which is faster.
    pub fn with_screen(self) -> Self {
        Self { screen: true, ..self }
    }

    /// Makes a missing flush or invalidation fail as on a console, at about a quarter of the speed.
    pub fn cache_emulation(self, on: bool) -> Self {
        Self { cache_emulation: on, ..self }
    }

    /// Limits emulated time to this share of real time; 0 is no limit.
    pub fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// So many Wii Remotes, in the place of the first pad.
    pub fn remotes(self, remotes: usize) -> Self {
        Self { remotes, ..self }
    }

    pub fn sd_card(self, card: SdCard) -> Self {
        Self { sd_card: Some(card), ..self }
    }

    pub fn memory_card(mut self, slot: Slot, card: MemoryCard) -> Self {
        self.memory_cards[slot as usize] = Some(card);
        self
    }

    pub fn broadband_adapter(self, cable: Cable) -> Self {
        match cable {
            Cable::Tap => self.setting("Dolphin.Core.SerialPort1=5"),
            Cable::BuiltIn => self
                .setting("Dolphin.Core.SerialPort1=12")
                .setting("Dolphin.Core.BBA_BUILTIN_IP=127.0.0.2")
                .setting("Dolphin.Core.BBA_BUILTIN_DNS=127.0.0.1"),
        }
    }

    /// Passes arguments as the Homebrew Channel would, from `sd:/apps/crateyard/boot.dol`.
    pub fn arguments(self, arguments: &[&str]) -> Self {
        self.loaded_from(HOMEBREW_PATH, arguments)
    }

    /// Passes arguments as a loader would that found the program at `path`.
    pub fn loaded_from(self, path: &str, arguments: &[&str]) -> Self {
        let command_line = [&[path], arguments].concat().into_iter().map(String::from).collect();
        Self { command_line, ..self }
    }

    /// Any other setting of Dolphin's, such as `Dolphin.Core.MMU=True`.
    pub fn setting(mut self, setting: &str) -> Self {
        self.settings.push(setting.into());
        self
    }

    /// Changes the program before it runs.
    pub fn patched(mut self, change: impl FnOnce(&mut Dol)) -> Self {
        change(&mut self.program);
        self
    }

    pub fn television(self, television: Television) -> Self {
        Self { television, ..self }
    }

    pub fn through(self, loader: Loader) -> Self {
        Self { loader, ..self }
    }

    pub(super) fn machine(&self) -> Machine {
        if self.program.is_for_wii() { Machine::Wii } else { Machine::Cube }
    }

    pub fn start(mut self, namespace: &Namespace) -> Dolphin<'_> {
        let user_folder = tempfile::tempdir().expect("a temporary folder");
        let user = user_folder.path();
        for folder in ["Config", "GC", "Load", "Pipes", "Wii/shared2/sys"] {
            fs::create_dir_all(user.join(folder)).expect("a new folder");
        }
        let write =
            |file: &str, bytes: &[u8]| fs::write(user.join(file), bytes).expect("a new file");
        write("Config/Dolphin.ini", (self.main_settings() + &self.fill_slots(user)).as_bytes());
        write("Wii/shared2/sys/SYSCONF", &self.television.sysconf());
        write("Config/GFX.ini", GRAPHICS.as_bytes());
        write("Config/Logger.ini", LOGGER.as_bytes());
        write("Config/WiimoteNew.ini", Remote::bindings(self.remotes).as_bytes());
        write("Config/GCPadNew.ini", Pad::bindings().as_bytes());
        let pads = Pad::create_all(&user.join("Pipes"));
        let remotes =
            Vec::from_iter((0..self.remotes).map(|it| Remote::create(&user.join("Pipes"), it)));
        if self.remotes > 0 {
            pads[0].unplug();
        }
        if let Some(card) = &self.sd_card {
            card.write_image(&user.join(SD_IMAGE));
        }
        if !self.command_line.is_empty() {
            self.program
                .pass_arguments(&self.command_line)
                .expect("a program that takes arguments");
        }
        self.loader.wrap(&mut self.program);
        write("program.dol", &self.program.to_bytes().expect("room for the arguments"));

        let script = repository().join("scripts/dolphin");
        let screen = self.screen.then(|| Screen::start(namespace, WIDTH, HEIGHT));
        let (mut command, platform, video) = match &screen {
            Some(screen) => (screen.command(script), "x11", "OGL"),
            None => (namespace.command(script), "headless", "Null"),
        };
        command.args(["--platform", platform, "--video_backend", video]);
        command.arg("--user").arg(user).arg("--exec").arg(user.join("program.dol"));
        command.args(self.settings.iter().flat_map(|setting| ["--config", setting]));
        let name = format!("Dolphin ({})", self.machine().name());
        let process = Process::spawn_with(&name, command, as_logged).dies_with(HALTED);
        if let Some(screen) = &screen {
            // Dolphin opens its window, one pixel off the screen, before it reads any setting.
            screen.move_window_to_corner(&process);
        }
        Dolphin { process, screen, pads, remotes, user_folder }
    }

    /// Gives more lines for the `Core` section. Expansion device 255 is an empty slot.
    fn fill_slots(&self, user_folder: &Path) -> String {
        let lines = Slot::BOTH.map(|slot| match &self.memory_cards[slot as usize] {
            Some(card) => card.insert(slot, user_folder),
            None => format!("Slot{slot:?} = 255\n"),
        });
        lines.concat()
    }

    /// Serial device 6 is a standard pad.
    fn main_settings(&self) -> String {
        let Self { cache_emulation, speed, .. } = self;
        let sd_card = self.sd_card.is_some();
        // Only with cheats allowed does Dolphin leave the place of the reload stub alone.
        let has_own_stub = self.loader.stub.is_some();
        format!(
            "[Analytics]\nEnabled = False\nPermissionAsked = True\n\
             [Interface]\nUsePanicHandlers = False\nOnScreenDisplayMessages = False\n\
             [DSP]\nBackend = No Audio Output\n\
             [Input]\nBackgroundInput = True\n\
             [Core]\nCPUThread = False\nFallbackRegion = 1\nEnableCheats = {has_own_stub}\n\
             SIDevice0 = 6\nSIDevice1 = 6\nSIDevice2 = 6\nSIDevice3 = 6\n\
             AccurateCPUCache = {cache_emulation}\nEmulationSpeed = {speed}\nWiiSDCard = {sd_card}\n"
        )
    }
}

/// Drops Dolphin's prefix, and undoes its reading the log as Shift JIS.
fn as_logged(line: &str) -> String {
    line.split_once("[OSREPORT]: ")
        .map_or(line, |(_, message)| message)
        .replace('¥', "\\")
        .replace('‾', "~")
}
