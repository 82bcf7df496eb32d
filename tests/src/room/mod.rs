//! Whole games on virtual time, from the keys to the draw list.

mod card;
mod menus;
mod tcp;
mod worker;

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use app::input::{Input, Key, Mouse};
use app::{App, InlineHost, Kitchen, Launch, Machine, Platform, Stock};
use draw::DrawList;
use glam::Vec3;
use net::{Micros, SECOND};
use vfs::{Memory, Path, Volume};

pub use card::{Card, State};
pub use tcp::Tcp;

use crate::game::{Conditions, Game, Port};
use crate::media::BUILT_IN;
use worker::{Plugs, TurnTaker};

pub const FRAME: Micros = SECOND / 60;

static STOCK: LazyLock<Stock> =
    LazyLock::new(|| Stock::built_in(BUILT_IN, |_| {}).expect("whole media").0);

/// A person at a machine.
pub struct Seat {
    pub app: App,
    pub port: Port,
    /// Where friends join it.
    pub address: String,
    pub input: Input,
    pub list: DrawList,
    pub told: Vec<String>,
    /// How often its renderer has been given new media.
    pub uploads: usize,
    /// Its screen's width over its height.
    pub aspect: f32,
    /// Whether it may show the world and nothing over it.
    pub may_be_bare: bool,
}

impl Seat {
    pub fn position(&self, name: &str) -> Option<Vec3> {
        let world = self.app.world()?;
        let player = world.scene().players().iter().find(|player| *player.name == *name)?;
        Some(world.pose(player.body)?.position)
    }

    pub fn was_told(&self, words: &str) -> bool {
        self.told.iter().any(|notice| notice.contains(words))
    }

    /// Whether it shows a world of this map, with the map's own media.
    pub fn plays(&self, map: &str) -> bool {
        let world = self.app.world().filter(|world| **world.map() == *map);
        world.is_some_and(|world| self.app.stock().recipe.is(map, world.media().manifest))
    }

    pub fn frame(&mut self, now: Micros) {
        self.app.run_storage(now, |_| self.uploads += 1);
        self.list.clone_from(self.app.frame(now, &self.input, self.aspect));
        let has_words = !self.list.quads.is_empty() || self.may_be_bare;
        assert!(!self.list.objects.is_empty() && has_words, "it keeps drawing");
        let meshes = self.app.stock().pack.meshes.len();
        assert!(self.list.objects.iter().all(|object| usize::from(object.mesh.0) < meshes));
        let new = self.app.notices().filter(|notice| !self.was_told(notice));
        self.told.extend(new.map(String::from).collect::<Vec<_>>());
        self.input.typed.clear();
    }
}

/// A dedicated server at 127.1.0.1, and people who may or may not join it.
pub struct Room {
    pub game: Game,
    pub seats: Vec<Seat>,
    pub tcp: Tcp,
    /// For those who sit down from now on.
    pub kitchen: Option<Arc<dyn Kitchen>>,
    /// Theirs too, if they have a choice of it as a PC does.
    pub quality: Option<draw::Quality>,
    pub machine: Machine,
    /// Whether they start in the main menu, as people do, or in the game.
    pub has_main_menu: bool,
    /// Where quitting leads them.
    pub exit: Option<&'static str>,
    web_servers: Vec<(remote::Server, Memory)>,
}

impl Room {
    #[expect(clippy::new_without_default, reason = "it starts a server")]
    pub fn new() -> Self {
        Self::around(Game::new(1))
    }

    pub fn around(game: Game) -> Self {
        Self {
            game,
            seats: Vec::new(),
            tcp: Tcp::default(),
            kitchen: None,
            quality: None,
            machine: Machine::WII,
            has_main_menu: false,
            exit: None,
            web_servers: Vec::new(),
        }
    }

    /// At a machine with an SD card, at `sd:/`.
    pub fn sit(&mut self, name: &str, sd: Card) -> usize {
        self.sit_with(name, sd, None)
    }

    /// And with a memory card, at `card:/`.
    pub fn sit_with(&mut self, name: &str, sd: Card, memory_card: Option<Card>) -> usize {
        let port = self.game.lan.port(50_000, Conditions::ping(30));
        let listener = self.game.lan.port(27015, Conditions::default());
        let address = listener.address.ip().to_string();
        let plugs = Plugs { sd, memory_card, tcp: self.tcp.clone(), host: address.clone() };
        let platform = Platform {
            network: Box::new(port.clone()),
            worker: Box::new(TurnTaker::start(plugs.clone())),
            media_worker: Box::new(TurnTaker::start(plugs)),
            kitchen: self.kitchen.clone(),
            host: Box::new(InlineHost::with_listener(Box::new(listener))),
            machine: self.machine,
            entropy: vec![self.seats.len() as u8],
            launch: Launch {
                default_name: name.into(),
                quality: self.quality,
                skips_main_menu: !self.has_main_menu,
                exit: self.exit,
                ..Launch::default()
            },
        };
        let app = App::new(platform, STOCK.clone()).expect("complete media");
        let input = Input { mouse: Some(Mouse::default()), ..Input::default() };
        let (list, told) = Default::default();
        let (uploads, aspect, may_be_bare) = (0, 4.0 / 3.0, false);
        self.seats.push(Seat {
            app,
            port,
            address,
            input,
            list,
            told,
            uploads,
            aspect,
            may_be_bare,
        });
        self.seats.len() - 1
    }

    /// Serves cooked files at `http://HOST/`.
    pub fn serve(&mut self, host: &str, files: impl IntoIterator<Item = (String, Vec<u8>)>) {
        let mut folder = Memory::default();
        for (name, bytes) in files {
            Path::new(&name).and_then(|path| folder.replace(&path, &bytes)).expect("a new file");
        }
        self.web_servers.push((remote::Server::new(self.tcp.listen(host, 80)), folder));
    }

    pub fn frame(&mut self) {
        self.game.run_for(FRAME);
        let now = self.game.now();
        for (server, folder) in &mut self.web_servers {
            while server.poll(Duration::from_micros(now as u64), folder) {}
        }
        self.seats.iter_mut().for_each(|seat| seat.frame(now));
    }

    /// Fails after a virtual minute.
    #[track_caller]
    pub fn until(&mut self, mut is_done: impl FnMut(&Self) -> bool) {
        for _ in 0..60 * 60 {
            if is_done(self) {
                return;
            }
            self.frame();
        }
        let told: Vec<_> = self.seats.iter().map(|seat| &seat.told).collect();
        panic!("gave up; the players were told {told:?}");
    }

    #[track_caller]
    pub fn until_told(&mut self, seat: usize, words: &str) {
        self.until(|room| room.seats[seat].was_told(words));
    }

    #[track_caller]
    pub fn until_playing(&mut self, seat: usize, map: &str) {
        self.until(|room| room.seats[seat].plays(map));
    }

    pub fn wait(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.frame());
    }

    pub fn tap(&mut self, seat: usize, keys: &[Key]) {
        for (&key, is_down) in keys.iter().flat_map(|key| [(key, true), (key, false)]) {
            self.seats[seat].input.keys.set(key, is_down);
            self.frame();
        }
    }

    /// On one page of the menu after another, chooses the row at each of these places.
    pub fn choose(&mut self, seat: usize, rows: &[usize]) {
        for &row in rows {
            self.wait(3);
            self.tap(seat, &[vec![Key::Down; row], vec![Key::Enter]].concat());
        }
    }

    /// Rolls `seat`'s crate backwards until `viewer` has seen it move.
    #[track_caller]
    pub fn roll(&mut self, seat: usize, name: &str, viewer: usize) {
        self.until(|room| {
            room.seats[seat].position(name).and(room.seats[viewer].position(name)).is_some()
        });
        let start = self.seats[viewer].position(name).expect("it was just seen");
        self.seats[seat].input.keys.set(Key::S, true);
        self.until(|room| {
            room.seats[viewer].position(name).is_some_and(|now| now.z > start.z + 1.5)
        });
        self.seats[seat].input.keys.set(Key::S, false);
    }
}
