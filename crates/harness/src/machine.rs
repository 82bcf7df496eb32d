//! Storage, TCP and time, all in memory.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

use vfs::{Device, Devices, Error, Job, Memory, Path, Stream, StreamListener, Subfolder, Volume};

const CARD: &str = "sd:/";

/// Its other end says its bytes, a few at a time and with pauses, and then closes.
struct Talker {
    bytes: Vec<u8>,
    said: usize,
    calls: usize,
}

impl Stream for Talker {
    fn read(&mut self, buffer: &mut [u8]) -> Poll<Result<usize, Error>> {
        self.calls += 1;
        let most = [0, 1, 7, 40, 300][self.calls % 5].min(buffer.len());
        let count = vfs::copy_range(&self.bytes, self.said as u64, &mut buffer[..most]);
        self.said += count;
        if most == 0 { Poll::Pending } else { Poll::Ready(Ok(count)) }
    }

    fn write(&mut self, bytes: &[u8]) -> Poll<Result<usize, Error>> {
        Poll::Ready(Ok(bytes.len().min(100)))
    }
}

/// What the other end will say on each connection in turn.
#[derive(Default)]
pub(crate) struct Peers(pub(crate) VecDeque<Vec<u8>>);

impl Peers {
    fn next(&mut self) -> Option<Box<dyn Stream>> {
        Some(Box::new(Talker { bytes: self.0.pop_front()?, said: 0, calls: 0 }))
    }
}

impl StreamListener for Peers {
    fn accept(&mut self) -> Poll<Result<Box<dyn Stream>, Error>> {
        self.next().map_or(Poll::Pending, |stream| Poll::Ready(Ok(stream)))
    }
}

#[derive(Default)]
pub(crate) struct Machine {
    /// Whatever is written to it is forgotten.
    pub(crate) card: Option<Memory>,
    pub(crate) peers: RefCell<Peers>,
    pub(crate) now: Cell<Duration>,
}

impl Devices for Machine {
    fn devices(&self) -> Vec<Device> {
        let device = |place| Device { label: "SD card".into(), place };
        self.usual_places().into_iter().map(device).collect()
    }

    fn usual_places(&self) -> Vec<String> {
        self.card.iter().map(|_| CARD.into()).collect()
    }

    fn open(&self, place: &str) -> Result<Box<dyn Volume>, Error> {
        let found = self.card.clone().zip(place.strip_prefix(CARD));
        let (card, folder) = found.ok_or(Error::NoVolume("no such device".into()))?;
        Ok(Box::new(Subfolder::new(card, Path::new(folder)?)))
    }

    fn suits_a_cache(&self, _: &str) -> bool {
        true
    }

    fn connect(&self, _: &str, _: u16) -> Result<Box<dyn Stream>, Error> {
        self.peers.borrow_mut().next().ok_or(Error::NoVolume("nobody answers".into()))
    }

    fn listen(&self, _: u16) -> Result<Box<dyn StreamListener>, Error> {
        Err(Error::NoVolume("no port is free".into()))
    }

    fn now(&self) -> Duration {
        self.now.get()
    }

    fn idle(&self) {
        self.now.update(|now| now + Duration::from_millis(20));
    }
}

/// Does each job as it is given.
#[derive(Clone)]
pub(crate) struct AtOnce(pub(crate) Rc<dyn Devices>);

impl vfs::Worker for AtOnce {
    fn submit(&mut self, job: Job) {
        job(&self.0);
    }

    fn run(&mut self) {}
}
