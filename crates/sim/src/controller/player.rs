//! A player: controls, a view, and a walker, a car, a crate or a seat to act through.

use asset::Pose;
use glam::Vec3;
use physics::BodyId;
use serde::{Deserialize, Serialize};

use super::avatar::{Avatar, Berth, Form};
use super::car::Car;
use super::grabber::Hold;
use super::rolling_crate::RollingCrate;
use super::seat;
use super::walker::Walker;
use crate::rule::Presence;
use crate::site::Site;
use crate::things::{Things, level};
use crate::works::Curfew;
use crate::{Controls, PlayerId, Refusal, STEPS_PER_SECOND, Slot};

/// Steps from one jump to the next, and from one new body to the next.
const JUMP_REST: u8 = (STEPS_PER_SECOND / 2) as u8;
const BUILD_REST: u8 = (STEPS_PER_SECOND / 4) as u8;
/// Whatever stands on a spawn, up to this high, is started on top of.
const SPAWN_HEADROOM: f32 = 4.0;
/// Lifts a new body clear of a floor that is not quite level.
const LIFT: f32 = 0.3;

#[derive(Serialize, Deserialize)]
pub struct Player {
    id: PlayerId,
    controls: Controls,
    last_buttons: u8,
    /// Presses that wait for the rest after a new body to end.
    pressed: u8,
    /// A form that waits likewise.
    wanted: Option<Form>,
    hold: Option<Hold>,
    view: Pose,
    spawn: Pose,
    form: Form,
    /// `None` while the world is too full for one.
    avatar: Option<Avatar>,
    jump_rest: u8,
    build_rest: u8,
}

impl Player {
    /// Of a player on foot, above their body's middle.
    pub const EYE_HEIGHT: f32 = 0.55;

    pub(crate) fn new(id: PlayerId, spawn: Pose) -> Self {
        let (controls, form) = (Controls::IDLE, Form::Walker);
        Self {
            id,
            controls,
            last_buttons: 0,
            pressed: 0,
            wanted: None,
            hold: None,
            view: spawn,
            spawn,
            form,
            avatar: None,
            jump_rest: 0,
            build_rest: 0,
        }
    }

    pub fn id(&self) -> PlayerId {
        self.id
    }

    pub fn controls(&self) -> Controls {
        self.controls
    }

    /// At the player's body, turned as they look.
    pub fn view(&self) -> Pose {
        self.view
    }

    pub fn form(&self) -> Form {
        self.form
    }

    /// For a car, its chassis; for one who sits, the seat.
    pub fn body(&self) -> Option<Slot> {
        self.avatar.as_ref().map(|avatar| Slot::of(avatar.bodies()[0]))
    }

    pub(crate) fn set_controls(&mut self, controls: Controls) {
        if (controls.yaw, controls.pitch) != (self.controls.yaw, self.controls.pitch) {
            self.view.rotation = controls.view();
        }
        self.controls = controls;
    }

    /// The thing in the player's grabber, and the point of it that is held.
    pub fn held(&self) -> Option<(Slot, Vec3)> {
        self.hold.as_ref().map(Hold::shown)
    }

    fn controls_under(&self, curfew: Curfew) -> Controls {
        if curfew.down.has(self.id) { self.controls.limp() } else { self.controls }
    }

    pub(crate) fn presence(&self, curfew: Curfew) -> Presence {
        let (id, form, controls) = (self.id, self.form, self.controls_under(curfew));
        let body = self.avatar.as_ref().map(|avatar| avatar.bodies()[0]);
        Presence { id, controls, form, body, position: self.view.position }
    }

    pub(super) fn step(&mut self, site: &mut Site) {
        let curfew = site.works.curfew;
        let controls = self.controls_under(curfew);
        let buttons = controls.buttons;
        self.pressed |= buttons & !core::mem::replace(&mut self.last_buttons, buttons);
        self.jump_rest = self.jump_rest.saturating_sub(1);
        self.build_rest = self.build_rest.saturating_sub(1);
        if self.build_rest == 0 {
            let pressed = core::mem::take(&mut self.pressed);
            self.change_body(pressed, site);
        }
        if self.form == Form::Flying && site.works.bans.flight {
            self.form = Form::Walker;
            site.things.revise();
            site.news.refuse(self.id, Refusal::NotInThisChallenge);
        }
        if self.form == Form::Flying && curfew.is_dark {
            self.form = Form::Walker;
            site.things.revise();
            site.news.refuse(self.id, Refusal::NoFlyingAtNight);
        }
        let things = &mut site.things;
        let wants_jump = controls.buttons & Controls::JUMP != 0 && self.jump_rest == 0;
        let has_jumped = match &mut self.avatar {
            Some(Avatar::Crate(rolling)) => rolling.drive(controls, wants_jump, things),
            Some(Avatar::Car(car)) => car.drive(controls, wants_jump, things),
            Some(Avatar::Walker(walker)) if self.form == Form::Flying => {
                walker.fly(controls, things).map(|()| false)
            }
            Some(Avatar::Walker(walker)) => {
                walker.drive(controls, (wants_jump, curfew.torches.has(self.id)), things)
            }
            Some(Avatar::Seat(_)) | None => Ok(false),
        };
        // An error means that a part has gone or is frozen; a missing one is rebuilt above.
        if has_jumped == Ok(true) {
            self.jump_rest = JUMP_REST;
        }
        if let Some(pose) = self.body_pose(things) {
            self.view.position = pose.position;
        }
        self.carry(site);
    }

    /// Nobody can lift what they stand on, or they would ride it into the sky.
    fn carry(&mut self, site: &mut Site) {
        let Some(hold) = &mut self.hold else { return };
        let is_underfoot = match &self.avatar {
            Some(Avatar::Walker(walker)) if self.form == Form::Walker => {
                walker.stands_on().is_some_and(|it| site.things.physics.are_welded(it, hold.body))
            }
            _ => false,
        };
        let eye = self.view.position + Vec3::Y * Self::EYE_HEIGHT;
        let is_barred = site.works.bans.grabber || site.works.curfew.down.has(self.id);
        if is_underfoot || is_barred || !hold.follow(site, eye, self.controls) {
            self.let_go(site);
        }
    }

    pub(crate) fn grab(
        &mut self,
        body: BodyId,
        point: Vec3,
        site: &mut Site,
    ) -> Result<(), Refusal> {
        self.form.is_on_foot().then_some(()).ok_or(Refusal::NotOnFoot)?;
        (!site.works.bans.grabber).then_some(()).ok_or(Refusal::NotInThisChallenge)?;
        self.let_go(site);
        self.hold = Some(Hold::take(site, self.id, body, point)?);
        site.things.revise();
        Ok(())
    }

    pub(crate) fn let_go(&mut self, site: &mut Site) {
        self.hold.take().into_iter().for_each(|hold| hold.let_go(site));
    }

    /// Lets go of, and gets out of, what is no longer shared with the player.
    pub(crate) fn give_back(&mut self, site: &mut Site) {
        if self.hold.is_some_and(|hold| site.reachable(self.id, hold.body).is_err()) {
            self.let_go(site);
        }
        if let Some(Avatar::Seat([seat])) = self.avatar
            && site.reachable(self.id, seat) == Err(Refusal::NotYours)
        {
            self.stand_up(site);
        }
    }

    pub(crate) fn throw(&mut self, site: &mut Site) {
        self.hold.take().into_iter().for_each(|hold| hold.throw(site, self.controls));
    }

    pub(crate) fn freeze(&mut self, site: &mut Site) {
        self.hold.take().into_iter().for_each(|hold| hold.freeze(site));
    }

    pub(crate) fn sit(&mut self, body: BodyId, site: &mut Site) -> Result<(), Refusal> {
        self.form.is_on_foot().then_some(()).ok_or(Refusal::NotOnFoot)?;
        let seat = seat::take(site, self.id, body)?;
        self.clear(site);
        (self.form, self.avatar, self.wanted) = (Form::Seated, Some(Avatar::Seat([seat])), None);
        Ok(())
    }

    pub(crate) fn stand_up(&mut self, site: &mut Site) {
        if self.form == Form::Seated {
            let seat = self.body_pose(&site.things).unwrap_or(self.view);
            self.form = Form::Walker;
            self.build(seat::way_out(site, seat), Vec3::ZERO, site);
        }
    }

    pub(crate) fn wish_to_be(&mut self, form: Form) {
        self.wanted = Some(form).filter(|&form| form != Form::Seated);
    }

    pub(crate) fn wish_to_reset(&mut self) {
        self.pressed |= Controls::RESET;
    }

    /// Takes a body where another world had this player's [`view`](Self::view).
    pub(crate) fn stand(&mut self, form: Form, view: Pose, site: &mut Site) {
        (self.form, self.view.position) = (form, view.position);
        if form == Form::Seated {
            self.stand_up(site);
        } else {
            let position = view.position + Vec3::Y * (LIFT - form.height());
            self.build(Pose { position, rotation: level(view.rotation) }, Vec3::ZERO, site);
        }
        self.view.position = self.body_pose(&site.things).unwrap_or(self.spawn).position;
    }

    /// Takes the player's body out of the world.
    pub(crate) fn clear(&mut self, site: &mut Site) {
        self.let_go(site);
        match self.avatar.take() {
            Some(Avatar::Seat([seat])) => seat::occupy(site, seat, None),
            Some(avatar) => avatar.bodies().iter().for_each(|&body| site.things.remove(body)),
            None => {}
        }
    }

    /// `None` unless every part is there.
    fn body_pose(&self, things: &Things) -> Option<Pose> {
        let bodies = self.avatar.as_ref()?.bodies();
        things.pose(bodies[0]).filter(|_| bodies.iter().all(|&body| things.contains(body)))
    }

    fn change_body(&mut self, pressed: u8, site: &mut Site) {
        let was_pressed = |button: u8| pressed & button != 0;
        let (Some(pose), Some(avatar)) = (self.body_pose(&site.things), &self.avatar) else {
            // One whose seat was removed stands there; one that fell out of the world does not.
            let has_floor = site.things.drop_from(self.view.position, 200.0, &[]).is_some();
            return if self.form == Form::Seated && has_floor {
                self.stand_up(site)
            } else {
                self.respawn(site)
            };
        };
        let body = avatar.bodies()[0];
        let wanted = match self.form {
            form if was_pressed(Controls::SWITCH) => Some(form.next()),
            Form::Walker if was_pressed(Controls::FLY) => Some(Form::Flying),
            Form::Flying if was_pressed(Controls::FLY) => Some(Form::Walker),
            form => self.wanted.take().filter(|&wanted| wanted != form),
        };
        if wanted.is_none() && !was_pressed(Controls::RESET) {
            return;
        }
        let height = self.form.height();
        let position = pose.position + Vec3::Y * (LIFT - height);
        let here = Pose { position, rotation: self.controls.heading() };
        match (self.form, wanted) {
            (Form::Seated, Some(form)) => {
                self.stand_up(site);
                self.wanted = Some(form);
            }
            (Form::Seated, None) => {
                self.build_rest = u8::MAX;
                let _ = seat::right(site, body);
            }
            (old, Some(form)) if old.is_on_foot() && form.is_on_foot() => {
                self.form = form;
                site.things.revise();
            }
            (_, Some(form)) => {
                // Rising is not kept, or switching in mid-jump would climb for ever.
                let velocity = site.things.physics.velocity(body).unwrap_or_default();
                let falling = if velocity.y < 0.0 { velocity.y } else { 0.0 };
                self.form = form;
                self.build(here, velocity.with_y(falling), site);
            }
            (Form::Car, None) if (pose.rotation * Vec3::Y).y < 0.9 => {
                self.build(
                    Pose { position: position + Vec3::Y * height, ..here },
                    Vec3::ZERO,
                    site,
                );
            }
            (_, None) => self.respawn(site),
        }
    }

    fn respawn(&mut self, site: &mut Site) {
        self.clear(site);
        if matches!(self.form, Form::Seated | Form::Flying) {
            self.form = Form::Walker;
        }
        // Whatever lies on the spawn is stood on, but not the roof over it.
        let room = site.things.headroom(self.spawn.position + Vec3::Y * LIFT, SPAWN_HEADROOM);
        let above = self.spawn.position + Vec3::Y * room;
        let drop = site.things.drop_from(above, room, &[]).unwrap_or(room);
        self.build(Pose { position: above - Vec3::Y * drop, ..self.spawn }, Vec3::ZERO, site);
    }

    fn build(&mut self, ground: Pose, velocity: Vec3, site: &mut Site) {
        self.clear(site);
        self.build_rest = BUILD_REST;
        let (berth, things) = (Berth { owner: self.id, ground, velocity }, &mut site.things);
        self.avatar = match self.form {
            Form::Car => Car::build(&berth, things).map(Avatar::Car).ok(),
            Form::Walker | Form::Flying => Walker::build(&berth, things).map(Avatar::Walker).ok(),
            Form::Crate | Form::Seated => None,
        };
        // A world too full for a car may have room for a crate.
        if self.avatar.is_none() {
            self.form = Form::Crate;
            self.avatar = RollingCrate::build(&berth, things).map(Avatar::Crate).ok();
        }
    }
}
