//! The range-coded packets with no game around them, which lets the fuzzer try a hundred times as
//! many. Each piece is a snapshot packet or a controls packet.

use asset::Pose;
use glam::{Quat, Vec3};
use protocol::snapshot::{Feed, History, PRECISION, Pace, Poses, Sample};
use protocol::{ControlRuns, Run, Step};
use sim::{Controls, Slot};

use crate::input::{joined, record, records};
use crate::{Outcome, Target};

pub const POSES: Target = Target { name: "poses", seeds, run, mebibytes: 8 };

const SNAPSHOT: u8 = b'S';
const CONTROLS: u8 = b'C';
const BODIES: u16 = 6;

/// The first body rests, and each of the others moves faster than the last.
fn move_to(poses: &mut Poses, step: Step) {
    poses.advance_to(step);
    for body in 0..BODIES {
        let way = Vec3::new(0.01, -0.02, 0.003) * f32::from(body * body) * step as f32;
        poses.set(Slot(body), Pose::new(way, Quat::from_scaled_axis(way)));
    }
}

fn opening() -> Poses {
    let mut poses = Poses::new(PRECISION, 0);
    move_to(&mut poses, 0);
    poses
}

fn run(input: &[u8]) -> Outcome {
    let (mut history, opening, mut outcome) = (History::new(PRECISION), opening(), Ok(()));
    for slot in (0..BODIES).map(Slot) {
        history.insert(slot, Sample { step: 0, pose: opening.get(slot).expect("it was set") });
    }
    for (kind, packet) in records(input) {
        let read = match kind {
            CONTROLS => ControlRuns::read(packet).map(|runs| assert_writes_back(&runs)),
            _ => history.read(packet).map(|header| assert_drawable(&history, header.step)),
        };
        outcome = outcome.and(read.ok_or("a packet was refused"));
    }
    Ok(outcome?)
}

fn assert_writes_back(runs: &ControlRuns) {
    let mut packet = Vec::new();
    runs.write(&mut packet);
    assert_eq!(ControlRuns::read(&packet).as_ref(), Some(runs));
}

fn assert_drawable(history: &History, step: Step) {
    for sample in (0..BODIES).filter_map(|body| history.around(Slot(body), step).0) {
        let Pose { position, rotation } = sample.pose.pose(PRECISION);
        assert!(position.is_finite() && rotation.is_normalized(), "{sample:?}");
    }
}

/// Every third packet's acknowledgement is lost, so that each way to name a sample is used.
fn seeds() -> Vec<Vec<u8>> {
    let (mut poses, mut packets) = (opening(), Vec::new());
    let mut feed = Feed::new(&poses);
    for number in 0..12 {
        move_to(&mut poses, 3 * number + 3);
        feed.snapshot(&poses, Pace::default(), &[], 1000, |packet| {
            packets.push(record(SNAPSHOT, packet));
            number.into()
        });
        if number % 3 != 0 {
            feed.acknowledge((number - 1).into());
        }
    }
    let run = |until| Run { until, controls: [Controls::IDLE.looking(until as f32, 0.3); _] };
    let mut controls = Vec::new();
    ControlRuns { seats: 2, first: 7, runs: [9, 12, 40].map(run).into() }.write(&mut controls);
    vec![joined(packets), record(CONTROLS, controls)]
}
