//! The game's network, on IOS's sockets.

use alloc::{boxed::Box, rc::Rc, string::ToString};
use core::net::SocketAddr;
use core::pin::Pin;
use core::task::Poll;

use net::{Datagrams, MAX_DATAGRAM, NetworkError};

use super::mailbox::Mailbox;
use super::{Tcp, poll_once};

/// A player's socket.
pub struct Network {
    link: Rc<ios::Link<Mailbox>>,
    socket: ios::Udp<Mailbox>,
}

impl Network {
    pub(crate) fn new() -> Self {
        let link = ios::Link::new(Mailbox);
        Self { socket: ios::Udp::new(link.clone()), link: Rc::new(link) }
    }

    /// A host's socket, beside this one.
    pub fn listener(&self) -> Listener {
        Listener(ios::Listener::new(ios::Link::clone(&self.link)))
    }

    pub(crate) fn tcp(&self) -> Tcp {
        Tcp(Rc::downgrade(&self.link))
    }
}

impl Datagrams for Network {
    fn send(&mut self, to: SocketAddr, datagram: &[u8]) {
        if let SocketAddr::V4(to) = to {
            self.socket.send(to, datagram);
        }
    }

    fn receive(&mut self, buffer: &mut [u8; MAX_DATAGRAM]) -> Option<(usize, SocketAddr)> {
        self.socket.receive(buffer).map(|(length, sender)| (length, sender.into()))
    }
}

impl net::Network for Network {
    fn reach(&mut self, host: &str, port: u16) -> Poll<Result<SocketAddr, NetworkError>> {
        self.socket.reach(host).map_ok(|address| (address, port).into()).map_err(in_words)
    }

    fn has_link(&self) -> bool {
        self.link.is_up()
    }
}

/// A host's socket.
pub struct Listener(ios::Listener<Mailbox>);

impl Datagrams for Listener {
    fn send(&mut self, to: SocketAddr, datagram: &[u8]) {
        if let SocketAddr::V4(to) = to {
            self.0.send(to, datagram);
        }
    }

    fn receive(&mut self, buffer: &mut [u8; MAX_DATAGRAM]) -> Option<(usize, SocketAddr)> {
        self.0.receive(buffer).map(|(length, sender)| (length, sender.into()))
    }
}

impl net::Listener for Listener {
    fn listen(&mut self, port: u16) -> Poll<Result<SocketAddr, NetworkError>> {
        self.0.listen(port).map_ok(SocketAddr::from).map_err(in_words)
    }

    fn close(&mut self) {
        self.0.close();
    }
}

fn in_words(error: ios::NetworkError) -> NetworkError {
    NetworkError(error.to_string())
}

type Question = Pin<Box<dyn Future<Output = Result<[u8; 6], ios::Error>>>>;

/// The console's MAC address, on its way from IOS.
pub(crate) struct HardwareAddress {
    question: Option<Question>,
    answer: Option<[u8; 6]>,
}

impl HardwareAddress {
    pub(crate) fn ask() -> Self {
        let question: Question = Box::pin(ios::hardware_address(Mailbox));
        let mut asking = Self { question: Some(question), answer: None };
        asking.advance();
        asking
    }

    /// It takes two calls to IOS, and the second is made only here or in [`take`](Self::take).
    pub(crate) fn advance(&mut self) {
        if let Some(Poll::Ready(answer)) = self.question.as_mut().map(|it| poll_once(it.as_mut())) {
            self.answer = answer.inspect_err(|error| log::warn!("entropy: {error}")).ok();
            self.question = None;
        }
    }

    /// Gives the address once, when it has come.
    pub(crate) fn take(&mut self) -> Option<[u8; 6]> {
        self.advance();
        self.answer.take()
    }
}
