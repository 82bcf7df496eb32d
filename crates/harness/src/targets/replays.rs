//! A replay, run again and watched. Each piece is a record; those that hold something compressed
//! have kinds of their own.

use std::borrow::Cow;

use protocol::replay::{self, Reader, Record};
use protocol::{Message, ToClient};

use super::saves::{seal_world, unseal_world};
use super::snapshots::{OPENING, welcome};
use crate::game::{FRAME, Game};
use crate::input::{joined, record, records};
use crate::machine::Machine;
use crate::{Outcome, Target, media};

pub const REPLAYS: Target = Target { name: "replays", seeds, run, mebibytes: 96 };

const RECORD: u8 = b'R';
/// The world at step 0.
const STATE: u8 = b'S';
/// Each record can ask for a thousand steps.
const MOST_RECORDS: usize = 100;

fn run(input: &[u8]) -> Outcome {
    let mut file = replay::header();
    for (kind, body) in records(input).take(MOST_RECORDS) {
        match kind {
            RECORD => file.extend([&(body.len() as u32).to_le_bytes(), body].concat()),
            OPENING => Record::Message(welcome(body)).append_to(&mut file),
            STATE => {
                let save = wire::compress(wire::Codec::Lz4, &seal_world(body));
                Record::State { step: 0, save }.append_to(&mut file);
            }
            _ => file.extend(body),
        }
    }
    replay::rerun(&file).map(drop).or_else(|_| watch(file))
}

fn watch(file: Vec<u8>) -> Outcome {
    client::Playback::new(Cow::Owned(file.clone()))?;
    let mut game = Game::new(media::pack(), Machine::default(), &[])?;
    game.app.watch(file.into())?;
    for elapsed in [1, 1, 1, 2, 4, 8, 1 << 20] {
        game.frame(elapsed * FRAME, &[]);
    }
    game.app.is_replay_over().map(drop).ok_or("it has broken off".into())
}

/// The two halves of each game make a seed each.
fn seeds() -> Vec<Vec<u8>> {
    let unpacked = |packed: &[u8]| wire::decompress(packed, 1 << 20).expect("it is whole");
    let halves = super::packets::played().flat_map(|mut server| {
        let mut reader = Reader::new(server.finish_recording()).expect("it is a replay");
        let (mut to_run, mut to_watch) = (Vec::new(), Vec::new());
        while let Some(read) = reader.next_record().expect("it is whole") {
            match &read {
                Record::State { save, .. } => {
                    to_run.push(record(STATE, unseal_world(&unpacked(save))))
                }
                Record::Inputs { .. } | Record::Hash { .. } => {
                    to_run.push(record(RECORD, read.to_bytes()))
                }
                Record::Message(ToClient::Welcome(packed)) => {
                    to_watch.push(record(OPENING, unpacked(packed)))
                }
                Record::Message(_) | Record::Snapshot(_) => {
                    to_watch.push(record(RECORD, read.to_bytes()))
                }
            }
        }
        [joined(to_run), joined(to_watch)]
    });
    halves.collect()
}
