//! The world of one game. Its next state follows from this one and the step's [`Inputs`] alone,
//! to the bit, on every machine; so a game is its first state plus its inputs.
//!
//! | module | job |
//! | --- | --- |
//! | `inputs`, `deed`, `news` | controls, commands and what players do at a stroke; what they are told |
//! | `things`, `water`, `catalog` | bodies with a look; what they float in; the kinds that can be made |
//! | `parameters`, `dice` | what a map says of a controller; chance |
//! | `blueprint`, `ready_made` | contraptions apart from any world |
//! | `works` | what players have built: edits, undo, rights and limits |
//! | `site` | all of those, as controllers get them |
//! | `controller` | what acts in every step: players, doors, animals, and the map's stock |
//! | `tool`, `rule` | what acts when it hears an event: tools, explosives, challenges and the night |
//! | `world`, `doing` | the step, and deeds within it; `save` writes it down, and `layout` only where things lie |
#![no_std]

extern crate alloc;

mod blueprint;
mod catalog;
mod contraption;
mod controller;
mod deed;
mod dice;
mod doing;
mod inputs;
mod layout;
mod news;
mod parameters;
mod ready_made;
mod rule;
mod save;
mod site;
mod things;
mod tool;
mod water;
mod works;
mod world;

pub use blueprint::{Blueprint, BlueprintError, Bond, Piece, Tie};
pub use catalog::Offer;
pub use contraption::Contraption;
pub use controller::{Form, Player};
pub use deed::{Deed, REACH, Refusal, Spot, Touch};
pub use inputs::{Command, Controls, Inputs, PlayerId};
pub use layout::Layout;
pub use news::{Cue, CueKind, News, Reply};
pub use parameters::check_controller;
pub use physics::{BodyId as ThingId, STEPS_PER_SECOND};
pub use ready_made::{READY_MADE, ReadyMade};
pub use rule::night::{Difficulty, Flaw, Survivor, Tactic, Vigil, Watch};
pub use rule::{Contest, Phase};
pub use save::{LoadError, MAX_SAVE_BYTES};
pub use things::{Look, Role, Slot, Thing};
pub use tool::{Aim, CordStyle, Dial, Fitting, Tool, ToolId};
pub use works::{Cord, Keeper, MAX_CORDS, Maker, Tag};
pub use world::{Error, MAX_LAMPS, MAX_MODELS, Standing, World};
