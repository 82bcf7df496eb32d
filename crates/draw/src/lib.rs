//! What one frame shows. The front end (`render`, `ui`) fills a [`DrawList`] and has already
//! culled and sorted it; a back end (`gx`, OpenGL) only executes it.
//!
//! | module | job |
//! | --- | --- |
//! | `view`, `window`, `object` | one camera's picture, parts of it, and the meshes in it |
//! | `light` | its lights, their shadows, and changes to lightmaps |
//! | `sprite`, `quad` | what is made anew each frame: in a view, and flat on the screen |
//! | [`console`] | which effects a console gives each object |
//! | `quality` | what the player asks of a back end, and what a back end asks of the front end |
//!
//! GX, and the PC's console look, compute this colour in display space:
//!
//! ```text
//! light  = min(1, ambient + sum(colour * max(0, normal . to_light) * falloff * fade))
//! pixel  = texture * vertex colour * tint * 2 * level + highlight
//! level  = the lightmap and the lights that are not baked, if the material has a lightmap;
//!          else light if it is lit; else 1/2
//! ```
//!
//! So a light level of one half shows a surface in its own colour, and more brightens it.
//! [`Lamp::shine`](asset::Lamp::shine) is one term of the sum, and is what lightmaps are baked with.
//! Fog is mixed in next, and blending comes last. [`test_card`] is a frame that uses all of it.
#![no_std]

extern crate alloc;

pub mod console;
mod light;
mod object;
mod quad;
mod quality;
mod sprite;
pub mod test_card;
mod view;
mod window;

use alloc::vec::Vec;

use glam::{Affine3A, UVec2, Vec2};

pub use light::{Beam, Bounce, Lamps, Light, Lighting, Repaint, Shadow, ShadowShape, Sun};
pub use object::{Bend, Object, Style};
pub use quad::Quad;
pub use quality::{Detail, Filtering, Grade, Path, Quality};
pub use sprite::{Batch, Corner};
pub use view::{Caustics, Fog, View};
pub use window::Window;

/// The height of the canvas that quads are placed on. Its width follows the screen's shape.
const CANVAS_HEIGHT: f32 = 480.0;
pub const MAX_LIGHTS_PER_VIEW: usize = 128;

/// Executes draw lists whose ids refer to the pack that the renderer was made with.
pub trait Renderer {
    /// Width over height of the picture as the player sees it.
    fn aspect(&self) -> f32;
    /// How much a list may hold.
    fn detail(&self) -> Detail {
        Detail::CONSOLE
    }
    fn draw(&mut self, list: &DrawList);
}

/// Repaints, then views in order, then quads in order on top of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DrawList {
    /// The size of the screen in quad units.
    pub canvas: Vec2,
    /// Moves flowing textures. It wraps at [`DrawList::CYCLE`].
    pub seconds: f32,
    pub views: Vec<View>,
    pub objects: Vec<Object>,
    /// From a skinned mesh to eye space, for each of its envelopes.
    pub matrices: Vec<Affine3A>,
    pub lights: Vec<Light>,
    pub shadows: Vec<Shadow>,
    pub batches: Vec<Batch>,
    pub sprites: Vec<[Corner; 4]>,
    pub repaints: Vec<Repaint>,
    /// Red, green and blue.
    pub texels: Vec<[u8; 3]>,
    pub quads: Vec<Quad>,
}

impl DrawList {
    /// In this many seconds, every flow has gone a whole number of times round its texture.
    pub const CYCLE: f32 = asset::Material::FLOW_SECONDS;

    /// Starts a frame for a screen of this aspect, keeping the memory of the last.
    pub fn begin(&mut self, aspect: f32) {
        self.canvas = Vec2::new(CANVAS_HEIGHT * aspect, CANVAS_HEIGHT);
        self.views.clear();
        self.objects.clear();
        self.matrices.clear();
        self.lights.clear();
        self.shadows.clear();
        self.batches.clear();
        self.sprites.clear();
        self.repaints.clear();
        self.texels.clear();
        self.quads.clear();
    }

    /// What `area` covers in a picture of this size, if anything. Neighbours leave no gap.
    pub fn pixels(&self, area: Rect, picture: UVec2) -> Option<Pixels> {
        let corner =
            |at: Vec2| (at / self.canvas * picture.as_vec2() + 0.5).as_uvec2().min(picture);
        let min = corner(area.min);
        let size = corner(area.max).saturating_sub(min);
        (size.min_element() > 0).then_some(Pixels { min, size })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    pub max: Vec2,
}

/// Whole pixels of a picture, counted from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pixels {
    pub min: UVec2,
    pub size: UVec2,
}
