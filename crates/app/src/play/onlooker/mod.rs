//! A camera that is not a player's own: a spectator's, that of a player who has stopped to watch,
//! and the main menu's.
//!
//! | module | job |
//! | --- | --- |
//! | here | what the buttons do |
//! | `tour`, `boom` | which animal is shown, and from where; keeping it in sight |
//! | `drone` | the free camera |
//! | `captions` | what is written over the picture |

mod boom;
mod captions;
mod drone;
mod tour;

use asset::Map;
use client::Replica;
use draw::Rect;
use render::Camera;

use super::take::Take;
use super::viewpoint::{Sight, Viewpoint, overview};
use crate::bindings::{Action, Intent, Stance};
use drone::Drone;
use tour::Tour;
pub(crate) use tour::{animals, has_animals};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Watching {
    Fixed,
    Free,
    Animals,
    /// The player at this place in the scene's list, which wraps around.
    Following(usize),
}

/// How much of a view is picture, between black bars.
#[derive(Clone, Copy, PartialEq)]
enum Framing {
    Full,
    Wide,
    Cinema,
}

impl Framing {
    fn next(self) -> Self {
        [Self::Wide, Self::Cinema, Self::Full][self as usize]
    }

    fn title(self) -> &'static str {
        ["Full", "Wide", "Cinema"][self as usize]
    }

    /// The share of `area`'s height that is left.
    fn height(self, area: Rect) -> f32 {
        let (size, least_aspect) = (area.max - area.min, [0.0, 1.85, 2.39][self as usize]);
        (size.x / size.y / least_aspect).clamp(0.1, 1.0)
    }
}

/// What a press asks of the player whose camera it is.
pub(super) enum Request {
    FreezeAnimals(bool),
    Return,
}

pub(super) struct Onlooker {
    watching: Watching,
    framing: Framing,
    /// Stands in for the view over the map's first spawn.
    pub(super) fixed: Option<Camera>,
    /// Whether it is a player's, who can go back to their body.
    has_body: bool,
    follower: Viewpoint,
    tour: Tour,
    drone: Option<Drone>,
    /// Where a free camera would start.
    last: Option<Camera>,
    /// In seconds.
    since_press: f32,
}

impl Onlooker {
    pub(super) fn new(watching: Watching) -> Self {
        Self {
            watching,
            framing: Framing::Full,
            fixed: None,
            has_body: false,
            follower: Viewpoint::default(),
            tour: Tour::default(),
            drone: None,
            last: None,
            since_press: 0.0,
        }
    }

    /// For a player who was looking through `camera`.
    pub(super) fn of_player(camera: Option<Camera>) -> Self {
        Self { has_body: true, last: camera, ..Self::new(Watching::Animals) }
    }

    pub(super) fn of_main_menu() -> Self {
        Self { framing: Framing::Wide, ..Self::new(Watching::Animals) }
    }

    pub(super) fn start_tour(&mut self) {
        (self.watching, self.tour, self.since_press) = (Watching::Animals, Tour::default(), 0.0);
    }

    /// Takes a frame's input.
    pub(super) fn direct(
        &mut self,
        intent: Intent,
        world: &Replica,
        seconds: f32,
    ) -> Option<Request> {
        let intent = intent.when(Stance::Filming);
        self.since_press = if intent.presses_anything() { 0.0 } else { self.since_press + seconds };
        if intent.presses(Action::Build) {
            self.framing = self.framing.next();
        }
        match (self.watching, &mut self.drone) {
            (Watching::Animals, _) => self.tour.direct(intent, world, seconds),
            (Watching::Free, Some(drone)) => drone.direct(intent, seconds),
            _ => self.follower.turn(intent, intent.pointer(), seconds),
        }
        self.watching = self.next_way_to_watch(intent, world);
        if !self.has_body {
            None
        } else if intent.presses(Action::Interact) || intent.presses(Action::Camera) {
            Some(Request::Return)
        } else {
            let is_asked = intent.presses(Action::Alternate);
            is_asked.then(|| Request::FreezeAnimals(!tour::are_animals_frozen(world)))
        }
    }

    fn next_way_to_watch(&self, intent: Intent, world: &Replica) -> Watching {
        let follows = intent.presses(Action::Interact) && !self.has_body;
        match self.watching {
            Watching::Free if intent.presses(Action::Jump) => Watching::Fixed,
            _ if intent.presses(Action::Jump) => Watching::Free,
            Watching::Following(place) if follows => Watching::Following(place + 1),
            _ if follows => Watching::Following(0),
            _ if intent.presses(Action::NextTool) && has_animals(world) => Watching::Animals,
            unchanged => unchanged,
        }
    }

    /// This frame's view, to be drawn in `area`. Without a `sight` there is only the map's scenery.
    pub(super) fn watch(&mut self, map: &Map, sight: Option<&Sight>, area: Rect) -> Take {
        let fixed = self.fixed.unwrap_or_else(|| overview(map));
        let take = sight.and_then(|sight| self.moving_take(sight, fixed));
        let take = take.unwrap_or(Take::new(fixed));
        self.last = Some(take.camera);
        Take { height: self.framing.height(area), ..take }
    }

    fn moving_take(&mut self, sight: &Sight, fixed: Camera) -> Option<Take> {
        if self.watching == Watching::Animals && !has_animals(sight.world) {
            self.watching = if self.has_body { Watching::Free } else { Watching::Fixed };
        }
        self.drone.take_if(|_| self.watching != Watching::Free);
        if !matches!(self.watching, Watching::Following(_)) {
            self.follower = Viewpoint::default();
        }
        match self.watching {
            Watching::Fixed => None,
            Watching::Animals => self.tour.film(sight),
            Watching::Free => {
                let start = self.last.unwrap_or(fixed);
                let drone = self.drone.get_or_insert_with(|| Drone::at(start, sight.media.1));
                Some(Take::new(drone.fly(sight)))
            }
            Watching::Following(place) => {
                let players = sight.world.scene().players();
                let player = players.get(place % players.len().max(1))?;
                let camera = self.follower.follow(Some(player), sight);
                Some(Take { subject: Some(player.body), ..Take::new(camera) })
            }
        }
    }
}
