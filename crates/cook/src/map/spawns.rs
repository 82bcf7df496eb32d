//! Finds room to start in, for a map that names none: level, open floor near its middle.

use asset::{Aabb, Collider, Map, Material, Pose, Shape, limits::EXTENT};
use geometry::Vertex;
use glam::{Quat, Vec2, Vec3, Vec3Swizzles, Vec4, vec2, vec3, vec4};
use physics::Ray;

use super::{Plan, sky};
use crate::{finish::Finish, piece, piece::Piece};

const SPAWNS: usize = 8;
/// Metres between two spawns, around one, and above it.
const APART: f32 = 4.0;
const ROOM: f32 = 1.5;
const HEADROOM: f32 = 2.0;
/// The most rise for each metre.
const SLOPE: f32 = 0.45;
/// The map is probed from above in this many columns a side, at most.
const COLUMNS: f32 = 256.0;
/// Of the floor that a model without one is given, beyond its edges.
const FLOOR_MARGIN: f32 = 20.0;

/// Where each of a grid of upright lines meets the triangles.
struct Columns {
    origin: Vec2,
    spacing: f32,
    size: [i32; 2],
    /// Heights, each with its normal's Y.
    crossings: Vec<Vec<(f32, f32)>>,
}

impl Columns {
    fn new(pieces: &[&Piece]) -> Self {
        let bounds = piece::bounds(pieces.iter().copied());
        let extent = bounds.half().xz() * 2.0;
        let spacing = (extent.max_element() / COLUMNS).max(0.5);
        let size = (extent / spacing).to_array().map(|cells| cells as i32 + 1);
        // Off the round numbers, where a line would pass along edges.
        let origin = bounds.min.xz() + spacing * vec2(0.013, 0.029);
        let crossings = vec![Vec::new(); (size[0] * size[1]) as usize];
        let mut columns = Self { origin, spacing, size, crossings };
        pieces.iter().flat_map(|piece| piece.triangles()).for_each(|it| columns.cross(it));
        for column in &mut columns.crossings {
            // What stands on a floor comes after it.
            let order = |&(height, facing): &(f32, f32)| height - 0.01 * facing;
            column.sort_by(|a, b| order(a).total_cmp(&order(b)));
        }
        columns
    }

    fn index(&self, [x, z]: [i32; 2]) -> Option<usize> {
        ((0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&z))
            .then(|| (z * self.size[0] + x) as usize)
    }

    fn cross(&mut self, corners: [Vec3; 3]) {
        let [a, b, c] = corners.map(|corner| (corner.xz() - self.origin) / self.spacing);
        let facing = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero().y;
        let (low, high, area) =
            (a.min(b).min(c).ceil(), a.max(b).max(c).floor(), (b - a).perp_dot(c - a));
        for z in low.y as i32..=high.y as i32 {
            for x in low.x as i32..=high.x as i32 {
                let at = vec2(x as f32, z as f32);
                let weights =
                    Vec3::from([(b, c), (c, a), (a, b)].map(|(p, q)| (p - at).perp_dot(q - at)))
                        / area;
                if let Some(index) =
                    self.index([x, z]).filter(|_| weights.cmpge(Vec3::ZERO).all() && area != 0.0)
                {
                    self.crossings[index]
                        .push((weights.dot(corners.map(|it| it.y).into()), facing));
                }
            }
        }
    }

    /// A floor under another floor, with no ceiling between them, is inside something.
    fn floors(&self, cell: [i32; 2]) -> impl Iterator<Item = f32> {
        let column = self.index(cell).map_or(&[][..], |index| &self.crossings[index]);
        let is_open = |at: usize| {
            column.get(at + 1).is_none_or(|over| over.1 < 0.0 && over.0 - column[at].0 >= HEADROOM)
        };
        (0..column.len())
            .filter(move |&at| column[at].1 > 0.85 && is_open(at))
            .map(|at| column[at].0)
    }

    /// The lowest in each column.
    fn clearings(&self) -> impl Iterator<Item = Vec3> {
        let reach = (ROOM / self.spacing).ceil() as i32;
        let cells = (0..self.size[1]).flat_map(|z| (0..self.size[0]).map(move |x| [x, z]));
        cells.filter_map(move |[x, z]| {
            let is_clear = |height: &f32| {
                (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dz| (dx, dz))).all(
                    |(dx, dz)| {
                        let leeway = SLOPE * self.spacing * vec2(dx as f32, dz as f32).length();
                        self.floors([x + dx, z + dz]).any(|other| (other - height).abs() <= leeway)
                    },
                )
            };
            let flat = self.origin + vec2(x as f32, z as f32) * self.spacing;
            self.floors([x, z]).find(is_clear).map(|height| vec3(flat.x, height, flat.y))
        })
    }
}

fn find(pieces: &[&Piece], map: &Map) -> Vec<Pose> {
    let middle = piece::bounds(pieces.iter().copied()).centre();
    let mut clearings: Vec<_> = Columns::new(pieces).clearings().collect();
    // The ground comes before a roof.
    let cost = |point: &Vec3| point.xz().distance(middle.xz()) + 4.0 * point.y;
    clearings.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
    let mut spawns = Vec::<Pose>::new();
    for point in clearings {
        let mut taken = spawns.iter().chain(map.props.iter().map(|prop| &prop.pose));
        let is_wet = || map.waters.iter().any(|water| water.contains(point));
        if spawns.len() < SPAWNS
            && taken.all(|it| it.position.distance(point) >= APART)
            && !is_wet()
        {
            let out = (point - middle).xz();
            let yaw = if out.length() < 1.0 { 0.0 } else { libm::atan2f(out.x, out.y) };
            spawns.push(Pose::new(point, Quat::from_rotation_y(yaw)));
        }
    }
    spawns
}

/// Those of a box.
fn faces(Collider { shape, pose }: &Collider) -> Option<Piece> {
    let Shape::Box { size } = *shape else { return None };
    let top = sky::top_of(&Aabb::around(Vec3::ZERO, Vec3::splat(0.5)), Vec4::ONE);
    let ways = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    let quads = ways.map(|way| {
        let turn = Quat::from_rotation_arc(Vec3::Y, way);
        top.map(|it| Vertex { position: pose.transform(turn * it.position * size), ..it })
    });
    Some(sky::quads_piece(quads, Material::PLAIN))
}

pub(super) fn complete(plan: &mut Plan) {
    if plan.map.spawns.is_empty() {
        let boxes: Vec<_> = plan.map.colliders.iter().filter_map(faces).collect();
        let drawn = plan.baked.iter().filter(|it| it.finish.is_solid || it.tile.is_some());
        plan.map.spawns =
            find(&drawn.chain(&plan.hidden).chain(&boxes).collect::<Vec<_>>(), &plan.map);
    }
    if plan.map.spawns.is_empty() {
        plan.dish.warn("it has no spawn and no open floor, so it is given a floor to stand on");
        add_floor(plan);
    }
}

/// Once the map has its colliders.
pub(super) fn warn_of_falls(plan: &mut Plan) {
    let Map { spawns, colliders, props, waters, .. } = &plan.map;
    let is_held = |point: Vec3| {
        let down = Ray::new(point + Vec3::Y * HEADROOM, Vec3::NEG_Y, 2.0 * EXTENT);
        let is_over = |it: Vec3| it.xz().distance(point.xz()) < APART && it.y < down.origin.y;
        colliders.iter().any(|it| it.shape.ray_cast(it.pose, down).is_some())
            || props.iter().any(|it| is_over(it.pose.position))
            || waters.iter().any(|it| it.contains(point.with_y(point.y.min(it.max.y))))
    };
    if let Some(Vec3 { x, y, z }) = spawns.iter().map(|it| it.position).find(|&it| !is_held(it)) {
        plan.dish.warn(format!("the spawn at {x} {y} {z} has nothing beneath it, so players fall"));
    }
}

/// Under everything, with a row of spawns that face it.
fn add_floor(plan: &mut Plan) {
    let corners = plan.baked.iter().flat_map(|it| &it.mesh.vertices).map(|it| it.position);
    let props = plan.map.props.iter().flat_map(|it| [-1.0, 1.0].map(|by| it.pose.position + by));
    let Aabb { min, max } = geometry::bounds(corners.chain(props));
    let margin = vec3(FLOOR_MARGIN, 0.0, FLOOR_MARGIN);
    // Just below, so that it does not flicker against a flat model.
    let top = min.y - 0.01;
    let slab = Aabb { min: (min - margin).with_y(top - 1.0), max: (max + margin).with_y(top) };
    let surface = sky::top_of(&slab, vec4(0.5, 0.62, 0.42, 1.0));
    plan.baked.push(sky::quads_piece([surface].into_iter(), Finish::PLAIN.material));
    plan.map
        .colliders
        .push(Collider { shape: Shape::cuboid(slab.half() * 2.0), pose: Pose::at(slab.centre()) });
    let spawn = |across: f32| Pose::at(vec3(slab.centre().x + across * APART, top, max.z + APART));
    plan.map.spawns = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0].map(spawn).into();
}
