//! `crateyard`: the game in a window.

#![windows_subsystem = "windows"]

mod complaints;
mod config_file;
mod flags;
mod output;
mod replay_video;
mod virtual_time;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use app::input::{Input, Mouse};
use app::{App, Battery, Conditions, InlineHost, Launch, Machine, Platform, Stock};
use dedicated::{Clock, Cooker, ThreadHost, ThreadWorker, UdpNetwork, UserFolder};
use draw::Renderer;
use net::Micros;
use platform_pc::{Devices, Power, Screen, Style};
use protocol::replay;

use complaints::Complaints;
use flags::Flags;
use output::Output;
use virtual_time::VirtualTime;

static MEDIA: &[u8] = include_bytes!("../../../../media/builtin.pack");
const DEFAULT_NAME: &str = "PC";
/// The size of a console's picture.
const SCREENSHOT: Style = Style::Repeatable { width: 640, height: 480 };

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let complaints = Complaints::open();
    dedicated::log_to_stderr();
    let Err(error) = run() else { return ExitCode::SUCCESS };
    complaints.make(&error.to_string().replace(char::is_control, "?"));
    ExitCode::FAILURE
}

fn run() -> Outcome {
    let flags: Flags = dedicated::read_flags()?;
    let (stock, ()) = Stock::built_in(MEDIA, |_| {})?;
    let cache = UserFolder::Cache.path().map(|folder| folder.join("downloads"));
    let launch = Launch {
        default_name: DEFAULT_NAME.into(),
        arguments: flags.settings(),
        config: flags.config.as_deref().map(config_file::read).transpose()?,
        cache: cache.and_then(|folder| dedicated::place_of(&folder).ok()),
        quality: None,
        skips_main_menu: flags.screenshot.is_some(),
        exit: None,
    };
    let mut platform = Platform {
        network: Box::<UdpNetwork>::default(),
        worker: Box::new(ThreadWorker::start()?),
        media_worker: Box::new(ThreadWorker::start()?),
        kitchen: Some(Arc::new(Cooker::new(MEDIA))),
        host: Box::<ThreadHost>::default(),
        machine: Machine::PC,
        entropy: dedicated::system_entropy()?.into(),
        launch,
    };
    platform.check_arguments(&stock, || thread::sleep(Duration::from_millis(2)))?;
    let replay = flags.replay.as_deref().map(read_replay).transpose()?;
    let game = Game { platform, stock, replay };
    match (&flags.screenshot, &flags.video) {
        (Some(file), _) => game.photograph(flags.frames, file),
        (_, Some(file)) => replay_video::make(game, file, flags.size),
        _ => game.play(),
    }
}

fn read_replay(path: &Path) -> Result<Vec<u8>, String> {
    let about = |cause: &dyn Error| format!("{}: {cause}", path.display());
    let file = dedicated::read_file(path, replay::MAX_BYTES).map_err(|error| about(&error))?;
    replay::Reader::new(&file).map_err(|error| about(&error))?;
    Ok(file)
}

/// How long the last frame took, and the battery.
type Load = (Micros, Option<Battery>);

/// One frame, after any change of media.
fn show(app: &mut App, screen: &mut Screen, now: Micros, input: &Input, load: Load) -> Outcome {
    let (busy, battery) = load;
    let mut loaded = Ok(());
    app.run_storage(now, |pack| loaded = screen.load(pack));
    loaded?;
    screen.set_quality(app.quality());
    app.observe(Conditions { detail: screen.detail(), busy, battery });
    screen.draw(app.frame(now, input, screen.aspect()));
    if let Some(notice) = screen.take_notice() {
        app.warn(&notice);
    }
    Ok(screen.check()?)
}

struct Game {
    platform: Platform,
    stock: Stock,
    replay: Option<Vec<u8>>,
}

impl Game {
    fn play(self) -> Outcome {
        let mut screen = Screen::open(&self.stock.pack, Style::Play)?;
        let mut devices = Devices::new(&screen)?;
        let mut app = self.start(&screen)?;
        let (clock, mut power) = (Clock::start(), Power::default());
        let mut output = Output::default();
        app.offer_video();
        while !app.wants_to_quit()
            && let Some(input) = devices.poll(&screen)
        {
            let load = (screen.busy().as_micros() as Micros, power.battery());
            show(&mut app, &mut screen, clock.now(), &input, load)?;
            output.frame(clock.now(), &mut app, &mut screen);
            devices.capture_mouse(app.wants_mouse());
        }
        app.leave(clock.now());
        output.close(&mut app);
        Ok(())
    }

    fn photograph(mut self, frames: u32, file: &Path) -> Outcome {
        let mut screen = Screen::open(&self.stock.pack, SCREENSHOT)?;
        let mut devices = Devices::new(&screen)?;
        let mut time = VirtualTime::start();
        self.keep_in_step()?;
        self.platform.network = time.watch(UdpNetwork::default());
        let mut app = self.start(&screen)?;
        let untouched = Input { mouse: Some(Mouse::default()), ..Input::default() };
        let mut shown = 0;
        while shown < frames && devices.poll(&screen).is_some() {
            show(&mut app, &mut screen, time.next_frame(), &untouched, (0, None))?;
            shown += 1;
        }
        app.leave(time.next_frame());
        if shown < frames {
            return Err("stopped before the screenshot".into());
        }
        Ok(screen
            .picture()
            .save_png(file)
            .map_err(|error| format!("cannot write {}: {error}", file.display()))?)
    }

    /// Nothing runs between frames, so that a game on virtual time repeats.
    fn keep_in_step(&mut self) -> Outcome {
        self.platform.worker = Box::new(ThreadWorker::start()?.in_step());
        self.platform.host = Box::<InlineHost>::default();
        Ok(())
    }

    fn start(mut self, screen: &Screen) -> Outcome<App> {
        self.platform.launch.quality = Some(screen.usual_quality());
        let mut app = App::new(self.platform, self.stock)?;
        if let Some(file) = self.replay {
            app.watch(file.into()).map_err(|error| format!("the replay is {error}"))?;
        }
        Ok(app)
    }
}
