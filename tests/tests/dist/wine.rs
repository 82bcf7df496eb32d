//! A fresh Windows, as Wine makes it, whose drive `D:` holds the unpacked zip.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;
use tests::{Screen, repository};

use crate::archive::Archive;

/// No programs for .NET and web pages are asked for, and nothing is added to the user's menus.
const LEFT_OUT: &str = "mscoree,mshtml,winemenubuilder.exe=";

pub(crate) struct Wine<'a> {
    screen: &'a Screen<'a>,
    archive: &'a Archive,
    prefix: TempDir,
}

impl<'a> Wine<'a> {
    pub(crate) fn start(screen: &'a Screen, archive: &'a Archive) -> Self {
        let wine = Self { screen, archive, prefix: TempDir::new().unwrap() };
        // What these leave running would hold a pipe open.
        for step in [["--server", "--persistent=300"], ["wineboot", "--init"]] {
            let status = wine.command(&step).stdout(Stdio::null()).stderr(Stdio::null()).status();
            assert!(status.unwrap().success(), "wine {step:?} failed; run scripts/setup test-dist");
        }
        // `Z:` is this whole machine, with the checkout.
        let drives = wine.prefix.path().join("dosdevices");
        fs::remove_file(drives.join("z:")).unwrap();
        let _ = fs::remove_file(drives.join("d:"));
        std::os::unix::fs::symlink(archive.home.path(), drives.join("d:")).unwrap();
        wine
    }

    /// It starts in the folder of the programs.
    pub(crate) fn command(&self, words: &[&str]) -> Command {
        let mut command = self.screen.command(repository().join("scripts/wine"));
        command.args(words).current_dir(&self.archive.inside).env_remove("SDL_VIDEODRIVER");
        command.env("WINEPREFIX", self.prefix.path()).env("WINEDLLOVERRIDES", LEFT_OUT);
        command.env("WINEDEBUG", "-all").env("LC_ALL", "C.UTF-8");
        command
    }

    /// `%APPDATA%\crateyard`
    pub(crate) fn games_folder(&self) -> PathBuf {
        let users = fs::read_dir(self.prefix.path().join("drive_c/users")).unwrap().flatten();
        let mut folders = users.map(|user| user.path().join("AppData/Roaming/crateyard"));
        folders.find(|folder| folder.is_dir()).expect("the game's folder")
    }
}

impl Drop for Wine<'_> {
    /// Ends the programs of this prefix alone.
    fn drop(&mut self) {
        let _ = self.command(&["--server", "--kill"]).status();
    }
}
