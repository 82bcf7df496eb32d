use alloc::{string::ToString, vec};

use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

use super::*;
use crate::{Color, Font, Glyph, Image, Model, ModelId, Shape, TextureId, limits::ENTRIES};

const SAMPLE: &[u8] = include_bytes!("../../../../tests/samples/pack-v1.pack");

fn sample() -> Pack {
    Pack::from_bytes(SAMPLE).unwrap()
}

fn seal(tables: &[u8]) -> Vec<u8> {
    super::seal(tables, deflate)
}

fn tables(pack: &Pack) -> Vec<u8> {
    postcard::to_allocvec(pack).unwrap()
}

fn font(character: char, size: [u8; 2]) -> Font {
    let glyphs = vec![Glyph { character, corner: [0; 2], size, offset: [0; 2], advance: 1.0 }];
    let atlas = TextureId(0);
    Font { name: "text".into(), fill: atlas, outline: atlas, em: 8.0, cap_height: 6.0, glyphs }
}

#[test]
fn the_version_1_sample_opens() {
    let pack = sample();
    let map = pack.map("Small").unwrap();
    assert_eq!((map.fog_end, map.props[0].paint), (90.5, Color::rgb(255, 0, 0)));
    assert_eq!(map.props[0].model, "slab");
    assert_eq!(pack.textures[0].level_rgba(0)[..4], [0, 255, 0, 255]);
}

#[test]
fn a_pack_reads_back() {
    let mut pack = sample();
    pack.fonts.push(font(char::REPLACEMENT_CHARACTER, [8, 8]));
    let reread = Pack::from_bytes(&pack.to_bytes().unwrap()).unwrap();
    assert_eq!(reread, pack);
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    for at in 0..SAMPLE.len() {
        assert!(Pack::from_bytes(&SAMPLE[..at]).is_err(), "cut at {at}");
        let mut changed = SAMPLE.to_vec();
        changed[at] ^= 1;
        assert!(Pack::from_bytes(&changed).is_err(), "changed at {at}");
    }
}

#[test]
fn a_wrong_header_says_what_is_wrong() {
    let changed = |at: usize| {
        let mut bytes = SAMPLE.to_vec();
        bytes[at] = 9;
        Pack::from_bytes(&bytes).unwrap_err()
    };
    assert_eq!(changed(0), PackError::NotAPack);
    assert_eq!(changed(11), PackError::Version(9));
    assert!(matches!(changed(12), PackError::TooLarge(_)));
}

#[test]
fn reader_and_writer_refuse_the_same_faults() {
    type Spoil = fn(&mut Pack);
    let faults: [(Spoil, &str); 11] = [
        (|pack| pack.textures[0].width = 12, "texture 0 has a side"),
        (|pack| pack.textures[0].levels = 200, "texture 0 has a wrong number"),
        (|pack| pack.textures[0].data.push(0), "texture 0 has too few or too many"),
        (|pack| pack.meshes[0].triangles[0][2] = 999, "mesh 0 has an id"),
        (|pack| pack.meshes[0].vertices[0].uv[1] = 1e5, "mesh 0 has a number"),
        (|pack| pack.maps[0].sky = ModelId(99), "map 0 has an id"),
        (|pack| pack.maps[0].spawns.clear(), "map 0 has no spawn"),
        (
            |pack| pack.maps[0].props[0].shape = Some(Shape::Sphere { radius: 0.0 }),
            "map 0 has a size",
        ),
        (|pack| pack.fonts.push(font('a', [1, 1])), "font 0 has no fallback"),
        (|pack| pack.fonts.push(font('\u{fffd}', [9, 1])), "font 0 has a glyph off"),
        (|pack| pack.images.push(Image { name: "a".into(), texture: TextureId(9) }), "image 0"),
    ];
    for (spoil, start) in faults {
        let mut pack = sample();
        spoil(&mut pack);
        let error = pack.to_bytes().unwrap_err();
        assert!(error.to_string().starts_with(start), "{error}");
        assert_eq!(Pack::from_bytes(&seal(&tables(&pack))), Err(error));
    }
}

#[test]
fn a_table_may_be_full_but_no_more() {
    let model = Model { name: "m".into(), ..Model::default() };
    let mut pack = Pack { models: vec![model.clone(); ENTRIES], ..Pack::default() };
    assert!(Pack::from_bytes(&pack.to_bytes().unwrap()).is_ok());
    pack.models.push(model);
    assert!(pack.to_bytes().is_err());
    assert!(Pack::from_bytes(&seal(&tables(&pack))).is_err());
}

#[test]
fn a_small_pack_of_empty_entries_is_refused_at_its_memory_limit() {
    let with_tracks = |count: usize| {
        let start = postcard::to_allocvec(&([0_u8; 8], 1_u8, "walk", 1.0_f32, count)).unwrap();
        seal(&[start, vec![0; 4 * count + 1]].concat())
    };
    assert_eq!(Pack::from_bytes(&with_tracks(9)).unwrap().animations[0].tracks.len(), 9);
    let file = with_tracks(super::PACK_MEMORY / size_of::<crate::Track>() + 1);
    assert!(file.len() < 20_000);
    assert_eq!(Pack::from_bytes(&file), Err(PackError::Damaged));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn whatever_opens_is_safe_to_use(changes in prop::collection::vec(any::<(Index, u8)>(), 1..4)) {
        let mut tables = tables(&sample());
        for (at, byte) in changes {
            *at.get_mut(&mut tables) = byte;
        }
        if let Ok(pack) = Pack::from_bytes(&seal(&tables)) {
            for texture in &pack.textures {
                prop_assert!(!texture.level_rgba(texture.levels - 1).is_empty());
            }
            for part in pack.maps.iter().flat_map(|map| &pack[map.scenery].parts) {
                let mesh = &pack[part.mesh];
                for &corner in mesh.triangles.as_flattened() {
                    prop_assert!(mesh.vertices[usize::from(corner)].position[0].is_finite());
                }
            }
        }
    }
}

#[test]
fn outlines_that_are_filled_in_make_the_same_pack() {
    let (first, mut second) = (sample(), sample());
    second.textures[0].data[0] ^= 1;
    second.textures.push(first.textures[0].clone());
    let lightmap = Some(TextureId(second.textures.len() as u16 - 1));
    second.materials.push(crate::Material { lightmap, ..second.materials[0].clone() });
    let files = [&first, &second, &second].map(|pack| pack.to_bytes().unwrap());

    let (mut whole, mut outline) = (Pack::default(), Pack::default());
    for file in &files {
        whole.append(Pack::from_bytes(file).unwrap()).unwrap();
        outline.append(Pack::outline(file, || {}).unwrap()).unwrap();
    }
    assert!(outline.textures.iter().all(|texture| texture.data.len() < texture.bytes()));
    assert_eq!(outline.fill_in(files.into_iter().rev()), 0);
    assert_eq!(outline, whole);
}

#[test]
fn an_outline_is_refused_for_a_fault_in_its_pixels() {
    let mut pack = sample();
    pack.textures[0].data.pop();
    let file = seal(&tables(&pack));
    let error = Pack::outline(&file, || {}).unwrap_err();
    assert!(error.to_string().starts_with("texture 0 has"));
    assert_eq!(Pack::from_bytes(&file), Err(error));
}
