//! `licences [CARGO TREE'S OPTIONS]` prints the licences of the crates that those packages link for
//! that target. It fails if one is not allowed, or has no text.
//!
//! | module | job |
//! | --- | --- |
//! | `linked` | asks cargo which crates there are |
//! | `terms` | which licences are allowed, and where a crate keeps their texts |

mod linked;
mod terms;

use std::collections::BTreeMap;
use std::process::ExitCode;

use linked::Crate;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    match linked::crates(std::env::args().skip(1)).and_then(|crates| notices(&crates)) {
        Ok(text) => {
            print!("{text}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("licences: {error}");
            ExitCode::FAILURE
        }
    }
}

/// The list of crates, and then each different text once, under the names of those that carry it.
fn notices(crates: &[Crate]) -> Outcome<String> {
    let mut page =
        String::from("These crates, from https://crates.io, are part of the program.\n\n");
    let mut by_words = BTreeMap::<String, (Vec<String>, String)>::new();
    for it in crates {
        page += &format!("{it}: {}\n", it.licence);
        for (file, text) in terms::texts(it, crates).map_err(|cause| format!("{it}: {cause}"))? {
            let words = text.split_whitespace().collect();
            by_words.entry(words).or_insert((Vec::new(), text)).0.push(format!("{it}: {file}"));
        }
    }
    let mut sections = Vec::from_iter(by_words.into_values());
    sections.sort();
    let rule = "=".repeat(79);
    for (owners, text) in sections {
        page += &format!("\n{rule}\n{}\n{rule}\n\n{}\n", owners.join("\n"), text.trim_end());
    }
    Ok(page)
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    /// Each with its name and its text.
    type Files<'a> = &'a [(&'a str, &'a str)];

    /// Of crates that are each a name, a licence and files.
    fn page(crates: &[(&str, &str, Files)]) -> Result<String, String> {
        let home = TempDir::new().unwrap();
        let crates = crates.iter().map(|&(name, licence, files)| {
            let folder = home.path().join(name);
            std::fs::create_dir(&folder).unwrap();
            for (file, text) in files {
                std::fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
                std::fs::write(folder.join(file), text).unwrap();
            }
            let (name, version, licence) = (name.into(), "1.0.0".into(), licence.into());
            Crate { name, version, licence, folder, features: Vec::new() }
        });
        notices(&Vec::from_iter(crates)).map_err(|error| error.to_string())
    }

    #[test]
    fn a_shared_text_stands_once_under_all_its_crates() {
        let page = page(&[
            ("a", "MIT/Apache-2.0", &[("LICENSE-MIT", "Do as you like."), ("lib.rs", "code")]),
            ("b", "MIT", &[("LICENSES/MIT.txt", "Do as\nyou like."), ("NOTICE", "By Ann.")]),
        ]);
        let page = page.unwrap();
        assert!(page.contains("a 1.0.0: LICENSE-MIT\nb 1.0.0: LICENSES/MIT.txt\n"), "{page}");
        assert_eq!(page.matches("you like").count(), 1);
        assert!(page.contains("By Ann.") && !page.contains("code"));
    }

    #[test]
    fn a_licence_that_cannot_be_avoided_must_be_allowed() {
        let with = |licence| page(&[("a", licence, &[("COPYING", "Terms.")])]);
        assert!(with("MIT OR GPL-3.0-only").is_ok());
        for licence in ["GPL-3.0-only", "MIT AND LGPL-2.1-or-later", "(MIT OR Zlib) AND MPL-2.0"] {
            assert_eq!(with(licence), Err(format!("a 1.0.0: {licence} is not allowed")));
        }
        for licence in ["", "see our site"] {
            assert!(with(licence).unwrap_err().ends_with("is not an SPDX expression"));
        }
    }

    #[test]
    fn only_the_apache_licence_can_do_without_a_file() {
        assert!(page(&[("a", "MIT OR Apache-2.0", &[])]).unwrap().contains("Version 2.0"));
        assert_eq!(page(&[("a", "MIT", &[])]), Err("a 1.0.0: it has no licence file".into()));
    }
}
