//! What makes a map's night a poor one. The game plays it all the same, and `yard check` reports it.

use alloc::{vec, vec::Vec};

use glam::Vec3;

use super::Night;
use super::web::HEIGHT;
use crate::World;
use crate::things::Things;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Flaw {
    #[error("its night has no waypoints, so creatures go straight at the players")]
    NoWaypoints,
    #[error("its night has no lair, or no creature for the first night, so nothing comes")]
    NoCreatures,
    #[error("no way over the waypoints leads from the lair at {} {} {} to the player who starts at {} {} {}",
        .lair.x, .lair.y, .lair.z, .spawn.x, .spawn.y, .spawn.z)]
    Unreachable { lair: Vec3, spawn: Vec3 },
}

impl World {
    /// Of its map's night, if it has one.
    pub fn flaws(&self) -> Vec<Flaw> {
        let spawns = self.state.spawns.iter().map(|spawn| spawn.position);
        let flaws = self.state.rules.night().map(|night| night.flaws(spawns, &self.site.things));
        flaws.unwrap_or_default()
    }
}

impl Night {
    fn flaws(&self, spawns: impl Iterator<Item = Vec3>, things: &Things) -> Vec<Flaw> {
        if self.web.points.is_empty() {
            return vec![Flaw::NoWaypoints];
        }
        if self.plan.lairs.is_empty() || self.plan.breeds.iter().all(|breed| breed.from > 1) {
            return vec![Flaw::NoCreatures];
        }
        let islands = self.islands();
        let island = |place: Vec3| {
            self.web.nearest(place + Vec3::Y * HEIGHT, things).map(|it| islands[usize::from(it)])
        };
        let lairs: Vec<_> = self.plan.lairs.iter().map(|&lair| (lair, island(lair))).collect();
        let flaw = |spawn| {
            let own = island(spawn);
            let cut_off = lairs.iter().find(|(_, island)| own.is_none() || *island != own);
            cut_off.map(|&(lair, _)| Flaw::Unreachable { lair, spawn })
        };
        spawns.filter_map(flaw).collect()
    }

    /// For each waypoint, the first that it is linked to, however distantly.
    fn islands(&self) -> Vec<Option<u16>> {
        let mut islands = vec![None; self.web.points.len()];
        for first in 0..islands.len() as u16 {
            let mut open = vec![first];
            while let Some(number) = open.pop() {
                if let Some(island @ None) = islands.get_mut(usize::from(number)) {
                    *island = Some(first);
                    open.extend(self.web.points[usize::from(number)].links.iter().map(|it| it.to));
                }
            }
        }
        islands
    }
}
