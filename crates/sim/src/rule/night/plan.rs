//! What a map says of its night. `docs/maps.md` lists the statements.

use alloc::{string::String, vec::Vec};

use asset::{Color, Map, Marker};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::catalog::Catalog;
use crate::controller::lamps_named;
use crate::parameters::Parameters;
use crate::{Error, Look, Role};

/// Each kind of controller, with how many of it a map may have.
const NIGHT: (&str, usize) = ("night", 1);
const CREATURE: (&str, usize) = ("creature", 8);
const LAIR: (&str, usize) = ("lair", 32);
const LOOT: (&str, usize) = ("loot", 32);
const KEY: (&str, usize) = ("key", 32);
const DRONE: (&str, usize) = ("drone", 8);
const WAYPOINT: (&str, usize) = ("waypoint", 1024);

/// A kind of creature.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Breed {
    pub(super) look: Look,
    pub(super) health: f32,
    pub(super) speed: f32,
    pub(super) radius: f32,
    pub(super) bite: f32,
    /// The first night that it comes in.
    pub(super) from: u16,
}

/// Where a drone is hired, for this many batteries.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Pad {
    pub(super) position: Vec3,
    pub(super) price: u8,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Looks {
    pub(super) torch: Look,
    pub(super) flare: Look,
    pub(super) drone: Look,
    pub(super) battery: Look,
    pub(super) flares: Look,
    pub(super) key: Look,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Plan {
    /// Of darkness.
    pub(super) seconds: u16,
    /// The lamps that only dawn lights, by their numbers and with their colours.
    pub(super) dawn: Vec<(u16, Color)>,
    pub(super) breeds: Vec<Breed>,
    pub(super) lairs: Vec<Vec3>,
    /// Where loot may lie.
    pub(super) spots: Vec<Vec3>,
    pub(super) keys: Vec<(Vec3, Color)>,
    pub(super) pads: Vec<Pad>,
    pub(super) looks: Looks,
}

fn read_night(given: &mut Parameters) -> Result<(u16, Option<String>), String> {
    Ok((given.number("seconds", 10.0..=3600.0, 180.0)? as u16, given.text("dawn")))
}

/// With the name of its model, which its look still lacks.
fn read_breed(given: &mut Parameters) -> Result<(String, Breed), String> {
    let breed = Breed {
        look: Look { role: Role::Creature, ..Look::new(0, given.paint()?) },
        health: given.number("health", 1.0..=100_000.0, 100.0)?,
        speed: given.number("speed", 0.5..=10.0, 3.0)?,
        radius: given.number("radius", 0.1..=1.0, 0.45)?,
        bite: given.number("bite", 0.0..=100.0, 12.0)?,
        from: given.number("from", 1.0..=1000.0, 1.0)? as u16,
    };
    Ok((given.needed_text("model")?, breed))
}

fn read_place(given: &mut Parameters) -> Result<Vec3, String> {
    Ok(given.marker.pose.position)
}

fn read_key(given: &mut Parameters) -> Result<(Vec3, Color), String> {
    given.needed_text("target")?;
    Ok((read_place(given)?, given.paint()?))
}

fn read_pad(given: &mut Parameters) -> Result<Pad, String> {
    Ok(Pad { position: read_place(given)?, price: given.number("price", 0.0..=9.0, 3.0)? as u8 })
}

pub(crate) fn check_controller(marker: &Marker) -> Result<(), String> {
    match marker.kind.as_str() {
        kind if kind == NIGHT.0 => Parameters::read(marker, read_night).map(drop),
        kind if kind == CREATURE.0 => Parameters::read(marker, read_breed).map(drop),
        kind if kind == LAIR.0 || kind == LOOT.0 => Parameters::read(marker, read_place).map(drop),
        kind if kind == KEY.0 => Parameters::read(marker, read_key).map(drop),
        kind if kind == DRONE.0 => Parameters::read(marker, read_pad).map(drop),
        _ => Ok(()),
    }
}

/// A bit for each of the map's keys that is to this door. Without a night there are none.
pub(crate) fn keys_to(door: &Marker, map: &Map) -> u32 {
    let has_night = map.markers.iter().any(|marker| marker.kind == NIGHT.0);
    let keys = (0..u32::BITS).zip(map.markers.iter().filter(|it| has_night && it.kind == KEY.0));
    keys.filter(|(_, key)| key.text("target") == Some(&door.name)).map(|(bit, _)| 1 << bit).sum()
}

/// They may have any parameters, since challenges use them too.
pub(super) fn waypoints(map: &Map) -> Result<Vec<Vec3>, Error> {
    let (kind, most) = WAYPOINT;
    let markers = map.markers.iter().filter(|marker| marker.kind == kind);
    let places: Vec<_> = markers.map(|marker| marker.pose.position).collect();
    if places.len() > most { Err(Error::TooMany { kind, most }) } else { Ok(places) }
}

impl Plan {
    pub(super) fn of(map: &Map, catalog: &mut Catalog) -> Result<Option<Self>, Error> {
        let Some((seconds, dawn)) = Parameters::read_all(map, NIGHT, read_night)?.pop() else {
            return Ok(None);
        };
        let breeds = Parameters::read_all(map, CREATURE, read_breed)?.into_iter();
        let breeds = breeds.map(|(model, breed)| Breed {
            look: Look { model: catalog.model(&model), ..breed.look },
            ..breed
        });
        let breeds = breeds.collect();
        let mut look = |model, role| Look { role, ..Look::new(catalog.model(model), Color::WHITE) };
        Ok(Some(Self {
            seconds,
            dawn: dawn.map(|name| lamps_named(&name, map)).unwrap_or_default(),
            breeds,
            lairs: Parameters::read_all(map, LAIR, read_place)?,
            spots: Parameters::read_all(map, LOOT, read_place)?,
            keys: Parameters::read_all(map, KEY, read_key)?,
            pads: Parameters::read_all(map, DRONE, read_pad)?,
            looks: Looks {
                torch: look("torch", Role::Gear),
                flare: look("flare", Role::Gear),
                drone: look("drone", Role::Gear),
                battery: look("battery", Role::Loot),
                flares: look("flares", Role::Loot),
                key: look("key", Role::Loot),
            },
        }))
    }
}
