//! On the reef things float or sink, players swim, and a submarine dives.

use asset::Map;
use glam::{Vec3, vec3};
use sim::{Controls, Slot};

use crate::lot::*;

/// The reef's water over the plain.
fn flooded() -> (Lot, f32) {
    let reef = REEF.map("reef").unwrap();
    let markers = reef.markers.iter().filter(|marker| marker.kind == "water").cloned().collect();
    let map = Map { waters: reef.waters.clone(), markers, ..plain() };
    (Lot::on(&REEF, &map), reef.waters[0].max.y)
}

#[test]
fn light_things_float_and_heavy_ones_sink() {
    let (mut lot, surface) = flooded();
    let light = lot.spawn("Ball", vec3(-4.0, 8.0, 0.0));
    let heavy = lot.spawn("Girder", vec3(4.0, 8.0, 0.0));
    lot.wait(30.0);
    assert!(
        (lot.at(light).y - surface).abs() < 1.0 && lot.at(heavy).y < 1.0,
        "{} {}",
        lot.at(light),
        lot.at(heavy)
    );
}

#[test]
fn the_map_s_moorings_are_shown_from_end_to_end() {
    let mut lot = Lot::built_in(&REEF);
    lot.wait(5.0);
    let place = |(slot, point): (Option<Slot>, Vec3)| {
        slot.map_or(point, |it| lot.pose(it).transform(point))
    };
    let cords: Vec<_> = lot.world.cords().map(|(_, cord)| cord).collect();
    assert!(!cords.is_empty() && cords.len() == REEF.maps[0].joints.len());
    for cord in cords {
        let span = place(cord.ends[0]).distance(place(cord.ends[1]));
        assert!((span - cord.length).abs() < 0.1, "{span} for {cord:?}");
    }
}

#[test]
fn a_player_swims_up_by_jumping_and_sinks_gently() {
    let (mut lot, _) = flooded();
    lot.hold(pressing(Controls::JUMP), 3.0);
    lot.hold(IDLE, 1.5);
    let top = lot.my_pose().position.y;
    lot.hold(IDLE, 1.0);
    let sunk = top - lot.my_pose().position.y;
    assert!(top > 8.0 && (0.5..3.0).contains(&sunk), "{sunk} from {top}");
}

#[test]
fn the_submarine_rises_holds_its_depth_cruises_turns_and_dives() {
    let (mut lot, _) = flooded();
    lot.board("Submarine", Vec3::Y, 0.0);
    let mut sail = |controls, seconds: u8| {
        let start = lot.my_pose();
        for _ in 0..seconds * 4 {
            lot.hold(controls, 0.25);
            assert!(uprightness(lot.my_pose()) > 0.85, "it tipped, at {controls:?}");
        }
        (lot.my_pose().position - start.position, heading(start.inverse() * lot.my_pose()))
    };
    let moves = [
        sail(pressing(Controls::RAISE), 4),
        sail(IDLE, 1),
        sail(IDLE, 5),
        sail(stick(0.0, 1.0), 4),
        sail(stick(1.0, 1.0), 2),
        sail(pressing(Controls::LOWER), 3),
    ];
    let [rise, _, rest, cruise, turn, dive] = moves;
    assert!(rise.0.y > 8.0 && rest.0.length() < 0.3 && dive.0.y < -5.0, "{moves:?}");
    assert!(cruise.0.z < -15.0 && cruise.0.y.abs() < 1.0 && cruise.1.abs() < 0.1, "{moves:?}");
    assert!((-2.6..-0.8).contains(&turn.1), "{moves:?}");
}
