//! A video with sound, which the program `ffmpeg` encodes as it is given.

mod matroska;

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use audio::Frame;
use glam::UVec2;

use crate::{Picture, Speaker};
use matroska::Track;

const INPUT: &str = "-nostdin -hide_banner -loglevel error -f matroska -i pipe:0";
/// Players want even sides and this pixel format. The codecs are those usual for the file's type.
const OUTPUT: &str = "-vf fps=60,crop=trunc(iw/2)*2:trunc(ih/2)*2,scale=out_color_matrix=bt709 \
    -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc bt709 -preset veryfast -y";
/// How many pictures can wait for ffmpeg.
const BACKLOG: usize = 8;
/// Sound is small, so a game in play keeps far more of it.
const SOUND_BACKLOG: usize = 4096;
/// Sound that is this many frames behind the pictures has had a gap, which is filled.
const LARGEST_LAG: u64 = Speaker::RATE as u64 / 20;
const MICROSECONDS: u64 = 1_000_000;
/// Without it, a console for ffmpeg opens over the game.
#[cfg(windows)]
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

#[derive(Debug, thiserror::Error)]
pub enum FilmError {
    #[error("a video needs the program ffmpeg, which is not installed or not on the PATH")]
    NoFfmpeg,
    #[error("ffmpeg could not be run: {0}")]
    Start(#[from] io::Error),
    #[error("ffmpeg failed: {0}")]
    Failed(String),
}

/// What happens when ffmpeg is slower than the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Pictures are left out.
    Live,
    /// The game waits.
    EveryFrame,
}

struct Take {
    microseconds: u64,
    picture: Option<Picture>,
    sound: Vec<Frame>,
}

pub struct Film {
    pace: Pace,
    takes: SyncSender<Take>,
    /// How many pictures are among them.
    waiting: Arc<AtomicUsize>,
    writer: JoinHandle<Result<(), FilmError>>,
}

impl Film {
    /// It replaces any `file`. Its pictures have the size of the first.
    pub fn start(file: &Path, pace: Pace) -> Result<Self, FilmError> {
        // With its protocol given, no name is taken for an option or an address.
        let mut name = OsString::from("file:");
        name.push(file);
        let mut command = Command::new("ffmpeg");
        command.args(INPUT.split_whitespace().chain(OUTPUT.split_whitespace())).arg(name);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        let ffmpeg = command.spawn().map_err(|error| match error.kind() {
            ErrorKind::NotFound => FilmError::NoFfmpeg,
            _ => error.into(),
        })?;
        let (takes, queue) = sync_channel(if pace == Pace::Live { SOUND_BACKLOG } else { BACKLOG });
        let waiting = Arc::<AtomicUsize>::default();
        let counted = waiting.clone();
        let writer = thread::Builder::new().spawn(move || run(ffmpeg, queue, &counted))?;
        Ok(Self { pace, takes, waiting, writer })
    }

    /// A frame, at its time since the first, and the sound that was mixed after it. Says whether
    /// the film can go on; if not, [`Film::finish`] says why.
    #[must_use]
    pub fn add(
        &self,
        microseconds: u64,
        sound: &[Frame],
        picture: impl FnOnce() -> Picture,
    ) -> bool {
        let has_room = self.pace == Pace::EveryFrame || self.waiting.load(Relaxed) < BACKLOG;
        self.waiting.fetch_add(has_room.into(), Relaxed);
        let take = Take { microseconds, picture: has_room.then(picture), sound: sound.into() };
        match self.pace {
            Pace::Live => self.takes.try_send(take).is_ok(),
            Pace::EveryFrame => self.takes.send(take).is_ok(),
        }
    }

    /// Waits until the file is whole.
    pub fn finish(self) -> Result<(), FilmError> {
        drop(self.takes);
        self.writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

fn run(mut ffmpeg: Child, takes: Receiver<Take>, waiting: &AtomicUsize) -> Result<(), FilmError> {
    let (input, errors) = ffmpeg.stdin.take().zip(ffmpeg.stderr.take()).expect("both are piped");
    // The first line names the cause. The rest are read so that ffmpeg never waits for that.
    let first_line =
        || BufReader::new(errors).split(b'\n').map_while(Result::ok).reduce(|first, _| first);
    let complaint = thread::Builder::new().spawn(first_line)?;
    let written = write(input, takes, waiting);
    let status = ffmpeg.wait()?;
    if status.success() && written.is_ok() {
        return Ok(());
    }
    let said =
        complaint.join().ok().flatten().map(|line| String::from_utf8_lossy(&line).into_owned());
    let Some(said) = said else { return Err(FilmError::Failed(status.to_string())) };
    // It starts with the address of whatever failed, in brackets.
    let words = said.strip_prefix('[').and_then(|it| it.split_once("] ")).map_or(&*said, |it| it.1);
    Err(FilmError::Failed(words.trim().replace(char::is_control, "?")))
}

fn write(mut input: ChildStdin, takes: Receiver<Take>, waiting: &AtomicUsize) -> io::Result<()> {
    let (mut size, mut sounded) = (None, 0);
    for Take { microseconds, picture, sound } in takes {
        if let Some(picture) = picture {
            if size.is_none() {
                input.write_all(&matroska::header(picture.size, Speaker::RATE))?;
            }
            let size = *size.get_or_insert(picture.size);
            let pixels =
                if picture.size == size { picture.pixels } else { stretched(&picture, size) };
            matroska::write_block(
                &mut input,
                Track::Pictures,
                microseconds,
                pixels.as_flattened(),
            )?;
            waiting.fetch_sub(1, Relaxed);
        }
        let due = microseconds * u64::from(Speaker::RATE) / MICROSECONDS;
        let lag = due.saturating_sub(sounded + sound.len() as u64);
        let gap = std::iter::repeat_n([0; 2], if lag > LARGEST_LAG { lag as usize } else { 0 });
        let bytes: Vec<u8> = gap.chain(sound).flatten().flat_map(i16::to_le_bytes).collect();
        if !bytes.is_empty() {
            let time = sounded * MICROSECONDS / u64::from(Speaker::RATE);
            matroska::write_block(&mut input, Track::Sound, time, &bytes)?;
            sounded += (bytes.len() / size_of::<Frame>()) as u64;
        }
    }
    Ok(())
}

/// For a window that has changed its size.
fn stretched(picture: &Picture, size: UVec2) -> Vec<[u8; 3]> {
    let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y)));
    let sources = places.map(|place| place * picture.size / size);
    sources.map(|from| picture.pixels[(from.y * picture.size.x + from.x) as usize]).collect()
}
