//! What is plugged in and pulled out, and the diagnostics.

use app::Finding;
use app::input::{Button, Pad};
use tests::room::{Card, Room, State};

use crate::{notices_within, on_a_sofa};

/// Longer than a notice shows, and than any device waits before it looks again.
const LONG: usize = 20 * 60;

#[test]
fn a_pad_that_is_pulled_gives_a_notice_and_works_again() {
    let mut room = on_a_sofa(&Card::default());
    room.press(0, 2, &[Button::Down]);
    for (frames, is_told) in [(5, false), (30, true)] {
        room.seats[0].input.pads[2] = None;
        room.wait(frames);
        assert_eq!(room.seats[0].was_told("Pad 3 is disconnected"), is_told);
        room.press(0, 2, &[Button::Down]);
        assert_eq!(room.seats[0].was_told("Pad 3 is back"), is_told);
    }
    assert!(room.seats[0].has_focus_on("Host a game"));
}

#[test]
fn a_card_that_is_pulled_gives_a_notice_and_works_again() {
    let card = Card::config("");
    let mut room = on_a_sofa(&card);
    room.seats[0].app.watch_cards();
    room.wait(300);
    assert!(!room.seats[0].was_told("SD card"));
    card.set_state(State::Missing);
    room.until_told(0, "SD card was taken out");
    card.set_state(State::Sound);
    room.until_told(0, "SD card is back");
    room.go(0, &["Settings", "Video", "Television"]);
    room.press(0, 0, &[Button::Down, Button::A]);
    assert_eq!(crate::saved(&mut room, &card), "aspect = 4:3\n");
    assert_eq!(room.seats[0].app.aspect(), Some(4.0 / 3.0));
}

#[test]
fn one_unplugging_gives_one_notice_and_so_does_putting_it_back() {
    let card = Card::config("");
    let room = &mut on_a_sofa(&card);
    room.seats[0].app.watch_cards();
    room.press(0, 0, &[Button::A]);
    room.wait(300);
    for (pad, state, notice) in [
        (None, State::Sound, "Pad 1 is disconnected"),
        (Some(Pad::default()), State::Sound, "Pad 1 is back"),
        (Some(Pad::default()), State::Missing, "SD card was taken out"),
        (Some(Pad::default()), State::Sound, "SD card is back"),
    ] {
        room.seats[0].input.pads[0] = pad;
        card.set_state(state);
        assert_eq!(notices_within(room, LONG, Room::frame), [notice]);
    }
}

#[test]
fn a_cable_that_is_pulled_gives_a_notice_and_the_game_goes_on_when_it_is_back() {
    const DOWN: &str = "The network is down. Check the cable or the Wi-Fi.";
    // For a moment, and for so long that the server gives the player up.
    for frames in [90, 2 * LONG] {
        let room = &mut Room::new();
        room.sit("Me", Card::config("connect = 127.1.0.1\ntutorial = off"));
        room.until_told(0, "Joined");
        room.wait(60);
        room.seats[0].port.set_unplugged(true);
        let told = notices_within(room, frames, Room::frame);
        assert_eq!(told[0], DOWN);
        assert_eq!(told.len(), if frames < LONG { 1 } else { 2 }, "{told:?}");
        room.seats[0].port.set_unplugged(false);
        let told = notices_within(room, LONG, Room::frame);
        assert_eq!(told[0], "The network is back");
        assert_eq!(told.iter().any(|notice| notice.starts_with("Joined")), frames > LONG);
        room.roll(0, "Me", 0);
    }
}

#[test]
fn leaving_saves_what_a_menu_has_just_changed() {
    let card = Card::config("");
    let mut room = on_a_sofa(&card);
    room.go(0, &["Settings", "Controls", "Invert up and down"]);
    let (now, app) = (room.game.now(), &mut room.seats[0].app);
    app.leave(now);
    (0..100).for_each(|_| app.run_storage(now, |_| {}));
    assert_eq!(card.file("config.txt").unwrap(), b"invert_look = on\n");
}

#[test]
fn the_diagnostics_run_the_world_show_the_pads_and_leave_a_report() {
    let card = Card::config("colour = red");
    let mut room = on_a_sofa(&card);
    room.press(0, 0, &[Button::A]);
    room.menu(0, &["Settings", "Diagnostics"]);
    room.seats[0].app.describe(|| vec![Finding::good("Video", "a good one".into())]);
    let mut pad = Pad { right_trigger: 0.25, ..Pad::default() };
    pad.buttons.set(Button::Z, true);
    room.seats[0].input.pads[3] = Some(pad);
    room.until(|room| room.seats[0].shows("saved as sd:/report.txt"));
    assert!(room.seats[0].shows("Pad 4 sticks 0/0 and 0/0, triggers 0/25, Z"));
    room.seats[0].input.pads[3].iter_mut().for_each(|pad| pad.buttons.set(Button::Up, true));
    room.frame();
    assert_eq!(room.seats[0].app.rumble(), [false, false, false, true]);
    let report = String::from_utf8(card.file("report.txt").unwrap()).unwrap();
    for part in [
        "Crateyard report, format 1\n",
        "Video: a good one\nFrames: 60.0 a second",
        "Steps: 200 a second\n",
        ", right\nNetwork: up",
        "Storage: SD card: read in",
        "Problem: config.txt, line 1",
    ] {
        assert!(report.contains(part), "no {part:?} in {report}");
    }
}

#[test]
fn the_diagnostics_can_open_with_no_pad_and_say_what_is_wrong() {
    let room = &mut on_a_sofa(&Card::config("diagnostics = on").in_state(State::Locked));
    room.until(|room| room.seats[0].shows("Report not saved"));
    assert!(room.seats[0].shows("Pads none"));
}
