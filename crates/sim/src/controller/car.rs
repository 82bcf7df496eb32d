//! A chassis and four wheels on hinges. The front two have motors, and steer.

use alloc::vec;

use glam::{Vec3, vec3};
use physics::{BodyDef, BodyId, Error, JointDef, JointId, Material, Motor, Pose, Ray, STEP, Shape};
use serde::{Deserialize, Serialize};

use super::avatar::{Berth, Model};
use crate::Controls;
use crate::things::Things;

const CHASSIS: Vec3 = vec3(1.5, 0.5, 3.0);
const CABIN: Vec3 = vec3(1.2, 0.5, 1.2);
const CABIN_AT: Vec3 = vec3(0.0, 0.5, 0.2);
const CHASSIS_MASS: f32 = 110.0;
const WHEEL_RADIUS: f32 = 0.45;
/// From the chassis's centre; the front two first.
const HUBS: [Vec3; 4] = [
    vec3(-0.95, -0.25, -1.0),
    vec3(0.95, -0.25, -1.0),
    vec3(-0.95, -0.25, 1.0),
    vec3(0.95, -0.25, 1.0),
];
const FRONT_WHEELS: usize = 2;
const WHEELBASE: f32 = 2.0;
/// Mass and friction. The front wheels carry the motors' weight, which gives them traction; the
/// rear grip better, so that too fast a turn runs wide instead of spinning.
const FRONT_WHEEL: (f32, f32) = (35.0, 4.0);
const REAR_WHEEL: (f32, f32) = (15.0, 5.0);

/// Metres a second.
const TOP_SPEED: f32 = 18.0;
const REVERSE_SPEED: f32 = 8.0;
const HOP_SPEED: f32 = 4.5;
/// Newton metres at each wheel.
const DRIVE_TORQUE: f32 = 280.0;
const BRAKE_TORQUE: f32 = 220.0;
const COASTING_TORQUE: f32 = 30.0;
/// Below this speed, letting go holds the car as the brakes do.
const PARKING_SPEED: f32 = 0.7;
/// Radians, and radians a second.
const FULL_LOCK: f32 = 0.6;
const STEERING_RATE: f32 = 2.5;
/// The sideways acceleration that full lock may ask for, short of what rolls the car over.
const CORNERING: f32 = 12.0;
/// In the air the car is turned level, so that it lands on its wheels: newton metres for each
/// radian of tilt, and for each radian a second.
const LEVELLING: f32 = 900.0;
const LEVELLING_DAMPING: f32 = 350.0;
/// From a hub to a floor that its wheel is on.
const WHEEL_REACH: f32 = WHEEL_RADIUS + 0.15;

#[derive(Serialize, Deserialize)]
pub(super) struct Car {
    /// The chassis, then the wheels as in [`HUBS`].
    bodies: [BodyId; 5],
    hinges: [JointId; 4],
    /// Radians to the left.
    steering: f32,
}

impl Car {
    /// Of the chassis's centre above the ground.
    pub(super) const HEIGHT: f32 = WHEEL_RADIUS - HUBS[0].y;

    /// On an error no part is left behind.
    pub(super) fn build(berth: &Berth, things: &mut Things) -> Result<Self, Error> {
        let centre = Vec3::Y * Self::HEIGHT;
        let cabin = Pose { position: CABIN_AT, ..Pose::IDENTITY };
        let shape = Shape::compound(vec![
            (Pose::IDENTITY, Shape::cuboid(CHASSIS)),
            (cabin, Shape::cuboid(CABIN)),
        ])?;
        let chassis =
            berth.add(things, BodyDef::dynamic(shape, CHASSIS_MASS), centre, Model::Car)?;

        let mut bodies = [chassis; 5];
        let mut mount = |index: usize| {
            let (mass, friction) = if index < FRONT_WHEELS { FRONT_WHEEL } else { REAR_WHEEL };
            let tyre = Material { friction, restitution: 0.0, rolling: 0.0 };
            let wheel = BodyDef::dynamic(Shape::sphere(WHEEL_RADIUS), mass).made_of(tyre);
            let hub = centre + HUBS[index];
            bodies[1 + index] = berth.add(things, wheel, hub, Model::Wheel)?;
            let axle = berth.rotation() * Vec3::X;
            things.physics.add_joint(&JointDef::hinge(
                chassis,
                bodies[1 + index],
                berth.point(hub),
                axle,
            ))
        };
        match (|| Ok([mount(0)?, mount(1)?, mount(2)?, mount(3)?]))() {
            Ok(hinges) => Ok(Self { bodies, hinges, steering: 0.0 }),
            Err(error) => {
                bodies.into_iter().for_each(|body| things.remove(body));
                Err(error)
            }
        }
    }

    pub(super) fn bodies(&self) -> &[BodyId] {
        &self.bodies
    }

    /// Returns whether it hopped.
    pub(super) fn drive(
        &mut self,
        controls: Controls,
        wants_hop: bool,
        things: &mut Things,
    ) -> Result<bool, Error> {
        let (chassis, stick) = (self.bodies[0], controls.stick());
        if things.physics.is_asleep(chassis)? && stick == glam::Vec2::ZERO && !wants_hop {
            return Ok(false);
        }
        let pose = things.physics.pose(chassis)?;
        let speed = things.physics.velocity(chassis)?.dot(pose.rotation * Vec3::NEG_Z);
        self.steer(-stick.x, speed, things)?;
        self.power(stick.y, speed, things)?;

        let tumble = things.physics.spin(chassis)?.with_y(0.0);
        let is_tumbling = tumble.length_squared() > 0.01;
        if !is_tumbling && !wants_hop {
            return Ok(false);
        }
        let touches = |down: Vec3| {
            let rays = HUBS.iter().map(|&hub| Ray::new(pose.transform(hub), down, WHEEL_REACH));
            rays.filter_map(|ray| things.gap(ray, &self.bodies)).next().is_some()
        };
        // In a loop, the road is overhead.
        let is_grounded = touches(Vec3::NEG_Y) || touches(pose.rotation * Vec3::NEG_Y);
        if !is_grounded {
            let tilt = (pose.rotation * Vec3::Y).cross(Vec3::Y);
            if is_tumbling {
                things
                    .physics
                    .apply_torque(chassis, tilt * LEVELLING - tumble * LEVELLING_DAMPING)?;
            }
        } else if wants_hop {
            for body in self.bodies {
                let velocity = things.physics.velocity(body)?;
                things.physics.set_velocity(body, velocity + Vec3::Y * HOP_SPEED)?;
            }
        }
        Ok(is_grounded && wants_hop)
    }

    fn steer(&mut self, left: f32, speed: f32, things: &mut Things) -> Result<(), Error> {
        // A turn of angle a has the radius wheelbase / a, and so the acceleration v² a / wheelbase.
        let safe = CORNERING * WHEELBASE / (speed * speed + 1.0);
        let wanted = left * if safe < FULL_LOCK { safe } else { FULL_LOCK };
        let change = (wanted - self.steering).clamp(-STEERING_RATE * STEP, STEERING_RATE * STEP);
        if change != 0.0 {
            self.steering += change;
            let (sine, cosine) = libm::sincosf(self.steering);
            for &hinge in &self.hinges[..FRONT_WHEELS] {
                things.physics.set_hinge_axis(hinge, vec3(cosine, 0.0, -sine))?;
            }
        }
        Ok(())
    }

    fn power(&self, throttle: f32, speed: f32, things: &mut Things) -> Result<(), Error> {
        let is_slow = speed.abs() < PARKING_SPEED;
        let brakes = if throttle == 0.0 { is_slow } else { throttle * speed < 0.0 && !is_slow };
        for (index, &hinge) in self.hinges.iter().enumerate() {
            let motor = match index < FRONT_WHEELS {
                _ if brakes => Motor { speed: 0.0, max_force: BRAKE_TORQUE },
                _ if throttle == 0.0 => Motor { speed: 0.0, max_force: COASTING_TORQUE },
                true => {
                    let wanted = throttle * if throttle > 0.0 { TOP_SPEED } else { REVERSE_SPEED };
                    // Rolling towards -Z is turning backwards about X.
                    Motor { speed: -wanted / WHEEL_RADIUS, max_force: DRIVE_TORQUE }
                }
                false => Motor::default(),
            };
            things.physics.set_motor(hinge, motor)?;
        }
        Ok(())
    }
}
