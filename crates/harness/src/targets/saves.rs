//! Saved worlds and contraptions. The input's first byte says which of these follows:
//!
//! - a roster, a layout and perhaps a world, as pieces without their checksums;
//! - a contraption, without its header;
//! - a compressed stream.

use sim::{Blueprint, Deed, READY_MADE, Slot};
use wire::Codec;
use xxhash_rust::{xxh32::xxh32, xxh64::xxh64};

use super::packets::{self, command, deed, place, script};
use crate::input::{find, joined, pieces, record};
use crate::{Outcome, Target, guest, media, sample};

pub const SAVES: Target = Target { name: "saves", seeds, run, mebibytes: 96 };

const SAVE: u8 = b'S';
const CONTRAPTION: u8 = b'C';
const COMPRESSED: u8 = b'Z';

pub(super) fn seal_world(world: &[u8]) -> Vec<u8> {
    let physics = &world[find(world, b"CYPH").unwrap_or(0)..];
    [world, &xxh32(physics, 0).to_le_bytes()].concat()
}

pub(super) fn unseal_world(world: &[u8]) -> &[u8] {
    &world[..world.len() - size_of::<u32>()]
}

fn seal_save(body: &[u8]) -> Outcome<Vec<u8>> {
    let mut parts = pieces(body);
    let (roster, layout) = parts.next().zip(parts.next()).ok_or("there is no layout")?;
    let world = parts.next().map(|world| (server::Machine::CUBE.bodies, seal_world(world)));
    let saved = postcard::to_extend(&(layout, world), roster.to_vec()).expect("there is room");
    let packed = wire::compress(Codec::Lz4, &saved);
    Ok([b"CRYS\x01\0", &xxh64(&packed, 0).to_le_bytes()[..], &packed].concat())
}

fn run(input: &[u8]) -> Outcome {
    let (mut server, acts);
    match input.split_first() {
        Some((&SAVE, body)) => {
            server = media::server();
            server.restore(&seal_save(body)?)?;
            let last = Slot(server.world().slots().saturating_sub(1) as u16);
            let deeds = [Deed::Undo, Deed::Redo, Deed::Copy(last), Deed::Sit(last)].map(deed);
            acts = vec![joined(deeds), joined([command("cleanup"), command("status")])];
        }
        Some((&CONTRAPTION, body)) => {
            let file = [b"CRYB\x01", &xxh32(body, 0).to_le_bytes()[..], body].concat();
            acts =
                vec![place(Blueprint::from_bytes(&file)?, 4.0), deed(Deed::Undo), deed(Deed::Redo)];
            server = media::server();
        }
        Some((&COMPRESSED, body)) => return Ok(wire::decompress(body, 1 << 16).map(drop)?),
        _ => return Ok(media::server().restore(input)?),
    }
    guest::visit(&mut server, &script(acts));
    server.save_briefly();
    server.save();
    Ok(())
}

fn seeds() -> Vec<Vec<u8>> {
    const HEADER_BYTES: usize = 14;
    let mut seeds = Vec::new();
    for server in packets::played() {
        let (layout, world) =
            (server.world().layout().to_bytes(), server.world().save_beside(&media::pack()));
        let brief =
            wire::decompress(&server.save_briefly()[HEADER_BYTES..], 1 << 20).expect("it is whole");
        let rest = postcard::to_allocvec(&(&layout, None::<()>)).expect("there is room");
        let roster = brief.strip_suffix(&rest[..]).expect("the roster comes first");
        let parts = [roster, &layout, unseal_world(&world)].map(Vec::from);
        seeds.extend([2, 3].map(|count| record(SAVE, joined(parts[..count].to_vec()))));
    }
    let made = READY_MADE.iter().map(|it| (it.blueprint)().to_bytes());
    seeds.extend(
        made.chain([sample("car-v1.contraption")]).map(|file| record(CONTRAPTION, &file[9..])),
    );
    let text = sample("config-v1.txt");
    seeds.extend(
        [Codec::Lz4, Codec::Bzip2].map(|codec| record(COMPRESSED, wire::compress(codec, &text))),
    );
    seeds
}
