use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

/// A draft is `NAME.crateyard-NUMBER.new`.
const DRAFT_MARK: &str = "crateyard-";
/// A younger one may be another program's work in hand.
const STALE_AFTER: Duration = Duration::from_secs(600);

/// The whole of an ordinary file, unless it has more than `limit` bytes.
pub fn read_file(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("larger than the limit of {limit} bytes"));
    let kind = fs::metadata(path)?;
    if !kind.is_file() {
        return Err(io::Error::other("not a file"));
    }
    if kind.len() > limit as u64 {
        return Err(too_large());
    }
    // The file may be growing.
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Gives `path` new contents so that, whenever the program or the machine stops, it holds either
/// the old or the new. Only its owner can read it, since it may hold a key or a password.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|old| old.permissions().readonly()) {
        let kind = io::ErrorKind::PermissionDenied;
        return Err(io::Error::new(kind, "the file is marked as read-only"));
    }
    let folder = path.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
    remove_stale_drafts(folder);
    let number = getrandom::u64().map_err(|error| io::Error::other(error.to_string()))?;
    let draft = path.with_added_extension(format!("{DRAFT_MARK}{number:016x}.new"));
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.open(&draft)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    if let Err(error) = written.and_then(|()| cook::rename_over(&draft, path)) {
        let _ = fs::remove_file(&draft);
        return Err(error);
    }
    // Makes the rename last. Not every file system can sync a folder.
    let _ = open_folder(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

#[cfg(not(windows))]
fn open_folder(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// Windows opens a folder only with this flag, and flushes only what is open for writing.
#[cfg(windows)]
fn open_folder(folder: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    use windows_sys::Win32::Storage::FileSystem::FILE_FLAG_BACKUP_SEMANTICS;
    File::options().write(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(folder)
}

/// Those that a crash has left.
fn remove_stale_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_str().is_some_and(is_draft) && age() > Some(STALE_AFTER) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_draft(name: &str) -> bool {
    let parts = name.strip_suffix(".new").and_then(|name| name.rsplit_once('.'));
    let number = parts.and_then(|(_, last)| last.strip_prefix(DRAFT_MARK));
    number.is_some_and(|it| it.len() == 16 && it.bytes().all(|digit| digit.is_ascii_hexdigit()))
}
