//! Which licences may be shipped, and the files that must go with them.

use std::fs;
use std::path::{Path, PathBuf};

use spdx::{Expression, LicenseReq, ParseMode};

use crate::Outcome;
use crate::linked::Crate;

/// None of these asks for more than its notice to be kept.
const ALLOWED: [&str; 11] = [
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "BSL-1.0",
    "bzip2-1.0.6",
    "ISC",
    "MIT",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
];
/// How the names of licence files, and of folders of them, start.
const NAMES: [&str; 6] = ["licens", "licenc", "copying", "copyright", "notice", "unlicense"];
/// Unlike the others, this text names no owner, so any copy will do.
const APACHE: &str = include_str!("../../../LICENSE-APACHE");
/// What `sdl2-sys` builds in with its feature `bundled`. HIDAPI offers a choice, of which this is one.
const SDL: [&str; 3] =
    ["SDL/LICENSE.txt", "SDL/src/hidapi/LICENSE-bsd.txt", "SDL/src/video/yuv2rgb/LICENSE"];

/// The name and the text of each of a crate's licence files. `all` are the crates linked with it.
pub(crate) fn texts(it: &Crate, all: &[Crate]) -> Outcome<Vec<(String, String)>> {
    let licence = Expression::parse_mode(&it.licence, ParseMode::LAX)
        .map_err(|_| format!("{:?} is not an SPDX expression", it.licence))?;
    let is_met_by = |names: &[&str]| {
        licence.evaluate(|part: &LicenseReq| {
            part.license.id().is_some_and(|id| names.contains(&id.name))
        })
    };
    if !is_met_by(&ALLOWED) {
        return Err(format!("{} is not allowed", it.licence).into());
    }
    // The bindings' licence is only in the crate that wraps them, from the same repository.
    let keeper =
        all.iter().find(|other| it.name == "sdl2-sys" && other.name == "sdl2").unwrap_or(it);
    let mut texts = read_all(&keeper.folder, licence_files(&keeper.folder)?)?;
    if it.name == "sdl2-sys" && it.features.iter().any(|feature| feature == "bundled") {
        texts.extend(read_all(&it.folder, SDL.map(|file| it.folder.join(file)).into())?);
    }
    match texts.is_empty() {
        true if is_met_by(&["Apache-2.0"]) => Ok(vec![("Apache-2.0".into(), APACHE.into())]),
        true => Err("it has no licence file".into()),
        false => Ok(texts),
    }
}

fn licence_files(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let entries = |folder: &Path| -> std::io::Result<Vec<_>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
    };
    let mut files = Vec::new();
    for path in entries(folder)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if NAMES.iter().any(|start| name.starts_with(start)) {
            files.extend(if path.is_dir() { entries(&path)? } else { vec![path] });
        }
    }
    files.sort();
    Ok(files)
}

fn read_all(folder: &Path, files: Vec<PathBuf>) -> Outcome<Vec<(String, String)>> {
    let read = |file: PathBuf| {
        let name = file.strip_prefix(folder)?.display().to_string();
        let bytes = fs::read(&file).map_err(|error| format!("{name}: {error}"))?;
        Ok((name, String::from_utf8_lossy(&bytes).replace("\r\n", "\n")))
    };
    files.into_iter().map(read).collect()
}
