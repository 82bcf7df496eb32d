//! One more than a server has room for.

use protocol::panorama::Claim;
use server::{Access, Listed};
use sim::{Deed, Refusal, Reply};

use super::*;

fn couch(name: &str, players: usize) -> Profile {
    Profile { names: vec![Name::new(name); players], ..profile(name) }
}

#[test]
fn each_machine_turns_away_one_player_and_one_spectator_too_many() {
    for (machine, players, spectators) in
        [(Machine::PC, 64, 16), (Machine::WII, 8, 2), (Machine::CUBE, 4, 2)]
    {
        let mut game = Game::with(1, Settings { machine, ..Game::settings() }, pack());
        let couches = players / 4;
        for number in 0..couches + spectators {
            game.dial(couch(&number.to_string(), if number < couches { 4 } else { 0 }), near());
        }
        game.run_until("everyone", |game| game.bots.iter().all(|it| it.client.world().is_some()));
        for (wanted, places) in [(1, players), (0, spectators)] {
            let told = refusal(&mut game, couch("late", wanted)).to_string();
            assert_eq!(told, format!("the server is full ({places} places)"));
        }
        assert_eq!(game.server.world().players().count(), players);
        assert_eq!(game.bots.iter().filter(|bot| bot.ending().is_some()).count(), 2);
    }
}

#[test]
fn a_fifth_player_at_one_machine_is_told_so() {
    let mut game = Game::new(1);
    game.join(couch("den", 4), near());
    game.bots[0].client.tell(&ToServer::AddSeat(Name::new("fifth")));
    game.run_until("the refusal", |game| game.bots[0].heard("4 play at one machine"));
    assert_eq!(game.server.world().players().count(), 4);
}

#[test]
fn a_long_name_and_a_long_line_are_cut() {
    let mut game = game_of(&[&"é".repeat(21)]);
    assert_eq!(*game.bots[0].player().unwrap().name, "é".repeat(20));
    game.bots[0].client.tell(&ToServer::Say(Line::new(&"ü".repeat(201))));
    game.run_until("the line", |game| game.bots[0].heard(&"ü".repeat(200)));
    assert!(!game.bots[0].heard(&"ü".repeat(201)));
}

#[test]
fn a_ninth_deed_in_one_step_is_refused() {
    let mut game = game_of(&["one"]);
    let me = game.bots[0].player().unwrap().id;
    (0..9).for_each(|_| game.bots[0].client.tell(&ToServer::Deed(me, Deed::Drop)));
    game.run_for(SECOND);
    let replies = std::iter::from_fn(|| game.bots[0].client.poll_reply());
    assert_eq!(Vec::from_iter(replies), [(me, Reply::Refused(Refusal::TooFast))]);
}

#[test]
fn an_admin_cannot_allow_more_things_than_a_world_holds() {
    let mut game = game_of(&["one"]);
    let refusal = game.server.execute("limit 4097").unwrap_err();
    assert_eq!(refusal, "the limit is auto, or from 0 to 4096, not \"4097\"");
    game.run_for(SECOND / 10);
    assert_eq!(game.server.world().limit(), 256);
}

#[test]
fn a_full_list_takes_no_more_bans_or_admins() {
    let mut game = game_of(&["one"]);
    let listed =
        |number| Listed { key: format!("{number:064x}").parse().unwrap(), note: Line::default() };
    let full = Access { admins: vec![listed(0)], bans: (1..10_000).map(listed).collect() };
    game.server.set_access(full.clone());
    for line in ["ban one", "admin one"] {
        let refusal = game.server.execute(line).unwrap_err();
        assert_eq!(refusal, "the limit is 10000 bans and admins; unban some first");
    }
    game.run_for(SECOND / 10);
    assert!(*game.server.access() == full && game.bots[0].ending().is_none());
    game.server.execute("unadmin 0").unwrap();
    game.server.execute("ban one").unwrap();
}

#[test]
fn at_the_last_step_everyone_rejoins_the_same_world_and_the_replay_goes_on() {
    let last_step = 10 * sim::STEPS_PER_SECOND;
    let mut game = Game::with(1, Settings { last_step, ..Game::settings() }, pack());
    game.server.start_recording();
    game.join(profile("one"), near());
    let place = wander(&mut game, 0, "one");
    assert_eq!(farewell(&mut game, 0), Farewell::Stopped);

    game.join(profile("one"), near());
    game.run_for(SECOND);
    assert!(game.bots[1].world().step() < last_step / 2 && game.agrees(1));
    assert_eq!(game.bots[1].sees("one").unwrap().position, place);
    assert_ne!(wander(&mut game, 1, "one"), place);

    let file = game.server.finish_recording();
    let again = rerun(&file).unwrap();
    assert_eq!((again.differs_after, again.hash), (None, game.server.world().hash()));
    let mut playback = Playback::new(file.into()).unwrap();
    assert!((0..30).any(|_| playback.advance(SECOND, |_, _| {}).is_ok() && playback.is_over()));
}

/// The long answers to `count` questions that come at once.
fn ask_for_info(game: &mut Game, count: usize) -> Vec<Vec<u8>> {
    let (mut monitor, mut buffer) = (game.lan.port(9, Conditions::default()), [0; MAX_DATAGRAM]);
    let mut ask = |question: Question, count| {
        (0..count).for_each(|_| monitor.send(game.port.address, &question.write()));
        game.run_for(MILLISECOND);
        let next = || monitor.receive(&mut buffer).map(|(length, _)| buffer[..length].to_vec());
        Vec::from_iter(std::iter::from_fn(next))
    };
    let Some(Answer::Challenge(challenge)) = Answer::read(&ask(Question::Info(None), 1)[0]) else {
        panic!("no challenge")
    };
    ask(Question::Info(Some(challenge)), count)
}

#[test]
fn monitors_get_a_hundred_answers_a_second() {
    let mut game = Game::new(1);
    for _ in 0..2 {
        assert_eq!(ask_for_info(&mut game, 101).len(), 100);
        game.run_for(SECOND);
    }
}

#[test]
fn a_search_keeps_the_first_32_games_that_answer() {
    let mut game = Game::new(1);
    let info = ask_for_info(&mut game, 1).remove(0);
    let [mut seeker, mut hosts @ ..] = [(); 34].map(|()| game.lan.port(9, Conditions::default()));
    for host in &mut hosts {
        host.send(seeker.address, &info);
        game.run_for(MILLISECOND);
    }
    let mut discovery = Discovery::default();
    discovery.poll(game.now(), &mut seeker);
    let first = hosts[..32].iter().map(|host| host.address);
    assert!(discovery.found().iter().map(|found| found.address).eq(first));
}

#[test]
fn of_17_centres_a_side_is_offered_16_and_a_search_6() {
    let mut game = Game::new(1);
    (0..17).for_each(|number| _ = game.dial(profile(&format!("c{number}")), near()));
    game.run_until("everyone", |game| game.bots.iter().all(|bot| bot.player().is_some()));
    let now = game.now();
    game.bots.iter_mut().for_each(|bot| bot.client.claim(bot.clock(now), Some(Claim::Centre)));
    game.run_for(SECOND);
    assert_eq!(game.bots[0].client.ties().centres.len(), 16);
    let answer = Answer::read(&ask_for_info(&mut game, 1)[0]);
    assert!(matches!(answer, Some(Answer::Info(info)) if info.centres.len() == 6));
}
