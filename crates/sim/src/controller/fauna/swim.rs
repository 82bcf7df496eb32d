//! One animal's thought: its urges add up to the way that it wants to go, and it turns towards that.
//!
//! It never goes further in a thought than a cast of its body has just shown to be clear, so it cannot enter the ground.

use glam::{Quat, Vec3};
use physics::{BodyId, Pose, Shape};
use serde::{Deserialize, Serialize};

use super::THOUGHT;
use super::school::{School, Species};
use crate::things::{Things, facing};

/// How much each urge counts, beside that for the school's goal.
const TOGETHERNESS: f32 = 0.9;
const ALIGNMENT: f32 = 0.8;
const ELBOW_ROOM: f32 = 3.0;
const FEAR: f32 = 7.0;
const CAUTION: f32 = 8.0;
const HOMING: f32 = 0.8;
/// In body lengths: mates are kept this far off, and those past this are hurried after.
const SPACING: f32 = 2.0;
const STRAYING: f32 = 8.0;
/// Of its usual speed.
const FLIGHT_SPEED: f32 = 2.2;
const CATCHING_UP: f32 = 0.35;
/// The sine of the steepest climb or dive.
const STEEPEST: f32 = 0.55;
/// The radius of its body, in lengths.
const GIRTH: f32 = 0.2;
/// It looks this many seconds ahead.
const LOOKAHEAD: f32 = 1.3;
/// What is left, after a thought, of the urge to leave what it last saw.
const MEMORY: f32 = 0.85;
/// Radians of roll, for each radian a second that it turns.
const BANKING: f32 = 0.35;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Threat {
    pub(super) position: Vec3,
    /// It scares those that are shorter, within its reach.
    pub(super) size: f32,
    pub(super) reach: f32,
}

impl Threat {
    /// Animals fear where it will be in this many seconds.
    pub(super) const FORESIGHT: f32 = 0.3;
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Animal {
    pub(super) body: BodyId,
    heading: Vec3,
    speed: f32,
    /// Radians a second to the left, smoothed.
    turning: f32,
    /// Away from what it has seen ahead.
    shyness: Vec3,
}

impl Animal {
    pub(super) fn new(body: BodyId, heading: Vec3) -> Self {
        Self { body, heading, speed: 0.0, turning: 0.0, shyness: Vec3::ZERO }
    }

    /// Small ones turn faster, and all do when they are slow.
    fn turn_towards(&mut self, wish: Vec3, species: &Species, haste: f32) {
        let most = (0.9 + 1.0 / species.length).clamp(0.9, 3.0) * haste * THOUGHT;
        let (level, wish) =
            (self.heading.with_y(0.0).normalize_or(Vec3::X), wish.normalize_or_zero());
        let aside = level.cross(wish).y;
        let is_behind = level.dot(wish) < 0.0;
        let side = if aside + self.turning < 0.0 { -1.0 } else { 1.0 };
        let yaw = if is_behind { side * most } else { (aside * 2.0).clamp(-1.0, 1.0) * most };
        self.turning += (yaw / THOUGHT - self.turning) * 0.4;
        let climb = wish.y.clamp(-STEEPEST, STEEPEST);
        let climb = self.heading.y + (climb - self.heading.y) * (1.5 * most).clamp(0.0, 1.0);
        let level = Quat::from_rotation_y(self.turning * THOUGHT) * level;
        self.heading = (level * libm::sqrtf(1.0 - climb * climb)).with_y(climb);
    }

    /// Slows for what is ahead, and remembers to turn from it.
    fn look_ahead(&mut self, position: Vec3, species: &Species, things: &Things) {
        let nose = 0.1 + species.length / 2.0;
        let sight = species.berth() + nose + self.speed * LOOKAHEAD;
        self.shyness *= MEMORY;
        let (body, pose) = (Shape::sphere(GIRTH * species.length), Pose::at(position));
        let hit = things.physics.shape_cast(&body, pose, self.heading, sight, |_| true);
        let Some(hit) = hit else { return };
        let away = hit.normal + hit.normal.reject_from(self.heading) + Vec3::Y * 0.2;
        self.shyness = away.normalize_or(Vec3::Y) * (1.2 - hit.distance / sight);
        // It would take three thoughts to get there.
        let fastest = (hit.distance - nose) / (3.0 * THOUGHT);
        if self.speed > fastest {
            self.speed = if fastest > 0.0 { fastest } else { 0.0 };
        }
    }
}

/// The urge to keep with its mates, and how far it has fallen behind them, from 0 to 1.
fn flocking(school: &School, me: &Animal, position: Vec3, things: &Things) -> (Vec3, f32) {
    let (length, mut mates) = (school.species.length, 0.0);
    let (mut offsets, mut headings, mut crowding) = (Vec3::ZERO, Vec3::ZERO, Vec3::ZERO);
    for mate in school.animals.iter().filter(|mate| mate.body != me.body) {
        let Some(pose) = things.pose(mate.body) else { continue };
        let offset = (pose.position - position) / length;
        (offsets, headings, mates) = (offsets + offset, headings + mate.heading, mates + 1.0);
        if offset.length_squared() < SPACING * SPACING {
            crowding += offset.normalize_or(Vec3::X) - offset / SPACING;
        }
    }
    if mates == 0.0 {
        return (Vec3::ZERO, 0.0);
    }
    let inward = offsets / (mates * STRAYING);
    let urge = inward.clamp_length_max(2.0) * 2.0 * TOGETHERNESS + headings / mates * ALIGNMENT;
    (urge - crowding * ELBOW_ROOM, (2.0 * inward.dot(me.heading)).clamp(-1.0, 1.0))
}

fn fear(species: &Species, position: Vec3, threats: &[Threat]) -> Vec3 {
    let near = threats.iter().filter(|threat| {
        threat.size > species.length
            && threat.position.distance_squared(position) < threat.reach * threat.reach
    });
    let away = |threat: &Threat| {
        let away = position - threat.position;
        away.normalize_or(Vec3::Y) - away / threat.reach
    };
    near.map(away).sum()
}

/// Up from the ground, down from the water's surface, and back into its range.
fn bounds(species: &Species, position: Vec3, things: &Things) -> Vec3 {
    let (berth, range) = (species.berth(), species.range);
    let crowded = |gap: f32| (1.0 - gap / berth).clamp(0.0, 1.0) * CAUTION;
    let ground = things.drop_from(position, berth, &[]).map_or(0.0, crowded);
    let water = things.water_at(position - Vec3::Y * berth);
    let surface = water.map_or(0.0, |water| crowded(water.bounds.max.y - position.y));
    let inside = position.max(range.min).min(range.max);
    Vec3::Y * (ground - surface) + ((inside - position) * HOMING).clamp_length_max(2.0)
}

pub(super) fn think(school: &mut School, index: usize, threats: &[Threat], things: &mut Things) {
    let (mut me, species) = (school.animals[index], &school.species);
    let Some(position) = things.pose(me.body).map(|pose| pose.position) else { return };
    let (flock, lag) = flocking(school, &me, position, things);
    let fright = fear(species, position, threats);
    let wish = (school.goal - position).normalize_or_zero()
        + flock
        + fright * FEAR
        + me.shyness * CAUTION
        + bounds(species, position, things);

    let panic = (3.0 * fright.length()).clamp(0.0, 1.0);
    let wanted = species.speed * (1.0 + CATCHING_UP * lag + (FLIGHT_SPEED - 1.0) * panic);
    me.speed += (wanted - me.speed) * if panic > 0.0 { 0.4 } else { 0.12 };
    me.turn_towards(wish, species, 1.0 + panic + me.shyness.length());
    me.look_ahead(position, species, things);

    let roll = Quat::from_rotation_z((me.turning * BANKING).clamp(-0.6, 0.6));
    things.steer(me.body, me.heading * me.speed, facing(me.heading) * roll, THOUGHT);
    // Two thresholds, so that clients are not told again and again.
    if !(1.2..1.6).contains(&(me.speed / species.speed)) {
        things.show_on(me.body, me.speed > 1.4 * species.speed);
    }
    school.animals[index] = me;
}
