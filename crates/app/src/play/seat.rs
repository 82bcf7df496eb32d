//! One person at this machine. Their input becomes controls and deeds.

use client::Replica;
use draw::Rect;
use glam::{Vec2, Vec3};
use protocol::ScenePlayer;
use render::{Camera, Ray, Shot};
use sim::{Controls, Deed, Form, Player, PlayerId, REACH, Slot};
use ui::Painter;

use super::build_menu::{BuildMenu, Tab};
use super::hands::{Hands, Pointing};
use super::onlooker::{Onlooker, Request};
use super::preview::Preview;
use super::rumble::Rumble;
use super::take::Take;
use super::target::{Gear, Target, seat_meant};
use super::tutorial::Tutorial;
use super::viewpoint::{Outlook, Sight, Viewpoint};
use super::vigil::Wound;
use super::{Scope, contest, name_tags, overlay};
use crate::bindings::{Action, Device, Devices, Intent, Stance};
use crate::stage::key_of;
use crate::trip::Trip;

/// Seconds within which a second jump takes off or lands.
const DOUBLE_PRESS: f32 = 0.3;
/// A view this wide for its height, as half of a television is, is narrowed to match.
const LETTERBOX: (f32, f32) = (2.0, 0.72);

pub(super) struct Seat {
    /// `None` until the server has given them one.
    pub(super) player: Option<PlayerId>,
    /// None for the first, who has all that is left.
    pub(super) pad: Devices,
    pub(super) is_leaving: bool,
    /// In seconds.
    pub(super) unplugged_for: f32,
    pub(super) device: Device,
    pub(super) hands: Hands,
    pub(super) tutorial: Tutorial,
    pub(super) viewpoint: Viewpoint,
    /// Theirs on a server that they have been cut off from.
    outlook_at_break: Option<Outlook>,
    /// While their camera has left them.
    onlooker: Option<Onlooker>,
    menu: Option<BuildMenu>,
    /// Where the build menu was when it closed.
    bookmark: BuildMenu,
    /// The buttons of a menu that has closed count again once they have been let go.
    is_stale: bool,
    /// At the last frame's controls.
    stance: Stance,
    since_jump: f32,
    pub(super) rumble: Rumble,
    pub(super) wound: Wound,
    pub(super) pointer: Option<Vec2>,
    // As the last frame showed them, which is what the player has seen.
    pub(super) area: Rect,
    pub(super) camera: Option<Camera>,
    pub(super) target: Option<Target>,
    pub(super) free_seat: Option<Slot>,
    pub(super) gear: Gear,
    preview: Preview,
}

impl Seat {
    pub(super) fn new(pad: Devices) -> Self {
        Self {
            player: None,
            pad,
            is_leaving: false,
            unplugged_for: 0.0,
            device: if pad == Devices::NONE { Device::Keyboard } else { Device::Pad },
            hands: Hands::default(),
            tutorial: Tutorial::default(),
            viewpoint: Viewpoint::default(),
            outlook_at_break: None,
            onlooker: None,
            menu: None,
            bookmark: BuildMenu::default(),
            is_stale: true,
            stance: Stance::InMenus,
            since_jump: DOUBLE_PRESS,
            rumble: Rumble::default(),
            wound: Wound::default(),
            pointer: None,
            area: Rect { min: Vec2::ZERO, max: Vec2::ONE },
            camera: None,
            target: None,
            free_seat: None,
            gear: Gear::default(),
            preview: Preview::default(),
        }
    }

    /// What is in their hands comes along; what they pointed at does not.
    pub(super) fn enter_new_world(&mut self) {
        let is_first_person = self.viewpoint.is_first_person;
        self.viewpoint = Viewpoint::default();
        (self.viewpoint.is_first_person, self.onlooker) = (is_first_person, None);
        (self.hands.grip, self.hands.first, self.target, self.free_seat) = (None, None, None, None);
    }

    /// Lets a player who gets back in after a break look the way that they did.
    pub(super) fn keep_outlook(&mut self, trip: Option<&Trip>, is_world_new: bool) {
        match trip {
            None => self.outlook_at_break = None,
            Some(trip) if trip.is_cut_off() => {
                self.outlook_at_break.get_or_insert(self.viewpoint.outlook());
            }
            Some(_) if is_world_new => self.viewpoint.resumes = self.outlook_at_break.take(),
            Some(_) => {}
        }
    }

    pub(super) fn start_filming(&mut self) {
        self.close_menu();
        self.onlooker = Some(Onlooker::of_player(self.camera));
    }

    pub(super) fn is_filming(&self) -> bool {
        self.onlooker.is_some()
    }

    pub(super) fn is_choosing(&self) -> bool {
        self.menu.is_some()
    }

    /// Says whether it was open.
    pub(super) fn close_menu(&mut self) -> bool {
        self.menu.take().map(|menu| self.bookmark = menu).is_some()
    }

    pub(super) fn me<'a>(&self, world: &'a Replica) -> Option<&'a ScenePlayer> {
        world.scene().player(self.player?)
    }

    fn stance(&self, me: &ScenePlayer) -> Stance {
        match me.form {
            _ if self.menu.is_some() => Stance::InMenus,
            _ if self.is_filming() => Stance::Filming,
            Form::Car | Form::Seated => Stance::Driving,
            Form::Crate => Stance::Roaming,
            _ if self.hands.grip.is_some() => Stance::Holding,
            _ if self.free_seat.is_some() => Stance::BySeat,
            _ => Stance::OnFoot,
        }
    }

    /// On the canvas.
    pub(super) fn cursor(&self) -> Vec2 {
        self.pointer.unwrap_or(self.area.min.midpoint(self.area.max))
    }

    /// From beside the player, so that nothing between them and the camera is picked.
    fn pointing<'a>(&self, world: &Replica, target: Option<&'a Target>) -> Option<Pointing<'a>> {
        let (me, camera) = (self.me(world).filter(|me| me.form.is_on_foot())?, self.camera?);
        let eye = world.pose(me.body)?.position + Vec3::Y * Player::EYE_HEIGHT;
        let (from, direction) =
            (camera.pose.position, camera.direction_at(self.area, self.cursor()));
        let start = from + direction * ((eye - from).dot(direction) - 1.0).max(0.0);
        Some(Pointing { player: me.id, eye, cursor: Ray::new(start, direction, REACH), target })
    }

    pub(super) fn controls(&mut self, scope: &mut Scope, in_control: bool) -> Controls {
        let Some(me) = self.me(scope.world) else { return Controls::IDLE };
        if in_control {
            self.device = scope.intent.device().unwrap_or(self.device);
        }
        let stance = self.stance(me);
        scope.intent = scope.intent.when(stance);
        // A Remote's button that is still down from its last meaning is no jump.
        let before = scope.intent.when(core::mem::replace(&mut self.stance, stance));
        self.is_stale |= scope.intent.holds(Action::Jump)
            && !before.holds(Action::Jump)
            && !scope.intent.presses(Action::Jump);
        self.rumble.advance(me, scope.world, scope.seconds);
        self.wound.advance(me, scope.world, scope.seconds);
        let is_filming = self.film(me, scope);
        if !is_filming {
            self.tutorial.advance(me, &self.hands, scope);
            self.open_menu(me, scope);
        }
        let is_busy = !in_control || self.menu.is_some() || is_filming;
        self.is_stale = is_busy || self.is_stale && scope.intent.holds(Action::Jump);
        if is_busy {
            self.hands.let_go(me.id, scope);
            return Controls::IDLE.looking(self.viewpoint.yaw, self.viewpoint.pitch);
        }
        let intent = scope.intent;
        self.viewpoint.is_first_person ^=
            intent.presses(Action::View) || self.tutorial.was_skipped();
        if intent.presses(Action::Redo) {
            scope.act(me.id, Deed::Redo);
        }
        let controls =
            if me.form.is_on_foot() { self.on_foot(me, scope) } else { self.aboard(me, scope) };
        let bit = |is_down, bit| if is_down { bit } else { 0 };
        let buttons = bit(intent.holds(Action::Jump) && !self.is_stale, Controls::JUMP)
            | bit(intent.holds(Action::Switch), Controls::SWITCH)
            | bit(intent.holds(Action::Reset), Controls::RESET)
            | bit(intent.holds(Action::Fly), Controls::FLY);
        Controls { buttons: controls.buttons | buttons, ..controls }
    }

    /// Says whether a camera that has left the player takes this frame's input.
    fn film(&mut self, me: &ScenePlayer, scope: &mut Scope) -> bool {
        let Some(onlooker) = &mut self.onlooker else {
            if self.menu.is_none() && scope.intent.presses(Action::Camera) {
                self.start_filming();
            }
            return self.is_filming();
        };
        match onlooker.direct(scope.intent, scope.world, scope.seconds) {
            Some(Request::FreezeAnimals(frozen)) => scope.act(me.id, Deed::FreezeAnimals(frozen)),
            Some(Request::Return) => self.onlooker = None,
            None => {}
        }
        true
    }

    fn open_menu(&mut self, me: &ScenePlayer, scope: &Scope) {
        let intent = scope.intent;
        let tab = intent.presses(Action::Players).then_some(Tab::Friends);
        if (intent.presses(Action::Build) || tab.is_some()) && !self.close_menu() {
            self.menu =
                Some(self.bookmark.reopened(tab.or((!me.form.is_on_foot()).then_some(Tab::Me))));
        }
    }

    fn look_around(&mut self, intent: Intent, seconds: f32) {
        let Rect { min, max } = self.area;
        self.viewpoint.turn(intent, self.pointer.map(|at| (at - min) / (max - min)), seconds);
    }

    fn on_foot(&mut self, me: &ScenePlayer, scope: &mut Scope) -> Controls {
        let (intent, seconds, target) = (scope.intent, scope.seconds, self.target);
        let mut stick = intent.movement();
        let mut held =
            self.hands.grip.as_mut().and_then(|grip| Some((scope.world.pose(grip.slot)?, grip)));
        if let Some((pose, grip)) = &mut held {
            grip.twist(pose.rotation, intent, self.viewpoint.yaw);
        }
        if let Some((pose, grip)) = held.filter(|_| intent.holds(Action::Interact)) {
            grip.turn(pose.rotation, intent, self.viewpoint.yaw, seconds);
            stick = Vec2::ZERO;
        } else {
            self.look_around(intent, seconds);
            if let Some(seat) = self.free_seat.filter(|_| intent.presses(Action::Interact)) {
                scope.act(me.id, Deed::Sit(seat));
            }
        }
        let (yaw, pitch) = (self.viewpoint.yaw, self.viewpoint.pitch);
        let mut controls = Controls::moving(stick).looking(yaw, pitch);
        if let Some(pointing) = self.pointing(scope.world, target.as_ref()) {
            if self.hands.work(&pointing, scope) {
                self.menu = Some(self.bookmark.reopened(Some(Tab::Adjust)));
            }
            if let Some(grip) = self.hands.grip {
                controls = grip.controls(stick, yaw, pointing.eye, pointing.cursor);
            }
        }
        self.since_jump += seconds;
        if intent.presses(Action::Jump) && core::mem::take(&mut self.since_jump) < DOUBLE_PRESS {
            (controls.buttons, self.since_jump) = (Controls::FLY, DOUBLE_PRESS);
        }
        controls
    }

    /// In a seat, a car or a crate.
    fn aboard(&mut self, me: &ScenePlayer, scope: &mut Scope) -> Controls {
        let intent = scope.intent;
        self.hands.let_go(me.id, scope);
        self.look_around(intent, scope.seconds);
        if intent.presses(Action::Interact) {
            scope.act(
                me.id,
                if me.form == Form::Seated { Deed::Stand } else { Deed::Become(Form::Walker) },
            );
        }
        let actions = [
            (Action::Undo, Controls::RESET),
            (Action::Raise, Controls::RAISE),
            (Action::Lower, Controls::LOWER),
        ];
        let buttons = actions
            .iter()
            .filter(|it| intent.presses(it.0) || it.0 != Action::Undo && intent.holds(it.0));
        let stick =
            (intent.movement() + Vec2::Y * intent.throttle()).clamp(Vec2::NEG_ONE, Vec2::ONE);
        let controls = Controls::moving(stick).looking(self.viewpoint.yaw, self.viewpoint.pitch);
        Controls { buttons: buttons.fold(0, |all, it| all | it.1), ..controls }
    }

    /// Moves the camera.
    pub(super) fn look(&mut self, area: Rect, sight: &Sight) -> Take {
        /// A camera that a wall has pushed this near is inside its player.
        const INSIDE: f32 = 1.3;
        if let Some(onlooker) = &mut self.onlooker {
            return onlooker.watch(sight.media.1, Some(sight), area);
        }
        let me = self.me(sight.world);
        let mut camera = self.viewpoint.follow(me, sight);
        let size = area.max - area.min;
        if size.x > LETTERBOX.0 * size.y {
            camera.field_of_view *= LETTERBOX.1;
        }
        let is_inside = |me: &&ScenePlayer| {
            let is_near = |body: asset::Pose| body.position.distance(camera.pose.position) < INSIDE;
            self.viewpoint.is_first_person || sight.world.pose(me.body).is_some_and(is_near)
        };
        let (subject, hidden) = (me.map(|me| me.body), me.filter(is_inside).map(key_of));
        Take { subject, hidden, ..Take::new(camera) }
    }

    /// Finds what the camera that is drawn points at.
    pub(super) fn aim(&mut self, (camera, area): (Camera, Rect), sight: &Sight, is_aiming: bool) {
        let me = self.me(sight.world).filter(|_| !self.is_filming());
        (self.area, self.camera, self.target, self.free_seat) = (area, Some(camera), None, None);
        self.preview.clear();
        if let Some(seat) =
            me.filter(|me| me.form == Form::Seated).and_then(|me| sight.stage.thing(me.body))
        {
            self.gear = Gear::around(seat.pose.position, sight);
        }
        if let Some((me, pointing)) = me.zip(self.pointing(sight.world, None)) {
            let target = Target::along(pointing.cursor, sight);
            (self.target, self.free_seat) = (target, seat_meant(sight, me, target.as_ref()));
            if is_aiming && self.menu.is_none() {
                self.preview.show(
                    &self.hands,
                    &Pointing { target: target.as_ref(), ..pointing },
                    sight,
                );
            }
        }
    }

    pub(super) fn shot(&self, take: Take) -> Shot<'_> {
        let Preview { ghosts, outlines, guides } = &self.preview;
        let subject = take.subject.filter(|_| self.is_filming());
        Shot { ghosts, outlines, guides, ..Take { subject, ..take }.shot(self.area) }
    }

    pub(super) fn draw(
        &mut self,
        painter: &mut Painter,
        top: f32,
        scope: &mut Scope,
        can_leave: bool,
    ) {
        let (Some(camera), Some(me)) = (self.camera, self.me(scope.world)) else { return };
        if let Some(onlooker) = &self.onlooker {
            return onlooker.draw(painter, self.area, scope.world, (scope.intent, self.device));
        }
        scope.intent = scope.intent.when(self.stance(me));
        let on_canvas = scope.intent.pointer().map(|at| at * painter.screen().max);
        self.pointer = on_canvas.map(|at| at.clamp(self.area.min, self.area.max));
        if let Some(mut menu) = self.menu.take() {
            let is_open = menu.frame(painter, self, scope, can_leave);
            self.menu = Some(menu);
            if !is_open {
                self.close_menu();
            }
            return self.pointer.into_iter().for_each(|at| painter.cursor(at));
        }
        name_tags::draw(painter, (camera, self.area), scope.world, Some(me.id));
        let beacon = scope.world.scene().contest().and_then(|contest| contest.beacon);
        beacon
            .into_iter()
            .for_each(|(middle, _)| contest::draw_pointer(painter, (camera, self.area), middle));
        overlay::draw(painter, top, self, me, scope);
    }
}
