//! The settings that only the menus have a use for.

use alloc::{format, string::String, string::ToString, vec::Vec};

use config::{Address, number, switch};
use protocol::{DEFAULT_PORT, Line, Name};

const MOST_RECENT: usize = 5;
const USUAL_TOUR: (&str, u16) = ("reef", 45);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Preferences {
    /// `None` leaves it to the other settings.
    pub(crate) has_main_menu: Option<bool>,
    pub(super) starts_in_diagnostics: bool,
    /// Servers, with the one joined last at the front.
    pub(super) recent: Vec<Address>,
    game_name: Line,
    /// The map whose animals the main menu shows, after so many seconds, if the present one has none.
    pub(crate) tour: Option<Line>,
    pub(super) tour_after: u16,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            has_main_menu: None,
            starts_in_diagnostics: false,
            recent: Vec::new(),
            game_name: Line::default(),
            tour: Some(Line::new(USUAL_TOUR.0)),
            tour_after: USUAL_TOUR.1,
        }
    }
}

impl Preferences {
    pub(crate) const KEYS: [&str; 6] =
        ["main_menu", "diagnostics", "recent", "game_name", "tour", "tour_after"];

    /// Changes nothing on an error.
    pub(crate) fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "game_name" => self.game_name = Line::new(value),
            "recent" => {
                let names = value.split(',').map(str::trim).filter(|name| !name.is_empty());
                let addresses = names.take(MOST_RECENT).map(|it| Address::read(it, DEFAULT_PORT));
                self.recent = addresses.collect::<Result<_, _>>()?;
            }
            _ if value.is_empty() => {}
            "tour" => {
                self.tour = match switch(key, value) {
                    Ok(is_on) => is_on.then(|| Line::new(USUAL_TOUR.0)),
                    Err(_) => Some(Line::new(value)),
                }
            }
            "tour_after" => self.tour_after = number(key, value, 2..=3600)?,
            "diagnostics" => self.starts_in_diagnostics = switch(key, value)?,
            _ if value.eq_ignore_ascii_case("auto") => self.has_main_menu = None,
            _ => self.has_main_menu = Some(switch(key, value)?),
        }
        Ok(())
    }

    /// What others see a game that this player hosts as.
    pub(crate) fn game_name(&self, player: &Name) -> Line {
        match self.game_name.is_empty() {
            true => Line::new(&format!("{player}'s game")),
            false => self.game_name.clone(),
        }
    }

    /// The value of `recent` once `address` has been joined.
    pub(super) fn recent_with(&self, address: &Address) -> String {
        let all = [address].into_iter().chain(self.recent.iter().filter(|old| *old != address));
        Vec::from_iter(all.take(MOST_RECENT).map(Address::to_string)).join(", ")
    }
}
