//! A forest beyond the wall, and ranges of hills that are cut out like a toy theatre's.

use fastrand::Rng;
use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::HALF;
use super::materials::{DUSK, FLAME, MASONRY};
use super::shapes::{arched, plate, skin, spoke};
use crate::kit::{Model, Vertex, at, between, turned};
use crate::materials::{AIR, GLOW, PLASTIC};
use crate::palette::{Rgb, hex};

/// The fog hides everything by here.
pub(super) const HORIZON: f32 = 280.0;
/// The fog lightens them with distance, and with the day.
const HILLS: Rgb = hex(0x060820);

pub(super) fn backdrop() -> Model {
    let mut random = Rng::with_seed(72);
    Model::build(|model| {
        skin(model, PLASTIC.color(hex(0x508870)), [2, 8], |ring, segment| {
            let way = spoke(segment, 8);
            let place = way * [HALF / way.abs().max_element(), 160.0][ring];
            Vertex::new(vec3(place.x, -0.05, place.y), Vec3::Y, Vec2::ZERO)
        });
        for facing in [0.0, 90.0, 270.0] {
            model.placed(turned(0.0, 0.0, facing), |model| {
                let back = MASONRY.color(hex(0xb890b0)).repeated(17.0, 0.8);
                model.card(back, vec3(0.0, 1.4, -HALF - 0.5), Vec3::NEG_Z, vec2(2.0 * HALF, 3.0));
            });
        }
        for index in 0..56 {
            let way = Vec2::from_angle(between(&mut random, -0.04, 0.04)).rotate(spoke(index, 56));
            let place = way / way.abs().max_element() * (HALF + between(&mut random, 5.0, 24.0));
            let size = Affine3A::from_scale(Vec3::splat(between(&mut random, 1.0, 1.7)));
            model.placed(turned(place.x, place.y, f32::from(index) * 50.0) * size, fir);
        }
        hills(model, 150.0, 15.0);
        hills(model, 230.0, 30.0);
        model.placed(turned(0.0, 0.0, -24.0) * at(0.0, 0.0, -140.0), castle);
    })
}

fn fir(model: &mut Model) {
    for tier in [0.0, 1.0, 2.0] {
        let cone = [[2.3 - tier * 0.6, 0.6 + tier * 2.0], [0.0, 4.4 + tier * 1.7]];
        model.placed(Affine3A::from_rotation_z(tier * 0.025), |model| {
            model.lathe(PLASTIC.color(hex(0x306858) * (0.8 + 0.1 * tier)), &cone, 5)
        });
    }
}

/// A ring whose foot is lost in mist.
fn hills(model: &mut Model, distance: f32, height: f32) {
    skin(model, GLOW, [2, 60], |ring, segment| {
        let way = spoke(segment, 60);
        let angle = way.to_angle() + height;
        let crest = height * (0.8 + 0.26 * (5.0 * angle).sin() + 0.16 * (9.0 * angle).cos());
        let out = vec3(way.x, 0.0, way.y);
        let position = out * distance + Vec3::Y * [-1.0, crest][ring];
        Vertex { color: [DUSK, HILLS][ring], ..Vertex::new(position, -out, Vec2::ZERO) }
    });
}

/// On a crag of its own, facing +Z.
fn castle(model: &mut Model) {
    const TOP: f32 = 19.0;
    let crag = [[-30.0, 0.0], [30.0, 0.0], [11.0, TOP], [-11.0, TOP]].map(|[x, y]| Vertex {
        color: DUSK.lerp(HILLS, y / TOP),
        ..Vertex::new(vec3(x, y, 0.0), Vec3::Z, Vec2::ZERO)
    });
    model.polygon(GLOW, crag);
    let stone = GLOW.color(HILLS);
    for (x, half, height) in
        [(-7.5, 1.6, 8.0), (-3.5, 3.0, 4.5), (1.0, 2.2, 12.0), (4.5, 2.6, 4.0), (8.0, 1.4, 7.0)]
    {
        let foot = vec3(x, TOP, 0.0);
        plate(
            model,
            stone,
            foot,
            &[[-half, 0.0], [half, 0.0], [half, height], [-half, height]].map(Vec2::from),
        );
        let spire = [[-half - 0.8, 0.0], [half + 0.8, 0.0], [x * 0.1, 9.0 - half * 1.6]];
        plate(model, stone, foot + Vec3::Y * height, &spire.map(Vec2::from));
        plate(
            model,
            AIR.color(FLAME),
            foot + vec3(0.0, height - 3.0, 0.6),
            &arched(vec2(1.1, 1.8)),
        );
    }
}
