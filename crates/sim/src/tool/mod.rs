//! The tools. Each is one file that fills in a [`Tool`], and one name in the list below.

mod dial;
mod power;
mod snap;

use asset::Pose;
use glam::{Mat3, Quat, Vec3};
use physics::{BodyDef, BodyId, JointDef, JointKind};
use serde::{Deserialize, Serialize};

pub use dial::Dial;
pub(crate) use power::{Drive, Power, Powered};
pub use snap::Aim;

use crate::site::Site;
use crate::works::Edit;
use crate::{CueKind, Piece, PlayerId, Refusal, Spot, Tie, Touch};

macro_rules! tools {
    ($($name:ident),*) => {
        $(mod $name;)*
        static TOOLS: &[Tool] = &[$($name::TOOL),*];
    };
}

// A tool is saved and sent as its place here, so new ones go last.
tools![
    wheel, seat, weld, thruster, balloon, hinge, ball_joint, slider, rope, spring, winch, piston,
    motor, hover, lamp, no_collide, paint, mass, remove, ballast
];

const MAX_DIALS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ToolId(u8);

impl ToolId {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..TOOLS.len() as u8).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|id| id.get().is_some_and(|tool| tool.name == name))
    }

    /// `None` for one from a later version of the game.
    pub fn get(self) -> Option<&'static Tool> {
        TOOLS.get(usize::from(self.0))
    }
}

/// How a link is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CordStyle {
    Rope,
    String,
    Cable,
    Spring,
    Rod,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    /// Joins two things, or a thing and the ground.
    Join,
    /// Fits a part of the kind with this title.
    Fit(&'static str),
    Alter(fn(&mut Site, PlayerId, BodyId, Fitting) -> Result<Edit, Refusal>, CueKind),
}

pub struct Tool {
    /// Its icon is the image `tool-NAME`.
    pub name: &'static str,
    pub title: &'static str,
    /// One line for each spot that it takes.
    pub hints: &'static [&'static str],
    pub dials: &'static [Dial],
    pub cord: Option<CordStyle>,
    pub(crate) action: Action,
    /// Where it really acts when it is pointed somewhere, and where it fits a twin.
    pub(crate) snap: fn(&Aim, Fitting) -> (Spot, Option<Spot>),
    /// A new part's pose, and the point of it that is joined.
    pub(crate) mount: fn(&Touch, Fitting) -> (Pose, Vec3),
    pub(crate) prepare: fn(&mut BodyDef),
    /// Turns a weld at the first anchor, about the normal, into its own joint.
    pub(crate) joint: fn(JointDef, &Tie) -> JointDef,
    /// The length at which its cord is taut.
    pub(crate) slack: fn(&Tie) -> f32,
    pub(crate) power: Option<Powered>,
    /// Whether its joint makes one contraption of two things.
    pub(crate) holds: bool,
}

impl Tool {
    /// What a tool's file starts from.
    const PLAIN: Self = Self {
        name: "",
        title: "",
        hints: &[],
        dials: &[],
        cord: None,
        action: Action::Join,
        snap: |aim, _| (aim.on_grid(), None),
        mount: |touch, _| standing(touch, 0.0),
        prepare: |_| {},
        joint: |weld, _| weld,
        slack: |_| 0.0,
        power: None,
        holds: true,
    };
}

/// Upright on a surface, with its middle this high, and its -Z along it.
fn standing(touch: &Touch, height: f32) -> (Pose, Vec3) {
    let (up, back) = (touch.normal, -touch.along);
    let rotation = Quat::from_mat3(&Mat3::from_cols(up.cross(back), up, back)).normalize();
    (Pose::new(touch.point + up * height, rotation), touch.point)
}

/// A tool with its settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fitting {
    pub tool: ToolId,
    /// The place of each of its dials. One that is out of range counts as the last.
    pub dials: [u8; MAX_DIALS],
}

impl Fitting {
    /// With its usual settings.
    pub fn new(tool: ToolId) -> Self {
        let mut dials = [0; MAX_DIALS];
        for (place, dial) in dials.iter_mut().zip(tool.get().map_or(&[][..], |it| it.dials)) {
            *place = dial.usual;
        }
        Self { tool, dials }
    }

    /// The same, with a dial turned to the option of this name. `None` if it has no such thing.
    pub fn with(mut self, dial: &str, option: &str) -> Option<Self> {
        let dials = self.tool.get()?.dials;
        let at = dials.iter().position(|it| it.name == dial)?;
        *self.dials.get_mut(at)? = dials[at].options.iter().position(|it| it.0 == option)? as u8;
        Some(self)
    }

    /// The place of one of its dials, if its tool has that dial.
    fn place(self, dial: &Dial) -> Option<usize> {
        let at = self.tool.get()?.dials.iter().position(|it| it.name == dial.name)?;
        Some(usize::from(*self.dials.get(at)?).min(dial.options.len() - 1))
    }

    pub(crate) fn value(self, dial: &Dial) -> f32 {
        dial.options[self.place(dial).unwrap_or(dial.usual.into())].1
    }

    /// The colour that it is set to, if it has such a dial.
    pub fn color(self) -> Option<asset::Color> {
        self.place(&dial::COLOR).map(|place| dial::COLORS[place])
    }

    /// Where it acts when it is pointed somewhere, and where it fits a twin.
    pub fn snap(self, aim: &Aim) -> (Spot, Option<Spot>) {
        self.tool.get().map_or((aim.spot, None), |tool| (tool.snap)(aim, self))
    }

    /// The part that it fits there, if it fits one, and the joint that holds that.
    pub fn fit(self, touch: &Touch) -> Option<(Piece, Tie)> {
        let tool = self.tool.get()?;
        let Action::Fit(kind) = tool.action else { return None };
        let (pose, anchor) = (tool.mount)(touch, self);
        let piece = Piece { fitting: Some(self), ..Piece::new(kind, pose) };
        let paint = self.color().unwrap_or(piece.paint);
        Some((Piece { paint, ..piece }, self.tie(touch, anchor, pose)))
    }

    /// If it brings things together: the motion that lays the first touch on the second.
    pub fn carry(self, from: &Touch, onto: &Touch) -> Option<Pose> {
        let is_set = self.place(&dial::TOGETHER).is_some() && self.value(&dial::TOGETHER) > 0.0;
        let tip = Quat::from_rotation_arc(from.normal, -onto.normal);
        // Of the four ways to square them up, the nearest.
        let (along, across) = (tip * from.along, onto.normal.cross(onto.along));
        let ways = [onto.along, -onto.along, across, -across].into_iter();
        let squared = ways.max_by(|a, b| a.dot(along).total_cmp(&b.dot(along)))?;
        let rotation =
            (Quat::from_rotation_arc(along.normalize_or(squared), squared) * tip).normalize();
        is_set.then(|| Pose::new(onto.point - rotation * from.point, rotation))
    }

    /// Its joint from `base` to the point `anchor` of a thing at `pose`.
    pub(crate) fn tie(self, base: &Touch, anchor: Vec3, pose: Pose) -> Tie {
        let Touch { frame, point, normal, along } = *base;
        Tie { fitting: self, anchors: [point, anchor], normal, along, rest: pose }
            .moved(frame.inverse())
    }

    /// `body` is any at all.
    pub(crate) fn joint_kind(self, tie: &Tie, body: BodyId) -> JointKind {
        let weld = JointDef::weld(body, body, Vec3::ZERO);
        self.tool.get().map_or(weld, |tool| (tool.joint)(weld, tie)).kind
    }
}
