//! The map `reef`: a sandy lagoon among banks of coral, with an arch ahead, a wreck to the west, kelp
//! to the east and a temple in the deep. Players start south of the middle and look along -Z.
//!
//! | what | modules |
//! | --- | --- |
//! | fixed | `floor`, `rocks`, `wreck`, `landmarks`, `sky` |
//! | ornaments | `corals` and `plants`, which the `garden` sets out |
//! | moving | `animals`, `fish`, and the `gear` that lies about |
//! | the rest | `pictures`, and the `map`'s text |

mod animals;
mod corals;
mod fish;
mod floor;
mod garden;
mod gear;
mod landmarks;
mod map;
mod pictures;
mod plants;
mod rocks;
mod sky;
mod wreck;

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, vec2, vec3};

use crate::kit::Model;
use crate::kit::gltf::{self, Bone, Cycle, Posture};
use crate::palette::{Rgb, hex};

/// The height of the water's surface. The floor's lowest possible point is at zero.
const SURFACE: f32 = 24.0;
/// The water in the distance, and so the fog.
const DEEP: Rgb = hex(0x1490d2);
const SUNLIGHT: Vec3 = vec3(0.3, -0.92, -0.24);
/// Places on the floor, as X and Z.
const LAGOON: Vec2 = vec2(0.0, 22.0);
const ARCH: Vec2 = vec2(3.0, -6.0);
const WRECK: Vec2 = vec2(-27.0, -6.0);
const KELP: Vec2 = vec2(37.0, 12.0);
const TEMPLE: Vec2 = vec2(14.0, -37.0);

/// These have parts finer than the lightmap's texels, so each is an ornament and a collider
/// instead of scenery. They are modelled where they stand.
const SLENDER: [Named<Model>; 2] = [("colonnade", landmarks::colonnade), ("wreck", wreck::wreck)];

/// A model's name, and what makes it.
type Named<T> = (&'static str, fn() -> T);

/// The file of a model that loops one animation. `seconds` should divide the clock's cycle of 100.
fn animated(model: &Model, bones: &[Bone], seconds: f32, posture: fn(f32) -> Posture) -> Vec<u8> {
    gltf::glb_below(2, model, bones, &[Cycle { name: "idle", seconds, posture }])
}

/// Bones at these pivots, each the child of the one before.
fn chain(pivots: &[Vec3]) -> Vec<Bone> {
    let names = ["root", "second", "third", "fourth"].into_iter().zip(pivots).enumerate();
    names.map(|(at, (name, &pivot))| Bone { name, parent: at.checked_sub(1), pivot }).collect()
}

/// The bones of a chain that move a point `along` it. Within `blend` of a joint, both of its do.
fn links(along: f32, joints: &[f32], blend: f32) -> [u8; 2] {
    [-blend, blend].map(|shift| joints.iter().filter(|&&joint| along + shift > joint).count() as u8)
}

/// Adds all but the OBJ files, and gives their models by path.
pub(crate) fn add_to(
    files: &mut BTreeMap<String, Vec<u8>>,
) -> image::ImageResult<Vec<(String, Model)>> {
    for (name, canvas) in pictures::all() {
        files.insert(format!("textures/reef-{name}.png"), canvas.png()?);
    }
    files.insert("maps/reef/floor.png".into(), floor::image()?);
    files.insert("maps/reef/floor.terrain".into(), floor::description().into());

    let moving = [&plants::ALL[..], &animals::ALL, &fish::ALL].concat();
    let still = [&corals::ALL[..], &gear::MODELS, &SLENDER].concat();
    let mut carried = Vec::new();
    for (name, file) in &moving {
        files.insert(format!("maps/reef/{name}.glb"), file());
        carried.push((*name, "glb"));
    }
    carried.extend(still.iter().map(|(name, _)| (*name, "obj")));
    for (name, _) in &carried {
        files.insert(format!("maps/reef/{name}.cfg"), gear::settings(name).into());
    }

    let mut scenery = Model::build(rocks::build);
    let garden = garden::statements(&scenery);
    landmarks::build(&mut scenery);
    files.insert("maps/reef.map".into(), map::text(&carried, garden).into());

    let models = still.iter().map(|(name, model)| (*name, model()));
    let models = models.chain([("scenery", scenery), ("sky", sky::sky())]);
    Ok(models.map(|(name, model)| (format!("maps/reef/{name}"), model)).collect())
}
