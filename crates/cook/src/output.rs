//! The folder of cooked media. Packs are named by their hashes and the manifest is replaced last,
//! so a reader always finds one whole set.

use std::{fs, io, path::Path};

use vfs::{MANIFEST_FILE, Manifest};

use crate::{Cooked, Error, Sources, replace_file};

/// What `out` holds now, if it is a place to write to.
pub(crate) fn check(source: &Path, out: &Path) -> Result<Manifest, Error> {
    let refuse = |cause: &dyn std::fmt::Display| Error::new(out.display(), cause);
    // Cooked output is passed over when sources are read, so it would hide any beside it.
    let home = if source.is_dir() { source } else { source.parent().unwrap_or(source) };
    if let [Ok(out), Ok(home)] = [out, &Path::new(".").join(home)].map(Path::canonicalize) {
        let holds_sources =
            || Sources::read(&out).is_ok_and(|it| it.files().any(|it| it.path != MANIFEST_FILE));
        if out == home || out.starts_with(&home) && holds_sources() {
            return Err(refuse(&"the cooked media need a folder of their own"));
        }
    }
    match fs::read(out.join(MANIFEST_FILE)) {
        Ok(file) => Manifest::from_bytes(&file).map_err(|error| {
            refuse(&format!("its {MANIFEST_FILE} is not one that this cooker wrote ({error})"))
        }),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Manifest::default()),
        Err(error) => Err(refuse(&error)),
    }
}

/// Removes only the packs that `before` names, and that are needed no more.
pub(crate) fn write(out: &Path, cooked: &Cooked, before: &Manifest) -> Result<(), Error> {
    let put = |name: &str, bytes: &[u8]| {
        let place = out.join(name);
        let is_there = fs::read(&place).is_ok_and(|old| old == bytes);
        if is_there { Ok(()) } else { replace_file(&place, bytes, true) }
    };
    let remove_all_but = |all: &Manifest, kept: &Manifest| {
        for item in all.items().filter(|item| kept.items().all(|it| it != *item)) {
            let _ = fs::remove_file(out.join(item.path().to_string()));
        }
    };
    let mut packs = cooked.manifest.items().zip(&cooked.files);
    let written = fs::create_dir_all(out)
        .and_then(|()| packs.try_for_each(|(item, file)| put(&item.path().to_string(), file)))
        .and_then(|()| put(MANIFEST_FILE, cooked.manifest.to_string().as_bytes()));
    match written {
        Ok(()) => remove_all_but(before, &cooked.manifest),
        Err(_) => remove_all_but(&cooked.manifest, before),
    }
    written.map_err(|error| Error::new(out.display(), error))
}
