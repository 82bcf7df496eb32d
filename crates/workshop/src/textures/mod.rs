//! Every picture. Grey ones take their colour from the model.

mod building;
mod effects;
mod ground;
mod labels;
mod lettering;
mod night;
mod sprites;
mod surfaces;

use cook::Typeface;
pub(crate) use effects::ease;
pub(crate) use ground::mottled;
pub(crate) use lettering::{card_banner, card_icon};

use crate::kit::Canvas;

/// By path from the media folder, without an extension.
pub(crate) fn all(typeface: &Typeface) -> Vec<(&'static str, Canvas)> {
    vec![
        ("icon", lettering::icon(typeface)),
        ("images/beam.repeat", sprites::beam()),
        ("images/bubble", sprites::bubble()),
        ("images/caustics.repeat", sprites::caustics()),
        ("images/coil.repeat", sprites::coil()),
        ("images/disc", effects::disc()),
        ("images/glow", sprites::glow()),
        ("images/low-battery", sprites::low_battery()),
        ("images/poor-link", sprites::poor_link()),
        ("images/puff", sprites::puff()),
        ("images/rope.repeat", sprites::rope()),
        ("images/spark", sprites::spark()),
        ("images/logo", lettering::logo(typeface)),
        ("textures/asphalt", ground::asphalt()),
        ("textures/barrel", labels::barrel()),
        ("textures/barrel-gloss", labels::barrel_gloss()),
        ("textures/bricks", building::bricks()),
        ("textures/bricks-normals", building::bricks().normals(4.0)),
        ("textures/corrugated", building::corrugated()),
        ("textures/corrugated-normals", building::corrugated().normals(26.0)),
        ("textures/crate-normals", surfaces::crate_side().normals(4.0)),
        ("textures/danger", labels::danger()),
        ("textures/flag", labels::flag(typeface)),
        ("textures/pips", labels::pips()),
        ("textures/screen", labels::screen()),
        ("textures/shop-signs", lettering::shop_signs(typeface)),
        ("textures/slabs", building::slabs()),
        ("textures/billboard", lettering::billboard(typeface)),
        ("textures/chequer", surfaces::chequer()),
        ("textures/clouds", effects::clouds()),
        ("textures/container", surfaces::container(typeface)),
        ("textures/crate", surfaces::crate_side()),
        ("textures/dirt", ground::dirt()),
        ("textures/faces", effects::faces()),
        ("textures/grass", ground::grass()),
        ("textures/hazard", surfaces::hazard()),
        ("textures/letters", lettering::blocks(typeface)),
        ("textures/night-cobbles", night::cobbles()),
        ("textures/night-corona", night::corona()),
        ("textures/night-earth", night::earth()),
        ("textures/night-mist", night::mist()),
        ("textures/night-moon", night::moon()),
        ("textures/night-shingles", night::shingles()),
        ("textures/night-signs", night::signs(typeface)),
        ("textures/night-turf", night::turf()),
        ("textures/planks", surfaces::planks()),
        ("textures/ramp", surfaces::ramp()),
        ("textures/shadow-round", effects::shadow(2.0)),
        ("textures/shadow-square", effects::shadow(5.0)),
        ("textures/signs", lettering::signs(typeface)),
        ("textures/sun", effects::sun()),
        ("textures/track", ground::track()),
        ("textures/tread", surfaces::tread()),
    ]
}
