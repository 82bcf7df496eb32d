use std::f32::consts::FRAC_PI_2;

use physics::{Filter, Material, Pose};

use crate::*;

const ICE: Material = Material { friction: 0.0, restitution: 0.0, rolling: 0.0 };

#[test]
fn every_shape_rests_on_every_flat_topped_one() {
    let [_, cuboid, _, cylinder, hull] =
        convex_shapes(1.0).map(|shape| BodyDef::fixed(shape).at(Vec3::NEG_Y));
    for base in [cuboid, cylinder, hull].into_iter().chain(level_terrains()) {
        for shape in convex_shapes(0.25) {
            let mut lab = Lab::empty();
            lab.add(base.clone());
            let body = lab.add(BodyDef::dynamic(shape.clone(), 2.0).at(Vec3::Y));
            lab.run(1.5);
            assert!(lab.at(body).distance(Vec3::Y * 0.25) < 0.002, "{shape:?}: {}", lab.at(body));
            assert!(lab.is_asleep(body).unwrap(), "{shape:?}");
        }
    }
}

#[test]
fn a_hull_of_a_box_tumbles_like_the_box() {
    let size = Vec3::new(0.4, 0.9, 1.5);
    let [a, b] = [Shape::cuboid(size), box_hull(size)].map(|shape| {
        let mut lab = Lab::floored();
        near(shape.volume(), 0.54, 1e-5);
        let body = lab
            .add(BodyDef::dynamic(shape, 3.0).at(Vec3::Y * 3.0).spinning(Vec3::new(1.0, 2.0, 3.0)));
        lab.run(0.8);
        lab.pose(body).unwrap()
    });
    assert!(
        a.position.distance(b.position) < 0.005 && a.rotation.angle_between(b.rotation) < 0.02,
        "{a:?} {b:?}"
    );
}

#[test]
fn a_round_cloud_of_points_becomes_a_hull_of_nearly_its_volume() {
    let mut random = fastrand::Rng::with_seed(1);
    let points: Vec<Vec3> = (0..5000).map(|_| random_vector(&mut random).normalize()).collect();
    let share = Shape::hull(&points).unwrap().volume() / Shape::sphere(1.0).volume();
    assert!((0.88..1.0).contains(&share), "{share}");
}

#[test]
fn a_compound_table_stands_on_its_legs() {
    let leg = |x, z| (Pose::at(Vec3::new(x, 0.4, z)), Shape::cylinder(0.05, 0.8));
    let top = (Pose::at(Vec3::Y * 0.85), Shape::cuboid(Vec3::new(2.0, 0.1, 2.0)));
    let table =
        Shape::compound(vec![top, leg(0.9, 0.9), leg(0.9, -0.9), leg(-0.9, 0.9), leg(-0.9, -0.9)])
            .unwrap();
    let mut lab = Lab::floored();
    let table = lab.add(BodyDef::dynamic(table, 20.0).at(Vec3::Y * 0.1));
    let on_top = lab.add(cube(0.4, 5.0).at(Vec3::Y * 1.5));
    let beneath = lab.add(ball(0.2, 1.0).at(Vec3::new(-3.0, 0.2, 0.0)).moving(Vec3::X * 4.0));
    lab.run(3.0);
    assert!(lab.at(table).length() < 0.002 && lab.at(beneath).x > 2.0);
    near(lab.at(on_top).y, 1.1, 0.002);
    near(lab.centre_of_mass(table).unwrap().y, 0.823, 0.002);
}

#[test]
fn nothing_bumps_on_inner_edges_or_between_tiles() {
    let tile = |i: u8| {
        block(2.0, 1.0, 2.0).at(Vec3::new(
            f32::from(i % 10) * 2.0 - 9.0,
            -0.5,
            f32::from(i / 10) * 2.0 - 9.0,
        ))
    };
    let [mesh, field] = level_terrains();
    for (kind, floor) in [vec![mesh], vec![field], (0..100).map(tile).collect()].iter().enumerate()
    {
        for shape in convex_shapes(0.3) {
            for velocity in [Vec3::X * 0.5, Vec3::new(4.0, 0.0, 4.0), Vec3::new(30.0, 0.0, 11.0)] {
                let mut lab = Lab::empty();
                floor.iter().for_each(|def| _ = lab.add(def.clone()));
                let lying = matches!(shape, Shape::Capsule { .. });
                let (height, turn) = if lying { (0.15, FRAC_PI_2) } else { (0.3, 0.0) };
                let def = BodyDef::dynamic(shape.clone(), 5.0)
                    .made_of(ICE)
                    .turned(Quat::from_rotation_x(turn));
                let body = lab.add(def.at(Vec3::new(-8.5, height, -8.5)).moving(velocity));
                lab.watch((16.0 / velocity.x).min(3.0), |lab| {
                    let (error, change) =
                        (lab.at(body).y - height, lab.velocity(body).unwrap().distance(velocity));
                    assert!(
                        error.abs() < 0.001 && change < 0.06,
                        "floor {kind}, {shape:?} at {velocity}: {error} m, {change} m/s"
                    );
                });
            }
        }
    }
}

#[test]
fn a_wheel_rolls_smoothly_over_triangles() {
    for floor in level_terrains() {
        let mut lab = Lab::empty();
        lab.add(floor.made_of(Material { rolling: 0.0, ..Material::default() }));
        let wheel = BodyDef::dynamic(Shape::cylinder(0.4, 0.2), 10.0)
            .turned(Quat::from_rotation_x(FRAC_PI_2));
        let rolling = wheel.moving(Vec3::X * 8.0).spinning(Vec3::NEG_Z * 20.0);
        let wheel = lab
            .add(rolling.at(Vec3::new(-9.0, 0.4, 0.05)).made_of(Material { friction: 1.0, ..ICE }));
        lab.watch(2.0, |lab| near(lab.at(wheel).y, 0.4, 0.0005));
        assert!(lab.at(wheel).distance(Vec3::new(7.0, 0.4, 0.05)) < 0.02, "{}", lab.at(wheel));
    }
}

#[test]
fn nothing_tunnels_through_a_thin_wall() {
    let mut random = fastrand::Rng::with_seed(2);
    let [mesh, field] = level_terrains();
    for (kind, wall) in [block(20.0, 0.01, 20.0), mesh, field].into_iter().enumerate() {
        for shape in
            convex_shapes(0.05).into_iter().chain([Shape::cuboid(Vec3::new(1.0, 0.02, 0.05))])
        {
            for speed in [20.0, 100.0, 490.0] {
                let mut lab = Lab::empty();
                lab.add(wall.clone());
                let def = BodyDef::dynamic(shape.clone(), 1.0).turned(random_rotation(&mut random));
                let def = def
                    .spinning(random_vector(&mut random) * 20.0)
                    .moving(Vec3::new(0.1, -1.0, 0.0) * speed);
                let body = lab.add(def.at(random_vector(&mut random) + Vec3::Y * 4.0));
                lab.watch(0.4, |lab| {
                    let at = lab.at(body);
                    assert!(
                        at.y > -0.01 || at.x.abs().max(at.z.abs()) > 9.0,
                        "wall {kind}, {shape:?} at {speed}: {at}"
                    );
                });
            }
        }
    }
}

#[test]
fn a_body_that_is_knocked_on_does_not_tunnel_either() {
    let mut lab = Lab::weightless();
    lab.add(block(0.01, 20.0, 20.0).at(Vec3::X * 0.25));
    let struck = lab.add(cube(0.1, 1.0));
    lab.run(1.0);
    let bullet = lab.add(cube(0.1, 1.0).at(Vec3::NEG_X * 2.2).moving(Vec3::X * 200.0));
    lab.watch(0.5, |lab| assert!(lab.at(bullet).x < lab.at(struck).x && lab.at(struck).x < 0.22));
}

#[test]
fn nor_does_one_that_is_jerked_by_a_rope() {
    let mut lab = Lab::weightless();
    lab.add(block(0.01, 1.0, 1.0).at(Vec3::X * 0.15));
    let jerked = lab.add(cube(0.1, 1.0));
    let runner = lab.add(ball(0.1, 1.0).at(Vec3::X).moving(Vec3::X * 150.0));
    lab.add_joint(&physics::JointDef::rope(jerked, runner, [Vec3::ZERO, Vec3::X], 4.0)).unwrap();
    lab.watch(0.2, |lab| assert!(lab.at(jerked).x < 0.12, "{}", lab.at(jerked)));
}

#[test]
fn a_near_miss_at_speed_is_a_miss() {
    let mut lab = Lab::weightless();
    let bystander = lab.add(ball(0.5, 1.0));
    let bullet = lab.add(ball(0.1, 1.0).at(Vec3::new(-5.3, 0.62, 0.0)).moving(Vec3::X * 200.0));
    assert_eq!(lab.run(0.1), []);
    assert_eq!((lab.speed(bystander), lab.speed(bullet)), (0.0, 200.0));
}

#[test]
fn a_tall_tower_stands() {
    let mut lab = Lab::floored();
    lab.set_settings(Settings { sleep: false, ..Settings::default() }).unwrap();
    let place = |i: u8| Vec3::new(0.02 * f32::from(i % 3), f32::from(i) + 0.5, 0.0);
    let tower: Vec<_> = (0..20).map(|i| lab.add(cube(1.0, 10.0).at(place(i)))).collect();
    lab.watch(15.0, |lab| {
        assert!(lab.at(tower[19]).distance(place(19)) < 0.1, "{}", lab.at(tower[19]))
    });
}

#[test]
fn filters_choose_what_collides_and_can_change() {
    let mut lab = Lab::floored();
    let shelf = lab.add(BodyDef {
        filter: Filter { layers: 2, collides_with: !0 },
        ..block(4.0, 0.2, 4.0).at(Vec3::Y * 2.0)
    });
    let ghost = lab.add(BodyDef {
        filter: Filter { layers: 1, collides_with: 1 },
        ..cube(1.0, 1.0).at(Vec3::new(1.0, 3.0, 0.0))
    });
    let solid = lab.add(cube(1.0, 1.0).at(Vec3::new(-1.0, 3.0, 0.0)));
    lab.run(2.0);
    near(lab.at(ghost).y, 0.5, 0.002);
    near(lab.at(solid).y, 2.6, 0.002);
    lab.set_filter(shelf, Filter { layers: 2, collides_with: 0 }).unwrap();
    lab.run(2.0);
    near(lab.at(solid).y, 0.5, 0.002);
}

#[test]
fn touches_and_sensors_are_reported_once_each_way() {
    let mut lab = Lab::floored();
    let floor = lab.bodies().next().unwrap();
    let sensor = lab.add(BodyDef { sensor: true, ..block(1.0, 0.2, 1.0).at(Vec3::Y * 2.0) });
    let body = lab.add(ball(0.25, 1.0).at(Vec3::Y * 5.25));
    let events = lab.run(3.0);
    assert_eq!(events[..2], [Event::Entered { sensor, body }, Event::Exited { sensor, body }]);
    let [Event::Touched { bodies, point, normal, speed, .. }] = events[2..] else {
        panic!("{events:?}")
    };
    assert!(bodies == [floor, body] && point.length() < 0.06 && normal.distance(Vec3::Y) < 1e-5);
    near(speed, (2.0 * G * 5.0).sqrt(), 0.1);
    lab.set_velocity(body, Vec3::Y * 3.0).unwrap();
    assert_eq!(lab.run(0.2), [Event::Parted { bodies }]);
}

#[test]
fn a_kinematic_platform_carries_its_load_and_ignores_it() {
    let mut lab = Lab::empty();
    let platform = lab.add(BodyDef::kinematic(Shape::cuboid(Vec3::new(4.0, 0.2, 4.0))));
    let load = lab.add(cube(1.0, 1000.0).at(Vec3::new(1.0, 0.6, 0.0)));
    lab.run(1.0);
    let mut time = 0.0f32;
    lab.watch(4.0, |lab| {
        time += STEP;
        let travel = 1.0 - time.cos();
        lab.move_to(platform, Pose::new(Vec3::ONE * travel, Quat::from_rotation_y(0.5 * travel)))
            .unwrap();
    });
    assert!(lab.at(platform).distance(Vec3::ONE * (1.0 - (4.0 - STEP).cos())) < 0.001);
    assert!(
        lab.pose(platform).unwrap().transform(Vec3::new(1.0, 0.6, 0.0)).distance(lab.at(load))
            < 0.02
    );
}

/// A loaded world starts with its contacts in order, so the two tidy theirs at different times.
#[test]
fn tidying_thousands_of_contacts_changes_nothing() {
    let mut lab = Lab(World::new(Capacity::for_bodies(1500), Settings::default()).unwrap());
    // In its furrows a ball has several patches.
    let heights = (0..33 * 33).map(|index| (index % 33 % 2) as f32 * 0.2).collect();
    lab.add(BodyDef::fixed(Shape::height_field(heights, 33, 0.5).unwrap()));
    for index in 0..1400u16 {
        let place = Vec3::from([index % 14, index / 196, index / 14 % 14].map(f32::from));
        let ball = BodyDef::dynamic(Shape::sphere(0.25), 1.0);
        lab.add(ball.at(place * 0.5 + Vec3::new(0.1, 0.45, 0.1)));
    }
    let mut crowded_steps = 0;
    for _ in 0..4 {
        let mut copy = World::load(&lab.save()).unwrap();
        for _ in 0..25 {
            lab.step();
            copy.step();
            crowded_steps += u32::from(lab.usage().contacts > 2048);
        }
        assert!(lab.save() == copy.save());
    }
    assert!(crowded_steps > 50, "{crowded_steps}");
}
