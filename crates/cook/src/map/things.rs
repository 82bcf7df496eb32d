//! The statements that place something: props, spawns, colliders, water, rooms and portals.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::FRAC_PI_2;

use asset::limits::{EXTENT, NAME_BYTES, ROOMS};
use asset::{Aabb, Collider, Color, Map, MenuItem, Model, Pack, Portal, Pose, Prop, Shape};
use config::quote;
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use physics::limits::{MAX_FRICTION, MAX_WATERS, MIN_MASS};

use super::{Plan, controllers, statement::Statement, water};
use crate::{fields::needed, sound};

/// Of a prop whose mass is not given, in kilograms a cubic metre: that of the built-in crates.
const DENSITY: f32 = 8.0;
const LIGHTEST: f32 = 0.5;
const HEAVIEST: f32 = 2000.0;
/// Of water that is drawn as a flat surface, in metres.
const DEPTH: f32 = 8.0;

/// Each prop by its names; `None` where several have the same.
#[derive(Default)]
pub(super) struct Names {
    props: BTreeMap<String, Option<u16>>,
}

impl Names {
    pub(super) fn prop(&self, name: &str) -> Result<u16, String> {
        match self.props.get(&name.to_lowercase()) {
            Some(&Some(prop)) => Ok(prop),
            Some(None) => Err(format!("several props are named {}", quote(name))),
            None => Err(format!("no prop is named {}", quote(name))),
        }
    }
}

/// With the pack that it is in.
pub(super) fn find_model<'a>(plan: &'a Plan, name: &str) -> Result<(&'a Pack, &'a Model), String> {
    let within = |pack: &'a Pack| pack.model(name).map(|id| (pack, &pack[id]));
    let found = within(&plan.dish.pack).or_else(|| within(plan.common));
    found.or_else(|| within(plan.dish.kitchen.built_in())).ok_or_else(|| match name {
        "" => "it needs a mesh, or the name of a model, as in \"prop crate\"".into(),
        name => {
            format!("no model is named {}, built in or in the cooked folder's models/", quote(name))
        }
    })
}

pub(super) fn short_name(key: &str, name: String) -> Result<String, String> {
    let is_fit = (1..=NAME_BYTES).contains(&name.len()) && !name.contains(char::is_control);
    is_fit.then_some(name).ok_or(format!("its {key} must be 1 to {NAME_BYTES} bytes of plain text"))
}

/// `prop`, `door` or `menu`.
pub(super) fn add_prop(plan: &mut Plan, statement: &mut Statement) -> Result<(), String> {
    let is_placed = statement.keyword != "menu";
    let pose = if is_placed { statement.pose()? } else { Pose::IDENTITY };
    let (name, Statement { fields, subject, node, .. }) = (statement.name(), &mut *statement);
    let own = node.as_ref().and_then(|node| node.model.clone());
    let (_, model) = find_model(plan, &fields.text("model").or(own).unwrap_or(subject.clone()))?;
    let (shape, size) = (fields.shape()?, model.bounds.half() * 2.0);
    let volume = needed("box", shape.as_ref().or(model.solid.as_ref()))?.volume();
    let prop = Prop {
        model: model.name.clone(),
        paint: fields.color("paint")?.unwrap_or(Color::WHITE),
        shape,
        mass: fields
            .number("mass", MIN_MASS..=EXTENT)?
            .unwrap_or((volume * DENSITY).clamp(LIGHTEST, HEAVIEST)),
        friction: fields.number("friction", 0.0..=MAX_FRICTION)?.unwrap_or(0.5),
        restitution: fields.number("restitution", 0.0..=1.0)?.unwrap_or(0.0),
        pose,
    };
    if let Some(like) = fields.text("sound") {
        sound::add_impact(&mut plan.dish, &prop.model, &like)?;
    }
    if let Some(title) = fields.text("title").or((!is_placed).then(|| subject.clone())) {
        let item = MenuItem {
            title: short_name("title", title)?,
            prop: Prop { pose: Pose::IDENTITY, ..prop.clone() },
        };
        // Copies of a node have its properties too.
        plan.map.menu.extend((!plan.map.menu.contains(&item)).then_some(item));
    }
    if !is_placed {
        return Ok(());
    }

    let index = plan.map.props.len() as u16;
    let whole_name = node.as_ref().map(|node| node.name.clone());
    for name in whole_name.into_iter().chain([name.clone()]).collect::<BTreeSet<_>>() {
        plan.names.props.entry(name).and_modify(|known| *known = None).or_insert(Some(index));
    }
    plan.map.props.push(prop);
    if statement.keyword == "door" {
        controllers::add_door(plan, statement, name, size)?;
    }
    Ok(())
}

/// `spawn`, `collider`, `water`, `room` or `portal`.
pub(super) fn add_place(plan: &mut Plan, statement: &mut Statement) -> Result<(), String> {
    let pose = statement.pose()?;
    let node = statement.node.clone();
    match statement.keyword.as_str() {
        "spawn" => {
            let ahead = (pose.rotation * Vec3::NEG_Z).xz();
            let yaw = if ahead.length() < 1e-3 { 0.0 } else { libm::atan2f(-ahead.x, -ahead.y) };
            let feet = node
                .filter(|it| it.is_mesh)
                .map_or(pose.position, |it| pose.position.with_y(around(pose, it.size).min.y));
            plan.map.spawns.push(Pose::new(feet, Quat::from_rotation_y(yaw)));
        }
        "collider" => {
            let shape = statement.fields.shape()?.or(node.map(|it| Shape::cuboid(it.size)));
            plan.map.colliders.push(Collider { shape: needed("box", shape)?, pose });
        }
        "water" if plan.map.waters.len() == MAX_WATERS => {
            return Err(format!("a map has at most {MAX_WATERS} waters"));
        }
        "water" => {
            let mut water = around(pose, needed("box", statement.size()?)?);
            let is_flat = water.half().y < 0.01;
            let depth = statement.fields.length("depth")?.or(is_flat.then_some(DEPTH));
            water.min.y = depth.map_or(water.min.y, |depth| water.max.y - depth);
            if water.min.abs().max(water.max.abs()).max_element() > EXTENT {
                return Err(format!("it reaches over {EXTENT} m from the origin"));
            }
            let surface = water::surface(&mut plan.dish, &water, statement.fields.color("color")?);
            plan.backdrop.push(surface.map_err(|error| error.to_string())?);
            controllers::add_water(plan, statement)?;
            plan.map.waters.push(water);
        }
        "room" if plan.map.rooms.len() == ROOMS => {
            return Err(format!("a map has at most {ROOMS} rooms"));
        }
        "room" => plan.map.rooms.push(around(pose, needed("box", statement.size()?)?)),
        _ => {
            let given = statement
                .fields
                .numbers("size", 0.01..=EXTENT)?
                .map(|it| Vec2::from(it).extend(0.0));
            let size = needed("size", given.or(node.map(|it| it.size)))?;
            // It faces along its thinnest side.
            let (turn, size) = match size.zyx().min_position() {
                0 => (Quat::IDENTITY, size.xy()),
                1 => (Quat::from_rotation_x(FRAC_PI_2), size.xz()),
                _ => (Quat::from_rotation_y(FRAC_PI_2), size.zy()),
            };
            plan.map
                .portals
                .push(Portal { pose: Pose::new(pose.position, pose.rotation * turn), size });
        }
    }
    Ok(())
}

/// Nothing in a room without a portal could be seen from outside, so it is most likely a group
/// that happens to have that name.
pub(super) fn drop_closed_rooms(plan: &mut Plan) {
    let Map { rooms, portals, .. } = &mut plan.map;
    let is_open = |room: &Aabb| {
        let near = Aabb::around(room.centre(), room.half() + Portal::THRESHOLD);
        portals.iter().any(|portal| near.contains(portal.pose.position))
    };
    for room in rooms.extract_if(.., |room| !is_open(room)) {
        let Vec3 { x, y, z } = room.centre();
        plan.dish.warn(format!("the room at {x:.1} {y:.1} {z:.1} has no portal, and is ignored"));
    }
}

fn around(pose: Pose, size: Vec3) -> Aabb {
    Aabb::around(
        pose.position,
        Vec3::AXES.iter().map(|&it| (pose.rotation * (it * size)).abs() / 2.0).sum(),
    )
}
