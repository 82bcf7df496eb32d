use std::net::SocketAddr;

use net::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const KEY: SecretKey = SecretKey([7; 32]);

fn address(host: u8, port: u16) -> SocketAddr {
    SocketAddr::from(([127, 0, 0, host], port))
}

/// A socket that keeps what is sent through it.
#[derive(Default)]
struct Tray(Vec<Vec<u8>>);

impl Datagrams for Tray {
    fn send(&mut self, _: SocketAddr, datagram: &[u8]) {
        assert!(datagram.len() <= MAX_DATAGRAM);
        self.0.push(datagram.to_vec());
    }

    fn receive(&mut self, _: &mut [u8; MAX_DATAGRAM]) -> Option<(usize, SocketAddr)> {
        None
    }
}

fn sent_by<T>(action: impl FnOnce(&mut Tray) -> T) -> Vec<Vec<u8>> {
    let mut tray = Tray::default();
    action(&mut tray);
    tray.0
}

fn gate() -> Gate {
    Gate::new(1, 48, Entropy::new(b"server"))
}

fn dialer(version: u16) -> Dialer {
    Dialer::new(address(1, 1), version, &KEY, &mut Entropy::new(b"client"))
}

/// Goes through the first round trip and returns the Request.
fn request(dialer: &mut Dialer, gate: &mut Gate, from: SocketAddr) -> Vec<u8> {
    let hello = sent_by(|tray| dialer.transmit(0, tray)).remove(0);
    let challenge = sent_by(|tray| gate.handle(0, from, &hello, tray)).remove(0);
    assert!(challenge.len() <= hello.len());
    assert!(dialer.handle(0, &challenge).is_none());
    sent_by(|tray| dialer.transmit(0, tray)).remove(0)
}

fn pair() -> (Connection, Connection) {
    let (mut dialer, mut gate, from) = (dialer(1), gate(), address(2, 2));
    let request = request(&mut dialer, &mut gate, from);
    let accept = sent_by(|tray| gate.handle(0, from, &request, tray)).remove(0);
    assert!(accept.len() <= request.len());
    assert_eq!(sent_by(|tray| gate.handle(0, from, &request, tray))[0], accept, "a lost Accept");
    let mut client = dialer.handle(0, &accept).unwrap().unwrap();
    let first = sent_by(|tray| client.transmit(0, tray)).remove(0);
    let (server, key) = gate.handle(0, from, &first, &mut Tray::default()).unwrap();
    assert_eq!(key, KEY.public());
    (client, server)
}

#[test]
fn only_the_newest_genuine_bulletin_is_taken_and_once() {
    let (mut client, mut server) = pair();
    let [old, new, mut forged] = [b"old", b"new", b"bad"]
        .map(|it| sent_by(|tray| client.send_bulletin(0, it, tray)).remove(0));
    forged[12] ^= 1;
    assert_eq!([new, old, forged].map(|it| server.handle(0, &it, |_| false)), [true, true, false]);
    assert_eq!(server.take_bulletin(), Some(&b"new"[..]));
    assert_eq!(server.take_bulletin(), None);
}

#[test]
fn another_version_is_told_so() {
    let mut dialer = dialer(2);
    let hello = sent_by(|tray| dialer.transmit(0, tray)).remove(0);
    let answer = sent_by(|tray| gate().handle(0, address(2, 2), &hello, tray)).remove(0);
    let error = dialer.handle(0, &answer).unwrap().err();
    assert_eq!(error, Some(DialError::OtherVersion { ours: 2, theirs: 1 }));
}

#[test]
fn a_silent_server_is_given_up() {
    let mut dialer = dialer(1);
    let failed = (0..).find(|&ms| dialer.transmit(ms * MILLISECOND, &mut Tray::default()).is_err());
    assert_eq!(failed, Some(8000));
}

#[test]
fn a_cookie_is_good_only_at_its_address_and_for_a_while() {
    let mut gate = gate();
    let request = request(&mut dialer(1), &mut gate, address(2, 2));
    let mut answers = |now, from| sent_by(|tray| gate.handle(now, from, &request, tray)).len();
    assert_eq!(answers(0, address(3, 2)), 0);
    assert_eq!(answers(0, address(2, 3)), 0);
    assert_eq!(answers(15 * SECOND, address(2, 2)), 1);
    assert_eq!(answers(21 * SECOND, address(2, 2)), 0);
}

#[test]
fn one_host_cannot_use_up_the_key_exchanges() {
    let mut gate = gate();
    let mut accepted = |from| {
        let request = request(&mut dialer(1), &mut gate, from);
        sent_by(|tray| gate.handle(0, from, &request, tray)).len()
    };
    assert_eq!((0..100).map(|port| accepted(address(2, port))).sum::<usize>(), 12);
    assert_eq!(accepted(address(3, 1)), 1);
}

#[test]
fn a_crowd_of_hosts_gets_48_key_exchanges_a_second() {
    let mut gate = gate();
    for (now, port) in [(0, 1), (SECOND, 2)] {
        let mut accepted = |from| {
            let request = request(&mut dialer(1), &mut gate, from);
            sent_by(|tray| gate.handle(now, from, &request, tray)).len()
        };
        assert_eq!((2..120).map(|host| accepted(address(host, port))).sum::<usize>(), 48);
    }
}

#[test]
fn packets_are_secret_unforgeable_and_taken_once() {
    let (mut client, mut server) = pair();
    let datagram = sent_by(|tray| client.send_packet(0, b"open sesame", tray)).remove(0);
    assert!(!datagram.windows(6).any(|window| window == b"sesame"));
    for bit in 0..datagram.len() * 8 {
        let mut forged = datagram.clone();
        forged[bit / 8] ^= 1 << (bit % 8);
        assert!(!server.handle(0, &forged, |_| true), "bit {bit}");
    }
    assert!(!client.handle(0, &datagram, |_| true), "reflected");
    let mut payload = Vec::new();
    assert!(server.handle(0, &datagram, |bytes| {
        payload = bytes.to_vec();
        true
    }));
    assert_eq!(payload, b"open sesame");
    assert!(!server.handle(0, &datagram, |_| true), "replayed");
}

#[test]
fn only_accepted_packets_are_acknowledged_and_ping_leaves_out_waiting() {
    let (mut client, mut server) = pair();
    let mut tray = Tray::default();
    let numbers = [0; 3].map(|_| client.send_packet(0, b"", &mut tray));
    for (datagram, accept) in tray.0.iter().zip([true, false, true]) {
        server.handle(20 * MILLISECOND, datagram, |_| accept);
    }
    let answer = sent_by(|tray| server.transmit(50 * MILLISECOND, tray)).remove(0);
    client.handle(70 * MILLISECOND, &answer, |_| true);
    let acknowledged: Vec<_> = std::iter::from_fn(|| client.poll_acknowledged()).collect();
    assert_eq!(acknowledged, [numbers[0], numbers[2]]);
    assert_eq!(client.round_trip(), Some(40 * MILLISECOND));
}

#[test]
fn packet_numbers_outlive_their_sixteen_bits() {
    let (mut client, mut server) = pair();
    for i in 0..70_000 {
        let datagram = sent_by(|tray| client.send_packet(0, b"", tray)).remove(0);
        assert!(i % 1000 != 0 || server.handle(0, &datagram, |_| true), "packet {i}");
    }
}

#[test]
fn small_messages_share_packets() {
    let (mut client, mut server) = pair();
    (0..300).for_each(|_| client.send_message(b"hello"));
    for datagram in sent_by(|tray| client.transmit(0, tray)) {
        server.handle(0, &datagram, |_| true);
    }
    assert_eq!(std::iter::from_fn(|| server.poll_message(5)).count(), 300);
}

#[test]
fn a_password_proof_holds_for_one_password() {
    let (client, server) = pair();
    assert!(server.is_proof_of("swordfish", &client.proof_of("swordfish")));
    assert!(!server.is_proof_of("swordfish", &client.proof_of("Swordfish")));
}

#[test]
fn each_way_of_ending_is_named() {
    let (client, mut server) = pair();
    server.handle(0, &sent_by(|tray| client.close(0, b"bye", tray))[2], |_| true);
    assert_eq!(server.closed(), Some(&Closed::ByPeer(b"bye".to_vec())));

    let (mut client, mut server) = pair();
    client.send_message(&[0; 101]);
    server.handle(0, &sent_by(|tray| client.transmit(0, tray))[0], |_| true);
    assert_eq!(server.poll_message(100), None);
    assert_eq!(server.closed(), Some(&Closed::MessageTooLong));
    client.transmit(16 * SECOND, &mut Tray::default());
    assert_eq!(client.closed(), Some(&Closed::TimedOut));

    let (mut client, _) = pair();
    (0..600).for_each(|_| client.send_message(&[0; MAX_PAYLOAD]));
    assert_eq!(client.closed(), Some(&Closed::Backlogged));
}

#[test]
fn keys_are_written_and_read_as_hexadecimal() {
    let text = KEY.public().to_string();
    assert_eq!(text.to_uppercase().parse(), Ok(KEY.public()));
    for wrong in [&text[1..], &format!("{text}0"), &text.replacen(|_| true, "g", 1)] {
        assert!(wrong.parse::<PublicKey>().is_err());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default()
    })]

    #[test]
    fn messages_arrive_in_order_through_loss_and_reordering(
        messages in vec(vec(any::<u8>(), 0..4000), 1..30),
        fates in vec(0..4u8, 101),
    ) {
        let (mut client, mut server) = pair();
        messages.iter().for_each(|message| client.send_message(message));
        let (mut arrived, mut fates, mut late) = (Vec::new(), fates.iter().cycle(), Vec::new());
        for now in (0..1000).map(|tick| tick * 10 * MILLISECOND) {
            let mut due = std::mem::take(&mut late);
            for datagram in sent_by(|tray| client.transmit(now, tray)) {
                match fates.next() {
                    Some(0) => {}
                    Some(1) => late.push(datagram),
                    _ => due.insert(0, datagram),
                }
            }
            for datagram in due {
                server.handle(now, &datagram, |_| true);
            }
            arrived.extend(std::iter::from_fn(|| server.poll_message(4000)));
            for datagram in sent_by(|tray| server.transmit(now, tray)) {
                if fates.next() != Some(&0) {
                    client.handle(now, &datagram, |_| true);
                }
            }
        }
        prop_assert_eq!(arrived, messages);
    }

    #[test]
    fn garbage_is_never_answered_with_more(kind in 0..0x16u8, rest in vec(any::<u8>(), 0..100)) {
        let (_, mut server) = pair();
        for length in 0..rest.len() {
            let datagram = [&[kind], &b"CRYD"[..], &rest[..length]].concat();
            let answers = sent_by(|tray| gate().handle(0, address(2, 2), &datagram, tray));
            prop_assert!(answers.concat().len() <= datagram.len());
            prop_assert!(!server.handle(0, &datagram, |_| true));
        }
    }
}
