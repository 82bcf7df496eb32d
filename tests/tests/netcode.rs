//! Whole games on virtual time: what players see over good links and bad ones.

use asset::{Collider, Pack, Pose, Shape};
use client::{Delay, Profile};
use glam::{Quat, Vec2, Vec3, vec3};
use net::{MILLISECOND, SECOND};
use protocol::Name;
use sim::Controls;
use tests::game::link_figures::{
    idle_figures, lossy_link, measure, milliseconds_to_see_a_push, play_on,
};
use tests::game::{Conditions, Game, Tinkerer, pack, profile};

const TEN_MINUTES: i64 = 600 * SECOND;

fn settle_and_compare(game: &mut Game) {
    game.bots.iter_mut().for_each(|bot| bot.hold(Controls::IDLE));
    game.run_until("every client to have the server's state", |game| {
        let world = game.server.world();
        world.things().all(|(slot, _)| world.is_asleep(slot))
            && (0..game.bots.len()).all(|bot| game.agrees(bot))
    });
}

#[test]
fn every_client_ends_with_the_servers_state_whatever_the_link() {
    for seed in 1..=3 {
        let mut game = Game::new(seed);
        let awful = Conditions {
            jitter: 60 * MILLISECOND,
            loss: 0.1,
            bursts: 0.01,
            duplicates: 0.1,
            outage: 20 * SECOND..25 * SECOND,
            ..Conditions::ping(160)
        };
        let couch =
            Profile { names: ["a", "b", "c", "d"].map(Name::new).into(), ..profile("couch") };
        game.join(profile("near"), Conditions::ping(2));
        game.join(couch, lossy_link());
        game.join(profile("awful"), awful.clone());
        game.join(profile("far"), Conditions::ping(700));
        game.dial(Profile { names: Vec::new(), ..profile("spectator") }, awful.clone());
        game.bots.iter_mut().zip(0..).for_each(|(bot, index)| bot.roam(seed + 4 * index));
        game.run_for(35 * SECOND);
        game.join(profile("late"), awful);
        game.run_for(5 * SECOND);

        settle_and_compare(&mut game);
        for bot in &game.bots {
            assert_eq!((bot.ending(), bot.world().scene().players().len()), (None, 8));
        }
    }
}

#[test]
fn nothing_stalls_and_no_control_is_late_at_75_ms_with_the_classic_delay() {
    let figures = play_on(1, Conditions::ping(75), Delay::Milliseconds(100), TEN_MINUTES);
    assert_eq!((figures.stalls, figures.late_percent), (0, 0.0), "{figures:?}");
    assert!((figures.delay_ms - 100.0).abs() < 1.0 && figures.up_kbit <= 48.0, "{figures:?}");
}

#[test]
fn the_automatic_delay_covers_a_lossy_link_smoothly() {
    for seed in 1..=3 {
        let figures = play_on(seed, lossy_link(), Delay::Auto, TEN_MINUTES);
        assert!(figures.stall_percent <= 0.1 && figures.late_percent <= 0.5, "{figures:?}");
        assert!(figures.delay_ms <= 170.0 && figures.up_kbit <= 48.0, "{figures:?}");
        assert!(figures.worst_speed_error <= 0.081, "{figures:?}");
    }
}

#[test]
fn the_automatic_delay_follows_the_ping_up_and_down() {
    let mut game = Game::new(1);
    game.join(profile("one"), Conditions::ping(20));
    game.bots[0].roam(1);
    for ping in [20, 200, 40] {
        game.bots[0].port.set_conditions(Conditions::ping(ping));
        let change = measure(&mut game, 8 * SECOND);
        let after = measure(&mut game, 10 * SECOND);
        assert!(change.worst_speed_error <= 0.081, "ping {ping}: {change:?}");
        assert_eq!((after.stalls, after.late_percent), (0, 0.0), "ping {ping}");
        assert!((10.0..=30.0).contains(&(after.delay_ms - ping as f64)), "ping {ping}: {after:?}");
    }
}

#[test]
fn a_push_is_seen_within_45_ms_on_a_lan() {
    let longest = milliseconds_to_see_a_push(2);
    assert!(longest <= 45.0, "{longest} ms");
}

#[test]
fn a_sleeping_world_costs_almost_nothing() {
    let figures = idle_figures();
    assert!(figures.down_kbit <= 24.0 && figures.stalls == 0, "{figures:?}");
}

#[test]
fn clocks_that_drift_and_screens_of_any_rate_stay_in_step() {
    for (drift, hertz) in [(2000, 60), (-2000, 50), (0, 144), (0, 30)] {
        let mut game = Game::new(1);
        game.join(profile("one"), Conditions::ping(60));
        (game.bots[0].drift, game.bots[0].frame_time) = (drift, SECOND / hertz);
        game.bots[0].roam(1);
        game.run_for(10 * SECOND);
        let figures = measure(&mut game, 120 * SECOND);
        assert!(
            figures.stalls == 0 && figures.late_percent <= 0.1,
            "{drift}, {hertz}: {figures:?}"
        );
        assert!(figures.delay_ms <= 105.0, "{drift}, {hertz}: {figures:?}");
    }
}

#[test]
fn play_is_smooth_again_soon_after_either_end_or_the_link_pauses() {
    let mut game = Game::new(1);
    game.join(profile("one"), Conditions::ping(60));
    game.bots[0].roam(1);
    game.run_for(10 * SECOND);
    for paused in ["client", "server", "link"] {
        let pause = game.now()..game.now() + 8 * SECOND;
        match paused {
            "client" => game.bots[0].next_frame = pause.end,
            "server" => game.busy_until = pause.end,
            _ => game.bots[0]
                .port
                .set_conditions(Conditions { outage: pause, ..Conditions::ping(60) }),
        }
        game.run_for(11 * SECOND);
        let figures = measure(&mut game, 10 * SECOND);
        assert_eq!((figures.stalls, figures.late_percent), (0, 0.0), "{paused}: {figures:?}");
        assert!(figures.delay_ms <= 105.0, "{paused}: {figures:?}");
    }
}

#[test]
fn time_slows_when_steps_overrun_and_the_client_follows() {
    let mut game = Game::new(1);
    game.join(profile("one"), Conditions::ping(40));
    game.bots[0].hands = Box::new(|now| [Controls::moving(Vec2::from_angle(now as f32 / 4e5)); _]);
    game.run_for(5 * SECOND);
    game.step_cost = 10 * MILLISECOND;
    game.run_for(6 * SECOND);
    let steps = game.server.totals().steps;
    let figures = measure(&mut game, 10 * SECOND);
    assert!((995..=1005).contains(&(game.server.totals().steps - steps)));
    assert!((48..=52).contains(&game.bots[0].client.stats().speed));
    assert!(figures.stall_percent <= 1.0 && figures.worst_speed_error <= 0.12, "{figures:?}");
}

#[test]
fn a_steady_drive_is_drawn_without_jitter_through_loss() {
    drive_in_circles(Delay::Auto);
    drive_in_circles(Delay::Milliseconds(1000));
}

fn drive_in_circles(delay: Delay) {
    let mut bare = Pack::clone(&pack());
    bare.maps[0].props.clear();
    let pose = Pose { position: Vec3::NEG_Y, rotation: Quat::IDENTITY };
    bare.maps[0].colliders =
        vec![Collider { shape: Shape::Box { size: vec3(400.0, 2.0, 400.0) }, pose }];
    let mut game = Game::with(2, Game::settings(), bare.into());
    game.join(Profile { delay, ..profile("one") }, lossy_link());
    game.run_for(SECOND);
    game.bots[0].hold(Controls { buttons: Controls::SWITCH, ..Controls::IDLE });
    game.run_until("a car", |game| {
        game.bots[0].player().is_some_and(|player| player.form == sim::Form::Car)
    });
    game.bots[0].hold(Controls::moving(Vec2::new(0.5, 0.5)));
    game.run_for(20 * SECOND);
    let mut frames = Vec::new();
    for _ in 0..300 {
        game.run_for(game.bots[0].frame_time);
        frames.push((
            game.bots[0].sees("one").unwrap().position,
            game.bots[0].client.stats().is_stalled,
        ));
    }
    // How rare stalls are is another test's matter; every other frame must go as far as the last.
    let smooth: Vec<_> =
        frames.windows(3).filter(|three| three.iter().all(|(_, is_stalled)| !is_stalled)).collect();
    assert!(smooth.len() >= 295);
    for three in smooth {
        let strides = [0, 1].map(|i| three[i].0.distance(three[i + 1].0));
        assert!(strides[0] > 0.1 && (strides[1] / strides[0] - 1.0).abs() < 0.1, "{strides:?}");
    }
}

/// A game keeps the memory for as many things as it has ever had. This gives it that for more than
/// bots will build, and returns how many.
fn fill_and_clear(game: &mut Game) -> usize {
    for (layer, bot) in (0u8..).zip(&mut game.bots) {
        let piece = |number: u8| {
            let place = glam::vec3((number % 10).into(), 0.0, (number / 10).into());
            sim::Piece {
                is_frozen: true,
                ..sim::Piece::new("Little crate", asset::Pose::at(place))
            }
        };
        let blueprint = sim::Blueprint { pieces: (0..120).map(piece).collect(), bonds: Vec::new() };
        let me = bot.player().unwrap();
        let here = bot.world().pose(me.body).unwrap().position;
        let pose = asset::Pose::at(here.with_y(f32::from(14 + layer)));
        bot.client.tell(&protocol::ToServer::Deed(me.id, sim::Deed::Place(blueprint, pose)));
    }
    game.run_for(SECOND);
    let things = game.server.world().things().count();
    game.server.execute("cleanup").unwrap();
    game.run_for(SECOND);
    things
}

/// Eight bots do four random deeds a second each. Gives the bytes in use after each period, which
/// ends with a cleanup so that the figures can be compared.
fn tinker(periods: usize, seconds: usize) -> Vec<i64> {
    let mut game = Game::new(5);
    let mut minds = Vec::from_iter((0..8).map(|seed| {
        game.join(profile(&format!("bot {seed}")), Conditions::ping(40));
        Tinkerer::new(seed)
    }));
    let (room, mut most_things) = (fill_and_clear(&mut game), 0);
    let mut play = || {
        for _ in 0..4 * seconds {
            minds.iter_mut().zip(&mut game.bots).for_each(|(mind, bot)| mind.act(bot));
            game.run_for(SECOND / 4);
            let world = game.server.world();
            let mut poses = world.things().map(|(slot, _)| world.pose(slot).unwrap());
            assert!(poses.all(|it| it.position.is_finite() && it.rotation.is_finite()));
            most_things = most_things.max(world.things().count());
        }
        let world = game.server.world();
        assert_eq!(sim::World::load(&world.save()).unwrap().hash(), world.hash());
        game.server.execute("cleanup").unwrap();
        game.run_for(SECOND);
        for bot in &mut game.bots {
            assert_eq!(bot.ending(), None);
            bot.events.clear();
        }
    };
    let mut bytes = 0;
    let in_use = Vec::from_iter((0..periods).map(|_| {
        bytes += allocation_counter::measure(&mut play).bytes_current;
        bytes
    }));
    let is_used = |tool| minds.iter().any(|mind| mind.tools_used.contains(&tool));
    assert!(sim::ToolId::all().all(is_used));
    assert!(
        (201..room).contains(&most_things),
        "{most_things} things at most, and room for {room}"
    );
    in_use
}

#[test]
fn eight_bots_use_every_tool_for_a_minute() {
    let bytes = tinker(2, 30);
    assert!(bytes[1] - bytes[0] < 512 << 10, "{bytes:?}");
}

#[test]
#[cfg(feature = "slow")]
fn eight_bots_use_every_tool_for_half_an_hour_in_flat_memory() {
    let bytes = tinker(10, 180);
    assert!(bytes[9] - bytes[4] < 256 << 10, "{bytes:?}");
}
