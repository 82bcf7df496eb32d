//! A world with two players in it, and short ways to play there.

use std::sync::LazyLock;

use asset::{Collider, Color, Map, Marker, Pack, Pose, Shape};
use glam::{Quat, Vec2, Vec3, vec2, vec3};
use sim::{
    Blueprint, Command, Controls, CueKind, Deed, Fitting, Form, Inputs, Player, PlayerId,
    READY_MADE, Refusal, Reply, Role, STEPS_PER_SECOND, Slot, Spot, ToolId, World,
};

pub(crate) const ME: PlayerId = PlayerId(0);
pub(crate) const YOU: PlayerId = PlayerId(1);
pub(crate) const BODIES: usize = 512;
pub(crate) const IDLE: Controls = Controls::IDLE;

/// The built-in media, each with one map.
pub(crate) static BUILT_IN: LazyLock<Pack> = LazyLock::new(|| open("yard"));
pub(crate) static REEF: LazyLock<Pack> = LazyLock::new(|| open("reef"));
pub(crate) static NIGHT: LazyLock<Pack> = LazyLock::new(|| open("night"));

fn open(map: &str) -> Pack {
    Pack::map_from_bundle(include_bytes!("../../../../media/builtin.pack"), map)
        .expect("a good pack")
}

/// Level ground. The players stand south of its middle, and look north along -Z.
pub(crate) fn plain() -> Map {
    Map {
        name: "plain".into(),
        colliders: vec![block(vec3(600.0, 2.0, 600.0), Vec3::NEG_Y)],
        spawns: [0.0, 12.0].map(|x| Pose::at(vec3(x, 0.0, 8.0))).into(),
        ..Map::default()
    }
}

/// A controller as a map states it: its kind, and then `key=value` for each parameter.
pub(crate) fn marker(statement: &str, at: Vec3) -> Marker {
    let mut words = statement.split(' ');
    let kind = words.next().unwrap().into();
    let parameters = words.map(|word| word.split_once('=').unwrap());
    let parameters = parameters.map(|(key, value)| (key.into(), value.into())).collect();
    Marker {
        kind,
        name: String::new(),
        pose: Pose::at(at),
        size: Vec3::ONE,
        prop: None,
        parameters,
    }
}

pub(crate) fn block(size: Vec3, at: Vec3) -> Collider {
    Collider { shape: Shape::cuboid(size), pose: Pose::at(at) }
}

pub(crate) fn tool(name: &str, dials: &[(&str, &str)]) -> Fitting {
    let plain = Fitting::new(ToolId::named(name).expect(name));
    dials.iter().fold(plain, |fitting, (dial, option)| fitting.with(dial, option).expect(option))
}

/// A point of a thing in its own frame, or with no thing, of the map.
pub(crate) fn spot(slot: impl Into<Option<Slot>>, point: Vec3, normal: Vec3) -> Spot {
    let along = if normal.y == 0.0 { Vec3::Y } else { Vec3::NEG_Z };
    Spot { slot: slot.into(), point, normal, along }
}

/// The middle of a side of a crate.
pub(crate) fn side(slot: Slot, normal: Vec3) -> Spot {
    spot(slot, normal / 2.0, normal)
}

pub(crate) fn ready_made(title: &str) -> Blueprint {
    (READY_MADE.iter().find(|it| it.title == title).expect(title).blueprint)()
}

pub(crate) fn pressing(buttons: u8) -> Controls {
    Controls { buttons, ..IDLE }
}

pub(crate) fn stick(right: f32, forward: f32) -> Controls {
    Controls::moving(vec2(right, forward))
}

/// Forward, looking along a way.
pub(crate) fn towards(way: Vec3, throttle: f32) -> Controls {
    stick(0.0, throttle).looking((-way.x).atan2(-way.z), way.normalize_or_zero().y.asin())
}

pub(crate) struct Lot {
    pub(crate) world: World,
    /// Every one so far.
    pub(crate) cues: Vec<CueKind>,
}

impl Lot {
    pub(crate) fn new() -> Self {
        Self::on(&Pack::default(), &plain())
    }

    pub(crate) fn yard() -> Self {
        Self::built_in(&BUILT_IN)
    }

    pub(crate) fn built_in(pack: &Pack) -> Self {
        Self::on(pack, &pack.maps[0])
    }

    pub(crate) fn on(pack: &Pack, map: &Map) -> Self {
        let mut lot = Self::of(World::new(pack, map, BODIES).unwrap());
        [ME, YOU].into_iter().for_each(|player| lot.order(Command::Join(player)));
        lot.wait(0.5);
        lot
    }

    pub(crate) fn of(world: World) -> Self {
        Self { world, cues: Vec::new() }
    }

    /// A twin, to try something on.
    pub(crate) fn fork(&self) -> Self {
        Self::of(World::load(&self.world.save()).unwrap())
    }

    pub(crate) fn step(&mut self, inputs: &Inputs) {
        self.world.step(inputs);
        self.cues.extend(self.world.news().cues.iter().map(|cue| cue.kind));
    }

    pub(crate) fn order(&mut self, command: Command) {
        self.step(&Inputs { commands: vec![command], controls: vec![] });
    }

    /// Takes one step.
    pub(crate) fn attempt(
        &mut self,
        by: PlayerId,
        deed: Deed,
    ) -> Result<Option<Blueprint>, Refusal> {
        self.order(Command::Deed { by, is_admin: false, deed });
        match self.world.news().replies.first().cloned() {
            Some((_, Reply::Refused(refusal))) => Err(refusal),
            Some((_, Reply::Copied(blueprint))) => Ok(Some(blueprint)),
            None => Ok(None),
        }
    }

    #[track_caller]
    pub(crate) fn act(&mut self, deed: Deed) {
        self.attempt(ME, deed).unwrap();
    }

    /// Does a deed, and gives the things that it made.
    #[track_caller]
    pub(crate) fn make(&mut self, by: PlayerId, deed: Deed) -> Vec<Slot> {
        let old: Vec<_> = self.world.things().map(|(_, thing)| thing.id).collect();
        self.attempt(by, deed).unwrap();
        self.world.things().filter(|(_, thing)| !old.contains(&thing.id)).map(|it| it.0).collect()
    }

    #[track_caller]
    pub(crate) fn spawn(&mut self, kind: &str, at: Vec3) -> Slot {
        self.make(ME, Deed::Place(Blueprint::of(kind, Color::WHITE), Pose::at(at)))[0]
    }

    #[track_caller]
    pub(crate) fn spawn_frozen(&mut self, kind: &str, at: Vec3) -> Slot {
        let mut blueprint = Blueprint::of(kind, Color::WHITE);
        blueprint.pieces[0].is_frozen = true;
        self.make(ME, Deed::Place(blueprint, Pose::at(at)))[0]
    }

    /// Places a ready-made vehicle at this yaw, lets it settle, and sits in it.
    pub(crate) fn board(&mut self, title: &str, at: Vec3, yaw: f32) {
        let pose = Pose::new(at, Quat::from_rotation_y(yaw));
        let parts = self.make(ME, Deed::Place(ready_made(title), pose));
        self.wait(2.0);
        self.act(Deed::Sit(parts[0]));
    }

    pub(crate) fn hold(&mut self, controls: Controls, seconds: f32) {
        let inputs = Inputs { commands: vec![], controls: vec![(ME, controls)] };
        (0..(seconds * STEPS_PER_SECOND as f32) as u32).for_each(|_| self.step(&inputs));
    }

    /// With the controls as they are.
    pub(crate) fn wait(&mut self, seconds: f32) {
        self.hold(self.me().controls(), seconds);
    }

    /// Steers the player's vehicle, or walks or flies, until it is near a point of the ground plan.
    #[track_caller]
    pub(crate) fn go_to(&mut self, goal: Vec2, throttle: f32) {
        for _ in 0..2000 {
            let pose = self.my_pose();
            let way = vec3(goal.x, pose.position.y, goal.y) - pose.position;
            if way.length() < 3.0 {
                return;
            }
            let local = pose.rotation.conjugate() * way;
            let controls = match self.me().form() {
                Form::Seated => stick((local.x.atan2(-local.z) * 2.5).clamp(-1.0, 1.0), throttle),
                _ => towards(way, throttle),
            };
            self.hold(controls, 0.05);
        }
        panic!("stuck at {} on the way to {goal}", self.my_pose().position);
    }

    pub(crate) fn me(&self) -> &Player {
        self.world.player(ME).unwrap()
    }

    pub(crate) fn my_pose(&self) -> Pose {
        self.pose(self.me().body().unwrap())
    }

    #[track_caller]
    pub(crate) fn pose(&self, slot: Slot) -> Pose {
        self.world.pose(slot).expect("it is there")
    }

    #[track_caller]
    pub(crate) fn at(&self, slot: Slot) -> Vec3 {
        self.pose(slot).position
    }

    /// The things with this model.
    pub(crate) fn all(&self, model: &str) -> Vec<Slot> {
        let shows = |it: &sim::Thing| self.world.models()[usize::from(it.look.model)] == model;
        self.world.things().filter(|(_, thing)| shows(thing)).map(|(slot, _)| slot).collect()
    }

    pub(crate) fn cast_as(&self, role: Role) -> Vec<Slot> {
        self.world.things().filter(|it| it.1.look.role == role).map(|(slot, _)| slot).collect()
    }

    /// Whether a part is at work, an animal flees, or a creature burns.
    pub(crate) fn is_on(&self, slot: Slot) -> bool {
        self.world.thing(slot).is_some_and(|thing| thing.look.is_on)
    }

    pub(crate) fn count(&self, cue: CueKind) -> usize {
        self.cues.iter().filter(|&&it| it == cue).count()
    }

    pub(crate) fn is_at_rest(&self) -> bool {
        self.world.things().all(|(slot, _)| self.world.is_asleep(slot))
    }
}

/// One if it is upright, and less the more it leans.
pub(crate) fn uprightness(pose: Pose) -> f32 {
    (pose.rotation * Vec3::Y).y
}

/// Radians to the left of -Z.
pub(crate) fn heading(pose: Pose) -> f32 {
    let ahead = pose.rotation * Vec3::NEG_Z;
    (-ahead.x).atan2(-ahead.z)
}
