//! What large scenes cost in bytes, which repeat exactly.

use tests::cubes::{PRECISION, Stream, published_sizes, record};

#[test]
fn the_cubes_cost_well_under_the_published_scheme() {
    let frames = record();
    let kbit = |precision, loss| Stream::new(&frames, precision, loss).sizes().mean_kbit();
    let (published, ours) = (published_sizes(&frames).mean_kbit(), kbit(PRECISION, 0.0));
    assert!((220.0..=300.0).contains(&published), "the scene is not as hard as his: {published}");
    assert!(ours <= 170.0 && ours <= 0.65 * published, "{ours} against {published}");

    // Finer poses and a lossy link together still cost less than his.
    let in_game = kbit(protocol::snapshot::PRECISION, 0.05);
    assert!(in_game <= 0.75 * published, "{in_game} against {published}");
}

#[test]
#[cfg(feature = "slow")]
fn the_server_benchmark_keeps_its_pits_awake_and_its_links_full() {
    let load = tests::game::load::in_the_pits(1000, Default::default);
    assert!(load.least_awake >= 2048, "{} awake", load.least_awake);
    assert!((480.0..=530.0).contains(&load.down_kbit), "{} kbit/s", load.down_kbit);
}
