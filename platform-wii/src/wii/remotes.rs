//! Wii Remotes, from the Bluetooth controller to the game's four pads.

use alloc::{boxed::Box, format};
use core::time::Duration;

use app::App;
use app::input::Input;
use ios::{Bluetooth, LastCommand, Sysconf};
use wiimote::{Host, Settings};

use super::mailbox::{self, Mailbox};
use crate::fiber;
use crate::hw::interrupt::Shared;
use crate::hw::time::{self, Instant};
use crate::hw::{Block, Register};

/// The pins that this processor may set.
const PINS: Register<u32> = Block::IOS.at(0xC0);
const SENSOR_BAR: u32 = 1 << 8;
/// A Remote that is out of range takes a second to give up.
const STOP_LIMIT: Duration = Duration::from_millis(1500);

static RESET: Shared<Option<LastCommand<Mailbox>>> = Shared::new(None);

/// After a crash. The controller would keep its links, and a Remote's motor would run on.
pub(crate) fn drop_links() {
    if let Some(mut reset) = RESET.lock(Option::take) {
        _ = mailbox::run_by_hand(reset.send());
    }
}

struct Radio {
    host: Host,
    controller: Bluetooth<Mailbox>,
    last_turn: Instant,
}

impl Radio {
    fn take_turn(&mut self) {
        let Self { host, controller, last_turn } = self;
        controller.receive_events(|events| host.handle_events(events));
        controller.receive_data(|data| host.handle_data(data));
        host.advance(core::mem::replace(last_turn, Instant::now()).elapsed());
        controller.send_commands(|| host.poll_command());
        controller.send_data(|| host.poll_data());
    }
}

/// Dropping it switches the Remotes off, and leaves the controller for the next program.
pub(crate) struct Remotes {
    /// `None` if there is no controller.
    radio: Option<Box<Radio>>,
    pads: app::input::Remotes,
}

impl Remotes {
    pub(crate) fn start(app: &mut App) -> Self {
        let opened = fiber::wait_for(Bluetooth::open(&Mailbox));
        let controller =
            opened.inspect_err(|it| app.warn(&format!("Remotes will not work: {it}.")));
        let radio = controller.ok().map(|controller| {
            PINS.modify(|pins| pins | SENSOR_BAR);
            RESET.lock(|reset| *reset = Some(controller.prepare(&Host::reset_command())));
            Box::new(Radio { host: Host::new(settings()), controller, last_turn: Instant::now() })
        });
        Self { radio, pads: Default::default() }
    }

    pub(crate) fn was_power_pressed(&self) -> bool {
        self.pads.was_power_pressed()
    }

    /// Puts the Remotes in the ports that have no pad. Call it once a frame.
    pub(crate) fn read(&mut self, mut input: Input, app: &mut App) -> Input {
        if let Some(radio) = &mut self.radio {
            radio.take_turn();
            self.pads.exchange(&mut radio.host, &mut input, app);
        }
        input
    }
}

impl Drop for Remotes {
    fn drop(&mut self) {
        let Some(mut radio) = self.radio.take() else { return };
        radio.host.stop();
        let has_stopped = time::sleep_until(STOP_LIMIT, || {
            radio.take_turn();
            radio.host.has_stopped()
        });
        if !has_stopped {
            log::warn!("bluetooth: the controller would not stop");
        }
        PINS.modify(|pins| pins & !SENSOR_BAR);
        RESET.lock(Option::take);
        // A controller that has been reset has nothing to put in them.
        radio.controller.close().for_each(mailbox::write_off);
    }
}

/// Without the file, a Remote is still known by the key that the controller keeps.
fn settings() -> Settings {
    let file = fiber::wait_for(Sysconf::read(&Mailbox));
    let file = file.inspect_err(|error| log::warn!("IOS: {error}")).unwrap_or_default();
    let usual = Settings::default();
    Settings {
        paired: file.remotes().take(usual.paired.capacity()).collect(),
        is_bar_above: file.number("BT.BAR").map_or(usual.is_bar_above, |it| it != 0),
        sensitivity: file.number("BT.SENS").map_or(usual.sensitivity, |it| it as u8),
        has_rumble: file.number("BT.MOT").map_or(usual.has_rumble, |it| it != 0),
    }
}
