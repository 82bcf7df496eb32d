//! Still scenes in the built-in maps that show each effect, and a camera path through each map. Tests
//! draw them with every back end, and the documentation's pictures are of them.
#![no_std]

extern crate alloc;

mod exhibits;
mod night;
mod reef;
mod set;
mod tour;

use asset::Pack;
use draw::{Detail, DrawList, Rect};
use glam::{Vec2, vec2};
use render::{Aid, Camera, Composer, Scene, Shot};

pub use exhibits::{EXHIBITS, FLOATING_CRATE, TINTED_DIE};
use set::Set;
pub use tour::{Tour, camera};

#[derive(Clone, Copy)]
pub struct Exhibit {
    pub name: &'static str,
    /// The built-in map that it stands in.
    pub map: &'static str,
    arrange: fn(&mut Set),
}

/// An exhibit that is ready to be drawn.
pub struct Showing<'a> {
    set: Set<'a>,
    composer: Composer,
    list: DrawList,
}

impl<'a> Showing<'a> {
    /// With a console's budget, probes and lightmaps follow a few lamps within this many frames.
    pub const FRAMES_TO_SETTLE: usize = 60;

    /// `pack` is the built-in media, with the exhibit's map.
    pub fn new(pack: &'a Pack, exhibit: &Exhibit) -> Self {
        let mut set = Set::new(pack, exhibit.map);
        (exhibit.arrange)(&mut set);
        Self { composer: Composer::new(pack, set.map), set, list: DrawList::default() }
    }

    /// Of its first view.
    pub fn camera(&self) -> Camera {
        self.set.views[0].0
    }

    /// A black frame, in which the light moves on.
    pub fn settle(&mut self, detail: Detail) -> &DrawList {
        let Set { pack, map, cast, .. } = &self.set;
        self.list.begin(4.0 / 3.0);
        self.composer.begin(&mut self.list, Scene { pack, map, cast }, detail);
        &self.list
    }

    /// `aid` is for the views that have none of their own.
    pub fn frame(&mut self, detail: Detail, aid: Option<Aid>) -> &DrawList {
        self.settle(detail);
        let Set { pack, map, cast, views, outlines, ghosts } = &self.set;
        let size = self.list.canvas / if views.len() > 1 { 2.0 } else { 1.0 };
        for (&(camera, own), corner) in
            views.iter().zip([Vec2::ZERO, Vec2::X, Vec2::Y, vec2(1.0, 1.0)])
        {
            let area = Rect { min: corner * size, max: (corner + 1.0) * size };
            let shot = Shot { outlines, ghosts, aid: own.or(aid), ..Shot::new(camera, area) };
            self.composer.view(&mut self.list, Scene { pack, map, cast }, &shot);
        }
        &self.list
    }
}
