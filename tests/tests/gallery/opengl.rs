//! The PC's three paths.

use asset::{Color, Pack};
use draw::{Bend, DrawList, Grade, Object, Path, Quality, Rect, Renderer};
use gallery::{EXHIBITS, Exhibit, Showing, Tour};
use glam::{Vec2, vec3};
use platform_pc::{Screen, Style};
use render::{Aid, Cast, Composer, LiveLamp, Scene, Shot};
use tests::{Picture, Tolerance, on_a_display};

use crate::checks::color_at;
use crate::{PACK, TOLERANCE};

const PATHS: [Path; 3] = [Path::Console, Path::Forward, Path::Deferred];

fn open(pack: &Pack, quality: Quality) -> Screen {
    let mut screen = Screen::open(pack, Style::Repeatable { width: 640, height: 480 }).unwrap();
    screen.set_quality(quality);
    screen
}

fn high(path: Path) -> Quality {
    Quality { path, ..Quality::HIGH }
}

fn drawn(screen: &mut Screen, list: &DrawList) -> Picture {
    screen.draw(list);
    screen.check().unwrap();
    Picture { width: 640, height: 480, pixels: screen.picture().pixels }
}

fn shown(screen: &mut Screen, exhibit: &Exhibit, aid: Option<Aid>) -> Picture {
    shown_from(&PACK, screen, exhibit, aid)
}

fn shown_from(pack: &Pack, screen: &mut Screen, exhibit: &Exhibit, aid: Option<Aid>) -> Picture {
    let (mut showing, detail) = (Showing::new(pack, exhibit), screen.detail());
    for _ in 0..Showing::FRAMES_TO_SETTLE {
        let list = showing.settle(detail);
        if !list.repaints.is_empty() {
            screen.draw(list);
        }
    }
    drawn(screen, showing.frame(detail, aid))
}

fn exhibit(name: &str) -> &'static Exhibit {
    EXHIBITS.iter().find(|it| it.name == name).unwrap()
}

fn draws_the_gallery(path: Path, name: &str) {
    on_a_display(&[], || {
        let mut screen = open(&PACK, high(path));
        let mut pictures = crate::Pictures::new();
        for exhibits in EXHIBITS.chunk_by(|a, b| a.map == b.map) {
            let pack = tests::game::pack_of(exhibits[0].map);
            screen.load(&pack).unwrap();
            let picture = |it: &Exhibit| (it.name, shown_from(&pack, &mut screen, it, None));
            pictures.extend(exhibits.iter().map(picture));
        }
        assert_eq!(screen.take_notice(), None);
        crate::check(name, &pictures);
    });
}

#[test]
fn the_console_look_draws_the_gallery() {
    draws_the_gallery(Path::Console, "console");
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn the_forward_path_draws_the_gallery() {
    draws_the_gallery(Path::Forward, "forward");
}

#[test]
fn the_deferred_path_draws_the_gallery() {
    draws_the_gallery(Path::Deferred, "deferred");
}

#[test]
fn stencil_shadows_fall_where_geometry_says_and_quality_changes_at_once() {
    on_a_display(&[], || {
        let mut screen = open(&PACK, Quality::LOW);
        shown(&mut screen, exhibit("playground"), None)
            .halved()
            .assert_matches("gallery/playground-low", TOLERANCE);
        screen.set_quality(Quality { shadows: Some(Grade::Low), ..Quality::MEDIUM });
        let names = ["shadow-before", "shadow", "playground"];
        let pictures = names.map(|name| (name, shown(&mut screen, exhibit(name), None))).into();
        crate::checks::a_shadow_falls_where_geometry_says(&pictures);
        pictures["playground"].halved().assert_matches("gallery/playground-stencil", TOLERANCE);
        assert_eq!(screen.take_notice(), None);
    });
}

#[test]
fn copies_look_as_they_do_one_by_one() {
    on_a_display(&[], || {
        let mut screen = open(&PACK, Quality::LOW);
        let mut showing = Showing::new(&PACK, exhibit("playground"));
        let mut list = showing.frame(screen.detail(), None).clone();
        let alone = drawn(&mut screen, &list);
        let is_copied =
            |it: &Object| it.bend == Bend::Rigid && PACK[it.material].lightmap.is_none();
        let copies = |object: Object| {
            (0..if is_copied(&object) { 8 } else { 1 }).map(move |number: u8| {
                let mut copy = object;
                copy.model_to_eye.translation.y += f32::from(number) * 0.7;
                copy.tint.0[0] = copy.tint.0[0].saturating_sub(number * 30);
                copy.lighting.sun = copy.lighting.sun.saturating_sub(number * 20);
                copy.lighting.ambient.0[1] /= number + 1;
                copy
            })
        };
        list.objects = list.objects.into_iter().flat_map(copies).collect();
        list.views[0].objects = 0..list.objects.len();
        let together = drawn(&mut screen, &list);
        assert!(together.share_unlike(&alone, 8) > 0.05);

        // This looks the same, but is never copied.
        let still = Bend::Frames { from: 0, to: 0, share: 0 };
        list.objects.iter_mut().filter(|it| is_copied(it)).for_each(|it| it.bend = still);
        assert!(drawn(&mut screen, &list).share_unlike(&together, 1) < 1e-4);
    });
}

#[test]
fn a_missing_feature_falls_back_and_says_so() {
    on_a_display(&[("CRATEYARD_GL_WITHOUT", "float-buffers")], || {
        let mut screen = open(&PACK, Quality::HIGH);
        shown(&mut screen, exhibit("shadow"), None)
            .halved()
            .assert_matches("gallery/shadow-forward", TOLERANCE);
        let notice = screen.take_notice().unwrap();
        assert!(
            notice.contains("uses forward rendering") && notice.contains("no float buffers"),
            "{notice}"
        );
    });
}

fn composed(
    composer: &mut Composer,
    scene: Scene,
    screen: &Screen,
    shot: impl Fn(Rect) -> Shot<'static>,
) -> DrawList {
    let mut list = DrawList::default();
    list.begin(4.0 / 3.0);
    // With no budget, drawing more does not make anything coarser.
    composer.begin(
        &mut list,
        scene,
        draw::Detail { triangles: 1 << 24, relighting_rays: 1 << 14, ..screen.detail() },
    );
    let area = Rect { min: Vec2::ZERO, max: list.canvas };
    composer.view(&mut list, scene, &shot(area));
    list
}

#[test]
fn culling_never_changes_the_picture() {
    on_a_display(&[], || {
        let (map, mut screen) = (&PACK.maps[0], open(&PACK, high(Path::Console)));
        let (scene, mut composer) = (
            Scene { pack: &PACK, map, cast: &Cast::of_props(&PACK, map) },
            Composer::new(&PACK, map),
        );
        let stops = if cfg!(feature = "slow") { 110u8 } else { 33 };
        for camera in (0..=stops).map(|stop| Tour::YARD.at(f32::from(stop) / f32::from(stops))) {
            let [culled, whole] = [None, Some(Aid::Unculled)].map(|aid| {
                composed(&mut composer, scene, &screen, |area| Shot {
                    aid,
                    ..Shot::new(camera, area)
                })
            });
            assert!(culled.objects.len() < whole.objects.len());
            let (culled, whole) = (drawn(&mut screen, &culled), drawn(&mut screen, &whole));
            assert!(
                culled.matches(&whole, Tolerance { level: 0, share: 0.0 }),
                "{camera:?}: {}",
                culled.share_unlike(&whole, 0)
            );
        }
    });
}

#[test]
fn occlusion_queries_save_costly_objects_and_change_nothing() {
    on_a_display(&[], || {
        let mut screen = open(&PACK, Quality::HIGH);
        let (map, camera) = (&PACK.maps[0], gallery::camera([0.0, 1.2, -40.0, 180.0, 0.0]));
        let mut cast = Cast::default();
        // The stage stands between the camera and the car.
        cast.things.push(render::Thing::new(
            0,
            PACK.model("car"),
            asset::Pose::at(vec3(0.0, 0.5, 0.0)),
            Color::WHITE,
        ));
        let (scene, mut composer) =
            (Scene { pack: &PACK, map, cast: &cast }, Composer::new(&PACK, map));
        let list = composed(&mut composer, scene, &screen, |area| Shot::new(camera, area));
        let with = drawn(&mut screen, &list);
        assert!(screen.hidden_objects() > 0);
        let mut unasked = list.clone();
        unasked.objects.iter_mut().for_each(|object| object.radius = f32::MAX);
        assert!(drawn(&mut screen, &unasked) == with && screen.hidden_objects() == 0);
    });
}

fn cooked(files: [(&str, &str); 2]) -> Pack {
    let mut sources = cook::Sources::default();
    files.into_iter().for_each(|(path, text)| sources.insert(path, text));
    let cooked = cook::cook(&sources, &cook::Options::default(), &|_| {}).unwrap();
    Pack::from_bytes(&cooked.files[0]).unwrap()
}

/// A floor under one lamp, first as it was baked, and then with that off and a live one in its place.
#[test]
fn baked_and_live_light_agree() {
    on_a_display(&[], || {
        let corner = |at: usize| {
            format!("v {} 0 {}\n", (at % 25) as f32 / 2.0 - 6.0, (at / 25) as f32 / 2.0 - 6.0)
        };
        let cell = |at: usize| format!("f {} {} {} {}\n", at + 1, at + 26, at + 27, at + 2);
        let floor: String =
            (0..625).map(corner).chain((0..600).filter(|at| at % 25 < 24).map(cell)).collect();
        for lamp in ["lamp at 0 3 0", "spot at 0 4 1 direction 0 -1 -0.25 cone 12 26"] {
            let text = format!(
                "ambient color 10 10 10\nlightmap bounces 0\n{lamp} color 200 150 90 range 10 switchable"
            );
            let pack = cooked([("a.obj", &floor), ("a.map", &text)]);
            let (map, camera) = (&pack.maps[0], gallery::camera([0.0, 9.0, 4.0, 0.0, -66.0]));
            let lamps = vec![LiveLamp { lamp: map.lamps[0], carrier: None }];
            let casts = [
                Cast::default(),
                Cast { lamps, fixed_colors: vec![Color::BLACK], ..Cast::default() },
            ];
            let mut screen = open(&pack, Quality::HIGH);
            for path in PATHS {
                screen.set_quality(high(path));
                let [baked, live] = casts.each_ref().map(|cast| {
                    let (scene, mut composer) =
                        (Scene { pack: &pack, map, cast }, Composer::new(&pack, map));
                    let list =
                        composed(&mut composer, scene, &screen, |area| Shot::new(camera, area));
                    drawn(&mut screen, &list)
                });
                for point in
                    (0..9u8).map(|step| vec3(0.3 * f32::from(step), 0.0, -0.15 * f32::from(step)))
                {
                    let (baked, live) =
                        (color_at(&baked, camera, point), color_at(&live, camera, point));
                    assert!(
                        baked.abs_diff_eq(live, 10.0),
                        "{path:?}, {lamp}, {point}: {baked} and {live}"
                    );
                }
                assert!(color_at(&baked, camera, glam::Vec3::ZERO).x > 100.0);
            }
        }
    });
}
