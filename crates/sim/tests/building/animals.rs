//! Animals flock, flee, and keep clear of what is solid.

use asset::{Aabb, Map, Marker, Pose};
use glam::{Vec3, vec3};
use physics::{BodyDef, Capacity, Ray, Settings, Shape};
use sim::{Deed, Form, Role, Slot};

use crate::lot::*;

const TANK: Vec3 = vec3(0.0, 6.0, -20.0);
const FISH: &str = "animals model=ball count=12 length=0.4 speed=2";

/// The plain under 20 m of water, with schools that roam a box of this size.
fn sea(schools: &[&str], size: Vec3) -> Map {
    let water = Aabb { min: vec3(-300.0, -1.0, -300.0), max: vec3(300.0, 20.0, 300.0) };
    let statements = schools.iter().chain(&["water number=0 density=30"]);
    let markers = statements.map(|it| Marker { size, ..marker(it, TANK) }).collect();
    Map { waters: vec![water], markers, ..plain() }
}

fn places(lot: &Lot, slots: &[Slot]) -> Vec<Vec3> {
    slots.iter().map(|&slot| lot.at(slot)).collect()
}

fn mean(vectors: &[Vec3]) -> Vec3 {
    vectors.iter().sum::<Vec3>() / vectors.len() as f32
}

#[test]
fn no_animal_enters_the_ground_in_ten_minutes() {
    let (reef, mut lot) = (REEF.map("reef").unwrap(), Lot::built_in(&REEF));
    let mut ground =
        physics::World::new(Capacity::for_bodies(BODIES), Settings::default()).unwrap();
    for it in &reef.colliders {
        let body = BodyDef::fixed(it.shape.clone()).at(it.pose.position).turned(it.pose.rotation);
        ground.add_body(&body).unwrap();
    }
    let animals = lot.cast_as(Role::Animal);
    let (mut last, mut swum, mut found) =
        (places(&lot, &animals), vec![0.0; animals.len()], Vec::new());
    assert!(animals.len() >= 50);
    lot.act(Deed::Become(Form::Flying));
    for tenth in 0..6000 {
        // A diver chases one after another, to drive them against the rocks.
        let way = last[tenth / 60 % last.len()] - lot.my_pose().position;
        lot.hold(towards(way, 0.5), 0.1);
        for (index, place) in places(&lot, &animals).into_iter().enumerate() {
            ground.overlaps(&Shape::sphere(0.05), Pose::at(place), &mut found);
            let floor = ground.ray_cast(Ray::new(place, Vec3::NEG_Y, 100.0), |_| true);
            let is_clear = found.is_empty() && floor.is_some_and(|it| it.normal.y > 0.0);
            assert!(
                is_clear && reef.waters[0].contains(place),
                "{index} at {place}, after {tenth}"
            );
            swum[index] += place.distance(core::mem::replace(&mut last[index], place));
        }
        if tenth % 300 == 299 {
            assert!(swum.iter().all(|&metres| metres > 15.0), "one is stuck at {tenth}: {swum:?}");
            swum.fill(0.0);
        }
    }
}

#[test]
fn a_school_keeps_together_and_swims_one_way() {
    let mut lot = Lot::on(&REEF, &sea(&[FISH], vec3(40.0, 8.0, 30.0)));
    let (fish, mut accord, mut visited) = (lot.cast_as(Role::Animal), 0.0, Vec::new());
    for _ in 0..60 {
        lot.wait(1.0);
        let (places, ways) =
            (places(&lot, &fish), fish.iter().map(|&it| lot.pose(it).rotation * Vec3::NEG_Z));
        assert!(places.iter().all(|it| it.distance(mean(&places)) < 4.0), "{places:?}");
        accord += mean(&Vec::from_iter(ways)).length() / 60.0;
        visited.push(mean(&places));
    }
    assert!(accord > 0.85, "{accord}");
    assert!(Aabb::of(visited.into_iter()).unwrap().half().length() > 8.0);
}

#[test]
fn fish_flee_a_hunter_and_a_diver_and_pay_others_no_heed() {
    let frights = |other: &str, is_diving: bool| {
        let mut lot = Lot::on(&REEF, &sea(&[FISH, other], vec3(16.0, 4.0, 16.0)));
        let (fish, mut frights) = (lot.all("ball"), 0);
        lot.act(Deed::Become(Form::Flying));
        for _ in 0..300 {
            let way = lot.at(fish[0]) - lot.my_pose().position;
            let dive = towards(way, 0.3);
            lot.hold(if is_diving { dive } else { IDLE }, 0.1);
            frights += fish.iter().filter(|&&it| lot.is_on(it)).count();
        }
        frights
    };
    let (dolphin, shark) = ("animals model=crate length=3", "animals model=crate length=3 hunts=1");
    let counts = [frights(dolphin, false), frights(shark, false), frights(dolphin, true)];
    assert!(counts[0] == 0 && counts[1] > 200 && counts[2] > 200, "{counts:?}");
}

#[test]
fn they_swim_around_a_contraption() {
    let map = sea(&[FISH, "animals model=ball count=3 length=2 speed=3"], vec3(24.0, 2.0, 6.0));
    let mut lot = Lot::on(&REEF, &map);
    let (animals, mut crossings) = (lot.cast_as(Role::Animal), 0);
    lot.act(Deed::FreezeAnimals(true));
    for (y, z) in [-1.0, 0.0, 1.0].into_iter().flat_map(|y| [-1.0, 0.0, 1.0].map(|z| (y, z))) {
        lot.spawn_frozen("Crate", TANK + vec3(0.0, y, z));
        lot.wait(0.1);
    }
    lot.act(Deed::FreezeAnimals(false));
    for _ in 0..2400 {
        let before = places(&lot, &animals);
        lot.wait(0.05);
        for (was, is) in before.into_iter().zip(places(&lot, &animals)) {
            assert!((is - TANK).abs().cmpgt(vec3(0.5, 1.5, 1.5)).any(), "one is inside, at {is}");
            crossings += usize::from(was.x * is.x < 0.0);
        }
    }
    assert!(crossings > 50, "{crossings}");
}

#[test]
fn all_can_be_frozen_and_go_on_alike_after_a_save() {
    let mut lot = Lot::built_in(&REEF);
    let animals = lot.cast_as(Role::Animal);
    lot.wait(2.0);
    lot.act(Deed::FreezeAnimals(true));
    let frozen = places(&lot, &animals);
    lot.wait(2.0);
    assert_eq!(places(&lot, &animals), frozen);
    lot.act(Deed::FreezeAnimals(false));
    let mut twin = lot.fork();
    [&mut lot, &mut twin].into_iter().for_each(|it| it.wait(3.0));
    assert!(places(&lot, &animals).iter().zip(&frozen).all(|(is, was)| is.distance(*was) > 0.3));
    assert_eq!(lot.world.hash(), twin.world.hash());
}

#[test]
fn no_tool_acts_on_one() {
    let mut lot = Lot::on(&REEF, &sea(&["animals model=ball speed=0.1"], Vec3::ONE));
    let fish = lot.cast_as(Role::Animal)[0];
    lot.go_to(glam::vec2(0.0, -10.0), 1.0);
    assert!(lot.attempt(ME, Deed::Grab(fish, Vec3::ZERO)).is_err());
    for name in ["remove", "balloon", "paint"] {
        assert!(lot.attempt(ME, Deed::Use(tool(name, &[]), side(fish, Vec3::Y), None)).is_err());
    }
}
