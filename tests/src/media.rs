//! Cooked media for tests: the yard under other names, in other colours and with other spawns.

use std::fs;

use asset::{Color, Marker, Pack, Pose};
use glam::Vec3;
use vfs::{Bundle, Item, MANIFEST_FILE, Manifest, Progress, read_file};

pub static BUILT_IN: &[u8] = include_bytes!("../../media/builtin.pack");

/// One map's pack, and its manifest.
#[derive(Clone)]
pub struct Edition {
    pub manifest: Manifest,
    pub pack: Vec<u8>,
}

impl Edition {
    /// Its scenery is dyed with `tint`, and its players start `shift` away from the yard's.
    pub fn new(name: &str, tint: Color, shift: Vec3) -> Self {
        let mut bundle = Bundle::built_in(BUILT_IN).expect("whole media");
        let yard = Manifest::read(&mut bundle).ok().and_then(|manifest| manifest.map("yard"));
        let file =
            read_file(&mut bundle, &yard.expect("a yard").path(), 1 << 30, &Progress::default());
        let mut pack = Pack::from_bytes(&file.expect("whole media")).expect("a good pack");
        pack.maps[0].name = name.into();
        pack.maps[0].spawns.iter_mut().for_each(|spawn| spawn.position += shift);
        for vertex in pack.meshes.iter_mut().flat_map(|mesh| &mut mesh.vertices) {
            let dye =
                |at: usize| (u16::from(vertex.color.0[at]) * u16::from(tint.0[at]) / 255) as u8;
            vertex.color = Color([0, 1, 2, 3].map(dye));
        }
        Self::of(name, pack.to_bytes().expect("a good pack"))
    }

    /// With ten seconds of a night in which nothing comes.
    pub fn with_a_night(name: &str) -> Self {
        let mut pack =
            Pack::from_bytes(&Self::new(name, Color::WHITE, Vec3::ZERO).pack).expect("a good pack");
        pack.maps[0].markers.push(Marker {
            kind: "night".into(),
            name: String::new(),
            pose: Pose::IDENTITY,
            size: Vec3::ONE,
            prop: None,
            parameters: vec![("seconds".into(), "10".into())],
        });
        Self::of(name, pack.to_bytes().expect("a good pack"))
    }

    /// Whatever the bytes are.
    pub fn of(name: &str, pack: Vec<u8>) -> Self {
        let mut manifest = Manifest::default();
        manifest.add_map(name, Item::of(&pack)).expect("a plain name");
        Self { manifest, pack }
    }

    pub fn pack_name(&self) -> String {
        Item::of(&self.pack).path().to_string()
    }

    /// As a cooked folder, in the order in which the cooker writes them.
    pub fn files(&self) -> [(String, Vec<u8>); 2] {
        let manifest = self.manifest.to_string().into();
        [(self.pack_name(), self.pack.clone()), (MANIFEST_FILE.into(), manifest)]
    }

    /// As one `.pack` file.
    pub fn bundle(&self) -> Vec<u8> {
        vfs::bundle(&self.manifest, |_| &self.pack)
    }

    pub fn write_to(&self, folder: &std::path::Path) {
        fs::create_dir_all(folder).expect("a new folder");
        for (name, bytes) in self.files() {
            dedicated::replace_file(&folder.join(name), &bytes).expect("a new file");
        }
    }
}
