//! A client of a server. It holds the connection's keys itself, so it can seal what a
//! [`net::Connection`] never would.

use std::sync::LazyLock;

use net::{Entropy, MAX_DATAGRAM, MAX_PAYLOAD, MILLISECOND, Micros, PublicKey, SecretKey};
use server::{Access, Listed, Server};
use snow::params::{CipherChoice, DHChoice, HashChoice};
use snow::resolvers::{CryptoResolver, DefaultResolver, FallbackResolver};
use snow::types::{Cipher, Dh, Hash, Random};
use snow::{Builder, StatelessTransportState};

use crate::input::{cut, records};
use crate::wire::End;

/// The kinds of record in a script. Each is followed by its bytes.
pub(crate) mod says {
    pub(crate) const DATAGRAM: u8 = b'D';
    /// A packet's kind, and then all that is sealed: acknowledgements and payload.
    pub(crate) const SEALED: u8 = b'S';
    pub(crate) const PACKET: u8 = b'P';
    pub(crate) const BULLETIN: u8 = b'B';
    pub(crate) const MESSAGE: u8 = b'M';
    /// The other end has its turn, after as many milliseconds as the byte's square.
    pub(crate) const WAIT: u8 = b'W';
}

/// Keeps one input's run short.
pub(crate) const MOST_WAITS: usize = 40;
const UNRELIABLE: u8 = 0x10;
const FRAGMENT: u8 = 0x11;
const BULLETIN: u8 = 0x14;
const KEY: SecretKey = SecretKey([7; 32]);
static PUBLIC_KEY: LazyLock<PublicKey> = LazyLock::new(|| KEY.public());

pub(crate) fn length_of_wait(body: &[u8]) -> Micros {
    Micros::from(*body.first().unwrap_or(&0)).pow(2) * MILLISECOND
}

struct OnlyRandomness;

impl CryptoResolver for OnlyRandomness {
    fn resolve_rng(&self) -> Option<Box<dyn Random>> {
        Some(Box::new(Entropy::new(b"guest")))
    }

    fn resolve_dh(&self, _: &DHChoice) -> Option<Box<dyn Dh>> {
        None
    }

    fn resolve_hash(&self, _: &HashChoice) -> Option<Box<dyn Hash>> {
        None
    }

    fn resolve_cipher(&self, _: &CipherChoice) -> Option<Box<dyn Cipher>> {
        None
    }
}

/// As `docs/protocol.md` has it.
fn shake_hands(server: &mut Server, end: &End) -> Result<StatelessTransportState, snow::Error> {
    const START: &[u8] = b"CRYDa nonce.";
    let resolver = FallbackResolver::new(Box::new(OnlyRandomness), Box::new(DefaultResolver));
    let pattern = "Noise_IN_25519_ChaChaPoly_BLAKE2s".parse()?;
    let builder = Builder::with_resolver(pattern, Box::new(resolver)).prologue(b"Crateyard")?;
    let mut noise = builder.local_private_key(&KEY.0)?.build_initiator()?;
    let mut ask = |kind: u8, first: &[u8], second: &[u8]| {
        end.put(&[&[kind], START, first, second].concat());
        server.poll(0, &mut end.opposite());
        end.take().expect("the server answers").split_off(1 + START.len())
    };
    let (cookie, mut request) = (ask(1, &protocol::VERSION.to_le_bytes(), &[0; 17]), [0; 80]);
    let length = noise.write_message(&[], &mut request)?;
    noise.read_message(&ask(4, &cookie, &request[..length]), &mut [])?;
    noise.into_stateless_transport_mode()
}

struct Guest {
    end: End,
    cipher: StatelessTransportState,
    packets: u16,
    fragments: u16,
    /// The low bits of the server's last packet's number.
    heard: [u8; 2],
}

impl Guest {
    fn seal(&mut self, kind: u8, plain: &[u8]) {
        self.packets += 1;
        let ([low, high], mut sealed) = (self.packets.to_le_bytes(), [0; 2 * MAX_DATAGRAM]);
        let (header, plain) = ([kind, low, high], cut(plain, MAX_DATAGRAM));
        let number = self.packets.into();
        let length =
            self.cipher.write_message_with_additional_data(number, &header, plain, &mut sealed);
        self.end.put(&[&header, &sealed[..length.expect("there is room")]].concat());
    }

    /// It acknowledges everything.
    fn send(&mut self, kind: u8, payload: &[u8]) {
        self.seal(kind, &[&self.heard[..], &[0xFF; 4], &[0], payload].concat());
    }

    fn tell(&mut self, message: &[u8]) {
        for part in
            [&(message.len() as u32).to_le_bytes(), message].concat().chunks(MAX_PAYLOAD - 2)
        {
            self.send(FRAGMENT, &[&self.fragments.to_le_bytes(), part].concat());
            self.fragments += 1;
        }
    }

    fn listen(&mut self) {
        while let Some(datagram) = self.end.take() {
            if let [UNRELIABLE..=BULLETIN, low, high, ..] = datagram[..] {
                self.heard = [low, high];
            }
        }
    }
}

/// Connects as an admin, and says what the script does.
pub(crate) fn visit(server: &mut Server, script: &[u8]) {
    let admins = vec![Listed { key: *PUBLIC_KEY, note: Default::default() }];
    server.set_access(Access { admins, ..Access::default() });
    let end = End::default();
    let cipher = shake_hands(server, &end).expect("the handshake is sound");
    let mut guest = Guest { end, cipher, packets: 0, fragments: 0, heard: [0; 2] };
    let (mut now, mut waits) = (0, 0);
    for (kind, body) in records(script).take(1000) {
        match (kind, body) {
            (says::DATAGRAM, _) => guest.end.put(body),
            (says::SEALED, [kind, plain @ ..]) => guest.seal(*kind, plain),
            (says::PACKET, _) => guest.send(UNRELIABLE, body),
            (says::BULLETIN, _) => guest.send(BULLETIN, body),
            (says::MESSAGE, _) => guest.tell(body),
            (says::WAIT, _) if waits < MOST_WAITS => {
                (now, waits) = (now + length_of_wait(body), waits + 1);
                server.poll(now, &mut guest.end.opposite());
                guest.listen();
            }
            _ => {}
        }
    }
}
