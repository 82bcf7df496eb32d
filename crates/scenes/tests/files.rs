//! Scene files as people write them, and get them wrong.

use scenes::{Error, MAX_FILE_BYTES, Scene, Stage};

const TETRAHEDRON: &str = "\u{feff}v 0 0 0\r\nv 1 0 0 # x\r\n\r\n  v 0 1 0\r\nv 0 0 1\r\nvn 0 0 1\r\nf 1//1 2//1 -2//1\r\n";

fn open(text: &str) -> Result<Stage, Error> {
    let read = |name: &str| match name {
        "good.obj" => Ok(TETRAHEDRON.into()),
        "bad.obj" => Ok("v 0 0 0\nf 1 2 3".into()),
        _ => Err("no such file".into()),
    };
    Scene::parse(text, read)?.build()
}

#[test]
fn tables_a_byte_order_mark_and_crlf_read_the_same() {
    let inline =
        open("body = [{ name = 'a', hull = 'good.obj', mass = 2, spin = [1, 0, 0] }]").unwrap();
    let tables = open("\u{feff}\r\n[[body]]\r\n  name = \"a\"  \r\n\r\nhull='good.obj'\r\nmass=2.0\r\nspin=[1e0,0,0,]").unwrap();
    assert_eq!(inline.world.save(), tables.world.save());
}

#[test]
fn no_break_spaces_read_as_spaces_unless_the_file_is_sound_with_them() {
    let clean = "[[body]]\n  name = 'a b'\nbox = [1, 2, 3] # big\n";
    for space in ["\u{a0}", "\u{2007}", "\u{202f}"] {
        let pasted = clean.replace(' ', space);
        assert_eq!(open(&pasted).unwrap().world.save(), open(clean).unwrap().world.save());
        let error = open(&(pasted + "mas = 1")).unwrap_err();
        assert!(error.line == 4 && error.message.contains("unknown field `mas`"), "{error}");
    }
    assert_eq!(open(&clean.replace("a b", "a\u{a0}b")).unwrap().bodies[0].0, "a\u{a0}b");
}

#[test]
fn mistakes_are_named_with_their_line() {
    let body = |entry: &str| {
        format!("body = [\n{{ name = 'a', sphere = 1 }},\n{{ name = 'b', {entry} }},\n]")
    };
    let joint = |entry: &str| {
        format!(
            "body = [{{ name = 'a', sphere = 1 }}, {{ name = 'b', sphere = 1 }}]\njoint = [\n{{ {entry} }}]"
        )
    };
    for (text, words) in [
        (body("mass = 1"), "exactly one of"),
        (body("sphere = 1, box = [1, 1, 1]"), "exactly one of"),
        (body("sphere = 1, mas = 2"), "unknown field `mas`"),
        (body("box = [1, 1, 1, 1]"), "expected 3 numbers, found 4"),
        (body("sphere = nan"), "a size must be"),
        (body("sphere = 1, mass = -1"), "a mass must be"),
        (body("sphere = 1, velocity = [inf, 0, 0]"), "a speed must be"),
        (body("sphere = 1, rotation = [0, 0, 0, 0]"), "a rotation must be"),
        (body("sphere = 1 }, { name = 'a', sphere = 1"), "another body has that name"),
        (body("mesh = 'good.obj'"), "mass = 0"),
        (body("hull = 'lost.obj'"), "\"lost.obj\": no such file"),
        (body("hull = 'bad.obj'"), "\"bad.obj\": line 2: a face needs"),
        (joint("kind = 'glue', bodies = ['a', 'b']"), "\"glue\" is not"),
        (joint("kind = 'ball', bodies = ['a', 'c']"), "no body \"c\""),
        (joint("kind = 'ball', bodies = ['a', 'a']"), "two different bodies"),
        (joint("kind = 'hinge', bodies = ['a', 'b']"), "needs an axis"),
        ("body = [{ name = 'a', sphere = 1 }]\n\ngravity = [0, nan, 0]".into(), "gravity must be"),
    ] {
        let error = open(&text).unwrap_err();
        assert!(error.line == 3 && error.message.contains(words), "{text}: {error}");
    }
}

#[test]
fn limits_are_refused() {
    assert!(open("").unwrap_err().message.contains("1 to 8192 bodies"));
    assert!(
        open(&"[[body]]\nname = 'a'\n".repeat(8193))
            .unwrap_err()
            .message
            .contains("1 to 8192 bodies")
    );
    let joints = format!(
        "[[body]]\nname = 'a'\n{}",
        "[[joint]]\nkind = 'ball'\nbodies = ['a', 'b']\n".repeat(16_385)
    );
    assert!(open(&joints).unwrap_err().message.contains("at most 16384 joints"));
    let vast = |_: &str| Ok("v 0 0 0\n".repeat(1_000_001));
    let error =
        Scene::parse("body = [{ name = 'a', hull = 'a.obj' }]", vast).map(drop).unwrap_err();
    assert!(error.message.contains("1000000 vertices"), "{error}");
    assert!(open(&" ".repeat(MAX_FILE_BYTES + 1)).unwrap_err().message.contains("at most"));
    assert!(open(&format!("body = {}", "[".repeat(100_000))).is_err());
}

#[test]
fn mangled_files_are_read_or_refused_in_one_clean_line() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..2000 {
        let [scene, model] =
            [include_str!("../../../scenes/swing.toml"), TETRAHEDRON].map(|text| {
                let mut bytes = text.replace("sphere = 0.1", "hull = 'x'").into_bytes();
                let place = random.usize(..bytes.len());
                bytes[place] = random.choice(*b"0123456789-e.,[]{}\"=\n\x1b x").unwrap();
                String::from_utf8_lossy(&bytes).into_owned()
            });
        match Scene::parse(&scene, |_| Ok(model.clone())).and_then(|scene| scene.build()) {
            Ok(mut stage) => stage.world.step(),
            Err(error) => assert!(!error.message.contains(char::is_control), "{error}"),
        }
    }
}
