//! The settings' own page, those of audio and the network, and how any page changes a setting.

use alloc::{format, string::String, string::ToString, vec::Vec};
use core::fmt::Display;

use client::Delay;
use net::{Micros, SECOND};
use protocol::Name;
use server::Machine;
use ui::Rows;

use super::diagnostics::Diagnostics;
use super::entry::{Entry, Field};
use super::front::Offers;
use super::{Caption, Choice, Context, Page};
use crate::session::Services;
use crate::sound::Volumes;

/// In milliseconds.
const DELAYS: [u16; 9] = [0, 30, 50, 75, 100, 150, 200, 300, 500];
const AUTO: &str = "auto";

/// Changes wait here until the player stops making them, so that a slider is one write.
#[derive(Default)]
pub(super) struct Unsaved {
    lines: Vec<(String, String)>,
    pub(super) since: Micros,
}

impl Unsaved {
    pub(super) fn note(&mut self, now: Micros, key: String, value: String) {
        self.lines.retain(|(old, _)| *old != key);
        self.lines.push((key, value));
        self.since = now;
    }

    /// With no `now`, it cannot wait.
    pub(super) fn save(&mut self, now: Option<Micros>, services: &mut Services) {
        if !self.lines.is_empty() && now.is_none_or(|now| now - self.since > SECOND / 2) {
            services.files.save_settings(&mut *services.worker, core::mem::take(&mut self.lines));
        }
    }
}

impl Context<'_> {
    /// As a line of `config.txt` would, to which it is then added.
    pub(super) fn try_to_set(&mut self, key: &str, value: impl Display) -> Result<(), String> {
        let value = value.to_string();
        self.session.settings.set(None, key, &value)?;
        self.kept.unsaved.note(self.now, key.into(), value);
        Ok(())
    }

    /// For what a row gives when it is changed, and which is therefore right.
    pub(super) fn set(&mut self, key: &str, changed: Option<impl Display>) {
        if let Some(Err(cause)) = changed.map(|value| self.try_to_set(key, value)) {
            self.services.notices.problem(cause);
        }
    }

    pub(super) fn check(&mut self, rows: &mut Rows, key: &str, label: &str, is_on: bool) {
        self.set(key, rows.check(label, is_on).map(|is_on| if is_on { "on" } else { "off" }));
    }

    pub(super) fn settings(&mut self, rows: &mut Rows) -> Choice {
        const NAME: Field = Field::new("name", "Your name", Name::MAX_CHARACTERS);
        let mut offers = Offers::new(rows);
        Entry::offer(&mut offers, NAME, &self.session.settings.name);
        offers.page("Video", Page::Video);
        offers.page("Audio", Page::Audio);
        offers.page("Controls", Page::Controls);
        offers.page("Network", Page::Network);
        offers.page("Panorama", Page::Panorama);
        offers.button("Diagnostics", || Choice::Open(Diagnostics::page()));
        offers.choice
    }

    pub(super) fn audio_caption(&self) -> Option<Caption> {
        let why = "The game was started with its sound off.";
        (!self.session.settings.has_sound).then(|| Caption::trouble(why.into()))
    }

    pub(super) fn audio(&mut self, rows: &mut Rows) -> Choice {
        let Volumes { master, music, effects } = self.session.settings.volumes;
        let sliders = [
            ("volume", "Everything", master),
            ("music_volume", "Music", music),
            ("effects_volume", "Effects", effects),
        ];
        for (key, label, percent) in sliders {
            self.set(
                key,
                rows.slider(label, format_args!("{percent}%"), percent.into(), 0..=100, 5),
            );
        }
        Choice::Stay
    }

    pub(super) fn network_caption(&self) -> Caption {
        Caption::plain(
            "A longer delay hides a worse link. It counts from the next game that you join.".into(),
        )
    }

    pub(super) fn network(&mut self, rows: &mut Rows) -> Choice {
        let spell = |delay| match delay {
            Delay::Auto => AUTO.into(),
            Delay::Milliseconds(count) => format!("{count} ms"),
        };
        let now = self.session.settings.delay;
        let mut delays = [Delay::Auto].into_iter().chain(DELAYS.map(Delay::Milliseconds));
        let is_shorter = |&&listed: &&u16| matches!(now, Delay::Milliseconds(it) if listed < it);
        let gap = 1 + DELAYS.iter().filter(is_shorter).count();
        let place = delays.clone().position(|delay| delay == now).ok_or(gap);
        let picked = rows.drop_list("Delay", spell(now), place, delays.clone().map(spell));
        self.set("delay", picked.and_then(|place| delays.nth(place)).map(spell));

        let mut offers = Offers::new(rows);
        // Other machines have their address from their system.
        if self.services.machine == Machine::CUBE {
            let net::Addressing { fixed, gateway, dns } = self.session.settings.addressing;
            let fixed = fixed.map(|fixed| format!("{}/{}", fixed.address(), fixed.prefix()));
            let [gateway, dns] = [gateway, dns].map(|address| address.map(|it| it.to_string()));
            let fields = [
                ("ip_address", "Address", fixed),
                ("gateway", "Gateway", gateway),
                ("dns", "Name server", dns),
            ];
            for (key, label, value) in fields {
                let field = Field::new(key, label, 31).when_empty(AUTO);
                Entry::offer(&mut offers, field, value.as_deref().unwrap_or_default());
            }
        }
        offers.choice
    }
}
