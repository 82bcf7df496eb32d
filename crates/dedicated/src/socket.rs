//! A UDP socket that never blocks, and a way to sleep until it has something.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use mio::net::UdpSocket;
use mio::{Events, Interest, Poll, Token, Waker};
use net::{Datagrams, MAX_DATAGRAM, Micros};
use socket2::{Domain, Type};

/// Holds a flood for long enough that players' packets are not pushed out between two reads.
const RECEIVE_BUFFER: usize = 2 << 20;
/// Some systems report an earlier send's failure, or a long datagram, as an error of a read.
const ERRORS_SKIPPED: usize = 64;

pub struct Socket {
    udp: UdpSocket,
    /// Whether the last read found nothing. The system wakes a sleeper only for new datagrams.
    is_drained: bool,
}

impl Socket {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = socket2::Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
        socket.set_nonblocking(true)?;
        if address.is_ipv4() {
            socket.set_broadcast(true)?;
        }
        // The system's own size will do if it refuses ours.
        let _ = socket.set_recv_buffer_size(RECEIVE_BUFFER);
        socket.bind(&address.into())?;
        Ok(Self { udp: UdpSocket::from_std(socket.into()), is_drained: false })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.udp.local_addr()
    }
}

impl Datagrams for Socket {
    fn send(&mut self, to: SocketAddr, datagram: &[u8]) {
        // To the protocol, a failure is one more lost packet.
        let _ = self.udp.send_to(datagram, to);
    }

    fn receive(&mut self, buffer: &mut [u8; MAX_DATAGRAM]) -> Option<(usize, SocketAddr)> {
        for _ in 0..ERRORS_SKIPPED {
            let read = self.udp.recv_from(buffer);
            self.is_drained = read.as_ref().is_err_and(|error| !is_about_one_datagram(error));
            match read {
                Err(error) if error.kind() != ErrorKind::WouldBlock => {}
                read => return read.ok(),
            }
        }
        None
    }
}

/// Windows queues these among the datagrams, so more may wait behind any number of them: a long
/// datagram, or a send that expired on its way or found nobody there.
fn is_about_one_datagram(error: &io::Error) -> bool {
    const WSAEMSGSIZE: i32 = 10040;
    const WSAENETRESET: i32 = 10052;
    const WSAECONNRESET: i32 = 10054;
    cfg!(windows)
        && matches!(error.raw_os_error(), Some(WSAEMSGSIZE | WSAENETRESET | WSAECONNRESET))
}

/// Sleeps until a time, a datagram or a nudge from another thread.
pub struct Waiter {
    poll: Poll,
    events: Events,
    waker: Arc<Waker>,
}

impl Waiter {
    pub fn new() -> io::Result<Self> {
        let poll = Poll::new()?;
        let waker = Arc::new(Waker::new(poll.registry(), Token(0))?);
        Ok(Self { poll, events: Events::with_capacity(4), waker })
    }

    pub fn watch(&self, socket: &mut Socket) -> io::Result<()> {
        self.poll.registry().register(&mut socket.udp, Token(1), Interest::READABLE)
    }

    /// Something that ends a wait, from any thread.
    pub fn nudger(&self) -> impl Fn() + Clone + Send + Sync + use<> {
        let waker = self.waker.clone();
        move || drop(waker.wake())
    }

    /// `socket` is the one being watched, if any is.
    pub fn wait(&mut self, span: Micros, socket: Option<&Socket>) {
        if socket.is_none_or(|socket| socket.is_drained) {
            // Only a signal makes this fail, and that is a reason to wake.
            let _ =
                self.poll.poll(&mut self.events, Some(Duration::from_micros(span.max(0) as u64)));
        }
    }
}

/// Where others can reach a socket bound to `address`: for "any", this machine on its LAN.
pub fn address_for_friends(address: SocketAddr) -> SocketAddr {
    if !address.ip().is_unspecified() {
        return address;
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = interfaces.iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(ip) => {
            Some(((ip.is_loopback(), !interface.is_oper_up(), ip.is_link_local()), ip))
        }
        IpAddr::V6(_) => None,
    });
    let best = usable.min_by_key(|(drawbacks, _)| *drawbacks);
    (best.map_or(Ipv4Addr::LOCALHOST, |(_, ip)| ip), address.port()).into()
}
