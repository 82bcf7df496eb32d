//! Reliable messages, in and out.

use protocol::{Farewell, Line, Message, Name, ToClient, ToServer};
use sim::{Command, Deed, PlayerId, Refusal, Reply};

use crate::Server;
use crate::peer::Phase;

/// One player's deeds in one step. More are refused, so that a flood waits nowhere.
const DEEDS_IN_A_STEP: usize = 8;

impl Server {
    pub(crate) fn read_messages(&mut self, index: usize) {
        loop {
            let peer = &mut self.peers[index];
            let limit =
                if peer.seats.is_empty() { ToServer::STRANGERS_LIMIT } else { ToServer::LIMIT };
            let Some(bytes) = peer.connection.poll_message(limit) else { return };
            if !peer.messages.allow(self.now) {
                peer.farewell.get_or_insert(Farewell::Flooding);
            }
            if peer.farewell.is_some() {
                return;
            }
            match (ToServer::from_bytes(&bytes), peer.has_joined()) {
                (Some(ToServer::Join { names, password_proof }), false) => {
                    self.peers[index].farewell = self.join(index, &names, &password_proof).err();
                }
                (Some(ToServer::Ready { step }), true) => {
                    peer.phase = match core::mem::replace(&mut peer.phase, Phase::Arriving) {
                        Phase::Loading { step: sent, feed } if sent == step => {
                            Phase::Playing { feed }
                        }
                        unchanged => unchanged,
                    };
                }
                (Some(ToServer::Watch(point)), true) if point.is_finite() => {
                    (peer.watching, peer.watching_until) = (point, self.now + net::SECOND);
                }
                (Some(ToServer::Say(_) | ToServer::Command(_) | ToServer::AddSeat(_)), true)
                    if !peer.lines.allow(self.now) =>
                {
                    peer.send(&notice("Not so fast."));
                }
                (Some(ToServer::Say(text)), true) => self.say(Some(self.name_of(index)), text),
                (Some(ToServer::Command(line)), true) => self.execute_for(index, &line),
                (Some(ToServer::Deed(by, deed)), true) => self.take_deed(index, by, deed),
                (Some(ToServer::AddSeat(name)), true) => self.add_seat(index, &name),
                (Some(ToServer::RemoveSeat(player)), true) => self.remove_seat(index, player),
                (Some(ToServer::Screen(claim)), true) => peer.screen.claim(claim),
                (None, _) if ToServer::is_newer(&bytes) => {}
                _ => peer.farewell = Some(Farewell::Garbled),
            }
        }
    }

    /// One by a player who has just left this machine is dropped.
    fn take_deed(&mut self, index: usize, by: PlayerId, deed: Deed) {
        let (peer, commands) = (&mut self.peers[index], &mut self.inputs.commands);
        if !peer.seats.contains(&by) {
            return;
        }
        let is_theirs =
            |it: &&Command| matches!(it, Command::Deed { by: other, .. } if *other == by);
        if commands.iter().filter(is_theirs).count() < DEEDS_IN_A_STEP {
            let is_admin = peer.is_local() || self.access.is_admin(peer.key);
            commands.push(Command::Deed { by, is_admin, deed });
        } else {
            peer.send(&ToClient::Reply(by, Reply::Refused(Refusal::TooFast)));
        }
    }

    pub(crate) fn say(&mut self, from: Option<Name>, text: Line) {
        if !text.is_empty() {
            log::info!("<{}> {text}", from.as_deref().unwrap_or("server"));
            self.broadcast(&ToClient::Chat { from, text });
        }
    }

    pub(crate) fn broadcast(&mut self, message: &ToClient) {
        let bytes = message.to_bytes();
        for peer in self.peers.iter_mut().filter(|peer| peer.has_joined()) {
            peer.connection.send_message(&bytes);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.message(message.clone());
        }
    }

    /// A peer's first player's name.
    pub(crate) fn name_of(&self, index: usize) -> Name {
        let member = self.peers[index].seats.first().and_then(|&seat| self.roster.get(seat));
        member.map_or_else(|| Name::new("a spectator"), |member| member.name.clone())
    }
}

/// A line from the server itself.
pub(crate) fn notice(text: &str) -> ToClient {
    ToClient::Chat { from: None, text: Line::new(text) }
}
