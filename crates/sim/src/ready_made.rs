//! The contraptions that come with the game, built with the same tools as a player's.

use asset::{Color, Pose};
use glam::{Quat, Vec3, vec3};

use crate::tool::{Fitting, ToolId};
use crate::{Blueprint, Bond, Piece, Spot, Touch};

/// One that the spawn menu offers.
pub struct ReadyMade {
    pub title: &'static str,
    /// What it does, in a line.
    pub hint: &'static str,
    pub blueprint: fn() -> Blueprint,
}

pub const READY_MADE: [ReadyMade; 5] = [
    ReadyMade { title: "Car", hint: "Sit in it and drive; jump fires the rocket", blueprint: car },
    ReadyMade { title: "Catapult", hint: "Load the arm, sit, and press jump", blueprint: catapult },
    ReadyMade { title: "Airship", hint: "Raise and lower it; drive as a car", blueprint: airship },
    ReadyMade { title: "Ragdoll", hint: "It does not mind", blueprint: ragdoll },
    ReadyMade { title: "Submarine", hint: "Under water, raise and lower it", blueprint: submarine },
];

/// A tool by its name, with some of its dials turned.
fn tool(name: &str, dials: &[(&str, &str)]) -> Fitting {
    let plain = ToolId::named(name).map(Fitting::new);
    let set = dials.iter().fold(plain, |fitting, (dial, option)| fitting?.with(dial, option));
    set.expect("the ready-made contraptions use only tools and dials that exist")
}

/// All its points and directions are in the blueprint's frame.
#[derive(Default)]
struct Draft(Blueprint);

impl Draft {
    fn add(&mut self, piece: Piece) -> u16 {
        self.0.pieces.push(piece);
        self.0.pieces.len() as u16 - 1
    }

    fn place(&mut self, kind: &str, at: Vec3) -> u16 {
        self.add(Piece::new(kind, Pose::at(at)))
    }

    fn piece(&mut self, number: u16) -> &mut Piece {
        &mut self.0.pieces[usize::from(number)]
    }

    fn touch(&mut self, base: u16, point: Vec3, normal: Vec3) -> Touch {
        let along = if normal.y == 0.0 { Vec3::Y } else { Vec3::NEG_Z };
        let frame = self.piece(base).pose;
        Touch { frame, ..Spot { slot: None, point, normal, along }.on(Pose::IDENTITY) }
    }

    fn fit(&mut self, fitting: Fitting, base: u16, point: Vec3, normal: Vec3) -> u16 {
        let (piece, tie) = fitting.fit(&self.touch(base, point, normal)).expect("it fits a part");
        let part = self.add(piece);
        self.0.bonds.push(Bond { ends: (Some(base), part), tie });
        part
    }

    fn join(&mut self, fitting: Fitting, [base, other]: [u16; 2], point: Vec3, normal: Vec3) {
        let tie = fitting.tie(&self.touch(base, point, normal), point, self.piece(other).pose);
        self.0.bonds.push(Bond { ends: (Some(base), other), tie });
    }

    fn weld(&mut self, ends: [u16; 2]) {
        let point = self.piece(ends[1]).pose.position;
        self.join(tool("weld", &[]), ends, point, Vec3::Y);
    }

    /// A plank at the origin with a seat on it.
    fn deck(&mut self, paint: Color, seat: Vec3) -> u16 {
        let deck = self.add(Piece { paint, ..Piece::new("Plank", Pose::IDENTITY) });
        self.fit(tool("seat", &[]), deck, seat.with_y(0.08), Vec3::Y);
        deck
    }

    fn headlights(&mut self, deck: u16) {
        let lamp = tool("lamp", &[("Control", "While seated")]);
        for x in [-0.35, 0.35] {
            self.fit(lamp, deck, vec3(x, 0.0, -1.6), Vec3::NEG_Z);
        }
    }

    /// One to drive it, and two that push opposite ways to turn it on the spot.
    fn thrusters(&mut self, deck: u16, power: &str) {
        self.fit(
            tool("thruster", &[("Control", "Throttle"), ("Power", power)]),
            deck,
            Vec3::Z * 1.6,
            Vec3::Z,
        );
        let rudder = tool("thruster", &[("Control", "Steering"), ("Power", "Gentle")]);
        for side in [-1.0, 1.0] {
            self.fit(rudder, deck, vec3(0.8, 0.0, 0.4) * side, Vec3::X * side);
        }
    }

    fn wheels(&mut self, deck: u16) -> [u16; 4] {
        CORNERS.map(|(x, z)| {
            self.fit(tool("wheel", &[]), deck, vec3(0.8 * x, 0.0, 1.25 * z), Vec3::X * x)
        })
    }
}

const CORNERS: [(f32, f32); 4] = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)];

fn car() -> Blueprint {
    let mut car = Draft::default();
    let deck = car.deck(Color::rgb(84, 156, 244), Vec3::ZERO);
    car.wheels(deck);
    car.fit(tool("thruster", &[("Power", "Strong")]), deck, Vec3::Z * 1.6, Vec3::Z);
    car.headlights(deck);
    car.0
}

fn catapult() -> Blueprint {
    let mut catapult = Draft::default();
    let deck = catapult.deck(Color::rgb(104, 214, 112), vec3(-0.4, 0.0, 0.0));
    // Anything lighter is thrown over by its own arm.
    catapult.piece(deck).mass = Some(1000.0);
    for wheel in catapult.wheels(deck) {
        catapult.piece(wheel).mass = Some(100.0);
    }
    let post = catapult.place("Little crate", vec3(0.3, 0.28, -1.2));
    catapult.weld([deck, post]);
    let arm = catapult.place("Board", vec3(0.3, 0.56, 0.8));
    catapult.join(
        tool("hinge", &[("Swing", "A quarter")]),
        [post, arm],
        vec3(0.3, 0.56, -1.2),
        Vec3::X,
    );
    let lip = catapult.place("Little crate", vec3(0.3, 0.82, 2.6));
    catapult.weld([arm, lip]);
    catapult.fit(tool("thruster", &[("Power", "Wild")]), arm, vec3(0.3, 0.5, 2.4), Vec3::NEG_Y);
    catapult.0
}

fn airship() -> Blueprint {
    let mut airship = Draft::default();
    let deck = airship.deck(Color::rgb(255, 204, 48), Vec3::NEG_Z * 0.95);
    for ((x, z), color) in CORNERS.into_iter().zip(["Red", "Yellow", "Blue", "Green"]) {
        let balloon = tool("balloon", &[("Lift", "30 kg"), ("Colour", color)]);
        airship.fit(balloon, deck, vec3(0.75 * x, 0.08, 1.5 * z), Vec3::Y);
    }
    // A little heavier than its balloons can lift, so that it waits on the ground for its pilot.
    airship.piece(deck).mass = Some(96.5);
    airship.thrusters(deck, "Normal");
    airship.0
}

fn submarine() -> Blueprint {
    let mut submarine = Draft::default();
    let deck = submarine.deck(Color::rgb(255, 204, 48), Vec3::ZERO);
    for z in [-1.05, 1.05] {
        submarine.fit(tool("ballast", &[("Colour", "Red")]), deck, vec3(0.0, 0.08, z), Vec3::Y);
    }
    submarine.thrusters(deck, "Strong");
    submarine.headlights(deck);
    submarine.0
}

fn ragdoll() -> Blueprint {
    let mut doll = Draft::default();
    let ball = |swing| tool("ball-joint", &[("Swing", swing), ("Friction", "A little")]);
    let hinge = tool("hinge", &[("Swing", "Half a turn"), ("Friction", "A little")]);
    let hips = doll.place("Dummy's hips", Vec3::Y * 1.0);
    let chest = doll.place("Dummy's chest", Vec3::Y * 1.34);
    let head = doll.place("Dummy's head", Vec3::Y * 1.73);
    doll.join(ball("Narrow"), [hips, chest], Vec3::Y * 1.125, Vec3::Y);
    doll.join(ball("Narrow"), [chest, head], Vec3::Y * 1.56, Vec3::Y);
    for side in [-1.0, 1.0] {
        let limbs = [
            ("Dummy's leg", hips, vec3(0.11 * side, 0.88, 0.0), Vec3::NEG_Y * 0.44, Vec3::X),
            ("Dummy's arm", chest, vec3(0.24 * side, 1.47, 0.0), Vec3::X * 0.34 * side, Vec3::Y),
        ];
        for (kind, trunk, root, bone, bend) in limbs {
            let rotation = Quat::from_rotation_arc(Vec3::NEG_Y, bone.normalize());
            let [upper, lower] = [0.5, 1.5]
                .map(|out| doll.add(Piece::new(kind, Pose::new(root + bone * out, rotation))));
            doll.join(ball("Wide"), [trunk, upper], root, bone.normalize());
            doll.join(hinge, [upper, lower], root + bone, bend);
        }
    }
    // Standing quite straight, it would balance.
    let lean = Pose::new(Vec3::Y * 0.05, Quat::from_rotation_x(0.2));
    doll.0.pieces.iter_mut().for_each(|piece| piece.pose = lean * piece.pose);
    doll.0
}
