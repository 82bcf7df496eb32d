//! Shows each of the gallery's exhibits until A is pressed.
#![no_std]
#![no_main]

extern crate alloc;

use alloc::format;

use app::input::{Button, Input};
use draw::{Detail, DrawList, Renderer};
use gallery::{EXHIBITS, Showing};
use net::{Micros, SECOND};
use platform_wii::{Console, Game, heap_use};
use protocol::{Line, ToServer};

platform_wii::entry!(main);

/// Plays on, unseen, until the game's own world is of this map. It changes as a player's does.
fn change_map(game: &mut Game, now: &mut Micros, map: &str) {
    let mut has_asked = false;
    while game.app.stock().recipe.map() != map {
        *now += SECOND / 60;
        game.run_storage(*now);
        game.app.frame(*now, &Input::default(), 4.0 / 3.0);
        if !has_asked && game.app.world().is_some() {
            game.app.send(&ToServer::Command(Line::new(&format!("map {map}"))));
            has_asked = true;
        }
    }
}

fn main(console: Console) {
    let (mut game, mut now) = (Game::load(console), 0);
    let mut black = DrawList::default();
    black.begin(game.graphics.aspect());
    for exhibit in EXHIBITS {
        game.graphics.draw(&black);
        change_map(&mut game, &mut now, exhibit.map);
        let Game { app, graphics, pads, .. } = &mut game;
        let mut is_pressed = || pads.read()[0].is_some_and(|pad| pad.buttons.has(Button::A));
        let mut showing = Showing::new(&app.stock().pack, exhibit);
        for _ in 0..Showing::FRAMES_TO_SETTLE {
            graphics.draw(showing.settle(Detail::CONSOLE));
        }
        while is_pressed() {
            graphics.draw(&black);
        }
        // The same list each time, so that the picture does not depend on when it is taken.
        let list = showing.frame(Detail::CONSOLE, None);
        graphics.draw(list);
        let (spare, dropped) = (heap_use().capacity - heap_use().peak, graphics.cost().dropped);
        log::info!("showing {}: spare_bytes {spare} dropped {dropped}", exhibit.name);
        while !is_pressed() {
            graphics.draw(list);
        }
        log::info!("leaving {}", exhibit.name);
    }
    loop {
        game.graphics.draw(&black);
    }
}
