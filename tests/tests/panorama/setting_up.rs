//! Finding each other, and what each screen says and shows.

use std::collections::HashMap;

use app::input::Key;
use glam::Vec3;
use protocol::panorama::Side;
use tests::game::{Conditions, Game, profile};
use tests::room::{Card, FRAME, Room};

use crate::{TO_THE_SERVER, angle_between, camera, meet, sit};

fn turn_between(room: &Room, a: usize, b: usize) -> f32 {
    let [a, b] = [a, b].map(|seat| camera(&room.seats[seat]).unwrap().pose.rotation);
    angle_between(a, b).to_degrees()
}

#[test]
fn the_menus_alone_make_a_panorama_of_screens_of_different_shapes() {
    let mut room = Room::new();
    room.has_main_menu = true;
    let cards = [(); 3].map(|()| Card::config(""));
    let [left, centre, right] =
        [0, 1, 2].map(|it| room.sit(["L", "Me", "R"][it], cards[it].clone()));
    room.seats.iter_mut().for_each(|seat| seat.may_be_bare = true);
    room.seats[right].aspect = 16.0 / 9.0;
    room.seats[left].input.mouse = None;
    room.wait(30);
    room.go(left, &["Settings", "Panorama", "This screen", "Left"]);
    room.wait(3);
    assert!(room.seats[left].shows("Looking for a centre screen"));
    room.go(centre, &["Settings", "Panorama", "This screen", "Centre"]);
    room.go(right, &["Settings", "Panorama", "This screen", "Right"]);
    room.until(|room| meet(room, left, centre) && meet(room, centre, right));
    room.until(|room| room.seats[centre].shows("Both sides are with you"));
    let veil = room.seats[centre].list.quads[0];
    assert_eq!(room.seats[left].list.quads, [veil], "a side is dimmed with its centre");

    let usual = turn_between(&room, left, centre);
    room.focus(centre, "Angle");
    room.tap(centre, &[Key::Left; 12]);
    room.wait(10);
    assert!(usual > 71.0 && (turn_between(&room, left, centre) - 60.0).abs() < 0.1);
    assert!(meet(&room, left, centre) && meet(&room, centre, right));
    room.focus(centre, "Bezel");
    room.tap(centre, &[Key::Right; 10]);
    room.wait(60);
    let hidden = crate::edge(&room.seats[left], 1.0).unwrap()[0]
        .angle_between(crate::edge(&room.seats[centre], 0.0).unwrap()[0]);
    assert!((4.0..5.0).contains(&hidden.to_degrees()), "{hidden}");
    let saved = |seat: usize| String::from_utf8(cards[seat].file("config.txt").unwrap()).unwrap();
    assert_eq!(saved(centre), "panorama = centre\npanorama_angle = 60\npanorama_bezel = 10\n");
    assert_eq!(saved(left), "panorama = left\n");

    room.tap(centre, &[Key::Escape, Key::Escape]);
    room.go(centre, &["Play"]);
    room.wait(10);
    assert!(room.seats[left].list.quads.is_empty() && room.seats[right].list.quads.is_empty());
    assert_eq!(room.seats[centre].app.world().unwrap().scene().players().len(), 1);

    room.menu(right, &["Leave for the main menu", "Play"]);
    room.roll(right, "R", right);
    assert_eq!(saved(right), "panorama = off\n");
}

#[test]
fn a_side_takes_the_centre_that_it_names_and_goes_with_it_to_another_game() {
    let mut room = Room::new();
    let ann = sit(&mut room, "Ann", &["panorama = centre"]);
    let bob = sit(&mut room, "Bob", &["panorama = centre", TO_THE_SERVER]);
    let side = sit(&mut room, "Side", &["panorama = right", "panorama_of = bob"]);
    room.roll(bob, "Bob", bob);
    room.until(|room| meet(room, bob, side));
    room.menu(bob, &["Leave for the main menu", "Play"]);
    room.roll(bob, "Bob", bob);
    room.until(|room| meet(room, bob, side) && room.seats[side].position("Bob").is_some());
    assert!(!meet(&room, ann, side));

    let address = format!("connect = {}", room.seats[bob].address);
    let cat = sit(&mut room, "Cat", &["panorama = centre", &address]);
    room.until_told(cat, "Joined");
    room.wait(60);
    room.menu(side, &["Panorama"]);
    room.focus(side, "Whose view");
    // The file's spelling is listed last.
    room.tap(side, &[Key::Left]);
    assert!(room.seats[side].shows("Cat"));
    room.until(|room| meet(room, cat, side));
}

#[test]
fn two_screens_that_claim_one_side_are_told_so_until_one_gives_way() {
    let mut room = Room::new();
    let [centre, first, second] = ["centre", "left", "left"]
        .map(|part| sit(&mut room, part, &[TO_THE_SERVER, &format!("panorama = {part}")]));
    let told = |room: &Room| {
        room.seats.iter().filter(|it| it.shows("Two screens claim the left side")).count()
    };
    room.until(|room| told(room) == 3);
    room.menu(second, &["Panorama", "This screen", "Right"]);
    room.until(|room| told(room) == 0 && meet(room, first, centre) && meet(room, centre, second));
}

#[test]
fn a_side_goes_from_animal_to_animal_with_its_centre_and_has_its_bars() {
    let mut room = Room::new();
    let centre = sit(&mut room, "Me", &["panorama = centre", "map = reef"]);
    let side = sit(&mut room, "Side", &["panorama = right"]);
    room.until(|room| room.seats[side].plays("reef") && meet(room, centre, side));
    room.tap(centre, &[Key::K, Key::Q, Key::Q]);
    for _ in 0..3 {
        let before = room.seats[centre].app.subject();
        room.tap(centre, &[Key::Digit2]);
        room.wait(30);
        let [centre, side] = [centre, side].map(|seat| &room.seats[seat]);
        assert!(centre.app.subject() != before && centre.app.subject() == side.app.subject());
        assert_eq!(centre.list.views[0].area, side.list.views[0].area);
        assert!(side.list.views[0].aspect() > 2.3);
        assert!(centre.app.cameras()[0].position.distance(side.app.cameras()[0].position) < 0.1);
    }
}

#[test]
fn only_a_centre_is_followed_and_bad_settings_are_named() {
    let mut room = Room::new();
    room.game.join(profile("Plain"), Conditions::ping(2));
    let lines = ["panorama = up", "panorama_angle = 5", "panorama = left", "panorama_of = Plain"];
    let side = sit(&mut room, "Side", &[&lines.join("\n"), TO_THE_SERVER]);
    room.until_told(side, "line 1: panorama is off, left, centre or right");
    room.until_told(side, "line 2: panorama_angle is a number from 30 to 110");
    room.until(|room| room.seats[side].shows("Waiting for Plain"));
    room.wait(60);
    assert!(room.seats[side].shows("Waiting for Plain"));
    assert_eq!(room.game.bots[0].client.ties().screens[Side::Left as usize], 0);
}

#[test]
fn a_side_is_sent_first_what_is_near_its_centres_camera() {
    // Two crowds of balls fall, which is more than the link carries.
    let (ends, mut pack) = ([-60.0, 60.0], asset::Pack::clone(&tests::game::pack()));
    let map = &mut pack.maps[0];
    let ball = |x: f32, number: u8| asset::Prop {
        shape: Some(asset::Shape::Sphere { radius: 0.4 }),
        restitution: 1.0,
        pose: asset::Pose::at(Vec3::new(
            x + f32::from(number % 10),
            20.0 + f32::from(number) * 0.05,
            f32::from(number / 10),
        )),
        ..map.props[0].clone()
    };
    let balls = ends.into_iter().flat_map(|x| (0..100).map(move |number| (x, number)));
    map.props = balls.map(|(x, number)| ball(x, number)).collect();
    let pack = std::sync::Arc::new(pack);

    for (eye, other) in [(ends[0], ends[1]), (ends[1], ends[0])] {
        let settings = server::Settings { kilobits_per_second: 128, ..Game::settings() };
        let mut room = Room::around(Game::with(1, settings, pack.clone()));
        let pinned = format!("camera = {eye} 12 5 0 0");
        let centre = sit(&mut room, "Centre", &[TO_THE_SERVER, "panorama = centre", &pinned]);
        let side = sit(&mut room, "Side", &[TO_THE_SERVER, "panorama = left"]);
        room.until(|room| meet(room, side, centre));
        // Where the server had each ball at each step, against where the side draws it then.
        let (mut truth, mut errors) = (HashMap::new(), [0.0; 2]);
        for _ in 0..180 {
            room.game.watch_for(FRAME, |game| {
                let world = game.server.world();
                let places =
                    world.things().map(|(slot, _)| (slot, world.pose(slot).unwrap().position));
                truth.entry(game.server.totals().steps).or_insert_with(|| Vec::from_iter(places));
            });
            let now = room.game.now();
            room.seats.iter_mut().for_each(|seat| seat.frame(now));
            let world = room.seats[side].app.world().unwrap();
            for &(slot, place) in truth.get(&world.step().into()).into_iter().flatten() {
                let is_far = (place.x - other).abs() < (place.x - eye).abs();
                errors[usize::from(is_far)] += world.pose(slot).unwrap().position.distance(place);
            }
        }
        assert!(errors[1] > 1.5 * errors[0], "near and far: {errors:?}");
    }
}
