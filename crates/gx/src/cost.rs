//! What a frame asks of the GPU, which no emulator times.

use alloc::vec::Vec;

use asset::Material;
use draw::console::{Offer, beam_lights, beam_window};
use draw::{DrawList, Object, View, Window};

use crate::program;

/// Each time that an object is drawn in its view: what the pass is cut to, and its TEV stages.
pub fn passes(
    list: &DrawList,
    view: &View,
    object: &Object,
    material: &Material,
) -> Vec<(Window, usize)> {
    let passes = Offer::new(list, view).passes(object, material);
    let beams = beam_lights(passes.beams).map(|light| {
        let is_shadowed = list.shadows[view.shadows.clone()].iter().any(|it| it.light == light);
        let lamp = &list.lights[view.lights.start + usize::from(light)].lamp;
        (beam_window(lamp), program::beam(passes.effects, is_shadowed).len())
    });
    let first = program::surface(material, passes.effects).len();
    [(view.window(), first)].into_iter().chain(beams).collect()
}
