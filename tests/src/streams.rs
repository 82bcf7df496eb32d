//! Recorded snapshots, handed to a console program in Dolphin.

use std::borrow::Cow;

use asset::Color;
use client::Playback;
use dol::Dol;
use net::SECOND;
use protocol::replay::{self, Record};
use protocol::snapshot::{PRECISION, Quantised};
use protocol::{Change, Line, MAX_BODIES, Message, Opening, ToClient};
use sim::{Look, Slot};
use wire::Codec;

use crate::cubes::{self, Frame, Stream};
use crate::game::crowds::{entered, full_yard};
use crate::{Dolphin, Machine, Namespace, Picture};

const CUBE_MEMORY: f64 = (24 << 20) as f64;

/// A line that a program logged, with each figure after its label.
pub struct Figures(pub String);

impl Figures {
    pub fn get(&self, label: &str) -> f64 {
        let word = self.0.split_whitespace().skip_while(|word| *word != label).nth(1);
        word.and_then(|word| word.parse().ok())
            .unwrap_or_else(|| panic!("no {label} in {}", self.0))
    }
}

/// Writes `file` where `platform-wii/programs/parcel` has left room for it.
pub(crate) fn hand_over(program: &mut Dol, file: &[u8]) {
    const MARK: &[u8] = b"parcel goes here";
    let bytes = &mut program.data[0].bytes;
    let start = bytes.windows(MARK.len()).position(|window| window == MARK).expect("a parcel");
    let parcel = [&(file.len() as u32).to_be_bytes(), file].concat();
    let room = bytes.get_mut(start + MARK.len()..start + MARK.len() + parcel.len());
    let room = room.filter(|room| room.iter().all(|&byte| byte == 0));
    room.unwrap_or_else(|| panic!("no room for {} bytes", file.len())).copy_from_slice(&parcel);
}

/// Fails unless both consoles run a replay to the host's hash. Gives its length in steps.
pub fn rerun_on_consoles(file: &[u8]) -> u64 {
    let host = replay::rerun(file).expect("a replay that runs");
    let expected = format!("ran {} steps to the hash {:016x}", host.steps, host.hash);
    for machine in Machine::BOTH {
        let network = Namespace::new();
        let setup = Dolphin::program(machine, "test-replay").speed(0.0);
        let mut console = setup.patched(|program| hand_over(program, file)).start(&network);
        // With its cache emulated, a console can take a minute for ten seconds of a game.
        console.patience *= host.steps.div_ceil(2000) as u32;
        let line = console.wait_for("ran ");
        assert!(line.ends_with(&expected), "{machine:?} {line}, but the host {expected}");
    }
    host.steps
}

fn decode_on_wii(records: impl IntoIterator<Item = Record>, line: &str) -> Figures {
    let mut file = replay::header();
    records.into_iter().for_each(|record| record.append_to(&mut file));
    let precision = [cubes::PRECISION.steps_per_metre, cubes::PRECISION.rotation_bits.into()];
    let network = Namespace::new();
    let mut wii = Dolphin::program(Machine::Wii, "test-snapshots")
        .speed(0.0)
        .patched(|program| hand_over(program, &file))
        .arguments(&precision.map(|number| number.to_string()).each_ref().map(String::as_str))
        .start(&network);
    Figures(wii.wait_for(line))
}

/// Gives `unpack_us`, `unpack_bytes`, `pack_us` and `pack_bytes`. The bytes are the heap's peak,
/// so each opening has a run to itself.
pub fn open_on_wii(opening: &Opening, codec: Codec) -> Figures {
    let packed = wire::compress(codec, &opening.to_bytes());
    decode_on_wii([Record::Message(ToClient::Welcome(packed))], "opening: ")
}

/// The milliseconds that the worst snapshot takes. Fails unless the Wii gets the host's integers
/// for every cube in every snapshot.
pub fn decode_cubes_on_wii(frames: &[Frame], stream: &Stream) -> f64 {
    let quantised = |&pose| Quantised::new(cubes::PRECISION, pose);
    let look = Look::new(0, Color::WHITE);
    let things = (0..).map(Slot).zip(frames[0].poses.iter().map(quantised));
    let changes = things.map(|(slot, pose)| Change::Thing { slot, look, pose }).collect();
    let (server, map) = (Line::new(""), Line::new("cubes"));
    let opening =
        Opening { step: 0, server, map, media: Default::default(), seats: Vec::new(), changes };
    let welcome = Record::Message(ToClient::Welcome(opening.pack()));
    let packets = stream.snapshots.iter().flatten().cloned().map(Record::Snapshot);

    let figures = decode_on_wii([welcome].into_iter().chain(packets), "snapshots: ");
    let poses = frames[1..].iter().flat_map(|frame| &frame.poses).map(quantised);
    assert_eq!(figures.get("checksum"), f64::from(poses.fold(0, |sum, pose| pose.add_to(sum))));
    figures.get("worst_us") / 1e3
}

pub struct FullWorld {
    /// All that is not free at the heap's peak, the replay included.
    pub memory_mib: f64,
    pub mean_frame_ms: f64,
    pub worst_frame_ms: f64,
    /// The most in one frame.
    pub crates_in_view: f64,
    /// The most that did not fit one frame's commands.
    pub shadows_dropped: f64,
    pub picture: Picture,
}

/// Has a GameCube play three seconds of a full world. Fails unless it draws every crate in
/// view, and ends with the poses that the host does.
pub fn show_full_world_on_cube() -> FullWorld {
    let pack = full_yard();
    let colliders = pack.maps[0].colliders.len();
    let mut game = entered(pack);
    game.server.start_recording();
    game.run_for(3 * SECOND);
    let file = game.server.finish_recording();
    let mut playback = Playback::new(Cow::Owned(file.clone())).unwrap();
    playback.advance(60 * SECOND, |_, _| {}).unwrap();
    let world = playback.world();

    let network = Namespace::new();
    let mut cube = Dolphin::program(Machine::Cube, "test-watch")
        .with_screen()
        .speed(0.0)
        .patched(|program| hand_over(program, &file))
        .arguments(&[&world.step().to_string()])
        .start(&network);
    let figures = Figures(cube.wait_for("replay: "));
    let poses = world.scene().things().filter_map(|(slot, _)| world.pose(slot));
    let checksum = poses.fold(0, |sum, pose| Quantised::new(PRECISION, pose).add_to(sum));
    let expected = [(MAX_BODIES - colliders) as f64, checksum.into(), 0.0];
    assert_eq!(["things", "checksum", "lost"].map(|label| figures.get(label)), expected);
    FullWorld {
        memory_mib: (CUBE_MEMORY - figures.get("spare_bytes")) / f64::from(1 << 20),
        mean_frame_ms: figures.get("mean_us") / 1e3,
        worst_frame_ms: figures.get("worst_us") / 1e3,
        crates_in_view: figures.get("in_view"),
        shadows_dropped: figures.get("dropped"),
        picture: cube.screenshot(),
    }
}
