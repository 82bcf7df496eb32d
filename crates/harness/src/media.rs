//! Media that cost little to copy and to upload, since that is done for every input.

use std::sync::{Arc, LazyLock};

use app::Stock;
use asset::{Format, Mesh, MeshId, Pack, Texture, USUAL_MAP, Vertex};
use net::Entropy;
use server::{Machine, Server, Settings};

use crate::cooking::{self, named};
use crate::input::joined;
use crate::{Outcome, file};

static STOCK: LazyLock<Stock> = LazyLock::new(|| {
    let bundle: &[u8] = file("media/builtin.pack").leak();
    Stock::built_in(bundle, |_| {}).expect("the built-in media are whole").0
});

/// All the built-in models, each a triangle to look at, and the images, each a speck.
static COMMON: LazyLock<Pack> = LazyLock::new(|| {
    let mut pack = Pack::clone(&STOCK.pack);
    let (format, data) = (Format::Rgb565, vec![0; 32]);
    pack.textures.fill(Texture { width: 4, height: 4, format, levels: 1, repeat: true, data });
    let corner =
        |at: usize| Vertex { position: glam::Vec3::AXES[at].into(), ..pack.meshes[0].vertices[0] };
    let (vertices, triangles) = ((0..3).map(corner).collect(), vec![[0, 1, 2]]);
    let (lightmap_uvs, tangents) = (vec![[0; 2]; 3], vec![[64, 0, 0, 1]; 3]);
    pack.meshes = vec![Mesh { vertices, triangles, lightmap_uvs, tangents, ..Mesh::default() }];
    let first_of_map = pack.maps.drain(..).map(|map| map.scenery.min(map.sky).0).min();
    pack.models.truncate(first_of_map.expect("there is a map").into());
    for model in &mut pack.models {
        model.clips.clear();
        model.parts.iter_mut().for_each(|part| (part.mesh, part.levels) = (MeshId(0), Vec::new()));
    }
    pack
});

static OWN_PACK: LazyLock<Pack> =
    LazyLock::new(|| cooking::cook(&map_sources()).unwrap_or_else(|error| panic!("{error}")));

static WHOLE: LazyLock<Arc<Pack>> =
    LazyLock::new(|| over_common(OWN_PACK.clone()).expect("there is room").into());

/// A small map with some of everything.
pub(crate) fn map_sources() -> Vec<u8> {
    let own = ["maps/yard.map", "models/cube.obj"];
    let own = own.map(|path| named(path, file(&format!("crates/harness/seeds/{path}"))));
    let slab = ["obj", "mtl", "png"].map(|it| format!("models/slab.{it}"));
    let slab = slab.map(|it| named(&it, crate::sample(&format!("media/{it}"))));
    let solids = ["cube", "slab"].map(cooking::boxed);
    joined(own.into_iter().chain(slab).chain(solids))
}

/// That map, and its models.
pub(crate) fn own_pack() -> Pack {
    OWN_PACK.clone()
}

/// Its last map takes the name of the one that a game starts on.
pub(crate) fn over_common(mut pack: Pack) -> Outcome<Pack> {
    pack.maps.last_mut().into_iter().for_each(|map| map.name = USUAL_MAP.into());
    let mut whole = if pack.maps.is_empty() { self::pack() } else { COMMON.clone() };
    whole.append(pack)?;
    Ok(whole)
}

pub(crate) fn pack() -> Pack {
    Pack::clone(&WHOLE)
}

pub(crate) fn stock() -> Stock {
    STOCK.clone()
}

pub(crate) fn server() -> Server {
    Server::new(Settings::new(Machine::CUBE), WHOLE.clone(), Entropy::new(b"server"))
        .expect("the map starts")
}
