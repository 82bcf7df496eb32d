//! What the game does with a volume, whatever is beneath it.

use vfs::{Error, Kind, Path, Volume};

/// Folders that lead in circles have no end.
const MOST_ENTRIES: usize = 24;

/// Lists its folders, and reads both ends of each file. Gives the files' paths.
pub(super) fn explore(volume: &mut dyn Volume) -> Result<Vec<Path>, Error> {
    volume.list(&Path::ROOT)?;
    let (mut folders, mut files, mut budget) = (vec![Path::ROOT], Vec::new(), 0..MOST_ENTRIES);
    while let Some(folder) = folders.pop() {
        for (entry, _) in volume.list(&folder).into_iter().flatten().zip(&mut budget) {
            assert!(Path::new(&entry.name).is_ok(), "{:?} is listed", entry.name);
            let Ok(path) = folder.join(&entry.name) else { continue };
            let Ok(Kind::File { bytes }) = volume.stat(&path) else {
                folders.push(path);
                continue;
            };
            for offset in [0, bytes.saturating_sub(700), u64::MAX] {
                _ = volume.read(&path, offset, &mut [0; 9000]);
            }
            files.push(path);
        }
    }
    Ok(files)
}

/// Explores it, replaces one file, removes another and adds a third.
pub(super) fn live_on(volume: &mut dyn Volume) -> Result<(), Error> {
    let files = explore(volume)?;
    let replaced = files.first().map_or(Ok(()), |file| volume.replace(file, &[1; 700]));
    let removed = files.last().map_or(Ok(()), |file| volume.remove(file));
    volume.replace(&Path::new("apps/saves/A name that is long.world")?, &[2; 1500])?;
    replaced.and(removed).and(explore(volume).map(drop))
}
