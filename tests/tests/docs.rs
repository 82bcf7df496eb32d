//! The manual's links lead somewhere, and each limit names a test that exists.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let below = |path: PathBuf| match path.is_dir() {
        true if path.ends_with("target") => Vec::new(),
        true => files_in(&path, extension),
        false => Vec::from_iter(path.extension().is_some_and(|it| it == extension).then_some(path)),
    };
    paths.flat_map(below).collect()
}

/// A page's lines, but for its blocks of code.
fn prose(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    text.split("```").step_by(2).flat_map(str::lines).map(String::from).collect()
}

/// As GitHub makes them.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |line: &String| {
        let title = line.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' ')?;
        let is_kept = |c: char| c.is_alphanumeric() || ['-', '_'].contains(&c);
        Some(title.to_lowercase().replace(' ', "-").replace(|c| !is_kept(c), ""))
    };
    prose(page).iter().filter_map(anchor).collect()
}

fn between<'a>(line: &'a str, open: &'a str, close: &'a str) -> impl Iterator<Item = &'a str> {
    line.split(open).skip(1).filter_map(move |rest| Some(rest.split_once(close)?.0))
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut pages = files_in(&repository().join("docs"), "md");
    pages.push(repository().join("README.md"));
    let mut broken = Vec::new();
    for page in pages {
        for line in prose(&page) {
            let links = between(&line, "](", ")").chain(between(&line, "src=\"", "\""));
            for link in links.filter(|link| !link.contains("://")) {
                let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
                let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
                if !file.exists() || !anchor.is_empty() && !anchors(&file).contains(&anchor.into())
                {
                    broken.push(format!("{}: {link}", page.display()));
                }
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

/// Each test by its name, and as `file::name`.
fn tests() -> BTreeSet<String> {
    let folders = ["crates", "platform-pc", "tests"].map(|name| repository().join(name));
    let mut names = BTreeSet::new();
    for file in folders.iter().flat_map(|folder| files_in(folder, "rs")) {
        let (code, stem) = (fs::read_to_string(&file).unwrap(), file.file_stem().unwrap());
        for name in code.split("#[test]").skip(1).filter_map(|it| between(it, "fn ", "(").next()) {
            names.extend([name.into(), format!("{}::{name}", stem.display())]);
        }
    }
    names
}

#[test]
fn every_limit_names_a_test_that_exists() {
    let (lines, tests) = (prose(&repository().join("docs/limits.md")), tests());
    let tables = lines.split(|line| !line.starts_with('|'));
    let rows: Vec<_> = tables.flat_map(|table| table.iter().skip(2)).collect();
    let is_tested = |row: &str| {
        let names = between(row, "<!--", "-->").flat_map(str::split_whitespace);
        names.map(|name| tests.contains(name)).min() == Some(true)
    };
    let untested: Vec<_> = rows.iter().filter(|row| !is_tested(row)).collect();
    assert!(!rows.is_empty() && untested.is_empty(), "{untested:#?}");
}
