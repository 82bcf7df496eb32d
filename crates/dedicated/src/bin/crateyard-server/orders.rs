//! What comes from outside the game: lines typed at the console, and signals to stop.

use std::io::{self, BufRead, Read, stdin};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

/// A longer line is cut here.
const LONGEST_LINE: u64 = 4096;

pub(crate) struct Orders {
    lines: Receiver<String>,
    is_signalled: Arc<AtomicBool>,
}

impl Orders {
    /// `nudge` is called after each line. The end of the input is no order, so that the server can
    /// run as a service.
    pub(crate) fn listen(nudge: impl Fn() + Clone + Send + Sync + 'static) -> Result<Self, String> {
        let is_signalled = Arc::<AtomicBool>::default();
        catch_signals(is_signalled.clone(), nudge.clone())
            .map_err(|error| format!("cannot catch signals: {error}"))?;
        let (sender, lines) = sync_channel(16);
        thread::spawn(move || {
            while read_line().is_some_and(|line| sender.send(line).is_ok()) {
                nudge();
            }
        });
        Ok(Self { lines, is_signalled })
    }

    pub(crate) fn next(&self) -> Option<Order> {
        if self.is_signalled.load(Ordering::Relaxed) {
            return Some(Order::Stop);
        }
        let line = self.lines.try_recv().ok()?;
        let is_stop = ["stop", "quit"].iter().any(|word| line.trim().eq_ignore_ascii_case(word));
        Some(if is_stop { Order::Stop } else { Order::Line(line) })
    }
}

pub(crate) enum Order {
    Line(String),
    Stop,
}

/// A signal cuts any wait short by itself.
#[cfg(unix)]
fn catch_signals(is_signalled: Arc<AtomicBool>, _nudge: impl Fn()) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    // Under nohup there is no terminal, and its closing must stay ignored.
    let hang_up = io::IsTerminal::is_terminal(&io::stdout()).then_some(SIGHUP);
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up) {
        signal_hook::flag::register(signal, is_signalled.clone())?;
    }
    Ok(())
}

#[cfg(windows)]
fn catch_signals(
    is_signalled: Arc<AtomicBool>,
    nudge: impl Fn() + Send + Sync + 'static,
) -> io::Result<()> {
    dedicated::windows::on_stop(move || {
        is_signalled.store(true, Ordering::Relaxed);
        nudge();
    })
}

fn read_line() -> Option<String> {
    wait_for_the_terminal();
    let (mut input, mut line) = (stdin().lock(), Vec::new());
    input
        .by_ref()
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut line)
        .ok()
        .filter(|&length| length > 0)?;
    if !line.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(String::from_utf8_lossy(&line).into())
}

/// A program in a shell's background is halted if it reads the terminal.
fn wait_for_the_terminal() {
    #[cfg(unix)]
    while rustix::termios::tcgetpgrp(stdin()).is_ok_and(|front| front != rustix::process::getpgrp())
    {
        thread::sleep(std::time::Duration::from_secs(1));
    }
}
