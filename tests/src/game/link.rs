//! A network on virtual time, as bad as it is told to be, and the same for the same seed.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::net::SocketAddr;
use std::ops::Range;
use std::rc::Rc;
use std::task::Poll;

use fastrand::Rng;
use net::{Datagrams, MAX_DATAGRAM, MILLISECOND, Micros, Network, NetworkError};

pub(super) const UDP_AND_IP_HEADERS: u64 = 28;

/// What befalls each datagram between one machine and any other, in either direction.
#[derive(Clone, Debug, Default)]
pub struct Conditions {
    /// The mean round trip.
    pub ping: Micros,
    /// Each datagram's time of travel is spread evenly over a range this wide, which reorders them.
    pub jitter: Micros,
    pub loss: f32,
    /// The chance that a datagram starts a burst, in which all are lost for 20 to 120 ms.
    pub bursts: f32,
    pub duplicates: f32,
    /// Nothing that is sent in this time arrives.
    pub outage: Range<Micros>,
}

impl Conditions {
    pub fn ping(milliseconds: Micros) -> Self {
        Self { ping: milliseconds * MILLISECOND, ..Self::default() }
    }
}

/// Bytes with their UDP and IP headers, lost or not.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    pub sent: u64,
    pub received: u64,
}

/// Its time of arrival, its place among those sent, its sender and its bytes.
type Travelling = Reverse<(Micros, u64, SocketAddr, Vec<u8>)>;

#[derive(Default)]
struct Machine {
    conditions: Conditions,
    is_unplugged: bool,
    burst_until: Micros,
    coming: BinaryHeap<Travelling>,
    traffic: Traffic,
}

struct Wires {
    now: Micros,
    random: Rng,
    sent: u64,
    machines: BTreeMap<SocketAddr, Machine>,
}

impl Wires {
    /// The time of travel of each copy that gets through a machine's own link.
    fn cross(&mut self, address: SocketAddr) -> Vec<Micros> {
        let (now, random) = (self.now, &mut self.random);
        let machine = self.machines.entry(address).or_default();
        let Conditions { ping, jitter, loss, bursts, duplicates, ref outage } = machine.conditions;
        if random.f32() < bursts {
            machine.burst_until = now + random.i64(20..120) * MILLISECOND;
        }
        let is_lost = random.f32() < loss || now < machine.burst_until || outage.contains(&now);
        let copies = if is_lost || machine.is_unplugged {
            0
        } else {
            1 + usize::from(random.f32() < duplicates)
        };
        (0..copies).map(|_| ((ping - jitter) / 2 + random.i64(0..=jitter)).max(0)).collect()
    }

    fn carry(&mut self, from: SocketAddr, to: SocketAddr, datagram: &[u8]) {
        let size = datagram.len() as u64 + UDP_AND_IP_HEADERS;
        self.machines.entry(to).or_default().traffic.received += size;
        for first in self.cross(from) {
            for second in self.cross(to) {
                self.sent += 1;
                let travelling =
                    Reverse((self.now + first + second, self.sent, from, datagram.into()));
                self.machines.entry(to).or_default().coming.push(travelling);
            }
        }
    }
}

#[derive(Clone)]
pub struct Lan(Rc<RefCell<Wires>>);

impl Lan {
    pub fn new(seed: u64) -> Self {
        let wires =
            Wires { now: 0, random: Rng::with_seed(seed), sent: 0, machines: BTreeMap::new() };
        Self(Rc::new(RefCell::new(wires)))
    }

    pub fn now(&self) -> Micros {
        self.0.borrow().now
    }

    pub fn advance_to(&self, now: Micros) {
        self.0.borrow_mut().now = now;
    }

    /// A socket on a new machine.
    pub fn port(&self, port: u16, conditions: Conditions) -> Port {
        let machines = &mut self.0.borrow_mut().machines;
        let [.., high, low] = (machines.len() + 1).to_be_bytes();
        let address = SocketAddr::from(([127, 1, high, low], port));
        machines.insert(address, Machine { conditions, ..Machine::default() });
        Port { lan: self.clone(), address }
    }
}

#[derive(Clone)]
pub struct Port {
    lan: Lan,
    pub address: SocketAddr,
}

impl Port {
    fn with<T>(&self, action: impl FnOnce(&mut Machine) -> T) -> T {
        action(self.lan.0.borrow_mut().machines.entry(self.address).or_default())
    }

    pub fn set_conditions(&self, conditions: Conditions) {
        self.with(|machine| machine.conditions = conditions);
    }

    /// Unlike an outage further along, the machine knows of it.
    pub fn set_unplugged(&self, is_unplugged: bool) {
        self.with(|machine| machine.is_unplugged = is_unplugged);
    }

    /// Since the last call.
    pub fn take_traffic(&self) -> Traffic {
        self.with(|machine| std::mem::take(&mut machine.traffic))
    }

    pub fn next_arrival(&self) -> Option<Micros> {
        self.with(|machine| machine.coming.peek().map(|Reverse((due, ..))| *due))
    }
}

impl Datagrams for Port {
    fn send(&mut self, to: SocketAddr, datagram: &[u8]) {
        assert!(datagram.len() <= MAX_DATAGRAM, "a datagram of {} bytes", datagram.len());
        self.with(|machine| machine.traffic.sent += datagram.len() as u64 + UDP_AND_IP_HEADERS);
        let mut wires = self.lan.0.borrow_mut();
        if !matches!(to, SocketAddr::V4(to) if to.ip().is_broadcast()) {
            return wires.carry(self.address, to, datagram);
        }
        let listening: Vec<_> =
            wires.machines.keys().copied().filter(|a| a.port() == to.port()).collect();
        listening.into_iter().for_each(|to| wires.carry(self.address, to, datagram));
    }

    fn receive(&mut self, buffer: &mut [u8; MAX_DATAGRAM]) -> Option<(usize, SocketAddr)> {
        self.next_arrival().filter(|&due| due <= self.lan.now())?;
        let Reverse((_, _, from, datagram)) = self.with(|machine| machine.coming.pop())?;
        buffer[..datagram.len()].copy_from_slice(&datagram);
        Some((datagram.len(), from))
    }
}

impl Network for Port {
    fn reach(&mut self, host: &str, port: u16) -> Poll<Result<SocketAddr, NetworkError>> {
        if !self.has_link() {
            return Poll::Ready(Err(NetworkError("the cable is out".into())));
        }
        let unknown = |_| NetworkError(format!("no machine is called {host}"));
        Poll::Ready(host.parse().map(|ip| SocketAddr::new(ip, port)).map_err(unknown))
    }

    fn has_link(&self) -> bool {
        self.with(|machine| !machine.is_unplugged)
    }
}

impl net::Listener for Port {
    fn listen(&mut self, _: u16) -> Poll<Result<SocketAddr, NetworkError>> {
        Poll::Ready(Ok(self.address))
    }

    fn close(&mut self) {}
}
