use physics::{
    Aabb, Error, JointDef, JointKind, Material, Motion, Motor, Pose, Ray, Spring, Water,
};

use crate::*;

#[test]
fn absurd_numbers_are_refused_by_name_and_change_nothing() {
    let mut lab = Lab::floored();
    let (a, b) = (lab.add(cube(1.0, 1.0)), lab.add(cube(1.0, 1.0)));
    let hinge = JointDef::hinge(a, b, Vec3::ZERO, Vec3::X);
    let joint = lab.add_joint(&hinge).unwrap();
    let before = lab.save();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30, -1e30] {
        let (vector, good) = (Vec3::new(0.0, bad, 0.0), || cube(1.0, 1.0));
        for (def, error) in [
            (cube(bad, 1.0), Error::BadSize),
            (BodyDef::fixed(Shape::cylinder(1.0, bad)), Error::BadSize),
            (ball(1.0, bad), Error::BadMass),
            (good().at(vector), Error::BadPosition),
            (good().turned(Quat::from_xyzw(bad, 0.0, 0.0, 1.0)), Error::BadRotation),
            (good().moving(vector), Error::BadSpeed),
            (good().spinning(vector), Error::BadSpin),
            (good().made_of(Material { friction: bad, ..Material::default() }), Error::BadMaterial),
            (BodyDef { linear_damping: bad, ..good() }, Error::BadDamping),
            (BodyDef { gravity_scale: bad, ..good() }, Error::BadGravityScale),
        ] {
            assert_eq!(lab.add_body(&def), Err(error));
        }
        for (def, error) in [
            (JointDef { axis: vector, ..hinge }, Error::BadAxis),
            (JointDef::ball(a, b, vector), Error::BadPosition),
            (hinge.limited(0.0, bad), Error::BadLimits),
            (hinge.driven(1.0, bad), Error::BadForce),
            (
                JointDef { spring: Spring { stiffness: bad, ..Spring::default() }, ..hinge },
                Error::BadSpring,
            ),
        ] {
            assert_eq!(lab.add_joint(&def), Err(error));
        }
        assert_eq!(lab.set_pose(a, Pose::at(vector)), Err(Error::BadPosition));
        assert_eq!(lab.set_velocity(a, vector), Err(Error::BadSpeed));
        assert_eq!(lab.set_mass(a, bad), Err(Error::BadMass));
        assert_eq!(lab.apply_force(a, vector), Err(Error::BadForce));
        assert_eq!(lab.apply_impulse_at(a, Vec3::X, vector), Err(Error::BadPosition));
        assert_eq!(lab.set_motor(joint, Motor { speed: bad, max_force: 1.0 }), Err(Error::BadSpin));
        assert_eq!(
            lab.set_settings(Settings { gravity: vector, ..Settings::default() }),
            Err(Error::BadSettings)
        );
        assert_eq!(lab.ray_cast(Ray::new(Vec3::Y * 9.0, vector, 99.0), |_| true), None);
        assert_eq!(Shape::hull(&[Vec3::X, Vec3::Y, Vec3::Z, vector]), Err(Error::BadPosition));
        assert_eq!(Shape::height_field(vec![bad; 4], 2, 1.0), Err(Error::BadPosition));
    }
    assert_eq!(lab.add_body(&cube(0.0, 1.0)), Err(Error::BadSize));
    assert_eq!(lab.add_body(&cube(1.0, 0.0)), Err(Error::BadMass));
    assert_eq!(lab.add_joint(&JointDef::ball(a, a, Vec3::ZERO)), Err(Error::SameBody));
    assert_eq!(lab.set_steering(joint, 0.1), Err(Error::WrongJointKind));
    assert_eq!(lab.save(), before);
}

#[test]
fn a_little_past_each_limit_is_refused() {
    let mut lab = Lab::floored();
    let before = lab.save();
    for (def, error) in [
        (cube(0.0009, 1.0), Error::BadSize),
        (cube(10_001.0, 1.0), Error::BadSize),
        (cube(1.0, 0.0009), Error::BadMass),
        (cube(1.0, 1_000_001.0), Error::BadMass),
        (cube(1.0, 1.0).at(Vec3::X * 10_001.0), Error::BadPosition),
        (cube(1.0, 1.0).moving(Vec3::X * 501.0), Error::BadSpeed),
        (cube(1.0, 1.0).spinning(Vec3::X * 201.0), Error::BadSpin),
    ] {
        assert_eq!(lab.add_body(&def), Err(error));
    }
    let pool = Water::filling(Aabb { min: Vec3::ZERO, max: Vec3::ONE });
    assert_eq!(lab.set_water(&[pool; 17]), Err(Error::BadWater));
    assert_eq!(lab.save(), before);

    let small = Capacity::for_bodies(8);
    for capacity in [
        Capacity { bodies: 8193, ..small },
        Capacity { solids: 65_001, ..small },
        Capacity { joints: 65_001, ..small },
        Capacity { contacts: 65_001, ..small },
    ] {
        assert_eq!(World::new(capacity, Settings::default()).err(), Some(Error::BadCapacity));
    }
    let corners = vec![Vec3::ZERO, Vec3::X, Vec3::Z];
    assert_eq!(Shape::mesh(corners, vec![[0, 1, 2]; 1_000_001]), Err(Error::BadMesh));
    assert_eq!(Shape::height_field(vec![0.0; 2049 * 2050], 2049, 1.0), Err(Error::BadHeightField));
    let parts = vec![(Pose::IDENTITY, Shape::sphere(1.0)); 257];
    assert_eq!(Shape::compound(parts), Err(Error::BadCompound));
}

#[test]
fn a_crowd_that_runs_out_of_contacts_is_reported_and_stays_on_the_floor() {
    let capacity = Capacity { contacts: 64, ..Capacity::for_bodies(17) };
    let mut lab = Lab(World::new(capacity, Settings::default()).unwrap());
    lab.add(block(200.0, 1.0, 200.0).at(Vec3::NEG_Y * 0.5));
    let crowd: Vec<_> = (0..16_u8)
        .map(|at| lab.add(cube(1.0, 1.0).at(Vec3::new(f32::from(at) / 99.0, 0.6, 0.0))))
        .collect();
    assert!(lab.run(2.0).contains(&Event::Crowded));
    assert!(crowd.iter().all(|&body| lab.at(body).y > 0.4));
}

#[test]
fn the_hardest_blow_on_the_smallest_body_only_reaches_the_speed_limits() {
    let mut lab = Lab::weightless();
    let speck = lab.add(cube(0.001, 0.001));
    lab.apply_angular_impulse(speck, Vec3::X * 1e10).unwrap();
    lab.apply_force_at(speck, Vec3::Y * 1e10, Vec3::Z * 1e4).unwrap();
    lab.run(0.1);
    near(lab.spin(speck).unwrap().length(), 200.0, 0.1);
    near(lab.speed(speck), 500.0, 0.1);
}

#[test]
fn degenerate_geometry_is_refused() {
    let square = vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::X + Vec3::Y];
    let sliver = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z * 1e-40];
    for points in [&square[..], &sliver, &square[..2], &[Vec3::ONE; 9], &[]] {
        assert_eq!(Shape::hull(points), Err(Error::BadHull));
    }
    for triangles in [vec![], vec![[0, 1, 4]], vec![[0, 1, 1]]] {
        assert_eq!(Shape::mesh(square.clone(), triangles), Err(Error::BadMesh));
    }
    assert_eq!(Shape::height_field(vec![0.0; 5], 2, 1.0), Err(Error::BadHeightField));
    let mesh = Shape::mesh(square, vec![[0, 1, 2]]).unwrap();
    assert_eq!(Shape::compound(vec![(Pose::IDENTITY, mesh.clone())]), Err(Error::BadCompound));
    let mut lab = Lab::empty();
    assert_eq!(lab.add_body(&BodyDef::dynamic(mesh.clone(), 1.0)), Err(Error::NoVolume));
    let fixed = lab.add(BodyDef::fixed(mesh));
    assert_eq!(lab.set_motion(fixed, Motion::Dynamic), Err(Error::NoVolume));
}

#[test]
fn a_full_world_refuses_more_and_old_ids_stay_dead() {
    assert_eq!(
        World::new(Capacity::for_bodies(usize::MAX), Settings::default()).err(),
        Some(Error::BadCapacity)
    );
    let mut lab = Lab(World::new(
        Capacity { bodies: 2, solids: 2, joints: 1, contacts: 4 },
        Settings::default(),
    )
    .unwrap());
    let (a, b) = (lab.add(ball(1.0, 1.0)), lab.add(ball(1.0, 1.0)));
    assert_eq!(lab.add_body(&ball(1.0, 1.0)), Err(Error::TooManyBodies));
    let joint = lab.add_joint(&JointDef::ball(a, b, Vec3::ZERO)).unwrap();
    assert_eq!(lab.add_joint(&JointDef::ball(a, b, Vec3::X)), Err(Error::TooManyJoints));
    lab.remove_body(a).unwrap();
    let twins = Shape::compound(vec![(Pose::IDENTITY, Shape::sphere(1.0)); 2]).unwrap();
    assert_eq!(lab.add_body(&BodyDef::fixed(twins)), Err(Error::TooManySolids));
    assert_eq!(lab.add(ball(1.0, 1.0)).index(), a.index());
    assert_eq!(
        (lab.pose(a), lab.remove_joint(joint)),
        (Err(Error::NoSuchBody), Err(Error::NoSuchJoint))
    );
}

#[test]
fn a_group_that_leaves_the_world_is_reported_and_removed() {
    let mut lab = Lab::empty();
    let (a, b) = (lab.add(ball(1.0, 1.0)), lab.add(ball(1.0, 1.0).at(Vec3::X)));
    lab.add_joint(&JointDef::weld(a, b, Vec3::ZERO)).unwrap();
    assert_eq!(lab.run(25.0), [Event::LeftWorld(a), Event::LeftWorld(b)]);
    assert_eq!(lab.usage(), Capacity { bodies: 0, solids: 0, joints: 0, contacts: 0 });
}

#[test]
fn two_hundred_bodies_spawned_inside_each_other_separate_calmly() {
    for scatter in [0.0, 0.3] {
        let (mut lab, mut random) = (Lab::floored(), fastrand::Rng::with_seed(4));
        let shape = |i: usize| if i.is_multiple_of(2) { cube(1.0, 1.0) } else { ball(0.5, 1.0) };
        let bodies: Vec<_> = (0..200)
            .map(|i| lab.add(shape(i).at(Vec3::Y + random_vector(&mut random) * scatter)))
            .collect();
        let (mut fastest, mut lowest) = (0.0f32, 1.0f32);
        lab.watch(10.0, |lab| {
            for &body in &bodies {
                (fastest, lowest) = (fastest.max(lab.speed(body)), lowest.min(lab.at(body).y));
            }
        });
        assert!(fastest < 12.0 && lowest > 0.0, "{fastest} m/s, down to {lowest}");
        let mut found = Vec::new();
        for (i, &body) in bodies.iter().enumerate() {
            let shrunk = [Shape::cuboid(Vec3::splat(0.98)), Shape::sphere(0.49)];
            lab.overlaps(&shrunk[i % 2], lab.pose(body).unwrap(), &mut found);
            assert_eq!(
                found,
                [body],
                "{:?}",
                found
                    .iter()
                    .map(|&other| (lab.at(other), lab.is_asleep(other)))
                    .collect::<Vec<_>>()
            );
        }
    }
}

#[test]
fn contradictory_joints_stay_finite_and_calm() {
    let mut lab = Lab::empty();
    let (post, body) = (lab.add(block(0.1, 0.1, 0.1)), lab.add(cube(1.0, 1.0)));
    for anchor in [Vec3::X * 5.0, Vec3::NEG_X * 5.0, Vec3::Y * 3.0] {
        let hinge = JointDef::hinge(post, body, anchor, anchor + Vec3::Z).driven(50.0, 1e6);
        lab.add_joint(&JointDef { anchors: [anchor, Vec3::Z * 0.5], ..hinge }).unwrap();
        lab.add_joint(&JointDef::rope(post, body, [anchor, Vec3::ZERO], 1.0)).unwrap();
    }
    lab.watch(10.0, |lab| assert!(lab.at(body).length() < 10.0, "{}", lab.at(body)));
}

/// Whatever a player does, in any order, the world stays finite and a save continues identically.
#[test]
fn random_building_stays_finite_and_survives_saving() {
    use JointKind::*;
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut labs = [(); 2]
            .map(|()| Lab(World::new(Capacity::for_bodies(24), Settings::default()).unwrap()));
        labs.iter_mut().for_each(|lab| _ = lab.add(level_terrains()[seed as usize % 2].clone()));
        for _ in 0..300 {
            let choices = random.fork();
            for lab in &mut labs {
                let random = &mut choices.clone();
                let (bodies, joints): (Vec<_>, Vec<_>) =
                    (lab.bodies().collect(), lab.joints().collect());
                let [a, b] = [(); 2].map(|()| bodies[random.usize(..bodies.len())]);
                let (place, mass) = (
                    random_vector(random) * 2.0 + Vec3::Y * 2.0,
                    10f32.powf(6.0 * random.f32() - 2.0),
                );
                let kind =
                    [Hinge, Ball, Slider, Weld, Weld, Weld, Rope, Wheel, Grab][random.usize(..9)];
                let joint = JointDef::new(kind, a, b, place, random_vector(random))
                    .breaking_at(mass * 1e3, 1e5);
                let shape = convex_shapes(0.02 + random.f32())[random.usize(..5)].clone();
                // Many of these are refused, which is part of the test.
                let _ = match random.u8(..12) {
                    0..3 => lab
                        .add_body(
                            &BodyDef::dynamic(shape, mass)
                                .at(place)
                                .turned(random_rotation(random)),
                        )
                        .map(drop),
                    3..5 => lab.add_joint(&joint).map(drop),
                    5 => lab.add_joint(&joint.limited(0.0, 1.0).driven(9.0, mass)).map(drop),
                    6 if a.index() > 0 => lab.remove_body(a),
                    7 => random.choice(joints).map_or(Ok(()), |joint| lab.remove_joint(joint)),
                    8 if a.index() > 0 => lab.set_motion(
                        a,
                        [Motion::Static, Motion::Kinematic, Motion::Dynamic][random.usize(..3)],
                    ),
                    9 => lab.apply_force_at(a, random_vector(random) * mass * 100.0, place),
                    10 if a.index() > 0 => lab.set_pose(a, Pose::at(place)),
                    _ => lab.set_mass(a, mass),
                };
            }
            labs[1] = Lab(World::load(&labs[1].save()).unwrap());
            let seconds = random.u8(..6) as f32 * STEP;
            let [first, second] = labs.each_mut().map(|lab| lab.run(seconds));
            assert!(first == second && labs[0].hash() == labs[1].hash(), "seed {seed}");
            // A body with a NaN would be reported as having left.
            assert!(!first.iter().any(|event| matches!(event, Event::LeftWorld(_))), "seed {seed}");
        }
    }
}
