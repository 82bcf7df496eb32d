//! The Power button, which only IOS can see.

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ios::{FrontButton, FrontButtons};

use super::mailbox::{self, Mailbox};

static WAS_POWER_PRESSED: AtomicBool = AtomicBool::new(false);

pub(crate) struct Front(FrontButtons);

impl Front {
    pub(crate) fn new() -> Self {
        Self(FrontButtons::new(Mailbox))
    }

    /// Power or Reset, however briefly, or a Remote's Power. Call it once a frame.
    pub(crate) fn was_pressed(&mut self, has_remote_power: bool) -> bool {
        let polled = self.0.poll().inspect_err(|error| log::warn!("IOS: {error}"));
        let from_afar = has_remote_power.then_some(FrontButton::Power);
        let Some(button) = polled.ok().flatten().or(from_afar) else { return false };
        log::info!("{button:?} was pressed");
        WAS_POWER_PRESSED.store(button == FrontButton::Power, Relaxed);
        true
    }
}

/// Restarts the console or switches it off, when there is no loader to return to. Returns only if
/// IOS will not.
pub(crate) fn end() {
    let is_off = WAS_POWER_PRESSED.load(Relaxed);
    let button = if is_off { FrontButton::Power } else { FrontButton::Reset };
    _ = mailbox::run_by_hand(ios::obey(&Mailbox, button));
}
