//! Writes files on a thread of its own, so that a slow disk never holds up a step.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::thread::{self, JoinHandle};

use dedicated::replace_file;

use crate::data::about;

enum Job {
    Replace(PathBuf, Vec<u8>),
    BackUp(PathBuf),
    Shelve(PathBuf, Vec<u8>),
    RecordTo(PathBuf, File),
    Record(Vec<u8>),
}

pub(crate) struct Scribe {
    jobs: Sender<Job>,
    /// Gives the outcome of the last replacement.
    thread: JoinHandle<Result<(), String>>,
}

/// Writes to the first of `PATH.old`, `PATH.2.old` and so on that is free.
fn shelve(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (mut name, mut number) = (path.with_added_extension("old"), 1);
    while name.try_exists()? {
        number += 1;
        name = path.with_added_extension(format!("{number}.old"));
    }
    replace_file(&name, bytes)
}

fn back_up(path: &Path) -> Result<(), String> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        read => read.and_then(|bytes| shelve(path, &bytes)),
    }
    .map_err(|error| about(path, error))
}

/// A file that is `owed` a backup stays until it has one.
fn replace(path: &Path, bytes: &[u8], owed: &mut HashSet<PathBuf>) -> Result<(), String> {
    if owed.contains(path) {
        back_up(path).map_err(|error| format!("{error}, in backing it up"))?;
        owed.remove(path);
    }
    replace_file(path, bytes).map_err(|error| about(path, error))
}

/// By itself glibc returns only the end of its heap, so the holes that saves and visitors leave would add up.
fn return_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code, reason = "only the C library can do it")]
    // SAFETY: it takes no pointer, and may be called from any thread.
    unsafe {
        libc::malloc_trim(0);
    }
}

impl Scribe {
    pub(crate) fn start() -> Self {
        let (jobs, queue) = channel();
        let thread = thread::spawn(move || {
            let (mut outcome, mut replay, mut owed) = (Ok(()), None, HashSet::new());
            for job in queue {
                match job {
                    Job::Replace(path, bytes) => {
                        outcome = replace(&path, &bytes, &mut owed);
                        drop(bytes);
                        return_free_memory();
                        match &outcome {
                            Ok(()) => log::info!("saved {}", path.display()),
                            Err(error) => log::warn!("cannot save {error}"),
                        }
                    }
                    Job::BackUp(path) => {
                        if let Err(error) = back_up(&path) {
                            log::warn!("cannot back up {error}");
                            owed.insert(path);
                        }
                    }
                    Job::Shelve(path, bytes) => {
                        if let Err(error) = shelve(&path, &bytes) {
                            log::warn!("cannot save {}", about(&path, error));
                        }
                    }
                    Job::RecordTo(path, file) => replay = Some((path, file)),
                    Job::Record(bytes) => {
                        if let Some((path, file)) = &mut replay
                            && let Err(error) = file.write_all(&bytes)
                        {
                            // What follows a gap could not be played.
                            log::warn!("the replay ends here: {}", about(path, error));
                            replay = None;
                        }
                    }
                }
            }
            outcome
        });
        Self { jobs, thread }
    }

    pub(crate) fn replace(&self, path: PathBuf, bytes: Vec<u8>) {
        self.give(Job::Replace(path, bytes));
    }

    /// Copies a file, if there is one, to a new name that ends in `.old`. Until that has been done
    /// the file is not replaced.
    pub(crate) fn back_up(&self, path: PathBuf) {
        self.give(Job::BackUp(path));
    }

    /// Writes what would be a backup of `path`.
    pub(crate) fn shelve(&self, path: PathBuf, bytes: Vec<u8>) {
        self.give(Job::Shelve(path, bytes));
    }

    pub(crate) fn record_to(&self, path: PathBuf, file: File) {
        self.give(Job::RecordTo(path, file));
    }

    pub(crate) fn record(&self, bytes: Vec<u8>) {
        if !bytes.is_empty() {
            self.give(Job::Record(bytes));
        }
    }

    fn give(&self, job: Job) {
        self.jobs.send(job).expect("the thread runs until it is finished");
    }

    /// Waits for everything to be written, and says whether the last replacement was.
    pub(crate) fn finish(self) -> Result<(), String> {
        drop(self.jobs);
        self.thread.join().unwrap_or_else(|_| Err("the thread that writes files failed".into()))
    }
}
