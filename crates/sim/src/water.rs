//! The map's water, as the physics and the swimmers know it.

use alloc::vec::Vec;

use asset::Map;
use glam::Vec3;
use physics::Water;

use crate::things::Things;

impl Things {
    /// Leaves everything asleep if the water is as it was.
    pub(crate) fn fill(&mut self, map: &Map) -> Result<(), physics::Error> {
        let mut waters: Vec<_> = map.waters.iter().copied().map(Water::filling).collect();
        for marker in map.markers.iter().filter(|marker| marker.kind == "water") {
            let number = marker.numbers("number").map(|[number]| number as usize);
            if let Some(water) = number.and_then(|number| waters.get_mut(number)) {
                water.density = marker.numbers("density").map_or(water.density, |[it]| it);
                water.drag = marker.numbers("drag").map_or(water.drag, |[it]| it);
            }
        }
        if self.physics.water() == waters { Ok(()) } else { self.physics.set_water(&waters) }
    }

    pub(crate) fn water_at(&self, point: Vec3) -> Option<Water> {
        self.physics.water().iter().find(|water| water.bounds.contains(point)).copied()
    }
}
