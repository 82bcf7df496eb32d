use asset::Lamp;

use crate::*;

#[test]
fn daylight_lights_scenery_the_fog_and_the_sky_as_far_as_it_is_on() {
    let pack =
        Pack::map_from_bundle(include_bytes!("../../../../media/builtin.pack"), "night").unwrap();
    let map = pack.map("night").unwrap();
    let (daylight, mut cast) = (map.daylight().unwrap(), Cast::default());
    let painted = pack[map.sky].parts.iter().find(|it| it.painted).unwrap().mesh;
    for share in [0, 102, 255] {
        let color = map.lamps[daylight].color().scaled(share);
        cast.fixed_colors = map.lamps.iter().map(Lamp::color).collect();
        cast.fixed_colors[daylight] = color;
        let (mut list, scene) = (DrawList::default(), Scene { pack: &pack, map, cast: &cast });
        let shot = Shot::new(Camera::new(vec3(0.0, 2.0, 9.0), 0.0, 0.0), AREA);
        frame(&mut Composer::new(&pack, map), &mut list, scene, &shot, Detail::CONSOLE);

        let fog = Color::from_vec3(map.fog_color.to_vec3() + color.to_vec3());
        assert_eq!(list.views[0].fog.color, fog);
        let opacity = list.objects.iter().find(|it| it.mesh == painted).map(|it| it.tint.0[3]);
        assert!(u32::from(opacity.unwrap_or(0)).abs_diff(share) <= 1);
        for object in list.objects.iter().filter(|it| pack[it.material].lightmap.is_some()) {
            let lights = object.lighting.lamps.iter().map(|place| list.lights[place].lamp.color());
            assert!(lights.eq((share > 0).then_some(color)));
        }
        assert!(list.shadows.is_empty(), "a console draws none for the moon");
    }
}
