//! A GameCube memory card. The input's first byte has a bit for each block whose checksums are
//! left alone. Each piece of the rest is a block's number, an offset in it, and bytes to put there.

use storage::card::{BLOCK_BYTES, Block, CardVolume, Encoding, Image, SIZES};
use vfs::{Path, Volume};
use xxhash_rust::xxh32::xxh32;

use crate::input::{fill, joined, pieces, record, without_trailing};
use crate::{Outcome, Target};

pub const CARDS: Target = Target { name: "cards", seeds, run, mebibytes: 4 };

const SYSTEM_BLOCKS: usize = 5;
const BLOCKS: usize = SYSTEM_BLOCKS + SIZES[0] as usize;

fn sums(bytes: &[u8]) -> Vec<u8> {
    let words = bytes.as_chunks().0.iter().map(|&word| u16::from_be_bytes(word));
    let plain = words.fold(0, u16::wrapping_add);
    let inverse = ((bytes.len() / 2) as u16).wrapping_add(plain).wrapping_neg();
    [plain, inverse].into_iter().flat_map(|sum| (sum % u16::MAX).to_be_bytes()).collect()
}

fn is_table(number: usize) -> bool {
    (3..SYSTEM_BLOCKS).contains(&number)
}

fn filler(number: usize) -> u8 {
    if is_table(number) { 0 } else { 0xFF }
}

/// `hash` is what seeds the checksum of a block of a file. The next block gets the next.
fn mend(number: usize, block: &mut Block, hash: &mut u32) {
    let (at, checksum) = match number {
        0 => (508, sums(&block[..508])),
        1 | 2 => (BLOCK_BYTES - 4, sums(&block[..BLOCK_BYTES - 4])),
        3 | 4 => {
            let links = &block.as_chunks().0[SYSTEM_BLOCKS..BLOCKS];
            let free = links.iter().filter(|&&link| link == [0, 0]).count() as u16;
            fill(&mut block[6..], &free.to_be_bytes());
            (0, sums(&block[4..]))
        }
        _ => {
            *hash = hash.wrapping_add(1);
            if block[64..].starts_with(b"CRYC") {
                let label = xxh32(&block[..320], 0);
                fill(&mut block[320..], &label.to_be_bytes());
                *hash = u32::from_be_bytes(block.as_chunks().0[19]);
            }
            (BLOCK_BYTES - 4, xxh32(&block[..BLOCK_BYTES - 4], *hash).to_be_bytes().into())
        }
    };
    fill(&mut block[at..], &checksum);
}

fn run(input: &[u8]) -> Outcome {
    let (&unmended, rest) = input.split_first().ok_or("it is empty")?;
    let mut blocks = Vec::from_iter((0..BLOCKS).map(|number| [filler(number); BLOCK_BYTES]));
    for (&[number, offset @ ..], bytes) in pieces(rest).filter_map(<[u8]>::split_first_chunk::<3>) {
        let offset = usize::from(u16::from_be_bytes(offset)) % BLOCK_BYTES;
        fill(&mut blocks[usize::from(number) % BLOCKS][offset..], bytes);
    }
    let mut hash = 0;
    // Those of the seeds' files, and a few more.
    for (number, block) in blocks.iter_mut().enumerate().take(12) {
        if unmended.unbounded_shr(number as u32) & 1 == 0 {
            mend(number, block, &mut hash);
        }
    }
    let mut card = CardVolume::new(Image::new(blocks.into_flattened(), 0)?);
    card.contents()?;
    super::volume::live_on(&mut card)?;
    card.contents().expect("a card that could be read stays so");
    Ok(())
}

fn seeds() -> Vec<Vec<u8>> {
    let mut card = CardVolume::new(Image::blank(SIZES[0], 0).expect("that is a size"));
    card.format(Encoding::Ansi).expect("it is blank");
    for (path, length) in [("config.txt", 9), ("saves/Zoë's yard.world", 9000)] {
        let written = Path::new(path).and_then(|path| card.replace(&path, &vec![0xFF; length]));
        written.expect("there is room");
    }
    let (bytes, mut pieces) = (card.into_flash().into_bytes(), Vec::new());
    for (number, block) in bytes.chunks(BLOCK_BYTES).enumerate().take(8) {
        pieces.push(
            [&[number as u8, 0, 0], without_trailing(&block[..320], filler(number))].concat(),
        );
        if matches!(number, 1 | 2) {
            pieces.push([&[number as u8, 0x1F, 0xFA], &block[0x1FFA..]].concat());
        }
    }
    vec![record(0, joined(pieces))]
}
