//! The reef and the night as whole games: over a network, on the consoles, and from the menus.

use app::input::Key;
use net::SECOND;
use protocol::{Line, ToServer};
use server::{Machine, Settings};
use sim::{Deed, Difficulty, Role, Survivor, Tactic, Vigil, Watch};
use tests::game::worlds::{MAPS, Outing};
use tests::game::{Conditions, Game, link_figures::lossy_link, pack_of, profile};
use tests::room::{Card, Room, State};

#[test]
fn eight_players_are_well_within_the_bandwidth_budget() {
    for (map, role) in MAPS.into_iter().zip([Role::Animal, Role::Creature]) {
        let mut outing = Outing::new(map, Machine::PC);
        let [mean, peak] = outing.kbit(40);
        let things = outing.game.bots[0].world().scene().things();
        let alive = things.filter(|(_, thing)| thing.look.role == role).count();
        println!("{map}: {mean} kbit/s, at most {peak}, with {alive}");
        assert!(peak < 512.0 && alive >= 8, "{map}: {mean} kbit/s, at most {peak}, with {alive}");
    }
}

fn night() -> Settings {
    Settings { map: "night".into(), ..Game::settings() }
}

#[test]
fn a_late_joiner_on_a_bad_link_gets_the_night_as_it_stands() {
    let mut outing =
        Outing::with(Settings { pause_at: Some(20 * sim::STEPS_PER_SECOND), ..night() });
    (0..15).for_each(|_| outing.play_a_second());
    let game = &mut outing.game;
    let late = game.join(profile("Late"), lossy_link());
    game.run_for(7 * SECOND);
    let (truth, scene) = (game.server.world(), game.bots[late].world().scene());
    assert!(scene.vigil().is_some_and(|it| it.creatures > 0) && scene.vigil() == truth.vigil());
    assert_eq!(truth.survivors().filter(|&(id, it)| scene.survivor(id) == Some(it)).count(), 9);
    assert!(game.agrees(late));
}

#[test]
fn a_night_that_everyone_has_left_starts_again_for_whoever_comes() {
    let mut game = Game::with(1, night(), pack_of("night").into());
    game.join(profile("Early"), Conditions::ping(20));
    let early = game.bots[0].world().seats()[0];
    game.bots[0].client.tell(&ToServer::Deed(early, Deed::Night(Tactic::Begin)));
    let is_hurt =
        |game: &mut Game| game.server.world().survivors().any(|it| it.1.health < Survivor::FULL);
    game.run_until("a bite", is_hurt);
    game.server.execute("kick Early").unwrap();
    game.run_for(SECOND);

    game.join(profile("Late"), Conditions::ping(20));
    let Vigil { watch, creatures, .. } = game.server.world().vigil().unwrap();
    assert_eq!((watch, creatures, is_hurt(&mut game)), (Watch::Dusk, 0, false));
}

#[test]
fn only_an_admin_sets_the_difficulty() {
    assert_eq!(
        Game::new(1).server.execute("difficulty hard").unwrap_err(),
        "this map has no night"
    );
    let mut game = Game::with(1, night(), pack_of("night").into());
    game.join(profile("Guest"), Conditions::ping(20));
    game.bots[0].client.tell(&ToServer::Command(Line::new("difficulty easy")));
    game.run_for(SECOND);
    assert_eq!(game.server.execute("difficulty").unwrap(), ["the difficulty is normal"]);
    assert!(game.server.execute("difficulty brutal").unwrap_err().contains("easy, normal or hard"));
    game.server.execute("difficulty HARD").unwrap();
    game.run_for(SECOND);
    assert_eq!(game.bots[0].world().scene().vigil().unwrap().difficulty, Difficulty::Hard);
}

#[test]
#[cfg(feature = "live")]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn each_replays_to_the_same_hash_on_both_consoles() {
    for map in MAPS {
        let mut outing = Outing::new(map, Machine::CUBE);
        outing.game.server.start_recording();
        (0..30).for_each(|_| outing.play_a_second());
        let file = outing.game.server.finish_recording();
        assert_eq!(protocol::replay::rerun(&file).unwrap().differs_after, None);
        assert!(tests::streams::rerun_on_consoles(&file) >= 5900);
    }
}

fn vigil(room: &Room) -> Option<Vigil> {
    room.seats[0].app.world()?.scene().vigil()
}

#[test]
fn a_night_waits_behind_the_main_menu() {
    let mut room = Room::new();
    room.has_main_menu = true;
    room.sit("Me", Card::config("map = night"));
    room.until(|room| vigil(room).is_some() && room.seats[0].position("Me").is_some());
    room.wait(180);
    room.go(0, &["Maps", "Choose a game", "Difficulty: normal"]);
    room.until(|room| room.seats[0].shows("Difficulty: hard"));
    assert_eq!(vigil(&room).unwrap().seconds, [60, 60]);
    room.go(0, &["Get ready"]);
    room.until(|room| vigil(room).unwrap().seconds[0] < 59);
}

const SAVE: &str = "saves/pier.world";

fn with_a_short_night(card: &Card) -> Room {
    with_a_short_night_and(card, None)
}

fn with_a_short_night_and(card: &Card, memory_card: Option<Card>) -> Room {
    let mut room = Room::new();
    card.put_cooked("media", &tests::media::Edition::with_a_night("pier"));
    room.sit_with("Me", card.clone(), memory_card);
    room.until_playing(0, "pier");
    room
}

fn win(room: &mut Room) {
    let watch = |room: &Room| vigil(room).map(|it| it.watch);
    room.until(|room| watch(room) == Some(Watch::Dusk));
    room.menu(0, &["Maps", "Choose a game", "Let night fall"]);
    room.until(|room| watch(room) == Some(Watch::Dawn));
}

#[test]
fn a_night_that_is_won_is_saved_but_not_over_another_game() {
    let card = Card::config("");
    let mut room = with_a_short_night(&card);
    win(&mut room);
    room.until_told(0, "Saved the world");
    let first = card.file(SAVE).unwrap();

    let mut room = with_a_short_night(&card);
    room.until_told(0, "To go on with your saved game");
    win(&mut room);
    room.until_told(0, "Not saved");
    assert!(card.file(SAVE).unwrap() == first);

    room.menu(0, &["Maps", "Save or load", "Load pier", "Yes"]);
    room.until_told(0, "Loaded the saved world");
    win(&mut room);
    room.until_told(0, "Saved the world");
    assert!(card.file(SAVE).unwrap() != first);
    assert_eq!(vigil(&room).unwrap().night, 3);
}

#[test]
fn a_dawn_spares_a_save_in_a_place_that_was_chosen_since() {
    let other = Card::with(SAVE, "another game");
    let mut room = with_a_short_night_and(&Card::config(""), Some(other.clone()));
    win(&mut room);
    room.until_told(0, "Saved the world in sd:/");
    room.menu(0, &["Maps", "Storage", "memory card", "Keep saved worlds here"]);
    room.until_told(0, "To go on with your saved game");
    win(&mut room);
    room.until_told(0, "Not saved");
    assert_eq!(other.file(SAVE).unwrap(), b"another game");
}

#[test]
fn or_one_on_a_card_that_was_put_in_since() {
    let card = Card::config("");
    let mut room = with_a_short_night(&card);
    room.wait(60);
    card.put(SAVE, "another game");
    win(&mut room);
    room.until_told(0, "Not saved");
    assert_eq!(card.file(SAVE).unwrap(), b"another game");
}

#[test]
fn or_one_on_a_card_that_has_taken_the_place_of_its_own() {
    let card = Card::config("");
    let mut room = with_a_short_night(&card);
    win(&mut room);
    room.until_told(0, "Saved the world");
    card.put(SAVE, "another game");
    win(&mut room);
    room.until_told(0, "Not saved");
    assert_eq!(card.file(SAVE).unwrap(), b"another game");
}

#[test]
fn or_that_of_the_game_before_a_map_command() {
    let card = Card::config("");
    let mut room = with_a_short_night(&card);
    win(&mut room);
    room.until_told(0, "Saved the world");
    let first = card.file(SAVE).unwrap();
    room.tap(0, &[Key::T]);
    room.enter(0, "/map pier");
    room.until(|room| vigil(room).is_some_and(|it| it.night == 1));
    win(&mut room);
    room.until_told(0, "Not saved");
    assert!(card.file(SAVE).unwrap() == first);
}

#[test]
fn quitting_asks_first_until_a_win_has_really_been_written() {
    let card = Card::config("");
    let mut room = with_a_short_night(&card);
    card.set_state(State::Locked);
    win(&mut room);
    room.until_told(0, "Cannot save the world: the SD card is locked.");
    room.menu(0, &["Quit"]);
    room.wait(2);
    assert!(room.seats[0].shows("is not saved") && !room.seats[0].was_told("Saved the world"));
    card.set_state(State::Sound);
    room.go(0, &["No", "Maps", "Save or load", "Save this world"]);
    room.until_told(0, "Saved the world");
    room.menu(0, &["Quit"]);
    assert!(room.seats[0].app.wants_to_quit());
}
