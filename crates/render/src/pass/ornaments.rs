//! A map's ornaments. They never move, so most of what a thing needs each frame is worked out once.

use alloc::vec::Vec;

use asset::{Map, Pack};
use draw::{Lighting, Style};
use glam::Vec3;

use super::things::Treatment;
use super::{Pass, Scratch};
use crate::Thing;
use crate::catalog::Catalog;
use crate::field::Field;
use crate::rooms::Places;

/// Above the keys of the game's things.
const FIRST_KEY: u16 = 0xF000;
/// One shrinks away as its radius falls from the first to the second of these, times the error
/// that is not seen.
const FADING: [f32; 2] = [4.0, 2.8];

#[derive(Debug)]
pub(crate) struct Ornament {
    middle: Vec3,
    radius: f32,
    thing: Thing,
    scale: f32,
    places: Places,
    lighting: Lighting,
    is_wet: bool,
}

impl Ornament {
    pub(crate) fn all(pack: &Pack, map: &Map, catalog: &Catalog, field: &Field) -> Vec<Self> {
        let ornaments = (FIRST_KEY..=u16::MAX).zip(map.ornaments());
        let prepared =
            ornaments.filter_map(|(key, asset::Ornament { model, pose, scale, paint })| {
                let thing = Thing::new(key, pack.model(model), pose, paint);
                let bulk = catalog.of(&thing)?.bulk;
                let middle = pose.transform(bulk.centre * scale);
                // Its own baked shadow lies lower down.
                let top = middle + Vec3::Y * bulk.half.y * scale;
                Some(Self {
                    middle,
                    radius: bulk.radius * scale,
                    thing,
                    scale,
                    places: Places::at(&map.rooms, middle),
                    lighting: field.plain(map, top),
                    is_wet: map.waters.iter().any(|water| water.contains(middle)),
                })
            });
        prepared.collect()
    }
}

impl Pass<'_> {
    pub(crate) fn add_ornaments(&mut self, ornaments: &[Ornament], scratch: &mut Scratch) {
        for ornament in ornaments {
            let &Ornament { middle, radius, scale, places, ref thing, .. } = ornament;
            let centre = self.world_to_eye.transform_point3(middle);
            let depth = -centre.z;
            let error = self.unseen_error(depth);
            let [whole, gone] = FADING.map(|times| times * error);
            if radius <= gone || !self.sees(places, |it| it.touches(centre, radius)) {
                continue;
            }
            let scale =
                if radius < whole { scale * (radius - gone) / (whole - gone) } else { scale };
            if self.ration.is_some_and(|ration| self.triangles > ration) {
                break;
            }
            let Some(entry) = self.catalog.of(thing) else { continue };
            let lighting = Lighting {
                lamps: self.lights.for_thing(thing.key, places, middle, radius),
                is_under_water: ornament.is_wet,
                ..ornament.lighting
            };
            let treatment =
                Treatment { lighting, style: Style::Plain, is_seen: true, casts: 0, depth, scale };
            self.add_parts(thing, entry, &treatment, &mut scratch.bones);
        }
    }
}
