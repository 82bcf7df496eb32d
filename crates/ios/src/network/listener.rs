//! A host's socket, on the port that friends are told.

use core::net::SocketAddrV4;
use core::task::{Poll, ready};

use super::socket::{MAX_DATAGRAM, Rings, Socket};
use super::{Link, NetworkError, REOPEN_PAUSE, Task};
use crate::Ipc;
use crate::device::pause;

/// For ten guests, counting spectators. In: a datagram a frame from each, through a frame five
/// times as long as it should be. Out: four of a snapshot and one of messages for each, and then
/// three of farewell.
const RINGS: Rings = Rings { incoming: 50, outgoing: 80 };

type Opened<I> = (Socket<I>, SocketAddrV4);

enum State<I: Ipc> {
    Closed,
    Opening(u16, Task<Opened<I>>),
    Open(Opened<I>),
    /// The network was lost while it was open.
    Reopening(Task<Opened<I>>),
}

/// Sends and receives nothing until it [`listen`](Self::listen)s.
pub struct Listener<I: Ipc> {
    link: Link<I>,
    state: State<I>,
}

impl<I: Ipc> Listener<I> {
    pub fn new(link: Link<I>) -> Self {
        Self { link, state: State::Closed }
    }

    /// Brings the network up if need be, takes `port` in place of any other, and gives the
    /// console's address. Call it until it is ready.
    pub fn listen(&mut self, port: u16) -> Poll<Result<SocketAddrV4, NetworkError>> {
        loop {
            match &mut self.state {
                State::Open((_, address)) if address.port() == port => {
                    return Poll::Ready(Ok(*address));
                }
                State::Opening(wanted, task) if *wanted == port => {
                    let opened = ready!(task.step());
                    self.state = State::Closed;
                    self.state = State::Open(opened?);
                }
                _ => self.state = State::Opening(port, Task::new(open(self.link.clone(), port))),
            }
        }
    }

    /// Gives the port back once everything that was sent has gone. That needs no further call.
    pub fn close(&mut self) {
        self.state = State::Closed;
    }

    /// Drops a datagram that is too long, or that finds 80 others still waiting to go.
    pub fn send(&mut self, to: SocketAddrV4, datagram: &[u8]) {
        if let State::Open((socket, _)) = &mut self.state {
            socket.send(to, datagram);
        }
    }

    /// The length and sender of the oldest waiting datagram. After a drop of the network, as of
    /// Wi-Fi, these calls also work at getting the port back.
    pub fn receive(&mut self, buffer: &mut [u8; MAX_DATAGRAM]) -> Option<(usize, SocketAddrV4)> {
        match &mut self.state {
            State::Open((socket, address)) if socket.is_lost() => {
                log::warn!("network: lost while hosting");
                self.link.lose(socket.stack());
                let ipc = socket.stack().ipc().clone();
                let task = Task::new(reopen(ipc, self.link.clone(), address.port()));
                self.state = State::Reopening(task);
            }
            State::Open((socket, _)) => return socket.receive(buffer),
            State::Reopening(task) => {
                if let Poll::Ready(opened) = task.step() {
                    self.state = opened.map_or(State::Closed, State::Open);
                }
            }
            State::Closed | State::Opening(..) => {}
        }
        None
    }
}

async fn open<I: Ipc>(link: Link<I>, port: u16) -> Result<Opened<I>, NetworkError> {
    let stack = link.up().await?;
    let opened = async {
        let address = SocketAddrV4::new(stack.own_address().await?, port);
        Ok((Socket::open(stack.clone(), Some(port), RINGS).await?, address))
    };
    opened.await.inspect_err(|error| link.lose_by(error, &stack))
}

async fn reopen<I: Ipc>(ipc: I, link: Link<I>, port: u16) -> Result<Opened<I>, NetworkError> {
    loop {
        pause(&ipc, REOPEN_PAUSE).await;
        if let Ok(opened) = open(link.clone(), port).await {
            return Ok(opened);
        }
    }
}
