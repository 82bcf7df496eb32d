//! Exhibits in the night. Its creatures and gear belong to the simulation, so here they are put by hand.

use asset::{Color, Pose};
use glam::{Quat, Vec3};
use render::{Ink, Puff, Thing};

use crate::set::Set;

const RED: Color = Color::rgb(235, 70, 60);
const YELLOW: Color = Color::rgb(255, 200, 40);

fn glow(set: &mut Set, position: Vec3, radius: f32, color: Color) {
    set.cast.puffs.push(Puff { ink: Ink::Glow, position, radius, color });
}

/// A player with a torch on their head, as the game shows one.
fn survivor(set: &mut Set, at: [f32; 3], facing: f32, paint: Color) {
    set.player(at, facing, paint, ("idle", 0.4));
    let torch = set.thing("torch", [at[0], 1.9, at[2]], facing, Color::WHITE);
    let pose = torch.pose * Pose::new(Vec3::ZERO, Quat::from_rotation_x(-0.38));
    set.cast.add(set.pack, Thing { pose, ..torch });
    set.cast.lamps.last_mut().into_iter().for_each(|it| it.lamp = it.lamp.ranged(1.8));
    for along in [0.6, 1.1, 1.8, 2.8] {
        let color = Color::rgb(255, 220, 150).with_alpha((60.0 / (0.4 + along)) as u8);
        glow(set, pose.transform(Vec3::NEG_Z * along), 0.44 * along, color);
    }
}

fn creature(set: &mut Set, model: &str, at: [f32; 3], facing: f32) {
    set.put(model, at, facing, Color::WHITE);
    glow(set, at.into(), 1.3, Color([150, 60, 255, 110]));
}

pub(crate) fn square(set: &mut Set) {
    set.switch(Color::BLACK);
    set.look([0.0, 3.0, 9.5, 0.0, -8.0]);
    survivor(set, [-1.6, 0.0, 4.6], -25.0, RED);
    survivor(set, [-4.6, 0.0, 1.0], 20.0, YELLOW);
    creature(set, "gloom", [0.3, 0.75, 1.2], 160.0);
    creature(set, "gloom", [-1.6, 0.75, -5.0], 175.0);
    creature(set, "lurker", [3.2, 1.0, 3.0], 130.0);
}

pub(crate) fn graveyard(set: &mut Set) {
    set.switch(Color::BLACK);
    set.look([-19.6, 2.8, -4.6, -2.0, -9.0]);
    survivor(set, [-20.6, 0.0, -8.8], -38.0, YELLOW);
    creature(set, "gloom", [-18.8, 0.75, -11.8], 150.0);
    creature(set, "gloom", [-23.4, 0.75, -13.0], -160.0);
}

pub(crate) fn dawn(set: &mut Set) {
    set.look([5.0, 3.2, 11.0, 14.0, -5.0]);
    set.player([1.6, 0.5, 6.0], -160.0, RED, ("jump", 0.1));
    set.player([5.6, 0.0, 6.2], 160.0, YELLOW, ("idle", 0.0));
}
