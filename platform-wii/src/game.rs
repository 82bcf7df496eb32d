//! The game's loop, which is the same on both consoles.

use alloc::{boxed::Box, format, vec::Vec};
use core::time::Duration;

use app::input::Input;
use app::{App, Conditions, Finding, InlineHost, Launch, Machine, Platform, Stock};
use draw::{DrawList, Renderer};
use net::Micros;

use crate::graphics::Graphics;
use crate::hw::time::{self, Instant};
use crate::hw::{boot_rom, interrupt};
use crate::runtime::{exit, logger, media};
use crate::video::{Size, Video};
use crate::{Console, HardwareAddress, MACHINE, Pads, Speaker, capture, heap_use};

/// The game on its drivers.
pub struct Game {
    pub pads: Pads,
    speaker: Speaker,
    pub graphics: Graphics,
    // Last, so that all is quiet while it finishes writing.
    pub app: App,
}

impl Game {
    pub fn load(console: Console) -> Self {
        let Console { arguments, video, gpu, pads, speaker, storage, network, .. } = console;
        let (stock, graphics) =
            Stock::built_in(media::take(), |pack| Graphics::new(gpu, video, pack))
                .expect("the built-in media are whole");
        let (host, start) =
            (InlineHost::with_listener(Box::new(network.listener())), Instant::now());
        let platform = Platform {
            host: Box::new(host.timed_by(move || start.elapsed().as_micros() as Micros)),
            network: Box::new(network),
            media_worker: Box::new(storage.another()),
            worker: Box::new(storage),
            kitchen: None,
            machine: if cfg!(feature = "wii") { Machine::WII } else { Machine::CUBE },
            entropy: entropy(),
            launch: Launch {
                default_name: MACHINE.into(),
                arguments,
                exit: exit::destination(),
                ..Launch::default()
            },
        };
        let mut app = App::new(platform, stock).expect("the built-in media are complete");
        app.start_sound(Speaker::RATE);
        Self { pads, speaker, graphics, app }
    }

    /// Of the television, by the player's word or else the system's.
    pub fn aspect(&self) -> f32 {
        self.app.aspect().unwrap_or(self.graphics.aspect())
    }

    /// Gives the storage its turn, which comes before each frame.
    pub fn run_storage(&mut self, now: Micros) {
        self.app.run_storage(now, |pack| self.graphics.load(pack));
    }

    /// Plays, draws and sounds a frame, and shows its list to `inspect` with how many of the
    /// objects did not fit. Gives the time since `began`, without the wait for the television.
    pub fn frame(
        &mut self,
        began: Instant,
        now: Micros,
        input: &Input,
        inspect: impl FnOnce(&DrawList, usize),
    ) -> Duration {
        let aspect = self.aspect();
        let list = self.app.frame(now, input, aspect);
        let composing = began.elapsed();
        self.graphics.draw(list);
        let cost = self.graphics.cost();
        inspect(list, cost.dropped);
        let drawn = Instant::now();
        self.speaker.feed(|out| self.app.mix(out));
        composing + cost.processor_time + drawn.elapsed()
    }
}

/// Plays until the player quits or presses Reset or Power.
pub fn play(console: Console) {
    let start = console.started;
    let now = || start.elapsed().as_micros() as Micros;

    // IOS works on this while the media load, so that it has usually come by the first frame.
    let mut hardware_address = HardwareAddress::ask();
    let game = &mut Game::load(console);
    hardware_address.advance();
    game.app.watch_cards();
    #[cfg(feature = "wii")]
    let mut remotes = crate::wii::Remotes::start(&mut game.app);
    log::info!("loaded in {} ms", start.elapsed().as_millis());
    #[cfg(feature = "wii")]
    let (mut desk, mut front) = (crate::wii::Desk::new(), crate::wii::front::Front::new());

    while !game.app.wants_to_quit() && !interrupt::reset_button_is_down() {
        #[cfg(feature = "wii")]
        if front.was_pressed(remotes.was_power_pressed()) {
            break;
        }
        if let Some(address) = hardware_address.take() {
            game.app.stir(&address);
            log::info!("entropy: has the hardware address");
        }
        let (began, had_started) = (Instant::now(), game.app.has_started());
        game.run_storage(now());
        if game.app.has_started() && !had_started {
            log::info!("the menu is up after {} ms", start.elapsed().as_millis());
        }
        let aspect = game.aspect();
        #[cfg(feature = "wii")]
        let input = desk.read(now(), aspect, &mut game.app);
        #[cfg(feature = "cube")]
        let input = Input::default();
        let input = Input { pads: game.pads.read(), ..input };
        game.pads.rumble(game.app.rumble());
        #[cfg(feature = "wii")]
        let input = remotes.read(input, &mut game.app);
        let busy = game.frame(began, now(), &input, |_, _| {}).as_micros() as Micros;
        let Game { app, graphics, .. } = game;
        app.observe(Conditions { busy, ..Conditions::default() });
        app.describe(|| facts(graphics.video(), aspect));
        app.take_screenshot(|| capture::read_back(graphics));
    }
    game.pads.rumble(Default::default());
    game.app.leave(now());
    log::info!("used at most {} KiB of the heap", heap_use().peak >> 10);
}

fn facts(video: &Video, aspect: f32) -> Vec<Finding> {
    let (heap, Size { width, height }) = (heap_use(), video.size());
    let [spare, least] = [heap.now, heap.peak].map(|used| (heap.capacity - used) >> 10);
    let shape = if aspect > 1.5 { "16:9" } else { "4:3" };
    #[cfg(feature = "wii")]
    let machine = format!("{MACHINE}, {}", crate::wii::ios_version());
    #[cfg(feature = "cube")]
    let machine = MACHINE;
    let facts = [
        Finding::good("Machine", format!("{machine}, {spare} KiB free, {least} at the least")),
        Finding::good("Video", format!("{}, {shape}, {width}x{height}", video.standard().name())),
    ];
    facts.into_iter().chain(logger::warnings().map(|all| Finding::bad("Log", all))).collect()
}

/// A console has no source of randomness but its clocks. The game adds the timing of the player's
/// input, and a seed that it keeps on the card.
fn entropy() -> Vec<u8> {
    let calendar = boot_rom::calendar_seconds().unwrap_or_default();
    [time::ticks(), calendar.into()].into_iter().flat_map(u64::to_be_bytes).collect()
}
