//! One frame: input becomes controls, the world moves on, and all of it is drawn.

mod output;
mod scripting;

use alloc::{borrow::Cow, boxed::Box, vec::Vec};

use asset::Pack;
use client::{Client, Playback, Replica};
use draw::{DrawList, Quality};
use glam::{Vec3, vec2};
use library::{Stock, Supplier};
use net::{Entropy, MILLISECOND, Micros, SECOND};
use protocol::ToServer;
use protocol::replay::ReplayError;
use render::Camera;
use ui::{Painter, Skin, Tone};

use crate::bindings::{Action, Bindings, Device, Devices, Intent, Recency, Repeater};
use crate::conditions::{Conditions, Monitor};
use crate::diagnosis::Finding;
use crate::files::News;
use crate::identity::{self, SEED_FILE};
use crate::input::Input;
use crate::loading::Loading;
use crate::menus::{Menus, Outcome};
use crate::play::{Drawing, Play};
use crate::plugs::Plugs;
use crate::session::{Services, Session};
use crate::startup::Startup;
use crate::video::Video;
use crate::{Platform, hud, panorama};

/// A longer frame moves the camera and the notices no further.
const LONGEST_FRAME: Micros = 100 * MILLISECOND;
/// How often a spectator's place goes to the server, and positions to the log.
const REPORT_EVERY: Micros = 250 * MILLISECOND;

/// Changes of input whose times are gathered before the seed is stored again.
const INPUTS_FOR_A_SEED: u32 = 256;

/// A console's worker gets an eighth of a frame in each turn.
const TURNS_WHILE_LOADING: usize = 2;
const TURNS_WITH_NO_WORLD: usize = 6;

enum Phase {
    Starting(Box<Startup>, Option<Box<Playback>>),
    Playing(Box<Session>),
}

pub struct App {
    inputs_until_seed: Option<u32>,
    phase: Phase,
    play: Play,
    monitor: Monitor,
    plugs: Plugs,
    /// Until the settings have been read.
    usual_video: Video,
    skin: Skin,
    menus: Option<Menus>,
    loading: Loading,
    device: Device,
    wants_to_quit: bool,
    has_reported_pause: bool,
    last_input: Input,
    repeater: Repeater,
    recency: Recency,
    last_frame: Option<Micros>,
    reported_at: Micros,
    /// Where the server takes a spectator to be.
    watched_from: Vec3,
    list: DrawList,
    // Last, since its workers wait for tasks that the others hold.
    services: Services,
}

impl App {
    pub fn new(platform: Platform, stock: Stock) -> Result<Self, ui::MissingMedia> {
        let (tools, exit) = (platform.tools(), platform.launch.exit);
        let Platform { network, mut worker, media_worker, host, machine, entropy, launch, .. } =
            platform;
        Ok(Self {
            usual_video: Video::new(launch.quality),
            phase: Phase::Starting(Box::new(Startup::new(&mut *worker, launch)), None),
            inputs_until_seed: None,
            watched_from: Vec3::ZERO,
            play: Play::default(),
            monitor: Monitor::default(),
            plugs: Plugs::default(),
            skin: Skin::new(&stock.pack)?,
            menus: None,
            loading: Loading::default(),
            device: Device::Keyboard,
            wants_to_quit: false,
            has_reported_pause: false,
            last_input: Input::default(),
            repeater: Repeater::default(),
            recency: Recency::default(),
            last_frame: None,
            reported_at: 0,
            list: DrawList::default(),
            services: Services {
                network,
                host,
                machine,
                exit,
                entropy: Entropy::new(&entropy),
                supplier: Supplier::new(stock, tools),
                files: Default::default(),
                notices: Default::default(),
                chat: Default::default(),
                sound: Default::default(),
                capture: Default::default(),
                worker,
                media_worker,
            },
        })
    }

    /// Starts with a replay instead of a game. Call it before the first frame.
    pub fn watch(&mut self, file: Cow<'static, [u8]>) -> Result<(), ReplayError> {
        if let Phase::Starting(_, replay) = &mut self.phase {
            *replay = Some(Box::new(Playback::new(file)?));
        }
        Ok(())
    }

    /// Adds to [`Platform::entropy`] what the platform has learnt since.
    pub fn stir(&mut self, entropy: &[u8]) {
        self.services.entropy.stir(entropy);
    }

    /// The video settings, for a platform that has a choice. They can change at any frame.
    pub fn quality(&self) -> Quality {
        self.video().quality
    }

    /// The shape of the television, if the player has said what it is.
    pub fn aspect(&self) -> Option<f32> {
        self.video().aspect
    }

    fn video(&self) -> &Video {
        match &self.phase {
            Phase::Playing(session) => &session.settings.video,
            Phase::Starting(..) => &self.usual_video,
        }
    }

    /// How the machine is doing. Until it is told, the game takes it for a console.
    pub fn observe(&mut self, conditions: Conditions) {
        self.monitor.conditions = conditions;
        if let Some(diagnosis) = self.menus.as_mut().and_then(Menus::diagnosis) {
            diagnosis.work = conditions.busy;
        }
    }

    /// Call it once a frame. While the diagnostics show, it asks for lines to add to them.
    pub fn describe(&mut self, facts: impl FnOnce() -> Vec<Finding>) {
        if let Some(diagnosis) = self.menus.as_mut().and_then(Menus::diagnosis) {
            diagnosis.facts = facts();
        }
    }

    /// From now on the worker looks every so often whether the cards in use are still in.
    pub fn watch_cards(&mut self) {
        self.plugs.watch_cards();
    }

    /// As the setting `camera` does, for a program that films the game.
    pub fn pin_view(&mut self, camera: Camera) {
        if let Phase::Playing(session) = &mut self.phase {
            session.settings.camera = Some(camera);
        }
    }

    /// Shows the platform's own trouble to the player.
    pub fn warn(&mut self, text: &str) {
        self.services.notices.problem(text);
    }

    pub fn wants_to_quit(&self) -> bool {
        self.wants_to_quit
    }

    /// Whether the mouse should be captured and turn the view, rather than point.
    pub fn wants_mouse(&self) -> bool {
        let is_a_side = matches!(&self.phase, Phase::Playing(session) if session.is_a_side());
        self.menus.is_none() && !self.play.has_pointer() && !is_a_side
    }

    /// Whether the settings have been read. Until then only the scenery is drawn.
    pub fn has_started(&self) -> bool {
        matches!(self.phase, Phase::Playing(_))
    }

    /// The world as the last frame showed it.
    pub fn world(&self) -> Option<&Replica> {
        match &self.phase {
            Phase::Playing(session) => session.world(),
            Phase::Starting(..) => None,
        }
    }

    /// Where each view of the last frame was from.
    pub fn cameras(&self) -> &[asset::Pose] {
        self.play.listeners()
    }

    /// The thing that the first of them went with: a player's body, or an animal.
    pub fn subject(&self) -> Option<sim::Slot> {
        self.play.subject
    }

    /// The notices on the screen.
    pub fn notices(&self) -> impl Iterator<Item = &str> {
        self.services.notices.toasts.texts()
    }

    /// Says goodbye to the server, or to the player's guests, and saves what a menu has just
    /// changed. Call it before the program ends.
    pub fn leave(&mut self, now: Micros) {
        if let Some(menus) = &mut self.menus {
            menus.save_now(&mut self.services);
        }
        if let Phase::Playing(session) = &mut self.phase {
            session.leave(now, &mut self.services);
        }
    }

    /// The media in use.
    pub fn stock(&self) -> &Stock {
        self.services.supplier.stock()
    }

    /// How far the load that is on the screen has come, and has to go.
    pub fn loading(&self) -> Option<(usize, usize)> {
        self.services.supplier.busy_with().filter(|_| self.loading.is_shown()).map(|(_, done)| done)
    }

    /// Gives the workers their turn, and takes what they have finished. Call it before each frame.
    /// If the media change, `upload` gets the pack that all later draw lists refer to; on a
    /// GameCube an empty one comes first, to make room.
    pub fn run_storage(&mut self, now: Micros, mut upload: impl FnMut(&mut Pack)) {
        let turns = match (self.services.supplier.busy_with(), self.world()) {
            (None, _) => 1,
            (Some(_), Some(_)) => TURNS_WHILE_LOADING,
            (Some(_), None) => TURNS_WITH_NO_WORLD,
        };
        let services = &mut self.services;
        (0..turns).for_each(|_| services.worker.run());
        services.media_worker.run();
        services.files.poll(&mut services.notices);
        match &mut self.phase {
            Phase::Starting(startup, replay) => {
                let Some(started) = startup.poll(now, services) else { return };
                let keeps_seed = started.keeps_seed;
                let session = Session::new(now, started, replay.take(), services);
                self.menus = Menus::at_the_start(&session);
                self.phase = Phase::Playing(Box::new(session));
                if keeps_seed {
                    self.inputs_until_seed = Some(INPUTS_FOR_A_SEED);
                    self.save_seed();
                }
            }
            Phase::Playing(session) => {
                let mut has_new_media = false;
                let outcome = services.supplier.poll(now, |pack| {
                    upload(pack);
                    has_new_media = true;
                });
                if has_new_media {
                    let pack = &services.supplier.stock().pack;
                    self.play.forget_media();
                    services.sound.forget_media();
                    self.skin = Skin::new(pack).expect("the built-in media lie beneath all others");
                }
                if let Some(outcome) = outcome {
                    if outcome.result.is_ok() {
                        Menus::stop_asking_for_root(&mut self.menus);
                    }
                    session.take_outcome(now, outcome, services);
                }
                if let Some(trouble) = session.take_missing_root() {
                    Menus::ask_for_root(&mut self.menus, trouble, services);
                }
            }
        }
    }

    /// `now` never goes back; `aspect` is the picture's width over its height.
    pub fn frame(&mut self, now: Micros, input: &Input, aspect: f32) -> &DrawList {
        let elapsed = now - self.last_frame.replace(now).unwrap_or(now);
        let seconds = elapsed.min(LONGEST_FRAME) as f32 / SECOND as f32;
        let last = core::mem::replace(&mut self.last_input, input.clone());
        let bindings = match &self.phase {
            Phase::Playing(session) => session.settings.bindings,
            Phase::Starting(..) => Bindings::default(),
        };
        let mut recency = self.recency;
        let intent =
            Intent::new((input, &last), &bindings, (&mut self.repeater, &mut recency), seconds);
        if input.keys != last.keys || input.pads != last.pads {
            self.gather_entropy(now);
        }
        self.device = intent.device().unwrap_or(self.device);
        self.services.notices.toasts.advance(seconds);
        self.services.chat.advance(seconds);
        self.loading.update(now, &self.services.supplier);

        let is_in_control = self.direct(now, intent);
        if let Phase::Playing(session) = &mut self.phase {
            let couch =
                self.play.controls((intent, is_in_control), seconds, session, &mut self.services);
            session.frame(now, &couch, &mut self.services);
            self.plugs.frame(now, input, session.settings.saves.as_ref(), &mut self.services);
            let video = &mut session.settings.video;
            video.take_keys(intent, &mut self.services);
            if let Some(offer) = self.monitor.advance(seconds, video.lower().is_some()) {
                self.services
                    .notices
                    .tell(Tone::Info, format_args!("{offer} Press F9 for lower quality."));
            }
        }

        self.list.begin(aspect);
        let session =
            if let Phase::Playing(session) = &self.phase { Some(&**session) } else { None };
        let is_a_side = session.is_some_and(Session::is_a_side);
        let shown = (&*self.services.supplier.stock().pack, session);
        let (detail, in_play) = (self.monitor.conditions.detail, self.menus.is_none());
        let is_dimmed = self.menus.as_ref().is_some_and(Menus::dims);
        let is_touring = self.menus.as_ref().is_some_and(Menus::is_touring);
        self.play.draw_world(
            &mut self.list,
            shown,
            Drawing { now, seconds, detail, in_play, is_dimmed, is_touring },
        );
        if let (Some(frame), Phase::Playing(session)) =
            (self.play.lead.take_frame(), &mut self.phase)
        {
            session.send_frame(now, &frame, &mut self.services);
        }
        if let Some(eye) = self.play.listeners().first().map(|pose| pose.position) {
            self.draw_interface(
                now,
                if is_in_control || !in_play || is_a_side {
                    intent
                } else {
                    intent.only(Devices::NONE)
                },
            );
            self.draw_cursor(input);
            self.report(now, eye);
            self.finish_frame(intent);
        }
        self.recency = recency;
        &self.list
    }

    /// The timing of input is a console's best randomness, so some is kept for the next start.
    fn gather_entropy(&mut self, now: Micros) {
        self.services.entropy.stir(&now.to_le_bytes());
        if let Some(left) = &mut self.inputs_until_seed {
            *left -= 1;
        }
        if self.inputs_until_seed.take_if(|left| *left == 0).is_some() {
            self.save_seed();
        }
    }

    fn save_seed(&mut self) {
        let Services { files, worker, entropy, .. } = &mut self.services;
        files.write(&mut **worker, SEED_FILE, identity::write_seed(entropy.draw()), |_| News::None);
    }

    /// Gives the input to the chat or the menu if one is open, and says whether neither took it.
    fn direct(&mut self, now: Micros, intent: Intent) -> bool {
        let (Phase::Playing(session), chat) = (&mut self.phase, &mut self.services.chat) else {
            return false;
        };
        if chat.is_typing() {
            if let Some(message) = chat.take_typing(intent) {
                session.tell(&message);
            }
        } else if self.menus.is_some() {
            // They take their input as they are drawn.
        } else if self.loading.is_shown() && intent.presses(Action::Back) {
            session.cancel_loading(now, &mut self.services);
        } else if self.play.intercept(intent, session) {
            // Somebody has joined, or closed their build menu.
        } else if let Some(menus) = Menus::opened_by(intent, session) {
            self.menus = Some(menus);
        } else if session.is_a_side() {
            // It is played on its centre.
        } else if intent.presses(Action::Chat) && session.client().is_some() {
            chat.start_typing();
        } else {
            return true;
        }
        false
    }

    fn draw_interface(&mut self, now: Micros, intent: Intent) {
        let (pack, canvas) = (self.stock().pack.clone(), self.list.canvas);
        let painter = &mut Painter::new(&pack, self.skin, &mut self.list);
        let Phase::Playing(session) = &mut self.phase else {
            return painter.logo(canvas * vec2(0.5, 0.3), 400.0);
        };
        self.play.draw_dividers(painter);
        if let Some(menus) = &mut self.menus {
            let outcome =
                menus.frame(now, painter, (intent, self.device), session, &mut self.services);
            self.wants_to_quit |= outcome == Outcome::Quit;
            if outcome == Outcome::ClosedToWatch {
                self.play.watch_animals();
            }
            self.menus.take_if(|_| outcome != Outcome::Open);
            return;
        }
        if let Some(counters) = self.play.counters().filter(|_| session.settings.video.has_counters)
        {
            hud::draw_counters(painter, counters, self.monitor.conditions.busy);
        }
        let mut top = painter.safe_area().min.y;
        let menu = intent.label(Action::Menu, self.device);
        if session.is_a_side() {
            self.play.draw_for_centre(painter, session);
            if session.client().and_then(Client::centres_view).is_none() {
                self.services.notices.toasts.draw_newest(
                    painter,
                    vec2(canvas.x / 2.0, top),
                    460.0,
                    1,
                );
            }
            if self.loading.is_shown() {
                return self.loading.draw(painter, &self.services.supplier, self.device);
            }
            return panorama::draw_signs(painter, session, menu);
        }
        let [over, under] = crate::play::taken_by_night(session);
        if session.settings.video.has_hud && !self.play.is_choosing() {
            hud::draw_icons(painter, session, self.monitor.is_battery_low());
            if !self.play.is_filming() {
                top = hud::draw_top(painter, session, self.play.is_split());
            }
            if let Some(invitation) = self.play.invitation(intent) {
                let has_company = self.play.is_split()
                    || session.world().is_some_and(|it| it.scene().players().len() > 1);
                hud::draw_invitation(
                    painter,
                    if has_company { top + 2.0 } else { painter.safe_area().min.y },
                    invitation,
                );
            }
            let above_tool =
                vec2(painter.safe_area().min.x, hud::hint_row(painter).y - 82.0 - under);
            self.services.chat.draw(painter, above_tool);
        }
        if self.loading.is_shown() && session.settings.video.has_hud {
            self.loading.draw(painter, &self.services.supplier, self.device);
        } else if session.settings.video.has_hud || self.play.is_choosing() {
            self.play.draw_interface(
                painter,
                top,
                (intent, self.device),
                session,
                &mut self.services,
            );
        }
        if session.settings.video.has_hud {
            let top = top.max(painter.safe_area().min.y + over);
            // Over the middle of a build menu, they hide neither its tabs nor its caption.
            let top = if self.play.is_choosing() { canvas.y / 2.0 - 20.0 } else { top + 8.0 };
            self.services.notices.toasts.draw(painter, vec2(canvas.x / 2.0, top));
            panorama::draw_signs(painter, session, menu);
        }
    }

    fn draw_cursor(&mut self, input: &Input) {
        let is_pointing =
            self.menus.as_ref().is_some_and(|it| !it.is_touring()) || self.play.has_pointer();
        if let Some(mouse) = input.mouse.filter(|it| it.needs_cursor && is_pointing) {
            let (pack, at) =
                (&self.services.supplier.stock().pack, mouse.position * self.list.canvas);
            Painter::new(pack, self.skin, &mut self.list).cursor(at);
        }
    }

    /// Tells the server where a camera without a body is, and the log what it was asked to be told.
    fn report(&mut self, now: Micros, eye: Vec3) {
        let is_quiet = self.notices().next().is_none();
        let Phase::Playing(session) = &mut self.phase else { return };
        let Some(world) = session.world().filter(|_| now - self.reported_at >= REPORT_EVERY) else {
            return;
        };
        self.reported_at = now;
        if session.settings.pause_at == Some(world.step()) && is_quiet && !self.has_reported_pause {
            log::info!("Paused at step {}", world.step());
            self.has_reported_pause = true;
        }
        for player in world.scene().players().iter().filter(|_| session.settings.log_positions) {
            if let Some(at) = world.pose(player.body).map(|pose| pose.position) {
                log::info!(
                    "sees {:?} at {:.2} {:.2} {:.2} of {}",
                    player.form,
                    at.x,
                    at.y,
                    at.z,
                    player.name
                );
            }
        }
        if session.settings.log_positions {
            self.play.log_target(world);
        }
        let has_moved = world.seats().is_empty() && eye.distance(self.watched_from) > 1.0;
        if has_moved && !session.is_a_side() || self.play.is_filming() {
            self.watched_from = eye;
            session.tell(&ToServer::Watch(eye));
        }
    }
}
