//! Turns the world that a client holds into what the renderer draws.
//!
//! | module | job |
//! | --- | --- |
//! | `gait` | how players move |
//! | `rigging` | cords, beams, and powered parts at work |
//! | `life` | animals, creatures, loot and bubbles |
//! | `gear`, `day` | the light of torches and flares; dusk and dawn |
//! | `bursts` | sparks and smoke |

mod bursts;
mod day;
mod gait;
mod gear;
mod life;
mod rigging;

use alloc::{string::String, vec::Vec};

use asset::{Map, ModelId, Pack, Pose};
use client::Replica;
use draw::{Detail, DrawList};
use glam::Vec3;
use protocol::{Line, MAX_BODIES, ScenePlayer};
use render::{Cast, Composer, Counters, Picked, Ray, Scene, Shot, Thing};
use sim::{Form, PlayerId, Role, STEPS_PER_SECOND, Slot};

use bursts::Bursts;
use day::Day;
use gait::{Gait, Stance};
use rigging::Working;
pub(crate) use rigging::strand;

/// From a walker's middle to ground that it still stands on.
const LEG_REACH: f32 = 1.4;
/// From a seat's origin to that of whoever sits in it.
const SITTING: Vec3 = Vec3::new(0.0, 0.36, 0.0);
/// And from a walker's middle to where they sit when they are down.
const SLUMPED: Vec3 = Vec3::new(0.0, -0.55, 0.0);

pub(crate) type Media<'a> = (&'a Pack, &'a Map);

/// For one map of one pack.
pub(crate) struct Stage {
    map: String,
    composer: Composer,
    cast: Cast,
    /// The world's model names, and what this pack has for each.
    names: Vec<Line>,
    models: Vec<(Option<ModelId>, Option<Working>)>,
    robot: Option<ModelId>,
    torch: Option<ModelId>,
    gaits: Vec<(PlayerId, Gait)>,
    bursts: Bursts,
    day: Day,
    vents: Vec<Vec3>,
    /// The keys of the things that rays pass through, in order.
    untouchable: Vec<u16>,
}

/// The key of what is seen of a player. One who sits has no body of their own.
pub(crate) fn key_of(player: &ScenePlayer) -> u16 {
    if player.form == Form::Seated {
        MAX_BODIES as u16 + u16::from(player.id.0)
    } else {
        player.body.0
    }
}

impl Stage {
    pub(crate) fn new((pack, map): Media) -> Self {
        Self {
            map: map.name.clone(),
            composer: Composer::new(pack, map),
            cast: Cast::default(),
            names: Vec::new(),
            models: Vec::new(),
            robot: pack.model("player"),
            torch: pack.model("torch"),
            gaits: Vec::new(),
            bursts: Bursts::default(),
            day: Day::default(),
            vents: life::vents(map).collect(),
            untouchable: Vec::new(),
        }
    }

    pub(crate) fn is_of(&self, map: &Map) -> bool {
        self.map == map.name
    }

    pub(crate) fn counters(&self) -> Counters {
        self.composer.counters()
    }

    /// Once a frame, before its views. Without a world, there is only the map's scenery.
    pub(crate) fn begin(
        &mut self,
        list: &mut DrawList,
        media: Media,
        world: Option<&Replica>,
        detail: Detail,
    ) {
        let ((pack, map), before) = (media, self.cast.seconds);
        self.cast.begin(world.map_or(0.0, clock));
        if let Some(world) = world {
            let seconds = (self.cast.seconds - before).max(0.0);
            rigging::add_beams(&mut self.cast, world);
            let beacon = world.scene().contest().and_then(|contest| contest.beacon);
            beacon.into_iter().for_each(|beacon| rigging::add_beacon(&mut self.cast, beacon));
            rigging::add_cords(&mut self.cast, world);
            self.bursts.show(&mut self.cast, world.cues(), seconds);
            life::add_bubbles(&mut self.cast, &self.vents);
            self.add_things(media, world);
            self.day.ease(&mut self.cast, map, seconds);
            self.animate_players(media, world, seconds);
        }
        self.composer.begin(list, Scene { pack, map, cast: &self.cast }, detail);
    }

    pub(crate) fn view(&mut self, list: &mut DrawList, (pack, map): Media, shot: &Shot) {
        self.composer.view(list, Scene { pack, map, cast: &self.cast }, shot);
    }

    /// The first of the world's plain things that `accept` takes, or the map, along a ray.
    pub(crate) fn pick(
        &self,
        (pack, map): Media,
        ray: Ray,
        accept: impl Fn(Slot) -> bool,
    ) -> Option<Picked> {
        let is_solid =
            |key| usize::from(key) < MAX_BODIES && self.untouchable.binary_search(&key).is_err();
        let accept = |key| is_solid(key) && accept(Slot(key));
        self.composer.pick(Scene { pack, map, cast: &self.cast }, ray, accept)
    }

    /// The things as they are drawn, in the order of their keys.
    pub(crate) fn things(&self) -> &[Thing] {
        &self.cast.things
    }

    pub(crate) fn thing(&self, slot: Slot) -> Option<&Thing> {
        let at = self.cast.things.binary_search_by_key(&slot.0, |it| it.key);
        at.ok().map(|at| &self.cast.things[at])
    }

    fn add_things(&mut self, (pack, map): Media, world: &Replica) {
        self.untouchable.clear();
        if self.names != world.scene().models() {
            self.names = world.scene().models().into();
            self.models = self.names.iter().map(|it| (pack.model(it), Working::of(it))).collect();
        }
        for (slot, thing) in world.scene().things() {
            let known = self.models.get(usize::from(thing.look.model));
            let (model, working) = known.copied().unwrap_or_default();
            let Some(pose) = world.pose(slot) else { continue };
            let mut shown = Thing::new(slot.0, model, pose, thing.look.paint);
            if thing.look.role != Role::Plain {
                life::enliven(&mut shown, thing.look, &mut self.cast);
                self.untouchable.push(slot.0);
            }
            match thing.look.role {
                Role::Gear => gear::add(&mut self.cast, pack, shown, self.torch, world),
                _ => self.cast.add(pack, shown),
            }
            if let Some(working) = working.filter(|_| thing.look.is_on) {
                working.show(&mut self.cast, map, slot, thing.look, pose);
            }
        }
        self.cast.fixed_colors.extend(world.scene().lamps().iter().map(|lamp| lamp.color()));
    }

    fn animate_players(&mut self, media: Media, world: &Replica, seconds: f32) {
        self.gaits.retain(|&(id, _)| world.scene().player(id).is_some());
        for player in world.scene().players() {
            let Ok(mut at) = self.cast.things.binary_search_by_key(&player.body.0, |it| it.key)
            else {
                continue;
            };
            let Thing { key, pose, .. } = self.cast.things[at];
            let known = self.gaits.iter().position(|it| it.0 == player.id).unwrap_or_else(|| {
                self.gaits.push((player.id, Gait::new(pose.position)));
                self.gaits.len() - 1
            });
            self.gaits[known].1.follow(pose.position, seconds);
            let stance = match player.form {
                Form::Crate => continue,
                Form::Car => {
                    self.gaits[known].1.exhaust(&mut self.cast, pose, key);
                    continue;
                }
                Form::Flying => Stance::Flying,
                Form::Seated => {
                    at = self.cast.things.len();
                    let pose = pose * Pose::at(SITTING);
                    self.cast.things.push(Thing::new(
                        key_of(player),
                        self.robot,
                        pose,
                        player.color,
                    ));
                    Stance::Sitting
                }
                Form::Walker
                    if world.scene().survivor(player.id).is_some_and(|it| it.health == 0) =>
                {
                    self.cast.things[at].pose = pose * Pose::at(SLUMPED);
                    life::add_daze(&mut self.cast, pose.position);
                    Stance::Sitting
                }
                Form::Walker => {
                    let leg = Ray::new(pose.position, Vec3::NEG_Y, LEG_REACH);
                    let ground = self.pick(media, leg, |other| other != player.body);
                    if ground.is_some() { Stance::Standing } else { Stance::Falling }
                }
            };
            let motion = self.gaits[known].1.act(media.0, stance, [seconds, self.cast.seconds]);
            self.cast.things[at].motion = motion.map(|_| self.cast.motions.len() as u16);
            self.cast.motions.extend(motion);
        }
    }
}

/// The moment shown, in seconds within a [`DrawList::CYCLE`].
fn clock(world: &Replica) -> f32 {
    let cycle = DrawList::CYCLE as u32 * STEPS_PER_SECOND;
    ((world.step() % cycle) as f32 + world.past_step()) / STEPS_PER_SECOND as f32
}
