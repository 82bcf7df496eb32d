//! One to four players run in circles beside a heap of props. As soon as one prop sleeps, the heap
//! is tidied away and dropped again. With no heap, they run among whatever lives on the map.

use app::input::{Button, Input, Pad};
use app::{App, Machine};
use glam::vec2;
use protocol::{Line, ToServer};
use sim::{Deed, Form, Keeper, Tactic, Vigil, Watch};

use crate::heap;

/// In frames: between two presses, between two tabs, and the wait for a paste before it is repeated.
const PRESS_EVERY: u32 = 20;
const TAB_EVERY: u32 = 60;
const PASTE_EVERY: u32 = 15;
/// Frames for a map's own props to fall into place, where waiting for all to sleep would never end.
const SETTLING: u32 = 180;
/// A night is in full swing with this many.
const CREATURES: u8 = 4;

#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub players: usize,
    /// At most 500, and on any map but the yard, none.
    pub props: usize,
    /// Whether everyone stands and leafs through their build menu instead.
    pub has_menus: bool,
}

pub struct Romp {
    setting: Setting,
    machine: Machine,
    frame: u32,
    /// The frame in which everyone had joined and the map's own props had come to rest.
    began: Option<u32>,
    pasted: u32,
    /// The first player's form when they pressed the button that changes it.
    pressed_as: Option<Form>,
    census: Census,
}

/// Of the server's world.
#[derive(Clone, Copy, Default)]
struct Census {
    steps: u64,
    pasted: usize,
    pasted_awake: usize,
    /// With the map's own, and without the players.
    awake: usize,
    vigil: Option<Vigil>,
}

impl Census {
    fn of(app: &mut App) -> Self {
        let mut census = Self::default();
        app.visit_server(&mut |server| {
            let world = server.world();
            (census.steps, census.vigil) = (server.totals().steps, world.vigil());
            for (slot, thing) in world.things() {
                let is_prop = world.players().all(|player| player.body() != Some(slot));
                let is_pasted = is_prop && thing.look.keeper != Keeper::Nobody;
                let is_awake = is_prop && !thing.look.is_frozen && !world.is_asleep(slot);
                census.pasted += usize::from(is_pasted);
                census.pasted_awake += usize::from(is_pasted && is_awake);
                census.awake += usize::from(is_awake);
            }
        });
        census
    }
}

impl Romp {
    /// The game must be started with these.
    pub const SETTINGS: [&str; 3] = ["main_menu=off", "tutorial=off", "pad_fly=Z"];

    pub fn new(setting: Setting, machine: Machine) -> Self {
        let (began, pressed_as, census) = Default::default();
        Self { setting, machine, frame: 0, began, pasted: 0, pressed_as, census }
    }

    /// Whether the last frame had all the setting's props awake.
    pub fn is_in_full_swing(&self) -> bool {
        let (Census { awake, pasted_awake, .. }, props) = (self.census, self.setting.props);
        if props == 0 {
            return self.began.is_some_and(|began| self.frame >= began + SETTLING)
                && self.census.vigil.is_none_or(|vigil| vigil.creatures >= CREATURES);
        }
        // Starting a world is no part of playing in it.
        let is_crowded = awake >= props && self.frame >= self.pasted + PASTE_EVERY;
        self.pasted > 0 && if props > heap::MOST { is_crowded } else { pasted_awake >= props }
    }

    /// The props that were awake in it, with any of the map's own.
    pub fn awake(&self) -> usize {
        self.census.awake
    }

    /// The server's, so far.
    pub fn steps(&self) -> u64 {
        self.census.steps
    }

    /// Whether a press has yet to show on the screen.
    pub fn awaits_an_answer(&self) -> bool {
        self.pressed_as.is_some()
    }

    /// Call it after each frame.
    pub fn observe(&mut self, app: &mut App) {
        self.census = Census::of(app);
        self.pressed_as.take_if(|old| first_form(app) != Some(*old));
    }

    /// For the next frame.
    pub fn input(&mut self, app: &mut App) -> Input {
        self.frame += 1;
        let (mut input, players) = (Input::default(), self.setting.players);
        input.pads[..players].fill(Some(Pad::default()));
        let seated = app.world().map_or(0, |world| world.seats().len());
        let is_beat = self.frame.is_multiple_of(PRESS_EVERY);
        let Some(began) = self.began else {
            let is_calm = self.census.awake == 0 || self.setting.props == 0;
            if seated == players && first_form(app).is_some() && is_calm {
                self.began = Some(self.frame);
            } else if seated == 0 {
                // A Wii's world starts late, and the presses below count from then.
                self.frame = 0;
            } else if seated < players {
                // The first pad has to be in use, for Start on another to mean a new player.
                press(&mut input, 0, Button::L, self.frame % PRESS_EVERY == 1);
                press(&mut input, seated, Button::Start, is_beat && self.frame > 2 * PRESS_EVERY);
            }
            return input;
        };
        if self.setting.props > 0 {
            self.keep_awake(app);
        } else if is_beat && self.census.vigil.is_some_and(|vigil| vigil.watch == Watch::Dusk) {
            let_night_fall(app);
        }
        let since = self.frame - began;
        for (port, pad) in input.pads.iter_mut().flatten().enumerate() {
            if self.setting.has_menus {
                pad.buttons.set(Button::Y, since == 1);
                pad.buttons.set(Button::Down, since % PRESS_EVERY == PRESS_EVERY / 2);
                pad.buttons.set(Button::R, since.is_multiple_of(TAB_EVERY));
            } else {
                let way = if port % 2 == 0 { 1.0 } else { -1.0 };
                (pad.left_stick, pad.right_stick) = (vec2(0.0, 0.5), vec2(0.6 * way, 0.0));
            }
        }
        if is_beat
            && !self.setting.has_menus
            && self.census.vigil.is_none()
            && self.is_in_full_swing()
            && self.pressed_as.is_none()
        {
            press(&mut input, 0, Button::Z, true);
            self.pressed_as = first_form(app);
        }
        input
    }

    fn keep_awake(&mut self, app: &mut App) {
        let Some(&player) = app.world().and_then(|world| world.seats().first()) else { return };
        if self.is_in_full_swing() || self.frame < self.pasted + PASTE_EVERY {
            return;
        }
        self.pasted = self.frame;
        if self.setting.props > heap::MOST {
            self.pressed_as = None;
            return heap::crowd(app, self.setting.props, self.machine);
        }
        if self.census.pasted > 0 {
            app.send(&ToServer::Deed(player, Deed::Tidy));
        }
        app.send(&ToServer::Deed(player, heap::paste(self.setting.props)));
    }
}

fn press(input: &mut Input, port: usize, button: Button, is_down: bool) {
    input.pads[port].iter_mut().for_each(|pad| pad.buttons.set(button, is_down));
}

fn let_night_fall(app: &mut App) {
    app.send(&ToServer::Command(Line::new("difficulty hard")));
    if let Some(&first) = app.world().and_then(|world| world.seats().first()) {
        app.send(&ToServer::Deed(first, Deed::Night(Tactic::Begin)));
    }
}

fn first_form(app: &App) -> Option<Form> {
    let world = app.world()?;
    Some(world.scene().player(*world.seats().first()?)?.form)
}
