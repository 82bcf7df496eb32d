//! Blueprints: copied, pasted, stored, flooded and damaged.

use asset::{Color, Pose};
use glam::{Quat, Vec3, vec3};
use proptest::prelude::*;
use proptest::{sample::Index, test_runner::RngSeed};
use sim::{Blueprint, BlueprintError, Command, Deed, Inputs, Piece, READY_MADE, Refusal};

use crate::lot::*;
use crate::tools::home_made_car;

#[test]
fn a_copied_car_drives_in_another_world_and_one_undo_takes_it_away() {
    let mut lot = Lot::new();
    let plank = home_made_car(&mut lot);
    lot.act(Deed::Use(tool("paint", &[]), side(plank, Vec3::Y), None));
    lot.hold(stick(1.0, 0.5), 2.0);
    let file = lot.attempt(ME, Deed::Copy(lot.all("wheel")[0])).unwrap().unwrap().to_bytes();

    let mut lot = Lot::new();
    let to_the_west = Pose::new(Vec3::Y, Quat::from_rotation_y(90f32.to_radians()));
    let parts = lot.make(ME, Deed::Place(Blueprint::from_bytes(&file).unwrap(), to_the_west));
    let paint = lot.world.thing(lot.all("plank")[0]).unwrap().look.paint;
    assert_eq!((parts.len(), Some(paint)), (6, tool("paint", &[]).color()));
    lot.wait(1.0);
    lot.act(Deed::Sit(parts[0]));
    lot.hold(stick(0.0, 1.0), 4.0);
    let end = lot.my_pose().position;
    assert!(end.x < -35.0 && end.z.abs() < 3.0, "{end}");
    lot.act(Deed::Undo);
    assert!(lot.all("wheel").is_empty() && lot.all("plank").is_empty());
}

/// It is made only when it is missing and `MAKE_SAMPLES` is set.
#[test]
fn the_version_1_contraption_still_drives() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/samples/car-v1.contraption");
    if std::env::var_os("MAKE_SAMPLES").is_some() && !std::fs::exists(path).unwrap() {
        std::fs::write(path, ready_made("Car").to_bytes()).unwrap();
    }
    let blueprint = Blueprint::from_bytes(&std::fs::read(path).unwrap()).unwrap();
    let mut lot = Lot::new();
    let parts = lot.make(ME, Deed::Place(blueprint, Pose::at(Vec3::Y)));
    lot.act(Deed::Sit(parts[0]));
    lot.hold(stick(0.0, 1.0), 4.0);
    assert!(parts.len() == 9 && lot.my_pose().position.z < -30.0);
}

#[test]
fn a_pasted_rope_holds_to_the_ground_where_it_is_pasted() {
    let mut lot = Lot::new();
    lot.act(Deed::Use(tool("balloon", &[]), spot(None, Vec3::ZERO, Vec3::Y), None));
    let blueprint = lot.attempt(ME, Deed::Copy(lot.all("balloon")[0])).unwrap().unwrap();
    let twin = lot.make(ME, Deed::Place(blueprint, Pose::at(vec3(-9.0, 3.1, 0.0))))[0];
    lot.wait(5.0);
    assert!(lot.at(twin).distance(vec3(-9.0, 3.1, 0.0)) < 0.2, "{}", lot.at(twin));
}

pub(crate) fn cubes(count: usize, spacing: f32) -> Blueprint {
    let place =
        |index| Vec3::from([index % 6, index / 36, index / 6 % 6].map(|it: usize| it as f32));
    let pieces =
        (0..count).map(|index| Piece::new("Little crate", Pose::at(place(index) * spacing)));
    Blueprint { pieces: pieces.collect(), bonds: vec![] }
}

#[test]
fn what_cannot_be_pasted_is_refused_with_its_reason_and_leaves_nothing() {
    let too_large = BlueprintError::TooLarge { pieces: 129, bonds: 0 };
    for (blueprint, at, refusal) in [
        (cubes(129, 1.0), Vec3::Y, too_large.into()),
        (cubes(100, 0.01), Vec3::Y, Refusal::NoRoom),
        (cubes(1, 1.0), Vec3::NEG_Y, Refusal::NoRoom),
        (cubes(1, 1.0), Vec3::Y * 100.0, Refusal::TooFar),
        (cubes(1, 1.0), Vec3::NAN, Refusal::TooFar),
        (cubes(0, 1.0), Vec3::Y, BlueprintError::Damaged.into()),
        (Blueprint::of("Piano", Color::WHITE), Vec3::Y, Refusal::NoSuchKind("Piano".into())),
    ] {
        let mut lot = Lot::new();
        assert_eq!(lot.attempt(ME, Deed::Place(blueprint, Pose::at(at))), Err(refusal));
        assert_eq!(lot.world.things().count(), 2);
    }
    let mut file = ready_made("Car").to_bytes();
    file[4] = 9;
    assert_eq!(Blueprint::from_bytes(&file), Err(BlueprintError::Newer(9)));
    assert_eq!(Blueprint::from_bytes(b"GIF89a"), Err(BlueprintError::NotABlueprint));
}

#[test]
fn a_flood_of_pastes_is_held_to_a_rate_and_others_can_still_build() {
    let mut lot = Lot::new();
    let paste = Deed::Place(cubes(100, 0.5), Pose::at(Vec3::Y));
    let mut pasted = 0;
    for _ in 0..10 * sim::STEPS_PER_SECOND {
        if lot.attempt(ME, paste.clone()).is_ok() {
            pasted += 1;
            lot.order(Command::Tidy(Some(ME)));
        }
    }
    assert!((2..=7).contains(&pasted), "{pasted} pastes in ten seconds");
    assert!(lot.attempt(YOU, paste).is_ok());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_is_refused(which: Index, at: Index, flip in 1..=u8::MAX, is_cut: bool) {
        let mut file = (which.get(&READY_MADE).blueprint)().to_bytes();
        // Past the magic and the version.
        let at = 5 + at.index(file.len() - 5);
        if is_cut { file.truncate(at) } else { file[at] ^= flip }
        prop_assert_eq!(Blueprint::from_bytes(&file), Err(BlueprintError::Damaged));
    }

    /// As a deed, which has no checksum.
    #[test]
    fn a_forged_blueprint_is_refused_whole_or_does_no_harm(
        which: Index,
        changes in prop::collection::vec(any::<(Index, u8)>(), 1..5),
    ) {
        let mut bytes = postcard::to_allocvec(&(which.get(&READY_MADE).blueprint)()).unwrap();
        for (at, byte) in changes {
            *at.get_mut(&mut bytes) = byte;
        }
        let Ok(blueprint) = postcard::from_bytes::<Blueprint>(&bytes) else { return Ok(()) };
        let mut lot = Lot::new();
        if lot.attempt(ME, Deed::Place(blueprint, Pose::at(Vec3::Y))).is_err() {
            prop_assert_eq!(lot.world.things().count(), 2);
        }
        lot.all("seat").into_iter().for_each(|seat| _ = lot.attempt(ME, Deed::Sit(seat)));
        let controls = sim::Controls { buttons: sim::Controls::JUMP, ..stick(1.0, 1.0) };
        lot.hold(controls, 0.5);
        let is_finite = |pose: Pose| pose.position.is_finite() && pose.rotation.is_finite();
        prop_assert!(lot.world.things().all(|(slot, _)| is_finite(lot.pose(slot))));
        let mut twin = lot.fork();
        [&mut lot, &mut twin].into_iter().for_each(|it| it.step(&Inputs::default()));
        prop_assert_eq!(lot.world.hash(), twin.world.hash());
    }
}

#[test]
fn what_undo_brings_back_rejoins_a_car_that_has_driven_on() {
    for (model, what) in [("thruster", "One thing"), ("wheel", "One thing"), ("lamp", "Its joints")]
    {
        let mut lot = Lot::new();
        lot.board("Car", Vec3::Y, 0.0);
        let on_board = |lot: &Lot| {
            let places =
                lot.all(model).into_iter().map(|it| lot.my_pose().inverse().transform(lot.at(it)));
            places.sum::<Vec3>()
        };
        let before = on_board(&lot);
        let part = spot(lot.all(model)[0], Vec3::ZERO, Vec3::Y);
        lot.act(Deed::Use(tool("remove", &[("Remove", what)]), part, None));
        lot.hold(stick(0.0, 1.0), 3.0);
        lot.hold(stick(0.0, 0.0), 8.0);
        assert!(lot.my_pose().position.length() > 5.0, "{model}");
        lot.act(Deed::Undo);
        lot.wait(3.0);
        assert!(on_board(&lot).distance(before) < 0.1, "{model}: {}", on_board(&lot));
    }
}

#[test]
fn a_thing_that_only_passes_through_another_is_not_copied_with_it() {
    let mut lot = Lot::new();
    let [a, b] = [0.0, 3.0].map(|x| lot.spawn("Crate", Vec3::new(x, 0.5, 0.0)));
    lot.act(Deed::Use(tool("no-collide", &[]), side(a, Vec3::Y), Some(side(b, Vec3::Y))));
    let copy = lot.attempt(ME, Deed::Copy(a)).unwrap().unwrap();
    assert_eq!((copy.pieces.len(), copy.bonds.len()), (1, 0));
}
