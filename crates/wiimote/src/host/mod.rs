//! The controller's life, and the four slots.

mod events;

use core::time::Duration;

use crate::bluetooth::{Command, Commands, Fragment};
use crate::link::Link;
use crate::news::Bulletin;
use crate::pairing::{Keys, Search};
use crate::remote::Remote;
use crate::{Address, Loss, News, Packet, SLOTS, Settings, State};

/// A longer frame counts as this long, so that it cannot use up a device's time to answer.
const LONGEST_FRAME: Duration = Duration::from_millis(100);
/// In a row, without a Remote connecting.
const MOST_RESETS: u8 = 3;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    Listening,
    /// The Remotes are being switched off; then the controller is reset.
    Stopping,
    Resetting,
    Stopped,
}

pub struct Host {
    settings: Settings,
    now: Duration,
    phase: Phase,
    resets: u8,
    commands: Commands,
    address: Address,
    /// How many packets the controller can hold.
    buffers: u16,
    keys: Keys,
    search: Option<Search>,
    links: [Option<Link>; SLOTS],
    /// Who had each slot last, and gets it back.
    owners: [Option<Address>; SLOTS],
    /// Data and events come by different ways, so a link's first packets can precede its news.
    early: heapless::Vec<u8, 64>,
    news: Bulletin,
}

impl Host {
    pub fn new(settings: Settings) -> Self {
        let mut host = Self {
            settings,
            now: Duration::ZERO,
            phase: Phase::Starting,
            resets: 0,
            commands: Commands::default(),
            address: Address::default(),
            buffers: 0,
            keys: Keys::default(),
            search: None,
            links: Default::default(),
            owners: [None; SLOTS],
            early: heapless::Vec::new(),
            news: Bulletin::default(),
        };
        host.restart();
        host
    }

    /// Takes one transfer of ACL packets.
    pub fn handle_data(&mut self, transfer: &[u8]) {
        for fragment in Fragment::all(transfer) {
            let mut links = self.links.iter_mut().flatten();
            if let Some(link) = links.find(|link| link.handle == Some(fragment.handle)) {
                link.handle_data(fragment, &mut self.news, self.now);
            } else if self.links.iter().flatten().any(|link| link.handle.is_none()) {
                _ = self.early.extend_from_slice(fragment.whole);
            }
        }
    }

    /// Call it once a frame, after handing over what has come.
    pub fn advance(&mut self, elapsed: Duration) {
        let elapsed = elapsed.min(LONGEST_FRAME);
        self.now += elapsed;
        if self.commands.is_overdue(self.now) {
            log::warn!("bluetooth: a command has no answer");
            self.restart();
        }
        for slot in 0..SLOTS {
            let Some(link) = &mut self.links[slot] else { continue };
            link.remote.advance(elapsed.as_secs_f32(), self.now);
            if link.is_running() {
                self.resets = 0;
                if core::mem::take(&mut link.is_new) {
                    self.search = None;
                }
            }
            if !link.advance(&mut self.commands, self.now) {
                self.free(slot, None);
            }
        }
        // The radio does one thing at a time.
        let is_pairing = self.links.iter().flatten().any(|link| link.is_new);
        let (commands, now) = (&mut self.commands, self.now);
        if self.search.take_if(|search| !is_pairing && !search.advance(commands, now)).is_some() {
            self.news.post(News::NoneFound);
        }
        if self.phase == Phase::Stopping && self.links.iter().all(Option::is_none) {
            self.commands.push(Command::Reset);
            self.phase = Phase::Resetting;
        }
    }

    /// The command that ends every link, whatever state a host is in. A Remote that has lost its
    /// link stops its motor and goes to sleep.
    pub fn reset_command() -> Packet {
        Command::Reset.encode()
    }

    /// The next HCI command to send.
    pub fn poll_command(&mut self) -> Option<Packet> {
        self.commands.poll(self.now)
    }

    /// The next ACL packet to send.
    pub fn poll_data(&mut self) -> Option<Packet> {
        let unsent: u16 = self.links.iter().flatten().map(|link| link.unsent).sum();
        // A Remote that has gone out of range must not hold all the buffers.
        let share = (self.buffers / SLOTS as u16).max(1);
        let links = self.links.iter_mut().flatten();
        let mut with_room = links.filter(|link| unsent < self.buffers && link.unsent < share);
        with_room.find_map(|link| link.poll_data(self.now))
    }

    pub fn poll_news(&mut self) -> Option<News> {
        self.news.take()
    }

    /// The Remote whose light is number `slot + 1`. Read it once a frame.
    pub fn read(&mut self, slot: usize) -> Option<State> {
        self.link(slot).filter(|link| link.is_running())?.remote.read()
    }

    pub fn set_rumble(&mut self, slot: usize, is_on: bool) {
        let is_on = is_on && self.settings.has_rumble;
        self.link(slot).into_iter().for_each(|link| link.remote.set_rumble(is_on));
    }

    /// Any of its buttons brings it back.
    pub fn switch_off(&mut self, slot: usize) {
        if let Some(Some(link)) = self.links.get_mut(slot) {
            link.hang_up(Loss::SwitchedOff, &mut self.commands, self.now);
        }
    }

    /// Looks for a Remote to pair with, as the console's SYNC button does.
    pub fn search(&mut self) {
        if self.phase == Phase::Listening && self.search.is_none() {
            self.search = Some(Search::new(self.now));
            self.news.post(News::Searching);
        }
    }

    /// Begins to switch the Remotes off, and to leave the controller as the next program expects.
    pub fn stop(&mut self) {
        if matches!(self.phase, Phase::Starting | Phase::Listening) {
            (0..SLOTS).for_each(|slot| self.switch_off(slot));
            (self.phase, self.search) = (Phase::Stopping, None);
        }
    }

    /// Whether it has stopped or failed, and will say nothing more.
    pub fn has_stopped(&self) -> bool {
        self.phase == Phase::Stopped
    }

    fn link(&mut self, slot: usize) -> Option<&mut Link> {
        self.links.get_mut(slot)?.as_mut()
    }

    /// The loader leaves the controller in any state, and so does a fault.
    fn restart(&mut self) {
        (0..SLOTS).for_each(|slot| self.free(slot, None));
        (self.commands, self.search) = (Commands::default(), None);
        if !matches!(self.phase, Phase::Starting | Phase::Listening) {
            self.phase = Phase::Stopped;
        } else if self.resets == MOST_RESETS {
            self.phase = Phase::Stopped;
            self.news.post(News::Failed);
        } else {
            (self.phase, self.resets) = (Phase::Starting, self.resets + 1);
            self.commands.push(Command::Reset);
        }
    }

    /// Gives a slot to a Remote, if there is one: its own, or else nobody's, or else any.
    fn admit(&mut self, address: Address, is_new: bool) -> bool {
        // One that calls again has lost its old link, whether or not the controller has said so.
        if let Some(stale) = self.slot_of(|link| link.address == address) {
            self.free(stale, None);
        }
        let free = (0..SLOTS).filter(|&slot| self.links[slot].is_none());
        let claim =
            |&slot: &usize| (self.owners[slot] != Some(address), self.owners[slot].is_some());
        let Some(slot) = free.min_by_key(claim) else { return false };
        let remote = Remote::new(slot, &self.settings, self.now);
        self.links[slot] = Some(Link::new(address, is_new, remote, self.now));
        true
    }

    fn slot_of(&self, is_it: impl Fn(&Link) -> bool) -> Option<usize> {
        self.links.iter().position(|link| link.as_ref().is_some_and(&is_it))
    }

    fn free(&mut self, slot: usize, reason: Option<u8>) {
        let Some(link) = self.links[slot].take() else { return };
        if let Some(news) = link.obituary(slot, reason) {
            self.owners[slot] = Some(link.address);
            self.news.post(news);
        }
    }
}
