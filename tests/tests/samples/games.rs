//! A short game in the yard, as a replay and as saves.

use client::Playback;
use glam::Vec2;
use net::{MILLISECOND, SECOND};
use protocol::replay::rerun;
use server::{Machine, Settings};
use sim::{Controls, Form};
use tests::game::{Conditions, Game, pack, profile};

use crate::{place_of, sample};

/// Ten seconds in which a car drives into the crates and a robot runs after it.
fn recorded_game() -> Game {
    let mut game = Game::with(1, Settings::new(Machine::CUBE), pack());
    game.join(profile("Wii"), Conditions::ping(20));
    game.join(profile("PC"), Conditions::ping(60));
    game.server.start_recording();
    game.bots[0].hold(Controls { buttons: Controls::SWITCH, ..Controls::moving(Vec2::Y) });
    game.bots[1].roam(1);
    game.run_for(10 * SECOND + 10 * MILLISECOND);
    game
}

#[test]
fn a_replay_plays_and_runs() {
    let file = sample("game-v1.replay", || recorded_game().server.finish_recording());
    assert!(rerun(&file).is_ok_and(|again| again.steps >= 2000 && !again.is_cut));
    let mut playback = Playback::new(file.into()).unwrap();
    let (form, start) = place_of(playback.world(), "Wii");
    while !playback.is_over() {
        playback.advance(SECOND / 60, |_, _| {}).unwrap();
    }
    let (last_form, end) = place_of(playback.world(), "Wii");
    assert!(
        (form, last_form) == (Form::Walker, Form::Car) && start.z - end.z > 15.0,
        "{start} to {end}"
    );
}

#[test]
fn a_damaged_replay_is_refused_or_plays_to_an_end() {
    let file = sample("game-v1.replay", || recorded_game().server.finish_recording());
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..150 {
        let mut damaged = file[..random.usize(..file.len())].to_vec();
        for _ in 0..damaged.len().min(3) {
            let place = random.usize(..damaged.len());
            damaged[place] = random.u8(..);
        }
        if round % 10 == 0 {
            assert!(rerun(&damaged).ok().is_none_or(|again| again.steps <= 4000));
        }
        let Ok(mut playback) = Playback::new(damaged.into()) else { continue };
        let mut leaps = (0..100).map(|leap| {
            playback.advance(SECOND << (leap / 3), |_, _| {}).is_err() || playback.is_over()
        });
        assert!(leaps.any(|has_ended| has_ended), "round {round}");
    }
}

#[test]
fn a_save_brings_back_its_world_and_players() {
    check_save(&sample("yard-v1.world", || recorded_game().server.save()));
}

#[test]
fn so_does_a_brief_save() {
    check_save(&sample("yard-brief-v1.world", || recorded_game().server.save_briefly()));
}

fn check_save(save: &[u8]) {
    let mut game = Game::new(1);
    game.server.restore(save).unwrap();
    assert_eq!(game.server.world().players().count(), 2);
    game.join(profile("Wii"), Conditions::ping(20));
    let (form, place) = place_of(game.bots[0].world(), "Wii");
    assert!(form == Form::Car && place.z < 2.0, "{form:?} at {place}");
    assert!(game.server.world().things().count() > 50);
}
