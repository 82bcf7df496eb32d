//! What a node says by its name and its properties.
//!
//! It is a statement if its name starts with a keyword, or its property `kind` is one. Its fields
//! are the `key=value` words of its name, and its other properties.

use std::collections::BTreeSet;

use import::{LightKind, Node};

use super::statement::Statement;
use crate::fields::Fields;

/// Nothing is named so by chance.
const PLAIN_KEYWORDS: [&str; 5] = ["scenery", "decor", "backdrop", "collider", "prop"];
/// A mesh may well be a "Water tower" or a "Door frame".
const COMMON_WORDS: [&str; 9] =
    ["sky", "spawn", "door", "water", "portal", "trigger", "waypoint", "challenge", "controller"];
/// These never count in the name of a mesh.
const KEYWORDS_OF_EMPTIES: [&str; 9] =
    ["room", "joint", "menu", "sun", "lamp", "spot", "ambient", "fog", "lightmap"];

pub(super) enum Said {
    Nothing,
    /// It starts with this keyword, and is taken for scenery.
    Perhaps(String),
    Statement(Box<Statement>),
}

/// Blender tells copies apart with `.001`, which after a `=` may be part of the value.
fn without_copy_number<'a>(name: &'a str, all: &BTreeSet<&str>) -> &'a str {
    let is_number = |end: &str| end.len() == 3 && end.bytes().all(|it| it.is_ascii_digit());
    let Some((stem, _)) = name.rsplit_once('.').filter(|(_, end)| is_number(end)) else {
        return name;
    };
    let is_copy = match stem.rsplit(' ').next().and_then(|word| word.split_once('=')) {
        Some((key, value)) => {
            let has_fraction = value.rsplit(',').next().is_some_and(|last| last.contains('.'));
            all.contains(stem) || has_fraction || key.eq_ignore_ascii_case("title")
        }
        None => true,
    };
    if is_copy { stem } else { name }
}

/// `all` has the name of every node.
pub(super) fn read(node: &Node, all: &BTreeSet<&str>) -> Result<Said, String> {
    let name = without_copy_number(&node.name, all).trim();
    let (first, rest) =
        name.split_at(name.find(|it: char| !it.is_alphabetic()).unwrap_or(name.len()));
    let first = first.to_lowercase();
    let is_among = |word: &str, lists: &[&[&str]]| lists.iter().any(|list| list.contains(&word));
    let is_keyword =
        |word: &str| is_among(word, &[&PLAIN_KEYWORDS, &COMMON_WORDS, &KEYWORDS_OF_EMPTIES]);
    let is_unclear =
        rest.contains(char::is_alphabetic) == (first != "controller") && !rest.contains('=');
    let kind =
        node.properties.iter().find(|it| it.0 == "kind").map(|it| it.1.trim().to_lowercase());
    let (keyword, rest) = match (kind, node.light.map(|light| light.kind)) {
        (Some(kind), _) if is_keyword(&kind) => (kind, name),
        (_, Some(LightKind::Sun)) => ("sun".into(), name),
        (_, Some(LightKind::Point)) => ("lamp".into(), name),
        (_, Some(LightKind::Spot { .. })) => ("spot".into(), name),
        _ if node.mesh.is_none() && is_keyword(&first) => (first, rest),
        _ if is_unclear && is_among(&first, &[&COMMON_WORDS]) => return Ok(Said::Perhaps(first)),
        _ if is_among(&first, &[&PLAIN_KEYWORDS, &COMMON_WORDS]) => (first, rest),
        _ => return Ok(Said::Nothing),
    };

    let (mut fields, mut subject) = (Fields::default(), Vec::new());
    let rest = Vec::from_iter(rest.split('=').map(str::trim)).join("=");
    for word in rest.trim_start_matches(['_', '-', ':', '.']).split_whitespace() {
        match word.split_once('=') {
            Some((key, value)) => fields.add(key, value)?,
            None => subject.push(word),
        }
    }
    let mut properties = node.properties.iter().filter(|it| it.0 != "kind");
    properties.try_for_each(|(key, value)| fields.add(key, value))?;
    let subject = subject.join(" ").to_lowercase();
    Ok(Said::Statement(Statement { keyword, subject, fields, ..Statement::default() }.into()))
}
