//! One thing that a maker says about a map, in a line of text or with a node of a model.

use asset::Pose;
use glam::Vec3;
use import::{File, Light};

use super::Plan;
use crate::Error;
use crate::fields::{Fields, Line, first_word, unquoted};

/// Their first word says of what model, or of what kind.
const HAVE_A_SUBJECT: [&str; 6] = ["prop", "door", "menu", "ornament", "joint", "controller"];

#[derive(Clone, Debug, Default)]
pub(super) struct Statement {
    pub(super) keyword: String,
    /// The bare words after the keyword, in lower case.
    pub(super) subject: String,
    pub(super) fields: Fields,
    /// For errors: a file, with a line or a node's name.
    pub(super) origin: String,
    pub(super) node: Option<Node>,
}

/// What a node says by where it stands.
#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    /// Whole, and in lower case.
    pub(super) name: String,
    /// Its centre.
    pub(super) pose: Pose,
    pub(super) size: Vec3,
    pub(super) is_mesh: bool,
    /// What has been made of its meshes, if it is a prop.
    pub(super) model: Option<String>,
    /// The prop that it hangs from.
    pub(super) parent: Option<u16>,
    pub(super) light: Option<Light>,
}

impl Statement {
    pub(super) fn of_line(
        file: &File,
        Line { number, keyword, rest }: &Line,
    ) -> Result<Self, Error> {
        let has_subject = HAVE_A_SUBJECT.contains(&keyword.as_str());
        let (subject, rest) = if has_subject { first_word(rest) } else { ("", rest.as_str()) };
        let origin = format!("{}:{number}", file.path);
        let fields = Fields::parse(rest).map_err(|cause| Error::new(&origin, cause))?;
        let subject = unquoted(subject).to_lowercase();
        Ok(Self { keyword: keyword.clone(), subject, fields, origin, node: None })
    }

    /// A line whose keyword is a field too, as in `scale 0.01`.
    pub(super) fn of_setting(file: &File, line: &Line) -> Result<Self, Error> {
        let rest = format!("{} {}", line.keyword, line.rest);
        Self::of_line(file, &Line { number: line.number, keyword: line.keyword.clone(), rest })
    }

    /// A field that is left over is a mistake; but a node may have properties for other programs.
    pub(super) fn follow<'a>(
        mut self,
        plan: &mut Plan<'a>,
        add: impl FnOnce(&mut Plan<'a>, &mut Self) -> Result<(), String>,
    ) -> Result<(), Error> {
        add(plan, &mut self).map_err(|cause| Error::new(&self.origin, cause))?;
        match self.fields.finish().map_err(|cause| Error::new(&self.origin, cause)) {
            Err(warning) if self.node.is_some() => {
                plan.dish.kitchen.warn(warning);
                Ok(())
            }
            result => result,
        }
    }

    pub(super) fn pose(&mut self) -> Result<Pose, String> {
        self.fields.pose(self.node.as_ref().map(|node| node.pose))
    }

    /// From `box`, or else its node's.
    pub(super) fn size(&mut self) -> Result<Option<Vec3>, String> {
        Ok(self.fields.size("box")?.or(self.node.as_ref().map(|node| node.size)))
    }

    /// What others call it, in lower case. It may be empty.
    pub(super) fn name(&mut self) -> String {
        let of_node = |node: &Node| {
            if self.subject.is_empty() { node.name.clone() } else { self.subject.clone() }
        };
        let of_node = self.node.as_ref().map(of_node);
        self.fields.text("name").or(of_node).unwrap_or_default().to_lowercase()
    }
}
