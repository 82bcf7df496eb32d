use glam::{Affine3A, Vec3, vec2};
use import::{Error, File, Picture, Scene};

use crate::support::*;
use crate::write::{longs, md3};

const CLIPS: &str = "\
// first, count, looping, frames a second
sex f
headoffset -1 0 0

0\t2\t0\t20\t// BOTH_DEATH1
2\t2\t0\t15\t// TORSO_ATTACK (must not change)
4\t3\t2\t25\t// LEGS_RUN
";

pub(crate) fn player(others: &[File]) -> Result<Scene, Error> {
    let parts = md3::player().map(|(name, bytes)| file(&format!("zoe/{name}"), bytes));
    model(&[&parts, others].concat())
}

#[test]
fn frames_and_tags_come_with_y_up_and_faces_outwards() {
    let tag = Affine3A::from_translation(Vec3::new(1.0, 2.0, 3.0));
    let bytes = md3::model(3, &[("body", "models/crab/shell.tga")], &[("tag_claw", tag)]);
    let scene = model(&[file("crab.md3", bytes), file("Shell.JPG", "")]).unwrap();
    let surface = first_surface(&scene);
    assert!((volume(&scene) - 1.0).abs() < 1e-5);
    assert_eq!((surface.positions[2], surface.uvs[2]), (Vec3::NEG_Z * 2.0, vec2(0.0, 0.25)));
    assert_eq!(surface.later_frames[1].positions[3], Vec3::Y * 5.0);
    for (normal, due) in surface.normals.iter().zip([Vec3::NEG_Y, Vec3::X, Vec3::NEG_Z, Vec3::Y]) {
        assert!(normal.dot(due) > 0.999, "{normal}");
    }
    let tag = &scene.meshes[0].tags[0];
    assert_eq!((&*tag.name, tag.frames.len()), ("tag_claw", 3));
    assert_near(tag.frames[2].translation.into(), [1.0, 5.0, -2.0]);
    assert_eq!((texture(&scene.materials[0]), scene.warnings.len()), ("Shell.JPG", 0));
}

#[test]
fn an_empty_shader_gives_a_placeholder_and_a_warning() {
    let scene = model(&[file("a.md3", md3::model(1, &[("body", "")], &[]))]).unwrap();
    assert_eq!(texture(&scene.materials[0]), "missing");
    assert_eq!(scene.warnings, ["a.md3: the surface \"body\" has no shader"]);
}

#[test]
fn a_player_hangs_together_by_its_tags() {
    let scene = player(&[]).unwrap();
    assert_eq!(
        Vec::from_iter(scene.nodes.iter().map(|node| node.parent)),
        [None, Some(0), Some(1)]
    );
    assert_near(place(&scene, "tag_torso"), [0.5, 3.0, 0.0]);
    assert_near(place(&scene, "tag_head"), [0.5, 6.0, -1.0]);
    let [lower, upper, head] = md3::player().map(|(name, bytes)| file(name, bytes));
    let from_its_head = model(&[head.clone(), lower.clone(), upper.clone()]).unwrap();
    assert_eq!(from_its_head.measure(), scene.measure());
    let tagless = file("lower.md3", &head.bytes);
    assert_refused(model(&[tagless, upper, head]), "lower.md3: ", "no tag_torso for upper.md3");
    assert_eq!(model(&[lower]).unwrap().nodes.len(), 1);
}

#[test]
fn skins_dress_a_player_with_the_default_first() {
    let scene = player(&[
        file("zoe/lower_blue.skin", "l_legs,models/players/zoe/blue.tga"),
        file(
            "zoe/LOWER_default.skin",
            "\u{feff}tag_torso,\r\n\r\n L_Legs , models\\zoe\\red.tga\r\n",
        ),
        file("zoe/head_blue.skin", "\"h_head\",\"blue\" // as some tools write it"),
        file("zoe/red.jpg", ""),
        file("zoe/blue.png", ""),
    ])
    .unwrap();
    assert_eq!(texture(material(&scene, "l_legs")), "zoe/red.jpg");
    let [blue] = &scene.skins[..] else { panic!("{:?}", scene.skins) };
    let (0, Picture::File(legs)) = &blue.textures[0] else { panic!("{blue:?}") };
    assert_eq!((&*blue.name, &*legs.path), ("blue", "zoe/blue.png"));
    assert_eq!(texture(material(&scene, "h_head")), "zoe/blue.png");
}

#[test]
fn the_legs_clips_skip_the_torso_frames() {
    for text in [CLIPS.into(), format!("\u{feff}{}", CLIPS.replace('\n', " \r\n").to_lowercase())] {
        let scene = player(&[file("zoe/animation.cfg", text)]).unwrap();
        let clips = scene.clips.iter().map(|clip| {
            (&*clip.name, clip.mesh, clip.frames.clone(), clip.looping, clip.frames_a_second)
        });
        let due = [
            ("both_death1", 0, 0..2, 0, 20.0),
            ("legs_run", 0, 2..5, 2, 25.0),
            ("both_death1", 1, 0..2, 0, 20.0),
            ("torso_attack", 1, 2..4, 0, 15.0),
        ];
        assert_eq!(Vec::from_iter(clips), due);
    }
}

#[test]
fn clips_without_comments_take_the_usual_names_and_end_with_the_frames() {
    let scene = player(&[file("zoe/animation.cfg", "0 1 0 20\n1 4 0 20")]).unwrap();
    let last = scene.clips.last().unwrap();
    assert_eq!((&*last.name, last.frames.clone()), ("both_dead1", 1..4));
    let warning = "zoe/animation.cfg:2: \"both_dead1\" runs past the 4 frames of zoe/upper.md3";
    assert!(scene.warnings.contains(&warning.into()), "{:?}", scene.warnings);
}

#[test]
fn a_mistake_names_its_line_or_byte() {
    let clips = player(&[file("zoe/animation.cfg", "sex m\n0 2 0")]);
    assert_refused(clips, "zoe/animation.cfg:2: ", "frames a second");
    let skin = player(&[file("zoe/head_default.skin", "\nh_head face.tga")]);
    assert_refused(skin, "zoe/head_default.skin:2: ", "a comma");

    // The one surface starts at byte 164, and its triangles at 272.
    for (at, number, start, cause) in [
        (4, 16, "a.md3: byte 0: ", "version 15"),
        (236, 2, "a.md3: byte 164: ", "has 2 frames, and the model 1"),
        (276, 4, "a.md3: byte 272: ", "there is no vertex 4"),
    ] {
        let mut bytes = md3::model(1, &[("body", "")], &[]);
        bytes[at..at + 4].copy_from_slice(&longs(&[number]));
        assert_refused(model(&[file("a.md3", bytes)]), start, cause);
    }
}
