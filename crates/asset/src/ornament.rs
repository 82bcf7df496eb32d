//! What a map stands about only to be seen.

use alloc::{format, vec};

use glam::Vec3;

use crate::{Color, Map, Marker, Pose};

const KIND: &str = "ornament";

/// A model that stays where it is, plays its idle animation, and has no body. It is stored as a
/// marker that only the renderer heeds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ornament<'a> {
    /// By name, since it may be in another pack.
    pub model: &'a str,
    pub pose: Pose,
    pub scale: f32,
    pub paint: Color,
}

impl Ornament<'_> {
    pub fn marker(&self) -> Marker {
        let [red, green, blue, _] = self.paint.0;
        let paint = format!("{red} {green} {blue}");
        Marker {
            kind: KIND.into(),
            name: Default::default(),
            pose: self.pose,
            size: Vec3::splat(self.scale),
            prop: None,
            parameters: vec![("model".into(), self.model.into()), ("paint".into(), paint)],
        }
    }
}

impl Map {
    pub fn ornaments(&self) -> impl Iterator<Item = Ornament<'_>> {
        self.markers.iter().filter(|it| it.kind == KIND && it.size.x > 0.0).filter_map(|marker| {
            Some(Ornament {
                model: marker.text("model")?,
                pose: marker.pose,
                scale: marker.size.x,
                paint: *marker.colors("paint")?.first()?,
            })
        })
    }
}
