//! A guest gets the media that it lacks.

use app::input::Key;
use tests::room::{Card, Room, State};

use crate::{BEFORE_YARD, DUNE, MAPS, PIER, card_with, menu, playing};

/// Seat 0 hosts the pier, with these further settings.
pub(crate) fn hosting(more: &str) -> (Room, Card) {
    let card = card_with(&format!("media = maps\nhost = yes\n{more}"), &PIER);
    let mut room = playing("pier", &card, None);
    room.until_told(0, "Friends can join");
    (room, card)
}

pub(crate) fn guest_card(room: &Room) -> Card {
    Card::config(&format!("connect = {}", room.seats[0].address))
}

/// Gives the guest's seat, and the bytes that it took.
#[track_caller]
pub(crate) fn join(room: &mut Room, name: &str, card: Card) -> (usize, usize) {
    let (before, guest) = (room.tcp.carried(), room.sit(name, card));
    room.until_told(guest, "Joined");
    assert!(room.seats[guest].plays("pier"));
    (guest, room.tcp.carried() - before)
}

fn is_about(bytes: usize, wanted: usize) -> bool {
    (wanted..wanted + (48 << 10)).contains(&bytes)
}

#[test]
fn a_guest_fetches_the_hosts_map_once_and_goes_home_to_its_own() {
    let (mut room, _) = hosting("");
    let card = guest_card(&room);
    let (guest, bytes) = join(&mut room, "Guest", card.clone());
    assert!(is_about(bytes, PIER.pack.len()), "{bytes}");
    room.roll(guest, "Guest", 0);
    assert_eq!(join(&mut room, "Again", card).1, 0);

    room.menu(guest, &["Leave", "Play"]);
    room.until_playing(guest, "yard");
    room.roll(guest, "Guest", guest);
}

#[test]
fn what_a_guest_has_already_is_not_fetched() {
    let (mut room, _) = hosting("");
    let card = guest_card(&room);
    card.put("pier.pack", PIER.bundle());
    assert_eq!(join(&mut room, "Guest", card).1, 0);
}

#[test]
fn guests_follow_a_change_of_map_and_with_a_locked_card_keep_it_in_memory() {
    let (mut room, host_card) = hosting("");
    host_card.put("dune.pack", DUNE.bundle());
    let card = guest_card(&room).in_state(State::Locked);
    let (guest, _) = join(&mut room, "Guest", card);
    assert!(room.seats[guest].was_told("Downloads cannot be kept in sd:/cache: the SD card is"));
    for (row, map) in [(1, "dune"), (2 + BEFORE_YARD, "yard")] {
        menu(&mut room, 0, &[MAPS, row]);
        room.until_playing(guest, map);
        room.roll(guest, "Guest", 0);
    }
    let before = room.tcp.carried();
    menu(&mut room, 0, &[MAPS, 0]);
    room.until_playing(guest, "pier");
    assert_eq!(room.tcp.carried(), before);
}

#[test]
fn a_download_goes_on_from_where_it_broke_or_was_stopped() {
    for is_stopped in [false, true] {
        let (mut room, _) = hosting("");
        let card = guest_card(&room);
        let guest = room.sit("Guest", card.clone());
        room.until(|room| room.tcp.carried() > PIER.pack.len() * 3 / 4);
        assert!(room.seats[guest].plays("yard") && room.seats[guest].app.loading().is_some());
        if is_stopped {
            room.tap(guest, &[Key::Escape]);
            room.until(|room| room.seats[0].position("Guest").is_none());
        } else {
            room.tcp.set_down(true);
            room.until_told(guest, "the connection broke. Playing alone.");
            room.tcp.set_down(false);
        }
        room.roll(guest, "Guest", guest);
        let (_, bytes) = join(&mut room, "Again", card);
        assert!(bytes < PIER.pack.len() / 2, "{bytes} of {}", PIER.pack.len());
    }
}

#[test]
fn media_url_is_asked_first_and_the_host_if_that_lies() {
    let (mut room, host_card) = hosting("media_url = http://web");
    room.serve("web", PIER.files());
    host_card.set_state(State::Stuck);
    let card = guest_card(&room);
    join(&mut room, "Guest", card);
    host_card.set_state(State::Sound);

    let [(name, pack), manifest] = PIER.files();
    room.serve("web", [(name, vec![0; pack.len()]), manifest]);
    let card = guest_card(&room);
    let (guest, _) = join(&mut room, "Second", card);
    assert!(room.seats[guest].was_told("media_url is of no use"));
    assert!(room.seats[guest].was_told("has the wrong hash"));
}

#[test]
fn a_host_with_a_wrong_file_is_left_and_nothing_of_it_is_kept() {
    let (mut room, host_card) = hosting("");
    host_card.put(&format!("maps/{}", PIER.pack_name()), vec![1; PIER.pack.len()]);
    let card = guest_card(&room);
    let guest = room.sit("Guest", card.clone());
    room.until_told(guest, "has the wrong hash. Playing alone.");
    room.roll(guest, "Guest", guest);
    let size = |name: &String| card.file(&format!("cache/{name}")).unwrap().len();
    assert!(card.names_in("cache").iter().all(|name| size(name) < 1000));
}
