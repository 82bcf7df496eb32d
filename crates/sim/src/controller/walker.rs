//! A player on foot or in flight, who faces the way that they go, or else the way that they work.

use glam::{Quat, Vec3, vec3};
use physics::{BodyId, Character, CharacterDef, Error, Pose, STEP};
use serde::{Deserialize, Serialize};

use super::avatar::{Berth, Model};
use crate::things::Things;
use crate::{Controls, Player};

/// Metres a second.
const TOP_SPEED: f32 = 6.5;
const JUMP_SPEED: f32 = 5.5;
/// Radians a second.
const TURNING: f32 = 14.0;
const FLYING_SPEED: f32 = 13.0;
const CLIMB_SPEED: f32 = 7.0;
/// Flight closes the gap to the speed asked for at this rate, each second.
const EAGERNESS: f32 = 6.0;
/// Under water it weighs this share, sinks no faster than this, and swims up at this.
const WET_WEIGHT: f32 = 0.4;
const SINKING_SPEED: f32 = 2.5;
const SWIMMING_SPEED: f32 = 3.5;
/// Below this speed for this many steps, on the map's own ground, it stops pushing and can sleep.
const STILL: f32 = 0.02;
const STILL_FOR: u8 = 20;

#[derive(Serialize, Deserialize)]
pub(super) struct Walker {
    character: Character,
    bodies: [BodyId; 1],
    still_for: u8,
}

impl Walker {
    /// Of its body's centre above the ground.
    pub(super) const HEIGHT: f32 = 1.1;

    pub(super) fn build(berth: &Berth, things: &mut Things) -> Result<Self, Error> {
        let build = CharacterDef { radius: 0.35, air_control: 0.4, ..CharacterDef::default() };
        let character = Character::new(&mut things.physics, build, berth.point(Vec3::ZERO))?;
        let body = character.body();
        berth.adopt(things, body, Model::Walker);
        things
            .physics
            .set_pose(body, Pose::new(berth.point(Vec3::Y * Self::HEIGHT), berth.rotation()))?;
        things.physics.set_velocity(body, berth.velocity)?;
        // Its weight is put on by hand, so that it has none while it rests or flies.
        things.physics.set_gravity_scale(body, 0.0)?;
        Ok(Self { character, bodies: [body], still_for: 0 })
    }

    pub(super) fn bodies(&self) -> &[BodyId] {
        &self.bodies
    }

    pub(super) fn stands_on(&self) -> Option<BodyId> {
        self.character.ground().map(|ground| ground.body)
    }

    /// Returns whether it jumped.
    pub(super) fn drive(
        &mut self,
        controls: Controls,
        (wants_jump, is_aiming): (bool, bool),
        things: &mut Things,
    ) -> Result<bool, Error> {
        let ([body], stick) = (self.bodies, controls.stick().clamp_length_max(1.0));
        let way = controls.heading() * vec3(stick.x, 0.0, -stick.y);
        self.face(
            controls,
            if is_aiming { controls.heading() * Vec3::NEG_Z } else { way },
            things,
        )?;
        let is_on_map =
            self.stands_on().is_some_and(|it| things.physics.contains(it) && !things.contains(it));
        let is_still = things.physics.velocity(body)?.length_squared() < STILL * STILL;
        let rests = way == Vec3::ZERO && !wants_jump && is_on_map && is_still;
        self.still_for = if rests { self.still_for.saturating_add(1) } else { 0 };
        if self.still_for >= STILL_FOR {
            return things.physics.set_velocity(body, Vec3::ZERO).map(|()| false);
        }
        let weight = self.weight(controls, things)?;
        let jumps = wants_jump && self.character.ground().is_some();
        let physics = &mut things.physics;
        physics.apply_force(body, weight * physics.mass(body)?)?;
        self.character.walk(physics, way * TOP_SPEED, if jumps { JUMP_SPEED } else { 0.0 })?;
        Ok(jumps)
    }

    /// For each kilogram. With its head under water, jumping swims up.
    fn weight(&self, controls: Controls, things: &Things) -> Result<Vec3, Error> {
        let ([body], physics) = (self.bodies, &things.physics);
        let gravity = physics.settings().gravity;
        if things.water_at(physics.pose(body)?.position + Vec3::Y * Player::EYE_HEIGHT).is_none() {
            return Ok(gravity);
        }
        let rise = physics.velocity(body)?.y;
        Ok(match controls.buttons & Controls::JUMP {
            0 => gravity * WET_WEIGHT * (1.0 + rise / SINKING_SPEED),
            _ => Vec3::Y * (SWIMMING_SPEED - rise) * EAGERNESS,
        })
    }

    /// Goes where the player looks, and straight up for a jump.
    pub(super) fn fly(&mut self, controls: Controls, things: &mut Things) -> Result<(), Error> {
        let ([body], stick) = (self.bodies, controls.stick().clamp_length_max(1.0));
        let way = controls.view() * vec3(stick.x, 0.0, -stick.y);
        self.still_for = 0;
        self.face(controls, way.with_y(0.0), things)?;
        let climbs = controls.buttons & Controls::JUMP != 0;
        let mut wanted = way * FLYING_SPEED + Vec3::Y * if climbs { CLIMB_SPEED } else { 0.0 };
        if wanted.y < 0.0
            && things
                .drop_from(things.physics.pose(body)?.position, 1.6 * Self::HEIGHT, &self.bodies)
                .is_some()
        {
            wanted.y = 0.0;
        }
        let velocity = things.physics.velocity(body)?;
        let is_still = wanted == Vec3::ZERO && velocity.length_squared() < STILL * STILL;
        let next = if is_still { Vec3::ZERO } else { velocity.lerp(wanted, EAGERNESS * STEP) };
        things.physics.set_velocity(body, next)
    }

    fn face(&self, controls: Controls, way: Vec3, things: &mut Things) -> Result<(), Error> {
        let ([body], is_holding) = (self.bodies, controls.reach > 0);
        let way = if is_holding { controls.heading() * Vec3::NEG_Z } else { way };
        let pose = things.physics.pose(body)?;
        let (ahead, wanted) = (pose.rotation * Vec3::NEG_Z, way.normalize_or_zero());
        // The sine of the angle that is left to turn, or all of it past a right angle.
        let sine = ahead.cross(wanted).y;
        let left = if ahead.dot(wanted) < 0.0 { sine.signum() } else { sine };
        if left.abs() > 0.01 {
            let turn = Quat::from_xyzw(0.0, left * TURNING * STEP / 2.0, 0.0, 1.0);
            things
                .physics
                .set_pose(body, Pose { rotation: (turn * pose.rotation).normalize(), ..pose })?;
        }
        Ok(())
    }
}
