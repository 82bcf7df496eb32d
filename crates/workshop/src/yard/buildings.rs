//! The workshop and the paint shop, which one can drive into.

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::stunts::{deck, ramp};
use crate::junk::BULB;
use crate::kit::export::numbers;
use crate::kit::{Model, Surface, at, turned};
use crate::materials::{BRICKS, CORRUGATED, HAZARD, PLANKS, PLASTIC, SHOP_SIGNS, SLABS};
use crate::palette::{
    BLUE, CREAM, GREEN, ORANGE, RED, RUBBER, Rgb, STEEL, TEAL, WHITE, WOOD, YELLOW, bright, hex,
};

pub(super) const WORKSHOP: Vec3 = vec3(0.0, 0.0, -71.0);
pub(super) const PAINT_SHOP: Vec3 = vec3(23.0, 0.0, -74.0);
/// Half a wall's thickness.
const SKIN: f32 = 0.2;
/// The height of the band of paint along the foot of a wall.
const DADO: f32 = 1.2;
const FLOOR: f32 = 0.012;
const TRIM: Surface = PLASTIC.color(CREAM);

/// Left, right, bottom and top, as seen from outside.
type Opening = [f32; 4];

pub(crate) struct Wall<'a> {
    pub(crate) openings: &'a [Opening],
    /// Each from the ground up.
    pub(crate) outside: [Surface; 2],
    pub(crate) inside: [Surface; 2],
}

pub(super) fn build(model: &mut Model) {
    model.placed(Affine3A::from_translation(WORKSHOP), workshop);
    model.placed(Affine3A::from_translation(PAINT_SHOP), paint_shop);
}

impl Wall<'_> {
    /// Along X, with its outside towards +Z.
    fn build(&self, model: &mut Model, half: f32, height: f32) {
        self.face(model, self.outside, half + SKIN, height, 1.0);
        self.face(model, self.inside, half - SKIN, height, -1.0);
        let mut solid = |[left, right, bottom, top]: Opening| {
            let (min, max) = (vec3(left, bottom, -SKIN), vec3(right, top, SKIN));
            if top > bottom {
                model.solid_box(min.midpoint(max), max - min);
            }
        };
        let mut from = -half - SKIN;
        for &[left, right, bottom, top] in self.openings {
            [[from, left, 0.0, height], [left, right, 0.0, bottom], [left, right, top, height]]
                .into_iter()
                .for_each(&mut solid);
            from = right;
        }
        solid([from, half + SKIN, 0.0, height]);
        self.openings.iter().for_each(|&opening| frame(model, opening));
    }

    /// One grid over all of it, so that no corner meets the middle of an edge.
    fn face(&self, model: &mut Model, surfaces: [Surface; 2], half: f32, height: f32, side: f32) {
        let lines = |own: &[f32], first: usize| {
            let mut all: Vec<_> = self
                .openings
                .iter()
                .flat_map(|it| &it[first..first + 2])
                .chain(own)
                .copied()
                .collect();
            all.sort_by(f32::total_cmp);
            all.dedup();
            all
        };
        let (xs, ys) = (lines(&[-half, half], 0), lines(&[0.0, DADO, height], 2));
        for (x, y) in xs.windows(2).flat_map(|x| ys.windows(2).map(move |y| (x, y))) {
            if !self
                .openings
                .iter()
                .any(|it| (it[0]..it[1]).contains(&x[0]) && (it[2]..it[3]).contains(&y[0]))
            {
                let [from, to] = if side > 0.0 { [x[0], x[1]] } else { [x[1], x[0]] };
                let foot = if y[0] == 0.0 && side > 0.0 { -0.05 } else { y[0] };
                let corners = [[from, foot], [to, foot], [to, y[1]], [from, y[1]]];
                model.flat(
                    surfaces[usize::from(y[0] >= DADO)],
                    &corners.map(|[x, y]| vec3(x, y, side * SKIN)),
                );
            }
        }
    }
}

fn frame(model: &mut Model, [left, right, bottom, top]: Opening) {
    const WIDTH: f32 = 0.18;
    let (centre, size) =
        (vec3(left.midpoint(right), bottom.midpoint(top), 0.0), vec2(right - left, top - bottom));
    let surface = if bottom == 0.0 { HAZARD } else { TRIM };
    // It lines the opening and covers none of the wall, whose light would be lost beneath it.
    let corners = [[left, bottom], [right, bottom], [right, top], [left, top]].map(Vec2::from);
    let inner = |corner: Vec2| {
        let inwards = (centre.truncate() - corner).signum() * WIDTH;
        corner + if corner.y == 0.0 { inwards.with_y(0.0) } else { inwards }
    };
    for (from, to) in (usize::from(bottom == 0.0)..4).map(|at| (corners[at], corners[(at + 1) % 4]))
    {
        let (inner_from, inner_to) = (inner(from), inner(to));
        model.flat(surface, &[from, to, inner_to, inner_from].map(|it| it.extend(SKIN)));
        model.flat(surface, &[to, from, inner_from, inner_to].map(|it| it.extend(-SKIN)));
        model.flat(
            surface,
            &[
                inner_from.extend(SKIN),
                inner_to.extend(SKIN),
                inner_to.extend(-SKIN),
                inner_from.extend(-SKIN),
            ],
        );
    }
    model.state(format!("portal size {}", numbers(size.as_ref())), centre);
}

/// Four walls, from the south one leftwards round, with a floor and a flat ceiling.
pub(crate) fn room(model: &mut Model, size: Vec3, walls: [Wall; 4], floor: Surface) {
    for (side, wall) in (0u8..).zip(walls) {
        let [along, out] = if side % 2 == 0 { [size.x, size.z] } else { [size.z, size.x] };
        let place = turned(0.0, 0.0, 90.0 * f32::from(side)) * at(0.0, 0.0, out / 2.0);
        model.placed(place, |model| wall.build(model, along / 2.0, size.y));
    }
    // In cells, since a console lights a floor at its corners.
    let (whole, cells) = (vec2(size.x, size.z) - 0.02, (vec2(size.x, size.z) / 2.0).round());
    super::ground::cells([whole / -2.0, whole / 2.0], cells, |corners| {
        model.flat(floor, &corners.map(|it| vec3(it.x, FLOOR, -it.y)));
    });
    model.card(PLANKS.color(CREAM).repeated(4.0, 3.0), Vec3::Y * size.y, Vec3::NEG_Y, whole);
    model.solid_box(Vec3::Y * (size.y + 0.15), size.with_y(0.3) + vec3(0.4, 0.0, 0.4));
    let space = size + Vec3::Y * 0.55;
    model.state(format!("room box {}", numbers(space.as_ref())), Vec3::Y * (space.y / 2.0 - 0.5));
}

pub(crate) fn hanging_lamp(model: &mut Model, bulb: Vec3, ceiling: f32, fields: &str) {
    let shade = [[0.75, 0.2], [0.2, 0.6], [0.04, 0.65], [0.04, ceiling - bulb.y]];
    model.placed(Affine3A::from_translation(bulb), |model| {
        model.lathe(PLASTIC.color(GREEN * 0.8), &shade, 8);
        model.lathe(BULB, &[[0.0, 0.1], [0.75, 0.2]], 8);
    });
    model.state(format!("lamp {fields}"), bulb - Vec3::Y * 0.4);
}

fn sign(model: &mut Model, which: usize, centre: Vec3, width: f32) {
    let size = vec2(width, width / 4.0);
    model.cuboid(PLASTIC.color(RUBBER), centre, (size + 0.2).extend(0.2));
    model.card(SHOP_SIGNS.cell(which, [1, 2]), centre + Vec3::Z * 0.12, Vec3::Z, size);
}

fn workshop(model: &mut Model) {
    const SIZE: Vec3 = vec3(22.0, 6.0, 16.0);
    let wall = |openings| Wall {
        openings,
        outside: [BRICKS.color(hex(0xc8583c)), BRICKS.color(hex(0xf08c58))],
        inside: [BRICKS.color(TEAL), BRICKS.color(CREAM)],
    };
    let south = [[-9.0, -5.6, 2.0, 4.4], [-3.5, 3.5, 0.0, 4.4], [5.6, 9.0, 2.0, 4.4]];
    let west = [[-6.0, -2.0, 2.0, 4.4], [1.0, 6.0, 0.0, 4.4]];
    room(
        model,
        SIZE,
        [wall(&south), wall(&[[-5.0, -0.5, 0.0, 3.6]]), wall(&[]), wall(&west)],
        SLABS.color(hex(0xc8c4bc)),
    );
    gabled_roof(model, SIZE, 3.6, BLUE);
    sign(model, 0, vec3(0.0, 6.5, SIZE.z / 2.0 + 0.35), 8.0);
    for x in [-5.5, 5.5] {
        hanging_lamp(model, vec3(x, 4.7, -1.5), SIZE.y, "color 150 128 88 range 15");
    }
    for x in [-8.0, -2.7, 2.7, 8.0] {
        model.beam(PLASTIC.color(ORANGE), vec3(x, 5.75, -7.8), vec3(x, 5.75, 7.8), 0.4);
    }
    model.placed(at(-5.5, 0.0, -6.9), bench);
    model.placed(at(5.5, 0.0, -7.0), shelves);
    model.patch(HAZARD, vec3(0.0, FLOOR + 0.012, -1.5), vec2(5.0, 6.6));
    model.patch(SLABS.color(STEEL), vec3(0.0, FLOOR + 0.024, -1.5), vec2(4.2, 5.8));
}

/// Its ridge runs along Z.
fn gabled_roof(model: &mut Model, size: Vec3, rise: f32, color: Rgb) {
    let (half, slope) = (size / 2.0 + SKIN, rise.atan2(size.x / 2.0 + SKIN));
    let slab = vec3(size.z + 1.8, 0.24, half.x.hypot(rise) + 0.8);
    for facing in [90.0, -90.0] {
        let place = at(0.0, size.y + rise + 0.1, 0.0)
            * turned(0.0, 0.0, facing)
            * Affine3A::from_rotation_x(slope);
        model.placed(place, |model| {
            model.sides(
                &[TRIM, TRIM, TRIM, TRIM, CORRUGATED.color(color), TRIM],
                Vec3::Z * slab.z / 2.0,
                slab,
            );
            model.solid_box(Vec3::Z * slab.z / 2.0, slab);
        });
        model.placed(turned(0.0, 0.0, facing + 90.0), |model| {
            let gable = [
                vec3(-half.x, size.y, half.z),
                vec3(half.x, size.y, half.z),
                vec3(0.0, size.y + rise, half.z),
            ];
            model.flat(PLANKS.color(YELLOW.lerp(WHITE, 0.25)), &gable);
            model.solid_face(&gable);
        });
    }
}

fn bench(model: &mut Model) {
    model.cuboid(PLANKS.color(WOOD), Vec3::Y * 1.1, vec3(6.0, 0.2, 1.6));
    model.solid_box(Vec3::Y * 0.6, vec3(6.0, 1.2, 1.6));
    model.mirrored(|model| {
        model.sides(&[PLASTIC.color(RED); 4], vec3(2.0, 0.5, 0.0), vec3(1.6, 1.0, 1.4));
        for y in [0.25, 0.5, 0.75] {
            model.card(PLASTIC.color(STEEL), vec3(2.0, y, 0.72), Vec3::Z, vec2(1.0, 0.06));
        }
    });
    model.cuboid(PLANKS.color(WOOD * 0.85), vec3(0.0, 2.8, -0.85), vec3(5.6, 2.0, 0.1));
    for tool in 0..7u8 {
        let (x, length) = (f32::from(tool) * 0.75 - 2.25, 0.7 + 0.2 * f32::from(tool % 3));
        model.beam(
            PLASTIC.color(bright(tool.into())),
            vec3(x, 3.3, -0.75),
            vec3(x, 3.3 - length, -0.75),
            0.1,
        );
        model.cuboid(
            PLASTIC.color(STEEL),
            vec3(x, 3.36, -0.74),
            vec3(0.2 + 0.2 * f32::from(tool % 2), 0.2, 0.14),
        );
    }
}

fn shelves(model: &mut Model) {
    model.solid_box(Vec3::Y * 1.9, vec3(6.2, 3.8, 1.4));
    for x in [-3.0, 0.0, 3.0] {
        model.sides(&[PLASTIC.color(BLUE); 5], vec3(x, 1.9, 0.0), vec3(0.14, 3.8, 1.4));
    }
    for level in 0..3u8 {
        let y = 0.4 + 1.2 * f32::from(level);
        model.cuboid(PLANKS.color(WOOD), Vec3::Y * y, vec3(6.0, 0.1, 1.3));
        for place in (0..6u8).filter(|place| (place + level * 2) % 5 != 3) {
            let (color, size) =
                (bright((place * 2 + level).into()), 0.55 + 0.1 * f32::from((place + level) % 3));
            let centre = vec3(f32::from(place) - 2.5, y + 0.05 + size / 2.0, 0.1);
            model.sides(&[PLASTIC.color(color); 5], centre, Vec3::splat(size));
        }
    }
}

/// Dim, with a red wall to shine lights on, and a pad that changes its lamp's colour.
fn paint_shop(model: &mut Model) {
    const SIZE: Vec3 = vec3(12.0, 4.6, 12.0);
    const PAD: Vec3 = vec3(3.6, 0.0, 1.5);
    let wall = |openings, color: Rgb| Wall {
        openings,
        outside: [BRICKS.color(STEEL), CORRUGATED.color(hex(0x58d0b0))],
        inside: [BRICKS.color(color * 0.85), BRICKS.color(color)],
    };
    let pale = WHITE * 0.85;
    let walls = [
        wall(&[[-2.5, 2.5, 0.0, 3.2]], pale),
        wall(&[], pale),
        wall(&[], hex(0xf03828)),
        wall(&[], pale),
    ];
    room(model, SIZE, walls, SLABS.color(WHITE * 0.7));
    let roof = vec3(SIZE.x + 0.4, 0.3, SIZE.z + 0.4);
    let sides = [HAZARD, HAZARD, HAZARD, HAZARD, PLANKS.color(WOOD * 0.92)];
    model.sides(&sides, Vec3::Y * (SIZE.y + 0.15), roof);
    sign(model, 1, vec3(0.0, 4.2, SIZE.z / 2.0 + 0.4), 5.0);
    hanging_lamp(
        model,
        vec3(0.0, 3.6, 0.0),
        SIZE.y,
        "color 84 84 84 range 12 switchable name paint",
    );

    model.placed(at(PAD.x, FLOOR, PAD.z), |model| {
        let button = [[1.2, 0.0], [1.1, 0.05], [1.1, 0.05], [0.9, 0.05], [0.9, 0.05], [0.0, 0.07]];
        model.banded(
            PLASTIC,
            &button,
            12,
            |ring, segment| if ring < 3 { RUBBER } else { bright(segment / 2) },
        );
    });
    let colors = "0,0,0,110,30,130,20,90,140,140,80,10";
    model.state(
        format!("controller switch box 1.8 2 1.8 lamp=paint colors={colors}"),
        PAD + Vec3::Y,
    );
    // A ramp's back slopes, so a landing keeps that out of the room.
    let landing = vec3(SIZE.x / 2.0 + SKIN + 1.5, SIZE.y + roof.y, -3.0);
    deck(model, landing, vec2(3.0, 5.0), ORANGE);
    model.placed(turned(landing.x + 12.0, landing.z, 90.0), |model| {
        ramp(model, vec3(4.98, landing.y, 10.5), ORANGE)
    });
}
