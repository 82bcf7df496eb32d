use std::cell::RefMut;
use std::net::{Ipv4Addr, SocketAddrV4};

use ios::{Link, Listener, MAX_DATAGRAM, Udp};

use crate::ios::Ios;
use crate::network_model::{Datagram, EXAMPLE, Fault, HARDWARE_ADDRESS, Network};

pub(crate) const SERVER: SocketAddrV4 = SocketAddrV4::new(EXAMPLE, 27015);

pub(crate) struct Wii {
    pub(crate) ios: Ios<Network>,
    pub(crate) link: Link<Ios<Network>>,
    pub(crate) udp: Udp<Ios<Network>>,
    pub(crate) listener: Listener<Ios<Network>>,
}

impl Wii {
    pub(crate) fn new() -> Self {
        let ios = Ios::new(Network::default());
        let link = Link::new(ios.clone());
        Self { udp: Udp::new(link.clone()), listener: Listener::new(link.clone()), link, ios }
    }

    pub(crate) fn online() -> Self {
        let mut wii = Self::new();
        assert_eq!(wii.reach("192.0.2.7"), Ok(EXAMPLE));
        wii
    }

    fn reach(&mut self, host: &str) -> Result<Ipv4Addr, String> {
        self.ios.until(|| self.udp.reach(host)).map_err(|error| error.to_string())
    }

    pub(crate) fn network(&self) -> RefMut<'_, Network> {
        RefMut::map(self.ios.kernel(), |kernel| &mut kernel.devices)
    }

    pub(crate) fn set_fault(&self, fault: Option<Fault>) {
        self.network().fault = fault;
    }

    pub(crate) fn deliver(&self, datagrams: impl IntoIterator<Item = Datagram>) {
        let port = self.network().private_port();
        self.network().deliver(port, datagrams);
    }

    pub(crate) fn sent(&self) -> Vec<Datagram> {
        let port = self.network().private_port();
        self.network().take_sent(port)
    }

    pub(crate) fn received(&mut self) -> Vec<Datagram> {
        all(|buffer| self.udp.receive(buffer))
    }
}

pub(crate) fn all(
    mut receive: impl FnMut(&mut [u8; MAX_DATAGRAM]) -> Option<(usize, SocketAddrV4)>,
) -> Vec<Datagram> {
    let mut buffer = [0; MAX_DATAGRAM];
    let next = || receive(&mut buffer).map(|(length, from)| (from, buffer[..length].to_vec()));
    std::iter::from_fn(next).collect()
}

#[test]
fn the_hardware_address_is_given_without_starting_the_network() {
    let wii = Wii::new();
    assert_eq!(wii.ios.run(ios::hardware_address(wii.ios.clone())), Ok(HARDWARE_ADDRESS));
    assert_eq!(wii.network().steps, 0);
    wii.ios.assert_nothing_is_left();
}

#[test]
fn a_broadcast_is_answered_from_any_address() {
    let mut wii = Wii::new();
    assert_eq!(wii.reach("255.255.255.255"), Ok(Ipv4Addr::BROADCAST));
    let question = (SocketAddrV4::new(Ipv4Addr::BROADCAST, 27015), vec![1]);
    wii.udp.send(question.0, &question.1);
    let answers = [(SERVER, vec![2]), ("192.168.1.9:27016".parse().unwrap(), vec![3])];
    wii.deliver(answers.clone());
    wii.ios.next_frame();
    assert_eq!((wii.sent(), wii.received()), (vec![question], answers.into()));
}

#[test]
fn names_and_numbers_are_reached() {
    let mut wii = Wii::online();
    assert_eq!(wii.reach("play.example"), Ok(EXAMPLE));
    for host in ["other.example", "", "play.example\0", &"a".repeat(254)] {
        assert_eq!(wii.reach(host), Err("no host of that name was found".into()));
    }
    assert_eq!(wii.reach("[::1]"), Err("the Wii has no IPv6".into()));
    assert_eq!(wii.ios.kernel().devices.sockets_opened, 1);
}

#[test]
fn bursts_pass_within_a_frame_in_order_and_without_allocating() {
    let mut wii = Wii::online();
    let allocations = wii.ios.kernel().allocations;
    for frame in 0..50u8 {
        let lengths = [1200, 0, 1, 1200, 1200, 33, 1200].into_iter().zip(frame..);
        let burst: Vec<_> = lengths.map(|(length, byte)| (SERVER, vec![byte; length])).collect();
        wii.deliver(burst.clone());
        burst.iter().for_each(|(to, datagram)| wii.udp.send(*to, datagram));
        wii.ios.next_frame();
        assert_eq!(wii.received(), burst);
        assert_eq!(wii.sent(), burst);
    }
    assert_eq!(wii.ios.kernel().allocations, allocations);
}

#[test]
fn what_does_not_fit_is_dropped() {
    let mut wii = Wii::online();
    wii.udp.send(SERVER, &[0; MAX_DATAGRAM + 1]);
    (0..40).for_each(|number| wii.udp.send(SERVER, &[number]));
    wii.deliver([(SERVER, vec![1; 1201]), (SERVER, vec![2])]);
    wii.ios.frames(5);
    assert_eq!(wii.received(), [(SERVER, vec![2])]);
    assert_eq!(wii.sent(), Vec::from_iter((0..16).map(|n| (SERVER, vec![n]))));
}

#[test]
fn each_failure_has_a_message_and_a_later_try_can_succeed() {
    for (fault, message) in [
        (Fault::NotSetUp, "no network (error -33 while joining the network); check the Internet"),
        (Fault::Silent, "no network (timed out while connecting)"),
        (Fault::NoLease, "no network (timed out while waiting for an address)"),
        (Fault::SilentNameServer, "timed out while looking up the name"),
    ] {
        let mut wii = Wii::new();
        wii.set_fault(Some(fault));
        let error = wii.reach("play.example").unwrap_err();
        assert!(error.starts_with(message), "{error}");
        wii.udp.send(SERVER, b"into the void");
        assert_eq!(wii.received(), []);
        wii.set_fault(None);
        assert_eq!(wii.reach("play.example"), Ok(EXAMPLE));
    }
}

#[test]
fn a_socket_that_lost_its_link_is_replaced() {
    let mut wii = Wii::online();
    wii.set_fault(Some(Fault::LinkLost));
    for _ in 0..20 {
        wii.udp.send(SERVER, b"lost");
        wii.ios.next_frame();
        assert_eq!(wii.received(), []);
    }
    assert!(!wii.link.is_up(), "the player hears of it before the server is missed");
    wii.set_fault(None);
    assert_eq!(wii.reach("play.example"), Ok(EXAMPLE));
    assert!(wii.link.is_up());
    assert_eq!(wii.ios.kernel().devices.sockets_opened, 2);
    wii.deliver([(SERVER, vec![7])]);
    wii.ios.next_frame();
    assert_eq!(wii.received(), [(SERVER, vec![7])]);
}

/// As in a search for games, which reaches for nothing once it has begun.
#[test]
fn a_socket_that_is_only_listened_to_comes_back_with_the_link() {
    let mut wii = Wii::online();
    for fault in [Some(Fault::LinkLost), None] {
        wii.set_fault(fault);
        for _ in 0..400 {
            wii.ios.next_frame();
            assert_eq!(wii.received(), []);
        }
    }
    assert!(wii.link.is_up());
    wii.deliver([(SERVER, vec![7])]);
    wii.ios.next_frame();
    assert_eq!(wii.received(), [(SERVER, vec![7])]);
}
