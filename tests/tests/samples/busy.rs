//! A game on each map in which bots have used the tools at random, as a replay and as saves, with
//! a census of what they had built.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use client::Playback;
use net::SECOND;
use protocol::replay::rerun;
use server::{Machine, Settings};
use sim::{Keeper, Look, Vigil, World};
use tests::game::worlds::Outing;
use tests::game::{Game, pack_of};

use crate::sample;

/// Bots tidy up now and then, so a game goes on until they have this many things.
const THINGS: usize = 45;

/// In the order of [`ENDINGS`].
fn play(map: &str) -> [Vec<u8>; 4] {
    let mut outing = Outing::new(map, Machine::WII);
    let built = |world: &World| world.things().filter(|it| is_built(&it.1.look)).count();
    while built(outing.game.server.world()) < THINGS
        || outing.game.server.world().cords().count() == 0
    {
        outing.play_a_second();
    }
    outing.game.server.start_recording();
    (0..2).for_each(|_| outing.play_a_second());
    // For the last changes to reach the replay.
    outing.game.run_for(SECOND / 5);
    let server = &mut outing.game.server;
    let census = census_of(server.world()).into();
    [census, server.save(), server.save_briefly(), server.finish_recording()]
}

const ENDINGS: [&str; 4] = ["v1.txt", "v1.world", "brief-v1.world", "v1.replay"];

fn is_built(look: &Look) -> bool {
    look.keeper != Keeper::Nobody
}

fn census<'a>(
    things: impl Iterator<Item = (&'a str, Look)>,
    [players, cords]: [usize; 2],
    vigil: Option<Vigil>,
) -> String {
    let mut counts = BTreeMap::from([("players".to_string(), players), ("cords".into(), cords)]);
    for (model, look) in things.filter(|it| is_built(&it.1)) {
        let frozen = if look.is_frozen { " frozen" } else { "" };
        *counts.entry(format!("{model} {:?}{frozen}", look.paint.0)).or_default() += 1;
    }
    counts.extend(vigil.map(|it| (format!("{} night", it.difficulty.name()), it.night.into())));
    counts.iter().map(|(what, count)| format!("{what}: {count}\n")).collect()
}

fn census_of(world: &World) -> String {
    let looks = world.things().map(|(_, thing)| thing.look);
    let things = looks.map(|look| (&*world.models()[usize::from(look.model)], look));
    census(things, [world.players().count(), world.cords().count()], world.vigil())
}

fn opens_whole(map: &str) {
    let (made, mut places) = (LazyCell::new(|| play(map)), 0..);
    let [listed, whole, brief, replay] = ENDINGS.map(|ending| {
        let place = places.next().unwrap();
        sample(&format!("busy/{map}-{ending}"), || made[place].clone())
    });
    let listed = String::from_utf8(listed).unwrap();

    for (save, machine) in [(&whole, Machine::WII), (&whole, Machine::PC), (&brief, Machine::WII)] {
        let settings = Settings { map: map.into(), ..Settings::new(machine) };
        let mut server = Game::with(1, settings, pack_of(map).into()).server;
        server.restore(save).unwrap();
        assert_eq!(census_of(server.world()), listed);
    }

    assert!(rerun(&replay).is_ok_and(|again| again.steps >= 400 && !again.is_cut));
    let mut playback = Playback::new(replay.into()).unwrap();
    while !playback.is_over() {
        playback.advance(SECOND / 60, |_, _| {}).unwrap();
    }
    let scene = playback.world().scene();
    let looks = scene.things().map(|(_, thing)| thing.look);
    let things = looks.map(|look| (&*scene.models()[usize::from(look.model)], look));
    assert_eq!(census(things, [scene.players().len(), scene.cords().len()], scene.vigil()), listed);
}

#[test]
fn a_busy_yard_opens_whole() {
    opens_whole("yard");
}

#[test]
fn a_busy_reef_opens_whole() {
    opens_whole("reef");
}

#[test]
fn a_busy_night_opens_whole() {
    opens_whole("night");
}
