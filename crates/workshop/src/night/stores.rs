//! The store and the crypt. Each is locked, and its barred windows show the loot inside.

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::houses::roof;
use super::materials::{CONCRETE, IRON, MASONRY, NEON, STONE, TIN};
use super::shapes::{bough, plate, pool, spoke};
use crate::kit::{Model, Surface, at, export::numbers, turned};
use crate::materials::{GLOW, PAINTED_GLOW, PAINTWORK, PLANKS};
use crate::palette::{BLUE, CREAM, INK, Rgb, WHITE, hex};
use crate::yard::buildings::{Wall, hanging_lamp, room};
use crate::yard::map::color;

const DOOR: Vec3 = vec3(3.0, 3.0, 0.2);
const SIZE: Vec3 = vec3(7.6, 4.0, 6.4);
const WINDOW: [f32; 4] = [-1.2, 1.2, 1.1, 2.7];

struct Store {
    name: &'static str,
    /// Of its door and its key.
    paint: Rgb,
    /// Across the map from it.
    key: Vec3,
    sign: usize,
    walls: Surface,
    roof: Rgb,
}

pub(super) fn build(model: &mut Model) {
    let store = Store {
        name: "store",
        paint: hex(0xff5848),
        key: vec3(-27.6, 0.0, -10.0),
        sign: 2,
        walls: TIN.color(hex(0xf0a878)),
        roof: BLUE,
    };
    let crypt = Store {
        name: "crypt",
        paint: hex(0x40e8c0),
        key: vec3(27.2, 0.0, -13.6),
        sign: 3,
        walls: MASONRY.color(STONE),
        roof: hex(0x70a0a8),
    };
    store.build(model, turned(21.8, 5.0, -90.0));
    crypt.build(model, turned(-21.6, -19.6, 0.0));
}

impl Store {
    /// Its door is towards the +Z of `place`.
    fn build(&self, model: &mut Model, place: Affine3A) {
        let Self { name, paint, .. } = *self;
        let rgb = color(paint);
        model.state(
            format!("controller key target={name} paint={}", rgb.replace(' ', ",")),
            self.key,
        );
        model.placed(place, |model| {
            let wall = |openings| Wall {
                openings,
                outside: [MASONRY.color(STONE * 0.8), self.walls],
                inside: [MASONRY.color(paint * 0.8), MASONRY.color(CREAM)],
            };
            let doorway = [[-DOOR.x / 2.0, DOOR.x / 2.0, 0.0, DOOR.y]];
            let walls = [wall(&doorway[..]), wall(&[WINDOW]), wall(&[]), wall(&[WINDOW])];
            room(model, SIZE, walls, CONCRETE.color(STONE));
            roof(
                model,
                SIZE + vec3(0.4, 0.0, 0.4),
                3.0,
                self.roof,
                PLANKS.color(paint.lerp(CREAM, 0.6)),
            );
            hanging_lamp(model, Vec3::Y * 3.1, SIZE.y, "color 150 110 60 range 8");
            model.mirrored(bars);
            for x in [-1.0, 1.0] {
                model.solid_box(vec3(x * SIZE.x / 2.0, 1.9, 0.0), vec3(0.2, 1.6, 2.4));
            }

            let door = vec3(0.0, DOOR.y / 2.0, SIZE.z / 2.0);
            let (shape, travel) = (numbers(DOOR.as_ref()), numbers(&[0.0, -DOOR.y - 0.05, 0.0]));
            model.state(
                format!("door shutter name {name} box {shape} travel {travel} paint {rgb}"),
                door,
            );
            model.cuboid(
                GLOW.color(paint * 0.3),
                door.with_y(4.1) + Vec3::Z * 0.3,
                vec3(3.0, 1.6, 0.2),
            );
            model.card(
                NEON.cell(self.sign, [2, 4]),
                door.with_y(4.1) + Vec3::Z * 0.42,
                Vec3::Z,
                vec2(2.8, 1.4),
            );
            pool(model, door.with_y(0.04) + Vec3::Z, 2.6, paint * 0.25);

            for z in [-1.4, 1.2, 4.8] {
                model.state("waypoint".into(), Vec3::Z * z);
            }
            for x in [-2.2, 0.0, 2.2] {
                model.state("controller loot".into(), vec3(x, 0.0, x.abs() * 0.7 - 1.8));
            }
        });
    }
}

fn bars(model: &mut Model) {
    let (x, [_, _, bottom, top]) = (SIZE.x / 2.0, WINDOW);
    for z in [-0.6, -0.2, 0.2, 0.6] {
        bough(model, IRON, &[[x, bottom, z, 0.05], [x, top, z, 0.05]], 3);
    }
}

/// A door with a keyhole that glows in its colour.
pub(super) fn shutter(model: &mut Model) {
    model.cuboid(PAINTWORK, Vec3::ZERO, DOOR);
    for facing in [0.0, 180.0] {
        model.placed(turned(0.0, 0.0, facing) * at(0.0, 0.0, DOOR.z / 2.0 + 0.01), |model| {
            for y in [-1.1, -0.55, 0.0, 0.55, 1.1] {
                model.card(
                    PAINTED_GLOW.color(WHITE * 0.55),
                    Vec3::Y * y,
                    Vec3::Z,
                    vec2(DOOR.x, 0.1),
                );
            }
            let disc = |radius| Vec::from_iter((0..10).map(|it| spoke(it, 10) * radius));
            plate(model, PAINTED_GLOW, Vec3::Z * 0.015, &disc(0.62));
            plate(model, GLOW.color(INK), vec3(0.0, 0.14, 0.03), &disc(0.19));
            let slot = [[-0.18, -0.38], [0.18, -0.38], [0.0, 0.25]].map(Vec2::from);
            plate(model, GLOW.color(INK), Vec3::Z * 0.03, &slot);
        });
    }
}
