//! One more than a player or a world may have.

use asset::{Color, Pack, Pose};
use glam::{Vec3, vec3};
use sim::{Blueprint, BlueprintError, Command, Deed, Maker, PlayerId, Refusal, Slot, World};

use crate::copying::cubes;
use crate::lot::*;

fn alone_with_room_for(bodies: usize) -> Lot {
    let mut lot = Lot::of(World::new(&Pack::default(), &plain(), bodies).unwrap());
    lot.order(Command::Join(ME));
    lot.wait(0.5);
    lot
}

/// Once the player is allowed to, however fast they have been.
fn patiently(lot: &mut Lot, deed: &Deed) -> Result<Option<Blueprint>, Refusal> {
    let mut outcomes = (0..2000).map(|_| lot.attempt(ME, deed.clone()));
    outcomes.find(|outcome| *outcome != Err(Refusal::TooFast)).expect("a turn within ten seconds")
}

/// Frozen, so that they cost no time.
fn place(count: usize, at: Vec3) -> Deed {
    let mut blueprint = cubes(count, 1.0);
    blueprint.pieces.iter_mut().for_each(|piece| piece.is_frozen = true);
    Deed::Place(blueprint, Pose::at(at))
}

fn join(name: &str, first: Slot, second: Slot) -> Deed {
    Deed::Use(tool(name, &[]), side(first, Vec3::Y), Some(side(second, Vec3::Y)))
}

#[test]
fn a_player_has_256_things_or_128_in_a_gamecubes_world() {
    for (bodies, limit) in [(4096, 256), (1024, 256), (512, 128)] {
        let mut lot = alone_with_room_for(bodies);
        for heap in 0..limit / 128 {
            patiently(&mut lot, &place(128, vec3(heap as f32 * 8.0, 1.0, -4.0))).unwrap();
        }
        let refusal = patiently(&mut lot, &place(1, Vec3::Y * 9.0)).unwrap_err().to_string();
        let wanted = limit + 1;
        assert_eq!(
            refusal,
            format!("That would give you {wanted} things, and the limit is {limit}.")
        );
        assert_eq!(lot.world.things().count(), limit + 1, "with the player");
    }
}

#[test]
fn a_world_runs_out_of_joints_and_of_ropes() {
    // The first has 72 joints, of which three are kept for players.
    for (bodies, name, room) in [(48, "ball-joint", 69), (4096, "rope", 1024)] {
        let mut lot = alone_with_room_for(bodies);
        lot.order(Command::Limit(Some(1000)));
        let [first, second] = [0.0, 2.0].map(|x| lot.spawn_frozen("Crate", vec3(x, 0.5, 0.0)));
        let deed = join(name, first, second);
        (0..room).for_each(|_| _ = patiently(&mut lot, &deed).unwrap());
        assert_eq!(
            patiently(&mut lot, &deed),
            Err(Refusal::NoRoomForJoints { wanted: 1, room: 0 })
        );
        assert_eq!(lot.world.cords().count(), if name == "rope" { room } else { 0 });
    }
}

#[test]
fn a_contraption_too_large_or_too_wide_is_neither_copied_nor_pasted() {
    let mut lot = alone_with_room_for(4096);
    let [first, second] = [0.0, 2.0].map(|x| lot.spawn_frozen("Crate", vec3(x, 0.5, 0.0)));
    (0..256).for_each(|_| _ = patiently(&mut lot, &join("ball-joint", first, second)).unwrap());
    let mut wide = patiently(&mut lot, &Deed::Copy(first)).unwrap().unwrap();
    patiently(&mut lot, &join("ball-joint", first, second)).unwrap();
    let too_large = BlueprintError::TooLarge { pieces: 2, bonds: 257 };
    assert_eq!(patiently(&mut lot, &Deed::Copy(first)), Err(too_large.into()));

    wide.pieces[0].pose.position.x = 100.0;
    let pasted = patiently(&mut lot, &Deed::Place(wide, Pose::at(Vec3::Y * 5.0)));
    assert_eq!(pasted, Err(BlueprintError::TooWide.into()));
    assert_eq!(lot.world.things().count(), 3);
}

#[test]
fn undo_goes_back_64_steps_or_512_things() {
    let undos = |lot: &mut Lot| (0..99).take_while(|_| patiently(lot, &Deed::Undo).is_ok()).count();
    let mut lot = alone_with_room_for(4096);
    for at in 0..65_u8 {
        patiently(&mut lot, &place(1, vec3((at % 9).into(), 1.0, -f32::from(at / 9)))).unwrap();
    }
    assert_eq!((undos(&mut lot), lot.world.things().count()), (64, 2));
    assert_eq!(patiently(&mut lot, &Deed::Undo), Err(Refusal::NothingToUndo));

    lot.order(Command::Limit(Some(1000)));
    for heap in 0..5_u8 {
        patiently(&mut lot, &place(128, vec3(f32::from(heap) * 7.0 - 17.0, 3.0, -4.0))).unwrap();
    }
    assert_eq!((undos(&mut lot), lot.world.things().count()), (4, 2 + 128));
}

#[test]
fn a_65th_friend_takes_the_place_of_the_first() {
    let mut lot = Lot::new();
    let mine =
        lot.make(ME, Deed::Place(Blueprint::of("Crate", Color::WHITE), Pose::at(Vec3::Y)))[0];
    let visit =
        |lot: &mut Lot, id: PlayerId, key| lot.order(Command::Identify(id, Maker { key, seat: 0 }));
    for key in 100..165 {
        visit(&mut lot, YOU, key);
        patiently(&mut lot, &Deed::Share(Some(YOU), true)).unwrap();
    }
    for (key, refusal) in [(100, Some(Refusal::NotYours)), (101, None), (164, None)] {
        visit(&mut lot, YOU, key);
        assert_eq!(lot.attempt(YOU, Deed::Copy(mine)).err(), refusal);
    }
}
