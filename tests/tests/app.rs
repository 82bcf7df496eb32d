//! The whole game on virtual time, from the keys to the draw list.

use app::input::{Button, Key, Mouse, Pad};
use glam::Vec2;
use net::{SECOND, SecretKey};
use server::{Server, Settings};
use sim::Form;
use tests::game::{Conditions, Game, pack, profile};
use tests::room::{Card, FRAME, Room, Seat, State};

#[test]
fn whatever_is_wrong_is_said_and_the_game_still_plays_alone() {
    let troubles = [
        (Card::default().in_state(State::Missing), "Cannot read config.txt: no SD card."),
        (Card::default().in_state(State::Stuck), "the storage does not answer"),
        (Card::default(), "No config.txt"),
        (Card::config("\nmap = moon"), "config.txt, line 2: there is no map named \"moon\""),
        (Card::config("delay = soon"), "line 1: delay is auto or 0 to 1000 ms, not \"soon\""),
        (Card::config("colour = red"), "line 1: there is no setting \"colour\""),
        (Card::config("connect = here:there"), "line 1: the port is a number"),
        (Card::config("delay = 1001"), "line 1: delay is auto or 0 to 1000 ms, not \"1001\""),
        (
            Card::config(&format!("media_url = http://a/{}", "b".repeat(200))),
            "line 1: media_url is longer than 200 characters",
        ),
        (Card::config(&"#".repeat(70_000)), "larger than the limit of 65536 bytes"),
        (
            Card::with("config.txt", [0x89, b'P', b'N', b'G', 0, 0xFF]),
            "line 1: expected key = value",
        ),
        (
            Card::config("connect = nowhere"),
            "nowhere:27015: no machine is called nowhere. Playing alone.",
        ),
        (
            Card::config("connect = 127.1.0.1:9"),
            "127.1.0.1:9: the server does not answer. Playing alone.",
        ),
        (Card::config("connect = 127.1.0.1"), "wrong password. Playing alone."),
        (
            Card::with("player.key", "key = 12"),
            "player.key: line 1: a key is 64 hexadecimal digits",
        ),
    ];
    for (card, words) in troubles {
        let game = Game::with(1, Settings { password: "rust".into(), ..Game::settings() }, pack());
        let (mut room, key) = (Room::around(game), card.file("player.key"));
        room.sit("Me", card.clone());
        room.until(|room| room.seats[0].was_told(words));
        room.roll(0, "Me", 0);
        assert!(key.is_none() || card.file("player.key") == key, "a broken key is left as it is");
    }
}

#[test]
fn playing_alone_a_press_shows_in_the_same_frame() {
    let mut room = Room::new();
    room.sit("Me", Card::default());
    room.wait(120);
    let resting = room.seats[0].position("Me").unwrap();
    let mut pad = Pad::default();
    pad.buttons.set(Button::A, true);
    room.seats[0].input.pads[2] = Some(pad);
    room.frame();
    assert!(room.seats[0].position("Me").unwrap().y > resting.y + 0.02);
}

#[test]
fn steady_play_allocates_nothing() {
    let mut room = Room::new();
    room.sit("Me", Card::default());
    room.wait(10);
    let (Seat { app, input, .. }, mut now) = (&mut room.seats[0], room.game.now());
    let mut roll_in_circles = || {
        for frame in 0..600 {
            let left_stick = Vec2::from_angle(frame as f32 / 6.0);
            input.pads[0] = Some(Pad { left_stick, ..Pad::default() });
            now += FRAME;
            app.run_storage(now, |_| {});
            app.frame(now, input, 4.0 / 3.0);
        }
    };
    roll_in_circles();
    assert_eq!(allocation_counter::measure(roll_in_circles).count_total, 0);
}

#[test]
fn looking_around_does_not_wait_for_the_server() {
    let mut room = Room::new();
    room.sit("Me", Card::config("connect = 127.1.0.1\ndelay = 500"));
    room.until(|room| room.seats[0].was_told("Joined"));
    room.wait(180);
    let before = eye(&room);
    room.frame();
    assert_eq!(eye(&room), before);
    room.seats[0].input.mouse = Some(Mouse { motion: Vec2::X * 40.0, ..Mouse::default() });
    room.frame();
    assert_ne!(eye(&room), before);
}

/// From the world to the first seat's eye.
fn eye(room: &Room) -> glam::Affine3A {
    let Seat { app, list, .. } = &room.seats[0];
    list.objects
        .iter()
        .find(|it| app.stock().pack[it.material].lightmap.is_some())
        .unwrap()
        .model_to_eye
}

#[test]
fn the_first_versions_settings_and_key_are_taken_whole() {
    let game = Game::with(1, Settings { password: "rust".into(), ..Game::settings() }, pack());
    let mut room = Room::around(game);
    let card = Card::with("player.key", include_bytes!("../samples/player-v1.key"));
    card.put("config.txt", include_bytes!("../samples/config-v1.txt"));
    room.sit("Me", card);
    room.until(|room| room.seats[0].was_told("Joined"));
    room.roll(0, "Zoë", 0);
    assert_eq!(room.seats[0].told, ["Joined Crateyard"]);
    room.game.server.execute("admin zoë").unwrap();
    assert_eq!(room.game.server.access().admins[0].key, SecretKey([7; 32]).public());
}

#[test]
fn the_key_is_made_once_and_the_seed_at_every_start() {
    let (mut room, card) = (Room::new(), Card::config("connect = 127.1.0.1"));
    room.sit("Me", card.clone());
    room.until(|room| room.seats[0].was_told("Joined"));
    let (key, seed) = (card.file("player.key").unwrap(), card.file("random.seed").unwrap());
    room.wait(10);
    room.game.server.execute("ban me").unwrap();
    room.sit("Another name", card.clone());
    room.until(|room| room.seats[1].was_told("you are banned"));
    assert!(card.file("player.key") == Some(key) && card.file("random.seed") != Some(seed));

    let seed = card.file("random.seed");
    room.tap(0, &[Key::W; 130]);
    assert_ne!(card.file("random.seed"), seed, "the timing of input is kept");
}

#[test]
fn a_friend_finds_a_hosted_game_by_the_menus_and_is_kicked_by_them() {
    let mut room = Room::new();
    room.game.busy_until = i64::MAX;
    let [host, friend] = ["Host", "Friend"].map(|name| room.sit(name, Card::default()));
    room.wait(10);
    room.menu(host, &["Main menu", "Host a game", "Start hosting"]);
    room.until(|room| room.seats[host].was_told("Friends can join you at 127.1.0.3:27015"));
    room.menu(friend, &["Main menu", "Join a game"]);
    room.wait(30);
    room.tap(friend, &[Key::Enter]);
    room.until(|room| room.seats[friend].was_told("Joined Host's game"));
    room.roll(friend, "Friend", host);
    room.roll(host, "Host", friend);

    room.menu(host, &["Manage the game", "Friend", "Kick Friend"]);
    room.until(|room| room.seats[friend].was_told("you were kicked"));
    room.roll(friend, "Friend", friend);
    room.tap(friend, &[Key::Escape, Key::Up, Key::Enter]);
    assert!(room.seats[friend].app.wants_to_quit());
}

#[test]
fn typing_chats_and_commands_without_moving_the_player() {
    let mut room = Room::new();
    room.game.join(profile("Reader"), Conditions::ping(10));
    room.sit("Me", Card::config("connect = 127.1.0.1"));
    room.until(|room| room.seats[0].position("Reader").and(room.seats[0].position("Me")).is_some());
    room.game.server.execute("admin me").unwrap();
    room.wait(60);
    let resting = room.seats[0].position("Me");
    for (typed, heard) in [("hi thx\u{8}ere", "hi there"), ("/say order", "order")] {
        room.tap(0, &[Key::T, Key::W, Key::Space, Key::F]);
        room.seats[0].input.typed = typed.try_into().unwrap();
        room.tap(0, &[Key::Enter]);
        room.until(|room| room.game.bots[0].heard(heard));
    }
    assert!(room.seats[0].position("Me") == resting && !room.game.bots[0].heard("/say"));
    room.tap(0, &[Key::F]);
    room.until(|room| room.game.server.world().players().any(|player| player.form() == Form::Car));
}

#[test]
fn a_spectator_has_no_body_and_flies_only_in_the_free_view() {
    let mut room = Room::new();
    room.game.join(profile("Player"), Conditions::ping(10));
    room.sit("Eye", Card::config("connect = 127.1.0.1\nspectate = fixed"));
    room.until(|room| room.seats[0].position("Player").is_some());
    room.wait(180);
    assert_eq!(room.game.server.world().players().count(), 1);
    let fixed = eye(&room);
    for (keys, is_fixed) in [
        (&[Key::W][..], true),
        (&[Key::Space, Key::W], false),
        (&[Key::Space], true),
        (&[Key::E], false),
    ] {
        room.tap(0, keys);
        assert_eq!(eye(&room) == fixed, is_fixed, "{keys:?}");
    }
}

#[test]
fn after_a_long_outage_or_a_restart_the_game_rejoins_its_own_player() {
    let mut room = Room::new();
    room.sit("Me", Card::config("connect = 127.1.0.1"));
    room.until(|room| room.seats[0].was_told("Joined"));
    room.roll(0, "Me", 0);
    room.wait(300);
    let place = room.seats[0].position("Me");
    // Having walked backwards, the body faces the camera.
    let view = room.seats[0].app.cameras()[0].rotation;
    let looks_as_before =
        |room: &Room| room.seats[0].app.cameras()[0].rotation.angle_between(view) < 0.01;

    let outage = room.game.now()..room.game.now() + 30 * SECOND;
    room.seats[0].port.set_conditions(Conditions { outage, ..Conditions::ping(30) });
    room.until(|room| {
        room.seats[0].was_told("the connection was lost. Playing alone until it is back.")
    });
    assert_ne!(room.seats[0].position("Me"), place);
    room.until(|room| room.seats[0].position("Me") == place);
    room.wait(10);
    assert!(looks_as_before(&room));

    let Game { server, port, lan, .. } = &mut room.game;
    server.stop(lan.now(), port);
    let save = server.save();
    *server = Server::new(Game::settings(), pack(), net::Entropy::new(b"again")).unwrap();
    server.restore(&save).unwrap();
    room.until(|room| room.seats[0].was_told("the server has stopped"));
    room.until(|room| room.seats[0].position("Me") == place);
    room.wait(10);
    assert!(looks_as_before(&room));
}

#[test]
fn after_two_minutes_it_stops_trying_to_rejoin() {
    let mut room = Room::new();
    room.sit("Me", Card::config("connect = 127.1.0.1"));
    room.until_told(0, "Joined");
    let Game { server, port, lan, busy_until, .. } = &mut room.game;
    server.stop(lan.now(), port);
    *busy_until = i64::MAX;
    room.until_told(0, "Playing alone until it is back.");
    for (seconds, is_over) in [(90, false), (22, true)] {
        room.game.run_for(seconds * SECOND);
        room.wait(10 * 60);
        assert_eq!(room.seats[0].was_told("does not answer. Playing alone."), is_over);
    }
}

#[test]
fn a_replay_is_watched_to_its_end() {
    let mut room = Room::new();
    room.sit("Me", Card::default());
    room.seats[0].app.watch(include_bytes!("../samples/game-v1.replay").into()).unwrap();
    room.until(|room| room.seats[0].position("Wii").is_some_and(|at| at.z < 5.0));
    room.wait(700);
    assert!(
        room.seats[0].app.world().unwrap().step() >= 2000 && room.seats[0].position("Me").is_none()
    );
}
