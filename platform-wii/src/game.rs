//! The game's loop, which is the same on both consoles.

use alloc::{boxed::Box, format, string::String, vec::Vec};

use app::input::Input;
use app::{App, Conditions, InlineHost, Launch, Machine, Platform, Stock};
use draw::Renderer;
use net::Micros;

use crate::graphics::Graphics;
use crate::hw::time::{self, Instant};
use crate::hw::{boot_rom, interrupt};
use crate::runtime::media;
use crate::video::{Size, Video};
use crate::{Console, HardwareAddress, MACHINE, Pads, Speaker, capture, heap_use};

/// Wires the drivers to the game.
pub fn load(console: Console) -> (App, Graphics, Pads, Speaker) {
    let Console { arguments, video, gpu, pads, speaker, storage, network, .. } = console;
    let (stock, graphics) = Stock::built_in(media::take(), |pack| Graphics::new(gpu, video, pack))
        .expect("the built-in media are whole");
    let (host, start) = (InlineHost::with_listener(Box::new(network.listener())), Instant::now());
    let platform = Platform {
        host: Box::new(host.timed_by(move || start.elapsed().as_micros() as Micros)),
        network: Box::new(network),
        media_worker: Box::new(storage.another()),
        worker: Box::new(storage),
        kitchen: None,
        machine: if cfg!(feature = "wii") { Machine::WII } else { Machine::CUBE },
        entropy: entropy(),
        launch: Launch { default_name: MACHINE.into(), arguments, ..Launch::default() },
    };
    let mut app = App::new(platform, stock).expect("the built-in media are complete");
    app.start_sound(Speaker::RATE);
    (app, graphics, pads, speaker)
}

/// Plays until the player quits or presses Reset or Power.
pub fn play(console: Console) {
    let start = console.started;
    let now = || start.elapsed().as_micros() as Micros;

    // IOS works on this while the media load, so that it has usually come by the first frame.
    let mut hardware_address = HardwareAddress::ask();
    let (mut app, mut graphics, mut pads, mut speaker) = load(console);
    hardware_address.advance();
    app.watch_cards();
    #[cfg(feature = "wii")]
    let mut remotes = crate::wii::Remotes::start(&mut app);
    log::info!("loaded in {} ms", start.elapsed().as_millis());
    #[cfg(feature = "wii")]
    let (mut desk, mut front) = (crate::wii::Desk::new(), crate::wii::front::Front::new());

    while !app.wants_to_quit() && !interrupt::reset_button_is_down() {
        #[cfg(feature = "wii")]
        if front.was_pressed(remotes.was_power_pressed()) {
            break;
        }
        if let Some(address) = hardware_address.take() {
            app.stir(&address);
            log::info!("entropy: has the hardware address");
        }
        let began = Instant::now();
        let had_started = app.has_started();
        app.run_storage(now(), |pack| graphics.load(pack));
        if app.has_started() && !had_started {
            log::info!("the menu is up after {} ms", start.elapsed().as_millis());
        }
        let aspect = app.aspect().unwrap_or(graphics.aspect());
        #[cfg(feature = "wii")]
        let input = desk.read(now(), aspect, &mut app);
        #[cfg(feature = "cube")]
        let input = Input::default();
        let input = Input { pads: pads.read(), ..input };
        pads.rumble(app.rumble());
        #[cfg(feature = "wii")]
        let input = remotes.read(input, &mut app);
        let list = app.frame(now(), &input, aspect);
        let composing = began.elapsed();
        graphics.draw(list);
        let drawn = Instant::now();
        speaker.feed(|out| app.mix(out));
        let busy = composing + graphics.cost().processor_time + drawn.elapsed();
        app.observe(Conditions { busy: busy.as_micros() as Micros, ..Conditions::default() });
        app.describe(|| facts(graphics.video(), aspect));
        app.take_screenshot(|| capture::read_back(&mut graphics));
    }
    app.leave(now());
    log::info!("used at most {} KiB of the heap", heap_use().peak >> 10);
}

fn facts(video: &Video, aspect: f32) -> Vec<(&'static str, String)> {
    let (heap, Size { width, height }) = (heap_use(), video.size());
    let [spare, least] = [heap.now, heap.peak].map(|used| (heap.capacity - used) >> 10);
    let shape = if aspect > 1.5 { "16:9" } else { "4:3" };
    let machine = format!("{MACHINE}, {spare} KiB free, {least} at the least");
    [
        ("Machine", machine),
        ("Video", format!("{}, {shape}, {width}x{height}", video.standard().name())),
    ]
    .into()
}

/// A console has no source of randomness but its clocks. The game adds the timing of the player's
/// input, and a seed that it keeps on the card.
fn entropy() -> Vec<u8> {
    let calendar = boot_rom::calendar_seconds().unwrap_or_default();
    [time::ticks(), calendar.into()].into_iter().flat_map(u64::to_be_bytes).collect()
}
