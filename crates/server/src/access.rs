use alloc::{format, string::String, vec::Vec};

use net::PublicKey;
use protocol::Line;

/// A key on a list, with words for whoever reads the list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub key: PublicKey,
    pub note: Line,
}

/// Rights follow a player's key, never their name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Access {
    pub admins: Vec<Listed>,
    /// A ban's note is shown to the banned player.
    pub bans: Vec<Listed>,
}

impl Access {
    /// Of admins and bans together, so that a host can always read back what it has written.
    pub const MAX_KEYS: usize = 10_000;

    pub(crate) fn check_room(&self) -> Result<(), String> {
        if self.admins.len() + self.bans.len() < Self::MAX_KEYS {
            return Ok(());
        }
        Err(format!("the limit is {} bans and admins; unban some first", Self::MAX_KEYS))
    }

    pub(crate) fn is_admin(&self, key: PublicKey) -> bool {
        self.admins.iter().any(|admin| admin.key == key)
    }

    pub(crate) fn ban(&self, key: PublicKey) -> Option<&Line> {
        self.bans.iter().find(|ban| ban.key == key).map(|ban| &ban.note)
    }
}
