//! Wii Remotes, from the models of their radios through the Bluetooth host to the game.

use std::time::Duration;

use app::input::{Input, Pad, PadKind, Remotes};
use tests::room::{Card, FRAME, Room};
use wiimote::{Host, Settings};

use crate::controller::{Controller, POWER_OFF};
use crate::radio::{Mode, Radio};
use crate::remote::{Plug, Remote};
use crate::{is_playing, notices_within, sit};

const A: u16 = 0x0008;
const HOME: u16 = 0x0080;
const UP: u16 = 0x0800;

struct Wii {
    controller: Controller,
    host: Host,
    remotes: Remotes,
    /// Those on cables.
    pads: [Option<Pad>; 4],
}

impl Wii {
    /// With two Remotes.
    fn asleep(config: &str) -> (Self, Room) {
        let mut room = Room::new();
        room.exit = Some("the Homebrew Channel");
        sit(&mut room, "Me", &Card::config(config));
        let addresses = [[1; 6], [2; 6]];
        let wii = Self {
            controller: Controller::new(addresses.map(Radio::new).into()),
            host: Host::new(Settings { paired: addresses.into(), ..Settings::default() }),
            remotes: Remotes::default(),
            pads: [None; 4],
        };
        (wii, room)
    }

    /// The first is awake.
    fn new(config: &str) -> (Self, Room) {
        let (mut wii, mut room) = Self::asleep(config);
        wii.controller.radios[0].wake();
        assert_eq!(wii.notices(&mut room, 90), ["Remote 1 is connected."]);
        (wii, room)
    }

    fn frame(&mut self, room: &mut Room) {
        let Self { controller, host, remotes, pads } = self;
        controller.serve(host, Duration::from_micros(FRAME as u64), false);
        let seat = &mut room.seats[0];
        seat.input = Input { pads: *pads, ..Input::default() };
        remotes.exchange(host, &mut seat.input, &mut seat.app);
        room.frame();
    }

    fn notices(&mut self, room: &mut Room, frames: usize) -> Vec<String> {
        notices_within(room, frames, |room| self.frame(room))
    }

    fn remote(&mut self, number: usize) -> &mut Remote {
        &mut self.controller.radios[number].remote
    }

    fn tap(&mut self, room: &mut Room, buttons: &[u16]) {
        for &button in buttons {
            self.remote(0).tap(button);
            (0..4).for_each(|_| self.frame(room));
        }
    }
}

fn kinds(room: &Room) -> [Option<PadKind>; 4] {
    room.seats[0].input.pads.map(|pad| Some(pad?.kind))
}

#[test]
fn only_its_power_button_ends_the_program_and_any_other_loss_is_told_once() {
    let (wii, room) = &mut Wii::new("");
    wii.remote(0).set_plug(Some(Plug::nunchuk()));
    assert_eq!(wii.notices(room, 600), ["Remote 1 has a Nunchuk."]);
    wii.controller.radios[0].is_in_range = false;
    assert_eq!(wii.notices(room, 1200), ["Remote 1 is lost. Press a button on it."]);
    assert_eq!(kinds(room), [None; 4]);
    wii.controller.radios[0].is_in_range = true;
    wii.controller.radios[0].wake();
    assert_eq!(wii.notices(room, 600), ["Remote 1 is connected."]);
    assert_eq!(kinds(room)[0], Some(PadKind::Nunchuk));
    assert!(!wii.remotes.was_power_pressed());

    wii.controller.radios[0].close_channels();
    wii.notices(room, 10);
    wii.controller.drop_link(0, POWER_OFF);
    wii.frame(room);
    assert!(wii.remotes.was_power_pressed());
}

#[test]
fn home_shows_the_batteries_and_leads_back_to_the_loader() {
    let (wii, room) = &mut Wii::new("");
    wii.remote(1).battery_used = 148;
    wii.controller.radios[1].wake();
    wii.notices(room, 90);
    wii.tap(room, &[A, HOME]);
    for words in ["1 100% 2 50%", "Resume", "Quit to the Homebrew Channel"] {
        assert!(room.seats[0].shows(words), "{words}: {}", room.seats[0].words());
    }
    wii.tap(room, &[UP]);
    assert!(room.seats[0].has_focus_on("Quit to the Homebrew Channel"));
    wii.tap(room, &[A]);
    assert!(room.seats[0].app.wants_to_quit());
}

#[test]
fn home_opens_its_menu_from_the_main_menu_too() {
    let (wii, room) = &mut Wii::new("");
    wii.tap(room, &[HOME, UP]);
    assert!(room.seats[0].has_focus_on("Quit to the Homebrew Channel"));
    wii.tap(room, &[HOME]);
    assert!(is_playing(room, 0));
}

#[test]
fn whoever_has_nothing_to_play_with_is_told_once_how_to_connect() {
    let (wii, room) = &mut Wii::asleep("");
    let told = wii.notices(room, 1200);
    assert!(matches!(&told[..], [hint] if hint.starts_with("Press a button")), "{told:?}");

    let (wii, room) = &mut Wii::asleep("");
    wii.pads[2] = Some(Pad::default());
    assert!(!wii.notices(room, 600).iter().any(|notice| notice.contains("Remote")));
}

#[test]
fn a_new_remote_is_paired_by_sync_and_plays() {
    let (wii, room) = &mut Wii::asleep("");
    wii.host = Host::new(Settings::default());
    wii.notices(room, 60);
    wii.controller.press_sync();
    wii.controller.radios[0].mode = Mode::Discoverable;
    assert_eq!(wii.notices(room, 600), ["Press SYNC on the Remote.", "Remote 1 is connected."]);
    wii.tap(room, &[A]);
    assert!(is_playing(room, 0));
}

#[test]
fn a_remote_makes_way_for_a_pad_and_takes_its_motor_along() {
    let (wii, room) = &mut Wii::new("diagnostics = on");
    wii.controller.radios[1].wake();
    wii.notices(room, 90);
    wii.pads[0] = Some(Pad::default());
    wii.remote(0).buttons = UP;
    assert_eq!(wii.notices(room, 60), [""; 0]);
    let remote = Some(PadKind::Remote);
    assert_eq!(kinds(room), [Some(PadKind::Cube), remote, remote, None]);
    assert!(room.seats[0].shows("Pad 3 battery 100, points away, twist 0, tilt 0, Up"));
    assert_eq!([0, 1].map(|number| wii.remote(number).rumbles), [true, false]);
}
