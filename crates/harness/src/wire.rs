use std::cell::RefCell;
use std::collections::VecDeque;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::task::Poll;

use net::{Datagrams, MAX_DATAGRAM, Network, NetworkError};

use crate::input::fill;

/// What each end takes the other's to be. No datagram leaves the process.
pub(crate) const ADDRESS: SocketAddr =
    SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), protocol::DEFAULT_PORT);

type Queue = Rc<RefCell<VecDeque<Vec<u8>>>>;

/// One end of a perfect link.
#[derive(Default)]
pub(crate) struct End {
    coming: Queue,
    going: Queue,
}

impl End {
    pub(crate) fn opposite(&self) -> Self {
        Self { coming: self.going.clone(), going: self.coming.clone() }
    }

    pub(crate) fn put(&self, datagram: &[u8]) {
        self.going.borrow_mut().push_back(datagram.into());
    }

    pub(crate) fn take(&self) -> Option<Vec<u8>> {
        self.coming.borrow_mut().pop_front()
    }
}

impl Datagrams for End {
    fn send(&mut self, _: SocketAddr, datagram: &[u8]) {
        assert!(datagram.len() <= MAX_DATAGRAM, "a datagram of {} bytes", datagram.len());
        self.put(datagram);
    }

    fn receive(&mut self, buffer: &mut [u8; MAX_DATAGRAM]) -> Option<(usize, SocketAddr)> {
        Some((fill(buffer, &self.take()?), ADDRESS))
    }
}

impl Network for End {
    fn reach(&mut self, _: &str, _: u16) -> Poll<Result<SocketAddr, NetworkError>> {
        Poll::Ready(Ok(ADDRESS))
    }
}
