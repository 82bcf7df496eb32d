//! A place that gives some of the map's lamps their next colour whenever a player enters it.

use alloc::{vec, vec::Vec};

use asset::{Color, Lamp, Map, Marker, Pose};
use glam::Vec3;
use physics::BodyId;
use serde::{Deserialize, Serialize};

use super::door::LOOKS_EVERY;
use crate::things::Things;

#[derive(Serialize, Deserialize)]
pub(crate) struct Switch {
    place: (Pose, Vec3),
    lamps: Vec<(u16, Color)>,
    /// Those that follow the baked one.
    colors: Vec<Color>,
    is_down: bool,
    #[serde(skip)]
    found: Vec<BodyId>,
}

/// The switchable lamps of a name, each by its number and with the colour that it was baked in.
pub(crate) fn lamps_named(wanted: &str, map: &Map) -> Vec<(u16, Color)> {
    let is_wanted =
        |name: &str| name.rsplit('/').next().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
    let layers = map.light_layers.iter().filter(|layer| is_wanted(&layer.name));
    layers.map(|it| (it.lamp, map.lamps[usize::from(it.lamp)].color())).collect()
}

impl Switch {
    pub(crate) fn all(map: &Map) -> impl Iterator<Item = Self> {
        map.markers
            .iter()
            .filter(|marker| marker.kind == "switch")
            .map(|marker| Self::new(map, marker))
    }

    fn new(map: &Map, marker: &Marker) -> Self {
        Self {
            place: (marker.pose, marker.size),
            lamps: lamps_named(marker.text("lamp").unwrap_or_default(), map),
            colors: marker.colors("colors").unwrap_or(vec![Color::BLACK]),
            is_down: false,
            found: Vec::with_capacity(32),
        }
    }

    /// Gives its lamps the colours that they had in another edition of the map, if it has those.
    pub(crate) fn restore(&self, old: &[Lamp], lamps: &mut [Lamp]) {
        for number in self.lamps.iter().map(|it| usize::from(it.0)) {
            if let Some(color) =
                old.get(number).map(Lamp::color).filter(|it| self.colors.contains(it))
            {
                lamps[number] = lamps[number].colored(color);
            }
        }
    }

    /// Whoever stands on it has not pressed it again.
    pub(crate) fn renew(&mut self, new: Self) {
        *self = Self { is_down: self.is_down, ..new };
    }

    pub(super) fn step(&mut self, steps: u64, things: &mut Things, lamps: &mut [Lamp]) {
        if !steps.is_multiple_of(LOOKS_EVERY) {
            return;
        }
        let is_down = things.has_player_in(self.place, &mut self.found);
        if core::mem::replace(&mut self.is_down, is_down) || !is_down {
            return;
        }
        for &(number, baked) in &self.lamps {
            if let Some(lamp) = lamps.get_mut(usize::from(number)) {
                let next =
                    self.colors.iter().position(|&it| it == lamp.color()).map_or(0, |at| at + 1);
                *lamp = lamp.colored(self.colors.get(next).copied().unwrap_or(baked));
            }
        }
        things.revise();
    }
}
