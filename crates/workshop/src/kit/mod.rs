//! Tools for drawing and modelling.

mod canvas;
pub(crate) mod export;
pub(crate) mod gltf;
mod md3;
mod model;
mod organic;
mod shapes;

pub(crate) use canvas::{Canvas, Ink, between};
pub(crate) use md3::md3;
pub(crate) use model::{Model, Solid, Surface, Vertex, at, turned};
pub(crate) use organic::{around, lumps, point, shares};
