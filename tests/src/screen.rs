//! A virtual X display.

use std::ffi::OsStr;
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::{Namespace, PATIENCE, Picture, Process, Tolerance, run};

/// Display numbers are private to a namespace. These stay clear of any real display's all the same.
static NEXT_DISPLAY: AtomicU32 = AtomicU32::new(700);

const LOOK_EVERY: Duration = Duration::from_millis(100);
/// A picture that has not changed for this long is taken to be finished.
const STILL_FOR: Duration = Duration::from_secs(2);

/// Runs a test's `body` with a display of its own, and these variables. SDL takes its display from
/// the environment, so the test runs itself again.
pub fn on_a_display(variables: &[(&str, &str)], body: impl FnOnce()) {
    const ON_DISPLAY: &str = "TEST_HAS_ITS_DISPLAY";
    if std::env::var_os(ON_DISPLAY).is_some() {
        return body();
    }
    let (network, test) = (Namespace::new(), thread::current());
    let display = Screen::start(&network, 640, 480);
    let mut again = display.command(std::env::current_exe().expect("the test's own program"));
    again.env(ON_DISPLAY, "1").envs(variables.iter().copied());
    again.args([
        "--exact",
        test.name().expect("a test's name"),
        "--include-ignored",
        "--nocapture",
    ]);
    assert!(run(&mut again).contains("1 passed"));
}

/// Xvfb with no window manager, so a window of the screen's size fills it exactly.
pub struct Screen<'a> {
    namespace: &'a Namespace,
    display: String,
    _server: Process,
    folder: TempDir,
}

impl<'a> Screen<'a> {
    pub fn start(namespace: &'a Namespace, width: usize, height: usize) -> Self {
        let number = NEXT_DISPLAY.fetch_add(1, Ordering::Relaxed).to_string();
        let display = format!(":{number}");
        let folder = tempfile::tempdir().expect("a temporary folder");
        let mut command = namespace.command("Xvfb");
        command.args([&display, "-screen", "0", &format!("{width}x{height}x24")]);
        // That leaves the abstract socket, which belongs to the namespace and leaves no file.
        command.args(["-nolisten", "tcp", "-nolisten", "unix"]);
        // A key that a test holds is one press, however long the machine takes.
        command.arg("-r");
        command.args(["-displayfd", "1", "-nocursor", "-noreset", "-fbdir"]).arg(folder.path());
        let mut server = Process::spawn("Xvfb", command);
        server.wait_until("its display number", |line| (line == number).then_some(()));
        Self { namespace, display, _server: server, folder }
    }

    /// A command that runs `program` in the namespace and on this display, with software OpenGL.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = self.namespace.command(program);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command.env("SDL_VIDEODRIVER", "x11").env("LIBGL_ALWAYS_SOFTWARE", "1");
        command.env("SDL_AUDIODRIVER", "dummy");
        command
    }

    /// Waits for a program's window, and puts it at the top left.
    pub fn move_window_to_corner(&self, program: &Process) {
        let mut command = self.command("timeout");
        command.args([
            &PATIENCE.as_secs().to_string(),
            "xdotool",
            "search",
            "--sync",
            "--onlyvisible",
        ]);
        command.args(["--all", "--pid", &program.id().to_string(), "--name", ".*"]);
        run(command.args(["windowmove", "0", "0"]));
    }

    /// What is on the screen at this instant, which may be part of one frame and part of the next.
    pub fn capture(&self) -> Picture {
        // Xvfb keeps the screen in this file, as an X window dump: big-endian words, a palette,
        // then pixels of blue, green, red and a spare byte.
        const PALETTE_ENTRY_BYTES: usize = 12;
        let dump = std::fs::read(self.folder.path().join("Xvfb_screen0")).expect("Xvfb's screen");
        let [header_bytes, width, height, palette_entries] =
            [0, 4, 5, 19].map(|word| u32::from_be_bytes(dump.as_chunks().0[word]) as usize);
        let pixels = dump[header_bytes + palette_entries * PALETTE_ENTRY_BYTES..].as_chunks().0;
        let pixels =
            pixels[..width * height].iter().map(|&[blue, green, red, _]| [red, green, blue]);
        Picture { width, height, pixels: pixels.collect() }
    }

    /// The first picture that `accept` takes. `what` is for the failure's message.
    #[track_caller]
    pub fn wait_until(&self, what: &str, accept: impl FnMut(&Picture) -> bool) -> Picture {
        self.watch(accept).unwrap_or_else(|_| panic!("the screen never showed {what}"))
    }

    /// The first picture that is not blank and stays as it is.
    #[track_caller]
    pub fn wait_until_still(&self) -> Picture {
        self.wait_until("a still picture", self.stillness())
    }

    fn stillness(&self) -> impl FnMut(&Picture) -> bool {
        let mut last = (self.capture(), Instant::now());
        move |picture| {
            if *picture != last.0 {
                last = (picture.clone(), Instant::now());
            }
            !picture.is_blank() && last.1.elapsed() > STILL_FOR
        }
    }

    /// Waits for the screen to show `tests/pictures/NAME.png`; see [`Picture::assert_matches`].
    #[track_caller]
    pub fn expect_picture(&self, name: &str, tolerance: Tolerance) {
        let reference = Picture::reference(name);
        // With nothing to wait for, the best sign of the right moment is that nothing moves.
        let take_still = reference.is_none() || Picture::accepting();
        let mut is_still = self.stillness();
        let (Ok(picture) | Err(picture)) = self.watch(|picture| {
            reference.as_ref().is_some_and(|reference| picture.matches(reference, tolerance))
                || (take_still && is_still(picture))
        });
        picture.assert_matches(name, tolerance);
    }

    /// The first picture that is accepted, or else the last that was seen.
    fn watch(&self, mut accept: impl FnMut(&Picture) -> bool) -> Result<Picture, Picture> {
        let start = Instant::now();
        loop {
            let picture = self.capture();
            if accept(&picture) {
                return Ok(picture);
            } else if start.elapsed() > PATIENCE {
                return Err(picture);
            }
            thread::sleep(LOOK_EVERY);
        }
    }
}
