//! What a player must know of at once: a bite, creatures that are near and out of view, and a friend who is down.

use asset::Color;
use client::Replica;
use draw::Rect;
use glam::{Vec2, Vec3, vec2};
use protocol::ScenePlayer;
use render::Camera;
use sim::{Role, Watch};
use ui::{Painter, centred};

use crate::play::contest;

/// Seconds that a bite reddens the view for.
const STING: f32 = 0.5;
const BLOOD: Color = Color::rgb(220, 20, 50);
/// Creatures are sensed within this many metres.
const SENSED: f32 = 10.0;
/// Their marks are this share of the way from the middle of the view to its edges.
const RING: Vec2 = vec2(0.72, 0.5);

#[derive(Default)]
pub(in crate::play) struct Wound {
    health: u8,
    seconds_left: f32,
}

impl Wound {
    pub(in crate::play) fn advance(&mut self, me: &ScenePlayer, world: &Replica, seconds: f32) {
        let health = world.scene().survivor(me.id).map_or(0, |it| it.health);
        let is_bitten = health < core::mem::replace(&mut self.health, health);
        self.seconds_left = if is_bitten { STING } else { (self.seconds_left - seconds).max(0.0) };
    }

    pub(super) fn draw(&self, painter: &mut Painter, area: Rect) {
        if self.seconds_left > 0.0 {
            painter.fill(area, BLOOD.with_alpha((90.0 * self.seconds_left / STING) as u8));
        }
    }
}

/// Each is on the side to turn to, and the larger the nearer it is. Those behind are at the bottom.
pub(super) fn draw_creatures(
    painter: &mut Painter,
    (camera, area): (Camera, Rect),
    me: Vec3,
    world: &Replica,
) {
    let creatures = world.scene().things().filter(|(_, thing)| thing.look.role == Role::Creature);
    let (middle, half) = (area.min.midpoint(area.max), (area.max - area.min) / 2.0);
    for place in creatures.filter_map(|(slot, _)| Some(world.pose(slot)?.position)) {
        let nearness = 1.0 - place.distance(me) / SENSED;
        let is_in_view = |at: Vec2| (at - middle).abs().cmplt(half).all();
        if nearness > 0.0 && !camera.project(area, place).is_some_and(is_in_view) {
            let way = camera.pose.rotation.conjugate() * (place - me);
            let at = middle + vec2(way.x, way.z).normalize_or(Vec2::Y) * half * RING;
            let color = Color::WHITE.with_alpha((nearness * 1000.0) as u8);
            painter.image("icon-gloom", centred(at, Vec2::splat(20.0 + 24.0 * nearness)), color);
        }
    }
}

pub(super) fn draw_fallen(
    painter: &mut Painter,
    view: (Camera, Rect),
    me: &ScenePlayer,
    world: &Replica,
) {
    let scene = world.scene();
    let is_down = |it: &ScenePlayer| scene.survivor(it.id).is_some_and(|it| it.health == 0);
    if scene.vigil().is_some_and(|it| it.watch == Watch::Dark) && !is_down(me) {
        let fallen = scene.players().iter().filter(|it| is_down(it));
        for pose in fallen.filter_map(|it| world.pose(it.body)) {
            contest::draw_pointer(painter, view, pose.position);
        }
    }
}
