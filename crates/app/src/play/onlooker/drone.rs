//! The free camera. It flies, or with gravity on it walks, and the map is solid to it.

use asset::{Aabb, Map};
use glam::{EulerRot, Quat, Vec3, vec3};
use render::{Camera, Ray};

use crate::bindings::{Action, Intent};
use crate::play::viewpoint::{Sight, Viewpoint, eased};

/// In metres a second, and metres a second squared.
const FLYING_SPEED: f32 = 12.0;
const WALKING_SPEED: f32 = 5.0;
const FASTEST_FALL: f32 = 12.0;
const GRAVITY: f32 = 9.81;
/// The rates, each second, at which it takes up a speed, and rises with the ground.
const PICKUP: f32 = 5.0;
const CLIMB: f32 = 10.0;
const EYE_HEIGHT: f32 = 1.6;
const RADIUS: f32 = 0.35;
/// It stops so far short, since it would pass through a box that it starts in.
const SKIN: f32 = 0.01;
/// The corners of a box that it can go anywhere in, however small the map is.
const LEAST_ROOM: [Vec3; 2] = [vec3(-150.0, 0.5, -150.0), vec3(150.0, 80.0, 150.0)];

pub(super) struct Drone {
    pub(super) has_gravity: bool,
    room: Aabb,
    position: Vec3,
    head: Viewpoint,
    velocity: Vec3,
    /// Right, up and back, from -1 to 1.
    stick: Vec3,
}

impl Drone {
    pub(super) fn at(Camera { pose, .. }: Camera, map: &Map) -> Self {
        let solids = map.colliders.iter().map(|it| it.shape.bounds_at(it.pose));
        let corners = solids.flat_map(|it| [it.min, it.max]).chain(LEAST_ROOM);
        let room = Aabb::of(corners.chain([pose.position])).unwrap_or_default();
        let mut head = Viewpoint::default();
        (head.yaw, head.pitch, _) = pose.rotation.to_euler(EulerRot::YXZ);
        let [velocity, stick] = [Vec3::ZERO; 2];
        Self { has_gravity: false, room, position: pose.position, head, velocity, stick }
    }

    pub(super) fn direct(&mut self, intent: Intent, seconds: f32) {
        self.head.turn(intent, intent.pointer(), seconds);
        self.has_gravity ^= intent.presses(Action::View);
        let [up, down] = [Action::Raise, Action::Lower].map(|it| f32::from(intent.holds(it)));
        let movement = intent.movement();
        self.stick = vec3(movement.x, up - down, -movement.y);
    }

    pub(super) fn fly(&mut self, sight: &Sight) -> Camera {
        let (seconds, level) = (sight.seconds, self.stick.with_y(0.0));
        let wanted = match self.has_gravity {
            true => Quat::from_rotation_y(self.head.yaw) * level * WALKING_SPEED,
            false => (self.camera().pose.rotation * level + Vec3::Y * self.stick.y) * FLYING_SPEED,
        };
        let falling = self.velocity.y;
        self.velocity += (wanted - self.velocity) * eased(PICKUP, seconds);
        if self.has_gravity {
            self.velocity.y = self.fall(falling, sight);
        }
        self.slide(sight.media.1, self.velocity * seconds);
        self.position = self.position.clamp(self.room.min, self.room.max);
        self.camera()
    }

    fn camera(&self) -> Camera {
        Camera::new(self.position, self.head.yaw, self.head.pitch)
    }

    /// The next upward speed. Near the ground it is held at eye height, as if on legs.
    fn fall(&self, speed: f32, sight: &Sight) -> f32 {
        match sight.wall_along(Ray::new(self.position, Vec3::NEG_Y, 1.25 * EYE_HEIGHT)) {
            Some(ground) => (EYE_HEIGHT - ground.distance) * CLIMB,
            None => (speed.min(0.0) - GRAVITY * sight.seconds).max(-FASTEST_FALL),
        }
    }

    /// What is left of a move that is blocked is tried along each axis, and then up a slope, or
    /// off the edge that stops a fall.
    fn slide(&mut self, map: &Map, way: Vec3) {
        let mut left = way - self.advance(map, way);
        for axis in Vec3::AXES {
            left -= self.advance(map, left * axis);
        }
        let level = left.with_y(0.0);
        if !self.has_gravity {
            self.advance(map, (level + Vec3::Y * level.length()) / 2.0);
        } else if left.y < -SKIN {
            for aside in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
                self.advance(map, (aside + Vec3::Y / 4.0) * left.y / 4.0);
            }
        }
    }

    /// Gives the part of `way` that it could go.
    fn advance(&mut self, map: &Map, way: Vec3) -> Vec3 {
        let (direction, length @ 1e-4..) = way.normalize_and_length() else { return way };
        let free =
            render::free_distance(&map.colliders, self.position, direction, RADIUS, length + SKIN);
        let gone = direction * (free - SKIN).max(0.0);
        self.position += gone;
        gone
    }
}
