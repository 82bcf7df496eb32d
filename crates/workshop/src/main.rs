//! Draws and models the built-in media, and saves them as the files that any maker's tools would.
//!
//! `kit` has the tools: a canvas, a model builder, and writers of OBJ, GLB and MD3. `textures`,
//! `icons`, `toys`, `junk`, `parts`, `dummy`, `car`, `player`, `yard`, `reef` and `night` are the
//! art, in the colours of `palette` and the materials of `materials`. The `catalogue` lists
//! what is loose.

mod car;
mod card_art;
mod catalogue;
mod dummy;
mod icons;
mod junk;
mod kit;
mod materials;
mod night;
mod palette;
mod parts;
mod player;
mod reef;
mod sounds;
mod textures;
mod toys;
mod yard;

use std::{
    collections::BTreeMap,
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::Parser;
use cook::Typeface;

use catalogue::{CAR_SETTINGS, FLAG, KINDS, PIECES};
use kit::export;

/// Writes the built-in media's textures, models and map again, over those in MEDIA.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The media folder. Signs are lettered with its fonts/text.otf.
    media: PathBuf,
}

fn main() -> ExitCode {
    match run(&Arguments::parse().media) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("workshop: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(media: &Path) -> Result<(), Box<dyn Error>> {
    let font = media.join("fonts/text.otf");
    let bytes = fs::read(&font).map_err(|error| format!("{font:?}: {error}"))?;
    let typeface = Typeface::parse(&bytes).ok_or_else(|| format!("{font:?} is not a font"))?;
    for (name, contents) in files(&typeface)? {
        let path = media.join(name);
        fs::create_dir_all(path.parent().unwrap_or(media))
            .and_then(|()| fs::write(&path, contents))
            .map_err(|error| format!("{path:?}: {error}"))?;
    }
    Ok(())
}

/// By path from the media folder.
fn files(typeface: &Typeface) -> image::ImageResult<BTreeMap<String, Vec<u8>>> {
    let mut files = BTreeMap::new();
    let textures = textures::all(typeface).into_iter().map(|(name, canvas)| (name.into(), canvas));
    for (name, canvas) in textures.chain(icons::all()) {
        files.insert(format!("{name}.png"), canvas.png()?);
    }

    files.insert("card-art.bin".into(), card_art::file(typeface));

    let scenery = yard::scenery();
    files.insert("maps/yard.map".into(), yard::map(&scenery).into());
    files.insert("maps/yard/solids.obj".into(), export::solids(&scenery).into());
    files.insert("models/player.glb".into(), player::file());
    files.insert("models/flag.md3".into(), kit::md3(&junk::flag()));
    let settings = KINDS.iter().chain([&FLAG]).map(|it| (it.name, it.settings));
    let settings = settings.chain(PIECES.map(|(name, _)| (name, "solid hull")));
    for (name, text) in settings.chain([("car", CAR_SETTINGS), ("player", "solid hull")]) {
        files.insert(format!("models/{name}.cfg"), format!("{}\n", text.trim()).into());
    }

    let fixed = [
        ("maps/yard/scenery", scenery),
        ("maps/yard/backdrop", yard::backdrop()),
        ("maps/yard/sky", yard::sky()),
        ("models/car", car::car()),
        ("models/placeholder", toys::placeholder()),
        ("models/player-crate", toys::player_crate()),
        ("models/shadow-round", toys::shadow(materials::ROUND_SHADOW)),
        ("models/shadow-square", toys::shadow(materials::SQUARE_SHADOW)),
    ];
    let loose = KINDS.iter().filter_map(|it| Some((format!("models/{}", it.name), it.model?())));
    let loose = loose.chain(PIECES.map(|(name, model)| (format!("models/{name}"), model())));
    let loose = loose.chain(night::add_to(&mut files));
    let mut models: Vec<_> =
        fixed.into_iter().map(|(name, model)| (name.into(), model)).chain(loose).collect();
    models.extend(reef::add_to(&mut files)?);
    files.insert(export::LIBRARY.into(), export::mtl(models.iter().map(|(_, model)| model)).into());
    for (name, model) in &models {
        files.insert(format!("{name}.obj"), export::obj(name, model).into());
    }
    sounds::add_to(&mut files);
    Ok(files)
}
