//! A map: a text file, a model or a terrain, alone or together.
//!
//! Lines of text and a model's `nodes`, by their `naming`, both become a `statement`, which
//! `things`, `ornaments`, `joints`, `controllers` or `lamps` adds to the [`Plan`]. `sky` and `spawns`
//! supply what the maker left out. Then `scenery` cooks the plan, and `lighting` bakes it.

mod challenges;
mod controllers;
mod joints;
mod lamps;
mod lighting;
mod naming;
mod nodes;
mod ornaments;
mod scenery;
mod sky;
mod spawns;
mod statement;
mod things;
mod water;

pub(crate) use lamps::carried as carried_lamp;

use std::collections::BTreeSet;

use asset::{Color, Map, Pack, limits::ENTRIES};
use config::quote;
use import::{File, MODEL_EXTENSIONS};

use crate::fields::{self, Line, unquoted};
use crate::piece::{DEFAULT_WELD, Piece};
use crate::terrain::{Terrain, is_terrain};
use crate::{Error, Sources, dish::Dish, kitchen::Kitchen, model, sound, survey::Job};
use statement::Statement;

/// These say how files are read, so they count wherever they stand.
const SETTINGS: [&str; 3] = ["scale", "weld", "textures"];
const ONCE_ONLY: [&str; 9] =
    ["scale", "weld", "textures", "terrain", "ambient", "daylight", "fog", "lightmap", "music"];

/// What triangles are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    /// Baked and solid.
    Scenery,
    /// Baked.
    Decor,
    /// Lit as it is drawn.
    Backdrop,
    Sky,
    /// Solid, and not drawn.
    Collider,
}

impl Role {
    fn of(keyword: &str) -> Option<Self> {
        match keyword {
            "scenery" => Some(Self::Scenery),
            "decor" => Some(Self::Decor),
            "backdrop" => Some(Self::Backdrop),
            "sky" => Some(Self::Sky),
            _ => None,
        }
    }
}

/// A map that has been read and checked, and is still to be baked.
pub(crate) struct Plan<'a> {
    dish: Dish<'a>,
    common: &'a Pack,
    map: Map,
    /// Whichever of these is `is_solid` collides.
    baked: Vec<Piece>,
    hidden: Vec<Piece>,
    backdrop: Vec<Piece>,
    sky: Vec<Piece>,
    terrain: Option<Terrain>,
    scale: f32,
    weld: f32,
    zenith: Option<Color>,
    lighting: lighting::Wishes,
    names: things::Names,
    references: Vec<controllers::Reference>,
    /// What can name a prop waits until every prop is known.
    waiting: Vec<Statement>,
    given: BTreeSet<String>,
}

/// The file that a statement names, if it is one that does.
fn named_file(Line { keyword, rest, .. }: &Line) -> Option<&str> {
    let is_model = rest.rsplit_once('.').is_some_and(|(_, extension)| {
        MODEL_EXTENSIONS.contains(&unquoted(extension).to_lowercase().as_str())
    });
    let names_one = match keyword.as_str() {
        "sky" | "collider" => is_model,
        "music" => !unquoted(rest).eq_ignore_ascii_case(sound::NONE),
        "terrain" | "model" => true,
        keyword => Role::of(keyword).is_some(),
    };
    names_one.then(|| unquoted(rest))
}

/// A description that names no scenery has the model or terrain of its own name.
fn companion(sources: &Sources, file: &File, lines: &[Line]) -> Option<File> {
    let has_ground = |line: &Line| ["scenery", "decor", "terrain"].contains(&line.keyword.as_str());
    let beside = |extension| sources.resolve(file, &format!("{}.{extension}", file.name())).ok();
    let model = ["glb", "gltf", "obj", "3ds", "md3"].into_iter().find_map(beside);
    let terrain = || ["terrain", "txt"].into_iter().filter_map(beside).find(is_terrain);
    model.or_else(terrain).filter(|_| !lines.iter().any(has_ground))
}

/// The models, terrains and music that a description uses, which are not cooked by themselves.
pub(crate) fn ingredients(sources: &Sources, file: &File) -> Vec<File> {
    let lines = fields::lines(file).unwrap_or_default();
    let named = lines.iter().filter_map(named_file).filter_map(|it| sources.resolve(file, it).ok());
    named.chain(companion(sources, file, &lines)).collect()
}

/// Its props can be any model of `common`.
pub(crate) fn plan<'a>(
    kitchen: &'a Kitchen<'a>,
    Job { name, file, .. }: &'a Job,
    common: &'a Pack,
) -> Result<Plan<'a>, Error> {
    let mut plan = Plan {
        dish: Dish::new(kitchen, file),
        common,
        map: Map { name: name.clone(), ..Map::default() },
        baked: Vec::new(),
        hidden: Vec::new(),
        backdrop: Vec::new(),
        sky: Vec::new(),
        terrain: None,
        scale: 1.0,
        weld: DEFAULT_WELD,
        zenith: None,
        lighting: lighting::Wishes::default(),
        names: things::Names::default(),
        references: Vec::new(),
        waiting: Vec::new(),
        given: BTreeSet::new(),
    };
    if file.extension() == "map" { plan.read(file) } else { plan.add_file(file, Role::Scenery) }?;
    std::mem::take(&mut plan.waiting).into_iter().try_for_each(|it| plan.follow(it))?;
    controllers::check_references(&plan.references, &plan.map)?;
    plan.complete().map_err(|cause| Error::new(&file.path, cause))?;
    Ok(plan)
}

impl Plan<'_> {
    /// Settings, then files, and then the rest: so the text has the last word over a model's nodes.
    fn read(&mut self, file: &File) -> Result<(), Error> {
        let (sources, mut lines) = (self.dish.kitchen.sources, fields::lines(file)?);
        let mut seen = BTreeSet::new();
        let mut single = lines.iter().filter(|line| ONCE_ONLY.contains(&line.keyword.as_str()));
        if let Some(Line { number, keyword, .. }) = single.find(|it| !seen.insert(&it.keyword)) {
            return Err(Error::at(
                &file.path,
                *number,
                format!("a map has one \"{keyword}\" at most"),
            ));
        }

        for line in lines.extract_if(.., |line| SETTINGS.contains(&line.keyword.as_str())) {
            Statement::of_setting(file, &line)?.follow(self, Self::add_setting)?;
        }
        for line in lines.extract_if(.., |line| line.keyword == "model") {
            let named = sources.resolve(file, unquoted(&line.rest));
            ornaments::carry(self, named.map_err(|it| Error::at(&file.path, line.number, it))?)?;
        }
        if let Some(companion) = companion(sources, file, &lines) {
            self.add_file(&companion, Role::Scenery)?;
        }
        for (line, path) in lines.iter().filter_map(|line| Some((line, named_file(line)?))) {
            let named =
                sources.resolve(file, path).map_err(|it| Error::at(&file.path, line.number, it))?;
            match line.keyword.as_str() {
                "terrain" if !["terrain", "txt"].contains(&named.extension().as_str()) => {
                    return Err(Error::at(
                        &file.path,
                        line.number,
                        "a terrain is a .terrain or .txt file",
                    ));
                }
                "terrain" => self.add_terrain(&named)?,
                "music" => sound::add_music(&mut self.dish, &self.map.name, Some(&named))?,
                keyword => self.add_file(&named, Role::of(keyword).unwrap_or(Role::Collider))?,
            }
        }
        if lines.extract_if(.., |it| it.keyword == "music" && named_file(it).is_none()).count() > 0
        {
            sound::add_music(&mut self.dish, &self.map.name, None)?;
        }
        let mut others = lines.iter().filter(|line| named_file(line).is_none());
        others.try_for_each(|line| self.add(Statement::of_line(file, line)?))
    }

    fn add_setting(&mut self, Statement { fields, .. }: &mut Statement) -> Result<(), String> {
        self.scale = fields.number("scale", 1e-6..=1e4)?.unwrap_or(self.scale);
        self.weld = fields.number("weld", 0.0..=1.0)?.unwrap_or(self.weld);
        self.dish.texture_side = model::texture_side(fields)?.unwrap_or(self.dish.texture_side);
        Ok(())
    }

    fn add_file(&mut self, file: &File, role: Role) -> Result<(), Error> {
        if is_terrain(file) { self.add_terrain(file) } else { nodes::add(self, file, role) }
    }

    fn add_terrain(&mut self, file: &File) -> Result<(), Error> {
        if self.terrain.is_some() {
            return Err(self.dish.error("a map has one terrain at most"));
        }
        let terrain = Terrain::read(&mut self.dish, file)?;
        self.map.colliders.extend(terrain.colliders()?);
        self.terrain = Some(terrain);
        Ok(())
    }

    fn add_piece(&mut self, mut piece: Piece, role: Role) {
        piece.finish.is_solid &= role == Role::Scenery;
        piece.finish.is_solid |= role == Role::Collider;
        match role {
            Role::Scenery | Role::Decor => self.baked.push(piece),
            Role::Collider => self.hidden.push(piece),
            Role::Backdrop => self.backdrop.push(piece),
            Role::Sky => self.sky.push(piece),
        }
    }

    fn add(&mut self, statement: Statement) -> Result<(), Error> {
        match statement.keyword.as_str() {
            "joint" | "trigger" | "waypoint" | "challenge" | "controller" => {
                self.waiting.push(statement);
                Ok(())
            }
            _ => self.follow(statement),
        }
    }

    fn follow(&mut self, statement: Statement) -> Result<(), Error> {
        self.given.insert(statement.keyword.clone());
        statement.follow(self, |plan, statement| {
            match statement.keyword.as_str() {
                "sun" | "daylight" | "lamp" | "spot" | "ambient" | "fog" => {
                    lamps::add(plan, statement)
                }
                "lightmap" => plan.lighting.read(&mut statement.fields),
                "sky" => statement.fields.color("color").map(|color| plan.zenith = color),
                "prop" | "door" | "menu" => things::add_prop(plan, statement),
                "trigger" | "waypoint" | "challenge" | "controller" => {
                    controllers::add(plan, statement)
                }
                "ornament" => ornaments::add(plan, statement),
                "joint" => joints::add(plan, statement),
                "spawn" | "collider" | "water" | "room" | "portal" => {
                    things::add_place(plan, statement)
                }
                other => Err(format!("{} is not a statement", quote(other))),
            }?;
            let Map { colliders, props, spawns, markers, menu, portals, .. } = &plan.map;
            let counts = [
                colliders.len(),
                props.len(),
                spawns.len(),
                markers.len(),
                menu.len(),
                portals.len(),
            ];
            let crowded = || format!("a map has at most {ENTRIES} of each kind of thing");
            counts.iter().all(|&count| count <= ENTRIES).then_some(()).ok_or_else(crowded)
        })
    }

    /// Welds the triangles, and supplies what was not given.
    fn complete(&mut self) -> Result<(), String> {
        for pieces in [&mut self.baked, &mut self.hidden, &mut self.backdrop, &mut self.sky] {
            crate::piece::tidy(pieces, self.weld)?;
        }
        self.baked.extend(self.terrain.iter().flat_map(Terrain::pieces));
        if self.baked.is_empty() && self.backdrop.is_empty() && self.map.props.is_empty() {
            return Err("it has nothing to show; name a model with \"scenery FILE\"".into());
        }
        things::drop_closed_rooms(self);
        lamps::complete(self)?;
        sky::complete(self);
        spawns::complete(self);
        self.make_solid();
        spawns::warn_of_falls(self);
        self.rehearse().map_err(|error| format!("the game could not start it: {error}"))
    }

    /// Starts the map as a PC would, since only the game knows all of its own limits.
    fn rehearse(&self) -> Result<(), sim::Error> {
        let packs = [self.dish.kitchen.built_in(), self.common, &self.dish.pack];
        let models = packs.into_iter().flat_map(|pack| pack.models.iter().cloned()).collect();
        sim::World::new(&Pack { models, ..Pack::default() }, &self.map, ENTRIES).map(drop)
    }
}
