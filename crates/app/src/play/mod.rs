//! Playing in a world: one to four people at this machine, or a spectator.
//!
//! | module | job |
//! | --- | --- |
//! | `couch` | who has which pad, and which part of the screen |
//! | `seat` | one person: their input becomes controls and deeds |
//! | `viewpoint`, `target` | their camera, and what they point at |
//! | `onlooker` | a camera that follows animals or flies free |
//! | `take` | a view as the screens of a panorama share it |
//! | `hands`, `grip`, `preview` | the tool that they hold; the grabber; the ghost of what a press would do |
//! | `wrist`, `rumble` | twisting a Remote; what is felt |
//! | `build_menu`, `shelf` | choosing things and tools; saved contraptions |
//! | `overlay`, `name_tags`, `tutorial`, `contest`, `vigil` | what is drawn over their view |

mod build_menu;
mod contest;
mod couch;
mod grip;
mod hands;
mod name_tags;
mod onlooker;
mod overlay;
mod preview;
mod rumble;
mod seat;
mod shelf;
mod take;
mod target;
mod tutorial;
mod viewpoint;
mod vigil;
mod wrist;

use alloc::vec::Vec;

use asset::{Map, Pack, Pose};
use client::{Client, Lead, Replica};
use draw::{Detail, DrawList, Rect};
use glam::Vec2;
use net::Micros;
use protocol::{Couch, MAX_SEATS, ToServer};
use render::{Camera, Counters, Cover, Shot};
use sim::{Deed, PlayerId, Reply, Slot};
use ui::{Painter, Tone};

use crate::bindings::{Action, Device, Devices, Intent};
use crate::input::PORTS;
use crate::session::{Services, Session};
use crate::sound::UiSound;
use crate::stage::{Media, Stage};
use couch::Seating;
use onlooker::Onlooker;
pub(crate) use onlooker::{Watching, has_animals};
use seat::Seat;
use shelf::Shelf;
use take::{Sharing, Take};
use viewpoint::Sight;
pub(crate) use vigil::{DuskChoice, is_announcing, taken as taken_by_night};

/// What a person at this machine can see and do in a frame.
struct Scope<'a> {
    media: Media<'a>,
    world: &'a Replica,
    /// Of their own devices.
    intent: Intent<'a>,
    seconds: f32,
    services: &'a mut Services,
    shelf: &'a mut Shelf,
    /// For the server, once the frame has been through everyone.
    outbox: &'a mut Vec<ToServer>,
}

impl Scope<'_> {
    fn act(&mut self, by: PlayerId, deed: Deed) {
        self.outbox.push(ToServer::Deed(by, deed));
    }
}

/// How the world is to be drawn in a frame.
pub(crate) struct Drawing {
    pub(crate) now: Micros,
    pub(crate) seconds: f32,
    pub(crate) detail: Detail,
    /// Otherwise there are no ghosts.
    pub(crate) in_play: bool,
    pub(crate) is_dimmed: bool,
    /// Whether the main menu has given way to its tour.
    pub(crate) is_touring: bool,
}

#[derive(Default)]
pub(crate) struct Play {
    stage: Option<Stage>,
    seating: Seating,
    /// For when there is no player to follow, with the count of worlds at which it was made.
    onlooker: Option<(u32, Onlooker)>,
    /// The main menu's.
    tour: Option<Onlooker>,
    /// Where each of this frame's views is from.
    listeners: heapless::Vec<Pose, MAX_SEATS>,
    /// An onlooker's view in this frame.
    watched: Option<Take>,
    /// What the first view goes with.
    pub(crate) subject: Option<Slot>,
    pub(crate) lead: Lead,
    shelf: Shelf,
    outbox: Vec<ToServer>,
    /// Whether each pad rumbles.
    pub(crate) motors: [bool; PORTS],
}

/// The world if its map is in the pack, and the map to draw. While another is on its way, the
/// last one's scenery stays.
fn shown<'a>(
    pack: &'a Pack,
    session: Option<&'a Session>,
) -> Option<(&'a Map, Option<&'a Replica>)> {
    let world = session.and_then(Session::world).filter(|world| pack.map(world.map()).is_some());
    Some((world.and_then(|world| pack.map(world.map())).or(pack.maps.first())?, world))
}

impl Play {
    pub(crate) fn forget_media(&mut self) {
        self.stage = None;
    }

    pub(crate) fn counters(&self) -> Option<Counters> {
        self.stage.as_ref().map(Stage::counters)
    }

    pub(crate) fn listeners(&self) -> &[Pose] {
        &self.listeners
    }

    pub(crate) fn is_split(&self) -> bool {
        self.seating.seats.len() > 1
    }

    /// Whether the mouse points at a build menu.
    pub(crate) fn has_pointer(&self) -> bool {
        self.seating.seats.first().is_some_and(Seat::is_choosing)
    }

    /// Whether the first player's camera has left them.
    pub(crate) fn is_filming(&self) -> bool {
        self.seating.seats[0].is_filming()
    }

    /// For the first player, or for a spectator.
    pub(crate) fn watch_animals(&mut self) {
        match (&mut self.seating.seats[0], &mut self.onlooker) {
            (Seat { player: None, .. }, Some((_, onlooker))) => onlooker.start_tour(),
            (seat, _) => seat.start_filming(),
        }
    }

    /// Whether anybody has theirs open.
    pub(crate) fn is_choosing(&self) -> bool {
        self.seating.seats.iter().any(Seat::is_choosing)
    }

    /// Takes the presses that join the game or close a build menu, before the other menus can.
    /// Says whether there was one.
    pub(crate) fn intercept(&mut self, intent: Intent, session: &Session) -> bool {
        let can_join = session.world().is_some_and(|world| !world.seats().is_empty());
        can_join && !session.is_a_side() && self.seating.intercept(intent)
    }

    /// This frame's controls for the server. Deeds go to it at once. Unless the players are
    /// `in_control`, their hands are off.
    pub(crate) fn controls(
        &mut self,
        (intent, in_control): (Intent, bool),
        seconds: f32,
        session: &mut Session,
        services: &mut Services,
    ) -> Couch {
        let (pack, mut couch) = (services.supplier.stock().pack.clone(), Couch::default());
        self.seating.watch(intent, seconds);
        self.shelf.chosen.clone_from(&session.settings.saves);
        self.take_replies(session, services);
        let intent = if in_control { intent } else { intent.only(Devices::NONE) };
        self.motors = [false; PORTS];
        if let Some((map, Some(world))) = shown(&pack, Some(session)) {
            self.seating.follow(world, &session.settings.name, &mut self.outbox);
            for index in 0..self.seating.seats.len() {
                let intent = intent.only(self.seating.devices(index));
                let (seat, shelf, outbox) =
                    (&mut self.seating.seats[index], &mut self.shelf, &mut self.outbox);
                let scope = &mut Scope {
                    media: (&pack, map),
                    world,
                    intent,
                    seconds,
                    services,
                    shelf,
                    outbox,
                };
                let place = world.seats().iter().position(|&id| Some(id) == seat.player);
                let controls = seat.controls(scope, in_control);
                place.into_iter().for_each(|place| couch[place] = controls);
                if let Some((port, _)) = intent.pad_in_hand().filter(|_| place.is_some()) {
                    self.motors[port] = seat.rumble.is_on();
                }
            }
            if let Some((_, onlooker)) = self.onlooker.as_mut().filter(|_| world.seats().is_empty())
            {
                onlooker.direct(intent, world, seconds);
            }
        }
        self.outbox.drain(..).for_each(|message| session.tell(&message));
        self.seating.seats[0].tutorial.keep_to(&mut session.settings, services);
        couch
    }

    fn take_replies(&mut self, session: &mut Session, services: &mut Services) {
        let is_split = self.is_split();
        while let Some((player, reply)) = session.poll_reply() {
            let mut seats = self.seating.seats.iter_mut();
            let Some(seat) = seats.find(|seat| seat.player == Some(player)) else { continue };
            match reply {
                Reply::Copied(blueprint) => seat.hands.take_copy(blueprint),
                Reply::Refused(refusal) => {
                    let who = session.world().and_then(|world| world.scene().player(player));
                    match who.filter(|_| is_split) {
                        Some(who) => services
                            .notices
                            .tell(Tone::Trouble, format_args!("{}: {refusal}", who.name)),
                        None => services.notices.tell(Tone::Trouble, refusal),
                    }
                    services.sound.play_ui(UiSound::Refused);
                }
            }
        }
        if let Some((owner, blueprint)) = self.shelf.poll(&mut services.notices)
            && let Some(seat) = self.seating.seats.iter_mut().find(|it| it.player == Some(owner))
        {
            seat.hands.take_copy(blueprint);
        }
    }

    /// Draws a view for each player, or one for a spectator.
    pub(crate) fn draw_world(
        &mut self,
        list: &mut DrawList,
        (pack, session): (&Pack, Option<&Session>),
        Drawing { now, seconds, detail, in_play, is_dimmed, is_touring }: Drawing,
    ) {
        self.listeners.clear();
        self.watched = None;
        let Some((map, world)) = shown(pack, session) else { return };
        let (media, settings) = ((pack, map), session.map(|session| &session.settings));
        self.stage.take_if(|stage| !stage.is_of(map));
        let stage = self.stage.get_or_insert_with(|| Stage::new(media));
        stage.begin(list, media, world, detail);

        let worlds = session.map_or(u32::MAX, |session| session.worlds);
        let is_world_new = self.onlooker.take_if(|(made_at, _)| *made_at != worlds).is_some();
        for seat in &mut self.seating.seats {
            if is_world_new {
                seat.enter_new_world();
            }
            seat.keep_outlook(session.and_then(Session::trip), is_world_new);
        }
        let watching = settings.and_then(|it| it.spectate).unwrap_or(Watching::Fixed);
        let (_, onlooker) = self.onlooker.get_or_insert_with(|| (worlds, Onlooker::new(watching)));
        onlooker.fixed = settings.and_then(|it| it.camera);
        let aid = settings.and_then(|it| it.video.aid);
        let (count, has_hud) =
            (self.seating.seats.len(), settings.is_some_and(|it| it.video.has_hud));
        let is_pinned = onlooker.fixed.is_some() || is_touring;
        self.tour.take_if(|_| !is_touring);
        let onlooker = if is_touring {
            self.tour.get_or_insert_with(Onlooker::of_main_menu)
        } else {
            onlooker
        };
        let side = session.filter(|session| session.is_a_side());
        let (aspect, lead) = (list.canvas.x / list.canvas.y, &mut self.lead);
        let sharing = &mut Sharing { now, lead, session, is_dimmed };
        if let Some(world) =
            world.filter(|it| !it.seats().is_empty() && !is_pinned && side.is_none())
        {
            for (index, seat) in self.seating.seats.iter_mut().enumerate() {
                let area = couch::area(index, count, list.canvas);
                let sight = Sight { media, world, stage, seconds };
                let own = seat.look(area, &sight);
                // Sides go on from the first player's view, though a part of the screen cannot meet them.
                let shared = (index == 0).then(|| own.shared(sharing, aspect));
                let take = shared.filter(|_| count == 1).unwrap_or(own);
                seat.aim((take.camera, area), &sight, in_play && has_hud);
                self.subject = if index == 0 { take.subject } else { self.subject };
                let menu = if count > 1 { Cover::NearlyAll } else { Cover::Part };
                let cover = if seat.is_choosing() { menu } else { Cover::None };
                stage.view(list, media, &Shot { aid, cover, ..seat.shot(take) });
                self.listeners.extend([take.camera.pose]);
            }
        } else {
            let sight = world.map(|world| Sight { media, world, stage, seconds });
            let take = side.and_then(|session| Take::beside_centre(session, aspect));
            let screen = Rect { min: Vec2::ZERO, max: list.canvas };
            let own = || onlooker.watch(map, sight.as_ref(), screen).shared(sharing, aspect);
            let take = take.unwrap_or_else(own);
            stage.view(list, media, &Shot { aid, ..take.shot(screen) });
            self.listeners.extend([take.camera.pose]);
            (self.watched, self.subject) = (Some(take), take.subject);
            self.seating.seats.iter_mut().for_each(|seat| seat.camera = None);
        }
    }

    /// What is over the views when no other menu is. The screen is taken down to `top`.
    pub(crate) fn draw_interface(
        &mut self,
        painter: &mut Painter,
        top: f32,
        (intent, device): (Intent, Device),
        session: &mut Session,
        services: &mut Services,
    ) {
        let pack = services.supplier.stock().pack.clone();
        let Some((map, Some(world))) = shown(&pack, Some(session)) else { return };
        if let (Some((_, onlooker)), Some(take)) = (&self.onlooker, self.watched) {
            let Shot { camera, area, .. } = take.shot(painter.screen());
            name_tags::draw(painter, (camera, area), world, world.seats().first().copied());
            if world.seats().is_empty() {
                onlooker.draw(painter, painter.screen(), world, (intent, device));
            }
        }
        for index in 0..self.seating.seats.len() {
            let intent = intent.only(self.seating.devices(index));
            let (shelf, outbox) = (&mut self.shelf, &mut self.outbox);
            let scope = &mut Scope {
                media: (&pack, map),
                world,
                intent,
                seconds: 0.0,
                services,
                shelf,
                outbox,
            };
            self.seating.seats[index].draw(painter, top, scope, index > 0);
        }
        if let Some(contest) = world.scene().contest().filter(|_| !self.is_choosing()) {
            contest::draw_board(painter, map, contest);
        } else if let Some(vigil) = world.scene().vigil().filter(|_| !self.is_choosing()) {
            vigil::draw_board(painter, vigil, self.is_split());
        }
        self.outbox.drain(..).for_each(|message| session.tell(&message));
    }

    /// All that a side of a panorama has over the world.
    pub(crate) fn draw_for_centre(&self, painter: &mut Painter, session: &Session) {
        let view = session.client().and_then(Client::centres_view);
        let (Some(view), Some(world), Some(take)) = (view, session.world(), self.watched) else {
            return;
        };
        if view.is_dimmed {
            painter.dim();
        } else if session.settings.video.has_hud {
            let Shot { camera, area, .. } = take.shot(painter.screen());
            let viewer = world.scene().players().iter().find(|it| Some(it.body) == view.anchor);
            name_tags::draw(painter, (camera, area), world, viewer.map(|it| it.id));
        }
    }

    /// What the first player points at, and where in its own frame; then where their camera is.
    pub(crate) fn log_target(&self, world: &Replica) {
        if let Some(target) = self.seating.seats[0].target {
            let name = target.look.map_or("map", |look| target::model_of(world, look));
            let at = target.aim.spot.point;
            log::info!("points at {name} {:.2} {:.2} {:.2}", at.x, at.y, at.z);
        }
        if let Some(Camera { pose, .. }) = self.seating.seats[0].camera {
            let [x, y, z] = pose.position.to_array();
            let (yaw, pitch, _) = pose.rotation.to_euler(glam::EulerRot::YXZ);
            let [yaw, pitch] = [yaw, pitch].map(f32::to_degrees);
            log::info!("looks from {x:.2} {y:.2} {z:.2} {yaw:.2} {pitch:.2}");
        }
    }

    /// The lines between the views, and a card in the quarter that three players leave.
    pub(crate) fn draw_dividers(&self, painter: &mut Painter) {
        couch::draw_dividers(painter, self.listeners.len());
    }

    /// An invitation, while a pad is plugged in that nobody has.
    pub(crate) fn invitation(&self, intent: Intent) -> Option<(usize, &'static str)> {
        let is_playing = self.seating.seats[0].camera.is_some() && !self.is_filming();
        let port = self.seating.spare_port(intent).filter(|_| is_playing)?;
        Some((port + 1, intent.only(Devices::pad(port)).label(Action::Menu, Device::Pad)))
    }
}
