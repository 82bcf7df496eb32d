//! Coming and going.

use alloc::{format, string::ToString, vec::Vec};

use net::{Closed, Connection, Datagrams, Micros, PublicKey, SECOND};
use protocol::snapshot::Feed;
use protocol::{Farewell, Line, MAX_SEATS, Message, Name, Opening, SAME_MACHINE, ToClient};
use sim::{Command, PlayerId};

use crate::Server;
use crate::messages::notice;
use crate::peer::{Peer, Phase};

/// Connections that have yet to say who they are. Past this the oldest makes room.
const MAX_ARRIVING: usize = 32;
const ARRIVE_WITHIN: Micros = 10 * SECOND;
/// A key that joins again takes over from a connection of its own that has been silent this long.
/// One that is still talking is another game on the same machine, and stays.
const STALE_AFTER: Micros = SECOND;

impl Server {
    /// Takes a connection that the gate let in, with the packet that proved it.
    pub(crate) fn admit(
        &mut self,
        arrival: (Connection, PublicKey),
        datagram: &[u8],
        socket: &mut dyn Datagrams,
    ) {
        let address = arrival.0.peer();
        if let Some(index) = self.peers.iter().position(|old| old.connection.peer() == address) {
            self.drop_peer(index, socket);
        }
        let arriving = || (0..self.peers.len()).filter(|&index| !self.peers[index].has_joined());
        if arriving().count() >= MAX_ARRIVING
            && let Some(oldest) = arriving().next()
        {
            self.drop_peer(oldest, socket);
        }
        let stagger = self.peers.len() as u32;
        let mut peer = Peer::new(self.now, arrival, self.settings.kilobits_per_second, stagger);
        peer.handle(self.now, self.step, datagram);
        self.peers.push(peer);
    }

    pub(crate) fn join(
        &mut self,
        index: usize,
        names: &[Name],
        proof: &[u8; 32],
    ) -> Result<(), Farewell> {
        let (peer, password) = (&self.peers[index], &self.settings.password);
        let (key, address) = (peer.key, peer.connection.peer());
        if names.len() > MAX_SEATS {
            return Err(Farewell::Garbled);
        }
        if let Some(reason) = self.access.ban(key).filter(|_| !peer.is_local()) {
            return Err(Farewell::Banned(reason.clone()));
        }
        if !(password.is_empty() || peer.is_local() || peer.connection.is_proof_of(password, proof))
        {
            return Err(Farewell::WrongPassword);
        }
        self.release_stale_seats(key);
        self.check_room(names.len())?;

        if names.is_empty() {
            log::info!("a spectator joined from {address} with the key {key}");
        }
        names.iter().for_each(|name| self.seat(index, name));
        self.publish();
        self.welcome(index);
        Ok(())
    }

    fn seat(&mut self, index: usize, name: &Name) {
        let (key, address) = (self.peers[index].key, self.peers[index].connection.peer());
        let before: Vec<_> = self.roster.members().iter().map(|member| member.id).collect();
        let seat = self.roster.seat(key, name, self.settings.machine.players);
        if !before.contains(&seat) {
            // The id's last holder may have left since the last step.
            self.inputs.commands.push(Command::Leave(seat));
        }
        self.peers[index].seats.push(seat);
        let name = self.roster.get(seat).map_or(name, |member| &member.name);
        if address != SAME_MACHINE {
            log::info!("{name} joined from {address} with the key {key}");
        }
    }

    /// For somebody who has picked up a pad at a machine that is playing.
    pub(crate) fn add_seat(&mut self, index: usize, name: &Name) {
        match (self.peers[index].seats.len(), self.check_room(1)) {
            (1..MAX_SEATS, Ok(())) => self.seat(index, name),
            (_, Err(full)) => {
                self.peers[index].send(&notice(&format!("No more can join: {full}.")))
            }
            (MAX_SEATS.., Ok(())) => {
                let full = format!("No more can join: {MAX_SEATS} play at one machine.");
                self.peers[index].send(&notice(&full));
            }
            _ => {}
        }
        self.tell_seats(index);
    }

    /// The last one stays.
    pub(crate) fn remove_seat(&mut self, index: usize, player: PlayerId) {
        let seats = &mut self.peers[index].seats;
        if seats.len() > 1 && seats.contains(&player) {
            seats.retain(|&seat| seat != player);
            self.roster.remove(player);
        }
        self.tell_seats(index);
    }

    fn tell_seats(&mut self, index: usize) {
        let peer = &mut self.peers[index];
        peer.send(&ToClient::Seats(peer.seats.clone()));
    }

    fn release_stale_seats(&mut self, key: PublicKey) {
        let is_stale =
            |old: &&mut Peer| old.key == key && old.connection.silence(self.now) >= STALE_AFTER;
        for old in self.peers.iter_mut().filter(is_stale) {
            old.seats.drain(..).for_each(|seat| self.roster.mark_away(seat));
            old.farewell = Some(Farewell::Kicked(Line::new("you joined again from elsewhere")));
        }
    }

    fn check_room(&self, seats: usize) -> Result<(), Farewell> {
        let machine = self.settings.machine;
        let is_watching =
            |peer: &&Peer| peer.has_joined() && peer.seats.is_empty() && peer.farewell.is_none();
        let (wanted, places) = match seats {
            0 => (self.peers.iter().filter(is_watching).count() + 1, machine.spectators),
            _ => (self.roster.present() + seats, machine.players),
        };
        if wanted > places { Err(Farewell::Full { places: places as u16 }) } else { Ok(()) }
    }

    /// Sends a peer the whole of what was last published.
    pub(crate) fn welcome(&mut self, index: usize) {
        let opening = self.opening(self.peers[index].seats.clone());
        let peer = &mut self.peers[index];
        peer.send(&ToClient::Welcome(opening.pack()));
        peer.phase = Phase::Loading { step: opening.step, feed: Feed::new(&self.stage.poses) };
    }

    pub(crate) fn opening(&self, seats: Vec<PlayerId>) -> Opening {
        Opening {
            step: self.stage.poses.step(),
            server: self.settings.name.clone(),
            map: Line::new(self.stage.world.map()),
            media: self.settings.offer.media.clone(),
            seats,
            changes: self.stage.describe(),
        }
    }

    pub(crate) fn drop_finished_peers(&mut self, socket: &mut dyn Datagrams) {
        let now = self.now;
        let is_finished = |peer: &Peer| {
            let is_overdue = !peer.has_joined() && now - peer.since > ARRIVE_WITHIN;
            is_overdue || peer.farewell.is_some() || peer.connection.closed().is_some()
        };
        while let Some(index) = self.peers.iter().position(is_finished) {
            self.drop_peer(index, socket);
        }
    }

    /// Players who left or were sent away are removed; those who were cut off keep their place.
    fn drop_peer(&mut self, index: usize, socket: &mut dyn Datagrams) {
        let peer = self.peers.remove(index);
        let farewell = match peer.connection.closed() {
            Some(Closed::MessageTooLong) => Some(Farewell::Garbled),
            Some(Closed::ByPeer(_)) => Some(Farewell::Left),
            _ => peer.farewell.clone(),
        };
        let cause = farewell.as_ref().map_or("connection lost".into(), ToString::to_string);
        if !peer.has_joined() && farewell.is_some() {
            log::info!("turned away {}: {cause}", peer.connection.peer());
        }
        for &seat in &peer.seats {
            if let Some(member) = self.roster.get(seat) {
                log::info!("{} left: {cause}", member.name);
            }
            match farewell {
                Some(_) => self.roster.remove(seat),
                None => self.roster.mark_away(seat),
            }
        }
        if let Some(farewell) = farewell.filter(|farewell| *farewell != Farewell::Left) {
            peer.connection.close(self.now, &farewell.to_bytes(), socket);
        }
    }
}
