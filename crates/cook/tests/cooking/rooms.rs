//! Rooms, switches, carried lamps and finishes; and light that bounces in a cooked room.

use asset::{Blend, Color, Lamp, Pack, Pose};
use cook::Sources;
use draw::{Detail, DrawList, Rect};
use glam::{Vec2, Vec3, vec3};
use render::{Camera, Cast, Composer, LiveLamp, Scene, Shot, Thing};

use crate::{cooked, of, try_cook};

/// Eight metres square and four high, seen from inside. Its wall at -Z is red.
const ROOM: &str = "mtllib a.mtl
v -4 0 -4\nv 4 0 -4\nv 4 0 4\nv -4 0 4\nv -4 4 -4\nv 4 4 -4\nv 4 4 4\nv -4 4 4
v -30 -0.1 -30\nv -30 -0.1 30\nv 30 -0.1 30
usemtl white\nf 4 3 2 1\nf 5 6 7 8\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\nusemtl red\nf 1 2 6 5\n";
const PAINTS: &str = "newmtl white\nKd 0.7 0.7 0.7\nnewmtl red\nKd 0.9 0.02 0.02";
const BOX: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

fn room(more_faces: &str, map: &str) -> Sources {
    let model = format!("{ROOM}{more_faces}");
    let map =
        format!("ambient color 40 40 40\nspawn at 0 0 2\nlightmap probes 8 4 8 density 2\n{map}");
    of(&[
        ("a.obj", model.as_bytes()),
        ("a.mtl", PAINTS.as_bytes()),
        ("a.map", map.as_bytes()),
        ("models/box.obj", BOX.as_bytes()),
    ])
}

#[test]
fn in_a_room_of_256_probes_a_torch_on_the_red_wall_soon_tints_the_thing_beside_it() {
    let pack = cooked(&room("", ""));
    let map = &pack.maps[0];
    assert_eq!(map.probes.probes.len(), 256);
    let thing = Thing::new(0, pack.model("box"), Pose::at(vec3(0.5, 1.0, -3.2)), Color::WHITE);
    let shot = Shot::new(
        Camera::new(vec3(0.0, 1.5, 0.0), 0.0, 0.0),
        Rect { min: Vec2::ZERO, max: Vec2::splat(480.0) },
    );
    for (rays, frames) in [(Detail::CONSOLE.relighting_rays, 20), (512, 2)] {
        let (mut composer, mut list) = (Composer::new(&pack, map), DrawList::default());
        // The light on the side of it that faces the lit part of the wall.
        let mut light_with_torch = |direction: Option<Vec3>| {
            let spot = |direction| Lamp::Spot {
                position: vec3(-1.0, 1.5, 0.0),
                direction,
                color: Color::WHITE,
                range: 16.0,
                inner: 0.96,
                outer: 0.92,
            };
            let lamps = direction
                .map(|it| LiveLamp { lamp: spot(it), carrier: None })
                .into_iter()
                .collect();
            let scene = Scene {
                pack: &pack,
                map,
                cast: &Cast { things: vec![thing], lamps, ..Cast::default() },
            };
            for _ in 0..frames {
                list.begin(1.0);
                composer.begin(
                    &mut list,
                    scene,
                    Detail { relighting_rays: rays, ..Detail::CONSOLE },
                );
            }
            composer.view(&mut list, scene, &shot);
            let light = list
                .objects
                .iter()
                .find(|it| pack[it.material].lit && pack[it.material].lightmap.is_none())
                .unwrap()
                .lighting;
            let facing = light.bounce.direction().dot(vec3(-0.7, 0.0, -0.7)).max(0.0);
            (light.ambient.to_vec3() + light.bounce.color.to_vec3() * facing) * 255.0
        };
        let [before, red, white, after] =
            [None, Some(Vec3::NEG_Z), Some(Vec3::Z), None].map(&mut light_with_torch);
        let (red, white) = (red - before, white - before);
        assert!(
            red.x > 12.0 && red.x > 3.0 * red.y && white.x < 1.2 * white.y + 2.0,
            "{red} and {white}"
        );
        assert_eq!(after, before);
    }
}

#[test]
fn scenery_is_cut_along_a_room_and_a_room_without_a_portal_is_ignored() {
    let (ground, statement) = ("usemtl white\nf 9 10 11\n", "room box 8.1 4.1 8.1 at 0 2 0\n");
    let pack = cooked(&room(ground, &format!("{statement}portal size 2 2 at 0 1 4")));
    let (map, parts) = (&pack.maps[0], &pack[pack.maps[0].scenery].parts);
    let inside = parts
        .iter()
        .filter(|it| map.rooms[0].contains(it.bounds.min) && map.rooms[0].contains(it.bounds.max));
    assert_eq!(inside.map(|it| pack[it.mesh].triangles.len()).sum::<usize>(), 12);

    let (pack, warnings) = try_cook(&room(ground, statement)).unwrap();
    assert!(
        pack.maps[0].rooms.is_empty() && warnings[0].contains("0.0 2.0 0.0 has no portal"),
        "{warnings:?}"
    );
}

#[test]
fn a_switch_needs_its_lamp_and_whole_colours() {
    let error = |fields| {
        try_cook(&room(
            "",
            &format!("lamp at 0 3 0 switchable name top\ncontroller switch at 0 1 0 {fields}"),
        ))
        .err()
    };
    assert_eq!(error("lamp=TOP colors=0,0,0,9,9,9"), None);
    assert!(error("lamp=side").unwrap().contains("a.map:5: no switchable lamp is named \"side\""));
    assert!(error("lamp=top colors=1,2").unwrap().contains("red, green and blue"));
    assert!(error("").unwrap().contains("lamp"));
}

fn model(material: &str, settings: &str) -> Result<Pack, String> {
    let (obj, mtl) =
        (format!("mtllib a.mtl\nusemtl {material}\n{BOX}"), format!("newmtl {material}\nKd 1 1 1"));
    let files = [
        ("models/a.obj", obj.as_bytes()),
        ("models/a.mtl", mtl.as_bytes()),
        ("models/a.cfg", settings.as_bytes()),
    ];
    try_cook(&of(&files)).map(|(pack, _)| pack)
}

#[test]
fn suffixes_give_gloss_flow_and_added_light() {
    let material = |name| model(name, "").unwrap().materials[0].clone();
    let [plain, satin, shiny] = ["a", "a.satin", "a.SHINY"].map(|name| material(name).gloss);
    assert!(plain == 0 && plain < satin && satin < shiny);
    assert!(material("a.flowing").flow[1] > 0 && material("a.add").blend == Blend::Add);
}

#[test]
fn a_model_carries_up_to_eight_lamps() {
    let pack =
        model("a", "lamp at 0 1 0 range 3\r\nSPOT at 0 0 0 direction 0 0 -1 color 9 8 7").unwrap();
    assert!(matches!(
        pack.models[0].lamps[..],
        [Lamp::Point { range: 3.0, .. }, Lamp::Spot { direction: Vec3::NEG_Z, .. }]
    ));
    assert!(
        model("a", &"lamp at 0 0 0\n".repeat(9))
            .unwrap_err()
            .contains("a.cfg:9: a model has at most 8 lamps")
    );
    assert!(model("a", "lamp at 0 0 0 switchable").unwrap_err().contains("switchable"));
}
