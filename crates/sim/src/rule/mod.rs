//! Tools and game rules: controllers that act when they hear an [`Event`].
//!
//! Each has a set of [`Topics`], which it changes as it goes, so one that has nothing to do costs
//! nothing. `docs/tools.md` shows how to add one.

mod challenge;
mod explosives;
pub(crate) mod night;
mod tool_user;

use alloc::{boxed::Box, vec::Vec};

use asset::{Lamp, Map, Pack};
use glam::Vec3;
use physics::BodyId;
use serde::{Deserialize, Serialize};

pub(crate) use challenge::BestTimes;
use challenge::Challenges;
pub use challenge::{Contest, Phase};
use explosives::Explosives;
use night::Night;
use tool_user::ToolUser;

use crate::site::Site;
use crate::tool::{Fitting, ToolId};
use crate::{Controls, Error, Form, PlayerId, Spot, Tactic};

/// A chain of events that goes on past this, in one go, is cut short.
const MOST_EVENTS: usize = 1024;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Event {
    /// The physics is about to take a step.
    Step,
    Used {
        by: PlayerId,
        fitting: Fitting,
        spots: (Spot, Option<Spot>),
    },
    /// Parts, joints or drivers have changed, and [`Works::duties`](crate::works::Works) with them.
    Rebuilt,
    /// Two bodies met hard, at this many metres a second.
    Struck {
        bodies: [BodyId; 2],
        speed: f32,
    },
    /// A blast reached a body.
    Blasted {
        body: BodyId,
    },
    Challenged {
        by: PlayerId,
        challenge: Option<u8>,
    },
    Tried {
        by: PlayerId,
        tactic: Tactic,
    },
}

#[derive(Clone, Copy)]
pub(crate) enum Topic {
    Step,
    Used,
    Rebuilt,
    Struck,
    Blasted,
    Challenged,
    Tried,
}

impl Event {
    fn topic(&self) -> Topic {
        match self {
            Self::Step => Topic::Step,
            Self::Used { .. } => Topic::Used,
            Self::Rebuilt => Topic::Rebuilt,
            Self::Struck { .. } => Topic::Struck,
            Self::Blasted { .. } => Topic::Blasted,
            Self::Challenged { .. } => Topic::Challenged,
            Self::Tried { .. } => Topic::Tried,
        }
    }
}

/// What one rule listens to.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Topics(u32);

impl Topics {
    fn of(topics: &[Topic]) -> Self {
        Self(topics.iter().fold(0, |bits, &topic| bits | 1 << topic as u32))
    }

    pub(crate) fn subscribe(&mut self, topic: Topic) {
        self.0 |= Self::of(&[topic]).0;
    }

    pub(crate) fn unsubscribe(&mut self, topic: Topic) {
        self.0 &= !Self::of(&[topic]).0;
    }

    fn has(self, topic: Topic) -> bool {
        self.0 & Self::of(&[topic]).0 != 0
    }
}

/// A player, as the rules see one.
#[derive(Clone, Copy)]
pub(crate) struct Presence {
    pub(crate) id: PlayerId,
    pub(crate) controls: Controls,
    pub(crate) form: Form,
    /// The main one.
    pub(crate) body: Option<BodyId>,
    pub(crate) position: Vec3,
}

/// What a rule can see and do while it hears an event.
pub(crate) struct Hearing<'a> {
    pub(crate) site: &'a mut Site,
    /// The map's.
    pub(crate) lamps: &'a mut [Lamp],
    pub(crate) players: &'a [Presence],
    /// How many the world has taken.
    pub(crate) steps: u64,
    pub(crate) topics: &'a mut Topics,
}

impl Hearing<'_> {
    pub(crate) fn player(&self, id: PlayerId) -> Option<Presence> {
        self.players.iter().find(|player| player.id == id).copied()
    }
}

/// A variant is saved as its position, so new ones go last.
#[derive(Serialize, Deserialize)]
enum Rule {
    Tool(ToolUser),
    Explosives(Explosives),
    Challenges(Box<Challenges>),
    Night(Box<Night>),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Rules(Vec<(Topics, Rule)>);

impl Rules {
    pub(crate) fn new(pack: &Pack, map: &Map, site: &mut Site) -> Result<Self, Error> {
        let mut rules = Self(alloc::vec![
            (Topics::of(Explosives::TOPICS), Rule::Explosives(Explosives::default())),
            (Topics::of(Challenges::TOPICS), Rule::Challenges(Box::default())),
        ]);
        rules.refit(map);
        let night = Night::new(pack, map, site)?.map(|night| Rule::Night(Box::new(night)));
        rules.0.extend(night.map(|night| (Topics::of(Night::TOPICS), night)));
        Ok(rules)
    }

    /// Takes up a later edition of the map, and any tools that are newer than the world.
    pub(crate) fn refit(&mut self, map: &Map) {
        let tools = self.0.iter().filter(|(_, rule)| matches!(rule, Rule::Tool(_))).count();
        let new = ToolId::all().skip(tools).map(|tool| Rule::Tool(ToolUser(tool)));
        self.0.extend(new.map(|rule| (Topics::of(ToolUser::TOPICS), rule)));
        for (_, rule) in &mut self.0 {
            if let Rule::Challenges(challenges) = rule {
                challenges.refit(map);
            }
        }
    }

    /// Gives each waiting event to those who subscribe to it, and then those that they announce.
    pub(crate) fn dispatch(
        &mut self,
        site: &mut Site,
        lamps: &mut [Lamp],
        players: &[Presence],
        steps: u64,
    ) {
        for _ in 0..MOST_EVENTS {
            let Some(event) = site.events.pop_front() else { return };
            for (topics, rule) in self.0.iter_mut().filter(|it| it.0.has(event.topic())) {
                let hearing = &mut Hearing { site, lamps, players, steps, topics };
                match rule {
                    Rule::Tool(tool) => tool.hear(&event, hearing),
                    Rule::Explosives(explosives) => explosives.hear(&event, hearing),
                    Rule::Challenges(challenges) => challenges.hear(&event, hearing),
                    Rule::Night(night) => night.hear(&event, hearing),
                }
            }
        }
        site.events.clear();
    }

    fn challenges(&self) -> Option<&Challenges> {
        self.0.iter().find_map(|(_, rule)| match rule {
            Rule::Challenges(challenges) => Some(&**challenges),
            _ => None,
        })
    }

    pub(crate) fn night(&self) -> Option<&Night> {
        self.0.iter().find_map(|(_, rule)| match rule {
            Rule::Night(night) => Some(&**night),
            _ => None,
        })
    }

    pub(crate) fn night_mut(&mut self) -> Option<&mut Night> {
        self.0.iter_mut().find_map(|(_, rule)| match rule {
            Rule::Night(night) => Some(&mut **night),
            _ => None,
        })
    }

    pub(crate) fn contest(&self) -> Option<Contest> {
        self.challenges()?.contest()
    }

    pub(crate) fn best_times(&self) -> BestTimes {
        self.challenges().map(|challenges| challenges.bests.clone()).unwrap_or_default()
    }

    pub(crate) fn set_best_times(&mut self, bests: &BestTimes) {
        for (_, rule) in &mut self.0 {
            if let Rule::Challenges(challenges) = rule {
                challenges.bests.clone_from(bests);
            }
        }
    }
}
