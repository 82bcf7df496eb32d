//! Reliable messages, in `postcard`. A variant is sent as its position, so new ones go last.

use alloc::vec::Vec;

use bounded::at_most;
use glam::Vec3;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sim::{Blueprint, Deed, PlayerId, Reply};

use crate::panorama::{Claim, Ties};
use crate::{Change, Line, MAX_BODIES, MAX_SEATS, Name, Step};

/// One for every slot, and ample for the players and the rest.
const MAX_CHANGES: usize = 2 * MAX_BODIES;
const MAX_PLAYERS: usize = 256;
const TO_SERVER_KINDS: u8 = 9;
const TO_CLIENT_KINDS: u8 = 7;
/// How much more a message may take in memory than its `LIMIT`.
const ROOM: usize = 4 << 20;
const _: () = assert!(2 * MAX_CHANGES * size_of::<Change>() < ROOM);

/// Something that is sent as `postcard`, in at most `LIMIT` bytes.
pub trait Message: Serialize + DeserializeOwned {
    const LIMIT: usize;

    fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("a vector always has room")
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        (bytes.len() <= Self::LIMIT).then(|| bounded::from_bytes(bytes, Self::LIMIT + ROOM))?
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToServer {
    /// The first message: a name for each player at this machine, or none to watch.
    Join {
        names: Vec<Name>,
        password_proof: [u8; 32],
    },
    /// The [`Opening`] of this step is loaded, so snapshots can start.
    Ready {
        step: Step,
    },
    Say(Line),
    /// A line for the server's console, which only an admin may use.
    Command(Line),
    /// Where a camera without a body is, so that what is near it is sent first. A player's counts
    /// for a second.
    Watch(Vec3),
    /// By one of this machine's players.
    Deed(PlayerId, Deed),
    /// One more player at this machine, or one fewer. [`ToClient::Seats`] answers both.
    AddSeat(Name),
    RemoveSeat(PlayerId),
    /// This machine's part in a panorama from now on. [`ToClient::Ties`] follow.
    Screen(Option<Claim>),
}

impl ToServer {
    /// Of any message before the server has taken a [`Join`](Self::Join).
    pub const STRANGERS_LIMIT: usize = 1024;

    /// Whether it is of a kind that a later release has added, and so is to be skipped.
    pub fn is_newer(bytes: &[u8]) -> bool {
        bytes.first().is_some_and(|&kind| kind >= TO_SERVER_KINDS)
    }
}

impl Message for ToServer {
    const LIMIT: usize = Blueprint::MAX_BYTES + 64;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToClient {
    /// A compressed [`Opening`]. It comes on joining, and again when the map changes.
    Welcome(Vec<u8>),
    /// What is different from `step` on.
    Changes {
        step: Step,
        #[serde(deserialize_with = "at_most::<_, _, MAX_CHANGES>")]
        changes: Vec<Change>,
    },
    /// Each player's round trip in milliseconds.
    Pings(#[serde(deserialize_with = "at_most::<_, _, MAX_PLAYERS>")] Vec<(PlayerId, u16)>),
    /// From a player, or else from the server.
    Chat {
        from: Option<Name>,
        text: Line,
    },
    /// To one of this machine's players, about a deed.
    Reply(PlayerId, Reply),
    /// This machine's players from now on.
    Seats(#[serde(deserialize_with = "at_most::<_, _, MAX_SEATS>")] Vec<PlayerId>),
    Ties(Ties),
}

impl ToClient {
    /// As [`ToServer::is_newer`].
    pub fn is_newer(bytes: &[u8]) -> bool {
        bytes.first().is_some_and(|&kind| kind >= TO_CLIENT_KINDS)
    }
}

impl Message for ToClient {
    const LIMIT: usize = 256 * 1024;
}

/// What a world is drawn with, and where to get it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Media {
    /// The SHA-256 of the manifest that the server serves. All zeros leave a client to its own media.
    pub manifest: [u8; 32],
    /// A web server with the same files, to be asked before the game server's own port.
    pub url: Option<Line>,
}

/// A whole world, for someone who has nothing yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    pub step: Step,
    pub server: Line,
    pub map: Line,
    pub media: Media,
    /// The receiver's players, in the order of its names.
    pub seats: Vec<PlayerId>,
    /// What turns an empty scene into this world.
    #[serde(deserialize_with = "at_most::<_, _, MAX_CHANGES>")]
    pub changes: Vec<Change>,
}

impl Message for Opening {
    const LIMIT: usize = 256 * 1024;
}

impl Opening {
    pub fn pack(&self) -> Vec<u8> {
        wire::compress(wire::Codec::Lz4, &self.to_bytes())
    }

    pub fn unpack(packed: &[u8]) -> Option<Self> {
        Self::from_bytes(&wire::decompress(packed, Self::LIMIT).ok()?)
    }
}

/// Why one end closes the connection, in the words that the player is shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Farewell {
    #[error("the player left")]
    Left,
    #[error("wrong password")]
    WrongPassword,
    #[error("the server is full ({places} places)")]
    Full { places: u16 },
    #[error("you are banned from this server: {0}")]
    Banned(Line),
    #[error("you were kicked: {0}")]
    Kicked(Line),
    #[error("the server has stopped")]
    Stopped,
    #[error("a message broke the protocol")]
    Garbled,
    #[error("too many messages")]
    Flooding,
}

impl Message for Farewell {
    const LIMIT: usize = net::MAX_PAYLOAD;
}
