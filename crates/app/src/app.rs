//! One frame: input becomes controls, the world moves on, and all of it is drawn.

mod interface;
mod output;
mod reports;
mod scripting;
mod storage;

use alloc::{borrow::Cow, boxed::Box, vec::Vec};

use client::{Playback, Replica};
use draw::{DrawList, Quality};
use glam::Vec3;
use library::{Stock, Supplier};
use net::{Entropy, MILLISECOND, Micros, SECOND};
use protocol::replay::ReplayError;
use render::Camera;
use ui::{Skin, Tone};

use crate::Platform;
use crate::bindings::{Action, Bindings, Device, Devices, Intent, Recency, Repeater};
use crate::conditions::{Conditions, Monitor};
use crate::diagnosis::Finding;
use crate::input::Input;
use crate::loading::Loading;
use crate::menus::Menus;
use crate::play::{Drawing, Play};
use crate::plugs::Plugs;
use crate::session::{Services, Session};
use crate::startup::Startup;
use crate::video::Video;

/// A longer frame moves the camera and the notices no further.
const LONGEST_FRAME: Micros = 100 * MILLISECOND;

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
}
