//! Who has which pad, and which part of the screen.
//!
//! The first player has every device that nobody else has. Start on a pad other than the one
//! that they play with gives that pad a player of its own.

use alloc::{format, vec, vec::Vec};

use client::Replica;
use draw::Rect;
use glam::{Vec2, vec2};
use protocol::{MAX_SEATS, Name, ToServer};
use ui::{Painter, centred, palette};

use super::seat::Seat;
use crate::bindings::{Action, Devices, Intent};
use crate::input::PORTS;

/// Seconds after which the first player's device is taken to have been put down.
const PUT_DOWN_AFTER: f32 = 30.0;
/// Seconds that a new player waits for the server to make room.
const PATIENCE: f32 = 5.0;
/// Seconds without their pad after which a player has left.
const GONE_AFTER: f32 = 20.0;
const DIVIDER: f32 = 4.0;

pub(super) struct Seating {
    /// Never empty.
    pub(super) seats: Vec<Seat>,
    /// What the first player plays with, and the seconds since they last did.
    lead: Option<(Devices, f32)>,
    /// Seconds since the server was asked for another player.
    asked: Option<f32>,
}

impl Default for Seating {
    fn default() -> Self {
        Self { seats: vec![Seat::new(Devices::NONE)], lead: None, asked: None }
    }
}

fn is_used(intent: Intent) -> bool {
    intent.presses_anything() || intent.movement() != Vec2::ZERO
}

impl Seating {
    pub(super) fn devices(&self, seat: usize) -> Devices {
        match seat {
            0 => self.seats.iter().fold(Devices::ALL, |left, seat| left.without(seat.pad)),
            _ => self.seats[seat].pad,
        }
    }

    pub(super) fn watch(&mut self, intent: Intent, seconds: f32) {
        self.asked = self.asked.map(|waited| waited + seconds);
        let is_plugged = |device: Devices| {
            (0..PORTS).all(|port| device != Devices::pad(port) || intent.input.pads[port].is_some())
        };
        for seat in &mut self.seats {
            seat.unplugged_for =
                if is_plugged(seat.pad) { 0.0 } else { seat.unplugged_for + seconds };
        }
        self.lead = match self.lead {
            Some((device, _)) if is_used(intent.only(device)) => Some((device, 0.0)),
            Some((device, idle)) if is_plugged(device) && idle < PUT_DOWN_AFTER => {
                Some((device, idle + seconds))
            }
            _ if intent.input == intent.last => None,
            _ => self.devices(0).each().find(|&one| is_used(intent.only(one))).map(|it| (it, 0.0)),
        };
    }

    /// The ports of pads that could join.
    fn spare_ports(&self, intent: Intent) -> impl Iterator<Item = usize> {
        let lead = self.lead.filter(|_| self.seats.len() < MAX_SEATS);
        let spare = lead.map_or(Devices::NONE, |(lead, _)| self.devices(0).without(lead));
        (0..PORTS).filter(move |&it| spare.has(Devices::pad(it)) && intent.input.pads[it].is_some())
    }

    pub(super) fn spare_port(&self, intent: Intent) -> Option<usize> {
        self.spare_ports(intent).next()
    }

    pub(super) fn intercept(&mut self, intent: Intent) -> bool {
        let starts = |pad: &Devices| intent.only(*pad).presses(Action::Menu);
        let joiner = self.spare_ports(intent).map(Devices::pad).find(starts);
        self.seats.extend(joiner.map(Seat::new));
        let mut is_taken = joiner.is_some();
        for index in 0..self.seats.len() {
            is_taken |= starts(&self.devices(index)) && self.seats[index].close_menu();
        }
        is_taken
    }

    /// Matches the seats to the server's players, and asks it for those that are lacking.
    pub(super) fn follow(&mut self, world: &Replica, name: &Name, outbox: &mut Vec<ToServer>) {
        let is_there = |seat: &Seat| seat.player.is_some_and(|id| world.seats().contains(&id));
        self.seats.retain(|seat| !seat.is_leaving || is_there(seat));
        for (place, seat) in self.seats.iter_mut().enumerate() {
            let player = world.seats().get(place).copied();
            if core::mem::replace(&mut seat.player, player) != player {
                self.asked = None;
            }
            if seat.unplugged_for > GONE_AFTER && !core::mem::replace(&mut seat.is_leaving, true) {
                outbox.extend(player.map(ToServer::RemoveSeat));
            }
        }
        let waiting = self.seats.iter().position(|seat| seat.player.is_none());
        match (waiting.filter(|_| !world.seats().is_empty()), self.asked) {
            (None, _) => self.asked = None,
            (Some(seat), None) => {
                let room = Name::MAX_CHARACTERS - " 4".len();
                outbox.push(ToServer::AddSeat(Name::new(&format!("{name:.room$} {}", seat + 1))));
                self.asked = Some(0.0);
            }
            // The server has said why in the chat.
            (Some(seat @ 1..), Some(PATIENCE..)) => {
                self.seats.remove(seat);
                self.asked = None;
            }
            _ => {}
        }
    }
}

/// Two players are side by side on a wide screen, and otherwise one above the other.
pub(super) fn area(seat: usize, seats: usize, canvas: Vec2) -> Rect {
    let columns = match seats {
        1 => 1,
        2 if canvas.x < 1.6 * canvas.y => 1,
        _ => 2,
    };
    let size = canvas / vec2(columns as f32, seats.div_ceil(columns) as f32);
    let min = size * vec2((seat % columns) as f32, (seat / columns) as f32);
    Rect { min, max: min + size }
}

pub(super) fn draw_dividers(painter: &mut Painter, views: usize) {
    let canvas = painter.screen().max;
    if views == 3 {
        let spare = area(3, 4, canvas);
        painter.fill(spare, palette::PANEL);
        painter.logo(spare.min.midpoint(spare.max) - vec2(12.0, 10.0), 220.0);
    }
    let first = area(0, views.max(1), canvas).max;
    if first.x < canvas.x {
        painter.fill(centred(canvas / 2.0, vec2(DIVIDER, canvas.y)), palette::INK);
    }
    if first.y < canvas.y {
        painter.fill(centred(canvas / 2.0, vec2(canvas.x, DIVIDER)), palette::INK);
    }
}
