//! All that a player's game hears from a server. The input is a script as a guest's is, but for a
//! first byte that says how the game joins.

use app::input::Key;
use client::Discovery;
use net::{Connection, Dialer, Entropy, Gate, MAX_PAYLOAD, Micros, SecretKey};
use protocol::panorama::Ties;
use protocol::query::{Answer, Info};
use protocol::replay::{Reader, Record};
use protocol::{Farewell, Line, Message, Name, Opening, Text, ToClient};
use sim::{PlayerId, READY_MADE, Refusal, Reply};

use super::packets::{self, wait};
use crate::game::{FRAME, Game};
use crate::guest::{MOST_WAITS, length_of_wait, says};
use crate::input::{cut, joined, record, records};
use crate::machine::Machine;
use crate::wire::{ADDRESS, End};
use crate::{Outcome, Target, media};

pub const SNAPSHOTS: Target = Target { name: "snapshots", seeds, run, mebibytes: 64 };

/// An [`Opening`] that is not yet compressed.
pub(super) const OPENING: u8 = b'O';
const FAREWELL: u8 = b'F';
const PARTS: [&str; 4] = ["spectate=no", "spectate=animals", "panorama=left", "panorama=centre"];

pub(super) fn welcome(opening: &[u8]) -> ToClient {
    ToClient::Welcome(wire::compress(wire::Codec::Lz4, opening))
}

fn gate() -> Gate {
    Gate::new(protocol::VERSION, 48, Entropy::new(b"gate"))
}

fn let_in(game: &mut Game) -> Connection {
    let mut gate = gate();
    loop {
        game.frame(FRAME, &[]);
        while let Some(datagram) = game.far_end.take() {
            if let Some((connection, _)) =
                gate.handle(game.now, ADDRESS, &datagram, &mut game.far_end)
            {
                return connection;
            }
        }
    }
}

/// Any datagram may also come while the game looks for servers.
fn discover(now: Micros, datagram: &[u8]) {
    let mut end = End::default();
    end.opposite().put(datagram);
    Discovery::default().poll(now, &mut end);
}

/// Makes the same call every time, and hears what `answer` gives until that ends it.
fn dial(mut answer: impl FnMut(Micros, &mut End) -> Option<Vec<u8>>) {
    let (key, mut end) = (SecretKey([1; 32]), End::default());
    let mut dialer = Dialer::new(ADDRESS, protocol::VERSION, &key, &mut Entropy::new(b"dialer"));
    let mut now = 0;
    while dialer.transmit(now, &mut end).is_ok()
        && let Some(datagram) = answer(now, &mut end.opposite())
        && dialer.handle(now, &datagram).is_none()
    {
        now += FRAME;
    }
}

/// What a server answers that call, as a script.
fn handshake() -> Vec<Vec<u8>> {
    let (mut gate, mut script) = (gate(), Vec::new());
    dial(|now, far_end| {
        gate.handle(now, ADDRESS, &far_end.take()?, far_end);
        far_end.opposite().take().inspect(|answer| script.push(record(says::DATAGRAM, answer)))
    });
    assert_eq!(script.len(), 2, "a challenge and a welcome");
    script
}

fn run(input: &[u8]) -> Outcome {
    let (&part, script) = input.split_first().ok_or("it is empty")?;
    let mut datagrams = records(script).filter(|&(kind, _)| kind == says::DATAGRAM);
    dial(|_, _| datagrams.next().map(|(_, body)| body.into()));
    let arguments = ["connect=server", PARTS[usize::from(part) % PARTS.len()]];
    let mut game = Game::new(media::pack(), Machine::default(), &arguments)?;
    let (mut connection, mut waits, mut has_arrived) = (let_in(&mut game), 0, false);
    for (kind, body) in records(script) {
        let (now, end, payload) = (game.now, &mut game.far_end, cut(body, MAX_PAYLOAD));
        match kind {
            says::DATAGRAM => {
                end.put(body);
                discover(now, body);
            }
            says::PACKET => _ = connection.send_packet(now, payload, end),
            says::BULLETIN => connection.send_bulletin(now, payload, end),
            says::MESSAGE => connection.send_message(body),
            OPENING => connection.send_message(&welcome(body).to_bytes()),
            FAREWELL => {
                connection.close(now, payload, end);
                break;
            }
            says::WAIT if waits < MOST_WAITS => {
                while let Some(datagram) = end.take() {
                    connection.handle(now, &datagram, |_| true);
                }
                connection.transmit(now, end);
                let keys =
                    body.iter().skip(1).take(3).filter_map(|&key| Key::ALL.get(usize::from(key)));
                game.frame(length_of_wait(body), &Vec::from_iter(keys.copied()));
                has_arrived |= game.app.notices().any(|notice| notice.starts_with("Joined"));
                waits += 1;
            }
            _ => {}
        }
    }
    game.frame(FRAME, &[]);
    if has_arrived { Ok(()) } else { Err("the game was never let in".into()) }
}

/// What a spectator was sent in a replay, as if to its first player.
fn script_of(replay: &[u8]) -> Vec<Vec<u8>> {
    let (mut reader, mut script) = (Reader::new(replay).expect("it is a replay"), Vec::new());
    while let Some(sent) = reader.next_record().expect("it is whole") {
        match sent {
            Record::Message(ToClient::Welcome(packed)) => {
                let opening = Opening::unpack(&packed).expect("it is whole");
                let opening = Opening { seats: vec![PlayerId(0)], ..opening };
                script.extend([record(OPENING, opening.to_bytes()), wait(), wait()]);
            }
            Record::Message(message) => script.push(record(says::MESSAGE, message.to_bytes())),
            Record::Snapshot(packet) => script.extend([record(says::PACKET, packet), wait()]),
            _ => {}
        }
    }
    script
}

fn seeds() -> Vec<Vec<u8>> {
    let (ann, name) = (PlayerId(0), Name::new("Ann"));
    let messages = [
        ToClient::Pings(vec![(ann, 40)]),
        ToClient::Chat { from: Some(name.clone()), text: Line::new("hello") },
        ToClient::Reply(ann, Reply::Refused(Refusal::NoSuchKind("Duck".into()))),
        ToClient::Reply(ann, Reply::Copied((READY_MADE[0].blueprint)())),
        ToClient::Seats(vec![ann, PlayerId(1)]),
        ToClient::Ties(Ties { centres: vec![name.clone()], screens: [1, 2], transit: 9, lag: 40 }),
    ];
    let (title, centres) = (Text::new("yard"), vec![name.clone()]);
    let info = Info {
        name: title.clone(),
        map: title,
        players: 1,
        places: 4,
        dedicated: true,
        password: true,
        version: name,
        centres,
    };
    let mut rest = handshake();
    rest.extend(messages.map(|message| record(says::MESSAGE, message.to_bytes())));
    rest.extend([
        record(says::DATAGRAM, Answer::Info(info).write()),
        wait(),
        packets::panoramas_frame(),
    ]);
    rest.extend(
        [[Key::Tab], [Key::Q], [Key::Escape]].map(|[key]| record(says::WAIT, [9, key as u8])),
    );
    rest.push(record(FAREWELL, Farewell::Kicked(Line::new("why")).to_bytes()));
    let seeds = packets::played().zip(0..).map(|(mut server, part)| {
        let rest = if part < PARTS.len() as u8 { &rest[..] } else { &[record(says::WAIT, [12])] };
        let part = if part < PARTS.len() as u8 { part } else { 0 };
        record(part, joined([&script_of(&server.finish_recording()), rest].concat()))
    });
    seeds.collect()
}
