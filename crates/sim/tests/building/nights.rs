//! Whole nights in the compound: won and lost, with their waves, loot, keys and drones.

use core::f32::consts::PI;

use asset::{Map, Marker, Pose};
use glam::{Vec3, Vec3Swizzles, vec3};
use sim::{
    Command, Controls, CueKind, Deed, Difficulty, Form, Inputs, PlayerId, Refusal, Role,
    STEPS_PER_SECOND, Survivor, Tactic, Vigil, Watch, World,
};

use crate::creatures::{alone_in, haunted};
use crate::lot::*;
use crate::saving::laid_out;

/// A bot thinks this many steps apart, and turns by at most this many radians in that time.
const REACTION: u32 = STEPS_PER_SECOND / 5;
const TURN: f32 = PI / 4.0;

fn compound() -> &'static Map {
    NIGHT.map("night").unwrap()
}

fn controllers(kind: &str) -> impl Iterator<Item = &'static Marker> {
    compound().markers.iter().filter(move |marker| marker.kind == kind)
}

/// `seed` decides when night falls, and so how the dice do.
fn nightfall(map: &Map, players: u8, difficulty: Difficulty, seed: u8) -> Lot {
    let mut lot = Lot::of(World::new(&NIGHT, map, BODIES).unwrap());
    (0..players).for_each(|id| lot.order(Command::Join(PlayerId(id))));
    lot.order(Command::Difficulty(difficulty));
    lot.wait(1.0 + f32::from(seed) * 0.1);
    lot.act(Deed::Night(Tactic::Begin));
    lot
}

fn vigil(lot: &Lot) -> Vigil {
    lot.world.vigil().unwrap()
}

fn survivor(lot: &Lot, id: PlayerId) -> Survivor {
    lot.world.survivors().find(|it| it.0 == id).unwrap().1
}

/// Each player turns to the nearest creature and backs away from it. They save their torch while none
/// is near, throw a flare at a crowd, and stand by a friend who is down.
fn defend(lot: &mut Lot) {
    let creatures: Vec<_> = lot.cast_as(Role::Creature).into_iter().map(|it| lot.at(it)).collect();
    let is_down = |id| survivor(lot, id).health == 0;
    let fallen = lot.world.players().find(|it| is_down(it.id())).map(|it| it.view().position);
    let mut inputs = Inputs::default();
    for player in lot.world.players().filter(|it| !is_down(it.id())) {
        let (by, here, own) = (player.id(), player.view().position, survivor(lot, player.id()));
        let within = |metres| creatures.iter().filter(|it| it.distance(here) < metres).count();
        let nearest = creatures.iter().min_by(|a, b| a.distance(here).total_cmp(&b.distance(here)));
        let threat = nearest.copied().filter(|_| within(12.0) > 0);
        let goal = threat.or(fallen).unwrap_or(compound().spawns[0].position);
        let (way, yaw) = (goal - here, f32::from(player.controls().yaw) * PI / 32768.0);
        let turn = ((-way.x).atan2(-way.z) - yaw + PI).rem_euclid(2.0 * PI) - PI;
        let forward = match threat {
            Some(_) => -0.5 * f32::from(u8::from(way.length() < 4.0)),
            None => f32::from(u8::from(way.length() > 2.0)),
        };
        inputs.controls.push((by, stick(0.0, forward).looking(yaw + turn.clamp(-TURN, TURN), 0.0)));
        let flare = (within(5.0) >= 3 && own.flares > 0).then_some(Tactic::Flare);
        let torch = (own.is_torch_on != threat.is_some()).then_some(Tactic::Torch);
        let deed = |tactic| Command::Deed { by, is_admin: false, deed: Deed::Night(tactic) };
        inputs.commands.extend(flare.or(torch).map(deed));
    }
    lot.step(&inputs);
    (1..REACTION).for_each(|_| lot.step(&Inputs::default()));
}

fn verdict(lot: &mut Lot, play: fn(&mut Lot)) -> Watch {
    while vigil(lot).watch == Watch::Dark {
        play(lot);
    }
    vigil(lot).watch
}

fn idle(lot: &mut Lot) {
    lot.hold(IDLE, 0.2);
}

/// Walks straight there, and stops.
fn go(lot: &mut Lot, to: Vec3) {
    for _ in 0..400 {
        let way = to - lot.my_pose().position;
        let ahead = towards(way.with_y(0.0), way.xz().length().min(1.0));
        if way.xz().length() < 0.3 {
            return lot.hold(IDLE, 0.3);
        }
        lot.hold(ahead, 0.05);
    }
    panic!("stuck at {} on the way to {to}", lot.my_pose().position);
}

#[test]
fn the_compound_has_no_flaw() {
    assert_eq!(Lot::built_in(&NIGHT).world.flaws(), []);
}

#[test]
fn bots_win_a_night_and_the_next_is_saved() {
    for players in [1, 3] {
        let mut lot = nightfall(compound(), players, Difficulty::Normal, players);
        assert_eq!(verdict(&mut lot, defend), Watch::Dawn, "with {players}");
        assert!(lot.count(CueKind::Banished) > 15 && lot.cast_as(Role::Creature).is_empty());
        lot.order(Command::Difficulty(Difficulty::Hard));
        for mut lot in [lot.fork(), laid_out(&lot, &NIGHT, compound(), BODIES).unwrap()] {
            lot.hold(IDLE, 11.0);
            let Vigil { night, difficulty, watch, .. } = vigil(&lot);
            assert_eq!((night, difficulty, watch), (2, Difficulty::Hard, Watch::Dusk));
        }
    }
}

#[test]
fn idle_players_lose_it_and_may_try_again() {
    for (players, difficulty) in
        [(1, Difficulty::Easy), (2, Difficulty::Normal), (4, Difficulty::Normal)]
    {
        let mut lot = nightfall(compound(), players, difficulty, players);
        assert_eq!(verdict(&mut lot, idle), Watch::Lost, "{players} at {difficulty:?}");
        lot.hold(IDLE, 11.0);
        assert_eq!((vigil(&lot).night, vigil(&lot).watch), (1, Watch::Dusk));
        assert_eq!(survivor(&lot, ME).health, Survivor::FULL);
    }
}

#[test]
fn waves_are_random_and_grow_with_the_difficulty_and_the_players() {
    let mut map = haunted(std::iter::empty());
    // They are far off and slow, so all that have come can be counted.
    map.markers[1] = marker("creature model=ball speed=0.5", Vec3::ZERO);
    map.markers[2].pose = Pose::at(Vec3::X * 200.0);
    let sizes = |players, difficulty| {
        [0, 1, 2, 3].map(|seed| {
            let mut lot = nightfall(&map, players, difficulty, seed);
            lot.wait(50.0);
            vigil(&lot).creatures
        })
    };
    let total = |players, difficulty| sizes(players, difficulty).iter().sum::<u8>();
    let [easy, normal, hard] = Difficulty::ALL.map(|difficulty| total(1, difficulty));
    assert!(easy < normal && normal < hard, "{easy}, {normal}, {hard}");
    assert!(total(4, Difficulty::Normal) > 2 * normal);
    assert!(sizes(1, Difficulty::Hard).windows(2).any(|it| it[0] != it[1]));
}

#[test]
fn a_torch_uses_up_its_batteries_and_only_in_the_dark() {
    let mut map = haunted(std::iter::empty());
    map.markers.truncate(1);
    map.markers[0] = marker("night seconds=200", Vec3::ZERO);
    let mut lot = Lot::on(&NIGHT, &map);
    lot.wait(30.0);
    assert_eq!((survivor(&lot, ME).charge, survivor(&lot, ME).batteries), (Survivor::FULL, 1));
    lot.act(Deed::Night(Tactic::Begin));
    lot.attempt(YOU, Deed::Night(Tactic::Torch)).unwrap();
    lot.wait(121.0);
    assert!(!survivor(&lot, ME).is_torch_on && lot.cast_as(Role::Gear).is_empty());
    assert_eq!(lot.attempt(ME, Deed::Night(Tactic::Torch)), Err(Refusal::NoBattery));
    assert_eq!((survivor(&lot, YOU).charge, survivor(&lot, YOU).batteries), (Survivor::FULL, 1));

    lot.act(Deed::Night(Tactic::Flare));
    assert_eq!(lot.attempt(ME, Deed::Night(Tactic::Flare)), Err(Refusal::NoFlare));
    assert_eq!(lot.attempt(ME, Deed::Become(Form::Flying)), Err(Refusal::NoFlyingAtNight));
    assert_eq!(lot.me().form(), Form::Walker);
}

#[test]
fn a_night_from_a_brief_save_starts_with_rations() {
    let map = haunted(std::iter::empty());
    let mut lot = alone_in(&map);
    lot.act(Deed::Night(Tactic::Flare));
    assert_eq!(survivor(&lot, ME).flares, 0);
    let mut again = laid_out(&lot, &NIGHT, &map, BODIES).unwrap();
    again.wait(0.2);
    assert_eq!(survivor(&again, ME).flares, 1);
}

#[test]
fn loot_fills_a_pocket_and_pays_for_a_drone_that_follows() {
    const PAD: Vec3 = vec3(0.0, 0.0, 12.0);
    let mut map = haunted(std::iter::empty());
    let spots: Vec<_> = (1..=10u8).map(|it| vec3(4.0 * f32::from(it), 0.0, 16.0)).collect();
    map.markers.extend(spots.iter().map(|&spot| marker("loot", spot)));
    map.markers.push(marker("drone price=2", PAD));
    let mut lot = alone_in(&map);
    let laid = lot.cast_as(Role::Loot).len();
    go(&mut lot, PAD);
    lot.wait(1.5);
    assert!(laid >= 4 && !survivor(&lot, ME).has_drone);

    spots.iter().for_each(|&spot| go(&mut lot, spot));
    let Survivor { batteries, flares, .. } = survivor(&lot, ME);
    assert!(lot.cast_as(Role::Loot).is_empty() && usize::from(batteries + flares) == laid + 2);
    go(&mut lot, PAD);
    lot.wait(1.5);
    assert!(survivor(&lot, ME).has_drone && survivor(&lot, ME).batteries == batteries - 2);
    go(&mut lot, vec3(-20.0, 0.0, 0.0));
    lot.wait(2.0);
    let above = lot.at(lot.all("drone")[0]) - lot.my_pose().position;
    assert!(above.xz().length() < 0.3 && above.y > 2.0, "{above}");

    let mut again = laid_out(&lot, &NIGHT, &map, BODIES).unwrap();
    again.wait(0.2);
    assert_eq!(survivor(&again, ME).batteries, batteries - 2);
}

#[test]
fn each_key_opens_its_door_for_everyone_and_for_good() {
    assert!(controllers("key").count() >= 2);
    for key in controllers("key") {
        let door = controllers("door").find(|it| Some(&*it.name) == key.text("target")).unwrap();
        let mut map = compound().clone();
        let doorstep = door.pose.transform(Vec3::Z * 1.5).with_y(0.0);
        let opens = |lot: &mut Lot| {
            let shut = lot
                .world
                .things()
                .map(|it| it.0)
                .find(|&it| lot.at(it).distance(door.pose.position) < 0.01);
            lot.wait(2.0);
            shut.is_none_or(|slot| lot.at(slot).distance(door.pose.position) > 1.0)
        };
        map.spawns = vec![Pose::at(doorstep)];
        assert!(!opens(&mut Lot::on(&NIGHT, &map)), "{} is not locked", door.name);
        map.spawns.push(Pose::at(key.pose.position));
        let mut lot = Lot::on(&NIGHT, &map);
        assert!(opens(&mut lot) && lot.count(CueKind::Unlocked) == 1, "{}", door.name);
        assert_eq!(vigil(&laid_out(&lot, &NIGHT, &map, BODIES).unwrap()).keys, vigil(&lot).keys);
    }
}

#[test]
fn one_who_is_down_can_only_look_until_a_friend_stands_by() {
    let mut map = haunted(std::iter::empty());
    map.markers[1] = marker("creature model=ball bite=100 health=1", Vec3::ZERO);
    map.spawns = vec![Pose::at(vec3(0.0, 0.0, 12.0)), Pose::at(Vec3::ZERO)];
    let mut lot = Lot::on(&NIGHT, &map);
    lot.attempt(YOU, Deed::Night(Tactic::Torch)).unwrap();
    lot.hold(IDLE.looking(PI, 0.0), 0.1);
    lot.act(Deed::Night(Tactic::Begin));
    while survivor(&lot, YOU).health > 0 {
        lot.wait(0.1);
    }
    lot.hold(IDLE, 1.0);
    assert_eq!(lot.attempt(YOU, Deed::Night(Tactic::Flare)), Err(Refusal::Down));
    let place = |lot: &Lot| lot.world.player(YOU).unwrap().view().position;
    let fell_at = place(&lot);
    lot.step(&Inputs { commands: vec![], controls: vec![(YOU, stick(1.0, 0.0))] });
    go(&mut lot, fell_at + Vec3::Z * 1.8);
    assert!(place(&lot).distance(fell_at) < 0.5 && survivor(&lot, YOU).health == 0);
    lot.hold(Controls::IDLE, 3.5);
    assert!(survivor(&lot, YOU).health > 0 && place(&lot).distance(fell_at) > 1.0);
}

#[test]
fn a_night_saved_at_any_moment_goes_on_the_same() {
    let mut lot = nightfall(compound(), 2, Difficulty::Hard, 0);
    for _ in 0..6 {
        let bytes = lot.world.save_beside(&NIGHT);
        let mut twin = Lot::of(World::load_beside(&bytes, &NIGHT, BODIES).unwrap());
        twin.world.refit(compound()).unwrap();
        for lot in [&mut lot, &mut twin] {
            (0..31).for_each(|_| defend(lot));
            lot.wait(0.035);
        }
        assert_eq!(lot.world.hash(), twin.world.hash());
    }
    assert!(lot.count(CueKind::Banished) > 0);
}
