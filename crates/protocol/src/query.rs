//! Valve's A2S_INFO and A2S_PLAYER queries, which server monitors speak. The game finds servers on
//! a LAN by broadcasting the first. Numbers are little-endian and strings end in a zero byte.
//!
//! ```text
//! FF FF FF FF 'T' "Source Engine Query" [challenge 4]    asks for Info
//! FF FF FF FF 'U' challenge 4                            asks for the players
//! FF FF FF FF 'A' challenge 4                            "ask again with this"
//! FF FF FF FF 'I' ...  and  FF FF FF FF 'D' ...          the answers
//! ```

use alloc::{string::String, vec::Vec};

use net::MAX_DATAGRAM;

use crate::{Name, Text};

const WHOLE: &[u8] = &[0xFF; 4];
/// This many fit a datagram with their names cut to eight bytes.
const MAX_LISTED: usize = 64;
const ASK_INFO: &[u8] = b"TSource Engine Query\0";
const A2S_VERSION: u8 = 17;
/// The game's folder and name, and no Steam id.
const GAME: &[u8] = b"crateyard\0Crateyard\0\0\0";

/// Says that keywords end the info.
const HAS_KEYWORDS: u8 = 0x20;
/// The keyword of a panorama's centre, before its name. This many of the longest fit a datagram.
const CENTRE: &str = "centre=";
const MAX_CENTRES: usize = 6;

pub type Challenge = [u8; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Info(Option<Challenge>),
    Players(Challenge),
}

impl Question {
    pub fn read(datagram: &[u8]) -> Option<Self> {
        let body = datagram.strip_prefix(WHOLE)?;
        match body.strip_prefix(ASK_INFO) {
            Some(rest) => Some(Self::Info(rest.first_chunk().copied())),
            None => body.strip_prefix(b"U")?.first_chunk().copied().map(Self::Players),
        }
    }

    pub fn write(self) -> Vec<u8> {
        match self {
            Self::Info(None) => [WHOLE, ASK_INFO].concat(),
            Self::Info(Some(challenge)) => [WHOLE, ASK_INFO, &challenge].concat(),
            Self::Players(challenge) => [WHOLE, b"U", &challenge].concat(),
        }
    }

    pub fn challenge(self) -> Option<Challenge> {
        match self {
            Self::Info(challenge) => challenge,
            Self::Players(challenge) => Some(challenge),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Info {
    pub name: Text<60>,
    pub map: Text<60>,
    pub players: u8,
    pub places: u8,
    pub dedicated: bool,
    pub password: bool,
    pub version: Name,
    /// Of panoramas.
    pub centres: Vec<Name>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Challenge(Challenge),
    Info(Info),
    /// Each with the seconds since they joined. Names are cut short if the list needs it.
    Players(Vec<(Name, f32)>),
}

impl Answer {
    /// Always one datagram: monitors disagree on how a longer answer is split.
    pub fn write(&self) -> Vec<u8> {
        match self {
            Self::Challenge(challenge) => [WHOLE, b"A", challenge].concat(),
            Self::Info(info) => {
                let (bots, anti_cheat) = (0, 0);
                let kind = if info.dedicated { b'd' } else { b'l' };
                let system = if cfg!(windows) { b'w' } else { b'l' };
                let locked = u8::from(info.password);
                let facts = [info.players, info.places, bots, kind, system, locked, anti_cheat];
                let (name, map) = (info.name.as_bytes(), info.map.as_bytes());
                let start = [b'I', A2S_VERSION];
                let (version, more) = (info.version.as_bytes(), keywords(&info.centres));
                [WHOLE, &start, name, &[0], map, &[0], GAME, &facts, version, &[0], &more].concat()
            }
            Self::Players(players) => {
                let players = &players[..players.len().min(MAX_LISTED)];
                let list = |longest_name: usize| {
                    let mut bytes = [WHOLE, &[b'D', players.len() as u8]].concat();
                    for (index, (name, seconds)) in (0..).zip(players) {
                        let name = &name.as_bytes()[..name.floor_char_boundary(longest_name)];
                        let (score, seconds) = ([0; 4], seconds.to_le_bytes());
                        bytes.extend([&[index], name, &[0], &score, &seconds].concat());
                    }
                    bytes
                };
                let mut lists = [80, 32, 20, 16, 12, 8].into_iter().map(list);
                lists.find(|list| list.len() <= MAX_DATAGRAM).unwrap_or_default()
            }
        }
    }

    /// Reads what discovery needs: a challenge, or the info of a Crateyard server.
    pub fn read(datagram: &[u8]) -> Option<Self> {
        let (kind, mut rest) = datagram.strip_prefix(WHOLE)?.split_first()?;
        if *kind == b'A' {
            return rest.try_into().ok().map(Self::Challenge);
        }
        rest = rest.strip_prefix(&[A2S_VERSION]).filter(|_| *kind == b'I')?;
        let (name, map) = (take_text(&mut rest)?, take_text(&mut rest)?);
        let (&[players, places, _, kind, _, locked, _], mut rest) =
            rest.strip_prefix(GAME)?.split_first_chunk()?;
        let (dedicated, password, version) = (kind == b'd', locked != 0, take_text(&mut rest)?);
        let keywords =
            rest.strip_prefix(&[HAS_KEYWORDS]).and_then(|mut it| take_text::<200>(&mut it));
        let words = keywords.iter().flat_map(|words| words.split(','));
        let centres = words.filter_map(|word| word.strip_prefix(CENTRE)).map(Name::new).collect();
        Some(Self::Info(Info { name, map, players, places, dedicated, password, version, centres }))
    }
}

fn keywords(centres: &[Name]) -> Vec<u8> {
    if centres.is_empty() {
        return Vec::new();
    }
    let words = centres.iter().take(MAX_CENTRES).map(|it| [CENTRE, &it.replace(',', " ")].concat());
    [&[HAS_KEYWORDS], Vec::from_iter(words).join(",").as_bytes(), &[0]].concat()
}

fn take_text<const N: usize>(bytes: &mut &[u8]) -> Option<Text<N>> {
    let text = core::ffi::CStr::from_bytes_until_nul(bytes).ok()?.to_bytes();
    *bytes = &bytes[text.len() + 1..];
    Some(Text::new(&String::from_utf8_lossy(text)))
}
