//! What a Bluetooth controller tells its host. Each piece starts with one of the kinds below.

use std::time::Duration;

use wiimote::{Extension, Host, SLOTS, Settings};

use crate::controller::Controller;
use crate::input::{cut, joined, record, records};
use crate::radio::{Mode, Radio};
use crate::remote::Plug;
use crate::{Outcome, Target};

pub const BLUETOOTH: Target = Target { name: "bluetooth", seeds, run, mebibytes: 0 };

/// Transfers as they come.
const EVENTS: u8 = b'e';
const DATA: u8 = b'd';
/// An event's code and parameters; a link's handle, a channel and a payload. Lengths are added.
const EVENT: u8 = b'E';
const PAYLOAD: u8 = b'P';
/// With a byte for how many frames pass, less one, and one for what the game does.
const FRAMES: u8 = b'F';

const FRAME: Duration = Duration::from_millis(100);
const KNOWN: wiimote::Address = [1; 6];

fn host() -> Host {
    Host::new(Settings { paired: [KNOWN].into_iter().collect(), ..Settings::default() })
}

/// Says whether any Remote is there.
fn frame(host: &mut Host) -> bool {
    host.advance(FRAME);
    while let Some(command) = host.poll_command() {
        assert_eq!(usize::from(command[2]) + 3, command.len());
    }
    while let Some(packet) = host.poll_data() {
        assert_eq!(usize::from(packet[2]) + 4, packet.len());
    }
    while host.poll_news().is_some() {}
    let states = (0..SLOTS).filter_map(|slot| host.read(slot)).inspect(|state| {
        let sticks = match state.extension {
            Some(Extension::Nunchuk { stick }) => stick,
            Some(Extension::Classic { sticks, .. }) => sticks[0] + sticks[1],
            None => Default::default(),
        };
        let planes = sticks + state.pointer.unwrap_or_default();
        assert!(planes.is_finite() && state.up.is_finite() && state.roll.is_finite(), "{state:?}");
    });
    states.count() > 0
}

fn run(input: &[u8]) -> Outcome {
    let (mut host, mut has_connected) = (host(), false);
    for (kind, body) in records(input) {
        match (kind, cut(body, 256)) {
            (EVENTS, _) => host.handle_events(body),
            (DATA, _) => host.handle_data(body),
            (EVENT, [code, rest @ ..]) => {
                host.handle_events(&[&[*code, rest.len() as u8], rest].concat())
            }
            (PAYLOAD, [low, high, rest @ ..]) if rest.len() >= 2 => {
                let [outer, inner] =
                    [rest.len() + 2, rest.len() - 2].map(|it| (it as u16).to_le_bytes());
                host.handle_data(&[&[*low, *high][..], &outer, &inner, rest].concat());
            }
            (FRAMES, &[count, act, ..]) => {
                let slot = usize::from(act & 3);
                match act >> 2 {
                    1 => host.set_rumble(slot, true),
                    2 => host.switch_off(slot),
                    3 => host.search(),
                    4 => host.stop(),
                    _ => {}
                }
                (0..=count % 64).for_each(|_| has_connected |= frame(&mut host));
            }
            _ => {}
        }
    }
    if has_connected { Ok(()) } else { Err("no Remote has connected".into()) }
}

/// All that the models say until a Remote has reported for a while.
fn transcript(address: wiimote::Address, plug: Option<Plug>, fragment: usize) -> Vec<u8> {
    let (mut host, mut radio) = (host(), Radio::new(address));
    radio.mode = if address == KNOWN { Mode::Calling } else { Mode::Discoverable };
    (radio.remote.plug, radio.remote.dots) =
        (plug, vec![[400.0, 300.0].into(), [600.0, 310.0].into()]);
    let mut controller = Controller::new(vec![radio]);
    controller.fragment = fragment;
    let (mut script, mut reports) = (Vec::new(), 0);
    for frame in 0..200 {
        if frame == 20 && address != KNOWN {
            controller.press_sync();
        }
        controller.advance(FRAME);
        let (events, mut data) = controller.take_transfers();
        // A Remote that lies still repeats itself.
        data.dedup();
        for event in events {
            host.handle_events(&event);
            script.push(record(EVENT, [&event[..1], &event[2..]].concat()));
        }
        for packet in data {
            host.handle_data(&packet);
            let is_whole = packet.len() >= 8 && packet[1] >> 4 == 2 && packet[2] == packet[4] + 4;
            let payload = || record(PAYLOAD, [&packet[..2], &packet[6..]].concat());
            script.push(if is_whole { payload() } else { record(DATA, &packet) });
        }
        script.push(record(FRAMES, [0, 0]));
        host.advance(FRAME);
        std::iter::from_fn(|| host.poll_command()).for_each(|it| controller.command(&it));
        std::iter::from_fn(|| host.poll_data()).for_each(|it| controller.data(&it));
        reports += usize::from(host.read(0).is_some());
        if reports == 12 {
            break;
        }
    }
    joined(script)
}

fn seeds() -> Vec<Vec<u8>> {
    vec![
        transcript(KNOWN, Some(Plug::nunchuk()), 339),
        transcript(KNOWN, Some(Plug::classic()), 17),
        transcript([2; 6], None, 339),
    ]
}
