//! The built-in reef: its ornaments, its water, and its animals' levels of detail.

use draw::Bend;

use super::*;

static REEF: LazyLock<Pack> = LazyLock::new(|| Pack::map_from_bundle(MEDIA, "reef").unwrap());

/// Along -Z.
fn view_from(eye: Vec3, cast: &Cast, subject: Option<u16>) -> DrawList {
    let (map, mut list) = (&REEF.maps[0], DrawList::default());
    let shot = Shot { subject, ..Shot::new(Camera::new(eye, 0.0, 0.0), AREA) };
    let scene = Scene { pack: &REEF, map, cast };
    frame(&mut Composer::new(&REEF, map), &mut list, scene, &shot, Detail::CONSOLE);
    list
}

#[test]
fn a_plant_sways_nearby_keeps_still_in_the_murk_and_then_goes() {
    let plant = REEF.maps[0].ornaments().filter(|it| it.model == "sea-grass");
    let plant = plant.min_by(|a, b| a.pose.position.z.total_cmp(&b.pose.position.z)).unwrap();
    let seen = |depth: f32, seconds| {
        let cast = Cast { seconds, ..Cast::default() };
        let list = view_from(plant.pose.position + Vec3::Z * depth, &cast, None);
        let is_it =
            |it: &Object| it.model_to_eye.translation.distance(glam::Vec3A::NEG_Z * depth) < 0.01;
        let object = objects_in(&REEF, &list, "sea-grass").into_iter().find(is_it)?;
        Some(match object.bend {
            Bend::Skinned { first } => Some(list.matrices[first as usize]),
            _ => None,
        })
    };
    assert_ne!(seen(6.0, 0.0).unwrap().unwrap(), seen(6.0, 1.0).unwrap().unwrap());
    assert_eq!([seen(42.0, 0.0), seen(59.0, 0.0)], [Some(None), None]);
}

#[test]
fn a_dolphin_has_about_1500_triangles_nearby_or_as_the_subject_and_else_about_500() {
    let eye = vec3(0.0, 18.0, 30.0);
    let triangles = |depth: f32, subject| {
        let dolphin = Thing::new(0, REEF.model("dolphin"), Pose::at(eye - Vec3::Z * depth), RED);
        let parts = objects_in(&REEF, &view_from(eye, &cast([dolphin]), subject), "dolphin");
        assert!(parts.iter().all(|it| matches!(it.bend, Bend::Skinned { .. })));
        parts.iter().map(|it| REEF[it.mesh].triangles.len()).sum::<usize>()
    };
    assert!((1300..1700).contains(&triangles(5.0, None)));
    assert!((400..600).contains(&triangles(15.0, None)));
    assert_eq!(triangles(15.0, Some(0)), triangles(5.0, None));
}

#[test]
fn caustics_lie_on_all_that_is_solid() {
    let list = view_from(vec3(0.0, 11.0, 30.0), &Cast::of_props(&REEF, &REEF.maps[0]), None);
    let shown = list.objects[list.views[0].objects.clone()].iter();
    let is_solid = |it: &&Object| REEF[it.material].lit && REEF[it.material].blend.writes_depth();
    let solid: Vec<_> = shown.filter(is_solid).collect();
    // GX could not look a greater depth up.
    let deepest =
        list.views[0].caustics.as_ref().unwrap().depth.dot(vec3(0.0, -11.0, 0.0).extend(1.0));
    assert!((1.0..64.0).contains(&deepest) && solid.len() > 100);
    assert!(solid.iter().all(|it| it.lighting.is_under_water));
}

#[test]
fn the_floor_goes_on_beyond_the_edge() {
    let edge = -REEF.maps[0].horizon.unwrap().period / 2.0;
    let list = view_from(vec3(0.0, 14.0, edge), &Cast::default(), None);
    let is_a_copy = |it: &&Object| it.model_to_eye.translation.z < edge / 2.0;
    assert!(objects_in(&REEF, &list, "reef/ground").iter().filter(is_a_copy).count() >= 4);
}
