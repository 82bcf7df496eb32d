//! Changing the world for another. It is made first, wherever the host has time for that, so that
//! the change itself is quick and cannot fail.

use alloc::string::{String, ToString};
use alloc::{sync::Arc, vec::Vec};

use asset::Pack;
use protocol::Line;
use sim::World;

use crate::roster::{Roster, maker_key};
use crate::{Machine, Offer, SaveMark, Server, StartError};

/// A world that is ready for [`Server::begin`].
pub struct Beginning {
    pub(crate) world: World,
    /// The hash of its map's world at the first step. Editions that only look different share it.
    pub(crate) edition: u64,
    pub(crate) cause: Cause,
}

pub(crate) enum Cause {
    Chosen,
    Reloaded,
    Saved(Roster, SaveMark),
}

impl Beginning {
    /// A map as it starts, with everyone at its spawns.
    pub fn afresh(pack: &Pack, name: &str, machine: Machine) -> Result<Self, StartError> {
        let map = pack.map(name).ok_or_else(|| {
            StartError::no_such_map(name, pack.maps.iter().map(|map| map.name.as_str()))
        })?;
        let world = World::new(pack, map, machine.bodies)
            .map_err(|cause| StartError::BadMap { name: Line::new(name), cause })?;
        Ok(Self { edition: world.hash(), world, cause: Cause::Chosen })
    }

    /// Another edition of the map that is being played. Players and what they have built stay, and so
    /// does everything else if only the looks have changed.
    pub fn reloaded(pack: &Pack, name: &str, machine: Machine) -> Result<Self, StartError> {
        Ok(Self { cause: Cause::Reloaded, ..Self::afresh(pack, name, machine)? })
    }
}

impl StartError {
    pub fn no_such_map<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::NoSuchMap { name: Line::new(name), known: Vec::from_iter(known).join(", ") }
    }
}

impl Server {
    /// For media that have changed in nothing that the present world uses.
    pub fn set_offer(&mut self, offer: Offer) {
        self.settings.offer = offer;
    }

    /// Moves everyone to a world that was made from `pack`.
    pub fn begin(&mut self, pack: Arc<Pack>, offer: Offer, beginning: Beginning) {
        let Beginning { mut world, edition, cause } = beginning;
        let mut loss = None;
        match cause {
            Cause::Chosen => self.put_world_away(None),
            Cause::Reloaded if edition == self.edition => {
                // A copy, since the recorder wants a last look at the old one.
                let kept = World::load(&self.stage.world.save()).ok().zip(pack.map(world.map()));
                if let Some((mut kept, map)) = kept
                    && kept.refit(map).is_ok()
                {
                    world = kept;
                }
            }
            Cause::Reloaded => {
                self.put_world_away(Some(self.edition));
                let mut layout = self.stage.world.layout();
                loss = match (layout.keep_to(&world), world.place_works(&layout)) {
                    (0, Ok(())) => None,
                    (lost, Ok(())) => {
                        Some(alloc::format!("The new map lacks the kinds of {lost} built things."))
                    }
                    (_, Err(error)) => {
                        Some(alloc::format!("What was built is gone, since {error}"))
                    }
                };
                world.place_players(&layout);
            }
            Cause::Saved(roster, _) => self.take_roster(roster, &mut world),
        }
        (self.pack, self.settings.offer, self.edition) = (pack, offer, edition);
        self.replace_world(world);
        loss.into_iter().for_each(|loss| self.say(None, Line::new(&loss)));
    }

    /// The `map` command. The host has to load any map but those in the pack.
    pub(crate) fn change_map(&mut self, name: &str) -> Result<String, StartError> {
        if let Some(map) = self.pack.map(name) {
            let is_wanted_after = self.settings.dedicated || self.recorder.is_some();
            if map.name == self.stage.world.map() && !is_wanted_after {
                // A console has no room for two, and a map that has started once starts again.
                self.stage.world.give_up_its_memory();
            }
            let beginning = Beginning::afresh(&self.pack, name, self.settings.machine)?;
            self.begin(self.pack.clone(), self.settings.offer.clone(), beginning);
            self.chores.has_started_afresh = true;
            return Ok(alloc::format!("the map is now {}", self.settings.map));
        }
        let known = self.maps().find(|known| known.to_lowercase() == name.to_lowercase());
        let known = known.ok_or_else(|| StartError::no_such_map(name, self.maps()))?.to_string();
        Ok(alloc::format!("loading {}", self.chores.load_map.insert(known)))
    }

    pub(crate) fn maps(&self) -> impl Iterator<Item = &str> {
        let offered = &self.settings.offer.maps;
        let packed = self.pack.maps.iter().map(|map| &map.name);
        offered.iter().chain(packed.filter(|name| !offered.contains(name))).map(String::as_str)
    }

    /// `outdated` is the edition of a world that gives way to a newer one of its map.
    fn put_world_away(&mut self, outdated: Option<u64>) {
        if self.settings.dedicated {
            let (map, save) = (self.settings.map.clone(), self.save());
            match outdated {
                Some(edition) => self.chores.outdated_worlds.push((map, edition, save)),
                None => self.chores.replaced_worlds.push((map, save)),
            }
            self.chores.save_world = true;
        }
    }

    /// Whoever is connected takes their saved player, or else a new one.
    fn take_roster(&mut self, saved: Roster, world: &mut World) {
        let present = core::mem::replace(&mut self.roster, saved);
        for peer in &mut self.peers {
            let is_host = peer.is_local();
            for seat in &mut peer.seats {
                let name = present.get(*seat).map(|member| member.name.clone()).unwrap_or_default();
                // The save may be from the host's other machine, or from a start with no key kept.
                if is_host && let Some(old) = self.roster.hand_over(&name, peer.key) {
                    world.hand_over(maker_key(old), maker_key(peer.key));
                }
                *seat = self.roster.seat(peer.key, &name, self.settings.machine.players);
            }
        }
    }
}
