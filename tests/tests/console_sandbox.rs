//! The sandbox on the consoles' own clocks and heaps. Dolphin's time base repeats exactly, but the
//! rates hold only for programs that are optimised as they ship.
#![cfg(feature = "live")]

use asset::Color;
use glam::Vec3;
use tempfile::TempDir;
use tests::game::worlds::MAPS;
use tests::media::Edition;
use tests::romps::{self, Setting};
use tests::streams::Figures;
use tests::{Cable, Dolphin, LiveServer, Machine, Namespace, program};
use trials::Commute;

/// Of a GameCube's 24.
const SPARE_MIB: f64 = 2.0;

fn pace(machine: Machine, setting: Setting) -> romps::Pace {
    // One player and four leave nothing for the data cache to show with two or three.
    let pace = match setting.players {
        2 | 3 => romps::on_console_without_its_cache(machine, setting),
        _ => romps::on_console(machine, setting),
    };
    println!("{machine:?} {setting:?}: {pace:.2?}");
    assert!(machine == Machine::Wii || pace.spare_mib >= SPARE_MIB);
    pace
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_console_alone_keeps_sixty_frames_a_second_among_awake_props() {
    for machine in Machine::BOTH {
        let props = romps::usual_props(machine);
        let pace = pace(machine, Setting { players: 1, props, has_menus: false });
        assert!(pace.frames_a_second >= romps::FULL_RATE && pace.speed >= 99.5);
    }
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn with_hundreds_time_slows_and_the_controls_still_answer() {
    for machine in Machine::BOTH {
        let props = romps::too_many_props(machine);
        let pace = pace(machine, Setting { players: 1, props, has_menus: false });
        assert!(pace.speed < 95.0 && pace.frames_a_second >= romps::USABLE_RATE);
        assert!(pace.answer_ms.is_some_and(|ms| ms <= romps::PROMPT_MS));
    }
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_split_screen_keeps_thirty_frames_a_second() {
    for (machine, has_menus) in Machine::BOTH.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        for players in 2 - usize::from(has_menus)..=4 {
            let pace =
                pace(machine, Setting { players, props: romps::usual_props(machine), has_menus });
            assert!(pace.frames_a_second >= 30.0 && pace.speed >= 99.5);
        }
    }
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_gamecube_hosts_the_reef_and_the_night_at_full_speed() {
    for (map, (players, rate)) in
        MAPS.into_iter().flat_map(|map| [(map, (1, romps::FULL_RATE)), (map, (4, 30.0))])
    {
        let pace = romps::hosting(Machine::Cube, map, players);
        println!("{map}, {players}: {pace:.2?}");
        assert!(pace.frames_a_second >= rate && pace.speed >= 99.5 && pace.spare_mib >= SPARE_MIB);
    }
}

/// The bytes in use after each round.
fn commute<const ROUNDS: usize>(cache_emulation: bool) -> [f64; ROUNDS] {
    let (network, home) = (Namespace::new(), TempDir::new().unwrap());
    let media = home.path().join("media");
    Edition::new(Commute::OTHER_MAP, Color::rgb(255, 40, 40), Vec3::ZERO).write_to(&media);
    // Not the usual port, where the search would find it and the rows would move.
    let arguments = ["--bind", "0.0.0.0:27020", "--media", media.to_str().unwrap()];
    let command = network.command(program("crateyard-server"));
    let mut server = LiveServer::start(command, &home.path().join("data"), &arguments);
    let cube = Dolphin::program(Machine::Cube, "test-trial").broadband_adapter(Cable::BuiltIn);
    let cube = cube.arguments(&["commute", "name=Cube", "recent=127.0.0.1:27020"]);
    let mut change_map = |map: &str| {
        server.type_line(&format!("map {map}"));
        server.wait_for(&format!("the map is now {map}"));
    };
    change_map("yard");
    let mut cube = cube.cache_emulation(cache_emulation).start(&network);

    [(); ROUNDS].map(|()| {
        cube.wait_for("Joined");
        change_map(Commute::OTHER_MAP);
        cube.wait_for("Playing alone");
        change_map("yard");
        let figures = Figures(cube.wait_for("round "));
        println!("{}", figures.0);
        assert!(figures.get("spare_bytes") >= SPARE_MIB * f64::from(1 << 20));
        figures.get("in_use")
    })
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn fifty_joins_and_changes_of_map_leak_nothing_on_a_gamecube() {
    // The second round puts new media where the cache still knows the old.
    commute::<2>(true);
    let in_use = commute::<50>(false);
    // A world is running at each count, which moves it by a kilobyte or two either way.
    let [early, late] = [10..30, 30..50].map(|rounds| in_use[rounds].iter().sum::<f64>() / 20.0);
    assert!(late - early < 1024.0, "{in_use:?}");
}
