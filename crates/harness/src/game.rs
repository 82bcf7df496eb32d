//! The whole game on a GameCube, from its keys to its picture and sound.

use std::rc::Rc;
use std::sync::Arc;

use app::input::{Input, Key, Mouse};
use app::{App, InlineHost, Launch, Platform, Stock};
use asset::Pack;
use net::{MILLISECOND, Micros};

use crate::machine::{AtOnce, Machine};
use crate::screen::{ASPECT, SOUND_RATE, Screen};
use crate::wire::End;
use crate::{Outcome, media};

pub(crate) const FRAME: Micros = 33 * MILLISECOND;

pub(crate) struct Game {
    pub(crate) app: App,
    pub(crate) now: Micros,
    /// Where the game finds whichever server it looks for.
    pub(crate) far_end: End,
    screen: Screen,
}

impl Game {
    pub(crate) fn new(mut pack: Pack, machine: Machine, arguments: &[&str]) -> Outcome<Self> {
        let (far_end, worker) = (End::default(), AtOnce(Rc::new(machine)));
        let arguments = arguments.iter().map(|&argument| argument.into()).collect();
        let platform = Platform {
            network: Box::new(far_end.opposite()),
            worker: Box::new(worker.clone()),
            media_worker: Box::new(worker),
            kitchen: None,
            host: Box::<InlineHost>::default(),
            machine: server::Machine::CUBE,
            entropy: Vec::new(),
            launch: Launch { arguments, skips_main_menu: true, ..Launch::default() },
        };
        let screen = Screen::new(&mut pack);
        let mut app = App::new(platform, Stock { pack: Arc::new(pack), ..media::stock() })?;
        app.start_sound(SOUND_RATE);
        Ok(Self { app, now: 0, far_end, screen })
    }

    pub(crate) fn frame(&mut self, elapsed: Micros, keys: &[Key]) {
        self.now += elapsed;
        let mut input = Input { mouse: Some(Mouse::default()), ..Input::default() };
        keys.iter().for_each(|&key| input.keys.set(key, true));
        self.app.run_storage(self.now, |pack| self.screen = Screen::new(pack));
        self.screen.draw(self.app.frame(self.now, &input, ASPECT));
        self.app.mix(&mut [[0; 2]; 32]);
    }

    /// Long enough to start the player's own world, walk in it and open its menus.
    pub(crate) fn play(&mut self) -> Outcome {
        let keys: [&[Key]; _] =
            [&[], &[], &[], &[], &[Key::W], &[Key::Q], &[Key::Escape], &[], &[Key::Escape]];
        keys.into_iter().for_each(|keys| self.frame(FRAME, keys));
        self.has_a_world()
    }

    pub(crate) fn has_a_world(&self) -> Outcome {
        let notices = || Vec::from_iter(self.app.notices()).join(" ");
        self.app.world().map(drop).ok_or_else(|| format!("no world is shown. {}", notices()).into())
    }
}
