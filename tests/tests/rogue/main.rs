//! One end that has finished the handshake, and then says whatever it likes.

mod limits;

use client::{Client, Ending, Event};
use fastrand::Rng;
use glam::Vec3;
use net::{Connection, Datagrams, Dialer, Entropy, Gate, MAX_DATAGRAM, MILLISECOND, SECOND};
use protocol::query::{Answer, Question};
use protocol::snapshot::Quantised;
use protocol::{
    Change, ControlRuns, Line, Message, Name, Opening, Run, ScenePlayer, Step, ToClient, ToServer,
};
use sim::{Controls, Form, Look, PlayerId, Slot};
use tests::game::{Conditions, Game, Lan, Port, profile};

fn bytes(random: &mut Rng, most: usize) -> Vec<u8> {
    (0..random.usize(..most)).map(|_| random.u8(..) >> random.u8(..8)).collect()
}

fn damaged(random: &mut Rng, mut bytes: Vec<u8>) -> Vec<u8> {
    for _ in 0..random.usize(..3) {
        let place = random.usize(..bytes.len());
        bytes[place] = random.u8(..);
    }
    bytes
}

fn any_step(random: &mut Rng) -> Step {
    [random.u32(..3000), random.u32(..), Step::MAX - random.u32(..3)][random.usize(..3)]
}

fn drain(port: &mut Port) -> Vec<(Vec<u8>, std::net::SocketAddr)> {
    let mut buffer = [0; MAX_DATAGRAM];
    std::iter::from_fn(|| {
        port.receive(&mut buffer).map(|(length, from)| (buffer[..length].into(), from))
    })
    .collect()
}

fn connect(game: &mut Game, port: &mut Port, seed: u64) -> Connection {
    let entropy = &mut Entropy::new(&seed.to_le_bytes());
    let mut dialer =
        Dialer::new(game.port.address, protocol::VERSION, &profile("rogue").key, entropy);
    loop {
        dialer.transmit(game.now(), port).unwrap();
        game.run_for(MILLISECOND);
        if let Some(outcome) =
            drain(port).iter().find_map(|(datagram, _)| dialer.handle(game.now(), datagram))
        {
            return outcome.unwrap();
        }
    }
}

#[test]
fn a_rogue_client_disturbs_nobody_else() {
    let mut game = Game::new(1);
    game.join(profile("honest"), Conditions::ping(20));
    game.bots[0].roam(1);
    game.run_for(5 * SECOND);
    let (before, mut random) = (game.bots[0].client.stats().stalls, Rng::with_seed(1));
    for seed in 0..40 {
        let mut port = game.lan.port(9, Conditions::default());
        let mut connection = connect(&mut game, &mut port, seed);
        let names = vec![Name::new("rogue"); random.usize(..6)];
        connection.send_message(&ToServer::Join { names, password_proof: [0; 32] }.to_bytes());
        for round in 0..60 {
            for (datagram, _) in drain(&mut port) {
                connection.handle(game.now(), &datagram, |_| random.bool());
            }
            if let Some(ToClient::Welcome(packed)) =
                connection.poll_message(ToClient::LIMIT).and_then(|m| ToClient::from_bytes(&m))
            {
                connection.send_message(
                    &ToServer::Ready { step: Opening::unpack(&packed).unwrap().step }.to_bytes(),
                );
            }
            let first = [any_step(&mut random), game.server.totals().steps as Step]
                [random.usize(..2)]
            .min(Step::MAX - 9);
            let controls = [Controls {
                reach: random.u8(..),
                turn: random.u16(..),
                side: -128,
                forward: -128,
                yaw: i16::MIN,
                pitch: i16::MIN,
                buttons: random.u8(..),
            }; _];
            let runs = [Run { until: first + 9, controls }].into_iter().collect();
            let mut packet = Vec::new();
            ControlRuns { seats: 4, first, runs }.write(&mut packet);
            for _ in 0..20 {
                connection.send_packet(
                    game.now(),
                    &damaged(&mut random, packet.clone()),
                    &mut port,
                );
                connection.send_packet(game.now(), &bytes(&mut random, 200), &mut port);
            }
            if round > 40 {
                let watch =
                    ToServer::Watch(glam::Vec3::splat([f32::MAX, f32::NAN][random.usize(..2)]));
                let choices = [
                    watch.to_bytes(),
                    ToServer::Command(Line::new("ban #0")).to_bytes(),
                    bytes(&mut random, 1500),
                ];
                connection.send_message(&choices[random.usize(..3)]);
            }
            connection.transmit(game.now(), &mut port);
            game.run_for(10 * MILLISECOND);
        }
    }
    assert_eq!((game.bots[0].ending(), game.bots[0].client.stats().stalls), (None, before));
    game.run_for(20 * SECOND);
    game.run_until("every rogue to be gone", |game| game.server.world().players().count() == 1);
}

fn any_change(random: &mut Rng) -> Change {
    let slot = Slot(random.u16(..) >> random.u8(4..16));
    let (color, id) = (asset::Color::WHITE, PlayerId(random.u8(..3)));
    match random.u8(..5) {
        0 => Change::Thing {
            slot,
            look: Look {
                is_on: random.bool(),
                is_frozen: random.bool(),
                ..Look::new(random.u16(..), color)
            },
            pose: Quantised::default(),
        },
        1 => Change::ThingGone(slot),
        2 => Change::Player(ScenePlayer {
            held: Some((Slot(random.u16(..8)), Vec3::splat(f32::from_bits(random.u32(..))))),
            standing: Default::default(),
            id,
            name: Name::new("x"),
            color,
            form: Form::Car,
            body: slot,
            away: false,
        }),
        3 => Change::PlayerGone(id),
        _ => Change::Models(vec![Line::default(); random.usize(..1030)]),
    }
}

#[test]
fn a_rogue_server_can_only_make_a_client_leave() {
    let (mut random, mut welcomed, mut left) = (Rng::with_seed(1), 0, 0);
    for seed in 0..200 {
        let lan = Lan::new(seed);
        let [mut far, mut near] = [1, 2].map(|port| lan.port(port, Conditions::default()));
        let mut gate = Gate::new(protocol::VERSION, 48, Entropy::new(b"rogue"));
        let mut client = Client::new(far.address, profile("honest"), &mut Entropy::new(b"honest"));
        let mut connection: Option<Connection> = None;
        for frame in 0..100 {
            let now = frame * 20 * MILLISECOND;
            lan.advance_to(now);
            client.send(now, &Default::default(), &mut near);
            for (datagram, from) in drain(&mut far) {
                match &mut connection {
                    Some(open) => _ = open.handle(now, &datagram, |_| true),
                    None => {
                        connection =
                            gate.handle(now, from, &datagram, &mut far).map(|(open, _)| open)
                    }
                }
            }
            if let Some(open) = &mut connection {
                let (step, changes) =
                    (any_step(&mut random), (0..9).map(|_| any_change(&mut random)).collect());
                let message = if client.world().is_none() || random.u8(..40) == 0 {
                    let (server, map, seats) =
                        (Line::default(), Line::default(), vec![PlayerId(0)]);
                    ToClient::Welcome(
                        Opening { step, server, map, media: Default::default(), seats, changes }
                            .pack(),
                    )
                } else {
                    ToClient::Changes { step, changes }
                };
                let message = message.to_bytes();
                open.send_message(&if random.u8(..40) == 0 {
                    damaged(&mut random, message)
                } else {
                    message
                });
                let header =
                    [&any_step(&mut random).to_le_bytes()[..], &[random.u8(..) & 0x10]].concat();
                let pace: Vec<_> = (0..4).map(|_| random.u8(..)).collect();
                open.send_packet(now, &[header, pace, bytes(&mut random, 12)].concat(), &mut far);
                open.transmit(now, &mut far);
            }
            client.show(now, &mut near);
            for world in client.world().iter() {
                let mut poses = world.scene().things().filter_map(|(slot, _)| world.pose(slot));
                assert!(
                    poses.all(|pose| pose.position.is_finite() && pose.rotation.is_normalized())
                );
            }
            while let Some(event) = client.poll_event() {
                welcomed += usize::from(event == Event::Welcomed);
                left += usize::from(event == Event::Ended(Ending::Unreadable));
            }
        }
    }
    assert!(welcomed >= 200 && left >= 20, "{welcomed} worlds were opened and {left} left");
}

#[test]
fn damaged_queries_and_answers_read_as_something_or_nothing() {
    let mut game = Game::new(1);
    let (mut port, mut random) = (game.lan.port(9, Conditions::default()), Rng::with_seed(1));
    let mut ask = |question: Question| {
        port.send(game.port.address, &question.write());
        game.run_for(MILLISECOND);
        drain(&mut port).remove(0).0
    };
    let Some(Answer::Challenge(challenge)) = Answer::read(&ask(Question::Info(None))) else {
        panic!()
    };
    let info = ask(Question::Info(Some(challenge)));
    for _ in 0..5000 {
        let length = random.usize(1..=info.len());
        let broken = damaged(&mut random, info[..length].into());
        if let Some(Answer::Info(info)) = Answer::read(&broken) {
            assert!(!info.name.contains(char::is_control) && !info.map.contains(char::is_control));
        }
        assert!(
            Question::read(&broken).is_none_or(|question| question.write().len() <= broken.len())
        );
    }
}
