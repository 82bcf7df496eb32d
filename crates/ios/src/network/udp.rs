//! A player's socket, on a port of no importance.

use alloc::{rc::Rc, string::String};
use core::cell::RefCell;
use core::net::{Ipv4Addr, SocketAddrV4};
use core::task::Poll;

use super::socket::{MAX_DATAGRAM, Rings, Socket};
use super::stack::{Stack, check_host};
use super::{Link, NetworkError, REOPEN_PAUSE, Task};
use crate::Ipc;
use crate::device::pause;

/// Four of the server's snapshots.
const RINGS: Rings = Rings { incoming: 16, outgoing: 16 };

/// Until [`reach`](Self::reach) has brought the network up, nothing is sent or received.
///
/// It can send to the broadcast address and hears from anyone. IOS needs no `SO_BROADCAST`.
pub struct Udp<I: Ipc> {
    link: Link<I>,
    socket: Shared<I>,
    search: Option<(String, Task<Ipv4Addr>)>,
    /// Gets a lost socket back, unless a search is to do that.
    mending: Option<Task<()>>,
}

impl<I: Ipc> Udp<I> {
    pub fn new(link: Link<I>) -> Self {
        Self { link, socket: Rc::default(), search: None, mending: None }
    }

    /// Brings the network up if need be, and finds `host`: a name or a numeric address. Call it
    /// until it is ready. After a result, or with another host, it starts afresh.
    pub fn reach(&mut self, host: &str) -> Poll<Result<Ipv4Addr, NetworkError>> {
        self.mending = None;
        self.search.take_if(|(wanted, _)| wanted != host);
        let (_, search) = self.search.get_or_insert_with(|| {
            (host.into(), Task::new(search(self.link.clone(), self.socket.clone(), host.into())))
        });
        let result = search.step();
        if result.is_ready() {
            self.search = None;
        }
        result
    }

    /// Drops a datagram that is too long, or that finds 16 others still waiting to go.
    pub fn send(&mut self, to: SocketAddrV4, datagram: &[u8]) {
        if let Some(socket) = &mut *self.socket.borrow_mut() {
            socket.send(to, datagram);
        }
    }

    /// The length and sender of the oldest waiting datagram. After a drop of the network, as of
    /// Wi-Fi, these calls also work at getting a socket back.
    pub fn receive(&mut self, buffer: &mut [u8; MAX_DATAGRAM]) -> Option<(usize, SocketAddrV4)> {
        if let Some(lost) = self.socket.borrow_mut().take_if(|socket| socket.is_lost()) {
            self.link.lose(lost.stack());
            self.mending = Some(Task::new(mend(self.link.clone(), self.socket.clone())));
        }
        self.mending.take_if(|mending| mending.step().is_ready());
        self.socket.borrow_mut().as_mut()?.receive(buffer)
    }
}

type Shared<I> = Rc<RefCell<Option<Socket<I>>>>;

/// Gives the stack that the socket is open on.
async fn open<I: Ipc>(link: &Link<I>, socket: &Shared<I>) -> Result<Rc<Stack<I>>, NetworkError> {
    let stack = link.up().await?;
    if socket.borrow().is_none() {
        let opened = Socket::open(stack.clone(), None, RINGS).await;
        socket.replace(Some(opened.inspect_err(|error| link.lose_by(error, &stack))?));
    }
    Ok(stack)
}

async fn mend<I: Ipc>(link: Link<I>, socket: Shared<I>) -> Result<(), NetworkError> {
    while socket.borrow().is_none() {
        pause(link.ipc(), REOPEN_PAUSE).await;
        _ = open(&link, &socket).await;
    }
    Ok(())
}

async fn search<I: Ipc>(
    link: Link<I>,
    socket: Shared<I>,
    host: String,
) -> Result<Ipv4Addr, NetworkError> {
    check_host(&host)?;
    // A socket that has lost its network, as after a drop of Wi-Fi, is made anew.
    if let Some(old) = socket.borrow_mut().take_if(|old| old.is_lost() || old.cannot_send()) {
        link.lose(old.stack());
    }
    open(&link, &socket).await?.find(&host).await
}
