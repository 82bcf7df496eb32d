//! The game on its media tree, on virtual time: finding media, changing them, fetching and saving.

mod joining;
mod memory;
mod places;
mod reloading;
mod saving;

use std::sync::LazyLock;

use asset::Color;
use glam::Vec3;
use tests::media::Edition;
use tests::room::{Card, Room};

static PIER: LazyLock<Edition> = LazyLock::new(|| Edition::new("pier", Color::WHITE, Vec3::ZERO));
static DUNE: LazyLock<Edition> = LazyLock::new(|| Edition::new("dune", Color::WHITE, Vec3::X));
/// Only its looks differ from the pier's.
static RED_PIER: LazyLock<Edition> =
    LazyLock::new(|| Edition::new("pier", Color::rgb(255, 90, 90), Vec3::ZERO));

/// The rows of "Maps, games and saves".
const MAPS: usize = 0;
const SAVES: usize = 2;
const STORAGE: usize = 3;
/// The built-in maps that are listed before it: the night and the reef.
const BEFORE_YARD: usize = 2;

/// Opens that page, and goes on by these rows.
fn menu(room: &mut Room, seat: usize, rows: &[usize]) {
    room.menu(seat, &["Maps, games and saves"]);
    room.choose(seat, rows);
}

/// With `edition` in the folder `maps`.
fn card_with(config: &str, edition: &Edition) -> Card {
    let card = Card::config(config);
    card.put_cooked("maps", edition);
    card
}

/// A room in which seat 0 plays `map`.
fn playing(map: &str, sd: &Card, memory_card: Option<&Card>) -> Room {
    let mut room = Room::new();
    room.sit_with("Me", sd.clone(), memory_card.cloned());
    room.until(|room| room.seats[0].plays(map) && room.seats[0].position("Me").is_some());
    room
}

fn text(card: &Card, file: &str) -> String {
    String::from_utf8(card.file(file).unwrap()).unwrap()
}
