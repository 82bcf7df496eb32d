//! The world, and what clients are told of it: a scene that follows its structure, and poses that
//! follow its motion.

use alloc::vec::Vec;

use protocol::snapshot::{PRECISION, Poses};
use protocol::{Change, Line, Scene, ScenePlayer, Step};
use sim::{Cue, Slot, ThingId, World};

use crate::roster::Roster;

pub(crate) struct Stage {
    pub(crate) world: World,
    pub(crate) poses: Poses,
    scene: Scene,
    /// Which thing the scene shows in each slot.
    shown: Vec<Option<ThingId>>,
    /// The revisions of world and roster that the scene reflects.
    revisions: Option<(u32, u32)>,
    /// Each body's sleep at the last publishing: one that still sleeps has not moved.
    slept: Vec<bool>,
    /// Those of the steps since the last publishing.
    pub(crate) cues: Vec<Cue>,
}

impl Stage {
    pub(crate) fn new(world: World, step: Step, roster: &Roster) -> Self {
        let mut stage = Self {
            world,
            poses: Poses::new(PRECISION, step),
            scene: Scene::default(),
            shown: Vec::new(),
            revisions: None,
            slept: Vec::new(),
            cues: Vec::new(),
        };
        stage.publish(step, roster);
        stage
    }

    /// Forgets what clients have been told.
    pub(crate) fn start_at(&mut self, step: Step, roster: &Roster) {
        self.poses = Poses::new(PRECISION, step);
        (self.scene, self.shown, self.revisions, self.slept) = Default::default();
        self.publish(step, roster);
    }

    /// Brings poses and scene up to the world, and returns what clients must be told.
    pub(crate) fn publish(&mut self, step: Step, roster: &Roster) -> Vec<Change> {
        let revisions = Some((self.world.revision(), roster.revision()));
        let is_revised = core::mem::replace(&mut self.revisions, revisions) != revisions;
        if is_revised || step != self.poses.step() {
            self.publish_poses(step, is_revised);
        }
        let mut changes = Vec::new();
        if is_revised {
            self.compare_surroundings(&mut changes);
            self.compare_things(&mut changes);
            self.compare_cords(&mut changes);
            self.compare_players(roster, &mut changes);
        }
        let contest = self.world.contest();
        changes.extend((contest != self.scene.contest()).then_some(Change::Contest(contest)));
        self.compare_night(&mut changes);
        changes.extend(self.cues.drain(..).map(Change::Cue));
        for change in &changes {
            self.scene.apply(step, change.clone()).expect("a world's limits are within a scene's");
        }
        changes
    }

    /// What turns an empty scene into the one published.
    pub(crate) fn describe(&self) -> Vec<Change> {
        let surroundings =
            [Change::Models(self.scene.models().into()), Change::Lamps(self.scene.lamps().into())];
        let things = self.scene.things().filter_map(|(slot, thing)| {
            Some(Change::Thing { slot, look: thing.look, pose: self.poses.get(slot)? })
        });
        let players = self.scene.players().iter().cloned().map(Change::Player);
        let cords = self.scene.cords().iter().map(|(&tag, &cord)| Change::Cord(tag, Some(cord)));
        let contest = self.scene.contest().map(|contest| Change::Contest(Some(contest)));
        let survivors = self.scene.players().iter().filter_map(|player| {
            Some(Change::Survivor(player.id, self.scene.survivor(player.id)?))
        });
        let goings_on =
            contest.into_iter().chain(self.scene.vigil().map(Change::Vigil)).chain(survivors);
        surroundings
            .into_iter()
            .chain(things)
            .chain(players)
            .chain(cords)
            .chain(goings_on)
            .collect()
    }

    fn publish_poses(&mut self, step: Step, all: bool) {
        self.poses.advance_to(step);
        self.slept.resize(self.world.slots(), false);
        for (slot, _) in self.world.things() {
            let sleeps = self.world.is_asleep(slot);
            let slept = core::mem::replace(&mut self.slept[slot.index()], sleeps);
            if (all || !sleeps || !slept)
                && let Some(pose) = self.world.pose(slot)
            {
                self.poses.set(slot, pose);
            }
        }
    }

    fn compare_surroundings(&self, changes: &mut Vec<Change>) {
        if self.scene.models().len() != self.world.models().len() {
            changes
                .push(Change::Models(self.world.models().iter().map(|it| Line::new(it)).collect()));
        }
        if self.world.lamps() != self.scene.lamps() {
            changes.push(Change::Lamps(self.world.lamps().into()));
        }
    }

    /// A player is a survivor only once the scene has them.
    fn compare_night(&self, changes: &mut Vec<Change>) {
        let vigil = self.world.vigil().filter(|&vigil| Some(vigil) != self.scene.vigil());
        changes.extend(vigil.map(Change::Vigil));
        let is_new = |&(id, survivor): &_| {
            self.scene.player(id).is_some() && self.scene.survivor(id) != Some(survivor)
        };
        changes
            .extend(self.world.survivors().filter(is_new).map(|it| Change::Survivor(it.0, it.1)));
    }

    fn compare_things(&mut self, changes: &mut Vec<Change>) {
        self.shown.resize(self.shown.len().max(self.world.slots()), None);
        for (slot, shown) in (0..).map(Slot).zip(&mut self.shown) {
            let thing = self.world.thing(slot);
            let id = thing.map(|thing| thing.id);
            if core::mem::replace(shown, id) == id {
                let is_new = |look: &_| self.scene.thing(slot).is_some_and(|old| old.look != *look);
                changes.extend(
                    thing.map(|it| it.look).filter(is_new).map(|it| Change::Look(slot, it)),
                );
                continue;
            }
            changes.push(match thing.zip(self.poses.get(slot)) {
                Some((thing, pose)) => Change::Thing { slot, look: thing.look, pose },
                None => {
                    self.poses.remove(slot);
                    Change::ThingGone(slot)
                }
            });
        }
    }

    /// Those that have gone come first, so that a scene never has more than a world may.
    fn compare_cords(&self, changes: &mut Vec<Change>) {
        let (old, new) = (self.scene.cords(), Vec::from_iter(self.world.cords()));
        let gone = old.keys().filter(|&tag| new.binary_search_by_key(tag, |it| it.0).is_err());
        changes.extend(gone.map(|&tag| Change::Cord(tag, None)));
        let changed = new.iter().filter(|(tag, cord)| old.get(tag) != Some(cord));
        changes.extend(changed.map(|&(tag, cord)| Change::Cord(tag, Some(cord))));
    }

    fn compare_players(&self, roster: &Roster, changes: &mut Vec<Change>) {
        let standings = Vec::from_iter(self.world.standings());
        let describe = |id| {
            let (player, member) = (self.world.player(id)?, roster.get(id)?);
            let (name, away) = (member.name.clone(), member.is_away());
            let (form, body) = (player.form(), player.body()?);
            let (held, standing) = (player.held(), standings.iter().find(|it| it.0 == id)?.1);
            Some(ScenePlayer { id, name, color: id.color(), form, body, away, held, standing })
        };
        let gone = self.scene.players().iter().filter(|old| describe(old.id).is_none());
        changes.extend(gone.map(|old| Change::PlayerGone(old.id)));
        let present = roster.members().iter().filter_map(|member| describe(member.id));
        let new = present.filter(|player| self.scene.player(player.id) != Some(player));
        changes.extend(new.map(Change::Player));
    }
}
