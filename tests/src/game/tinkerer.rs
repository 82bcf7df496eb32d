//! A bot's mind: every deed and every tool, at random, on whatever its client shows.

use std::collections::BTreeSet;

use asset::Pose;
use client::Replica;
use fastrand::Rng;
use glam::{Quat, Vec2, Vec3};
use net::Datagrams;
use protocol::ToServer;
use sim::{
    Blueprint, Controls, Deed, Fitting, Form, Keeper, Offer, PlayerId, REACH, READY_MADE, Reply,
    Slot, Spot, ToolId,
};

use super::{Bot, pack};

pub struct Tinkerer {
    random: Rng,
    clipboard: Option<Blueprint>,
    last_tool: Option<ToolId>,
    /// Those whose use was not refused.
    pub tools_used: BTreeSet<ToolId>,
}

impl Tinkerer {
    pub fn new(seed: u64) -> Self {
        let random = Rng::with_seed(seed);
        Self { random, clipboard: None, last_tool: None, tools_used: BTreeSet::new() }
    }

    /// Does one deed, and perhaps moves its hands. Call it less often than a reply takes to come.
    pub fn act(&mut self, bot: &mut Bot<impl Datagrams>) {
        while let Some((_, reply)) = bot.client.poll_reply() {
            match reply {
                Reply::Copied(blueprint) => self.clipboard = Some(blueprint),
                Reply::Refused(_) => self.last_tool = None,
            }
        }
        self.tools_used.extend(self.last_tool.take());
        let (me, world) = (bot.world().seats()[0], bot.world());
        let Some(here) = bot.player().and_then(|it| world.pose(it.body)) else { return };
        if let Some(deed) = self.deed(world, me, here.position) {
            bot.client.tell(&ToServer::Deed(me, deed));
        }
        if self.random.u8(..4) == 0 {
            bot.hold(self.controls());
        }
    }

    /// From -1 to 1 each way.
    fn vector(&mut self) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.random.f32() * 2.0 - 1.0))
    }

    fn controls(&mut self) -> Controls {
        let (stick, view, turn) = (self.vector(), self.vector(), self.vector());
        let turn = self.random.bool().then(|| Quat::from_scaled_axis(turn * 3.0));
        let held = Controls::JUMP | Controls::RAISE | Controls::LOWER;
        let controls = Controls::moving(Vec2::new(stick.x, stick.y))
            .looking(view.x * 3.1, view.y * 0.8)
            .holding(self.random.f32() * 12.0, turn);
        Controls { buttons: self.random.u8(..) & held, ..controls }
    }

    /// Within reach, and most often its own.
    fn thing(&mut self, world: &Replica, me: PlayerId, here: Vec3) -> Option<Slot> {
        let is_choosy = self.random.u8(..4) > 0;
        let near = world.scene().things().filter(|(slot, thing)| {
            (!is_choosy || thing.look.keeper == Keeper::Player(me))
                && world.pose(*slot).is_some_and(|pose| pose.position.distance(here) < REACH)
        });
        self.random.choice(near.map(|(slot, _)| slot).collect::<Vec<_>>())
    }

    fn spot(&mut self, world: &Replica, me: PlayerId, here: Vec3) -> Spot {
        let (normal, along) = (self.vector().normalize_or(Vec3::Y), self.vector());
        match self.thing(world, me, here).filter(|_| self.random.u8(..8) > 0) {
            None => Spot {
                slot: None,
                point: (here + normal * 4.0).with_y(0.0),
                normal: Vec3::Y,
                along,
            },
            slot => Spot { slot, point: normal / 2.0, normal, along },
        }
    }

    fn blueprint(&mut self) -> Option<Blueprint> {
        match self.random.u8(..8) {
            0 | 1 => Some((self.random.choice(&READY_MADE)?.blueprint)()),
            2 => self.clipboard.clone(),
            _ => {
                let pack = pack();
                let offer = self.random.choice(Vec::from_iter(Offer::all(pack.map("yard")?)))?;
                Some(Blueprint::of(offer.title, offer.paint))
            }
        }
    }

    fn deed(&mut self, world: &Replica, me: PlayerId, here: Vec3) -> Option<Deed> {
        const FORMS: [Form; 5] = [Form::Walker, Form::Walker, Form::Flying, Form::Car, Form::Crate];
        let thing = self.thing(world, me, here);
        Some(match self.random.u8(..100) {
            0..18 => {
                let position = here + Vec3::Y * 2.0 + self.vector() * Vec3::new(6.0, 1.0, 6.0);
                let rotation = Quat::from_rotation_y(self.random.f32() * 6.3);
                Deed::Place(self.blueprint()?, Pose { position, rotation })
            }
            18..60 => {
                let tool = self.random.choice(Vec::from_iter(ToolId::all()))?;
                let mut fitting = Fitting::new(tool);
                for (place, dial) in fitting.dials.iter_mut().zip(tool.get()?.dials) {
                    *place = self.random.u8(..dial.options.len() as u8);
                }
                self.last_tool = Some(tool);
                let first = self.spot(world, me, here);
                Deed::Use(
                    fitting,
                    first,
                    (tool.get()?.hints.len() > 1).then(|| self.spot(world, me, here)),
                )
            }
            60..66 => Deed::Grab(thing?, self.vector() / 2.0),
            66..71 => self.random.choice([Deed::Drop, Deed::Throw, Deed::Freeze])?,
            71..73 => Deed::Thaw(thing?),
            73..76 => Deed::Copy(thing?),
            76..80 => Deed::Sit(thing?),
            80..82 => Deed::Stand,
            82..84 => Deed::Become(self.random.choice(FORMS)?),
            84..85 => Deed::Reset,
            85..91 => Deed::Undo,
            91..95 => Deed::Redo,
            95..97 => Deed::Share(
                self.random.bool().then(|| PlayerId(self.random.u8(..8))),
                self.random.bool(),
            ),
            97..98 => Deed::Challenge(self.random.bool().then(|| self.random.u8(..3))),
            _ => Deed::Tidy,
        })
    }
}
