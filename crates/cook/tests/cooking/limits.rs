//! One more of each thing than the cooker takes.

use super::*;

const TRIANGLE: &[u8] = b"v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n";

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

#[track_caller]
fn assert_refused(sources: &Sources, start: &str, cause: &str) {
    let Err(error) = try_cook(sources) else { panic!("it was not refused with {cause:?}") };
    assert!(error.starts_with(start) && error.contains(cause), "{error}");
}

/// A floor, and these statements.
fn map(statements: &str) -> Sources {
    of(&[("a.obj", square(9, 0).as_bytes()), ("a.map", statements.as_bytes())])
}

#[test]
fn one_statement_too_many_is_named() {
    let times = |count, line: &str| numbered(count, |_| line.into());
    let night = |count, line| format!("controller night\n{}", times(count, line));
    let fields = numbered(33, |at| format!("f{at}=1")).replace('\n', " ");
    let route = numbered(64, |at| format!("waypoint at 0 0 0 name w{at} next w{}", at + 1));
    let race = |fields| format!("challenge goal race seconds 9 next w0 {fields}\n");
    let switch = "lamp at 0 1 0 switchable name top\ncontroller switch at 0 0 0 lamp=top";
    for (statements, cause) in [
        ("\n".repeat(100_001), ":100001: it has over 100000 lines"),
        (format!("controller wind {fields}"), ":1: there are at most 32 fields"),
        (times(17, "water box 1 1 1 at 0 0 0"), ":17: a map has at most 16 waters"),
        (times(64, "room box 1 1 1 at 0 0 0"), ":64: a map has at most 63 rooms"),
        (times(17, "controller bubbles at 0 0 0"), ":17: a map has at most 16 streams of bubbles"),
        (times(4097, "ornament crate at 0 0 0"), ":4097: a map has at most 4096"),
        (
            format!("prop crate at 0 0 0 name a\n{}", times(4097, "joint ball prop a at 0 0 0")),
            ":4098: a map has at most 4096 joints",
        ),
        (times(65, "lamp at 0 1 0 switchable"), "65 switchable lights are too many"),
        (
            format!("{switch} colors=0,0,0{}", ",0,0,0".repeat(16)),
            ":2: \"colors\" takes red, green and blue from 0 to 255, up to 16 times",
        ),
        ("lightmap texels 17000000".into(), ":1: \"texels\" is from 1024 to 16777216"),
        ("lightmap bounces 17".into(), ":1: \"bounces\" is from 0 to 16"),
        ("spawn at 0 0 10001".into(), ":1: \"at\" is from -10000 to 10000"),
        (race(format!("title {}", "a".repeat(129))), ":1: its title must be 1 to 128 bytes"),
        (
            race("title a".into()) + &route + "waypoint at 0 0 0 name w64",
            ":1: its route must end within 64",
        ),
        (
            times(33, "controller animals model=ball at 0 0 0"),
            "more than 32 of the controller animals",
        ),
        (night(1, "controller night"), "more than 1 of the controller night"),
        (night(9, "controller creature model=ball"), "more than 8 of the controller creature"),
        (night(33, "controller lair at 0 0 0"), "more than 32 of the controller lair"),
        (night(33, "controller loot at 0 0 0"), "more than 32 of the controller loot"),
        (night(9, "controller drone at 0 0 0"), "more than 8 of the controller drone"),
        (
            night(33, "controller key target=gate at 0 0 0") + "door crate at 0 0 0 name gate",
            "more than 32 of the controller key",
        ),
    ] {
        assert_refused(&map(&statements), "a.map:", cause);
    }
}

#[test]
fn a_map_of_too_many_models_is_refused_with_the_numbers() {
    let mut sources = map(&numbered(1024, |at| format!("prop m{at} at 0 0 0 box 1 1 1")));
    (0..1024).for_each(|at| sources.insert(&format!("models/m{at}.obj"), TRIANGLE));
    assert_refused(&sources, "a.map: ", "models with the game's own, and the limit is 1024");
}

#[test]
fn a_257th_map_and_a_long_name_are_refused() {
    let mut sources = Sources::default();
    (0..257).for_each(|at| sources.insert(&format!("maps/{at:03}.obj"), TRIANGLE));
    assert_refused(&sources, "maps/256.obj: ", "there are more than 256 maps");
    let path = format!("models/{}.obj", "a".repeat(65));
    assert_refused(&of(&[(&path, TRIANGLE)]), &path, "is not a name of 1 to 64 bytes");
}

#[test]
fn a_model_a_skeleton_or_a_score_past_its_limits_is_named() {
    let still = "Mat4 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1\n";
    let joints = numbered(257, |at| format!("Joint j{at}\n{still}EndJoint"));
    let voices = numbered(33, |at| format!("voice v{at} sound drum"));
    let steps = numbered(16_385, |_| "drum .".into());
    for (path, text, cause) in [
        ("models/a.cfg", "hulls 33".into(), ":1: \"hulls\" is from 1 to 32"),
        ("models/a.cfg", "textures 1025".into(), "to 1024"),
        (
            "skeletons/b.skel",
            format!("Skeleton b\n{still}{joints}EndSkeleton"),
            "at most 256 joints",
        ),
        ("music/b.score", format!("tempo 99\n{voices}"), ":34: a score has at most 32 voices"),
        (
            "music/b.score",
            format!("tempo 99\nvoice drum\n{steps}"),
            ":16387: a score has at most 16384 steps",
        ),
    ] {
        assert_refused(&of(&[("models/a.obj", TRIANGLE), (path, text.as_bytes())]), path, cause);
    }
}

#[test]
fn a_terrain_past_its_limits_is_named() {
    for (side, rest, start, cause) in [
        (1026, "1\na.ppm 0", "a.ppm: ", "from 2 to 1025 a side"),
        (34, "1\na.ppm 0\nstep 1", "a.ppm: ", "into over 32 tiles"),
        (2, "17", "a.terrain:2: ", "from 1 to 16"),
    ] {
        let image = [format!("P6 {side} {side} 255\n").into(), vec![0; 3 * side * side]].concat();
        let text = format!("a.ppm\n{rest}");
        assert_refused(&of(&[("a.ppm", &image), ("a.terrain", text.as_bytes())]), start, cause);
    }
}
