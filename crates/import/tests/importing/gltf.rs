use glam::{Vec3, Vec4, vec2};
use import::{Alpha, Error, Scene};
use serde_json::{Value, json};

use crate::support::*;
use crate::write::{floats, gltf::Glb, shorts};

const BYTE: u32 = 5121;
const SHORT: u32 = 5123;

fn read(glb: &Glb) -> Result<Scene, Error> {
    model(&[file("a.glb", glb.bytes())])
}

/// The square, bound to joints that are listed child first. The keys move the child.
pub(crate) fn animated(interpolation: &str, times: &[[f32; 1]], values: &[[f32; 3]]) -> Glb {
    let mut glb = Glb::square();
    let joints = glb.accessor("VEC4", BYTE, 4, &[0, 1, 0, 0].repeat(4));
    let weights = glb.floats("VEC4", &[[1.0, 3.0, 0.0, 0.0]; 4]);
    glb.primitive()["attributes"] =
        json!({ "POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights });
    let (input, output) = (glb.floats("SCALAR", times), glb.floats("VEC3", values));
    glb.json["nodes"] =
        json!([{ "mesh": 0, "skin": 0 }, { "name": "tip" }, { "name": "root", "children": [1] }]);
    glb.json["skins"] = json!([{ "joints": [1, 2] }]);
    glb.json["animations"] = json!([{
        "channels": [{ "sampler": 0, "target": { "node": 1, "path": "translation" } }],
        "samplers": [{ "input": input, "output": output, "interpolation": interpolation }],
    }]);
    glb
}

#[test]
fn strips_fans_and_indices_make_triangles_and_lines_none() {
    let fronts = |mode, indices: &[u16]| {
        let mut glb = Glb::square();
        glb.primitive()["indices"] =
            glb.accessor("SCALAR", SHORT, indices.len(), &shorts(indices)).into();
        glb.primitive()["mode"] = json!(mode);
        Vec::from_iter(read(&glb).unwrap().triangles().map(facing))
    };
    assert_eq!(fronts(4, &[1, 3, 2]), [Vec3::Z]);
    assert_eq!(fronts(5, &[0, 1, 2, 3]), [Vec3::Z; 2]);
    assert_eq!(fronts(6, &[0, 1, 3, 2]), [Vec3::Z; 2]);
    assert_eq!(fronts(1, &[0, 1]), []);
}

#[test]
fn accessors_may_be_sparse_interleaved_and_normalised() {
    let mut glb = Glb::square();
    let (indices, values) = (glb.view(&[3]), glb.view(&floats(&[7.0, 8.0, 9.0])));
    glb.json["accessors"][0]["sparse"] = json!({
        "count": 1,
        "indices": { "bufferView": indices, "componentType": BYTE },
        "values": { "bufferView": values },
    });
    let uvs = glb.accessor("VEC2", BYTE, 4, &[9, 9, 255, 51].repeat(4));
    glb.json["accessors"][uvs]["normalized"] = true.into();
    glb.json["accessors"][uvs]["byteOffset"] = 2.into();
    glb.json["bufferViews"][3]["byteStride"] = 4.into();
    glb.primitive()["attributes"]["TEXCOORD_0"] = uvs.into();
    let scene = read(&glb).unwrap();
    assert_eq!(first_surface(&scene).positions[2..], [Vec3::Y, Vec3::new(7.0, 8.0, 9.0)]);
    assert_eq!(first_surface(&scene).uvs, [vec2(1.0, 0.2); 4]);
}

#[test]
fn only_the_chosen_scene_is_read() {
    let mut glb = Glb::square();
    glb.json["nodes"] = json!([{ "mesh": 0 }, { "mesh": 0, "translation": [0, 0, 5] }]);
    glb.json["scenes"] = json!([{ "nodes": [0] }, { "nodes": [1] }]);
    glb.json["scene"] = 1.into();
    let measures = read(&glb).unwrap().measure();
    assert_eq!((measures.triangles, measures.min.z), (2, 5.0));
}

#[test]
fn materials_come_in_display_space_with_their_textures_or_a_warning() {
    let mut glb = Glb::square();
    let paint = |name, index| {
        let base = json!({ "baseColorFactor": [0.214, 0, 1, 0.5], "baseColorTexture": { "index": index } });
        json!({ "name": name, "alphaMode": "MASK", "doubleSided": true, "pbrMetallicRoughness": base })
    };
    glb.json["materials"] = json!([paint("beside", 0), paint("inside", 1), paint("gone", 2)]);
    glb.json["textures"] = json!([{ "source": 0 }, { "source": 1 }, { "source": 2 }]);
    glb.json["images"] = json!([
        { "uri": "old%20wood.png" }, { "uri": "data:image/png;base64,AAAA" }, { "uri": "gone.png" },
    ]);
    let scene = model(&[file("a.glb", glb.bytes()), file("Old Wood.png", "")]).unwrap();
    assert_eq!(
        Vec::from_iter(scene.materials.iter().map(texture)),
        ["Old Wood.png", "a.glb#1", "missing"]
    );
    assert_eq!(scene.warnings, ["a.glb: the texture \"gone.png\" is missing"]);
    let paint = &scene.materials[0];
    assert!(paint.color.abs_diff_eq(Vec4::new(0.5, 0.0, 1.0, 0.5), 1e-3), "{}", paint.color);
    assert_eq!((paint.alpha, paint.two_sided), (Alpha::Cutout, true));
}

#[test]
fn shine_is_left_out_quietly_and_shapes_with_a_warning() {
    let mut glb = Glb::square();
    glb.json["extensionsRequired"] = json!(["KHR_materials_transmission"]);
    assert_eq!(read(&glb).unwrap().warnings, [""; 0]);
    glb.json["extensionsUsed"] = json!(["EXT_mesh_gpu_instancing"]);
    glb.primitive()["targets"] = json!([{ "POSITION": 0 }]);
    let warnings = read(&glb).unwrap().warnings;
    assert!(
        warnings[0].contains("instances") && warnings[1].contains("shape keys"),
        "{warnings:?}"
    );
}

#[test]
fn joints_are_put_parents_first_and_weights_add_up_to_one() {
    let scene = read(&animated("LINEAR", &[[0.0]], &[[0.0; 3]])).unwrap();
    let joints = scene.skeletons[0].joints.iter().map(|joint| (&*joint.name, joint.parent));
    assert_eq!(Vec::from_iter(joints), [("root", None), ("tip", Some(0))]);
    assert_eq!(first_surface(&scene).influences[0][..2], [(0, 0.75), (1, 0.25)]);
    assert_eq!(scene.animations[0].tracks[0].joint, 1);
}

#[test]
fn steps_and_splines_become_linear_keys() {
    let keys = |interpolation, values: &[[f32; 3]]| {
        let scene = read(&animated(interpolation, &[[0.0], [1.0]], values)).unwrap();
        scene.animations[0].tracks[0].translations.clone()
    };
    let step = [(0.0, Vec3::ZERO), (1_f32.next_down(), Vec3::ZERO), (1.0, Vec3::ONE)];
    assert_eq!(keys("STEP", &[[0.0; 3], [1.0; 3]]), step);
    // The values and slopes of the cube of time.
    let spline = keys("CUBICSPLINE", &[[0.0; 3], [0.0; 3], [0.0; 3], [3.0; 3], [1.0; 3], [3.0; 3]]);
    assert_eq!(spline.len(), 61);
    spline.iter().for_each(|&(time, value)| assert_near(value, [time * time * time; 3]));
}

#[test]
fn a_mistake_names_its_part() {
    let spoilt = |pointer: &str, value: Value| {
        let mut glb = Glb::square();
        glb.json["extensionsRequired"] = json!([]);
        *glb.json.pointer_mut(pointer).unwrap() = value;
        read(&glb)
    };
    for (pointer, value, cause) in [
        ("/asset/version", json!("1.0"), "not glTF 2.0"),
        ("/extensionsRequired", json!(["KHR_draco_mesh_compression"]), "(Draco) switched off"),
        ("/accessors/0/count", json!(5), "accessor 0: it ends at byte 60 of buffer view 0"),
        ("/accessors/0/count", json!("four"), "line 1 column"),
        ("/bufferViews/0/byteOffset", json!(4), "buffer view 0 ends at byte 52"),
        ("/meshes/0/primitives/0/mode", json!(4), "mesh 0: 4 corners"),
        ("/nodes/0/mesh", json!(1), "node 0: there is no mesh 1"),
        ("/nodes", json!([{ "children": [1] }, { "children": [0] }]), "circle"),
    ] {
        assert_refused(spoilt(pointer, value), "a.glb: ", cause);
    }
    let backwards = animated("LINEAR", &[[1.0], [0.0]], &[[0.0; 3]; 2]);
    assert_refused(read(&backwards), "a.glb: animation 0: ", "time runs backwards at key 1");

    let text = file("a.gltf", &fixture("blender/yard.gltf").bytes);
    assert_refused(model(std::slice::from_ref(&text)), "a.gltf: ", "\"yard.bin\" is missing");
    assert_refused(model(&[text, file("yard.bin", [0; 99])]), "yard.bin: ", "ends at byte 99");
}
