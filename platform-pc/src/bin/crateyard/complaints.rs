//! Where the game says why it cannot go on.

use std::{panic, thread};

use sdl2::messagebox::{MessageBoxFlag, show_simple_message_box};

pub(crate) enum Complaints {
    StandardError,
    /// On Windows, a game that was started by a double click has no standard error.
    MessageBox,
}

impl Complaints {
    /// Panics go there too.
    pub(crate) fn open() -> Self {
        if has_standard_error() {
            return Self::StandardError;
        }
        panic::set_hook(Box::new(|panic| {
            let thread = thread::current();
            let part = thread.name().unwrap_or("unnamed");
            Self::MessageBox.make(&format!("the game has a bug: its {part} thread {panic}"));
        }));
        Self::MessageBox
    }

    pub(crate) fn make(&self, cause: &str) {
        match self {
            Self::StandardError => eprintln!("crateyard: {cause}"),
            Self::MessageBox => {
                let text = format!("Crateyard cannot go on:\n\n{cause}");
                _ = show_simple_message_box(
                    MessageBoxFlag::ERROR,
                    "Crateyard stopped",
                    &text,
                    None,
                );
            }
        }
    }
}

fn has_standard_error() -> bool {
    #[cfg(windows)]
    return dedicated::windows::join_the_terminal();
    #[cfg(not(windows))]
    true
}
