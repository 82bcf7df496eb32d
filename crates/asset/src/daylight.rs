//! A sun that no lightmap holds, so that a day can fade smoothly and at no cost in memory.

use crate::{Lamp, LightLayer, Map};

impl Map {
    /// Its place among the lamps. It is stored as a switchable sun whose layer is empty.
    pub fn daylight(&self) -> Option<usize> {
        let is_sun = |it: &LightLayer| {
            matches!(self.lamps.get(usize::from(it.lamp)), Some(Lamp::Sun { .. }))
        };
        let layer = self.light_layers.iter().find(|it| it.patches.is_empty() && is_sun(it))?;
        Some(layer.lamp.into())
    }
}
