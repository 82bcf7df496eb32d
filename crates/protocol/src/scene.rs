//! What a client knows of a world apart from its motion. Server and client each keep a
//! [`Scene`], and keep them alike by applying the same [`Change`]s.

use alloc::{collections::BTreeMap, vec::Vec};

use asset::{Color, Lamp};
use bounded::at_most;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use sim::{
    Contest, Cord, Cue, Form, Look, MAX_CORDS, MAX_LAMPS, MAX_MODELS, PlayerId, Slot, Standing,
    Survivor, Tag, Vigil,
};

use crate::snapshot::Quantised;
use crate::{Line, MAX_BODIES, Name, Step};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    /// The names of the models that looks refer to.
    Models(#[serde(deserialize_with = "at_most::<_, _, MAX_MODELS>")] Vec<Line>),
    Lamps(#[serde(deserialize_with = "at_most::<_, _, MAX_LAMPS>")] Vec<Lamp>),
    /// Replaces whatever was in the slot.
    Thing {
        slot: Slot,
        look: Look,
        pose: Quantised,
    },
    ThingGone(Slot),
    Player(ScenePlayer),
    PlayerGone(PlayerId),
    /// Of a thing that stays.
    Look(Slot, Look),
    Cord(Tag, Option<Cord>),
    Contest(Option<Contest>),
    /// It leaves the scene as it is.
    Cue(Cue),
    Vigil(Vigil),
    /// Of a player who is in the scene, until they have gone.
    Survivor(PlayerId, Survivor),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScenePlayer {
    pub id: PlayerId,
    pub name: Name,
    pub color: Color,
    pub form: Form,
    /// The body that the camera follows and the name floats over.
    pub body: Slot,
    /// The player's connection is lost, and their place is being kept.
    pub away: bool,
    /// What is in their grabber, and the point of it that is held.
    pub held: Option<(Slot, Vec3)>,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SceneThing {
    pub look: Look,
    /// When it came into the scene, and where it was then.
    pub since: Step,
    pub first_pose: Quantised,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the world is past this game's limits")]
pub struct SceneError;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    models: Vec<Line>,
    lamps: Vec<Lamp>,
    things: Vec<Option<SceneThing>>,
    /// In the order of their ids.
    players: Vec<ScenePlayer>,
    cords: BTreeMap<Tag, Cord>,
    contest: Option<Contest>,
    vigil: Option<Vigil>,
    survivors: BTreeMap<PlayerId, Survivor>,
}

impl Scene {
    pub fn apply(&mut self, step: Step, change: Change) -> Result<(), SceneError> {
        match change {
            Change::Models(models) => self.models = models,
            Change::Lamps(lamps) => self.lamps = lamps,
            Change::Thing { slot, look, pose } if slot.index() < MAX_BODIES => {
                self.things.resize(self.things.len().max(slot.index() + 1), None);
                self.things[slot.index()] =
                    Some(SceneThing { look, since: step, first_pose: pose });
            }
            Change::ThingGone(slot) => {
                if let Some(thing) = self.things.get_mut(slot.index()) {
                    *thing = None;
                }
            }
            Change::Player(player) => match self.players.binary_search_by_key(&player.id, |p| p.id)
            {
                Ok(index) => self.players[index] = player,
                Err(index) => self.players.insert(index, player),
            },
            Change::PlayerGone(id) => {
                self.players.retain(|player| player.id != id);
                self.survivors.remove(&id);
            }
            Change::Look(slot, look) => {
                if let Some(Some(thing)) = self.things.get_mut(slot.index()) {
                    thing.look = look;
                }
            }
            Change::Cord(tag, None) => _ = self.cords.remove(&tag),
            Change::Cord(tag, Some(cord)) if self.has_room_for(tag) && cord.is_sound() => {
                self.cords.insert(tag, cord);
            }
            Change::Contest(contest) => self.contest = contest,
            Change::Cue(_) => {}
            Change::Vigil(vigil) => self.vigil = Some(vigil),
            Change::Survivor(id, survivor) => {
                self.survivors.extend(self.player(id).map(|_| (id, survivor)));
            }
            Change::Thing { .. } | Change::Cord(..) => return Err(SceneError),
        }
        Ok(())
    }

    fn has_room_for(&self, cord: Tag) -> bool {
        self.cords.len() < MAX_CORDS || self.cords.contains_key(&cord)
    }

    pub fn models(&self) -> &[Line] {
        &self.models
    }

    pub fn lamps(&self) -> &[Lamp] {
        &self.lamps
    }

    pub fn thing(&self, slot: Slot) -> Option<&SceneThing> {
        self.things.get(slot.index())?.as_ref()
    }

    /// No thing is in this slot, or a later one.
    pub fn slots(&self) -> usize {
        self.things.len()
    }

    pub fn things(&self) -> impl Iterator<Item = (Slot, &SceneThing)> {
        (0..).zip(&self.things).filter_map(|(slot, thing)| Some((Slot(slot), thing.as_ref()?)))
    }

    pub fn cords(&self) -> &BTreeMap<Tag, Cord> {
        &self.cords
    }

    pub fn contest(&self) -> Option<Contest> {
        self.contest
    }

    pub fn vigil(&self) -> Option<Vigil> {
        self.vigil
    }

    pub fn survivor(&self, id: PlayerId) -> Option<Survivor> {
        self.survivors.get(&id).copied()
    }

    pub fn players(&self) -> &[ScenePlayer] {
        &self.players
    }

    pub fn player(&self, id: PlayerId) -> Option<&ScenePlayer> {
        self.players.iter().find(|player| player.id == id)
    }
}
