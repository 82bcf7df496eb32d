//! How the view turns, and which key or button does what.

use alloc::{format, string::String};
use core::fmt::{self, Display};

use net::{Micros, SECOND};
use ui::Rows;

use super::front::Offers;
use super::{Caption, Choice, Context, Page};
use crate::bindings::{Action, Control, SENSITIVITIES, Scheme};
use crate::input::PadKind;

/// So that a player with no such device at hand gets the menu back.
const LISTEN_FOR: Micros = 8 * SECOND;

enum State {
    Choosing,
    Listening {
        action: Action,
        until: Micros,
    },
    /// What was pressed must not work the menu while it is still down.
    Releasing(Control),
}

/// The page of one kind of device's bindings.
pub(super) struct Rebinding {
    pub(super) scheme: Scheme,
    state: State,
    /// What came of the last change.
    news: String,
}

impl Rebinding {
    fn page(scheme: Scheme) -> Page {
        let mut news = String::from("Choose an action, and then press what is to do it.");
        if scheme.kind().is_remote() {
            news += "\nThe button's other uses go with it.";
        }
        Page::Bindings(Self { scheme, state: State::Choosing, news })
    }

    pub(super) fn is_listening(&self) -> bool {
        !matches!(self.state, State::Choosing)
    }

    pub(super) fn caption(&self) -> Caption {
        let what =
            if self.scheme == Scheme::Keyboard { "a key or a mouse button" } else { "a button" };
        let caption = match self.state {
            State::Listening { action, .. } => {
                Caption::trouble(format!("Press {what} for \"{}\".", action.title()))
            }
            _ => Caption::plain(self.news.clone()),
        };
        Caption { least_lines: 2, ..caption }
    }
}

impl Context<'_> {
    pub(super) fn controls(&mut self, rows: &mut Rows) -> Choice {
        let bindings = self.session.settings.bindings;
        let has_mouse = self.intent.input.mouse.is_some();
        let mut offers = Offers::new(rows);
        let held = self.intent.input.pads.iter().flatten().map(|pad| Scheme::from(pad.kind));
        let is_at_hand = |scheme: &Scheme| match scheme {
            Scheme::Keyboard => has_mouse,
            Scheme::Pad => true,
            Scheme::Remote | Scheme::Nunchuk => held.clone().any(|it| it == *scheme),
        };
        for scheme in Scheme::ALL.into_iter().filter(is_at_hand) {
            offers.button(scheme.title(), || Choice::Open(Rebinding::page(scheme)));
        }
        let choice = offers.choice;
        let speeds = [
            ("mouse_sensitivity", "Mouse look", bindings.mouse_sensitivity),
            ("stick_sensitivity", "Stick look", bindings.stick_sensitivity),
        ];
        for (key, label, percent) in speeds.into_iter().skip(usize::from(!has_mouse)) {
            let range = i32::from(*SENSITIVITIES.start())..=i32::from(*SENSITIVITIES.end());
            self.set(
                key,
                rows.slider(label, format_args!("{percent}%"), percent.into(), range, 10),
            );
        }
        self.check(rows, "invert_look", "Invert up and down", bindings.is_look_inverted);
        self.check(rows, "key_repeat", "Repeat in menus", bindings.has_key_repeat);
        choice
    }

    pub(super) fn bindings(&mut self, rows: &mut Rows, page: &mut Rebinding) -> Choice {
        let old = self.session.settings.bindings;
        self.listen(page);
        for action in page.scheme.actions() {
            let is_asked =
                matches!(page.state, State::Listening { action: it, .. } if it == action);
            let names = self.names(action, page.scheme);
            if rows.item(action.title(), if is_asked { &"..." as &dyn Display } else { &names }) {
                page.state = State::Listening { action, until: self.now + LISTEN_FOR };
            }
        }
        if rows.button("Restore the defaults") {
            self.session.settings.bindings.restore(page.scheme);
            page.news = "Everything is as it was at first.".into();
        }
        for (key, value) in self.session.settings.bindings.changes_from(&old, page.scheme) {
            self.kept.unsaved.note(self.now, key, value);
        }
        Choice::Stay
    }

    fn names(&self, action: Action, scheme: Scheme) -> impl Display + use<> {
        let mut controls = self.session.settings.bindings.controls(action, scheme);
        let kind = self.kind(scheme);
        let names = [(); 2].map(|()| controls.next().map(|it| it.name(kind)));
        fmt::from_fn(move |f| match names {
            [Some(first), Some(second)] => write!(f, "{first}, {second}"),
            [only, _] => f.write_str(only.unwrap_or("none")),
        })
    }

    fn listen(&mut self, page: &mut Rebinding) {
        match page.state {
            State::Choosing => {}
            State::Releasing(control) if self.intent.holds_control(control) => {}
            State::Releasing(_) => page.state = State::Choosing,
            State::Listening { until, .. }
                if self.intent.presses(Action::Menu) || self.now > until =>
            {
                (page.state, page.news) = (State::Choosing, "Nothing has changed.".into());
            }
            State::Listening { action, .. } => {
                let device = page.scheme.device();
                if let Some(control) = self.intent.for_scheme(page.scheme).pressed(device) {
                    (page.state, page.news) =
                        (State::Releasing(control), self.bind(page.scheme, action, control));
                } else if let Some(control) = self.intent.pressed(device) {
                    (page.state, page.news) = (
                        State::Releasing(control),
                        "That controller has a page of its own.".into(),
                    );
                }
            }
        }
    }

    /// Whose names a scheme's controls have on the screen.
    fn kind(&self, scheme: Scheme) -> PadKind {
        if scheme == Scheme::Pad {
            self.intent.for_scheme(scheme).pad_kind()
        } else {
            scheme.kind()
        }
    }

    /// Returns what came of it, in words.
    fn bind(&mut self, scheme: Scheme, action: Action, control: Control) -> String {
        let name = control.name(self.kind(scheme));
        if let Some(purpose) = control.reserved_for() {
            return format!("{name} is kept for {purpose}.");
        } else if !scheme.has(control) {
            return format!("{name} cannot be bound on a Remote alone.");
        }
        let loser = self.session.settings.bindings.bind(scheme, action, control);
        let done = format!("{name} is now \"{}\".", action.title());
        loser.map_or(done.clone(), |loser| {
            let left = self.names(loser, scheme);
            format!("{done}\n\"{}\" had it, and now has {left}.", loser.title())
        })
    }
}
