//! A client with a frame rate and a clock of its own, and hands that a test moves.

use asset::Pose;
use client::{Client, Ending, Event, Replica};
use glam::Vec2;
use net::{Datagrams, Micros, SECOND};
use protocol::{Couch, ScenePlayer};
use sim::Controls;

use super::Port;

pub struct Bot<P = Port> {
    pub client: Client,
    pub port: P,
    /// Gives the controls at each frame, from the time on the network's clock.
    pub hands: Box<dyn FnMut(Micros) -> Couch>,
    /// Real time from one frame to the next.
    pub frame_time: Micros,
    /// How many millionths its clock runs fast.
    pub drift: i64,
    /// A test can put it off, as a machine that is suspended does.
    pub next_frame: Micros,
    pub events: Vec<Event>,
}

impl<P: Datagrams> Bot<P> {
    pub fn new(client: Client, port: P, now: Micros) -> Self {
        Self {
            client,
            port,
            hands: Box::new(|_| Couch::default()),
            frame_time: SECOND / 60,
            drift: 0,
            next_frame: now,
            events: Vec::new(),
        }
    }

    /// Its own clock started a day before the network's.
    pub fn clock(&self, now: Micros) -> Micros {
        86_400 * SECOND + now + now * self.drift / 1_000_000
    }

    pub fn frame(&mut self, now: Micros) {
        let (own, couch) = (self.clock(now), (self.hands)(now));
        self.client.send(own, &couch, &mut self.port);
        self.client.show(own, &mut self.port);
        self.events.extend(std::iter::from_fn(|| self.client.poll_event()));
        self.next_frame = now + self.frame_time;
    }

    /// Holds the same controls in every seat.
    pub fn hold(&mut self, controls: Controls) {
        self.hands = Box::new(move |_| [controls; _]);
    }

    /// Plays as a restless person does: stick and view always moving, with a jump now and then.
    pub fn roam(&mut self, seed: u64) {
        self.hands =
            Box::new(move |now| std::array::from_fn(|seat| roaming(seed + seat as u64, now)));
    }

    pub fn world(&self) -> &Replica {
        self.client.world().unwrap_or_else(|| panic!("not in a world, after {:?}", self.events))
    }

    /// Its first player, once that is in the scene.
    pub fn player(&self) -> Option<&ScenePlayer> {
        let world = self.client.world()?;
        world.scene().player(*world.seats().first()?)
    }

    /// Where it sees the player of this name.
    pub fn sees(&self, name: &str) -> Option<Pose> {
        let world = self.client.world()?;
        world.pose(world.scene().players().iter().find(|player| *player.name == *name)?.body)
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.events
            .iter()
            .find_map(|event| if let Event::Ended(ending) = event { Some(ending) } else { None })
    }

    /// Whether a line with `words` in it was said to it.
    pub fn heard(&self, words: &str) -> bool {
        self.events
            .iter()
            .any(|event| matches!(event, Event::Chat { text, .. } if text.contains(words)))
    }
}

pub(super) fn roaming(seed: u64, now: Micros) -> Controls {
    let time = now as f32 / SECOND as f32 + seed as f32 * 7.3;
    let wave = |rate: f32| libm::sinf(time * rate);
    let stick = Vec2::new(wave(1.3) * 0.8, 0.6 + wave(0.7) * 0.4);
    let is_at = |period: f32| time % period < 0.1;
    let buttons = (u8::from(is_at(3.1)) * Controls::JUMP)
        | (u8::from(is_at(11.3)) * Controls::SWITCH)
        | (u8::from(is_at(17.9)) * Controls::RESET);
    Controls { buttons, ..Controls::moving(stick).looking(wave(0.23) * 3.0, wave(0.9) * 0.3 - 0.3) }
}
