use std::path::{Path, PathBuf};
use std::{thread::sleep, time::Duration, time::Instant};

use cook::{Cooked, Error, Options, Quality, Report};
use indicatif::{ProgressBar, ProgressStyle};

use crate::Outcome;

pub(crate) static BUILT_IN: &[u8] = include_bytes!("../../../media/builtin.pack");
const LOOKS_EVERY: Duration = Duration::from_millis(250);
const BAR_STEPS: u64 = 1000;

/// Cooks source files into a folder that the game, the server or any web server can use.
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A media folder, or one map, model or terrain.
    source: PathBuf,
    /// The folder to write. It is left as it was if anything goes wrong.
    #[arg(value_parser = dedicated::folder_parser())]
    out: PathBuf,
    /// Cook again whenever a source changes. A game that uses the folder reloads.
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    manner: Manner,
}

#[derive(clap::Args)]
pub(crate) struct Manner {
    /// Bake light quickly, and more roughly.
    #[arg(long)]
    draft: bool,
    /// Keep earlier results here, and not in your cache folder.
    #[arg(long, value_name = "FOLDER")]
    cache: Option<PathBuf>,
    /// Use no earlier results, and keep none.
    #[arg(long, conflicts_with = "cache")]
    fresh: bool,
}

impl Manner {
    /// Runs the cooker with a progress bar, and prints its warnings.
    pub(crate) fn cook(
        &self,
        cook: impl FnOnce(&Options, &(dyn Fn(Report) + Sync)) -> Result<Cooked, Error>,
    ) -> Result<Cooked, Error> {
        let options = Options {
            cache: self.cache.clone().or(Options::default().cache).filter(|_| !self.fresh),
            quality: if self.draft { Quality::Draft } else { Quality::Full },
            built_in: Some(BUILT_IN),
        };
        let style = ProgressStyle::with_template("[{bar:30}] {percent:>3}% {wide_msg}");
        let style = style.expect("the template is sound").progress_chars("=> ");
        let bar = ProgressBar::new(BAR_STEPS).with_style(style);
        let cooked = cook(&options, &|Report { done, doing }| {
            bar.set_position((done * BAR_STEPS as f32) as u64);
            bar.set_message(doing.to_owned());
        });
        bar.finish_and_clear();
        cooked.iter().flat_map(|it| &it.warnings).for_each(|it| eprintln!("yard: warning: {it}"));
        cooked
    }
}

pub(crate) fn run(arguments: &Arguments) -> Outcome {
    if !arguments.watch {
        return Ok(once(arguments)?);
    }
    // A source that is not there is a mistake in the command, which waiting will not mend.
    arguments.source.metadata().map_err(|error| Error::new(arguments.source.display(), error))?;
    let mut stamp = cook::stamp(&arguments.source).map(Some)?;
    println!("watching for changes; Ctrl-C stops");
    loop {
        if let Err(error) = once(arguments) {
            eprintln!("yard: {error}");
        }
        stamp = next_change(&arguments.source, stamp);
    }
}

fn once(Arguments { source, out, manner, .. }: &Arguments) -> Result<(), Error> {
    let start = Instant::now();
    let Cooked { manifest, files, reused, made, .. } =
        manner.cook(|options, progress| cook::cook_folder(source, out, options, progress))?;
    let names: Vec<_> = manifest.maps.iter().map(|(name, _)| name.as_str()).collect();
    let maps = if names.is_empty() { "no map".into() } else { names.join(", ") };
    let kibibytes = files.iter().map(Vec::len).sum::<usize>().div_ceil(1024);
    let seconds = start.elapsed().as_secs_f32();
    println!("cooked {maps}: {kibibytes} KiB in {seconds:.1} s ({made} made, {reused} reused)");
    Ok(())
}

/// Waits until the sources have changed and are still again, since an export writes for a while.
fn next_change(source: &Path, cooked: Option<u64>) -> Option<u64> {
    let mut last = cooked;
    loop {
        sleep(LOOKS_EVERY);
        let now = cook::stamp(source).ok();
        if std::mem::replace(&mut last, now) == now && now != cooked {
            return now;
        }
    }
}
