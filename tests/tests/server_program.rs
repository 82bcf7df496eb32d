//! `crateyard-server` as a program, on loopback.
#![cfg(feature = "live")]

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use client::{Client, Ending, Profile};
use dedicated::{Clock, Socket};
use glam::{Vec2, Vec3};
use net::Entropy;
use protocol::{Farewell, Name};
use sim::Controls;
use tempfile::TempDir;
use tests::game::{Bot, profile};
use tests::{LiveServer, PATIENCE, Process, program, run};

fn start(data: &Path, arguments: &[&str]) -> LiveServer {
    LiveServer::start(Command::new(program("crateyard-server")), data, arguments)
}

/// The one line with which the server refuses to start.
fn refusal(data: &Path, arguments: &[&str]) -> String {
    let mut command = Command::new(program("crateyard-server"));
    command.arg("--data").arg(data).args(["--set", "bind=127.0.0.1:0"]).args(arguments);
    let mut server = Process::spawn("the server", command);
    assert!(!server.wait_for_exit().success());
    server.lines().last().unwrap().clone()
}

struct Player {
    bot: Bot<Socket>,
    clock: Clock,
}

impl Player {
    fn dial(server: &LiveServer, profile: Profile) -> Self {
        let entropy = &mut Entropy::new(&dedicated::system_entropy().unwrap());
        let client = Client::new(server.address().parse().unwrap(), profile, entropy);
        let socket = Socket::bind(([127, 0, 0, 1], 0).into()).unwrap();
        Self { bot: Bot::new(client, socket, 0), clock: Clock::start() }
    }

    fn join(server: &LiveServer, profile: Profile) -> Self {
        let mut player = Self::dial(server, profile);
        player.play_until(Controls::IDLE, |player| player.position().is_some());
        player
    }

    fn position(&self) -> Option<Vec3> {
        Some(self.bot.client.world()?.pose(self.bot.player()?.body)?.position)
    }

    fn play_until(&mut self, controls: Controls, mut is_done: impl FnMut(&Self) -> bool) {
        let start = Instant::now();
        self.bot.hold(controls);
        while !is_done(self) {
            assert!(
                start.elapsed() < PATIENCE,
                "gave up; the client ended with {:?}",
                self.bot.ending()
            );
            thread::sleep(Duration::from_millis(15));
            self.bot.frame(self.clock.now());
        }
    }

    /// Rolls a few metres, and returns where it comes to rest.
    fn wander(&mut self) -> Vec3 {
        let start = self.position().unwrap();
        self.play_until(Controls::moving(Vec2::NEG_Y), |player| {
            player.position().unwrap().distance(start) > 1.5
        });
        let mut last = (start, 0);
        self.play_until(Controls::IDLE, |player| {
            let now = (player.position().unwrap(), player.bot.world().step());
            last = if now.0 == last.0 { last } else { now };
            now.1 > last.1 + 200
        });
        last.0
    }

    fn farewell(&mut self) -> Option<Ending> {
        self.play_until(Controls::IDLE, |player| player.bot.ending().is_some());
        self.bot.ending().cloned()
    }
}

#[test]
fn a_stop_saves_the_world_and_the_replay_and_a_restart_brings_the_player_back() {
    let data = TempDir::new().unwrap();
    let mut server = start(data.path(), &["--set", "record=yes"]);
    let mut player = Player::join(&server, profile("Roller"));
    server.wait_for("Roller joined");
    let place = player.wander();
    server.signal("TERM");
    assert_eq!(player.farewell(), Some(Farewell::Stopped.into()));
    assert!(server.wait_for_exit().success());

    let verdict = run(Command::new(program("yard"))
        .arg("replay")
        .arg(data.path().join("replays/0001.replay")));
    assert!(verdict.starts_with("verified ") && !verdict.contains("cut"), "{verdict}");
    let saves = data.path().join("saves");
    fs::write(saves.join("newer backup.world"), "not to be touched").unwrap();
    let mut server = start(data.path(), &[]);
    assert_eq!(Player::join(&server, profile("Roller")).position(), Some(place));

    server.type_line("map yard");
    server.type_line("stop");
    server.wait_for_exit();
    fs::rename(saves.join("yard.world.old"), saves.join("yard.world")).unwrap();
    let server = start(data.path(), &[]);
    assert_eq!(Player::join(&server, profile("Roller")).position(), Some(place));
}

#[test]
fn a_kill_in_the_middle_of_saving_loses_only_what_came_after_the_last_save() {
    let data = TempDir::new().unwrap();
    let mut server = start(data.path(), &["--set", "autosave=1"]);
    let mut player = Player::join(&server, profile("Roller"));
    let place = player.wander();
    for round in 0..8 {
        server.wait_for("saved");
        // The disk is kept busy, and the kill comes at another point of that in each round.
        server.skip_lines();
        (0..200).for_each(|_| server.type_line("save"));
        (0..=round).for_each(|_| _ = server.wait_for("saving"));
        server.signal("KILL");
        server.wait_for_exit();
        server = start(data.path(), &[]);
        assert_eq!(
            Player::join(&server, profile("Roller")).position(),
            Some(place),
            "round {round}"
        );
        server.type_line("save");
    }
}

#[test]
fn bans_outlast_a_restart() {
    let data = TempDir::new().unwrap();
    let mut server = start(data.path(), &["--password", "rust"]);
    assert_eq!(
        Player::dial(&server, profile("Pest")).farewell(),
        Some(Farewell::WrongPassword.into())
    );
    let mut pest = Player::join(&server, Profile { password: "rust".into(), ..profile("Pest") });
    server.type_line("ban pest too # loud");
    assert_eq!(
        pest.farewell().unwrap().to_string(),
        "you are banned from this server: too # loud (Pest)"
    );
    server.type_line("stop");
    assert!(server.wait_for_exit().success());

    let server = start(data.path(), &[]);
    assert!(
        Player::dial(&server, profile("Pest"))
            .farewell()
            .unwrap()
            .to_string()
            .ends_with("loud (Pest)")
    );
}

#[test]
fn a_real_monitor_reads_the_name_and_all_the_players() {
    let data = TempDir::new().unwrap();
    let server = start(data.path(), &["--set", "name=Scrap heap"]);
    let name = |number: usize| format!("Car {number:03} is so slow");
    // Their names have to be cut to fit one datagram.
    let _couches: Vec<_> = (0..16)
        .map(|couch| {
            let names = (0..4).map(|seat| Name::new(&name(couch * 4 + seat))).collect();
            Player::join(&server, Profile { names, ..profile(&name(couch)) })
        })
        .collect();
    let report =
        run(Command::new("quakestat").args(["-P", "-raw", "|", "-a2s", &server.address()]));
    assert!(report.contains("|Scrap heap|yard|64|64|"), "{report}");
    assert!((0..64).all(|number| report.contains(&name(number)[..8])), "{report}");
}

#[test]
fn what_stops_it_from_starting_is_named_and_left_as_it_is() {
    let data = TempDir::new().unwrap();
    assert!(
        refusal(data.path(), &["--map", "moon"])
            .ends_with("no map named \"moon\"; the maps are: night, reef, yard")
    );
    let running = start(data.path(), &[]);
    assert!(refusal(data.path(), &[]).contains("another server is using this folder"));
    let taken = refusal(TempDir::new().unwrap().path(), &["--bind", &running.address()]);
    assert!(taken.contains("cannot listen on 127.0.0.1:"), "{taken}");
    drop(running);

    let broken = [
        ("server.txt", "\nspeed = fast", "server.txt, line 2: speed is a number"),
        ("access.txt", "ban = me", "access.txt, line 1: a key is"),
        ("saves/yard.world", "CRYS\x01\0 cut short", "yard.world: the save is damaged"),
    ];
    for (name, contents, words) in broken {
        let path = data.path().join(name);
        fs::write(&path, contents).unwrap();
        let line = refusal(data.path(), &[]);
        assert!(line.starts_with("crateyard-server: ") && line.contains(words), "{line}");
        assert_eq!(fs::read_to_string(&path).unwrap(), contents);
        fs::remove_file(path).unwrap();
    }
}

#[test]
fn a_file_past_its_limit_stops_it_from_starting_and_is_left_as_it_is() {
    for (name, limit) in
        [("server.txt", 64 << 10), ("access.txt", 16 << 20), ("saves/yard.world", 33_619_968)]
    {
        let data = TempDir::new().unwrap();
        let path = data.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::File::create(&path).unwrap().set_len(limit + 1).unwrap();
        let line = refusal(data.path(), &[]);
        assert!(
            line.ends_with(&format!("{name}: larger than the limit of {limit} bytes")),
            "{line}"
        );
        assert_eq!(path.metadata().unwrap().len(), limit + 1);
    }
}
