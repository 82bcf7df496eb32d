//! What the server says has happened: tools, blasts, challenges and the night.

use audio::Gains;
use sim::{Cue, CueKind};

use super::air::{Air, Source};
use super::effects::Effect;

/// A challenge is everyone's, wherever they are.
const EVERYWHERE: Gains = Gains([0.45; 2]);

pub(super) fn sound(cues: &[Cue], air: &mut Air) {
    for (index, &Cue { kind, position }) in cues.iter().enumerate() {
        // Many of a kind at once, as when a contraption is removed, are one sound.
        let is_like = |other: &Cue| other.kind == kind && other.position.distance(position) < 8.0;
        if cues[..index].iter().any(is_like) {
            continue;
        }
        let (effect, volume) = match kind {
            CueKind::Placed => (Effect::Place, Some(0.5)),
            CueKind::Joined => (Effect::Join, Some(0.8)),
            CueKind::Removed => (Effect::Remove, Some(0.6)),
            CueKind::Painted => (Effect::Paint, Some(0.35)),
            CueKind::Undone => (Effect::Undo, Some(0.45)),
            CueKind::Frozen => (Effect::Freeze, Some(0.45)),
            CueKind::Thawed => (Effect::Thaw, Some(0.45)),
            CueKind::Grabbed => (Effect::Grab, Some(0.45)),
            CueKind::Thrown => (Effect::Throw, Some(0.8)),
            CueKind::Sat => (Effect::Soft, Some(0.7)),
            CueKind::Blast => (Effect::Blast, Some(3.0)),
            CueKind::Popped => (Effect::Pop, Some(1.0)),
            CueKind::Count => (Effect::Count, None),
            CueKind::Checkpoint => (Effect::Checkpoint, None),
            CueKind::Won => (Effect::Won, None),
            CueKind::Lost => (Effect::Lost, None),
            CueKind::Howl => (Effect::Howl, Some(3.0)),
            CueKind::Banished => (Effect::Banish, Some(0.9)),
            CueKind::Bitten => (Effect::Bite, Some(1.0)),
            CueKind::PickedUp => (Effect::Pickup, Some(0.6)),
            CueKind::Unlocked => (Effect::Unlock, None),
            CueKind::Ignited => (Effect::Ignite, Some(0.8)),
        };
        match volume {
            Some(volume) => air.play(effect, Source { position, volume, pitch: 1.0 }),
            None => air.mixer.play(&air.effects[effect], EVERYWHERE, 1.0),
        }
    }
}
