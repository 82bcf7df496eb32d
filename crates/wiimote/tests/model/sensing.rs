//! Buttons, motion, the pointer, extensions, the battery and the motor.

use glam::{Vec2, Vec3, vec2};
use wiimote::{Attachment, Button, Buttons, Extension, News, Settings};

use crate::remote::Plug;
use crate::room::Room;

/// Where the bar's middle is in the picture when a level Remote points at the screen's.
const BELOW: Vec2 = vec2(512.0, 314.0);

impl Room {
    /// Rolled clockwise, with the bar where a level Remote would see it.
    fn hold(&mut self, middle: Vec2, roll: f32) {
        let (centre, turn) = (vec2(512.0, 384.0), Vec2::from_angle(roll));
        let ends = [100.0, -100.0].map(|x| centre + turn.rotate(middle - centre + vec2(x, 0.0)));
        self.remote(0).dots = ends.to_vec();
        self.remote(0).force = Vec3::new(roll.sin(), 0.0, roll.cos() - 1.0);
    }

    fn pointer(&self) -> Vec2 {
        self.state().pointer.expect("a pointer")
    }

    fn extension_says(&mut self, data: [u8; 6]) -> Extension {
        self.remote(0).plug.as_mut().unwrap().data = data;
        self.wait(0.05);
        self.state().extension.expect("an extension")
    }

    fn stick_at(&mut self, x: u8, y: u8) -> Vec2 {
        match self.extension_says([x, y, 128, 128, 180, 3]) {
            Extension::Nunchuk { stick } => stick,
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn each_button_is_itself_and_a_tap_between_frames_counts_once() {
    use Button::*;
    let room = &mut Room::playing(|_| {});
    let bits = [(0, Two), (1, One), (2, B), (3, A), (4, Minus), (7, Home)];
    for (bit, button) in bits.into_iter().chain((8..).zip([Left, Right, Down, Up, Plus])) {
        room.remote(0).tap(1 << bit);
        room.frame();
        assert_eq!(room.state().buttons, Buttons::from_iter([button]));
        room.frame();
        assert!(room.state().buttons.is_empty());
    }
}

#[test]
fn tilt_is_calibrated_on_a_real_remote_and_a_clone() {
    for is_clone in [false, true] {
        let room = &mut Room::playing(|remote| remote.is_clone = is_clone);
        for up in [Vec3::Z, Vec3::new(0.6, 0.0, 0.8), Vec3::new(0.0, -0.8, 0.6)] {
            room.remote(0).force = up - Vec3::Z;
            room.wait(0.5);
            let state = room.state();
            assert!(state.up.distance(up) < 0.02 && state.buttons.is_empty(), "{state:?}");
            assert!((state.roll - up.x.atan2(up.z)).abs() < 0.03);
        }
    }
}

#[test]
fn the_pointer_follows_the_aim_however_the_remote_is_rolled() {
    let room = &mut Room::playing(|_| {});
    // Aiming right and up moves the bar left and down.
    for (shift, place) in [(Vec2::ZERO, vec2(0.5, 0.5)), (vec2(-118.0, -94.0), vec2(0.7, 0.3))] {
        for roll in [0.0, 0.5, 1.0, 1.5, 2.0, 2.5, 2.0, 1.0, 0.0, -0.7] {
            room.hold(BELOW + shift, roll);
            room.wait(0.6);
            assert!(room.pointer().distance(place) < 0.01, "{roll} {}", room.pointer());
            assert!((room.state().roll - roll).abs() < 0.01);
        }
    }
}

#[test]
fn a_tremor_is_smoothed_away_and_a_sweep_does_not_lag() {
    let room = &mut Room::playing(|_| {});
    room.hold(BELOW, 0.0);
    room.wait(1.0);
    let rest = room.pointer();
    for shake in [1.0, -1.0].repeat(20) {
        room.hold(BELOW + shake, 0.0);
        room.frame();
        assert_eq!(room.pointer(), rest);
    }
    for step in 1..=10 {
        room.hold(BELOW - Vec2::X * 17.7 * step as f32, 0.0);
        room.frame();
    }
    assert!((room.pointer().x - 0.8).abs() < 0.04);
}

#[test]
fn the_pointer_outlasts_a_lamp_a_hidden_end_and_a_blink() {
    let room = &mut Room::playing(|_| {});
    room.hold(BELOW, 0.0);
    room.wait(0.5);
    room.remote(0).dots.insert(0, vec2(900.0, 700.0));
    room.wait(0.5);
    room.remote(0).dots.pop();
    room.wait(0.5);
    room.remote(0).dots.clear();
    room.wait(0.2);
    assert!(room.pointer().distance(Vec2::splat(0.5)) < 0.01);
    room.wait(0.2);
    assert_eq!(room.state().pointer, None);
}

#[test]
fn the_wii_menus_settings_are_heeded() {
    let settings =
        Settings { is_bar_above: true, sensitivity: 5, has_rumble: false, ..Settings::default() };
    let room = &mut Room::with(settings);
    room.connect(0, 0);
    room.hold(vec2(512.0, 454.0), 0.0);
    room.host.set_rumble(0, true);
    room.wait(0.5);
    assert!(room.pointer().distance(Vec2::splat(0.5)) < 0.01);
    assert!(!room.remote(0).rumbles && room.remote(0).camera_gain()[6..] == [0x72, 0, 0x20]);
}

#[test]
fn rumble_lasts_through_other_reports() {
    let room = &mut Room::playing(|_| {});
    room.host.set_rumble(0, true);
    room.wait(0.04);
    room.remote(0).set_plug(Some(Plug::nunchuk()));
    for _ in 0..60 {
        assert!(room.remote(0).rumbles);
        room.frame();
    }
    room.host.set_rumble(0, false);
    room.wait(0.04);
    assert!(!room.remote(0).rumbles);
}

#[test]
fn a_low_battery_is_told_once() {
    let room = &mut Room::playing(|remote| remote.battery_used = 148);
    assert_eq!(room.state().battery, 0.5);
    room.remote(0).battery_used = 174;
    assert!(room.expect(News::BatteryLow(0)) < 31.0);
    room.wait(100.0);
    assert!(room.news.is_empty() && room.state().battery == 0.25);
}

#[test]
fn a_nunchuk_is_calibrated_and_its_buttons_join_the_remotes() {
    let room = &mut Room::playing(|remote| remote.plug = Some(Plug::nunchuk()));
    assert_eq!(room.stick_at(120, 135), Vec2::ZERO);
    assert_eq!([room.stick_at(210, 135), room.stick_at(120, 45)], [Vec2::X, Vec2::NEG_Y]);
    for (bits, button) in [(2, Button::Z), (1, Button::C)] {
        room.extension_says([120, 135, 128, 128, 180, bits]);
        assert_eq!(room.state().buttons, Buttons::from_iter([button]));
    }
    // As while it is being pulled out.
    for blank in [[0; 6], [0xFF; 6]] {
        assert_eq!(room.extension_says(blank), Extension::Nunchuk { stick: Vec2::ZERO });
        assert!(room.state().buttons.is_empty());
    }
}

#[test]
fn a_clone_of_a_nunchuk_works_without_calibration() {
    for filler in [0x00, 0xFF] {
        let mut plug = Plug::nunchuk();
        (plug.calibration, plug.identity[0]) = ([filler; 16], filler);
        let room = &mut Room::playing(|remote| (remote.plug, remote.is_clone) = (Some(plug), true));
        assert_eq!([room.stick_at(128, 128), room.stick_at(0, 128)], [Vec2::ZERO, Vec2::NEG_X]);
    }
}

#[test]
fn a_classic_controller_has_two_sticks_triggers_and_its_own_buttons() {
    use Button::*;
    let room = &mut Room::playing(|remote| remote.plug = Some(Plug::classic()));
    let at = |sticks, triggers, buttons: &[Button]| Extension::Classic {
        sticks,
        triggers,
        buttons: buttons.iter().copied().collect(),
    };
    let (rest, slack) = ([Vec2::ZERO; 2], [0.0; 2]);
    for (data, meaning) in [
        ([0xA0, 0x20, 0x10, 0x00], at(rest, slack, &[])),
        ([0xBF, 0x20, 0x00, 0x1F], at([Vec2::X, Vec2::NEG_Y], [0.0, 1.0], &[])),
        ([0xE0, 0xC0, 0xF0, 0xE0], at([Vec2::NEG_Y, Vec2::X], [1.0, 0.0], &[])),
    ] {
        assert_eq!(room.extension_says([data[0], data[1], data[2], data[3], 0xFF, 0xFF]), meaning);
    }
    let low = (0..).zip([Up, Left, Zr, X, A, Y, B, Zl]);
    for (bit, button) in low.chain((9..).zip([R, Plus, Home, Minus, L, Down, Right])) {
        let [high, low] = (!(1u16 << bit)).to_be_bytes();
        let triggers = [L, R].map(|trigger| f32::from(u8::from(trigger == button)));
        let said = room.extension_says([0xA0, 0x20, 0x10, 0, high, low]);
        assert!(said == at(rest, triggers, &[button]) && room.state().buttons.is_empty());
    }
}

#[test]
fn extensions_come_and_go_at_any_moment() {
    for (frames, bad_contacts) in (0..14).flat_map(|frames| [0, 1, 5].map(|it| (frames, it))) {
        let room = &mut Room::playing(|_| {});
        room.remote(0).set_plug(Some(Plug::classic()));
        (0..frames).for_each(|_| room.frame());
        room.remote(0).set_plug(None);
        room.frame();
        room.news.clear();
        let mut nunchuk = Plug::nunchuk();
        nunchuk.bad_contacts = bad_contacts;
        room.remote(0).set_plug(Some(nunchuk));
        assert!(room.expect(News::PluggedIn(0, Attachment::Nunchuk)) < 2.0);
        assert_eq!(room.stick_at(210, 135), Vec2::X);

        room.remote(0).set_plug(None);
        room.expect(News::PulledOut(0, Attachment::Nunchuk));
        room.wait(5.0);
        assert!(room.news.is_empty() && room.state().extension.is_none());
    }
}

#[test]
fn a_guitar_or_a_loose_plug_leaves_the_remote_working() {
    let mut loose = Plug::nunchuk();
    loose.bad_contacts = u8::MAX;
    for plug in [Plug::of_kind([1, 3]), loose] {
        let room = &mut Room::playing(|_| {});
        room.remote(0).set_plug(Some(plug));
        assert!(room.expect(News::PluggedIn(0, Attachment::Unknown)) < 8.0);
        room.remote(0).tap(0x0008);
        room.frame();
        assert!(room.state().buttons.has(Button::A) && room.state().extension.is_none());
    }
}
