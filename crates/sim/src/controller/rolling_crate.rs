//! A crate that its player pushes about, the way that they look.

use glam::{Vec3, vec3};
use physics::{BodyDef, BodyId, Error, Shape};
use serde::{Deserialize, Serialize};

use super::avatar::{Berth, Model};
use crate::Controls;
use crate::things::Things;

const SIDE: f32 = 1.0;
const MASS: f32 = 30.0;
/// Metres a second.
const TOP_SPEED: f32 = 9.0;
const JUMP_SPEED: f32 = 6.0;
/// The push closes the gap to the speed asked for at this rate, each second...
const EAGERNESS: f32 = 4.0;
/// ...but with no more acceleration than this, on the ground and in the air.
const GROUND_PUSH: f32 = 16.0;
const AIR_PUSH: f32 = 8.0;
/// Pushing above the centre makes it tumble rather than scrape.
const PUSH_ARM: f32 = 0.1;
/// A tumbling crate bounces, so it counts as on the ground up to these heights above it.
const PUSHING_HEIGHT: f32 = 0.4;
const JUMPING_HEIGHT: f32 = 0.15;

#[derive(Serialize, Deserialize)]
pub(super) struct RollingCrate([BodyId; 1]);

impl RollingCrate {
    /// Of its centre above the ground.
    pub(super) const HEIGHT: f32 = SIDE / 2.0;

    pub(super) fn build(berth: &Berth, things: &mut Things) -> Result<Self, Error> {
        let body = BodyDef {
            angular_damping: 1.0,
            ..BodyDef::dynamic(Shape::cuboid(Vec3::splat(SIDE)), MASS)
        };
        Ok(Self([berth.add(things, body, Vec3::Y * Self::HEIGHT, Model::Crate)?]))
    }

    pub(super) fn bodies(&self) -> &[BodyId] {
        &self.0
    }

    /// Returns whether it jumped. With the hands off it touches nothing, so that it can sleep.
    pub(super) fn drive(
        &mut self,
        controls: Controls,
        wants_jump: bool,
        things: &mut Things,
    ) -> Result<bool, Error> {
        let ([body], stick) = (self.0, controls.stick().clamp_length_max(1.0));
        if stick == glam::Vec2::ZERO && !wants_jump {
            return Ok(false);
        }
        let (pose, velocity) = (things.physics.pose(body)?, things.physics.velocity(body)?);
        let to_lowest_corner =
            (pose.rotation.conjugate() * Vec3::Y).abs().element_sum() * SIDE / 2.0;
        let floor = things.drop_from(pose.position, to_lowest_corner + PUSHING_HEIGHT, &self.0);
        // One that lies still without a floor under its centre is wedged on something.
        let is_wedged = things.physics.is_asleep(body)?;
        let is_grounded = floor.is_some() || is_wedged;
        let can_jump =
            is_wedged || floor.is_some_and(|drop| drop < to_lowest_corner + JUMPING_HEIGHT);

        let wanted = controls.heading() * vec3(stick.x, 0.0, -stick.y) * TOP_SPEED;
        let strongest = if is_grounded { GROUND_PUSH } else { AIR_PUSH };
        let force =
            ((wanted - velocity.with_y(0.0)) * EAGERNESS).clamp_length_max(strongest) * MASS;
        things.physics.apply_force(body, force)?;
        things.physics.apply_torque(body, (Vec3::Y * PUSH_ARM).cross(force))?;

        let jumps = wants_jump && can_jump;
        if jumps {
            things.physics.set_velocity(body, velocity.with_y(JUMP_SPEED))?;
        }
        Ok(jumps)
    }
}
