//! A host and its controller, a frame at a time.

use std::time::Duration;

use wiimote::{Address, Host, News, Settings, State};

use crate::controller::Controller;
use crate::radio::Radio;
use crate::remote::Remote;

pub(crate) const FRAME: Duration = Duration::from_millis(16);

pub(crate) fn address(number: usize) -> Address {
    [number as u8, 0x21, 0x43, 0x19, 0x02, 0x00]
}

pub(crate) struct Room {
    pub(crate) host: Host,
    pub(crate) controller: Controller,
    pub(crate) news: Vec<News>,
    pub(crate) states: [Option<State>; 4],
    /// Whether data overtake the events of the frame before.
    pub(crate) has_slow_events: bool,
}

impl Room {
    /// With six Remotes, all asleep, of which the Wii Menu knows the first five.
    pub(crate) fn with(settings: Settings) -> Self {
        let host = Host::new(Settings { paired: (0..5).map(address).collect(), ..settings });
        let controller = Controller::new((0..6).map(|it| Radio::new(address(it))).collect());
        Self { host, controller, news: Vec::new(), states: [None; 4], has_slow_events: false }
    }

    pub(crate) fn new() -> Self {
        Self::with(Settings::default())
    }

    /// With the first Remote connected, after `prepare` has had its way with it.
    pub(crate) fn playing(prepare: impl FnOnce(&mut Remote)) -> Self {
        let mut room = Self::new();
        prepare(room.remote(0));
        room.connect(0, 0);
        room
    }

    pub(crate) fn radio(&mut self, number: usize) -> &mut Radio {
        &mut self.controller.radios[number]
    }

    pub(crate) fn remote(&mut self, number: usize) -> &mut Remote {
        &mut self.radio(number).remote
    }

    #[track_caller]
    pub(crate) fn state(&self) -> State {
        self.states[0].expect("a Remote")
    }

    pub(crate) fn frame(&mut self) {
        self.controller.serve(&mut self.host, FRAME, self.has_slow_events);
        self.news.extend(std::iter::from_fn(|| self.host.poll_news()));
        self.states = [0, 1, 2, 3].map(|slot| self.host.read(slot));
    }

    pub(crate) fn wait(&mut self, seconds: f32) {
        (0..(seconds / FRAME.as_secs_f32()) as usize).for_each(|_| self.frame());
    }

    /// Waits for this to be the next news, and gives the seconds that it took.
    #[track_caller]
    pub(crate) fn expect(&mut self, news: News) -> f32 {
        let start = self.controller.now;
        while self.news.is_empty() {
            assert!(self.controller.now - start < Duration::from_secs(400), "no {news:?}");
            self.frame();
        }
        assert_eq!(self.news.remove(0), news);
        (self.controller.now - start).as_secs_f32()
    }

    #[track_caller]
    pub(crate) fn connect(&mut self, number: usize, slot: usize) -> f32 {
        self.radio(number).wake();
        let seconds = self.expect(News::Connected(slot));
        assert_eq!(self.remote(number).lights, 1 << slot);
        seconds
    }
}
