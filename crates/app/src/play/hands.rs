//! What a player on foot has in their hands, and what its buttons do.

use alloc::{string::String, vec::Vec};
use core::f32::consts::{FRAC_PI_4, PI};

use asset::{Aabb, Pose};
use glam::{Quat, Vec3};
use render::Ray;
use sim::{Blueprint, Deed, Fitting, Offer, PlayerId, Spot, Tactic, Tool, ToolId};

use super::Scope;
use super::grip::Grip;
use super::target::Target;
use super::viewpoint::yaw_of;
use super::wrist::Wrist;
use crate::bindings::{Action, Intent};
use crate::sound::UiSound;
use crate::stage::Media;

/// What is placed is turned to a multiple of this, and is this far off what it is placed on.
const NOTCH: f32 = PI / 12.0;
const GAP: f32 = 0.03;
/// From the camera, when the player points at the sky.
const IN_THE_AIR: f32 = 10.0;
/// Radians of a Remote's twist that turn it as one press does.
const TWIST: f32 = 0.35;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Held {
    Grabber,
    Tool(ToolId),
    Copier,
    /// What [`Hands::load`] says.
    Load,
}

impl Held {
    /// In the order that the buttons step through them.
    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        [Self::Grabber].into_iter().chain(ToolId::all().map(Self::Tool)).chain([Self::Copier])
    }

    pub(super) fn tool(self) -> Option<&'static Tool> {
        if let Self::Tool(id) = self { id.get() } else { None }
    }

    /// The name of its icon, its title, and its hint.
    pub(super) fn describe(self) -> [&'static str; 3] {
        match (self, self.tool()) {
            (_, Some(tool)) => [tool.name, tool.title, tool.hints.first().copied().unwrap_or("")],
            (Self::Copier, _) => ["copy", "Copy", "Pick a contraption to paste or save"],
            (Self::Load, _) => ["spawn", "Place", "Point at where it should go"],
            _ => ["grabber", "Grabber", "Hold on to a thing to carry it"],
        }
    }
}

/// Something that is about to be placed.
pub(super) struct Load {
    pub(super) title: String,
    pub(super) blueprint: Blueprint,
    /// Radians, from facing away from the player.
    turn: f32,
    wrist: Wrist,
}

impl Load {
    /// Level, and resting on what is pointed at.
    pub(super) fn pose(&self, (pack, map): Media, cursor: Ray, target: Option<&Target>) -> Pose {
        let yaw = libm::roundf(yaw_of(cursor.direction) / NOTCH) * NOTCH + self.turn;
        let rotation = Quat::from_rotation_y(yaw);
        let Some(target) = target else {
            return Pose::new(cursor.origin + cursor.direction * IN_THE_AIR, rotation);
        };
        let touch = target.aim.on_grid().on(target.frame);
        let inwards = rotation.conjugate() * -touch.normal;
        let depths = self.blueprint.pieces.iter().map(|piece| {
            let model = pack.model(Offer::titled(map, &piece.kind).model);
            let bounds =
                model.map_or(Aabb::around(Vec3::ZERO, Vec3::splat(0.5)), |it| pack[it].bounds);
            let own = piece.pose.rotation.conjugate() * inwards;
            piece.pose.position.dot(inwards)
                + bounds.centre().dot(own)
                + bounds.half().dot(own.abs())
        });
        Pose::new(touch.point + touch.normal * (depths.fold(f32::MIN, f32::max) + GAP), rotation)
    }
}

pub(super) struct Hands {
    pub(super) held: Held,
    pub(super) load: Option<Load>,
    /// What was last copied or taken off the shelf.
    pub(super) clipboard: Option<Blueprint>,
    pub(super) grip: Option<Grip>,
    /// The first of a tool's two spots.
    pub(super) first: Option<Spot>,
    /// Each tool's, as the player left them.
    fittings: Vec<Fitting>,
}

impl Default for Hands {
    fn default() -> Self {
        let fittings = ToolId::all().map(Fitting::new).collect();
        Self { held: Held::Grabber, load: None, clipboard: None, grip: None, first: None, fittings }
    }
}

/// Where a player is, and what they point at.
pub(super) struct Pointing<'a> {
    pub(super) player: PlayerId,
    pub(super) eye: Vec3,
    pub(super) cursor: Ray,
    pub(super) target: Option<&'a Target>,
}

impl Hands {
    pub(super) fn take(&mut self, held: Held) {
        (self.held, self.first) = (held, None);
        self.load.take_if(|_| held != Held::Load);
    }

    pub(super) fn take_load(&mut self, title: &str, blueprint: Blueprint) {
        self.load =
            Some(Load { title: title.into(), blueprint, turn: 0.0, wrist: Wrist::default() });
        self.take(Held::Load);
    }

    pub(super) fn take_copy(&mut self, blueprint: Blueprint) {
        self.take_load("Paste", blueprint.clone());
        self.clipboard = Some(blueprint);
    }

    pub(super) fn fitting(&self) -> Option<Fitting> {
        self.fittings.iter().find(|fitting| Held::Tool(fitting.tool) == self.held).copied()
    }

    /// Steps one of the held tool's dials, round its ends.
    pub(super) fn turn_dial(&mut self, dial: usize, by: isize) {
        let options =
            self.held.tool().and_then(|tool| tool.dials.get(dial)).map(|it| it.options.len());
        let fitting =
            self.fittings.iter_mut().find(|fitting| Held::Tool(fitting.tool) == self.held);
        if let Some((fitting, count)) = fitting.zip(options) {
            fitting.dials[dial] =
                (isize::from(fitting.dials[dial]) + by).rem_euclid(count as isize) as u8;
        }
    }

    /// Drops what the grabber holds, if anything.
    pub(super) fn let_go(&mut self, player: PlayerId, scope: &mut Scope) {
        if self.grip.take().is_some() {
            scope.act(player, Deed::Drop);
        }
    }

    /// Takes this frame's presses. Says whether the player asked for the tool's settings.
    pub(super) fn work(&mut self, pointing: &Pointing, scope: &mut Scope) -> bool {
        let (intent, player) = (scope.intent, pointing.player);
        if let Some(grip) = &mut self.grip {
            grip.push_and_pull(intent, scope.seconds);
            let endings = [
                (intent.presses(Action::Alternate), Deed::Freeze),
                (intent.presses(Action::Undo), Deed::Throw),
                (!intent.holds(Action::Use), Deed::Drop),
            ];
            if let Some((_, deed)) = endings.into_iter().find(|(is_meant, _)| *is_meant) {
                self.grip = None;
                scope.act(player, deed);
            }
            return false;
        }

        let way =
            |less, more| isize::from(intent.presses(more)) - isize::from(intent.presses(less));
        let (step, turn) =
            (way(Action::PreviousTool, Action::NextTool), way(Action::Lower, Action::Raise));
        if step != 0 {
            self.step(step);
        }
        match &mut self.load {
            Some(load) => {
                load.turn += (turn as f32 - load.wrist.clicks(intent.twist(), TWIST)) * FRAC_PI_4
            }
            None => self.turn_dial(0, turn),
        }
        if step != 0 || turn != 0 && self.held != Held::Grabber {
            scope.services.sound.play_ui(UiSound::Move);
        }
        if intent.presses(Action::Undo) && self.first.take().is_none() {
            scope.act(player, Deed::Undo);
        }
        let is_night = scope.world.scene().vigil().is_some();
        if let Some(tactic) = self.tactic(intent, pointing.target).filter(|_| is_night) {
            scope.act(player, Deed::Night(tactic));
            return false;
        }
        if intent.presses(Action::Use) {
            self.use_it(pointing, scope).into_iter().for_each(|deed| scope.act(player, deed));
        }
        if !intent.presses(Action::Alternate) || self.first.take().is_some() {
            return false;
        }
        match self.held {
            Held::Grabber => {
                let thing = pointing.target.and_then(Target::slot);
                thing.into_iter().for_each(|slot| scope.act(player, Deed::Thaw(slot)));
            }
            Held::Load | Held::Copier => self.take(Held::Grabber),
            Held::Tool(_) => {}
        }
        self.held.tool().is_some_and(|tool| !tool.dials.is_empty())
    }

    /// At night, a button of the grabber that has nothing else to do works the torch or the flares.
    fn tactic(&self, intent: Intent, target: Option<&Target>) -> Option<Tactic> {
        match self.held {
            Held::Grabber if intent.presses(Action::Use) => {
                target.and_then(Target::slot).is_none().then_some(Tactic::Torch)
            }
            Held::Grabber if intent.presses(Action::Alternate) => {
                target.is_none_or(|it| !it.is_frozen()).then_some(Tactic::Flare)
            }
            _ => None,
        }
    }

    /// What is being placed counts as lying between the grabber and the first tool.
    fn step(&mut self, by: isize) {
        let place = Held::all()
            .position(|it| it == self.held)
            .map_or(isize::from(by < 0), |it| it as isize);
        let next = (place + by).rem_euclid(Held::all().count() as isize);
        self.take(Held::all().nth(next as usize).unwrap_or(Held::Grabber));
    }

    fn use_it(&mut self, pointing: &Pointing, scope: &mut Scope) -> Option<Deed> {
        if let Some(load) = &self.load {
            let pose = load.pose(scope.media, pointing.cursor, pointing.target);
            return Some(Deed::Place(load.blueprint.clone(), pose));
        }
        let target = pointing.target?;
        let Some((fitting, tool)) = self.fitting().zip(self.held.tool()) else {
            let slot = target.slot()?;
            if self.held == Held::Copier {
                return Some(Deed::Copy(slot));
            }
            self.grip = Some(Grip::new(slot, target.point().distance(pointing.eye)));
            return Some(Deed::Grab(slot, target.aim.spot.point));
        };
        let (spot, twin) = fitting.snap(&target.aim);
        match self.first.take() {
            Some(first) => Some(Deed::Use(fitting, first, Some(spot))),
            None if tool.hints.len() < 2 => Some(Deed::Use(fitting, spot, twin)),
            None => {
                self.first = Some(spot);
                scope.services.sound.play_ui(UiSound::Accept);
                None
            }
        }
    }
}
