//! A skinned, animated model as a GLB file.

use glam::{EulerRot, Mat4, Quat, Vec3};
use serde_json::{Value, json};

use super::{Model, Vertex};

const FLOAT: u32 = 5126;
const UNSIGNED_BYTE: u32 = 5121;
const KEYS: u8 = 16;

pub(crate) struct Bone {
    pub(crate) name: &'static str,
    pub(crate) parent: Option<usize>,
    /// In the model's space.
    pub(crate) pivot: Vec3,
}

/// Each bone's turn about X, Y and Z in degrees, and how far the first is moved.
pub(crate) type Posture = (Vec<Vec3>, Vec3);

pub(crate) struct Cycle {
    pub(crate) name: &'static str,
    pub(crate) seconds: f32,
    /// At an angle that goes once round.
    pub(crate) posture: fn(f32) -> Posture,
}

#[derive(Default)]
struct Data {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Data {
    fn add(&mut self, bytes: &[u8], mut accessor: Value) -> usize {
        accessor["bufferView"] = self.views.len().into();
        self.views
            .push(json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len()}));
        self.bytes.extend(bytes);
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    fn floats<const N: usize>(&mut self, rows: impl Iterator<Item = [f32; N]>) -> usize {
        let rows: Vec<_> = rows.collect();
        let extreme = |pick: fn(f32, f32) -> f32| -> Vec<_> {
            (0..N).filter_map(|at| rows.iter().map(|row| row[at]).reduce(pick)).collect()
        };
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"].get(N - 1).unwrap_or(&"MAT4");
        let bytes: Vec<_> = rows.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
        let (min, max) = (extreme(f32::min), extreme(f32::max));
        self.add(&bytes, json!({"componentType": FLOAT, "count": rows.len(), "type": kind, "min": min, "max": max}))
    }

    fn primitive(&mut self, polygons: &[Vec<Vertex>], material: usize) -> Value {
        let corners: Vec<_> =
            polygons.iter().flat_map(|it| Model::triangles(it)).flatten().collect();
        let each = || corners.iter();
        let joints: Vec<_> = each().map(|it| it.bones.unwrap_or_default()).collect();
        let weights = joints
            .iter()
            .map(|[a, b]| if a == b { [1.0, 0.0, 0.0, 0.0] } else { [0.5, 0.5, 0.0, 0.0] });
        let joint_bytes: Vec<_> =
            joints.iter().flat_map(|&[a, b]| [a, if a == b { 0 } else { b }, 0, 0]).collect();
        let linear = |color: Vec3| color.min(Vec3::ONE).map(|it| ((it + 0.055) / 1.055).powf(2.4));
        json!({"material": material, "attributes": {
            "POSITION": self.floats(each().map(|it| it.position.to_array())),
            "NORMAL": self.floats(each().map(|it| it.normal.to_array())),
            "TEXCOORD_0": self.floats(each().map(|it| [it.uv.x, 1.0 - it.uv.y])),
            "COLOR_0": self.floats(each().map(|it| linear(it.color).to_array())),
            "WEIGHTS_0": self.floats(weights),
            "JOINTS_0": self.add(&joint_bytes, json!({"componentType": UNSIGNED_BYTE, "count": joints.len(), "type": "VEC4"})),
        }})
    }

    fn animation(&mut self, bones: &[Bone], cycle: &Cycle) -> Value {
        let shares = || (0..=KEYS).map(|key| f32::from(key) / f32::from(KEYS));
        let postures: Vec<_> =
            shares().map(|it| (cycle.posture)(it * std::f32::consts::TAU)).collect();
        let times = self.floats(shares().map(|share| [share * cycle.seconds]));
        let moves = self.floats(postures.iter().map(|it| (bones[0].pivot + it.1).to_array()));
        let mut outputs = vec![(0, "translation", moves)];
        for bone in 0..bones.len() {
            let turns = postures.iter().map(|it| it.0[bone].map(f32::to_radians));
            let turns =
                turns.map(|it| Quat::from_euler(EulerRot::YXZ, it.y, it.x, it.z).to_array());
            outputs.push((bone, "rotation", self.floats(turns)));
        }
        let samplers: Vec<_> =
            outputs.iter().map(|it| json!({"input": times, "output": it.2})).collect();
        let channel = |(at, it): (usize, &(usize, &str, usize))| json!({"sampler": at, "target": {"node": it.0, "path": it.1}});
        let channels: Vec<_> = outputs.iter().enumerate().map(channel).collect();
        json!({"name": cycle.name, "samplers": samplers, "channels": channels})
    }
}

/// For a file one folder below the media folder. The first bone is the root.
pub(crate) fn glb(model: &Model, bones: &[Bone], cycles: &[Cycle]) -> Vec<u8> {
    glb_below(1, model, bones, cycles)
}

/// For a file this many folders below the media folder.
pub(crate) fn glb_below(depth: usize, model: &Model, bones: &[Bone], cycles: &[Cycle]) -> Vec<u8> {
    let up = "../".repeat(depth);
    let (mut data, mut images, mut materials, mut primitives) =
        (Data::default(), vec![], vec![], vec![]);
    for (material, polygons) in &model.polygons {
        let mut surface = json!({"metallicFactor": 0});
        if let Some(texture) = material.texture {
            surface["baseColorTexture"] = json!({"index": images.len()});
            images.push(json!({"uri": format!("{up}textures/{texture}.png")}));
        }
        primitives.push(data.primitive(polygons, materials.len()));
        materials.push(json!({"name": material.name, "pbrMetallicRoughness": surface}));
    }
    let node = |(number, bone): (usize, &Bone)| {
        let offset = bone.pivot - bone.parent.map_or(Vec3::ZERO, |parent| bones[parent].pivot);
        let mut node = json!({"name": bone.name, "translation": offset.to_array()});
        let children: Vec<_> =
            (0..bones.len()).filter(|&it| bones[it].parent == Some(number)).collect();
        if !children.is_empty() {
            node["children"] = children.into();
        }
        node
    };
    let mut nodes: Vec<_> = bones.iter().enumerate().map(node).collect();
    nodes.push(json!({"name": "body", "mesh": 0, "skin": 0}));
    let binds =
        data.floats(bones.iter().map(|it| Mat4::from_translation(-it.pivot).to_cols_array()));
    let animations: Vec<_> = cycles.iter().map(|cycle| data.animation(bones, cycle)).collect();
    let textures: Vec<_> = (0..images.len()).map(|source| json!({"source": source})).collect();
    let mut text = json!({
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0, bones.len()]}],
        "nodes": nodes,
        "skins": [{"joints": (0..bones.len()).collect::<Vec<_>>(), "inverseBindMatrices": binds}],
        "meshes": [{"primitives": primitives}],
        "materials": materials,
        "images": images,
        "textures": textures,
        "animations": animations,
        "buffers": [{"byteLength": data.bytes.len()}],
        "bufferViews": data.views,
        "accessors": data.accessors,
    })
    .to_string()
    .into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');

    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let chunks = [
        &length(text.len()),
        b"JSON".as_slice(),
        &text,
        &length(data.bytes.len()),
        b"BIN\0",
        &data.bytes,
    ]
    .concat();
    [b"glTF".as_slice(), &2u32.to_le_bytes(), &length(12 + chunks.len()), &chunks].concat()
}
