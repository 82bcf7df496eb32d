//! A few cards that lead from an empty yard to driving. Each goes when the player has done it.

use client::Replica;
use draw::Rect;
use glam::{Vec3, vec2};
use protocol::ScenePlayer;
use sim::{Form, Keeper};
use ui::{Align, Painter, Style, centred, palette};

use super::Scope;
use super::hands::Hands;
use super::target::model_of;
use crate::bindings::{Action, Device, Intent, Stance};
use crate::input::PadKind;
use crate::session::Services;
use crate::settings::Settings;

/// Seconds for which the button that skips it is held, and for which the last card shows.
const SKIP_HOLD: f32 = 0.8;
const FAREWELL: f32 = 9.0;
/// Metres to drive.
const DRIVE: f32 = 12.0;
const WIDTH: f32 = 440.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lesson {
    Choose,
    Place,
    Wheels,
    Seat,
    Sit,
    Drive,
    Grab,
    Farewell,
}

#[derive(Default)]
pub(super) struct Tutorial {
    lesson: Option<Lesson>,
    /// Whether the settings have been looked at, and whether they have yet to hear that it ended.
    has_begun: bool,
    has_just_ended: bool,
    /// Where the lesson began, and the seconds since.
    start: Vec3,
    seconds: f32,
    skipping: f32,
    is_seated: bool,
}

fn count(world: &Replica, me: &ScenePlayer, model: &str) -> usize {
    let own = world.scene().things().filter(|(_, it)| it.look.keeper == Keeper::Player(me.id));
    own.filter(|(_, thing)| model_of(world, thing.look) == model).count()
}

impl Tutorial {
    pub(super) fn is_running(&self) -> bool {
        self.lesson.is_some()
    }

    pub(super) fn start(&mut self) {
        self.lesson = Some(Lesson::Choose);
    }

    pub(super) fn end(&mut self) {
        self.has_just_ended = self.lesson.take().is_some();
    }

    /// Starts it if the settings say so, and turns it off there when it ends.
    pub(super) fn keep_to(&mut self, settings: &mut Settings, services: &mut Services) {
        if !core::mem::replace(&mut self.has_begun, true)
            && settings.has_tutorial
            && !settings.is_posed()
        {
            self.start();
        }
        // A memory card gets only what its owner saves.
        let can_save = services.files.folder.as_ref().is_some_and(|it| !it.starts_with("card"));
        if core::mem::take(&mut self.has_just_ended)
            && core::mem::take(&mut settings.has_tutorial)
            && can_save
        {
            services.files.save_setting(&mut *services.worker, "tutorial", "off".into());
        }
    }

    pub(super) fn advance(&mut self, me: &ScenePlayer, hands: &Hands, scope: &Scope) {
        let (Some(lesson), Some(body)) = (self.lesson, scope.world.pose(me.body)) else { return };
        let (has, is_seated) = (|model| count(scope.world, me, model), me.form == Form::Seated);
        (self.seconds, self.is_seated) = (self.seconds + scope.seconds, is_seated);
        self.skipping =
            if scope.intent.holds(Action::View) { self.skipping + scope.seconds } else { 0.0 };
        let next = match lesson {
            _ if self.skipping > SKIP_HOLD => return self.end(),
            Lesson::Farewell if self.seconds > FAREWELL => return self.end(),
            _ if is_seated && lesson < Lesson::Drive => Lesson::Drive,
            Lesson::Choose if hands.load.is_some() => Lesson::Place,
            Lesson::Choose | Lesson::Place if me.standing.things > 0 => Lesson::Wheels,
            Lesson::Place if hands.load.is_none() => Lesson::Choose,
            Lesson::Wheels | Lesson::Seat | Lesson::Sit if me.standing.things == 0 => {
                Lesson::Choose
            }
            Lesson::Wheels if has("wheel") >= 4 => Lesson::Seat,
            Lesson::Seat if has("seat") > 0 => Lesson::Sit,
            Lesson::Drive if !is_seated || body.position.distance(self.start) > DRIVE => {
                Lesson::Grab
            }
            Lesson::Grab if me.held.is_some() => Lesson::Farewell,
            _ => return,
        };
        (self.lesson, self.start, self.seconds) = (Some(next), body.position, 0.0);
    }

    /// Whether the button that changes the view has just skipped it instead.
    pub(super) fn was_skipped(&self) -> bool {
        self.has_just_ended && self.skipping > SKIP_HOLD
    }

    pub(super) fn draw(&self, painter: &mut Painter, safe: Rect, intent: Intent, device: Device) {
        let Some(lesson) = self.lesson else { return };
        let when =
            |action| if action == Action::Interact { Stance::BySeat } else { Stance::OnFoot };
        let key = |action| match (intent.when(when(action)).label(action, device), device) {
            ("Right", Device::Pad) => "D-pad right",
            ("Left", Device::Pad) => "D-pad left",
            (label, _) => label,
        };
        let [build, using, next, interact, jump, undo] = [
            Action::Build,
            Action::Use,
            Action::NextTool,
            Action::Interact,
            Action::Jump,
            Action::Undo,
        ]
        .map(key);
        let mut card = |text: core::fmt::Arguments| {
            let style = Style::SMALL.width(WIDTH - 28.0);
            let height = painter.measure_paragraph(style, text).y + 40.0;
            let area = centred(
                vec2(safe.min.x.midpoint(safe.max.x), safe.min.y + 6.0 + height / 2.0),
                vec2(WIDTH, height),
            );
            painter.rounded(area, 15.0, palette::PANEL.with_alpha(240));
            let (line, steps) = (area.min.y + 16.0, Lesson::Farewell as u8 + 1);
            let step = format_args!("Your first car: {} of {steps}", lesson as u8 + 1);
            painter.text(vec2(area.min.x + 14.0, line), Style::SMALL.color(palette::YELLOW), step);
            let skip = Style::SMALL.color(palette::MIST).align(Align::Right);
            let corner = vec2(area.max.x - 14.0, line);
            match key(Action::View) {
                "" => painter.text(corner, skip, format_args!("To skip: {build}, then Me")),
                view => painter.text(corner, skip, format_args!("Hold {view} to skip")),
            };
            painter.paragraph(area.min + vec2(14.0, 30.0), style, text);
        };
        match lesson {
            Lesson::Choose => card(format_args!("Press {build} and choose the plank.")),
            Lesson::Place => card(format_args!("Point at the ground, and {using} places it.")),
            Lesson::Wheels => card(format_args!(
                "{next} gives you the wheel tool. {using} at each end of the plank fits a pair."
            )),
            Lesson::Seat => {
                card(format_args!("{next} again gives you the seat. Put it on the plank."))
            }
            Lesson::Sit => card(format_args!("Press {interact} to sit in it.")),
            Lesson::Drive if intent.remote(device) == Some(PadKind::Remote) => {
                card(format_args!("Hold the Remote sideways. 2 drives, and tilting steers."))
            }
            Lesson::Drive => {
                let keys = intent.movement_label(device);
                card(format_args!(
                    "Drive with {}. Off you go!",
                    if keys == "Stick" { "the stick" } else { keys }
                ))
            }
            Lesson::Grab if self.is_seated => card(format_args!("{interact} gets you out.")),
            Lesson::Grab => {
                card(format_args!("Take the grabber, and hold {using} on a thing to carry it."))
            }
            Lesson::Farewell => card(format_args!(
                "{undo} undoes, {jump} twice flies, and {build} has all the tools and challenges. Have fun!"
            )),
        }
    }
}
