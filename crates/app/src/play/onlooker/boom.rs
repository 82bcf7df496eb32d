//! Keeps a camera on something that swims or flies.
//!
//! In every frame the camera is put on a line from its subject that has just been found clear, so
//! neither can be behind the ground. What remains is to do so gracefully: it rises over what comes
//! near, and cuts to another side when that is not enough.

use core::f32::consts::FRAC_PI_4;

use asset::Pose;
use glam::{Vec2, Vec3, vec2};
use render::{Camera, Ray, Thing};
use sim::{Role, Slot};

use crate::play::viewpoint::{Sight, eased, heading, wrapped, yaw_of};

/// The usual distance is so many metres, and so many of the subject's radii.
const STANDOFF: (f32, f32) = (1.3, 1.8);
/// Kept between the camera and what is solid, or the water's surface.
const CLEARANCE: f32 = 0.35;
/// How much further back than it stands the camera feels for what is coming.
const FEELER: f32 = 1.3;
/// An animal may brush past things, so this share of the feeler needs no clearance.
const BRUSHING: f32 = 0.3;
/// It cuts rather than come nearer than this share of its distance, or lose this much in a frame.
const NEAREST: f32 = 0.55;
const LURCH: f32 = 0.2;
/// A side with this share of the feeler's room is taken without trying the others.
const AMPLE: f32 = 0.9;
/// Seconds between searches that find no side with room.
const RETRY: f32 = 0.25;
/// Rates, each second: of following a turn, backing out, rising from what is near, and sinking back.
const TURNING: f32 = 1.2;
const BACKING: f32 = 2.0;
const RISING: f32 = 3.0;
const SETTLING: f32 = 0.25;
/// Radians a second of the spring that the aim hangs on, and how many radii it may be off.
const STEADYING: f32 = 4.0;
const SLACK: f32 = 0.4;
/// Animals of a smaller radius may cross the picture.
const BULKY: f32 = 0.7;
const PITCH: (f32, f32) = (-1.4, 1.0);

/// Where a camera looks from.
#[derive(Clone, Copy)]
pub(super) struct Angle {
    /// Radians to the left of the subject's heading, and upwards.
    pub(super) yaw: f32,
    pub(super) pitch: f32,
    /// Of the usual.
    pub(super) distance: f32,
    /// Radians a second.
    pub(super) circling: f32,
}

pub(super) struct Boom {
    angle: Angle,
    /// The subject's, smoothed.
    heading: f32,
    aim: Vec3,
    /// The aim's. `None` in the first frame, and a guess in the second.
    velocity: Option<Vec3>,
    /// Radians by which it looks further down, to be over something.
    lift: f32,
    /// `None` until it has found its place.
    length: Option<f32>,
    retry_in: f32,
}

/// From a subject.
#[derive(Clone, Copy)]
struct Line {
    direction: Vec3,
    /// How far the camera can go, and how far it then has a view past other animals.
    room: f32,
    view: f32,
}

impl Boom {
    pub(super) fn new(angle: Angle, subject: Pose) -> Self {
        let (heading, aim) = (heading(subject), subject.position);
        Self { angle, heading, aim, velocity: None, lift: 0.0, length: None, retry_in: 0.0 }
    }

    /// By radians to the left and upwards.
    pub(super) fn swing(&mut self, by: Vec2) {
        self.angle.yaw += by.x;
        self.angle.pitch = (self.angle.pitch + by.y).clamp(PITCH.0, PITCH.1);
    }

    pub(super) fn follow(&mut self, subject: &Thing, sight: &Sight) -> Camera {
        let (seconds, from, radius) =
            (sight.seconds, subject.pose.position, radius_of(subject, sight));
        self.steady(subject.pose, radius, seconds);
        let wanted = (STANDOFF.0 + STANDOFF.1 * radius) * self.angle.distance;
        let reach = wanted * FEELER;
        let mut line = self.line(Vec2::ZERO, (from, reach), sight);
        let is_blocked = match self.length {
            Some(length) => line.room < (length - wanted * LURCH).max(wanted * NEAREST),
            None => line.view < reach * AMPLE,
        };
        self.retry_in -= seconds;
        if is_blocked && self.retry_in <= 0.0 {
            (line, self.length) = (self.search(line, (from, reach), sight), None);
            self.retry_in = if line.room < wanted * NEAREST { RETRY } else { 0.0 };
        }
        let crowding = 1.0 - line.view / reach;
        self.lift += (crowding * RISING - self.lift * SETTLING) * seconds;
        self.lift = self.lift.min(self.angle.pitch - PITCH.0);

        let old = self.length.unwrap_or(wanted);
        let length = (old + (wanted - old) * eased(BACKING, seconds)).min(line.room);
        self.length = Some(length);
        // The nearer it is forced, the less it can afford to look beside its subject.
        let position = from + line.direction * length;
        let ahead = (from.lerp(self.aim, length / wanted) - position).normalize_or(-line.direction);
        Camera::new(position, yaw_of(ahead), libm::asinf(ahead.y.clamp(-1.0, 1.0)))
    }

    /// An animal changes its mind several times a second. The aim goes at its mean velocity, so it
    /// neither shakes nor lags.
    fn steady(&mut self, subject: Pose, radius: f32, seconds: f32) {
        let turn = wrapped(heading(subject) - self.heading) * eased(TURNING, seconds);
        self.heading = wrapped(self.heading + turn);
        self.angle.yaw = wrapped(self.angle.yaw + self.angle.circling * seconds);
        if self.length.is_some() && seconds > 0.0 {
            let velocity = self.velocity.get_or_insert((subject.position - self.aim) / seconds);
            self.aim += *velocity * seconds;
            let miss = subject.position - self.aim;
            self.aim += miss * eased(2.0 * STEADYING, seconds);
            *velocity += miss * STEADYING * STEADYING * seconds;
        }
        self.aim =
            subject.position + (self.aim - subject.position).clamp_length_max(SLACK * radius);
    }

    /// Towards the camera's place, were its angle changed by `turn`.
    fn line(&self, turn: Vec2, (from, reach): (Vec3, f32), sight: &Sight) -> Line {
        let map = sight.media.1;
        let surface = map.waters.iter().find(|it| it.contains(from)).map(|water| water.max.y);
        let headroom = surface.map_or(f32::MAX, |top| (top - CLEARANCE - from.y).max(0.0));
        let lowest = -libm::asinf((headroom / reach).min(1.0));
        let pitch = (self.angle.pitch + turn.y - self.lift).max(lowest).clamp(PITCH.0, PITCH.1);
        let facing = Camera::new(from, self.heading + self.angle.yaw + turn.x, pitch);
        let back = facing.pose.rotation * Vec3::Z * reach;
        let back = back + self.aim - from;
        let direction = back.with_y(back.y.min(headroom)).normalize_or(Vec3::X);

        let (start, rest) = (reach * BRUSHING, reach * (1.0 - BRUSHING));
        let ball = from + direction * start;
        let free = start + render::free_distance(&map.colliders, ball, direction, CLEARANCE, rest);
        // A ball passes through what it starts in, and a ray does not.
        let wall = sight.wall_along(Ray::new(from, direction, reach));
        let room = wall.map_or(free, |it| free.min(it.distance - CLEARANCE)).max(0.0);
        Line { direction, room, view: view_past_animals(Ray::new(from, direction, room), sight) }
    }

    /// Turns to the nearest side that has ample room, or else to the one that has most.
    fn search(&mut self, present: Line, (from, reach): (Vec3, f32), sight: &Sight) -> Line {
        let sides = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0].map(|it| it * FRAC_PI_4);
        let level = (-0.3 - self.angle.pitch + self.lift).min(0.0);
        // A cut to nearly the same place looks like a mistake.
        let is_a_cut = |turn: &Vec2| self.length.is_none() || turn.x != 0.0;
        let turns = [level, level - 0.6].into_iter().flat_map(|up| sides.map(|it| vec2(it, up)));
        let mut best = (Vec2::ZERO, present);
        for turn in turns.filter(is_a_cut) {
            let line = self.line(turn, (from, reach), sight);
            if line.room + line.view > best.1.room + best.1.view {
                best = (turn, line);
            }
            if line.view >= reach * AMPLE {
                break;
            }
        }
        self.angle.yaw += best.0.x;
        self.lift -= best.0.y;
        best.1
    }
}

/// How far along a ray from one animal the first other is, or else its length.
fn view_past_animals(ray: Ray, sight: &Sight) -> f32 {
    let near = sight.stage.things().iter().filter_map(|thing| {
        let way = thing.pose.position - ray.origin;
        let along = way.dot(ray.direction);
        (along > 0.0 && along < ray.length).then_some((thing, way.length_squared(), along))
    });
    let crossing = near.filter(|&(thing, square, along)| {
        let (radius, known) = (radius_of(thing, sight), sight.world.scene().thing(Slot(thing.key)));
        radius > BULKY
            && square - along * along < radius * radius
            && known.is_some_and(|it| it.look.role == Role::Animal)
    });
    crossing.map(|(.., along)| along).fold(ray.length, f32::min)
}

fn radius_of(thing: &Thing, sight: &Sight) -> f32 {
    thing.model.map_or(0.5, |model| sight.media.0[model].bounds.half().length())
}
