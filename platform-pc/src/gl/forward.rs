//! The two paths that light an object as they draw it.

use draw::console::beam_lights;
use draw::{Object, ShadowShape, View};

use super::Outcome;
use super::surfaces::{Pass, Surfaces};

/// In the order of the `gx` crate: what writes depth, the beams on that, and what is blended.
pub(super) fn draw_console_look(surfaces: &mut Surfaces, view: &View) -> Outcome {
    let (list, Some(seen)) = (surfaces.list, surfaces.view) else { return Ok(()) };
    let objects = &list.objects[view.objects.clone()];
    let last_solid = objects.iter().rposition(|object| surfaces.is_solid(object));
    let (solid, blended) = objects.split_at(last_solid.map_or(0, |last| last + 1));
    solid.iter().try_for_each(|object| surfaces.draw(Pass::Console, object))?;
    for object in solid {
        let beams = seen.offer.passes(object, surfaces.material(object)).beams;
        beam_lights(beams).try_for_each(|light| surfaces.draw(Pass::Beam(light), object))?;
    }
    blended.iter().try_for_each(|object| surfaces.draw(Pass::Console, object))
}

/// Depth comes first, so that each pixel is lit once. Without shadow maps, the sun's shadows are
/// counted in the stencil.
pub(super) fn draw_forward(surfaces: &mut Surfaces, view: &View, has_maps: bool) -> Outcome {
    let list = surfaces.list;
    let (solid, blended): (Vec<&Object>, _) =
        list.objects[view.objects.clone()].iter().partition(|object| surfaces.is_solid(object));
    // Either would spend more on the vertices than it saves on the pixels.
    let is_frugal = surfaces.view.is_some_and(|seen| seen.is_frugal);
    if !(is_frugal || surfaces.gl.is_software && has_maps) {
        solid.iter().try_for_each(|object| surfaces.draw(Pass::Depth, object))?;
    }

    let first = list.shadows[view.shadows.clone()].first();
    let stencilled = first.filter(|it| !has_maps && matches!(it.shape, ShadowShape::Sun { .. }));
    for caster in stencilled.into_iter().flat_map(|shadow| &list.objects[shadow.casters.clone()]) {
        surfaces.draw(Pass::ShadowVolume, caster)?;
    }
    let meets_stencil = |object: &Object| stencilled.is_some() && object.lighting.shadows & 1 != 0;
    for run in solid.chunk_by(|a, b| !meets_stencil(a) && !meets_stencil(b)) {
        if meets_stencil(run[0]) {
            surfaces.draw(Pass::Stencilled { is_shaded: false }, run[0])?;
            surfaces.draw(Pass::Stencilled { is_shaded: true }, run[0])?;
        } else {
            surfaces.draw_forward(run)?;
        }
    }
    surfaces.draw_forward(&blended)
}
