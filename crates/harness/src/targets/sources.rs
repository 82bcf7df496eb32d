//! What makers write and export. Each input is a media folder, as [`crate::cooking`] lays it out.

use dol::Dol;

use crate::cooking::{boxed, cook_and_try, files, fixture, named};
use crate::input::joined;
use crate::{Outcome, Target, file, media, sample};

const CUBE: &str = "crates/harness/seeds/models/cube.obj";

/// An image may have 8,193 pixels a side, whatever the size of its file.
const fn target(name: &'static str, seeds: fn() -> Vec<Vec<u8>>) -> Target {
    Target { name, seeds, run: cook_and_try, mebibytes: 1536 }
}

pub const STUDIO: Target = Target { mebibytes: 64, ..target("studio", studio_seeds) };
pub const MD3: Target = Target { mebibytes: 64, ..target("md3", md3_seeds) };
pub const SKELETONS: Target = Target { mebibytes: 64, ..target("skeletons", skeleton_seeds) };
pub const IMPORTS: Target = Target { run: import, ..target("imports", import_seeds) };
pub const MAPS: Target = target("maps", map_seeds);

/// The files that are no media are read here too.
fn import(input: &[u8]) -> Outcome {
    let mut program = match files(input).next() {
        Some(("elf", file)) => Dol::from_elf(file)?,
        Some(("dol", file)) => Dol::parse(file)?,
        Some(("toml", file)) => {
            let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
            let model = |_: &str| files(input).nth(1).map(|it| text(it.1)).ok_or("no model".into());
            let mut stage = scenes::Scene::parse(&text(file), model)?.build()?;
            (0..3).for_each(|_| stage.world.step());
            return Ok(());
        }
        _ => return cook_and_try(input),
    };
    program.check()?;
    program.pass_arguments(&["boot.dol", "name=Ann"])?;
    Ok(program.to_bytes().map(drop)?)
}

fn model(name: &str, paths: &[&str]) -> Vec<u8> {
    joined(paths.iter().map(|path| fixture("models", path)).chain([boxed(name)]))
}

fn studio_seeds() -> Vec<Vec<u8>> {
    vec![
        model("nested", &["assimp/nested.3ds"]),
        model("yard", &["assimp/yard.3ds"]),
        model("family", &["written/family.3ds"]),
    ]
}

fn md3_seeds() -> Vec<Vec<u8>> {
    let clips = named("models/animation.cfg", "0 2 0 20\n2 2 0 9 // TORSO_A\n4 3 2 9 // LEGS_B\n");
    let skin = named("models/lower_default.skin", "tag_torso,\nl_legs,slab.png\n");
    let player = model("lower", &["written/lower.md3", "written/upper.md3", "written/head.md3"]);
    let picture = named("models/slab.png", sample("media/models/slab.png"));
    vec![model("pair", &["written/pair.md3"]), joined([player, clips, skin, picture])]
}

fn skeleton_seeds() -> Vec<Vec<u8>> {
    ["leg.skel", "leg.txt"].map(|name| named(name, file("crates/harness/seeds/leg.skel"))).into()
}

fn elf() -> Vec<u8> {
    const START: u32 = 0x8000_4000;
    let header = [
        0x7F45_4C46,
        0x0102_0100,
        0,
        0,
        2 << 16 | 20,
        1,
        START,
        52,
        0,
        0,
        52 << 16 | 32,
        1 << 16,
        0,
    ];
    let (segment, code) =
        ([1, 84, START, START, 64, 128, 5, 32], [0x4800_0020, u32::from_be_bytes(*b"_arg")]);
    [&header[..], &segment, &code, &[0; 14]]
        .concat()
        .into_iter()
        .flat_map(u32::to_be_bytes)
        .collect()
}

fn import_seeds() -> Vec<Vec<u8>> {
    let images = ["ascii.ppm", "deep.ppm", "raw.ppm", "plain.jpg"];
    let sounds = ["float32.wav", "integer8.wav", "integer24.wav", "vorbis.ogg"];
    let scenes = ["swing", "welded-beam", "slope"].map(|it| file(&format!("scenes/{it}.toml")));
    let on_a_mesh = r#"body = [{ name = "a", mass = 0, mesh = "cube.obj" }]"#;
    let dol = Dol::from_elf(&elf()).and_then(|dol| dol.to_bytes()).expect("it is a program");
    let mut seeds = vec![
        model("yard", &["blender/yard.obj", "blender/yard.mtl"]),
        model("yard", &["blender/yard.gltf", "blender/yard.bin", "blender/four colours.png"]),
        model("arm", &["blender/arm.glb"]),
        model("extras", &["blender/extras.glb"]),
        named("models/cube.obj", file(CUBE)),
        joined([named("toml", on_a_mesh), named("obj", file(CUBE))]),
        named("elf", elf()),
        named("dol", dol),
    ];
    seeds.extend(images.map(|name| fixture("images", &format!("gimp/{name}"))));
    seeds.extend(sounds.map(|name| fixture("sounds", &format!("sound/{name}"))));
    seeds.extend(scenes.map(|scene| named("toml", scene)));
    seeds
}

fn map_seeds() -> Vec<Vec<u8>> {
    let hills = ["hills.txt", "hills.ppm", "rock.ppm", "green grass.png"];
    let hills = hills.map(|name| named(name, sample(&format!("terrain/{name}"))));
    let map =
        named("hills.map", "terrain hills.txt\nlightmap density 0.1 bounces 0 probes 2 2 2\n");
    let score = "tempo 132 steps 2\nvoice integer8 pitch C5 volume 26 pan 25\n\
        section one\ninteger8 E5 - . C4+Eb4 | x G#5 . .\nplay one one\n";
    let settings = "scale 2\nturn 90 0 0\nweld 0.01\nsolid hull\ntextures 64\n\
        lamp at 0 1 0 color 9 9 9 range 3\nspot at 0 1 0 cone 10 20\n";
    vec![
        media::map_sources(),
        joined(hills.into_iter().chain([map])),
        joined([named("music/tune.score", score), fixture("sounds", "sound/integer8.wav")]),
        joined([named("models/cube.cfg", settings), named("models/cube.obj", file(CUBE))]),
    ]
}
