//! What tools mount on things. Each is centred on its solid, and +Y points away from its mount.

use glam::{Vec3, vec3};

use crate::kit::{Model, Surface};
use crate::materials::{GLOW, METAL, PAINTED_GLOW, PAINTWORK, PLASTIC};
use crate::palette::{CREAM, INK, ORANGE, RUBBER, STEEL, WHITE, YELLOW, hex};

const DARK: Surface = PLASTIC.color(RUBBER);
const CHROME: Surface = METAL.color(STEEL);

pub(crate) fn thruster() -> Model {
    let tank = [[0.0, -0.3], [0.17, -0.3], [0.17, -0.3], [0.22, -0.22], [0.22, -0.04]];
    let bell = [[0.22, 0.02], [0.11, 0.08], [0.11, 0.08], [0.18, 0.17], [0.21, 0.3]];
    Model::build(|model| {
        model.lathe(PAINTWORK, &tank, 10);
        model.lathe(PLASTIC.color(CREAM), &[[0.22, -0.04], [0.22, 0.02]], 10);
        model.lathe(CHROME, &bell, 10);
        model.lathe(DARK, &[[0.21, 0.3], [0.11, 0.18]], 10);
        model.lathe(GLOW.color(ORANGE), &[[0.11, 0.18], [0.0, 0.2]], 10);
    })
}

pub(crate) fn hover() -> Model {
    let shell = [[0.0, -0.1], [0.28, -0.1], [0.28, -0.1], [0.4, -0.02], [0.4, 0.03]];
    let face = [[0.31, 0.08], [0.22, 0.08], [0.13, 0.08], [0.0, 0.1]];
    let rings = |ring: usize, _| hex([0x70f0ff, 0x2898e0, 0xe0ffff][ring]);
    Model::build(|model| {
        model.lathe(PAINTWORK, &shell, 12);
        model.lathe(DARK, &[[0.4, 0.03], [0.37, 0.1], [0.31, 0.08]], 12);
        model.banded(GLOW, &face, 12, rings);
    })
}

/// Its top has quarters of two colours, and its side stripes, so that it is seen to turn.
pub(crate) fn motor() -> Model {
    let case = [[0.0, -0.15], [0.35, -0.15], [0.35, -0.15], [0.35, 0.02], [0.31, 0.05]];
    let ribs = |_, segment: usize| WHITE * if segment.is_multiple_of(2) { 1.0 } else { 0.78 };
    let plate = [[0.31, 0.05], [0.31, 0.05], [0.33, 0.15], [0.33, 0.15], [0.07, 0.15]];
    let quarters = |_, segment: usize| if segment % 6 < 3 { YELLOW } else { INK };
    Model::build(|model| {
        model.banded(PAINTWORK, &case, 12, ribs);
        model.banded(PLASTIC, &plate, 12, quarters);
        model.lathe(CHROME, &[[0.07, 0.15], [0.0, 0.15]], 12);
    })
}

pub(crate) fn lamp() -> Model {
    let bowl = [[0.0, -0.12], [0.09, -0.12], [0.09, -0.12], [0.135, -0.05], [0.15, 0.04]];
    let lens = [[0.135, 0.085], [0.08, 0.112], [0.0, 0.12]];
    Model::build(|model| {
        model.lathe(DARK, &bowl, 10);
        model.lathe(CHROME, &[[0.15, 0.04], [0.16, 0.075], [0.135, 0.085]], 10);
        model.banded(PAINTED_GLOW, &lens, 10, |ring, _| WHITE * [0.88, 1.0][ring]);
    })
}

/// A riveted tank with a valve on top.
pub(crate) fn ballast() -> Model {
    let lower = [[0.0, -0.3], [0.2, -0.3], [0.2, -0.3], [0.29, -0.2], [0.29, -0.07]];
    let hoop = [[0.29, -0.07], [0.31, -0.05], [0.31, 0.01], [0.29, 0.03]];
    let dome = [[0.29, 0.03], [0.26, 0.14], [0.17, 0.22], [0.05, 0.24]];
    let valve = [[0.05, 0.24], [0.05, 0.27], [0.13, 0.27], [0.13, 0.3], [0.13, 0.3], [0.0, 0.3]];
    Model::build(|model| {
        model.lathe(PAINTWORK, &lower, 10);
        model.lathe(CHROME, &hoop, 10);
        model.lathe(PAINTWORK, &dome, 10);
        model.lathe(PLASTIC.color(CREAM), &valve, 6);
    })
}

pub(crate) fn balloon() -> Model {
    let mut skin = Model::meridian(0.6, 8);
    // It narrows to its neck.
    skin.splice(..2, [[0.03, -0.6], [0.2, -0.52]]);
    let knot = [[0.0, -0.68], [0.08, -0.69], [0.08, -0.69], [0.03, -0.59]];
    Model::build(|model| {
        model.lathe(PAINTWORK, &skin, 12);
        model.lathe(PAINTWORK.color(Vec3::splat(0.7)), &knot, 6);
        let glint = vec3(-0.5, 0.72, 0.48).normalize();
        model.drum(PLASTIC.color(WHITE), glint * 0.585, glint * 0.008, 0.07, 6);
    })
}
