//! A scripted scene of all that scene files cannot say: hills, water, a sprung car, a walker, a
//! grab, a lift, a sensor and a tower whose welds break.

use alloc::{vec, vec::Vec};

use glam::{Quat, Vec3};
use physics::{
    Aabb, BodyDef, BodyId, Capacity, Character, CharacterDef, Error, JointDef, JointId, Pose, STEP,
    Settings, Shape, Spring, Water, World,
};

pub struct Playground {
    /// It may be replaced by a saved copy of itself.
    pub world: World,
    steps: u32,
    walker: Character,
    steered: Vec<JointId>,
    grab: JointId,
    lift: BodyId,
}

impl Playground {
    pub fn new() -> Result<Self, Error> {
        let mut world = World::new(Capacity::for_bodies(64), Settings::default())?;
        let height =
            |i: u32| 0.3 * libm::sinf(0.7 * (i % 33) as f32) * libm::cosf(0.5 * (i / 33) as f32);
        let hills = Shape::height_field((0..33 * 33).map(height).collect(), 33, 2.0)?;
        world.add_body(&BodyDef::fixed(hills).at(Vec3::new(-32.0, -0.3, -32.0)))?;
        world.set_water(&[Water::filling(Aabb::around(
            Vec3::new(-12.0, 0.0, 0.0),
            Vec3::new(4.0, 2.0, 4.0),
        ))])?;
        let mallet = Shape::compound(vec![
            (Pose::IDENTITY, Shape::capsule(0.1, 1.0)),
            (Pose::new(Vec3::Y * 0.6, Quat::from_rotation_x(1.5)), Shape::cylinder(0.2, 0.6)),
        ])?;
        world.add_body(&BodyDef::dynamic(mallet.clone(), 40.0).at(Vec3::new(-12.0, 3.0, 0.0)))?;
        let held = world.add_body(&BodyDef::dynamic(mallet, 10.0).at(Vec3::new(0.0, 2.0, 8.0)))?;
        let grab =
            world.add_joint(&JointDef::grab(held, Vec3::new(0.0, 1.6, 8.0), 2000.0, 500.0))?;

        let cube = Shape::cuboid(Vec3::ONE);
        let lift = world.add_body(
            &BodyDef::kinematic(Shape::cuboid(Vec3::new(3.0, 0.2, 3.0)))
                .at(Vec3::new(8.0, 1.0, 8.0)),
        )?;
        world.add_body(&BodyDef::dynamic(cube.clone(), 10.0).at(Vec3::new(8.0, 2.0, 8.0)))?;
        world.add_body(&BodyDef {
            sensor: true,
            ..BodyDef::fixed(Shape::sphere(1.0)).at(Vec3::new(2.0, 1.0, 4.0))
        })?;
        let mut below =
            world.add_body(&BodyDef::fixed(cube.clone()).at(Vec3::new(8.0, 0.0, 0.0)))?;
        for level in 1..5u8 {
            let centre = Vec3::new(8.0, level.into(), 0.0);
            let block = world.add_body(&BodyDef::dynamic(cube.clone(), 20.0).at(centre))?;
            world.add_joint(
                &JointDef::weld(below, block, centre - Vec3::Y * 0.5).breaking_at(5e4, 3e4),
            )?;
            below = block;
        }
        world.add_body(
            &BodyDef::dynamic(Shape::sphere(0.4), 30.0)
                .at(Vec3::new(2.0, 4.0, 0.0))
                .moving(Vec3::X * 15.0),
        )?;

        let steered = add_car(&mut world, Vec3::new(0.0, 1.0, -8.0))?;
        let walker = Character::new(&mut world, CharacterDef::default(), Vec3::new(0.0, 0.5, 4.0))?;
        Ok(Self { world, steps: 0, walker, steered, grab, lift })
    }

    pub fn step(&mut self) -> Result<(), Error> {
        self.steps += 1;
        let time = self.steps as f32 * STEP;
        let (sine, cosine) = libm::sincosf(time);
        let jump = if self.steps.is_multiple_of(300) { 4.0 } else { 0.0 };
        self.walker.walk(&mut self.world, Vec3::new(cosine, 0.0, sine) * 3.0, jump)?;
        for &wheel in &self.steered {
            self.world.set_steering(wheel, 0.4 * sine)?;
        }
        self.world.set_grab_target(
            self.grab,
            Pose::new(Vec3::new(sine, 1.0 + cosine, 8.0), Quat::from_rotation_z(time)),
        )?;
        self.world.move_to(
            self.lift,
            Pose::new(Vec3::new(8.0, 2.0 - cosine, 8.0), Quat::from_rotation_y(0.3 * time)),
        )?;
        self.world.step();
        Ok(())
    }
}

/// Adds a driven car that faces -Z, with cylinders on sprung wheels. Returns its front wheels' joints.
pub(crate) fn add_car(world: &mut World, centre: Vec3) -> Result<Vec<JointId>, Error> {
    let chassis = world
        .add_body(&BodyDef::dynamic(Shape::cuboid(Vec3::new(1.4, 0.3, 3.0)), 400.0).at(centre))?;
    let suspension = Spring { rest: 0.0, stiffness: 20_000.0, damping: 2000.0 };
    let tyre = BodyDef::dynamic(Shape::cylinder(0.4, 0.3), 20.0)
        .turned(Quat::from_rotation_z(core::f32::consts::FRAC_PI_2));
    let mut joints = Vec::new();
    for (x, z) in [(-0.9, -1.1), (0.9, -1.1), (-0.9, 1.1), (0.9, 1.1)] {
        let hub = centre + Vec3::new(x, -0.3, z);
        let wheel = world.add_body(&tyre.clone().at(hub))?;
        let joint = JointDef::wheel(chassis, wheel, hub, Vec3::X, suspension)
            .limited(-0.2, 0.2)
            .driven(-10.0, 150.0);
        joints.push(world.add_joint(&joint)?);
    }
    joints.truncate(2);
    Ok(joints)
}
