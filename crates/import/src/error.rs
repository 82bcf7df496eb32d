use std::fmt::Display;

/// One line, which names the file and, where it is known, the line or byte in it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    pub fn new(place: impl Display, cause: impl Display) -> Self {
        // File names and words from a file are the maker's, and must not steer a terminal.
        Self(format!("{place}: {cause}").replace(char::is_control, "\u{fffd}"))
    }

    pub fn at(file: &str, line: usize, cause: impl Display) -> Self {
        Self::new(format_args!("{file}:{line}"), cause)
    }

    pub(crate) fn at_byte(file: &str, offset: usize, cause: impl Display) -> Self {
        Self::new(format_args!("{file}: byte {offset}"), cause)
    }
}
