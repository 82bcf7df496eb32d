use alloc::{string::String, vec::Vec};

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::limits::table;
use crate::{Aabb, Color, JointKind, ModelId, Motor, Pose, Probes, Shape, TextureId};

/// The one that a game starts on, unless it is told another.
pub const USUAL_MAP: &str = "yard";

/// Something solid that never moves. It is not drawn: the map's scenery shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Collider {
    pub shape: Shape,
    pub pose: Pose,
}

impl Collider {
    /// From a point to the surface of a box or a sphere; zero for a point inside.
    pub fn distance(&self, point: Vec3) -> Option<f32> {
        let local = self.pose.rotation.conjugate() * (point - self.pose.position);
        match self.shape {
            Shape::Box { size } => Some((local.abs() - size / 2.0).max(Vec3::ZERO).length()),
            Shape::Sphere { radius } => Some((local.length() - radius).max(0.0)),
            _ => None,
        }
    }
}

/// Something loose, as it lies when the map starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prop {
    /// By name, since it may be in another pack.
    pub model: String,
    pub paint: Color,
    /// `None` for its model's solid.
    pub shape: Option<Shape>,
    pub mass: f32,
    pub friction: f32,
    pub restitution: f32,
    pub pose: Pose,
}

/// A prop that the map adds to the spawn menu.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MenuItem {
    pub title: String,
    pub prop: Prop,
}

/// Holds a prop to another, or to the ground. Its points and axis are in world space.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Joint {
    pub kind: JointKind,
    /// An index into [`Map::props`].
    pub prop: u16,
    pub other: Option<u16>,
    /// On the other, and on the prop. They differ only for a rope or a spring.
    pub anchors: [Vec3; 2],
    pub axis: Vec3,
    pub limits: Option<[f32; 2]>,
    pub motor: Motor,
    /// Of a spring, in newtons a metre.
    pub stiffness: f32,
    /// The force in newtons that breaks it.
    pub strength: Option<f32>,
}

/// A controller that the map asks for: a trigger, a door, a waypoint, a challenge, or any other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marker {
    pub kind: String,
    /// May be empty.
    pub name: String,
    pub pose: Pose,
    /// Of the box that it watches, about its pose.
    pub size: Vec3,
    /// The prop that it moves.
    pub prop: Option<u16>,
    /// Keys in lower case, and values with a space between their words.
    #[serde(deserialize_with = "table")]
    pub parameters: Vec<(String, String)>,
}

impl Marker {
    pub fn text(&self, key: &str) -> Option<&str> {
        self.parameters.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    /// From one to sixteen, each as three numbers.
    pub fn colors(&self, key: &str) -> Option<Vec<Color>> {
        let levels = self.text(key)?.split(' ').map(|word| word.parse().ok());
        let levels: Vec<u8> = levels.take(3 * 16 + 1).collect::<Option<_>>()?;
        let (colors, rest) = levels.as_chunks();
        rest.is_empty().then(|| colors.iter().map(|&[r, g, b]| Color::rgb(r, g, b)).collect())
    }

    pub fn numbers<const N: usize>(&self, key: &str) -> Option<[f32; N]> {
        let finite = |word: &str| word.parse().ok().filter(|number: &f32| number.is_finite());
        self.text(key)?.split(' ').map(finite).collect::<Option<Vec<_>>>()?.try_into().ok()
    }
}

/// A rectangular opening between two rooms, in its pose's XY plane.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Portal {
    pub pose: Pose,
    pub size: Vec2,
}

impl Portal {
    /// It joins whatever is this many metres in front of it and behind it.
    pub const THRESHOLD: f32 = 0.5;
}

/// Ground that is drawn again and again around the map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Horizon {
    pub model: ModelId,
    /// How far apart the copies are, along X and along Z.
    pub period: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Lamp {
    /// `direction` is the way the light travels.
    Sun {
        direction: Vec3,
        color: Color,
    },
    Point {
        position: Vec3,
        color: Color,
        range: f32,
    },
    /// `inner` and `outer` are the cosines of the angles at which it starts to fade, and ends.
    Spot {
        position: Vec3,
        direction: Vec3,
        color: Color,
        range: f32,
        inner: f32,
        outer: f32,
    },
}

/// What one lamp adds to the lightmaps, so that it can be switched.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LightLayer {
    pub name: String,
    /// An index into [`Map::lamps`].
    pub lamp: u16,
    #[serde(deserialize_with = "table")]
    pub patches: Vec<LightPatch>,
    /// What the lightmaps hold under each patch in turn, with every lamp on, laid out as its light.
    #[serde(with = "serde_bytes")]
    pub baked: Vec<u8>,
}

/// A rectangle of a lightmap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LightPatch {
    pub lightmap: TextureId,
    pub corner: [u16; 2],
    pub size: [u16; 2],
    /// Red, green and blue, row by row.
    #[serde(with = "serde_bytes")]
    pub light: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Map {
    pub name: String,
    /// Drawn in place, in world space.
    pub scenery: ModelId,
    /// Drawn around the camera, behind everything.
    pub sky: ModelId,
    pub horizon: Option<Horizon>,
    #[serde(deserialize_with = "table")]
    pub colliders: Vec<Collider>,
    #[serde(deserialize_with = "table")]
    pub props: Vec<Prop>,
    #[serde(deserialize_with = "table")]
    pub joints: Vec<Joint>,
    /// The top of each box is its surface.
    pub waters: Vec<Aabb>,
    /// Points on the ground with room for a car, facing their -Z. There is at least one.
    pub spawns: Vec<Pose>,
    #[serde(deserialize_with = "table")]
    pub markers: Vec<Marker>,
    #[serde(deserialize_with = "table")]
    pub menu: Vec<MenuItem>,
    /// What lies wholly within one is seen from outside it only through its portals.
    pub rooms: Vec<Aabb>,
    pub portals: Vec<Portal>,
    #[serde(deserialize_with = "table")]
    pub lamps: Vec<Lamp>,
    #[serde(deserialize_with = "table")]
    pub light_layers: Vec<LightLayer>,
    pub probes: Probes,
    pub ambient: Color,
    pub fog_color: Color,
    pub fog_start: f32,
    pub fog_end: f32,
}
