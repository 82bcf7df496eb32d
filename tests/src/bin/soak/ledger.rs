//! Crates that one guest freezes in the air, each with its number for its paint. Whichever the
//! server has saved must be in the world from then on.

use std::collections::{BTreeMap, BTreeSet};

use asset::{Color, Pose};
use client::Replica;
use glam::vec3;
use net::{Micros, SECOND};
use protocol::ToServer;
use sim::{Blueprint, Deed, Keeper};

use crate::guest::Guest;

/// Slowly enough to stay within a player's limit.
const PLACE_EVERY: Micros = 8 * SECOND;
/// No tool paints with this much blue.
const BLUE: u8 = 1;
/// The first save that is logged after a crate appears may have been begun before it.
const SAVES_TO_BE_SURE: u32 = 2;

#[derive(Default)]
pub(crate) struct Ledger {
    placed: u16,
    places_at: Micros,
    /// Those not yet known to be saved, each with the count of saves when it appeared.
    fresh: BTreeMap<u16, u32>,
    saved: BTreeSet<u16>,
}

fn crates_in(world: &Replica) -> BTreeSet<u16> {
    let looks = world.scene().things().map(|(_, thing)| thing.look);
    looks
        .filter(|look| look.is_frozen && look.keeper != Keeper::Nobody && look.paint.0[2] == BLUE)
        .map(|look| u16::from_be_bytes([look.paint.0[0], look.paint.0[1]]))
        .collect()
}

impl Ledger {
    pub(crate) fn owed(&self) -> usize {
        self.saved.len()
    }

    /// Checks the world that `clerk` sees, and now and then adds a crate to it.
    pub(crate) fn keep(&mut self, now: Micros, clerk: &mut Guest, saves: u32) {
        let Some(bot) = clerk.bot.as_mut().filter(|bot| bot.client.world().is_some()) else {
            return;
        };
        let present = crates_in(bot.world());
        let lost: Vec<_> = self.saved.difference(&present).collect();
        assert!(lost.is_empty(), "the saved crates {lost:?} are lost");
        for &number in present.difference(&self.saved) {
            self.fresh.entry(number).or_insert(saves);
        }
        self.settle(saves);

        let body =
            bot.player().and_then(|player| Some((player.id, bot.world().pose(player.body)?)));
        if let Some((me, here)) = body.filter(|_| now >= self.places_at) {
            let [high, low] = self.placed.to_be_bytes();
            let mut blueprint = Blueprint::of("Little crate", Color::rgb(high, low, BLUE));
            blueprint.pieces[0].is_frozen = true;
            let place = here.position + vec3(f32::from(low % 16), 14.0, f32::from(low / 16));
            bot.client.tell(&ToServer::Deed(me, Deed::Place(blueprint, Pose::at(place))));
            (self.placed, self.places_at) = (self.placed + 1, now + PLACE_EVERY);
        }
    }

    /// Before a kill, which may take what is not saved.
    pub(crate) fn close(&mut self, saves: u32) {
        self.settle(saves);
        self.fresh.clear();
    }

    fn settle(&mut self, saves: u32) {
        let sure = self.fresh.extract_if(.., |_, seen| saves >= *seen + SAVES_TO_BE_SURE);
        self.saved.extend(sure.map(|(number, _)| number));
    }
}
