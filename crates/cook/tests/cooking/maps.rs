use asset::{Color, JointKind, Lamp, Pack, Shape};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::*;

#[test]
fn the_version_1_map_reads_as_written() {
    let pack = cooked(&sample());
    let map = pack.map("small").unwrap();
    assert_eq!(map.lamps[0], Lamp::Sun { direction: Vec3::NEG_Y, color: Color::rgb(100, 90, 60) });
    assert_eq!(map.colliders[0].shape, Shape::Box { size: vec3(8.0, 1.0, 8.0) });
    assert!((map.spawns[0].rotation * Vec3::NEG_Z).abs_diff_eq(Vec3::NEG_X, 1e-6));
    let prop = &map.props[0];
    assert_eq!((prop.mass, prop.friction, prop.restitution), (2.0, 0.5, 0.75));

    let joint = &map.joints[0];
    assert_eq!((joint.kind, joint.prop, joint.other), (JointKind::Hinge, 1, None));
    assert!((joint.limits.unwrap()[1] * 2.0 - joint.motor.speed).abs() < 1e-6);
    assert!((joint.motor.speed - 90f32.to_radians()).abs() < 1e-6);
    assert_eq!((map.menu[0].title.as_str(), map.menu[0].prop.mass), ("Big slab", 3.0));
    let kinds: Vec<_> = map.markers.iter().map(|marker| marker.kind.as_str()).collect();
    assert_eq!(kinds, ["door", "trigger", "waypoint", "challenge", "wind"]);
    assert_eq!((map.markers[0].prop, map.markers[0].numbers("seconds")), (Some(2), Some([2.0])));
    assert_eq!(map.markers[1].text("target"), Some("gate"));
    assert_eq!(map.markers[3].text("title"), Some("One lap"));
    assert_eq!(map.markers[4].text("mood"), Some("gusty"));
    assert_eq!(
        (map.waters[0].min, map.waters[0].max),
        (vec3(8.0, -2.0, -2.0), vec3(12.0, 0.0, 2.0))
    );
    assert_eq!(map.portals[0].size, vec2(2.0, 3.0));
    assert_eq!((map.light_layers[0].name.as_str(), map.light_layers[0].lamp), ("small/torch", 2));
    assert_eq!(map.probes.probes.len(), 8);
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    for path in [MAP, OBJ, MTL] {
        // Text in quotes is the maker's, to the letter.
        let clean = text(path)
            .replace("\"Big slab\"", "1")
            .replace("\"One lap\"", "2")
            .replace("gusty", "3");
        let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let variants: [Vec<u8>; 6] = [
            format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
            clean.replace(' ', " \t ").replace('\n', "  \n\n  ").into(),
            clean.replace("slab.", "SLAB.").replace("../", "..\\").into(),
            clean.to_uppercase().into(),
            clean.trim_end().into(),
            utf16,
        ];
        let expected = with(path, clean.as_str()).unwrap();
        for (index, variant) in variants.into_iter().enumerate() {
            assert!(with(path, variant).unwrap() == expected, "{path}, variant {index}");
        }
    }
}

/// The green of the lightmap at a point of the floor, which is at height zero.
fn light_at(pack: &Pack, at: Vec2) -> u8 {
    for part in &pack[pack.maps[0].scenery].parts {
        let (mesh, lightmap) = (&pack[part.mesh], &pack[pack[part.material].lightmap.unwrap()]);
        for corners in mesh.triangles.iter().map(|it| it.map(usize::from)) {
            let [a, b, c] = corners.map(|it| Vec3::from(mesh.vertices[it].position));
            let weights =
                [(b, c), (c, a), (a, b)].map(|(p, q)| (q.xz() - at).perp_dot(p.xz() - at));
            if a.y == 0.0 && weights.iter().all(|&weight| weight >= 0.0) {
                let uvs =
                    corners.map(|it| Vec2::from(mesh.lightmap_uvs[it].map(f32::from)) / 32_768.0);
                let uv = (0..3).map(|it| uvs[it] * weights[it]).sum::<Vec2>()
                    / weights.iter().sum::<f32>();
                let (width, height) = lightmap.level_size(0);
                let pixel =
                    (uv.y * height as f32) as usize * width + (uv.x * width as f32) as usize;
                return lightmap.level_rgba(0)[pixel * 4 + 1];
            }
        }
    }
    panic!("there is no floor at {at}");
}

#[test]
fn a_roof_shades_the_floor_under_it() {
    let shed = square(8, 0) + &square(2, 3);
    let map = b"ambient color 0 0 0\nsun direction 0 -1 0 color 0 100 0\nlightmap bounces 0\n";
    let pack = cooked(&of(&[("maps/shed.obj", shed.as_bytes()), ("maps/shed.map", map)]));
    assert_eq!(pack.maps.len(), 1);
    let light =
        [(0.5, 0.2), (1.6, -1.5), (2.4, 1.0), (-7.9, 7.8)].map(|at| light_at(&pack, at.into()));
    assert_eq!(light, [0, 0, 100, 100]);
}

#[test]
fn daylight_can_be_switched_is_not_baked_and_needs_a_moon() {
    let shed = square(8, 0);
    let with = |moon: &str| {
        let map = format!("ambient color 0 0 0\ndaylight direction 0 -1 0 color 0 200 0\n{moon}");
        try_cook(&of(&[("maps/shed.obj", shed.as_bytes()), ("maps/shed.map", map.as_bytes())]))
    };
    let (pack, _) = with("sun direction 0 -1 0 color 0 30 0").unwrap();
    assert_eq!((pack.maps[0].daylight(), light_at(&pack, (1.0, 2.0).into())), (Some(0), 30));
    assert_eq!(pack.maps[0].light_layers[0].name, "shed/daylight");
    assert!(with("").unwrap_err().contains("also needs a \"sun\""));
}

#[test]
fn a_bare_model_is_solid_and_lit_with_a_sky_and_room_to_start() {
    let yard = square(20, 0) + &square(3, 1);
    let pack = cooked(&of(&[("Yard.OBJ", yard.as_bytes())]));
    let map = pack.map("yard").unwrap();
    assert_eq!(
        [0.0, 5.0, 21.0].map(|x| ground(map, vec3(x, 9.0, 0.5))),
        [Some(1.0), Some(0.0), None]
    );
    assert!((120..200).contains(&light_at(&pack, vec2(15.0, 10.0))));
    assert!(meshes(&pack, map.sky).next().is_some());
    assert_eq!(map.spawns.len(), 8);
    for spawn in map.spawns.iter().map(|spawn| spawn.position) {
        // Neither under the platform nor on its edge.
        for by in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
            assert!(
                (ground(map, spawn + by + Vec3::Y * 9.0).unwrap() - spawn.y).abs() < 1e-4,
                "{spawn}"
            );
        }
    }
}

#[test]
fn a_model_with_nowhere_to_stand_is_given_a_floor() {
    let (pack, warnings) = try_cook(&of(&[("stool.obj", square(1, 5).as_bytes())])).unwrap();
    assert!(warnings[0].starts_with("stool.obj: it has no spawn"), "{warnings:?}");
    for spawn in &pack.maps[0].spawns {
        let floor = ground(&pack.maps[0], spawn.position + Vec3::Y).unwrap();
        assert!((floor - spawn.position.y).abs() < 1e-4);
    }
}

#[test]
fn players_start_only_on_what_is_solid() {
    let map = b"decor a.obj\ncollider box 9 2 9 at 30 -6 0\nlightmap texels 1024";
    let pack = cooked(&of(&[("m.map", map), ("a.obj", square(9, 0).as_bytes())]));
    assert!(pack.maps[0].spawns.iter().all(|it| (it.position.y + 5.0).abs() < 1e-4));
}

#[test]
fn only_scenery_and_colliders_are_solid() {
    let map = b"scale 2\nscenery a.obj\ndecor b.obj\nbackdrop c.obj\ncollider d.obj\nlightmap density 1\n";
    let [a, b, c, d] =
        [(2, 1), (3, 2), (4, 3), (5, 0)].map(|(half, y)| square(half, y).into_bytes());
    let pack =
        cooked(&of(&[("m.map", map), ("a.obj", &a), ("b.obj", &b), ("c.obj", &c), ("d.obj", &d)]));
    let [map] = &pack.maps[..] else { panic!("the models became maps too") };
    assert_eq!([1.0, 9.0].map(|x| ground(map, vec3(x, 9.0, 0.5))), [Some(2.0), Some(0.0)]);
    assert_eq!(meshes(&pack, map.scenery).map(|mesh| mesh.triangles.len()).sum::<usize>(), 6);
}

#[test]
fn a_map_can_use_the_built_in_models() {
    let pack = with(MAP, text(MAP) + "prop Crate at 0 9 0\n").unwrap();
    let prop = pack.maps[0].props.last().unwrap();
    assert!(prop.model == "crate" && (prop.mass - 8.0).abs() < 0.5, "{prop:?}");
}
