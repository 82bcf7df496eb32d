//! How a creature of the night finds its way to a player.

use asset::{Color, Lamp, Map};
use glam::{Vec3, vec3};
use sim::{Command, CueKind, Deed, Flaw, Role, Tactic};

use crate::lot::*;

const LAIR: Vec3 = vec3(0.0, 0.0, -24.0);
/// Half way along the straight way, and along the detour.
const CROSSING: Vec3 = vec3(0.0, 0.75, -9.0);
const FAR_SIDE: Vec3 = vec3(21.0, 0.75, -9.0);
/// It shines across the straight way from the west, at the height of a crate.
const SEARCHLIGHT: Vec3 = vec3(-5.0, 0.75, -9.0);

fn row(from: Vec3, step: Vec3, count: u8) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |index| from + step * 3.0 * f32::from(index))
}

fn straight_way() -> impl Iterator<Item = Vec3> {
    row(LAIR, Vec3::Z, 11)
}

/// 42 m longer.
fn detour() -> impl Iterator<Item = Vec3> {
    let sides = [-24.0, 6.0].into_iter().flat_map(|z| row(vec3(3.0, 0.0, z), Vec3::X, 6));
    sides.chain(row(vec3(21.0, 0.0, -24.0), Vec3::Z, 11))
}

fn field() -> impl Iterator<Item = Vec3> {
    row(vec3(-30.0, 0.0, -24.0), Vec3::Z, 15).flat_map(|start| row(start, Vec3::X, 21))
}

/// The plain, with a night.
pub(crate) fn haunted(waypoints: impl Iterator<Item = Vec3>) -> Map {
    let rules = ["night seconds=120", "creature model=ball health=150", "lair"];
    let waypoints = waypoints.map(|place| marker("waypoint", place));
    Map {
        markers: rules.map(|it| marker(it, LAIR)).into_iter().chain(waypoints).collect(),
        ..plain()
    }
}

fn searchlit(waypoints: impl Iterator<Item = Vec3>) -> Map {
    let (position, direction, color) = (SEARCHLIGHT, Vec3::X, Color::WHITE);
    let lamp = Lamp::Spot { position, direction, color, range: 14.0, inner: 0.995, outer: 0.99 };
    Map { lamps: vec![lamp], ..haunted(waypoints) }
}

/// One player, whose torch is off.
pub(crate) fn alone_in(map: &Map) -> Lot {
    let mut lot = Lot::on(&NIGHT, map);
    lot.order(Command::Leave(YOU));
    lot.act(Deed::Night(Tactic::Torch));
    lot
}

/// What the night's first creature did, until it was at the player or gone.
#[derive(Debug, Default)]
struct Approach {
    trail: Vec<Vec3>,
    /// In seconds.
    burnt_for: f32,
    has_arrived: bool,
}

impl Approach {
    fn watch(lot: &mut Lot) -> Self {
        lot.wait(3.0);
        lot.act(Deed::Night(Tactic::Begin));
        while lot.cast_as(Role::Creature).is_empty() {
            lot.wait(0.1);
        }
        let (creature, mut approach) = (lot.cast_as(Role::Creature)[0], Self::default());
        let id = lot.world.thing(creature).unwrap().id;
        while !approach.has_arrived && lot.world.thing(creature).is_some_and(|it| it.id == id) {
            approach.trail.push(lot.at(creature));
            approach.burnt_for += if lot.is_on(creature) { 0.1 } else { 0.0 };
            approach.has_arrived = lot.at(creature).distance(lot.my_pose().position) < 1.6;
            lot.wait(0.1);
        }
        approach
    }

    fn passed(&self, place: Vec3) -> bool {
        self.trail.iter().any(|it| it.distance(place) < 1.5)
    }

    #[track_caller]
    fn assert_unhurt_by(&self, place: Vec3) {
        assert!(self.has_arrived && self.passed(place) && self.burnt_for == 0.0, "{self:?}");
    }
}

#[test]
fn it_takes_the_short_way_in_the_dark_and_bites() {
    let mut lot = alone_in(&haunted(straight_way().chain(detour())));
    Approach::watch(&mut lot).assert_unhurt_by(CROSSING);
    lot.wait(1.0);
    let (_, me) = lot.world.survivors().next().unwrap();
    assert!(lot.cues.contains(&CueKind::Bitten) && me.health < sim::Survivor::FULL);
}

#[test]
fn it_takes_a_longer_dark_route() {
    Approach::watch(&mut alone_in(&searchlit(straight_way().chain(detour()))))
        .assert_unhurt_by(FAR_SIDE);
}

#[test]
fn it_dashes_through_the_light_when_that_is_the_only_way() {
    let approach = Approach::watch(&mut alone_in(&searchlit(straight_way())));
    assert!(approach.has_arrived && approach.passed(CROSSING) && approach.burnt_for > 0.0);
    let fastest =
        approach.trail.windows(2).map(|it| it[0].distance(it[1]) * 10.0).fold(0.0, f32::max);
    assert!(fastest > 4.0, "its usual speed is 3, and its fastest was {fastest}");
}

#[test]
fn a_crate_s_shadow_opens_a_path() {
    let mut lot = alone_in(&searchlit(straight_way().chain(detour())));
    lot.spawn("Crate", (SEARCHLIGHT + Vec3::X).with_y(0.5));
    Approach::watch(&mut lot).assert_unhurt_by(CROSSING);
}

fn barricade(lot: &mut Lot) {
    for (x, y) in [-2.0, -1.0, 0.0, 1.0, 2.0].into_iter().flat_map(|x| [(x, 0.5), (x, 1.5)]) {
        lot.spawn_frozen("Crate", vec3(x, y, -10.5));
        lot.wait(0.1);
    }
}

#[test]
fn props_block_a_path_but_only_delay_one_that_has_no_other() {
    let mut lot = alone_in(&haunted(straight_way().chain(detour())));
    barricade(&mut lot);
    Approach::watch(&mut lot).assert_unhurt_by(FAR_SIDE);

    let [open, barred] = [false, true].map(|is_barred| {
        let mut lot = alone_in(&haunted(straight_way()));
        if is_barred {
            barricade(&mut lot);
        }
        Approach::watch(&mut lot)
    });
    assert!(barred.has_arrived && barred.trail.len() > open.trail.len() + 30, "{barred:?}");
}

#[test]
fn it_goes_around_a_torch_s_beam_which_would_kill_it() {
    let [free, confined] = [haunted(field()), haunted(straight_way())].map(|map| {
        let mut lot = alone_in(&map);
        lot.act(Deed::Night(Tactic::Torch));
        Approach::watch(&mut lot)
    });
    let widest = free.trail.iter().map(|it| it.x.abs()).fold(0.0, f32::max);
    assert!(free.has_arrived && widest > 4.0 && free.burnt_for < 0.5, "{free:?}");
    assert!(confined.burnt_for > 1.5, "{confined:?}");
}

#[test]
fn a_car_s_headlights_and_a_flare_burn_it_too() {
    let mut lot = alone_in(&haunted(straight_way()));
    let mut flared = lot.fork();
    lot.board("Car", vec3(0.0, 1.0, 4.0), 0.0);
    assert!(Approach::watch(&mut lot).burnt_for > 1.0);
    flared.act(Deed::Night(Tactic::Flare));
    assert!(Approach::watch(&mut flared).burnt_for > 1.0);
}

#[test]
fn a_blast_kills_it_if_it_is_near() {
    for (aside, survivors) in [(2.0, 0), (12.0, 1)] {
        let mut map = haunted(std::iter::empty());
        map.markers[1] = marker("creature model=ball speed=0.5 health=100000", LAIR);
        let mut lot = alone_in(&map);
        lot.act(Deed::Night(Tactic::Begin));
        while lot.cast_as(Role::Creature).is_empty() {
            lot.wait(0.1);
        }
        let creature = lot.cast_as(Role::Creature)[0];
        let id = lot.world.thing(creature).unwrap().id;
        lot.spawn("Fuel barrel", lot.at(creature) + vec3(aside, 12.0, 0.0));
        lot.wait(2.0);
        assert_eq!(lot.count(CueKind::Blast), 1);
        assert_eq!(lot.world.things().filter(|(_, it)| it.id == id).count(), survivors);
    }
}

#[test]
fn a_saved_night_takes_up_new_waypoints_and_new_walls() {
    let mut lot = alone_in(&haunted(straight_way().take(3)));
    assert_ne!(lot.world.flaws(), []);
    let mut map = haunted(field());
    lot.world.refit(&map).unwrap();
    assert_eq!(lot.world.flaws(), []);
    map.colliders.push(block(vec3(200.0, 8.0, 1.0), vec3(0.0, 4.0, -1.5)));
    lot.world.refit(&map).unwrap();
    assert_eq!(lot.world.flaws().len(), map.spawns.len());
}

#[test]
fn a_map_with_no_waypoints_is_flawed_and_still_played() {
    let mut lot = alone_in(&haunted(std::iter::empty()));
    assert_eq!(lot.world.flaws(), [Flaw::NoWaypoints]);
    assert!(Approach::watch(&mut lot).has_arrived);
}

#[test]
fn so_is_one_whose_players_are_walled_in() {
    let mut map = haunted(field());
    assert_eq!(alone_in(&map).world.flaws(), []);
    map.colliders.push(block(vec3(200.0, 8.0, 1.0), vec3(0.0, 4.0, -1.5)));
    let mut lot = alone_in(&map);
    let cut_off = map.spawns.iter().map(|it| Flaw::Unreachable { lair: LAIR, spawn: it.position });
    assert_eq!(lot.world.flaws(), Vec::from_iter(cut_off));
    assert!(Approach::watch(&mut lot).has_arrived);
}
