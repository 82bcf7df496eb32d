//! What would destroy something is confirmed first.

use alloc::string::String;

use library::Order;
use ui::Rows;

use super::{Choice, Context, Page};
use crate::panorama::Part;

const UNSAVED: &str = "This world is not saved. What you have done in it would be lost.";

#[derive(Clone)]
pub(super) enum Sequel {
    /// A line for the server's console.
    Command(String),
    Map(String),
    Load {
        map: String,
        place: String,
    },
    Join,
    /// A side of a panorama.
    Part(Part),
    Quit,
}

pub(super) struct Question {
    pub(super) warning: String,
    sequel: Sequel,
}

impl Question {
    pub(super) fn ask(warning: String, sequel: Sequel) -> Choice {
        Choice::Open(Page::Confirm(Self { warning, sequel }))
    }
}

impl Context<'_> {
    /// For what takes the place of the player's own world.
    pub(super) fn leave_world(&mut self, sequel: Sequel) -> Choice {
        match (self.session.has_unsaved_work(), sequel) {
            (true, sequel) => Question::ask(UNSAVED.into(), sequel),
            (false, Sequel::Join) => Choice::Open(Page::Join),
            (false, sequel) => self.go_on(sequel),
        }
    }

    pub(super) fn confirm(&mut self, rows: &mut Rows, question: &Question) -> Choice {
        match ["No, leave it as it is", "Yes, go on"].map(|answer| rows.button(answer)) {
            [true, _] => Choice::Back,
            [_, true] => self.go_on(question.sequel.clone()),
            _ => Choice::Stay,
        }
    }

    fn go_on(&mut self, sequel: Sequel) -> Choice {
        match sequel {
            Sequel::Command(line) => self.command(&line),
            Sequel::Map(map) => {
                self.services.order(Order::Map(map));
                if self.is_from_main_menu { Choice::Replace(Page::Loading) } else { Choice::Close }
            }
            Sequel::Load { map, place } => {
                self.services.order(Order::Save { map, place });
                Choice::Close
            }
            Sequel::Join => Choice::Replace(Page::Join),
            Sequel::Part(part) => self.take_part(part),
            Sequel::Quit => Choice::Quit,
        }
    }
}
