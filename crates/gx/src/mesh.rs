//! A mesh as the GPU keeps it: vertex arrays, and a display list that draws from them.

use alloc::{boxed::Box, vec, vec::Vec};

use draw::Bend;
use glam::Vec3;

use crate::arrays::Arrays;
use crate::commands::{BEGIN_BYTES, Commands, LOAD_CP_BYTES, Primitive};
use crate::registers::cp;
use crate::strips::strips;
use crate::vertex::{self, Layout, MeshLayout};
use crate::view::ROWS_PER_MATRIX;
use crate::{Address, BLOCK, Memory};

/// The most that a vertex takes: a position, a normal and three wide indices.
const VERTEX_BYTES: usize = 12 + 3 + 6;

pub(crate) struct Mesh {
    pub(crate) layout: MeshLayout,
    /// How many matrices its skin has.
    pub(crate) matrices: usize,
    /// The most that its vertices add to a frame's commands.
    pub(crate) streamed_bytes: usize,
    drawing: Drawing,
}

enum Drawing {
    Listed { list: Address, length: u32 },
    Streamed(Box<Streamed>),
}

/// GX cannot mix two frames, so the processor does, and sends the result with the commands.
struct Streamed {
    mesh: asset::Mesh,
    strips: Vec<Vec<u16>>,
    arrays: Vec<(u8, u32)>,
}

impl Mesh {
    /// Moves the vertices and triangles out of `mesh`. `None` for a mesh with nothing to draw.
    pub(crate) fn store(mesh: &mut asset::Mesh, memory: &mut impl Memory) -> Option<Self> {
        let triangles = mesh.take_triangles();
        if triangles.is_empty() {
            return None;
        }
        let Arrays { layout, bytes, starts } = Arrays::of(mesh);
        let start = memory.store(&bytes).0;
        drop(bytes);
        let arrays: Vec<_> = starts
            .iter()
            .map(|&(it, offset)| (cp::ARRAY_BASE + it as u8, start + offset))
            .collect();
        let kept = asset::Mesh {
            skin: asset::Skin { envelopes: mesh.skin.envelopes.clone(), choices: Vec::new() },
            taken_triangles: mesh.taken_triangles,
            ..asset::Mesh::default()
        };
        let mesh = core::mem::replace(mesh, kept);
        let matrices = if layout.is_skinned { mesh.skin.envelopes.len() } else { 0 };
        if layout.is_streamed {
            let strips: Vec<_> = strips(&triangles).collect();
            let streamed_bytes =
                strips.iter().map(|it| BEGIN_BYTES + it.len() * VERTEX_BYTES).sum();
            let drawing = Drawing::Streamed(Box::new(Streamed { mesh, strips, arrays }));
            return Some(Self { layout, matrices, streamed_bytes, drawing });
        }

        let lone_triangle = BEGIN_BYTES + 3 * (1 + arrays.len() * size_of::<u16>());
        let mut bytes =
            vec![0; arrays.len() * LOAD_CP_BYTES + triangles.len() * lone_triangle + BLOCK];
        let mut commands = Commands::new(&mut bytes);
        send(&mut commands, layout, &arrays, strips(&triangles), |commands, vertex| {
            if layout.is_skinned {
                commands.put([mesh.skin.choices[vertex] * ROWS_PER_MATRIX]);
            }
        });
        let length = commands.finish();
        let drawing =
            Drawing::Listed { list: memory.store(&bytes[..length]), length: length as u32 };
        Some(Self { layout, matrices, streamed_bytes: 0, drawing })
    }

    #[inline(always)]
    pub(crate) fn draw(&self, commands: &mut Commands, bend: Bend) {
        match &self.drawing {
            &Drawing::Listed { list, length } => {
                if commands.listed != Some(list.0) {
                    vertex::select(commands, Layout::Mesh(self.layout));
                    commands.listed = Some(list.0);
                }
                commands.call(list, length);
            }
            Drawing::Streamed(streamed) => {
                vertex::select(commands, Layout::Mesh(self.layout));
                streamed.draw(commands, self.layout, bend);
            }
        }
    }
}

impl Streamed {
    #[inline(never)]
    fn draw(&self, commands: &mut Commands, layout: MeshLayout, bend: Bend) {
        let (frames, share) = match bend {
            Bend::Frames { from, to, share } => ([from, to], share),
            _ => ([0, 0], 0),
        };
        let mesh = &self.mesh;
        let [from, to] = frames.map(|frame| usize::from(frame).min(mesh.frame_count() - 1));
        let fraction = f32::from(share) / f32::from(u8::MAX);
        send(commands, layout, &self.arrays, &self.strips, |commands, vertex| {
            let position =
                Vec3::lerp(mesh.position(vertex, from), mesh.position(vertex, to), fraction);
            commands.put_words(position.to_array().map(f32::to_bits));
            let [from, to] = [from, to].map(|frame| mesh.normal(vertex, frame).map(i32::from));
            let mix =
                |at: usize| (from[at] + (((to[at] - from[at]) * i32::from(share)) >> 8)) as u8;
            commands.put([mix(0), mix(1), mix(2)]);
        });
    }
}

/// `lead` writes whatever comes before a vertex's indices.
fn send(
    commands: &mut Commands,
    layout: MeshLayout,
    arrays: &[(u8, u32)],
    strips: impl IntoIterator<Item = impl AsRef<[u16]>>,
    lead: impl Fn(&mut Commands, usize),
) {
    arrays.iter().for_each(|&(register, address)| commands.point_array(register, address));
    for strip in strips {
        commands.begin(Primitive::Strip, Layout::Mesh(layout), strip.as_ref().len() as u16);
        for &index in strip.as_ref() {
            lead(commands, index.into());
            for _ in arrays {
                if layout.has_wide_indices {
                    commands.put(index.to_be_bytes());
                } else {
                    commands.put([index as u8]);
                }
            }
        }
    }
}
