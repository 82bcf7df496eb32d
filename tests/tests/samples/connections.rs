//! What was sent in a handshake, a game and a panorama.

use std::collections::VecDeque;
use std::net::SocketAddr;

use client::Client;
use glam::{Vec2, Vec3};
use net::{Datagrams, Entropy, MAX_DATAGRAM, MILLISECOND, Micros, SECOND};
use protocol::{Line, Message, ToServer};
use serde::{Deserialize, Serialize};
use server::{Machine, Server, Settings};
use sim::{Controls, PlayerId};
use tests::game::{pack, profile};

use crate::{place_of, sample};

/// Each datagram of a connection, with when it was sent and whether the client sent it.
#[derive(Default, Serialize, Deserialize)]
struct Capture(Vec<(Micros, bool, Vec<u8>)>);

impl Message for Capture {
    const LIMIT: usize = 1 << 20;
}

/// One end's socket, with no delay to the other's.
#[derive(Default)]
struct End {
    coming: VecDeque<Vec<u8>>,
    sent: Vec<Vec<u8>>,
}

fn address() -> SocketAddr {
    ([127, 0, 0, 1], 27015).into()
}

impl Datagrams for End {
    fn send(&mut self, _: SocketAddr, datagram: &[u8]) {
        self.sent.push(datagram.into());
    }

    fn receive(&mut self, buffer: &mut [u8; MAX_DATAGRAM]) -> Option<(usize, SocketAddr)> {
        let datagram = self.coming.pop_front()?;
        buffer[..datagram.len()].copy_from_slice(&datagram);
        Some((datagram.len(), address()))
    }
}

/// Two seconds of joining, rolling backwards and talking. Each end hears what `capture` holds, if
/// there is one, instead of the other; their fixed seeds give them the keys that it was made with.
fn converse(capture: Option<&Capture>) -> (Capture, Client, Server) {
    let settings = Settings { password: "rust".into(), ..Settings::new(Machine::CUBE) };
    let mut server = Server::new(settings, pack(), Entropy::new(b"server")).unwrap();
    let profile = client::Profile { password: "rust".into(), ..profile("Wii") };
    let mut client = Client::new(address(), profile, &mut Entropy::new(b"client"));
    let (mut made, mut client_end, mut server_end) =
        (Capture::default(), End::default(), End::default());
    for now in (0..100).map(|frame| frame * 20 * MILLISECOND) {
        let mut pass = |is_up: bool, from: &mut End, to: &mut End| {
            made.0.extend(from.sent.drain(..).map(|datagram| (now, is_up, datagram)));
            let due =
                capture.unwrap_or(&made).0.iter().filter(|sent| (sent.0, sent.1) == (now, is_up));
            to.coming.extend(due.map(|sent| sent.2.clone()));
        };
        if now == SECOND {
            client.tell(&ToServer::Say(Line::new("hello")));
        }
        client.send(now, &[Controls::moving(Vec2::NEG_Y); _], &mut client_end);
        pass(true, &mut client_end, &mut server_end);
        server.poll(now, &mut server_end);
        pass(false, &mut server_end, &mut client_end);
        client.show(now, &mut client_end);
    }
    (made, client, server)
}

#[test]
fn each_end_still_understands_the_first_versions_other_end() {
    let capture =
        Capture::from_bytes(&sample("connection-v1.capture", || converse(None).0.to_bytes()))
            .unwrap();
    let (_, mut client, server) = converse(Some(&capture));
    let start = pack().maps[0].spawns[0].position;
    assert!(server.world().player(PlayerId(0)).unwrap().view().position.z > start.z + 3.0);
    assert!(place_of(client.world().unwrap(), "Wii").1.z > start.z + 3.0);
    let hello =
        client::Event::Chat { from: Some(protocol::Name::new("Wii")), text: Line::new("hello") };
    assert!(std::iter::from_fn(|| client.poll_event()).any(|event| event == hello));
}

#[test]
fn a_panoramas_messages_and_frame_read_as_they_were_written() {
    use protocol::panorama::{Claim, Frame, Side, Ties, View};
    let name = protocol::Name::new("Wii");
    let claim =
        ToServer::Screen(Some(Claim::Side { side: Side::Right, of: name.clone(), lag: 40 }));
    let ties = protocol::ToClient::Ties(Ties {
        centres: vec![name],
        screens: [1, 2],
        transit: 9,
        lag: 40,
    });
    let view = View {
        anchor: Some(sim::Slot(300)),
        pose: asset::Pose::at(Vec3::new(0.75, 1.5, 4.0)),
        field_of_view: 1.0,
        aspect: 1.25,
        height: 0.75,
        bezel: 0.0625,
        hidden: Some(300),
        is_dimmed: true,
    };
    let frame = Frame { time: 90 * SECOND, moment: 60 * SECOND, lag: 40_000, hold: 26_000, view };
    let make = || {
        let sent = [
            (true, claim.to_bytes()),
            (false, ties.to_bytes()),
            (true, frame.write(&mut [0; _]).into()),
        ];
        Capture(sent.map(|(is_up, bytes)| (0, is_up, bytes)).into()).to_bytes()
    };
    let Capture(sent) = Capture::from_bytes(&sample("panorama-v1.capture", make)).unwrap();
    assert_eq!(ToServer::from_bytes(&sent[0].2), Some(claim));
    assert_eq!(Message::from_bytes(&sent[1].2), Some(ties));
    assert_eq!(Frame::read(&sent[2].2), Some(frame));
}
