//! Saves that leave something to the map: its geometry, or all but where things lie.

use asset::{Collider, Color, Joint, JointKind, Map, Marker, Motor, Pack, Pose, Prop, Shape};
use glam::{Quat, Vec3, vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sim::{Command, Inputs, Layout, PlayerId, STEPS_PER_SECOND, World};

const BODIES: usize = 32;
/// Places among the things.
const ROCK: usize = 0;
const HELD: usize = 1;
const FALLEN: usize = 2;
const DOOR: usize = 3;

fn at(position: Vec3) -> Pose {
    Pose { position, rotation: Quat::IDENTITY }
}

/// Rough ground at about this height, with a rock that is both a collider and a prop, two crates
/// that hang from ropes of which one is too weak, and a door beside the spawn.
fn quarry(height: f32) -> Pack {
    let heights = (0..64 * 64).map(|index| height + (index * 7919 % 101) as f32 * 1e-4).collect();
    let corner = |index: u32| Vec3::from([1, 2, 4].map(|bit| (index & bit != 0).into())) - 0.5;
    let rock = Shape::hull(&Vec::from_iter((0..8).map(corner))).unwrap();
    let prop = |shape, position| Prop {
        model: "crate".into(),
        paint: Color::WHITE,
        shape: Some(shape),
        mass: 10.0,
        friction: 0.6,
        restitution: 0.0,
        pose: at(position),
    };
    let cube = |x, y| prop(Shape::cuboid(Vec3::ONE), vec3(x, y, 0.0));
    let rope = |prop, x, strength| Joint {
        kind: JointKind::Rope,
        prop,
        other: None,
        anchors: [vec3(x, 6.0, 0.0), vec3(x, 4.5, 0.0)],
        axis: Vec3::Y,
        limits: Some([0.0, 1.5]),
        motor: Motor::default(),
        stiffness: 0.0,
        strength: Some(strength),
    };
    let door = Marker {
        kind: "door".into(),
        name: String::new(),
        pose: at(vec3(2.0, 1.0, 0.0)),
        size: Vec3::splat(2.0),
        prop: Some(DOOR as u16),
        parameters: vec![],
    };
    let ground = Shape::height_field(heights, 64, 1.0).unwrap();
    let map = Map {
        name: "quarry".into(),
        colliders: vec![
            Collider { shape: ground, pose: at(vec3(-32.0, 0.0, -32.0)) },
            Collider { shape: rock.clone(), pose: at(vec3(0.0, 0.5, 9.0)) },
        ],
        props: vec![
            prop(rock, vec3(-5.0, 2.0, 0.0)),
            cube(6.0, 4.0),
            cube(9.0, 4.0),
            cube(2.0, 1.0),
        ],
        joints: vec![rope(HELD as u16, 6.0, 1e4), rope(FALLEN as u16, 9.0, 10.0)],
        markers: vec![door],
        spawns: vec![at(Vec3::ZERO)],
        ..Map::default()
    };
    Pack { maps: vec![map], ..Pack::default() }
}

fn fresh(pack: &Pack) -> World {
    World::new(pack, &pack.maps[0], BODIES).unwrap()
}

fn run(world: &mut World, steps: u32) {
    (0..steps).for_each(|_| world.step(&Inputs::default()));
}

fn played(pack: &Pack, steps: u32) -> World {
    let mut world = fresh(pack);
    world.step(&Inputs { commands: vec![Command::Join(PlayerId(0))], controls: vec![] });
    run(&mut world, steps);
    world
}

fn heights(world: &World) -> Vec<f32> {
    world.things().map(|(slot, _)| world.pose(slot).unwrap().position.y).collect()
}

fn assert_heights(world: &World, expected: &[(usize, f32)]) {
    let heights = heights(world);
    assert!(expected.iter().all(|&(at, y)| (heights[at] - y).abs() < 0.05), "{heights:?}");
}

fn laid_out(pack: &Pack, layout: &[u8]) -> Option<World> {
    let (mut world, layout) = (fresh(pack), Layout::from_bytes(layout).ok()?);
    world.place_things(&layout);
    world.place_players(&layout);
    Some(world)
}

#[test]
fn a_layout_of_a_million_empty_names_is_refused() {
    let with_names = |count: usize| {
        let start = postcard::to_allocvec(&(b"CRYL\x01", "yard", count)).unwrap();
        Layout::from_bytes(&[start, vec![0; count + 20]].concat()).is_ok()
    };
    assert!(with_names(1000) && !with_names(1_000_000));
}

#[test]
fn a_save_leaves_the_ground_to_the_map_and_goes_on_identically() {
    // Read back, its ground is equal to the map's but no longer shared with it.
    let (pack, mut world) = (quarry(0.0), World::load(&played(&quarry(0.0), 130).save()).unwrap());
    let save = world.save_beside(&pack);
    assert!(save.len() + 64 * 64 * size_of::<f32>() < world.save().len());
    assert!(World::load(&save).is_err());

    let mut copy = World::load_beside(&save, &pack, BODIES).unwrap();
    copy.refit(&pack.maps[0]).unwrap();
    run(&mut world, 200);
    run(&mut copy, 200);
    assert!(copy.hash() == world.hash() && copy.save_beside(&pack) == world.save_beside(&pack));
}

#[test]
fn such_a_save_takes_the_ground_of_a_later_edition() {
    let (old, new) = (quarry(0.0), quarry(-1.0));
    let world = played(&old, 3 * STEPS_PER_SECOND);
    assert!(world.save_beside(&new) == world.save());
    let mut copy = World::load_beside(&world.save_beside(&old), &new, BODIES).unwrap();
    copy.refit(&new.maps[0]).unwrap();
    run(&mut copy, 3 * STEPS_PER_SECOND);
    assert_heights(&copy, &[(ROCK, -0.5)]);
}

#[test]
fn a_layout_keeps_broken_joints_broken_and_open_doors_open() {
    let mut pack = quarry(0.0);
    let layout = played(&pack, 3 * STEPS_PER_SECOND).layout().to_bytes();
    let mut world = laid_out(&pack, &layout).unwrap();
    for _ in 0..STEPS_PER_SECOND {
        assert_heights(&world, &[(ROCK, 0.5), (HELD, 4.0), (FALLEN, 0.5), (DOOR, 3.0)]);
        run(&mut world, 1);
    }

    // Props that an edition joins otherwise start as it has them.
    pack.maps[0].joints[1].strength = None;
    assert_heights(&laid_out(&pack, &layout).unwrap(), &[(ROCK, 0.5), (FALLEN, 4.0)]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_layout_is_refused_or_runs(edits in prop::collection::vec(any::<(u16, u8)>(), 100)) {
        let pack = quarry(0.0);
        let layout = played(&pack, 100).layout().to_bytes();
        for (place, byte) in edits {
            let (mut damaged, place) = (layout.clone(), usize::from(place) % layout.len());
            damaged[place] = byte;
            prop_assert!(Layout::from_bytes(&layout[..place]).is_err());
            if let Some(mut world) = laid_out(&pack, &damaged) {
                run(&mut world, 4);
                prop_assert!(heights(&world).iter().all(|height| height.is_finite()));
            }
        }
    }
}
