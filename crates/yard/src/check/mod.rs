mod cost;

use std::path::{Path, PathBuf};

use asset::{Map, Pack};
use cook::Error;
use server::Machine;
use vfs::{Bundle, Item, Manifest, Memory, Progress, Volume};

use crate::Outcome;
use crate::cook::{BUILT_IN, Manner};
use cost::Cost;

const MIB: usize = 1 << 20;
/// What each console has left for a map and all that is mounted with it, beside the game itself.
const CONSOLES: [(&str, Cost); 2] = [
    (
        "GameCube",
        Cost {
            memory: 10 * MIB,
            textures: 6 * MIB,
            triangles: 40_000,
            bodies: Machine::CUBE.bodies,
        },
    ),
    (
        "Wii",
        Cost {
            memory: 32 * MIB,
            textures: 24 * MIB,
            triangles: 40_000,
            bodies: Machine::WII.bodies,
        },
    ),
];

/// Holds each map against what a GameCube and a Wii have room and time for. Fails if one is over,
/// or lacks a model, or if its night cannot be played well.
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Source files, a cooked folder or a packed file. Without it, the built-in media.
    #[arg(value_parser = dedicated::folder_parser())]
    media: Option<PathBuf>,
    #[command(flatten)]
    manner: Manner,
}

/// The packs of a set of media: the common one, and each map's.
struct Media(Pack, Vec<Pack>);

impl Media {
    fn of(
        manifest: &Manifest,
        mut read: impl FnMut(Item) -> Result<Vec<u8>, String>,
    ) -> Result<Self, String> {
        let mut open = |item: Item| {
            let file = read(item)?;
            let pack = (Item::of(&file) == item)
                .then(|| Pack::from_bytes(&file).map_err(|it| it.to_string()));
            pack.unwrap_or(Err("it does not match its hash".into()))
                .map_err(|it| format!("{}: {it}", item.path()))
        };
        let common = manifest.common.map(&mut open).transpose()?.unwrap_or_default();
        Ok(Self(common, manifest.maps.iter().map(|map| open(map.1)).collect::<Result<_, _>>()?))
    }

    fn on(volume: Result<impl Volume, vfs::Error>) -> Result<Self, String> {
        let mut volume = volume.map_err(|error| error.to_string())?;
        let manifest = Manifest::read(&mut volume).map_err(|error| error.to_string())?;
        Self::of(&manifest, |item| {
            let file =
                vfs::read_file(&mut volume, &item.path(), Item::MAX_BYTES, &Progress::default());
            file.map_err(|error| format!("{}: {error}", item.path()))
        })
    }

    fn at(place: &Path, manner: &Manner) -> Result<Self, Error> {
        let media = if place.join(vfs::MANIFEST_FILE).is_file() {
            Self::on(Ok(dedicated::Folder::new(place)))
        } else if place.extension().is_some_and(|it| it.eq_ignore_ascii_case("pack")) {
            Self::on(packed(
                std::fs::read(place).map_err(|error| Error::new(place.display(), error))?,
            ))
        } else {
            let cooked =
                manner.cook(|options, progress| cook::cook_path(place, options, progress))?;
            let mut files = cooked.files.into_iter();
            Self::of(&cooked.manifest, |_| Ok(files.next().unwrap_or_default()))
        };
        media.map_err(|cause| Error::new(place.display(), cause))
    }
}

fn packed(file: Vec<u8>) -> Result<Bundle<Memory>, vfs::Error> {
    let (mut memory, path) = (Memory::default(), vfs::Path::new("packed")?);
    memory.insert(&path, file)?;
    Bundle::open(memory, path)
}

pub(crate) fn run(Arguments { media, manner }: &Arguments) -> Outcome {
    let Media(mut shared, mut maps) = Media::on(Bundle::built_in(BUILT_IN))?;
    if let Some(place) = media {
        let Media(common, own) = Media::at(place, manner)?;
        shared.append(common)?;
        // Media without a map are used with the built-in ones.
        maps = if own.is_empty() { maps } else { own };
    }
    let (mut excesses, mut flawed) = (Vec::new(), Vec::new());
    for pack in maps {
        let mut whole = shared.clone();
        whole.append(pack)?;
        for map in &whole.maps {
            let mut over = print_table(&map.name, &Cost::of(&whole, map));
            for (console, budget) in &CONSOLES {
                // The engine also has only so much room for solids and joints.
                if let Err(error) = sim::World::new(&whole, map, budget.bodies) {
                    println!("  a {console} cannot host it: {error}");
                    over.extend((!over.contains(console)).then_some(*console));
                }
            }
            excesses.extend(over.iter().map(|console| format!("{} on a {console}", map.name)));
            let flaws = flaws(&whole, map);
            flaws.iter().for_each(|flaw| println!("  {flaw}"));
            flawed.extend(flaws.first().map(|flaw| format!("{}: {flaw}", map.name)));
        }
    }
    let over = (!excesses.is_empty()).then(|| format!("over budget: {}", excesses.join(", ")));
    let faults = Vec::from_iter(over.into_iter().chain(flawed));
    if faults.is_empty() { Ok(()) } else { Err(faults.join("; ").into()) }
}

/// What the game would put up with, and its players would not.
fn flaws(pack: &Pack, map: &Map) -> Vec<String> {
    let Ok(world) = sim::World::new(pack, map, Machine::PC.bodies) else { return Vec::new() };
    let missing = world.models().iter().filter(|name| pack.model(name).is_none());
    let missing = missing.map(|name| format!("no model is named {name:?}"));
    world.flaws().iter().map(ToString::to_string).chain(missing).collect()
}

/// Returns the consoles whose budgets it is over.
fn print_table(name: &str, cost: &Cost) -> Vec<&'static str> {
    println!("{name:<24}{:>10}{:>22}{:>22}", "needs", CONSOLES[0].0, CONSOLES[1].0);
    for (row, (label, needed, unit)) in cost.rows().into_iter().enumerate() {
        let cell = |(_, budget): &(&str, Cost)| {
            let allowed = budget.rows()[row].1;
            let share = if needed > allowed {
                "OVER".into()
            } else {
                format!("{}%", needed * 100 / allowed)
            };
            format!("{:>22}", format!("{share} of {}", allowed / unit))
        };
        println!(
            "  {label:<22}{:>10}{}",
            needed.div_ceil(unit),
            CONSOLES.iter().map(cell).collect::<String>()
        );
    }
    let is_over =
        |budget: &Cost| cost.rows().iter().zip(budget.rows()).any(|(it, most)| it.1 > most.1);
    CONSOLES.iter().filter(|(_, budget)| is_over(budget)).map(|(console, _)| *console).collect()
}
