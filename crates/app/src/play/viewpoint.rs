//! Where somebody looks from. Turning is local and immediate; only the body is the server's.

use core::f32::consts::TAU;

use asset::{Map, Pose};
use client::Replica;
use glam::{Quat, Vec2, Vec3, vec2, vec3};
use protocol::ScenePlayer;
use render::{Camera, FollowCamera, Orbit, Picked, Ray};
use sim::{Form, Player};

use crate::bindings::Intent;
use crate::stage::{Media, Stage};

const RESTING_PITCH: f32 = -0.2;
const ORBIT_PITCH: (f32, f32) = (-1.35, 1.1);
const FREE_PITCH: (f32, f32) = (-1.5, 1.5);
/// Seconds after the player last looked around that the camera swings back behind their car.
const LOOK_HOLDS_FOR: f32 = 1.2;
/// The rates, each second, at which the camera swings behind a car, from outside it and from
/// inside, and follows a jump.
const SWING: [f32; 2] = [3.0, 12.0];
const RISE: f32 = 12.0;
/// Kept between the camera and a frozen thing, which is as good as a wall.
const CLEARANCE: f32 = 0.4;
/// A pointer turns the view when it is further from the middle than this share of the way to
/// the edge, by up to so many radians a second.
const POINTER_CALM: f32 = 0.6;
const POINTER_TURN: Vec2 = vec2(2.2, 1.3);
/// Where the fixed view is from the map's first spawn, and how far down it looks.
const OVERVIEW: (Vec3, f32) = (vec3(0.0, 9.0, 13.0), -0.4);
/// A body within this many metres of where it was left is still the one that was.
const STRAYED: f32 = 10.0;

/// A frame's world, as it is drawn.
pub(super) struct Sight<'a> {
    pub(super) media: Media<'a>,
    pub(super) world: &'a Replica,
    pub(super) stage: &'a Stage,
    pub(super) seconds: f32,
}

impl Sight<'_> {
    /// The map or a frozen thing, whichever a ray meets first.
    pub(super) fn wall_along(&self, ray: Ray) -> Option<Picked> {
        let is_frozen = |slot| self.world.scene().thing(slot).is_some_and(|it| it.look.is_frozen);
        self.stage.pick(self.media, ray, is_frozen)
    }
}

/// Where somebody stood, and which way they looked.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    place: Vec3,
    yaw: f32,
    pitch: f32,
}

#[derive(Default)]
pub(super) struct Viewpoint {
    pub(super) is_first_person: bool,
    pub(super) yaw: f32,
    pub(super) pitch: f32,
    arm: FollowCamera,
    /// The height looked at, which trails the body's. `None` until a body has been seen.
    height: Option<f32>,
    /// Seconds for which the camera stays as it has been turned.
    holds_for: f32,
    /// The body's, when it was last seen.
    place: Vec3,
    /// What to start from, rather than the way that the body faces.
    pub(super) resumes: Option<Outlook>,
}

/// Of a direction: left from -Z.
pub(super) fn yaw_of(direction: Vec3) -> f32 {
    libm::atan2f(-direction.x, -direction.z)
}

pub(super) fn heading(pose: Pose) -> f32 {
    yaw_of(pose.rotation * Vec3::NEG_Z)
}

/// The same angle, from -π to π.
pub(super) fn wrapped(angle: f32) -> f32 {
    angle - TAU * libm::roundf(angle / TAU)
}

/// The share of a gap that closes in `seconds` at `rate`.
pub(super) fn eased(rate: f32, seconds: f32) -> f32 {
    1.0 - libm::expf(-rate * seconds)
}

/// The view over a map's first spawn.
pub(super) fn overview(map: &Map) -> Camera {
    let spawn = map.spawns.first().copied().unwrap_or(Pose::IDENTITY);
    Camera::new(spawn.transform(OVERVIEW.0), heading(spawn), OVERVIEW.1)
}

impl Viewpoint {
    pub(super) fn outlook(&self) -> Outlook {
        Outlook { place: self.place, yaw: self.yaw, pitch: self.pitch }
    }

    /// `pointer` is from (0, 0) at the view's top left to (1, 1).
    pub(super) fn turn(&mut self, intent: Intent, pointer: Option<Vec2>, seconds: f32) {
        let off = pointer.map_or(Vec2::ZERO, |at| 2.0 * at - 1.0);
        let past = (off - off.clamp(Vec2::splat(-POINTER_CALM), Vec2::splat(POINTER_CALM)))
            / (1.0 - POINTER_CALM);
        let by = intent.turn(seconds) - past * POINTER_TURN * seconds;
        let limits =
            if self.is_first_person || self.height.is_none() { FREE_PITCH } else { ORBIT_PITCH };
        self.yaw = wrapped(self.yaw + by.x);
        self.pitch = (self.pitch + by.y).clamp(limits.0, limits.1);
        self.holds_for = if by == Vec2::ZERO { self.holds_for - seconds } else { LOOK_HOLDS_FOR };
    }

    /// The camera behind a player or at their eyes. With none, it overlooks the map.
    pub(super) fn follow(&mut self, player: Option<&ScenePlayer>, sight: &Sight) -> Camera {
        let Sight { media, world, seconds, .. } = *sight;
        let Some((form, body)) = player.and_then(|it| Some((it.form, world.pose(it.body)?))) else {
            self.height = None;
            return overview(media.1);
        };
        self.place = body.position;
        if self.height.is_none() {
            let old = self.resumes.take().filter(|it| it.place.distance(self.place) < STRAYED);
            (self.yaw, self.pitch) =
                old.map_or((heading(body), RESTING_PITCH), |it| (it.yaw, it.pitch));
        }
        // A car on its nose or its roof has no heading worth following.
        let is_upright = (body.rotation * Vec3::Y).y > 0.5;
        if matches!(form, Form::Car | Form::Seated) && is_upright && self.holds_for <= 0.0 {
            let share = eased(SWING[usize::from(self.is_first_person)], seconds);
            self.yaw = wrapped(self.yaw + wrapped(heading(body) - self.yaw) * share);
            self.pitch += (RESTING_PITCH - self.pitch) * share;
        }

        // Over the shoulder, so that a builder is not in the way of their own work.
        let (above, aside, distance) = match (form, self.is_first_person) {
            (Form::Walker | Form::Flying, true) => (Player::EYE_HEIGHT, 0.0, 0.0),
            (_, true) => (0.95, 0.0, 0.0),
            (Form::Walker | Form::Flying, _) => (0.95, 0.75, 4.2),
            (Form::Crate, _) => (1.1, 0.0, 5.5),
            (Form::Car | Form::Seated, _) => (1.4, 0.0, 7.0),
        };
        let (wanted, lag) = (body.position.y + above, if self.is_first_person { 0.1 } else { 1.0 });
        let height = self.height.map_or(wanted, |old| old + (wanted - old) * eased(RISE, seconds));
        let target =
            body.position.with_y(*self.height.insert(height.clamp(wanted - lag, wanted + lag)));
        let shoulder = Quat::from_rotation_y(self.yaw) * Vec3::X * aside;

        let back = Camera::new(target, self.yaw, self.pitch).pose.rotation * Vec3::Z;
        let wall = sight.wall_along(Ray::new(target + shoulder, back, distance));
        let wall = wall.filter(|hit| hit.key.is_some());
        let distance = wall.map_or(distance, |hit| (hit.distance - CLEARANCE).max(0.0));
        let orbit = Orbit { target, shoulder, yaw: self.yaw, pitch: self.pitch, distance };
        self.arm.update(media.1, orbit, seconds)
    }
}
