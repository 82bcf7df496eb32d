//! All that a server hears. The input is a [`guest`]'s script.

use asset::{Color, Pose};
use glam::{Vec2, Vec3};
use protocol::panorama::{Claim, Frame, Side, View};
use protocol::query::Question;
use protocol::{ControlRuns, Line, Message, Name, Run, ToServer};
use server::Server;
use sim::{
    Blueprint, Controls, Deed, Fitting, Form, PlayerId, READY_MADE, Slot, Spot, Tactic, ToolId,
};

use crate::guest::{self, says};
use crate::input::{joined, record};
use crate::{Outcome, Target, media};

pub const PACKETS: Target = Target { name: "packets", seeds, run, mebibytes: 64 };

fn run(input: &[u8]) -> Outcome {
    let mut server = media::server();
    guest::visit(&mut server, input);
    server.restore(&server.save()).expect("a world that was played can be loaded");
    if server.totals().steps > 1 { Ok(()) } else { Err("nobody has played".into()) }
}

pub(super) fn wait() -> Vec<u8> {
    record(says::WAIT, [5])
}

fn message(message: ToServer) -> Vec<u8> {
    record(says::MESSAGE, message.to_bytes())
}

pub(super) fn deed(deed: Deed) -> Vec<u8> {
    message(ToServer::Deed(PlayerId(0), deed))
}

pub(super) fn command(line: &str) -> Vec<u8> {
    message(ToServer::Command(Line::new(line)))
}

pub(super) fn place(blueprint: Blueprint, x: f32) -> Vec<u8> {
    deed(Deed::Place(blueprint, Pose::at(Vec3::new(x, 1.0, 7.0))))
}

/// Joins, walks, and has a turn after each of `acts`.
pub(super) fn script(acts: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    let join = ToServer::Join { names: vec![Name::new("Ann")], password_proof: [0; 32] };
    let (controls, mut packet) = ([Controls::moving(Vec2::X); _], Vec::new());
    let runs = [Run { until: 30, controls }].into_iter().collect();
    ControlRuns { seats: 1, first: 0, runs }.write(&mut packet);
    // A world that has been restored opens a step later.
    let ready = [0, 1].map(|step| message(ToServer::Ready { step }));
    let start = [message(join)].into_iter().chain(ready).chain([
        record(says::PACKET, packet),
        wait(),
        wait(),
    ]);
    joined(start.chain(acts.into_iter().flat_map(|act| [act, wait()])))
}

pub(super) fn panoramas_frame() -> Vec<u8> {
    let (anchor, pose, hidden) = (Some(Slot(3)), Pose::at(Vec3::Y), Some(3));
    let [field_of_view, aspect, height, bezel] = [1.0, 1.25, 0.75, 0.0625];
    let view = View { anchor, pose, field_of_view, aspect, height, bezel, hidden, is_dimmed: true };
    let frame = Frame { time: 90_000, moment: 60_000, lag: 40_000, hold: 26_000, view };
    record(says::BULLETIN, frame.write(&mut [0; _]))
}

/// Scripts that do every deed, and use every tool.
fn games() -> Vec<Vec<u8>> {
    let cube = |x| place(Blueprint::of("Cube", Color::WHITE), x);
    let mut server = media::server();
    guest::visit(&mut server, &script([cube(0.0), cube(2.0)]));
    let slots = Vec::from_iter(server.world().things().map(|(slot, _)| slot));
    let [first, second] = *slots.last_chunk().expect("two things were placed");
    let spot =
        |slot| Spot { slot: Some(slot), point: Vec3::Y / 2.0, normal: Vec3::Y, along: Vec3::X };
    let with_cubes = |deeds: Vec<Deed>| {
        script([cube(0.0), cube(2.0)].into_iter().chain(deeds.into_iter().map(deed)))
    };
    let using = |tool: ToolId| {
        let has_two = tool.get().is_some_and(|tool| tool.hints.len() > 1);
        Deed::Use(Fitting::new(tool), spot(first), has_two.then(|| spot(second)))
    };
    let tools = Vec::from_iter(ToolId::all().map(using));
    let afterwards = [Deed::Copy(first), Deed::Undo, Deed::Redo, Deed::Undo, Deed::Sit(first)];
    let mut games =
        Vec::from_iter(tools.chunks(5).map(|tools| with_cubes([tools, &afterwards].concat())));
    let grab = Deed::Grab(first, Vec3::ZERO);
    games.extend([
        with_cubes(vec![
            grab.clone(),
            Deed::Freeze,
            Deed::Thaw(first),
            grab.clone(),
            Deed::Throw,
            grab,
        ]),
        with_cubes(vec![Deed::Share(None, true), Deed::Tidy, Deed::Become(Form::Car), Deed::Reset]),
        with_cubes(vec![
            Deed::FreezeAnimals(true),
            Deed::Stand,
            Deed::Drop,
            Deed::Become(Form::Crate),
        ]),
        with_cubes([Tactic::Begin, Tactic::Torch, Tactic::Flare].map(Deed::Night).into()),
        script([place((READY_MADE[0].blueprint)(), 4.0), deed(Deed::Sit(first))]),
    ]);
    games.extend((0..3).map(|it| script([deed(Deed::Challenge(Some(it)))])));
    games
}

/// A server after each of those games, which it has recorded.
pub(super) fn played() -> impl Iterator<Item = Server> {
    games().into_iter().map(|game| {
        let mut server = media::server();
        server.start_recording();
        guest::visit(&mut server, &game);
        server
    })
}

fn seeds() -> Vec<Vec<u8>> {
    let commands =
        ["status", "admin Ann", "limit 9", "tidy #0", "map yard", "difficulty hard", "ban Ann why"];
    let side = Claim::Side { side: Side::Left, of: Name::new("Ann"), lag: 9 };
    let messages = [
        ToServer::Say(Line::new("hello")),
        ToServer::AddSeat(Name::new("Bo")),
        ToServer::RemoveSeat(PlayerId(1)),
        ToServer::Watch(Vec3::ONE),
        ToServer::Screen(Some(side)),
        ToServer::Screen(Some(Claim::Centre)),
    ];
    let questions = [Question::Info(None), Question::Players([0xFF; 4])];
    let lower_layers = [
        record(says::DATAGRAM, [&b"\x01CRYD"[..], &[1; 27]].concat()),
        record(says::DATAGRAM, [&b"\x04CRYD"[..], &[1; 88]].concat()),
        record(says::SEALED, b"\x11\x02\0\x01\0\0\0\x09\x05\0\x03\0\0\0\x02\x01a"),
        record(says::SEALED, b"\x13\x02\0\x01\0\0\0\x09\0"),
    ];
    let questions = questions.map(|question| record(says::DATAGRAM, question.write()));
    let mut seeds = games();
    seeds.extend([
        script(commands.map(command)),
        script(messages.map(message).into_iter().chain([panoramas_frame()])),
        script(questions.into_iter().chain(lower_layers)),
    ]);
    seeds
}
