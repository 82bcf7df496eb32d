//! The pages that make this machine a screen of a panorama.

use alloc::{string::String, string::ToString, vec::Vec};

use client::Client;
use ui::Rows;

use super::question::Sequel;
use super::{Caption, Choice, Context, Page};
use crate::panorama::{ANGLES, BEZELS, Panorama, Part};

const ANYONE: &str = "the first";

impl Context<'_> {
    pub(super) fn panorama_caption(&self) -> Caption {
        let screens = self.session.client().map(Client::ties).map_or([0; 2], |ties| ties.screens);
        let text = match (self.session.settings.panorama.part, screens.map(|count| count > 0)) {
            (Part::Off, _) => {
                "Two or three machines show one player's view side by side. You play on the centre."
            }
            (Part::Centre, [false, false]) => {
                "No side has come yet. On each other machine, choose Left or Right on this page."
            }
            (Part::Centre, [true, false]) => {
                "The left screen is with you. Widen the bezel until lines run straight across it."
            }
            (Part::Centre, [false, true]) => {
                "The right screen is with you. Widen the bezel until lines run straight across it."
            }
            (Part::Centre, [true, true]) => {
                "Both sides are with you. Widen the bezel until lines run straight across it."
            }
            (Part::Side(_), _) => {
                "It finds its centre on your network, or in the game that you join. The centre sets the angle."
            }
        };
        Caption { least_lines: 2, ..Caption::plain(text.into()) }
    }

    pub(super) fn panorama(&mut self, rows: &mut Rows) -> Choice {
        let Panorama { part, of, angle, bezel } = self.session.settings.panorama.clone();
        let choice = if rows.field("This screen", part.name()) {
            Choice::Open(Page::Part)
        } else {
            Choice::Stay
        };
        match part {
            Part::Off => return choice,
            Part::Centre => {
                let usual = (self.usual_angle as i32).clamp(*ANGLES.start(), *ANGLES.end());
                let degrees = angle.unwrap_or(usual);
                let new = rows.slider("Angle", format_args!("{degrees}°"), degrees, ANGLES, 1);
                self.set("panorama_angle", new);
                let value = |is_auto| if is_auto { "auto".into() } else { degrees.to_string() };
                self.set(
                    "panorama_angle",
                    rows.check("As wide as usual", angle.is_none()).map(value),
                );
            }
            Part::Side(_) => self.offer_centres(rows, &of),
        }
        let label = if part == Part::Centre { "Bezel" } else { "More bezel here" };
        self.set("panorama_bezel", rows.slider(label, format_args!("{bezel}%"), bezel, BEZELS, 1));
        choice
    }

    fn offer_centres(&mut self, rows: &mut Rows, of: &str) {
        let found = self.session.centres().map(|name| &**name);
        let mut names: Vec<String> = found.chain(["", of]).map(String::from).collect();
        names.sort();
        names.dedup();
        let shown = names.iter().map(|name| if name.is_empty() { ANYONE } else { name });
        let place = names.iter().position(|name| name == of).unwrap_or(0);
        let picked = rows.drop_list(
            "Whose view",
            shown.clone().nth(place).unwrap_or(ANYONE),
            Ok(place),
            shown,
        );
        self.set("panorama_of", picked.map(|place| &names[place]));
    }

    pub(super) fn part(&mut self, rows: &mut Rows) -> Choice {
        let now = self.session.settings.panorama.part;
        let titles = ["Off", "Left", "Centre", "Right"];
        let picked = Part::ALL.into_iter().zip(titles).filter(|&(part, title)| {
            rows.item(title, if part == now { "this screen" } else { "" })
        });
        match picked.fold(None, |_, (part, _)| Some(part)) {
            Some(part @ Part::Side(_)) if now.side().is_none() => {
                self.leave_world(Sequel::Part(part))
            }
            Some(part) => self.take_part(part),
            None => Choice::Stay,
        }
    }

    pub(super) fn take_part(&mut self, part: Part) -> Choice {
        self.set("panorama", Some(part.name()));
        if part.side().is_some() { Choice::Close } else { Choice::Back }
    }
}
