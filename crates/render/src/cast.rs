//! What the game hands to the front end. All of it is in world space.

use alloc::vec::Vec;

use asset::{Color, Lamp, Map, ModelId, Pack, Pose};
use draw::Rect;
use glam::{Affine3A, Vec3};

use crate::camera::FAR;
use crate::{Aid, Camera};

/// What every view of a frame is of.
#[derive(Clone, Copy, Debug)]
pub struct Scene<'a> {
    pub pack: &'a Pack,
    pub map: &'a Map,
    pub cast: &'a Cast,
}

/// All that moves or changes, as it is this frame.
#[derive(Clone, Debug, Default)]
pub struct Cast {
    pub things: Vec<Thing>,
    pub motions: Vec<Motion>,
    pub lamps: Vec<LiveLamp>,
    /// The colour that each of the map's lamps has now. One that is left out is as it was baked.
    pub fixed_colors: Vec<Color>,
    pub strands: Vec<Strand>,
    pub puffs: Vec<Puff>,
    /// The world's clock, which may wrap at [`DrawList::CYCLE`](draw::DrawList::CYCLE).
    pub seconds: f32,
}

impl Cast {
    /// Empties it, and keeps its memory.
    pub fn begin(&mut self, seconds: f32) {
        self.things.clear();
        self.motions.clear();
        self.lamps.clear();
        self.fixed_colors.clear();
        self.strands.clear();
        self.puffs.clear();
        self.seconds = seconds;
    }

    /// A map's props, as they lie when it begins.
    pub fn of_props(pack: &Pack, map: &Map) -> Self {
        let mut cast = Self::default();
        for (key, prop) in (0..).zip(&map.props) {
            cast.add(pack, Thing::new(key, pack.model(&prop.model), prop.pose, prop.paint));
        }
        cast
    }

    /// Adds a thing, with the lamps that its model has.
    #[inline]
    pub fn add(&mut self, pack: &Pack, thing: Thing) {
        let model = thing.model.and_then(|id| pack.models.get(usize::from(id.0)));
        for lamp in model.iter().flat_map(|model| &model.lamps) {
            let place =
                Affine3A::from_rotation_translation(thing.pose.rotation, thing.pose.position);
            self.lamps.push(LiveLamp { lamp: lamp.moved(&place), carrier: Some(thing.key) });
        }
        self.things.push(thing);
    }

    pub(crate) fn fixed_color(&self, map: &Map, lamp: usize) -> Color {
        self.fixed_colors.get(lamp).copied().unwrap_or_else(|| map.lamps[lamp].color())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thing {
    /// The game's own name for it.
    pub key: u16,
    /// One that is missing is drawn as the model `placeholder`.
    pub model: Option<ModelId>,
    pub pose: Pose,
    pub paint: Color,
    /// An index into [`Cast::motions`]. With none, a model plays its `idle` or its first clip.
    pub motion: Option<u16>,
    /// How many times as fast as usual it plays that `idle`.
    pub tempo: u8,
}

impl Thing {
    pub fn new(key: u16, model: Option<ModelId>, pose: Pose, paint: Color) -> Self {
        Self { key, model, pose, paint, motion: None, tempo: 1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub now: Play,
    /// What a skeleton is fading from, and how much of that is left.
    pub last: Option<(Play, f32)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Play {
    pub act: Act,
    /// Since it began. An animation repeats, and so does a clip that says so.
    pub seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    /// An index into the pack's animations.
    Animation(u16),
    /// An index into the model's clips.
    Clip(u16),
}

/// A lamp that no lightmap holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LiveLamp {
    pub lamp: Lamp,
    /// The key of the thing that it is part of, which it neither lights nor is shaded by.
    pub carrier: Option<u16>,
}

/// The picture that a sprite has. Each is the pack's image of that name, if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Line,
    Rope,
    Coil,
    Puff,
    Bubble,
    Beam,
    Spark,
    Glow,
}

/// A ribbon that faces the camera: a rope, a beam or a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strand {
    pub ink: Ink,
    pub ends: [Vec3; 2],
    /// How far its middle is from the straight way.
    pub bow: Vec3,
    /// In metres. It is never drawn thinner than a line of the picture.
    pub width: f32,
    pub color: Color,
}

impl Strand {
    pub fn line(from: Vec3, to: Vec3, color: Color) -> Self {
        Self { ink: Ink::Line, ends: [from, to], bow: Vec3::ZERO, width: 0.0, color }
    }
}

/// A square that faces the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Puff {
    pub ink: Ink,
    pub position: Vec3,
    pub radius: f32,
    pub color: Color,
}

/// One view, and what only its viewer sees.
#[derive(Clone, Copy, Debug)]
pub struct Shot<'a> {
    pub camera: Camera,
    /// Where on the canvas. It gets that share of the frame's budgets.
    pub area: Rect,
    /// The key of a thing that only casts its shadow, such as the viewer's own body.
    pub hidden: Option<u16>,
    /// The key of what the camera is on, which has its most detailed meshes.
    pub subject: Option<u16>,
    /// By key.
    pub outlines: &'a [(u16, Color)],
    /// As see-through as their paint.
    pub ghosts: &'a [Thing],
    pub guides: &'a [Strand],
    pub aid: Option<Aid>,
    pub cover: Cover,
}

/// How much of a view a menu hides. The view shows less, which pays for the menu's pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    None,
    Part,
    NearlyAll,
}

impl Cover {
    /// The metres that the view shows, and the per cent of its triangles that it may have.
    pub(crate) fn leaves(self) -> (f32, usize) {
        match self {
            Self::None => (FAR, 100),
            Self::Part => (FAR, 88),
            Self::NearlyAll => (24.0, 70),
        }
    }
}

impl Shot<'_> {
    pub fn new(camera: Camera, area: Rect) -> Self {
        Self {
            camera,
            area,
            hidden: None,
            subject: None,
            outlines: &[],
            ghosts: &[],
            guides: &[],
            aid: None,
            cover: Cover::None,
        }
    }
}
