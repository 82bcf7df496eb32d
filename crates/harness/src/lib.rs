//! Feeds any bytes to each parser, and uses what it reads as the game would. `cargo fuzz` runs
//! these, and `cargo test` replays each input that once went wrong. `docs/fuzzing.md` is the manual.
//!
//! | module | job |
//! | --- | --- |
//! | [`targets`] | a file for each kind of input: how it is laid out, sealed and used, and its seeds |
//! | `input` | one input as a list of pieces |
//! | `media`, `cooking` | a small map, among media that are quick to load; sources to packs |
//! | `screen`, `game`, `machine` | a console's renderer; the whole game on one; what that runs on |
//! | `wire`, `guest` | datagrams in memory; a client that seals whatever it is given |
//! | `controller`, `radio`, `remote` | the models that `wiimote` is tested against |

#[expect(dead_code, reason = "the model has more than the seeds need")]
#[path = "../../wiimote/tests/model/controller.rs"]
mod controller;
mod cooking;
mod game;
mod guest;
mod input;
mod machine;
mod media;
#[expect(dead_code, reason = "the model has more than the seeds need")]
#[path = "../../wiimote/tests/model/radio.rs"]
mod radio;
#[expect(dead_code, reason = "the model has more than the seeds need")]
#[path = "../../wiimote/tests/model/remote.rs"]
mod remote;
mod screen;
pub mod targets;
mod wire;

use std::fs;
use std::path::Path;

/// An error is the product's refusal of the input, which is no fault.
type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub struct Target {
    pub name: &'static str,
    /// Good inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
    run: fn(&[u8]) -> Outcome,
    /// The most memory that one input may take. Some formats allow a small file to ask for much.
    mebibytes: u64,
}

impl Target {
    /// Panics at a fault. Otherwise says why the input was refused, if it was.
    pub fn feed(&self, input: &[u8]) -> Result<(), String> {
        let mut outcome = Ok(());
        let run = || outcome = (self.run)(input).map_err(|refusal| refusal.to_string());
        let taken = allocation_counter::measure(run).bytes_max >> 20;
        assert!(taken <= self.mebibytes, "it took {taken} MiB");
        outcome
    }

    pub fn write_seeds(&self, folder: &Path) -> std::io::Result<()> {
        fs::create_dir_all(folder)?;
        let mut seeds = (self.seeds)().into_iter().enumerate();
        seeds.try_for_each(|(number, seed)| fs::write(folder.join(format!("seed-{number}")), seed))
    }
}

/// By its path from the root of the repository.
fn file(path: &str) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
    fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn sample(name: &str) -> Vec<u8> {
    file(&format!("tests/samples/{name}"))
}
