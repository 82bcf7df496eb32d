//! What a map's daylight does to the air, as it fades: it colours the fog, and shows the sky's painted parts.

use asset::Color;
use draw::Fog;

use crate::Scene;

pub(crate) fn lit_fog(Scene { map, cast, .. }: Scene, fog: Fog) -> Fog {
    let Some(lamp) = map.daylight() else { return fog };
    Fog {
        color: Color::from_vec3(fog.color.to_vec3() + cast.fixed_color(map, lamp).to_vec3()),
        ..fog
    }
}

/// How opaque they are.
pub(crate) fn painted_sky(Scene { map, cast, .. }: Scene) -> u8 {
    map.daylight().map_or(u8::MAX, |lamp| {
        let [now, full] = [cast.fixed_color(map, lamp), map.lamps[lamp].color()]
            .map(|it| u32::from(it.brightness()));
        (255 * now / full.max(1)).min(255) as u8
    })
}
