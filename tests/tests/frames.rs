//! A busy game stays within a console's budgets.
use tests::Machine;
use tests::films::Film;
use tests::romps::{self, Setting};

fn is_within_the_gpu_s_budgets(film: Film) {
    let cost = film.cost(if cfg!(feature = "slow") { 1 } else { 7 });
    println!("{}: {cost:?}", film.name);
    assert!(cost.shadowed_view_triangles >= 15_000, "{cost:?}");
    assert!(cost.triangles <= 60_000 && cost.stage_mpixels <= 7.0, "{cost:?}");
}

#[test]
fn the_busy_yard_is_within_the_gpu_s_budgets() {
    is_within_the_gpu_s_budgets(Film::yard());
}

#[test]
fn the_busy_reef_is_within_the_gpu_s_budgets() {
    is_within_the_gpu_s_budgets(Film::reef());
}

#[test]
fn the_busy_night_is_within_the_gpu_s_budgets() {
    is_within_the_gpu_s_budgets(Film::night());
}

#[test]
#[cfg(feature = "live")]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_gamecube_has_the_memory_and_the_command_room_for_them() {
    for film in [Film::yard(), Film::reef(), Film::night()] {
        let figures = film.on_console(Machine::Cube);
        println!("{}: {}", film.name, figures.0);
        assert!(figures.get("spare_bytes") >= f64::from(2 << 20) && figures.get("dropped") == 0.0);
    }
}

#[test]
fn a_split_screen_is_within_the_gpu_s_budgets() {
    let (players, every) = if cfg!(feature = "slow") { (1..=4, 1) } else { (4..=4, 11) };
    for (players, has_menus) in players.flat_map(|it| [(it, false), (it, true)]) {
        let setting = Setting { players, props: romps::usual_props(Machine::Wii), has_menus };
        let cost = romps::cost(setting, every);
        println!("{setting:?}: {cost:?}");
        assert!(cost.triangles <= 60_000 && cost.stage_mpixels <= 7.0, "{setting:?}: {cost:?}");
    }
}
