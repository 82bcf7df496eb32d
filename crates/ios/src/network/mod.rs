//! UDP and TCP, on a network that comes up in the background.
//!
//! | module | job |
//! | --- | --- |
//! | `stack` | the calls that start IOS's TCP/IP stack, and ask it for names and addresses |
//! | `link` | one start-up, shared by every socket |
//! | `handle` | a socket's number |
//! | `socket`, `connection` | datagrams and bytes, sent and received without waiting |
//! | `udp`, `listener` | a player's socket and a host's |
//! | `tcp` | making and taking connections |

mod connection;
mod handle;
mod link;
mod listener;
mod socket;
mod stack;
mod tcp;
mod udp;

use core::time::Duration;

pub use link::Link;
pub use listener::Listener;
pub use socket::MAX_DATAGRAM;
pub use stack::hardware_address;
pub use tcp::{TcpListener, TcpStream};
pub use udp::Udp;

use crate::Error;

/// Between tries at getting a lost socket back.
const REOPEN_PAUSE: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NetworkError {
    #[error("no network ({0}); check the Internet settings in the Wii Menu")]
    NoNetwork(#[from] Error),
    #[error("no host of that name was found")]
    UnknownHost,
    #[error("{0}")]
    Lookup(Error),
    #[error("the Wii has no IPv6")]
    Ipv6,
    #[error("another program has port {0}")]
    PortInUse(u16),
    #[error("nothing listens on that TCP port")]
    NobodyListens,
    #[error("the connection broke")]
    Broken,
    #[error("{0}")]
    Tcp(Error),
}

type Task<T> = crate::task::Task<Result<T, NetworkError>>;
