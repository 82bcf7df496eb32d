use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

use super::*;

#[test]
fn a_mistake_is_named_with_its_file_and_line() {
    let mistakes = [
        ("version 1", "version 2", ":2: this program reads version 1"),
        ("sky ../models", "sky ../../models", ":5: there is no"),
        ("ambient", "\u{1b}bient", ":7: \""),
        ("0 -2 0", "0 0 0", ":8: \"direction\" must not"),
        ("255 200", "256 200", ":9: \"color\" is from 0 to 255"),
        ("90.5", "90,5", ":10: \"end\" takes 1 number, not 2; a fraction is written as 1.5"),
        ("at 1 0 2", "at 1 0", ":12: \"at\" takes 3"),
        ("at 1 0 2", "at 1 0 2 at 1 0 2", ":12: \"at\" is given twice"),
        ("turn", "trun", ":12: \"trun\" means nothing"),
        ("box 8 1", "box 8 -1", ":13: \"box\" is from 0.001"),
        ("prop slab sphere", "prop slob sphere", ":14: no model is named \"slob\""),
        ("prop plank", "prop plonk", ":16: no prop is named \"plonk\""),
        ("prop plank", "prop gate", ":16: a joint holds two different props, and no door"),
        (" force 10", "", ":16: \"force\" is missing"),
        ("hinge", "weld", ":16: a weld does not move"),
        ("travel", "travle", ":18: \"travle\" means nothing"),
        ("target gate", "target first", ":19: no door is named"),
        ("goal race", "goal dance", ":21: a goal is race, stack or deliver, not \"dance\""),
        ("goal race", "goal stack", ":21: the goal stack needs \"at\""),
        ("goal race", "goal deliver at 0 1 0", ":21: the goal deliver needs \"prop\""),
        ("goal race", "goal race prop plank", ":21: the goal race takes no \"prop\""),
        ("goal race", "goal race hnit", ":21: \"hnit\" means nothing"),
        ("seconds 60", "seconds 1", ":21: \"seconds\" is from 5 to 3600"),
        ("next first", "next gate", ":21: no waypoint is named \"gate\""),
        ("at 0 0 3", "at 0 0 3 next first", ":21: its route must end within 64"),
        ("controller wind", "controller door", ":22: a door has a statement"),
        ("probes 2 2 2", "probes 64 64 64", ":26: there are at most 16384 probes"),
        ("seconds 2", "seconds 0", ":18: \"seconds\" is from"),
        ("target gate", "target door", ":19: no door is named \"door\""),
        ("lightmap", "fog", ":26: a map has one \"fog\" at most"),
    ];
    for (right, wrong, start) in mistakes {
        let error = with(MAP, text(MAP).replace(right, wrong)).unwrap_err();
        assert!(
            error.starts_with(&format!("{MAP}{start}")) && !error.contains('\u{1b}'),
            "{error}"
        );
    }
    for (path, contents, start) in [
        (PNG, "GIF89a", "models/slab.png: "),
        ("fonts/a.ttf", "?", "fonts/a.ttf: not a TrueType"),
        ("models/slab.cfg", "\nsolid jelly", "models/slab.cfg:2: a solid is"),
        ("models/slab.glb", "", "models/slab.obj: models/slab.glb has the same name"),
        ("models/far.obj", &square(20_000, 0), "models/far.obj: it reaches over 10000 m"),
        ("maps/a$.obj", &square(9, 0), "maps/a$.obj: a map's name is"),
        ("maps/empty.map", "", "maps/empty.map: it has nothing to show"),
    ] {
        let error = with(path, contents).unwrap_err();
        assert!(error.starts_with(start), "{error}");
    }
    assert!(try_cook(&Sources::default()).unwrap_err().contains("it has no map"));
}

#[test]
fn so_is_one_in_a_night_or_among_animals() {
    for (line, words) in [
        ("controller night seconds=1", "\"seconds\" is a number from 10 to 3600"),
        ("controller night dawn=noon", "no switchable lamp is named \"noon\""),
        ("controller creature health=5", "it needs \"model\""),
        ("controller creature model=ball sped=2", "the controller creature takes no \"sped\""),
        ("controller key target=hatch at 0 0 0", "no door is named \"hatch\""),
        ("controller key target=gate paint=1,2 at 0 0 0", "\"paint\" is red, green and blue"),
        ("controller animals model=ball count=21", "\"count\" is a number from 1 to 20"),
        ("water box 1 1 1 at 0 0 0 density 0", "\"density\" is from 1"),
    ] {
        let error = with(MAP, text(MAP) + line).unwrap_err();
        assert!(error.starts_with(&format!("{MAP}:27: {words}")), "{error}");
    }
    let haunted = text(MAP) + "controller night\n" + &"waypoint at 0 0 0\n".repeat(1025);
    assert!(with(MAP, haunted).unwrap_err().contains("more than 1024 of the controller waypoint"));
}

#[test]
fn a_map_past_its_limits_is_refused() {
    let crowded = text(MAP) + &"spawn at 0 0 0\n".repeat(4096);
    assert!(with(MAP, crowded).unwrap_err().contains(":4122: a map has at most 4096"));
    let bright = text(MAP) + &"lamp at 0 0 0\n".repeat(256);
    assert!(with(MAP, bright).unwrap_err().contains(":279: a map has at most 255 lamps"));
    let cluttered = text(MAP) + &"prop crate at 0 0 0\ncollider sphere 1 at 0 0 0\n".repeat(3000);
    assert!(
        with(MAP, cluttered).unwrap_err().starts_with("maps/small.map: the game could not start")
    );
    let long = text(MAP) + &"spawn ".repeat(1000);
    assert!(with(MAP, long).unwrap_err().contains(":27: the line is longer"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn damaged_sources_give_a_sound_pack_or_one_line(
        (folder, path) in prop::sample::select(
            &[("media", MAP), ("media", OBJ), ("media", MTL), ("terrain", "hills.txt"), ("terrain", "hills.ppm")][..]
        ),
        changes in prop::collection::vec((any::<Index>(), "[ -~\n]|[0-9]{1,2}|-|é|\""), 1..4),
    ) {
        let mut sources = Sources::read(&place(folder)).unwrap();
        if folder == "terrain" {
            sources.insert("hills.map", "lightmap texels 1024 probes 2 2 2");
        }
        let mut contents = sources.get(path).unwrap().bytes.to_vec();
        for (at, text) in changes {
            let at = at.index(contents.len());
            contents.splice(at..=at, text.bytes());
        }
        sources.insert(path, contents);
        if let Err(error) = try_cook(&sources) {
            prop_assert!(error.contains(": ") && !error.contains('\n'));
        }
    }
}
