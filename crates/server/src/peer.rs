//! One connection, and the snapshots that go down it.

use alloc::vec::Vec;

use glam::Vec3;
use net::{Connection, Datagrams, Limiter, MILLISECOND, Micros, PACKET_OVERHEAD, PublicKey};
use protocol::snapshot::{Feed, Pace};
use protocol::{ControlRuns, Farewell, MAX_SEATS, Message, SAME_MACHINE, SNAPSHOT_STEPS, Step};
use sim::PlayerId;

use crate::controls::ControlQueue;
use crate::panorama::Screen;
use crate::stage::Stage;

const UDP_AND_IP_HEADERS: usize = 28;
const SNAPSHOT_TIME: Micros = SNAPSHOT_STEPS as Micros * protocol::STEP_TIME;
/// Steps between snapshots while nothing moves. It is no multiple of a usual frame, so a client
/// still sees some of them arrive just in time, and learns the true lag.
const STILL_STEPS: Step = 9;
/// Snapshots go at least this often even if time stops, to carry acknowledgements.
const LONGEST_QUIET: Micros = 65 * MILLISECOND;
/// Far above what a client sends. Packets past it are dropped unread.
const PACKETS: Limiter = Limiter::new(400, 400);
/// Messages past this end the connection.
const MESSAGES: Limiter = Limiter::new(40, 80);
/// Chat and commands past this are dropped.
const LINES: Limiter = Limiter::new(2, 8);

pub(crate) enum Phase {
    /// Has yet to say who it is.
    Arriving,
    /// Has been sent the world as it was at `step`.
    Loading {
        step: Step,
        feed: Feed,
    },
    Playing {
        feed: Feed,
    },
}

pub(crate) struct Peer {
    pub(crate) connection: Connection,
    pub(crate) key: PublicKey,
    pub(crate) since: Micros,
    pub(crate) phase: Phase,
    /// None for a spectator.
    pub(crate) seats: Vec<PlayerId>,
    pub(crate) watching: Vec3,
    /// When that stops counting, beside where its players are.
    pub(crate) watching_until: Micros,
    pub(crate) screen: Screen,
    pub(crate) controls: ControlQueue,
    /// Set to end the connection, for this reason.
    pub(crate) farewell: Option<Farewell>,
    pub(crate) messages: Limiter,
    pub(crate) lines: Limiter,
    packets: Limiter,
    bandwidth: Limiter,
    /// Shifts its snapshots by a step or two, so that the work for all peers is spread evenly.
    stagger: Step,
    last_snapshot: (Step, Micros),
    bytes_per_second: f32,
}

impl Peer {
    pub(crate) fn new(
        now: Micros,
        (connection, key): (Connection, PublicKey),
        kilobits_per_second: u32,
        stagger: Step,
    ) -> Self {
        let rate = kilobits_per_second.saturating_mul(1000 / 8);
        Self {
            connection,
            key,
            since: now,
            phase: Phase::Arriving,
            seats: Vec::new(),
            watching: Vec3::ZERO,
            watching_until: Micros::MIN,
            screen: Screen::default(),
            controls: ControlQueue::default(),
            farewell: None,
            messages: MESSAGES,
            lines: LINES,
            packets: PACKETS,
            bandwidth: Limiter::new(rate, rate / 40),
            stagger: stagger % SNAPSHOT_STEPS,
            last_snapshot: (0, now),
            bytes_per_second: 0.0,
        }
    }

    pub(crate) fn is_local(&self) -> bool {
        self.connection.peer() == SAME_MACHINE
    }

    pub(crate) fn has_joined(&self) -> bool {
        !matches!(self.phase, Phase::Arriving)
    }

    pub(crate) fn is_playing(&self) -> bool {
        matches!(self.phase, Phase::Playing { .. })
    }

    pub(crate) fn ping(&self) -> u16 {
        let round_trip = self.connection.round_trip().filter(|_| !self.is_local()).unwrap_or(0);
        (round_trip / MILLISECOND).min(u16::MAX.into()) as u16
    }

    pub(crate) fn kilobits_per_second(&self) -> f32 {
        self.bytes_per_second * 8.0 / 1000.0
    }

    pub(crate) fn send(&mut self, message: &impl Message) {
        self.connection.send_message(&message.to_bytes());
    }

    /// Its bytes are taken from those of the snapshots.
    pub(crate) fn send_bulletin(&mut self, now: Micros, bytes: &[u8], socket: &mut dyn Datagrams) {
        self.connection.send_bulletin(now, bytes, socket);
        self.bandwidth.spend(bytes.len() + PACKET_OVERHEAD + UDP_AND_IP_HEADERS);
    }

    /// Whether the datagram, which came from its address, was this peer's.
    pub(crate) fn handle(&mut self, now: Micros, step: Step, datagram: &[u8]) -> bool {
        if self.packets.available(now) <= 0 && !self.is_local() {
            return true;
        }
        let is_ours = self.connection.handle(now, datagram, |payload| {
            let runs = ControlRuns::read(payload);
            runs.inspect(|runs| self.controls.insert(step, runs)).is_some() || payload.is_empty()
        });
        // Only what is genuine counts, or a forger could use up this peer's allowance.
        self.packets.spend(is_ours.into());
        while let Some(number) = self.connection.poll_acknowledged() {
            if let Phase::Playing { feed } = &mut self.phase {
                feed.acknowledge(number);
            }
        }
        is_ours
    }

    /// Sends the messages that are due. They wait for a snapshot that is about to go, before which
    /// their news cannot be shown, so that no one step sends a broadcast to every peer.
    pub(crate) fn transmit(&mut self, now: Micros, socket: &mut dyn Datagrams) {
        let is_between_snapshots = (1..SNAPSHOT_TIME).contains(&(now - self.last_snapshot.1));
        if !(is_between_snapshots && self.is_playing()) || self.is_local() {
            self.connection.transmit(now, socket);
        }
    }

    /// Sends a snapshot if one is due.
    pub(crate) fn feed(
        &mut self,
        now: Micros,
        stage: &Stage,
        speed: u8,
        socket: &mut dyn Datagrams,
    ) {
        let is_local = self.is_local();
        let Phase::Playing { feed } = &mut self.phase else { return };
        let (step, (last_step, last_time)) = (stage.poses.step(), self.last_snapshot);
        let interval = if feed.is_still(&stage.poses) { STILL_STEPS } else { SNAPSHOT_STEPS };
        let turn = |step: Step| (step + self.stagger) / interval;
        let is_its_turn = turn(step) != turn(last_step);
        if !(is_its_turn || is_local && step != last_step || now - last_time >= LONGEST_QUIET) {
            return;
        }

        let mut focus = [self.watching; MAX_SEATS + 1];
        for (point, &seat) in focus.iter_mut().zip(&self.seats) {
            *point = stage.world.player(seat).map_or(*point, |player| player.view().position);
        }
        let has_camera = self.seats.is_empty() || now < self.watching_until;
        let focus = &focus[..self.seats.len() + usize::from(has_camera)];
        let (controls_until, slack) = (self.controls.until(), self.controls.take_slack());
        let overhead = PACKET_OVERHEAD + UDP_AND_IP_HEADERS;
        let allowed = (self.bandwidth.available(now).max(0) as usize).saturating_sub(overhead);
        let budget = if is_local { usize::MAX } else { allowed };
        let mut bytes = 0;
        feed.snapshot(
            &stage.poses,
            Pace { speed, controls_until, slack },
            focus,
            budget,
            |packet| {
                bytes += packet.len() + overhead;
                self.connection.send_packet(now, packet, socket)
            },
        );
        self.bandwidth.spend(bytes);

        // An average that forgets in about a second.
        let seconds = ((now - last_time) as f32 / 1e6).min(1.0);
        self.bytes_per_second += bytes as f32 - self.bytes_per_second * seconds;
        self.last_snapshot = (step, now);
    }
}
