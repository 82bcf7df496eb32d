//! A map's daylight, which the world changes in steps and the picture follows smoothly.

use asset::{Color, Map};
use glam::Vec3;
use render::Cast;

/// How far its colour moves in a second, where a channel runs from 0 to 1.
const PACE: f32 = 0.16;

/// `None` until a world has been seen.
#[derive(Default)]
pub(super) struct Day(Option<Vec3>);

impl Day {
    /// Once the cast has the world's colours.
    pub(super) fn ease(&mut self, cast: &mut Cast, map: &Map, seconds: f32) {
        let Some(color) = map.daylight().and_then(|at| cast.fixed_colors.get_mut(at)) else {
            return;
        };
        let wanted = color.to_vec3();
        let shown = self.0.map_or(wanted, |last| last.move_towards(wanted, PACE * seconds));
        *color = Color::from_vec3(*self.0.insert(shown));
    }
}
