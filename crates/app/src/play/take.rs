//! The view that fills the screen, as a panorama's centre shares it and a side goes on from it.

use asset::Pose;
use client::{Client, Lead, Replica};
use draw::Rect;
use glam::{Vec3, vec2};
use net::Micros;
use protocol::panorama::{Side, View};
use render::{Camera, Shot};
use sim::Slot;

use crate::panorama::Part;
use crate::session::Session;

#[derive(Clone, Copy)]
pub(super) struct Take {
    /// Of the whole screen.
    pub(super) camera: Camera,
    /// The share of the screen's height that is between black bars.
    pub(super) height: f32,
    /// What the camera goes with.
    pub(super) subject: Option<Slot>,
    pub(super) hidden: Option<u16>,
}

/// What a centre needs to share a take.
pub(super) struct Sharing<'a> {
    pub(super) now: Micros,
    pub(super) lead: &'a mut Lead,
    pub(super) session: Option<&'a Session>,
    pub(super) is_dimmed: bool,
}

fn origin(world: &Replica, anchor: Option<Slot>) -> Option<Vec3> {
    anchor.map_or(Some(Vec3::ZERO), |slot| Some(world.pose(slot)?.position))
}

impl Take {
    pub(super) fn new(camera: Camera) -> Self {
        Self { camera, height: 1.0, subject: None, hidden: None }
    }

    fn of(view: View, world: &Replica) -> Option<Self> {
        let pose = Pose { position: origin(world, view.anchor)? + view.pose.position, ..view.pose };
        let camera = Camera { pose, field_of_view: view.field_of_view };
        Some(Self { camera, height: view.height, subject: view.anchor, hidden: view.hidden })
    }

    /// For a side, unless it has no word from its centre.
    pub(super) fn beside_centre(session: &Session, aspect: f32) -> Option<Self> {
        let (panorama, client) = (&session.settings.panorama, session.client()?);
        let (view, hand) =
            (client.centres_view()?, if panorama.part.side()? == Side::Left { 1.0 } else { -1.0 });
        let take = Self::of(view, client.world()?)?;
        let bezel = view.bezel + panorama.bezel as f32 / 100.0;
        Some(Self { camera: take.camera.beside(hand, [view.aspect, aspect], bezel), ..take })
    }

    /// What to draw in its place. On a centre that is a take of a moment ago, which the sides have too.
    pub(super) fn shared(mut self, sharing: &mut Sharing, aspect: f32) -> Self {
        let centre = sharing.session.filter(|it| it.settings.panorama.part == Part::Centre);
        let Some(session) = centre else { return self };
        let panorama = &session.settings.panorama;
        let bezel = panorama.bezel as f32 / 100.0;
        if let Some(degrees) = panorama.angle {
            self.camera =
                self.camera.spanning((degrees as f32).to_radians(), aspect * (1.0 + bezel));
        }
        let shown = session.client().and_then(|client| Some((client, Client::world(client)?)));
        let Some((client, world)) = shown else { return self };
        let Some(origin) = origin(world, self.subject) else { return self };
        let view = View {
            anchor: self.subject,
            pose: Pose { position: self.camera.pose.position - origin, ..self.camera.pose },
            field_of_view: self.camera.field_of_view,
            aspect,
            height: self.height,
            bezel,
            hidden: self.hidden,
            is_dimmed: sharing.is_dimmed,
        };
        let held = sharing.lead.hold(sharing.now, view, client.ties(), client.stats());
        Self::of(held, world).unwrap_or(self)
    }

    /// In `area`, less any bars.
    pub(super) fn shot(self, area: Rect) -> Shot<'static> {
        let height = area.max.y - area.min.y;
        let bar = vec2(0.0, libm::roundf(height * (1.0 - self.height) / 2.0));
        let camera = match bar.y {
            0.0 => self.camera,
            bar => self.camera.cropped(1.0 - 2.0 * bar / height),
        };
        let (hidden, subject) = (self.hidden, self.subject.map(|slot| slot.0));
        Shot {
            hidden,
            subject,
            ..Shot::new(camera, Rect { min: area.min + bar, max: area.max - bar })
        }
    }
}
