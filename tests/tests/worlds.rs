//! The reef and the night as whole games: over a network, on the consoles, and from the menus.

use net::SECOND;
use protocol::{Line, ToServer};
use server::{Machine, Settings};
use sim::{Difficulty, Role, Watch};
use tests::game::worlds::{MAPS, Outing};
use tests::game::{Conditions, Game, link_figures::lossy_link, pack_of, profile};
use tests::room::{Card, Room};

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

fn with_a_short_night(card: &Card) -> Room {
    let mut room = Room::new();
    card.put_cooked("media", &tests::media::Edition::with_a_night("pier"));
    room.sit("Me", card.clone());
    room.until_playing(0, "pier");
    room
}

fn win(room: &mut Room) {
    let watch = |room: &Room| Some(room.seats[0].app.world()?.scene().vigil()?.watch);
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
    let first = card.file("saves/pier.world").unwrap();

    let mut room = with_a_short_night(&card);
    room.until_told(0, "To go on with your saved game");
    win(&mut room);
    room.until_told(0, "Not saved");
    assert!(card.file("saves/pier.world").unwrap() == first);

    room.menu(0, &["Maps", "Save or load", "Load pier"]);
    room.until_told(0, "Loaded the saved world");
    win(&mut room);
    room.until_told(0, "Saved the world");
    assert!(card.file("saves/pier.world").unwrap() != first);
    assert_eq!(room.seats[0].app.world().unwrap().scene().vigil().unwrap().night, 3);
}
