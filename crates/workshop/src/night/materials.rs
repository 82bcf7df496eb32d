//! What only the night is made of.

use crate::kit::Surface;
use crate::materials::{GLOW, PLASTIC};
use crate::palette::{Rgb, hex};

/// The sky at the horizon, and so the fog.
pub(super) const DUSK: Rgb = hex(0x242e64);
/// The colour of creatures, and of where they come from.
pub(super) const GHOSTLY: Rgb = hex(0xc050ff);
pub(super) const FLAME: Rgb = hex(0xffc860);
pub(super) const STONE: Rgb = hex(0xc4c4d4);

pub(super) const COBBLES: Surface = Surface::textured("cobbles", "night-cobbles").tiled(2.6);
pub(super) const TURF: Surface = Surface::textured("turf", "night-turf").tiled(4.0);
pub(super) const EARTH: Surface = Surface::textured("earth", "night-earth").tiled(4.0);
pub(super) const SHINGLES: Surface = Surface::textured("shingles", "night-shingles").tiled(1.3);
/// These three are the yard's without their bumps and highlights, which moonlight would not show.
pub(super) const MASONRY: Surface = Surface::textured("masonry", "bricks").tiled(3.6);
pub(super) const CONCRETE: Surface = Surface::textured("concrete", "slabs").tiled(5.0);
pub(super) const TIN: Surface = Surface::textured("tin", "corrugated").tiled(2.0);
pub(super) const EPITAPHS: Surface = Surface::textured("epitaphs.clamp", "night-signs");
pub(super) const NEON: Surface = Surface::textured("neon.unlit.clamp", "night-signs");
pub(super) const MOON: Surface = Surface::textured("moon.unlit.nofog.clamp", "night-moon");
pub(super) const MIST: Surface =
    Surface::textured("mist.add.unlit.nofog.flowing.twosided", "night-mist");
/// These two show as the daylight does.
pub(super) const SUNRISE: Surface = Surface::plain("sunrise.painted.alpha.unlit.nofog");
pub(super) const SUNRISE_CLOUDS: Surface =
    Surface::textured("sunrise_clouds.painted.alpha.unlit.nofog.clamp", "clouds");
pub(super) const CORONA: Surface =
    Surface::textured("corona.alpha.unlit.nofog.clamp", "night-corona");
pub(super) const HALO: Surface = Surface::plain("halo.add.unlit.nofog.twosided");

pub(super) const IRON: Surface = PLASTIC.color(hex(0x484868));
pub(super) const CANDLELIGHT: Surface = GLOW.color(FLAME);
