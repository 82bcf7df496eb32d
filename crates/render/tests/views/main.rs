//! Views of the built-in maps, and of small ones made from the yard.

mod cameras;
mod daylight;
mod light;
mod reef;
mod rooms;
mod shadows;
mod things;

use std::sync::LazyLock;

use asset::{Collider, Color, Map, Pack, Pose, Shape};
use draw::{Detail, DrawList, Object, Rect};
use glam::{Quat, Vec2, Vec3, vec2, vec3};
use render::{Camera, Cast, Composer, Scene, Shot, Thing};

static MEDIA: &[u8] = include_bytes!("../../../../media/builtin.pack");
static PACK: LazyLock<Pack> = LazyLock::new(|| Pack::from_bundle(MEDIA).unwrap());

const AREA: Rect = Rect { min: Vec2::ZERO, max: vec2(640.0, 480.0) };
const RED: Color = Color::rgb(200, 0, 0);

fn yard() -> &'static Map {
    PACK.map("yard").unwrap()
}

/// From the origin along -Z, so that eye space is world space.
static AHEAD: LazyLock<Shot> = LazyLock::new(|| Shot::new(Camera::new(Vec3::ZERO, 0.0, 0.0), AREA));

fn thing(model: &str, position: Vec3) -> Thing {
    Thing::new(0, PACK.model(model), Pose::at(position), RED)
}

/// Their keys count from zero.
fn cast(things: impl IntoIterator<Item = Thing>) -> Cast {
    Cast {
        things: (0..).zip(things).map(|(key, thing)| Thing { key, ..thing }).collect(),
        ..Cast::default()
    }
}

fn slab(position: Vec3, size: Vec3, pitch: f32) -> Collider {
    Collider {
        shape: Shape::Box { size },
        pose: Pose { position, rotation: Quat::from_rotation_x(pitch) },
    }
}

/// Level ground, and one more collider.
fn ground_and(other: Collider) -> Map {
    Map { colliders: vec![slab(Vec3::NEG_Y, vec3(99.0, 2.0, 99.0), 0.0), other], ..yard().clone() }
}

fn frame(composer: &mut Composer, list: &mut DrawList, scene: Scene, shot: &Shot, detail: Detail) {
    list.begin(4.0 / 3.0);
    composer.begin(list, scene, detail);
    composer.view(list, scene, shot);
}

fn compose(map: &Map, cast: &Cast, shot: &Shot, detail: Detail) -> DrawList {
    let mut list = DrawList::default();
    frame(
        &mut Composer::new(&PACK, map),
        &mut list,
        Scene { pack: &PACK, map, cast },
        shot,
        detail,
    );
    list
}

fn view(map: &Map, cast: &Cast) -> DrawList {
    compose(map, cast, &AHEAD, Detail::CONSOLE)
}

fn objects_of(list: &DrawList, model: &str) -> Vec<Object> {
    objects_in(&PACK, list, model)
}

/// In the first view itself, at any level of detail.
fn objects_in(pack: &Pack, list: &DrawList, model: &str) -> Vec<Object> {
    let parts = &pack[pack.model(model).unwrap()].parts;
    let meshes: Vec<_> = parts
        .iter()
        .flat_map(|it| it.levels.iter().map(|level| level.mesh).chain([it.mesh]))
        .collect();
    list.objects[list.views[0].objects.clone()]
        .iter()
        .filter(|it| meshes.contains(&it.mesh))
        .copied()
        .collect()
}
