//! Limits are kept before memory is taken, and memory grows no faster than the file.

use std::fmt::Write;

use glam::Affine3A;
use import::{Error, File};
use serde_json::json;

use crate::support::*;
use crate::write::{gltf::Glb, longs, md3, ogg, studio};

const STILL: &str = "Mat4 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1\n";

fn read(file: &File) -> Result<(), Error> {
    match file.extension().as_str() {
        "skel" => import::skeletons(file).map(drop),
        other if import::IMAGE_EXTENSIONS.contains(&other) => import::image(file).map(drop),
        other if import::SOUND_EXTENSIONS.contains(&other) => import::sound(file).map(drop),
        _ => model(std::slice::from_ref(file)).map(drop),
    }
}

fn patched(path: &str, at: usize, patch: &[u8]) -> File {
    let mut bytes = fixture(path).bytes.to_vec();
    bytes[at..at + patch.len()].copy_from_slice(patch);
    file(path, bytes)
}

/// Patched at a distance from where the Vorbis header of this kind starts.
fn patched_ogg(kind: u8, distance: usize, patch: &[u8]) -> File {
    let whole = fixture("sound/vorbis.ogg");
    let start = whole.bytes.windows(7).position(|at| at[0] == kind && &at[1..] == b"vorbis");
    let mut bytes = patched(&whole.path, start.unwrap() + distance, patch).bytes.to_vec();
    ogg::renew_checksums(&mut bytes, &whole.bytes);
    file(&whole.path, bytes)
}

#[test]
fn the_comments_of_an_ogg_file_cost_nothing_whatever_they_claim() {
    let boastful = patched_ogg(3, 7, &longs(&[0, u32::MAX as usize]));
    assert_eq!(import::sound(&boastful), import::sound(fixture("sound/vorbis.ogg")));
}

#[test]
fn a_small_file_that_claims_too_much_is_refused_within_a_megabyte() {
    let zeros = |count: u64| {
        let mut glb = Glb::square();
        glb.json["accessors"][0] = json!({ "type": "VEC3", "componentType": 5126, "count": count });
        file("a.glb", glb.bytes())
    };
    let huge = longs(&[1 << 30]);
    let jpeg = &fixture("gimp/plain.jpg").bytes;
    let frame = jpeg.windows(2).rposition(|pair| matches!(pair, [0xff, 0xc0 | 0xc2])).unwrap();
    let mut png = Vec::new();
    image::GrayImage::new(8194, 1)
        .write_with_encoder(image::codecs::png::PngEncoder::new(&mut png))
        .unwrap();
    for (file, cause) in [
        (zeros(1 << 40), "more than 6000000 elements"),
        (zeros(2_000_003), "more than 2000000 triangles"),
        (patched("blender/yard.glb", 8, &huge), "cut short"),
        (patched("written/family.3ds", 2, &huge), "cut short"),
        (patched("written/head.md3", 76, &huge), "more than 4096 frames"),
        (patched("written/head.md3", 80, &huge), "more than 256 tags"),
        (patched("written/head.md3", 84, &huge), "more than 256 surfaces"),
        (patched("written/head.md3", 356, &huge), "more than 6000000 vertices"),
        (patched("written/head.md3", 360, &huge), "more than 2000000 triangles"),
        (patched("written/head.md3", 360, &longs(&[2_000_000])), "cut short"),
        (file("a.ppm", "P6 8194 8194 255 "), "1 to 8193"),
        (file("a.ppm", "P6 8193 8193 65535 "), "cut short"),
        (file("a.ppm", "P3 8193 8193 255 0"), "cut short"),
        (file("a.png", png), "1 to 8193"),
        (patched("gimp/plain.tga", 12, &[0xff; 4]), "1 to 8193"),
        (patched("gimp/plain.bmp", 18, &longs(&[9000, 9000])), "1 to 8193"),
        (patched("gimp/plain.jpg", frame + 5, &[0x30; 4]), "1 to 8193"),
        (patched("sound/integer16.wav", 40, &huge), "more than 128000000 samples"),
        (patched("sound/integer16.wav", 22, &[9, 0]), "9 channels"),
        (patched("sound/integer16.wav", 24, &longs(&[384_001])), "rate is 1 to 384000"),
        (patched_ogg(5, 11, &[0xff; 5]), "more than 4000000 numbers in its codebooks"),
    ] {
        let taken = allocation_counter::measure(|| assert_refused(read(&file), &file.path, cause));
        assert!(taken.bytes_max < 1 << 20, "{}: {cause}: {}", file.path, taken.bytes_max);
    }
}

#[test]
fn what_is_too_many_or_too_deep_is_refused() {
    let face = format!("v 0 0 0\nf{}", " 1".repeat(8193));
    let materials = String::from_iter((0..4097).map(|number| format!("usemtl {number}\n")));
    let deep = format!("Skeleton a\n{}", "Joint a\n".repeat(257));
    let wide = format!("Skeleton a\n{}", format!("Joint a\n{STILL}EndJoint\n").repeat(1025));
    let mut chain = Glb::square();
    chain.json["nodes"] =
        (1..257).map(|child| json!({ "children": [child] })).chain([json!({})]).collect();
    let mut crowd = Glb::square();
    crowd.json["accessors"][0] = json!({ "type": "VEC3", "componentType": 5126, "count": 2002 });
    crowd.json["nodes"] = vec![json!({ "mesh": 0 }); 1001].into();
    let brackets = format!(
        "{{\"asset\":{{\"version\":\"2.0\"}},\"nodes\":[{{\"extras\":{}",
        "[".repeat(99_999)
    );
    for (file, start, cause) in [
        (file("a.obj", face), "a.obj:2: ", "more than 8192 corners"),
        (file("a.obj", materials), "a.obj:4097: ", "more than 4096 materials"),
        (file("a.skel", deep), "a.skel:258: ", "more than 256 joints inside"),
        (file("a.skel", wide), "a.skel:3074: ", "more than 1024 joints"),
        (file("a.glb", chain.bytes()), "a.glb: node 256: ", "more than 256 nodes inside"),
        (file("a.glb", crowd.bytes()), "a.glb: ", "more than 2000000 triangles"),
        (file("a.gltf", brackets), "a.gltf: ", "line 1"),
    ] {
        assert_refused(read(&file), start, cause);
    }
}

#[test]
fn one_too_many_of_anything_else_is_refused() {
    let lines = |count, line: fn(usize) -> String| String::from_iter((0..count).map(line));
    let objects = lines(65_537, |at| format!("o {at}\nf 1 1 1\n"));
    let surfaces = lines(131_073, |at| format!("g {}\nusemtl {}\nf 1 1 1\n", at / 99, at % 99));
    let skeletons = lines(257, |at| format!("Skeleton s{at}\n{STILL}EndSkeleton\n"));
    let gltf =
        |nodes| file("a.gltf", format!(r#"{{"asset":{{"version":"2.0"}},"nodes":[{nodes}]}}"#));
    let mut long = crate::gltf::animated("LINEAR", &[[0.0]], &[[0.0; 3]]);
    for (end, kind) in [("input", "SCALAR"), ("output", "VEC3")] {
        let accessor = long.json["animations"][0]["samplers"][0][end].as_u64().unwrap() as usize;
        long.json["accessors"][accessor] =
            json!({ "type": kind, "componentType": 5126, "count": 5_333_334 });
    }
    long.json["animations"] = vec![long.json["animations"][0].clone(); 3].into();
    for (file, cause) in [
        (file("a.obj", "v 0 0 1.1e9"), "is beyond 1000000000"),
        (file("a.obj", format!("v 0 0 0\n{objects}")), "more than 65536 objects and groups"),
        (file("a.obj", format!("v 0 0 0\n{surfaces}")), "more than 131072 surfaces"),
        (file("a.glb", long.bytes()), "more than 16000000 keys"),
        (file("a.skel", skeletons), "more than 256 skeletons"),
        (gltf(["{}"; 65_537].join(",")), "more than 65536 nodes"),
        (
            gltf(format!(r#"{{"children":[0{}]}}"#, ",0".repeat(500_000))),
            "more than 500000 entries",
        ),
        (
            gltf(format!(r#"{{"extras":{{"a":"{}"}}}}"#, "a".repeat(16 << 20))),
            "more than 16777216 bytes of properties",
        ),
    ] {
        assert_refused(read(&file), &file.path, cause);
    }
    let skins = Vec::from_iter((0..65).map(|at| file(&format!("zoe/head_{at}.skin"), "")));
    assert_refused(crate::md3::player(&skins), "zoe/head.md3", "more than 64 skins");
    let clips = file("zoe/animation.cfg", "0 1 0 20\n".repeat(1025));
    assert_refused(crate::md3::player(&[clips]), "zoe/animation.cfg:1025", "more than 1024 clips");
}

#[test]
fn ten_times_the_file_takes_about_ten_times_the_memory() {
    let objects = |count: usize| {
        let mut text = String::new();
        for at in 0..count {
            writeln!(text, "o {at}\nusemtl {at}\nv {at} 0 0\nv 0 1 0\nv 0 0 1\ns 1\nf -1 -2 -3")
                .unwrap();
        }
        file("a.obj", text)
    };
    // Each primitive uses three vertices of one long list.
    let primitives = |count: usize| {
        let mut glb = Glb::square();
        let positions = glb.floats("VEC3", &vec![[0.0; 3]; 10 * count]);
        let indices = glb.accessor("SCALAR", 5121, 3, &[0, 1, 2]);
        let primitive = json!({ "attributes": { "POSITION": positions }, "indices": indices });
        glb.json["meshes"][0]["primitives"] = vec![primitive; count].into();
        file("a.glb", glb.bytes())
    };
    let wedges = |count: usize| {
        let node = |id| studio::Node { id: id as u16, object: "a", ..Default::default() }.chunk();
        let editor = vec![studio::wedge("a", Affine3A::IDENTITY, &[]); count];
        file("a.3ds", studio::model(&editor, &Vec::from_iter((0..count).map(node))))
    };
    let frames =
        |count| file("a.md3", md3::model(count, &[("a", "")], &[("a", Affine3A::IDENTITY)]));
    let joints = |count| {
        let joints = format!("Joint a\n{STILL}EndJoint\n").repeat(count / 4);
        file("a.skel", format!("Skeleton a\n{STILL}{joints}EndSkeleton"))
    };
    let rows = |count| file("a.ppm", format!("P3 8 {count} 9{}", " 1".repeat(24 * count)));
    let kinds: [fn(usize) -> File; 6] = [objects, primitives, wedges, frames, joints, rows];
    for kind in kinds {
        let [small, large] = [400, 4000]
            .map(kind)
            .map(|file| allocation_counter::measure(|| read(&file).unwrap()).bytes_total);
        // A list that doubles may end up to twice as long as it needs.
        assert!(large < 20 * small, "{}: {small} bytes, then {large}", kind(4).path);
    }
}
