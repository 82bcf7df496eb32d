//! Each of the protocol's limits, passed by an end that does not keep to it.

use net::{Closed, Micros};
use protocol::Farewell;
use sim::{Cord, CordStyle, Tag};

use super::*;

/// A connection to the server with no client behind it.
struct Caller {
    port: Port,
    connection: Connection,
}

impl Caller {
    fn new(game: &mut Game) -> Self {
        let mut port = game.lan.port(9, Conditions::default());
        let connection = connect(game, &mut port, game.now() as u64);
        let mut caller = Self { port, connection };
        caller.connection.send_packet(game.now(), &[], &mut caller.port);
        caller.wait(game, 20 * MILLISECOND);
        caller
    }

    fn wait(&mut self, game: &mut Game, span: Micros) {
        for _ in 0..span / MILLISECOND {
            self.connection.transmit(game.now(), &mut self.port);
            game.run_for(MILLISECOND);
            for (datagram, _) in drain(&mut self.port) {
                self.connection.handle(game.now(), &datagram, |_| true);
            }
        }
    }

    fn is_let_in(&mut self, game: &mut Game, players: usize) -> bool {
        let names = vec![Name::new("rogue"); players];
        self.connection.send_message(&ToServer::Join { names, password_proof: [0; 32] }.to_bytes());
        self.wait(game, SECOND / 2);
        self.connection.poll_message(ToClient::LIMIT).is_some()
    }

    fn farewell(&self) -> Option<Farewell> {
        let Closed::ByPeer(words) = self.connection.closed()? else { return None };
        Farewell::from_bytes(words)
    }
}

#[test]
fn a_message_a_byte_too_long_ends_the_connection() {
    for (players, limit) in [(0, 1024), (1, 49_216)] {
        let mut game = Game::new(1);
        let mut caller = Caller::new(&mut game);
        assert!(caller.is_let_in(&mut game, players));
        for (length, farewell) in [(limit, None), (limit + 1, Some(Farewell::Garbled))] {
            let mut padded = ToServer::Say(Line::new("hello")).to_bytes();
            padded.resize(length, 0);
            caller.connection.send_message(&padded);
            caller.wait(&mut game, SECOND);
            assert_eq!(caller.farewell(), farewell, "{length} bytes");
        }
    }
}

#[test]
fn both_ends_skip_a_message_from_a_later_release_but_not_a_broken_one() {
    let (newer, broken) = (b"\x40anything", b"\x01");
    assert_eq!(ending_after(newer), None);
    assert_eq!(ending_after(broken), Some(Ending::Unreadable));

    let mut game = Game::new(1);
    let mut caller = Caller::new(&mut game);
    caller.connection.send_message(newer);
    assert!(caller.is_let_in(&mut game, 1));
    for (message, farewell) in [(&newer[..], None), (broken, Some(Farewell::Garbled))] {
        caller.connection.send_message(message);
        caller.wait(&mut game, SECOND);
        assert_eq!(caller.farewell(), farewell);
    }
}

#[test]
fn five_names_in_a_join_end_the_connection() {
    let mut game = Game::new(1);
    let mut caller = Caller::new(&mut game);
    assert!(!caller.is_let_in(&mut game, 5));
    assert_eq!(caller.farewell(), Some(Farewell::Garbled));
}

#[test]
fn a_join_comes_too_late_after_ten_seconds_or_32_other_callers() {
    for (seconds, others, is_in_time) in
        [(9, 0, true), (11, 0, false), (0, 31, true), (0, 32, false)]
    {
        let mut game = Game::new(1);
        let mut first = Caller::new(&mut game);
        (0..others).for_each(|_| drop(Caller::new(&mut game)));
        first.wait(&mut game, seconds * SECOND);
        assert_eq!(first.is_let_in(&mut game, 1), is_in_time, "{seconds} s, {others} others");
    }
}

#[test]
fn of_a_flood_of_packets_400_a_second_are_taken() {
    let mut game = Game::new(1);
    let mut caller = Caller::new(&mut game);
    for (pause, due) in [(SECOND, 400), (SECOND / 2, 200)] {
        game.run_for(pause - SECOND * 3 / 10);
        let Caller { port, connection } = &mut caller;
        let sent =
            Vec::from_iter((0..due + 50).map(|_| connection.send_packet(game.now(), &[], port)));
        game.run_for(SECOND * 3 / 10);
        for (datagram, _) in drain(port) {
            connection.handle(game.now(), &datagram, |_| true);
        }
        let newest = std::iter::from_fn(|| connection.poll_acknowledged()).max().unwrap();
        assert_eq!(sent.iter().filter(|&&number| number <= newest).count(), due);
    }
}

/// How a client ends, if it does, when a welcome is followed by this message.
fn ending_after(message: &[u8]) -> Option<Ending> {
    let lan = Lan::new(1);
    let [mut far, mut near] = [1, 2].map(|port| lan.port(port, Conditions::default()));
    let mut gate = Gate::new(protocol::VERSION, 48, Entropy::new(b"rogue"));
    let mut client = Client::new(far.address, profile("honest"), &mut Entropy::new(b"honest"));
    let (server, map, media, seats, changes) = Default::default();
    let welcome = ToClient::Welcome(Opening { step: 0, server, map, media, seats, changes }.pack());
    let mut connection: Option<Connection> = None;
    for now in (0..250).map(|frame| frame * 20 * MILLISECOND) {
        lan.advance_to(now);
        client.send(now, &Default::default(), &mut near);
        for (datagram, from) in drain(&mut far) {
            if let Some(open) = &mut connection {
                open.handle(now, &datagram, |_| true);
            } else if let Some((mut open, _)) = gate.handle(now, from, &datagram, &mut far) {
                open.send_message(&welcome.to_bytes());
                open.send_message(message);
                connection = Some(open);
            }
        }
        connection.iter_mut().for_each(|open| open.transmit(now, &mut far));
        client.show(now, &mut near);
    }
    std::iter::from_fn(|| client.poll_event())
        .find_map(|event| if let Event::Ended(ending) = event { Some(ending) } else { None })
}

#[test]
fn a_client_leaves_a_server_that_sends_one_too_many_of_anything() {
    fn changes(changes: Vec<Change>) -> Vec<u8> {
        ToClient::Changes { step: 0, changes }.to_bytes()
    }
    let padded = |length| {
        let mut message = changes(Vec::new());
        message.resize(length, 0);
        message
    };
    let slots = |count: usize| {
        let (slot, look) = (Slot(count as u16 - 1), Look::new(0, asset::Color::WHITE));
        changes(vec![Change::Thing { slot, look, pose: Quantised::default() }])
    };
    let models = |count| changes(vec![Change::Models(vec![Line::default(); count])]);
    let lamp = tests::game::pack().maps[0].lamps[0];
    let lamps = |count| changes(vec![Change::Lamps(vec![lamp; count])]);
    let cord = Some(Cord { style: CordStyle::Rope, ends: Default::default(), length: 1.0 });
    let cords = |count| changes((0..count as u32).map(|it| Change::Cord(Tag(it), cord)).collect());
    let many = |count| changes(vec![Change::ThingGone(Slot(0)); count]);
    type WithSoMany<'a> = &'a dyn Fn(usize) -> Vec<u8>;
    let limits: [(WithSoMany, usize); 6] = [
        (&padded, 256 << 10),
        (&slots, 4096),
        (&models, 1024),
        (&lamps, 256),
        (&cords, 1024),
        (&many, 8192),
    ];
    for (message, limit) in limits {
        assert_eq!(ending_after(&message(limit)), None, "{limit}");
        assert_eq!(ending_after(&message(limit + 1)), Some(Ending::Unreadable), "{limit}");
    }
}
