//! Exhibits in the reef. Its animals belong to the simulation, so here they are put by hand.

use asset::Color;
use glam::{Vec2, Vec3, vec3};

use crate::set::Set;

/// `count` of a model, which swim the same way in a loose ball about `middle`.
fn school(set: &mut Set, model: &str, count: u8, middle: [f32; 3], facing: f32) {
    for number in (0..count).map(f32::from) {
        let way = Vec2::from_angle(2.4 * number).extend(Vec2::from_angle(4.1 * number).x);
        let place = Vec3::from(middle) + way * vec3(1.0, 0.5, 0.8) * (0.6 + 0.1 * number);
        set.put(model, place.into(), facing + 9.0 * way.x, Color::WHITE);
    }
}

pub(crate) fn lagoon(set: &mut Set) {
    set.look([-1.5, 11.0, 12.0, 17.0, 1.0]);
    set.put("dolphin", [-1.7, 11.7, 8.0], 128.0, Color::WHITE);
    set.put("dolphin", [-2.4, 14.0, 3.4], 118.0, Color::WHITE);
    set.put("turtle", [-5.4, 12.3, 7.6], -115.0, Color::WHITE);
    school(set, "tang", 9, [-0.9, 9.7, 5.0], 95.0);
    school(set, "clownfish", 3, [-3.6, 10.2, 8.0], -60.0);
    school(set, "butterflyfish", 8, [-7.0, 12.4, 1.5], -70.0);
}

pub(crate) fn wreck(set: &mut Set) {
    set.look([-12.0, 11.0, -2.5, 88.0, 3.0]);
    set.put("shark", [-17.5, 12.9, -2.3], 160.0, Color::WHITE);
    school(set, "sardine", 16, [-17.0, 9.6, 0.0], 160.0);
}
