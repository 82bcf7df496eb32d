use asset::{Color, Lamp};
use glam::{Vec2, Vec3, vec3};
use render::{Aid, Ink, LiveLamp, Spray, Strand};

use crate::set::Set;
use crate::{Exhibit, night, reef};

const WHITE: Color = Color::WHITE;
const RED: Color = Color::rgb(235, 70, 60);
const BLUE: Color = Color::rgb(60, 135, 240);
const GREEN: Color = Color::rgb(80, 200, 90);
const YELLOW: Color = Color::rgb(255, 200, 40);
const PURPLE: Color = Color::rgb(170, 100, 230);

/// The middle of the one-metre crate of `shadow`.
pub const FLOATING_CRATE: Vec3 = vec3(8.0, 2.0, 27.5);
/// The middle of the die of `torch`.
pub const TINTED_DIE: Vec3 = vec3(22.4, 0.45, -78.2);

const OVER_THE_LOT: [f32; 5] = [9.5, 5.0, 30.5, 0.0, -48.0];

const fn exhibit(name: &'static str, arrange: fn(&mut Set)) -> Exhibit {
    Exhibit { name, map: "yard", arrange }
}

/// One whose name ends in `-before` is only there to be compared with the next. Those of a map
/// stand together, so that each map is loaded once.
pub const EXHIBITS: &[Exhibit] = &[
    exhibit("playground", playground),
    exhibit("field", field),
    exhibit("animation", animation),
    exhibit("surfaces", surfaces),
    exhibit("shadow-before", |set| set.look(OVER_THE_LOT)),
    exhibit("shadow", shadow),
    exhibit("workshop", workshop),
    exhibit("headlights", headlights),
    exhibit("switched", switched),
    exhibit("torch-before", dark_corner),
    exhibit("torch", torch),
    exhibit("lamps", lamps),
    exhibit("pond", pond),
    exhibit("under-water", under_water),
    exhibit("sprites", sprites),
    exhibit("split", split),
    Exhibit { map: "reef", ..exhibit("reef", reef::lagoon) },
    Exhibit { map: "reef", ..exhibit("wreck", reef::wreck) },
    Exhibit { map: "night", ..exhibit("night", night::square) },
    Exhibit { map: "night", ..exhibit("graveyard", night::graveyard) },
    Exhibit { map: "night", ..exhibit("dawn", night::dawn) },
];

fn playground(set: &mut Set) {
    set.look([-3.0, 2.8, 14.5, -12.0, -9.0]);
    set.car([1.9, 0.0, 7.6], 128.0, BLUE);
    set.player([-3.7, 0.0, 9.4], -150.0, RED, ("run", 0.12));
    set.player([-1.0, 5.0, 2.5], 180.0, GREEN, ("idle", 0.0));
    set.put("player-crate", [-1.4, 0.5, 9.6], 20.0, YELLOW);
}

fn field(set: &mut Set) {
    set.look([9.0, 5.0, -36.0, -2.0, -7.0]);
    set.car([8.0, 0.0, -48.5], -90.0, RED);
    set.player([5.0, 0.0, -43.5], -110.0, YELLOW, ("walk", 0.2));
}

fn animation(set: &mut Set) {
    set.look([0.0, 1.7, 29.5, 0.0, -4.0]);
    set.player([-2.4, 0.0, 25.0], 195.0, RED, ("idle", 0.4));
    set.player([-0.8, 0.0, 25.0], 225.0, BLUE, ("walk", 0.2));
    set.player([0.9, 0.0, 25.0], 235.0, GREEN, ("run", 0.13));
    set.player([2.4, 0.6, 25.0], 170.0, YELLOW, ("jump", 0.1));
    for x in [-3.6, 1.4] {
        set.put("flag", [x, 0.2, 22.5], 15.0, WHITE);
    }
}

fn surfaces(set: &mut Set) {
    set.look([-8.6, 1.7, -57.6, -22.0, -10.0]);
    set.put("crate", [-8.6, 0.5, -60.6], 58.0, WHITE);
    set.put("ball", [-7.4, 0.7, -61.6], -55.0, WHITE);
    set.put("fuel-barrel", [-5.3, 0.6, -60.6], 0.0, WHITE);
    set.put("brick", [-6.6, 0.3, -59.9], 30.0, BLUE);
}

fn shadow(set: &mut Set) {
    set.look(OVER_THE_LOT);
    set.put("crate", FLOATING_CRATE.into(), 0.0, WHITE);
}

fn workshop(set: &mut Set) {
    set.look([6.5, 2.3, -67.0, 52.0, -7.0]);
    set.player([2.0, 0.0, -70.0], 20.0, BLUE, ("idle", 1.6));
    set.put("lantern", [0.4, 0.46, -71.6], 0.0, RED);
    set.put("barrel", [-1.4, 0.6, -69.4], 0.0, YELLOW);
}

fn headlights(set: &mut Set) {
    set.clear();
    set.switch(Color::BLACK);
    set.look([20.0, 2.9, -68.7, -48.0, -16.0]);
    set.car([21.4, 0.0, -73.4], -88.0, YELLOW);
    set.put("skittle", [26.0, 0.9, -73.7], 0.0, RED);
}

fn switched(set: &mut Set) {
    set.switch(Color::rgb(110, 30, 130));
    set.look([26.0, 2.2, -68.7, 26.0, -10.0]);
    set.player([23.6, 0.0, -73.6], 200.0, WHITE, ("idle", 0.0));
}

fn dark_corner(set: &mut Set) {
    set.clear();
    set.switch(Color::BLACK);
    set.look([19.6, 1.3, -79.2, -92.0, -8.0]);
    set.put("die", TINTED_DIE.into(), 0.0, WHITE);
}

/// Its cone misses the die, which only the wall lights.
fn torch(set: &mut Set) {
    dark_corner(set);
    let (position, direction) = (vec3(22.4, 2.6, -76.0), vec3(0.0, -0.16, -1.0).normalize());
    let lamp =
        Lamp::Spot { position, direction, color: WHITE, range: 30.0, inner: 0.92, outer: 0.87 };
    set.cast.lamps.push(LiveLamp { lamp, carrier: None });
}

fn lamps(set: &mut Set) {
    set.clear();
    set.switch(Color::BLACK);
    set.look([23.0, 3.4, -68.5, 0.0, -32.0]);
    set.player([23.0, 0.0, -73.6], 190.0, WHITE, ("idle", 0.0));
    for number in 0..72u8 {
        let (column, row) = (f32::from(number % 9), f32::from(number / 9));
        let color = [RED, GREEN, BLUE, YELLOW, PURPLE][usize::from(number % 5)];
        let position = vec3(column * 1.3 + 17.8, 0.3, -79.3 + row * 1.1);
        set.cast
            .lamps
            .push(LiveLamp { lamp: Lamp::Point { position, color, range: 1.6 }, carrier: None });
    }
}

fn pond(set: &mut Set) {
    set.look([-21.0, 3.2, -53.5, 36.0, -20.0]);
    set.player([-27.6, 0.16, -57.0], 50.0, PURPLE, ("idle", 0.6));
    set.put("duck", [-24.4, 0.0, -60.5], 130.0, WHITE);
}

fn under_water(set: &mut Set) {
    set.look([-34.0, -1.3, -61.0, -38.0, -8.0]);
    set.put("fridge", [-31.6, -1.6, -66.0], 160.0, RED);
    set.put("die", [-30.4, -2.0, -63.9], 20.0, WHITE);
    let colors = [WHITE.with_alpha(220); 2];
    let bubbles = Spray {
        ink: Ink::Bubble,
        count: 14,
        life: 2.0,
        is_steady: true,
        scatter: 0.2,
        lift: 0.3,
        radii: [0.04, 0.12],
        colors,
    };
    set.cast.puffs.extend(bubbles.puffs(vec3(-31.8, -2.3, -64.2), Vec3::Y * 0.6, 5.0, 1));
}

/// With an outline, a ghost, and a model that is missing.
fn sprites(set: &mut Set) {
    set.look([0.8, 2.1, 30.1, 3.0, -9.0]);
    let held = set.put("crate", [1.0, 2.0, 25.0], 30.0, WHITE);
    set.outlines.push((held, Color::rgb(90, 230, 255)));
    set.player([-1.9, 0.0, 25.6], -80.0, RED, ("idle", 0.0));
    set.put("barrel", [3.2, 0.6, 25.6], 0.0, GREEN);
    set.put("no such model", [-0.7, 0.4, 26.2], 25.0, WHITE);
    set.ghosts.push(set.thing(
        "tyre",
        [1.3, 0.25, 26.6],
        0.0,
        Color::rgb(120, 255, 160).with_alpha(150),
    ));
    for (ink, ends, bow, width, color) in [
        (
            Ink::Beam,
            [vec3(-1.6, 1.0, 25.6), vec3(0.6, 2.0, 25.2)],
            0.4,
            0.3,
            Color::rgb(90, 230, 255),
        ),
        (
            Ink::Rope,
            [vec3(1.4, 1.9, 25.2), vec3(3.2, 1.2, 25.6)],
            -0.5,
            0.09,
            Color::rgb(240, 200, 130),
        ),
        (Ink::Coil, [vec3(1.0, 1.5, 25.0), vec3(1.0, 0.0, 25.0)], 0.0, 0.35, YELLOW),
    ] {
        set.cast.strands.push(Strand { ink, ends, bow: Vec3::Y * bow, width, color });
    }
    let colors = [YELLOW, RED.with_alpha(120)];
    let sparks = Spray {
        ink: Ink::Spark,
        count: 24,
        life: 0.6,
        is_steady: true,
        scatter: 2.0,
        lift: -6.0,
        radii: [0.14, 0.06],
        colors,
    };
    let colors = [WHITE.with_alpha(220), WHITE.with_alpha(0)];
    let smoke = Spray {
        ink: Ink::Puff,
        count: 8,
        life: 1.6,
        scatter: 0.25,
        lift: 0.5,
        radii: [0.15, 0.6],
        colors,
        ..sparks
    };
    for (spray, rise) in [(smoke, 1.0), (sparks, 2.5)] {
        set.cast.puffs.extend(spray.puffs(vec3(3.2, 1.2, 25.6), Vec3::Y * rise, 5.0, 2));
    }
}

/// Four views, each with one of the aids.
fn split(set: &mut Set) {
    set.player([-3.0, 0.0, 8.0], 200.0, RED, ("run", 0.12));
    for (aid, yaw) in
        [Aid::LightAlone, Aid::Hulls, Aid::Probes, Aid::BindPose].into_iter().zip(0u8..)
    {
        let from = Vec2::from_angle(f32::from(yaw) * 0.1) * 4.0;
        set.views
            .push((crate::camera([-3.5 + from.y, 2.0, 8.0 + from.x, -10.0, -10.0]), Some(aid)));
    }
}
