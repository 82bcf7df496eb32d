//! Cooked media. The input is a pack's tables, before they are compressed; a whole pack, whose
//! checksum is mended; or a bundle.

use asset::{Image, Pack, TextureId};
use miniz_oxide::deflate::compress_to_vec;
use vfs::{Bundle, Manifest, Memory, Path};
use xxhash_rust::xxh64::xxh64;

use super::sources::{IMPORTS, MAPS, MD3};
use crate::{Outcome, Target, cooking, media, sample};

/// A header may claim 128 MiB, which is reserved but not touched until it is there.
pub const PACKS: Target = Target { name: "packs", seeds, run, mebibytes: 300 };

const START: &[u8] = b"YARDPACK\0\0\0\x01";
const HEADER_BYTES: usize = 24;

fn sealed(size: &[u8], body: &[u8]) -> Vec<u8> {
    [START, size, &xxh64(body, 0).to_be_bytes(), body].concat()
}

fn open_bundle(file: &[u8]) -> Outcome {
    let (mut card, path) = (Memory::default(), Path::new("media.pack")?);
    card.insert(&path, file.to_vec())?;
    let mut bundle = Bundle::open(card, path)?;
    super::volume::explore(&mut bundle)?;
    let manifest = Manifest::read(&mut bundle)?;
    assert_eq!(Manifest::from_bytes(manifest.to_string().as_bytes()), Ok(manifest));
    Ok(())
}

fn run(input: &[u8]) -> Outcome {
    if input.starts_with(b"YARDMDIA") {
        return open_bundle(input);
    }
    let file = match input.split_at_checked(HEADER_BYTES).filter(|_| input.starts_with(START)) {
        Some((header, body)) => sealed(&header[START.len()..][..size_of::<u32>()], body),
        None => sealed(&(input.len() as u32).to_be_bytes(), &compress_to_vec(input, 0)),
    };
    let mut pack = Pack::outline(&file, || {})?;
    assert_eq!(pack.fill_in([file]), 0, "every texture gets its pixels");
    // As a PC takes them.
    pack.textures.iter().for_each(|texture| drop(texture.level_rgba(texture.levels - 1)));
    cooking::try_out(pack)
}

/// With a few of the built-in font's letters, all in one corner of a small texture.
fn with_interface(mut pack: Pack) -> Pack {
    let (mut font, texture) = (media::pack().fonts.remove(0), TextureId(0));
    font.glyphs.retain(|glyph| "ae \u{FFFD}".contains(glyph.character));
    font.glyphs.iter_mut().for_each(|glyph| (glyph.corner, glyph.size) = ([0; 2], [1; 2]));
    (font.fill, font.outline) = (texture, texture);
    pack.fonts.push(font);
    pack.images.push(Image { name: "glow".into(), texture });
    pack
}

fn seeds() -> Vec<Vec<u8>> {
    let sources = [MD3, IMPORTS, MAPS].into_iter().flat_map(|target| (target.seeds)());
    let packs = sources.filter_map(|sources| cooking::cook(&sources).ok());
    let packs = packs.chain([with_interface(media::own_pack())]);
    let tables = packs.map(|pack| postcard::to_allocvec(&pack).expect("there is room"));
    let whole = media::own_pack().to_bytes().expect("it is sound");
    tables.chain([whole, sample("bundle-v1.media")]).collect()
}
