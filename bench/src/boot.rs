//! From the loader's jump to the main menu, by Dolphin's time base.

use tests::{Dolphin, Machine, Namespace, SdCard};

use crate::report::{Report, Target};

/// With no `config.txt`, which is the slowest start: every device is searched for one.
pub fn run(report: &mut Report) {
    for machine in Machine::BOTH {
        let (network, name) = (Namespace::new(), machine.name());
        let setup = Dolphin::program(machine, &format!("crateyard-{name}")).speed(0.0);
        let seconds = setup.sd_card(SdCard::standard()).start(&network).seconds_to_the_menu();
        report.add(format!("boot.{name}_menu_s"), seconds, Target::AtMost(3.0));
    }
}
