//! Every effect on every back end: against a reference picture, against geometry, and GX against
//! the PC's console look, which shares no code with it. Whole pictures are left in `target/pictures`.
#![cfg(feature = "live")]

mod checks;
mod opengl;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use asset::Pack;
use gallery::EXHIBITS;
use tests::{Dolphin, Loader, Machine, Namespace, Picture, Signal, Tolerance, target_folder};

static PACK: LazyLock<Pack> =
    LazyLock::new(|| Pack::from_bundle(include_bytes!("../../../media/builtin.pack")).unwrap());

/// Allows for another version of the software rasteriser.
const TOLERANCE: Tolerance = Tolerance { level: 16, share: 0.003 };
/// GX has no anisotropy, coarser shadows and its own way with bumps.
const LIKENESS: Tolerance = Tolerance { level: 32, share: 0.03 };

/// One back end's, by exhibit.
type Pictures = BTreeMap<&'static str, Picture>;

fn check(back_end: &str, pictures: &Pictures) {
    for (name, picture) in pictures {
        picture.save(&target_folder().join(format!("pictures/gallery/{name}-{back_end}.png")));
    }
    checks::a_shadow_falls_where_geometry_says(pictures);
    checks::a_torch_on_a_red_wall_tints_the_die(pictures);
    for (name, picture) in pictures.iter().filter(|it| !it.0.ends_with("-before")) {
        picture.halved().assert_matches(&format!("gallery/{name}-{back_end}"), TOLERANCE);
    }
}

fn gx_draws_the_gallery(machine: Machine) {
    let network = Namespace::new();
    let setup = Dolphin::program(machine, "test-gallery").cache_emulation(true);
    let setup = setup.through(Loader::showing(Signal::PROGRESSIVE));
    let mut console = setup.speed(0.0).with_screen().start(&network);
    let mut picture = |name| {
        assert!(console.wait_for(&format!("showing {name}:")).ends_with("dropped 0"));
        // The screen is black between exhibits.
        let mut last = console.screenshot();
        let picture = console
            .screen()
            .wait_until(name, |now| std::mem::replace(&mut last, now.clone()) == *now);
        console.pad(0).press("A");
        console.wait_for(&format!("leaving {name}"));
        console.pad(0).release("A");
        console.screen().wait_until("black", Picture::is_blank);
        picture
    };
    let pictures: Pictures = EXHIBITS.iter().map(|it| (it.name, picture(it.name))).collect();
    check("gx", &pictures);
    for (name, picture) in pictures.iter().filter(|it| !it.0.ends_with("-before")) {
        let look = Picture::reference(&format!("gallery/{name}-console")).unwrap();
        let unlike = picture.halved().share_unlike(&look, LIKENESS.level);
        assert!(unlike <= LIKENESS.share, "{name}: {unlike} of it is unlike the console look");
    }
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_gamecube_draws_the_gallery_with_its_caches_emulated() {
    gx_draws_the_gallery(Machine::Cube);
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_wii_draws_the_gallery_with_its_caches_emulated() {
    gx_draws_the_gallery(Machine::Wii);
}
