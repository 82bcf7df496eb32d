//! Every page, and where its title, its caption and its rows come from.

use alloc::{boxed::Box, string::String};

use asset::Color;
use config::Address;
use sim::PlayerId;
use ui::{Rows, palette};

use super::controls::Rebinding;
use super::diagnostics::Diagnostics;
use super::entry::Entry;
use super::question::Question;
use super::{Choice, Context, storage, worlds};

pub(super) enum Page {
    Main,
    Pause,
    Worlds,
    Maps,
    /// Between choosing a map and choosing a game on it.
    Loading,
    Games,
    Saves(worlds::Found),
    Storage(storage::Page),
    Join,
    Joining(Address),
    Host,
    /// What an admin can do; the server refuses anyone else.
    Manage,
    Player(PlayerId),
    Limit,
    Confirm(Question),
    Phrases,
    Settings,
    Video,
    Audio,
    Controls,
    Bindings(Rebinding),
    Network,
    Panorama,
    /// Which of its screens this is.
    Part,
    Diagnostics(Box<Diagnostics>),
    Entry(Box<Entry>),
    Help {
        tab: usize,
    },
    Problems {
        first: usize,
    },
}

/// Words above a page's rows.
pub(super) struct Caption {
    pub(super) text: String,
    pub(super) color: Color,
    /// Room is kept for this many, so that the rows stay put when the words change.
    pub(super) least_lines: usize,
}

impl Caption {
    pub(super) fn plain(text: String) -> Self {
        Self { text, color: palette::MIST, least_lines: 1 }
    }

    pub(super) fn trouble(text: String) -> Self {
        Self { color: palette::YELLOW, ..Self::plain(text) }
    }
}

impl Page {
    pub(super) fn title(&self, context: &Context) -> &'static str {
        match self {
            Self::Main | Self::Entry(_) | Self::Help { .. } | Self::Problems { .. } => "",
            Self::Pause if context.session.is_private() => "Paused",
            Self::Pause => "Menu",
            Self::Worlds => worlds::TITLE,
            Self::Maps | Self::Loading => "Choose a map",
            Self::Games => "Choose a game",
            Self::Saves(_) => "Save or load",
            Self::Storage(storage::Page::Format(..)) => "Format this card?",
            Self::Storage(_) => "Storage",
            Self::Join | Self::Joining(_) => "Join a game",
            Self::Host => "Host a game",
            Self::Manage | Self::Player(_) => "Manage the game",
            Self::Limit => "Things for each player",
            Self::Confirm(_) => "Are you sure?",
            Self::Phrases => "Chat",
            Self::Settings => "Settings",
            Self::Video => "Video",
            Self::Audio => "Audio",
            Self::Controls => "Controls",
            Self::Bindings(rebinding) => rebinding.scheme.title(),
            Self::Network => "Network",
            Self::Panorama => "Panorama",
            Self::Part => "This screen",
            Self::Diagnostics(_) => "Diagnostics",
        }
    }

    pub(super) fn caption(&self, context: &Context) -> Option<Caption> {
        match self {
            Self::Loading => context.loading_caption(),
            Self::Games => Some(context.games_caption()),
            Self::Saves(found) => Some(worlds::caption(found)),
            Self::Storage(page) => Some(page.caption(context.services)),
            Self::Join => context.search_caption(),
            Self::Joining(address) => Some(Caption::plain(alloc::format!("Joining {address}..."))),
            Self::Host => Some(context.host_caption()),
            Self::Confirm(question) => Some(Caption::trouble(question.warning.clone())),
            Self::Phrases => context.phrases_caption(),
            Self::Bindings(rebinding) => Some(rebinding.caption()),
            Self::Audio => context.audio_caption(),
            Self::Network => Some(context.network_caption()),
            Self::Panorama => Some(context.panorama_caption()),
            _ => None,
        }
    }

    pub(super) fn rows(&mut self, rows: &mut Rows, context: &mut Context) -> Choice {
        match self {
            Self::Main => context.main(rows),
            Self::Pause => context.pause(rows),
            Self::Worlds => context.worlds(rows),
            Self::Maps => context.maps(rows),
            Self::Loading => context.loading(rows),
            Self::Games => context.games(rows),
            Self::Saves(found) => context.saves(rows, found),
            Self::Storage(page) => context.storage(rows, page),
            Self::Join => context.join(rows),
            Self::Joining(address) => context.joining(rows, address),
            Self::Host => context.host(rows),
            Self::Manage => context.manage(rows),
            Self::Player(id) => context.player(rows, *id),
            Self::Limit => context.limit(rows),
            Self::Confirm(question) => context.confirm(rows, question),
            Self::Phrases => context.phrases(rows),
            Self::Settings => context.settings(rows),
            Self::Video => context.video(rows),
            Self::Audio => context.audio(rows),
            Self::Controls => context.controls(rows),
            Self::Bindings(rebinding) => context.bindings(rows, rebinding),
            Self::Network => context.network(rows),
            Self::Panorama => context.panorama(rows),
            Self::Part => context.part(rows),
            Self::Entry(_) | Self::Help { .. } | Self::Problems { .. } | Self::Diagnostics(_) => {
                Choice::Stay
            }
        }
    }

    /// Whether something has come from the worker that changes the rows.
    pub(super) fn poll(&mut self) -> bool {
        match self {
            Self::Saves(found) => found.poll(),
            Self::Storage(page) => page.poll(),
            _ => false,
        }
    }

    /// Whether keys and buttons mean something of the page's own.
    pub(super) fn is_taking_keys(&self) -> bool {
        match self {
            Self::Entry(_) => true,
            Self::Bindings(rebinding) => rebinding.is_listening(),
            _ => false,
        }
    }

    pub(super) fn back(&self, context: &mut Context) -> Choice {
        match self {
            Self::Storage(page) => {
                let above = page.above(context.services);
                return above.map_or(Choice::Back, |above| Choice::Replace(Self::Storage(above)));
            }
            Self::Loading => context.session.cancel_loading(context.now, context.services),
            Self::Joining(_) => context.session.go_home(context.now, context.services),
            _ => {}
        }
        Choice::Back
    }
}
