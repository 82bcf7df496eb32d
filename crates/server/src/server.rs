//! The loop: receive, step, send.

use alloc::string::{String, ToString};
use alloc::{sync::Arc, vec::Vec};

use asset::Pack;
use net::{Datagrams, Entropy, Gate, MAX_DATAGRAM, MILLISECOND, Micros, SECOND};
use protocol::query::Question;
use protocol::{Farewell, Line, Message, Step, ToClient};
use sim::{Command, Inputs, Maker, World};

use crate::beginning::Cause;
use crate::pacer::Pacer;
use crate::peer::Peer;
use crate::queries::Queries;
use crate::recorder::Recorder;
use crate::roster::{Roster, maker_key};
use crate::stage::Stage;
use crate::{Access, Beginning, Settings};

/// Read in one poll at most, so that a flood cannot hold up the steps.
const DATAGRAMS_PER_POLL: usize = 512;
const PINGS_EVERY: Micros = 2 * SECOND;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum StartError {
    #[error("there is no map named \"{name}\"; the maps are: {known}")]
    NoSuchMap { name: Line, known: String },
    #[error("the map \"{name}\" cannot be played: {cause}")]
    BadMap { name: Line, cause: sim::Error },
}

/// What the server wants of its host.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Chores {
    /// The map and the last save of each world that a command has replaced.
    pub replaced_worlds: Vec<(String, Vec<u8>)>,
    /// The same of each world whose map was re-cooked, with a number for its edition between them.
    pub outdated_worlds: Vec<(String, u64, Vec<u8>)>,
    /// A map of the [`Offer`](crate::Offer) that a command has asked for.
    pub load_map: Option<String>,
    /// Whether a command has put a fresh world in the old one's place, with nothing to load.
    pub has_started_afresh: bool,
    pub save_world: bool,
    pub save_access: bool,
}

/// Counts since the server started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub steps: u64,
    /// Steps that remote players sent controls for, one for each connection.
    pub controls: u64,
    /// Those of them whose controls had not come.
    pub late_controls: u64,
}

pub struct Server {
    pub(crate) settings: Settings,
    pub(crate) pack: Arc<Pack>,
    pub(crate) stage: Stage,
    /// See [`Beginning`].
    pub(crate) edition: u64,
    pub(crate) step: Step,
    pub(crate) roster: Roster,
    pub(crate) access: Access,
    pub(crate) peers: Vec<Peer>,
    pub(crate) pacer: Pacer,
    /// For the next step.
    pub(crate) inputs: Inputs,
    pub(crate) recorder: Option<Recorder>,
    pub(crate) queries: Queries,
    pub(crate) chores: Chores,
    pub(crate) totals: Totals,
    /// Microseconds of work for each step, as the host has measured it.
    pub(crate) step_time: f32,
    pub(crate) now: Micros,
    gate: Gate,
    is_held: bool,
    pinged_at: Micros,
    pub(crate) kept_up_at: Micros,
    pub(crate) tied_at: Micros,
}

impl Server {
    pub fn new(settings: Settings, pack: Arc<Pack>, entropy: Entropy) -> Result<Self, StartError> {
        let beginning = Beginning::afresh(&pack, &settings.map, settings.machine)?;
        Ok(Self::with_world(settings, pack, beginning, entropy))
    }

    /// On a world that was made from `pack`, whatever map the settings name.
    pub fn with_world(
        mut settings: Settings,
        pack: Arc<Pack>,
        beginning: Beginning,
        mut entropy: Entropy,
    ) -> Self {
        let Beginning { world, edition, cause } = beginning;
        let roster = if let Cause::Saved(roster, _) = cause { roster } else { Roster::default() };
        settings.map = world.map().into();
        Self {
            stage: Stage::new(world, 0, &roster),
            edition,
            step: 0,
            roster,
            access: Access::default(),
            peers: Vec::new(),
            pacer: Pacer::new(settings.machine, settings.speed),
            inputs: Inputs::default(),
            recorder: None,
            queries: Queries::new(entropy.draw()),
            chores: Chores::default(),
            totals: Totals::default(),
            step_time: 0.0,
            now: 0,
            gate: Gate::new(protocol::VERSION, settings.machine.joins_per_second, entropy),
            is_held: false,
            pinged_at: 0,
            kept_up_at: 0,
            tied_at: 0,
            settings,
            pack,
        }
    }

    pub fn world(&self) -> &World {
        &self.stage.world
    }

    pub fn access(&self) -> &Access {
        &self.access
    }

    pub fn set_access(&mut self, access: Access) {
        self.access = access;
    }

    pub fn totals(&self) -> Totals {
        self.totals
    }

    pub fn take_chores(&mut self) -> Chores {
        core::mem::take(&mut self.chores)
    }

    /// Tells the server, which has no clock, how long the host's polls have taken for each step.
    pub fn note_step_time(&mut self, micros: f32) {
        self.step_time += (micros - self.step_time) / 100.0;
    }

    /// In microseconds, or 0 if the host does not measure it.
    pub fn step_time(&self) -> f32 {
        self.step_time
    }

    /// Does all that is due, and returns when to call again if no datagram comes sooner.
    pub fn poll(&mut self, now: Micros, socket: &mut dyn Datagrams) -> Micros {
        self.now = now;
        if self.step >= self.settings.last_step {
            self.count_afresh(socket);
        }
        self.receive(socket);
        for index in 0..self.peers.len() {
            self.read_messages(index);
        }
        self.serve_panoramas(socket);
        if !self.is_running() {
            self.pacer.rest();
        }
        for _ in 0..self.pacer.steps_due(now) {
            if self.is_running() {
                self.run_step();
            }
        }
        if !self.inputs.commands.is_empty() && !self.is_running() && !self.is_paused() {
            // A command to an empty server is carried out now, not when somebody comes.
            self.run_step();
        }
        self.shed_load();
        self.publish();
        self.send(socket);
        self.drop_finished_peers(socket);
        match self.peers.len() {
            0 => now + SECOND,
            _ if self.is_running() => self.pacer.next_step_at(now).min(now + 15 * MILLISECOND),
            _ => now + 15 * MILLISECOND,
        }
    }

    /// Tells every client that the server is stopping. Their players stay, to be saved.
    pub fn stop(&mut self, now: Micros, socket: &mut dyn Datagrams) {
        for peer in self.peers.drain(..) {
            peer.connection.close(now, &Farewell::Stopped.to_bytes(), socket);
        }
    }

    /// To clients it is a restart, after which they come back to their players.
    fn count_afresh(&mut self, socket: &mut dyn Datagrams) {
        log::info!("the count of steps starts again, and everyone rejoins");
        for &seat in self.peers.iter().flat_map(|peer| &peer.seats) {
            self.roster.mark_away(seat);
        }
        self.stop(self.now, socket);
        self.record_end();
        self.step = 0;
        self.stage.start_at(self.step, &self.roster);
        self.record_beginning();
    }

    /// Stops time or lets it go on. It does not stop while anyone but the host is there.
    pub fn pause(&mut self, is_paused: bool) {
        self.is_held = is_paused;
    }

    fn is_paused(&self) -> bool {
        let has_body = |&seat: &sim::PlayerId| self.stage.world.player(seat).is_some();
        let is_host = |peer: &Peer| peer.is_local() && peer.seats.iter().all(has_body);
        self.is_held && self.inputs.commands.is_empty() && self.peers.iter().all(is_host)
            || self.settings.pause_at.is_some_and(|step| self.totals.steps >= step.into())
    }

    /// Time stands still while nobody is there to see it.
    fn is_running(&self) -> bool {
        !self.is_paused() && self.peers.iter().any(Peer::is_playing)
    }

    fn receive(&mut self, socket: &mut dyn Datagrams) {
        let mut buffer = [0; MAX_DATAGRAM];
        for _ in 0..DATAGRAMS_PER_POLL {
            let Some((length, from)) = socket.receive(&mut buffer) else { break };
            let datagram = &buffer[..length];
            let peer = self.peers.iter_mut().find(|peer| peer.connection.peer() == from);
            if peer.is_some_and(|peer| peer.handle(self.now, self.step, datagram)) {
                continue;
            }
            if let Some(question) = Question::read(datagram) {
                self.answer_query(from, question, socket);
            } else if let Some(arrival) = self.gate.handle(self.now, from, datagram, socket) {
                self.admit(arrival, datagram, socket);
            }
        }
    }

    fn run_step(&mut self) {
        self.roster.step();
        self.gather_inputs();
        if let Some(recorder) = &mut self.recorder {
            recorder.before_step(self.step, &self.stage.world, &self.inputs);
        }
        self.stage.world.step(&self.inputs);
        self.inputs.clear();
        self.step += 1;
        self.totals.steps += 1;

        let news = self.stage.world.news();
        self.stage.cues.extend(&news.cues);
        for (player, reply) in &news.replies {
            let peer = self.peers.iter_mut().find(|peer| peer.seats.contains(player));
            peer.into_iter().for_each(|peer| peer.send(&ToClient::Reply(*player, reply.clone())));
        }
    }

    /// Makes the world's players follow the roster, and their controls the clients'.
    fn gather_inputs(&mut self) {
        let (world, inputs) = (&self.stage.world, &mut self.inputs);
        for player in world.players() {
            match self.roster.get(player.id()) {
                None => inputs.commands.push(Command::Leave(player.id())),
                Some(member) if member.is_away() => {
                    inputs.set(player, player.controls().released())
                }
                Some(_) => {}
            }
        }
        for peer in self.peers.iter_mut().filter(|peer| peer.is_playing() && !peer.seats.is_empty())
        {
            if !peer.is_local() {
                self.totals.controls += 1;
                self.totals.late_controls += u64::from(peer.controls.is_late_for(self.step));
            }
            let seats = peer.seats.iter().zip(peer.controls.take(self.step));
            for (seat, (&id, controls)) in (0..).zip(seats) {
                if let Some(player) = world.player(id) {
                    inputs.set(player, controls);
                } else {
                    let maker = Maker { key: maker_key(peer.key), seat };
                    inputs.commands.extend([Command::Join(id), Command::Identify(id, maker)]);
                }
            }
        }
    }

    pub(crate) fn publish(&mut self) {
        let changes = self.stage.publish(self.step, &self.roster);
        if !changes.is_empty() {
            self.broadcast(&ToClient::Changes { step: self.step, changes });
        }
    }

    fn send(&mut self, socket: &mut dyn Datagrams) {
        if self.now - self.pinged_at >= PINGS_EVERY
            && self.peers.iter().any(|peer| !peer.is_local())
        {
            self.pinged_at = self.now;
            let pings =
                self.peers.iter().flat_map(|peer| peer.seats.iter().map(|&id| (id, peer.ping())));
            self.broadcast(&ToClient::Pings(pings.collect()));
        }
        let speed = if self.is_running() { self.pacer.speed() } else { 0 };
        for peer in &mut self.peers {
            peer.feed(self.now, &self.stage, speed, socket);
            peer.transmit(self.now, socket);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.feed(&self.stage.poses);
        }
    }

    /// Puts another world on the stage, and sends it to everyone.
    pub(crate) fn replace_world(&mut self, world: World) {
        self.record_end();
        // A step that the old world never had keeps its late snapshots out of the new one.
        self.step += 1;
        self.settings.map = world.map().to_string();
        self.stage = Stage::new(world, self.step, &self.roster);
        self.inputs.clear();
        for index in 0..self.peers.len() {
            if self.peers[index].has_joined() {
                self.welcome(index);
            }
        }
        self.record_beginning();
    }

    fn record_end(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.hash(self.step, &self.stage.world);
        }
    }

    fn record_beginning(&mut self) {
        let opening = self.opening(Vec::new());
        if let Some(recorder) = &mut self.recorder {
            recorder.begin(&self.stage, &opening);
        }
    }
}
