//! Ties side screens to their centres, and passes each centre's frames on.

use alloc::vec::Vec;
use core::net::SocketAddr;

use glam::Vec3;
use net::{Datagrams, MILLISECOND, Micros, SECOND};
use protocol::panorama::{Claim, Frame, MAX_CENTRES, Ties};
use protocol::{Name, ToClient};

use crate::Server;
use crate::peer::Peer;

const TIE_EVERY: Micros = 250 * MILLISECOND;
/// A screen that is silent for this long has dropped out, until it speaks again.
const GONE_AFTER: Micros = SECOND;

/// A peer's part in a panorama.
#[derive(Default)]
pub(crate) struct Screen {
    claim: Option<Claim>,
    /// The address of a side's centre.
    centre: Option<SocketAddr>,
    told: Ties,
}

impl Screen {
    pub(crate) fn claim(&mut self, claim: Option<Claim>) {
        if claim.is_none() {
            *self = Self::default();
        }
        self.claim = claim;
    }
}

impl Peer {
    fn present_claim(&self, now: Micros) -> Option<&Claim> {
        self.screen.claim.as_ref().filter(|_| self.connection.silence(now) < GONE_AFTER)
    }
}

impl Server {
    pub(crate) fn centres(&self) -> impl Iterator<Item = (usize, Name)> {
        let is_centre =
            |&at: &usize| self.peers[at].present_claim(self.now) == Some(&Claim::Centre);
        (0..self.peers.len()).filter(is_centre).map(|index| (index, self.name_of(index)))
    }

    pub(crate) fn serve_panoramas(&mut self, socket: &mut dyn Datagrams) {
        if self.peers.iter().all(|peer| peer.screen.claim.is_none()) {
            return;
        }
        if self.now - self.tied_at >= TIE_EVERY {
            self.tied_at = self.now;
            self.tie_screens();
        }
        for index in 0..self.peers.len() {
            let peer = &mut self.peers[index];
            let address = peer.connection.peer();
            if let Some(frame) = peer.connection.take_bulletin().and_then(Frame::read) {
                self.pass_on(address, &frame, socket);
            }
        }
    }

    fn pass_on(&mut self, centre: SocketAddr, frame: &Frame, socket: &mut dyn Datagrams) {
        let anchor = frame.view.anchor.and_then(|slot| self.stage.world.pose(slot));
        let eye = anchor.map_or(Vec3::ZERO, |it| it.position) + frame.view.pose.position;
        let mut buffer = [0; _];
        let bytes = frame.write(&mut buffer);
        for side in self.peers.iter_mut().filter(|peer| peer.screen.centre == Some(centre)) {
            side.watching = eye;
            side.send_bulletin(self.now, bytes, socket);
        }
    }

    fn tie_screens(&mut self) {
        let centres: Vec<_> = self.centres().collect();
        let names = centres.iter().take(MAX_CENTRES).map(|(_, name)| name.clone());
        let untied = Ties { centres: names.collect(), ..Ties::default() };
        // Each side's centre, and then what is known of each centre's sides.
        let mut chosen = alloc::vec![None; self.peers.len()];
        let mut ties = alloc::vec![untied; self.peers.len()];
        for (index, peer) in self.peers.iter().enumerate() {
            let Some(Claim::Side { side, of, lag }) = peer.present_claim(self.now) else {
                continue;
            };
            let Some(&(centre, _)) = centres.iter().find(|(_, name)| Claim::takes(of, name)) else {
                continue;
            };
            let round_trips = u32::from(peer.ping()) + u32::from(self.peers[centre].ping());
            let transit = u8::try_from(round_trips / 2).unwrap_or(u8::MAX);
            (chosen[index], ties[index].transit) = (Some(centre), transit);
            let ties = &mut ties[centre];
            ties.screens[*side as usize] = ties.screens[*side as usize].saturating_add(1);
            (ties.transit, ties.lag) = (ties.transit.max(transit), ties.lag.max(*lag));
        }
        for (index, centre) in chosen.into_iter().enumerate() {
            ties[index].screens = ties[centre.unwrap_or(index)].screens;
            let centre = centre.map(|centre| self.peers[centre].connection.peer());
            let peer = &mut self.peers[index];
            peer.screen.centre = centre;
            if peer.screen.claim.is_some() && peer.screen.told != ties[index] {
                peer.screen.told.clone_from(&ties[index]);
                peer.send(&ToClient::Ties(ties[index].clone()));
            }
        }
    }
}
