//! Screens whose frames are out of step, over bad links, while the centre drives and looks around.

use app::input::{Key, Pad};
use asset::Pose;
use glam::{Quat, vec2};
use net::{MILLISECOND, Micros, SECOND};
use protocol::STEP_TIME;
use tests::game::{Conditions, Game};
use tests::room::{FRAME, Room};

use crate::{TO_THE_SERVER, angle_between, camera, meet, sit};

const CENTRE: usize = 0;
const LEFT: usize = 1;
const RIGHT: usize = 2;
/// A PC, an NTSC console and a PAL one.
const FRAME_TIMES: [Micros; 3] = [FRAME, 16_683, 20_000];

/// What one frame showed.
#[derive(Clone, Copy)]
struct Shown {
    at: Micros,
    moment: Micros,
    camera: Pose,
}

struct Rig {
    room: Room,
    next_frames: [Micros; 3],
    /// From each screen's camera to the centre's.
    turns: [Quat; 3],
}

impl Rig {
    fn new(seed: u64, game: &str, link: &Conditions) -> Self {
        let mut room = Room::around(Game::new(seed));
        for part in ["centre", "left", "right"] {
            sit(&mut room, part, &[game, &format!("panorama = {part}")]);
        }
        room.until(|room| meet(room, LEFT, CENTRE) && meet(room, CENTRE, RIGHT));
        room.wait(30);
        let rotation = |seat: usize| camera(&room.seats[seat]).unwrap().pose.rotation;
        let turns = [CENTRE, LEFT, RIGHT].map(|seat| rotation(seat).conjugate() * rotation(CENTRE));
        room.seats.iter().for_each(|seat| seat.port.set_conditions(link.clone()));
        room.tap(CENTRE, &[Key::F]);
        let next_frames = [0, 5, 11].map(|phase| room.game.now() + phase * MILLISECOND);
        let mut rig = Self { room, next_frames, turns };
        rig.run(5 * SECOND);
        rig
    }

    /// The centre drives in circles, and swings its view to and fro at up to 160° a second.
    fn run(&mut self, span: Micros) -> [Vec<Shown>; 3] {
        let (end, mut shown) = (self.room.game.now() + span, [const { Vec::new() }; 3]);
        while let Some((index, &at)) =
            self.next_frames.iter().enumerate().filter(|it| *it.1 < end).min_by_key(|it| it.1)
        {
            self.room.game.run_for(at - self.room.game.now());
            self.next_frames[index] += FRAME_TIMES[index];
            let (seat, seconds) = (&mut self.room.seats[index], at as f32 / SECOND as f32);
            if index == CENTRE {
                let right_stick = vec2((3.0 * seconds).sin(), 0.3 * (2.0 * seconds).sin());
                let left_stick = vec2(0.7, 0.7);
                seat.input.pads[0] = Some(Pad { left_stick, right_stick, ..Pad::default() });
            }
            seat.frame(at);
            let Some(world) = seat.app.world() else { continue };
            let steps = f64::from(world.step()) + f64::from(world.past_step());
            let pose = seat.app.cameras()[0];
            let camera = Pose { rotation: pose.rotation * self.turns[index], ..pose };
            shown[index].push(Shown { at, moment: (steps * STEP_TIME as f64) as Micros, camera });
        }
        shown
    }
}

/// How far a side ever was from its centre, in the centre's frames: by the moment shown, and by
/// the camera's turn and place against the most that they changed in a frame.
fn frames_apart(centre: &[Shown], side: &[Shown]) -> [f32; 3] {
    let apart = |a: &Shown, b: &Shown| {
        let turn = angle_between(a.camera.rotation, b.camera.rotation);
        [(a.moment - b.moment).abs() as f32, turn, a.camera.position.distance(b.camera.position)]
    };
    let most = |a: [f32; 3], b: [f32; 3]| [0, 1, 2].map(|it| a[it].max(b[it]));
    let [_, turn, way] = centre.windows(2).map(|it| apart(&it[0], &it[1])).fold([0.0; 3], most);
    assert!(turn > 0.04 && way > 0.1, "the centre turns {turn} and moves {way} in a frame");
    let errors = side.iter().filter_map(|shown| {
        let next = centre.partition_point(|it| it.at < shown.at);
        let (from, to) = (centre.get(next.checked_sub(1)?)?, centre.get(next)?);
        let share = (shown.at - from.at) as f32 / (to.at - from.at) as f32;
        let camera = Pose {
            position: from.camera.position.lerp(to.camera.position, share),
            rotation: from.camera.rotation.slerp(to.camera.rotation, share),
        };
        let moment = from.moment + ((to.moment - from.moment) as f32 * share) as Micros;
        Some(apart(shown, &Shown { at: shown.at, moment, camera }))
    });
    let worst = errors.fold([0.0; 3], most);
    [worst[0] / FRAME as f32, worst[1] / turn, worst[2] / way]
}

#[track_caller]
fn assert_together(shown: &[Vec<Shown>; 3], sides: &[usize]) {
    for &side in sides {
        let apart = frames_apart(&shown[CENTRE], &shown[side]);
        println!("screen {side}: {apart:.2?} frames in moment, turn and place");
        assert!(apart.iter().all(|&frames| frames < 1.0), "screen {side}: {apart:?}");
    }
}

fn lossy(ping: Micros) -> Conditions {
    Conditions { loss: 0.05, jitter: ping * MILLISECOND / 4, ..Conditions::ping(ping) }
}

#[test]
fn three_screens_on_a_server_stay_within_a_frame_under_5_per_cent_loss() {
    assert_together(&Rig::new(1, TO_THE_SERVER, &lossy(30)).run(20 * SECOND), &[LEFT, RIGHT]);
}

#[test]
fn so_they_do_when_the_centre_is_the_server() {
    assert_together(&Rig::new(1, "", &lossy(2)).run(20 * SECOND), &[LEFT, RIGHT]);
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn and_for_ten_minutes_on_each() {
    for (game, ping) in [(TO_THE_SERVER, 30), ("", 2)] {
        println!("at a ping of {ping} ms");
        for seed in 2..12 {
            assert_together(&Rig::new(seed, game, &lossy(ping)).run(60 * SECOND), &[LEFT, RIGHT]);
        }
    }
}

#[test]
fn a_side_that_drops_out_holds_nobody_up_and_comes_back_by_itself() {
    // The first outage is too short to end a connection.
    for (game, outage) in
        [(TO_THE_SERVER, 3 * SECOND), (TO_THE_SERVER, 17 * SECOND), ("", 8 * SECOND)]
    {
        let mut rig = Rig::new(1, game, &Conditions::ping(2));
        let now = rig.room.game.now();
        let cut = Conditions { outage: now..now + outage, ..Conditions::ping(2) };
        rig.room.seats[LEFT].port.set_conditions(cut);
        let shown = rig.run(outage);
        assert_together(&shown, &[RIGHT]);
        let pace = shown[CENTRE].windows(2).map(|pair| pair[1].moment - pair[0].moment);
        assert!(pace.min().unwrap() > FRAME / 2, "the centre never waits");
        assert!(rig.room.seats[LEFT].shows("This is the left screen"));

        rig.run(6 * SECOND);
        assert_together(&rig.run(2 * SECOND), &[LEFT, RIGHT]);
    }
}
