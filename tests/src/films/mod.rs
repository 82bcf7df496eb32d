//! Recorded games, each seen along a camera path, to measure what a frame costs.

mod fill;

use std::borrow::Cow;

use app::input::Input;
use asset::{Color, Map, Pack, Pose, Prop};
use draw::{Detail, DrawList};
use gallery::Tour;
use glam::{Vec2, Vec3, vec3};
use net::SECOND;
use protocol::replay::{self, Record};
use protocol::snapshot::{PRECISION, Quantised};
use protocol::{Change, Line, Opening, Step, ToClient};
use server::Settings;
use sim::{Controls, Form, Look, Slot};

pub use fill::Cost;

use crate::game::{Conditions, Game, pack_of, profile};
use crate::room::{Card, FRAME, Room};
use crate::streams::{Figures, hand_over};
use crate::{Dolphin, Machine, Namespace, cubes};

const PLAYERS: u8 = 8;
/// Beside the map's own.
const FALLING_PROPS: u8 = 60;

pub struct Film {
    pub name: &'static str,
    pub map: &'static str,
    file: Vec<u8>,
    last_step: Step,
}

/// Adds props of the map's menu, in rows `spacing` apart that run to +X and -Z of `corner`.
fn rain(map: &mut Map, corner: Vec3, spacing: f32) {
    let kinds: Vec<_> = map.menu.iter().map(|item| item.prop.clone()).collect();
    map.props.extend((0..FALLING_PROPS).zip(kinds.iter().cycle()).map(|(number, kind)| {
        let [x, y, z] = [number % 10, number % 7, number / 10].map(f32::from);
        let pose = Pose::at(corner + vec3(x * spacing, y * 2.0, -z * spacing));
        Prop { pose, restitution: 0.5, ..kind.clone() }
    }));
}

impl Film {
    /// Props rain on the playground.
    pub fn yard() -> Self {
        Self::of_map("yard", |map| rain(map, vec3(-19.0, 9.0, 12.0), 4.2))
    }

    /// Props sink and rise between the spawns and the arch, among the animals.
    pub fn reef() -> Self {
        Self::of_map("reef", |map| rain(map, vec3(-9.0, 11.0, 14.0), 2.2))
    }

    /// In the dark, props rain on the square. One player drives and seven carry torches. The lairs
    /// are drawn in, so that creatures arrive while the props still move.
    pub fn night() -> Self {
        let mut forms = [Form::Walker; PLAYERS as usize];
        forms[0] = Form::Car;
        Self::with_forms("night", &forms, |map| {
            rain(map, vec3(-11.0, 14.0, 4.0), 2.4);
            let lairs = map.markers.iter_mut().filter(|it| it.kind == "lair");
            lairs.for_each(|it| it.pose.position = it.pose.position.normalize() * 11.0);
        })
    }

    /// Eight players on foot, in cars and as crates, in a built-in map that `prepare` has added
    /// to. It is seen along the [`Tour`] of the map's name.
    fn of_map(name: &'static str, prepare: impl FnOnce(&mut Map)) -> Self {
        Self::with_forms(name, &[Form::Car, Form::Walker, Form::Crate], prepare)
    }

    fn with_forms(name: &'static str, forms: &[Form], prepare: impl FnOnce(&mut Map)) -> Self {
        let mut pack = pack_of(name);
        prepare(&mut pack.maps[0]);
        let mut game =
            Game::with(1, Settings { map: name.into(), ..Game::settings() }, pack.into());
        for number in 0..PLAYERS {
            game.dial(profile(&format!("Player {number}")), Conditions::ping(2));
            let form = forms[usize::from(number) % forms.len()];
            let presses = std::iter::successors(Some(Form::Walker), |it| Some(it.next()))
                .position(|it| it == form);
            game.bots[usize::from(number)].hands = Box::new(move |now| {
                let beat = (now / (SECOND / 5)) as usize;
                let buttons =
                    u8::from(beat % 2 == 1 && Some(beat / 2) < presses) * Controls::SWITCH;
                let controls = Controls { buttons, ..Controls::moving(Vec2::new(0.4, 0.6)) };
                [controls.looking(now as f32 / SECOND as f32 % 6.0 - 3.0, 0.0); _]
            });
        }
        game.run_for(SECOND);
        if game.server.world().vigil().is_some() {
            game.let_the_hardest_night_fall();
            game.run_for(SECOND / 2);
        }
        game.server.start_recording();
        game.run_for(22 * SECOND);
        Self {
            name,
            map: name,
            last_step: 22 * sim::STEPS_PER_SECOND,
            file: game.server.finish_recording(),
        }
    }

    /// The 901 cubes of the network's benchmark, in the middle of the yard.
    pub fn cubes() -> Self {
        let frames = cubes::record();
        let thing = |(slot, &pose): (u16, _)| {
            let look = Look::new(slot.min(1), Color::WHITE);
            Change::Thing { slot: Slot(slot), look, pose: Quantised::new(PRECISION, pose) }
        };
        let models = Change::Models(["block", "little-crate"].map(Line::new).into());
        let changes = [models].into_iter().chain((0..).zip(&frames[0].poses).map(thing)).collect();
        let (server, map) = (Line::new(""), Line::new("yard"));
        let opening =
            Opening { step: 0, server, map, media: Default::default(), seats: Vec::new(), changes };
        let mut file = replay::header();
        Record::Message(ToClient::Welcome(opening.pack())).append_to(&mut file);
        let packets = cubes::Stream::new(&frames, PRECISION, 0.0).snapshots.into_iter().flatten();
        packets.for_each(|packet| Record::Snapshot(packet).append_to(&mut file));
        Self { name: "cubes", map: "yard", file, last_step: frames[frames.len() - 1].step }
    }

    /// The figures that `platform-wii/programs/watch.rs` logs.
    pub fn on_console(&self, machine: Machine) -> Figures {
        let network = Namespace::new();
        let setup = Dolphin::program(machine, "test-watch").speed(0.0);
        let setup = setup.patched(|program| hand_over(program, &self.file));
        Figures(
            setup
                .arguments(&[&self.last_step.to_string(), self.name])
                .start(&network)
                .wait_for("replay: "),
        )
    }

    /// Gives every frame that the game makes of it, once its map is loaded, to `show`.
    pub fn play(&self, detail: Detail, mut show: impl FnMut(&Pack, &DrawList)) {
        let mut room = Room::new();
        let seat = room.sit("Viewer", Card::default());
        let app = &mut room.seats[seat].app;
        app.watch(Cow::Owned(self.file.clone())).expect("a replay");
        app.observe(app::Conditions { detail, ..Default::default() });
        for now in (0..).map(|frame| frame * FRAME) {
            let step = app.world().map_or(0, |world| world.step());
            if step >= self.last_step {
                break;
            }
            app.pin_view(Tour::named(self.name).at(step as f32 / self.last_step as f32));
            app.run_storage(now, |_| {});
            let pack = app.stock().pack.clone();
            let list = app.frame(now, &Input::default(), 4.0 / 3.0);
            if pack.map(self.map).is_some() {
                show(&pack, list);
            }
        }
    }

    /// The worst of each figure over every `every`th frame, with a console's detail.
    pub fn cost(&self, every: usize) -> Cost {
        let (mut worst, mut frames) = (Cost::default(), 0..);
        self.play(Detail::CONSOLE, |pack, list| {
            if frames.next().is_some_and(|frame: usize| frame.is_multiple_of(every)) {
                worst = worst.or_worse(Cost::of(pack, list));
            }
        });
        worst
    }
}
