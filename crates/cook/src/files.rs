//! Replacing a file in one step.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

const RENAME_TRIES: u32 = 40;
const RENAME_PAUSE: Duration = Duration::from_millis(50);

/// Writes a file, which is never seen half written. `sync` makes that so after a power cut too.
pub fn replace_file(place: &Path, bytes: &[u8], sync: bool) -> io::Result<()> {
    let folder = Path::new(".").join(place.parent().unwrap_or(place));
    // The usual temporary file is private, and a web server could not read it.
    let create = |path: &Path| fs::File::create_new(path);
    let mut file = tempfile::Builder::new().make_in(folder, create)?;
    file.write_all(bytes)?;
    if sync {
        file.as_file().sync_all()?;
    }
    let mut draft = file.into_temp_path();
    rename_over(&draft, place)?;
    draft.disable_cleanup(true);
    Ok(())
}

/// As [`fs::rename`]. Windows may refuse that while a reader or a virus scanner has either file
/// open, so there it is tried for two seconds.
pub fn rename_over(draft: &Path, place: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_held = |error: &io::Error| {
        cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
    };
    for _ in 1..RENAME_TRIES {
        match fs::rename(draft, place) {
            Err(error) if is_held(&error) => thread::sleep(RENAME_PAUSE),
            result => return result,
        }
    }
    fs::rename(draft, place)
}
