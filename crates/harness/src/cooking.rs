//! A media folder as an input: each piece is a path on a line, and then that file's contents.

use asset::Pack;
use cook::{Options, Quality, Sources};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::game::Game;
use crate::input::{find, pieces};
use crate::machine::Machine;
use crate::{Outcome, file, media, screen};

thread_local! {
    /// Memory is counted by the thread, and a fuzzer wants runs that repeat.
    static THIS_THREAD: ThreadPool =
        ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().expect("it is in no pool");
}

pub(crate) fn named(path: &str, contents: impl AsRef<[u8]>) -> Vec<u8> {
    [path.as_bytes(), b"\n", contents.as_ref()].concat()
}

/// One of `import`'s, in a folder of the media.
pub(crate) fn fixture(folder: &str, path: &str) -> Vec<u8> {
    let name = path.rsplit('/').next().unwrap_or(path);
    named(&format!("{folder}/{name}"), file(&format!("crates/import/tests/fixtures/{path}")))
}

pub(crate) fn files(input: &[u8]) -> impl Iterator<Item = (&str, &[u8])> {
    pieces(input).filter_map(|piece| {
        let (path, contents) = piece.split_at(find(piece, b"\n")?);
        Some((str::from_utf8(path).ok()?, &contents[1..]))
    })
}

/// Makes the checksum of each page of an Ogg file true.
fn mend_pages(mut file: &mut [u8]) {
    const PAGES: crc::Crc<u32> =
        crc::Crc::<u32>::new(&crc::Algorithm { xorout: 0, ..crc::CRC_32_CKSUM });
    const SEGMENTS: usize = 26;
    while file.starts_with(b"OggS") && file.len() > SEGMENTS {
        let sizes = file[SEGMENTS + 1..].iter().take(file[SEGMENTS].into());
        let length = SEGMENTS + 1 + sizes.map(|&size| 1 + usize::from(size)).sum::<usize>();
        let page;
        (page, file) = file.split_at_mut(length.min(file.len()));
        page[22..SEGMENTS].fill(0);
        let checksum = PAGES.checksum(page);
        page[22..SEGMENTS].copy_from_slice(&checksum.to_le_bytes());
    }
}

/// All its packs as one. Whatever the cooker writes, the game has to read.
pub(crate) fn cook(input: &[u8]) -> Outcome<Pack> {
    let mut sources = Sources::default();
    for (path, contents) in files(input) {
        let mut contents = contents.to_vec();
        mend_pages(&mut contents);
        sources.insert(path, contents);
    }
    let options = Options { cache: None, quality: Quality::Draft, built_in: None };
    let cooked =
        THIS_THREAD.with(|pool| pool.install(|| cook::cook(&sources, &options, &|_| {})))?;
    let mut whole = Pack::default();
    for file in cooked.files {
        whole.append(Pack::from_bytes(&file).expect("a cooked pack can be read"))?;
    }
    Ok(whole)
}

/// Shows and plays what a pack holds. If that is a map, a game starts on it.
pub(crate) fn try_out(pack: Pack) -> Outcome {
    let (has_a_map, own_models) = (!pack.maps.is_empty(), pack.models.len());
    let whole = media::over_common(pack)?;
    let (models, for_a_game) = (whole.models.len(), has_a_map.then(|| whole.clone()));
    screen::exhibit(whole, models - own_models..models);
    for_a_game.map_or(Ok(()), |pack| Game::new(pack, Machine::default(), &[])?.play())
}

pub(crate) fn cook_and_try(input: &[u8]) -> Outcome {
    try_out(cook(input)?)
}

/// Settings that spare a model the search for its hulls, which is most of its cooking.
pub(crate) fn boxed(model: &str) -> Vec<u8> {
    named(&format!("models/{model}.cfg"), "solid box")
}
