//! Child processes.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// How long any wait may last. It only ends a test that has already failed, so it is generous.
pub const PATIENCE: Duration = Duration::from_secs(120);
const TAIL_LINES: usize = 40;

/// Tests that keep a core or two busy hold this, so that they run one at a time.
pub fn turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A command that also finds the tools which Debian keeps off a user's `PATH`.
pub fn tool(program: impl AsRef<OsStr>) -> Command {
    let mut path = std::env::var_os("PATH").unwrap_or_default();
    path.push(":/usr/sbin:/sbin");
    let mut command = Command::new(program);
    command.env("PATH", path);
    command
}

/// A command that runs one of the repository's `scripts/`.
pub fn script(name: &str) -> Command {
    builder(crate::repository().join("scripts").join(name))
}

/// A command for a program that may run cargo.
pub(crate) fn builder(program: impl AsRef<OsStr>) -> Command {
    let mut command = tool(program);
    // Cargo describes this package to the test. A build script that watches those variables would
    // run again whenever a test and a person took turns to build.
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

/// Runs a command that must succeed, and returns its standard output.
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| cannot_start(command, &error));
    let [results, errors] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(output.status.success(), "{command:?} failed ({}):\n{results}{errors}", output.status);
    results.into_owned()
}

fn cannot_start(command: &Command, error: &std::io::Error) -> ! {
    panic!("cannot start {command:?}: {error}. `scripts/setup test` installs what tests need")
}

/// A running program. Its standard output and error are read as one stream of lines; each wait
/// goes on from the line after the last one's match.
pub struct Process {
    name: String,
    child: Child,
    incoming: Receiver<String>,
    lines: Vec<String>,
    /// How many lines the waits have passed.
    seen: usize,
    last_words: Option<&'static str>,
    /// For each wait. A test whose program works for minutes without a word raises it.
    pub patience: Duration,
}

impl Process {
    /// `name` is for messages.
    pub fn spawn(name: &str, command: Command) -> Self {
        Self::spawn_with(name, command, str::to_owned)
    }

    /// As [`spawn`](Self::spawn), with each line passed through `tidy`.
    pub(crate) fn spawn_with(name: &str, mut command: Command, tidy: fn(&str) -> String) -> Self {
        let (reader, writer) = std::io::pipe().expect("a pipe");
        command.stdin(Stdio::piped()).stdout(writer.try_clone().expect("a pipe")).stderr(writer);
        let child = command.spawn().unwrap_or_else(|error| cannot_start(&command, &error));
        let (sender, incoming) = mpsc::channel();
        thread::spawn(move || {
            let mut lines = BufReader::new(reader).split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(tidy(String::from_utf8_lossy(&line).trim_end())))
        });
        Self {
            name: name.into(),
            child,
            incoming,
            lines: Vec::new(),
            seen: 0,
            last_words: None,
            patience: PATIENCE,
        }
    }

    /// Makes a wait fail at once on this line, for a program that crashes without exiting.
    pub(crate) fn dies_with(mut self, line: &'static str) -> Self {
        self.last_words = Some(line);
        self
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Types a line at the program's standard input.
    pub fn type_line(&mut self, line: &str) {
        let input = self.child.stdin.as_mut().expect("a running program");
        writeln!(input, "{line}").expect("a program that reads");
    }

    /// Sends the program a signal, such as `TERM`.
    pub fn signal(&self, name: &str) {
        run(Command::new("sh").args(["-c", "kill -s $0 $1", name, &self.id().to_string()]));
    }

    /// Ends it at once, as `kill -9` does.
    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    /// The next line that contains `text`.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        self.wait_until(&format!("{text:?}"), |line| line.contains(text).then(|| line.into()))
    }

    /// What `matcher` makes of the next line that it accepts. `what` is for the failure's message.
    #[track_caller]
    pub fn wait_until<T>(&mut self, what: &str, mut matcher: impl FnMut(&str) -> Option<T>) -> T {
        let deadline = Instant::now() + self.patience;
        loop {
            while let Some(line) = self.lines.get(self.seen) {
                self.seen += 1;
                if let Some(found) = matcher(line) {
                    return found;
                }
                assert!(self.last_words != Some(line), "{} crashed before {what}", self.name);
            }
            match self.receive(deadline) {
                Ok(()) => {}
                Err(RecvTimeoutError::Timeout) => panic!("{} never gave {what}", self.name),
                Err(RecvTimeoutError::Disconnected) => panic!("{} ended before {what}", self.name),
            }
        }
    }

    /// Waits for the program to end by itself.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        let deadline = Instant::now() + self.patience;
        loop {
            match self.receive(deadline) {
                Ok(()) => {}
                Err(RecvTimeoutError::Timeout) => panic!("{} never ended", self.name),
                Err(RecvTimeoutError::Disconnected) => {
                    return self.child.wait().expect("our child");
                }
            }
        }
    }

    /// Every line so far.
    pub fn lines(&mut self) -> &[String] {
        self.lines.extend(self.incoming.try_iter());
        &self.lines
    }

    /// Makes the next wait look only at lines that are yet to come.
    pub fn skip_lines(&mut self) {
        self.seen = self.lines().len();
    }

    fn receive(&mut self, deadline: Instant) -> Result<(), RecvTimeoutError> {
        let left =
            deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout)?;
        self.lines.push(self.incoming.recv_timeout(left)?);
        Ok(())
    }
}

impl Drop for Process {
    /// Whichever assertion failed, the test's output shows what each of its programs last said.
    fn drop(&mut self) {
        self.kill();
        if thread::panicking() && !self.lines().is_empty() {
            let mut lines = self.lines.clone();
            lines.dedup();
            let tail = &lines[lines.len().saturating_sub(TAIL_LINES)..];
            eprintln!("---- the last lines of {} ----\n{}", self.name, tail.join("\n"));
        }
    }
}
