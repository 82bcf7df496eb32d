//! A release archive, built and unpacked.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use tests::{run, script, tool};

pub(crate) struct Archive {
    /// It holds the archive's contents, and nothing else at first.
    pub(crate) home: TempDir,
    /// The folder with the programs.
    pub(crate) inside: PathBuf,
}

impl Archive {
    /// Checks what every archive has: one folder, its read-me, and the licences that all need.
    pub(crate) fn unpack(kind: &str) -> Self {
        let (built, home) = (TempDir::new().unwrap(), TempDir::new().unwrap());
        let file = run(script("dist").arg(kind).arg(built.path()));
        let file = file.trim_end();
        let [program, option] =
            if file.ends_with(".zip") { ["unzip", "-q"] } else { ["tar", "-xf"] };
        run(tool(program).args([option, file]).current_dir(&home));

        let mut inside = home.path().to_owned();
        while let [only] = &names(&inside)[..] {
            inside.push(only);
        }
        let archive = Self { home, inside };
        assert_ne!(archive.inside, archive.home.path(), "it unpacks all over the place");
        assert!(archive.text("README.txt").contains(env!("CARGO_PKG_VERSION")));
        for (file, words) in [
            ("crateyard-mit.txt", "Permission is hereby granted"),
            ("crateyard-apache.txt", "Apache License"),
            ("font.txt", "SIL OPEN FONT LICENSE"),
            ("rust.html", "The Rust Standard Library"),
            ("crates.txt", "Julian R Seward"),
        ] {
            assert!(archive.text(&format!("licences/{file}")).contains(words), "{file}");
        }
        archive
    }

    pub(crate) fn text(&self, path: &str) -> String {
        fs::read_to_string(self.inside.join(path)).expect(path)
    }

    /// Besides the read-me and the licences.
    pub(crate) fn files(&self) -> Vec<String> {
        let is_paper = |name: &String| ["README.txt", "licences"].contains(&name.as_str());
        names(&self.inside).into_iter().filter(|name| !is_paper(name)).collect()
    }

    #[track_caller]
    pub(crate) fn assert_credits(&self, linked: &[&str], not_linked: &[&str]) {
        let page = self.text("licences/crates.txt");
        for name in linked.iter().chain(not_linked) {
            assert_eq!(page.contains(&format!("\n{name} ")), linked.contains(name), "{name}");
        }
    }
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}
