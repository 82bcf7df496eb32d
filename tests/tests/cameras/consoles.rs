//! The main menu's tour on the consoles' own clocks and heaps.

use tests::streams::Figures;
use tests::{Dolphin, Machine, Namespace};

/// Of a GameCube's 24.
const SPARE_MIB: f64 = 2.0;

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "slow")]
fn a_console_tours_the_reef_and_comes_back_to_what_was_built() {
    for (machine, rounds) in [(Machine::Cube, 3), (Machine::Wii, 1)] {
        let network = Namespace::new();
        let setup = Dolphin::program(machine, "test-trial").speed(0.0);
        let mut console = setup.arguments(&["doze", "300"]).start(&network);
        for _ in 0..rounds {
            let figures = Figures(console.wait_for("round "));
            println!("{machine:?}: {}", figures.0);
            let spare_mib = figures.get("spare_bytes") / f64::from(1 << 20);
            assert!(machine == Machine::Wii || spare_mib >= SPARE_MIB);
        }
    }
}
