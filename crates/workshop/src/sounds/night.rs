//! The night's creatures and loot.

use super::wave::{Wave, decay, glide, sine, swell};

pub(super) fn all() -> Vec<(&'static str, Wave)> {
    vec![
        ("howl", howl()),
        ("banish", banish()),
        ("bite", bite()),
        ("pickup", pickup()),
        ("unlock", unlock()),
        ("ignite", ignite()),
    ]
}

/// Two ghosts a minor third apart, who rise and then sink.
fn howl() -> Wave {
    const SECONDS: f32 = 1.5;
    Wave::once(4000, SECONDS).with(|time| {
        let turns = glide(time, [230.0, 520.0], 0.2) - 55.0 * time * time + 1.6 * sine(5.5 * time);
        let voices = sine(turns) + 0.2 * sine(2.0 * turns) + 0.5 * sine(0.841 * turns);
        voices * sine(time / SECONDS / 2.0)
    })
}

/// A squeal that goes up in smoke.
fn banish() -> Wave {
    Wave::once(8000, 0.42)
        .with(|time| {
            sine(glide(time, [320.0, 1900.0], 0.3) + sine(24.0 * time)) * swell(time, 0.01, 0.13)
        })
        .noise(1.4, |time| 2600.0 - 3600.0 * time, |time| 0.8 * swell(time, 0.03, 0.12))
}

/// Two snaps over a growl.
fn bite() -> Wave {
    let growl = Wave::once(8000, 0.22).with(|time| {
        let turns = glide(time, [260.0, 90.0], 0.06);
        (sine(turns) + 0.6 * sine(2.0 * turns) + 0.4 * sine(3.0 * turns)) * swell(time, 0.01, 0.07)
    });
    growl.noise(1.6, |_| 1700.0, |time| 2.0 * (decay(time, 0.012) + decay(time - 0.07, 0.02)))
}

/// Up a chord of A minor, which is the key of the night's music.
fn pickup() -> Wave {
    [(0.0, 880.0), (0.05, 1046.5), (0.1, 1318.5)]
        .into_iter()
        .fold(Wave::once(8000, 0.28), |wave, (at, hertz)| wave.struck(at, &[(hertz, 1.0, 0.05)]))
}

/// Tumblers, and a bolt that rings.
fn unlock() -> Wave {
    Wave::once(8000, 0.42)
        .noise(3.0, |_| 2100.0, |time| decay(time, 0.008) + decay(time - 0.07, 0.008))
        .struck(0.16, &[(170.0, 0.9, 0.03), (659.3, 0.5, 0.09), (1318.5, 0.4, 0.08)])
}

/// A scratch, and a flame that catches.
fn ignite() -> Wave {
    Wave::once(8000, 0.45).noise(1.5, |_| 2800.0, |time| swell(time, 0.004, 0.025)).noise(
        0.9,
        |time| 500.0 + 3600.0 * time,
        |time| swell(time - 0.05, 0.04, 0.16),
    )
}
