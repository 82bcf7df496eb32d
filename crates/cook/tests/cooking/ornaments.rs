//! Models that a map carries, and ornaments.

use asset::Color;

use super::*;

const START: &str = "scenery a/floor.obj\nlightmap density 1 bounces 0\nmodel a/roof.obj\n";

fn garden(lines: &str) -> Sources {
    let (text, floor, roof) = (format!("{START}{lines}"), square(8, 0), square(1, 1));
    let files = [("maps/a.map", text), ("maps/a/floor.obj", floor), ("maps/a/roof.obj", roof)];
    let mut sources = of(&[("maps/a/notes.md", b"")]);
    files.into_iter().for_each(|(path, text)| sources.insert(path, text));
    sources
}

#[test]
fn an_ornament_is_in_the_map_s_own_pack_and_shades_but_is_not_solid() {
    let sources = garden("ornament roof at 1 0 2 scale 3 paint 255 0 0");
    let files = cook::cook(&sources, &options(), &|_| {}).unwrap().files;
    let pack = Pack::from_bytes(files.last().unwrap()).unwrap();
    let map = pack.map("a").unwrap();
    let [ornament] = map.ornaments().collect::<Vec<_>>()[..] else { panic!("one ornament") };
    assert!(pack.model(ornament.model).is_some() && map.props.is_empty());
    assert_eq!((ornament.scale, ornament.paint), (3.0, Color::rgb(255, 0, 0)));
    assert_eq!(ground(map, ornament.pose.position + Vec3::Y * 9.0), Some(0.0));

    let light = |pack: &Pack| {
        let lightmap = pack.materials.iter().find_map(|it| it.lightmap).unwrap();
        pack[lightmap].level_rgba(0).into_iter().map(u64::from).sum::<u64>()
    };
    assert!(light(&pack) < light(&cooked(&garden(""))));
}

#[test]
fn their_mistakes_are_named() {
    for (line, start) in [
        ("ornament rood at 0 0 0", "maps/a.map:4: no model is named \"rood\""),
        ("ornament roof", "maps/a.map:4: \"at\" is missing"),
        ("ornament roof at 0 0 0 scale 0", "maps/a.map:4: \"scale\" is from 0.01 to 100"),
        ("ornament roof at 0 0 0 mass 2", "maps/a.map:4: \"mass\" means nothing"),
        ("model a/rood.obj", "maps/a.map:4: there is no"),
        ("model a/notes.md", "maps/a/notes.md: it is not a model"),
        ("model a/roof.obj", "maps/a/roof.obj: the map already has a model"),
    ] {
        let error = try_cook(&garden(line)).map(drop).unwrap_err();
        assert!(error.starts_with(start), "{error}");
    }
}
