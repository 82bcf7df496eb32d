//! The kinds of thing that can be made in a world. Blueprints name them by their titles.

use alloc::{format, string::String, vec::Vec};

use asset::{Color, Map, Pack, Prop};
use glam::vec3;
use physics::{BodyDef, Material, Shape};
use serde::{Deserialize, Serialize};

use crate::{Error, Look};

pub(crate) const WHEEL_RADIUS: f32 = 0.45;
const DUMMY: Color = Color::rgb(255, 200, 40);

/// A kind that every map has.
struct Standard {
    title: &'static str,
    model: &'static str,
    shape: Shape,
    mass: f32,
    /// Friction and restitution.
    surface: [f32; 2],
    paint: Color,
}

const fn standard(title: &'static str, model: &'static str, shape: Shape, mass: f32) -> Standard {
    Standard { title, model, shape, mass, surface: [0.6, 0.0], paint: Color::WHITE }
}

impl Standard {
    const fn painted(mut self, paint: Color) -> Self {
        self.paint = paint;
        self
    }

    const fn surfaced(mut self, friction: f32, restitution: f32) -> Self {
        self.surface = [friction, restitution];
        self
    }
}

const fn cuboid(x: f32, y: f32, z: f32) -> Shape {
    Shape::cuboid(vec3(x, y, z))
}

static IN_THE_MENU: [Standard; 10] = [
    standard("Plank", "plank", cuboid(1.6, 0.16, 3.2), 30.0),
    standard("Crate", "crate", cuboid(1.0, 1.0, 1.0), 8.0),
    standard("Board", "board", cuboid(0.5, 0.12, 4.0), 8.0),
    standard("Girder", "girder", cuboid(0.4, 0.4, 4.0), 40.0).painted(Color::rgb(232, 84, 64)),
    standard("Block", "block", cuboid(1.2, 1.2, 1.2), 10.0).painted(Color::rgb(84, 156, 244)),
    standard("Little crate", "little-crate", cuboid(0.4, 0.4, 0.4), 1.0),
    standard("Ball", "ball", Shape::sphere(0.7), 2.0).surfaced(0.5, 0.7),
    standard("Barrel", "barrel", Shape::cylinder(0.44, 1.2), 14.0)
        .painted(Color::rgb(64, 190, 170)),
    standard("Fuel barrel", "fuel-barrel", Shape::cylinder(0.44, 1.2), 20.0),
    standard("Seat", "seat", cuboid(0.8, 0.9, 0.8), 10.0).painted(Color::rgb(236, 84, 72)),
];

/// What tools and ready-made contraptions add.
static PARTS: [Standard; 12] = [
    standard("Wheel", "wheel", Shape::sphere(WHEEL_RADIUS), 15.0).surfaced(3.0, 0.0),
    standard("Thruster", "thruster", Shape::cylinder(0.22, 0.6), 5.0)
        .painted(Color::rgb(236, 84, 72)),
    standard("Hover pad", "hover", Shape::cylinder(0.4, 0.2), 5.0)
        .painted(Color::rgb(48, 212, 212)),
    standard("Motor", "motor", Shape::cylinder(0.35, 0.3), 15.0).painted(DUMMY),
    standard("Lamp", "lamp", Shape::cylinder(0.16, 0.24), 1.0),
    standard("Balloon", "balloon", Shape::sphere(0.6), 4.0).surfaced(0.2, 0.3),
    standard("Ballast tank", "ballast", Shape::cylinder(0.3, 0.6), 5.0).painted(DUMMY),
    standard("Dummy's head", "dummy-head", Shape::sphere(0.17), 4.0).painted(DUMMY),
    standard("Dummy's chest", "dummy-chest", cuboid(0.46, 0.42, 0.26), 10.0).painted(DUMMY),
    standard("Dummy's hips", "dummy-hips", cuboid(0.4, 0.24, 0.24), 8.0).painted(DUMMY),
    standard("Dummy's arm", "dummy-arm", Shape::capsule(0.07, 0.2), 2.0).painted(DUMMY),
    standard("Dummy's leg", "dummy-leg", Shape::capsule(0.09, 0.26), 4.0).painted(DUMMY),
];

/// A kind as a client shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offer<'a> {
    pub title: &'a str,
    pub model: &'a str,
    pub paint: Color,
}

impl<'a> Offer<'a> {
    /// What the spawn menu lists on a map.
    pub fn all(map: &'a Map) -> impl Iterator<Item = Self> {
        let own = map.menu.iter().filter(|item| find_standard(&item.title).is_none());
        IN_THE_MENU.iter().map(Self::of).chain(own.map(|item| Self {
            title: &item.title,
            model: &item.prop.model,
            paint: item.prop.paint,
        }))
    }

    /// Also one that the menu does not list.
    pub fn titled(map: &'a Map, title: &'a str) -> Self {
        let listed = || Self::all(map).find(|offer| offer.title == title);
        let model = title.split_once(TWIN_MARK).map_or(title, |(model, _)| model);
        let of_a_prop = Self { title, model, paint: Color::WHITE };
        find_standard(title).map(Self::of).or_else(listed).unwrap_or(of_a_prop)
    }

    fn of(standard: &'static Standard) -> Self {
        Self { title: standard.title, model: standard.model, paint: standard.paint }
    }
}

fn find_standard(title: &str) -> Option<&'static Standard> {
    IN_THE_MENU.iter().chain(&PARTS).find(|it| it.title == title)
}

/// The paint that a standard kind comes in.
pub(crate) fn usual_paint(title: &str) -> Color {
    find_standard(title).map_or(Color::WHITE, |it| it.paint)
}

/// A map's prop that is not in its menu is titled by its model, and a number if that has several shapes.
const TWIN_MARK: &str = " #";

#[derive(Serialize, Deserialize)]
pub(crate) struct Kind {
    pub(crate) title: String,
    pub(crate) model: u16,
    pub(crate) shape: Shape,
    pub(crate) mass: f32,
    material: Material,
}

impl Kind {
    pub(crate) fn body(&self) -> BodyDef {
        BodyDef::dynamic(self.shape.clone(), self.mass).made_of(self.material)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Catalog {
    /// By name, so that a saved world outlives a change of media.
    pub(crate) models: Vec<String>,
    kinds: Vec<Kind>,
}

pub(crate) fn material_of(prop: &Prop) -> Material {
    Material { friction: prop.friction, restitution: prop.restitution, ..Material::default() }
}

impl Catalog {
    pub(crate) fn new(first_models: &[&str], pack: &Pack, map: &Map) -> Result<Self, Error> {
        let models = first_models.iter().map(|&name| name.into()).collect();
        let mut catalog = Self { models, kinds: Vec::new() };
        for standard in IN_THE_MENU.iter().chain(&PARTS) {
            let [friction, restitution] = standard.surface;
            let kind = Kind {
                title: standard.title.into(),
                model: catalog.model(standard.model),
                shape: standard.shape.clone(),
                mass: standard.mass,
                material: Material { friction, restitution, ..Material::default() },
            };
            catalog.kinds.push(kind);
        }
        for item in &map.menu {
            if catalog.find(&item.title).is_none() {
                let (look, shape) = catalog.look_and_shape(pack, &item.prop)?;
                catalog.add(item.title.clone(), look, shape, &item.prop);
            }
        }
        Ok(catalog)
    }

    /// Its number, which it is given if it is new.
    pub(crate) fn model(&mut self, name: &str) -> u16 {
        let index = self.models.iter().position(|known| known == name);
        self.models.extend(index.is_none().then(|| name.into()));
        index.unwrap_or(self.models.len() - 1) as u16
    }

    fn add(&mut self, title: String, look: Look, shape: Shape, prop: &Prop) -> u16 {
        let (mass, material) = (prop.mass, material_of(prop));
        self.kinds.push(Kind { title, model: look.model, shape, mass, material });
        (self.kinds.len() - 1) as u16
    }

    pub(crate) fn look_and_shape(
        &mut self,
        pack: &Pack,
        prop: &Prop,
    ) -> Result<(Look, Shape), Error> {
        let model = pack.model(&prop.model).map(|model| &pack[model]);
        let shape = prop.shape.clone().or_else(|| model?.solid.clone());
        let shape = shape.ok_or_else(|| Error::NoModel(prop.model.clone()))?;
        Ok((Look::new(self.model(&prop.model), prop.paint), shape))
    }

    /// The kind of one of a map's props, which is added if it is new.
    pub(crate) fn kind_of(&mut self, pack: &Pack, prop: &Prop) -> Result<(u16, Look), Error> {
        let (look, shape) = self.look_and_shape(pack, prop)?;
        let is_it = |kind: &Kind| kind.model == look.model && kind.shape == shape;
        if let Some(known) = self.kinds.iter().position(is_it) {
            return Ok((known as u16, look));
        }
        let twins = self.kinds.iter().filter(|kind| kind.model == look.model).count();
        let title = match twins {
            0 => prop.model.clone(),
            _ => format!("{}{TWIN_MARK}{}", prop.model, twins + 1),
        };
        Ok((self.add(title, look, shape, prop), look))
    }

    /// The kind that one of the map's props was given.
    pub(crate) fn kind_like(&self, prop: &Prop) -> Option<(u16, &Kind)> {
        (0..=u16::MAX).zip(&self.kinds).find(|(_, kind)| {
            self.models.get(usize::from(kind.model)) == Some(&prop.model)
                && prop.shape.as_ref().is_none_or(|shape| *shape == kind.shape)
        })
    }

    pub(crate) fn find(&self, title: &str) -> Option<u16> {
        self.kinds.iter().position(|kind| kind.title == title).map(|index| index as u16)
    }

    pub(crate) fn get(&self, kind: u16) -> Option<&Kind> {
        self.kinds.get(usize::from(kind))
    }

    pub(crate) fn shows(&self, look: Look, model: &str) -> bool {
        self.models.get(usize::from(look.model)).is_some_and(|name| name == model)
    }
}
