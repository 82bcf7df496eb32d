//! Whole games on virtual time: who gets in, what admins do, and what outlives the server.

mod limits;

use std::sync::Arc;

use asset::{Pack, Pose, Prop};
use client::{Discovery, Ending, Event, Playback, Profile};
use glam::{Quat, Vec2, Vec3, vec3};
use net::{Datagrams, Entropy, MAX_DATAGRAM, MILLISECOND, SECOND};
use protocol::query::{Answer, Question};
use protocol::replay::rerun;
use protocol::{Farewell, Line, Name, ToServer};
use server::{Machine, SaveError, Server, Settings};
use sim::Controls;
use tests::game::{Conditions, Game, pack, profile};

fn near() -> Conditions {
    Conditions::ping(20)
}

fn game_of(names: &[&str]) -> Game {
    let mut game = Game::new(1);
    names.iter().for_each(|name| _ = game.join(profile(name), near()));
    game
}

fn farewell(game: &mut Game, bot: usize) -> Farewell {
    game.run_until("the bot to be sent away", |game| game.bots[bot].ending().is_some());
    match game.bots[bot].ending() {
        Some(Ending::SentAway(farewell)) => farewell.clone(),
        other => panic!("{other:?}"),
    }
}

fn refusal(game: &mut Game, profile: Profile) -> Farewell {
    let bot = game.dial(profile, near());
    farewell(game, bot)
}

fn command(game: &mut Game, bot: usize, line: &str, answer: &str) {
    game.bots[bot].client.tell(&ToServer::Command(Line::new(line)));
    game.run_until(answer, |game| game.bots[bot].heard(answer));
}

/// Rolls backwards, where the yard is clear, and returns where the bot comes to rest.
fn wander(game: &mut Game, bot: usize, name: &str) -> Vec3 {
    let start = game.bots[bot].sees(name).unwrap().position;
    game.bots[bot].hold(Controls::moving(Vec2::NEG_Y));
    game.run_until("a roll", |game| {
        game.bots[bot].sees(name).unwrap().position.distance(start) > 2.0
    });
    game.bots[bot].hold(Controls::IDLE);
    game.run_for(5 * SECOND);
    game.bots[bot].sees(name).unwrap().position
}

/// The yard with a heap of `side` x `side` x 4 small balls falling into it, around `centre`.
fn yard_with_heap(side: u16, centre: Vec3) -> Arc<Pack> {
    let mut pack = Pack::clone(&pack());
    let sample = pack.maps[0].props[0].clone();
    pack.maps[0].props = (0..side * side * 4)
        .map(|i| {
            let [x, z, y] = [i % side, i / side % side, i / side / side].map(f32::from);
            let position = centre
                + vec3(x - f32::from(side) / 2.0, y + 1.0, z - f32::from(side) / 2.0) * 0.501;
            let shape = Some(asset::Shape::Box { size: Vec3::splat(0.5) });
            Prop {
                shape,
                mass: 1.0,
                pose: Pose { position, rotation: Quat::IDENTITY },
                ..sample.clone()
            }
        })
        .collect();
    Arc::new(pack)
}

#[test]
fn a_wrong_password_and_a_full_server_each_say_so() {
    let machine = Machine { players: 2, spectators: 0, ..Machine::PC };
    let mut game =
        Game::with(1, Settings { password: "rust".into(), machine, ..Game::settings() }, pack());
    let knowing = |name| Profile { password: "rust".into(), ..profile(name) };
    assert_eq!(refusal(&mut game, profile("none")), Farewell::WrongPassword);
    assert_eq!(
        refusal(&mut game, Profile { password: "Rust".into(), ..profile("off") }),
        Farewell::WrongPassword
    );
    game.join(knowing("first"), near());
    let pair = Profile { names: vec![Name::new("x"); 2], ..knowing("pair") };
    assert_eq!(refusal(&mut game, pair), Farewell::Full { places: 2 });
    game.join(knowing("second"), near());
    assert_eq!(refusal(&mut game, knowing("third")), Farewell::Full { places: 2 });
    assert_eq!(
        refusal(&mut game, Profile { names: vec![], ..knowing("eye") }),
        Farewell::Full { places: 0 }
    );
}

#[test]
fn a_ban_follows_the_key_and_not_the_name() {
    let mut game = game_of(&["Big Red", "Big"]);
    assert_eq!(game.server.execute("BAN big red flipping cars").unwrap(), ["banned Big Red"]);
    let banned = Farewell::Banned(Line::new("flipping cars (Big Red)"));
    assert_eq!(farewell(&mut game, 0), banned);
    assert!(game.server.take_chores().save_access);
    assert_eq!(
        refusal(&mut game, Profile { names: vec![Name::new("new")], ..profile("Big Red") }),
        banned
    );
    game.join(Profile { names: vec![Name::new("Big Red")], ..profile("another key") }, near());

    let key = profile("Big Red").key.public().to_string();
    game.server.execute(&format!("unban {}", &key[..8])).unwrap();
    let back = game.join(profile("Big Red"), near());
    assert_eq!(&*game.bots[back].player().unwrap().name, "Big Red 2");
    assert_eq!(game.bots[1].ending(), None);
}

#[test]
fn only_an_admins_key_commands_from_the_game() {
    let mut game = game_of(&["boss", "guest"]);
    command(&mut game, 0, "kick guest", "Only an admin");
    game.server.execute("admin boss").unwrap();
    let impostor =
        game.join(Profile { names: vec![Name::new("boss")], ..profile("impostor") }, near());
    command(&mut game, impostor, "kick guest", "Only an admin");
    command(&mut game, 0, "status", "#1 guest: at ");
    assert!(
        game.bots[0].heard("ping 2")
            && game.bots[0].heard("loss 0.0%")
            && game.bots[0].heard("kbit/s")
    );
    command(&mut game, 0, "save", "saving");
    assert!(game.server.take_chores().save_world);
    command(&mut game, 0, "kick #1 bedtime", "kicked guest");
    assert_eq!(farewell(&mut game, 1), Farewell::Kicked(Line::new("bedtime")));
    game.run_until("the crate to go", |game| {
        game.bots[0].sees("guest").is_none() && game.agrees(0)
    });
}

#[test]
fn a_spectator_and_somebody_absent_are_named_by_their_keys() {
    let mut game = game_of(&["one"]);
    let eye = game.dial(Profile { names: vec![], ..profile("eye") }, near());
    game.run_until("the spectator", |game| game.bots[eye].client.world().is_some());
    let status = game.server.execute("status").unwrap().pop().unwrap();
    game.server.execute(&format!("kick {} hush", status.rsplit(' ').next().unwrap())).unwrap();
    assert_eq!(farewell(&mut game, eye), Farewell::Kicked(Line::new("hush")));
    game.server.execute(&format!("ban {}", profile("gone").key.public())).unwrap();
    assert!(matches!(refusal(&mut game, profile("gone")), Farewell::Banned(_)));
    assert_eq!(game.bots[0].ending(), None);
}

#[test]
fn a_save_takes_the_colliders_of_a_later_edition_of_its_map() {
    let mut game = game_of(&["one"]);
    let place = wander(&mut game, 0, "one");
    let mut later = Pack::clone(&pack());
    later.maps[0].colliders.iter_mut().for_each(|collider| collider.pose.position.y -= 2.0);
    let mut restarted = Game::with(1, Game::settings(), later.into());
    restarted.server.restore(&game.server.save()).unwrap();
    restarted.join(profile("one"), near());
    restarted.run_for(3 * SECOND);
    assert!(restarted.bots[0].sees("one").unwrap().position.distance(place - Vec3::Y * 2.0) < 0.05);
}

#[test]
fn bad_commands_are_explained() {
    let mut game = game_of(&["one"]);
    let mut problem = |line| game.server.execute(line).unwrap_err();
    assert_eq!(problem("fly"), "there is no command \"fly\"; try help");
    assert_eq!(problem("kick on"), "no player is called \"on\"; status lists them");
    assert_eq!(problem("map moon"), "there is no map named \"moon\"; the maps are: yard");
    assert_eq!(problem("unban 12"), "no key on that list starts with 12");
}

#[test]
fn chat_arrives_in_order_and_as_plain_text_but_not_in_floods() {
    let mut game = game_of(&["reader"]);
    let lossy = Conditions { loss: 0.3, jitter: 50 * MILLISECOND, ..Conditions::ping(100) };
    game.join(
        Profile { names: vec![Name::new(" wri\x1b[31m\nter\u{202E}")], ..profile("writer") },
        lossy,
    );
    (0..12).for_each(|number| {
        game.bots[1].client.tell(&ToServer::Say(Line::new(&format!("line {number}"))))
    });
    game.run_until("a warning", |game| game.bots[1].heard("Not so fast"));
    game.run_for(SECOND);
    let heard = game.bots[0].events.iter().filter_map(|event| match event {
        Event::Chat { from: Some(name), text } => Some(format!("{name}: {text}")),
        _ => None,
    });
    assert!(heard.take(8).eq((0..8).map(|number| format!("wri[31m ter: line {number}"))));

    (0..500).for_each(|_| game.bots[0].client.tell(&ToServer::Say(Line::new("spam"))));
    assert_eq!(farewell(&mut game, 0), Farewell::Flooding);
    game.bots[1].client.tell(&ToServer::Join { names: vec![], password_proof: [0; 32] });
    game.bots[1].port.set_conditions(near());
    assert_eq!(farewell(&mut game, 1), Farewell::Garbled);
}

#[test]
fn a_player_who_was_cut_off_gets_their_own_crate_back() {
    for (absence, is_kept) in [(2, true), (30, true), (140, false)] {
        let mut game = game_of(&["stays", "goes"]);
        let place = wander(&mut game, 1, "goes");
        game.bots.pop();
        game.run_for(absence * SECOND);
        let is_away = game.bots[0].world().scene().players().iter().any(|player| player.away);
        assert_eq!(is_away, absence == 30);
        game.join(profile("goes"), near());
        game.run_for(SECOND);
        assert_eq!(
            game.bots[1].sees("goes").unwrap().position == place,
            is_kept,
            "after {absence} s"
        );
        assert_eq!(game.bots[0].world().scene().players().len(), 2);
        assert_ne!(wander(&mut game, 1, "goes"), place);
    }
}

#[test]
fn two_games_on_one_machine_can_share_a_key() {
    let mut game = game_of(&["twin", "twin"]);
    game.run_for(20 * SECOND);
    assert!(game.bots.iter().all(|bot| bot.ending().is_none() && bot.sees("twin 2").is_some()));
}

#[test]
fn cleanup_and_a_new_map_put_the_props_back() {
    let mut game = game_of(&["one", "two"]);
    let home = &pack().maps[0].props;
    let strays = |game: &Game| {
        let world = game.bots[1].world();
        let places: Vec<_> =
            world.scene().things().filter_map(|(slot, _)| world.pose(slot)).collect();
        let is_home =
            |prop: &&Prop| places.iter().any(|at| at.position.distance(prop.pose.position) < 0.05);
        home.iter().filter(|prop| !is_home(prop)).count()
    };
    for order in ["map yard", "cleanup"] {
        game.bots[0].hold(Controls::moving(Vec2::Y));
        game.run_until("a mess", |game| strays(game) >= 5);
        game.bots[0].hold(Controls { buttons: Controls::RESET, ..Controls::IDLE });
        game.run_for(3 * SECOND);
        game.server.execute(order).unwrap();
        game.run_for(5 * SECOND);
        assert_eq!(strays(&game), 0, "{order}");
        assert!(game.agrees(0) && game.agrees(1) && game.bots[1].sees("one").is_some(), "{order}");
    }
}

#[test]
fn a_saved_world_comes_back_with_its_players() {
    let mut game = game_of(&["one", "two"]);
    let place = wander(&mut game, 1, "two");
    let save = game.server.save();

    let mut game2 = Game::new(2);
    for cut in (0..save.len()).step_by(97) {
        let mut damaged = save.clone();
        damaged[cut] ^= 0x10;
        assert!(
            game2.server.restore(&damaged).is_err() && game2.server.restore(&save[..cut]).is_err()
        );
    }
    assert_eq!(game2.server.restore(b"CRYS\x02\0 and so on"), Err(SaveError::Newer(2)));
    game2.server.restore(&save).unwrap();
    assert_eq!(game2.server.world().hash(), game.server.world().hash());
    game2.join(profile("two"), near());
    assert_eq!(game2.bots[0].sees("two").unwrap().position, place);
}

#[test]
fn a_replay_runs_again_and_plays_to_the_same_end() {
    let mut game = game_of(&["one"]);
    game.server.start_recording();
    game.bots[0].roam(1);
    game.run_for(6 * SECOND);
    game.join(profile("two"), near());
    game.bots[1].roam(2);
    let mut file = game.server.take_recorded();
    game.server.execute("map yard").unwrap();
    game.server.execute("say well played").unwrap();
    game.run_for(12 * SECOND);
    file.extend(game.server.finish_recording());

    let again = rerun(&file).unwrap();
    assert_eq!((again.differs_after, again.hash), (None, game.server.world().hash()));
    assert!(again.checks >= 5 && again.steps >= 18 * 200 && !again.is_cut, "{again:?}");
    assert!(
        rerun(&file[..file.len() - 3]).is_ok_and(|cut| cut.is_cut && cut.differs_after.is_none())
    );

    let (mut playback, mut said, mut frames) = (Playback::new(file.into()).unwrap(), Vec::new(), 0);
    while !playback.is_over() {
        playback.advance(SECOND / 60, |_, text| said.push(text)).unwrap();
        frames += 1;
    }
    assert!((17 * 60..19 * 60).contains(&frames) && said == [Line::new("well played")], "{frames}");
    for (slot, _) in game.server.world().things() {
        let (truth, shown) =
            (game.server.world().pose(slot).unwrap(), playback.world().pose(slot).unwrap());
        assert!(truth.position.distance(shown.position) < 0.001);
    }
}

#[test]
fn garbage_and_floods_change_nothing_for_the_players() {
    let play = |is_pestered: bool| {
        let mut game = game_of(&["one"]);
        game.bots[0].roam(1);
        let (mut pest, mut random) =
            (game.lan.port(27015, Conditions::default()), fastrand::Rng::with_seed(1));
        let starts: [&[u8]; 7] =
            [b"", b"\x01CRYD", b"\x04CRYD", b"\x10", b"\x13", b"\xFF\xFF\xFF\xFFU", b"\x05CRYD"];
        let (mut as_server, mut as_client) = (game.port.clone(), game.bots[0].port.clone());
        for _ in 0..1000 {
            for _ in 0..if is_pestered { 20 } else { 0 } {
                let mut garbage = starts[random.usize(..starts.len())].to_vec();
                let length =
                    [random.usize(..30), 88, random.usize(..MAX_DATAGRAM - 5)][random.usize(..3)];
                garbage.extend(std::iter::repeat_with(|| random.u8(..)).take(length));
                pest.send(as_server.address, &garbage);
                as_client.send(as_server.address, &garbage);
                as_server.send(as_client.address, &garbage);
            }
            game.run_for(10 * MILLISECOND);
        }
        let traffic = pest.take_traffic();
        assert!(traffic.received <= traffic.sent);
        (game.server.world().hash(), game.bots[0].sees("one"), game.bots[0].client.stats().stalls)
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn a_query_gets_its_long_answer_only_after_the_challenge() {
    let mut game = game_of(&["one"]);
    let mut monitor = game.lan.port(9, Conditions::default());
    let mut ask = |question: Question| {
        monitor.send(game.port.address, &question.write());
        game.run_for(MILLISECOND);
        let mut buffer = [0; MAX_DATAGRAM];
        let (length, _) = monitor.receive(&mut buffer).unwrap();
        buffer[..length].to_vec()
    };
    for unproven in
        [Question::Info(None), Question::Info(Some([1; 4])), Question::Players([0xFF; 4])]
    {
        assert!(ask(unproven).len() <= unproven.write().len());
    }
    let Some(Answer::Challenge(challenge)) = Answer::read(&ask(Question::Info(None))) else {
        panic!()
    };
    assert!(ask(Question::Players(challenge)).starts_with(b"\xFF\xFF\xFF\xFFD\x01\0one\0"));
}

#[test]
fn discovery_finds_a_server_and_forgets_one_that_has_gone() {
    let mut game = game_of(&["one"]);
    let (mut port, mut discovery) = (game.lan.port(9, near()), Discovery::default());
    game.watch_for(SECOND, |game| discovery.poll(game.now(), &mut port));
    let [found] = discovery.found() else { panic!("{:?}", discovery.found()) };
    assert_eq!(
        (found.address, &*found.info.map, found.info.players),
        (game.port.address, "yard", 1)
    );
    game.busy_until = i64::MAX;
    game.watch_for(6 * SECOND, |game| discovery.poll(game.now(), &mut port));
    assert_eq!(discovery.found(), []);
}

#[test]
fn over_its_budget_a_client_gets_its_own_crate_first_and_the_rest_in_the_end() {
    let settings = Settings { kilobits_per_second: 128, ..Game::settings() };
    let mut game = Game::with(1, settings, yard_with_heap(12, vec3(0.0, 12.0, 5.0)));
    game.join(profile("one"), near());
    game.bots[0].hold(Controls::moving(Vec2::NEG_Y));
    game.run_for(SECOND / 2);
    game.bots[0].port.take_traffic();
    let mut last = game.bots[0].sees("one");
    for _ in 0..60 {
        game.run_for(SECOND / 60);
        assert_ne!(
            std::mem::replace(&mut last, game.bots[0].sees("one")),
            last,
            "it moves in every frame"
        );
    }
    let kilobits = game.bots[0].port.take_traffic().received * 8 / 1000;
    assert!((110..=135).contains(&kilobits), "{kilobits} kbit in a second");
    game.bots[0].hold(Controls::IDLE);
    game.run_until("the heap to arrive", |game| game.agrees(0));
}

#[test]
fn what_overloads_the_server_is_frozen_and_its_owner_told() {
    let spawn = pack().maps[0].spawns[0].position;
    let mut game = Game::with(1, Game::settings(), yard_with_heap(6, spawn + Vec3::Y * 1.5));
    game.join(profile("owner"), near());
    // As a crate, it stays in touch with the heap that it stirs.
    let owner = game.bots[0].player().unwrap().id;
    game.bots[0].client.tell(&protocol::ToServer::Deed(owner, sim::Deed::Become(sim::Form::Crate)));
    game.join(profile("bystander"), near());
    game.bots[0].hands = Box::new(|now| [Controls::moving(Vec2::from_angle(now as f32 / 1e5)); _]);
    let awake = |game: &Game| {
        game.server.world().things().filter(|t| !game.server.world().is_asleep(t.0)).count()
    };
    game.run_until("the owner to be told", |game| {
        game.step_cost = awake(game) as i64 * 100;
        game.bots[0].heard("Your contraption")
    });
    game.watch_for(3 * SECOND, |game| game.step_cost = awake(game) as i64 * 100);
    assert_eq!(game.bots[0].client.stats().speed, 100);
    assert!(!game.bots[1].heard("frozen"));
}

#[test]
fn an_empty_server_rests() {
    let mut server = Server::new(Game::settings(), pack(), Entropy::new(b"")).unwrap();
    let mut port = Game::new(1).port;
    assert_eq!(
        (server.poll(0, &mut port), server.poll(9 * SECOND, &mut port)),
        (SECOND, 10 * SECOND)
    );
    assert_eq!(server.totals().steps, 0);
    server.execute("cleanup").unwrap();
    (10..20).for_each(|second| _ = server.poll(second * SECOND, &mut port));
    assert_eq!(server.totals().steps, 1, "but it carries out a command");
}
