//! Maps that are one glTF file.

use asset::{JointKind, Lamp, Shape};
use glam::{Vec3, vec2, vec3};

use super::*;

/// Exported by Blender with its default settings. `docs/tutorial.md` builds it.
#[test]
fn the_tutorials_garden_has_what_its_objects_are_named() {
    let (pack, warnings) =
        opened(cook::cook_path(&place("garden.glb"), &options(), &|_| {}).unwrap());
    let map = pack.map("garden").unwrap();
    assert_eq!(warnings, [""; 0]);
    assert_eq!(map.spawns.len(), 1);
    assert!(map.spawns[0].transform(Vec3::NEG_Z).abs_diff_eq(vec3(0.0, 0.0, 4.0), 1e-5));
    assert!((ground(map, vec3(6.5, 9.0, -9.0)).unwrap() - 4.1).abs() < 0.002);
    assert_eq!(ground(map, vec3(6.5, 3.4, -9.0)), Some(0.0), "the door is not scenery");
    assert!(pack[map.scenery].parts.iter().all(|part| pack[part.material].lightmap.is_some()));

    let barrels: Vec<_> =
        map.props.iter().filter(|it| it.model == map.menu[0].prop.model).collect();
    assert_eq!((barrels.len(), map.menu.len(), map.menu[0].title.as_str()), (3, 1, "Barrel"));
    assert!(barrels[0].pose.position.abs_diff_eq(vec3(1.0, 0.6, -3.0), 1e-3));
    let solid = pack[pack.model(&barrels[0].model).unwrap()].solid.as_ref().unwrap();
    assert!((solid.volume() - 0.763).abs() < 0.01, "{solid:?}");
    assert!(map.props.iter().any(|prop| prop.model == "crate"));

    let joint = &map.joints[0];
    assert_eq!((joint.kind, map.props[usize::from(joint.prop)].mass), (JointKind::Hinge, 30.0));
    assert!(
        joint.axis.abs_diff_eq(Vec3::Z, 1e-4)
            && joint.anchors[0].abs_diff_eq(vec3(0.0, 0.8, -10.0), 1e-4)
    );
    assert_eq!(map.markers[0].numbers("travel"), Some([0.0, -3.4, 0.0]));
    assert!(map.markers[0].size.abs_diff_eq(vec3(3.0, 3.5, 0.3), 0.002));
}

/// A glTF file of these nodes beside a floor. Mesh 0 is a level triangle from -1 to 1.
fn gltf(nodes: &[&str], more: &str) -> Result<(Pack, Vec<String>), String> {
    let corners = [-1.0f32, 0.0, 1.0, 1.0, 0.0, 1.0, 0.0, 0.0, -1.0].map(f32::to_le_bytes);
    let roots: Vec<_> = (0..=nodes.len()).map(|index| index.to_string()).collect();
    let text = format!(
        r#"{{"asset": {{"version": "2.0"}}, "buffers": [{{"uri": "a.bin", "byteLength": 36}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 36}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
        "scenes": [{{"nodes": [{}], "extras": {{"lightmap": "density 0.5 probes 0 0 0"}}}}], {more}
        "nodes": [{{"mesh": 0, "scale": [20, 1, 20]}}, {{{}}}]}}"#,
        roots.join(","),
        nodes.join("}, {")
    );
    try_cook(&of(&[("maps/a.gltf", text.as_bytes()), ("maps/a.bin", corners.as_flattened())]))
}

#[test]
fn a_spawn_over_nothing_gets_a_warning() {
    let warnings = |height| {
        let spawn = format!(r#""name": "Spawn", "translation": [0, {height}, 0]"#);
        gltf(&[r#""name": "Floor", "mesh": 0"#, &spawn], "").unwrap().1
    };
    assert_eq!(warnings(3), [""; 0]);
    assert!(
        matches!(&warnings(-3)[..], [only] if only.contains("the spawn at 0 -3 0 has nothing"))
    );
}

#[test]
fn names_and_properties_both_give_fields() {
    let nodes = [
        r#""name": "Water.004", "mesh": 0, "translation": [0, 2, 0], "extras": {"depth": 3}"#,
        r#""name": "portal_hall", "scale": [0.1, 1.5, 1]"#,
        r#""name": "Gate", "mesh": 0, "extras": {"kind": "Door", "travel": [1, 0, 0]}"#,
        r#""name": "TRIGGER target = gate", "scale": [1, 2, 3]"#,
        r#""name": "Waypoint 1", "extras": {"next": 1}"#,
        r#""name": "Lamp post", "mesh": 0, "translation": [0, 7, 0]"#,
        r#""name": "Spawner", "mesh": 0, "translation": [0, 5, 0]"#,
        r#""name": "Collider", "translation": [9, 0, 9]"#,
        r#""name": "Spawn", "extras": {"addon_setting": 1}"#,
    ];
    let (pack, warnings) = gltf(&nodes, "").unwrap();
    let map = &pack.maps[0];
    assert_eq!(warnings, ["maps/a.gltf: \"Spawn\": \"addon_setting\" means nothing here"]);
    assert!(map.waters[0].min.abs_diff_eq(vec3(-1.0, -1.0, -1.0), 0.001));
    assert!(
        map.portals[0].size == vec2(2.0, 3.0)
            && (map.portals[0].pose.rotation * Vec3::Z).x.abs() > 0.99
    );
    assert_eq!(
        (map.markers[0].name.as_str(), map.markers[0].text("travel")),
        ("gate", Some("1 0 0"))
    );
    assert_eq!(map.markers[1].size, vec3(2.0, 4.0, 6.0));
    assert_eq!(map.colliders[0].shape, Shape::cuboid(Vec3::splat(2.0)));
    assert_eq!([9.0, 6.0].map(|y| ground(map, Vec3::Y * y)), [Some(7.0), Some(5.0)]);
    assert_eq!((map.spawns.len(), map.lamps.len(), map.probes.probes.len()), (1, 1, 0));
}

#[test]
fn a_name_that_may_be_chance_is_scenery_and_a_copys_number_is_no_fraction() {
    let nodes = [
        r#""name": "Water tower", "mesh": 0, "translation": [0, 7, 0]"#,
        r#""name": "Prop mass=2.500", "mesh": 0"#,
        r#""name": "Prop mass=4", "mesh": 0"#,
        r#""name": "Prop mass=4.001", "mesh": 0"#,
        r#""name": "Door.001", "mesh": 0"#,
        r#""name": "Trigger target=Door.001""#,
    ];
    let (pack, warnings) = gltf(&nodes, "").unwrap();
    let map = &pack.maps[0];
    assert!(
        warnings.len() == 1 && warnings[0].contains("\"Water tower\": it is taken for scenery")
    );
    assert_eq!((ground(map, Vec3::Y * 9.0), map.waters.len()), (Some(7.0), 0));
    assert_eq!([0, 1, 2].map(|prop| map.props[prop].mass), [2.5, 4.0, 4.0]);
    assert_eq!(map.markers[1].text("target"), Some("door.001"));
}

#[test]
fn lights_keep_their_kind_colour_and_aim() {
    let lights = r#""extensions": {"KHR_lights_punctual": {"lights": [
        {"type": "directional", "intensity": 2049}, {"type": "point", "intensity": 54351, "color": [1, 0, 0]},
        {"type": "spot", "range": 9, "spot": {"innerConeAngle": 0, "outerConeAngle": 1.0471976}}]}},"#;
    let node = |at| {
        format!(
            r#""rotation": [-0.70710678, 0, 0, 0.70710678], "extensions": {{"KHR_lights_punctual": {{"light": {at}}}}}"#
        )
    };
    let (pack, _) = gltf(&[&node(0), &node(1), &node(2)], lights).unwrap();
    let [
        Lamp::Sun { direction, color: sun },
        Lamp::Point { color, range, .. },
        Lamp::Spot { range: 9.0, outer, .. },
    ] = pack.maps[0].lamps[..]
    else {
        panic!("{:?}", pack.maps[0].lamps)
    };
    assert!(direction.abs_diff_eq(Vec3::NEG_Y, 1e-4) && sun.0[0] == 76);
    assert!(color.0[0] > 100 && color.0[1] == 0 && (range - 20.1).abs() < 0.1);
    assert!((outer - 0.5).abs() < 1e-5);
}

#[test]
fn a_mistake_names_its_node() {
    for (node, cause) in [
        (r#""name": "Prop mass=heavy", "mesh": 0"#, "\"heavy\" is not a number"),
        (r#""name": "Prop""#, "it needs a mesh"),
        (r#""name": "Joint""#, "it holds nothing: make a prop its parent, or add prop=NAME"),
        (r#""name": "Trigger target=lost""#, "no door is named \"lost\""),
        (r#""name": "Spawn", "translation": [0, 1e6, 0]"#, "it is over 10000 m away"),
    ] {
        let error = gltf(&[node], "").unwrap_err();
        let name = node.split('"').nth(3).unwrap();
        assert!(error.starts_with(&format!("maps/a.gltf: \"{name}\": {cause}")), "{error}");
    }
}
