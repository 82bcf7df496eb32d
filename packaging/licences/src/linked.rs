//! `cargo tree` knows exactly what one build links, and `cargo metadata` where each crate lies.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::Outcome;

/// Macros and build scripts run in the compiler, and are not part of the program.
const TREE: &str =
    "tree --locked --edges normal,no-proc-macro --prefix none --no-dedupe --format {p}|{f}";

pub(crate) struct Crate {
    pub(crate) name: String,
    pub(crate) version: String,
    pub(crate) licence: String,
    pub(crate) folder: PathBuf,
    pub(crate) features: Vec<String>,
}

impl fmt::Display for Crate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.name, self.version)
    }
}

/// In order of name, and without the workspace's own.
pub(crate) fn crates(selection: impl Iterator<Item = String>) -> Outcome<Vec<Crate>> {
    let tree = cargo(TREE, selection)?;
    let metadata: Value =
        serde_json::from_str(&cargo("metadata --locked --format-version 1", [])?)?;
    let list = |key: &str| metadata[key].as_array().ok_or(format!("cargo gave no {key}"));
    let (packages, ours) = (list("packages")?, list("workspace_members")?);

    let mut crates = Vec::new();
    for line in BTreeSet::from_iter(tree.lines().filter(|line| !line.is_empty())) {
        let unknown = || format!("cargo's metadata lack {line}");
        let (name, rest) = line.split_once(" v").ok_or_else(unknown)?;
        let version = rest.split([' ', '|']).next().unwrap_or_default();
        let package = packages.iter().find(|it| it["name"] == name && it["version"] == version);
        let package = package.ok_or_else(unknown)?;
        if ours.contains(&package["id"]) {
            continue;
        }
        let text = |key: &str| package[key].as_str().unwrap_or_default();
        let features = rest.rsplit('|').next().unwrap_or_default();
        crates.push(Crate {
            name: name.into(),
            version: version.into(),
            licence: text("license").into(),
            folder: Path::new(text("manifest_path")).with_file_name(""),
            features: features.split(',').map(String::from).collect(),
        });
    }
    Ok(crates)
}

fn cargo(words: &str, more: impl IntoIterator<Item = String>) -> Outcome<String> {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    let output = command.args(words.split(' ')).args(more).stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err(format!("{command:?} failed").into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
