//! Exhibits in the reef. Its animals belong to the simulation, so here they are put by hand.

use asset::Color;
use glam::{Vec2, Vec3, vec3};

use crate::set::Set;

/// `count` of a model, which swim the same way in a loose ball about `middle`.
fn school(set: &mut Set, model: &str, count: u8, middle: [f32; 3], facing: f32) {
    for number in (0..count).map(f32::from) {
        let way = Vec2::from_angle(2.4 * number).extend(Vec2::from_angle(4.1 * number).x);
        let place = Vec3::from(middle) + way * vec3(1.0, 0.5, 0.8) * (0.4 + 0.12 * number);
        set.put(model, place.into(), facing + 9.0 * way.x, Color::WHITE);
    }
}

pub(crate) fn lagoon(set: &mut Set) {
    set.look([-2.0, 11.0, 19.0, 2.0, -1.0]);
    set.put("dolphin", [-0.6, 12.2, 14.5], 115.0, Color::WHITE);
    set.put("dolphin", [2.6, 13.6, 11.0], 105.0, Color::WHITE);
    set.put("turtle", [-5.0, 10.2, 13.0], -125.0, Color::WHITE);
    school(set, "tang", 9, [1.6, 10.0, 11.5], 80.0);
    school(set, "butterflyfish", 8, [-6.5, 12.6, 9.0], -70.0);
}

pub(crate) fn wreck(set: &mut Set) {
    set.look([-13.0, 11.5, 1.0, 68.0, 0.0]);
    set.put("shark", [-19.5, 13.0, -1.5], 170.0, Color::WHITE);
    school(set, "sardine", 16, [-19.0, 10.5, 1.5], 150.0);
}
