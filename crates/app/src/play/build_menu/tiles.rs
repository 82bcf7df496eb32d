//! What the build menu's grids hold, and what choosing each does.

use alloc::string::String;

use asset::Color;
use protocol::{ScenePlayer, ToServer};
use sim::{Blueprint, Deed, Form, Offer, READY_MADE, Tactic, Vigil};

use super::Tab;
use crate::play::hands::Held;
use crate::play::onlooker::animals;
use crate::play::seat::Seat;
use crate::play::target::model_of;
use crate::play::{DuskChoice, Scope, contest};

#[derive(Clone, Copy)]
pub(super) enum Picture<'a> {
    /// The two halves of an image's name.
    Icon([&'a str; 2]),
    Model(&'a str, Color),
    ReadyMade(usize),
    Clipboard,
}

#[derive(Clone)]
pub(super) enum Choice {
    /// By its place among the map's offers.
    Thing(usize),
    Held(Held),
    ReadyMade(usize),
    Paste,
    Save,
    /// By its place on the shelf.
    Saved(usize),
    Deed(Deed),
    Dusk(DuskChoice),
    View,
    Camera,
    Tutorial,
    Leave,
}

pub(super) struct Tile<'a> {
    pub(super) picture: Picture<'a>,
    pub(super) title: &'a str,
    pub(super) hint: &'a str,
    pub(super) choice: Choice,
}

fn plain<'a>(icon: &'a str, title: &'a str, hint: &'a str, choice: Choice) -> Tile<'a> {
    Tile { picture: Picture::Icon(["icon", icon]), title, hint, choice }
}

/// Gives each of a tab's tiles to `add`, in order.
pub(super) fn each<'a>(
    tab: Tab,
    seat: &Seat,
    scope: &'a Scope,
    can_leave: bool,
    add: &mut dyn FnMut(Tile<'a>),
) {
    match tab {
        Tab::Things => Offer::all(scope.media.1).enumerate().for_each(|(place, offer)| {
            add(Tile {
                picture: Picture::Model(offer.model, offer.paint),
                title: offer.title,
                hint: "",
                choice: Choice::Thing(place),
            });
        }),
        Tab::Tools => Held::all().for_each(|held| {
            let [icon, title, hint] = held.describe();
            add(Tile {
                picture: Picture::Icon(["tool", icon]),
                title,
                hint,
                choice: Choice::Held(held),
            });
        }),
        Tab::Builds => builds(seat, scope, add),
        Tab::Me => me(seat, scope, can_leave, add),
        Tab::Adjust | Tab::Friends => {}
    }
}

fn builds<'a>(seat: &Seat, scope: &'a Scope, add: &mut dyn FnMut(Tile<'a>)) {
    for (place, made) in READY_MADE.iter().enumerate() {
        let (picture, choice) = (Picture::ReadyMade(place), Choice::ReadyMade(place));
        add(Tile { picture, title: made.title, hint: made.hint, choice });
    }
    let [icon, title, hint] = Held::Copier.describe();
    add(Tile {
        picture: Picture::Icon(["tool", icon]),
        title,
        hint,
        choice: Choice::Held(Held::Copier),
    });
    if seat.hands.clipboard.is_some() {
        add(Tile {
            picture: Picture::Clipboard,
            title: "Paste",
            hint: "What you last copied",
            choice: Choice::Paste,
        });
        add(plain("save", "Save the copy", "It can be loaded on any machine", Choice::Save));
    }
    for (place, name) in scope.shelf.names.iter().flatten().flatten().enumerate() {
        add(Tile {
            picture: Picture::Icon(["tool", "spawn"]),
            title: name,
            hint: "Saved",
            choice: Choice::Saved(place),
        });
    }
}

fn me<'a>(seat: &Seat, scope: &'a Scope, can_leave: bool, add: &mut dyn FnMut(Tile<'a>)) {
    scope.world.scene().vigil().into_iter().for_each(|vigil| night(vigil, add));
    if let Some((_, look)) = animals(scope.world).next() {
        add(Tile {
            picture: Picture::Model(model_of(scope.world, look), look.paint),
            title: "Watch the animals",
            hint: "The camera leaves you here",
            choice: Choice::Camera,
        });
    }
    let deeds = [
        ("walker", "Walk", "On foot, with your tools", Deed::Become(Form::Walker)),
        ("fly", "Fly", "Jumping twice does it too", Deed::Become(Form::Flying)),
        ("car", "Toy car", "Be a car, with nothing to build", Deed::Become(Form::Car)),
        ("crate", "Crate", "Be a crate, and roll about", Deed::Become(Form::Crate)),
        ("home", "Reset", "Back to the start, or onto your wheels", Deed::Reset),
        ("undo", "Undo", "Take back your last change", Deed::Undo),
        ("redo", "Redo", "Make it again", Deed::Redo),
        ("tidy", "Tidy up", "Remove all your things; Undo brings them back", Deed::Tidy),
    ];
    deeds
        .into_iter()
        .for_each(|(icon, title, hint, deed)| add(plain(icon, title, hint, Choice::Deed(deed))));
    for (place, marker) in (0..=u8::MAX).zip(contest::challenges(scope.media.1)) {
        let (hint, deed) = (marker.text("hint").unwrap_or(""), Deed::Challenge(Some(place)));
        add(plain("trophy", contest::title_of(marker), hint, Choice::Deed(deed)));
    }
    if scope.world.scene().contest().is_some() {
        add(plain(
            "tidy",
            "Give up",
            "End the challenge for everyone",
            Choice::Deed(Deed::Challenge(None)),
        ));
    }
    let view = if seat.viewpoint.is_first_person { "Third person" } else { "First person" };
    add(plain("walker", view, "Change the view", Choice::View));
    let lessons = if seat.tutorial.is_running() { "Skip the tutorial" } else { "Tutorial" };
    add(plain("help", lessons, "Build your first car", Choice::Tutorial));
    if can_leave {
        add(plain("friends", "Leave the game", "What you have built stays", Choice::Leave));
    }
}

fn night<'a>(vigil: Vigil, add: &mut dyn FnMut(Tile<'a>)) {
    let tactic = |tactic| Choice::Deed(Deed::Night(tactic));
    for choice in DuskChoice::all(vigil) {
        let [icon, title, hint] = choice.describe();
        add(plain(icon, title, hint, Choice::Dusk(choice)));
    }
    add(plain("battery", "Torch", "Switch it on, or off to save batteries", tactic(Tactic::Torch)));
    add(plain("flare", "Flare", "Throw one", tactic(Tactic::Flare)));
}

pub(super) fn saved_name(scope: &Scope, place: usize) -> Option<String> {
    scope.shelf.names.as_ref()?.as_ref().ok()?.get(place).cloned()
}

impl Choice {
    /// Says whether the menu stays open.
    pub(super) fn make(self, seat: &mut Seat, me: &ScenePlayer, scope: &mut Scope) -> bool {
        let needs_hands = matches!(
            self,
            Self::Thing(_) | Self::Held(_) | Self::ReadyMade(_) | Self::Paste | Self::Saved(_)
        );
        if needs_hands && !me.form.is_on_foot() {
            scope.act(me.id, Deed::Become(Form::Walker));
        }
        let stays = match self {
            Self::Dusk(choice) => !choice.closes_menu(),
            _ => matches!(self, Self::Save | Self::Deed(Deed::Undo | Deed::Redo)),
        };
        match self {
            Self::Thing(place) => {
                let offer = Offer::all(scope.media.1).nth(place);
                offer.into_iter().for_each(|it| {
                    seat.hands.take_load(it.title, Blueprint::of(it.title, it.paint))
                });
            }
            Self::Held(held) => seat.hands.take(held),
            Self::ReadyMade(place) => {
                seat.hands.take_load(READY_MADE[place].title, (READY_MADE[place].blueprint)())
            }
            Self::Paste => {
                seat.hands.clipboard.take().into_iter().for_each(|it| seat.hands.take_copy(it))
            }
            Self::Save => {
                seat.hands.clipboard.iter().for_each(|it| scope.shelf.put(it, scope.services))
            }
            Self::Saved(place) => {
                saved_name(scope, place)
                    .into_iter()
                    .for_each(|name| scope.shelf.take(me.id, name, scope.services));
            }
            Self::Deed(deed) => scope.act(me.id, deed),
            Self::Dusk(choice) => scope.outbox.push(choice.message(me.id)),
            Self::Camera => seat.start_filming(),
            Self::View => seat.viewpoint.is_first_person ^= true,
            Self::Tutorial if seat.tutorial.is_running() => seat.tutorial.end(),
            Self::Tutorial => seat.tutorial.start(),
            Self::Leave => {
                seat.is_leaving = true;
                scope.outbox.push(ToServer::RemoveSeat(me.id));
            }
        }
        stays
    }
}
