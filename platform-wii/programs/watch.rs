//! Plays a replay as the game does, a sixtieth of a second at a time, up to the step that its
//! argument names, and along the camera path that a second may name. Then it reports what that
//! cost, and shows the last frame for ever.
#![no_std]
#![no_main]

extern crate alloc;

mod parcel;

use alloc::borrow::Cow;
use core::time::Duration;

use app::input::Input;
use draw::Object;
use net::SECOND;
use platform_wii::hw::time::Instant;
use platform_wii::{Console, Game, heap_use};
use protocol::snapshot::{PRECISION, Quantised};

platform_wii::entry!(main);

fn main(mut console: Console) {
    let last_step = console.arguments.remove(0).parse().expect("a step");
    let tour = console.arguments.pop().map(|name| gallery::Tour::named(&name));
    let mut game = Game::load(console);
    let pack = &game.app.stock().pack;
    let crate_mesh = pack[pack.model("crate").expect("the yard has crates")].parts[0].mesh;
    let crates = |objects: &[Object]| objects.iter().filter(|it| it.mesh == crate_mesh).count();
    game.app.watch(Cow::Borrowed(parcel::parcel())).expect("a replay");

    let (mut now, mut frames, mut in_view, mut lost, mut dropped) = (0, 0, 0, 0, 0);
    let (mut total, mut worst) = (Duration::ZERO, Duration::ZERO);
    while game.app.world().is_none_or(|world| world.step() < last_step) {
        // Frames that load the map, or take it up, are not measured.
        let stocked = game.app.stock().recipe.clone();
        game.run_storage(now);
        if let Some(tour) = tour {
            let step = game.app.world().map_or(0, |world| world.step());
            game.app.pin_view(tour.at(step as f32 / last_step as f32));
        }
        let time = game.frame(Instant::now(), now, &Input::default(), |list, left_out| {
            // What does not fit the command buffer is the end of the list.
            lost += crates(&list.objects[list.objects.len().saturating_sub(left_out)..]);
            (in_view, dropped) = (in_view.max(crates(&list.objects)), dropped.max(left_out));
        });
        now += SECOND / 60;
        if game.app.world().is_some_and(|world| **world.map() == *stocked.map()) {
            (frames, total, worst) = (frames + 1, total + time, worst.max(time));
        }
    }

    let world = game.app.world().expect("the loop ends in a world");
    let poses = world.scene().things().filter_map(|(slot, _)| world.pose(slot));
    let checksum = poses.fold(0, |sum, pose| Quantised::new(PRECISION, pose).add_to(sum));
    log::info!(
        "replay: things {} checksum {checksum} in_view {in_view} lost {lost} dropped {dropped} \
         mean_us {} worst_us {} spare_bytes {}",
        world.scene().things().count(),
        (total / frames).as_micros(),
        worst.as_micros(),
        heap_use().capacity - heap_use().peak,
    );
    loop {
        game.frame(Instant::now(), now, &Input::default(), |_, _| {});
    }
}
